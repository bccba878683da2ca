"""What the knowledge track hands to its callers."""

from dataclasses import dataclass, field

from ostensive.knowledge.claims import Tense


@dataclass(frozen=True)
class Evidence:
    """One time that a fact was said. `words` is empty if they named someone since forgotten."""

    speaker: str | None
    time: str
    words: str
    lesson: int


@dataclass(frozen=True)
class Fact:
    """`speaker`, `time` and `words` are those of its latest evidence."""

    subject: str
    relation: str
    object: str
    negated: bool
    # The fact as a sentence, with any number and circumstances: "Li plays chess with Wang on Sundays."
    text: str
    tense: Tense
    speaker: str | None
    time: str
    words: str
    evidence: list[Evidence]
    believed: bool = True
    # For a fact that is not believed: the rule by which it lost.
    lost_to: str = ""
    overruled: list["Fact"] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    # What to say back.
    text: str
    # Learned in this turn.
    facts: list[Fact] = field(default_factory=list)
    # Bare names, a number, or "yes" or "no". Empty when the answer is not known.
    answers: list[str] = field(default_factory=list)
    # The facts that the answers rest on.
    grounds: list[Fact] = field(default_factory=list)
    # The number for `undo`, if anything was stored.
    lesson: int | None = None
    # What was heard, in a spoken turn.
    transcript: str | None = None
    # Who "I" was taken to be, and what "this" was.
    speaker: str | None = None
    seen: str | None = None
    # The region of the scene that was looked at (left, top, right, bottom); None for all of it.
    box: tuple[int, int, int, int] | None = None
    # How the region was found: "box", "depth", "hand", "face", "arm" or "whole".
    found_by: str | None = None
    # The objects, faces and actions that were learned by sight.
    taught: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Parse:
    sentence: str
    # Indented lines of category, rule, words and cost; None if the grammar does not cover the sentence.
    tree: str | None
