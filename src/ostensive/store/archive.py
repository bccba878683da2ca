"""A whole memory as one portable file: a ZIP with a JSON Lines member for each table.

Import reads those members by name into bound SQL parameters. It extracts nothing and runs nothing.
"""

import base64
import json
import math
import secrets
import sqlite3
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any, BinaryIO

import numpy as np

from ostensive import limits
from ostensive.errors import InputError, LimitError, NotFoundError
from ostensive.media.pictures import read_picture
from ostensive.media.sources import Upload
from ostensive.store import claims
from ostensive.store.database import Database
from ostensive.store.episodes import STORED_FLOAT, Episodes, label_key
from ostensive.store.lessons import drop_empty_lessons
from ostensive.store.migrations import FORMAT_VERSION

MANIFEST = "manifest.jsonl"
# Caches, and what serves only the memory that it is in.
LOCAL_TABLES = ("discourse", "memory", "notes", "revisions", "snapshots", "snapshot_arrays")
LATEST_TIME = 2**37  # Calendars end soon after.
JSON_TYPES: dict[str, tuple[type, ...]] = {
    "INTEGER": (int,),
    "REAL": (int, float),
    "TEXT": (str,),
    "BLOB": (str,),
}

Record = dict[str, Any]


@dataclass(frozen=True)
class Table:
    name: str
    types: dict[str, str]
    parents: dict[str, str]
    """The table that each referring column points into."""


def write_archive(database: Database, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, database.reading():
        manifest = {"program": "ostensive", "format": FORMAT_VERSION}
        archive.writestr(MANIFEST, json.dumps(manifest) + "\n")
        for table in _tables(database):
            with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as member:
                for row in database.each_row(f"SELECT * FROM {table.name} ORDER BY id"):
                    line = json.dumps(dict(row), default=lambda blob: base64.b64encode(blob).decode())
                    member.write(line.encode() + b"\n")


def read_archive(database: Database, file: BinaryIO, name: str) -> Counter[str]:
    """Adds the lessons that the memory lacks, all or none, and counts the rows added to each table."""
    try:
        with zipfile.ZipFile(file) as archive, database.writing():
            manifest = next(_records(archive, MANIFEST), {})
            if manifest.get("program") != "ostensive" or manifest["format"] < 1:
                raise ValueError("its manifest is wrong")
            if manifest["format"] > FORMAT_VERSION:
                raise InputError(f"{name} is from a newer Ostensive; upgrade this one to import it")
            return _Import(database).run(archive)
    except LimitError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(
            cause if cause.startswith(name) else f"{name} is damaged, or is no exported memory: {cause}"
        ) from None


_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    sqlite3.IntegrityError,
    EOFError,
    KeyError,
    OSError,
    NotFoundError,
    RuntimeError,
    TypeError,
    ValueError,
)


class _Import:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._episodes = Episodes(database)
        self._batch = secrets.token_hex(8)
        self._new_ids: dict[str, dict[int, int | None]] = {}
        """By table and id in the archive; None for a row that is passed over."""

    def run(self, archive: zipfile.ZipFile) -> Counter[str]:
        added: Counter[str] = Counter()
        first_new = self._episodes.newest()
        for table in _tables(self._database):
            new_ids = self._new_ids[table.name] = {}
            for record in _records(archive, f"{table.name}.jsonl"):
                old_id = record.pop("id")
                row = self._row(table, record)
                new_ids[old_id] = None if row is None else self._database.insert(table.name, **row)
                added[table.name] += row is not None
        sql = "SELECT 1 FROM episodes WHERE id > ? AND NOT EXISTS (SELECT 1 FROM crops WHERE episode_id = episodes.id)"
        if self._database.value(sql, [first_new]):
            raise ValueError("an episode has no pictures")
        added["lessons"] -= drop_empty_lessons(self._database, self._batch)
        self._database.note_rewrite()
        return added

    def _row(self, table: Table, record: Record) -> Record | None:
        if record.keys() != table.types.keys():
            raise ValueError(f"a row of {table.name} has the wrong columns")
        row = {column: _value(value, table.types[column]) for column, value in record.items()}
        if not 0 <= (row.get("time") or 0) <= LATEST_TIME:
            raise ValueError(f"a row of {table.name} is malformed: {row['time']} is no time")
        for column, parent in table.parents.items():
            if row[column] is not None:
                row[column] = self._new_ids[parent][row[column]]
                if row[column] is None:
                    return None
        match table.name:
            case "lessons":
                if self._database.value("SELECT 1 FROM lessons WHERE uid = ?", [row["uid"]]):
                    return None
                row["batch"] = self._batch
            case "episodes":
                return self._episode(row)
            case "claims" | "relations":
                claims.check_row(table.name, row)
            case "crops":
                read_picture(Upload("a stored picture", row["jpeg"]))
            case "vectors":
                vectors = np.frombuffer(row["data"], STORED_FLOAT).reshape(-1, row["width"])
                if not vectors.size or not np.abs(vectors).max() <= 1.001:
                    raise ValueError("a vector is out of range")
        return row

    def _episode(self, row: Record) -> Record | None:
        if row["lesson_id"] is None:
            sql = "SELECT 1 FROM episodes WHERE lesson_id IS NULL AND time = ?"
            is_news = row["role"] in ("waiting", "dismissed") and not self._database.value(sql, [row["time"]])
            return row if is_news else None
        if not (key := label_key(row["label"] or "")):
            raise ValueError("an episode has no label")
        return row | {"label": self._episodes.spelling(row["label"]), "key": key}


def _value(value: Any, column_type: str) -> Any:
    if value is None:
        return None
    if not isinstance(value, JSON_TYPES[column_type]) or (
        isinstance(value, float) and not math.isfinite(value)
    ):
        raise ValueError(f"{value!r} is no {column_type.lower()}")
    return base64.b64decode(str(value), validate=True) if column_type == "BLOB" else value


def _records(archive: zipfile.ZipFile, name: str) -> Iterator[Record]:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is packed in an unknown way")
    with archive.open(name) as member:
        while line := member.readline(limits.ARCHIVE_ROW_BYTES + 1):
            if len(line) > limits.ARCHIVE_ROW_BYTES:
                raise LimitError(f"a row of {name} is past the limit of {limits.ARCHIVE_ROW_BYTES:,} bytes")
            if not isinstance(record := json.loads(line), dict):
                raise ValueError(f"a row of {name} is no JSON object")
            yield record


def _tables(database: Database) -> list[Table]:
    """Parents before their children."""
    tables = {}
    for (name,) in database.rows(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    ):
        if name not in LOCAL_TABLES:
            types = database.rows("SELECT name, type FROM pragma_table_info(?) WHERE name != 'id'", [name])
            parents = database.rows('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [name])
            tables[name] = Table(name, dict(map(tuple, types)), dict(map(tuple, parents)))
    order = TopologicalSorter({name: set(table.parents.values()) - {name} for name, table in tables.items()})
    return [tables[name] for name in order.static_order()]
