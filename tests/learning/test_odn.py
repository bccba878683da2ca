import numpy as np
import pytest

from ostensive.errors import InputError
from ostensive.learning.odn import Exemplars, OpenDeepNetwork, Opening
from ostensive.learning.protocols import predict
from ostensive.vectors import View, unit
from support import changed, photo

VIEWS = [View("plain", 32)]
CENTRES = np.random.default_rng(0).normal(size=(8, 32))


def sightings(classes, each, seed=0):
    columns = np.repeat(classes, each)
    noise = np.random.default_rng(seed).normal(0, 0.4, (len(columns), 32))
    return unit(CENTRES[columns] + noise), [f"class {column}" for column in columns]


def test_new_predictors_follow_equations_4_to_6():
    weights, activations = np.eye(7), np.array([[0, 9, 8, 7, 6, 5, 1.0]])
    random = np.random.default_rng(0)
    assert Opening("mean").predictor(weights, activations, random) == pytest.approx(np.full(7, 1 / 7))
    emphasised = Opening("emphasis", alpha=0.7, beta=0.5).predictor(weights, activations, random)
    assert emphasised == pytest.approx([0.1, 0.2, 0.2, 0.2, 0.2, 0.2, 0.1])


def test_allometry_moves_known_predictors_a_tenth_as_far():
    moved = {}
    for allometry in False, True:
        learner = OpenDeepNetwork(VIEWS, allometry=allometry, steps=1)
        learner.learn(*sightings(range(6), 20))
        before = learner.weights.copy()
        learner.learn(*sightings([6], 5))
        moved[allometry] = np.linalg.norm(learner.weights[:6] - before)
    assert moved[True] == pytest.approx(moved[False] / 10, rel=1e-3)


@pytest.mark.parametrize("initialisation", ["stochastic", "mean", "emphasis"])
def test_classes_are_added_from_five_samples(initialisation):
    learner = OpenDeepNetwork(VIEWS, initialisation)
    learner.learn(*sightings(range(4), 30))
    for column in range(4, 8):
        learner.learn(*sightings([column], 5))
    vectors, labels = sightings(range(8), 10, seed=1)
    assert predict(learner, vectors) == labels


def test_exemplars_are_bounded_and_drawn_in_balance():
    exemplars, random = Exemplars(per_class=50), np.random.default_rng(0)
    for batch in np.arange(1000).reshape(100, 10, 1):
        exemplars.add(0, batch, random)
    exemplars.add(1, np.array([[-1], [-2]]), random)
    assert len(exemplars.rows[0]) == 50
    assert exemplars.rows[0].mean() == pytest.approx(500, abs=120)
    rows, columns = exemplars.balanced(4, random)
    assert columns.tolist() == [0] * 4 + [1] * 4
    assert sorted(rows[4:, 0]) == [-2, -2, -1, -1]


def test_an_unknown_initialisation_is_named():
    with pytest.raises(InputError, match="'zero'"):
        OpenDeepNetwork(VIEWS, "zero")


def test_end_to_end_trains_the_network_and_adds_a_class():
    torch = pytest.importorskip("torch")
    from PIL import Image

    from ostensive.learning.deep.odn import EndToEndODN

    def clips(names, seeds):
        small = {name: np.asarray(Image.fromarray(photo(name)).resize((48, 48))) for name in names}
        frames = [Image.fromarray(changed(small[name], seed)) for name in names for seed in seeds]
        rows = np.stack([np.tile(np.asarray(frame.resize((32, 32))).ravel(), 2) for frame in frames])
        return rows, [name for name in names for _ in seeds]

    learner = EndToEndODN([View("frame", 3 * 32**2)] * 2, steps=8, first_steps=10)
    first_layer = next(learner.backbone.parameters())
    before = first_layer.detach().clone()
    learner.learn(*clips(["coffee", "rocket"], range(4)))
    learner.learn(*clips(["astronaut"], range(4)))
    rows, labels = clips(["coffee", "rocket", "astronaut"], [2])
    assert predict(learner, rows) == labels
    assert not torch.equal(before, first_layer)
