"""From a clause to statements. Questions take the same path, so whatever can be told can be asked."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ostensive.knowledge.answers import Answer, Answerer
from ostensive.knowledge.claims import Detail, Mention, Statement, head_of, owned_name, split_owner
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import (
    CALLED,
    CAN,
    DISLIKE,
    HAVE,
    IS,
    IS_A,
    IS_IN,
    LIKE,
    LIVE_IN,
    OWN,
    VALUE_PREFIX,
)
from ostensive.language import copula, dictionary, wordlists
from ostensive.language.clause_parts import ClauseParts, is_time, substituted
from ostensive.language.context import Context
from ostensive.language.function_words import FUNCTION_WORDS
from ostensive.language.grounding import Grounding, Position, UnclearError, is_ownable, kind_of, simplified
from ostensive.language.meaning import GAP, Clause, Phrase, pronoun

_INTO = {"to": "in", "into": "in", "onto": "on", "where": ""}
_RECENT = ("today", "this morning", "this afternoon", "this evening", "tonight")
_ARRIVING = ("arrive at", "arrive in", "enter", "reach", "arrive")
_GETTING, _LOSING = ("buy", "adopt", "purchase", "inherit"), ("sell",)


class Interpreter:
    """Interprets one clause."""

    def __init__(
        self, graph: Graph, context: Context, speaker: str | None, this: str | None, *, asking: bool
    ) -> None:
        self.grounding = Grounding(graph, context, speaker, this, asking=asking, relative=self._relative)
        self.answerer = Answerer(graph, self.grounding.roles, wordlists.ANTONYMS, wordlists.USUAL_KINDS)
        self._asks_for_earlier = False
        # The clause denies or judges its object, so leaving out a restriction on it would say too much.
        self._is_general = False

    def statements(self, clause: Clause) -> list[Statement]:
        """What the clause asserts or asks, followed by what it takes for granted."""
        self._asks_for_earlier = clause.habitual or bool({"before", "previously"} & set(clause.adverbs))
        self._is_general = clause.negated or clause.verb in ("hate", "dislike")
        stated = self._stated(clause)
        if self.grounding.asking:
            return stated
        distinct: dict[tuple[str, str, str], Statement] = {}
        for each in (*stated, *self.grounding.implied):
            distinct.setdefault(
                (
                    each.subject.key,
                    OWN if each.relation == HAVE else each.role or each.relation,
                    each.object.key,
                ),
                each,
            )
        return list(distinct.values())

    def answer(self, question: Statement) -> Answer:
        """Where the question as worded finds nothing, tries what people also mean by it."""
        if self._asks_for_earlier and (earlier := self.answerer.earlier(question)).names:
            return earlier
        found = self.answerer.answer(question)
        subject, relations = question.subject, self.grounding.graph.relations
        if found.names:
            return found
        if (present := relations.present(question.relation)) != question.relation:
            now = self.answerer.answer(question._replace(relation=present, tense="present"))
            if now.names not in ((), ("no",)):
                return now
        if (question.relation, question.object.key) == (IS, "married"):
            return self.answerer.answer(Statement(subject, "spouse", Mention(asks="any")))
        if question.object.asks and not subject.asks:
            if question.relation == IS_A:
                return self.answerer.what_is(subject, is_person=question.object.asks == "who")
            if question.relation == f"{VALUE_PREFIX}address":
                return self.answerer.answer(question._replace(relation=LIVE_IN))
            if question.relation == "do":
                return (
                    self.answerer.doings(subject)
                    if question.tense != "present"
                    else self.answerer.occupation(subject)
                )
            if question.relation == CALLED and (names := self.grounding.names_of(subject)):
                return Answer(names)
        return found

    def _stated(self, clause: Clause) -> list[Statement]:
        clause = _plainer(clause)
        if clause.content or not clause.verb or clause.subject is None:
            raise UnclearError(
                "That is about what someone says or thinks, so I haven't kept it."
                if clause.content and not self.grounding.asking
                else "I didn't follow that."
            )
        if (
            clause.verb == "be"
            and clause.object
            and clause.object.determiner == "a"
            and clause.object.clauses
            and not self.grounding.asking
        ):
            if (
                (inner := clause.object.clauses[0]).subject == GAP
                and inner.verb != "be called"
                and not (clause.negated or inner.modal)
            ):
                # "I am a student who needs money"
                plain = clause._replace(object=clause.object._replace(clauses=()))
                return (
                    [*self._stated(plain), *self._stated(inner._replace(subject=clause.subject))]
                    if inner.object or inner.verb != "be"
                    else self._stated(plain._replace(adjuncts=inner.adjuncts + clause.adjuncts))
                )
        if clause.object and (split := _split_by_polarity(clause)):
            return [each for part in split for each in self._stated(part)]
        parts = ClauseParts(clause, self.grounding)
        found = (
            copula.statements(parts)
            if clause.verb.partition(" ")[0] == "be" and not clause.modal
            else _verbal(parts)
        )
        return [parts.finished(each) for each in found]

    def _relative(self, clause: Clause, entities: list[Mention], position: Position) -> list[Mention]:
        grounding = self.grounding
        if not grounding.asking:
            for entity in entities:
                is_individual = (
                    entity.is_proper or bool(split_owner(entity.name)[0]) or entity.article in ("the", "this")
                )
                if (
                    not is_individual
                    and clause.verb != "be called"
                    and (position == "subject" or self._is_general)
                ):
                    # "People who smoke" are not all people, so nothing can be said of "people".
                    raise UnclearError("That is too involved for me; can you say it more simply?")
                is_plain = clause.modal in ("", CAN) and not set(clause.adverbs) & wordlists.HEDGES
                is_aside = (
                    clause.verb == "be"
                    and not clause.object
                    and all(each not in wordlists.PLACE_PREPOSITIONS for each, _ in clause.adjuncts[:1])
                )
                if is_individual and is_plain and not is_aside:
                    with suppress(UnclearError):
                        grounding.implied += [
                            each._replace(implied=True) for each in self._stated(substituted(clause, entity))
                        ]
            return entities
        if any(entity.asks for entity in entities):
            return entities
        questions = [
            each
            for entity in entities
            for each in self._stated(substituted(clause, entity._replace(asks="what", article="the")))
        ]
        found = [name for question in questions for name in self.answerer.answer(question).names]
        if not found:
            raise UnclearError("I don't know which one you mean.")
        return [Mention(name, "the" if name.islower() else "") for name in found]


def _plainer(clause: Clause) -> Clause:
    """Rewrites roundabout verbs: "has got", "goes swimming", "stopped smoking", "can't stand"."""
    verb, thing = clause.verb, clause.object
    if any(
        each.sort == "time" and re.search(r"^yesterday|^last |ago$", each.head.lower())
        for _, each in clause.adjuncts
    ):
        clause = clause._replace(tense="past")  # learners' "he go there yesterday"
    if thing and thing.sort == "activity" and len(thing.clauses) == 1:
        inner = thing.clauses[0]._replace(subject=clause.subject, mood=clause.mood, modal=clause.modal)
        inner = inner._replace(adjuncts=(*inner.adjuncts, *clause.adjuncts))
        if verb == "go" or (verb in ("keep", "start", "begin") and not clause.negated):
            return _plainer(
                inner._replace(negated=clause.negated, tense=clause.tense if verb == "go" else "present")
            )
        if verb in ("stop", "quit") and not (clause.negated or thing.determiner):
            return _plainer(inner._replace(negated=True))
        if verb in ("have", "get") and thing.determiner:
            if inner.verb == "be" or verb == "get":
                raise UnclearError("That isn't a plain fact, so I haven't kept it.")
            return clause._replace(verb="need", perfect=False)
    if (
        verb == "get"
        and thing
        and thing.sort not in ("activity", "quality")
        and (
            clause.perfect
            or (clause.tense == "past" and not thing.is_bare and not thing.owner and is_ownable(thing.head))
            or (clause.tense == "past" and thing.plural and not thing.owner)
        )
    ):
        return clause._replace(verb="have", tense="present", perfect=False)
    if verb in ("stand", "bear") and thing and clause.modal == CAN and clause.negated:
        return clause._replace(verb="hate", modal="", negated=False)
    if (
        verb == "see"
        and clause.perfect
        and clause.mood == "question"
        and thing
        and clause.subject
        and clause.subject.head in ("you", "anyone", "anybody")
    ):
        return Clause("be", thing, adjuncts=(("where", Phrase("where", "wh")),), mood="question")
    if verb == "be" and clause.subject and clause.subject.head == "here" and thing:
        return clause._replace(subject=pronoun("this"))
    if verb == "take" and thing and thing.head == "care" and thing.of:
        return clause._replace(verb="take care of", object=thing.of)
    if verb in ("call", "name") and clause.recipient and thing:
        return clause._replace(verb="be called", subject=clause.recipient, recipient=None, tense="present")
    if verb == "be" and thing and thing.verb:
        for index, (preposition, agent) in enumerate(clause.adjuncts):
            if preposition == "by":
                others = clause.adjuncts[:index] + clause.adjuncts[index + 1 :]
                return clause._replace(verb=thing.verb, subject=agent, object=clause.subject, adjuncts=others)
    if verb == "be" and clause.perfect and not thing and clause.adjuncts and clause.adjuncts[0][0] == "to":
        return clause._replace(verb="visit", object=clause.adjuncts[0][1], adjuncts=clause.adjuncts[1:])
    return clause


def _split_by_polarity(clause: Clause) -> list[Clause]:
    """ "Tea but not coffee" is two clauses, and so is "doesn't like tea or coffee"."""
    thing = clause.object
    assert thing
    if thing.members and (
        (thing.head == "or" and clause.negated) or any(each.negated for each in thing.members)
    ):
        return [clause._replace(object=member) for member in thing.members]
    if thing.negated:
        return [clause._replace(object=thing._replace(negated=False), negated=True)]
    return []


def _verbal(parts: ClauseParts) -> Iterator[Statement]:
    clause, grounding = parts.clause, parts.grounding
    subjects = parts.subjects()
    is_likeness = clause.verb == "like" and clause.tense == "ongoing"
    if not grounding.asking and (is_likeness or not _can_act(parts.subject, subjects[0], clause.verb)):
        raise UnclearError("I didn't follow that.")
    if clause.modal == CAN:
        ability = Phrase(
            sort="activity", determiner="to", clauses=(clause._replace(negated=False, modal=""),)
        )
        for subject, doing in product(subjects, grounding.mentions(ability)):
            yield Statement(subject, CAN, doing, wording=CAN)
    elif clause.verb == "have" and clause.object and clause.tense != "ongoing":
        yield from _having(parts, subjects, clause.object)
    elif placed := list(_placing(parts, subjects)):
        yield from placed
    else:
        found = list(_any_verb(parts, subjects))
        yield from found
        if not grounding.asking and not clause.negated and (clause.tense == "past" or clause.perfect):
            grounding.implied += [each for event in found for each in _outcome(parts, event)]


def _can_act(phrase: Phrase, subject: Mention, verb: str) -> bool:
    """A stray "cool" or "singing" before a verb is no subject of it."""
    if phrase.sort == "activity" or subject.article == "ing":
        return verb not in wordlists.STATE_VERBS
    if (
        verb == "like"
        and phrase.plural
        and phrase.modifiers
        and phrase.is_bare
        and phrase.head in wordlists.COMMON_VERBS
    ):
        return False  # "time flies like an arrow" could be read either way
    if phrase.sort == "number" or (verb == "mean" and phrase.sort == "pronoun"):
        return False
    is_stray = (
        len(phrase.head) < 2 or "ADJ" in dictionary.lemmas(phrase.head) or phrase.head in FUNCTION_WORDS
    )
    return (
        subject.is_proper
        or not phrase.is_bare
        or phrase.plural
        or not (is_stray or (phrase.head.endswith("ing") and verb in wordlists.STATE_VERBS))
    )


def _having(parts: ClauseParts, owners: list[Mention], phrase: Phrase) -> Iterator[Statement]:
    grounding = parts.grounding
    for member in map(simplified, phrase.members or (phrase,)):
        noun = member.of if member.sort == "wh" and member.of else member
        name = copula.name_in(member)
        if grounding.is_role(noun) and name:
            for owner, holder in product(owners, grounding.mentions(name, "person")):
                yield grounding.roles.statement(holder, kind_of(noun), owner)
            continue
        if name:
            names = [
                grounding.mentions(Phrase(noun.head, "entity", entity=grounding.named(each.head)))[0]
                for each in name.members or (name,)
            ]
            yield from (
                each
                for owner, called in product(owners, names)
                for each in grounding.naming(owner, kind_of(noun), called)
            )
            continue
        # To have someone else's thing is not to own it.
        things = grounding.mentions(
            member._replace(determiner="counting") if member.sort == "number" else member
        )
        details = parts.details()
        for owner, thing in product(owners, things):
            kind = Phrase(head_of(thing.key))
            can_own = is_ownable(kind.head) and not (
                grounding.is_role(kind)
                or split_owner(thing.key)[0] not in ("", owner.key)
                or member.determiner == "the"
                or (details and thing.article != "a")
            )
            is_part = bool(split_owner(owner.name)[0] or owner.article) and not grounding.is_role(
                parts.subject
            )
            yield Statement(
                owner, OWN if can_own and not is_part else HAVE, thing, details=details, wording="have"
            )
            if not parts.clause.negated and parts.clause.tense != "past":
                grounding.individual(owner, thing)
                if not (
                    thing.is_proper
                    or split_owner(thing.name)[0]
                    or thing.article == "the"
                    or grounding.asking
                ):
                    owned = Phrase(
                        sort="entity",
                        entity=Mention(owned_name(owner.name, thing.name), plural=thing.plural),
                        clauses=member.clauses,
                    )
                    grounding.mentions(owned) if member.clauses else None


def _placing(parts: ClauseParts, subjects: list[Mention]) -> Iterator[Statement]:
    """Verbs that leave someone or something in a place: "went to", "entered", "put ... on", "is lying on"."""
    clause, grounding = parts.clause, parts.grounding
    verb, thing = clause.verb, clause.object
    times = [phrase for _, phrase in clause.adjuncts if is_time(phrase)]
    is_done = (clause.tense == "past" or clause.perfect) and not (
        clause.habitual or {"once", "ever", "before"} & set(clause.adverbs)
    )
    places = [
        (_INTO.get(preposition, preposition), phrase)
        for preposition, phrase in clause.adjuncts
        if (preposition in _INTO or preposition in wordlists.PLACE_PREPOSITIONS)
        and phrase.head
        and not is_time(phrase)
        if preposition != "by" or verb not in wordlists.MOVING_VERBS
    ]
    goes_to = any(preposition in _INTO for preposition, _ in clause.adjuncts)
    if (
        verb in ("enter", "reach", "leave")
        and thing
        and not places
        and is_done
        and thing.sort != "activity"
        and not thing.owner
    ):
        places, thing = [("in", thing)], None
    elif thing:
        is_done = (
            (is_done or verb == "keep" or verb == "put")
            and verb in wordlists.PLACING_VERBS
            and thing.sort != "activity"
        )
    elif verb in wordlists.RESTING_VERBS:
        is_done = clause.tense == "ongoing"
    else:
        is_done = is_done and (verb == "arrive" or (verb in wordlists.MOVING_VERBS and goes_to))
    is_dated = any(time.head not in _RECENT for time in times)
    is_moving_house = verb == "move" and not thing and bool(places) and places[0][1].sort == "name"
    if (
        not (is_done and places)
        or clause.negated
        or (is_dated and not is_moving_house)
        or parts.subject.sort == "wh"
        and thing
    ):
        return
    preposition, phrase = places[0]
    movers = grounding.mentions(thing) if thing else subjects
    for mover, place in product(movers, parts.places(phrase)):
        if is_moving_house and not grounding.asking:
            yield parts.as_is(Statement(mover, LIVE_IN, place, wording=LIVE_IN))
        else:
            has_left = verb == "leave" and not thing
            yield parts.as_is(Statement(mover, IS_IN, place, has_left, wording=f"be {preposition}".strip()))


def _any_verb(parts: ClauseParts, subjects: list[Mention]) -> Iterator[Statement]:
    clause, grounding = parts.clause, parts.grounding
    wording, thing = parts.with_particles(clause.verb), clause.object
    position = "object"
    if (
        thing
        and thing.sort == "activity"
        and (grounding.graph.relations.worded(wording) or ("",))[0] in (LIKE, DISLIKE)
    ):
        thing = thing._replace(determiner="")  # "likes to swim" is "likes swimming"
    if not thing and (found := parts.take_complement(wording)):
        preposition, thing = found
        wording = f"{wording} {preposition}"
        position = (
            "place"
            if preposition in wordlists.PLACE_PREPOSITIONS or preposition in ("to", "from", "where")
            else "object"
        )
    if thing:
        things = parts.places(thing) if position == "place" else grounding.mentions(thing)
    else:
        things = [Mention()]
        subject = parts.subject
        is_odd = subject.is_bare and (subject.modifiers or not subject.plural) and not subjects[0].is_proper
        if not grounding.asking and (
            is_odd or clause.verb in wordlists.SAYING_VERBS | wordlists.INFINITIVE_VERBS | {"do"}
        ):
            raise UnclearError("I didn't follow that.")
    recipients = (
        tuple(
            Detail("to" if clause.verb not in ("buy", "make", "cook", "get") else "for", each)
            for each in grounding.mentions(clause.recipient, "person")
        )
        if clause.recipient
        else ()
    )
    details = (*recipients, *parts.details())
    for subject, each in product(subjects, things):
        if each == subject and thing and thing.is_pronoun("each other"):
            continue
        statement = parts.worded(subject, wording, each)._replace(details=details)
        if statement.relation == OWN and not clause.negated:
            grounding.individual(statement.subject, statement.object)
        yield statement
        if clause.tense == "ongoing" and not clause.negated:  # "Tom is cooking in the kitchen"
            allowed = wordlists.PLACE_PREPOSITIONS if clause.verb in ("sleep", "hide", "nap") else ("in",)
            grounding.implied += [
                Statement(subject, IS_IN, place, wording=f"be {preposition}", implied=True)
                for preposition, place, _ in (Detail(wording.partition(" ")[2], each), *details)
                if preposition in allowed
                and place.article == "the"
                and head_of(place.key) not in wordlists.TIME_NOUNS
            ]
        if clause.verb == "teach" and clause.tense != "past" and not clause.negated:
            pupils = [each.mention for each in recipients] or [each] * (
                each.is_proper and each.key not in wordlists.NATIONALITIES
            )
            grounding.implied += [
                grounding.roles.statement(subject, "teacher", pupil)._replace(implied=True)
                for pupil in pupils
            ]


def _outcome(parts: ClauseParts, event: Statement) -> Iterator[Statement]:
    """Who owns a thing after it was bought, sold or given."""
    thing = event.object
    receivers = [
        each.mention for each in event.details if each.preposition in ("to", "for") and each.mention.is_proper
    ]
    owner, kind = split_owner(thing.name)
    if not thing.name or not is_ownable(head_of(thing.key)) or thing.article in ("to", "ing"):
        return
    plain = Mention(kind, "" if thing.plural else "a", thing.plural) if owner else thing
    if event.relation in (*_GETTING, *_LOSING, "give"):
        for receiver in receivers or [event.subject] * (event.relation in _GETTING):
            yield Statement(receiver, OWN, plain, wording="have", implied=True)
            parts.grounding.individual(receiver, thing)
    if event.relation in (*_LOSING, "give", "give away") and (owner or thing.is_proper):
        implied = parts.grounding.implied
        implied[:] = [
            each
            for each in implied
            if each.relation != OWN or each.object.key != plain.key or each.subject.key != event.subject.key
        ]
        yield Statement(event.subject, OWN, plain, negated=True, wording="have", implied=True)
