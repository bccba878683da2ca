"""Word error rate of the transcriber, beside faster-whisper's own pipeline on the same model, with the time of each.

Then silence and noises go to the agent, which should hear no words in them.

python benchmarks/speech.py SPEECH    (a folder with an index.csv of path and text)
"""

import csv
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from ostensive import Agent
from ostensive.media.audio import RATE, read_audio
from ostensive.perception.runtime import thread_count
from ostensive.perception.speech import DEFAULT_MODEL, Transcriber
from ostensive.perception.whisper import converted


def words(text):
    return re.findall(r"[\w']+", text.lower())


def edits(said, heard):
    row = list(range(len(heard) + 1))
    for number, word in enumerate(said, 1):
        above, row = row, [number]
        for column, other in enumerate(heard):
            row.append(min(above[column] + (word != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def noises(random):
    seconds = np.arange(3 * RATE) / RATE
    yield 0 * seconds
    for loudness in 0.001, 0.03, 0.9:
        for _ in range(3):
            hiss, pitch = random.normal(size=len(seconds)), random.uniform(80, 400)
            spectrum = np.fft.rfft(hiss)
            hum = sum(np.sin(2 * np.pi * pitch * number * seconds) / number for number in range(1, 9))
            beat = seconds * random.uniform(2, 6) % 1
            rumbles = [np.fft.irfft(spectrum / np.arange(1, len(spectrum) + 1) ** fall) for fall in (0.5, 1)]
            for sound in hiss, *rumbles, hum, hum * (beat < 0.5), hiss * np.exp(-20 * beat):
                yield loudness * sound / np.abs(sound).max()


def main(folder):
    from faster_whisper import WhisperModel

    with (folder / "index.csv").open() as index:
        rows = [(read_audio(folder / row["path"]), words(row["text"])) for row in csv.DictReader(index)]
    transcriber = Transcriber()
    peer = WhisperModel(str(converted(DEFAULT_MODEL)), compute_type="int8", cpu_threads=thread_count())

    def by_peer(samples):
        segments, _ = peer.transcribe(
            samples, language="en", vad_filter=True, temperature=0, without_timestamps=True
        )
        return " ".join(segment.text for segment in segments), False

    def by_ostensive(samples):
        transcript = transcriber.transcribe(samples)
        return transcript.text, transcript.sure

    lengths = np.array([len(said) for _, said in rows])
    for name, transcribe in ("faster-whisper", by_peer), ("ostensive", by_ostensive):
        transcribe(rows[0][0])
        start = time.process_time()
        texts, sure = zip(*(transcribe(samples) for samples, _ in rows), strict=True)
        seconds, sure = (time.process_time() - start) / len(rows), np.array(sure)
        errors = np.array([edits(said, words(text)) for (_, said), text in zip(rows, texts, strict=True)])
        print(
            f"{name}: word error rate {errors.sum() / lengths.sum():.1%}, {seconds:.2f} s of processor time a sentence"
        )
    for name, chosen in ("sure", sure), ("unsure", ~sure):
        print(f"  {chosen.sum()} {name} transcripts: {errors[chosen].sum() / lengths[chosen].sum():.1%}")
    with tempfile.TemporaryDirectory() as memory, Agent(memory) as agent:
        heard = [agent.hear(audio=sound, speaker="Wang") for sound in noises(np.random.default_rng(1))]
        with_words = sum(bool(reply.transcript) for reply in heard)
        print(f"{len(heard)} silences and noises: {with_words} gave words, {len(agent.facts())} gave facts")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
