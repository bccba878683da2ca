import shutil

import cv2
import dlib
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from scenes import astronaut, pasted, portrait, scene

from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Box, Frame, resize
from ostensive.perception.face_models import Dlib, SFace, YuNet
from ostensive.perception.faces import FaceEncoder
from support import photo


def vector(picture, box=None):
    encoder = FaceEncoder()
    return encoder.encode(encoder.crops([Frame.of(picture)], box))[0]


@pytest.mark.parametrize(
    "picture",
    [
        np.asarray(Image.fromarray(astronaut()).rotate(20, Image.Resampling.BILINEAR)),
        resize(astronaut(), 3000, 3000),
        pasted(resize(scene(), 1920, 1080), astronaut(), Box(1500, 700, 1760, 960)),
        pasted(scene(astronaut()), astronaut()[:, ::-1], Box(450, 100, 570, 220)),
    ],
    ids=["tilted", "huge", "far away", "with a bystander"],
)
def test_a_face_is_described_alike_wherever_it_is(picture):
    assert vector(picture) @ vector(astronaut()) > 0.975


def test_a_box_picks_one_of_two_faces():
    both = np.hstack([astronaut(), astronaut()])
    assert len(FaceEncoder().find(Frame.of(both))) == 2
    assert vector(both, Box(260, 0, 520, 260)) @ vector(astronaut()) > 0.99


@pytest.mark.parametrize(
    "picture", [photo("coffee"), np.zeros((1, 1, 3), np.uint8), np.zeros((3, 9000, 3), np.uint8)]
)
def test_a_picture_without_a_face_is_refused(picture):
    with pytest.raises(InputError, match="no face"):
        vector(picture)


def test_people_are_named_and_strangers_are_not(agent, dataset):
    faces = dataset("faces")
    for person in range(10):
        agent.teach(str(person), portrait(faces, person), kind="face")
    names = [agent.recognize(portrait(faces, person, 1), kind="face").label for person in range(11)]
    assert names == [*map(str, range(10)), None]


def test_sface_is_given_the_aligned_middle_of_a_crop_in_rgb(tmp_path, face_models):
    """SFace's weights are not at hand, so this runs OpenCV's real recogniser on a linear stand-in."""
    weights = np.random.default_rng(0).normal(size=(3 * 112 * 112, 128)).astype(np.float32)
    graph = helper.make_graph(
        [
            helper.make_node("Flatten", ["data"], ["flat"]),
            helper.make_node("MatMul", ["flat", "weights"], ["fc1"]),
        ],
        "stand-in",
        [helper.make_tensor_value_info("data", TensorProto.FLOAT, [1, 3, 112, 112])],
        [helper.make_tensor_value_info("fc1", TensorProto.FLOAT, [1, 128])],
        [numpy_helper.from_array(weights, "weights")],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), tmp_path / SFace.FILE)
    (tmp_path / YuNet.FILE).symlink_to(face_models / YuNet.FILE)
    encoder, frame = FaceEncoder(tmp_path), Frame.of(astronaut())
    assert encoder.fingerprint != FaceEncoder().fingerprint

    row = np.zeros((1, 15), np.float32)
    row[0, 4:14] = encoder.find(frame)[0].landmarks.ravel()
    aligned = cv2.FaceRecognizerSF.create(str(tmp_path / SFace.FILE), "").alignCrop(frame.pixels, row)
    expected = (aligned + 1.0 * aligned[:, ::-1]).transpose(2, 0, 1).ravel() @ weights
    assert encoder.encode(encoder.crops([frame]))[0] @ expected / np.linalg.norm(expected) > 0.995


def test_a_broken_model_file_is_named(tmp_path):
    (tmp_path / YuNet.FILE).write_text("version https://git-lfs")
    with pytest.raises(ModelError, match=YuNet.FILE):
        FaceEncoder(tmp_path).find(Frame.of(astronaut()))


def test_dlibs_network_gives_dlibs_own_numbers(face_models):
    crop = FaceEncoder().crops([Frame.of(astronaut())])[0]
    landmarks = dlib.shape_predictor(str(face_models / "shape_predictor_5_face_landmarks.dat"))
    network = dlib.face_recognition_model_v1(str(face_models / Dlib.FILE))
    expected = network.compute_face_descriptor(crop, landmarks(crop, dlib.rectangle(54, 68, 139, 154)))
    assert Dlib(face_models).embed(crop) == pytest.approx(np.array(expected), abs=1e-4)


@pytest.mark.parametrize("kept_bytes", [0, 340, 5_000_000])
def test_dlibs_weights_cut_short_are_named(tmp_path, face_models, kept_bytes):
    shutil.copytree(face_models, tmp_path / "models", symlinks=True, ignore=lambda *_: [Dlib.FILE])
    (tmp_path / "models" / Dlib.FILE).write_bytes((face_models / Dlib.FILE).read_bytes()[:kept_bytes])
    with pytest.raises(ModelError, match=Dlib.FILE):
        Dlib(tmp_path / "models")
