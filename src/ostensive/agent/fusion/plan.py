"""What an utterance will do to both tracks. Making a plan does all the looking; carrying it out only writes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion.belongings import Belongings
from ostensive.agent.fusion.pending import Shown, Unconfirmed
from ostensive.agent.fusion.people import People
from ostensive.agent.fusion.things import Things
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.knowledge.facts import Reply
from ostensive.language.understanding import Utterance
from ostensive.store.database import Database


@dataclass(frozen=True)
class Tracks:
    database: Database
    sight: Sight
    conversation: Conversation
    people: People
    things: Things
    belongings: Belongings


class Teaching(NamedTuple):
    label: str
    look: Look
    negated: bool = False
    correcting: bool = False


@dataclass
class Plan:
    utterance: Utterance
    speaker: str | None
    moves: list[int]
    """The parts of the utterance that go to the knowledge track in this turn."""
    this: str | None = None
    look: Look | None = None
    teachings: list[Teaching] = field(default_factory=list)
    is_claimed: bool = False
    """The words say whose the thing is."""
    answer: Reply | None = None
    """What sight itself has to say."""
    otherwise: Reply | None = None
    """What sight answers if the knowledge track cannot."""
    resumes: Shown | None = None
    """The last turn, if this one names or renames its thing, so that its words are taken again."""
    shown: Shown | None = None
    """What is left for the next turn."""
    offer: Unconfirmed | None = None
    """A naming that the words only hinted at, and that `answer` asks about."""

    @property
    def teaches(self) -> bool:
        return bool(self.teachings or self.is_claimed or (self.resumes and self.resumes.moves and self.this))

    def instead(self, text: str, answers: tuple[str, ...] = ()) -> "Plan":
        """Sight replies, and the knowledge track is told nothing."""
        self.moves, self.answer = [], Reply(text, answers=list(answers))
        return self
