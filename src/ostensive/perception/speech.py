"""Speech to text, by Whisper behind a voice detector."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import ModelError
from ostensive.media.audio import RATE, Samples
from ostensive.perception.hub import cause
from ostensive.perception.runtime import thread_count
from ostensive.perception.speech_spelling import as_one_of, as_spelled_out, respell
from ostensive.perception.whisper import converted

DEFAULT_MODEL = "openai/whisper-base"
SURE, VERY_SURE = 0.4, 0.6

_FULL_WINDOW = 30 * RATE
# Whisper was trained on 30 s windows, but hears a short turn as well in a window that takes a quarter of the time.
_SHORT_WINDOW = 15 * RATE
_TRAILING_SILENCE = 4 * RATE
_PROMPT_TOKENS = 160
_TOKENS_A_SECOND = 8
# Whisper's own belief that nobody spoke: enough by itself, and enough if the words are a wild guess.
_NO_SPEECH, _LIKELY_NO_SPEECH, _WILD_GUESS = 0.6, 0.3, 0.05


@dataclass(frozen=True)
class Transcript:
    text: str
    """Empty when nobody spoke."""
    confidence: float
    """The probability that Whisper gave to its least likely word."""

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def very_sure(self) -> bool:
        return self.confidence >= VERY_SURE


class Transcriber:
    """`model` is a hub id or a folder, in the publisher's or CTranslate2's form; also OSTENSIVE_SPEECH_MODEL."""

    def __init__(self, model: str | Path | None = None) -> None:
        self.model = model or os.environ.get("OSTENSIVE_SPEECH_MODEL") or DEFAULT_MODEL

    def transcribe(
        self, samples: Samples, vocabulary: Sequence[str] = (), expected: Sequence[str] = ()
    ) -> Transcript:
        """English speech as text.

        Words in `vocabulary` are favoured; put the likeliest first. `expected` holds one-word replies that are due.
        """
        vocabulary = [*expected, *vocabulary]
        parts = [part for window in _windows(samples) if (part := self._decode(window, vocabulary)).text]
        return Transcript(
            as_one_of(" ".join(part.text for part in parts), expected),
            min((part.confidence for part in parts), default=0),
        )

    def _decode(self, speech: Samples, vocabulary: Sequence[str]) -> Transcript:
        whisper, tokenizer = self._whisper, self._tokenizer
        window = _SHORT_WINDOW if len(speech) + _TRAILING_SILENCE <= _SHORT_WINDOW else _FULL_WINDOW
        hop = whisper.feature_extractor.hop_length
        encoded = whisper.encode(
            whisper.feature_extractor(np.pad(speech, (0, window - len(speech))), padding=0)
        )
        start = [*self._hints(vocabulary), *tokenizer.sot_sequence]
        most_tokens = min(224, 16 + _TOKENS_A_SECOND * len(speech) // RATE)
        [result] = whisper.model.generate(
            encoded,
            [[*start, tokenizer.no_timestamps]],
            # CTranslate2 counts the prompt in this, and generates at most half of it.
            max_length=max(2 * most_tokens, len(start) + 1 + most_tokens),
            return_no_speech_prob=True,
        )
        tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
        text = tokenizer.decode(tokens).strip()
        if result.no_speech_prob > _NO_SPEECH or not any(map(str.isalnum, text)):
            return Transcript("", 0.0)
        if len(tokens) >= most_tokens:  # The model is repeating itself.
            return Transcript(text, 0.0)

        @cache
        def chances(words: str) -> np.ndarray:
            """How likely each token of the words is, given the sound. Punctuation counts as certain."""
            tokens = self._tokens(words)
            [alignment] = whisper.model.align(encoded, start, [tokens], len(speech) // hop)
            spoken = [any(map(str.isalnum, tokenizer.decode([token]))) for token in tokens]
            return np.where(spoken, np.maximum(alignment.text_token_probs, 1e-30), 1.0)

        if result.no_speech_prob > _LIKELY_NO_SPEECH and chances(text).min() < _WILD_GUESS:
            return Transcript("", 0.0)
        if (spelled := as_spelled_out(text)) != text:
            return Transcript(spelled, float(chances(text).min()))
        respelled = respell(text, vocabulary, lambda words: np.log(chances(words)).sum())
        return Transcript(respelled, float(max(chances(text).min(), chances(respelled).min())))

    def _tokens(self, words: str) -> list[int]:
        """Text alone: a label that spells out one of Whisper's control tokens must not steer it."""
        return [token for token in self._tokenizer.encode(f" {words}") if token < self._tokenizer.eot]

    def _hints(self, vocabulary: Sequence[str]) -> list[int]:
        """The vocabulary as text that Whisper takes to have been said just before."""
        tokens: list[int] = []
        for word in vocabulary:
            encoded = self._tokens(f"{word},")
            if len(tokens) + len(encoded) > _PROMPT_TOKENS:
                break
            tokens += encoded
        return [self._tokenizer.sot_prev, *tokens[:-1], *self._tokenizer.encode(".")] if tokens else []

    @cached_property
    def _whisper(self) -> Any:
        from faster_whisper import WhisperModel

        folder = converted(self.model)
        try:
            return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=thread_count())
        except (RuntimeError, ValueError) as error:
            raise ModelError(f"cannot load the speech model in {folder}: {cause(error)}") from error

    @cached_property
    def _tokenizer(self) -> Any:
        from faster_whisper.tokenizer import Tokenizer

        return Tokenizer(self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", "en")


def voiced_spans(samples: Samples, pause: float = 0.7) -> list[slice]:
    """Where someone speaks. A span ends at a silence of `pause` seconds, and fits Whisper's window."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    if not samples.any():
        return []
    options = VadOptions(
        min_speech_duration_ms=100,
        max_speech_duration_s=_FULL_WINDOW / RATE - 1,
        min_silence_duration_ms=round(pause * 1000),
        speech_pad_ms=300,
    )
    return [slice(span["start"], span["end"]) for span in get_speech_timestamps(samples, options)]


def _windows(samples: Samples) -> Iterator[Samples]:
    """The speech without its long pauses, in as few windows as it fits."""
    # The voice detector misses a quiet recording.
    samples = samples * np.float32(0.5 / max(np.abs(samples).max(initial=0), 1e-3))
    window = samples[:0]
    for span in voiced_spans(samples):
        if len(window) + len(samples[span]) > _FULL_WINDOW:
            yield window
            window = samples[:0]
        window = np.concatenate([window, samples[span]])
    if len(window):
        yield window
