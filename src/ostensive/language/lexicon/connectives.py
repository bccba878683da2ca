"""Conjunctions, commas, relative pronouns and interjections."""

from collections.abc import Callable, Iterator

from ostensive.language import wordlists
from ostensive.language.lexicon.entries import Reading, Row, dearer, one, shared
from ostensive.language.meaning import (
    GAP,
    NOBODY,
    Clause,
    Clauses,
    Phrase,
    VerbPhrase,
    identity,
    joined,
    linked,
    marked,
    restricted,
    with_adjunct,
)
from ostensive.language.phrases import is_first_name

_BETWEEN_SENTENCES = """because since although though while so plus cause whereas
after before even_though now_that except that_is_why"""


def rows() -> Iterator[Row]:
    for word, conjunction in (("and", "and"), ("as well as", "and"), ("or", "or"), ("nor", "nor")):
        yield from one(word, _of_verbs(conjunction))
        yield from one(word, [(r"(NP[and]\NP)/NP", 0, _of_nouns(conjunction))])
        yield from one(
            word, [(each, 8, _of_nouns(conjunction)) for each in (r"(NP[and]\NP)/NOM", r"(NP[and]\NOM)/NP")]
        )
    yield from shared("but", _of_verbs("but"))
    yield "but", r"(NP[and]\NP)/NP[not]", 0, _of_nouns("but")
    yield "not", r"(VP[prd]\VP[prd])/VP[prd]", 2, _but_not
    yield (
        "not except except_for apart_from",
        r"(NP[and]\NP)/NP",
        6,
        lambda right: _of_nouns("but")(right._replace(negated=True)),
    )
    yield "especially including such_as particularly", r"(NP\NP)/NP", 3, _of_nouns("and")
    yield "and or ,", r"(ADJ\ADJ)/ADJ", 1, lambda right: lambda left: lambda noun: _of_both(left(right(noun)))

    yield from shared(",", dearer(14, _of_verbs(",")))
    yield ",", r"(NP[and]\NP)/NP[and]", 0, _of_nouns(",")
    yield ",", r"(NP[and]\NP)/NP[not]", 0, _of_nouns(",")
    yield ",", r"(NP\NP)/NP", 25, _of_nouns(",")
    yield ",", r"(NP\NP)/PN", 12, lambda name: lambda noun: _side_by_side(noun, name, joined(",", noun, name))
    yield ",", r"(NP\PN)/NP", 16, lambda noun: lambda name: _side_by_side(noun, name, joined(",", name, noun))
    yield ",", r"NP\NP", 9, identity
    yield ",", r"VP\VP", 7, identity
    yield ",", r"(S/S)\(S/S)", 1, identity

    for words, cost in ((", and or nor but", 2), (_BETWEEN_SENTENCES, 4), ("as", 20)):
        for word in wordlists.words(words):
            yield from one(word, [("SEP", cost, word)])
    for word in wordlists.INTERJECTIONS:
        yield from one(word, [("INTJ", 20 if word == "like" else 0, word)])
    yield "when until once", r"(S[dcl]\S[dcl])/S[dcl]", 2, lambda time: lambda main: _whenever(main, time)
    yield "when until once", "(S[dcl]/S[dcl])/S[dcl]", 2, lambda time: lambda main: _whenever(main, time)
    yield "more_than as_much_as", r"(S[dcl]\S[dcl])/S[dcl]", 2, lambda _: identity  # "more than I like tea"
    yield "that", "S[em]/S[dcl]", 0, identity
    yield "if whether", "S[wq]/S[dcl]", 0, identity
    yield "so neither", "S[dcl]/S[q]", 0, lambda clauses: marked(clauses, adverbs=("too",))  # "so do I"

    for frame, cost in (
        (r"(N\N)/VP[dcl]", 2),
        (r"(N\N)/(S[dcl]/GAP)", 2),
        (r"(NP\NP)/VP[dcl]", 5),
        (r"(N\N)/VP[b]", 6),
    ):
        yield "who which that", frame, cost, lambda rest: lambda noun: restricted(noun, rest)
    yield "what", "VP[prd]/(S[dcl]/GAP)", 2, identity  # "tea is what I like"
    yield "what", "(S[dcl]/VP[dcl])/(S[dcl]/GAP)", 2, _free_relative  # "what I like is tea"
    yield "where", "VP[prd]/S[dcl]", 2, _is_where


def _of_nouns(conjunction: str) -> Callable[[Phrase], Callable[[Phrase], Phrase]]:
    return lambda right: lambda left: joined(conjunction, left, right)


def _of_both(noun: Phrase) -> Phrase:
    """A big and heavy box is a big heavy box, but a black and white cat keeps its "and"."""
    first, *rest = noun.modifiers
    are_colours = {first, *rest[:1]} <= wordlists.COLOURS
    return noun._replace(modifiers=(first, "and", *rest)) if are_colours else noun


def _but_not(denied: VerbPhrase) -> Callable[[VerbPhrase], VerbPhrase]:
    """ "Blue not green"."""
    return lambda said: lambda subject: linked("but", said(subject), marked(denied(subject), negated=True))


def _of_verbs(conjunction: str) -> Iterator[Reading]:
    def both(right: VerbPhrase) -> Callable[[VerbPhrase], VerbPhrase]:
        return lambda left: lambda subject: _conjoined(conjunction, left(subject), right, subject)

    for form, cost in (("b", 0), ("ng", 0), ("pt", 0), ("to", 0), ("dcl", 1), ("prd", 3)):
        yield rf"(VP[{form}]\VP[{form}])/VP[{form}]", cost, both
    yield r"(VP[dcl]\VP[dcl])/VP[b]", 8, both
    verb = "(VP[dcl]/NP)"
    yield (
        rf"({verb}\{verb})/{verb}",
        3,
        lambda right: lambda left: lambda thing: both(right(thing))(_unless_whole(left(thing))),
    )


def _unless_whole(first: VerbPhrase) -> VerbPhrase:
    """ "Buys and sells cars" shares its object, but "dances and loves desserts" does not."""
    return lambda subject: tuple(
        each._replace(object=None) if each.verb in wordlists.WHOLE_VERBS else each for each in first(subject)
    )


def _conjoined(conjunction: str, left: Clauses, right: VerbPhrase, subject: Phrase) -> Clauses:
    """Agreement tells whose the second verb is: "I have a son who sings and plays chess"."""
    before, after = left[-1], right(subject)
    thing = before.object or NOBODY
    if (
        after[0].singular
        and thing.clauses
        and thing.clauses[-1].singular
        and thing.clauses[-1].subject == GAP
    ):
        return (*left[:-1], before._replace(object=restricted(thing, right)))
    if _is_stray(conjunction, before, after[0]):
        after = marked(after, doubtful=True)
    elif _may_be_noun(before, after[0]):
        after = marked(after, may_be_noun=True)
    return linked(conjunction, left, after)


def _is_stray(conjunction: str, before: Clause, after: Clause) -> bool:
    """Whether the second of two verb phrases is more likely not said of the same subject."""
    subject, thing = after.subject or NOBODY, after.object or NOBODY
    if after.singular and not before.singular and subject.is_pronoun("i"):
        return True  # "I like to run, keeps me fit"
    if conjunction == "," and after.verb == "be":  # "I'm vegan, no meat"
        first = (thing.members or (thing,))[0]
        return first.determiner == "any" or (bool(first.modifiers) and not (first.determiner or first.owner))
    return conjunction == "," and after.strained


def _may_be_noun(before: Clause, after: Clause) -> bool:
    """A lone word after a noun is more likely another: "eats anything but fish", "like rock and pop"."""
    follows_noun = bool(before.object or before.adjuncts) and after.verb not in wordlists.WHOLE_VERBS
    is_lone = after._replace(strained=False) == Clause(after.verb, after.subject)
    return is_lone and (before.singular or follows_noun)


def _side_by_side(noun: Phrase, name: Phrase, as_list: Phrase) -> Phrase:
    """ "My cousin, Tom" is one person; "Portland, Oregon" and "tea, Coke" are lists."""
    is_one = noun.sort == "noun" and not noun.is_bare and not noun.plural
    is_addressed = as_list.members[-1] == name and (
        is_first_name(name) or name.head.startswith(("Mr", "Dr "))
    )
    if is_addressed and not (
        noun.members or noun.head in wordlists.PEOPLE | wordlists.PETS or is_first_name(noun)
    ):
        return noun  # "I like tea, Bob"
    return noun._replace(called=name.head) if is_one else as_list


def _free_relative(clause: VerbPhrase) -> Callable[[VerbPhrase], Clauses]:
    return lambda rest: rest(restricted(Phrase("something"), clause))


def _whenever(main: Clauses, time: Clauses) -> Clauses:
    """ "I had a dog when I was six" tells of the past. "I drink tea when it rains" is a condition."""
    is_history = (
        all(each.tense == "past" and not each.modal for each in (*main, *time)) and not main[0].negated
    )
    return main if is_history else marked((*main, *time), mood="condition")


def _is_where(clauses: Clauses) -> VerbPhrase:
    """ "Rome is where I live"."""
    last: Clause = clauses[-1]
    return lambda place: with_adjunct(clauses, "in" if last.verb in ("live", "be") else "at", place)
