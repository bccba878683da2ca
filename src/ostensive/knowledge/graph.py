"""The knowledge graph as it stands now, read on demand from indexed claims, so its size does not slow it."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Protocol

from ostensive.knowledge.beliefs import Belief, Judge, is_one_thing
from ostensive.knowledge.claims import NAMESAKE, Claim, key_of
from ostensive.knowledge.relations import CALLED, FRIEND, SYNONYM, Relations

Keys = Collection[str] | None
_NAMING = (CALLED, SYNONYM)
# Only the latest reports of a changing state matter, and a robot may make very many.
_RECENT_REPORTS = 100


class ClaimSource(Protocol):
    def find(self, relations: Keys = None, subjects: Keys = None, objects: Keys = None) -> list[Claim]:
        """The claims with any of these relations, subject keys and object keys. None matches all."""

    def latest(self, relation: str, subject: str, count: int) -> list[Claim]:
        """A subject's newest claims of one relation."""

    def keys_headed(self, head: str, owned: bool = True) -> set[str]:
        """The keys with this head noun. Without `owned`, not those such as "wang's mug"."""

    def keys_starting(self, prefix: str) -> set[str]:
        """The keys of the entities that begin so."""

    def relations_of(self, subjects: Collection[str]) -> set[str]:
        """The relations in which these entities are subjects."""

    def spelling(self, key: str) -> str | None:
        """The name of the entity with this key, if there is one."""


class BeliefGraph:
    """It remembers what it has read, so make a new one after storing anything."""

    def __init__(self, source: ClaimSource, relations: Relations) -> None:
        self.source = source
        self.relations = relations
        self._aliases: dict[str, frozenset[str]] = {}
        self._judge = Judge(relations, self.identity, self._are_friends)
        # Naming is what makes two keys one entity, and friendship breaks ties, so neither can depend on those.
        self._plain_judge = Judge(relations, lambda key: key, lambda one, other: False)

    def aliases(self, key: str) -> frozenset[str]:
        """All keys of one entity: its names and synonyms."""
        if key not in self._aliases:
            found, fresh = {key}, {key}
            while fresh:
                links = self._with_rivals(self._touching(_NAMING, fresh), lambda each: {each}, history=True)
                held = [each for each in self._plain_judge.weigh(links) if not (each.lost_to or each.negated)]
                pairs = [
                    {each.subject.key, each.object.key} for each in held if each.object.article != NAMESAKE
                ]
                fresh = {end for pair in pairs if pair & fresh for end in pair} - found
                found |= fresh
            self._aliases |= dict.fromkeys(found, frozenset(found))
        return self._aliases[key]

    def identity(self, key: str) -> str:
        """The one key that stands for all of an entity's."""
        return min(self.aliases(key))

    def beliefs(
        self, relations: Keys = None, subjects: Keys = None, objects: Keys = None, *, history: bool = False
    ) -> list[Belief]:
        """The beliefs between these entities, oldest first. A symmetric one is turned to face the query."""
        subjects, objects = self._with_aliases(subjects), self._with_aliases(objects)
        claims = self._claims(relations, subjects, objects, history=history)
        names = [
            (each.statement.subject.name, each.statement.object.name, each.speaker or "") for each in claims
        ]
        self._look_up_aliases({key_of(name) for each in names for name in each})
        weighed = self._judge.weigh(each for each in claims if each.statement.relation not in _NAMING)
        weighed += self._plain_judge.weigh(each for each in claims if each.statement.relation in _NAMING)
        return [
            faced
            for belief in sorted(weighed, key=lambda each: each.latest.order)
            if (history or not belief.lost_to)
            and (relations is None or belief.position.relation in relations)
            if (faced := self._facing(belief, subjects, objects))
        ]

    def held(self, relation: str, subjects: Keys = None, objects: Keys = None) -> list[Belief]:
        """The beliefs that the relation does hold."""
        return [each for each in self.beliefs([relation], subjects, objects) if not each.negated]

    def _claims(self, relations: Keys, subjects: Keys, objects: Keys, *, history: bool) -> list[Claim]:
        """Those that match, and all that compete with them."""
        family = (
            None
            if relations is None
            else {*relations, *(self.relations[each].opposite for each in relations)} - {""}
        )
        if subjects is None and objects is None:
            return self.source.find(family)
        if subjects and family and not history and all(self._is_one_state(name) for name in family):
            return [each for name in family for each in self._about(name, subjects, history=False)]
        symmetric = [name for name in self.relations.symmetric() if family is None or name in family]
        claims = self.source.find(family, subjects, objects) + self.source.find(symmetric, objects, subjects)
        return self._with_rivals(claims, self.aliases, history=history)

    def _with_rivals(
        self, claims: list[Claim], aliases: Callable[[str], Collection[str]], *, history: bool
    ) -> list[Claim]:
        ends: dict[str, set[str]] = {}
        things: dict[str, set[str]] = {}
        for said in (each.statement for each in claims):
            relation = self.relations[said.relation]
            if relation.single_valued:
                both = (said.subject, said.object) if relation.symmetric else (said.subject,)
                ends.setdefault(relation.name, set()).update(
                    key for each in both for key in aliases(each.key)
                )
            elif is_one_thing(said):
                things.setdefault(relation.name, set()).update(aliases(said.object.key))
        rivals = [each for name, keys in ends.items() for each in self._about(name, keys, history=history)]
        rivals += [each for name, keys in things.items() for each in self.source.find([name], None, keys)]
        return list({claim.id: claim for claim in claims + rivals}.values())

    def _about(self, relation: str, keys: Collection[str], *, history: bool) -> list[Claim]:
        if self.relations[relation].symmetric:
            return self._touching([relation], keys)
        if history or not self._is_one_state(relation):
            return self.source.find([relation], keys)
        return [each for key in keys for each in self.source.latest(relation, key, _RECENT_REPORTS)]

    def _is_one_state(self, name: str) -> bool:
        relation = self.relations[name]
        return relation.changing and relation.single_valued and not relation.symmetric

    def _touching(self, relations: Collection[str], keys: Collection[str]) -> list[Claim]:
        return self.source.find(relations, keys) + self.source.find(relations, None, keys)

    def _with_aliases(self, keys: Keys) -> set[str] | None:
        if keys is None:
            return None
        self._look_up_aliases(set(keys))
        return {alias for key in keys for alias in self.aliases(key)}

    def _look_up_aliases(self, keys: set[str]) -> None:
        """Settles in two queries the many keys that have no other name."""
        if keys := {key for key in keys if key not in self._aliases}:
            links = [each.statement for each in self._touching(_NAMING, keys)]
            linked = {end.key for each in links for end in (each.subject, each.object)}
            self._aliases |= {key: frozenset({key}) for key in keys - linked}

    def _facing(self, belief: Belief, subjects: Keys, objects: Keys) -> Belief | None:
        def fits(claim: Claim) -> bool:
            ends = ((claim.statement.subject, subjects), (claim.statement.object, objects))
            return all(keys is None or end.key in keys for end, keys in ends)

        if not self.relations[belief.position.relation].symmetric:
            return belief if fits(belief.latest) else None
        turned = [
            each if fits(each) else each._replace(statement=each.statement.mirrored())
            for each in belief.claims
        ]
        return replace(belief, claims=turned) if fits(turned[-1]) else None

    def _are_friends(self, one: str, other: str) -> bool:
        ones, others = self.aliases(one), self.aliases(other)
        claims = self.source.find([FRIEND], ones, others) + self.source.find([FRIEND], others, ones)
        return any(not (each.lost_to or each.negated) for each in self._plain_judge.weigh(claims))
