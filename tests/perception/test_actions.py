import io
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ostensive.errors import InputError
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner
from ostensive.media.frames import Box, Frame
from ostensive.media.looks import frames_of
from ostensive.perception.actions import ActionEncoder
from ostensive.perception.flow import Actor, flow_field
from ostensive.perception.motion import CELLS, motion_and_path
from ostensive.perception.network import Network
from ostensive.perception.windows import CROP_PIXELS, MOST_WINDOWS, WINDOW_CROPS, window_crops
from ostensive.vectors import view_columns, weigh
from puppet import ACTIONS, act, timed
from support import pan, photo, write_video


@pytest.fixture(scope="module")
def encoder():
    return ActionEncoder(Network())


def describe(encoder, frames):
    return encoder.encode(encoder.crops(frames))


def likeness(encoder, first, second):
    return (weigh(first, encoder.views) @ weigh(second, encoder.views).T).item()


def test_one_take_each_tells_actions_before_one_camera_apart(encoder):
    learner = make_learner("default", encoder.views)
    for action in ACTIONS:
        learner.learn(describe(encoder, timed(act(action, take=0))), [action])
    others = np.concatenate([describe(encoder, timed(act(action, take=1))) for action in ACTIONS])
    assert predict(learner, others) == list(ACTIONS)


def test_a_real_clip_is_told_from_its_reverse(encoder, dataset):
    clip = next((dataset("formats") / "hmdb51" / "pick").iterdir())
    pictures = [frame.pixels for frame in frames_of(clip)]
    learner = make_learner("default", encoder.views)
    for label, order in ("forwards", 1), ("backwards", -1):
        learner.learn(describe(encoder, timed(pictures[::order])), [label])
    trimmed = [describe(encoder, timed(pictures[3:-2][::order])) for order in (1, -1)]
    assert predict(learner, np.concatenate(trimmed)) == ["forwards", "backwards"]


def test_frame_rate_and_jpeg_storage_barely_matter(encoder):
    crops = encoder.crops(timed(act("squat")))
    stored = []
    for crop in crops:
        Image.fromarray(crop).save(file := io.BytesIO(), "JPEG", quality=90)
        stored.append(np.asarray(Image.open(file)))
    usual = encoder.encode(crops)
    assert likeness(encoder, usual, encoder.encode(stored)) > 0.95
    assert likeness(encoder, usual, describe(encoder, timed(act("squat", fps=60), fps=60))) > 0.9


def test_waiting_before_and_after_is_left_out(encoder):
    wave = list(act("wave"))
    padded = describe(encoder, timed(wave[:1] * 120 + wave + wave[-1:] * 180))
    bare = describe(encoder, timed(wave))
    assert likeness(encoder, padded, bare) > 0.85


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (240, 320)])
@pytest.mark.parametrize("levels", [1, 256])
def test_any_two_pictures_give_finite_views(encoder, shape, levels):
    pictures = np.random.default_rng(0).integers(0, levels, (2, *shape, 3), np.uint8)
    vectors = describe(encoder, frames_of(list(pictures)))
    assert vectors.dtype == np.float32
    assert vectors.shape == (1, sum(view.width for view in encoder.views))
    assert all(np.linalg.norm(vectors[:, columns]) < 1.001 for columns in view_columns(encoder.views))


def test_a_still_photo_and_a_one_frame_clip_are_refused(tmp_path):
    picture = next(act("wave"))
    for media in picture, write_video(tmp_path / "one.mp4", [picture]):
        with pytest.raises(InputError, match="still picture or a single frame"):
            window_crops(frames_of(media))


def test_a_burst_may_mix_sizes_and_a_box_narrows_it():
    burst = [photo("coffee"), photo("astronaut"), photo("chelsea")]
    assert len({crop.shape for crop in window_crops(frames_of(burst))}) == 1
    assert window_crops(frames_of(burst), Box(0, 0, 50, 100))[0].shape == (100, 50, 3)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([None, 0, 0.001, 0.04, 0.3, 7, -5]), min_size=2, max_size=80))
def test_any_timing_gives_whole_windows(gaps):
    pictures = np.random.default_rng(0).integers(0, 256, (len(gaps), 8, 8, 3), np.uint8)
    times = np.cumsum([gap or 0 for gap in gaps])
    frames = [
        Frame.of(picture, None if gap is None else time)
        for picture, gap, time in zip(pictures, gaps, times, strict=True)
    ]
    assert len(window_crops(frames)) / WINDOW_CROPS in range(1, MOST_WINDOWS + 1)


def test_a_long_clip_is_sampled_in_bounded_memory():
    alive, most = weakref.WeakValueDictionary(), 0

    def frames():
        nonlocal most
        for number in range(3000):
            alive[number] = picture = np.random.default_rng(number).integers(0, 256, (8, 8, 3), np.uint8)
            most = max(most, len(alive))
            yield Frame.of(picture, number / 15)

    assert len(window_crops(frames())) == MOST_WINDOWS * WINDOW_CROPS
    assert most < 300


def test_large_frames_are_kept_small():
    crop = window_crops(frames_of([np.zeros((1080, 1920, 3), np.uint8)] * 2))[0]
    assert crop.shape[0] * crop.shape[1] == pytest.approx(CROP_PIXELS, rel=0.02)


def test_a_panning_camera_is_no_movement():
    before, after = list(pan(photo("motorcycle"), frames=12))[:2]
    assert np.median(np.abs(flow_field(before, after))) < 0.05


@pytest.mark.parametrize("x", [60, 250])
def test_the_actor_is_found_off_centre(x):
    crops = window_crops(timed(act("squat", x=x)))
    fields = np.stack(list(map(flow_field, crops[::2], crops[1::2])))
    region = Actor(fields).region(margin=1, smallest=0.1)
    assert region.left < x / 320 < region.right < region.left + 0.6


def test_a_mirror_leaves_the_motion_view_and_changes_the_path():
    fields = np.random.default_rng(0).normal((1, 0), 1, (12, CELLS, CELLS, 2)).astype(np.float32)
    motion, path = motion_and_path(fields)
    mirrored_motion, mirrored_path = motion_and_path(fields[:, :, ::-1] * np.float32([-1, 1]))
    assert mirrored_motion == pytest.approx(motion, abs=1e-4)
    assert path @ mirrored_path < 0
