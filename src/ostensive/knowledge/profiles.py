"""Open questions about one entity: what is known of it, what it is, what it does."""

from dataclasses import replace

from ostensive.knowledge.beliefs import Belief
from ostensive.knowledge.claims import Mention, owned_name, split_owner
from ostensive.knowledge.matching import Answer, Matcher, named
from ostensive.knowledge.relations import CALLED, IS, IS_A, OWN, STATE, WHEN, WORK_AT


def is_introduction(belief: Belief) -> bool:
    """That someone who spoke is a person is no news."""
    return belief.statement.implied and (belief.position.relation, belief.position.object) == (IS_A, "person")


def in_the_past(belief: Belief) -> Belief:
    claims = [each._replace(statement=each.statement._replace(tense="past")) for each in belief.claims]
    return replace(belief, claims=claims)


class Profiles:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._graph = matcher.graph

    def about(self, entity: Mention) -> Answer:
        """Everything believed of an entity, and then of its things. The names are those at the other ends."""
        graph = self._graph
        keys = graph.described_by(entity)
        own = graph.beliefs(None, keys)
        own = [each for each in own if not is_introduction(each)] or own
        things = {key for each in keys for key in graph.source.keys_starting(f"{each}'s ")}
        things |= {each.object.key for each in own if each.position.relation == OWN and each.object.is_proper}
        others = graph.beliefs(None, None, keys)
        once_each = {each.latest.id: each for each in (*own, *others, *graph.beliefs(None, things - keys))}
        ends = [
            *self._matcher.objects_of(each for each in own if not each.negated).names,
            *self._matcher.subjects_of(each for each in others if not each.negated).names,
        ]
        return Answer(
            tuple(name for name in dict.fromkeys(ends) if name.casefold() not in keys),
            tuple(once_each.values()),
        )

    def between(self, one: Mention, other: Mention) -> Answer:
        """How two entities are related, by the nouns or relations that say so."""
        ends = [one.key], [other.key]
        beliefs = {
            each.latest.id: each for pair in (ends, ends[::-1]) for each in self._graph.beliefs(None, *pair)
        }
        return named(
            (each.statement.role or each.statement.relation, each)
            for each in beliefs.values()
            if not each.negated
        )

    def what_is(self, entity: Mention, *, is_person: bool) -> Answer:
        """For "What is Rex?" or "Who is Li?" when no kind was ever stated."""
        graph, matcher = self._graph, self._matcher
        keys = graph.described_by(entity)
        if entity.is_proper and (namings := graph.held(CALLED, None, keys)):
            return named((split_owner(each.subject.name)[1], each) for each in namings)
        if (names := self.names_of(entity)).names and not entity.is_proper:
            return names
        if is_person and (roles := self._roles_of(keys)).names:
            return roles
        for relation in () if is_person else (IS, STATE, WHEN):
            if values := graph.held(relation, keys):
                return matcher.objects_of(values)
        holders = graph.held(IS_A, None, keys) if entity.article == "the" else []
        return matcher.subjects_of(holders) if holders else self.about(entity)._replace(names=())

    def names_of(self, entity: Mention) -> Answer:
        """The proper names of "Wang's dog", or of Rex himself."""
        owner, kind = split_owner(entity.name)
        if owner:
            return Answer(tuple(each.name for each in self._graph.things_of(owner, kind) if each.is_proper))
        return Answer((entity.name,) if entity.is_proper and self._graph.source.spelling(entity.key) else ())

    def occupation(self, person: Mention) -> Answer:
        jobs = [each for each in self._graph.held(IS_A, [person.key]) if not is_introduction(each)]
        return self._matcher.objects_of(jobs or self._graph.held(WORK_AT, [person.key]))

    def latest_event(self, entity: Mention) -> Answer:
        events = [
            each for each in self._graph.beliefs(None, [entity.key]) if each.statement.tense != "present"
        ]
        return named((f"{each.statement.wording} {each.object.name}".strip(), each) for each in events[-1:])

    def _roles_of(self, keys: set[str]) -> Answer:
        """ "Wang's brother"."""
        kinship = [each.name for each in self._graph.relations.all() if each.roles]
        beliefs = self._graph.beliefs(kinship, keys) + self._graph.beliefs(kinship, None, keys)
        found = {}
        for belief in beliefs:
            said = belief.statement.mirrored() if belief.statement.swapped else belief.statement
            if said.role and said.subject.key in keys and not said.negated:
                found[owned_name(said.object.name, said.role)] = belief
        return named(found.items())
