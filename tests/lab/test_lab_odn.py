import json
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from ostensive.errors import InputError
from ostensive.interfaces.cli.lab import app
from ostensive.lab.datasets import Dataset, Item
from ostensive.lab.features import Features
from ostensive.lab.odn_encoders import ClipPixels
from ostensive.lab.odn_protocol import RATES, UNTUNED_ODN, Bench, changed, end_to_end_method, run_odn, tune
from ostensive.lab.odn_report import write_odn_report
from ostensive.lab.odn_teaching import Method, Pupil, World, teach, teacher_answer
from ostensive.vectors import View, unit
from puppet import act, timed
from support import write_video

CLASSES = ["a", "b", "<c>", "$d$", "e", "f"]
DATASET = Dataset(
    "blobs",
    [
        Item(Path(), label, f"{label} {clip // 2}", "train" if clip < 12 else "test")
        for label in CLASSES
        for clip in range(18)
    ],
)


def blobs(noise=0.35):
    random = np.random.default_rng(0)
    rows = random.normal(size=(len(CLASSES), 40)).repeat(18, axis=0)
    return Features(
        [View("plain", 40)], list(unit(rows + random.normal(0, noise, rows.shape))[:, None]), "blobs"
    )


def lesson(method, budget, **world):
    world = World.of(DATASET, seed=0, **world)
    return teach(Pupil(DATASET, blobs(), method, 0, world.taught), world, budget)


def test_the_teacher_judges_a_group_by_its_first_clips():
    assert teacher_answer(list("aaaab")) == ("a", [0, 1, 2, 3, 4])
    assert teacher_answer(list("baaca")) == ("a", [1, 2])


def test_a_world_never_teaches_what_waits_or_is_tested():
    world = World.of(DATASET, seed=1, mixed_in=0.34)
    assert sorted([*world.taught, *world.waiting]) == DATASET.train.tolist()
    assert set(DATASET.labels[world.taught]) == set(world.known)
    assert np.isin(DATASET.labels[world.waiting], world.known).sum() == 3 * 4
    assert not set(DATASET.episodes[world.taught]) & set(DATASET.episodes[world.waiting])


def test_one_answer_a_group_teaches_each_clear_class():
    run = lesson(Method(), budget=3)
    assert run["by_answers"] == pytest.approx([50, 400 / 6, 500 / 6, 100])
    assert (run["answers"], run["clips_misnamed"]) == (3, 0)
    assert run["clips_named"] > 20


def test_every_answer_about_one_clip_is_counted():
    run = lesson(changed(UNTUNED_ODN, gather=5, epsilon=1, rho=1), budget=20, mixed_in=0.5)
    assert run["answers"] == run["clips_named"] == 20
    assert run["answers_about_known"] > 0
    assert run["classes_added"] == 3


def test_tuning_never_reads_the_test_split():
    features = blobs()
    looks = [look * np.nan if row in DATASET.test else look for row, look in enumerate(features.looks)]
    clean, blinded = (
        Bench(DATASET, each, seeds=1) for each in (features, Features(features.views, looks, ""))
    )
    assert tune(blinded, UNTUNED_ODN, [RATES]) == tune(clean, UNTUNED_ODN, [RATES])


def test_the_report_holds_every_table_and_figure(tmp_path):
    results = run_odn(Bench(DATASET, blobs(), seeds=2), tuned=False)
    page = write_odn_report(results, tmp_path).read_text()
    assert (page.count("<table>"), page.count("<img")) == (4, 5)
    assert len(results["ablation"]) == 6
    assert results["teaching"][0]["closed_set"]["mean"] == results["detection"][0]["auroc"]["mean"] == 100
    assert json.loads((tmp_path / "results.json").read_text()) == results


def test_the_command_runs_on_clips(tmp_path):
    lines = ["path,label,group,split"]
    for action in "wave", "sit", "stand", "kick":
        for take, split in enumerate(["train", "test"]):
            clip = write_video(tmp_path / f"{action}{take}.mp4", act(action, take, seconds=1, fps=15), fps=15)
            lines.append(f"{clip.name},{action},{clip.stem},{split}")
    (tmp_path / "index.csv").write_text("\n".join(lines))
    command = ["odn", str(tmp_path), "--out", str(tmp_path / "out"), "--seeds", "1", "--no-tune", "--part"]
    result = CliRunner().invoke(app, [*command, "teaching"])
    assert result.exit_code == 0, result.exception
    results = json.loads((tmp_path / "out" / "results.json").read_text())
    assert results["teaching"][0]["closed_set"]["mean"] == 100
    assert isinstance(CliRunner().invoke(app, [*command, "typo"]).exception, InputError)


def test_odn_adds_a_class_end_to_end():
    pytest.importorskip("timm")
    actions, pixels = ["squat", "jumping jack", "wave"], ClipPixels(64)
    looks = [pixels.encode(pixels.crops(timed(act(action, seconds=1)))) for action in actions * 2]
    splits = ["train"] * 3 + ["test"] * 3
    dataset = Dataset("puppet", list(map(Item, [Path()] * 6, actions * 2, "abcdef", splits)))
    method = changed(end_to_end_method("resnet18.a1_in1k"), first_steps=20)
    pupil = Pupil(dataset, Features(pixels.views, looks, ""), method, 0, np.array([0, 1]))
    assert pupil.accuracies(dataset.test) == {"squat": 100, "jumping jack": 100, "wave": 0}
    pupil.learn([2], "wave")
    assert set(pupil.accuracies(dataset.test).values()) == {100}
