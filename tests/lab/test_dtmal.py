import json

import numpy as np
import pytest

from ostensive.errors import InputError
from ostensive.lab.datasets import Dataset, Item, read_indexed
from ostensive.lab.dtmal.increments import run_increments
from ostensive.lab.dtmal.report import write_dtmal_report
from ostensive.lab.dtmal.script import write_script
from ostensive.lab.features import Features
from ostensive.vectors import View, unit
from support import command


def test_accuracy_grows_with_each_class_and_then_with_samples(tmp_path):
    random = np.random.default_rng(0)
    numbers = np.arange(13 * 60)
    items = [Item(tmp_path, str(row % 13), str(row), "train" if row < 13 * 8 else "test") for row in numbers]
    vectors = unit(np.eye(40)[numbers % 13] + random.normal(0, 0.25, (len(numbers), 40)))
    dataset = Dataset("blobs", items)

    def encode(chosen):
        return Features([View("network", 40)], vectors[[int(item.group) for item in chosen], None], "")

    (run,) = runs = run_increments(dataset, encode, images=4, seeds=2, learners=["hil"])
    classes, samples = ([point["mean"] for point in run[key]] for key in ("all_classes", "added_samples"))
    assert (len(classes), classes) == (11, sorted(classes))
    assert classes[-1] == samples[0] < samples[3]
    assert "<td>hil</td>" in write_dtmal_report({"data": "blobs", "increments": runs}, tmp_path).read_text()
    with pytest.raises(InputError, match="fewer images"):
        run_increments(dataset, encode, images=60, seeds=1)


def test_the_script_has_the_papers_size_and_depends_on_its_seed_alone(dataset):
    arguments = read_indexed(dataset("grocery")), dataset("faces"), 25, 25
    script = write_script(*arguments, seed=0)
    assert script == write_script(*arguments, seed=0) != write_script(*arguments, seed=1)
    relations = {turn.fact[1] for turn in script.turns if turn.fact} - {"is a"}
    assert (len(script.turns), len(script.things), len(relations)) == (625, 13, 16)


def test_the_study_shows_what_faces_add(dataset, tmp_path):
    size = (
        "--speakers",
        "3",
        "--turns",
        "4",
        "--images",
        "0",
        "--condition",
        "typed",
        "--condition",
        "no-faces",
    )
    run = command(
        "lab",
        "dtmal",
        str(dataset("grocery")),
        "--faces",
        str(dataset("faces")),
        *size,
        "--out",
        "out",
        cwd=tmp_path,
    )
    assert run.returncode == 0, run.stderr
    typed, faceless = json.loads((tmp_path / "out" / "results.json").read_text())["study"]
    assert typed["facts_right"] > faceless["facts_right"]
    assert typed["errors"]["faces"] == 0 < faceless["errors"]["faces"]
    assert "simulation" in (tmp_path / "out" / "report.html").read_text()
