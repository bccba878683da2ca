"""Episodes with their crops and vectors."""

import json
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ostensive.store.database import Database
from ostensive.vectors import Vectors

Role = Literal["example", "correction", "counterexample", "belonging", "waiting", "answered", "dismissed"]
TAUGHT: tuple[Role, ...] = ("example", "correction")
"""The roles that a learner learns from."""

STORED_FLOAT = np.dtype("<f2")
IN_LIST = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class StoredEpisode:
    id: int
    lesson: int | None
    kind: str
    role: Role
    label: str
    source: str
    time: float


def label_key(label: str) -> str:
    """ "Mug" and "mug " are one label."""
    return " ".join(unicodedata.normalize("NFKC", label).replace("\u2019", "'").casefold().split())


def as_stored(vectors: Vectors) -> Vectors:
    """The vectors as they will read back."""
    return vectors.astype(STORED_FLOAT).astype(np.float32)


class Episodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        lesson: int | None,
        kind: str,
        role: Role,
        label: str | None,
        *,
        jpegs: Sequence[bytes],
        vectors: Vectors,
        fingerprint: str,
        source: str = "",
        digest: str | None = None,
    ) -> int:
        episode = self._database.insert(
            "episodes",
            lesson_id=lesson,
            kind=kind,
            role=role,
            label=label,
            key=label and label_key(label),
            source=source,
            digest=digest,
            time=time.time(),
        )
        self._database.execute_many(
            "INSERT INTO crops (episode_id, jpeg) VALUES (?, ?)", [(episode, jpeg) for jpeg in jpegs]
        )
        self.set_vectors(episode, vectors, fingerprint)
        return episode

    def find(
        self,
        kind: str | None,
        roles: Sequence[Role] | None = TAUGHT,
        *,
        label: str | None = None,
        ids: Sequence[int] | None = None,
        latest: int = -1,
    ) -> list[StoredEpisode]:
        """Oldest first. None matches anything; `latest` keeps only that many of the newest."""
        filters = {
            "kind = ?": kind,
            f"role {IN_LIST}": roles and json.dumps(roles),
            "key = ?": label and label_key(label),
            f"id {IN_LIST}": None if ids is None else json.dumps(ids),
        }
        used = {condition: value for condition, value in filters.items() if value is not None}
        # Left to itself SQLite would walk every taught episode to find one label's.
        index = "NOT INDEXED" if ids is not None else "INDEXED BY episodes_by_key" if label else ""
        tail = f"{index} WHERE {' AND '.join(used) or 1} ORDER BY id DESC LIMIT ?"
        return self._select(tail, [*used.values(), latest])[::-1]

    def after(self, episode: int, kind: str, count: int) -> list[StoredEpisode]:
        """The next episodes that lessons added."""
        tail = "NOT INDEXED WHERE id > ? AND kind = ? AND lesson_id IS NOT NULL ORDER BY id LIMIT ?"
        return self._select(tail, [episode, kind, count])

    def newest(self) -> int:
        return int(self._database.value("SELECT coalesce(max(id), 0) FROM episodes"))

    def has_any(self, kind: str) -> bool:
        sql = f"SELECT 1 FROM episodes WHERE kind = ? AND role {IN_LIST} LIMIT 1"
        return bool(self._database.value(sql, [kind, json.dumps(TAUGHT)]))

    def has_digest(self, digest: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM episodes WHERE digest = ? LIMIT 1", [digest]))

    def spelling(self, label: str) -> str:
        """The label as it was first written."""
        sql = "SELECT label FROM episodes WHERE key = ? LIMIT 1"
        return str(self._database.value(sql, [label_key(label)]) or label)

    def labels_starting(self, prefix: str) -> list[str]:
        key = label_key(prefix) + " "
        sql = "SELECT DISTINCT label FROM episodes WHERE key >= ? AND key < ?"
        return [row[0] for row in self._database.rows(sql, [key, key + "\U0010ffff"])]

    def counts(self, kind: str | None) -> list[tuple[str, str, int, int]]:
        """Kind, label, number of episodes and first episode of each taught label."""
        sql = f"""SELECT kind, label, count(*), min(id) FROM episodes
            WHERE role {IN_LIST} AND kind = coalesce(?, kind) GROUP BY key, kind"""
        return [tuple(row) for row in self._database.rows(sql, [json.dumps(TAUGHT), kind])]

    def vectors(self, ids: Sequence[int], fingerprint: str, width: int) -> dict[int, Vectors]:
        """By episode. Those that another encoder made are left out."""
        sql = f"SELECT episode_id, data FROM vectors WHERE episode_id {IN_LIST} AND fingerprint = ? AND width = ?"
        return {
            episode: np.frombuffer(data, STORED_FLOAT).reshape(-1, width).astype(np.float32)
            for episode, data in self._database.rows(sql, [json.dumps(ids), fingerprint, width])
        }

    def set_vectors(self, episode: int, vectors: Vectors, fingerprint: str) -> None:
        self._database.execute(
            "REPLACE INTO vectors (episode_id, fingerprint, width, data)"
            " SELECT id, ?, ?, ? FROM episodes WHERE id = ?",
            [fingerprint, vectors.shape[1], vectors.astype(STORED_FLOAT).tobytes(), episode],
        )

    def crop_ids(self, episode: int) -> list[int]:
        sql = "SELECT id FROM crops WHERE episode_id = ? ORDER BY id"
        return [row[0] for row in self._database.rows(sql, [episode])]

    def jpegs(self, episode: int) -> list[bytes]:
        sql = "SELECT jpeg FROM crops WHERE episode_id = ? ORDER BY id"
        return [row[0] for row in self._database.rows(sql, [episode])]

    def jpeg(self, crop: int) -> bytes | None:
        jpeg: bytes | None = self._database.value("SELECT jpeg FROM crops WHERE id = ?", [crop])
        return jpeg

    def revise(
        self, lesson: int, ids: Sequence[int], *, role: Role | None = None, label: str | None = None
    ) -> None:
        for column, value in {"label": label, "key": label and label_key(label), "role": role}.items():
            if value is not None:
                self._database.revise(lesson, "episodes", column, value, f"id {IN_LIST}", [json.dumps(ids)])

    def delete(self, ids: Sequence[int]) -> None:
        self._database.execute(f"DELETE FROM episodes WHERE id {IN_LIST}", [json.dumps(ids)])

    def _select(self, tail: str, parameters: Sequence[Any]) -> list[StoredEpisode]:
        sql = f"SELECT id, lesson_id, kind, role, coalesce(label, ''), source, time FROM episodes {tail}"
        return [StoredEpisode(*row) for row in self._database.rows(sql, parameters)]
