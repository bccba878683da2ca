"""Sound, from a file, a video's sound track or a microphone, as mono samples at 16 kHz."""

import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import av
import numpy as np
from av.stream import Disposition
from numpy.typing import NDArray

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.media.looks import Media, frames_of
from ostensive.media.sources import Source, Upload
from ostensive.media.video import open_container

RATE = 16_000
_LOWEST_RATE, _HIGHEST_RATE = 4_000, 768_000

Samples = NDArray[np.float32]
"""Mono, at `RATE`, from -1 to 1."""

Audio = Source | bytes | BinaryIO | np.ndarray | tuple[np.ndarray, int]
"""A sound or video file, its bytes, samples at 16 kHz, or samples and their rate."""


def sound_and_scene(audio: Audio | None, scene: Media | None) -> tuple[Samples, Media | None]:
    """A video of someone talking is both, whichever of the two it is given as."""
    if audio is None:
        if not isinstance(scene, str | os.PathLike | Upload | bytes) or next(frames_of(scene)).time is None:
            raise InputError("there are no words: give text, audio, or a video with sound as the scene")
        return read_audio(scene), scene
    if scene is not None or isinstance(audio, np.ndarray | tuple):
        return read_audio(audio), scene
    source = _as_source(audio)
    with open_container(source) as container:
        # The cover of an album is a video stream too.
        has_video = any(
            not stream.disposition & Disposition.attached_pic for stream in container.streams.video
        )
    return read_audio(source), source if has_video else None


def read_audio(audio: Audio) -> Samples:
    if isinstance(audio, np.ndarray):
        return _from_array(audio, RATE)
    if isinstance(audio, tuple) and len(audio) == 2 and isinstance(audio[0], np.ndarray):
        return _from_array(*audio)
    source = _as_source(audio)
    with open_container(source) as container:
        if not container.streams.audio:
            raise InputError(f"{source} has no sound track")
        if container.streams.audio[0].codec_context is None:
            raise InputError(f"{source} uses a sound codec that cannot be decoded")
        _check_length((container.duration or 0) / av.time_base, source)
        return _joined(container.decode(audio=0), source)


def _as_source(audio: object) -> Source:
    if hasattr(audio, "read") and isinstance(data := audio.read(limits.UPLOAD_BYTES + 1), bytes):
        if len(data) > limits.UPLOAD_BYTES:
            raise LimitError(f"the sound is past the limit of {limits.UPLOAD_BYTES // 2**20} MiB")
        audio = data
    if isinstance(audio, bytes):
        return Upload("the sound", audio)
    if isinstance(audio, str | os.PathLike | Upload):
        return audio
    raise InputError(f"expected a sound file, its bytes or an array of samples, not {type(audio).__name__}")


def _from_array(samples: np.ndarray, rate: int) -> Samples:
    if not isinstance(rate, int | np.integer) or not _LOWEST_RATE <= rate <= _HIGHEST_RATE:
        raise InputError(
            f"a sample rate is a whole number from {_LOWEST_RATE} to {_HIGHEST_RATE}, not {rate!r}"
        )
    if samples.ndim not in (1, 2) or not (samples.dtype.kind == "f" or samples.dtype in (np.int16, np.int32)):
        raise InputError(
            f"samples are floats, int16 or int32 in one or two axes, not {samples.dtype} {samples.shape}"
        )
    if not samples.size:
        return np.zeros(0, np.float32)
    _check_length(max(samples.shape) / rate, "the sound")
    full_scale = 1 if samples.dtype.kind == "f" else np.iinfo(samples.dtype).max
    # Libraries disagree on whether channels come first or last.
    mono = samples if samples.ndim == 1 else samples.mean(axis=int(np.argmin(samples.shape)))
    frame = av.AudioFrame.from_ndarray((mono / full_scale).astype(np.float32)[None], "flt", "mono")
    frame.sample_rate = int(rate)
    return _joined([frame], "the sound")


def _joined(frames: Iterable[av.AudioFrame], name: object) -> Samples:
    parts, count = [np.zeros(0, np.float32)], 0
    for frame in _resampled(frames, name):
        parts.append(np.asarray(frame.to_ndarray()[0], np.float32))
        count += frame.samples
        # A header need not state a duration, nor the true one.
        _check_length(count / RATE, name)
    samples = np.concatenate(parts)
    if not np.isfinite(samples).all():
        raise InputError(f"{name} holds samples that are not numbers")
    return samples / np.abs(samples).max(initial=1)


def _resampled(frames: Iterable[av.AudioFrame], name: object) -> Iterator[av.AudioFrame]:
    resampler = av.AudioResampler("flt", "mono", RATE)
    for frame in frames:
        try:
            yield from resampler.resample(frame)
        except ValueError:
            raise InputError(f"{name} changes its sample format midway") from None
    yield from resampler.resample(None)


def _check_length(seconds: float, name: object) -> None:
    if seconds > limits.AUDIO_SECONDS:
        raise LimitError(f"{name} is past the limit of {limits.AUDIO_SECONDS} s for one turn")
