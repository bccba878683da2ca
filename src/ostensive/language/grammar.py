r"""The combinatory rules, each with its cost and its meaning.

Costs are whole numbers, read as negative log probabilities, so that ties are exact. The atoms besides `S`,
`NP`, `N`, `ADJ` and `NUM` are:

- `PN`, a proper name, and `NOM`, a pronoun that can only be a subject;
- `N[lex]`, a noun with nothing after it, as a possessive needs: "the keys on Tom's desk" are not Tom's;
- `GAP`, the missing noun phrase of a question or relative clause;
- `ADV`, a phrase of time;
- `INTJ`, an interjection, `OPEN`, one that can only come first, and `SEP`, a pause between sentences;
- `U`, the utterance so far, since speech often runs sentences together.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ostensive.language.categories import Category, category, functor
from ostensive.language.meaning import (
    NOBODY,
    RUN_ON,
    Clause,
    Clauses,
    Phrase,
    VerbPhrase,
    activity,
    adjoined,
    identity,
    linked,
    marked,
    modified,
    predicate,
    restricted,
    with_adjunct,
)


class Rule(NamedTuple):
    name: str
    result: Category
    cost: int
    meaning: Callable[..., Any]
    head_is_left: bool = True


_NP, _GAP, _SEP = category("NP"), category("GAP"), category("SEP")
_AFTER_NOUN = category(r"N\N")
_SUBJECT, _ADVERBIAL = category("S/VP"), category(r"VP\VP")
_WHOLE, _FRAGMENT, _PAUSED = category("U[whole]"), category("U[fragment]"), category("U[paused]")
GOALS = (_WHOLE, _FRAGMENT, _PAUSED)
# The cost of starting a sentence without a pause. `S[new]` begins with "I" or "she", which little else can.
_RUNNING_ON = 30
_CLEAR_STARTS = {"INTJ": 8, "S[new]": 12}
_COMPOSITION = 1
# Letting a modifier come before a missing object, as in "what do you know [] about Li".
_SHIFT = 2


def _remark(word: str) -> Clauses:
    return (Clause(word, mood="remark"),)


def _raised(subject: Phrase) -> Callable[[VerbPhrase], Clauses]:
    return lambda rest: rest(subject)


def _restriction(rest: VerbPhrase) -> Callable[[Phrase], Phrase]:
    return lambda noun: restricted(noun, rest)


def _counted(digits: str) -> Callable[[Phrase], Phrase]:
    def counted(noun: Phrase) -> Phrase:
        if noun.members:
            return noun._replace(members=(counted(noun.members[0]), *noun.members[1:]))
        return noun._replace(number=digits)

    return counted


def _timed(time: Phrase) -> Callable[[Clauses], Clauses]:
    return lambda clauses: with_adjunct(clauses, "", time)


_TYPE_CHANGES: list[tuple[str, str, int, Callable[[Any], Any]]] = [
    ("N", "NP", 1, identity),
    ("ADJ", "N/N", 0, identity),
    ("NUM", "N/N", 0, _counted),
    ("NUM", "NP", 2, lambda digits: Phrase(digits, "number")),
    ("PN", "NP", 0, identity),
    ("PN", "N[lex]", 4, identity),
    ("PN", "N/N", 8, lambda name: modified(name.head)),
    ("NP", "VP[prd]", 1, lambda phrase: predicate("be", object=phrase)),
    ("NP", "S/VP", 4, _raised),
    ("NOM", "S/VP", 0, _raised),
    ("VP[pss]", "VP[prd]", 0, identity),
    ("VP[pss]", r"N\N", 12, _restriction),
    ("VP[ng]", r"N\N", 22, _restriction),
    ("S[dcl]/GAP", r"N\N", 18, _restriction),
    ("VP[ng]", "NP", 7, activity),
    ("VP[ng]", r"VP\VP", 24, lambda doing: adjoined("", activity(doing))),
    ("VP[to]", r"VP\VP", 14, lambda aim: adjoined("", activity(aim, "to"))),
    ("ADV", r"VP\VP", 0, lambda time: adjoined("", time)),
    ("ADV", "S/S", 1, _timed),
    ("ADV", r"S[wq]\S[wq]", 4, _timed),
]

# What can stand as a sentence: its cost, its clauses, and whether it is whole without a pause around it.
_SENTENCES: list[tuple[str, int, Callable[[Any], Clauses], bool]] = [
    ("S[dcl]", 0, identity, True),
    ("S[q]", 0, lambda clauses: marked(clauses, mood="question"), True),
    ("S[wq]", 0, lambda clauses: marked(clauses, mood="question"), True),
    ("S[new]", 1, identity, True),
    ("INTJ", 2, _remark, True),
    ("VP[b]", 14, lambda rest: marked(rest(NOBODY), mood="command"), False),
    ("VP[dcl]", 34, lambda rest: marked(rest(NOBODY), mood="fragment"), False),
    ("NP", 22, lambda phrase: (Clause(object=phrase, mood="fragment"),), False),
    ("VP[prd]", 26, lambda rest: marked(rest(NOBODY), mood="fragment"), False),
]


@cache
def unary_rules(child: Category, starts_utterance: bool) -> tuple[Rule, ...]:
    rules = [
        Rule(">T" if result == "S/VP" else "lex", category(result), cost, meaning)
        for source, result, cost, meaning in _TYPE_CHANGES
        if category(source).accepts(child)
    ]
    if starts_utterance:
        rules += [
            Rule("root", _WHOLE if whole else _FRAGMENT, cost, meaning)
            for source, cost, meaning, whole in _SENTENCES
            if category(source).accepts(child)
        ]
        if child.atom in ("SEP", "INTJ", "OPEN"):
            rules.append(Rule("root", _PAUSED, 2, _remark))
    return tuple(rules)


@cache
def binary_rules(left: Category, right: Category) -> tuple[Rule, ...]:
    if left.atom == "U":
        return _continuations(left, right)
    rules = []
    if left.slash == "/" and (result := _applied(left, right)):
        rules.append(Rule(">", result, 0, lambda f, x: f(x), not left.is_modifier))
    if right.slash == "\\" and (result := _applied(right, left)):
        rules.append(Rule("<", result, 0, lambda x, f: f(x), right.is_modifier))
    # Composition only ever passes up a missing noun phrase, so it adds no spurious derivations.
    if _lacks_object(right) and right.result:
        if left.slash == "/" and right.result.atom != "N" and (result := _applied(left, right.result)):
            rules.append(Rule(">B", functor(result, "/", _GAP), _COMPOSITION, lambda f, g: lambda x: f(g(x))))
        if right.result is _ADVERBIAL and (result := _applied(right.result, left)):
            rules.append(
                Rule(">T>B", functor(result, "/", _GAP), _COMPOSITION, lambda y, g: lambda x: g(x)(y))
            )
    if _lacks_object(left) and left.result and right is _ADVERBIAL and _applied(right, left.result):
        rules.append(Rule("<Bx", functor(left.result, "/", _GAP), _SHIFT, lambda g, f: lambda x: f(g(x))))
    return tuple(rules)


def _lacks_object(kind: Category) -> bool:
    return kind.slash == "/" and kind.argument in (_NP, _GAP)


def _applied(function: Category, argument: Category) -> Category | None:
    if not (function.argument and function.argument.accepts(argument)):
        return None
    if function is _AFTER_NOUN:
        return function.result
    if function.is_modifier:
        return argument
    # A raised subject takes on the features of its verb phrase.
    return argument.result if function is _SUBJECT else function.result


def _continuations(left: Category, right: Category) -> tuple[Rule, ...]:
    if right is _SEP:
        return (Rule("seq", _PAUSED, 2, lambda before, word: (*before, *_remark(word))),)
    rules = []
    for source, cost, meaning, whole in _SENTENCES:
        if category(source).accepts(right) and (
            left is _PAUSED or source in _CLEAR_STARTS or (whole and left is _WHOLE)
        ):
            gap = 0 if left is _PAUSED else _CLEAR_STARTS.get(source, _RUNNING_ON)
            rules.append(
                Rule(
                    "seq",
                    _WHOLE if whole else _FRAGMENT,
                    cost + gap,
                    _followed_by(meaning, RUN_ON if gap else ""),
                )
            )
    return tuple(rules)


def _followed_by(meaning: Callable[[Any], Clauses], link: str) -> Callable[[Clauses, Any], Clauses]:
    return lambda before, sentence: linked(link, before, meaning(sentence))
