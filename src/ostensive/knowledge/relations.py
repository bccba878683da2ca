"""Relations as data: the built-in ones, those that a user declares, and one for any other verb."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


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


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


OWN, HAVE, LIKE, DISLIKE = "own", "have", "like", "dislike"
IS, IS_A, IS_IN, LIVE_IN, COLOUR, AGE = "is", "is a", "is in", "live in", "colour", "age"
STATE = "state"
FRIEND, CALLED, SYNONYM, MADE_OF, WHEN, CAN = "friend", "called", "synonym", "made of", "when", "can"

BUILT_IN = (
    Relation(FRIEND, _list("be friend with, befriend"), roles=_list("friend, buddy, pal"), symmetric=True, past="was friend"),
    Relation("colleague", _list("work with"), roles=_list("colleague, coworker, co-worker, workmate"), symmetric=True, past="was colleague"),
    Relation("classmate", roles=_list("classmate, schoolmate"), symmetric=True, past="was classmate"),
    Relation("spouse", _list("be married to, marry, be married with"), roles=_list("spouse, wife, husband"), symmetric=True, single_valued=True, past="was spouse"),
    Relation("partner", _list("date, go out with"), roles=_list("partner, girlfriend, boyfriend, fiance, fiancee"), symmetric=True, past="was partner"),
    Relation("sibling", roles=_list("sibling, sister, brother, twin"), symmetric=True, timeless=True),
    Relation("cousin", roles=_list("cousin"), symmetric=True, timeless=True),
    Relation("neighbour", _list("live next to"), roles=_list("neighbour"), symmetric=True, past="was neighbour"),
    Relation("roommate", roles=_list("roommate, flatmate, housemate"), symmetric=True, past="was roommate"),
    Relation("parent", roles=_list("parent, mother, father"), inverse_roles=_list("child, daughter, son"), timeless=True),
    Relation("grandparent", roles=_list("grandparent, grandmother, grandfather"), inverse_roles=_list("grandchild, granddaughter, grandson"), timeless=True),
    Relation("teacher", roles=_list("teacher, tutor, professor"), inverse_roles=_list("student, pupil"), past="was teacher"),
    Relation("boss", inverse_wordings=_list("report to"), roles=_list("boss, manager, supervisor"), inverse_roles=_list("employee"), past="was boss"),
    Relation(LIKE, _list("like, love, enjoy, adore, prefer, fancy, be fond of, be into, be keen on, be crazy about, be a fan of, be obsessed with, be passionate about"), opposite=DISLIKE, past="liked"),
    Relation(DISLIKE, _list("dislike, hate, detest, loathe, despise"), opposite=LIKE, past="disliked"),
    Relation(OWN, _list("own, possess"), _list("belong to"), roles=_list("owner"), past="owned"),
    Relation(HAVE, _list("have"), past="had"),
    Relation("use", _list("use"), past="used"),
    Relation("want", _list("want, desire, crave"), past="wanted"),
    Relation("need", _list("need, require"), past="needed"),
    Relation(IS_IN, _list("be in"), _list("contain"), single_valued=True, changing=True, past="was in"),
    Relation(LIVE_IN, _list("live in, live at, live on, reside in, be based in"), single_valued=True, past="lived in"),
    Relation("work at", _list("work at, work for, be employed at"), _list("employ"), single_valued=True, past="worked at"),
    Relation("from", _list("be from, come from"), single_valued=True, timeless=True),
    Relation("born in", _list("be born in, be born at"), single_valued=True, timeless=True),
    Relation(IS_A, _list("be, work as"), past="was a"),
    Relation(IS, past="was"),
    Relation(STATE, changing=True, past="had state"),
    Relation(COLOUR, single_valued=True, past="had colour"),
    Relation(AGE, single_valued=True, past="had age"),
    Relation(WHEN, single_valued=True, timeless=True),
    Relation(CAN),
    Relation(MADE_OF, _list("be made of, be made from, be made out of, consist of"), timeless=True),
    Relation(CALLED, _list("be called"), single_valued=True, timeless=True),
    Relation(SYNONYM, _list("be also called, be the same as, be known as, mean"), symmetric=True, timeless=True),
)  # fmt: skip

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
            lists = {
                field: tuple(dict.fromkeys(getattr(old, field) + getattr(new, field))) for field in _LISTS
            }
            flags = {field: getattr(old, field) or getattr(new, field) for field in _FLAGS}
            self._by_name[new.name] = replace(old, **lists, **flags)
        self._by_wording |= {wording: (new.name, False) for wording in new.wordings}
        self._by_wording |= {wording: (new.name, True) for wording in new.inverse_wordings}
        self._by_role |= {role: (new.name, False) for role in new.roles}
        self._by_role |= {role: (new.name, True) for role in new.inverse_roles}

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
