import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.learning.registry import make_learner, make_rejector
from ostensive.learning.rejectors import TripletThresholds
from ostensive.vectors import View, unit

NAMES = ["softmax", "nearest", "mahalanobis", "triplet"]
VIEWS = [View("plain", 48)]
CENTRES = np.random.default_rng(0).normal(size=(12, 48))


def episode(column, random, frames=3):
    """Frames that are near copies of one look, which itself strays from its class."""
    return unit(CENTRES[column] + random.normal(0, 0.5, 48) + random.normal(0, 0.02, (frames, 48)))


def taught(name, lessons):
    learner = make_learner("nearest-mean", VIEWS)
    rejector = make_rejector(name, learner, VIEWS)
    for number, (label, vectors) in enumerate(lessons):
        for part in learner, rejector:
            part.learn(vectors, [label] * len(vectors), [number] * len(vectors))
    return lambda vectors: rejector.novelty(vectors, learner.scores(vectors)), rejector


@pytest.mark.parametrize("name", NAMES)
def test_the_threshold_keeps_new_episodes_and_rejects_strangers(name):
    random = np.random.default_rng(1)
    lessons = [(str(column), episode(column, random)) for _ in range(12) for column in range(6)]
    novelty, rejector = taught(name, lessons)
    looks = np.concatenate([episode(column, random, 1) for column in range(12) for _ in range(30)])
    known, strange = np.split(novelty(looks) <= rejector.threshold(0.9), 2)
    assert 0.8 <= known.mean() <= 0.99
    assert strange.mean() < 0.1
    assert rejector.threshold(0.5) < rejector.threshold(0.9)


@pytest.mark.parametrize("name", ["nearest", "mahalanobis"])
def test_one_example_is_enough_to_reject_something_unrelated(name):
    random = np.random.default_rng(1)
    novelty, rejector = taught(name, [("only", episode(0, random, 1))])
    assert novelty(episode(0, random, 1)) < rejector.threshold(0.9) < novelty(episode(1, random, 1))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 2)), min_size=1, max_size=9))
def test_few_identical_or_contradictory_lessons_stay_finite(name, lessons):
    novelty, rejector = taught(name, [(label, unit(CENTRES[[row]])) for label, row in lessons])
    assert np.isfinite([*novelty(unit(CENTRES)), rejector.threshold(0.9)]).all()


def test_triplets_decide_as_in_the_paper():
    class Activations:
        labels = ("a", "b", "c")

        def scores(self, vectors):
            return vectors

    # For class a: eta = 10, mu = 5, delta = 7.5.
    rejector = TripletThresholds(Activations(), VIEWS, epsilon=0.5, rho=0.5)
    rejector.learn(15 * np.eye(3) - 5, Activations.labels)
    cases = {
        (11, 10, -21): True,  # above eta
        (4, -2, -2): False,  # below mu
        (6, -3, -3): True,  # between, with a clear lead
        (9, 5, -14): False,  # between, with a close second
    }
    scores = np.array(list(cases), dtype=float)
    assert (rejector.novelty(scores, scores) <= rejector.PRIOR_THRESHOLD).tolist() == list(cases.values())
