import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from ostensive import Agent, StoreError
from support import answers, changed, command, photo, save

NOBODY = 65534


@pytest.fixture
def closed(taught):
    """The folder of a memory that nothing has open."""
    taught.close()
    return taught.folder


def labels_in(folder):
    with Agent(folder) as agent:
        return [each.label for each in agent.labels()]


def test_200_kills_lose_no_acknowledged_write(tmp_path):
    one_thread = dict.fromkeys(["OSTENSIVE_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1")
    script = [sys.executable, Path(__file__).with_name("killing.py"), tmp_path, "200"]
    result = subprocess.run(script, capture_output=True, text=True, env=os.environ | one_thread, timeout=900)
    assert result.returncode == 0, result.stderr
    assert sum(json.loads(result.stdout).values()) == 200


def test_processes_and_threads_share_a_new_memory(tmp_path):
    folder, path = tmp_path / "memory", save(tmp_path / "cup.jpg", photo("coffee"))
    with ThreadPoolExecutor(8) as pool:
        processes = [pool.submit(command, "teach", f"process {n}", path, "-m", folder) for n in range(3)]
        with Agent(folder) as agent:
            list(pool.map(lambda n: agent.teach(f"thread {n}", path) and agent.recognize(path), range(10)))
            assert [process.result().stderr for process in processes] == [""] * 3
            assert len(agent.labels()) == 13


def test_an_open_agent_follows_what_another_does(taught):
    with Agent(taught.folder) as other:
        for change, expected in [
            (lambda: other.teach("rocket", photo("rocket")), "rocket"),
            (lambda: other.rename("rocket", "launch"), "launch"),
            (other.undo, "rocket"),
            (lambda: other.forget("rocket"), None),
        ]:
            change()
            assert taught.recognize(photo("rocket")).label == expected


def test_snapshots_give_the_same_answers_and_follow_undo(taught, monkeypatch):
    monkeypatch.setattr("ostensive.agent.recognizer.WORTH_SAVING_SECONDS", 0)
    probes = [changed(photo(name)) for name in ("coffee", "rocket")]
    before = [seen.novelty for seen in answers(taught, probes)]
    taught.close()
    with Agent(taught.folder) as agent:
        agent.teach("Zorblat", photo("rocket"))
        after = [seen.novelty for seen in answers(agent, probes)]
    with closing(sqlite3.connect(taught.folder / "memory.db")) as database:
        assert database.execute("SELECT count(*) FROM snapshots").fetchone() == (2,)
    with Agent(taught.folder) as agent:
        assert [seen.novelty for seen in answers(agent, probes)] == pytest.approx(after, abs=1e-5)
        agent.forget("Zorblat")
        assert [seen.novelty for seen in answers(agent, probes)] == pytest.approx(before, abs=1e-5)
    assert b"Zorblat" not in (taught.folder / "memory.db").read_bytes()


def test_a_full_disk(closed, tmp_path):
    path = save(tmp_path / "rocket.jpg", photo("rocket"))
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))  # noqa: E731
    for arguments in (["teach", "rocket", path], ["export", tmp_path / "all.zip"]):
        result = command(*arguments, "-m", closed, preexec_fn=limit)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert "disk" in result.stderr or "File too large" in result.stderr
    assert not (tmp_path / "all.zip").exists()
    assert labels_in(closed) == ["cat", "cup"]


def test_a_read_only_folder(closed):
    with tempfile.TemporaryDirectory() as outer:
        folder = shutil.copytree(closed, Path(outer, "memory"))
        for path in (folder / "memory.db", folder, Path(outer)):
            path.chmod(0o555)
        user = os.geteuid()
        # Permissions do not bind root.
        os.seteuid(user or NOBODY)
        try:
            with pytest.raises(StoreError, match="read-only"):
                Agent(folder).rename("cup", "mug")
            with pytest.raises(StoreError, match="Permission denied"):
                Agent(folder / "inner")
        finally:
            os.seteuid(user)
        folder.chmod(0o755)
        (folder / "memory.db").chmod(0o644)
        assert labels_in(folder) == ["cat", "cup"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"garbage" * 1000,
        lambda data: data[:20_000],
        lambda data: data[:200] + bytes(len(data) - 200),
    ],
)
def test_a_damaged_database_is_reported_and_left_alone(closed, damage):
    file = closed / "memory.db"
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        labels_in(closed)
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version = 99", "newer"), ("application_id = 5", "other program")]
)
def test_a_database_that_is_not_ours_to_change(closed, pragma, cause):
    with closing(sqlite3.connect(closed / "memory.db")) as database:
        database.execute(f"PRAGMA {pragma}")
    before = (closed / "memory.db").read_bytes()
    with pytest.raises(StoreError, match=cause):
        Agent(closed)
    assert (closed / "memory.db").read_bytes() == before


def test_a_memory_is_private_to_its_user(taught):
    assert {path.stat().st_mode & 0o077 for path in (taught.folder, *taught.folder.iterdir())} == {0}


def test_a_closed_agent_says_so(taught):
    taught.close()
    with pytest.raises(StoreError, match="closed"):
        taught.labels()
