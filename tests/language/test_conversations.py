"""Plays the conversations in conversations.txt. A model wrote the turns and checked the recorded outcomes."""

import re
from pathlib import Path

import pytest

from ostensive.agent.conversation import Conversation
from ostensive.store.database import Database

LINE = re.compile(r"(?:\[(?P<speaker>[^|\]]*)\|?(?P<this>[^\]]*)\] )?(?P<text>.+?) =>(?P<expected>.*)")
_, *SECTIONS = Path(__file__).with_name("conversations.txt").read_text(encoding="utf-8").split("\n== ")
CONVERSATIONS = {title: lines for title, *lines in (section.strip().splitlines() for section in SECTIONS)}


def outcome(reply):
    facts = [f"<{each.subject}|{'not ' * each.negated}{each.relation}|{each.object}>" for each in reply.facts]
    return " ".join([*facts, "; ".join(reply.answers)]).strip()


@pytest.mark.parametrize("title", CONVERSATIONS)
def test_conversation(title, tmp_path):
    database = Database(tmp_path)
    database.execute("PRAGMA synchronous = OFF")
    wrong = []
    for line in map(LINE.fullmatch, CONVERSATIONS[title]):
        conversation = Conversation(database)
        speaker = "Wang" if line["speaker"] is None else line["speaker"] or conversation.last_speaker()
        reply = conversation.apply(conversation.understand(line["text"]), speaker, line["this"] or None)
        if outcome(reply) != line["expected"].strip() or not reply.text:
            wrong.append(f"{line[0]}, but got {outcome(reply)!r}: {reply.text}")
    database.close()
    assert not wrong, "\n".join(wrong)


def test_the_table_is_large():
    assert sum(map(len, CONVERSATIONS.values())) >= 200
