import io
import itertools
import threading

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ostensive import Agent, Box, InputError, Sighting, StoreError
from ostensive.agent.inbox import Inbox
from ostensive.agent.senses import Senses
from ostensive.agent.watching.track import Track
from ostensive.media.frames import resize
from support import pan, photo, write_video

WHOLE = Box(0, 0, 320, 240)


def view(name, size=(320, 240)):
    return resize(photo(name), *size)


def noisy(picture, seed, sigma=6):
    return np.clip(picture + np.random.default_rng(seed).normal(0, sigma, picture.shape), 0, 255).astype(
        np.uint8
    )


def put(scene, name, left, top, size=(120, 80)):
    scene = scene.copy()
    scene[top : top + size[1], left : left + size[0]] = view(name, size)
    return scene


def table(size=(640, 360)):
    """A quiet surface, with enough on it not to be blank."""
    return (view("brick", size) * 0.4 + 130).astype(np.uint8)


def story(events):
    return [(event.type, event.label) for event in events]


def pushed(watcher, pictures, start=0.0):
    return [event for step, each in enumerate(pictures) for event in watcher.push(each, start + step / 30)]


def kept_pictures(agent):
    pictures = [picture for question in agent.questions() for picture in question.pictures]
    return [np.asarray(Image.open(io.BytesIO(agent.picture(picture)))) for picture in pictures]


@pytest.fixture
def looks(monkeypatch):
    """The kind of each look that reaches an encoder."""
    kinds, look_at_frames = [], Senses.look_at_frames

    def counted(self, frames, kind, *arguments, **settings):
        kinds.append(kind)
        return look_at_frames(self, frames, kind, *arguments, **settings)

    monkeypatch.setattr(Senses, "look_at_frames", counted)
    return kinds


def test_a_video_gives_timed_events_and_the_same_ones_every_time(taught, tmp_path):
    scenes = [*pan(photo("coffee"), 30), *pan(photo("rocket"), 45), *pan(photo("chelsea"), 30)]
    video = write_video(tmp_path / "day.mp4", scenes)
    events = list(taught.watch(video))

    assert story(events) == [
        ("appeared", "cup"),
        ("left", "cup"),
        ("unknown", None),
        ("appeared", "cat"),
        ("left", "cat"),
    ]
    assert [event.time for event in events] == pytest.approx([0, 1, 1, 2.5, 3.47], abs=0.1)
    assert {(event.box, event.clock) for event in events} == {(WHOLE, None)}
    assert list(taught.watch(video)) == events


def test_frames_are_timed_by_the_file_and_may_pass_the_limit_for_a_clip(taught, tmp_path):
    times = [0, 0.1, 0.2, 700, 700.5, 701]
    video = write_video(tmp_path / "gaps.mkv", [view("coffee")] * 3 + [view("chelsea")] * 3, times=times)
    assert [event.time for event in taught.watch(video) if event.type == "appeared"] == [0, 700]
    assert story(taught.watch(video, seconds=5)) == [("appeared", "cup"), ("left", "cup")]


@pytest.mark.parametrize("flicker", [view("chelsea"), view("rocket"), np.zeros((240, 320, 3), np.uint8)])
@pytest.mark.parametrize("fps", [2, 30])
def test_a_one_frame_flicker_gives_no_event(taught, flicker, fps):
    pictures = [*[view("coffee")] * 10, flicker, *[view("coffee")] * 10]
    assert story(taught.watch(pictures, fps=fps)) == [("appeared", "cup"), ("left", "cup")]


def test_noise_and_drifting_light_cost_no_look(taught, looks):
    light = np.linspace([1, 1, 1], [0.8, 0.75, 0.7], 60)
    pictures = (noisy(view("coffee") * gain, seed, sigma=10) for seed, gain in enumerate(light))
    assert story(taught.watch(pictures)) == [("appeared", "cup"), ("left", "cup")]
    assert looks == ["object"]


def test_a_very_small_change_is_looked_at(agent, looks):
    scene = table((1280, 720))
    list(agent.watch([scene] * 9 + [put(scene, "coffee", 600, 300, (30, 30))] * 9))
    assert len(looks) >= 2


def test_things_put_down_are_named_where_they_lie(taught):
    cup = put(table(), "coffee", 60, 200)
    both, cat = put(cup, "chelsea", 400, 60), put(table(), "chelsea", 400, 60)
    scenes = [scene for scene in (table(), cup, both, cat, table()) for _ in range(15)]
    events = list(taught.watch(noisy(scene, seed, 3) for seed, scene in enumerate(scenes)))

    named = [event for event in events if event.label]
    assert story(named) == [("appeared", "cup"), ("appeared", "cat"), ("left", "cup"), ("left", "cat")]
    assert [event.time for event in named] == pytest.approx([0.5, 1, 1.5, 2], abs=0.25)
    assert named[0].box == pytest.approx((60, 200, 180, 280), abs=12)
    assert named[1].box == pytest.approx((400, 60, 520, 140), abs=12)


def test_the_place_that_a_thing_was_taken_from_is_no_thing(agent):
    events = list(agent.watch([put(table(), "rocket", 60, 200)] * 30 + [table()] * 40))
    assert {event.box for event in events} == {Box(0, 0, 640, 360)}


def test_a_camera_that_creeps_puts_nothing_down(agent):
    scene = view("motorcycle", (330, 240))
    events = list(agent.watch(scene[:, step // 30 : 320 + step // 30] for step in range(150)))
    assert [(event.type, event.box) for event in events] == [("unknown", WHOLE)]


def test_it_watches_on_when_a_sighting_cannot_be_stored(taught, monkeypatch, caplog):
    def refuse(*_):
        raise StoreError("the disk is full")

    monkeypatch.setattr(Inbox, "keep", refuse)
    assert ("appeared", "cup") in story(taught.watch([view("rocket")] * 30 + [view("coffee")] * 5))
    assert caplog.text.count("the disk is full") == 1


def test_the_picture_may_change_size(taught):
    scenes = [table(), put(table(), "coffee", 60, 200), view("chelsea", (90, 200)), view("coffee", (1, 1))]
    events = taught.watch([scene for scene in scenes for _ in range(15)], keep=False)
    assert [event.label for event in events if event.type == "appeared"] == ["cup", "cat"]


def test_an_unknown_thing_put_down_is_asked_about_and_then_known(agent):
    watcher, scene = agent.watcher(), put(table(), "coffee", 60, 200)
    (unknown,) = pushed(watcher, [table()] * 6 + [scene] * 45)
    assert unknown.box == pytest.approx((60, 200, 180, 280), abs=12)

    (question,) = agent.questions()
    agent.answer(question, "cup")
    assert story(pushed(watcher, [scene] * 4, start=2)) == [("appeared", "cup")]
    assert [(each.label, each.box) for each in watcher.sightings] == [("cup", unknown.box)]


def test_lessons_from_another_agent_show_on_a_still_scene(agent):
    watcher, clock = agent.watcher(), itertools.count()

    def moment():
        return story(pushed(watcher, [view("coffee")] * 6, start=next(clock) / 5))

    assert moment() == []
    with Agent(agent.folder) as teacher:
        teacher.teach("cup", photo("coffee"))
        assert moment() == [("appeared", "cup")]
        teacher.rename("cup", "mug")
        assert moment() == [("left", "cup"), ("appeared", "mug")]
        teacher.forget("mug")
        assert moment() == [("left", "mug")]
    assert [sighting.label for sighting in watcher.sightings] == [None]


def test_each_unknown_thing_is_one_event_and_one_sighting(taught):
    pictures = [*pan(photo("rocket"), 60), *pan(photo("motorcycle"), 40)]
    assert story(taught.watch(pictures, keep=False)) == [("unknown", None)] * 2
    assert taught.questions() == []
    list(taught.watch(pictures))
    assert [len(question.sightings) for question in taught.questions()] == [1, 1]
    assert [label.episodes for label in taught.labels()] == [1, 1]


@pytest.mark.parametrize(
    "picture",
    [
        np.zeros((240, 320, 3)),
        view("rocket") * 0.06,
        np.broadcast_to(np.linspace(120, 200, 320)[:, None], (240, 320, 3)),
    ],
    ids=["black", "dark", "wall"],
)
def test_a_blank_picture_is_nothing(taught, picture):
    assert list(taught.watch(noisy(picture, seed) for seed in range(40))) == []
    assert taught.questions() == []


def test_blurred_and_fleeting_things_are_not_kept(agent):
    list(agent.watch(cv2.blur(picture, (21, 1)) for picture in pan(photo("motorcycle"), 30)))
    list(agent.watch([view("rocket")] * 12))
    assert agent.questions() == []


def test_faces_are_named_side_by_side_and_never_stored(agent):
    agent.teach("Eileen", photo("astronaut"), kind="face")
    scene = np.hstack([photo("astronaut")[:260, 100:360], photo("coffee")[:260, :260]])
    events = [
        event
        for event in agent.watch([scene] * 35 + [view("coffee", (520, 260))] * 15)
        if event.kind == "face"
    ]

    assert story(events) == [("appeared", "Eileen"), ("left", "Eileen")]
    assert events[0].box == pytest.approx((78, 65, 170, 175), abs=25)
    assert events[1].time == pytest.approx(35 / 30, abs=0.2)


def test_a_stranger_is_unknown_and_leaves_no_face_behind(agent):
    portrait = resize(photo("astronaut")[:260, 100:360], 260, 260)
    events = list(agent.watch([portrait] * 40, kinds=["face", "object"]))
    assert [(event.type, event.suggestion) for event in events if event.kind == "face"] == [("unknown", None)]
    assert agent.questions() == []

    list(agent.watch([photo("astronaut")] * 40))
    (kept,) = kept_pictures(agent)
    agent.teach("Eileen", photo("astronaut"), kind="face")

    def people_in(picture):
        return {event.label for event in agent.watch([picture] * 9, kinds=["face"])}

    assert people_in(view("astronaut", kept.shape[:2])) == {"Eileen"}
    assert "Eileen" not in people_in(kept)


def test_a_scene_with_a_person_keeps_its_name_whichever_region_is_found(agent):
    frames = list(pan(photo("astronaut"), 45, (320, 320)))
    agent.teach("suit", frames)
    assert story(agent.watch(frames)) == [("appeared", "suit"), ("left", "suit")]


def slide(across, down, frames=30, seed=0):
    """Two seconds of a thing that moves over a table, at 15 frames a second."""
    scene, shift = table((256, 192)), np.random.default_rng(seed).integers(-6, 6)
    return [
        put(scene, "chelsea", round(104 + shift + across * step), round(72 + down * step), (48, 48))
        for step in np.linspace(-65, 65, frames)
    ]


@pytest.fixture
def knows_moves(agent):
    for label, direction in {"right": (1, 0), "down": (0, 1)}.items():
        for seed in (1, 2):
            agent.teach(label, slide(*direction, seed=seed), kind="action")
    return agent


def test_actions_are_timed_segments_and_idle_stretches_have_none(knows_moves):
    right, down = slide(1, 0), slide(0, 1)
    pictures = [right[0]] * 15 + right + [right[-1]] * 20 + [down[0]] * 20 + down + [down[-1]] * 20
    events = [event for event in knows_moves.watch(pictures, fps=15) if event.kind == "action"]

    assert story(events) == [("action", "right"), ("action", "down")]
    assert [time for event in events for time in (event.time, event.end)] == pytest.approx(
        [1, 3, 5.7, 7.7], abs=0.35
    )
    assert events[0].box.right - events[0].box.left > 2 * (events[0].box.bottom - events[0].box.top)


def test_an_unknown_movement_becomes_a_question(agent):
    assert story(agent.watch(slide(1, 0), fps=15, kinds=["action"])) == [("unknown", None)]
    (question,) = agent.questions()
    agent.answer(question, "right")
    assert story(agent.watch(slide(1, 0), fps=15, kinds=["action"])) == [("action", "right")]


def test_live_names_do_not_wait_for_actions(taught, monkeypatch):
    look_at_frames, judging, release = Senses.look_at_frames, threading.Event(), threading.Event()

    def stuck(self, frames, kind, *arguments):
        if kind == "action":
            judging.set()
            assert release.wait(60)
        return look_at_frames(self, frames, kind, *arguments)

    monkeypatch.setattr(Senses, "look_at_frames", stuck)
    watcher = taught.watcher(kinds=["object", "action"], keep=False)
    for step, picture in enumerate(itertools.cycle(slide(1, 0))):
        watcher.push(picture, step / 5)
        if judging.is_set():
            break
    events = pushed(watcher, [view("coffee")] * 9, start=(step + 1) / 5)
    release.set()
    assert ("appeared", "cup") in story(events)
    assert "action" in {event.kind for event in watcher.finish()}


def test_any_iterable_is_a_source(taught, tmp_path):
    def reusing_one_buffer():
        buffer = np.empty((240, 320, 3), np.uint8)
        for _ in range(5):
            buffer[:] = view("coffee")
            yield buffer

    for number in range(5):
        Image.fromarray(view("coffee")).save(tmp_path / f"frame{number}.png")
    timed = [(number / 30, Image.fromarray(view("coffee"))) for number in range(5)]
    expected = list(taught.watch(reusing_one_buffer()))
    assert story(expected) == [("appeared", "cup"), ("left", "cup")]
    for source in (timed, np.stack([view("coffee")] * 5), sorted(tmp_path.glob("*.png"))):
        assert list(taught.watch(source)) == expected
    assert next(taught.watch(itertools.repeat(view("chelsea")))).label == "cat"


def test_a_video_cut_short_gives_what_it_showed(taught, tmp_path):
    video = write_video(tmp_path / "cut.mkv", pan(photo("coffee"), 40))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    assert story(taught.watch(video)) == [("appeared", "cup"), ("left", "cup")]


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("missing.mp4", {}, "missing.mp4"),
        (__file__, {}, "no picture, video"),
        ([np.zeros(5)], {}, "shape"),
        (None, {}, "NoneType"),
        ([view("coffee")], {"kinds": ["smell"]}, "smell"),
        ([view("coffee")], {"fps": 0}, "frame rate"),
        ([view("coffee")], {"seconds": -1}, "above zero"),
        ([view("coffee")], {"output": "video.txt"}, "mp4"),
        ([view("coffee")], {"output": "no/such/folder.mp4"}, "folder"),
    ],
)
def test_bad_input_is_a_clear_error(agent, source, settings, cause):
    with pytest.raises(InputError, match=cause):
        list(agent.watch(source, **settings))


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_the_annotated_video_has_every_frame_and_replaces_no_file(taught, tmp_path, suffix):
    output, picture = tmp_path / f"named.{suffix}", view("coffee", (321, 241))
    list(taught.watch([picture] * 20, output=output, fps=10))
    with av.open(output) as container:
        frames = list(container.decode(video=0))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(20) / 10)
    first, last = (
        frame.to_ndarray(format="rgb24")[:241, :321].astype(int) for frame in (frames[0], frames[-1])
    )
    assert np.abs(last - first)[:16, :30].mean() > 40 > 6 > np.abs(last - first)[30:-9, 9:-9].mean()

    before = output.read_bytes()
    with pytest.raises(InputError, match="exists"):
        list(taught.watch(output, output=output))
    assert output.read_bytes() == before


@given(
    st.lists(st.tuples(st.sampled_from(["cup", "cat", None, "nothing"]), st.floats(0.01, 1), st.booleans()))
)
def test_every_name_that_appears_leaves_and_took_two_frames(verdicts):
    track, time, events = Track(), 0.0, []
    for step, (label, gap, is_same) in enumerate(verdicts):
        time += gap
        seen = None if label == "nothing" else Sighting("object", label, WHOLE, 0.0)
        events += (new := track.update(time, seen, looks_the_same=is_same))
        if ("appeared", label) in story(new):
            assert step
            assert verdicts[step - 1][0] == label
    events += track.end(time)

    named = [event for event in events if event.label]
    assert [event.type for event in named] == ["appeared", "left"] * (len(named) // 2)
    assert [event.label for event in named[::2]] == [event.label for event in named[1::2]]
    assert [event.time for event in events] == sorted(event.time for event in events)
