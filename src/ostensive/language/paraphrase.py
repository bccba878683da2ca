"""Roundabout clauses as plainer ones: "has got", "goes swimming", "stopped smoking", "can't stand"."""

import re

from ostensive.language import replies, wordlists
from ostensive.language.meaning import GAP, NOBODY, Clause, Phrase, pronoun
from ostensive.language.phrases import is_ownable
from ostensive.language.replies import UnclearError

_PAST_TIME = re.compile(r"^yesterday|^last |ago$", re.IGNORECASE)
_WHERE = (("where", Phrase("where", "wh")),)


def plainer(clause: Clause) -> list[Clause]:
    if any(each.sort == "time" and _PAST_TIME.search(each.head) for _, each in clause.adjuncts):
        clause = clause._replace(tense="past")  # learners' "he go there yesterday"
    thing = clause.object
    if clause.verb == "be":
        clause = _plainer_be(clause)
    elif thing and thing.sort == "activity" and len(thing.clauses) == 1:
        clause = _without_helper(clause, thing)
    elif clause.verb == "work" and "together" in clause.adverbs and not (thing or clause.adjuncts):
        clause = clause._replace(verb="be", object=Phrase("colleague", plural=True))
    elif thing:
        clause = _plainer_verb(clause, thing)
    return [each for part in _split_by_polarity(clause) for each in _split_relative(part)]


def _without_helper(clause: Clause, doing: Phrase) -> Clause:
    inner = doing.clauses[0]._replace(subject=clause.subject, mood=clause.mood, modal=clause.modal)
    inner = inner._replace(adjuncts=(*inner.adjuncts, *clause.adjuncts))
    match clause.verb:
        case "go":
            return inner._replace(negated=clause.negated, tense=clause.tense)
        case "keep" | "start" | "begin" | "happen" if not clause.negated:
            return inner
        case "stop" | "quit" if not (clause.negated or doing.determiner):
            return inner._replace(negated=True)
        case "have" | "get" if doing.determiner:
            if inner.verb == "be" or clause.verb == "get":
                raise UnclearError(replies.UNREAL)
            return clause._replace(verb="need", perfect=False)
    return clause


def _plainer_verb(clause: Clause, thing: Phrase) -> Clause:
    asker = (clause.subject or NOBODY).head if clause.mood == "question" else ""
    match clause.verb:
        case "get" if thing.sort != "quality" and (
            clause.perfect or (clause.tense == "past" and _is_gain(thing))
        ):
            return clause._replace(verb="have", tense="present", perfect=False)
        case "stand" | "bear" if clause.modal == "can" and clause.negated:
            return clause._replace(verb="hate", modal="", negated=False)
        case "take" if thing.head == "care" and thing.of:
            return clause._replace(verb="take care of", object=thing.of)
        case "call" | "name" if clause.recipient:
            return clause._replace(
                verb="be called", subject=clause.recipient, recipient=None, tense="present"
            )
        case "see" if clause.perfect and asker in ("you", "anyone", "anybody"):
            return Clause("be", thing, adjuncts=_WHERE, mood="question")
        case "find" if clause.adjuncts == _WHERE and clause.tense == "present" and asker:
            return Clause("be", thing, adjuncts=_WHERE, mood="question")
    return clause


def _is_gain(thing: Phrase) -> bool:
    """ "I got a dog", but not "I got lunch" or "I got my dog"."""
    return not thing.owner and is_ownable(thing.head) and (thing.plural or not thing.is_bare)


def _plainer_be(clause: Clause) -> Clause:
    thing, (preposition, first) = clause.object, (*clause.adjuncts, ("", NOBODY))[0]
    if thing is None and preposition == "to" and clause.perfect:
        return clause._replace(verb="visit", object=first, adjuncts=clause.adjuncts[1:])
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


def _split_by_polarity(clause: Clause) -> list[Clause]:
    """ "Tea but not coffee" is two clauses, and so is "doesn't like tea or coffee"."""
    thing = clause.object or NOBODY
    if thing.members and (
        (thing.head == "or" and clause.negated) or any(each.negated for each in thing.members)
    ):
        return [
            each for member in thing.members for each in _split_by_polarity(clause._replace(object=member))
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
        return [plain._replace(adjuncts=inner.adjuncts + clause.adjuncts)]
    return [plain, *plainer(inner._replace(subject=clause.subject))]
