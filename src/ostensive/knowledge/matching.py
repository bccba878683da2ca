"""Finding the beliefs that bear on a question.

A question is a statement in which one mention asks or, for yes or no, none does.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ostensive.knowledge.beliefs import Belief, place_of
from ostensive.knowledge.claims import Mention, Statement, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import (
    COLOUR,
    DISLIKE,
    HAVE,
    IS,
    IS_A,
    IS_IN,
    LIKE,
    OWN,
    STATE,
    VALUE_PREFIX,
)
from ostensive.knowledge.roles import Roles

Keys = set[str]
_PARTAKING = ("eating", "drinking", "playing", "reading", "watching", "listening", "doing", "wearing")


class Answer(NamedTuple):
    """`names` is empty when the answer is not known; `beliefs` may then still hold something related."""

    names: tuple[str, ...] = ()
    beliefs: tuple[Belief, ...] = ()


def verdict(holds: bool, *beliefs: Belief) -> Answer:
    return Answer(("yes" if holds else "no",), beliefs)


def named(found: Iterable[tuple[str, Belief]]) -> Answer:
    """An answer from names, each with the belief that gave it."""
    pairs = list(found)
    names = {name.casefold(): name for name, _ in pairs if name}
    return Answer(tuple(names.values()), tuple(dict.fromkeys(belief for _, belief in pairs)))


def _is_about(said: Mention, asked: Mention) -> bool:
    """Who likes eating apples likes apples, but who likes hunting deer need not like deer."""
    verb = said.key.partition(" ")[0]
    return said.article != "ing" or verb in _PARTAKING or verb == asked.key.partition(" ")[0]


class Matcher:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.roles = Roles(graph)

    def subjects_of(self, beliefs: Iterable[Belief]) -> Answer:
        return named((self.graph.best_name(each.subject).name, each) for each in beliefs)

    def objects_of(self, beliefs: Iterable[Belief]) -> Answer:
        return named((self.graph.best_name(each.object).name, each) for each in beliefs)

    def search(self, question: Statement, among: Callable[[Statement, Keys], Answer]) -> Answer:
        """Looks at the subject itself and, failing that, at ever looser readings of it."""
        related = Answer()
        for subjects in filter(None, self._readings(question)):
            found = among(question, subjects)
            if found.names:
                return found
            related = related if related.beliefs else found
        return related

    def objects_meant(self, question: Statement) -> Keys | None:
        """The entities that would do as the object: "a dog" can be Rex. None if anything would."""
        graph, thing = self.graph, question.object
        if thing.asks or not thing.name:
            return None
        if question.relation in (IS, STATE, COLOUR) or question.relation.startswith(VALUE_PREFIX):
            return set(graph.aliases(thing.key))
        is_any_member = thing.key == "pet" or thing.article == "any"
        kinds = [thing, *map(Mention, graph.words.kinds.get(thing.key, ()) if is_any_member else ())]
        if question.relation in (LIKE, DISLIKE) and not (thing.is_individual or thing.is_activity):
            kinds += [Mention(thing.key + ending) for ending in ("s", "es")]  # as in "eating apples"
        # Wang is said to own "a mug", not "Wang's mug", so the many such names need not be read.
        owned = question.relation != OWN or thing.is_individual
        return {key for kind in kinds for key in graph.instances(kind, owned=owned)}

    def matching(self, question: Statement, subjects: Keys | None, objects: Keys | None) -> list[Belief]:
        """The beliefs, affirmed or denied, of the question's relation and tense that have its details."""
        found = self.graph.beliefs(self._family(question, objects), subjects, objects)
        if not self.graph.relations[question.relation].timeless:
            is_past = question.tense == "past"
            same_tense = [each for each in found if (each.statement.tense == "past") == is_past]
            found = same_tense or (found if is_past else [])
        if objects is not None and not question.object.is_activity:
            found = [each for each in found if _is_about(each.object, question.object)]
        if question.relation == IS_IN and question.object.asks != "where":
            found = [each for each in found if each.position.manner == place_of(question.wording)]
        return [each for each in found if self._has_details(each.statement, question)]

    def agreeing(self, question: Statement, subjects: Keys | None, objects: Keys | None) -> list[Belief]:
        """Those of the matching beliefs that say what the question does. To hate is not to like."""
        opposite = self.graph.relations[question.relation].opposite
        found = [
            each
            for each in self.matching(question, subjects, objects)
            if each.negated == (question.negated and each.position.relation != opposite)
        ]
        if opposite == LIKE and not question.negated:
            found += [each for each in self.graph.beliefs([LIKE], subjects, objects) if each.negated]
        return self.roles.fitting(question, found) if question.role else found

    def ownerships(self, things: Keys) -> list[Belief]:
        """Who owns these: as said outright, and behind names such as "Wang's mug"."""
        graph = self.graph
        found = graph.held(OWN, None, things)
        said_outright = {each.position.object for each in found}
        owners = {each.position.subject for each in found}
        for key in sorted(things):
            owner, kind = split_owner(key)
            if owner and graph.identity(owner) not in owners and graph.identity(key) not in said_outright:
                found += graph.held(
                    OWN, [owner], graph.described_by(Mention(kind), owned=False) | graph.kinds_of(kind)
                )
        return found

    def _family(self, question: Statement, objects: Keys | None) -> list[str]:
        if question.relation in (OWN, HAVE):
            return [OWN] if question.wording in ("own", "possess", "belong to") else [OWN, HAVE]
        if question.relation in (IS, IS_A) and objects is not None:
            return [IS, IS_A]  # "vegetarian", "a vegetarian"
        opposite = self.graph.relations[question.relation].opposite
        return [question.relation, opposite] if question.negated and opposite else [question.relation]

    def _readings(self, question: Statement) -> Iterator[Keys]:
        graph, subject = self.graph, question.subject
        owner, kind = split_owner(subject.name)
        is_general = not (subject.is_individual or question.relation == IS_IN)
        # "Dogs" in general are not "Wang's dog".
        yield set(graph.aliases(subject.key)) if is_general else graph.described_by(subject)
        if owner:
            yield {thing.key for thing in graph.things_of(owner, kind)}
        elif subject.article == "the":
            yield graph.instances(subject)
        if not (graph.relations[question.relation].single_valued or question.relation in (IS_A, OWN)):
            inherited = graph.beliefs([question.relation], graph.kinds_of(subject.key))
            yield {each.subject.key for each in inherited if each.subject.is_general}

    def _has_details(self, said: Statement, question: Statement) -> bool:
        return all(
            any(wanted.mention.key in self.graph.kinds_of(each.mention.key) for each in said.details)
            for wanted in question.details
            if not wanted.mention.asks
        )
