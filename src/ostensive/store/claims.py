"""The SQL of the knowledge track: claims, declared relations and the state of the conversation."""

import json
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from functools import cache
from typing import Any

from ostensive.knowledge.claims import Claim, Detail, Mention, Statement, head_of, key_of
from ostensive.knowledge.graph import Keys
from ostensive.knowledge.relations import VALUE_PREFIX, Relation
from ostensive.store.database import Database

_ANY_OF = "IN (SELECT value FROM json_each(?))"
_NAME_COLUMNS = ("subject", "object", "speaker")
# SQLite looks up every pair of two lists, so past this it is quicker to filter by the second.
_MOST_PAIRS = 2_000


class ClaimStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, lesson_id: int, statement: Statement, speaker: str | None, words: str) -> int:
        # A clock that was set back must not make a later word look earlier.
        latest = self._database.value("SELECT time FROM claims ORDER BY id DESC LIMIT 1") or 0
        form = [statement.subject[1:4], statement.object[1:4], *statement[-4:]]
        return self._database.insert(
            "claims",
            lesson_id=lesson_id,
            **_name_columns("subject", statement.subject.name),
            **_name_columns("object", statement.object.name),
            **(_name_columns("speaker", speaker) if speaker else {}),
            relation=statement.relation,
            negated=statement.negated,
            tense=statement.tense,
            details=_json(statement.details),
            form=_json(form),
            time=max(time.time(), latest),
            words=words,
        )

    def find(self, relations: Keys = None, subjects: Keys = None, objects: Keys = None) -> list[Claim]:
        wanted = {"subject_key": subjects, "object_key": objects, "relation": relations}
        given = {column: list(values) for column, values in wanted.items() if values is not None}
        if not all(given.values()):
            return []
        index = f"INDEXED BY claims_by_{next(iter(given)).removesuffix('_key')}" if given else ""
        is_wide = len(subjects or ()) * len(objects or ()) > _MOST_PAIRS
        tests = [f"{'+' * (is_wide and column == 'object_key')}{column} {_ANY_OF}" for column in given]
        sql = f"SELECT * FROM claims {index} WHERE {' AND '.join(tests) or 1}"
        return [_claim(row) for row in self._database.rows(sql, [_json(values) for values in given.values()])]

    def latest(self, relation: str, subject: str, count: int) -> list[Claim]:
        sql = (
            "SELECT * FROM claims WHERE subject_key = ? AND relation = ? ORDER BY time DESC, id DESC LIMIT ?"
        )
        return [_claim(row) for row in self._database.rows(sql, [subject, relation, count])]

    def with_ids(self, ids: Collection[int]) -> list[Claim]:
        rows = self._database.rows(f"SELECT * FROM claims WHERE id {_ANY_OF}", [_json(list(ids))])
        return [_claim(row) for row in rows]

    def withdraw(self, lesson_id: int, ids: Collection[int]) -> None:
        self._database.revise(lesson_id, "claims", "withdrawn", True, f"id {_ANY_OF}", [_json(list(ids))])

    def latest_by(self, speakers: Collection[str], count: int) -> list[Claim]:
        sql = f"SELECT * FROM claims WHERE speaker_key {_ANY_OF} AND NOT withdrawn ORDER BY id DESC LIMIT ?"
        return [_claim(row) for row in reversed(self._database.rows(sql, [_json(list(speakers)), count]))]

    def subjects_spoken_of(self, speakers: Collection[str]) -> set[str]:
        return self._column(
            f"SELECT subject_key FROM claims WHERE speaker_key {_ANY_OF}", _json(list(speakers))
        )

    def keys_headed(self, head: str, owned: bool = True) -> set[str]:
        lookups = (
            f"SELECT DISTINCT {end}_key FROM claims WHERE {end}_head = ?1 AND (?2 OR NOT instr({end}_key, '''s '))"
            for end in ("subject", "object")
        )
        return self._column(" UNION ".join(lookups), head, owned)

    def relations_of(self, subjects: Collection[str]) -> set[str]:
        return self._column(
            f"SELECT DISTINCT relation FROM claims INDEXED BY claims_by_subject WHERE subject_key {_ANY_OF}",
            _json(list(subjects)),
        )

    def spelling(self, key: str) -> str | None:
        lookups = (f"SELECT {column} FROM claims WHERE {column}_key = ?1" for column in _NAME_COLUMNS)
        return self._database.value(f"{' UNION ALL '.join(lookups)} LIMIT 1", [key])

    def keys_starting(self, prefix: str) -> set[str]:
        lookups = (
            f"SELECT DISTINCT {end}_key FROM claims WHERE {end}_key BETWEEN ?1 AND ?2"
            for end in ("subject", "object")
        )
        return self._column(" UNION ".join(lookups), prefix, f"{prefix}\U0010ffff")

    def recent_names(self, claims: int) -> list[str]:
        """The names in the latest claims, the latest first."""
        rows = self._database.rows(
            "SELECT speaker, subject, object FROM claims ORDER BY id DESC LIMIT ?", [claims]
        )
        return list(dict.fromkeys(name for row in rows for name in row if name))

    def rename(self, lesson_id: int, new_name: Callable[[str], str]) -> int:
        """Passes every stored name through `new_name`, and gives the number of changes."""
        changes = 0
        for column in _NAME_COLUMNS:
            for name in self._column(f"SELECT DISTINCT {column} FROM claims WHERE {column} IS NOT NULL"):
                if (new := new_name(name)) != name:
                    ids = self._column(
                        f"SELECT id FROM claims WHERE {column}_key = ?1 AND {column} = ?2", key_of(name), name
                    )
                    for each, value in _name_columns(column, new).items():
                        self._database.revise(
                            lesson_id, "claims", each, value, f"id {_ANY_OF}", [_json(list(ids))]
                        )
                    changes += len(ids)
        for row in self._database.rows("SELECT id, details FROM claims WHERE details != '[]'"):
            old = _details(row["details"])
            details = tuple(
                each._replace(mention=each.mention._replace(name=new_name(each.mention.name))) for each in old
            )
            if details != old:
                changes += self._database.revise(
                    lesson_id, "claims", "details", _json(details), "id = ?", [row["id"]]
                )
        self.clear_discourse()
        return changes

    def erase(self, is_named_after: Callable[[str], bool], is_mentioned_in: Callable[[str], bool]) -> int:
        """Deletes the claims with such a name, and from the others any words that mention it."""
        doomed, silenced = [], []
        for row in self._database.each_row("SELECT * FROM claims"):
            # A name can be part of a relation or a role: "has favourite Dylan song".
            value = row["relation"].startswith(VALUE_PREFIX) * row["relation"].removeprefix(VALUE_PREFIX)
            role = json.loads(row["form"])[3]
            names = [
                *(each.rpartition(" ")[0].lower() for each in (value, role) if " " in each),
                *(row[column] or "" for column in _NAME_COLUMNS),
                *(each.mention.name for each in _details(row["details"])),
            ]
            if any(map(is_named_after, names)):
                doomed.append(row["id"])
            elif is_mentioned_in(row["words"]):
                silenced.append(row["id"])
        self._database.execute(f"DELETE FROM claims WHERE id {_ANY_OF}", [_json(doomed)])
        self._database.execute(
            f"DELETE FROM revisions WHERE table_name = 'claims' AND row_id {_ANY_OF}", [_json(doomed)]
        )
        self._database.execute(f"UPDATE claims SET words = '' WHERE id {_ANY_OF}", [_json(silenced)])
        self.clear_discourse()
        return len(doomed)

    def declare(self, lesson_id: int, relation: Relation) -> None:
        self._database.insert("relations", lesson_id=lesson_id, definition=_json(asdict(relation)))

    def declared(self) -> tuple[Relation, ...]:
        rows = self._database.rows("SELECT definition FROM relations ORDER BY id")
        return tuple(Relation.from_fields(**json.loads(row[0])) for row in rows)

    def discourse(self, max_age: float) -> str | None:
        sql = "SELECT context FROM discourse WHERE time > ? ORDER BY time DESC LIMIT 1"
        return self._database.value(sql, [time.time() - max_age])

    def save_discourse(self, lesson_id: int | None, context: str) -> None:
        self.clear_discourse()
        self._database.insert("discourse", lesson_id=lesson_id, time=time.time(), context=context)

    def clear_discourse(self) -> None:
        self._database.execute("DELETE FROM discourse")

    def _column(self, sql: str, *parameters: Any) -> set[Any]:
        return {row[0] for row in self._database.rows(sql, parameters)}


def check_row(table: str, row: Mapping[str, Any]) -> None:
    """Raises `ValueError` for a row from an archive that could not be read back."""
    try:
        if table == "relations":
            _validator(Relation).validate_json(row["definition"], strict=True)
            Relation.from_fields(**json.loads(row["definition"]))
        else:
            claim = _claim({"id": 0, **row})
            _validator(Claim).validate_python(claim, strict=True)
            if row["speaker"] is None and row["speaker_key"] is not None:
                raise ValueError("a speaker has no name")
            if not (row["subject"] and row["relation"]):
                raise ValueError("it says nothing")
            if any(
                row[name] != value
                for end in _NAME_COLUMNS
                if row[end] is not None
                for name, value in _name_columns(end, row[end]).items()
            ):
                raise ValueError("a name and its key differ")
    except (TypeError, ValueError, OverflowError, OSError, RecursionError) as error:
        raise ValueError(f"a row of {table} is malformed") from error


@cache
def _validator(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _name_columns(column: str, name: str) -> dict[str, str]:
    key = key_of(name)
    return {column: name, f"{column}_key": key} | (
        {} if column == "speaker" else {f"{column}_head": head_of(key)}
    )


def _details(text: str) -> tuple[Detail, ...]:
    if text == "[]":
        return ()
    return tuple(
        Detail(preposition, Mention(*mention), is_time) for preposition, mention, is_time in json.loads(text)
    )


def _claim(row: Any) -> Claim:
    subject_form, object_form, *wording = json.loads(row["form"])
    statement = Statement(
        Mention(row["subject"], *subject_form),
        row["relation"],
        Mention(row["object"], *object_form),
        bool(row["negated"]),
        row["tense"],
        _details(row["details"]),
        *wording,
    )
    said = row["speaker"], row["time"], row["words"], row["lesson_id"], bool(row["withdrawn"])
    return Claim(row["id"], statement, *said)
