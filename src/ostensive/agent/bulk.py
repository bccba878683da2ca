"""Teaching and recognising many looks, here or on a cluster. Workers encode; only this process writes."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ostensive.agent.results import BulkReport
from ostensive.agent.senses import Look, Senses, digest_of
from ostensive.agent.sight import Sight, check_label
from ostensive.cluster import parallel_map
from ostensive.errors import InputError
from ostensive.media.courses import Showing
from ostensive.media.frames import Box, Frame, to_box
from ostensive.media.looks import Media, frames_of, name_of
from ostensive.perception.runtime import thread_count
from ostensive.store.database import Database
from ostensive.store.episodes import label_key


def lesson_digest(media: Media, label: str, kind: str, boxes: Iterable[Sequence[float] | None]) -> str | None:
    sides = dict.fromkeys(tuple(to_box(box)) for box in boxes if box is not None)
    return digest_of(media, label_key(label), kind, list(sides))


def teach_course(
    database: Database,
    sight: Sight,
    course: Sequence[Showing],
    kind: str,
    cluster: str | None,
    progress: Callable[[BulkReport, int], None] | None,
) -> BulkReport:
    report, batch = BulkReport(total=len(course)), secrets.token_hex(8)
    pending: deque[tuple[Showing, str | None]] = deque()

    def new_showings() -> Iterator[Showing]:
        for showing in course:
            digest = lesson_digest(showing.paths, showing.label, kind, showing.boxes)
            if digest and sight.episodes.has_digest(digest):
                report.already_known += 1
            else:
                pending.append((showing, digest))
                yield showing

    looks = parallel_map(
        partial(_look_at_showing, sight.senses, kind), new_showings(), cluster, thread_count()
    )
    for done, look in enumerate(looks, start=1):
        showing, digest = pending.popleft()
        if isinstance(look, InputError):
            report.problems.append(showing.origin + str(look))
        else:
            report.problems += look.problems
            with database.writing():
                # A copy earlier in this run, or another process, may have taught it meanwhile.
                if digest and sight.episodes.has_digest(digest):
                    report.already_known += 1
                else:
                    sight.teach(showing.label, look, digest, batch)
                    report.taught += 1
        if progress:
            progress(report, done)
    sight.save()
    return report


def look_at_each(
    senses: Senses, media: Iterable[Media], kind: str, box: Sequence[float] | None, cluster: str | None
) -> Iterator[Look | InputError]:
    return parallel_map(
        partial(_look, senses, kind, None if box is None else to_box(box)), media, cluster, thread_count()
    )


def _look(senses: Senses, kind: str, box: Box | None, media: Media) -> Look | InputError:
    try:
        return senses.look(media, kind, box)
    except InputError as error:
        return error


def _look_at_showing(senses: Senses, kind: str, showing: Showing) -> Look | InputError:
    try:
        check_label(showing.label)
        if len(set(showing.boxes)) == 1:
            look = senses.look(showing.paths, kind, showing.boxes[0])
        else:
            look = senses.look(_cut_out(showing), kind)
            look.source = name_of(showing.paths)
        senses.jpegs(look)  # here, as the workers are many and the writer is one
        return look
    except InputError as error:
        return error


def _cut_out(showing: Showing) -> list[Frame]:
    return [
        Frame.of(box.cut(frame.pixels), frame.time) if box else frame
        for path, box in zip(showing.paths, showing.boxes, strict=True)
        for frame in frames_of(path)
    ]
