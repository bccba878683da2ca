import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ostensive import Agent, InputError, LimitError, limits
from ostensive.media.sources import Upload
from support import answers, changed, photo

PROBES = [photo("coffee"), photo("coffee")[40:, 90:520], changed(photo("chelsea")), photo("rocket")]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with Agent(folder / "memory") as agent:
        agent.teach("cup", photo("coffee"))
        agent.teach("kitten", photo("chelsea"))
        agent.rename("kitten", "cat")
        agent.correct("cup", PROBES[1], negated=True)
        agent.recognize(photo("rocket"), keep=True)
        agent.hear("I live in Rome", speaker="Wang")
        agent.hear("I live in Oslo. I like the cat.", speaker="Wang")
        agent.export(folder / "all.zip")
        yield agent, folder / "all.zip"


def rewritten(archive, change):
    """The archive with `change` applied to its members, a dict of name to bytes."""
    with zipfile.ZipFile(archive) as opened:
        members = {name: opened.read(name) for name in opened.namelist()}
    change(members)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as changed_archive:
        for name, data in members.items():
            changed_archive.writestr(name, data)
    return Upload("changed.zip", buffer.getvalue())


def test_export_then_import_is_lossless(original, agent):
    source, archive = original
    assert agent.import_(archive).episodes == 4
    assert answers(agent, PROBES) == answers(source, PROBES)
    assert agent.facts(history=True) == source.facts(history=True)
    assert agent.questions() == source.questions()
    assert agent.picture(agent.labels()[0].picture) == source.picture(source.labels()[0].picture)


def test_import_adds_to_a_memory_once_and_is_one_step_of_undo(original, agent):
    agent.teach("Cup", changed(photo("coffee")))
    agent.hear("I like tea", speaker="Li")
    before = agent.lessons()
    agent.import_(original[1])
    again = agent.import_(original[1])
    assert (again.lessons, again.episodes, again.claims) == (0, 0, 0)
    assert {each.label: each.episodes for each in agent.labels()} == {"cat": 1, "Cup": 2}
    assert agent.hear("Where does Wang live?").answers == ["Oslo"]
    agent.undo()
    assert agent.lessons() == before


def test_export_overwrites_nothing_unasked(taught, tmp_path):
    (path := tmp_path / "old.zip").write_text("precious")
    with pytest.raises(InputError, match="exists already"):
        taught.export(path)
    assert path.read_text() == "precious"
    with pytest.raises(InputError, match="memory itself"):
        taught.export(taught.folder / "memory.db", overwrite=True)


def test_vectors_of_another_encoder_are_made_again_from_the_crops(original, agent):
    def age(members):
        rows = [json.loads(line) for line in members["vectors.jsonl"].splitlines()]
        aged = [row | {"fingerprint": "older", "width": 2, "data": "AAAAAA=="} for row in rows]
        members["vectors.jsonl"] = "\n".join(map(json.dumps, aged))

    agent.import_(rewritten(original[1], age))
    assert [seen.label for seen in answers(agent, PROBES)] == ["cup", None, "cat", None]


@pytest.mark.parametrize("member", ["lessons.jsonl", "episodes.jsonl", "claims.jsonl"])
def test_a_time_that_no_calendar_has_is_refused(original, agent, member):
    def postpone(members):
        rows = [json.loads(line) | {"time": 1e18} for line in members[member].splitlines()]
        members[member] = "\n".join(map(json.dumps, rows))

    with pytest.raises(InputError, match="no time"):
        agent.import_(rewritten(original[1], postpone))


def test_import_writes_no_files(original, agent, tmp_path):
    agent.import_(rewritten(original[1], lambda members: members.update({"../escaped.txt": "x"})))
    assert {path.name.split("-")[0] for path in tmp_path.rglob("*") if path.is_file()} == {"memory.db"}


@pytest.mark.parametrize(
    ("member", "data", "error", "cause"),
    [
        ("manifest.jsonl", '{"program": "ostensive", "format": 99}', InputError, "newer"),
        ("crops.jsonl", "", InputError, "no pictures"),
        ("crops.jsonl", '{"id": 1, "episode_id": 1, "jpeg": "AAAA"}', InputError, "damaged"),
        ("vectors.jsonl", '{"id": 1, "x) VALUES (1); --": 1}', InputError, "wrong columns"),
        ("vectors.jsonl", None, LimitError, "limit"),
    ],
)
def test_a_bad_archive_changes_nothing(original, taught, member, data, error, cause):
    data = " " * (limits.ARCHIVE_ROW_BYTES + 1) if data is None else data
    before = taught.lessons(), answers(taught, PROBES[:1])
    with pytest.raises(error, match=cause):
        taught.import_(rewritten(original[1], lambda members: members.update({member: data})))
    assert (taught.lessons(), answers(taught, PROBES[:1])) == before


@settings(max_examples=150)
@given(data=st.data())
def test_any_value_in_an_archive_is_refused_or_leaves_a_working_memory(original, tmp_path_factory, data):
    def spoil(members):
        name = data.draw(st.sampled_from(sorted(name for name in members if members[name])))
        rows = [json.loads(line) for line in members[name].splitlines()]
        row = data.draw(st.sampled_from(range(len(rows))))
        values = (
            st.none() | st.integers() | st.floats() | st.text(max_size=5) | st.lists(st.none(), max_size=1)
        )
        rows[row][data.draw(st.sampled_from(sorted(rows[row])))] = data.draw(values)
        members[name] = "\n".join(map(json.dumps, rows))

    with Agent(tmp_path_factory.mktemp("fuzzed")) as agent:
        with suppress(InputError):
            agent.import_(rewritten(original[1], spoil))
        assert len(agent.labels()) <= 3
        assert len(agent.facts(history=True)) <= 5
        assert len(agent.lessons()) <= 6
        assert agent.hear("What do you know about Wang?").text
