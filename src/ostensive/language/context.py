"""What a conversation has been about, so that pronouns can be grounded in a later turn or process."""

import json
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from ostensive.knowledge.claims import Mention

_KEPT = 12


class Topic(NamedTuple):
    """One or more entities mentioned together, and the pronouns that could stand for them."""

    mentions: tuple[Mention, ...]
    pronouns: tuple[str, ...]
    turn: int


@dataclass
class Context:
    turn: int = 0
    # Who last introduced themselves.
    speaker: str | None = None
    # The most prominent first.
    topics: list[Topic] = field(default_factory=list)
    # The claims behind the last reply, for "who told you that?".
    claims: list[int] = field(default_factory=list)
    # The last sentence, for "what about Li?" and "me too".
    sentence: str = ""
    sentence_turn: int = 0
    sentence_speaker: str | None = None
    # The claims that it made, for "scratch that".
    told: list[int] = field(default_factory=list)
    # Words that wait for the name of their speaker.
    waiting: str = ""

    def mention(self, new: Topic) -> None:
        keys = [each.key for each in new.mentions]
        others = [topic for topic in self.topics if [each.key for each in topic.mentions] != keys]
        self.topics = [new, *others[: _KEPT - 1]]

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str | None) -> "Context":
        context = cls(**json.loads(text or "{}"))
        context.topics = [
            Topic(tuple(Mention(*each) for each in mentions), tuple(pronouns), turn)
            for mentions, pronouns, turn in context.topics
        ]
        return context
