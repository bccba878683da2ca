"""What follows from an event: who owns or holds a thing afterwards, where someone is, who teaches whom."""

from collections.abc import Iterator

from ostensive.knowledge.claims import Detail, Mention, Statement, head_of, split_owner
from ostensive.knowledge.relations import COLOUR, HAVE, IS_IN, OWN
from ostensive.language import wordlists
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.phrases import is_ownable

_GAINING = ("buy", "adopt", "purchase", "inherit")
_PARTING = ("sell", "give", "give away")
_TAKING = ("borrow", "pick up", "grab")
_HANDING = ("lend", "hand", "pass")
_SEPARATING = {"divorce": "be married to", "break up with": "date"}
_RELEASING = ("drop", "put down", "return", "lose")


def consequences(parts: ClauseParts, event: Statement) -> Iterator[Statement]:
    clause, thing = parts.clause, event.object
    if event.relation == OWN and parts.is_asserted:
        parts.grounding.acquired(event.subject, thing)
    if clause.tense == "past" or clause.perfect:
        if thing.name and is_ownable(head_of(thing.key)) and not (thing.is_activity or clause.habitual):
            yield from _new_owner(parts, event)
            yield from _new_holder(event)
        if event.relation in _SEPARATING and thing.name:
            yield parts.worded(event.subject, _SEPARATING[event.relation], thing)._replace(negated=True)
        colours = [each.mention for each in event.details if each.mention.key in wordlists.COLOURS]
        yield from (Statement(thing, COLOUR, each) for each in colours if event.relation in ("paint", "dye"))
        return
    if clause.tense == "ongoing":
        yield from _whereabouts(event)
    if event.relation == "teach":
        is_pupil = thing.is_proper and thing.key not in wordlists.NATIONALITIES
        for pupil in _receivers(event) or [thing] * is_pupil:
            yield parts.grounding.roles.statement(event.subject, "teacher", pupil)


def _receivers(event: Statement) -> list[Mention]:
    return [
        each.mention for each in event.details if each.preposition in ("to", "for") and each.mention.is_proper
    ]


def _new_owner(parts: ClauseParts, event: Statement) -> Iterator[Statement]:
    if event.relation not in (*_GAINING, *_PARTING):
        return
    thing = event.object
    former, kind = split_owner(thing.name)
    plain = Mention(kind, "" if thing.plural else "a", thing.plural) if former else thing
    for receiver in _receivers(event) or [event.subject] * (event.relation in _GAINING):
        parts.grounding.acquired(receiver, thing)
        yield Statement(receiver, OWN, plain, wording="have")
    if event.relation in _PARTING and (former or thing.is_proper):
        yield Statement(event.subject, OWN, plain, negated=True, wording="have")


def _new_holder(event: Statement) -> Iterator[Statement]:
    if not event.object.is_individual:
        return
    for holder in (
        [event.subject] if event.relation in _TAKING else _receivers(event) * (event.relation in _HANDING)
    ):
        yield Statement(holder, HAVE, event.object, wording="have")
    if event.relation in _RELEASING and split_owner(event.object.key)[0] != event.subject.key:
        yield Statement(event.subject, HAVE, event.object, negated=True, wording="have")


def _whereabouts(event: Statement) -> Iterator[Statement]:
    """Who is cooking in the kitchen is in the kitchen, but who is working on the report is not on it."""
    verb, _, preposition = event.wording.partition(" ")
    allowed = wordlists.PLACE_PREPOSITIONS if verb in ("sleep", "hide", "nap") else ("in",)
    for where, place, is_time in (Detail(preposition, event.object), *event.details):
        if where in allowed and place.article == "the" and not is_time:
            yield Statement(event.subject, IS_IN, place, wording=f"be {where}")
