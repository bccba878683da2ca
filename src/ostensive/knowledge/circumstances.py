"""Answers to where, when and with whom."""

from collections.abc import Callable

from ostensive.knowledge.beliefs import place_of
from ostensive.knowledge.claims import Detail, Statement
from ostensive.knowledge.matching import Answer, Keys, Matcher, named
from ostensive.knowledge.narrowing import narrowed
from ostensive.knowledge.relations import HAVE, IS_A, IS_IN, WHEN, WORK_AT

_PLACES = frozenset({"in", "on", "under", "near", "to", "behind", "above", "outside", "in front of", "where"})

# Places can be said to be inside each other.
_DEEPEST = 6


class Circumstances:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._graph = matcher.graph

    def whereabouts(self, question: Statement) -> Callable[[Statement, Keys], Answer]:
        """A thing is where its holder is, and in the room where its drawer is."""
        graph, matcher, asked = self._graph, self._matcher, question.object

        def among(_: Statement, things: Keys) -> Answer:
            holders = [each for each in graph.held(HAVE, None, things) if each.object.is_individual]
            chain = graph.held(IS_IN, things)[-1:] or holders[-1:]
            place = chain and (chain[0].subject if chain[0] in holders else chain[0].object)
            while place and (outer := graph.held(IS_IN, [place.key])[-1:]) and len(chain) < _DEEPEST:
                chain, place = chain + outer, outer[0].object
                found = narrowed(matcher, asked, [(place, outer[0])])
                if found.names and (asked.name or chain[0] in holders):
                    return found._replace(beliefs=tuple(chain))
            return matcher.subjects_of(holders) if asked.asks == "where" else Answer()

        return among

    def of(self, question: Statement, subjects: Keys) -> Answer:
        """Where, when, or with whom. "Where does Li work?" looks at every relation worded "work ..."."""
        wanted = next(detail for detail in question.details if detail.mention.asks)
        objects = self._matcher.objects_meant(question)
        relations = {
            question.relation,
            *(self.relations_worded(question.wording, subjects) if objects is None else ()),
        }
        found = [
            belief
            for relation in sorted(relations)
            for belief in self._matcher.agreeing(question._replace(relation=relation), subjects, objects)
        ]
        past = [each for each in found if each.statement.tense == question.tense == "past"]
        return named(
            (self._graph.best_name(detail.mention).name, belief)
            for belief in past or found
            for detail in _supplied(_details_of(belief.statement, question), wanted)
        )

    def relations_worded(self, verb: str, subjects: Keys) -> set[str]:
        """The subjects' relations that are worded with this verb and a preposition."""
        return {
            name
            for name in self._graph.source.relations_of(subjects)
            if any(each.startswith(f"{verb} ") for each in (name, *self._graph.relations[name].wordings))
        }


def _details_of(said: Statement, question: Statement) -> tuple[Detail, ...]:
    """To "Where does Li work?", the object of "works at" is one more detail."""
    if said.relation == question.relation:
        return said.details
    if said.relation == IS_A or said.role:
        return said.details if said.wording.startswith(question.wording) else ()
    preposition = (
        "at" if said.relation == WORK_AT else said.wording.removeprefix(question.wording).rpartition(" ")[2]
    )
    return Detail(preposition or "where", said.object, said.relation == WHEN), *said.details


def _supplied(details: tuple[Detail, ...], wanted: Detail) -> list[Detail]:
    """The first detail that answers, with any that are listed beside it: "on Mondays and Fridays"."""
    fitting = [each for each in details if _supplies(each, wanted)]
    return [each for each in fitting if each.preposition == fitting[0].preposition]


def _supplies(detail: Detail, wanted: Detail) -> bool:
    if wanted.mention.asks == "when":
        return detail.is_time
    if wanted.mention.asks == "where":
        return place_of(detail.preposition) in _PLACES and not (detail.is_time or detail.mention.is_activity)
    return detail.preposition == wanted.preposition
