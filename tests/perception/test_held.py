import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scenes import HAND, astronaut, is_on, pasted, scene

from ostensive.agent.senses import Senses
from ostensive.errors import InputError
from ostensive.media.frames import Box
from ostensive.media.looks import frames_of
from support import photo


def find(media, **hints):
    return Senses().finder.find(frames_of(media), **hints)


def depth_of(near=HAND):
    """Millimetres: a wall, a body, and the thing, with the holes that a sensor leaves."""
    depth = np.full((480, 640), 3000, np.uint16)
    depth[100:, 100:300] = 1400
    near.cut(depth)[:] = 800
    depth[np.random.default_rng(0).random(depth.shape) < 0.03] = 0
    return depth


@pytest.mark.parametrize("name", ["coffee", "chelsea", "rocket", "motorcycle", "brick", "coins"])
def test_a_picture_with_nobody_in_it_stays_whole(name):
    assert (find(photo(name)).box, find(photo(name)).otherwise) == (None, None)


@pytest.mark.parametrize("place", [HAND, Box(120, 345, 290, 470), Box(360, 60, 500, 220)])
def test_the_thing_near_a_face_is_found(place):
    assert is_on(find(scene(astronaut(), photo("coffee"), place=place), is_shown=True).box, place)


def test_a_faint_face_will_do_once_something_is_said_to_be_shown(monkeypatch):
    monkeypatch.setattr("ostensive.perception.faces._SURELY_A_FACE", 1.0)
    shown = scene(astronaut(), photo("coffee"))
    assert find(shown).box is None
    assert is_on(find(shown, is_shown=True).box)


def test_a_hand_position_chooses_between_two_things():
    other = Box(400, 30, 560, 170)
    both = pasted(scene(astronaut(), photo("coffee")), photo("chelsea"), other)
    assert is_on(find(both, hand=(480, 330)).box)
    assert is_on(find(both, hand=(470, 110)).box, other)


def test_of_two_things_the_one_that_moves_is_held():
    shelf = pasted(scene(astronaut()), photo("coffee"), Box(350, 200, 500, 330))
    places = [Box(left, 350, left + 150, 470) for left in (30, 130, 230, 330, 430)]
    held = find([pasted(shelf, photo("chelsea"), place) for place in places])
    assert any(is_on(held.box, place) for place in places)


@settings(max_examples=15)
@given(left=st.integers(10, 420), top=st.integers(10, 260), side=st.integers(70, 200))
def test_depth_gives_the_nearest_region(left, top, side):
    near = Box(left, top, left + side, top + side)
    assert is_on(find(scene(), depth=depth_of(near)).box, near)


def test_depth_reads_the_same_however_it_was_saved(tmp_path):
    depth = depth_of()
    metres = np.where(depth, depth / 1000, np.nan).astype(np.float32)
    Image.fromarray(depth).save(tmp_path / "millimetres.png")
    Image.fromarray(metres).save(tmp_path / "metres.tiff")
    Image.fromarray(np.where(depth, 255 - depth // 16, 0).astype(np.uint8)).convert("RGB").save(
        tmp_path / "grey.png"
    )
    for each in metres, metres[::2, ::2], depth[..., None], *tmp_path.iterdir():
        assert np.abs(np.subtract(find(scene(), depth=each).box, find(scene(), depth=depth).box)).max() <= 4


def test_a_hand_position_outranks_something_nearer():
    depth = depth_of()
    depth[400:, :200] = 400
    assert is_on(find(scene(), depth=depth, hand=(470, 300)).box)


def test_flat_depth_finds_nothing():
    assert find(photo("coffee"), depth=np.ones((400, 600))).found_by == "whole"


@pytest.mark.parametrize(
    ("depth", "cause"),
    [
        (np.zeros((480, 640)), "no readings"),
        (scene(thing=photo("coffee")), "false colours"),
        (b"text", "damaged"),
        (3, "int"),
    ],
)
def test_bad_depth_is_named(depth, cause):
    with pytest.raises(InputError, match=cause):
        find(scene(), depth=depth)


@pytest.mark.parametrize(
    ("name", "x", "y"), [("C_03_01_000", 270, 228), ("C_03_14_055", 230, 225), ("C_10_12_070", 45, 105)]
)
def test_a_real_arm_leads_to_what_it_holds(dataset, name, x, y):
    box = find(dataset("formats") / "core50" / "boxes" / f"{name}.jpg").box
    assert box.left < x < box.right < box.left + 200
    assert box.top < y < box.bottom
