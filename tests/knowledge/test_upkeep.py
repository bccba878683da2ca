"""Undo, rename, forget, declared relations, export, and what survives a restart."""

import json
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import rdflib

from ostensive import Agent, InputError


def test_a_turn_is_one_step_of_undo_and_a_question_is_none(agent):
    agent.hear("Li lives in Rome")
    agent.hear("Li lives in Oslo. She likes tea.")
    agent.hear("Where does Li live?")
    agent.undo()
    assert [each.text for each in agent.facts(history=True)] == ["Li lives in Rome."]


def test_a_rename_reaches_speakers_belongings_and_details_and_can_be_undone(agent):
    agent.hear("My mug is red. Li plays chess with me.", speaker="Wang")
    before = agent.facts()
    agent.rename("Wang", "Wong")
    agent.rename("mugs", "cup")
    assert [(each.text, each.speaker) for each in agent.facts()] == [
        ("Wong's cup is red.", "Wong"),
        ("Wong has a cup.", "Wong"),
        ("Li plays chess with Wong.", "Wong"),
    ]
    agent.undo()
    agent.undo()
    assert agent.facts() == before


def test_a_merge_joins_the_evidence(agent):
    agent.hear("Bob likes tea. Robert likes tea.")
    agent.merge("Bob", "Robert")
    assert [(each.subject, len(each.evidence)) for each in agent.facts()] == [("Robert", 2)]


def test_a_forgotten_name_is_in_no_file(agent):
    agent.hear("I am Zebedee. My mug is red. Ann likes figs.")
    agent.hear(
        "Zebedee and Li like tea. Li plays chess with Zebedee. Tom likes walking Zebedee's dog.", speaker="Li"
    )
    agent.hear("Who is Zebedee?")
    agent.forget("zebedee")
    assert [(each.text, each.words) for each in agent.facts(history=True)] == [("Li likes tea.", "")]
    assert not any(
        b"zebedee" in file.read_bytes().lower() for file in agent.folder.rglob("*") if file.is_file()
    )


def test_forgetting_someone_spares_a_longer_name(agent):
    agent.hear("Li likes tea. Li Wei likes figs. Lisa likes milk.")
    agent.forget("Li")
    assert [each.subject for each in agent.facts()] == ["Li Wei", "Lisa"]


def test_a_declared_relation_has_its_wordings_and_properties(agent):
    agent.define_relation("mentor", ["coaches"], inverse_wordings=["is apprenticed to"], roles=["mentor"])
    agent.define_relation("spar with", symmetric=True, single_valued=True)
    agent.define_relation("like", ["digs", "stans"])
    agent.hear(
        "Ann coaches Bob. Tom is apprenticed to Ann. Li spars with Tom. Li spars with Bob. Li stans jazz."
    )
    assert agent.hear("Who does Ann mentor?").answers == ["Bob", "Tom"]
    assert agent.hear("Who is Tom's mentor?").answers == ["Ann"]
    assert agent.hear("Who spars with Li?").answers == ["Bob"]
    assert agent.hear("Does Li like jazz?").answers == ["yes"]
    with pytest.raises(InputError):
        agent.define_relation(" ")


def test_a_synonym_joins_earlier_and_later_facts(agent):
    agent.hear("My cup is blue. A cup is also called a mug. Li owns a mug.", speaker="Tom")
    assert agent.hear("What colour is Tom's mug?").answers == ["blue"]
    assert agent.hear("Who owns a cup?").answers == ["Tom", "Li"]


def test_words_wait_for_the_speakers_name(agent):
    assert agent.hear("I like tea").facts == []
    assert agent.hear("Wang").facts[-1].text == "Wang likes tea."


def test_exports_hold_the_graph_and_its_provenance(agent, tmp_path):
    agent.hear('I live in Rome. I live in Oslo. I like "Tom & <Jerry>". I don\'t smoke.', speaker="Jos\u00e9")
    for name in ("graph.json", "graph.ttl", "graph.graphml"):
        agent.export(tmp_path / name)

    facts = json.loads((tmp_path / "graph.json").read_text(encoding="utf-8"))["facts"]
    assert [(each["object"], each["believed"]) for each in facts[:2]] == [("Rome", False), ("Oslo", True)]

    graph = rdflib.Graph().parse(tmp_path / "graph.ttl")
    homes = graph.objects(None, rdflib.URIRef("urn:ostensive:relation:live_in"))
    assert [str(graph.value(each, rdflib.RDFS.label)) for each in homes] == ["Oslo"]
    assert {
        str(graph.value(each, rdflib.RDFS.label)) for each in graph.objects(None, rdflib.PROV.wasAttributedTo)
    } == {"Jos\u00e9"}
    assert rdflib.Literal("I live in Rome.") in set(graph.objects(None, rdflib.PROV.value))

    root = ElementTree.parse(tmp_path / "graph.graphml").getroot()
    assert [each.text for each in root.findall(".//{*}node/{*}data")] == [
        "Jos\u00e9",
        "Oslo",
        "Tom & <Jerry>",
    ]
    assert len(root.findall(".//{*}edge")) == 3


def test_exported_entities_carry_their_pictures(taught, tmp_path):
    taught.hear("Li likes cups")
    for name in ("graph.json", "graph.ttl", "graph.graphml"):
        taught.export(tmp_path / name)
    (picture,) = json.loads((tmp_path / "graph.json").read_text())["pictures"]["cup"]
    assert picture == taught.examples("cup")[0].picture
    assert f"ost:visual <urn:ostensive:picture:{picture}>" in (tmp_path / "graph.ttl").read_text()
    assert f'<data key="pictures">{picture}</data>' in (tmp_path / "graph.graphml").read_text()


def test_an_archive_carries_claims_and_older_words_stay_older(agent, tmp_path):
    agent.define_relation("spar with", symmetric=True)
    agent.hear("I live in Rome and spar with Tom on Sundays", speaker="Li")
    agent.export(tmp_path / "old.zip")
    with Agent(tmp_path / "other") as other:
        other.hear("I live in Oslo", speaker="Li")
        other.import_(tmp_path / "old.zip")
        assert other.hear("Where does Li live?").answers == ["Oslo"]
        assert other.hear("Who does Tom spar with?").answers == ["Li"]


def test_commands_share_their_context_and_load_no_vision_model(tmp_path):
    check = "import sys\nfrom ostensive.interfaces.cli import main\n"
    check += "try: main()\nfinally: assert 'onnxruntime' not in sys.modules"

    def run(*arguments, typed=None):
        command = [sys.executable, "-c", check, *arguments, "--memory", str(tmp_path)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout

    run("say", "I am Wang. Anna is my sister.")
    assert run(
        "chat", typed="She likes tea\n\nWhat does my sister like?\nquit\nLi likes figs\n"
    ).splitlines() == [
        "Got it: Anna likes tea.",
        "Anna likes tea.",
    ]
    assert [each["object"] for each in json.loads(run("facts", "--relation", "like", "--json"))] == ["tea"]
    assert "Anna is Wang's sister." in run("facts", "--history")
    assert "S[dcl]" in run("parse", "Li likes tea")
    assert "look after" in run("relations", "mind", "--wording", "looks after")


@pytest.mark.parametrize(
    ("name", "turns", "traces"),
    [
        ("Zebedee", ["my favourite zebedee song is Rain", "Li is my Zebedee fan club friend"], ["zebedee"]),
        ("Zebedee", ["zebedees sister likes tea, and ZEBEDEE'S dog barks"], ["zebedee"]),
        ("Tom Zebedee", ["Tom Zebedee likes figs", "Li likes tea, Mr Zebedee"], ["zebedee"]),
        (
            "Zebedee",
            ["Zebedee is also called Quuxy", "Quuxy likes figs and Li likes tea"],
            ["zebedee", "quuxy"],
        ),
        ("Zebedee", ["My brother collects quinces", "My brother is Zebedee"], ["zebedee", "quince"]),
        ("Zebedee", ["Li likes Zebedee", "scratch that", "Is Zebedee here?"], ["zebedee"]),
    ],
)
def test_forgetting_reaches_every_way_that_a_person_was_named(agent, name, turns, traces):
    agent.hear(f"{name} is tall. Ann likes milk.")
    for words in turns:
        agent.hear(words, speaker="Wang")
    agent.forget(name)
    files = b"".join(file.read_bytes() for file in agent.folder.rglob("*") if file.is_file()).lower()
    assert [each for each in traces if each.encode() in files] == []
    assert agent.hear("Who likes milk?").answers == ["Ann"]


def test_a_retraction_stays_in_the_history_and_can_be_undone(agent):
    agent.hear("I like tea", speaker="Li")
    assert agent.hear("Scratch that", speaker="Tom").lesson is None
    agent.hear("I like figs", speaker="Li")
    assert agent.hear("Scratch that", speaker="Li").text == "I have taken back that Li likes figs."
    assert [(each.object, each.lost_to) for each in agent.facts(history=True)] == [
        ("tea", ""),
        ("fig", "a retraction"),
    ]
    agent.undo()
    assert [each.object for each in agent.facts()] == ["tea", "fig"]


@pytest.mark.parametrize(
    "damage",
    [
        {"form": "[]"},
        {"form": "not JSON"},
        {"form": '[[1, 2, 3], ["", false, ""], "like", "", false, false]'},
        {"details": '[["with"]]'},
        {"details": "[" * 5000},
        {"tense": "future"},
        {"time": 1e300},
        {"subject_key": "someone else"},
        {"speaker_key": "someone else"},
        {"speaker": None},
        {"subject": "", "subject_key": "", "subject_head": ""},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_an_archive_with_a_malformed_claim_is_refused_whole(agent, tmp_path, damage):
    agent.hear("Ann likes figs. Li likes tea.", speaker="Wang")
    agent.export(tmp_path / "good.zip")
    with ZipFile(tmp_path / "good.zip") as good, ZipFile(tmp_path / "bad.zip", "w") as bad:
        for member in good.namelist():
            rows = [json.loads(line) for line in good.read(member).splitlines()]
            if member == "claims.jsonl":
                rows[-1] |= damage
            bad.writestr(member, "\n".join(map(json.dumps, rows)))
    with Agent(tmp_path / "other") as other:
        with pytest.raises(InputError, match="a row of claims is malformed"):
            other.import_(tmp_path / "bad.zip")
        assert (other.facts(history=True), other.lessons()) == ([], [])
