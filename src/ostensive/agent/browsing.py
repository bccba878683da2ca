"""For a display of the memory: noticing that it changed, and finding facts by their words."""

from typing import TYPE_CHECKING

from ostensive import limits
from ostensive.errors import LimitError
from ostensive.knowledge.claims import key_of
from ostensive.knowledge.facts import Fact
from ostensive.store.database import Database
from ostensive.store.episodes import Episodes
from ostensive.store.lessons import newest_lesson
from ostensive.store.topics import newest_topics

if TYPE_CHECKING:
    from ostensive.agent.conversation import Conversation


def revision(database: Database) -> str:
    # Rows are only ever added under rising numbers, or else the change counts as a rewrite.
    with database.reading():
        return f"{database.rewrites}.{newest_lesson(database)}.{Episodes(database).newest()}"


def search(database: Database, conversation: "Conversation", words: str, count: int) -> list[Fact]:
    if len(words) > limits.LABEL_CHARACTERS:
        raise LimitError(f"a search is limited to {limits.LABEL_CHARACTERS} characters")
    # "Likes" finds "I like", and "cats" a cat.
    wanted = [word.removesuffix("s") if len(word) > 3 else word for word in key_of(words).split()]
    count = max(count, 0)
    found: dict[object, Fact] = {}
    for subject, relation in newest_topics(database, wanted, count):
        for fact in conversation.facts(subject, relation):
            if all(word in _searched_text(fact) for word in wanted):
                # A mutual relation comes up once from each end.
                ends = frozenset([fact.subject, fact.object])
                found.setdefault((fact.evidence[-1], fact.relation, ends, fact.negated, fact.tense), fact)
    return sorted(found.values(), key=lambda fact: (fact.time, fact.evidence[-1].lesson), reverse=True)[
        :count
    ]


def _searched_text(fact: Fact) -> str:
    speakers = [evidence.speaker or "" for evidence in fact.evidence]
    return key_of(" ".join([fact.text, fact.subject, fact.relation, fact.object, *speakers]))
