from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ostensive.learning.memories import (
    ClassBalancedMemory,
    GradientMemory,
    Prototypes,
    RandomMemory,
    Reservoir,
    TwoMemories,
)


def filled(kind, capacity, targets):
    """Each row holds its position in the stream."""
    memory = kind(capacity, np.random.default_rng(0))
    memory.offer(np.arange(len(targets))[:, None], np.array(targets))
    return memory


@pytest.mark.parametrize("kind", [Reservoir, RandomMemory, ClassBalancedMemory])
@given(capacity=st.integers(1, 12), targets=st.lists(st.integers(0, 4), min_size=1, max_size=40))
def test_a_memory_fills_up_then_holds_distinct_samples_with_their_own_classes(kind, capacity, targets):
    rows, classes = filled(kind, capacity, targets).sample(100)
    assert len(set(rows.ravel())) == len(rows) == min(capacity, len(targets))
    assert classes.tolist() == [targets[position] for position in rows.ravel()]


def test_a_reservoir_covers_the_whole_stream_and_a_random_memory_its_end():
    assert np.mean(filled(Reservoir, 200, [0] * 5000).rows) == pytest.approx(2500, abs=250)
    assert np.mean(filled(RandomMemory, 200, [0] * 5000).rows) == pytest.approx(4600, abs=100)


def test_cbrs_keeps_all_of_a_rare_class_and_shares_the_rest_equally():
    memory = filled(ClassBalancedMemory, 105, [0] * 1000 + [1] * 5 + [2] * 400 + [0] * 1000)
    assert Counter(memory.targets) == pytest.approx({0: 50, 1: 5, 2: 50}, abs=1)
    replayed = Counter(int(memory.sample(1)[1][0]) for _ in range(900))
    assert replayed == pytest.approx({0: 300, 1: 300, 2: 300}, abs=50)


def test_gss_takes_only_samples_whose_gradients_oppose_the_memory():
    memory = GradientMemory(20, np.random.default_rng(0), lambda rows, targets: rows.mean(axis=0))
    for row, target in ([1, 0], 0), ([1, 0], 0), ([1, 1], 1), ([-1, 0.5], 2):
        memory.offer(np.tile(row, (10, 1)), np.full(10, target))
    assert set(memory.targets) == {0, 2}


def test_two_memories_share_room_among_classes_then_among_macro_experiences():
    memory = TwoMemories(40, np.random.default_rng(0))
    memory.offer(np.zeros((500, 1)), np.array([0] * 480 + [1] * 20))
    assert Counter(memory.sample(100)[1]) == {0: 10, 1: 10}
    for target in 2, 3:
        memory.end_macro_experience()
        memory.offer(np.zeros((100, 1)), np.full(100, target))
    held = Counter(memory.sample(100)[1])
    assert (held[0] + held[1], held[2], held[3]) == (10, 10, 20)


def test_prototypes_merge_the_closest_two_by_their_counts():
    buffer = Prototypes()
    for value in 0, 10, 1, 2:
        buffer.add(np.array([value]))
        buffer.shrink(2)
    assert (buffer.rows.ravel().tolist(), buffer.counts.tolist()) == ([1, 10], [3, 1])
