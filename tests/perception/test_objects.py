import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ostensive.learning.discriminant import Discriminant
from ostensive.learning.novelty import WhitenedCosine
from ostensive.media.frames import Box, Frame, resize
from ostensive.perception.network import Network
from ostensive.perception.objects import CROP_SIDE, KEY_FRAMES, ObjectEncoder
from ostensive.vectors import view_columns, weigh
from support import changed, pan, photo

NAMES = ["coffee", "chelsea", "astronaut", "rocket", "camera", "coins", "brick", "motorcycle"]


@pytest.fixture(scope="module")
def encoder():
    return ObjectEncoder(Network())


def clip(pictures, fps=30):
    return (Frame.of(picture, number / fps) for number, picture in enumerate(pictures))


def noisy(picture, seed):
    return np.clip(picture + np.random.default_rng(seed).normal(0, 3, picture.shape), 0, 255).astype(np.uint8)


def encoded(encoder, pictures):
    return encoder.encode([encoder.crops([Frame.of(picture)])[0] for picture in pictures])


def named(learner, vectors):
    rejector, scores = WhitenedCosine(learner), learner.scores(vectors)
    known = rejector.novelty(vectors, scores) <= rejector.threshold(0.9)
    return [
        learner.labels[row.argmax()] if is_known else None
        for row, is_known in zip(scores, known, strict=True)
    ]


def test_a_still_clip_is_one_key_frame(encoder):
    still = resize(photo("coffee"), 320, 240)
    assert len(encoder.crops(clip(noisy(still, seed) for seed in range(30)))) == 1


def test_key_frames_are_few_small_in_order_and_from_every_part_of_a_clip(encoder):
    frames = [frame for name in NAMES[:4] for frame in pan(photo(name), 60, (400, 300))]
    crops = encoder.crops(clip(frames))
    assert len(crops) == KEY_FRAMES
    assert {crop.shape for crop in crops} == {(CROP_SIDE, 299, 3)}
    colours = np.array([frame.mean(axis=(0, 1)) for frame in frames[30::60]])
    scenes = [int(np.abs(colours - crop.mean(axis=(0, 1))).sum(axis=1).argmin()) for crop in crops]
    assert scenes == sorted(scenes)
    assert set(scenes) == {0, 1, 2, 3}


def test_blank_frames_are_kept_only_when_there_is_nothing_else(encoder):
    black, cup = np.zeros((120, 160, 3), np.uint8), resize(photo("coffee"), 160, 120)
    np.testing.assert_array_equal(encoder.crops(clip([black, cup, black + 200], fps=1)), [cup])
    np.testing.assert_array_equal(encoder.crops(clip([black, black], fps=1)), [black])


def test_a_box_is_all_that_is_kept(encoder):
    [crop] = encoder.crops([Frame.of(photo("coffee"))], Box(100, 50, 200, 130))
    np.testing.assert_array_equal(crop, photo("coffee")[50:130, 100:200])


@settings(max_examples=15)
@given(*[st.sampled_from([1, 2, 13, 50, 700, 3000])] * 2, st.sampled_from([1, 256]))
def test_any_picture_gives_views_of_unit_length(encoder, height, width, levels):
    picture = np.random.default_rng(0).integers(0, levels, (height, min(width, 10**6 // height), 3), np.uint8)
    [crop] = encoder.crops([Frame.of(picture)])
    assert max(crop.shape) <= 4 * CROP_SIDE or min(crop.shape[:2]) == 1
    [vector] = encoder.encode([crop])
    network, colour, shape = (np.linalg.norm(vector[columns]) for columns in view_columns(encoder.views))
    assert [network, colour] == pytest.approx([1, 1], abs=1e-4)
    assert shape == pytest.approx(1 if picture.std(axis=(0, 1)).any() else 0, abs=1e-4)


def test_a_crop_stored_as_jpeg_encodes_almost_as_before(encoder):
    [crop] = encoder.crops([Frame.of(photo("chelsea"))])
    stored = io.BytesIO()
    Image.fromarray(crop).save(stored, "JPEG", quality=95)
    before, after = weigh(encoder.encode([crop, np.asarray(Image.open(stored))]), encoder.views)
    assert before @ after > 0.98


def test_one_photo_teaches_its_changed_views_and_nothing_else(encoder):
    shading = np.linspace(0, 25, 320)[:, None] + np.zeros((240, 1, 3))
    blanks = [noisy(shading + colour, 0) for colour in (0, 128, [200, 190, 170])] + [
        np.zeros((48, 64, 3), np.uint8)
    ]
    photos = encoded(encoder, map(photo, NAMES))
    probes = encoded(encoder, [changed(photo(name)) for name in NAMES] + blanks)
    for index, name in enumerate(NAMES):
        learner = Discriminant(encoder.views)
        learner.learn(photos[index, None], [name])
        assert named(learner, probes) == [name if row == index else None for row in range(len(probes))]


def test_two_things_that_differ_only_in_colour_are_told_apart(encoder):
    red, blue = photo("coffee"), photo("coffee")[..., ::-1].copy()
    learner = Discriminant(encoder.views)
    learner.learn(encoded(encoder, [red, blue]), ["red", "blue"])
    assert named(learner, encoded(encoder, [changed(blue), changed(red)])) == ["blue", "red"]
