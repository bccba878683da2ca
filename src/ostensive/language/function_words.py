r"""The closed classes of the lexicon: each word's categories, with their costs and meanings.

`VP[f]` stands for `S[f]\NP`. The features are `dcl` (finite), `b` (bare), `to`, `ng` (-ing), `pt` (perfect),
`pss` (passive), `prd` (what follows "be"), `q` (yes-or-no question) and `wq` (wh-question).
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ostensive.language import wordlists
from ostensive.language.categories import category
from ostensive.language.meaning import (
    Clause,
    Clauses,
    Phrase,
    VerbPhrase,
    auxiliary,
    identity,
    joined,
    linked,
    marked,
    modified,
    possessed,
    predicate,
    pronoun,
    restricted,
    with_adjunct,
    with_adverb,
)
from ostensive.language.parser import Entry

Reading = tuple[str, int, Any]
_table: dict[str, list[Entry]] = defaultdict(list)


def entries(*readings: Reading) -> list[Entry]:
    return [Entry(category(text), cost, meaning) for text, cost, meaning in readings]


def _define(words: str | frozenset[str], readings: Callable[[str], list[Reading]]) -> None:
    for word in sorted(wordlists.words(words) if isinstance(words, str) else words):
        _table[word] += entries(*readings(word))


def _determiner(**fields: Any) -> Callable[[Phrase], Phrase]:
    return lambda noun: noun._replace(**fields)


def _inverted(verb: Callable[[VerbPhrase], VerbPhrase]) -> Callable[[Phrase], Callable[[VerbPhrase], Clauses]]:
    return lambda subject: lambda rest: verb(rest)(subject)


def _helper(complement: str, cost: int = 0, **fields: Any) -> list[Reading]:
    """An auxiliary verb, in a statement and at the front of a question."""
    verb = auxiliary(**fields)
    return [(f"VP[dcl]/{complement}", cost, verb), (f"(S[q]/{complement})/NP", cost, _inverted(verb))]


def _elliptical(cost: int) -> list[Reading]:
    """An auxiliary whose verb is left out: "I do", "do you?"."""
    return [("VP[dcl]", cost, predicate("")), ("S[q]/NP", cost + 4, predicate(""))]


def _be(word: str) -> list[Reading]:
    past = word in ("was", "were")
    return [
        *_helper("VP[prd]", **({"tense": "past"} if past else {})),
        *_helper("VP[ng]", tense="past" if past else "ongoing"),
        *_helper("VP[pss]", **({"tense": "past"} if past else {})),
        *_elliptical(30),
    ]


def adverb(word: str, cost: int = 0) -> list[Reading]:
    return [
        ("VP/VP", cost, lambda rest: lambda subject: with_adverb(rest(subject), word)),
        (r"VP\VP", cost + 1, lambda rest: lambda subject: (*rest(subject)[:-1], *with_adverb(rest(subject)[-1:], word))),
        ("S/S", cost + 2, lambda clauses: with_adverb(clauses, word)),
    ]


def _preposition(word: str) -> list[Reading]:
    def on_noun(phrase: Phrase) -> Callable[[Phrase], Phrase]:
        if word == "of":
            return lambda noun: noun._replace(of=phrase)
        return lambda noun: restricted(noun, predicate("be", adjuncts=((word, phrase),)))

    return [
        (r"(VP\VP)/NP", 3, lambda phrase: lambda rest: lambda subject: with_adjunct(rest(subject), word, phrase)),
        (r"(N\N)/NP", 1 if word == "of" else 3, on_noun),
        ("VP[prd]/NP", 2, lambda phrase: predicate("be", adjuncts=((word, phrase),))),
        ("(S/S)/NP", 10, lambda phrase: lambda clauses: with_adjunct(clauses, word, phrase)),
    ]


def _place_adverb(word: str) -> list[Reading]:
    place = Phrase(word)
    return [
        ("VP[prd]", 1, predicate("be", adjuncts=(("where", place),))),
        (r"VP\VP", 3, lambda rest: lambda subject: with_adjunct(rest(subject), "where", place)),
        ("NP", 7, place),
    ]


def _particle(word: str) -> list[Reading]:
    def attached(rest: VerbPhrase) -> VerbPhrase:
        return lambda subject: with_adjunct(rest(subject), word, Phrase(sort="quality"))

    return [(r"VP\VP", 9, attached), ("VP[prd]", 9, predicate("be", object=Phrase(word, "quality")))]


def _conjunction(word: str) -> list[Reading]:
    def verb_phrases(right: VerbPhrase) -> Callable[[VerbPhrase], VerbPhrase]:
        return lambda left: lambda subject: linked(word, left(subject), right(subject))

    def verbs(right: Callable[[Phrase], VerbPhrase]) -> Callable[..., Any]:
        return lambda left: lambda phrase: verb_phrases(right(phrase))(left(phrase))

    def nouns(right: Phrase) -> Callable[[Phrase], Phrase]:
        return lambda left: joined(word, left, right)

    extra = 6 if word == "," else 0
    forms = {"dcl": 0, "b": 0, "prd": 1, "ng": 0, "pt": 0, "to": 0}
    return [
        *((rf"(VP[{form}]\VP[{form}])/VP[{form}]", cost + extra, verb_phrases) for form, cost in forms.items()),
        (r"((VP[dcl]/NP)\(VP[dcl]/NP))/(VP[dcl]/NP)", 2 + extra, verbs),
        (r"((N/N)\(N/N))/(N/N)", 3, lambda right: lambda left: lambda noun: left(right(noun))),
        (r"(NP[and]\NP)/NP[and]" if word == "," else r"(NP[and]\NP)/NP", 6 if word == "but" else 0, nouns),
        ("SEP", 2, word),
    ]


def _comma(word: str) -> list[Reading]:
    def beside(name: Phrase) -> Callable[[Phrase], Phrase]:
        return lambda noun: noun._replace(called=name.head) if noun.sort == "noun" else joined(",", noun, name)

    def described(noun: Phrase) -> Callable[[Phrase], Phrase]:
        return lambda name: noun._replace(called=name.head) if noun.sort == "noun" else joined(",", name, noun)

    return [
        (r"(NP\NP)/PN", 12, beside),
        (r"(NP\PN)/NP", 16, described),
        (r"(NP\NP)/NP", 25, lambda right: lambda left: joined(",", left, right)),
        (r"NP\NP", 9, identity),
        (r"VP\VP", 7, identity),
        (r"(S/S)\(S/S)", 1, identity),
    ]


def _wh_phrase(asked: Callable[..., Phrase], *, noun: bool, cost: int = 0) -> list[Reading]:
    """A question word for a subject or an object, by itself or before a noun, asked outright or within a sentence."""
    frames = (("S[wq]/VP[dcl]", 0), ("S[wq]/(S[q]/NP)", 0), ("S[wq]/(S[dcl]/NP)", 8))
    if noun:
        return [(f"({frame})/N", cost + extra, lambda head: lambda rest: rest(asked(head))) for frame, extra in frames]
    return [(frame, cost + extra, lambda rest: rest(asked())) for frame, extra in frames]


def _wh_adverb(word: str) -> list[Reading]:
    asked = Phrase(word, "wh")
    preposition = "where" if word == "where" else ""
    rest_of_it = predicate("be", adjuncts=((preposition, asked),))
    return [
        ("S[wq]/(S[q]/VP[prd])", 0, lambda rest: rest(rest_of_it)),
        ("S[wq]/S[q]", 1, lambda clauses: with_adjunct(clauses, preposition, asked)),
        ("S[wq]/S[dcl]", 8, lambda clauses: with_adjunct(clauses, preposition, asked)),
    ]


def _how(word: str) -> list[Reading]:
    def asked(quality: VerbPhrase) -> VerbPhrase:
        degree = quality(pronoun(""))[0].object
        return predicate("be", object=Phrase("how", "wh", of=degree))

    return [
        ("(S[wq]/(S[q]/VP[prd]))/VP[prd]", 0, lambda quality: lambda rest: rest(asked(quality))),
        ("(S[wq]/S[dcl])/VP[prd]", 8, lambda quality: lambda said: asked(quality)(said[0].subject)),
    ]


def _relative(word: str) -> list[Reading]:
    def clause(rest: VerbPhrase) -> Callable[[Phrase], Phrase]:
        return lambda noun: restricted(noun, rest)

    return [(r"(N\N)/VP[dcl]", 2, clause), (r"(N\N)/(S[dcl]/NP)", 2, clause), (r"(NP\NP)/VP[dcl]", 5, clause)]


def _condition(word: str) -> list[Reading]:
    def both(first: Clauses) -> Callable[[Clauses], Clauses]:
        return lambda second: marked((*first, *second), mood="condition")

    return [(r"(S[dcl]\S[dcl])/S[dcl]", 2, both), ("(S[dcl]/S[dcl])/S[dcl]", 2, both), (r"(SEP\SEP)", 30, identity)]


def _asked_of(word: str) -> Callable[[Phrase], Phrase]:
    if word == "whose":
        return lambda noun: noun._replace(owner=Phrase("who", "wh"))
    return lambda noun: Phrase("what" if word == "which" else word, "wh", of=noun)


def _existence(word: str) -> list[Reading]:
    return [("NP", 3, pronoun("there"))]


_PRONOUNS = {
    "i": "i me myself",
    "we": "we us ourselves",
    "you": "you yourself",
    "he": "he him",
    "she": "she her",
    "it": "it",
    "they": "they them",
    "this": "this that this_one that_one this_thing that_thing",
    "these": "these those these_ones",
}
_POSSESSIVES = {"my": "i", "our": "we", "your": "you", "his": "he", "her": "she", "its": "it", "their": "they"}
_OWNED = {"mine": "i", "ours": "we", "yours": "you", "his": "he", "hers": "she", "theirs": "they"}
_PERSON_OF = {word: person for person, forms in _PRONOUNS.items() for word in wordlists.words(forms)}

_define(frozenset(_PERSON_OF), lambda word: [("NP", 0, Phrase(_PERSON_OF[word], "pronoun", called=""))])
_define(frozenset(_POSSESSIVES), lambda word: [("NP/N", 0, _determiner(owner=pronoun(_POSSESSIVES[word])))])
_define(frozenset(_OWNED), lambda word: [("NP", 1, Phrase(owner=pronoun(_OWNED[word])))])
_define("a the", lambda word: [("NP/N", 0, _determiner(determiner=word))])
_define("this that these those", lambda word: [("NP/N", 0, _determiner(determiner="this"))])
_define("no", lambda word: [("NP/N", 1, _determiner(determiner="any", negated=True))])
_define("one", lambda word: [("NP/N", 1, _determiner(number="1")), ("N", 2, Phrase("one"))])
_define(wordlists.QUANTIFIERS, lambda word: [("NP/N", 1, _determiner(determiner=word)), ("N", 12, Phrase(word))])
_define("other more", lambda word: [("N/N", 0, modified(word))])
_define("all both either all_of both_of just only also even mostly especially about", lambda word: [("NP/NP", 5, identity)])
_define("not neither", lambda word: [("NP/NP", 4, _determiner(negated=True))])
_define(wordlists.VAGUE - {"one"}, lambda word: [("N", 1, Phrase(word))])
_define("there", _existence)
_define(
    "'s",
    lambda word: [
        (r"(NP/N)\NP", 0, lambda owner: lambda noun: possessed(owner, noun)),
        (r"NP\NP", 8, lambda owner: Phrase(owner=owner)),
        *((text, cost + 3, meaning) for text, cost, meaning in _be("is")[:6]),
        *_helper("VP[pt]", 5, perfect=True),
    ],
)

_define("am is are was were", _be)
_define("be", lambda word: [("VP[b]/VP[prd]", 0, identity), ("VP[b]/VP[ng]", 0, identity)])
_define("been", lambda word: [("VP[pt]/VP[prd]", 0, identity), ("VP[pt]/VP[ng]", 0, auxiliary(tense="ongoing"))])
_define("being", lambda word: [("VP[ng]/VP[prd]", 0, identity)])
_define("do does", lambda word: [*_helper("VP[b]"), *_helper("VP[dcl]", 8), *_elliptical(8)])
_define("did", lambda word: [*_helper("VP[b]", tense="past"), *_elliptical(8)])
_define("have has", lambda word: [*_helper("VP[pt]", perfect=True), ("VP[b]/VP[pt]", 2, auxiliary(perfect=True))])
_define("had", lambda word: _helper("VP[pt]", tense="past"))
_define("can could will would shall should may might must", lambda word: [*_helper("VP[b]", modal=word), *_elliptical(16)])
_define("used", lambda word: [("VP[dcl]/VP[to]", 0, auxiliary(tense="past", adverbs=("once",)))])
_define("going about planning", lambda word: [("VP[ng]/VP[to]", 1, auxiliary(modal="will"))])
_define("to", lambda word: [("VP[to]/VP[b]", 0, identity)])

_define(wordlists.ADVERBS - {"not"}, adverb)
_define("not", lambda word: [adverb(word)[0], (r"VP\VP", 14, adverb(word)[1][2])])
_define(wordlists.DEGREES, lambda word: [("(N/N)/(N/N)", 0, identity), ("VP[prd]/VP[prd]", 0, identity)])
_define(wordlists.PREPOSITIONS - {"like"}, _preposition)
_define("like", lambda word: [(text, cost + 14, meaning) for text, cost, meaning in _preposition(word)])
_define(wordlists.PLACE_ADVERBS, _place_adverb)
_define(wordlists.PARTICLES, _particle)
_define(wordlists.TIME_ADVERBS, lambda word: [("ADV", 0, Phrase(word, "time")), ("NP", 5, Phrase(word, "time"))])
_define("ago", lambda word: [(r"ADV\NP", 0, lambda span: Phrase(f"{span.number or 'a'} {span.head}{'s' * span.plural} ago", "time"))])
_define(wordlists.INTERJECTIONS, lambda word: [("INTJ", 20 if word == "like" else 0, word)])

_define("and or but nor ,", _conjunction)
_define("as_well_as", lambda word: _conjunction("and"))
_define(",", _comma)
_define("because since although though while so plus cause whereas after before", lambda word: [("SEP", 4, word)])
_define("when until once", _condition)
_define("that", lambda word: [("S[em]/S[dcl]", 0, identity)])
_define("if whether", lambda word: [("S[wq]/S[dcl]", 0, identity)])
_define("who which that", _relative)

_define("who what which", lambda word: _wh_phrase(lambda: Phrase("who" if word == "who" else "what", "wh"), noun=False))
_define("whose", lambda word: _wh_phrase(lambda: Phrase(owner=Phrase("who", "wh")), noun=False, cost=1))
_define("what which whose how_many", lambda word: _wh_phrase(_asked_of(word), noun=True, cost=1))
_define("who what", lambda word: [("NP", 24, Phrase(word, "wh"))])
_define("who_else what_else", lambda word: _wh_phrase(lambda: Phrase(word.split()[0], "wh"), noun=False))
_define("how_much", lambda word: _wh_phrase(lambda: Phrase("what", "wh"), noun=False))
_define("where when why how what_time", _wh_adverb)
_define("how", _how)
_define("what_about how_about", lambda word: [("S[wq]/NP", 0, lambda topic: (Clause("", topic),))])

FUNCTION_WORDS = dict(_table)
# These keep the readings that the dictionary gives them, too.
ALSO_OPEN = wordlists.words(
    """do does did have has had used going planning like look listen wait can will back best first next last home
    right well cause fall past wrong correct sure ok okay alright sorry pretty super close"""
)
