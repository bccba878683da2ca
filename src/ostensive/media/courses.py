"""Many lessons at once: a folder per label, or a CSV index."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ostensive.errors import InputError
from ostensive.media.folders import folders_below, is_video, media_files, subfolders
from ostensive.media.frames import Box
from ostensive.media.index import read_index


@dataclass
class Showing:
    """The files of one episode, each with its box."""

    label: str
    paths: list[Path] = field(default_factory=list)
    boxes: list[Box | None] = field(default_factory=list)
    origin: str = ""
    """The index line, for messages."""


PathLike = str | os.PathLike[str]


def read_course(
    source: PathLike | Mapping[str, Sequence[PathLike]], split: str | None = None
) -> list[Showing]:
    if isinstance(source, Mapping):
        course = []
        for label, paths in source.items():
            for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
                found = list(_showings_in(path.absolute(), label)) if path.is_dir() else []
                course += found or [Showing(label, [path.absolute()], [None])]
        return course
    source = Path(source).absolute()
    if not source.is_dir():
        return _from_index(source, split)
    if split:
        raise InputError(f"only a CSV index has splits, and {source} is a folder")
    course = [showing for folder in subfolders(source) for showing in _showings_in(folder, folder.name)]
    if not course:
        raise InputError(f"{source} has no subfolder with pictures or videos; it needs one for each label")
    return course


def _showings_in(folder: Path, label: str) -> Iterator[Showing]:
    """Each photo and video in the folder is an episode, and so are the frames in each folder below it."""
    yield from (Showing(label, [path], [None]) for path in media_files(folder))
    for inner in folders_below(folder):
        files = media_files(inner)
        if frames := [path for path in files if not is_video(path)]:
            yield Showing(label, frames, [None] * len(frames))
        yield from (Showing(label, [path], [None]) for path in files if is_video(path))


def _from_index(index: Path, split: str | None) -> list[Showing]:
    showings: dict[object, Showing] = {}
    for row in read_index(
        index, ("path", "label", "split") if split else ("path", "label"), must_exist=False
    ):
        if split and row.split != split.lower():
            continue
        key = (row.label, row.group) if row.group and not is_video(row.path) else row.line
        showing = showings.setdefault(key, Showing(row.label, origin=f"{index.name}, line {row.line}: "))
        showing.paths.append(row.path)
        showing.boxes.append(row.box)
    if not showings:
        raise InputError(f"no row of {index} has the split {split!r}")
    return list(showings.values())
