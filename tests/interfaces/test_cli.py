import json
import os
import subprocess
import sys

import pytest

from ostensive import Agent
from support import changed, command, photo, save


@pytest.fixture
def run(tmp_path):
    for name in ("coffee", "chelsea", "rocket"):
        save(tmp_path / f"{name}.jpg", photo(name))
    return lambda *arguments, **options: command(*arguments, "--memory", "memory", cwd=tmp_path, **options)


def test_a_whole_session(run, tmp_path):
    assert run("teach", "[red]cup", "coffee.jpg").stdout == "Learned [red]cup from 1 frame (lesson 1).\n"
    assert "[red]cup" in run("labels").stdout
    assert run("rename", "[red]cup", "cup").returncode == 0
    assert (
        run("recognize", "coffee.jpg", "rocket.jpg").stdout
        == "coffee.jpg: cup\nrocket.jpg: unknown (nearest: cup)\n"
    )
    seen = json.loads(run("recognize", "coffee.jpg", "--explain", "--json").stdout)
    assert (seen["label"], seen["nearest"][0]["source"]) == ("cup", "coffee.jpg")
    assert run("correct", "--not", "cup", "coffee.jpg").returncode == 0
    assert run("undo").stdout.startswith("Took back lesson 3: correct not cup")
    assert run("export", "all.zip").returncode == 0
    assert run("forget", "cup").stdout == "Erased cup: 1 episode and 0 claims.\n"
    assert json.loads(run("import", "all.zip", "--json").stdout)["episodes"] == 1
    assert run("recognize", "coffee.jpg").stdout == "cup\n"


def test_an_error_is_one_line_with_exit_code_1(run):
    result = run("teach", "cup", "nothing.jpg")
    assert (result.returncode, result.stderr) == (
        1,
        "error: cannot read nothing.jpg: No such file or directory\n",
    )


def test_a_skipped_file_shows_in_the_exit_code(run, tmp_path):
    save(tmp_path / "things/cup/good.jpg", photo("coffee"))
    (tmp_path / "things/cup/bad.jpg").write_text("oops")
    result = run("teach", "things")
    assert (result.returncode, result.stdout) == (3, "Learned 1 episode.\n")
    assert "bad.jpg" in result.stderr


def test_an_unreachable_hub_is_one_line_and_changes_nothing(run, tmp_path):
    fresh = {"HF_HOME": "hub", "OSTENSIVE_CACHE": "cache", "HF_HUB_OFFLINE": "1"}
    result = run("teach", "cup", "coffee.jpg", env=os.environ | fresh)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "dinov2-small" in result.stderr
    assert run("lessons", "--json").stdout == "[]\n"


def test_it_works_offline_once_it_has_the_model(run, taught):
    assert run("recognize", "chelsea.jpg", env=os.environ | {"HF_HUB_OFFLINE": "1"}).stdout == "cat\n"


def test_questions_are_answered_at_a_prompt(run, tmp_path):
    with Agent(tmp_path / "memory") as agent:
        for name, seed in [("rocket", 0), ("rocket", 1), ("coffee", 0)]:
            agent.recognize(changed(photo(name), seed), keep=True)
        assert len(json.loads(run("questions", "--json", "--sheets", "sheets").stdout)) == 2
        assert len(list((tmp_path / "sheets").glob("*.jpg"))) == 2
        assert run("answer", input="rocket\n-\n").returncode == 0
        assert (agent.recognize(photo("rocket")).label, agent.questions()) == ("rocket", [])


def test_help_loads_nothing_heavy():
    code = "import sys, ostensive.interfaces.cli.app; print({'numpy', 'rich', 'pydantic'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
