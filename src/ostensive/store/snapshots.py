"""Saved learner state, so that opening a large memory replays only its newest episodes."""

import io
from collections.abc import Mapping

import numpy as np

from ostensive.store.database import Database

# The older one survives an undo of the newest lessons.
KEPT_PER_KIND = 2


def load_snapshot(database: Database, kind: str, maker: str) -> tuple[int, dict[str, np.ndarray]] | None:
    """The last episode that the newest snapshot covers, and its arrays."""
    with database.reading():
        sql = "SELECT id, last_episode FROM snapshots WHERE kind = ? AND maker = ? ORDER BY id DESC LIMIT 1"
        for snapshot, last_episode in database.rows(sql, [kind, maker]):
            arrays = database.each_row(
                "SELECT name, npy FROM snapshot_arrays WHERE snapshot_id = ?", [snapshot]
            )
            return last_episode, {name: np.load(io.BytesIO(npy), allow_pickle=False) for name, npy in arrays}
    return None


def save_snapshot(
    database: Database, kind: str, maker: str, last_episode: int, state: Mapping[str, np.ndarray]
) -> None:
    database.execute(
        "DELETE FROM snapshots WHERE id IN"
        " (SELECT id FROM snapshots WHERE kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        [kind, KEPT_PER_KIND - 1],
    )
    snapshot = database.insert("snapshots", kind=kind, maker=maker, last_episode=last_episode)
    for name, array in state.items():
        buffer = io.BytesIO()
        np.save(buffer, array, allow_pickle=False)
        database.insert("snapshot_arrays", snapshot_id=snapshot, name=name, npy=buffer.getbuffer())
