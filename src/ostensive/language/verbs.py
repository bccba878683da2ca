"""What verbs other than "be" say: ability, having, moving, or a relation of the verb's own."""

from collections.abc import Iterator
from itertools import product

from ostensive.knowledge.claims import Detail, Mention, Statement, head_of, split_owner
from ostensive.knowledge.relations import CAN, DISLIKE, HAVE, IS_IN, LIKE, LIVE_IN, OWN
from ostensive.language import dictionary, namesakes, wordlists
from ostensive.language.amounts import is_additional, recounted
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.consequences import TODAY, consequences, gone_from_its_place, out_of_hand
from ostensive.language.meaning import Phrase, entity, pronoun
from ostensive.language.misreadings import can_act, is_misread
from ostensive.language.phrases import is_first_name, is_ownable, is_time, kind_of, name_in, simplified
from ostensive.language.replies import UnclearError

_TOWARDS = {"to": "in", "into": "in", "onto": "on", "where": ""}
_ENDING_UP = dict.fromkeys(("fall", "jump", "climb", "hop"), ("in", "on", "under", "behind", "inside")) | {
    "go": ("in", "under", "behind", "inside", "outside")
}
# One gets "to school", but "got to dress up" names no place.
_VENUES = (
    "work",
    "school",
    "home",
    "bed",
    "church",
    "town",
    "class",
    "upstairs",
    "downstairs",
    "outside",
    "garden",
    "park",
    "inside",
)
_DONE_FOR = ("buy", "make", "cook", "get")


def statements(parts: ClauseParts) -> list[Statement]:
    clause = parts.clause
    if is_misread(parts) and not parts.grounding.asking:
        raise UnclearError
    is_by_someone = parts.subject.head in ("someone", "somebody") and clause.object and not clause.modal
    if is_by_someone and not parts.grounding.asking and (placed := list(_placing(parts, []))):
        return placed
    subjects = parts.subjects()
    if not (parts.grounding.asking or can_act(parts, subjects[0])):
        raise UnclearError
    if clause.modal == CAN:
        ability = Phrase(
            sort="activity", determiner="to", clauses=(clause._replace(negated=False, modal=""),)
        )
        pairs = product(subjects, parts.grounding.mentions(ability))
        return [Statement(subject, CAN, doing, wording=CAN) for subject, doing in pairs]
    if clause.verb == "have" and clause.object and clause.tense != "ongoing":
        things = map(simplified, simplified(clause.object).members or (clause.object,))
        return [each for thing in things for each in _having(parts, subjects, thing)]
    return list(_placing(parts, subjects)) or list(_any_verb(parts, subjects))


def _having(parts: ClauseParts, owners: list[Mention], phrase: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    within = [
        word for word, each in parts.adjuncts if each.is_pronoun("it") and word in ("in", "on", "inside")
    ]
    if within and not parts.is_being(parts.subject):  # "the box has pens in it"
        for thing, owner in product(grounding.mentions(phrase), owners):
            yield Statement(thing, IS_IN, owner, wording=f"be {within[0]}")
        return
    if name := name_in(phrase):
        names = [grounding.named(each.head) for each in name.members or (name,)]
        more = tuple(each for each in phrase.clauses if each.verb != "be called")
        for owner, called in product(owners, names):
            is_role = grounding.is_role(phrase)
            bearer = called if is_role else namesakes.bearer(grounding.graph, owner, kind_of(phrase), called)
            grounding.topics.note(phrase._replace(plural=False), [bearer], "object")
            if is_role:
                yield grounding.roles.statement(called, kind_of(phrase), owner)
            else:
                yield from grounding.naming(owner, kind_of(phrase), called)
            grounding.mentions(entity(bearer)._replace(clauses=more))
        return
    if phrase.sort == "number":  # "I have two"
        phrase = Phrase("ones", number=phrase.head)
        parts.adjuncts = [each for each in parts.adjuncts if each != ("of", pronoun("they"))]
    things, details = grounding.mentions(phrase), parts.details()
    for owner, thing in product(owners, things):
        is_more = parts.is_asserted and is_additional(phrase)
        if is_more and (total := recounted(grounding.graph, owner, thing, thing.amount or 0)):
            yield total
            continue
        yield Statement(
            owner, OWN if _is_owned(owner, thing, details) else HAVE, thing, details=details, wording="have"
        )
        if parts.is_asserted and thing.is_individual and parts.is_being(parts.subject) and not details:
            grounding.imply(*gone_from_its_place(grounding.graph, thing))
        if parts.is_asserted and (owned := grounding.acquired(owner, thing)) != thing and phrase.clauses:
            grounding.mentions(entity(owned)._replace(clauses=phrase.clauses))


def _is_owned(owner: Mention, thing: Mention, details: tuple[Detail, ...]) -> bool:
    """One does not own someone else's pen by having it, nor eggs by having them for lunch, nor a car its wheels."""
    is_borrowed = thing.is_definite or split_owner(thing.key)[0] not in ("", owner.key)
    is_part = owner.is_individual and not owner.is_proper and is_ownable(head_of(owner.key))
    is_occasion = bool(details) and thing.article != "a"
    return is_ownable(head_of(thing.key)) and not (is_borrowed or is_part or is_occasion)


def _placing(parts: ClauseParts, subjects: list[Mention]) -> Iterator[Statement]:
    """Verbs that leave someone or something in a place: "went to", "entered", "put ... on", "is lying on"."""
    clause, grounding = parts.clause, parts.grounding
    verb, thing = clause.verb, clause.object
    places = [
        (preposition, phrase)
        for preposition, phrase in clause.adjuncts
        if preposition in _TOWARDS or (preposition in wordlists.PLACE_PREPOSITIONS and preposition != "by")
        if not (phrase.is_particle or is_time(phrase))
    ]
    is_exit = verb == "leave" and not places
    if (
        thing
        and verb in ("enter", "reach", "leave")
        and not (places or thing.owner or thing.sort == "activity")
        and not (is_first_name(thing) or thing.is_pronoun("i", "we", "you", "he", "she"))
    ):
        places, thing = [("in", thing)], None
    if not places or clause.negated or not _ends_in_place(parts, thing):
        return
    said_with, phrase = places[0]
    preposition = _TOWARDS.get(said_with, said_with)
    is_person = is_first_name(phrase) or (grounding.is_role(phrase) and bool(phrase.owner))
    if (
        phrase.head in wordlists.NO_PLACES
        or simplified(phrase).head in wordlists.NO_PLACES
        or (is_person and preposition == "in")
    ):
        return
    is_no_place = verb == "get" or (dictionary.verb_readings(phrase.head) and thing is None) or phrase.plural
    is_schooling = phrase.head in ("college", "university") or (
        phrase.head == "school" and any(word in ("for", "in") for word, _ in clause.adjuncts)
    )
    if phrase.is_bare and (is_schooling or (is_no_place and phrase.words not in _VENUES)):
        return
    preposition = "at" if phrase.is_bare and phrase.head in ("work", "school") else preposition
    is_new_home = verb == "move" and thing is None and phrase.sort == "name"
    if not is_new_home and any(is_time(each) and each.head not in TODAY for _, each in clause.adjuncts):
        return  # "went to Spain last year" does not say where one is now
    wording = " ".join([verb, *(word for word, each in clause.adjuncts if each.is_particle)])
    movers = grounding.mentions(thing) if thing else subjects
    if thing and grounding.asking and _asks_after_deed(parts, subjects, movers, phrase):
        return
    for mover, place in product(movers, parts.after("in", phrase)):
        if is_new_home and not grounding.asking:
            yield parts.as_is(Statement(mover, LIVE_IN, place, wording=LIVE_IN))
        else:
            yield parts.as_is(Statement(mover, IS_IN, place, is_exit, wording=f"be {preposition}".strip()))
            grounding.imply(*out_of_hand(grounding.graph, mover))
        for doer in subjects if thing else ():
            deed = parts.worded(doer, wording, mover)._replace(details=(Detail(said_with, place),))
            grounding.imply(parts.finished(deed))


def _asks_after_deed(parts: ClauseParts, doers: list[Mention], things: list[Mention], place: Phrase) -> bool:
    """ "Did Tom put it there?" is about what Tom did, but "where did I put it?" seeks the thing."""
    if place.sort == "wh" and parts.subject.is_pronoun("i", "we"):
        return False
    whose = [each.key for each in doers] if place.sort == "wh" else None
    return bool(parts.grounding.graph.held(parts.clause.verb, whose, [each.key for each in things]))


def _ends_in_place(parts: ClauseParts, thing: Phrase | None) -> bool:
    clause, verb = parts.clause, parts.clause.verb
    is_long_ago = clause.habitual or not {"once", "ever", "before", "together"}.isdisjoint(clause.adverbs)
    is_done = (clause.tense == "past" or clause.perfect) and not is_long_ago
    if thing:
        is_object = (
            thing.sort != "activity" and parts.subject.sort != "wh" and thing.head not in wordlists.ATTRIBUTES
        )
        is_led = verb in ("walk", "drive", "lead") and any(word == "to" for word, _ in clause.adjuncts)
        if is_led:
            return is_object and is_done and not thing.number
        return is_object and verb in wordlists.PLACING_VERBS and (is_done or verb in ("keep", "put"))
    if verb == "live":  # "the torch lives in the drawer"
        is_thing = is_ownable(parts.subject.head) and not (
            parts.is_being(parts.subject) or parts.subject.is_bare
        )
        return is_thing and clause.tense == "present" and clause.adjuncts[0][1].determiner == "the"
    if verb in wordlists.RESTING_VERBS:
        is_fixture = (
            clause.tense == "present"
            and parts.subject.determiner == "the"
            and not parts.is_being(parts.subject)
        )
        return (clause.tense == "ongoing" or is_fixture) and all(
            word not in ("to", "for") for word, _ in clause.adjuncts
        )
    goes_there = verb in wordlists.MOVING_VERBS and any(
        word in _TOWARDS
        or (word in _ENDING_UP.get(verb, ("under", "behind", "inside")) and not place.is_bare)
        for word, place in clause.adjuncts
    )
    return is_done and (goes_there or verb == "arrive" or clause.object is not None)


def _any_verb(parts: ClauseParts, subjects: list[Mention]) -> Iterator[Statement]:
    clause, grounding = parts.clause, parts.grounding
    wording, things = _complement(parts, parts.with_particles(clause.verb), subjects[0])
    recipients = grounding.mentions(clause.recipient, "owner") if clause.recipient else []
    towards = "for" if clause.verb in _DONE_FOR else "to"
    details = (*(Detail(towards, each) for each in recipients), *parts.details())
    is_mutual = clause.object is not None and clause.object.is_pronoun("each other")
    for subject, thing in product(subjects, things):
        if not (is_mutual and subject == thing):
            statement = parts.worded(subject, wording, thing)._replace(details=details)
            yield statement
            if not (grounding.asking or clause.negated):
                grounding.imply(*consequences(parts, statement))


def _complement(parts: ClauseParts, verb: str, subject: Mention) -> tuple[str, list[Mention]]:
    """The verb with any preposition that completes it, and its objects."""
    grounding, thing = parts.grounding, parts.clause.object
    if thing:
        relation, _ = grounding.graph.relations.worded(verb) or ("", False)
        if thing.sort == "activity" and relation in (LIKE, DISLIKE):
            thing = thing._replace(determiner="")  # "likes to swim" is "likes swimming"
        return verb, grounding.mentions(thing)
    if found := parts.take_complement(verb):
        return f"{verb} {found[0]}", parts.after(*found)
    # With no object, a chance run of nouns looks much like a sentence.
    phrase = parts.subject
    is_odd = phrase.is_bare and (phrase.modifiers or not phrase.plural) and not subject.is_proper
    is_odd = is_odd or not (
        parts.adjuncts
        or subject.plural
        or parts.is_being(phrase)
        or phrase.is_pronoun("it")
        or parts.clause.tense != "present"
        or parts.clause.negated
        or (verb == "work" and not phrase.is_bare)
    )
    needs_more = verb in wordlists.SAYING_VERBS or verb in wordlists.INFINITIVE_VERBS or verb == "do"
    if (is_odd or needs_more) and not grounding.asking:
        raise UnclearError
    return verb, [Mention()]
