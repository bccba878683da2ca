"""Statements that fall short of a plain fact: modal, hedged, rumoured, or about the future."""

import re
from itertools import pairwise

from ostensive.language import wordlists
from ostensive.language.meaning import NOBODY, Clause
from ostensive.language.phrases import is_time

# "Doesn't always" and "doesn't only" deny less than "doesn't".
_PARTLY_DENIED = [(adverb, "not") for adverb in ("always", "only", "just")]
_RUMOURED = wordlists.words(
    "said believed thought rumoured rumored reported expected likely unlikely sure certain bound due"
)
_AMOUNTS = wordlists.words(
    "many much too_many too_much very_much that_much a_lot a_lot_of lots_of all every most often"
)
_FUTURE = re.compile(r"tomorrow|next ", re.IGNORECASE)


def is_hedged(clause: Clause) -> bool:
    subject, thing = clause.subject or NOBODY, clause.object or NOBODY
    adverbs = {
        *clause.adverbs,
        *(word for each in thing.clauses if thing.sort == "activity" for word in each.adverbs),
    }
    has_infinitive = any(each.sort == "activity" and each.determiner for _, each in clause.adjuncts)
    return (
        clause.modal not in ("", "can")
        or (bool(clause.modal) and subject.is_pronoun("you"))
        or clause.verb in wordlists.WISHING_VERBS
        or not wordlists.HEDGES.isdisjoint(adverbs)
        or (clause.verb in ("seem", "appear", "claim") and thing.sort == "activity")
        or (clause.verb == "be" and thing.head in _RUMOURED and has_infinitive)
        or (clause.adverbs[-1:] == ("rather",) and clause.verb not in ("be", "like", "enjoy"))
        or any(pair in _PARTLY_DENIED for pair in pairwise(clause.adverbs))
        or _denies_only_degree(clause)
        or _is_future_state(clause)
    )


def is_disclaimer(clause: Clause) -> bool:
    """A tail that takes the certainty from what came before: ", I hope", ", Ann says", ", I doubt it"."""
    thing, is_own = clause.object or NOBODY, (clause.subject or NOBODY).is_pronoun("i", "you", "")
    if clause.mood != "statement" or clause.content or not thing.is_pronoun("", "it", "this"):
        return False
    is_hearsay = clause.verb in ("say", "think", "claim", "believe", "reckon") and not is_own
    return (
        is_hearsay
        or clause.verb in wordlists.WISHING_VERBS - {"dream"}
        or (clause.verb == "hear" and not clause.object)
    )


def _denies_only_degree(clause: Clause) -> bool:
    """Who doesn't have many friends, or doesn't cook much, still has some, or does."""
    is_amount = (clause.object or NOBODY).determiner in _AMOUNTS
    is_frequency = not _AMOUNTS.isdisjoint(clause.adverbs) and clause.verb not in wordlists.STATE_VERBS
    return clause.negated and "never" not in clause.adverbs and (is_amount or is_frequency)


def _is_future_state(clause: Clause) -> bool:
    """ "Bob is in Paris next week" is not about now. "The exam is next week" is."""
    is_future = any(each.sort == "time" and _FUTURE.match(each.head) for _, each in clause.adjuncts)
    is_state = clause.verb in ("live", "own") or (
        clause.verb == "be"
        and (clause.object is not None or not all(is_time(each) for _, each in clause.adjuncts))
    )
    is_event = any(is_time(each) and each.sort != "time" for _, each in clause.adjuncts)
    return is_future and is_state and not is_event
