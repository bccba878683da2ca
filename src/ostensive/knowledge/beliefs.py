"""From claims to beliefs. Nothing is dropped: a claim that loses stays, with the reason.

1. A speaker's later word replaces their earlier one. For a changing state, anybody's later word does.
2. Between speakers: the person concerned (first person), then the majority, then a friend of the person
   concerned, then the latest.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ostensive.knowledge.claims import Claim, Mention, Statement, head_of, key_of, split_owner
from ostensive.knowledge.relations import (
    COLOUR,
    HAVE,
    IS_IN,
    LIVE_IN,
    OWN,
    VALUE_PREFIX,
    WHEN,
    WORK_AT,
    Relations,
)

REPLACED = "a later word"
WITHDRAWN = "a retraction"
RULES = ("the first person", "the majority", "a friend", "the latest word")
_ONE_THING = "the"
_SAME_PLACE = {
    **dict.fromkeys(("at", "inside", "within", "contain", ""), "in"),
    **dict.fromkeys(("underneath", "beneath", "below"), "under"),
    **dict.fromkeys(("beside", "next to", "by", "close to"), "near"),
    "on top of": "on",
}


class Position(NamedTuple):
    """What a statement commits to, with each entity under one key."""

    subject: str
    relation: str
    object: str
    negated: bool
    # Tense and details: statements that differ here do not compete.
    circumstances: Hashable
    # "On the table" is not "under the table", and two dogs are not three.
    manner: str


@dataclass(slots=True, eq=False)
class Belief:
    """The claims for one position, oldest first. `lost_to` names the rule by which it is not believed."""

    position: Position
    claims: list[Claim]
    lost_to: str = ""
    winner: "Belief | None" = None
    overruled: list["Belief"] = field(default_factory=list)

    @property
    def latest(self) -> Claim:
        return self.claims[-1]

    @property
    def statement(self) -> Statement:
        """As last asserted; what was only implied says less."""
        stated = [claim for claim in self.claims if not claim.statement.implied]
        return (stated or self.claims)[-1].statement

    @property
    def subject(self) -> Mention:
        return self.statement.subject

    @property
    def object(self) -> Mention:
        return self.statement.object

    @property
    def negated(self) -> bool:
        return self.position.negated


def place_of(wording: str) -> str:
    """The preposition of a location, in its plainest form."""
    preposition = wording.removeprefix("be").strip() if wording.partition(" ")[0] == "be" else wording
    return _SAME_PLACE.get(preposition, preposition)


def is_described_place(statement: Statement) -> bool:
    """Living "in a flat" does not compete with living "in Rome", nor working "at a bank" with "at HSBC"."""
    place = statement.object
    is_common = (
        place.article == "a" or place.key == "home" or (place.is_individual and head_of(place.name).islower())
    )
    return statement.relation in (LIVE_IN, WORK_AT) and is_common


def is_one_thing(statement: Statement) -> bool:
    """ "The mug" and "Rex" have one owner and one holder, where "a mug" can have many."""
    thing = statement.object
    if statement.relation == HAVE:
        return thing.is_individual and thing.article != "this"
    return statement.relation == OWN and (thing.article == "the" or thing.is_proper)


def _are_listed_together(first: Belief, second: Belief) -> bool:
    """ "Black and white" and "it belongs to Li and Wang" give two values without contradiction."""
    one, other, relation = first.latest, second.latest, first.position.relation
    can_be_several = relation in (COLOUR, OWN, HAVE, WHEN, WORK_AT) or relation.startswith(VALUE_PREFIX)
    in_one_breath = (one.lesson, one.words) == (other.lesson, other.words) and not (
        first.negated or second.negated
    )
    return in_one_breath and (can_be_several or first.position.manner == "between")


class Judge:
    """`identity` gives the one key of an entity with several names; `are_friends` takes two such keys."""

    def __init__(
        self, relations: Relations, identity: Callable[[str], str], are_friends: Callable[[str, str], bool]
    ) -> None:
        self._relations = relations
        self._identity = identity
        self._are_friends = are_friends

    def position(self, statement: Statement) -> Position:
        relation = self._relations[statement.relation]
        ends = [self._identity(statement.subject.key), self._identity(statement.object.key)]
        details = frozenset((each.preposition, each.mention.key) for each in statement.details)
        is_past = statement.tense == "past" and not relation.timeless
        competes_regardless = relation.single_valued and not statement.negated
        circumstances = (
            is_past,
            is_described_place(statement),
            frozenset() if competes_regardless else details,
        )
        manner = place_of(statement.wording) if relation.name == IS_IN else statement.object.number
        if is_one_thing(statement):
            manner = _ONE_THING
        subject, other = sorted(ends) if relation.symmetric else ends
        return Position(subject, relation.name, other, statement.negated, circumstances, manner)

    def weigh(self, claims: Iterable[Claim]) -> list[Belief]:
        """Every position that the claims take, believed or not, in the order of their last mention."""
        disputes: dict[Hashable, list[tuple[Position, Claim]]] = defaultdict(list)
        beliefs = []
        for claim in sorted(claims, key=lambda claim: claim.order):
            position = self.position(claim.statement)
            if claim.withdrawn:
                beliefs.append(Belief(position, [claim], WITHDRAWN))
            else:
                disputes[self._topic(position)].append((position, claim))
        beliefs += [belief for dispute in disputes.values() for belief in self._settle(dispute)]
        return sorted(beliefs, key=lambda belief: belief.latest.order)

    def _topic(self, position: Position) -> Hashable:
        relation = self._relations[position.relation]
        if relation.single_valued:
            return relation.name, "" if relation.symmetric else position.subject
        if position.manner == _ONE_THING:
            return relation.name, position.object
        return min(relation.name, relation.opposite or relation.name), position.subject, position.object

    def _conflict(self, first: Belief, second: Belief) -> bool:
        one, other = first.position, second.position
        if one.circumstances != other.circumstances or one == other:
            return False
        relation = self._relations[one.relation]
        if _are_listed_together(first, second):
            return False
        if one.relation != other.relation:
            return not (one.negated or other.negated)
        if (one.subject, one.object) == (other.subject, other.object):
            if one.negated != other.negated:
                return one.manner == other.manner or not (one.manner and other.manner)
            return not one.negated and bool(one.manner and other.manner)
        if (
            one.relation == IS_IN
            and max(first, second, key=lambda each: each.latest.order).subject.is_indefinite
        ):
            return False  # "there is a pen in the bag" does not move the pen on the desk
        shares_an_end = not relation.symmetric or {one.subject, one.object} & {other.subject, other.object}
        return bool(shares_an_end) and not (one.negated or other.negated)

    def _settle(self, dispute: list[tuple[Position, Claim]]) -> list[Belief]:
        if len(dispute) == 1:
            return [Belief(dispute[0][0], [dispute[0][1]])]
        standing, replaced = self._last_words(dispute)
        if len(standing) == 1:
            return standing + replaced
        ranks = {belief.position: self._rank(belief) for belief in standing}
        believed: list[Belief] = []
        for belief in sorted(standing, key=lambda belief: ranks[belief.position], reverse=True):
            if winner := next((each for each in believed if self._conflict(each, belief)), None):
                pairs = zip(RULES, ranks[winner.position], ranks[belief.position], strict=True)
                belief.lost_to = next(rule for rule, won, lost in pairs if won != lost)
                belief.winner = winner
                winner.overruled.append(belief)
            else:
                believed.append(belief)
        return standing + replaced

    def _last_words(self, dispute: list[tuple[Position, Claim]]) -> tuple[list[Belief], list[Belief]]:
        """The positions that somebody still holds, and those that were taken back."""
        first = dispute[0][0]
        changing = self._relations[first.relation].changing or (first.relation, first.manner) == (
            HAVE,
            _ONE_THING,
        )
        held: dict[str, dict[Position, Belief]] = defaultdict(dict)
        replaced: list[Belief] = []
        for position, claim in dispute:
            own = held["" if changing else self._speaker(claim)]
            belief = own.setdefault(position, Belief(position, []))
            belief.claims.append(claim)
            for earlier in [each for each in own if self._conflict(own[each], belief)]:
                own[earlier].lost_to = REPLACED
                replaced.append(own.pop(earlier))
                belief.overruled.append(replaced[-1])
        merged: dict[Position, Belief] = {}
        for belief in (belief for own in held.values() for belief in own.values()):
            whole = merged.setdefault(belief.position, Belief(belief.position, []))
            whole.claims += belief.claims
            whole.overruled += belief.overruled
        for belief in merged.values():
            belief.claims.sort(key=lambda claim: claim.order)
        return list(merged.values()), replaced

    def _speaker(self, claim: Claim) -> str:
        return self._identity(key_of(claim.speaker)) if claim.speaker else ""

    def _rank(self, belief: Belief) -> tuple[bool, int, bool, tuple[float, int]]:
        position, relation = belief.position, self._relations[belief.position.relation]
        concerned = {position.subject, split_owner(position.subject)[0]} - {""}
        if relation.symmetric or relation.roles:
            concerned.add(position.object)
        speakers = {self._speaker(claim) for claim in belief.claims}
        has_friend = any(
            self._are_friends(speaker, person) for speaker in speakers - {""} for person in concerned
        )
        return bool(speakers & concerned), len(speakers), has_friend, belief.latest.order
