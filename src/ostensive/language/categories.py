r"""Categories of combinatory categorial grammar.

`X/Y` wants a Y on its right and `X\Y` one on its left; either then is an X. An atom may carry a feature, as
in `S[dcl]`, and a wanted atom without one accepts any.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

# VP[f] abbreviates S[f]\NP.
_VERB_PHRASE = re.compile(r"VP(\[\w+\])?")


@dataclass(frozen=True, eq=False, slots=True)
class Category:
    """Made only by `category` and `functor`, which intern, so identity is equality."""

    atom: str = ""
    feature: str = ""
    result: Category | None = None
    slash: str = ""
    argument: Category | None = None

    @property
    def is_modifier(self) -> bool:
        return self.result is not None and self.result is self.argument

    def accepts(self, other: Category) -> bool:
        if self.result and self.argument and other.result and other.argument:
            return (
                self.slash == other.slash
                and self.result.accepts(other.result)
                and self.argument.accepts(other.argument)
            )
        return self.atom == other.atom and self.feature in ("", other.feature)

    def __str__(self) -> str:
        if self.result and self.argument:
            return self.slash.join(
                f"({part})" if part.slash else str(part) for part in (self.result, self.argument)
            )
        return f"{self.atom}[{self.feature}]" if self.feature else self.atom


@cache
def functor(result: Category, slash: str, argument: Category) -> Category:
    return Category(result=result, slash=slash, argument=argument)


@cache
def category(text: str) -> Category:
    """The category written as `text`. Slashes group to the left."""
    if "VP" in text:
        return category(_VERB_PHRASE.sub(r"(S\1\\NP)", text))
    depth = 0
    for position in reversed(range(len(text))):
        depth += (text[position] == ")") - (text[position] == "(")
        if depth == 0 and text[position] in "/\\":
            return functor(category(text[:position]), text[position], category(text[position + 1 :]))
    if text.startswith("("):
        return category(text[1:-1])
    atom, _, feature = text.rstrip("]").partition("[")
    return Category(atom, feature)
