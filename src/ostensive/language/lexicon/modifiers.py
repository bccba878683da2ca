"""Adverbs, prepositions, particles and phrases of time."""

from collections.abc import Callable, Iterator

from ostensive.language import wordlists
from ostensive.language.lexicon.entries import Reading, Row, dearer, one, shared
from ostensive.language.meaning import (
    EXCESS,
    PARTICLE,
    Clauses,
    Phrase,
    VerbPhrase,
    adjoined,
    identity,
    modified,
    predicate,
    restricted,
    with_adjunct,
    with_adverb,
)


def rows() -> Iterator[Row]:
    for word in wordlists.ADVERBS - {"not", "neither"}:
        yield from one(word, adverb(word))
    for word in wordlists.DEGREES:
        degree = _before_verb(EXCESS) if word == "too" else identity
        yield from one(word, [("ADJ/ADJ", 0, identity), ("VP[prd]/VP[prd]", 0, degree)])
    yield from shared("not n't", [("VP/VP", 0, _before_verb("not")), (r"VP\VP", 14, _late_not)])
    yield "neither", "VP/VP", 2, _before_verb("neither")
    yield "no", "VP[dcl]/VP[dcl]", 6, _before_verb("not")  # learners' "Li no like tea"
    yield "very please", "VP/VP", 6, identity  # and their "I very like tea"

    for word in wordlists.PREPOSITIONS:
        yield from one(word, dearer(14 if word == "like" else 0, _preposition(word)))
    for word in wordlists.PARTICLES:
        yield word, r"VP\VP", 9, adjoined(word, PARTICLE)
        if word != "along":
            yield word, "VP[prd]", 9, predicate("be", object=Phrase(word, "quality"))
    for word in wordlists.PLACE_ADVERBS:
        yield from one(word, _place(Phrase(word)))
    for word in wordlists.TIME_ADVERBS:
        yield from one(word, time_phrase(word))
    yield "ago", r"ADV\NP", 0, _ago


def adverb(word: str) -> Iterator[Reading]:
    yield "VP/VP", 12 * (word in wordlists.LATE_ADVERBS), _before_verb(word)
    yield r"VP\VP", 1, after_verb(word)
    yield "S/S", 2, lambda clauses: with_adverb(clauses, word)
    yield r"S[wq]\S[wq]", 4, lambda clauses: with_adverb(clauses, word)


def after_verb(word: str) -> Callable[[VerbPhrase], VerbPhrase]:
    def on_last_verb(clauses: Clauses) -> Clauses:
        return (*clauses[:-1], *with_adverb(clauses[-1:], word))

    return lambda rest: lambda subject: on_last_verb(rest(subject))


def _late_not(rest: VerbPhrase) -> VerbPhrase:
    """ "I do not". After an object, as in "I love dogs, cats not so much", its reach is unsure."""
    return lambda subject: tuple(
        each._replace(doubtful=bool(each.object or each.adjuncts)) if each.negated else each
        for each in after_verb("not")(rest)(subject)
    )


def time_phrase(words: str) -> Iterator[Reading]:
    yield "ADV", 0, Phrase(words, "time")
    yield "NP", 5, Phrase(words, "time")


def _before_verb(word: str) -> Callable[[VerbPhrase], VerbPhrase]:
    return lambda rest: lambda subject: with_adverb(rest(subject), word)


def _preposition(word: str) -> Iterator[Reading]:
    def situated(phrase: Phrase) -> VerbPhrase:
        return predicate("be", adjuncts=((word, phrase),))

    yield r"(VP\VP)/NP", 3, lambda phrase: adjoined(word, phrase)
    yield "VP[prd]/NP", 2, situated
    if word in wordlists.PLACE_PREPOSITIONS or word in (
        "after",
        "before",
        "during",
        "since",
        "without",
        "with",
    ):
        yield "(S/S)/NP", 10, lambda phrase: lambda clauses: with_adjunct(clauses, word, phrase)
    else:  # "for me, ..." only sets the scene
        yield "(S/S)/NP", 10, lambda _: identity
    if word == "of":
        yield r"(N\N)/NP", 1, lambda phrase: lambda noun: _with_of(noun, phrase)
    else:
        yield r"(N\N)/NP", 3, lambda phrase: lambda noun: restricted(noun, situated(phrase))


def _with_of(noun: Phrase, phrase: Phrase) -> Phrase:
    """ "Of" belongs to the nearest noun: "the key in the drawer of the desk"."""
    if not (noun.clauses and noun.clauses[-1].adjuncts):
        return noun._replace(of=phrase)
    *others, (preposition, nearest) = noun.clauses[-1].adjuncts
    relative = noun.clauses[-1]._replace(adjuncts=(*others, (preposition, _with_of(nearest, phrase))))
    return noun._replace(clauses=(*noun.clauses[:-1], relative))


def _place(place: Phrase) -> Iterator[Reading]:
    yield "VP[prd]", 1, predicate("be", adjuncts=(("where", place),))
    yield r"VP\VP", 3, adjoined("where", place)
    yield "NP", 7, place
    if place.head not in ("here", "there"):
        yield "N/N", 6, modified(place.head)
        yield r"N\N", 8, lambda noun: restricted(noun, predicate("be", adjuncts=(("where", place),)))


def _ago(span: Phrase) -> Phrase:
    return Phrase(f"{span.number or span.determiner} {span.head}{'s' * span.plural} ago".strip(), "time")
