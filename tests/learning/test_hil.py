import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.learning.hil import HybridIncremental
from ostensive.vectors import View, unit

VIEWS = [View("network", 12)]


def primal(samples, targets, costs, prior):
    """The same objective, solved for the planes directly."""
    padded = np.column_stack([samples, np.ones(len(samples))])
    pull = np.diag([1.0] * samples.shape[1] + [0.0])
    weighted = padded.T * costs
    return np.linalg.solve(weighted @ padded + pull, weighted @ targets + pull[:, :-1] @ prior)


@settings(max_examples=20)
@given(seed=st.integers(0, 999), cost=st.floats(0.1, 100), old_weight=st.floats(0.1, 5))
def test_added_samples_minimise_the_papers_objective(seed, cost, old_weight):
    samples = unit(np.random.default_rng(seed).normal(size=(18, 12)))
    labels, targets = list("abc" * 6), np.tile(2 * np.eye(3) - 1, (6, 1))
    learner = HybridIncremental(VIEWS, cost, old_weight)
    learner.learn(samples[:9], labels[:9])
    learner.learn(samples[9:], labels[9:])

    first = primal(samples[:9], targets[:9], np.full(9, cost), np.zeros((12, 3)))
    second = primal(samples, targets, cost * np.repeat([old_weight, 1], 9), first[:-1])
    assert np.allclose(learner.scores(samples), samples @ second[:-1] + second[-1], atol=1e-3)


def test_a_new_class_borrows_the_plane_of_one_that_it_resembles():
    random = np.random.default_rng(0)

    def near(axis, count):
        return unit(np.eye(12)[axis] + random.normal(0, 0.2, (count, 12)))

    learner = HybridIncremental(VIEWS, cost=0.01, old_weight=1, budget=3)
    learner.learn(np.vstack([near(axis, 80) for axis in range(3)]), np.repeat(list("abc"), 80).tolist())
    old = learner.state()["planes"]
    learner.learn(near(0, 3), ["like a"] * 3)
    borrowed = np.linalg.lstsq(old[:, :1], learner.state()["planes"][:, 3])[0]
    assert borrowed[0] > 0.5
