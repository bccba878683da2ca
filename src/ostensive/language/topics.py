"""Who and what the pronouns of one clause can mean, and what later ones will."""

from typing import Literal, NamedTuple

from ostensive.knowledge.claims import Mention, head_of, key_of, split_owner
from ostensive.knowledge.entities import Graph
from ostensive.knowledge.relations import DISLIKE, LIKE, LIVE_IN, OWN, PARTNER, SPOUSE, WORK_AT
from ostensive.knowledge.roles import Roles
from ostensive.language import wordlists
from ostensive.language.context import Context, Topic
from ostensive.language.meaning import Phrase
from ostensive.language.phrases import is_person_noun
from ostensive.language.wording import AGENT

# "owner" is also any other place where only a person would do.
Position = Literal["subject", "object", "place", "owner"]
_PROMINENCE = {"place": 0, "object": 1, "owner": 1, "subject": 2}
# How many turns back "it" and "they" reach. "He" and "she" reach as far as the context does.
_THING_TURNS = 3
_PERSONAL = frozenset({LIKE, DISLIKE, OWN, LIVE_IN, WORK_AT, SPOUSE, "owned", "want"})


class _Noted(NamedTuple):
    position: Position
    topic: Topic


class Topics:
    def __init__(self, graph: Graph, context: Context, speaker: str | None) -> None:
        self._graph = graph
        self._context = context
        self._speaker = key_of(speaker or "")
        self._noted: list[_Noted] = []
        self.subjects: dict[str, Mention] = {}

    def note(self, phrase: Phrase, found: list[Mention], position: Position) -> None:
        """Records that a phrase of this clause meant these entities."""
        if position == "subject":
            self.subjects |= {each.key: each for each in found}
        is_entity = phrase.sort not in ("number", "quality", "time") and not phrase.is_pronoun("i", "you")
        if is_entity and found and all(each.name and not each.asks and each.name != AGENT for each in found):
            topic = Topic(tuple(found), _pronouns_for(phrase, found, position), self._context.turn)
            self._noted.append(_Noted(position, topic))

    def replace(self, old: Mention, new: Mention | None) -> None:
        """Another entity, or none, is what was really brought up. The subject stays."""
        for index, (position, topic) in reversed(list(enumerate(self._noted))):
            if topic.mentions == (old,) and position != "subject":
                self._noted[index : index + 1] = (
                    [_Noted(position, topic._replace(mentions=(new,)))] if new else []
                )

    def remember(self) -> None:
        """Hands the clause's entities to the context, its subject foremost and places last."""
        for _, topic in sorted(self._noted, key=lambda noted: _PROMINENCE[noted.position]):
            self._context.mention(topic)

    def recent(self, turns: int = _THING_TURNS) -> list[Mention]:
        """Single entities, the most prominent first."""
        return [
            each.mentions[0]
            for each in self._context.topics
            if self._age(each) <= turns and len(each.mentions) == 1
        ]

    def in_clause(self) -> list[Mention]:
        """The objects of this clause so far."""
        return [each.topic.mentions[0] for each in self._noted if each.position == "object"]

    def antecedent(self, word: str, position: Position) -> list[Mention]:
        """The most prominent topic that the pronoun fits. "Him" is never the clause's own subject."""
        is_personal = word in ("he", "she")
        in_clause = [noted.topic for noted in self._noted if is_personal or position == "owner"]
        taken = {self._speaker, *(self.subjects if position in ("object", "place") else ())}
        for topic in (*in_clause, *self._context.topics):
            if word not in topic.pronouns or any(each.key in taken for each in topic.mentions):
                continue
            if word == "it" and "he" in topic.pronouns and self._is_person(topic.mentions[0]):
                continue
            if (
                Roles(self._graph).gender(topic.mentions[0]) in ("", word)
                if is_personal
                else self._age(topic) <= _THING_TURNS
            ):
                return [
                    each._replace(article="the") if each.article == "a" else each for each in topic.mentions
                ]
        pair = self._people(turns=2)
        return pair if word == "they" and len(pair) == 2 else []

    def companions(self, *, needed: bool) -> list[Mention]:
        """Who "we" takes in besides the speaker: a group just named, a partner or, if `needed`, anyone just named."""
        for topic in self._context.topics:
            if "they" in topic.pronouns and any(each.key == self._speaker for each in topic.mentions):
                return [each for each in topic.mentions if each.key != self._speaker]
        people = self._people(turns=1)
        if needed:
            return people[:1]
        partners = self._graph.beliefs((SPOUSE, PARTNER), [self._speaker], [each.key for each in people])
        return [each.object for each in partners if not each.negated][:1]

    def _is_person(self, entity: Mention) -> bool:
        """A name in no list is a person's once it owns or likes something, unless it is a pet's."""
        acts = _PERSONAL & self._graph.source.relations_of([entity.key])
        return bool(acts) and wordlists.PETS.isdisjoint(self._graph.kinds_of(entity.key))

    def _people(self, turns: int) -> list[Mention]:
        found = [
            each.mentions[0]
            for each in self._context.topics[:3]
            if "he" in each.pronouns and self._age(each) <= turns
        ]
        return [each for each in found if each.key != self._speaker]

    def _age(self, topic: Topic) -> int:
        return self._context.turn - topic.turn


def _pronouns_for(phrase: Phrase, found: list[Mention], position: Position) -> tuple[str, ...]:
    first = found[0]
    nouns = {head_of(first.key), phrase.head}
    if len(found) > 1 or first.plural:
        return ("they",)
    if nouns & wordlists.PETS:
        return ("he", "she", "it")
    if any(is_person_noun(noun) or noun in wordlists.FIRST_NAMES for noun in nouns) or phrase.is_pronoun(
        "he", "she"
    ):
        return ("he", "she")
    if position == "place":
        return ("it", "there")
    return ("he", "she", "it") if first.is_proper and not split_owner(first.name)[0] else ("it",)
