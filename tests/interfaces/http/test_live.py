import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ostensive import limits
from serving import jpeg
from support import changed, photo

PATIENCE = 60


def live(url, query=""):
    return connect(f"{url.replace('http', 'ws')}/live{query}", proxy=None)


def exchange(socket, message):
    socket.send(message)
    return json.loads(socket.recv(PATIENCE))


def show_until(socket, picture, is_reached):
    """The events up to the first update that `is_reached` accepts, and that update."""
    events, frame = [], jpeg(picture)
    for _ in range(3000):
        update = exchange(socket, frame)
        events += [(event["type"], event["label"]) for event in update["events"]]
        if is_reached(update):
            return events, update
    pytest.fail(f"the last update was {update}")


def names(update):
    return [sighting["label"] for sighting in update["sightings"]]


def test_frames_give_names_and_events(url, taught):
    with live(url) as socket:
        events, update = show_until(socket, photo("coffee"), lambda update: update["events"])
        assert (events, names(update), update["size"]) == ([("appeared", "cup")], ["cup"], [600, 400])
        (event,) = exchange(socket, "finish")["events"]
        assert (event["type"], event["label"]) == ("left", "cup")


def test_a_lesson_renames_what_is_in_view(url, taught):
    with live(url) as socket:
        show_until(socket, photo("rocket"), lambda update: names(update) == [None])
        taught.teach("rocket", changed(photo("rocket")))
        events, _ = show_until(socket, photo("rocket"), lambda update: names(update) == ["rocket"])
        assert ("appeared", "rocket") in events


@pytest.mark.parametrize(("query", "waiting"), [("", 1), ("?keep=false&kind=object", 0)])
def test_unknown_things_become_questions_unless_told_otherwise(url, taught, query, waiting):
    with live(url, query) as socket:
        show_until(socket, photo("rocket"), lambda update: update["events"])
        exchange(socket, "finish")
    assert len(taught.questions()) == waiting


def test_a_fast_sender_is_answered_about_its_newest_frame(url, taught):
    frames = [jpeg(changed(photo("coffee"), seed)) for seed in range(40)] + [jpeg(photo("chelsea"))]
    with live(url) as socket:
        for frame in frames:
            socket.send(frame)
        updates = 1
        while json.loads(socket.recv(PATIENCE))["size"] != [451, 300]:
            updates += 1
    assert updates < len(frames)


def test_a_bad_message_gets_an_error_and_the_stream_goes_on(url, taught, tmp_path):
    (tmp_path / "cup.jpg").write_bytes(cup := jpeg(photo("coffee")))
    with live(url) as socket:
        assert "binary" in exchange(socket, str(tmp_path / "cup.jpg"))["detail"]
        for broken in (b"", b"no picture", cup[:2000]):
            assert "the frame" in exchange(socket, broken)["detail"]
        show_until(socket, photo("coffee"), lambda update: names(update) == ["cup"])


def test_frames_and_streams_are_limited(url):
    with live(url) as socket, pytest.raises(ConnectionClosed):
        exchange(socket, bytes(limits.LIVE_FRAME_BYTES + 1))
    with ExitStack() as opened, pytest.raises(ConnectionClosed, match="at most 16 live streams"):
        [exchange(opened.enter_context(live(url)), "finish") for _ in range(limits.LIVE_STREAMS + 1)]
