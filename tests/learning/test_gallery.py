import numpy as np
import pytest

from ostensive.learning.gallery import Gallery, GalleryRejector
from ostensive.vectors import View

AXES = np.eye(300, dtype=np.float32)


@pytest.fixture
def gallery():
    return Gallery([View("dlib", 300)])


def test_a_long_episode_counts_as_much_as_a_short_one(gallery):
    gallery.learn(AXES[[0] * 50 + [1]], ["Li"] * 51, [1] * 50 + [2])
    first, second = gallery.scores(AXES[:2])
    assert first == pytest.approx(second)


def test_one_poor_photo_costs_a_person_no_more_than_the_usual_spread(gallery):
    gallery.learn(np.vstack([AXES[0] + 0.4 * AXES[1], AXES[0] - 0.4 * AXES[1]]), ["Li", "Li"])
    gallery.learn(AXES[[2, 2]], ["Wang", "Wang"])
    assert gallery.scores(AXES[[0, 2]]).diagonal() == pytest.approx([0.99, 1], abs=1e-3)


def test_a_held_out_episode_does_not_vouch_for_itself(gallery):
    gallery.learn(np.vstack([AXES[0], AXES[0], AXES[1], AXES[1] + AXES[2]]), ["Li", "Li", "Li", "Wang"])
    assert gallery.held_out() == [("Li", "Li"), ("Li", "Li"), ("Li", "Wang")]


def test_the_threshold_tightens_as_people_are_enrolled_and_loosens_with_recall(gallery):
    rejector, thresholds = GalleryRejector(gallery), []
    for people in 1, 40, 300:
        gallery.learn(AXES[:people], list(map(str, range(people))))
        thresholds.append(rejector.threshold(0.9))
    assert thresholds == sorted(set(thresholds), reverse=True)
    assert rejector.threshold(0.5) < rejector.threshold(0.9) < rejector.threshold(0.99)
