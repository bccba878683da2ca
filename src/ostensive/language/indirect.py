"""Roundabout ways to ask or tell: "I can't find my keys", "name someone who sings", "you'll find it on the desk"."""

from ostensive.language import wordlists
from ostensive.language.meaning import NOBODY, WHERE, Clause, Phrase, with_gap_filled

_LISTING = ("list", "name", "tell", "know", "show")
_PERSONAL = ("someone", "somebody", "anyone", "anybody", "everyone", "everybody", "person", "one")


def directly(clause: Clause) -> Clause | None:
    """The plain clause that this one amounts to, if it is roundabout."""
    return _search(clause) or _request(clause) or _through_relative(clause)


def _search(clause: Clause) -> Clause | None:
    subject, thing = clause.subject or NOBODY, clause.object
    if clause.verb == "look" and clause.tense == "ongoing" and subject.is_pronoun("i") and not clause.negated:
        thing = next((each for word, each in clause.adjuncts if word == "for"), None)
    elif clause.verb not in ("find", "locate") or thing is None or thing.sort == "wh":
        return None
    elif subject.is_pronoun("you") and clause.modal and clause.adjuncts and clause.mood == "statement":
        return Clause("be", thing, adjuncts=clause.adjuncts, negated=clause.negated)
    elif not (
        (subject.is_pronoun("i", "we") and clause.modal == "can" and clause.negated)
        or (subject.is_pronoun("", "you") and clause.mood != "statement" and clause.tense == "present")
    ):
        return None
    is_particular = thing and (thing.owner or thing.determiner == "the" or thing.sort in ("name", "pronoun"))
    return Clause("be", thing, adjuncts=WHERE, mood="question") if is_particular else None


def _request(clause: Clause) -> Clause | None:
    """ "I'd like you to remember ..." is "remember ..."."""
    is_own = (clause.subject or NOBODY).is_pronoun("i", "we") and not clause.negated
    if is_own and clause.verb in ("like", "want", "need") and len(clause.content) == 1:
        (wanted,) = clause.content
        if (wanted.subject or NOBODY).is_pronoun("you"):
            return wanted._replace(subject=NOBODY, mood="command")
    return None


def _through_relative(clause: Clause) -> Clause | None:
    """A vague word with a relative clause leaves the point to that clause: "tea is something I like"."""
    subject, thing = clause.subject or NOBODY, clause.object or NOBODY
    if clause.verb == "be" and subject.is_pronoun("it") and thing.sort == "name" and len(thing.clauses) == 1:
        if thing.clauses[0].singular and not clause.negated:  # "it is Bob who sings"
            return with_gap_filled(thing.clauses[0], thing._replace(clauses=()))._replace(mood=clause.mood)
        return None
    if subject.clauses and not thing.clauses and clause.object:
        subject, thing = thing, subject
    is_vague = thing.head in wordlists.VAGUE | {"all", "person"} and thing.sort == "noun"
    if not is_vague or len(thing.clauses) != 1 or clause.negated or clause.modal not in ("", "can", "could"):
        return None
    if thing.negated or thing.head.startswith("no") or thing.modifiers:
        return None
    (inner,) = thing.clauses
    asked = Phrase("who" if thing.head in _PERSONAL else "what", "wh")
    if subject.is_pronoun("there") or ("where", Phrase("there")) in clause.adjuncts:
        anyone = Phrase("anyone" if thing.head in _PERSONAL else "anything")
        return with_gap_filled(inner, anyone)._replace(mood="question") if clause.mood == "question" else None
    is_listing = clause.verb in _LISTING and subject.is_pronoun("", "you") and clause.mood != "statement"
    if (is_listing and inner.verb != "know") or (clause.verb == "be" and subject.sort == "wh"):
        return with_gap_filled(inner, asked)._replace(mood="question")
    if (
        clause.verb == "be"
        and not clause.modal
        and thing.head in ("something", "someone", "somebody", "all", "thing")
    ):
        return with_gap_filled(inner, subject)._replace(mood=clause.mood)
    return None
