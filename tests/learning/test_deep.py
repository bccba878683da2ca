import numpy as np
import pytest

from ostensive.errors import InputError, ModelError
from ostensive.lab.encoders import PixelEncoder
from ostensive.lab.natural_streams import GRADIENT_METHODS
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner
from ostensive.media.frames import Frame
from ostensive.vectors import View, unit
from support import changed, photo

torch = pytest.importorskip("torch")

VIEWS = [View("network", 16)]
PHOTOS = ["coffee", "rocket"]
PIXELS = PixelEncoder(32)


def accuracy_on_the_first_classes(name, **settings):
    """Six similar classes come in pairs, and never again."""
    random = np.random.default_rng(0)
    centres = 1 + random.normal(size=(6, 16))
    learner = make_learner(name, VIEWS, **settings)

    def sightings(classes):
        return unit(centres[classes] + random.normal(scale=0.3, size=(len(classes), 16))), list(
            map(str, classes)
        )

    for pair in [0, 1], [2, 3], [4, 5]:
        learner.learn(*sightings(pair * 100))
        getattr(learner, "end_macro_experience", lambda: None)()
    probes, truth = sightings([0, 1] * 50)
    return np.mean(np.array(predict(learner, probes)) == truth)


@pytest.mark.parametrize("name", ["exstream", "cbrs", "gss", "reservoir", "random", "sslad"])
def test_rehearsal_remembers(name):
    assert accuracy_on_the_first_classes(name) > 0.95


def test_fine_tuning_forgets_and_lwf_differs_from_it_by_distillation_alone():
    forgetful = accuracy_on_the_first_classes("fine-tune", rate=0.1, steps=3)
    assert accuracy_on_the_first_classes("lwf", rate=0.1, steps=3, distillation=0) == forgetful < 0.9


@pytest.fixture(scope="module")
def pictures():
    frames = [Frame.of(changed(photo(name)[::4, ::4], seed)) for seed in range(3) for name in PHOTOS]
    return PIXELS.encode([PIXELS.crops([frame])[0] for frame in frames])


@pytest.mark.parametrize("name", GRADIENT_METHODS)
def test_every_gradient_method_trains_a_whole_backbone(name, pictures):
    trained, frozen = (
        make_learner(name, PIXELS.views, backbone="resnet18.a1_in1k", steps=2, backbone_rate=rate)
        for rate in (1e-4, 0)
    )
    for learner in trained, frozen:
        learner.learn(pictures[:1], PHOTOS[:1])
        learner.learn(pictures[:4], PHOTOS * 2)
    assert np.isfinite(trained.scores(pictures)).all()
    assert not np.array_equal(trained.scores(pictures), frozen.scores(pictures))


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"device": "cuda:99"}, ModelError, "no CUDA device"),
        ({"device": "gpu"}, InputError, "choose cpu or cuda"),
        ({"memory": 0}, InputError, "memory must be a whole number"),
        ({"backbone": "resnet18"}, InputError, "needs square RGB pictures"),
    ],
)
def test_bad_settings_are_named(settings, error, message):
    with pytest.raises(error, match=message):
        make_learner("cbrs", VIEWS, **settings)
