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
    predicate,
    pronoun,
    restricted,
    with_adjunct,
    with_adverb,
)
from ostensive.language.parser import Entry

Reading = tuple[str, int, Any]
_SUBJECTS = ("NP", "NOM")
_NOUN_CONJUNCTIONS = {
    "and": [(r"(NP[and]\NP)/NP", 0), (r"(NP[and]\NP)/NOM", 8), (r"(NP[and]\NOM)/NP", 8)],
    "but": [(r"(NP[and]\NP)/NP[not]", 0)],
    ",": [(r"(NP[and]\NP)/NP[and]", 0), (r"(NP[and]\NP)/NP[not]", 0)],
}
_table: dict[str, list[Entry]] = defaultdict(list)


def entries(*readings: Reading) -> list[Entry]:
    return [Entry(category(text), cost, meaning) for text, cost, meaning in readings]


def _define(words: str | frozenset[str], readings: Callable[[str], list[Reading]]) -> None:
    for word in sorted(wordlists.words(words) if isinstance(words, str) else words):
        _table[word] += entries(*readings(word))


def _determiner(**fields: Any) -> Callable[[Phrase], Phrase]:
    return lambda noun: noun._replace(**fields)


def _indefinite(noun: Phrase) -> Phrase:
    """The number in "a 2016 Honda" counts nothing."""
    return (modified(noun.number)(noun) if noun.number else noun)._replace(determiner="a", number="")


def _inverted(
    verb: Callable[[VerbPhrase], VerbPhrase],
) -> Callable[[Phrase], Callable[[VerbPhrase], Clauses]]:
    return lambda subject: lambda rest: verb(rest)(subject)


def _helper(complement: str, cost: int = 0, **fields: Any) -> list[Reading]:
    """An auxiliary verb, in a statement and at the front of a question."""
    verb = auxiliary(**fields)
    inverted = [(f"(S[q]/{complement})/{subject}", cost, _inverted(verb)) for subject in _SUBJECTS]
    return [(f"VP[dcl]/{complement}", cost, verb), *inverted]


def _contracted_not(word: str) -> list[Reading]:
    """ "Doesn't Li ...?" puts the negation before the subject."""

    def negate(verb: Callable[[Phrase], Callable[[VerbPhrase], Clauses]]) -> Callable[..., Any]:
        return lambda subject: lambda rest: with_adverb(verb(subject)(rest), "not")

    verbs = [f"((S[q]/VP[{form}])/{subject})" for form in ("b", "prd", "ng", "pt") for subject in _SUBJECTS]
    return [(f"{verb}\\{verb}", 1, negate) for verb in verbs] + [
        (rf"(S[q]/{each})\(S[q]/{each})", 1, identity) for each in _SUBJECTS
    ]


def _subject_pronoun(word: str) -> list[Reading]:
    """Before "I" or "they" even a rare verb is surely a verb, and learners leave out "am" and "have"."""

    def raised(**fields: Any) -> Callable[[VerbPhrase], Clauses]:
        return lambda rest: marked(rest(pronoun(word)), **fields)

    found: list[Reading] = [] if word == "you" else [("NOM", 0, pronoun(word))]
    for result in ("S[dcl]", "S[new]") if word == "i" else ("S[dcl]",):
        found += [(f"{result}/VP[b]", 2, raised()), (f"{result}/VP[ng]", 14, raised(tense="ongoing"))]
        found += [(f"{result}/VP[pt]", 14, raised(perfect=True))]
    return [*found, ("S[new]/VP[dcl]", 0, raised())] if word == "i" else found


def _elliptical(cost: int) -> list[Reading]:
    """An auxiliary whose verb is left out: "I do", "do you?"."""
    return [
        ("VP[dcl]", cost, predicate("")),
        *((f"S[q]/{each}", min(cost, 12), predicate("")) for each in _SUBJECTS),
    ]


def _be(word: str) -> list[Reading]:
    past = word in ("was", "were")
    return [
        *_helper("VP[prd]", **({"tense": "past"} if past else {})),
        *_helper("VP[ng]", tense="past" if past else "ongoing"),
        *_helper("VP[pss]", **({"tense": "past"} if past else {})),
        ("VP[dcl]/VP[b]", 11, auxiliary(tense="ongoing")),  # learners' "it is belong to Li"
        *_elliptical(24),
    ]


def adverb(word: str, cost: int = 0) -> list[Reading]:
    return [
        ("VP/VP", cost, lambda rest: lambda subject: with_adverb(rest(subject), word)),
        (
            r"VP\VP",
            cost + 1,
            lambda rest: lambda subject: (*rest(subject)[:-1], *with_adverb(rest(subject)[-1:], word)),
        ),
        ("S/S", cost + 2, lambda clauses: with_adverb(clauses, word)),
        (r"S[wq]\S[wq]", cost + 4, lambda clauses: with_adverb(clauses, word)),
    ]


def _preposition(word: str) -> list[Reading]:
    def on_noun(phrase: Phrase) -> Callable[[Phrase], Phrase]:
        if word == "of":
            return lambda noun: noun._replace(of=phrase)
        return lambda noun: restricted(noun, predicate("be", adjuncts=((word, phrase),)))

    return [
        (
            r"(VP\VP)/NP",
            3,
            lambda phrase: lambda rest: lambda subject: with_adjunct(rest(subject), word, phrase),
        ),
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
    forms = {"dcl": 1, "b": 0, "prd": 1, "ng": 0, "pt": 0, "to": 0}
    return [
        *(
            (rf"(VP[{form}]\VP[{form}])/VP[{form}]", cost + extra, verb_phrases)
            for form, cost in forms.items()
        ),
        (r"(VP[dcl]\VP[dcl])/VP[b]", 8 + extra, verb_phrases),
        (r"((VP[dcl]/NP)\(VP[dcl]/NP))/(VP[dcl]/NP)", 3 + extra, verbs),
        (r"(ADJ\ADJ)/ADJ", 1, lambda right: lambda left: lambda noun: left(right(noun))),
        *((text, cost, nouns) for text, cost in _NOUN_CONJUNCTIONS.get(word, _NOUN_CONJUNCTIONS["and"])),
        ("SEP", 2, word),
    ]


def _comma(word: str) -> list[Reading]:
    def beside(name: Phrase) -> Callable[[Phrase], Phrase]:
        return lambda noun: (
            noun._replace(called=name.head) if noun.sort == "noun" else joined(",", noun, name)
        )

    def described(noun: Phrase) -> Callable[[Phrase], Phrase]:
        return lambda name: (
            noun._replace(called=name.head) if noun.sort == "noun" else joined(",", name, noun)
        )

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
    frames = (("S[wq]/VP[dcl]", 0), ("S[wq]/(S[q]/GAP)", 0), ("S[wq]/(S[dcl]/GAP)", 8))
    if noun:
        return [
            (f"({frame})/N", cost + extra, lambda head: lambda rest: rest(asked(head)))
            for frame, extra in frames
        ]
    return [(frame, cost + extra, lambda rest: rest(asked())) for frame, extra in frames]


def _wh_adverb(word: str) -> list[Reading]:
    asked = Phrase(word, "wh")
    preposition = "where" if word == "where" else ""
    rest_of_it = predicate("be", adjuncts=((preposition, asked),))
    return [
        ("S[wq]/(S[q]/VP[prd])", 0, lambda rest: rest(rest_of_it)),
        ("S[wq]/S[q]", 6, lambda clauses: with_adjunct(clauses, preposition, asked)),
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

    return [
        (r"(N\N)/VP[dcl]", 2, clause),
        (r"(N\N)/(S[dcl]/GAP)", 2, clause),
        (r"(NP\NP)/VP[dcl]", 5, clause),
        (r"(N\N)/VP[b]", 6, clause),
    ]


def _condition(word: str) -> list[Reading]:
    def both(first: Clauses) -> Callable[[Clauses], Clauses]:
        return lambda second: marked((*first, *second), mood="condition")

    return [(r"(S[dcl]\S[dcl])/S[dcl]", 2, both), ("(S[dcl]/S[dcl])/S[dcl]", 2, both)]


def _asked_of(word: str) -> Callable[[Phrase], Phrase]:
    if word == "whose":
        return lambda noun: noun._replace(owner=Phrase("who", "wh"))
    return lambda noun: Phrase("what" if word == "which" else word, "wh", of=noun)


def _existence(word: str) -> list[Reading]:
    return [("NP", 3, pronoun("there"))]


_PRONOUNS = {
    "i": "me myself",
    "we": "us ourselves",
    "you": "you yourself",
    "he": "him",
    "she": "her",
    "it": "it",
    "self": "himself herself itself themselves",
    "each other": "each_other one_another",
    "they": "them",
    "this": "this that this_one that_one this_thing that_thing",
    "these": "these those these_ones",
}
_POSSESSIVES = {
    "my": "i",
    "our": "we",
    "your": "you",
    "his": "he",
    "her": "she",
    "its": "it",
    "their": "they",
}
_OWNED = {"mine": "i", "ours": "we", "yours": "you", "his": "he", "hers": "she", "theirs": "they"}
_PERSON_OF = {word: person for person, forms in _PRONOUNS.items() for word in wordlists.words(forms)}

_define(frozenset(_PERSON_OF), lambda word: [("NP", 0, pronoun(_PERSON_OF[word]))])
_define("i we you he she they", _subject_pronoun)
_define(frozenset(_POSSESSIVES), lambda word: [("NP/N", 0, _determiner(owner=pronoun(_POSSESSIVES[word])))])
_define(frozenset(_OWNED), lambda word: [("NP", 1, Phrase(owner=pronoun(_OWNED[word])))])
_define("a", lambda word: [("NP/N", 0, _indefinite)])
_define("the", lambda word: [("NP/N", 0, _determiner(determiner=word))])
_define("this that these those", lambda word: [("NP/N", 0, _determiner(determiner="this"))])
_define("no", lambda word: [("NP[not]/N", 1, _determiner(determiner="any", negated=True))])
_define("one", lambda word: [("NP/N", 1, _determiner(number="1")), ("N", 2, Phrase("one"))])
_define(
    wordlists.QUANTIFIERS, lambda word: [("NP/N", 1, _determiner(determiner=word)), ("N", 12, Phrase(word))]
)
_define("other more only same", lambda word: [("N/N", 0, modified(word))])
_define(
    "all both either all_of both_of just only also even mostly especially",
    lambda word: [("NP/NP", 5, identity)],
)
_define("not neither", lambda word: [("NP[not]/NP", 4, _determiner(negated=True))])
_define(wordlists.VAGUE - {"one"}, lambda word: [("N", 1, Phrase(word))])
_define("there", _existence)
_define("same", lambda word: [("N", 2, Phrase(word))])
_define(
    "about around over almost nearly at_least more_than",
    lambda word: [("NUM/NUM", 2, lambda digits: f"{word} {digits}")],
)
_define(
    "'s",
    lambda word: [
        (r"(NP/N)\PN", 0, lambda owner: _determiner(owner=owner)),
        (r"(NP/N)\N[lex]", 1, lambda owner: _determiner(owner=owner)),
        (r"((NP/N)\(NP/N))\N[lex]", 0, lambda owner: lambda determiner: _determiner(owner=determiner(owner))),
        (r"NP\NP", 8, lambda owner: Phrase(owner=owner)),
        *(
            each
            for form in ("prd", "ng", "pss")
            for each in _helper(
                f"VP[{form}]", 3, tense="ongoing" if form == "ng" else "present", clipped=True
            )
        ),
        *_helper("VP[pt]", 5, perfect=True),
    ],
)

_define("am is are was were", _be)
_define("be", lambda word: [("VP[b]/VP[prd]", 0, identity), ("VP[b]/VP[ng]", 0, identity)])
_define(
    "been", lambda word: [("VP[pt]/VP[prd]", 0, identity), ("VP[pt]/VP[ng]", 0, auxiliary(tense="ongoing"))]
)
_define("being", lambda word: [("VP[ng]/VP[prd]", 0, identity)])
_define("do does", lambda word: [*_helper("VP[b]"), *_helper("VP[dcl]", 8), *_elliptical(8)])
_define("do", lambda word: [("VP[b]/VP[b]", 4, identity)])
_define("did", lambda word: [*_helper("VP[b]", tense="past"), *_elliptical(8)])
_define(
    "have has", lambda word: [*_helper("VP[pt]", perfect=True), ("VP[b]/VP[pt]", 2, auxiliary(perfect=True))]
)
_define("had", lambda word: _helper("VP[pt]", tense="past"))
_define(
    "can could will would shall should may might must",
    lambda word: [*_helper("VP[b]", modal=word), *_elliptical(16)],
)
_define(
    "used use",
    lambda word: [
        (f"VP[{'b' if word == 'use' else 'dcl'}]/VP[to]", 0, auxiliary(tense="past", habitual=True))
    ],
)
_define("going about planning", lambda word: [("VP[ng]/VP[to]", 1, auxiliary(modal="will"))])
_define("to", lambda word: [("VP[to]/VP[b]", 0, identity)])

_define(wordlists.ADVERBS - {"not", "neither"}, adverb)
_define("not n't", lambda word: [adverb("not")[0], (r"VP\VP", 14, adverb("not")[1][2])])
_define("neither", lambda word: adverb(word, 2)[:1])
_define("n't", _contracted_not)
_define("no", lambda word: [("VP[dcl]/VP[dcl]", 6, adverb("not")[0][2])])  # learners' "Li no like tea"
_define("very", lambda word: [("VP/VP", 6, identity)])  # and their "I very like tea"
_define(
    "a_little", lambda word: [("NP/N", 0, lambda noun: modified("little")(noun)._replace(determiner="a"))]
)
_define(
    "the_best the_most",
    lambda word: [("NP/N", 0, lambda noun: modified(word.split()[1])(noun)._replace(determiner="the"))],
)
_define("the_best", lambda word: [("VP[prd]", 0, predicate("be", object=Phrase(word, "quality")))])
_define(
    "especially including such_as particularly",
    lambda word: [(r"(NP\NP)/NP", 3, lambda right: lambda left: joined("and", left, right))],
)
_define("what", lambda word: [("VP[prd]/(S[dcl]/GAP)", 2, identity)])  # "tea is what I like"
_define(
    "where",
    lambda word: [
        (
            "VP[prd]/S[dcl]",
            2,
            lambda clauses: (
                lambda place: with_adjunct(clauses, "in" if clauses[-1].verb == "live" else "at", place)
            ),
        )
    ],
)
_define(
    "where", lambda word: _wh_phrase(lambda: Phrase("what", "wh"), noun=False, cost=14)[1:]
)  # "where is Li from?"
_define(wordlists.DEGREES, lambda word: [("ADJ/ADJ", 0, identity), ("VP[prd]/VP[prd]", 0, identity)])
_define(wordlists.PREPOSITIONS - {"like"}, _preposition)
_define("like", lambda word: [(text, cost + 14, meaning) for text, cost, meaning in _preposition(word)])
_define(wordlists.PLACE_ADVERBS, _place_adverb)
_define(wordlists.PARTICLES, _particle)
_define(
    wordlists.TIME_ADVERBS, lambda word: [("ADV", 0, Phrase(word, "time")), ("NP", 5, Phrase(word, "time"))]
)
_define(
    "ago",
    lambda word: [
        (
            r"ADV\NP",
            0,
            lambda span: Phrase(
                f"{span.number or span.determiner} {span.head}{'s' * span.plural} ago", "time"
            ),
        )
    ],
)
_define(wordlists.INTERJECTIONS, lambda word: [("INTJ", 20 if word == "like" else 0, word)])

_define("and or but nor ,", _conjunction)
_define("as_well_as", lambda word: _conjunction("and"))
_define(",", _comma)
_define(
    "because since although though while so plus cause whereas after before", lambda word: [("SEP", 4, word)]
)
_define("when until once", _condition)
_define("even_though now_that except as", lambda word: [("SEP", 4 + 16 * (word == "as"), word)])
_define("that", lambda word: [("S[em]/S[dcl]", 0, identity)])
_define("if whether", lambda word: [("S[wq]/S[dcl]", 0, identity)])
_define("who which that", _relative)
_define(
    "so neither", lambda word: [("S[dcl]/S[q]", 0, lambda clauses: marked(clauses, adverbs=("too",)))]
)  # "so do I"

_define(
    "who what which",
    lambda word: _wh_phrase(lambda: Phrase("who" if word == "who" else "what", "wh"), noun=False),
)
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
    """do does did have has had use used going planning like look listen wait can will back best first next last home
    right well cause fall past wrong correct sure ok okay alright sorry pretty super close"""
)
