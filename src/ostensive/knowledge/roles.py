"""Who is whose sister, father or teacher: one relation serves several nouns, which differ by gender."""

from collections.abc import Callable

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, Statement, head_of, split_owner
from ostensive.knowledge.graph import Graph
from ostensive.knowledge.relations import HAVE, IS_A


class Roles:
    def __init__(self, graph: Graph, gender_of_word: Callable[[str], str]) -> None:
        """`gender_of_word` gives "she", "he" or "" for a noun or a first name in lower case."""
        self._graph = graph
        self._gender_of_word = gender_of_word

    def statement(self, holder: Mention, role: str, other: Mention) -> Statement:
        """That `holder` is `other`'s `role`. A noun of no known relation is a relation of its own."""
        relation, swapped = self._graph.relations.of_role(head_of(role)) or (head_of(role), False)
        subject, thing = (other, holder) if swapped else (holder, other)
        return Statement(subject, relation, thing, role=role, swapped=swapped)

    def holders(self, role: str, other: Mention) -> list[Belief]:
        """The beliefs about who is `other`'s `role`."""
        asked = self.statement(Mention(asks="who"), role, other)
        ends = ([other.key], None) if asked.swapped else (None, [other.key])
        return self.fitting(asked, self._graph.held(asked.relation, *ends))

    def holder(self, role: str, belief: Belief) -> Mention:
        return (
            belief.statement.object
            if self.statement(Mention(), role, Mention()).swapped
            else belief.statement.subject
        )

    def fitting(self, question: Statement, beliefs: list[Belief], *, strictly: bool = False) -> list[Belief]:
        """Those in which the holder suits the noun asked for, or failing that and unless `strictly`, might."""
        wanted = self._gender_of_word(head_of(question.role))
        modifiers = set(question.role.split()[:-1])
        sure, possible = [], []
        for belief in beliefs:
            said = belief.statement
            is_same_end = said.swapped == question.swapped
            gender = self._gender_of_word(head_of(said.role)) if is_same_end else ""
            if wanted and not gender:
                gender = self.gender(said.object if question.swapped else said.subject)
            if modifiers <= {word for claim in belief.claims for word in claim.statement.role.split()}:
                if not wanted or gender == wanted:
                    sure.append(belief)
                elif not gender:
                    possible.append(belief)
        return sure or ([] if strictly else possible)

    def gender(self, person: Mention) -> str:
        """From what the person has been called ("Li's sister", "a man"), or else from the first name."""
        graph, key = self._graph, person.key
        kinship = [each.name for each in graph.relations.all() if each.roles]
        said = [claim.statement for claim in graph.source.find(kinship, [key]) if not claim.statement.swapped]
        said += [
            claim.statement for claim in graph.source.find(kinship, None, [key]) if claim.statement.swapped
        ]
        words = [head_of(each.role) for each in said if not each.negated]
        words += [head_of(each.statement.object.key) for each in graph.held(IS_A, [key])]
        words.append(key.partition(" ")[0] if person.is_proper and not split_owner(key)[0] else head_of(key))
        return next(filter(None, map(self._gender_of_word, words)), "")

    def count(self, question: Statement, subjects: set[str]) -> tuple[int, tuple[Belief, ...]] | None:
        """For "Does Li have a sister?" and "How many friends ...?": the number known, with the beliefs behind it."""
        role = question.object.key
        if question.relation != HAVE or not self._graph.relations.of_role(head_of(role)):
            return None
        named = self.fitting(
            self.statement(Mention(), role, question.subject),
            self.holders(role, question.subject),
            strictly=True,
        )
        nouns = {
            noun
            for each in self._graph.relations.all()
            for side in (each.roles, each.inverse_roles)
            if role in side[:1]
            for noun in side
        }
        counted = self._graph.beliefs([HAVE], subjects, self._graph.described_by(question.object) | nouns)
        if any(each.position.negated and each.statement.object.key == role for each in counted) and not named:
            return 0, tuple(counted)
        counted = [each for each in counted if not each.position.negated]
        things = [each.statement.object for each in counted]
        if (
            question.object.asks
            and not named
            and any(thing.plural and not thing.number.isdecimal() for thing in things)
        ):
            return None
        total = sum(int(thing.number) if thing.number.isdecimal() else 1 for thing in things)
        return (max(total, len(named)), (*counted, *named)) if counted or named else None
