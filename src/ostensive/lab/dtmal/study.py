"""The interaction study (sections 4.3 and 4.4), as a simulation.

The simulated speakers answer the agent's questions truthfully, and spell a word out when asked to, but never
notice or correct a wrong fact.
"""

import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion.hearing import Fusion
from ostensive.agent.fusion.things import NEAR_TIE
from ostensive.agent.recognizer import Method
from ostensive.agent.senses import Senses
from ostensive.agent.sight import Sight
from ostensive.errors import ModelError
from ostensive.knowledge.claims import key_of
from ostensive.knowledge.facts import Fact, Reply
from ostensive.lab.dtmal.script import SYMMETRIC, Script, Turn, a
from ostensive.lab.grid import Progress, quiet
from ostensive.media.frames import Picture
from ostensive.perception.faces import FaceEncoder
from ostensive.perception.network import Features, Network, Size
from ostensive.store.database import Database
from ostensive.vectors import Vectors

MODULES = ("speech", "faces", "objects", "language")
_MOST_REPLIES = 6


@dataclass(frozen=True)
class Condition:
    title: str
    spoken: bool = False
    learner: str = "default"
    faces: bool = True
    learns: bool = True
    knowledge: bool = True


CONDITIONS = {
    "typed": Condition("Typed"),
    "spoken": Condition("Spoken", spoken=True),
    "hil": Condition("Typed, HIL as the learner", learner="hil"),
    "no-faces": Condition("Typed, without faces", faces=False),
    "no-learning": Condition("Typed, without incremental learning", learns=False),
    "no-knowledge": Condition("Typed, without knowledge helping vision", knowledge=False),
}


class _Faceblind(FaceEncoder):
    """It still sees where a face is, for the held thing's sake, but cannot say whose."""

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        raise ModelError("face recognition is switched off")


class _RememberingNetwork(Network):
    """Every condition sees the same scenes, so each picture is described once."""

    def __init__(self) -> None:
        super().__init__()
        self._described: dict[object, list[Features]] = {}

    def features(self, pictures: Sequence[Picture], sizes: Sequence[Size]) -> list[Features]:
        key = *(hashlib.sha256(picture.tobytes()).digest() for picture in pictures), *sizes
        if key not in self._described:
            self._described[key] = super().features(pictures, sizes)
        return self._described[key]


@dataclass(frozen=True, kw_only=True)
class _StudySenses(Senses):
    study_faces: FaceEncoder
    study_network: Network

    @property
    def network(self) -> Network:
        return self.study_network

    @property
    def faces(self) -> FaceEncoder:
        return self.study_faces


def run_study(script: Script, conditions: Sequence[str], progress: Progress = quiet) -> list[dict[str, Any]]:
    network, faces = _RememberingNetwork(), FaceEncoder()
    # Without face models every condition would quietly become the one without faces.
    faces.encode([np.zeros((192, 192, 3), np.uint8)])
    results = []
    for name in conditions:
        condition = CONDITIONS[name]
        senses = _StudySenses(study_faces=faces if condition.faces else _Faceblind(), study_network=network)
        with tempfile.TemporaryDirectory() as folder, closing(Database(folder)) as database:
            sight = Sight(database, senses, Method(condition.learner))
            for thing, photo in script.source:
                sight.teach(thing, senses.look(photo))
            fusion = Fusion(database, sight, Conversation(database), NEAR_TIE * condition.knowledge)
            tally = _Tally(script)
            for done, turn in enumerate(script.turns, 1):
                tally.count(turn, _converse(fusion.hear, turn, condition))
                progress(condition.title, done, len(script.turns))
        results.append({"condition": name, "title": condition.title} | tally.summary())
    return results


def _converse(hear: Callable[..., Reply], turn: Turn, condition: Condition) -> list[tuple[str, Reply]]:
    """Everything that was said in one turn, with the agent's reply to each."""
    if turn.fact is None and not condition.learns:
        return []
    scene, voice = turn.scene(), turn.voice
    said: list[tuple[str, Reply]] = []
    words: str | None = turn.words
    doubted, misheard, repeated = "", "", set()
    while words and len(said) < _MOST_REPLIES:
        if condition.spoken:
            reply = hear(
                audio=voice.say(_spelling(words, misheard) if words in repeated else words), scene=scene
            )
        else:
            reply = hear(words, scene=scene)
        said.append((words, reply))
        if reply.text.startswith("Did you say"):
            doubted, misheard = words, reply.transcript or ""
            words = "Yes." if _same_words(doubted, misheard) else "No."
        elif words == "No." and doubted not in repeated:
            repeated.add(doubted)
            words = doubted
        elif reply.text.endswith("What is it?") and turn.thing and condition.learns:
            words = f"It's {a(turn.thing)}."
        elif reply.text.endswith(("your name?", "is speaking?")):
            words = f"My name is {turn.speaker}."
        else:
            words = "Yes." if re.search(r"Are you (really|the same) \w+\?$", reply.text) else None
    return said


def _spelling(words: str, heard: str) -> str:
    """The words again, with the longest of those that were misheard spelled out."""
    missed = [
        word for word in re.findall(r"\w{3,}", words) if word.lower() not in re.findall(r"\w+", heard.lower())
    ]
    word = max(missed, key=len, default="")
    return re.sub(rf"\b{word}\b", ", ".join([word, *word.upper()]), words, count=1) if word else words


class _Tally:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._counts: Counter[str] = Counter()
        self._mistakes: list[dict[str, Any]] = []

    def count(self, turn: Turn, said: Sequence[tuple[str, Reply]]) -> None:
        counts = self._counts
        counts["turns"] += 1
        counts["asked back"] += len(said) > 1
        counts["stored nothing"] += not any(reply.facts or reply.taught for _, reply in said)
        for _, reply in said:
            counts["sight lessons"] += len(reply.taught)
            counts["right lessons"] += sum(
                key_of(label) in (turn.thing, key_of(turn.speaker), key_of(f"{turn.speaker}'s {turn.thing}"))
                for label in reply.taught
            )
            for fact in reply.facts:
                counts["facts"] += 1
                if _is_right(fact, turn):
                    counts["right"] += 1
                    counts["meant"] += fact.relation != "is a" or (
                        turn.fact is not None and turn.fact[1] == "is a"
                    )
                else:
                    module = self._blame(turn, said, reply)
                    self._mistakes.append(
                        {
                            "module": module,
                            "speaker": turn.speaker,
                            "said": turn.words,
                            "shown": turn.thing,
                            "stored": fact.text,
                        }
                    )

    def summary(self) -> dict[str, Any]:
        counts, blamed = self._counts, Counter(mistake["module"] for mistake in self._mistakes)
        return {
            "turns": counts["turns"],
            "facts": counts["facts"],
            "facts_right": 100 * counts["right"] / max(1, counts["facts"]),
            "facts_caught": 100 * counts["meant"] / sum(turn.fact is not None for turn in self._script.turns),
            "stored_nothing": 100 * counts["stored nothing"] / counts["turns"],
            "asked_back": 100 * counts["asked back"] / counts["turns"],
            "sight_lessons": counts["sight lessons"],
            "sight_lessons_right": 100 * counts["right lessons"] / max(1, counts["sight lessons"]),
            "errors": {module: blamed[module] for module in MODULES},
            "mistakes": self._mistakes,
        }

    def _blame(self, turn: Turn, said: Sequence[tuple[str, Reply]], reply: Reply) -> str:
        """The first module that went wrong. A name that nobody said was misheard, now or when it was learned."""
        if reply.speaker != turn.speaker:
            return "faces" if reply.speaker in self._names else "speech"
        if reply.seen and (kind := reply.seen.rpartition("'s ")[2]) != turn.thing:
            return "objects" if kind in self._script.things else "speech"
        is_misheard = any(
            each.transcript is not None and not _same_words(words, each.transcript) for words, each in said
        )
        return "speech" if is_misheard else "language"

    @cached_property
    def _names(self) -> set[str]:
        return {turn.speaker for turn in self._script.turns}


def _is_right(fact: Fact, turn: Turn) -> bool:
    true = [(turn.speaker, "is a", "person")]
    if turn.fact:
        true += [turn.fact, turn.fact[::-1]] if turn.fact[1] in SYMMETRIC else [turn.fact]
    stored = key_of(fact.subject), fact.relation, key_of(fact.object)
    return not fact.negated and stored in [tuple(map(key_of, each)) for each in true]


def _same_words(said: str, heard: str | None) -> bool:
    """As a listener would judge, whom neither punctuation nor an American spelling puts off."""

    def words(text: str) -> list[str]:
        return re.findall(r"\w+", text.lower().replace("i'm", "i am").replace("our", "or"))

    return words(said) == words(heard or "")
