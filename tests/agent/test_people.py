"""Faces in conversation: who "I" is, and whose face may be kept."""

import numpy as np
import pytest
from scenes import astronaut, portrait, scene, triples

from ostensive import Agent
from ostensive.agent.senses import Senses
from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Frame
from ostensive.media.pictures import read_picture
from ostensive.media.sources import Upload
from ostensive.perception.faces import FaceEncoder
from support import bytes_on_disk, changed, photo, save


@pytest.fixture
def wang(dataset):
    return [portrait(dataset("faces"), 0, number) for number in range(3)]


def enrolled(agent):
    return {report.label: report.episodes for report in agent.labels("face")}


def test_an_introduction_enrols_and_later_sightings_fill_in_i(agent, wang):
    agent.hear("I am Wang", scene=wang[0])
    agent.hear("My name is Eileen", scene=astronaut())
    assert triples(agent.hear("I like tea", scene=wang[1]).facts) == [("Wang", "like", "tea")]
    assert triples(agent.hear("I like rice").facts) == [("Wang", "like", "rice")]
    assert agent.hear("Who am I?", scene=changed(astronaut())).answers == ["Eileen"]
    assert agent.hear("Who is this?", scene=wang[1]).answers == ["Wang"]
    assert enrolled(agent) == {"Wang": 1, "Eileen": 1}


def test_a_stranger_is_not_taken_for_the_last_speaker(agent, wang):
    agent.hear("I am Eileen", scene=astronaut())
    asked = agent.hear("This is my cup", scene=scene(wang[0], photo("coffee")))
    assert (asked.facts, asked.text[-1], enrolled(agent)) == ([], "?", {"Eileen": 1})
    reply = agent.hear("Wang", scene=wang[1])
    assert ("Wang", "own", "cup") in triples(reply.facts)
    assert sorted(reply.taught) == ["Wang", "cup"]
    agent.undo()
    assert [report.label for report in agent.labels()] == ["Eileen"]


def test_two_faces_of_similar_size_are_asked_about_and_neither_is_enrolled(agent):
    both = np.hstack([astronaut(), astronaut()[:, ::-1]])
    assert agent.hear("I am Wang", scene=both).text.endswith("?")
    assert enrolled(agent) == {}
    agent.hear("I am Eileen", scene=astronaut())
    asked = agent.hear("I like tea", scene=both)
    assert (asked.facts, asked.text[-1]) == ([], "?")
    assert ("Wang", "like", "tea") in triples(agent.hear("Wang", scene=both).facts)
    assert enrolled(agent) == {"Eileen": 1}
    with pytest.raises(InputError, match="several faces"):
        agent.teach("Wang", both, kind="face")


def test_no_face_is_kept_without_an_introduction(agent):
    agent.hear("I like tea", scene=astronaut(), speaker="Wang")
    agent.hear("I am hungry", scene=astronaut(), speaker="Wang")
    agent.hear("This is a helmet", scene=astronaut(), box=(0, 0, 260, 260))
    (helmet,) = agent.labels()
    stored = read_picture(Upload("the crop", agent.picture(helmet.picture)))
    assert FaceEncoder().find(Frame.of(stored)) == []


def test_a_face_beside_a_taught_thing_is_not_stored(agent, tmp_path):
    corner = astronaut()[:190, 130:320]
    assert FaceEncoder().find(Frame.of(corner))
    agent.teach("suit", corner)
    agent.correct("collar", corner[:, ::-1])
    agent.teach_all({"flag": [save(tmp_path / "flag.png", corner)]})
    for label in agent.labels():
        stored = read_picture(Upload("the crop", agent.picture(label.picture)))
        assert FaceEncoder().find(Frame.of(stored)) == []


@pytest.mark.parametrize(("reply", "name"), [("Yes", "Li"), ("No", "Eileen")])
def test_a_known_face_with_another_name_is_confirmed_first(agent, reply, name):
    agent.hear("I am Eileen", scene=astronaut())
    assert "look like Eileen" in agent.hear("I am Li", scene=changed(astronaut())).text
    agent.hear(reply)
    assert agent.recognize(changed(astronaut()), kind="face").label == name


def test_a_known_name_with_another_face_is_confirmed_first(agent, wang):
    agent.hear("I am Wang", scene=wang[0])
    assert agent.hear("I am Wang", scene=astronaut()).text.endswith("?")
    agent.hear("I am Wang", scene=wang[1])
    assert enrolled(agent) == {"Wang": 2}


def test_one_person_introduces_another(agent, wang):
    agent.hear("I am Wang", scene=wang[0])
    reply = agent.hear(
        "This is my friend Eileen", scene=np.hstack([wang[1], astronaut()[:250]]), speaker="Wang"
    )
    assert triples(reply.facts) == [("Eileen", "friend", "Wang")]
    assert agent.recognize(changed(astronaut()), kind="face").label == "Eileen"


def test_someone_who_is_introduced_again_is_not_taken_for_the_speaker(agent):
    agent.hear("I am Wang. Tom is tall.")
    agent.hear("This is Eileen", scene=astronaut())
    assert triples(agent.hear("She likes tea").facts) == [("Eileen", "like", "tea")]
    assert triples(agent.hear("This is my friend Eileen", scene=astronaut()).facts) == [
        ("Eileen", "friend", "Wang")
    ]


def test_questions_about_a_face(agent, wang):
    agent.hear("Meet Eileen", scene=astronaut())
    agent.hear("Hi, it's me, Wang", scene=wang[0])
    questions = "Is this Eileen?", "Is that Wang?", "Who is she?", "Do you recognise me?"
    answers = [agent.hear(each, scene=changed(astronaut())).answers for each in questions]
    assert answers == [["yes"], ["no"], ["Eileen"], ["Eileen"]]


def test_a_strangers_face_is_not_kept_while_it_asks_who_that_is(agent):
    agent.hear("Who is this?", scene=astronaut())
    assert b"/9j/" not in bytes_on_disk(agent.folder)  # a JPEG in Base64
    assert "in view" in agent.hear("Eileen").text
    agent.hear("Who is this?", scene=astronaut())
    assert agent.hear("Eileen", scene=astronaut()).taught == ["Eileen"]


def test_a_name_for_something_held_is_not_given_to_the_face(agent):
    agent.hear("This is Chelsea", scene=scene(astronaut(), photo("chelsea")))
    assert [(report.label, report.kind) for report in agent.labels()] == [("Chelsea", "object")]


def test_forget_erases_a_person_whole(agent):
    agent.hear("I am Zebedee. This is my cup.", scene=scene(astronaut(), photo("coffee")))
    agent.hear("I want this", scene=scene(astronaut(), photo("rocket")))
    face = Senses().look(scene(astronaut(), photo("coffee")), "face")
    vector = face.vectors[0, :16].astype("<f2").tobytes()
    assert vector in bytes_on_disk(agent.folder)
    agent.forget("Zebedee")
    assert ([report.label for report in agent.labels()], agent.facts()) == (["cup"], [])
    left = bytes_on_disk(agent.folder)
    assert b"zebedee" not in left.lower()
    assert left.count(b"JFIF") == 1  # the cup
    assert vector not in left
    assert agent.hear("Who am I?", scene=astronaut()).answers == []


def test_without_face_models_it_says_so_once_and_goes_by_introductions(tmp_path):
    with Agent(tmp_path / "memory", face_models=tmp_path) as agent:
        assert "can't recognise faces" in agent.hear("I am Wang", scene=astronaut()).text
        assert agent.hear("I am Li", scene=astronaut()).text == "Hello, Li."
        reply = agent.hear("This is my cup", scene=scene(astronaut(), photo("coffee")))
        assert (triples(reply.facts), reply.found_by) == ([("Li", "own", "cup")], "face")
        with pytest.raises(ModelError, match="OSTENSIVE_FACE_MODELS"):
            agent.teach("Wang", astronaut(), kind="face")


def test_a_memory_with_faces_is_of_use_where_their_models_are_missing(taught, tmp_path, caplog):
    for seed in range(2):
        taught.teach("Eileen", astronaut()[seed * 20 :], kind="face")
    taught.hear("I like tea", speaker="Eileen")
    with Agent(taught.folder, face_models=tmp_path) as agent:
        assert {each.label: each.accuracy for each in agent.labels("face")} == {"Eileen": None}
        assert len(agent.examples("Eileen")) == 2
        agent.export(tmp_path / "graph.json")
        assert {event.label for event in agent.watch([photo("coffee")] * 20)} == {"cup"}
        assert caplog.text.count("faces will not be named") == 1
        with pytest.raises(ModelError):
            list(agent.watch([photo("coffee")], kinds=["face"]))
