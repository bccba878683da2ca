"""The knowledge graph as it stands now, read on demand from indexed claims, so its size does not slow it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Protocol

from ostensive.knowledge.beliefs import Belief, Judge
from ostensive.knowledge.claims import Claim, Mention, head_of, key_of, owned_name, split_owner
from ostensive.knowledge.relations import (
    CALLED,
    COLOUR,
    FRIEND,
    HAVE,
    IS,
    IS_A,
    MADE_OF,
    OWN,
    STATE,
    SYNONYM,
    Relations,
)

Keys = Collection[str] | None
# Only the latest reports of a changing state matter, and a robot may make very many.
_RECENT_REPORTS = 100


class ClaimSource(Protocol):
    def find(
        self, relations: Keys = None, subjects: Keys = None, objects: Keys = None, newest: int | None = None
    ) -> list[Claim]:
        """The claims with any of these relations, subject keys and object keys. None matches all."""

    def keys_headed(self, head: str) -> set[str]:
        """The keys of the entities whose head noun is `head`."""

    def keys_starting(self, prefix: str) -> set[str]:
        """The keys of the entities that begin so."""

    def relations_of(self, subjects: Collection[str]) -> set[str]:
        """The relations in which these entities are subjects."""

    def spelling(self, key: str) -> str | None:
        """The name of the entity with this key, if there is one."""


class Graph:
    """Make one for each turn: it remembers what it has read."""

    def __init__(self, source: ClaimSource, relations: Relations, compounds: Collection[str] = ()) -> None:
        """`compounds` are names such as "hot dog", which are no kind of their last word."""
        self.source = source
        self.relations = relations
        self._compounds = compounds
        self._aliases: dict[str, frozenset[str]] = {}
        self.judge = Judge(relations, lambda key: min(self.aliases(key)), self._are_friends)
        self._plain_judge = Judge(relations, lambda key: key, lambda one, other: False)

    def aliases(self, key: str) -> frozenset[str]:
        """All keys of one entity: its names and synonyms."""
        if key not in self._aliases:
            found, fresh = {key}, {key}
            while fresh:
                links = [
                    *self.source.find((CALLED, SYNONYM), fresh),
                    *self.source.find((CALLED, SYNONYM), None, fresh),
                ]
                links = self._with_rivals(links, fresh, lambda key: frozenset({key}))
                pairs = [
                    {belief.position.subject, belief.position.object}
                    for belief in self._plain_judge.weigh(links)
                    if not (belief.lost_to or belief.position.negated)
                ]
                fresh = {end for pair in pairs if pair & fresh for end in pair} - found
                found |= fresh
            self._aliases |= dict.fromkeys(found, frozenset(found))
        return self._aliases[key]

    def beliefs(
        self, relations: Keys = None, subjects: Keys = None, objects: Keys = None, *, history: bool = False
    ) -> list[Belief]:
        """The beliefs between these entities, oldest first. A symmetric one is turned to face the query."""
        subjects, objects = self._with_aliases(subjects), self._with_aliases(objects)
        family = relations and {
            name for each in relations for name in (each, self.relations[each].opposite) if name
        }
        is_changing = family and all(
            self.relations[name].changing and self.relations[name].single_valued for name in family
        )
        is_one = subjects is not None and objects is None and len(subjects) == 1
        newest = _RECENT_REPORTS if is_changing and is_one and not history else None
        claims = self.source.find(family, subjects, objects, newest)
        symmetric = [name for name in self.relations.symmetric() if not family or name in family]
        if symmetric and (subjects is not None or objects is not None):
            claims += self.source.find(symmetric, objects, subjects)
        claims = self._with_rivals(claims, subjects if objects is None else (), self.aliases)
        self._learn_aliases(claims)
        # Naming is what makes two keys one entity, so it is judged by the keys as they are.
        naming = [claim for claim in claims if claim.statement.relation in (CALLED, SYNONYM)]
        others = [claim for claim in claims if claim.statement.relation not in (CALLED, SYNONYM)]
        weighed = self.judge.weigh(others)
        if naming:
            weighed = sorted(
                weighed + self._plain_judge.weigh(naming), key=lambda belief: belief.latest.order
            )
        return [
            faced
            for belief in weighed
            if (history or not belief.lost_to) and (not relations or belief.position.relation in relations)
            if (faced := self._facing(belief, subjects, objects))
        ]

    def held(self, relation: str, subjects: Keys = None, objects: Keys = None) -> list[Belief]:
        """The beliefs that the relation does hold."""
        return [each for each in self.beliefs([relation], subjects, objects) if not each.position.negated]

    def kinds_of(self, key: str) -> set[str]:
        """The entity and all that it is a kind of: "rex", "wang's dog", "dog", "animal"."""
        found: set[str] = set()
        fresh = {key}
        while fresh:
            fresh = {
                kind for each in fresh for alias in self.aliases(each) for kind in self._kinds_in_name(alias)
            }
            fresh -= found
            found |= fresh
            fresh = {each.statement.object.key for each in self.held(IS_A, fresh)} - found
        return found

    def described_by(self, mention: Mention) -> set[str]:
        """The entities that a name can mean: "the mug" also fits "Wang's red mug"."""
        found = set(self.aliases(mention.key))
        if mention.is_proper:
            return found
        owner, kind = split_owner(mention.key)
        owners = self.aliases(owner) if owner else None
        for word in self._kind_synonyms(kind):
            for key in self.source.keys_headed(head_of(word)):
                if (owners is None or split_owner(key)[0] in owners) and self._fits(key, word):
                    found.add(key)
        return found

    def instances(self, mention: Mention) -> set[str]:
        """As `described_by`, and whatever is said to be of that kind: "a dog" fits "Rex"."""
        found = self.described_by(mention)
        fresh = set() if mention.is_proper else found
        while fresh:
            fresh = {each.statement.subject.key for each in self.held(IS_A, None, fresh)} - found
            fresh |= {key for kind in fresh for key in self.source.keys_headed(kind)} - found
            found = found | fresh
        return found

    def things_of(self, owner: str, kind: str) -> list[Mention]:
        """The owner's known things of this kind, each as it is best named."""
        wanted = Mention(owned_name(owner, kind))
        keys = {key for key in self.described_by(wanted) if self.source.spelling(key)}
        things = [Mention(self.source.spelling(key) or key) for key in sorted(keys) if split_owner(key)[0]]
        kinds = self.instances(Mention(kind))
        for belief in (*self.held(OWN, [key_of(owner)], kinds), *self.held(HAVE, [key_of(owner)], kinds)):
            thing = belief.statement.object
            if belief.position.relation == HAVE and (thing.article == "the" or split_owner(thing.name)[0]):
                continue  # someone else's
            is_individual = thing.is_proper or thing.article == "the" or split_owner(thing.name)[0]
            things.append(thing if is_individual else Mention(owned_name(owner, thing.name)))
        distinct = {min(self.aliases(thing.key)): thing for thing in things}
        return [self.best_name(thing) for thing in distinct.values()]

    def longer_names(self, key: str) -> list[str]:
        """ "Dr Maria Garcia", for "Maria Garcia" or "Garcia"; "Tom Baker" for "Tom"."""
        keys = self.source.keys_starting(f"{key} ") | {
            each for each in self.source.keys_headed(head_of(key)) if each.endswith(f" {key}")
        }
        names = [self.source.spelling(each) or "" for each in keys if not split_owner(each)[0]]
        return [name for name in names if name.istitle()]

    def best_name(self, mention: Mention) -> Mention:
        """ "Rex" for "Wang's dog", once it has a name."""
        if not split_owner(mention.key)[0]:
            return mention
        names = [each.statement.object for each in self.held(CALLED, [mention.key])]
        return names[-1] if names else mention

    def _kind_synonyms(self, kind: str) -> set[str]:
        modifiers, _, noun = kind.rpartition(" ")
        return {*self.aliases(kind), *(f"{modifiers} {each}".strip() for each in self.aliases(noun))}

    def _kinds_in_name(self, key: str) -> list[str]:
        kind = split_owner(key)[1]
        words = kind.partition(" of ")[0].split()
        endings = [" ".join(words[start:]) for start in range(len(words))]
        whole = next(
            (index for index, ending in enumerate(endings) if ending in self._compounds), len(endings)
        )
        return [key, kind, *endings[: whole + 1]]

    def _fits(self, key: str, kind: str) -> bool:
        """Whether each word of `kind` is in the entity's name or believed of it."""
        if kind in self._kinds_in_name(key):
            return True
        missing = set(kind.split()) - set(split_owner(key)[1].split())
        if head_of(kind) not in self._kinds_in_name(key) or " of " in kind:
            return False
        if missing:
            qualities = self.beliefs((COLOUR, IS, STATE, MADE_OF), [key])
            missing -= {each.statement.object.key for each in qualities if not each.position.negated}
        return not missing

    def _with_aliases(self, keys: Keys) -> set[str] | None:
        if keys is None:
            return None
        self._learn_keys(set(keys))
        return {alias for key in keys for alias in self.aliases(key)}

    def _learn_aliases(self, claims: Iterable[Claim]) -> None:
        self._learn_keys(
            {
                key
                for claim in claims
                for key in (
                    claim.statement.subject.key,
                    claim.statement.object.key,
                    key_of(claim.speaker or ""),
                )
            }
        )

    def _learn_keys(self, keys: set[str]) -> None:
        """Finds in two queries the many keys that have no other name."""
        if keys := {key for key in keys if key not in self._aliases}:
            links = [
                *self.source.find((CALLED, SYNONYM), keys),
                *self.source.find((CALLED, SYNONYM), None, keys),
            ]
            linked = {end.key for claim in links for end in (claim.statement.subject, claim.statement.object)}
            self._aliases |= {key: frozenset({key}) for key in keys - linked}

    def _with_rivals(
        self, claims: list[Claim], complete: Keys, aliases: Callable[[str], frozenset[str]]
    ) -> list[Claim]:
        """Adds the claims that compete with these. Those about the `complete` subjects are already there."""
        wanted: dict[str, set[str]] = {}
        for claim in claims if complete is not None else ():
            said, relation = claim.statement, self.relations[claim.statement.relation]
            if relation.single_valued and relation.symmetric:
                wanted.setdefault(relation.name, set()).update(
                    aliases(said.subject.key), aliases(said.object.key)
                )
            elif relation.single_valued and said.subject.key not in (complete or ()):
                wanted.setdefault(relation.name, set()).update(aliases(said.subject.key))
        owned = [claim.statement.object for claim in claims if claim.statement.relation == OWN]
        if things := {
            key for each in owned if each.article == "the" or each.is_proper for key in aliases(each.key)
        }:
            claims = claims + self.source.find([OWN], None, things)
        for name, keys in wanted.items():
            claims = claims + self.source.find([name], keys)
            if self.relations[name].symmetric:
                claims = claims + self.source.find([name], None, keys)
        return list({claim.id: claim for claim in claims}.values())

    def _facing(self, belief: Belief, subjects: Keys, objects: Keys) -> Belief | None:
        def fits(claim: Claim) -> bool:
            said = claim.statement
            return (subjects is None or said.subject.key in subjects) and (
                objects is None or said.object.key in objects
            )

        if not self.relations[belief.position.relation].symmetric:
            return belief if fits(belief.latest) else None
        turned = [
            each if fits(each) else each._replace(statement=each.statement.mirrored())
            for each in belief.claims
        ]
        return replace(belief, claims=turned) if fits(turned[-1]) else None

    def _are_friends(self, one: str, other: str) -> bool:
        ones, others = self.aliases(one), self.aliases(other)
        claims = [*self.source.find([FRIEND], ones, others), *self.source.find([FRIEND], others, ones)]
        return any(not (each.lost_to or each.position.negated) for each in self._plain_judge.weigh(claims))
