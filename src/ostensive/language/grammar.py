r"""The combinatory rules, each with its cost and its meaning.

Costs are whole numbers, read as negative log probabilities, so that ties are exact. Besides `S`, `NP` and `N`
the atoms are `PN` (a proper name), `ADV` (a phrase of time), `INTJ` (an interjection), `SEP` (a comma or
conjunction between sentences) and `U`, the utterance so far: speech often runs sentences together.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ostensive.language.categories import Category, category, functor
from ostensive.language.meaning import (
    NOBODY,
    Clause,
    Clauses,
    activity,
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


_NP, _SEP = category("NP"), category("SEP")
_WHOLE, _FRAGMENT, _PAUSED = category("U[whole]"), category("U[fragment]"), category("U[paused]")
GOALS = (_WHOLE, _FRAGMENT, _PAUSED)
_RUN_ON = 30
_COMPOSITION = 1
# Letting a modifier come before a missing object, as in "what do you know [] about Li".
_SHIFT = 6

_TYPE_CHANGES: list[tuple[str, str, int, Callable[[Any], Any]]] = [
    ("N", "NP", 1, identity),
    ("PN", "NP", 0, identity),
    ("PN", "N", 4, identity),
    ("PN", "N/N", 8, lambda name: modified(name.head)),
    ("NP", "VP[prd]", 1, lambda phrase: predicate("be", object=phrase)),
    ("NP", "S/VP", 4, lambda subject: lambda rest: rest(subject)),
    ("VP[pss]", "VP[prd]", 0, identity),
    ("VP[pss]", r"N\N", 12, lambda rest: lambda noun: restricted(noun, rest)),
    ("VP[ng]", "NP", 7, activity),
    ("VP[ng]", r"N\N", 22, lambda rest: lambda noun: restricted(noun, rest)),
    ("VP[to]", r"VP\VP", 14, lambda aim: lambda rest: lambda subject: with_adjunct(rest(subject), "", activity(aim, "to"))),
    ("S[dcl]/NP", r"N\N", 12, lambda rest: lambda noun: restricted(noun, rest)),
    ("ADV", r"VP\VP", 0, lambda time: lambda rest: lambda subject: with_adjunct(rest(subject), "", time)),
    ("ADV", "S/S", 1, lambda time: lambda clauses: with_adjunct(clauses, "", time)),
]

# What can stand as a sentence: its cost, its clauses, and whether it is whole without a pause around it.
_SENTENCES: list[tuple[str, int, Callable[[Any], Clauses], bool]] = [
    ("S[dcl]", 0, identity, True),
    ("S[q]", 0, lambda clauses: marked(clauses, mood="question"), True),
    ("S[wq]", 0, lambda clauses: marked(clauses, mood="question"), True),
    ("INTJ", 2, lambda word: (Clause(word, mood="remark"),), True),
    ("VP[b]", 14, lambda rest: marked(rest(NOBODY), mood="command"), False),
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
        if child is _SEP:
            rules.append(Rule("root", _PAUSED, 2, lambda word: (Clause(word, mood="remark"),)))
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
    # Composition only ever passes up a missing noun phrase, as questions and relative clauses need.
    if right.slash == "/" and right.argument is _NP and right.result:
        if left.slash == "/" and right.result.atom != "N" and (result := _applied(left, right.result)):
            rules.append(Rule(">B", functor(result, "/", _NP), _COMPOSITION, lambda f, g: lambda x: f(g(x))))
        if right.result is category(r"VP\VP") and (result := _applied(right.result, left)):
            rules.append(Rule(">T>B", functor(result, "/", _NP), _COMPOSITION, lambda y, g: lambda x: g(x)(y)))
    if left.slash == "/" and left.argument is _NP and left.result and right is category(r"VP\VP") and _applied(right, left.result):
        rules.append(Rule("<Bx", left, _SHIFT, lambda g, f: lambda x: f(g(x))))
    return tuple(rules)


def _applied(function: Category, argument: Category) -> Category | None:
    if not (function.argument and function.argument.accepts(argument)):
        return None
    if function.is_modifier:
        return argument
    # A raised subject takes on the features of its verb phrase.
    return argument.result if function is category("S/VP") else function.result


def _continuations(left: Category, right: Category) -> tuple[Rule, ...]:
    if right is _SEP:
        return (Rule("seq", _PAUSED, 2, lambda before, word: (*before, Clause(word, mood="remark"))),)
    rules = []
    for source, cost, meaning, whole in _SENTENCES:
        if category(source).accepts(right) and (left is _PAUSED or source == "INTJ" or (whole and left is _WHOLE)):
            gap = 0 if left is _PAUSED else 8 if source == "INTJ" else _RUN_ON
            rules.append(Rule("seq", _WHOLE if whole else _FRAGMENT, cost + gap, _followed_by(meaning)))
    return tuple(rules)


def _followed_by(meaning: Callable[[Any], Clauses]) -> Callable[[Clauses, Any], Clauses]:
    return lambda before, sentence: linked("", before, meaning(sentence))
