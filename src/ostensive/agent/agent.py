"""The one object that users hold. Each verb hands its work to the module that knows how."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ostensive.agent import browsing, bulk
from ostensive.agent.inbox import Inbox
from ostensive.agent.names import Names
from ostensive.agent.recognizer import Method
from ostensive.agent.results import (
    Answered,
    BulkReport,
    Example,
    Forgotten,
    Imported,
    LabelReport,
    Question,
    Recognition,
    Taught,
)
from ostensive.agent.senses import Senses, check_kind
from ostensive.agent.sight import Sight, check_label
from ostensive.errors import InputError, NotFoundError
from ostensive.knowledge.facts import Fact, Parse, Reply
from ostensive.knowledge.relations import Relation
from ostensive.media.looks import Media
from ostensive.media.sources import Source
from ostensive.store import lessons
from ostensive.store.database import Database
from ostensive.store.lessons import Lesson

if TYPE_CHECKING:
    from ostensive.agent.conversation import Conversation
    from ostensive.agent.fusion.hearing import Fusion
    from ostensive.agent.watching.events import Event
    from ostensive.agent.watching.loop import OnFrame
    from ostensive.agent.watching.watcher import Watcher
    from ostensive.media.audio import Audio
    from ostensive.media.playback import Recording
    from ostensive.perception.depth import Depth

PathLike = str | os.PathLike[str]
Sides = Sequence[float]
"""Left, top, right and bottom, in pixels of the upright picture."""


class Agent:
    """Learns from what it is shown and told, and keeps it in the folder `memory`.

    `recall` is the share of new sightings of taught things that should get a name. Raise it for fewer
    misses, lower it for fewer false names. One agent may be used from several threads, and one memory by
    several processes.
    """

    def __init__(
        self,
        memory: PathLike,
        *,
        recall: float = 0.9,
        learner: str = "default",
        rejector: str = "default",
        model: PathLike | None = None,
        face_models: PathLike | None = None,
        speech_model: PathLike | None = None,
        device: str = "cpu",
    ) -> None:
        method = Method(learner, rejector, recall)
        self._senses = Senses(
            str(model) if model else None,
            device,
            str(face_models) if face_models else None,
            str(speech_model) if speech_model else None,
        )
        self._database = Database(memory)
        self._sight = Sight(self._database, self._senses, method)
        self._inbox = Inbox(self._database, self._sight)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self.close()
        else:
            self._database.close()

    def close(self) -> None:
        """Lessons are safe without this. It saves what was worked out from them, for a quick next start."""
        try:
            self._sight.close()
        finally:
            self._database.close()

    @property
    def folder(self) -> Path:
        return self._database.folder

    @property
    def revision(self) -> str:
        """Changes whenever any process changes the memory. It is cheap enough to poll."""
        return browsing.revision(self._database)

    def teach(self, label: str, media: Media, *, kind: str = "object", box: Sides | None = None) -> Taught:
        """Learns one episode: a photo, a burst or a clip."""
        label = check_label(label)
        look = self._senses.look(media, kind, box)
        return self._sight.teach(label, look, bulk.lesson_digest(media, label, kind, [box]))

    def teach_all(
        self,
        source: PathLike | Mapping[str, Sequence[PathLike]],
        *,
        kind: str = "object",
        split: str | None = None,
        cluster: str | None = None,
        progress: Callable[[BulkReport, int], None] | None = None,
    ) -> BulkReport:
        """Learns from a folder per label, a CSV index, or each label's files, skipping what was taught before."""
        from ostensive.media.courses import read_course

        course = read_course(source, split)
        return bulk.teach_course(self._database, self._sight, course, check_kind(kind), cluster, progress)

    def recognize(
        self,
        media: Media,
        *,
        kind: str = "object",
        box: Sides | None = None,
        explain: bool = False,
        keep: bool = False,
    ) -> Recognition:
        """`explain` adds the nearest taught pictures. `keep` puts an unknown or doubtful sighting in the inbox."""
        return self._inbox.recognize(self._senses.look(media, kind, box), explain=explain, keep=keep)

    def recognize_all(
        self,
        media: Iterable[Media],
        *,
        kind: str = "object",
        box: Sides | None = None,
        explain: bool = False,
        keep: bool = False,
        cluster: str | None = None,
    ) -> Iterator[Recognition | InputError]:
        """One result for each item, in order. A broken item gives its error and does not stop the rest."""
        for look in bulk.look_at_each(self._senses, media, check_kind(kind), box, cluster):
            yield (
                look
                if isinstance(look, InputError)
                else self._inbox.recognize(look, explain=explain, keep=keep)
            )

    def watch(
        self,
        source: int | Recording,
        *,
        kinds: Sequence[str] | None = None,
        keep: bool = True,
        output: PathLike | None = None,
        seconds: float | None = None,
        fps: float = 30.0,
        stop: threading.Event | None = None,
        on_frame: OnFrame | None = None,
    ) -> Generator[Event]:
        """The events of a webcam (its number), an RTSP or HTTP address, a video, or an iterable of pictures.

        It runs to the source's end, for `seconds`, or until `stop` is set. `output` is an annotated video to
        write, `fps` spaces pictures that have no time, and `on_frame` gets each frame with what is in view.
        """
        from ostensive.agent.watching.loop import watch

        return watch(
            lambda live: self.watcher(kinds=kinds, keep=keep, live=live),
            source,
            output=output,
            seconds=seconds,
            fps=fps,
            stop=stop or threading.Event(),
            on_frame=on_frame,
        )

    def watcher(self, *, kinds: Sequence[str] | None = None, keep: bool = True, live: bool = True) -> Watcher:
        """For a loop of your own: `push` it frames, and it gives events and what is in view.

        `kinds` defaults to objects, plus faces and actions once any are taught. `keep` puts unknown sightings in
        the inbox. With `live`, faces and actions are worked out in the background, and may miss frames.
        """
        from ostensive.agent.watching.watcher import Watcher

        return Watcher(self._database, self._sight, self._inbox if keep else None, kinds, live)

    def correct(
        self,
        label: str,
        media: Media | None = None,
        *,
        negated: bool = False,
        kind: str = "object",
        box: Sides | None = None,
        episode: int | None = None,
    ) -> Taught:
        """Says that a sighting, or a taught `episode`, is `label`; with `negated`, that it is not."""
        label = check_label(label)
        if episode is not None and media is None:
            return self._sight.relabel(episode, label, negated=negated)
        if episode is not None or media is None:
            raise InputError("a correction needs either a picture or the number of an episode")
        look = self._senses.look(media, kind, box)
        return self._sight.deny(label, look) if negated else self._sight.correct(label, look)

    def labels(self, kind: str | None = None) -> list[LabelReport]:
        return self._sight.labels(kind)

    def examples(self, label: str, kind: str | None = None) -> list[Example]:
        """A label's newest episodes: representative ones first, likely mistakes last."""
        return self._sight.examples(label, kind)

    def picture(self, picture: int) -> bytes:
        """A stored picture, as JPEG."""
        if (jpeg := self._sight.episodes.jpeg(picture)) is None:
            raise NotFoundError(f"there is no picture {picture}")
        return jpeg

    def questions(self, kind: str | None = None) -> list[Question]:
        """The unknown sightings in the inbox, grouped by likeness, most useful first."""
        return self._inbox.questions(kind)

    def answer(
        self,
        question: Question | int,
        label: str | Mapping[str, Sequence[int]] | None = None,
        *,
        only: Sequence[int] | None = None,
        dismiss: bool = False,
    ) -> Answered:
        """Names or dismisses a group, or `only` some of its sightings. `{label: sightings}` splits it."""
        return self._inbox.answer(question, label, only, dismiss)

    def hear(
        self,
        text: str | None = None,
        *,
        audio: Audio | None = None,
        scene: Media | None = None,
        speaker: str | None = None,
        box: Sides | None = None,
        depth: Depth | None = None,
        hand: Sequence[float] | None = None,
    ) -> Reply:
        """Learns what the words tell and answers what they ask, with "I" and "this" filled in from the `scene`.

        The words are `text`, `audio`, or else the sound track of a video. A `box`, a `depth` image or the pixel
        (x, y) of the `hand` says where the shown thing is; without them, it is searched for.
        """
        return self._fusion.hear(
            text, audio=audio, scene=scene, speaker=speaker, box=box, depth=depth, hand=hand
        )

    def facts(
        self,
        subject: str | None = None,
        relation: str | None = None,
        object: str | None = None,
        *,
        speaker: str | None = None,
        history: bool = False,
    ) -> list[Fact]:
        """What it believes, oldest first. `history` adds what was replaced or overruled."""
        return self._conversation.facts(subject, relation, object, speaker, history=history)

    def search(self, words: str = "", count: int = 200) -> list[Fact]:
        """The believed facts whose sentence, names or speakers hold all these words, newest first."""
        return browsing.search(self._database, self._conversation, words, count)

    def parse(self, text: str) -> list[Parse]:
        """The grammar's derivation of each sentence. Nothing is stored."""
        return self._conversation.parse(text)

    def relations(self) -> list[Relation]:
        return self._conversation.relations()

    def define_relation(self, name: str, wordings: Iterable[str] = (), **properties: Any) -> Relation:
        """Declares a relation or adds wordings to one. The `properties` are further fields of `Relation`."""
        return self._conversation.define_relation(name, wordings, **properties)

    def rename(self, old: str, new: str, *, kind: str | None = None) -> Lesson:
        return self._names.rename(old, new, kind, merging=False)

    def merge(self, label: str, into: str, *, kind: str | None = None) -> Lesson:
        return self._names.rename(label, into, kind, merging=True)

    def forget(self, name: str, *, kind: str | None = None) -> Forgotten:
        """Erases a thing or a person from every file of the memory. It cannot be undone."""
        return self._names.forget(name, kind)

    def lessons(self, count: int = 20) -> list[Lesson]:
        """The newest changes first."""
        return lessons.recent_lessons(self._database, count)

    def undo(self, lesson: int | None = None) -> list[Lesson]:
        """Takes back one lesson, or else the last change: a whole `teach_all` or import counts as one."""
        return lessons.undo(self._database, lesson)

    def export(self, path: PathLike, *, overwrite: bool = False) -> None:
        """The whole memory as an archive; only the graph if the name ends in .json, .ttl or .graphml."""
        from ostensive.agent.transfer import export_to

        export_to(Path(path), self._database, self._conversation, self._sight, overwrite)

    def import_(self, archive: Source) -> Imported:
        """Adds an exported memory to this one. Lessons that are here already are passed over."""
        from ostensive.agent.transfer import import_archive

        return import_archive(self._database, archive)

    @cached_property
    def _conversation(self) -> Conversation:
        from ostensive.agent.conversation import Conversation

        return Conversation(self._database)

    @cached_property
    def _fusion(self) -> Fusion:
        from ostensive.agent.fusion.hearing import Fusion

        return Fusion(self._database, self._sight, self._conversation)

    @cached_property
    def _names(self) -> Names:
        return Names(self._database, self._sight, self._inbox, self._conversation)
