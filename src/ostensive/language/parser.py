"""A* search for the cheapest CCG derivation (Lewis and Steedman 2014; Klein and Manning 2003).

An item's priority is its own cost plus the cheapest categories of all words outside it. No rule has a
negative cost, so that never overestimates, and the first whole derivation off the agenda is the best one.
"""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from itertools import accumulate, count
from typing import Any, NamedTuple

from ostensive.language.categories import Category
from ostensive.language.grammar import GOALS, Rule, binary_rules, unary_rules


class Entry(NamedTuple):
    """One reading of a word."""

    category: Category
    cost: int
    meaning: Any


class Derivation(NamedTuple):
    category: Category
    start: int
    end: int
    cost: int
    head: int
    # The summed distance between each head word and its dependants.
    reach: int
    step: Rule | Entry
    children: tuple[Derivation, ...] = ()

    def meaning(self) -> Any:
        if isinstance(self.step, Entry):
            return self.step.meaning
        return self.step.meaning(*(child.meaning() for child in self.children))

    def draw(self, words: Sequence[str], depth: int = 0) -> str:
        """The tree as indented lines of rule, category, words and cost."""
        rule = self.step.name if isinstance(self.step, Rule) else "word"
        line = (
            f"{'  ' * depth}{self.category}  {rule}  {' '.join(words[self.start : self.end])}  ({self.cost})"
        )
        return "\n".join([line, *(child.draw(words, depth + 1) for child in self.children)])


def parse(readings: Sequence[Sequence[Entry]], max_items: int) -> Derivation | None:
    """The cheapest derivation over words with these readings, or None if `max_items` items do not find one."""
    size = len(readings)
    if not size or not all(readings):
        return None
    before = [0, *accumulate(min(entry.cost for entry in entries) for entries in readings)]
    agenda: list[tuple[int, int, int, int, Derivation]] = []
    order = count()
    best: dict[tuple[int, int, Category], tuple[int, int]] = {}
    finished: set[tuple[int, int, Category]] = set()
    starting: list[dict[Category, list[Derivation]]] = [{} for _ in range(size + 1)]
    ending: list[dict[Category, list[Derivation]]] = [{} for _ in range(size + 1)]

    def offer(item: Derivation) -> None:
        cell, rank = (item.start, item.end, item.category), (item.cost, -item.reach)
        if cell not in best or rank < best[cell]:
            best[cell] = rank
            priority = item.cost + before[item.start] + before[size] - before[item.end]
            # Among equals, parts come before wholes, so a cell's rivals all meet and the longer dependency wins.
            heapq.heappush(agenda, (priority, item.end - item.start, -item.reach, next(order), item))

    def combine(rule: Rule, left: Derivation, right: Derivation) -> None:
        cost = left.cost + right.cost + rule.cost
        head = left.head if rule.head_is_left else right.head
        reach = left.reach + right.reach + right.head - left.head
        offer(Derivation(rule.result, left.start, right.end, cost, head, reach, rule, (left, right)))

    for position, entries in enumerate(readings):
        for entry in entries:
            offer(Derivation(entry.category, position, position + 1, entry.cost, position, 0, entry))

    while agenda and len(finished) < max_items:
        item = heapq.heappop(agenda)[-1]
        kind, start, end = item.category, item.start, item.end
        if (start, end, kind) in finished:
            continue
        if end - start == size and kind in GOALS:
            return item
        finished.add((start, end, kind))
        starting[start].setdefault(kind, []).append(item)
        ending[end].setdefault(kind, []).append(item)
        for rule in unary_rules(kind, start == 0):
            offer(
                Derivation(
                    rule.result, start, end, item.cost + rule.cost, item.head, item.reach, rule, (item,)
                )
            )
        for other, neighbours in starting[end].items():
            for rule in binary_rules(kind, other):
                for neighbour in neighbours:
                    combine(rule, item, neighbour)
        for other, neighbours in ending[start].items():
            for rule in binary_rules(other, kind):
                for neighbour in neighbours:
                    combine(rule, neighbour, item)
    return None
