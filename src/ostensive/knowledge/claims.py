"""What was said: mentions of entities, statements about them, and claims, which add who said it and when."""

import unicodedata
from typing import Literal, NamedTuple

Tense = Literal["present", "ongoing", "past"]
# The article of a name that something else bore first. What is called by it stays an entity apart.
NAMESAKE = "namesake"


def key_of(name: str) -> str:
    """What two spellings of one name share."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(name.casefold().split())


def owned_name(owner: str, kind: str) -> str:
    """The name of one owner's thing: "Wang's mug"."""
    return f"{owner}'s {kind}"


def split_owner(name: str) -> tuple[str, str]:
    """The owner, or "", and the kind in a name."""
    owner, _, kind = name.rpartition("'s ")
    return owner, kind


def head_of(key: str) -> str:
    """The noun that says what sort of thing a name is: "mug" in "wang's red mug", "bag" in "bag of milk"."""
    return split_owner(key)[1].partition(" of ")[0].rpartition(" ")[2]


def renamed(name: str, old: str, new: str) -> str:
    """`name` once `old` is called `new`. "Wang's red mug" follows both Wang and the mug."""
    if key_of(name) == key_of(old):
        return new
    owner, kind = split_owner(name)
    if kind.endswith(f" {old}") and old.islower() and not split_owner(new)[0]:
        kind = kind.removesuffix(old) + new
    elif key_of(kind) == key_of(old):
        kind = split_owner(new)[1]
    return owned_name(renamed(owner, old, new), kind) if owner else kind


class Mention(NamedTuple):
    """An entity's name, with how it was worded so that a reply can word it alike."""

    name: str = ""
    # "a", "the", "any", "some" or "this"; for an activity, "to" or "ing".
    article: str = ""
    plural: bool = False
    number: str = ""
    # In a question, the word that asks for this part. The name then only narrows the answer: "which mug".
    asks: str = ""

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def is_proper(self) -> bool:
        kind = split_owner(self.name)[1]
        return not self.article and kind[:1].isupper() and not kind.rpartition(" ")[2].islower()

    @property
    def is_definite(self) -> bool:
        return self.article in ("the", "this")

    @property
    def is_indefinite(self) -> bool:
        return self.article in ("a", "any", "some") or (bool(self.number) and not self.is_individual)

    @property
    def is_individual(self) -> bool:
        """One particular thing: "Rex", "the mug" or "Wang's mug", but not "a mug"."""
        return self.is_proper or self.is_definite or bool(split_owner(self.name)[0])

    @property
    def is_general(self) -> bool:
        """A whole kind: "dogs", "a dog"."""
        return not self.is_individual and (self.plural or self.article == "a")

    @property
    def is_activity(self) -> bool:
        return self.article in ("to", "ing")

    @property
    def amount(self) -> int | None:
        """How many there are, unless that is left open, as in "dogs"."""
        if self.number.isdecimal() and len(self.number) < 10:
            return int(self.number)
        return None if self.plural else 1


class Detail(NamedTuple):
    """A circumstance: "with Li", "on Sundays"."""

    preposition: str
    mention: Mention
    is_time: bool = False


class Statement(NamedTuple):
    subject: Mention
    relation: str
    # Has an empty name after a verb that takes no object.
    object: Mention
    negated: bool = False
    tense: Tense = "present"
    details: tuple[Detail, ...] = ()
    # The verb as said, in its base form: "love", "be under".
    wording: str = ""
    # The noun as said, where one was used instead: "sister".
    role: str = ""
    # The wording or role was said of the object: "the mug belongs to Wang".
    swapped: bool = False
    # Taken for granted, not asserted: "my mug is red" implies that I own a mug.
    implied: bool = False

    def mirrored(self) -> "Statement":
        """A statement of a symmetric relation, seen from its other end."""
        return self._replace(subject=self.object, object=self.subject, swapped=not self.swapped)


class Claim(NamedTuple):
    id: int
    statement: Statement
    speaker: str | None
    time: float
    words: str
    lesson: int
    withdrawn: bool = False

    @property
    def order(self) -> tuple[float, int]:
        return self.time, self.id
