import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import onnxruntime
import pytest
from safetensors.numpy import load_file

from ostensive.errors import InputError, ModelError
from ostensive.media.frames import resize
from ostensive.perception.hub import model_file
from ostensive.perception.network import DEFAULT_MODEL, Network
from ostensive.perception.objects import ObjectEncoder
from ostensive.perception.pixels import as_planes
from ostensive.vectors import unit
from support import photo

PHOTOS = [photo(name) for name in ("coffee", "chelsea", "astronaut", "brick")]


@pytest.fixture(scope="module")
def network():
    return Network()


@pytest.fixture(scope="module")
def publishers_tokens():
    """The publisher's weights in timm's implementation of DINOv2, which shares no code with ours."""
    torch, timm = pytest.importorskip("torch"), pytest.importorskip("timm")
    weights = load_file(model_file(DEFAULT_MODEL, "model.safetensors"))
    names = {"cls_token": "embeddings.cls_token", "pos_embed": "embeddings.position_embeddings"}
    renames = {
        "blocks": "encoder.layer",
        "patch_embed.proj": "embeddings.patch_embeddings.projection",
        "attn.proj": "attention.output.dense",
        "ls1.gamma": "layer_scale1.lambda1",
        "ls2.gamma": "layer_scale2.lambda1",
    }

    def published(name):
        name = names.get(name, f"layer{name}" if name.startswith("norm.") else name)
        for theirs, publishers in renames.items():
            name = name.replace(theirs, publishers)
        if "attn.qkv" not in name:
            return weights[name]
        parts = ("query", "key", "value")
        return np.concatenate(
            [weights[name.replace("attn.qkv", f"attention.attention.{part}")] for part in parts]
        )

    def tokens(width, height):
        model = timm.create_model(
            "vit_small_patch14_dinov2", img_size=(height, width), weight_init="skip"
        ).eval()
        state = {name: torch.tensor(published(name)) for name in model.state_dict()}
        # The publisher resamples positions without antialiasing; timm's default differs.
        state["pos_embed"] = timm.layers.resample_abs_pos_embed(
            state["pos_embed"], [height // 14, width // 14], antialias=False
        )
        model.load_state_dict(state)
        pixels = as_planes(np.stack([resize(picture, width, height) for picture in PHOTOS]))
        with torch.no_grad():
            return unit(model.forward_features(torch.tensor(pixels)).numpy())

    return {size: tokens(*size) for size in [(154, 154), (182, 112)]}


@pytest.mark.parametrize(("precision", "least"), [("float32", 0.999), ("float16", 0.999), ("int8", 0.98)])
def test_the_graph_matches_the_publishers_model(publishers_tokens, precision, least):
    network = Network(precision=precision)
    for size, expected in publishers_tokens.items():
        for features, tokens in zip(network.features(PHOTOS, [size] * len(PHOTOS)), expected, strict=True):
            assert unit(features.whole) @ tokens[0] >= least
            assert np.vecdot(unit(features.patches).reshape(-1, 384), tokens[1:]).mean() >= least


def test_a_vector_depends_on_neither_batch_nor_threads(network, monkeypatch):
    monkeypatch.setenv("OSTENSIVE_THREADS", "3")
    together = network.embed(PHOTOS, 84)
    with ThreadPoolExecutor(4) as pool:
        fresh = Network()
        alone = list(pool.map(lambda picture: fresh.embed([picture], 84)[0], PHOTOS))
    np.testing.assert_array_equal(together, alone)


def test_patches_keep_their_places(network):
    halves = np.hstack([resize(photo("grass"), 112, 112), resize(photo("brick"), 112, 112)])
    patches = unit(network.patches(halves, 224, 112))
    assert patches.shape == (8, 16, 384)
    nearer_left = patches @ (patches[4, 3] - patches[4, 12]) > 0
    # A stray patch may serve the network as a register.
    assert nearer_left[:, :7].mean() > 0.95
    assert nearer_left[:, 9:].mean() < 0.05


def test_a_size_between_patches_is_refused(network):
    with pytest.raises(InputError, match="multiples of 14"):
        network.embed(PHOTOS, 100)


def test_once_built_it_needs_neither_the_hub_nor_the_graph_library(network):
    network.embed(PHOTOS[:1], 14)
    program = """
import sys, numpy
from ostensive.perception.network import Network
Network().embed([numpy.zeros((9, 9, 3), "uint8")], 14)
sys.exit(bool({"huggingface_hub", "onnx", "torch"} & set(sys.modules)))
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_model_folder_is_known_by_its_contents(network, tmp_path, monkeypatch):
    expected = network.embed(PHOTOS[:1], 84)
    monkeypatch.setenv("OSTENSIVE_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "my modèle"
    folder.mkdir()
    for name in "config.json", "model.safetensors":
        shutil.copyfile(model_file(DEFAULT_MODEL, name), folder / name)
    local = Network(folder)
    np.testing.assert_array_equal(local.embed(PHOTOS[:1], 84), expected)

    moved = folder.rename(tmp_path / "moved")
    assert Network(moved).fingerprint == local.fingerprint
    (moved / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        Network(moved).embed(PHOTOS)


@pytest.mark.parametrize(
    ("signature", "body", "width"),
    [
        ("float[N,3,H,W] x", "y = Identity(maps)", 3),
        ("float[1,3,64,64] x", "y = Flatten(maps)", 48),
        (
            "float[N,3,H,W] x",
            "s = Constant<value_ints=[0,3,-1]>() t = Reshape(maps, s) y = Transpose<perm=[0,2,1]>(t)",
            3,
        ),
    ],
    ids=["feature maps", "vectors at a fixed size", "tokens"],
)
def test_a_users_own_onnx_file_works(tmp_path, signature, body, width):
    text = f"""<ir_version: 9, opset_import: ["": 18]> own ({signature}) => (y)
    {{ maps = AveragePool<kernel_shape=[16,16], strides=[16,16]>(x) {body} }}"""
    onnx.save(onnx.parser.parse_model(text), tmp_path / "own.ONNX")
    network = Network(tmp_path / "own.ONNX")
    encoder = ObjectEncoder(network)
    vectors = encoder.encode([PHOTOS[0], PHOTOS[0][5:-5, 5:-5], photo("rocket")])[:, :width]
    assert encoder.views[0].width == width
    assert vectors[0] @ vectors[1] > 0.95 > vectors[0] @ vectors[2]
    assert network.patches(PHOTOS[0], 70, 42).shape == (3, 5, width)


@pytest.mark.parametrize(("contents", "message"), [(None, "cannot read"), (b"not a model", "cannot load")])
def test_a_missing_or_broken_onnx_file_is_named(tmp_path, contents, message):
    file = tmp_path / "own.onnx"
    if contents:
        file.write_bytes(contents)
    encoder = ObjectEncoder(Network(file))
    with pytest.raises(ModelError, match=f"{message} the model .*own.onnx"):
        encoder.fingerprint, encoder.views  # noqa: B018


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="has CUDA")
def test_cuda_without_a_gpu_says_so():
    with pytest.raises(ModelError, match="NVIDIA GPU"):
        Network(device="cuda")
