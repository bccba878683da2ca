"""Pictures, clips and a running server, for the benchmarks that time the interfaces."""

import io
import json
import subprocess
import sys
import time
from contextlib import contextmanager

import av
import httpx
import numpy as np
from PIL import Image
from skimage import data

COMMAND = [sys.executable, "-m", "ostensive"]
PHOTOS = ("coffee", "chelsea", "astronaut", "rocket", "camera", "coins", "brick", "grass")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def image(name):
    """One of the photos that scikit-image ships."""
    return Image.fromarray(getattr(data, name)()).convert("RGB")


def jpeg(name, size=(640, 480)):
    buffer = io.BytesIO()
    image(name).resize(size).save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def write_clip(path, name, size, length):
    """A camera that swings across a photo, at 30 frames a second."""
    photo = image(name)
    with av.open(str(path), "w") as container:
        stream = container.add_stream("h264", rate=30, options={"preset": "veryfast"})
        stream.codec_context.width, stream.codec_context.height = size
        for shift in 0.15 + 0.15 * np.sin(np.arange(30 * length) / 30):
            window = np.array([shift, shift, 0.7 + shift, 0.7 + shift]) * np.tile(photo.size, 2)
            frame = photo.resize(size, Image.Resampling.BILINEAR, tuple(window))
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())
    return path


@contextmanager
def served(memory):
    """A client of `ostensive serve` on that memory."""
    line = [*COMMAND, "serve", "--memory", memory, "--port", "0", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
