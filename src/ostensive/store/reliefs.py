"""The depth view of the episodes that were taught with a depth image."""

import json

import numpy as np

from ostensive.store.database import Database
from ostensive.store.episodes import IN_LIST, TAUGHT, label_key

_NEWEST = 64


def add_relief(database: Database, episode: int, relief: np.ndarray) -> None:
    database.insert("reliefs", episode_id=episode, heights=relief.tobytes())


def reliefs_of(database: Database, label: str) -> list[np.ndarray]:
    """Those of the label's newest episodes."""
    sql = f"""SELECT heights FROM episodes JOIN reliefs ON episode_id = episodes.id
        WHERE key = ? AND role {IN_LIST} ORDER BY episodes.id DESC LIMIT ?"""
    rows = database.rows(sql, [label_key(label), json.dumps(TAUGHT), _NEWEST])
    return [np.frombuffer(heights, np.uint8).reshape(32, 32) for (heights,) in rows]
