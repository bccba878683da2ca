import weakref
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive.agent.segments import ActionSegmenter
from ostensive.media.frames import Frame

LABELS = ("red", "green", None)


def film(script, fps=15):
    """Scenes of (what, seconds): a square of that colour moves about, or rests. Blue is no known action."""
    number = 0
    for what, seconds in script:
        for _ in range(round(seconds * fps)):
            picture = np.zeros((48, 64, 3), np.uint8)
            if what != "rest":
                left = round(number * 30 / fps) % 50
                picture[20:30, left : left + 10, LABELS.index(what)] = 255
            yield Frame.of(picture, number / fps)
            number += 1


def by_colour(frames):
    colours = sum(frame.pixels.sum(axis=(0, 1)) for frame in frames)
    return SimpleNamespace(label=LABELS[colours.argmax()], novelty=1 - colours.max() / max(colours.sum(), 1))


def segments_of(frames, recognize=by_colour):
    segmenter = ActionSegmenter(recognize)
    return [segment for frame in frames for segment in segmenter.push(frame)] + segmenter.finish()


@pytest.mark.parametrize("fps", [5, 25, 60])
def test_actions_are_timed_and_rests_are_left_out(fps):
    script = [("rest", 4), ("red", 5), ("green", 6), ("rest", 5), (None, 2), ("rest", 3), ("red", 1)]
    segments = segments_of(film(script, fps))
    assert [segment.label for segment in segments] == ["red", "green", None, "red"]
    spans = np.array([(segment.start, segment.end) for segment in segments])
    assert spans == pytest.approx(np.array([(4, 9), (9, 15), (20, 22), (25, 26)]), abs=0.8)
    assert all(by_colour(segment.frames).label == segment.label for segment in segments)


def test_noise_and_changes_of_light_are_never_recognised():
    random = np.random.default_rng(0)
    room = np.kron(random.uniform(40, 180, (12, 16, 3)), np.ones((10, 10, 1)))

    def frames():
        for number in range(200):
            light = (1 + 0.2 * np.sin(number / 3)) * (1 if number < 100 else 0.3)
            yield Frame.of(
                np.clip(room * light + random.normal(0, 4, room.shape), 0, 255).astype(np.uint8), number / 15
            )

    assert segments_of(frames(), recognize=pytest.fail) == []


def test_one_odd_window_does_not_break_a_segment():
    labels = iter(["red", "red", None, *["red"] * 20])
    segments = segments_of(film([("red", 10)]), lambda frames: SimpleNamespace(label=next(labels), novelty=0))
    assert [segment.label for segment in segments] == ["red"]


def test_a_segment_can_be_seen_before_it_ends():
    segmenter = ActionSegmenter(by_colour)
    assert not [segment for frame in film([("green", 5)]) for segment in segmenter.push(frame)]
    assert segmenter.ongoing.label == "green"


def test_frames_without_times_are_segmented_too():
    frames = (Frame.of(frame.pixels) for frame in film([("red", 4)], fps=4))
    assert [segment.label for segment in segments_of(frames)] == ["red"]


def test_memory_does_not_grow_with_the_video():
    alive, most = weakref.WeakValueDictionary(), 0
    segmenter = ActionSegmenter(lambda frames: SimpleNamespace(label="red", novelty=0))
    for number, frame in enumerate(film([("red", 300), ("rest", 300)])):
        alive[number] = frame.pixels
        segmenter.push(frame)
        most = max(most, len(alive))
    assert most < 200


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from([*LABELS, "rest"]), st.floats(0.1, 5)), max_size=6))
def test_segments_are_in_order_and_never_overlap(script):
    segments = segments_of(film(script))
    assert all(segment.start < segment.end and len(segment.frames) > 1 for segment in segments)
    assert all(earlier.end <= later.start for earlier, later in pairwise(segments))
