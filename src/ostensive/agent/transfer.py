"""Export and import."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from ostensive.agent.conversation import Conversation
from ostensive.agent.results import Imported
from ostensive.agent.sight import Sight
from ostensive.errors import InputError
from ostensive.media.sources import Source, open_source
from ostensive.store.archive import read_archive, write_archive
from ostensive.store.database import FILE_NAME, Database

GRAPH_FORMATS = {".json": "json", ".ttl": "turtle", ".graphml": "graphml"}
PORTRAITS = 4


def export_to(
    path: Path, database: Database, conversation: Conversation, sight: Sight, overwrite: bool
) -> None:
    if graph_format := GRAPH_FORMATS.get(path.suffix.lower()):
        from ostensive.agent.graph_export import render_graph

        graph = render_graph(conversation, graph_format, _portraits(sight)).encode()
        _write_whole(database, path, lambda file: file.write(graph), overwrite)
    else:
        _write_whole(database, path, lambda file: write_archive(database, file), overwrite)


def _portraits(sight: Sight) -> dict[str, list[int]]:
    labels = dict.fromkeys(label for _, label, episodes, _ in sight.episodes.counts(None) if episodes)
    typical = {label: [each for each in sight.examples(label, None) if not each.outlier] for label in labels}
    return {label: [each.picture for each in found[:PORTRAITS]] for label, found in typical.items()}


def _write_whole(
    database: Database, path: Path, write: Callable[[BinaryIO], object], overwrite: bool
) -> None:
    """The file appears complete or not at all."""
    try:
        if path.resolve().parent == database.folder.resolve() and path.name.startswith(FILE_NAME):
            raise InputError(f"{path} is the memory itself; export to another file")
        if path.exists() and not overwrite:
            raise InputError(f"{path} exists already; choose another name, or ask to overwrite it")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def import_archive(database: Database, source: Source) -> Imported:
    with open_source(source) as file:
        added = read_archive(database, file, str(source))
    return Imported(added["lessons"], added["episodes"], added["claims"])
