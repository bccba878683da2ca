"""What words say of the thing in view: a name for it, or a question about it."""

from dataclasses import dataclass
from typing import Literal

from ostensive.language import dictionary, wordlists
from ostensive.language.meaning import NOBODY, Phrase, parts_of, phrases_in
from ostensive.language.moves import Move
from ostensive.language.phrases import as_name, is_name, kind_of, name_in, points, simplified

Pointer = Literal["this", "it", ""]
SightQuestion = Literal["what", "who", "whose", "me"]
# "This is plastic" describes, but "this is a glass" names.
_NO_LABELS = wordlists.VAGUE | wordlists.ATTRIBUTES | wordlists.COLOURS - {"orange"} | {""}
_UNSEEN_QUALITIES = ("favourite", "new", "old")


@dataclass(frozen=True)
class Naming:
    """A name given to what is shown: "this is my cup", "no, it's not a pear", or just "a pear"."""

    # "cup", "Li" or "waving", without any owner.
    name: str
    sort: Literal["object", "person", "action"]
    # The word that pointed: "this" (also for that, these and those), "it" (also he, she, they), or "" for none.
    pointer: Pointer
    negated: bool = False
    owner: Phrase | None = None


def question_of_sight(move: Move) -> SightQuestion | None:
    phrases = list(phrases_in((move.clause,)))
    if move.intent == "identity":
        if any(map(points, phrases)):
            return "who" if any(each.head == "who" for each in phrases) else "what"
        return "me" if any(each.is_pronoun("i") for each in phrases) else None
    asks_whose = any(each.owner and each.owner.sort == "wh" for each in phrases)
    asks_owner = move.clause.verb in ("own", "belong") and any(each.sort == "wh" for each in phrases)
    return (
        "whose" if move.intent == "ask" and (asks_whose or asks_owner) and any(map(points, phrases)) else None
    )


def naming_in(move: Move) -> Naming | None:
    clause, subject = move.clause, move.clause.subject or NOBODY
    pointer: Pointer = ""
    if points(subject) or subject.head == "here":
        pointer = "this"
    elif subject.is_pronoun("it", "they", "he", "she"):
        pointer = "it"
    is_equation = move.intent == "tell" and pointer and clause.verb in ("be", "be called")
    if clause.object is None or not (is_equation or move.intent == "fragment"):
        return None
    thing = simplified(next((each for each in clause.object.members if not each.negated), clause.object))
    negated = clause.negated or thing.negated
    if thing.sort == "activity":
        return Naming(_action(thing), "action", pointer, negated)
    is_relative = thing.head in wordlists.PEOPLE and thing.owner is not None
    if name := name_in(thing):
        return Naming(as_name(name), "person" if is_relative else "object", pointer, negated)
    if is_name(thing) and not thing.determiner and (not thing.guessed or subject.is_pronoun("he", "she")):
        return Naming(as_name(thing), "person", pointer, negated)
    is_material = thing.is_bare and thing.head in wordlists.MATERIALS - {"paper"}
    if thing.sort not in ("noun", "name") or thing.head in _NO_LABELS or is_relative or is_material:
        return None
    kind = kind_of(
        thing._replace(modifiers=tuple(each for each in thing.modifiers if each not in _UNSEEN_QUALITIES))
    )
    is_action = thing.is_bare and thing.head.endswith("ing") and dictionary.verb_readings(thing.head)
    label = f"{kind} of {_as_said(thing.of)}" if thing.of else kind
    return Naming(label, "action" if is_action else "object", pointer, negated, thing.owner)


def _action(activity: Phrase) -> str:
    """ "Waving", "brushing teeth", "standing up"."""
    doing = activity.clauses[0]
    objects = [_as_said(each) for each in parts_of(doing.object) if each.sort in ("noun", "name")]
    particles = [preposition for preposition, phrase in doing.adjuncts if phrase.is_particle]
    return " ".join([dictionary.inflect(doing.verb, "VBG"), *objects, *particles])


def _as_said(phrase: Phrase) -> str:
    return dictionary.plural(phrase.words) if phrase.plural else phrase.words
