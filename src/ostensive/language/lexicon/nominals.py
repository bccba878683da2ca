"""Pronouns, determiners and the possessive."""

from collections.abc import Callable, Iterator
from typing import Any

from ostensive.language import wordlists
from ostensive.language.lexicon.entries import Reading, Row, one, shared
from ostensive.language.meaning import Phrase, identity, marked, modified, predicate, pronoun

_OBJECT_FORMS = {
    "i": "me",
    "we": "us ourselves",
    "you": "you yourself",
    "he": "him",
    "she": "her",
    "it": "it",
    "they": "them",
    "self": "himself herself itself themselves",
    "each other": "each_other one_another",
    "this": "this that this_one that_one this_thing that_thing",
    "these": "these those these_ones",
}
_POSSESSIVE_FORMS = {
    "i": ("my", "mine"),
    "we": ("our", "ours"),
    "you": ("your", "yours"),
    "he": ("his", "his"),
    "she": ("her", "hers"),
    "it": ("its", ""),
    "they": ("their", "theirs"),
}


def rows() -> Iterator[Row]:
    for person, forms in _OBJECT_FORMS.items():
        yield forms, "NP", 0, pronoun(person)
    for person in ("i", "we", "you", "he", "she", "they"):
        yield from shared(person, _subject(person))
    for person, (before_noun, alone) in _POSSESSIVE_FORMS.items():
        yield before_noun, "NP/N", 0, _having(owner=pronoun(person))
        yield alone, "NP", 1, Phrase(owner=pronoun(person))
    yield "myself", "NP", 6, pronoun("i")
    yield "it", "S[new]/VP[dcl]", 4, lambda rest: rest(pronoun("it"))
    yield "there", "NP", 3, pronoun("there")

    yield "a", "NP/N", 0, _indefinite
    yield "the", "NP/N", 0, _having(determiner="the")
    yield "this these those", "NP/N", 0, _having(determiner="this")
    yield "that", "NP/N", 2, _having(determiner="this")  # in "remember that dad is deaf" it points at nothing
    yield "no", "NP[not]/N", 1, _having(determiner="any", negated=True)
    yield "not neither", "NP[not]/NP", 4, _having(negated=True)
    yield "all both either all_of both_of just only also even mostly especially", "NP/NP", 5, identity
    yield "one", "NP/N", 1, _having(number="1")
    yield "same", "N", 2, Phrase("same")
    for word in wordlists.QUANTIFIERS:
        yield from one(word, [("NP/N", 1, _having(determiner=word)), ("N", 12, Phrase(word))])
    for word in wordlists.VAGUE:
        yield from one(word, [("N", 1, Phrase(word))])
    for words in wordlists.WORD_SENSE.compounds:
        yield from one(words, [("N[lex]", 0, Phrase(words))] if " and " in words else [])
    for word in ("other", "more", "only", "same"):
        yield word, "N/N", 0, modified(word)
    # These are one token each because they are also adverbs.
    for words in ("a little", "the best", "the most"):
        yield from one(words, [("NP/N", 0, _article_and_adjective(*words.split()))])
    yield "the_best", "VP[prd]", 0, predicate("be", object=Phrase("the best", "quality"))
    for word in ("about", "around", "over", "almost", "nearly", "at least", "more than"):
        yield from one(word, [("NUM/NUM", 2, f"{word} {{}}".format)])

    yield "'s", r"(NP/N)\PN", 0, lambda owner: _having(owner=owner)
    yield "'s", r"(NP/N)\N[lex]", 1, lambda owner: _having(owner=owner)
    yield "'s", r"((NP/N)\(NP/N))\N[lex]", 0, lambda owner: lambda article: _having(owner=article(owner))
    yield "'s", r"NP\PN", 8, lambda owner: Phrase(owner=owner)
    yield "'s", r"(NP\(NP/N))\N[lex]", 8, lambda owner: lambda article: Phrase(owner=article(owner))


def _having(**fields: Any) -> Callable[[Phrase], Phrase]:
    return lambda noun: noun._replace(**fields)


def _indefinite(noun: Phrase) -> Phrase:
    """The number in "a 2016 Honda" counts nothing."""
    return (modified(noun.number)(noun) if noun.number else noun)._replace(determiner="a", number="")


def _article_and_adjective(article: str, adjective: str) -> Callable[[Phrase], Phrase]:
    return lambda noun: modified(adjective)(noun)._replace(determiner=article)


def _subject(person: str) -> Iterator[Reading]:
    """After "I" or "they" even a rare verb is surely a verb, and learners leave out "am" and "have"."""

    def raised(**fields: Any) -> Any:
        return lambda rest: marked(rest(pronoun(person)), **fields)

    if person != "you":
        yield "NOM", 0, pronoun(person)
    if person != "you":
        yield "S[new]/VP[dcl]", 0, raised()
    for result in ("S[dcl]", "S[new]") if person == "i" else ("S[dcl]",):
        yield f"{result}/VP[b]", 2, raised()
        yield f"{result}/VP[ng]", 14, raised(tense="ongoing")
        yield f"{result}/VP[pt]", 14, raised(perfect=True)
