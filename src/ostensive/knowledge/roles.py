"""Who is whose sister, father or teacher: one relation serves several nouns, which differ by gender."""

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, Statement, head_of
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import HAVE, IS_A


class Roles:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def statement(self, holder: Mention, role: str, other: Mention) -> Statement:
        """That `holder` is `other`'s `role`."""
        relation, swapped = self._relation_of(role)
        subject, thing = (other, holder) if swapped else (holder, other)
        return Statement(subject, relation, thing, role=role, swapped=swapped)

    def holders(self, role: str, other: Mention, *, strictly: bool = False) -> list[Belief]:
        """The beliefs about who is `other`'s `role`."""
        asked = self.statement(Mention(asks="who"), role, other)
        ends = ([other.key], None) if asked.swapped else (None, [other.key])
        return self.fitting(asked, self._graph.held(asked.relation, *ends), strictly=strictly)

    def holder(self, role: str, belief: Belief) -> Mention:
        return belief.object if self._relation_of(role)[1] else belief.subject

    def fitting(self, question: Statement, beliefs: list[Belief], *, strictly: bool = False) -> list[Belief]:
        """Those whose holder suits the noun asked for or, failing that and unless `strictly`, might."""
        wanted, modifiers = self._gender_of(question.role), set(question.role.split()[:-1])
        sure, possible = [], []
        for belief in beliefs:
            if modifiers <= {word for claim in belief.claims for word in claim.statement.role.split()}:
                gender = wanted and self._holder_gender(question, belief)
                if gender == wanted:
                    sure.append(belief)
                elif not gender:
                    possible.append(belief)
        return self._without_stand_ins(question, sure or ([] if strictly else possible))

    def _without_stand_ins(self, question: Statement, beliefs: list[Belief]) -> list[Belief]:
        """ "Li's son" is no further child once Li has a son with a name."""
        holders = [
            self._graph.best_name(each.object if question.swapped else each.subject) for each in beliefs
        ]
        if all(each.is_proper for each in holders):
            return beliefs
        genders = [self._holder_gender(question, each) for each in beliefs]
        named = {gender for gender, holder in zip(genders, holders, strict=True) if holder.is_proper}
        return [
            belief
            for belief, holder, gender in zip(beliefs, holders, genders, strict=True)
            if holder.is_proper or holder.plural or not (gender and gender in named)
        ]

    def gender(self, person: Mention) -> str:
        """ "She", "he" or "", by what the person has been called ("Li's sister", "a man") or else the first name."""
        graph, key = self._graph, person.key
        kinship = [each.name for each in graph.relations.all() if each.roles]
        said = [each.statement for each in graph.source.find(kinship, [key]) if not each.statement.swapped]
        said += [each.statement for each in graph.source.find(kinship, None, [key]) if each.statement.swapped]
        words = [each.role for each in said if not each.negated]
        words += [each.object.key for each in graph.held(IS_A, [key])]
        words.append(key.partition(" ")[0] if person.is_proper else key)
        return next(filter(None, map(self._gender_of, words)), "")

    def count(self, question: Statement, subjects: set[str]) -> tuple[int, tuple[Belief, ...]] | None:
        """For "Does Li have a sister?" and "How many friends ...?": the number known, and the beliefs behind it."""
        graph, role = self._graph, question.object.key
        if question.relation != HAVE or not graph.relations.of_role(head_of(role)):
            return None
        named = self.holders(role, question.subject, strictly=True)
        # The first noun of a relation takes in the others: sons and daughters are children.
        sides = [side for each in graph.relations.all() for side in (each.roles, each.inverse_roles)]
        nouns = {
            role,
            *(noun for side in sides if role in side[:1] and not self._gender_of(role) for noun in side),
        }
        said = graph.beliefs(
            [HAVE], subjects, {key for noun in nouns for key in graph.described_by(Mention(noun))}
        )
        if not named and any(each.negated and each.object.key == role for each in said):
            return 0, tuple(said)
        counted = [each for each in said if not each.negated]
        amounts = [self.holder(role, each).amount for each in named], [each.object.amount for each in counted]
        if not (named or counted) or (
            question.object.asks and all(None in each or not each for each in amounts)
        ):
            return None
        return max(sum(amount or 1 for amount in each) for each in amounts), (*counted, *named)

    def _relation_of(self, role: str) -> tuple[str, bool]:
        """A noun of no known relation is a relation of its own."""
        relations = self._graph.relations
        name, swapped = relations.of_role(head_of(role)) or (head_of(role), False)
        is_over = role.partition(" ")[0] in ("former", "previous", "ex", "late")
        return (relations[name].past or role, swapped) if is_over else (name, swapped)

    def _holder_gender(self, question: Statement, belief: Belief) -> str:
        said = belief.statement
        stated = self._gender_of(said.role) if said.swapped == question.swapped else ""
        return stated or self.gender(said.object if question.swapped else said.subject)

    def _gender_of(self, name: str) -> str:
        return self._graph.words.genders.get(head_of(name), "")
