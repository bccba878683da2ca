"""Short-lived state of a conversation. `undo` and `forget` clear it."""

import json
from typing import Any

from ostensive.store.database import Database


def read_note(database: Database, name: str) -> Any:
    return json.loads(database.value("SELECT json FROM notes WHERE name = ?", [name]) or "null")


def write_note(database: Database, name: str, value: Any) -> None:
    """None removes the note."""
    if value is None:
        database.execute("DELETE FROM notes WHERE name = ?", [name])
    else:
        database.execute("REPLACE INTO notes VALUES (?, ?)", [name, json.dumps(value)])
