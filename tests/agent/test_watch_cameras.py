import logging
import socket
import threading
import time
import traceback
from contextlib import closing

import av.logging
import numpy as np
import pytest
from cameras import Camera
from hypothesis import given
from hypothesis import strategies as st

from ostensive import InputError
from ostensive.media.cameras import camera_of
from support import pan, photo, write_video

SECRET = "s3cr3tw0rd"
PATIENCE = 60


def still(name, frames=30):
    return [next(pan(photo(name)))] * frames


def next_of(events, type):
    return next(event for event in events if event.type == type)


@pytest.fixture
def ffmpeg_logs(caplog):
    caplog.set_level(logging.DEBUG)
    av.logging.set_level(av.logging.DEBUG)
    yield caplog
    av.logging.set_level(None)


@pytest.mark.parametrize("serves", ["rtsp", "mjpeg"])
def test_it_reconnects_and_keeps_the_password_to_itself(taught, serves, ffmpeg_logs, capfd):
    login = f"admin:{SECRET}"
    with Camera(still("coffee"), serves, login=login) as camera:
        events = taught.watch(f"{camera.address(login)}?token={SECRET}", seconds=PATIENCE)
        first = next_of(events, "appeared")
    with closing(events), Camera(still("rocket"), serves, camera.port, login):
        left, unknown = next_of(events, "left"), next_of(events, "unknown")

    assert first.label == left.label == "cup"
    assert first.time < unknown.time
    assert abs(unknown.clock - time.time()) < PATIENCE
    assert len(taught.questions()) == 1
    assert f"reconnected to the stream at {camera.address().removesuffix('/video')}" in ffmpeg_logs.text
    assert SECRET not in ffmpeg_logs.text + "".join(capfd.readouterr())
    assert not any(SECRET.encode() in file.read_bytes() for file in taught.folder.iterdir())


def test_things_leave_while_the_camera_is_down_and_appear_again(taught):
    with Camera(still("coffee"), "mjpeg") as camera:
        events = taught.watch(camera.address(), seconds=PATIENCE)
        assert next(events).type == "appeared"
    assert next(events).type == "left"
    with closing(events), Camera(still("coffee"), "mjpeg", camera.port):
        assert next_of(events, "appeared").label == "cup"


def test_a_stream_can_be_joined_between_key_frames(taught):
    with Camera(list(pan(photo("chelsea"))), first=10) as camera:
        assert next_of(taught.watch(camera.address(), seconds=PATIENCE), "appeared").label == "cat"


def test_a_snapshot_address_is_asked_again_and_again(taught, caplog):
    with Camera(still("chelsea", 1), "snapshot") as camera:
        assert next(taught.watch(camera.address(), seconds=PATIENCE)).label == "cat"
    assert not caplog.text


def test_a_file_on_a_web_server_is_watched_as_a_file(taught, tmp_path):
    video = write_video(tmp_path / "clip.mkv", [*still("coffee"), *still("chelsea")])
    with Camera([], video.read_bytes()) as server:
        assert list(taught.watch(server.address())) == list(taught.watch(video))


def test_a_slow_consumer_gets_the_newest_frame(agent):
    numbered = [np.full((48, 64, 3), level, np.uint8) for level in range(250)]
    stop, seen = threading.Event(), []

    def dawdle(frame, _):
        seen.append(int(frame.pixels[0, 0, 0]))
        while len(seen) == 1 and len(camera.sent) < seen[0] + 60:
            time.sleep(0.05)
        if len(seen) == 2:
            stop.set()

    with Camera(numbered, "mjpeg") as camera:
        list(agent.watch(camera.address(), stop=stop, on_frame=dawdle))
    assert seen[1] - seen[0] > 30


def refusal(agent, source):
    with pytest.raises(InputError) as raised:
        list(agent.watch(source))
    assert raised.value.__context__ is None
    return "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("serves", ["rtsp", "mjpeg"])
def test_a_wrong_password_is_a_clear_error(agent, serves, ffmpeg_logs):
    with Camera(still("coffee", 1), serves, login="admin:other") as camera:
        message = refusal(agent, camera.address(f"admin:{SECRET}"))
    assert "401" in message
    assert SECRET not in message + ffmpeg_logs.text


def test_a_camera_that_is_not_there_is_a_clear_error(agent):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unanswered.getsockname()[1]}"
        message = refusal(agent, f"rtsp://admin:{SECRET}@{host}/video?key={SECRET}")
    assert f"the stream at rtsp://{host}: Connection refused" in message
    assert SECRET not in message
    assert "camera 987" in refusal(agent, 987)


@given(
    st.text("/?#@:&=%. a1", max_size=3),
    st.text("/?#@:&=%. a1", max_size=3),
    st.sampled_from(
        [
            "rtsp://admin:{}@camera.invalid/live",
            "HTTP://camera.invalid:80/live?user=admin&password={}",
            "rtsp://camera.invalid/user=admin&password={}&channel=1",
            "rstp://admin:{}@camera.invalid",
            "rtsp:/admin:{}@camera.invalid",
            "admin:{}@camera.invalid/live",
        ]
    ),
)
def test_no_way_of_writing_a_password_gets_it_shown(before, after, form):
    # Only the name is made here; nothing is opened.
    try:
        camera = camera_of(form.format(before + SECRET + after))
    except InputError as error:
        camera = error
    assert camera is not None
    assert SECRET not in f"{camera} {camera!r}"
