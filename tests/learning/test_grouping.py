from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ostensive.learning.grouping import group_sightings
from ostensive.learning.registry import make_learner
from ostensive.vectors import View, unit

WIDTH = 1000
VIEWS = [View("plain", WIDTH)]
CENTRES = np.random.default_rng(99).normal(size=(41, WIDTH))


def sightings(things, shared=0.0, noise=0.4, seed=0):
    """`shared` makes all things resemble each other, as road signs do."""
    scatter = np.random.default_rng(seed).normal(0, noise, (len(things), WIDTH))
    return unit(CENTRES[things] + shared * CENTRES[-1] + scatter)


@pytest.mark.parametrize("shared", [0, 1.2])
def test_like_sightings_are_grouped_largest_first(shared):
    groups = group_sightings(sightings([0, 1, 1, 2, 1, 0, 3, 1], shared), VIEWS)
    assert [sorted(group) for group in groups] == [[1, 2, 4, 7], [0, 5], [3], [6]]


def test_one_thing_makes_one_group_and_unrelated_things_make_none():
    assert len(group_sightings(sightings([0] * 9), VIEWS)) == 1
    for count in 2, 3, 30:
        assert len(group_sightings(sightings(list(range(count))), VIEWS)) == count


def test_the_most_typical_member_comes_first_and_the_oddest_second():
    vectors = np.vstack([sightings([0] * 3, noise=0.2), sightings([0], noise=0), sightings([0], seed=1)])
    assert group_sightings(vectors, VIEWS)[0][:2] == [3, 4]


def test_strangers_do_not_count_as_explained_by_each_other():
    learner = make_learner("default", VIEWS)
    learner.learn(sightings([8, 9], shared=-1), list("ab"))
    groups = group_sightings(sightings([0, 0, 1, 1, 1, 1], shared=0.3, seed=2), VIEWS, learner)
    assert [len(group) for group in groups] == [4, 2]


@pytest.mark.parametrize("name", ["default", "odn"])
def test_a_full_inbox_is_grouped_purely_with_any_learner(name):
    learner = make_learner(name, VIEWS)
    taught = np.arange(30, 40).repeat(5)
    learner.learn(sightings(taught, shared=1), [str(thing) for thing in taught])
    things = np.arange(25).repeat(20)
    groups = group_sightings(sightings(things, shared=1, seed=1), VIEWS, learner)
    assert sorted(things[group].tolist() for group in groups) == [[thing] * 20 for thing in range(25)]


@given(st.lists(st.integers(0, 4), max_size=12), st.sampled_from([0, 0.4, 5]))
def test_every_sighting_is_in_exactly_one_group(things, noise):
    groups = group_sightings(sightings(things, noise=noise), VIEWS)
    assert sorted(chain(*groups)) == list(range(len(things)))
