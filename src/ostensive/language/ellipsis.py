"""Clauses that lean on the one before: "Li doesn't", "and tea", "I meant Oslo", "scratch that"."""

from ostensive.language import wordlists
from ostensive.language.meaning import NOBODY, Clause, Phrase, phrases_in
from ostensive.language.phrases import is_attribute, is_first_name, is_time, points

ECHOES = frozenset({"too", "also", "so", "either", "as well"})
_ERASING = ("scratch", "forget", "ignore", "cancel", "delete", "erase", "undo", "disregard")


def is_retraction(clause: Clause) -> bool:
    """ "Scratch that", "that's wrong", "I take that back", "just kidding"."""
    subject, thing = clause.subject or NOBODY, clause.object or NOBODY
    if clause.mood == "command":
        is_said = thing.is_pronoun("this", "it") or any(each.verb == "say" for each in clause.content)
        return clause.verb in _ERASING and is_said and not clause.negated
    if clause.mood == "question":
        return False
    if clause.verb == "be" and (
        subject.is_pronoun("this") or (subject.is_pronoun("i") and clause.tense == "past")
    ):
        return thing.head in (
            ("true", "right", "correct") if clause.negated else ("wrong", "false", "incorrect")
        )
    is_taken_back = clause.verb == "take" and "back" in clause.adverbs and thing.is_pronoun("this", "it")
    return clause.verb in wordlists.JOKES or (is_taken_back and clause.tense == "present")


def can_be_said_again(last: Clause, *, by_its_speaker: bool) -> bool:
    """In another mouth, or a turn later, "I like my dog" and "Li likes it" could mean something else."""
    return not any(
        each.sort == "wh" or each.determiner == "this" or each.sort == "pronoun"
        for each in phrases_in((last._replace(subject=None),))
        if not (each.is_pronoun("", "gap") or (by_its_speaker and each.is_pronoun("i", "we")))
    )


def points_in(clause: Clause) -> bool:
    return any(map(points, phrases_in((clause,))))


def completed(short: Clause, last: Clause) -> Clause | None:
    """ "Li doesn't" after "Tom likes tea" is "Li doesn't like tea"."""
    if ECHOES.intersection(short.adverbs):
        short = short._replace(negated=short.negated or (last.negated and last.mood != "question"))
    elif (
        (short.verb == "be") != (last.verb in ("be", "be called") or last.tense == "ongoing")
        or (short.tense == "past") != (last.tense == "past")
        or short.modal != last.modal
        or not wordlists.HEDGES.isdisjoint(short.adverbs)
    ):
        return None
    thing = last.object
    if thing and thing.determiner == "any":
        thing = thing._replace(determiner="", negated=False)
    return last._replace(subject=short.subject, object=thing, negated=short.negated, mood="statement")


def substituted(last: Clause, piece: Clause) -> Clause | None:
    """`last` with the one part that `piece` can stand for exchanged, as by "no, Oslo" or "and in the hall"."""
    phrase, subject, thing = piece.object, last.subject or NOBODY, last.object
    if phrase is None:
        is_one_place = len(piece.adjuncts) == len(last.adjuncts) == 1
        is_alike = is_one_place and is_time(piece.adjuncts[0][1]) == is_time(last.adjuncts[0][1])
        return last._replace(adjuncts=piece.adjuncts) if is_alike else None
    if (
        piece.adjuncts
        or phrase.sort in ("pronoun", "wh")
        or phrase.negated
        or piece.negated
        or phrase.head in wordlists.VAGUE
    ):
        return None
    others = [each for each in (thing, *(each for _, each in last.adjuncts)) if each]
    if subject.sort == "wh":
        others = others[:1]
    elif _is_person(phrase) and _is_person(subject):
        if last.mood == "question" or not any(map(_is_person, others)):
            return last._replace(subject=phrase)
        return None
    elif last.mood == "question" and not (others and all(each.sort != "wh" for each in others)):
        return last._replace(subject=phrase)
    alike = [each for each in others if _sort_of(each) == _sort_of(phrase) and not each.is_particle]
    if len(alike) != 1 and len(others) != 1:
        return None
    (old,) = alike or others
    if not alike and "time" in (_sort_of(old), _sort_of(phrase)):
        return None
    adjuncts = tuple((word, phrase if each is old else each) for word, each in last.adjuncts)
    return last._replace(object=phrase if thing is old else thing, adjuncts=adjuncts)


def with_attribute(clause: Clause, last: Clause) -> Clause:
    """ "It's in May", straight after "my birthday is in March" or "when is my birthday?"."""
    subject, old = clause.subject or NOBODY, last.subject or NOBODY
    is_renaming = (
        last.negated
        and old.owner
        and (last.object or NOBODY).sort == (clause.object or NOBODY).sort == "name"
    )
    if is_renaming and subject.is_pronoun("he", "she", "it"):  # "my mother isn't Jane, she's Joan"
        return clause._replace(subject=old)
    attributes = [each for each in (last.subject, last.object) if each and is_attribute(each)]
    is_about_it = clause.verb == last.verb == "be" and (clause.subject or NOBODY).is_pronoun("it")
    is_opinion = (clause.object or NOBODY).head in wordlists.REACTIONS or (
        last.mood != "question" and not last.negated and not clause.link
    )
    return clause._replace(subject=attributes[0]) if attributes and is_about_it and not is_opinion else clause


def _is_person(phrase: Phrase) -> bool:
    return is_first_name(phrase) or phrase.head in wordlists.PEOPLE or phrase.is_pronoun("i", "he", "she")


def _sort_of(phrase: Phrase) -> str:
    return "time" if is_time(phrase) else "person" if _is_person(phrase) else "thing"
