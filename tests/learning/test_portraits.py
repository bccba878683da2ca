import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ostensive.learning.portraits import choose_portraits


def looks(seed, count):
    random = np.random.default_rng(seed)
    return random.normal(size=400) + 0.6 * random.normal(size=(count, 400))


@given(seed=st.integers(0, 999), count=st.integers(1, 30))
def test_a_label_without_mistakes_has_portraits_and_no_outliers(seed, count):
    chosen, outliers = choose_portraits(looks(seed, count))
    assert (len(set(chosen)), outliers) == (min(count, 4), [])


@given(seed=st.integers(0, 999), count=st.integers(3, 30))
def test_a_picture_of_something_else_is_the_outlier(seed, count):
    chosen, outliers = choose_portraits(np.vstack([looks(seed, count), looks(seed + 1, 1)]))
    assert outliers == [count]
    assert count not in chosen


def test_near_copies_are_left_out():
    assert len(choose_portraits(looks(0, 2)[[0, 0, 1, 1]]).chosen) == 2
