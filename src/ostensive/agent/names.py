"""Renaming, merging and forgetting, in the pictures and in the graph at once."""

from typing import TYPE_CHECKING

from ostensive.agent.inbox import KEPT_KINDS, Inbox
from ostensive.agent.results import Forgotten
from ostensive.agent.senses import check_kind
from ostensive.agent.sight import Sight, check_label
from ostensive.errors import InputError, NotFoundError
from ostensive.store.database import Database
from ostensive.store.episodes import label_key
from ostensive.store.lessons import Lesson, describe_lesson, erase_traces

if TYPE_CHECKING:
    from ostensive.agent.conversation import Conversation


class Names:
    """With a `kind`, a verb reaches only the pictures of that kind."""

    def __init__(self, database: Database, sight: Sight, inbox: Inbox, conversation: "Conversation") -> None:
        self._database = database
        self._episodes = sight.episodes
        self._inbox = inbox
        self._conversation = conversation

    def rename(self, old: str, new: str, kind: str | None, *, merging: bool) -> Lesson:
        old, new = check_label(old), check_label(new)
        is_respelling = label_key(old) == label_key(new)
        with self._database.lesson("merge" if merging else "rename") as lesson:
            self._require(old, kind)
            if merging:
                if is_respelling:
                    raise InputError(f"{old!r} cannot be merged into itself")
                self._require(new, kind)
            elif not is_respelling and self._is_known(new, kind):
                raise InputError(f"{new!r} is already in use; merge joins the two")
            for label in self._labels_of(old, kind):
                renamed = new if label == old else new + label[label.replace("\u2019", "'").rindex("'s ") :]
                episodes = [episode.id for episode in self._episodes.find(kind, None, label=label)]
                spelling = renamed if is_respelling else self._episodes.spelling(renamed)
                self._episodes.revise(lesson, episodes, label=spelling)
            if kind is None:
                self._conversation.rename(lesson, old, new)
            self._database.note_rewrite()
            return describe_lesson(self._database, lesson)

    def forget(self, name: str, kind: str | None) -> Forgotten:
        name = check_label(name)
        with self._database.lesson("forget"):
            labels = [self._episodes.spelling(label) for label in self._labels_of(name, kind)]
            episodes = [each for label in labels for each in self._episodes.find(kind, None, label=label)]
            seen_kinds = {episode.kind for episode in episodes}.intersection(KEPT_KINDS)
            sightings = [each for seen in seen_kinds for each in self._inbox.recognized_as(labels, seen)]
            was_told = kind is None and self._conversation.knows(name)
            claims = self._conversation.forget(name) if kind is None else 0
            if not (episodes or claims or was_told):
                raise _unknown(name, kind)
            self._episodes.delete([episode.id for episode in episodes] + sightings)
            erase_traces(self._database, name)
        self._database.scrub()
        return Forgotten(name, sum(episode.lesson is not None for episode in episodes), claims)

    def _labels_of(self, name: str, kind: str | None) -> list[str]:
        """The name, and the labels of belongings that carry it."""
        return [name] if kind else [name, *self._episodes.labels_starting(f"{name}'s")]

    def _require(self, name: str, kind: str | None) -> None:
        if not self._is_known(name, kind):
            raise _unknown(name, kind)

    def _is_known(self, name: str, kind: str | None) -> bool:
        is_taught = bool(self._episodes.find(kind and check_kind(kind), label=name, latest=1))
        return is_taught or (kind is None and self._conversation.knows(name))


def _unknown(name: str, kind: str | None) -> NotFoundError:
    return NotFoundError(f"the memory holds no {kind or 'label or name'} {name!r}")
