"""The words whose readings are all listed."""

from collections import defaultdict

from ostensive.language import wordlists
from ostensive.language.lexicon import auxiliaries, connectives, modifiers, nominals, questions
from ostensive.language.lexicon.entries import entries
from ostensive.language.parser import Entry


def _table() -> dict[str, list[Entry]]:
    table: dict[str, list[Entry]] = defaultdict(list)
    for part in (nominals, auxiliaries, modifiers, connectives, questions):
        for words, text, cost, meaning in part.rows():
            for word in wordlists.words(words):
                table[word] += entries([(text, cost, meaning)])
    return dict(table)


FUNCTION_WORDS = _table()
# These keep the readings that the dictionary gives them, too.
ALSO_OPEN = wordlists.words(
    """do does did have has had use used going planning like look listen wait can will may back best first next last
    home right well cause past wrong correct sure ok okay alright sorry pretty super close
    outdoors online correction man dear"""
)
