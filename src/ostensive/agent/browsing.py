"""For a display of the memory: noticing that it changed, and finding facts by their words."""

from collections.abc import Sequence
from itertools import islice

from ostensive.knowledge.claims import key_of
from ostensive.knowledge.facts import Fact
from ostensive.store.database import Database
from ostensive.store.episodes import Episodes
from ostensive.store.lessons import newest_lesson


def revision(database: Database) -> str:
    # Rows are only ever added under rising numbers, or else the change counts as a rewrite.
    with database.reading():
        return f"{database.rewrites}.{newest_lesson(database)}.{Episodes(database).newest()}"


def search(facts: Sequence[Fact], words: str, count: int) -> list[Fact]:
    wanted = key_of(words).split()

    def is_found(fact: Fact) -> bool:
        speakers = [evidence.speaker or "" for evidence in fact.evidence]
        text = key_of(" ".join([fact.text, fact.subject, fact.relation, fact.object, *speakers]))
        return all(word in text for word in wanted)

    return list(islice(filter(is_found, reversed(facts)), max(count, 0)))
