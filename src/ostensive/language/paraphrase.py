"""Roundabout clauses as plainer ones: "has got", "goes swimming", "stopped smoking", "can't stand"."""

import re

from ostensive.language import dictionary, replies, wordlists
from ostensive.language.meaning import (
    GAP,
    NOBODY,
    PARTICLE,
    WHERE,
    Clause,
    Phrase,
    activity,
    predicate,
    pronoun,
)
from ostensive.language.phrases import is_first_name, is_name, is_ownable, is_time
from ostensive.language.replies import UnclearError

_PAST_TIME = re.compile(r"^yesterday|^last |ago$", re.IGNORECASE)
_RECENT = ("today", "yesterday", "last week", "last month", "this week", "this month", "this year")


def plainer(clause: Clause) -> list[Clause]:
    is_dated = any(each.sort == "time" and _PAST_TIME.search(each.head) for _, each in clause.adjuncts)
    if is_dated and (clause.object or NOBODY).head not in wordlists.MARITAL:
        clause = clause._replace(tense="past")  # learners' "he go there yesterday"
    thing = clause.object
    if clause.verb == "give" and not thing and [word for word, _ in clause.adjuncts] == ["up"]:
        clause = clause._replace(verb="quit", object=(thing := clause.adjuncts[0][1]), adjuncts=())
    pair = (clause.subject or NOBODY).members
    if clause.verb in ("break", "split") and clause.adjuncts == (("up", PARTICLE),) and len(pair) == 2:
        clause = clause._replace(
            verb="break", subject=pair[0], adjuncts=(*clause.adjuncts, ("with", pair[1]))
        )
    if clause.verb in ("quit", "stop") and thing and thing.is_bare and thing.words.endswith("ing"):
        doings = [lemma for lemma, _ in dictionary.verb_readings(thing.words)]
        thing = activity(predicate(doings[0])) if doings else thing
    if clause.verb == "be":
        clause = _plainer_be(clause)
    elif thing and thing.sort == "activity" and len(thing.clauses) == 1:
        clause = _without_helper(clause, thing)
    elif clause.verb == "work" and "together" in clause.adverbs and not (thing or clause.adjuncts):
        clause = clause._replace(verb="be", object=Phrase("colleague", plural=True))
    elif thing:
        clause = _plainer_verb(clause, thing)
    elif (
        clause.verb == "run"
        and [word for word, _ in clause.adjuncts] == ["out of"]
        and clause.adjuncts[0][1].is_bare
    ):
        if clause.tense == "past" or clause.perfect:
            clause = _plainer_be(clause._replace(verb="be", tense="present", perfect=False))
    elif clause.verb == "get" and "back" in clause.adverbs:
        clause = clause._replace(verb="return")
    elif clause.verb == "care" and clause.negated and [word for word, _ in clause.adjuncts] == ["for"]:
        clause = clause._replace(verb="like", object=clause.adjuncts[0][1], adjuncts=())
    clause = _as_classmates(_as_new_time(clause))
    parts = [part for whole in _split_by_adjunct(clause) for part in _split_by_polarity(whole)]
    return [each for part in parts for each in _split_job(part) or _split_relative(part)]


def _without_helper(clause: Clause, doing: Phrase) -> Clause:
    inner = doing.clauses[0]._replace(subject=clause.subject, mood=clause.mood, modal=clause.modal)
    inner = inner._replace(adjuncts=(*inner.adjuncts, *clause.adjuncts))
    match clause.verb:
        case "go":
            return inner._replace(negated=clause.negated, tense=clause.tense)
        case "keep" | "start" | "begin" | "happen" if not clause.negated:
            return inner
        case "do" if inner.verb == "do" or "just" in inner.adverbs:  # "doing well just reading"
            return inner._replace(negated=clause.negated, tense=clause.tense)
        case "stop" | "quit" if not (clause.negated or doing.determiner):
            since = [each for each in inner.adjuncts if _PAST_TIME.search(each[1].head)]
            return inner._replace(
                negated=True, adjuncts=tuple(each for each in inner.adjuncts if each not in since)
            )
        case "have" | "get" if doing.determiner:
            if inner.verb == "be" or clause.verb == "get":
                raise UnclearError(replies.UNREAL)
            return clause._replace(verb="need", perfect=False)
    return clause


def _plainer_verb(clause: Clause, thing: Phrase) -> Clause:
    asker = (clause.subject or NOBODY).head if clause.mood == "question" else ""
    match clause.verb:
        case "get" if (
            thing.sort != "quality"
            and not thing.is_pronoun("you")
            and not clause.recipient
            and (clause.perfect or (clause.tense == "past" and _is_gain(thing)))
        ):
            lasting = tuple(each for each in clause.adjuncts if clause.perfect or not is_time(each[1]))
            return clause._replace(verb="have", tense="present", perfect=False, adjuncts=lasting)
        case "stand" | "bear" if clause.modal == "can" and clause.negated:
            return clause._replace(verb="hate", modal="", negated=False)
        case "include" if (clause.subject or NOBODY).head == "hobby":
            return clause._replace(verb="be")
        case "live" if is_name(thing):  # learners' "Wang live Beijing"
            return clause._replace(object=None, adjuncts=(("in", thing), *clause.adjuncts))
        case "take" if thing.head == "care" and thing.of:
            return clause._replace(verb="take care of", object=thing.of)
        case "call" | "name" if clause.recipient:
            return clause._replace(
                verb="be called", subject=clause.recipient, recipient=None, tense="present"
            )
        case "turn" if (
            thing.sort == "number"
            and clause.tense == "past"
            and all(each.head in _RECENT for _, each in clause.adjuncts)
        ):
            return clause._replace(verb="be", tense="present", adjuncts=())
        case "become" if (
            (clause.tense == "past" or clause.perfect) and clause.mood != "question" and not clause.negated
        ):
            return clause._replace(verb="be", tense="present", perfect=False, adjuncts=())
        case "see" if clause.perfect and asker in ("you", "anyone", "anybody"):
            return Clause("be", thing, adjuncts=WHERE, mood="question")
        case "find" if clause.adjuncts == WHERE and clause.tense == "present" and asker:
            return Clause("be", thing, adjuncts=WHERE, mood="question")
    return clause


def _is_gain(thing: Phrase) -> bool:
    """ "I got a dog", but not "I got lunch" or "I got my dog"."""
    return not thing.owner and is_ownable(thing.head) and (thing.plural or not thing.is_bare)


def _plainer_be(clause: Clause) -> Clause:
    thing, (preposition, first) = clause.object, (*clause.adjuncts, ("", NOBODY))[0]
    if thing is None and preposition == "to" and clause.perfect:
        return clause._replace(verb="visit", object=first, adjuncts=clause.adjuncts[1:])
    if thing is None and preposition == "out of" and (first.plural or first.head in wordlists.MASS_NOUNS):
        return clause._replace(verb="have", object=first, adjuncts=(), negated=not clause.negated)
    if thing and thing.head in wordlists.MARITAL and clause.mood != "question":
        # "Got married in May" leaves them married now, not married in May.
        clause = clause._replace(
            adjuncts=tuple(
                each for each in clause.adjuncts if each[0] in ("to", "for", "since", "with", "from")
            )
        )
    subject = clause.subject or NOBODY
    is_thing = subject.sort == "noun" and is_ownable(subject.head) and subject.head not in wordlists.PETS
    is_person = is_first_name(first) or first.head in wordlists.PEOPLE or first.is_pronoun("i", "he", "she")
    if thing is None and preposition == "with" and is_thing and is_person:
        return clause._replace(verb="have", subject=first, object=subject, adjuncts=clause.adjuncts[1:])
    if thing and thing.head == "one" and len(thing.modifiers) == 1 and not (thing.owner or thing.clauses):
        return clause._replace(object=Phrase(thing.modifiers[0], "quality"))  # "mine is the blue one"
    has_moved = thing and (thing.head == "gone" or (clause.clipped and thing.verb in wordlists.MOVING_VERBS))
    if thing and has_moved and clause.adjuncts:
        return clause._replace(verb=thing.verb or "go", object=None, perfect=True)
    is_done = (clause.perfect or clause.tense == "past") and not clause.negated and clause.mood != "question"
    if thing and thing.verb in wordlists.PLACING_VERBS and is_done and preposition not in ("", "by", "from"):
        return Clause(thing.verb, Phrase("someone"), clause.subject, adjuncts=clause.adjuncts, tense="past")
    if thing is None and preposition == "like" and first.sort == "wh":
        return clause._replace(object=Phrase("how", "wh"), adjuncts=())
    if (
        thing
        and thing.sort == "activity"
        and not thing.determiner
        and (clause.subject or NOBODY).is_pronoun("it")
    ):
        if thing.clauses[0].verb in wordlists.WEATHER:
            raise UnclearError(replies.IMPERSONAL)
        return thing.clauses[0]._replace(subject=clause.subject, negated=clause.negated, tense="ongoing")
    if thing and (clause.subject or NOBODY).head == "here":
        return clause._replace(subject=pronoun("this"))
    agents = [each for each in clause.adjuncts if each[0] == "by"]
    if thing and thing.verb and agents:
        others = tuple(each for each in clause.adjuncts if each != agents[0])
        return clause._replace(verb=thing.verb, subject=agents[0][1], object=clause.subject, adjuncts=others)
    return clause


def _as_new_time(clause: Clause) -> Clause:
    """ "The meeting was moved to Friday"."""
    times = [each for word, each in clause.adjuncts if word == "to" and is_time(each)]
    is_done = (clause.tense == "past" or clause.perfect) and not clause.negated and clause.mood != "question"
    if clause.verb in ("move", "shift", "change", "postpone", "reschedule") and times and is_done:
        return Clause(
            "be",
            clause.object or clause.subject,
            adjuncts=(("at" if times[0].sort == "number" else "on", times[0]),),
        )
    return clause


def _as_classmates(clause: Clause) -> Clause:
    """ "Li and Tom are in the same class", "Li goes to school with Tom"."""
    places = [
        each for word, each in clause.adjuncts if word in ("in", "to") and each.head in ("class", "school")
    ]
    if clause.verb not in ("be", "go") or clause.object or not places or clause.tense == "ongoing":
        return clause
    others = tuple(("with", each) for word, each in clause.adjuncts if word in ("with", "as"))
    others += tuple(
        ("with", each) for inner in places[0].clauses for word, each in inner.adjuncts if word == "as"
    )
    is_child_of = any(each.owner for _, each in others) or (clause.tense == "past" and others)
    if is_child_of or not (others or "same" in places[0].modifiers):
        return clause
    return clause._replace(verb="be", object=Phrase("classmate", plural=True), adjuncts=others)


def _split_job(clause: Clause) -> list[Clause]:
    """Who works as a nurse at the clinic, or is a nurse there, works at the clinic."""
    jobs = tuple(each for each in clause.adjuncts if each[0] == "as")
    places = tuple(each for each in clause.adjuncts if each[0] in ("at", "for") and not is_time(each[1]))
    if clause.negated or clause.mood == "question" or not places:
        return []
    if clause.verb == "work" and jobs:
        return [clause._replace(adjuncts=jobs), clause._replace(adjuncts=places)]
    job = (
        (clause.object or NOBODY).head if clause.verb == "be" and not (clause.object or NOBODY).owner else ""
    )
    if job == "student" or job in wordlists.JOBS:
        verb = "study" if job == "student" else "work"
        return [clause._replace(adjuncts=()), clause._replace(verb=verb, object=None, adjuncts=places[:1])]
    return []


def _split_by_adjunct(clause: Clause) -> list[Clause]:
    """In "put the cup on the shelf and the pan in the sink", each object has its own place."""
    thing = clause.object or NOBODY
    things = thing.members or (thing,)

    def own(each: Phrase) -> tuple[tuple[str, Phrase], ...]:
        is_situated = each.clauses and each.clauses[-1].subject == GAP and each.clauses[-1].verb == "be"
        return each.clauses[-1].adjuncts if is_situated and not each.clauses[-1].object else ()

    is_parallel = len(things) > 1 and own(things[0]) and (clause.adjuncts or own(things[-1]))
    is_placing = clause.verb in ("put", "leave", "keep") and own(thing) and not clause.adjuncts
    if clause.verb == "be" or not (is_parallel or is_placing):
        return [clause]
    return [
        clause._replace(object=each._replace(clauses=each.clauses[:-1]), adjuncts=own(each))
        if own(each)
        else clause._replace(object=each)
        for each in things
    ]


def _split_by_polarity(clause: Clause) -> list[Clause]:
    """ "Tea but not coffee" is two clauses, and so is "doesn't like tea or coffee"."""
    thing, subjects = clause.object or NOBODY, (clause.subject or NOBODY).members
    if "respectively" in clause.adverbs:
        raise UnclearError(replies.INVOLVED)
    if len({each.negated for each in subjects}) == 2:  # "Bob, not Tom, owns it"
        return [part for each in subjects for part in _split_by_polarity(clause._replace(subject=each))]
    if thing.sort == "activity" and any(each.negated for each in thing.clauses[1:]) and not clause.negated:
        return [  # "likes swimming but not running"
            clause._replace(
                object=thing._replace(clauses=(each._replace(negated=False),)), negated=each.negated
            )
            for each in thing.clauses
        ]
    for index, (preposition, phrase) in enumerate(clause.adjuncts):
        if any(each.negated for each in phrase.members):  # "in the drawer, not the box"
            return [
                clause._replace(
                    adjuncts=(*clause.adjuncts[:index], (preposition, each._replace(negated=False))),
                    negated=clause.negated != each.negated,
                )
                for each in phrase.members
            ]
    if len({each.words for each in thing.members}) < len(
        {(each.words, each.negated) for each in thing.members}
    ):
        raise UnclearError(replies.INVOLVED)  # "snow, but no snow here"
    if thing.members and (
        (thing.head == "or" and clause.negated) or any(each.negated for each in thing.members)
    ):
        return [
            each
            for member in thing.members
            if member.head not in wordlists.VAGUE
            for each in _split_by_polarity(clause._replace(object=member))
        ]
    return [clause._replace(object=thing._replace(negated=False), negated=True) if thing.negated else clause]


def _split_relative(clause: Clause) -> list[Clause]:
    """In "I am a student who needs money" it is the speaker who needs it."""
    thing = clause.object or NOBODY
    if (
        (clause.verb, thing.head, clause.negated) == ("be", "one", False)
        and thing.clauses
        and thing.clauses[0].subject == GAP
    ):
        return plainer(thing.clauses[0]._replace(subject=clause.subject))  # "Ann is the one who sings"
    if (
        clause.verb != "be"
        or thing.determiner != "a"
        or not thing.clauses
        or clause.negated
        or clause.mood == "question"
    ):
        return [clause]
    inner, plain = thing.clauses[0], clause._replace(object=thing._replace(clauses=()))
    if inner.subject != GAP or inner.verb == "be called" or inner.modal:
        return [clause]
    if inner.verb == "be" and not inner.object:
        return plainer(plain._replace(adjuncts=inner.adjuncts + clause.adjuncts))
    return [plain, *plainer(inner._replace(subject=clause.subject))]
