from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.errors import InputError
from ostensive.lab import metrics
from ostensive.lab.datasets import Dataset, Item
from ostensive.lab.natural_streams import run_stream
from ostensive.lab.open_set import open_set_lessons
from ostensive.lab.streams import CONDITIONS, equal_size, make_stream


def tracks(groups_of_class, frames=12, sessions=0):
    items = [
        Item(
            Path("x"),
            f"c{label}",
            f"{label}-{group}",
            "train",
            macro=f"s{group % sessions}" if sessions else None,
        )
        for label, groups in enumerate(groups_of_class)
        for group in range(groups)
        for _ in range(frames)
    ]
    tests = [Item(Path("x"), f"c{label}", f"test{label}", "test") for label in range(len(groups_of_class))]
    return Dataset("tracks", items + tests)


def rows_of(stream):
    return np.concatenate(stream.macro_experiences)


def mix_of(dataset, stream):
    parts = [Counter(dataset.labels[part]) for part in stream.macro_experiences]
    return np.array([[part[label] for label in dataset.classes] for part in parts])


def changes_of_group(dataset, stream):
    return np.count_nonzero(np.diff(dataset.episodes[rows_of(stream)]))


EVEN = tracks([18] * 6)


@settings(max_examples=25)
@given(
    st.lists(st.integers(3, 9), min_size=2, max_size=6),
    st.integers(1, 9),
    st.sampled_from([0, 3]),
    st.integers(0, 99),
)
def test_conditions_are_of_equal_size_use_a_training_row_once_and_keep_time_order(
    groups, frames, sessions, seed
):
    dataset = tracks(groups, frames, sessions)
    for condition in CONDITIONS:
        rows = rows_of(make_stream(dataset, condition, seed))
        whole = condition in ("plain", "recorded")
        assert len(set(rows)) == len(rows) == (len(dataset.train) if whole else equal_size(dataset))
        assert set(rows) <= set(dataset.train)
        assert set(dataset.labels[rows]) == set(dataset.classes)
        if not condition.startswith("shuffled"):
            assert all((np.diff(group) == 1).all() for group in dataset.groups(rows))


def test_shuffled_and_ordered_differ_only_in_order():
    shuffled, ordered = make_stream(EVEN, "shuffled", 1), make_stream(EVEN, "ordered", 1)
    assert sorted(rows_of(shuffled)) == sorted(rows_of(ordered))
    within = make_stream(EVEN, "shuffled-within", 1)
    assert list(map(set, within.macro_experiences)) == list(map(set, ordered.macro_experiences))
    assert changes_of_group(EVEN, within) > 300
    assert (mix_of(EVEN, ordered) == 12).all()
    assert changes_of_group(EVEN, ordered) == 35
    assert changes_of_group(EVEN, shuffled) > 400


def test_zipf_gives_rank_r_one_rth_and_another_mix_in_each_macro_experience():
    mix = mix_of(EVEN, make_stream(EVEN, "zipf", size=294))
    assert sorted(mix.sum(axis=0), reverse=True) == pytest.approx([120, 60, 40, 30, 24, 20], abs=2)
    assert len(set(mix.argmax(axis=1))) > 1


def test_missing_drops_classes_keeps_their_shares_and_interleaves_groups():
    stream = make_stream(EVEN, "missing")
    for counts in mix_of(EVEN, stream).T:
        assert np.count_nonzero(counts) == 4
        assert np.ptp(counts[counts > 0]) <= 1
    assert changes_of_group(EVEN, stream) > len(stream) / 3


def test_the_plain_stream_has_equally_many_whole_groups_in_each_part():
    parts = make_stream(EVEN, "plain").macro_experiences
    assert [[len(group) for group in EVEN.groups(part)] for part in parts] == [[12] * 18] * 6
    assert not np.array_equal(parts[0], make_stream(EVEN, "plain", seed=1).macro_experiences[0])


@pytest.mark.parametrize("condition", ["ordered", "zipf", "missing", "recorded"])
def test_recorded_sessions_are_the_macro_experiences(condition):
    dataset = tracks([12] * 5, sessions=4)
    parts = make_stream(dataset, condition).macro_experiences
    assert [{dataset.items[row].macro for row in part} for part in parts] == [{"s0"}, {"s1"}, {"s2"}, {"s3"}]


def test_an_impossible_stream_is_refused():
    with pytest.raises(InputError, match="holds 6 to 1296 items"):
        make_stream(EVEN, "ordered", size=5000)
    with pytest.raises(InputError, match="cannot cut 2 training groups into 6"):
        make_stream(tracks([1, 1]), "plain")


def test_validation_holds_out_whole_training_groups_and_never_the_test_split():
    validation = EVEN.validation()
    assert sorted([*validation.train, *validation.test]) == EVEN.train.tolist()
    assert Counter(EVEN.labels[validation.test]) == dict.fromkeys(EVEN.classes, 6 * 12)
    assert not set(EVEN.episodes[validation.train]) & set(EVEN.episodes[validation.test])


def test_the_open_set_teaches_five_groups_of_half_the_classes():
    taught = Counter(EVEN.labels[rows[0]] for rows in open_set_lessons(EVEN, seed=0))
    assert list(taught.values()) == [5, 5, 5]


class Goldfish:
    """Calls everything by the last label that it saw."""

    def __init__(self):
        self.labels, self.sizes = [], []

    def learn(self, vectors, labels, episodes=None):
        self.labels = labels[-1:]
        self.sizes.append(len(labels))

    def scores(self, vectors):
        return np.ones((len(vectors), 1))


def test_a_run_gives_small_experiences_and_counts_unseen_classes_as_wrong():
    dataset, learner = tracks([1, 1, 1, 1]), Goldfish()
    stream = make_stream(dataset, "recorded", macro_experiences=4)
    run = run_stream(learner, dataset, np.zeros((len(dataset.items), 1)), stream)
    assert learner.sizes == [10, 2] * 4
    assert (run["amca"], run["curve"], run["forgetting"]) == (25, [25] * 4, 75)
    assert run["class_accuracy"] == {"c0": 0, "c1": 0, "c2": 0, "c3": 100}


def test_metrics_by_hand():
    assert metrics.mean_class_accuracy(list("aaab"), list("aaaa")) == 50
    assert metrics.auroc([False, False, True, True], [0.1, 0.6, 0.5, 0.9]) == 75
    assert metrics.spread([1, 2, 3]) == {"mean": 2, "deviation": 1}
    assert metrics.spread([4]) == {"mean": 4, "deviation": 0}
    shared = np.zeros(100)
    assert metrics.bytes_held({"a": [shared, shared], "b": (np.zeros(10, np.uint8),)}) == 810
