"""What one turn leaves for the next. It is kept in the memory, since the next may run in another process."""

import time
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeVar

from ostensive.store.database import Database
from ostensive.store.notes import read_note, write_note

_PATIENCE_SECONDS = 600


@dataclass
class Shown:
    """The thing that the last turn was about, and the words that depend on what it is."""

    memo: dict[str, Any]
    label: str | None = None
    """None while it waits for a name."""
    source: Literal["taught", "assumed", "answered"] = "assumed"
    words: str = ""
    moves: list[int] = field(default_factory=list)
    """The parts of `words` that wait for the name, or that are said again if `lesson` is taken back."""
    speaker: str | None = None
    lesson: int | None = None
    """What was stored on the strength of the label."""


@dataclass
class Postponed:
    """A whole turn that waits: for its speaker, or for a yes to its transcript, introduction or guessed naming."""

    needs: Literal["hearing", "identity", "naming", "speaker"]
    words: str
    speaker: str | None = None
    memo: dict[str, Any] = field(default_factory=dict)


@dataclass
class Unconfirmed(Postponed):
    """A turn that waits for a yes. It may itself be the reply to another."""


@dataclass
class SeenSpeaker:
    """Whose face was last seen to speak, if that was after the last introduction. None is a stranger."""

    name: str | None


@dataclass
class Warned:
    """The user has been told that there is no face model."""


Note = TypeVar("Note", Shown, Postponed, Unconfirmed, SeenSpeaker, Warned)


def recall(database: Database, sort: type[Note]) -> Note | None:
    note = read_note(database, sort.__name__)
    if note is None:
        return None
    if sort is Warned or time.time() - note["time"] < _PATIENCE_SECONDS:
        return sort(**note["fields"])
    # Forgetting who was seen must not bring back whoever was introduced before them.
    return sort(name=None) if sort is SeenSpeaker else None  # type: ignore[call-arg]


def leave(database: Database, sort: type[Note], note: Note | None) -> None:
    write_note(database, sort.__name__, note and {"time": time.time(), "fields": asdict(note)})
