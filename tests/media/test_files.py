"""Files as people really save them give the same frames as clean ones."""

import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ostensive import InputError, LimitError
from ostensive.media.looks import frames_of
from support import pan, photo, save, write_video

CLEAN = photo("coffee")[::2, ::2]
IMAGE = Image.fromarray(CLEAN)
GREY = np.asarray(IMAGE.convert("L"))


def difference(media, expected=CLEAN):
    frame = next(frames_of(media))
    assert frame.size == expected.shape[1::-1]
    return np.abs(frame.pixels.astype(int) - expected).mean()


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, CLEAN[:, ::-1]), (3, np.rot90(CLEAN, 2)), (6, np.rot90(CLEAN)), (8, np.rot90(CLEAN, -1))],
)
def test_exif_rotation(tmp_path, suffix, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = save(tmp_path / f"phone.{suffix}", stored, exif=exif)
    assert difference(path) < 6
    assert next(frames_of(path)).reduced(50).shape == (50, 75, 3)


@pytest.mark.parametrize(
    ("mode", "name"),
    [
        ("P", "palette.png"),
        ("P", "still.gif"),
        ("RGBA", "alpha.png"),
        ("CMYK", "print.jpg"),
        ("RGB", "Café cup.JPEG"),
        ("RGB", "scan.bmp"),
        ("RGB", "new.avif"),
    ],
)
def test_colour_modes_and_names(tmp_path, mode, name):
    (IMAGE.quantize() if mode == "P" else IMAGE.convert(mode)).save(tmp_path / name)
    assert difference(tmp_path / name) < 6


def test_heic(tmp_path):
    pillow_heif.from_pillow(IMAGE).save(tmp_path / "IMG_1.HEIC", quality=90)
    assert difference(tmp_path / "IMG_1.HEIC") < 4


@pytest.mark.parametrize("pixels", [GREY, GREY.astype(np.uint16) * 257])
@pytest.mark.parametrize("suffix", ["png", "tiff", "pgm"])
def test_grey_of_8_and_16_bits(tmp_path, pixels, suffix):
    assert difference(save(tmp_path / f"grey.{suffix}", pixels), np.dstack([GREY] * 3)) == 0
    assert difference(pixels, np.dstack([GREY] * 3)) == 0


def test_what_transparency_hides_stays_hidden():
    assert difference(np.dstack([CLEAN, np.zeros_like(GREY)]), np.full_like(CLEAN, 255)) == 0


def test_the_contents_count_and_not_the_suffix(tmp_path):
    assert difference(save(tmp_path / "really-png.jpg", CLEAN, format="PNG")) == 0


@pytest.mark.parametrize("quarter_turns", range(4))
def test_a_phone_video_with_a_rotation_matrix(tmp_path, quarter_turns):
    stored = [np.rot90(CLEAN, -quarter_turns)] * 2
    assert difference(write_video(tmp_path / "phone.mov", stored, rotation=90 * quarter_turns)) < 5


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.ts"])
def test_frames_carry_presentation_times(tmp_path, name):
    path = write_video(tmp_path / name, pan(CLEAN, 4), times=[1, 1.1, 1.2, 3])
    assert [frame.time for frame in frames_of(path)] == pytest.approx([0, 0.1, 0.2, 2], abs=0.01)


def test_badly_encoded_metadata(tmp_path):
    data = write_video(tmp_path / "clip.mkv", pan(CLEAN, 4)).read_bytes()
    assert b"Lavf" in data
    assert len(list(frames_of(data.replace(b"Lavf", b"\xff\xfe\xe9\xe8")))) == 4


def test_an_animated_gif_is_a_clip(tmp_path):
    first, *rest = map(Image.fromarray, pan(CLEAN, 3))
    first.save(tmp_path / "clip.gif", save_all=True, append_images=rest, duration=100)
    assert [frame.time for frame in frames_of(tmp_path / "clip.gif")] == pytest.approx([0, 0.1, 0.2])


def test_untouched_avi_files(dataset):
    for path in dataset("formats").rglob("*.avi"):
        times = [frame.time for frame in frames_of(path)]
        assert len(times) >= 20
        assert np.diff(times).min() > 0


def test_a_folder_is_read_in_natural_order_without_clutter(tmp_path):
    for number in (10, 2, 1):
        save(tmp_path / f"frame{number}.PNG", np.full((4, 4, 3), number, np.uint8))
    for clutter in (".DS_Store", "._frame1.png", "Thumbs.db"):
        (tmp_path / clutter).write_bytes(b"clutter")
    assert [frame.pixels[0, 0, 0] for frame in frames_of(tmp_path)] == [1, 2, 10]


def png_claiming(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    IMAGE.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + buffer.getvalue()[33:]


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda path: None, InputError, "No such file"),
        (lambda path: path.touch(), InputError, "is empty"),
        (lambda path: path.mkdir(), InputError, "holds no pictures"),
        (lambda path: path.write_text("<html>Not found</html>"), InputError, "no picture, video or sound"),
        (
            lambda path: path.write_bytes(save(path, CLEAN, format="JPEG").read_bytes()[:4000]),
            InputError,
            "damaged",
        ),
        (
            lambda path: path.write_bytes(write_video(path, pan(CLEAN)).read_bytes()[:9000]),
            InputError,
            "damaged",
        ),
        (lambda path: path.write_bytes(png_claiming(9000)), LimitError, "64,000,000 pixels"),
        (lambda path: path.write_bytes(png_claiming(10_000)), LimitError, "64,000,000 pixels"),
        (lambda path: path.write_bytes(png_claiming(90_000)), LimitError, "64,000,000 pixels"),
        (lambda path: write_video(path, pan(CLEAN, 3), times=[0, 1, 700]), LimitError, "600 s"),
        (lambda path: write_video(path, [np.zeros((3200, 3200, 3), np.uint8)]), LimitError, "pixels a frame"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_bad_file_gets_one_line_and_changes_nothing(agent, tmp_path, make, error, cause):
    make(path := tmp_path / "input.mp4")
    with pytest.raises(error, match=cause) as raised:
        agent.teach("cup", path)
    assert "input.mp4" in str(raised.value)
    assert "\n" not in str(raised.value)
    assert agent.lessons() == []


def test_a_playlist_cannot_open_other_files(tmp_path):
    clip = write_video(tmp_path / "private.ts", pan(CLEAN, 4))
    for playlist in (
        f"ffconcat version 1.0\nfile {clip}\n",
        f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{clip}\n#EXT-X-ENDLIST\n",
    ):
        with pytest.raises(InputError):
            list(frames_of(playlist.encode()))


@pytest.fixture(scope="module")
def small_files(tmp_path_factory):
    folder, small = tmp_path_factory.mktemp("small"), CLEAN[:32, :32]
    paths = [save(folder / f"a.{suffix}", small) for suffix in ("jpg", "png", "webp", "gif", "tiff", "bmp")]
    paths += [write_video(folder / f"a.{suffix}", [small] * 3) for suffix in ("mp4", "mkv")]
    return [path.read_bytes() for path in paths]


@settings(max_examples=300)
@given(
    which=st.integers(0, 7), edits=st.lists(st.tuples(st.integers(0, 1500), st.integers(0, 255)), max_size=4)
)
@pytest.mark.filterwarnings("ignore")
def test_damage_gives_frames_or_an_input_error(small_files, which, edits):
    data = bytearray(small_files[which])
    for place, value in edits:
        data[place % len(data)] = value
    try:
        shapes = {frame.reduced(8).shape[2] for frame in frames_of(bytes(data))}
    except InputError:
        return
    assert shapes == {3}
