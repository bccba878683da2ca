"""How quickly the command line refuses input past each limit, with its address space capped at 1 GB.

python benchmarks/refusals.py
"""

import resource
import subprocess
import tempfile
import time
import wave
import zipfile
from pathlib import Path

import av
import numpy as np
from inputs import COMMAND, jpeg
from PIL import Image

from ostensive import limits

CAP = 2**30


def write_video(path, width, height, last_second):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("h264", rate=1, options={"preset": "ultrafast"})
        stream.codec_context.width, stream.codec_context.height = width, height
        for second in 0, last_second:
            frame = av.VideoFrame.from_ndarray(np.zeros((height, width, 3), np.uint8))
            frame.pts = second
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def cases(folder):
    Image.new("1", (30_000, 30_000)).save(picture := folder / "huge.png")
    yield "picture", ["recognize", picture]
    yield "video frame", ["teach", "mug", write_video(folder / "wide.mp4", 7680, 4320, 1)]
    yield "clip", ["teach", "mug", write_video(folder / "long.mp4", 64, 64, 2 * limits.CLIP_SECONDS)]
    with wave.open(str(sound := folder / "long.wav"), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(bytes(32_000 * 10 * limits.AUDIO_SECONDS))
    yield "audio", ["say", "--audio", sound]
    (photo := folder / "cup.jpg").write_bytes(jpeg("coffee"))
    yield "label", ["teach", "m" * 100_000, photo]
    yield "turn", ["say", "I like tea. " * 10_000]
    yield "sentence", ["say", "I like " + "big " * 2 * limits.SENTENCE_WORDS + "dogs"]
    with zipfile.ZipFile(archive := folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("manifest.jsonl", bytes(20 * limits.ARCHIVE_ROW_BYTES))
    yield "archive row", ["import", archive]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for limit, arguments in cases(Path(folder)):
            start = time.perf_counter()
            result = subprocess.run(
                [*COMMAND, *arguments, "--memory", Path(folder, "memory")],
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
            )
            message = (result.stderr + result.stdout).replace(folder, "").strip()
            print(
                f"{limit:12} {time.perf_counter() - start:.2f} s  exit {result.returncode}  {message[-200:]}"
            )
