"""Video files as upright frames with presentation times."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.media.frames import Frame, Picture
from ostensive.media.sources import Source, open_source

# Self-contained formats only: a playlist or a concat script would make the decoder open other files.
CONTAINERS = (
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif,h264,hevc,m4v,yuv4mpegpipe,wav,flac,mp3,aac,aiff,caf,amr"
)


@contextmanager
def open_container(source: Source) -> Iterator[InputContainer]:
    """Opens a video or sound file. Decoding errors inside the block become `InputError`."""
    options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "none"}
    with open_source(source) as file:
        try:
            container = av.open(file, "r", container_options=options)
        except (av.FFmpegError, OSError, ValueError):
            raise InputError(f"{source} is damaged, or is no picture, video or sound file") from None
        try:
            with container:
                yield container
        except av.FFmpegError as error:
            raise InputError(f"{source} is damaged or cut short: {error.strerror}") from None


def read_video(source: Source, max_seconds: float = limits.CLIP_SECONDS) -> Iterator[Frame]:
    too_long = LimitError(f"{source} is past the limit of {max_seconds:g} s for a clip; cut it, or use watch")
    with open_container(source) as container:
        if (container.duration or 0) / av.time_base > max_seconds:
            raise too_long
        frame = None
        for frame in decode_frames(container, str(source)):
            # A header need not state a duration, nor the true one.
            if (frame.time or 0) > max_seconds:
                raise too_long
            yield frame
        if frame is None:
            raise InputError(f"{source} holds no frames")


def decode_frames(container: InputContainer, name: str, *, live: bool = False) -> Iterator[Frame]:
    """The frames of the container's video, timed from the first."""
    if not container.streams.video:
        raise InputError(f"{name} holds no video")
    stream = container.streams.video[0]
    if (codec := stream.codec_context) is None:
        raise InputError(f"{name} uses a video codec that cannot be decoded")
    _check_size(codec.width, codec.height, name)
    codec.options["max_pixels"] = str(limits.VIDEO_FRAME_PIXELS * 2)
    # Decoding several frames at once is faster, but holds each one back.
    codec.thread_type = "SLICE" if live else "AUTO"
    step = 1 / float(stream.guessed_rate or 25)
    stretch = float(stream.sample_aspect_ratio or 1)
    start, time = math.nan, -step
    for decoded in _past_damage(container, stream) if live else container.decode(stream):
        _check_size(decoded.width, decoded.height, name)
        if decoded.time is not None and math.isnan(start):
            start = decoded.time
        # Old AVI files repeat or swap time stamps, and raw streams have none.
        time = time + step if decoded.time is None else max(decoded.time - start, time + 0.001, 0.0)
        yield _upright(decoded, min(max(stretch, 0.25), 4), time)


def _past_damage(container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """A live stream is joined between key frames, and loses packets."""
    for packet in container.demux(stream):
        with suppress(av.InvalidDataError):
            yield from packet.decode()


def _upright(decoded: av.VideoFrame, stretch: float, time: float) -> Frame:
    quarter_turns = round(decoded.rotation / 90) % 4
    order = -1 if quarter_turns % 2 else 1

    def render(*size: int) -> Picture:
        width, height = size[::order]
        converter = _converter(threading.get_ident(), width, height)
        rgb = converter.reformat(decoded, width, height, "rgb24", interpolation="AREA", threads=1)
        return np.ascontiguousarray(np.rot90(rgb.to_ndarray(), quarter_turns), np.uint8)

    width, height = (max(1, round(decoded.width * stretch)), decoded.height)[::order]
    return Frame((width, height), render, time)


@lru_cache(maxsize=16)
def _converter(thread: int, width: int, height: int) -> VideoReformatter:
    """Setting a converter up costs more than using it, and two threads cannot share one."""
    return VideoReformatter()


def _check_size(width: int, height: int, name: str) -> None:
    if width * height > limits.VIDEO_FRAME_PIXELS:
        raise LimitError(
            f"{name} is {width}x{height}, past the limit of {limits.VIDEO_FRAME_PIXELS:,} pixels a frame"
        )
