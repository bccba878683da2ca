"""Question words."""

from collections.abc import Callable, Iterator
from typing import Any

from ostensive.language.lexicon.entries import Reading, Row, dearer, one, shared
from ostensive.language.meaning import (
    NOBODY,
    WHERE,
    Clause,
    Clauses,
    Phrase,
    VerbPhrase,
    identity,
    predicate,
    with_adjunct,
)

_WHO, _WHAT = Phrase("who", "wh"), Phrase("what", "wh")
# It asks for the subject, for an object, or for an object within another sentence: "tell me what Li likes".
_FRAMES = {"S[wq]/VP[dcl]": 0, "S[wq]/(S[q]/GAP)": 0, "S[wq]/(S[dcl]/GAP)": 8}


def rows() -> Iterator[Row]:
    yield from shared("who who_else", _alone(_WHO))
    yield from shared("what which what_else how_much", _alone(_WHAT))
    yield from shared("whose", dearer(1, _alone(Phrase(owner=_WHO))))
    yield from shared("whose", _before("N", lambda noun: noun._replace(owner=_WHO)))
    yield from shared("what which", _before("N", lambda noun: _WHAT._replace(of=noun)))
    yield from shared("which_of", _before("NP", lambda noun: _WHAT._replace(of=noun)))
    yield from shared("how_many", _before("N", lambda noun: Phrase("how many", "wh", of=noun)))
    yield from shared("how_many_of", _before("NP", lambda noun: Phrase("how many", "wh", of=noun)))
    yield "who", "NP", 24, _WHO  # "Li likes who?"
    yield "what", "NP", 24, _WHAT
    for word in ("where", "when", "why", "how", "what time"):
        yield from one(word, _adverbial(word))
    yield "where", "S[wq]/(S[q]/GAP)", 14, _where  # "where is Li from?"
    yield "where", "S[wq]/(S[dcl]/GAP)", 22, _where
    yield "how", "(S[wq]/(S[q]/VP[prd]))/VP[prd]", 0, lambda quality: lambda rest: rest(_degree(quality))
    yield "how", "(S[wq]/S[dcl])/VP[prd]", 8, lambda quality: lambda said: _degree(quality)(said[0].subject)
    yield "how", "S[how]/VP[to]", 0, identity
    yield "says_who", "S[wq]", 0, (Clause("say", _WHO),)
    yield "what_about how_about", "S[wq]/NP", 0, lambda topic: (Clause("", topic),)


def _where(rest: VerbPhrase) -> Clauses:
    """After a preposition it asks for that object. In "where the cups are" there is none."""
    *before, last = rest(_WHAT)
    if last.object == _WHAT:
        last = last._replace(object=None, adjuncts=(*last.adjuncts, *WHERE))
    return (*before, last)


def _alone(asked: Phrase) -> Iterator[Reading]:
    for frame, cost in _FRAMES.items():
        yield frame, cost, lambda rest: rest(asked)


def _before(noun: str, asked: Callable[[Phrase], Phrase]) -> Iterator[Reading]:
    for frame, cost in _FRAMES.items():
        yield f"({frame})/{noun}", cost + 1, lambda head: lambda rest: rest(asked(head))


def _adverbial(word: str) -> Iterator[Reading]:
    asked, preposition = Phrase(word, "wh"), "where" if word == "where" else ""
    yield "S[wq]/(S[q]/VP[prd])", 0, lambda rest: rest(predicate("be", adjuncts=((preposition, asked),)))
    yield "S[wq]/S[q]", 6, lambda clauses: with_adjunct(clauses, preposition, asked)
    yield "S[wq]/S[dcl]", 8, lambda clauses: with_adjunct(clauses, preposition, asked)


def _degree(quality: VerbPhrase) -> Any:
    """ "How old"."""
    return predicate("be", object=Phrase("how", "wh", of=quality(NOBODY)[0].object))
