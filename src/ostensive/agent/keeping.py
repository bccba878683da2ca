"""Storing and withdrawing the claims of one turn, and what to say back about them."""

from collections.abc import Callable
from datetime import UTC, datetime

from ostensive.knowledge.beliefs import REPLACED, Belief
from ostensive.knowledge.claims import Statement
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.facts import Evidence, Fact
from ostensive.knowledge.relations import IS_IN
from ostensive.language import replies
from ostensive.language.context import Context
from ostensive.language.wording import clauses, sentence
from ostensive.store.claims import ClaimStore

# A bound on what one reply carries and the context keeps, however much is known.
MOST_GROUNDS = 200


def fact_of(belief: Belief) -> Fact:
    said = belief.statement
    evidence = [
        Evidence(
            each.speaker,
            datetime.fromtimestamp(each.time, UTC).isoformat(timespec="seconds"),
            each.words,
            each.lesson,
        )
        for each in belief.claims
    ]
    return Fact(
        said.subject.name,
        said.relation,
        said.object.name,
        said.negated,
        sentence(clauses([said])[0]),
        said.tense,
        evidence[-1].speaker,
        evidence[-1].time,
        evidence[-1].words,
        evidence,
        believed=not belief.lost_to,
        lost_to=belief.lost_to,
        overruled=[fact_of(Belief(each.position, each.claims, each.lost_to)) for each in belief.overruled],
    )


class Keeper:
    def __init__(
        self, store: ClaimStore, graph: Callable[[], Graph], context: Context, lesson: Callable[[], int]
    ) -> None:
        """`lesson` opens the turn's lesson when first called, so a question leaves nothing to undo."""
        self._store, self._graph, self._context, self._lesson = store, graph, context, lesson
        # Told but not yet acknowledged, and what to add about it.
        self._told: list[Statement] = []
        self._notes: list[str] = []
        self._learned: dict[int, Belief] = {}

    def facts(self) -> list[Fact]:
        return [fact_of(each) for each in self._learned.values()]

    def keep(self, statements: list[Statement], speaker: str | None, words: str) -> list[int]:
        """Stores claims, and gives their numbers."""
        ids = [self._store.add(self._lesson(), each, speaker, words) for each in statements]
        graph, self._context.claims = self._graph(), []
        for claim, statement in zip(ids, statements, strict=True):
            # The latest report of a changing state always holds, so its long history need not be read.
            is_changing = graph.relations[statement.relation].changing
            ends = [statement.subject.key], [statement.object.key]
            rivals = graph.beliefs([statement.relation], *ends, history=not is_changing)
            for belief in (each for each in rivals if any(claim == said.id for said in each.claims)):
                self._learned[belief.claims[0].id] = belief
                if not statement.implied:
                    self._context.claims += [each.id for each in belief.claims[-MOST_GROUNDS:]]
                    self._note_dispute(belief, is_changing)
        return ids

    def withdraw(self, ids: list[int]) -> list[Statement]:
        """Takes claims back, and gives what they said."""
        statements = [each.statement for each in self._store.with_ids(ids)]
        self._store.withdraw(self._lesson(), ids)
        self._told = [each for each in self._told if each not in statements]
        self._learned = {key: each for key, each in self._learned.items() if each.latest.id not in ids}
        self._context.claims = []
        return statements

    def announce(self, statements: list[Statement]) -> None:
        # Of "Mary went to the hall, then to the garden", only the garden is worth saying back.
        moved = {each.subject.key for each in statements if each.relation == IS_IN and not each.negated}
        self._told = [each for each in self._told if each.relation != IS_IN or each.subject.key not in moved]
        self._told += statements

    def acknowledgement(self) -> list[str]:
        """What is still to be said of the statements announced."""
        said = [replies.acknowledged(self._told), *self._notes] if self._told else []
        self._told, self._notes = [], []
        return said

    def _note_dispute(self, belief: Belief, is_changing: bool) -> None:
        if belief.winner and belief.lost_to != REPLACED:
            self._notes.append(replies.disputed(belief.winner))
        elif belief.overruled and len(belief.claims) == 1 and not is_changing:
            self._notes.append(replies.corrected(belief.overruled[-1]))
