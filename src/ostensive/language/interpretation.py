"""From a clause to statements. Questions take the same path, so whatever can be told can be asked."""

from contextlib import suppress

from ostensive.knowledge.answers import Answerer
from ostensive.knowledge.claims import Mention, Statement
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import HAVE, IS_IN, OWN
from ostensive.language import copula, replies, verbs, wordlists
from ostensive.language.clause_parts import ClauseParts, is_place
from ostensive.language.context import Context
from ostensive.language.grounding import Grounding
from ostensive.language.lower_case import with_names
from ostensive.language.meaning import GAP, Clause, entity, with_gap_filled
from ostensive.language.misreadings import leaves_having_open, with_sure_objects
from ostensive.language.paraphrase import plainer
from ostensive.language.phrases import kind_of
from ostensive.language.replies import UnclearError
from ostensive.language.topics import Position


class Interpreter:
    """Interprets one clause."""

    def __init__(
        self, graph: Graph, context: Context, speaker: str | None, this: str | None, *, asking: bool
    ) -> None:
        relative = self._those_of_which if asking else self._take_in
        self.grounding = Grounding(graph, context, speaker, this, asking=asking, relative=relative)
        # The clause denies or rejects its object, so to leave out a restriction on it would say too much.
        self._is_sweeping = False
        self._is_liking = False

    def statements(self, clause: Clause) -> list[Statement]:
        """What the clause asserts or asks, followed by what it takes for granted."""
        self._is_sweeping = clause.negated or clause.verb in ("hate", "dislike")
        self._is_liking = clause.verb in ("like", "love")
        stated = self._stated(clause)
        if not self.grounding.asking and not all(map(_is_complete, (*stated, *self.grounding.implied))):
            raise UnclearError
        # Of the implied, a denial outranks the rest: after "I sold my car" I have none.
        implied = (
            [] if self.grounding.asking else sorted(self.grounding.implied, key=lambda each: not each.negated)
        )
        parted = [(each.relation, {each.subject.key, each.object.key}) for each in implied if each.negated]
        implied = [
            each
            for each in implied
            if not (
                each.role
                and not each.negated
                and (each.relation, {each.subject.key, each.object.key}) in parted
            )
        ]
        if leaves_having_open(clause):
            implied = [each for each in implied if each.negated or not _is_having(each)]
        distinct: dict[tuple[str, str, str], Statement] = {}
        for each in (*stated, *implied):
            relation = OWN if each.relation == HAVE else each.role or each.relation
            distinct.setdefault((each.subject.key, relation, each.object.key), each)
        return list(distinct.values())

    def _stated(self, clause: Clause) -> list[Statement]:
        if clause.content and not self.grounding.asking:
            raise UnclearError(replies.HEARSAY)
        if clause.content or not clause.verb or clause.subject is None:
            raise UnclearError
        if clause.doubtful and not self.grounding.asking:
            raise UnclearError
        found = []
        for each in plainer(with_sure_objects(with_names(clause, self.grounding.graph))):
            parts = ClauseParts(each, self.grounding)
            is_copula = each.verb in ("be", "be called") and not each.modal
            found += [parts.finished(said) for said in (copula if is_copula else verbs).statements(parts)]
        return found

    def _take_in(self, relative: Clause, entities: list[Mention], position: Position) -> list[Mention]:
        """ "Bob, who is a doctor" says more of Bob. "People who smoke" says nothing of people."""
        is_plain = relative.modal in ("", "can") and wordlists.HEDGES.isdisjoint(relative.adverbs)
        is_aside = (
            relative.verb == "be"
            and not relative.object
            and not any(is_place(each) for each, _ in relative.adjuncts[:1])
        )
        is_rare = relative.object == GAP and relative.verb not in wordlists.COMMON_VERBS | {"be"}
        if (relative.subject or GAP).guessed or (is_rare and any(each.is_proper for each in entities)):
            raise UnclearError  # more likely a name of several words than a clause
        is_aside = is_aside or (bool(relative.object and relative.object.verb) and not relative.adjuncts)
        if len(entities) == 1 and (known := self._known_by_place(entities[0], relative)):
            return [known]
        is_restrictive = relative.subject == GAP and relative.verb == "be" and bool(relative.object)
        for each in entities:
            if (
                not each.is_individual
                and relative.verb != "be called"
                and (position == "subject" or self._is_sweeping or (self._is_liking and is_restrictive))
            ):
                raise UnclearError(replies.INVOLVED)
            if each.is_individual and is_plain and not is_aside:
                with suppress(UnclearError):
                    self.grounding.imply(*self._stated(with_gap_filled(relative, entity(each))))
        return entities

    def _known_by_place(self, thing: Mention, relative: Clause) -> Mention | None:
        """ "The mug in the sink" is the one mug that is known to be there."""
        if not thing.is_definite or relative.verb != "be" or relative.object or len(relative.adjuncts) != 1:
            return None
        graph, (preposition, place) = self.grounding.graph, relative.adjuncts[0]
        there = graph.held(IS_IN, graph.described_by(thing), graph.described_by(Mention(kind_of(place))))
        return there[0].subject if len(there) == 1 and is_place(preposition) else None

    def _those_of_which(self, relative: Clause, entities: list[Mention], _: Position) -> list[Mention]:
        """ "The book that Tom gave me" is whatever answers "which book did Tom give me?"."""
        if any(each.asks for each in entities):
            return entities
        answerer = Answerer(self.grounding.graph)
        asked = [each._replace(asks="what", article="the") for each in entities]
        questions = [
            question for each in asked for question in self._stated(with_gap_filled(relative, entity(each)))
        ]
        if not (names := [name for question in questions for name in answerer.answer(question).names]):
            raise UnclearError(replies.WHICH)
        return [Mention(name, "the" if name.islower() else "") for name in names]


def _is_complete(said: Statement) -> bool:
    parts = (said.subject, said.object, *(each.mention for each in said.details))
    return bool(said.subject.name and said.relation) and not any(each.asks for each in parts)


def _is_having(said: Statement) -> bool:
    """It says no more than that someone has a dog, or a mother."""
    is_unnamed = not (said.object if said.swapped else said.subject).is_proper
    return said.relation in (OWN, HAVE) or (bool(said.role) and is_unnamed)
