import json
import signal
import subprocess
import sys

import av
import pytest
from cameras import Camera

from support import pan, photo, write_video


def start(agent, *arguments):
    command = [sys.executable, "-m", "ostensive", "watch", "--memory", agent.folder, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_events_are_json_lines(taught, tmp_path):
    process = start(taught, write_video(tmp_path / "cup.mp4", pan(photo("coffee"), 10)), "--json")
    output, errors = process.communicate()
    appeared, left = map(json.loads, output.splitlines())
    assert (process.returncode, errors) == (0, "")
    assert appeared | {"type": "appeared", "time": 0, "label": "cup", "box": [0, 0, 320, 240]} == appeared
    assert left["type"] == "left"


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_watch_leaves_a_video_that_plays(taught, tmp_path, interruption):
    scenes = [next(pan(photo("coffee")))] * 30 + [next(pan(photo("chelsea")))] * 30
    with Camera(scenes) as camera:
        process = start(taught, camera.address(), "--output", tmp_path / "seen.mp4", "--seconds", "60")
        lines = [process.stdout.readline() for _ in range(8 if interruption == signal.SIGKILL else 1)]
        process.send_signal(interruption)
        lines += process.stdout.readlines()
        errors = process.communicate()[1]
    with av.open(tmp_path / "seen.mp4") as container:
        assert next(container.decode(video=0)).width == 320
    if interruption != signal.SIGKILL:
        assert (process.returncode, errors) == (0, "")
        assert json.loads(lines[-1])["type"] == "left"


def test_a_refused_login_is_one_line_without_the_password(agent):
    with Camera([photo("coffee")], "mjpeg", login="admin:other") as camera:
        process = start(agent, camera.address("admin:s3cr3t") + "?key=s3cr3t")
        output, errors = process.communicate()
    assert (process.returncode, output, errors.count("\n")) == (1, "", 1)
    assert "401" in errors
    assert "s3cr3t" not in errors
