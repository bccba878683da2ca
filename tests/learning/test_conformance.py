"""What every registered learner must do. A new learner is covered as soon as it is in the registry."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.errors import InputError, ModelError
from ostensive.lab.metrics import bytes_held
from ostensive.learning.protocols import Resumable, predict
from ostensive.learning.registry import LEARNERS, build, learner_factory, make_learner
from ostensive.vectors import View, unit

VIEWS = [View("network", 24), View("colour", 8, 0.5)]
NAMES = ["mug", "ключ", "a b", "0", "<b>"]


@pytest.fixture(params=LEARNERS, scope="module")
def name(request):
    try:
        learner_factory(request.param)
    except ModelError as error:
        pytest.skip(str(error))
    return request.param


def sightings(labels, seed=0):
    """Noisy copies of one fixed vector for each label."""
    centres = np.random.default_rng(99).normal(size=(len(NAMES), 32))
    noise = np.random.default_rng(seed).normal(scale=0.25, size=(len(labels), 32))
    rows = centres[[NAMES.index(label) for label in labels]] + noise
    return np.hstack([unit(rows[:, :24]), unit(rows[:, 24:])])


def teach(learner, names, experiences, start=0):
    labels = (names * 10)[:10]
    for number in range(start, start + experiences):
        learner.learn(sightings(labels, number), labels, [f"{number} {label}" for label in labels])
    return learner


PROBES = sightings(NAMES, seed=10_000)


def test_starts_empty_and_takes_an_empty_experience(name):
    learner = make_learner(name, VIEWS)
    learner.learn(PROBES[:0], [])
    assert list(learner.labels) == []
    assert learner.scores(PROBES).shape == (5, 0)


def test_tells_clear_classes_apart(name):
    learner = teach(make_learner(name, VIEWS), NAMES, 12)
    assert predict(learner, sightings(NAMES * 4, seed=500)) == NAMES * 4
    assert learner.scores(PROBES[:0]).shape == (0, 5)


def test_takes_new_labels_at_any_time(name):
    learner = teach(make_learner(name, VIEWS), NAMES[:2], 6)
    assert predict(learner, PROBES[:2]) == NAMES[:2]
    teach(learner, NAMES[::-1], 20, start=6)
    assert list(learner.labels) == [*NAMES[:2], *NAMES[:1:-1]]
    assert predict(learner, PROBES) == NAMES


def test_one_example_or_identical_ones_give_finite_scores(name):
    learner = make_learner(name, VIEWS)
    learner.learn(PROBES[:1], NAMES[:1])
    assert predict(learner, PROBES) == [NAMES[0]] * 5
    learner.learn(np.repeat(PROBES[1:2], 20, axis=0), [NAMES[1]] * 20, ["one look"] * 20)
    assert np.isfinite(learner.scores(np.vstack([PROBES, np.zeros_like(PROBES)]))).all()
    assert predict(learner, PROBES[1:2]) == [NAMES[1]]


@settings(max_examples=8)
@given(st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=14), min_size=1, max_size=4))
def test_any_stream_gives_a_column_for_each_label_in_order_of_first_sight(name, stream):
    learner = make_learner(name, VIEWS)
    seen = {}
    for number, labels in enumerate(stream):
        learner.learn(sightings(labels, number), labels)
        seen |= dict.fromkeys(labels)
        scores = learner.scores(PROBES)
        assert list(learner.labels) == list(seen)
        assert scores.shape == (5, len(seen))
        assert np.isfinite(scores).all()


def test_the_same_seed_gives_the_same_scores_however_often_it_is_asked(name):
    asked, unasked = (teach(make_learner(name, VIEWS, seed=3), NAMES, 4) for _ in range(2))
    asked.scores(PROBES)
    for learner in asked, unasked:
        teach(learner, NAMES, 4, start=4)
    np.testing.assert_allclose(asked.scores(PROBES), unasked.scores(PROBES), rtol=1e-3, atol=1e-3)


def test_a_score_does_not_depend_on_the_rest_of_the_batch(name):
    learner = teach(make_learner(name, VIEWS), NAMES, 4)
    singly = np.vstack([learner.scores(row[None]) for row in PROBES])
    np.testing.assert_allclose(learner.scores(PROBES), singly, rtol=1e-3, atol=1e-3)


def test_neither_changes_nor_keeps_the_callers_array(name):
    reusing, fresh = make_learner(name, VIEWS), make_learner(name, VIEWS)
    for number in range(3):
        vectors = sightings(NAMES, number)
        reusing.learn(vectors, NAMES)
        np.testing.assert_array_equal(vectors, sightings(NAMES, number))
        vectors[:] = np.nan
        fresh.learn(sightings(NAMES, number), NAMES)
    np.testing.assert_array_equal(reusing.scores(PROBES), fresh.scores(PROBES))


def test_memory_stops_growing(name):
    learner = build(name, learner_factory(name), VIEWS, offered={"steps": 1}, settings={})

    def size_after(rounds):
        for number in rounds:
            labels = NAMES * 40
            learner.learn(sightings(labels, number), labels)
            if end := getattr(learner, "end_macro_experience", None):
                end()
        learner.scores(PROBES)
        return bytes_held(learner)

    assert 0 < size_after(range(8)) * 1.05 >= size_after(range(8, 12))


def test_a_saved_state_is_plain_arrays_and_learns_on_as_if_never_stopped(name, tmp_path):
    learner = teach(make_learner(name, VIEWS), NAMES[:3], 4)
    # A learner without a state is rebuilt by showing it the same episodes again.
    resumed = make_learner(name, VIEWS)
    if isinstance(learner, Resumable):
        np.savez(tmp_path / "state.npz", **learner.state())
        with np.load(tmp_path / "state.npz", allow_pickle=False) as saved:
            resumed.restore(dict(saved))
    else:
        teach(resumed, NAMES[:3], 4)
    for each in learner, resumed:
        teach(each, NAMES, 3, start=4)
    assert list(resumed.labels) == list(learner.labels)
    np.testing.assert_allclose(resumed.scores(PROBES), learner.scores(PROBES), rtol=1e-3, atol=1e-3)


def test_an_unknown_setting_is_named(name):
    with pytest.raises(InputError, match="colour_of_magic"):
        make_learner(name, VIEWS, colour_of_magic=8)


def test_an_unknown_learner_lists_the_known_ones():
    with pytest.raises(InputError, match="default, slda"):
        make_learner("svm", VIEWS)
