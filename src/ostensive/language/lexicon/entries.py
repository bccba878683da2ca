r"""How the lexicon is written.

A reading is a category, a cost and a meaning. `VP[f]` stands for `S[f]\NP`. The features are `dcl` (finite),
`b` (bare), `to`, `ng` (-ing), `pt` (perfect), `pss` (passive), `prd` (what follows "be"), `em` (after "that"),
`q` (yes-or-no question) and `wq` (wh-question).
"""

from collections.abc import Iterable, Iterator
from typing import Any

from ostensive.language.categories import category
from ostensive.language.parser import Entry

Reading = tuple[str, int, Any]
# A reading that some words share. They are separated by spaces, and an underscore joins those of one item.
Row = tuple[str, str, int, Any]


def entries(readings: Iterable[Reading]) -> list[Entry]:
    return [Entry(category(text), cost, meaning) for text, cost, meaning in readings]


def shared(words: str, readings: Iterable[Reading]) -> Iterator[Row]:
    return ((words, *reading) for reading in readings)


def one(item: str, readings: Iterable[Reading]) -> Iterator[Row]:
    """Rows for a single item, which may have spaces in it."""
    return shared(item.replace(" ", "_"), readings)


def dearer(surcharge: int, readings: Iterable[Reading]) -> Iterator[Reading]:
    return ((text, cost + surcharge, meaning) for text, cost, meaning in readings)
