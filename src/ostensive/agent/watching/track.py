"""Steadies the name of one place in the picture."""

from ostensive.agent.watching.events import Event, Sighting

# How long a new verdict must hold, in seconds. It always takes two frames, however far apart they are.
NAMING_SECONDS = 0.06
LEAVING_SECONDS = 0.12
# A thing that looks as it did, but is now judged otherwise, is mostly just near a threshold.
RENAMING_SECONDS = 0.7
# A name goes after this long without support, even if no other verdict has held.
DOUBT_SECONDS = 1.5
UNKNOWN_SECONDS = 0.8


class Track:
    def __init__(self) -> None:
        self.shown: Sighting | None = None
        self.is_reported_unknown = False
        self._shown_since = 0.0
        self._rival: Sighting | None = None
        self._rival_since = 0.0
        self._doubted_since: float | None = None

    @property
    def is_in_doubt(self) -> bool:
        return self._doubted_since is not None

    def update(self, time: float, seen: Sighting | None, *, looks_the_same: bool = False) -> list[Event]:
        """`seen` is None when nothing is there."""
        events = []
        if _agree(seen, self.shown):
            self.shown, self._doubted_since = seen, None
        elif self._doubted_since is None:
            self._rival, self._rival_since, self._doubted_since = seen, time, time
        else:
            if not _agree(seen, self._rival):
                self._rival, self._rival_since = seen, time
            if time - self._rival_since >= self._patience(seen, looks_the_same):
                events = self._show(seen, self._rival_since)
            elif time - self._doubted_since >= DOUBT_SECONDS:
                events = self.end(time)
        return events + self._report_unknown(time)

    def start_another_unknown(self, time: float) -> None:
        """One unknown thing has given way to another."""
        if self.shown and self.shown.label is None:
            self._shown_since, self.is_reported_unknown = time, False

    def end(self, time: float) -> list[Event]:
        return self._show(None, time)

    def _patience(self, seen: Sighting | None, looks_the_same: bool) -> float:
        if looks_the_same and self.shown and self.shown.label:
            return RENAMING_SECONDS
        return NAMING_SECONDS if seen and seen.label else LEAVING_SECONDS

    def _show(self, seen: Sighting | None, since: float) -> list[Event]:
        events = []
        if self.shown and self.shown.label:
            left_at = since if self._doubted_since is None else self._doubted_since
            events.append(self.shown.event("left", left_at))
        if seen and seen.label:
            events.append(seen.event("appeared", since))
        self.shown, self._shown_since = seen, since
        self._doubted_since, self.is_reported_unknown = None, False
        return events

    def _report_unknown(self, time: float) -> list[Event]:
        if not self.shown or self.shown.label or self.is_reported_unknown or self.is_in_doubt:
            return []
        if time - self._shown_since < UNKNOWN_SECONDS:
            return []
        self.is_reported_unknown = True
        return [self.shown.event("unknown", self._shown_since)]


def _agree(one: Sighting | None, other: Sighting | None) -> bool:
    return one.label == other.label if one and other else one is other
