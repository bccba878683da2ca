"""Real photos, changed views of them, and clips made from them."""

import subprocess
import sys
from fractions import Fraction
from functools import cache

import av
import numpy as np
from PIL import Image, ImageEnhance
from skimage import data


@cache
def photo(name):
    """A photo that scikit-image ships: coffee, chelsea, astronaut, rocket, camera, coins, brick, grass, ..."""
    pixels = data.stereo_motorcycle()[0] if name == "motorcycle" else getattr(data, name)()
    return np.asarray(Image.fromarray(pixels).convert("RGB"))


def changed(picture, seed=0):
    """The same scene from a slightly different place, in different light."""
    random = np.random.default_rng(seed)
    image = Image.fromarray(picture).rotate(random.uniform(-7, 7), Image.Resampling.BILINEAR)
    width, height = image.size
    left, top, right, bottom = random.uniform(0.05, 0.12, 4)
    image = image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
    return np.asarray(ImageEnhance.Brightness(image).enhance(random.uniform(0.85, 1.15)))


def pan(picture, frames=30, size=(320, 240)):
    """Frames of a camera that drifts across the picture."""
    image = Image.fromarray(picture)
    width, height = image.size
    for shift in np.linspace(0, 0.2, frames):
        window = (shift * width, shift * height, (0.8 + shift) * width, (0.8 + shift) * height)
        yield np.asarray(image.resize(size, box=window))


def write_video(path, pictures, fps=30, rotation=0, times=None, codec="libx264"):
    """`rotation` is what a player must turn by, anticlockwise; `times` gives a variable frame rate."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=fps, options={"preset": "ultrafast", "crf": "20"})
        stream.codec_context.time_base = Fraction(1, 3000)
        if rotation:
            stream.set_display_rotation(rotation)
        for number, picture in enumerate(pictures):
            if number == 0:
                stream.codec_context.height, stream.codec_context.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), format="rgb24")
            frame.pts = round((times[number] if times else number / fps) * 3000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def save(path, picture, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(path, **options)
    return path


def answers(agent, pictures):
    """Everything that an agent says about these pictures, for comparing two states of a memory."""
    return [agent.recognize(picture) for picture in pictures]


def bytes_on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def command(*arguments, **options):
    """Runs `ostensive` as a user would."""
    line = [sys.executable, "-m", "ostensive", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)
