"""What follows from an event: who owns or holds a thing afterwards, where and how it is, who teaches whom."""

from collections.abc import Iterator

from ostensive.knowledge.claims import Detail, Mention, Statement, head_of, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import CALLED, COLOUR, HAVE, IS_IN, OWN, STATE
from ostensive.language import wordlists
from ostensive.language.amounts import amount_in, is_additional, recounted
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.meaning import NOBODY
from ostensive.language.phrases import is_ownable

TODAY = ("today", "this morning", "this afternoon", "this evening", "tonight", "earlier")
_GAINING = ("buy", "adopt", "purchase", "inherit")
_PARTING = ("sell", "give", "give away")
_TAKING = ("borrow", "pick up", "grab")
# These give a holder only to a thing that was somewhere: one also takes the bus.
_FETCHING = ("take", "get", "fetch", "take out", "get out", "remove", "take away", "steal")
_ENDING = (
    "eat",
    "drink",
    "finish",
    "use up",
    "throw away",
    "throw out",
    "lose",
    "sell",
    "give away",
    "discard",
)
_LEAVING = ("leave", "go out", "go away", "step out", "come in", "come back", "disappear", "vanish")
_HANDING = ("lend", "hand", "pass", "give", "return", "bring", "take")
_SEPARATING = {"divorce": "be married to", "break up with": "date"}
_RELEASING = ("drop", "put down", "return", "lose", "discard")
_RESULTS = {
    **{f"{verb} {state}": state for verb in ("turn", "switch") for state in ("on", "off")},
    **{"open": "open", "close": "closed", "shut": "closed", "lock": "locked", "unlock": "unlocked"},
    **{"break": "broken", "fix": "fixed", "repair": "fixed", "clean": "clean", "wash": "clean"},
    **{"empty": "empty", "fill": "full"},
}


def gone_from_its_place(graph: Graph, thing: Mention) -> list[Statement]:
    return [each.statement._replace(negated=True) for each in graph.held(IS_IN, [thing.key])]


def out_of_hand(graph: Graph, thing: Mention) -> list[Statement]:
    """A thing that was put somewhere is no longer with whoever had it."""
    holders = graph.held(HAVE, None, [thing.key]) if thing.is_individual else []
    return [each.statement._replace(negated=True) for each in holders if each.object.is_individual]


def no_longer_opposite(graph: Graph, relation: str, things: list[Mention], quality: str) -> list[Statement]:
    """What is closed is no longer open."""
    outdated = graph.held(relation, [each.key for each in things], [wordlists.ANTONYMS[quality]])
    return [each.statement._replace(negated=True) for each in outdated]


def consequences(parts: ClauseParts, event: Statement) -> Iterator[Statement]:
    clause, thing = parts.clause, event.object
    if event.relation == OWN and parts.is_asserted:
        parts.grounding.acquired(event.subject, thing)
    if clause.tense == "past" or clause.perfect:
        if thing.name and is_ownable(head_of(thing.key)) and not (thing.is_activity or clause.habitual):
            yield from _new_owner(parts, event)
            yield from _new_holder(parts.grounding.graph, event)
        if not (
            clause.habitual or any(each.is_time and each.mention.key not in TODAY for each in event.details)
        ):
            yield from _new_state(parts.grounding.graph, event)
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
    thing, graph, verb = event.object, parts.grounding.graph, event.relation
    amount = amount_in(parts.clause.object or NOBODY, thing)
    if (
        amount
        and (verb in _PARTING or verb in _ENDING)
        and (left := recounted(graph, event.subject, thing, -amount))
    ):
        yield left
    if verb not in (*_GAINING, *_PARTING):
        return
    former, kind = split_owner(thing.name)
    if event.relation == "give" and former and former.casefold() != event.subject.key:
        return  # it was not theirs to give
    plain = Mention(kind, "" if thing.plural else "a", thing.plural) if former else thing
    for receiver in _receivers(event) or [event.subject] * (event.relation in _GAINING):
        parts.grounding.acquired(receiver, thing)
        # A new car may well replace the old one, where a cat is added to two.
        total = amount and recounted(graph, receiver, thing, amount)
        is_added = total and (total.object.amount != 2 or is_additional(parts.clause.object or NOBODY))
        yield total if total and is_added else Statement(receiver, OWN, plain, wording="have")
    if verb in _PARTING and (former or thing.is_proper) and not amount:
        yield Statement(event.subject, OWN, plain, negated=True, wording="have")


def _new_holder(graph: Graph, event: Statement) -> Iterator[Statement]:
    verb, thing = event.relation, event.object
    if not thing.is_individual:
        return
    places, is_own = gone_from_its_place(graph, thing), split_owner(thing.key)[0] == event.subject.key
    is_taken = verb in _TAKING or (verb in _FETCHING and bool(places))
    holders = _receivers(event) * (verb in _HANDING) or [event.subject] * is_taken
    is_person = head_of(thing.key) in wordlists.PEOPLE | wordlists.FIRST_NAMES
    if not (is_person or (verb == "give" and is_own)):
        yield from (Statement(holder, HAVE, thing, wording="have") for holder in holders)
    if holders or verb in _ENDING:
        yield from places
    if verb in _RELEASING and not is_own:
        yield Statement(event.subject, HAVE, thing, negated=True, wording="have")
    if verb in ("drop", "put down") and out_of_hand(graph, thing):
        yield from (each.statement._replace(subject=thing) for each in graph.held(IS_IN, [event.subject.key]))


def _new_state(graph: Graph, event: Statement) -> Iterator[Statement]:
    thing = event.object if event.object.name else event.subject
    if (state := _RESULTS.get(event.relation)) and thing.is_individual and not thing.is_proper:
        yield Statement(thing, STATE, Mention(state))
        yield from no_longer_opposite(graph, STATE, [thing], state)
    if event.relation in ("die", "pass away", "run away") and not event.object.name:
        yield from _lost_pet(graph, thing)
    if event.relation in _LEAVING and not event.object.name:
        yield from gone_from_its_place(graph, thing)


def _lost_pet(graph: Graph, pet: Mention) -> Iterator[Statement]:
    names = [pet, *(each.subject for each in graph.held(CALLED, None, [pet.key]))]
    for owner, kind in (split_owner(each.name) for each in names):
        if owner and head_of(kind) in wordlists.PETS and len(graph.things_of(owner, head_of(kind))) <= 1:
            yield Statement(Mention(owner), OWN, Mention(kind, "a"), negated=True, wording="have")


def _whereabouts(event: Statement) -> Iterator[Statement]:
    """Who is cooking in the kitchen is in the kitchen, but who is working on the report is not on it."""
    verb, _, preposition = event.wording.partition(" ")
    allowed = wordlists.PLACE_PREPOSITIONS if verb in ("sleep", "hide", "nap") else ("in",)
    for where, place, is_time in (Detail(preposition, event.object), *event.details):
        is_own_room = place.is_individual and head_of(place.key) in {
            "bed",
            *wordlists.WORD_SENSE.kinds["room"],
        }
        if place.key in ("upstairs", "downstairs", "outside") and where in ("", "where"):
            yield Statement(event.subject, IS_IN, place, wording="be")
        elif where in allowed and (place.article == "the" or is_own_room) and not is_time:
            yield Statement(event.subject, IS_IN, place, wording=f"be {where}")
