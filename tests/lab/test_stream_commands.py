"""`ostensive lab streams` and `lab open-set`, from files on disk to the report."""

import json
import sys

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from ostensive.errors import InputError, ModelError
from ostensive.interfaces.cli.lab import app
from ostensive.lab.datasets import read_indexed
from ostensive.lab.encoders import EncoderRecipe
from ostensive.lab.features import encode_items
from ostensive.lab.grid import run_grid
from ostensive.lab.natural_streams import compare_on_streams
from support import changed, photo

LABELS = {"coffee": "<script>mug</script>", "rocket": "$\\frac{$", "chelsea": "[/cat]", "brick": "wall"}
OWN_LEARNER = """
from ostensive.learning.nearest_mean import NearestMean

class Contrary(NearestMean):
    def __init__(self, views, sign=1):
        super().__init__(views)
        self.sign = sign

    def scores(self, vectors):
        return self.sign * super().scores(vectors)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("photos")
    lines = ["path,label,group,split"]
    for name, label in LABELS.items():
        for number in range(8):
            Image.fromarray(changed(photo(name)[::4, ::4], number)).save(root / f"{name}{number}.png")
            lines.append(
                f"{name}{number}.png,{label},{name}{number // 2},{'train' if number < 6 else 'test'}"
            )
    (root / "index.csv").write_text("\n".join(lines))
    return root


@pytest.fixture(autouse=True)
def feature_cache(folder, monkeypatch):
    monkeypatch.setattr("ostensive.lab.features.cache_folder", lambda: folder / "cache")


def lab(*arguments, out):
    result = CliRunner().invoke(app, [*map(str, arguments), "--out", str(out)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads((out / "results.json").read_text()), result.output


def test_one_command_gives_json_and_a_self_contained_page(folder, tmp_path):
    results, output = lab(
        "streams", folder, "--method", "default", "--method", "slda", "--seeds", 2, out=tmp_path
    )
    assert [(row["method"], row["condition"]) for row in results["summary"]] == [
        (method, condition)
        for method in ("default", "slda")
        for condition in ("shuffled", "shuffled-within", "ordered", "zipf")
    ]
    assert all(row["last"] == {"mean": 100, "deviation": 0} for row in results["summary"])
    assert {int(np.sum(mix)) for mix in results["class_mix"].values()} == {8}
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count('src="data:image/svg') == page.count("src=") == 5
    assert "&lt;script&gt;mug" in page
    assert "<script" not in page
    assert "slda" in output


def test_open_set_tells_unrelated_photos_apart(folder, tmp_path):
    results, output = lab("open-set", folder, "--json", out=tmp_path)
    assert json.loads(output) == results
    assert results["summary"][0]["auroc"]["mean"] == 100


def test_a_learner_of_your_own_runs_with_its_settings_and_is_never_resumed(folder, tmp_path, monkeypatch):
    (tmp_path / "my_learners.py").write_text(OWN_LEARNER)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    methods = "my_learners:Contrary", "my_learners:Contrary,sign=-1", "nearest-mean"
    options = [f"--method={method}" for method in methods]
    results, _ = lab("streams", folder, *options, "--condition=plain", "--seeds=1", out=tmp_path)
    assert [run["last"] for run in results["runs"]] == [100, 0, 100]
    assert len(list((tmp_path / "runs").iterdir())) == 1


def test_timm_models_run_frozen_and_end_to_end(folder, tmp_path):
    pytest.importorskip("timm")
    options = "streams", folder, "--features=resnet18.a1_in1k", "--side=32", "--condition=plain", "--seeds=1"
    frozen, _ = lab(*options, "--method=slda", out=tmp_path)
    trained, _ = lab(*options, "--method=cbrs,steps=1", "--end-to-end", out=tmp_path)
    assert frozen["runs"][0]["last"] == 100
    assert trained["runs"][0]["features"] == "resnet18.a1_in1k, end to end"
    assert trained["runs"][0]["memory_mb"] > 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["slda,shrinkage=2"]}, "shrinkage must be"),
        ({"methods": ["slda,shrinkage=lots"]}, "wrong type"),
        ({"methods": ["slda,0.1"]}, "name=value"),
        ({"methods": ["no_such_module:Learner"]}, "cannot import"),
        ({"methods": ["slda"], "features": ["resnet18"], "end_to_end": True}, "not trained by gradient"),
        ({"conditions": ["sorted"]}, "no condition called 'sorted'"),
        ({"features": ["no_such_network"]}, "no_such_network"),
    ],
)
def test_bad_options_are_refused_by_name(folder, options, message):
    with pytest.raises((InputError, ModelError), match=message):
        compare_on_streams(read_indexed(folder), **{"methods": ["slda"], **options})


def test_features_are_encoded_again_only_when_a_file_changes_or_the_cache_is_damaged(folder, tmp_path):
    items, steps = read_indexed(folder).items, []

    def encode():
        return encode_items(
            items, EncoderRecipe("pixels", 16), cache=tmp_path, progress=lambda *step: steps.append(step)
        )

    first, cached = encode(), encode()
    assert len(steps) == 1
    np.testing.assert_array_equal(first.vectors, cached.vectors)
    next(tmp_path.iterdir()).write_bytes(b"PK\x03\x04 cut off")
    np.testing.assert_array_equal(encode().vectors, first.vectors)
    items[0].path.touch()
    assert encode().fingerprint != first.fingerprint
    assert len(steps) == 3


def test_an_interrupted_grid_resumes(tmp_path):
    ran = []

    def double(cell):
        ran.append(cell["n"])
        if len(ran) == 3:
            raise KeyboardInterrupt
        return {"twice": 2 * cell["n"]}

    cells = [{"n": number} for number in range(4)]
    with pytest.raises(KeyboardInterrupt):
        run_grid(double, cells, folder=tmp_path)
    assert run_grid(double, cells, folder=tmp_path) == [{"n": n, "twice": 2 * n} for n in range(4)]
    run_grid(double, cells[:1], folder=tmp_path, context="other data")
    assert ran == [0, 1, 2, 2, 3, 0]


def test_a_cluster_gives_the_local_features_and_accuracies(folder, tmp_path, scheduler):
    dataset = read_indexed(folder)
    local, remote = (
        encode_items(dataset.items, EncoderRecipe(), row_per_crop=True, cache=cache, cluster=cluster).vectors
        for cache, cluster in ((None, None), (tmp_path, scheduler))
    )
    np.testing.assert_array_equal(local, remote)
    local, remote = (
        compare_on_streams(dataset, ["slda"], cluster=cluster)["runs"] for cluster in (None, scheduler)
    )
    assert [run["curve"] for run in local] == [run["curve"] for run in remote]
