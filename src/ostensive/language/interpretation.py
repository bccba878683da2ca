"""From a clause to statements. Questions take the same path, so whatever can be told can be asked."""

from collections.abc import Iterator
from itertools import product

from ostensive.knowledge.answers import Answer, Answerer
from ostensive.knowledge.claims import Detail, Mention, Statement, split_owner
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import CALLED, CAN, DISLIKE, HAVE, IS_A, IS_IN, LIKE, LIVE_IN, OWN
from ostensive.language import copula, dictionary, wordlists
from ostensive.language.clause_parts import ClauseParts, is_time, substituted
from ostensive.language.context import Context
from ostensive.language.grounding import Grounding, UnclearError, kind_of, simplified
from ostensive.language.meaning import Clause, Phrase

_INTO = {"to": "in", "into": "in", "onto": "on", "where": ""}
_RECENT = ("today", "this morning", "this afternoon", "this evening", "tonight")
_ARRIVING = ("arrive at", "arrive in", "enter", "reach", "arrive")
_GETTING, _LOSING = ("buy", "adopt", "purchase", "inherit"), ("sell",)


class Interpreter:
    """Interprets one clause."""

    def __init__(self, graph: Graph, context: Context, speaker: str | None, this: str | None, *, asking: bool) -> None:
        self.grounding = Grounding(graph, context, speaker, this, asking=asking, relative=self._relative)
        self.answerer = Answerer(graph, self.grounding.roles, wordlists.ANTONYMS)

    def statements(self, clause: Clause) -> list[Statement]:
        """What the clause asserts or asks, followed by what it takes for granted."""
        stated = self._stated(clause)
        if self.grounding.asking:
            return stated
        said = {(each.subject.key, each.relation, each.object.key) for each in stated}
        implied = [each for each in self.grounding.implied if (each.subject.key, each.relation, each.object.key) not in said]
        return list(dict.fromkeys([*stated, *implied]))

    def answer(self, question: Statement) -> Answer:
        """Where the question as worded finds nothing, tries what people also mean by it."""
        found = self.answerer.answer(question)
        subject, relations = question.subject, self.grounding.graph.relations
        if found.names:
            return found
        present = next((each.name for each in relations.all() if each.past == question.relation), None)
        if present and (now := self.answerer.answer(question._replace(relation=present, tense="present"))).names != ("no",) and now.names:
            return now
        if question.object.asks and not subject.asks:
            if question.relation == IS_A:
                return self.answerer.what_is(subject, is_person=question.object.asks == "who")
            if question.relation == "do":
                return self.answerer.doings(subject) if question.tense != "present" else self.answerer.occupation(subject)
            if question.relation == CALLED and (names := self.grounding.names_of(subject)):
                return Answer(names)
        return found

    def _stated(self, clause: Clause) -> list[Statement]:
        clause = _plainer(clause)
        if clause.content or not clause.verb or clause.subject is None:
            raise UnclearError("That is about what someone says or thinks, so I haven't kept it." if clause.content and not self.grounding.asking else "I didn't follow that.")
        if clause.object and (split := _split_by_polarity(clause)):
            return [each for part in split for each in self._stated(part)]
        parts = ClauseParts(clause, self.grounding)
        found = copula.statements(parts) if clause.verb.partition(" ")[0] == "be" and not clause.modal else _verbal(parts)
        return [parts.finished(each) for each in found]

    def _relative(self, clause: Clause, entities: list[Mention]) -> list[Mention]:
        grounding = self.grounding
        if not grounding.asking:
            for entity in entities:
                if entity.plural and not entity.article and not split_owner(entity.name)[0] and not entity.number:
                    raise UnclearError("That is too involved for me; can you say it more simply?")
                if clause.modal in ("", CAN) and not set(clause.adverbs) & wordlists.HEDGES:
                    grounding.implied += [each._replace(implied=True) for each in self._stated(substituted(clause, entity))]
            return entities
        if any(entity.asks for entity in entities):
            return entities
        questions = [each for entity in entities for each in self._stated(substituted(clause, entity._replace(asks="what", article="the")))]
        found = [name for question in questions for name in self.answerer.answer(question).names]
        if not found:
            raise UnclearError("I don't know which one you mean.")
        return [Mention(name, "the" if name.islower() else "") for name in found]


def _plainer(clause: Clause) -> Clause:
    """Rewrites roundabout verbs: "has got", "goes swimming", "stopped smoking", "can't stand"."""
    verb, thing = clause.verb, clause.object
    if thing and thing.sort == "activity" and len(thing.clauses) == 1:
        inner = thing.clauses[0]._replace(subject=clause.subject, mood=clause.mood, modal=clause.modal)
        inner = inner._replace(adjuncts=(*inner.adjuncts, *clause.adjuncts))
        if verb == "go" or (verb in ("keep", "start", "begin") and not clause.negated):
            return _plainer(inner._replace(negated=clause.negated, tense=clause.tense if verb == "go" else "present"))
        if verb in ("stop", "quit") and not (clause.negated or thing.determiner):
            return _plainer(inner._replace(negated=True))
        if verb in ("have", "get") and thing.determiner:
            return clause._replace(verb="need", tense="present" if verb == "get" else clause.tense, perfect=False)
    if verb == "get" and thing and (clause.perfect or (clause.tense == "past" and thing.head not in wordlists.UNOWNABLE)):
        return clause._replace(verb="have", tense="present", perfect=False)
    if verb in ("stand", "bear") and thing and clause.modal == CAN and clause.negated:
        return clause._replace(verb="hate", modal="", negated=False)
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
    if thing.members and ((thing.head == "or" and clause.negated) or any(each.negated for each in thing.members)):
        return [clause._replace(object=member) for member in thing.members]
    if thing.negated:
        return [clause._replace(object=thing._replace(negated=False), negated=True)]
    return []


def _verbal(parts: ClauseParts) -> Iterator[Statement]:
    clause, grounding = parts.clause, parts.grounding
    subjects = parts.subjects()
    if clause.modal == CAN:
        ability = Phrase(sort="activity", determiner="to", clauses=(clause._replace(negated=False, modal=""),))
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
            member = name._replace(members=tuple(noun._replace(clauses=(), called=each.words) for each in name.members)) if name.members else noun._replace(clauses=(), called=name.words)
        # To have someone else's thing is not to own it.
        is_ownable = not (noun.head in wordlists.UNOWNABLE or grounding.is_role(noun) or member.owner or member.determiner == "the")
        details = parts.details()
        for owner, thing in product(owners, grounding.mentions(member)):
            is_part = bool(split_owner(owner.name)[0] or owner.article) and not grounding.is_role(parts.subject)
            yield Statement(owner, OWN if is_ownable and not is_part else HAVE, thing, details=details, wording="have")
            if not parts.clause.negated and parts.clause.tense != "past":
                grounding.individual(owner, thing)


def _placing(parts: ClauseParts, subjects: list[Mention]) -> Iterator[Statement]:
    """Verbs that leave someone or something in a place: "went to", "entered", "put ... on", "is lying on"."""
    clause, grounding = parts.clause, parts.grounding
    verb, thing = clause.verb, clause.object
    times = [phrase for _, phrase in clause.adjuncts if is_time(phrase)]
    is_done = (clause.tense == "past" or clause.perfect) and "once" not in clause.adverbs
    places = [
        (_INTO.get(preposition, preposition), phrase)
        for preposition, phrase in clause.adjuncts
        if (preposition in _INTO or preposition in wordlists.PLACE_PREPOSITIONS) and phrase.head and not is_time(phrase)
        if preposition != "by" or verb not in wordlists.MOVING_VERBS
    ]
    goes_to = any(preposition in _INTO for preposition, _ in clause.adjuncts)
    if verb in ("enter", "reach", "leave") and thing and not places and is_done and thing.sort != "activity" and not thing.owner:
        places, thing = [("in", thing)], None
    elif thing:
        is_done = (is_done or verb == "keep" or verb == "put") and verb in wordlists.PLACING_VERBS and thing.sort != "activity"
    elif verb in wordlists.RESTING_VERBS:
        is_done = clause.tense == "ongoing"
    else:
        is_done = is_done and (verb == "arrive" or (verb in wordlists.MOVING_VERBS and goes_to))
    is_dated = any(time.head not in _RECENT for time in times)
    is_moving_house = verb == "move" and not thing and bool(places) and (places[0][1].sort == "name" or places[0][1].head == "where")
    if not (is_done and places) or clause.negated or (is_dated and not is_moving_house) or parts.subject.sort == "wh" and thing:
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
    if thing and thing.sort == "activity" and (grounding.graph.relations.worded(wording) or ("",))[0] in (LIKE, DISLIKE):
        thing = thing._replace(determiner="")  # "likes to swim" is "likes swimming"
    if not thing and (found := parts.take_complement(wording)):
        preposition, thing = found
        wording = f"{wording} {preposition}"
        position = "place" if preposition in wordlists.PLACE_PREPOSITIONS or preposition in ("to", "from", "where") else "object"
    if thing:
        things = parts.places(thing) if position == "place" else grounding.mentions(thing)
    else:
        things = [Mention()]
        subject = parts.subject
        if not grounding.asking and subject.is_bare and (subject.modifiers or not subject.plural) and not subjects[0].is_proper:
            raise UnclearError("I didn't follow that.")
    recipients = tuple(Detail("to" if clause.verb not in ("buy", "make", "cook", "get") else "for", each) for each in grounding.mentions(clause.recipient, "person")) if clause.recipient else ()
    details = (*recipients, *parts.details())
    for subject, each in product(subjects, things):
        statement = parts.worded(subject, wording, each)._replace(details=details)
        if statement.relation == OWN and not clause.negated:
            grounding.individual(statement.subject, statement.object)
        yield statement
        if clause.verb == "teach" and clause.tense != "past" and not clause.negated:
            pupils = [each.mention for each in recipients] or [each] * (each.is_proper and each.key not in wordlists.NATIONALITIES)
            grounding.implied += [grounding.roles.statement(subject, "teacher", pupil)._replace(implied=True) for pupil in pupils]


def _outcome(parts: ClauseParts, event: Statement) -> Iterator[Statement]:
    """Who owns a thing after it was bought, sold or given."""
    thing = event.object
    receivers = [each.mention for each in event.details if each.preposition in ("to", "for") and each.mention.is_proper]
    owner, kind = split_owner(thing.name)
    if not thing.name or kind in wordlists.UNOWNABLE or thing.article in ("to", "ing"):
        return
    plain = Mention(kind, "" if thing.plural else "a", thing.plural) if owner else thing
    if event.relation in (*_GETTING, *_LOSING, "give"):
        for receiver in receivers or [event.subject] * (event.relation in _GETTING):
            yield Statement(receiver, OWN, plain, implied=True)
            parts.grounding.individual(receiver, thing)
    if event.relation in (*_LOSING, "give", "give away") and (owner or thing.is_proper):
        implied = parts.grounding.implied
        implied[:] = [each for each in implied if each.relation != OWN or each.object.key != plain.key or each.subject.key != event.subject.key]
        yield Statement(event.subject, OWN, plain, negated=True, implied=True)
