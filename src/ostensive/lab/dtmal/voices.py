"""Synthesised voices for simulated speakers."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ostensive.errors import missing_extra
from ostensive.media.audio import Samples, read_audio
from ostensive.perception.hub import built, model_file
from ostensive.perception.runtime import thread_count

MODELS = ("en_US/john/medium/en_US-john-medium", "en_US/ljspeech/medium/en_US-ljspeech-medium")


class Voice(NamedTuple):
    """One of Piper's voices, at a pitch and a pace of its own."""

    model: str = MODELS[0]
    pitch: float = 1.0
    pace: float = 1.0

    @classmethod
    def drawn(cls, random: np.random.Generator) -> "Voice":
        pitch, pace = random.uniform(0.92, 1.1), random.uniform(0.85, 1.1)
        return cls(MODELS[random.integers(len(MODELS))], round(pitch, 2), round(pace, 2))

    def say(self, text: str) -> Samples:
        """The same words always give the same sound, which is cached."""
        digest = hashlib.sha256(repr((self, text)).encode()).hexdigest()[:24]
        return np.load(built(f"voices/{digest}.npy", lambda path: self._synthesise(text, path))).astype(
            np.float32
        )

    def _synthesise(self, text: str, path: Path) -> None:
        voice = _load(self.model)
        from piper import SynthesisConfig

        # Piper's own noise cannot be seeded, so it is switched off.
        settings = SynthesisConfig(length_scale=self.pitch / self.pace, noise_scale=0, noise_w_scale=0)
        pause = np.zeros(voice.config.sample_rate // 4, np.float32)
        sentences = [
            part for chunk in voice.synthesize(text, settings) for part in (chunk.audio_float_array, pause)
        ]
        # Played faster, a voice is higher.
        samples = read_audio(
            (np.concatenate([pause, *sentences]), round(voice.config.sample_rate * self.pitch))
        )
        np.save(path, samples.astype(np.float16))


@cache
def _load(model: str) -> Any:
    import json

    import onnxruntime

    try:
        from piper import PiperConfig, PiperVoice
    except ImportError:
        raise missing_extra("A synthesised voice", "voices") from None
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    graph, settings = (
        model_file("rhasspy/piper-voices", f"en/{model}.{end}") for end in ("onnx", "onnx.json")
    )
    return PiperVoice(
        onnxruntime.InferenceSession(graph, options), PiperConfig.from_dict(json.loads(settings.read_bytes()))
    )
