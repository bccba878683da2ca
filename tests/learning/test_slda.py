import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.learning.slda import StreamingLDA
from ostensive.vectors import View, unit


@settings(max_examples=30)
@given(st.lists(st.sampled_from("abcd"), min_size=1, max_size=40), st.integers(1, 12), st.integers(1, 6))
def test_any_stream_gives_the_scores_of_batch_lda(labels, experience_size, probe_count):
    vectors, probes = np.split(
        unit(np.random.default_rng(0).normal(size=(len(labels) + probe_count, 6))), [len(labels)]
    )
    learner = StreamingLDA([View("network", 6)], shrinkage=0.01)
    for start in range(0, len(labels), experience_size):
        learner.learn(vectors[start : start + experience_size], labels[start : start + experience_size])

    columns = np.array([learner.labels.index(label) for label in labels])
    means = np.array([vectors[columns == column].mean(axis=0) for column in range(len(learner.labels))])
    residuals = vectors - means[columns]
    planes = np.linalg.solve(0.99 * residuals.T @ residuals / len(labels) + 0.01 * np.eye(6), means.T)
    expected = probes @ planes - 0.5 * np.diag(means @ planes)
    np.testing.assert_allclose(learner.scores(probes), expected, atol=1e-3)


def test_the_authors_rule_measures_a_first_sample_from_zero():
    exact, authors = (StreamingLDA([View("network", 2)], exact=exact) for exact in (True, False))
    for learner in exact, authors:
        learner.learn(np.eye(2, dtype=np.float32), ["a", "b"])
    assert not exact.state()["scatter"].any()
    np.testing.assert_allclose(authors.state()["scatter"], [[0, 0], [0, 0.5]])
