"""The history of a memory: listing lessons, taking them back, and erasing a name from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ostensive.errors import InputError, NotFoundError
from ostensive.store.database import Database
from ostensive.store.episodes import label_key


@dataclass(frozen=True)
class Lesson:
    """One change to the memory, and one step of `undo`."""

    id: int
    verb: str
    time: float
    about: list[str]
    """The labels that it touched and the words that it stored."""


def recent_lessons(database: Database, count: int) -> list[Lesson]:
    with database.reading():
        ids = [row[0] for row in database.rows("SELECT id FROM lessons ORDER BY id DESC LIMIT ?", [count])]
        return [describe_lesson(database, lesson) for lesson in ids]


def newest_lesson(database: Database) -> int:
    return int(database.value("SELECT coalesce(max(id), 0) FROM lessons"))


def describe_lesson(database: Database, lesson: int) -> Lesson:
    # What a lesson was about is read from its rows, so that forgetting them leaves no copy here.
    sql = """SELECT iif(role = 'counterexample', 'not ', '') || label FROM episodes
            WHERE lesson_id = :lesson
        UNION ALL SELECT DISTINCT coalesce(old_value || ' \u2192 ', '') || label FROM revisions
            JOIN episodes ON episodes.id = row_id
            WHERE revisions.lesson_id = :lesson AND table_name = 'episodes' AND column_name = 'label'
        UNION ALL SELECT words FROM claims WHERE lesson_id = :lesson AND words != ''
        UNION ALL SELECT json_extract(definition, '$.name') FROM relations WHERE lesson_id = :lesson"""
    about = [row[0] for row in database.rows(sql, {"lesson": lesson})]
    for verb, time in database.rows("SELECT verb, time FROM lessons WHERE id = ?", [lesson]):
        return Lesson(lesson, verb, time, list(dict.fromkeys(about)))
    raise NotFoundError(f"there is no lesson {lesson}")


def undo(database: Database, lesson: int | None) -> list[Lesson]:
    """Takes back one lesson, or else the newest along with the rest of its batch."""
    with database.writing():
        ids = _newest_batch(database) if lesson is None else [lesson]
        undone = [describe_lesson(database, each) for each in ids]
        if lesson is not None and undone[0].verb == "forget":
            raise InputError(f"lesson {lesson} was a forget, which erases for good and cannot be undone")
        for each in ids:
            _restore_revised(database, each)
            database.execute("DELETE FROM lessons WHERE id = ?", [each])
        _drop_leftovers(database)
        return undone


def erase_traces(database: Database, name: str) -> None:
    """Removes a forgotten name from the history and from file names. Call `scrub` after the commit."""
    mention = re.compile(rf"(?<![^\W_]){re.escape(label_key(name))}(?![^\W\d_])")
    texts = database.rows(
        "SELECT lesson_id, table_name, row_id, old_value FROM revisions WHERE old_value > ''"
    )
    database.execute_many(
        "DELETE FROM revisions WHERE lesson_id = ? AND table_name = ? AND row_id = ?",
        [row[:3] for row in texts if mention.search(label_key(str(row[3])))],
    )
    sources = database.rows("SELECT id, source FROM episodes WHERE source != ''")
    database.execute_many(
        "UPDATE episodes SET source = '' WHERE id = ?",
        [[episode] for episode, source in sources if mention.search(label_key(re.sub("[-_]", " ", source)))],
    )
    database.execute(
        """DELETE FROM episodes WHERE role = 'belonging'
        AND NOT EXISTS (SELECT 1 FROM claims WHERE claims.lesson_id = episodes.lesson_id)"""
    )
    _drop_leftovers(database)
    drop_empty_lessons(database)
    database.execute("UPDATE memory SET unscrubbed = 1")


def drop_empty_lessons(database: Database, batch: str | None = None) -> int:
    """Those with nothing left to take back, in one batch or in all. This memory's own forgets stay listed."""
    tables = database.rows(
        """SELECT name FROM sqlite_master, pragma_foreign_key_list(name) AS reference
        WHERE type = 'table' AND reference."table" = 'lessons'"""
    )
    unused = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE lesson_id = lessons.id)" for (table,) in tables
    )
    scope = "batch = :batch" if batch else "verb != 'forget'"
    return database.execute(f"DELETE FROM lessons WHERE {scope} AND {unused}", {"batch": batch}).rowcount


def _newest_batch(database: Database) -> Sequence[int]:
    for lesson, verb, batch in database.rows("SELECT id, verb, batch FROM lessons ORDER BY id DESC LIMIT 1"):
        if verb == "forget":
            # Whoever asks hopes to get the forgotten thing back, not to lose the lesson before it.
            raise InputError(
                "the last change was a forget, which erases for good; to take back an earlier lesson, give its number"
            )
        sql = "SELECT id FROM lessons WHERE id = ? OR batch = ? ORDER BY id DESC"
        return [row[0] for row in database.rows(sql, [lesson, batch])]
    raise NotFoundError("there is nothing to undo")


def _restore_revised(database: Database, lesson: int) -> None:
    later = database.value(
        """SELECT max(later.lesson_id) FROM revisions own JOIN revisions later USING (table_name, row_id)
        WHERE own.lesson_id = ? AND later.lesson_id > own.lesson_id""",
        [lesson],
    )
    if later:
        raise InputError(f"lesson {later} builds on lesson {lesson}, so undo that one first")
    sql = "SELECT table_name, column_name, old_value, row_id FROM revisions WHERE lesson_id = ? ORDER BY id DESC"
    for table, column, old_value, row in database.rows(sql, [lesson]):
        database.execute(f'UPDATE {table} SET "{column}" = ? WHERE id = ?', [old_value, row])


def _drop_leftovers(database: Database) -> None:
    for (table,) in database.rows("SELECT DISTINCT table_name FROM revisions"):
        database.execute(
            f"DELETE FROM revisions WHERE table_name = ? AND row_id NOT IN (SELECT id FROM {table})", [table]
        )
    database.execute("DELETE FROM notes")
    database.execute("DELETE FROM discourse")
    database.note_rewrite()
