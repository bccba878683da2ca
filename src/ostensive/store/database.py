"""The one SQLite file of a memory: connection, transactions and the journal that `undo` reads."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ostensive.errors import InputError, NotFoundError, StoreError
from ostensive.store import migrations

FILE_NAME = "memory.db"
BUSY_SECONDS = 60

Parameters = Sequence[Any] | Mapping[str, Any]


class Database:
    """Safe for several threads (they take turns) and several processes (SQLite's write-ahead log)."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).expanduser()
        self.path = self.folder / FILE_NAME
        self.lock = threading.RLock()
        """Held for the length of a transaction. It also guards state that is derived from the store."""
        self.rollbacks = 0
        """Derived state that was read inside a failed transaction is stale once this has moved."""
        self._lesson: int | None = None
        try:
            # A memory holds faces and private facts.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise StoreError(f"cannot keep a memory in {self.folder}: {error.strerror}") from None
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        self._connection.row_factory = sqlite3.Row
        with self.reading():
            is_current = migrations.is_current(self)
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
            self.execute(f"PRAGMA {pragma}")
        if not is_current:
            self._use_write_ahead_log()
            with self.writing():
                migrations.migrate(self)
        if self.value("SELECT unscrubbed FROM memory"):
            # An erasure was cut short. If it cannot be finished now, the next opening tries again.
            with suppress(StoreError):
                self.scrub()

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait its turn for this one, and several processes may create a memory at once.
        for _ in range(200):
            with suppress(sqlite3.OperationalError):
                self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            time.sleep(0.01)
        self.execute("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        with self.lock:
            self._connection.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        with self.lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def each_row(self, sql: str, parameters: Parameters = ()) -> Iterator[sqlite3.Row]:
        """Like `rows`, for results too large to hold. Use it inside `reading` or `writing`."""
        with self._explained():
            yield from self._connection.execute(sql, parameters)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def execute(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        with self.lock, self._explained():
            return self._connection.execute(sql, parameters)

    def execute_many(self, sql: str, parameters: Iterable[Parameters]) -> None:
        with self.lock, self._explained():
            self._connection.executemany(sql, parameters)

    def insert(self, table: str, **values: Any) -> int:
        """Adds a row and gives its id."""
        columns = ", ".join(f'"{column}"' for column in values)
        slots = ", ".join("?" * len(values))
        cursor = self.execute(f"INSERT INTO {table} ({columns}) VALUES ({slots})", list(values.values()))
        return cursor.lastrowid or 0

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the same moment, whatever other processes write."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self, *, wait: bool = True) -> Iterator[None]:
        """All or nothing. Nested calls join the outer one. Without `wait`, a busy memory fails at once."""
        with self.lock, self._explained():
            changes = self._connection.total_changes
            if not wait:
                self.execute("PRAGMA busy_timeout = 0")
            try:
                with self._transaction("BEGIN IMMEDIATE"):
                    yield
            except BaseException:
                self.rollbacks += self._connection.total_changes != changes
                raise
            finally:
                if not wait:
                    self.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    @contextmanager
    def lesson(self, verb: str, batch: str | None = None) -> Iterator[int]:
        """A transaction that `undo` takes back as one step. It leaves no trace if it changes nothing."""
        with self.writing():
            if self._lesson is not None:
                yield self._lesson
                return
            self._lesson = self.insert("lessons", verb=verb, batch=batch, time=time.time())
            changes = self._connection.total_changes
            try:
                yield self._lesson
                if self._connection.total_changes == changes:
                    self.execute("DELETE FROM lessons WHERE id = ?", [self._lesson])
            finally:
                self._lesson = None

    def revise(
        self, lesson_id: int, table: str, column: str, value: Any, where: str, parameters: Sequence[Any] = ()
    ) -> int:
        """An UPDATE that `undo` can reverse. Gives the number of rows changed."""
        self.execute(
            "INSERT INTO revisions (lesson_id, table_name, row_id, column_name, old_value)"
            f' SELECT ?, ?, id, ?, "{column}" FROM {table} WHERE {where}',
            [lesson_id, table, column, *parameters],
        )
        return self.execute(f'UPDATE {table} SET "{column}" = ? WHERE {where}', [value, *parameters]).rowcount

    @property
    def rewrites(self) -> int:
        """Moves whenever any process changes or removes what was stored, rather than adding to it."""
        return int(self.value("SELECT rewrites FROM memory"))

    def note_rewrite(self) -> None:
        self.execute("UPDATE memory SET rewrites = rewrites + 1")

    def scrub(self) -> None:
        """Rewrites the file and empties the log, so that deleted rows are in neither."""
        with self.lock:
            self.execute("VACUUM")
            if self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                raise StoreError(
                    f"the memory {self.folder} is in use by another process, so its log is not yet erased"
                )
            self.execute("UPDATE memory SET unscrubbed = 0")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self.lock:
            with self._explained():
                is_nested = self._connection.in_transaction
            if is_nested:
                yield
                return
            try:
                self.execute(begin)
                yield
                self.execute("COMMIT")
            except BaseException:
                self._connection.rollback()
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OverflowError:
            raise NotFoundError("nothing in the memory has so large a number") from None
        except UnicodeEncodeError:
            raise InputError("the text holds a broken character") from None
        except sqlite3.Error as error:
            if (problem := _problem(error)) is None:
                raise
            raise StoreError(f"the memory {self.folder} {problem} ({error})") from error


def _problem(error: sqlite3.Error) -> str | None:
    """What went wrong outside the program, or None for a fault in it."""
    if "closed database" in str(error):
        return "is closed"
    return {
        sqlite3.SQLITE_BUSY: "is kept busy by another process",
        sqlite3.SQLITE_CANTOPEN: "cannot be opened; is its folder read-only?",
        sqlite3.SQLITE_CORRUPT: "is damaged; restore it from an export or a backup",
        sqlite3.SQLITE_FULL: "cannot grow because the disk is full",
        sqlite3.SQLITE_IOERR: "cannot be read or written; is the disk full or failing?",
        sqlite3.SQLITE_NOTADB: "is damaged, or is no Ostensive memory",
        sqlite3.SQLITE_READONLY: "is read-only",
    }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
