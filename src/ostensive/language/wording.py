"""Statements as plain English sentences."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ostensive.knowledge.claims import NAMESAKE, Mention, Statement, key_of, owned_name
from ostensive.knowledge.relations import AGE, CAN, VALUE_PREFIX
from ostensive.language import dictionary, wordlists

# The entity that "you" means.
AGENT = "Ostensive"
# The wording of "Li and Wang are friends".
MUTUAL = "be each other's"
_SPELLED = {str(number): word for word, number in wordlists.NUMBERS.items() if number <= 12}
_VOWEL_SOUND = re.compile(r"(?!uni|eu|one)(?:[aeio]|u[mngr]|hour|honest)", re.IGNORECASE)
_BE = {"first": ("am", "was"), "plural": ("are", "were"), "third": ("is", "was")}
_PREDICATES_PER_CLAUSE = 3


class _Group(NamedTuple):
    """Statements that differ only in their subjects or objects."""

    subjects: tuple[Mention, ...]
    frame: Statement
    objects: tuple[Mention, ...]


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def spelled(number: str) -> str:
    return _SPELLED.get(number, number)


def sentence(text: str) -> str:
    return f"{dictionary.capitalised(text)}."


def noun_phrase(mention: Mention, you: str | None = None, *, is_subject: bool = False) -> str:
    """`you` is the name to be worded as the listener."""
    name = dictionary.plural(mention.name) if mention.plural and not mention.is_proper else mention.name
    for person, pronoun, possessive in ((you, "you", "your"), (AGENT, "I" if is_subject else "me", "my")):
        if person and mention.key == key_of(person):
            return pronoun
        if person and name.casefold().startswith(owned_name(person, "").casefold()):
            return f"{possessive} {name[len(owned_name(person, '')) :]}"
    articles = {"a": "an" if _VOWEL_SOUND.match(name) else "a", "this": "the", "ing": "", NAMESAKE: ""}
    before = spelled(mention.number) or articles.get(mention.article, mention.article)
    return f"{before} {name}".strip()


def clauses(statements: Iterable[Statement], you: str | None = None) -> list[str]:
    """As few clauses as will do: "Li and Wang like tea", "Li likes tea and milk and lives in Rome"."""
    found = []
    for subject, run in groupby(
        (_halves(each, you) for each in _grouped(statements)), key=lambda each: each[0]
    ):
        predicates = [rest for _, rest in run]
        for start in range(0, len(predicates), _PREDICATES_PER_CLAUSE):
            found.append(f"{subject} {listed(predicates[start : start + _PREDICATES_PER_CLAUSE])}")
    return found


def _grouped(statements: Iterable[Statement]) -> list[_Group]:
    groups: list[_Group] = []
    for said in dict.fromkeys(
        (each.mirrored() if each.swapped else each)._replace(implied=False) for each in statements
    ):
        new = _Group((said.subject,), said._replace(subject=Mention(), object=Mention()), (said.object,))
        if groups and groups[-1][:2] == new[:2] and not said.role:
            new = new._replace(objects=groups.pop().objects + new.objects)
        if groups and groups[-1][1:] == new[1:] and said.wording != MUTUAL:
            new = new._replace(subjects=groups.pop().subjects + new.subjects)
        groups.append(new)
    return groups


def _halves(group: _Group, you: str | None) -> tuple[str, str]:
    """The subject of a clause, and the rest."""
    subjects, said, objects = _spelled_out(group)
    subject = listed([noun_phrase(each, you, is_subject=True) for each in subjects])
    is_plural = len(subjects) > 1 or subjects[0].plural or subject == "you"
    words = [
        _conjugated(said, "first" if subject == "I" else "plural" if is_plural else "third"),
        listed([_after(subjects, each, you) for each in objects], "or" if said.negated else "and"),
        *(
            f"{word.removesuffix('where')} {listed([_after(subjects, each.mention, you) for each in run])}"
            for (word, _), run in groupby(said.details, key=lambda each: (each.preposition, each.is_time))
        ),
    ]
    return subject, " ".join(" ".join(words).split())


def _spelled_out(group: _Group) -> _Group:
    """Puts into the subjects and objects what a role, a value or an age leaves out of the verb."""
    subjects, said, objects = group
    if said.relation.startswith(VALUE_PREFIX):
        kind = said.relation.removeprefix(VALUE_PREFIX)
        return group._replace(subjects=tuple(Mention(owned_name(each.name, kind)) for each in subjects))
    if said.relation.endswith(AGE) and objects[0].name.isdecimal():
        return group._replace(
            objects=tuple(Mention(f"{each.name} year{'s' * (each.name != '1')} old") for each in objects)
        )
    if said.relation == CAN:
        return group._replace(objects=tuple(each._replace(article="") for each in objects))
    if not said.role:
        return group
    holder, other, plain = subjects[0], objects[0], said._replace(wording="be")
    if said.wording == MUTUAL:
        return _Group((holder, other), plain, (Mention(said.role, plural=True),))
    if holder.key == key_of(owned_name(other.name, said.role)):  # "Wang's sister" has no other name yet
        role = Mention(said.role, "" if holder.plural else "a", holder.plural, holder.number)
        return _Group((other,), said._replace(wording="have"), (role,))
    return _Group(
        subjects,
        plain,
        (Mention(owned_name(other.name, said.role), plural=holder.plural or len(subjects) > 1),),
    )


def _after(subjects: Sequence[Mention], thing: Mention, you: str | None) -> str:
    """ "Anna sold her bike", not "Anna sold Anna's bike"."""
    phrase, owner = noun_phrase(thing, you), subjects[0]
    gender = wordlists.WORD_SENSE.genders.get(owner.key.partition(" ")[0])
    if gender and owner.is_proper and len(subjects) == 1:
        return phrase.replace(owned_name(owner.name, ""), "her " if gender == "she" else "his ")
    return phrase


def _conjugated(said: Statement, person: str) -> str:
    wording, is_past = said.wording or "be", said.tense == "past"
    verb, _, rest = wording.partition(" ")
    if verb == CAN:
        return "can't" if said.negated else "can"
    if verb == "be" or said.tense == "ongoing":
        participle = "" if verb == "be" else dictionary.inflect(verb, "VBG")
        return f"{_BE[person][is_past]} {'not' * said.negated} {participle} {rest}"
    if said.negated:
        helper = "didn't" if is_past else "doesn't" if person == "third" else "don't"
        return f"{helper} {wording}"
    if is_past or person == "third":
        verb = dictionary.inflect(verb, "VBD" if is_past else "VBZ")
    return f"{verb} {rest}"
