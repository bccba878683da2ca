"""One spoken turn from the microphone."""

from collections.abc import Iterable, Iterator

import numpy as np

from ostensive import limits
from ostensive.errors import ModelError, missing_extra
from ostensive.media.audio import RATE, Samples
from ostensive.perception.hub import cause
from ostensive.perception.speech import voiced_spans

_BLOCK = RATE // 4
_CLOSING_SILENCE = RATE
_LOOK_BACK = 3 * RATE


def record(patience: float = 10.0) -> Samples:
    """Listens to the default microphone until the speaker pauses, or for `patience` seconds if nobody speaks."""
    return until_pause(_microphone_blocks(), patience)


def until_pause(blocks: Iterable[Samples], patience: float = 10.0) -> Samples:
    """Takes blocks of live sound until a turn has been spoken."""
    heard = np.zeros(0, np.float32)
    deadline = patience * RATE
    for block in blocks:
        heard = np.concatenate([heard, block])
        recent = heard[-_LOOK_BACK:]
        if spans := voiced_spans(recent, pause=0.1):
            deadline = len(heard) - len(recent) + spans[-1].stop + _CLOSING_SILENCE
        if len(heard) >= min(deadline, limits.AUDIO_SECONDS * RATE):
            break
    return heard[: limits.AUDIO_SECONDS * RATE]


def _microphone_blocks() -> Iterator[Samples]:
    try:
        import sounddevice
    except ImportError:
        raise missing_extra("The microphone", "microphone") from None
    except OSError as error:
        raise ModelError(f"the microphone needs PortAudio: {cause(error)}") from error
    try:
        with sounddevice.InputStream(RATE, channels=1, dtype="float32", latency="high") as stream:
            while True:
                yield stream.read(_BLOCK)[0][:, 0]
    except sounddevice.PortAudioError as error:
        raise ModelError(f"cannot listen to the microphone: {cause(error)}") from error
