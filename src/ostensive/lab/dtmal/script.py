"""A seeded script for the simulated interaction study: who says what, holding which photo."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from ostensive.errors import InputError
from ostensive.knowledge.claims import Mention
from ostensive.lab.datasets import Dataset
from ostensive.lab.dtmal.increments import CLASSES, SOURCE_CLASSES
from ostensive.lab.dtmal.scenes import pasted, place_near, plain_room, with_portrait
from ostensive.lab.dtmal.voices import Voice
from ostensive.language.dictionary import singular_name
from ostensive.language.wording import noun_phrase
from ostensive.media.frames import Picture
from ostensive.media.index import read_index
from ostensive.media.pictures import read_picture

NAMES = (
    "Wang", "Maria", "Peter", "Fatima", "David", "Olga", "Ahmed", "Emma", "Carlos", "Alice", "Ivan", "Julia", "Robert",
    "Priya", "Thomas", "Nina", "Omar", "Laura", "Daniel", "Yuki", "Victor", "Helen", "Pablo", "Grace", "Simon",
)  # fmt: skip
CITIES = ("Beijing", "London", "Paris", "Cairo", "Tokyo", "Berlin", "Madrid", "Sydney")
ROLES = {
    "friend": "friend", "colleague": "colleague", "classmate": "classmate", "sibling": "sister",
    "cousin": "cousin", "neighbour": "neighbour", "teacher": "teacher", "boss": "boss",
}  # fmt: skip
SYMMETRIC = frozenset(ROLES) - {"teacher", "boss"}
OF_THINGS = ("like", "dislike", "own", "use", "want", "need")
OF_PLACES = {"live in": "I live in {}.", "from": "I come from {}."}
SOURCE_PHOTOS = 5
# Each speaker has a few things of their own, and mostly holds one of those.
USUAL_THINGS, USUAL_SHARE = 3, 0.7

Triple = tuple[str, str, str]
T = TypeVar("T")


@dataclass(frozen=True)
class Turn:
    speaker: str
    voice: Voice
    words: str
    fact: Triple | None
    """What the words mean; None for a turn that only names the thing."""
    portrait: Path
    thing: str | None
    photo: Path | None
    seed: int

    def scene(self) -> Picture:
        random = np.random.default_rng(self.seed)
        scene, face = with_portrait(plain_room(random), read_picture(self.portrait), random)
        if self.photo is None:
            return scene
        thing = read_picture(self.photo)
        return pasted(scene, thing, place_near(face, thing, random))


@dataclass(frozen=True)
class Script:
    things: list[str]
    source: list[tuple[str, Path]]
    """What the agent is taught before the first turn."""
    turns: list[Turn]


def a(thing: str) -> str:
    return noun_phrase(Mention(thing, "a"))


def write_script(objects: Dataset, faces: Path, speakers: int, turns: int, seed: int) -> Script:
    """Everyone introduces themselves, and then they take turns in random order."""
    random = np.random.default_rng(seed)
    portraits = dict(zip(NAMES, _portraits(faces, speakers, random), strict=False))
    labels = _speakable(objects, random)
    names, things = list(portraits), list(labels)
    voices = {name: Voice.drawn(random) for name in names}
    usual = {name: random.choice(things, USUAL_THINGS, replace=False).tolist() for name in names}

    def one_of(choices: Sequence[T]) -> T:
        return choices[int(random.integers(len(choices)))]

    def photo_of(thing: str, rows: np.ndarray) -> Path:
        return objects.items[random.choice(objects.of_class(labels[thing], rows))].path

    def turn(name: str, words: str, fact: Triple | None, thing: str | None = None) -> Turn:
        # What is named comes from the training split, and what must be recognised from the test split.
        photo = photo_of(thing, objects.test if fact else objects.train) if thing else None
        portrait = portraits[name][0] if fact and fact[1] == "is a" else one_of(portraits[name][1:])
        return Turn(name, voices[name], words, fact, portrait, thing, photo, int(random.integers(2**32)))

    def remark(name: str) -> Turn:
        others = [each for each in names if each != name]
        thing = one_of(usual[name] if random.random() < USUAL_SHARE else things)
        sort = random.choice(["naming", "showing", "thing", "person", "place"], p=[0.2, 0.35, 0.1, 0.25, 0.1])
        if sort == "naming":
            return turn(name, f"This is {a(thing)}.", None, thing)
        if sort == "showing":
            verb = one_of(OF_THINGS)
            return turn(name, f"I {verb} this.", (name, verb, thing), thing)
        if sort == "thing":
            verb, other = one_of(OF_THINGS), one_of(others)
            thing = one_of(usual[other])
            return turn(name, f"{other} {verb}s {a(thing)}.", (other, verb, thing))
        if sort == "person":
            relation, other = one_of(list(ROLES)), one_of(others)
            if relation in ("friend", "colleague", "classmate") and random.random() < 0.5:
                return turn(name, f"{other} and I are {ROLES[relation]}s.", (other, relation, name))
            return turn(name, f"{other} is my {ROLES[relation]}.", (other, relation, name))
        relation, city = one_of(list(OF_PLACES)), one_of(CITIES)
        return turn(name, OF_PLACES[relation].format(city), (name, relation, city))

    def all_turns() -> Iterator[Turn]:
        for name in names:
            yield turn(name, one_of(["I am {}.", "My name is {}."]).format(name), (name, "is a", "person"))
        for _ in range(turns - 1):
            yield from map(remark, random.permutation(names).tolist())

    source = [
        (thing, photo_of(thing, objects.train))
        for thing in things[:SOURCE_CLASSES]
        for _ in range(SOURCE_PHOTOS)
    ]
    return Script(things, source, list(all_turns()))


def _portraits(faces: Path, speakers: int, random: np.random.Generator) -> list[list[Path]]:
    by_person = defaultdict(list)
    for row in read_index(faces / "index.csv" if faces.is_dir() else faces, required=("path",)):
        if row.label:
            by_person[row.label].append(row.path)
    people = [paths for paths in by_person.values() if len(paths) > 1]
    if not 2 <= speakers <= min(len(people), len(NAMES)):
        raise InputError(
            f"{faces} has {len(people)} people with two photos; there can be 2 to {len(NAMES)} speakers, not {speakers}"
        )
    return [people[number] for number in random.permutation(len(people))[:speakers]]


def _speakable(objects: Dataset, random: np.random.Generator) -> dict[str, str]:
    """Labels by their spoken name, drawn at random from those of the fewest words."""
    spoken = {
        singular_name(label.lower().replace("-", " ").replace("_", " ")): label
        for label in random.permutation(objects.classes).tolist()
        if len(objects.of_class(label, objects.train)) and len(objects.of_class(label, objects.test))
    }
    if len(spoken) < CLASSES:
        raise InputError(f"{objects.name} has {len(spoken)} classes in both splits, and {CLASSES} are needed")
    return {name: spoken[name] for name in sorted(spoken, key=lambda name: name.count(" "))[:CLASSES]}
