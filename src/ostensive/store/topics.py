"""Narrowing a search to a few subjects and relations, so that it need not weigh the whole graph."""

import json
from collections.abc import Sequence

from ostensive.store.database import Database


def newest_topics(database: Database, words: Sequence[str], count: int) -> list[tuple[str, str]]:
    """The subject key and relation of the latest claims that hold all these lower-case words."""
    sql = """SELECT subject_key, relation FROM claims NOT INDEXED
        WHERE NOT EXISTS (
            SELECT 1 FROM json_each(?) WHERE NOT instr(
                subject_key || relation || object_key || coalesce(speaker_key, '') || lower(words || details || form),
                value
            )
        )
        GROUP BY subject_key, relation ORDER BY max(time) DESC LIMIT ?"""
    return [(subject, relation) for subject, relation in database.rows(sql, [json.dumps(words), count])]
