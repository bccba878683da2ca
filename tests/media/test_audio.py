import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import write_sound

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.media.audio import RATE, read_audio
from support import pan, photo, write_video


def tone(rate=RATE):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)


def is_the_tone(samples):
    pitch = np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
    loudness = np.abs(samples[RATE // 4 : -RATE // 4]).max()
    return abs(len(samples) - RATE) < RATE / 8 and abs(pitch - 440) < 3 and 0.3 < loudness < 0.75


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_u8", 8000, "mono"),
        ("é b.WAV", "pcm_s24le", 96000, "stereo"),
        ("a.flac", "flac", 44100, "stereo"),
        ("a.mp3", "libmp3lame", 44100, "stereo"),
        ("a.m4a", "aac", 48000, "mono"),
        ("a.webm", "libopus", 48000, "mono"),
        ("a.ogg", "libopus", 48000, "stereo"),
    ],
)
def test_sound_reads_the_same_however_it_was_saved(tmp_path, name, codec, rate, layout):
    path = write_sound(tmp_path / name, tone(), codec, rate, layout)
    samples = read_audio(path)
    assert is_the_tone(samples)
    assert np.array_equal(read_audio(io.BytesIO(path.read_bytes())), samples)


@given(
    rate=st.integers(8000, 96000),
    kind=st.sampled_from([np.float32, np.float64, np.int16, np.int32]),
    channels_at=st.sampled_from([None, 0, 1]),
)
def test_microphone_samples_at_any_rate_type_and_layout(rate, kind, channels_at):
    samples = (tone(rate) * (np.iinfo(kind).max if issubclass(kind, np.integer) else 1)).astype(kind)
    samples = samples if channels_at is None else np.stack([samples, samples], channels_at)
    assert is_the_tone(read_audio((samples, rate)))


@pytest.mark.parametrize(
    ("audio", "cause"),
    [
        (b"", "empty"),
        (b"RIFF and then nonsense", "damaged"),
        (np.full(RATE, np.nan), "not numbers"),
        (np.zeros((2, 2, 2)), "axes"),
        ((tone(), 0), "sample rate"),
        (io.StringIO("text"), "StringIO"),
    ],
)
def test_bad_sound_is_named(audio, cause):
    with pytest.raises(InputError, match=cause):
        read_audio(audio)


def test_a_silent_film_is_named(tmp_path):
    with pytest.raises(InputError, match="no sound track"):
        read_audio(write_video(tmp_path / "film.mp4", pan(photo("coffee"), 3)))


def test_long_sound_is_refused(tmp_path):
    samples = np.zeros((limits.AUDIO_SECONDS + 1) * RATE, np.float32)
    for audio in samples, write_sound(tmp_path / "long.wav", samples):
        with pytest.raises(LimitError):
            read_audio(audio)
