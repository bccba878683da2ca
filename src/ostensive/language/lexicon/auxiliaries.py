"""The verbs "be", "do", "have" and the modals, in statements and at the front of questions."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ostensive.knowledge.claims import Tense
from ostensive.language import wordlists
from ostensive.language.lexicon.entries import Reading, Row, shared
from ostensive.language.meaning import VerbPhrase, activity, auxiliary, identity, predicate, with_adverb

_SUBJECTS = ("NP", "NOM")
_MODALS = ("can", "could", "will", "would", "shall", "should", "may", "might", "must")


def rows() -> Iterator[Row]:
    yield from shared("am is are", _be("present", "ongoing"))
    yield from shared("was were", _be("past", "past"))
    for form, tense in (("prd", "present"), ("pss", "present"), ("ng", "ongoing")):
        yield from shared("'s", _helper(form, 12 if form == "prd" else 3, tense=tense, clipped=True))
    yield "'s", "(S[q]/GAP)/NOM", 4, lambda who: lambda thing: predicate("be", object=thing)(who)
    yield "be", "VP[b]/VP[prd]", 0, identity
    yield "be", "VP[b]/VP[ng]", 0, identity
    yield "be", "VP[b]/GAP", 1, lambda thing: predicate("be", object=thing)
    yield "been", "VP[pt]/VP[prd]", 0, identity
    yield "been", "VP[pt]/VP[ng]", 0, auxiliary(tense="ongoing")
    yield "being", "VP[ng]/VP[prd]", 0, identity

    # The second is learners' "doesn't likes".
    yield from shared("do does", [*_helper("b"), *_helper("dcl", 8), *_alone("", 7)])
    yield from shared("did", [*_helper("b", tense="past"), *_alone("", 7, tense="past")])
    yield "do", "VP[b]/VP[b]", 4, identity
    yield from shared("have has", _helper("pt", perfect=True))
    yield from shared("'s", _helper("pt", 5, perfect=True))
    yield from shared("had", _helper("pt", tense="past"))
    yield "have", "VP[b]/VP[pt]", 2, auxiliary(perfect=True)
    for modal in _MODALS:
        yield from shared(modal, [*_helper("b", modal=modal), *_alone("", 16, modal=modal)])

    yield "to", "VP[to]/VP[b]", 0, identity
    yield "used", "VP[dcl]/VP[to]", 0, auxiliary(tense="past", habitual=True)
    yield "use", "VP[b]/VP[to]", 0, auxiliary(tense="past", habitual=True)
    yield "going about planning", "VP[ng]/VP[to]", 1, auxiliary(modal="will")

    # "Doesn't Li ...?" puts the negation before the subject.
    for form, subject in product(("b", "prd", "ng", "pt"), _SUBJECTS):
        inverted = f"((S[q]/VP[{form}])/{subject})"
        yield "n't", rf"{inverted}\{inverted}", 1, _negated
    for subject in _SUBJECTS:
        yield "n't", rf"(S[q]/{subject})\(S[q]/{subject})", 1, identity


def _helper(form: str, cost: int = 0, **fields: Any) -> Iterator[Reading]:
    verb = auxiliary(**fields)
    yield f"VP[dcl]/VP[{form}]", cost, verb
    for subject in _SUBJECTS:
        yield f"(S[q]/VP[{form}])/{subject}", cost, lambda who: lambda rest: verb(rest)(who)


def _alone(verb: str, cost: int, **fields: Any) -> Iterator[Reading]:
    """With what would follow left out: "I do", "do you?", "where the cups are"."""
    yield "VP[dcl]", cost, predicate(verb, **fields)
    for subject in _SUBJECTS:
        yield f"S[q]/{subject}", min(cost, 12), predicate(verb, **fields)


def _be(tense: Tense, continuous: Tense) -> Iterator[Reading]:
    def aim(rest: VerbPhrase) -> VerbPhrase:
        return predicate("be", object=activity(rest, "to"), tense=tense)

    yield from _helper("prd", tense=tense)
    yield from _helper("pss", tense=tense)
    yield from _helper("ng", tense=continuous)
    yield from _alone("be", 24, tense=tense)
    yield "VP[dcl]/VP[to]", 2, aim
    yield "VP[dcl]/GAP", 3, lambda thing: predicate("be", object=thing, tense=tense)
    yield "(S[q]/GAP)/NOM", 1, lambda who: lambda thing: predicate("be", object=thing, tense=tense)(who)
    yield "VP[dcl]/VP[b]", 9, _needless


def _negated(verb: Any) -> Any:
    return lambda subject: lambda rest: with_adverb(verb(subject)(rest), "not")


def _needless(rest: VerbPhrase) -> VerbPhrase:
    """Learners' "it is belong to Li". Before other verbs, "be" may as well be half of a passive."""
    return lambda subject: tuple(
        each._replace(tense="ongoing", doubtful=each.verb not in wordlists.STATE_VERBS and not each.object)
        for each in rest(subject)
    )
