"""Brings a memory to the current format.

Format N is made by the files `schema/N_*.sql`. Released files never change; a new format adds files.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ostensive.errors import StoreError

if TYPE_CHECKING:
    from ostensive.store.database import Database

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"OSTN")
SCHEMA = Path(__file__).with_name("schema")


def is_current(database: "Database") -> bool:
    version = database.value("PRAGMA user_version")
    if (
        database.value("SELECT 1 FROM sqlite_master")
        and database.value("PRAGMA application_id") != APPLICATION_ID
    ):
        raise StoreError(f"{database.path} is some other program's database, not an Ostensive memory")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"the memory {database.folder} has format {version}, from a newer Ostensive;"
            f" this one reads up to format {FORMAT_VERSION}, so upgrade it"
        )
    return bool(version == FORMAT_VERSION)


def migrate(database: "Database") -> None:
    """Runs inside a write transaction, which another process may have used first."""
    for version in range(database.value("PRAGMA user_version") + 1, FORMAT_VERSION + 1):
        for script in sorted(SCHEMA.glob(f"{version}_*.sql")):
            for statement in _statements(script.read_text(encoding="utf-8")):
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {version}")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _statements(script: str) -> Iterator[str]:
    # executescript() would commit the surrounding transaction.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
