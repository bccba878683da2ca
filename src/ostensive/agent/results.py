"""What the vision verbs give back. Every interface shows these same fields."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from ostensive.media.frames import Box

Kind = Literal["object", "action", "face"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Candidate:
    label: str
    score: float
    """Higher is likelier. It ranks labels; it is no probability."""


@dataclass(frozen=True)
class Example:
    """A taught episode."""

    label: str
    kind: str
    episode: int
    lesson: int | None
    source: str
    time: float
    picture: int
    """For `Agent.picture`."""
    similarity: float | None = None
    """To the sighting that it explains; 1 is identical."""
    outlier: bool = False
    """Unlike the label's other episodes, so perhaps a mistake."""


@dataclass(frozen=True)
class Recognition:
    label: str | None
    """None when it is unknown."""
    candidates: list[Candidate]
    """The best few, also when it is unknown."""
    novelty: float
    """Higher always means stranger. Above `threshold`, it is unknown."""
    threshold: float
    kind: str = "object"
    box: Box | None = None
    """The region that was looked at, if not the whole picture."""
    nearest: list[Example] = field(default_factory=list)
    """The most alike taught pictures, when an explanation was asked for."""
    problems: list[str] = field(default_factory=list)
    """Broken files that were passed over."""


@dataclass(frozen=True)
class Taught:
    label: str
    kind: str
    lesson: int
    episode: int
    frames: int
    """How many were kept."""
    box: Box | None = None
    problems: list[str] = field(default_factory=list)
    """Broken files that were passed over."""


@dataclass
class BulkReport:
    total: int = 0
    taught: int = 0
    already_known: int = 0
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class LabelReport:
    label: str
    kind: str
    episodes: int
    accuracy: float | None
    """On episodes held out in turn; None until there is one to spare."""
    confused_with: dict[str, int]
    """How many held-out episodes were given each other label."""
    picture: int


@dataclass(frozen=True)
class Forgotten:
    name: str
    episodes: int
    claims: int


@dataclass(frozen=True)
class Imported:
    lessons: int
    """Those that the memory did not hold already."""
    episodes: int
    claims: int


@dataclass(frozen=True)
class Question:
    """Unknown sightings that look alike, the most typical first."""

    id: int
    kind: str
    sightings: list[int]
    pictures: list[int]
    """One for each sighting."""
    first_seen: float
    last_seen: float
    suggestion: str | None
    """The nearest taught label."""


@dataclass(frozen=True)
class Answered:
    lesson: int
    named: int
    dismissed: int
    resolved: int
    """Other sightings that are no longer unknown."""
    waiting: int
