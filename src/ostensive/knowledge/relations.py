"""Relations as data: the built-in ones (see `relations.toml`), those that a user declares, and any other verb."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Relation:
    """Wordings are verbs in their base form ("belong to", "be fond of"); roles are nouns ("mother")."""

    name: str
    wordings: tuple[str, ...] = ()
    # Said from the object's side: "X belongs to Y" for "Y owns X".
    inverse_wordings: tuple[str, ...] = ()
    # What the subject is to the object, and the object to the subject.
    roles: tuple[str, ...] = ()
    inverse_roles: tuple[str, ...] = ()
    symmetric: bool = False
    # A subject has one object at a time.
    single_valued: bool = False
    # A state that changes, so the latest report holds, whoever gave it.
    changing: bool = False
    # Cannot hold of the same pair.
    opposite: str = ""
    # Its name for what held in the past only. Without one, the tense alone tells them apart.
    past: str = ""
    # True now if it ever was.
    timeless: bool = False

    @classmethod
    def from_fields(cls, **fields: Any) -> "Relation":
        """From TOML or JSON, which have lists in place of tuples."""
        plain: dict[str, Any] = {
            name: tuple(each) if isinstance(each, list) else each for name, each in fields.items()
        }
        return cls(**plain)


OWN, HAVE, LIKE, DISLIKE, CAN = "own", "have", "like", "dislike", "can"
IS, IS_A, STATE, COLOUR, AGE, MADE_OF = "is", "is a", "state", "colour", "age", "made of"
IS_IN, LIVE_IN, WORK_AT, FROM, BORN_IN, WHEN = "is in", "live in", "work at", "from", "born in", "when"
PARENT, GRANDPARENT, SIBLING = "parent", "grandparent", "sibling"
FRIEND, SPOUSE, PARTNER, CALLED, SYNONYM = "friend", "spouse", "partner", "called", "synonym"


def _built_in() -> tuple[Relation, ...]:
    text = files(__package__).joinpath("relations.toml").read_text(encoding="utf-8")
    return tuple(Relation.from_fields(name=name, **fields) for name, fields in tomllib.loads(text).items())


BUILT_IN = _built_in()
# What once held does not displace anything: one can have lived in many places.
_PAST = {
    each.past: replace(each, name=each.past, past="", single_valued=False, changing=False, opposite="")
    for each in BUILT_IN
    if each.past
}
_LISTS = ("wordings", "inverse_wordings", "roles", "inverse_roles")
_FLAGS = ("symmetric", "single_valued", "changing")
# A relation that gives a value is named for its noun, as in "has birthday" or "has favourite colour".
VALUE_PREFIX = "has "


class Relations:
    """The built-in relations, extended by `declared` ones in order."""

    def __init__(self, declared: Iterable[Relation] = ()) -> None:
        self._by_name = {relation.name: relation for relation in BUILT_IN}
        self._by_wording: dict[str, tuple[str, bool]] = {}
        self._by_role: dict[str, tuple[str, bool]] = {}
        for relation in (*BUILT_IN, *declared):
            self._add(relation)

    def _add(self, new: Relation) -> None:
        old = self._by_name.setdefault(new.name, new)
        if old is not new:
            lists: dict[str, Any] = {
                field: tuple(dict.fromkeys(getattr(old, field) + getattr(new, field))) for field in _LISTS
            }
            flags = {field: getattr(old, field) or getattr(new, field) for field in _FLAGS}
            self._by_name[new.name] = replace(old, **lists, **flags)
        self._by_wording |= dict.fromkeys(new.wordings, (new.name, False))
        self._by_wording |= dict.fromkeys(new.inverse_wordings, (new.name, True))
        self._by_role |= dict.fromkeys(new.roles, (new.name, False))
        self._by_role |= dict.fromkeys(new.inverse_roles, (new.name, True))

    def __getitem__(self, name: str) -> Relation:
        return (
            self._by_name.get(name)
            or _PAST.get(name)
            or Relation(name, single_valued=name.startswith(VALUE_PREFIX))
        )

    def symmetric(self) -> list[str]:
        return [each.name for each in (*self._by_name.values(), *_PAST.values()) if each.symmetric]

    def present(self, name: str) -> str:
        """ "live in", for "lived in"."""
        return next((each.name for each in BUILT_IN if each.past == name), name)

    def all(self) -> list[Relation]:
        return list(self._by_name.values())

    def worded(self, wording: str) -> tuple[str, bool] | None:
        """The relation that a verb expresses, and whether it does so from the object's side."""
        return self._by_wording.get(wording)

    def of_role(self, role: str) -> tuple[str, bool] | None:
        """The relation that a noun expresses, and whether the noun names its object."""
        return self._by_role.get(role)

    def verbs(self) -> frozenset[str]:
        return frozenset(wording.partition(" ")[0] for wording in self._by_wording)
