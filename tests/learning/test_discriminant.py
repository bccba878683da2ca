"""What the default learner and rejector promise beyond the conformance suite."""

import copy
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.errors import InputError
from ostensive.learning.discriminant import Discriminant
from ostensive.learning.novelty import WhitenedCosine
from ostensive.learning.protocols import predict
from ostensive.vectors import View, unit

WIDTH = 48
VIEWS = [View("first", WIDTH), View("second", WIDTH)]
CENTRES = np.random.default_rng(0).normal(size=(1000, 2, WIDTH))


def sightings(things, seed=0, noise=(0.6, 0.6)):
    things = np.asarray(things)
    jitter = np.random.default_rng([1, seed]).normal(size=(len(things), 2, WIDTH)) * np.array(noise)[:, None]
    return unit(CENTRES[things] + jitter).reshape(len(things), -1)


def names(things):
    return [str(thing) for thing in things]


def taught(things, **how):
    learner = Discriminant(VIEWS)
    learner.learn(sightings(things, **how), names(things))
    return learner


def accepted(learner, vectors, recall=0.9):
    rejector = WhitenedCosine(learner)
    return rejector.novelty(vectors, learner.scores(vectors)) <= rejector.threshold(recall)


@pytest.mark.parametrize("noise", [(1.2, 30), (30, 1.2)])
def test_finds_out_which_view_is_noise(noise):
    things = np.arange(320) % 20
    learner = taught(things, noise=noise)
    first, second = learner.fit.metric.scale[[0, -1]]
    assert (first / second if noise[0] < noise[1] else second / first) > 2
    assert np.mean(np.array(predict(learner, sightings(things, 1, noise))) == names(things)) > 0.95


def test_a_label_with_three_frames_holds_its_own_beside_one_with_thousands():
    learner = taught([0] * 3000)
    learner.learn(sightings([1] * 3, 1), ["1"] * 3, ["clip"] * 3)
    assert predict(learner, sightings([0, 1] * 50, 2)) == ["0", "1"] * 50


def test_labels_taught_once_hold_their_own_among_look_alikes_taught_often():
    def look_alikes(things, seed):
        return sightings(things, seed, (1, 1)) + 2 * sightings([999], noise=(0, 0))

    things = np.concatenate([np.arange(10), 10 + np.arange(400) % 10])
    learner = Discriminant(VIEWS)
    learner.learn(look_alikes(things, 0), names(things))
    rare = np.arange(300) % 10
    assert np.mean(np.array(predict(learner, look_alikes(rare, 1))) == names(rare)) > 0.97


def test_a_long_clip_weighs_as_much_as_a_photo():
    things = np.arange(12) % 3
    short, long = taught(things), taught(things)
    look = sightings([0], 1, noise=(2, 2))
    short.learn(look, ["0"], ["clip"])
    long.learn(np.repeat(look, 1000, axis=0), ["0"] * 1000, ["clip"] * 1000)
    np.testing.assert_allclose(
        long.scores(sightings(things, 2)), short.scores(sightings(things, 2)), atol=1e-4
    )


@settings(max_examples=10)
@given(st.integers(1, 150), st.sets(st.integers(0, 150), max_size=12), st.integers(0, 150))
def test_scores_depend_on_the_lessons_alone(lessons, asked_after, reopened_after):
    """Not on when it was asked, saved or restored, nor on how labels and episodes are spelt."""
    quiet, busy = Discriminant(VIEWS), Discriminant(VIEWS)
    probes = sightings(range(12), 999)
    for lesson in range(lessons):
        thing, rows = lesson * lesson % 11, 1 + lesson % 3
        look = sightings([thing] * rows, lesson)
        quiet.learn(look, [str(thing)] * rows, [lesson] * rows)
        busy.learn(look, [f"é\0{-thing}"] * rows, [("clip", -lesson)] * rows)
        if lesson in asked_after:
            busy.scores(probes)
        if lesson == reopened_after:
            state, busy = busy.state(), Discriminant(VIEWS)
            busy.restore(state)
    np.testing.assert_allclose(busy.scores(probes), quiet.scores(probes), atol=1e-5)
    assert WhitenedCosine(busy).threshold(0.9) == WhitenedCosine(quiet).threshold(0.9)


def test_a_fit_in_the_background_gives_what_a_replay_gives():
    asked, replayed = Discriminant(VIEWS), Discriminant(VIEWS)
    probes = sightings(range(30), 999)
    for lesson in range(140):
        for learner in asked, replayed:
            learner.learn(sightings([lesson % 100], lesson), names([lesson % 100]))
        scores = asked.scores(probes)
        if lesson % 10 == 9:
            np.testing.assert_allclose(scores, copy.deepcopy(replayed).scores(probes), atol=1e-5)


def test_taught_label_by_label_the_fit_lags_few_labels_behind():
    learner = Discriminant(VIEWS)
    for lesson in range(600):
        learner.learn(sightings([lesson // 20], lesson), names([lesson // 20]))
        if lesson > 300 and lesson % 50 == 49:
            assert learner.fit.labels >= 0.8 * len(learner.labels)


def test_a_lesson_holds_at_once_among_more_labels_than_the_sample_keeps():
    things = np.arange(2700) % 900
    learner = taught(things)
    learner.scores(sightings([0]))
    learner.learn(sightings([950]), ["new"])
    assert predict(learner, sightings([950, 0, 899], 1)) == ["new", "0", "899"]
    assert accepted(learner, sightings(range(900), 2)).mean() > 0.85
    assert accepted(learner, sightings(range(900, 950), 2)).mean() < 0.05


def test_pieces_of_one_episode_are_held_out_together():
    learner = Discriminant(VIEWS)
    for piece in range(6):
        learner.learn(sightings([0, 1, 1], piece), ["0", "1", "1"], ["only", "first", "second"])
    assert learner.held_out() == [("1", "1")] * 2


def test_held_out_shows_a_lesson_with_the_wrong_label():
    learner = taught(np.arange(12) % 2)
    learner.learn(sightings([0], 1), ["1"])
    assert learner.held_out()[-1] == ("1", "0")


@pytest.mark.parametrize("recall", [0.5, 0.9])
def test_the_threshold_keeps_about_the_share_asked_for(recall):
    things = np.arange(400) % 20
    learner = taught(things, noise=(1, 1))
    assert recall - 0.05 < accepted(learner, sightings(things, 1, (1, 1)), recall).mean() < recall + 0.2
    assert accepted(learner, sightings(range(100, 500), 2), recall).mean() < 0.02


@pytest.mark.parametrize("episodes", [0, 1, 2, 30])
def test_a_higher_recall_never_tightens_the_threshold(episodes):
    rejector = WhitenedCosine(taught(np.zeros(episodes, int)) if episodes else Discriminant(VIEWS))
    thresholds = [rejector.threshold(recall) for recall in np.linspace(0, 1, 21)]
    assert np.isfinite(thresholds).all()
    assert thresholds == sorted(thresholds)


@pytest.mark.parametrize("jitter", [0, 0.01])
def test_copies_of_one_look_do_not_tighten_the_threshold(jitter):
    learner = Discriminant(VIEWS)
    copies = sightings([0]) + jitter * np.random.default_rng(0).normal(size=(40, 2 * WIDTH))
    learner.learn(copies, ["0"] * 40)
    assert accepted(learner, sightings([0] * 50, 1)).all()


def test_unlike_looks_under_one_label_are_each_known_and_let_nothing_else_pass():
    learner = taught([20, 21] * 2)
    learner.learn(sightings(range(10)), ["stuff"] * 10)
    for seed in 0, 1:
        assert predict(learner, sightings(range(10), seed)) == ["stuff"] * 10
        assert accepted(learner, sightings(range(10), seed)).all()
    assert not accepted(learner, sightings(range(100, 300))).any()


@pytest.mark.parametrize(
    ("vectors", "labels"),
    [(np.ones((1, 5)), ["a"]), (np.full((1, 2 * WIDTH), np.nan), ["a"]), (np.ones((2, 2 * WIDTH)), ["a"])],
)
def test_a_bad_experience_is_refused_whole(vectors, labels):
    learner = taught([0, 1])
    before = learner.scores(sightings([0]))
    with pytest.raises(InputError):
        learner.learn(vectors, labels)
    np.testing.assert_array_equal(learner.scores(sightings([0])), before)


def test_learning_and_recognising_import_no_slow_library():
    program = """
import sys, numpy
from ostensive.learning.novelty import Discriminant, WhitenedCosine
from ostensive.vectors import View
learner = Discriminant([View("all", 8)])
learner.learn(numpy.eye(8) + 1, list("aaaabbbb"))
WhitenedCosine(learner).threshold(0.9)
sys.exit(bool({"scipy", "sklearn"} & set(sys.modules)))
"""
    subprocess.run([sys.executable, "-c", program], check=True)
