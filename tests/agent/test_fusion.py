"""Showing and telling in one turn: what "this" is, and how its lessons are corrected."""

import subprocess
import sys

import numpy as np
import pytest
from scenes import HAND, astronaut, is_on, scene, triples

from ostensive import Agent
from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion.people import People
from ostensive.agent.sight import Sight
from ostensive.errors import InputError, StoreError
from ostensive.media.frames import Box
from support import changed, pan, photo

CUP, CAT, ROCKET, BIKE = map(photo, ("coffee", "chelsea", "rocket", "motorcycle"))


def labels(agent, kind=None):
    return {report.label: report.episodes for report in agent.labels(kind)}


def test_this_is_teaches_a_class_and_then_adds_to_it(agent):
    first = agent.hear("This is a cup", scene=CUP)
    assert (first.taught, first.facts, first.found_by, first.box) == (["cup"], [], "whole", None)
    agent.hear("these are cups", scene=changed(CUP))
    assert labels(agent) == {"cup": 2}
    assert agent.recognize(changed(CUP, 1)).label == "cup"


@pytest.mark.parametrize(
    "question",
    [
        "What is this?",
        "what's that",
        "What am I holding?",
        "What do you see?",
        "Do you recognise this?",
        "What is it?",
    ],
)
def test_what_was_taught_silently_is_named_when_asked(taught, question):
    assert taught.hear(question, scene=changed(CAT)).answers == ["cat"]
    assert len(taught.lessons()) == 2


def test_this_becomes_the_recognised_object_but_teaches_nothing(taught):
    reply = taught.hear("I like this", scene=changed(CAT), speaker="Wang")
    assert triples(reply.facts) == [("Wang", "like", "cat")]
    assert labels(taught) == {"cup": 1, "cat": 1}


@pytest.mark.parametrize(
    "words",
    [
        "Look, a cup!",
        "OK, look at this cup",
        "We call this a cup",
        "I'm holding a cup",
        "Remember this as a cup",
    ],
)
def test_other_ways_of_naming(agent, words):
    assert agent.hear(words, scene=CUP, speaker="Wang").taught == ["cup"]


def test_a_fact_keeps_the_words_that_were_really_said(agent):
    assert agent.hear("Look at my cup", scene=CUP, speaker="Wang").facts[0].words == "Look at my cup"


def test_holding_names_nothing_when_the_hands_are_empty(agent):
    assert agent.hear("I am holding a meeting", scene=scene(astronaut()), speaker="Wang").taught == []


@pytest.mark.parametrize(("reply", "learned"), [("yes", {"cup": 1}), ("no", {}), ("Li likes tea", {})])
def test_a_noun_after_this_is_learned_only_if_confirmed(agent, reply, learned):
    assert agent.hear("I like this cup", scene=CUP, speaker="Wang").text.endswith("Is what I see a cup?")
    agent.hear(reply)
    assert (labels(agent), triples(agent.facts("Wang"))) == (learned, [("Wang", "like", "cup")])


@pytest.mark.parametrize("words", ["This is a cup", "What am I holding?", "What is this?"])
def test_it_then_means_what_was_shown(taught, words):
    taught.hear("Tom has a bike")
    taught.hear(words, scene=CUP)
    assert triples(taught.hear("It is red").facts) == [("cup", "colour", "red")]


def test_nothing_is_learned_in_the_dark(agent):
    assert agent.hear("This is my cup", scene=CUP // 20, speaker="Wang").lesson is None


def test_a_noun_after_this_outranks_the_eye(taught):
    assert triples(taught.hear("I like this song", scene=CAT, speaker="Wang").facts) == [
        ("Wang", "like", "song")
    ]


def test_this_is_mine(taught):
    assert triples(taught.hear("This is mine", scene=CUP, speaker="Wang").facts) == [("Wang", "own", "cup")]
    assert taught.hear("Whose cup is this?", scene=CUP).answers == ["Wang"]
    assert taught.hear("Who's cup is this?", scene=CUP).answers == ["Wang"]
    assert taught.hear("What is this?", scene=CUP).answers == ["cup"]
    assert taught.recognize(CUP).label == "cup"
    assert labels(taught) == {"cup": 1, "cat": 1}


@pytest.mark.parametrize("words", ["This is my cup", "This is a cup. It is mine."])
def test_two_peoples_cups_are_told_apart(agent, words):
    blue = CUP[..., ::-1]
    agent.hear(words, scene=CUP, speaker="Wang")
    agent.hear(words, scene=blue, speaker="Li")
    assert agent.hear("Whose is this?", scene=changed(CUP), speaker="Li").answers == ["Wang"]
    assert agent.hear("Whose is this?", scene=changed(blue), speaker="Wang").answers == ["Li"]
    assert agent.hear("Is this mine?", scene=changed(blue), speaker="Wang").answers == ["no"]
    assert agent.hear("Does this belong to Wang?", scene=changed(CUP)).answers == ["yes"]
    assert labels(agent) == {"cup": 2}


def test_owners_follow_a_renaming_and_an_export(agent, tmp_path):
    agent.hear("This is my cup", scene=CUP, speaker="Wang")
    agent.hear("This is Li's cup", scene=CUP[..., ::-1])
    agent.rename("cup", "mug")
    agent.rename("Li", "Lee")
    agent.export(tmp_path / "all.zip")
    with Agent(tmp_path / "other") as other:
        other.hear("I like tea", speaker="Tom")
        other.import_(tmp_path / "all.zip")
        assert other.hear("Whose is this?", scene=CUP[..., ::-1]).answers == ["Lee"]


def test_a_thing_unlike_the_one_that_was_claimed_has_no_known_owner(agent):
    agent.hear("This is my toy", scene=CAT, speaker="Wang")
    agent.hear("This is a toy", scene=ROCKET)
    assert agent.hear("Whose is this?", scene=ROCKET).answers == []
    agent.hear("Li has a toy")
    assert agent.hear("Whose is this?", scene=ROCKET).answers == ["Li"]


@pytest.mark.parametrize("claim", ["This is mine", "This is my cup"])
@pytest.mark.parametrize("retort", ["No, it's Li's", "No, that's Li's", "It's not mine, it belongs to Li"])
def test_a_wrong_owner_is_put_right(taught, claim, retort):
    taught.hear(claim, scene=CUP, speaker="Wang")
    taught.hear(retort, speaker="Wang")
    assert triples(taught.facts()) == [("Li", "own", "cup")]
    assert taught.hear("Whose is this?", scene=changed(CUP)).answers == ["Li"]


@pytest.mark.parametrize("denial", ["This is not mine", "That's not my cup"])
def test_disowning_one_cup_leaves_the_speaker_their_own(taught, denial):
    taught.hear("I have a cup", speaker="Wang")
    assert taught.hear(denial, scene=CUP, speaker="Wang").text == "Whose is it, then?"
    taught.hear("Li's", speaker="Wang")
    assert triples(taught.facts()) == [("Wang", "own", "cup"), ("Li", "own", "cup")]
    assert taught.hear("Whose is this?", scene=changed(CUP)).answers == ["Li"]


@pytest.mark.parametrize(("sort", "answers"), [("cup", ["yes"]), ("cat", ["no"]), ("present", [])])
def test_whether_this_is_of_some_sort(taught, sort, answers):
    assert taught.hear(f"Is this a {sort}?", scene=CUP).answers == answers


@pytest.mark.parametrize("name", ["a rocket", "It's a rocket.", "That is a rocket", "rocket"])
@pytest.mark.parametrize("still_shown", [False, True])
def test_an_unknown_is_asked_about_and_the_reply_completes_the_fact(taught, name, still_shown):
    asked = taught.hear("I live in Rome. I want this.", scene=ROCKET, speaker="Wang")
    assert asked.text.endswith("What is it?")
    assert triples(asked.facts) == [("Wang", "live in", "Rome")]
    with Agent(taught.folder) as later:
        reply = later.hear(name, speaker="Li", scene=changed(ROCKET) if still_shown else None)
    assert triples(reply.facts) == [("Wang", "want", "rocket")]
    assert taught.recognize(changed(ROCKET, 1)).label == "rocket"
    taught.undo()
    assert "rocket" not in labels(taught)
    assert triples(taught.facts()) == [("Wang", "live in", "Rome")]


def test_naming_another_thing_does_not_complete_the_waiting_fact(taught):
    taught.hear("I want this", scene=ROCKET, speaker="Wang")
    assert taught.hear("This is a bike", scene=BIKE).facts == []
    assert taught.recognize(ROCKET).label is None


def test_a_question_that_is_passed_over_lapses(taught):
    taught.hear("I want this", scene=ROCKET, speaker="Wang")
    taught.hear("Li likes tea")
    assert taught.hear("a rocket").taught == []


@pytest.mark.parametrize(
    "words",
    [
        "No, that's a tiger",
        "It's a tiger",
        "That's not a cat, it's a tiger",
        "Actually it's a tiger",
        "Oops, I meant a tiger",
    ],
)
def test_a_wrong_answer_is_corrected(taught, words):
    taught.hear("What is this?", scene=changed(CAT))
    assert taught.hear(words).taught == ["tiger"]
    assert taught.recognize(changed(CAT)).label == "tiger"


def test_a_correction_also_mends_the_fact_that_rested_on_the_mistake(taught):
    taught.hear("I like this", scene=changed(CAT), speaker="Wang")
    taught.hear("No, that's a tiger", scene=changed(CAT), speaker="Wang")
    assert triples(taught.facts(history=True)) == [("Wang", "like", "tiger")]


def test_a_slip_of_the_tongue_leaves_no_label_behind(agent):
    agent.hear("This is an apple", scene=CUP)
    agent.hear("No, it's a cup")
    assert labels(agent) == {"cup": 1}


def test_a_correction_of_another_thing_keeps_the_last_lesson(agent):
    agent.hear("This is a cup", scene=CUP)
    agent.hear("No, that's a cat", scene=CAT)
    assert labels(agent) == {"cup": 1, "cat": 1}


def test_a_denial_asks_for_the_right_name(taught):
    taught.hear("I like this", scene=changed(CAT), speaker="Wang")
    assert taught.hear("That is not a cat").text.endswith("?")
    assert (taught.recognize(changed(CAT)).label, taught.facts()) == (None, [])
    assert triples(taught.hear("a tiger").facts) == [("Wang", "like", "tiger")]


@pytest.mark.parametrize(
    "words", ["No, tea", "No, it's a dog", "It's a dog", "He is a doctor", "Li likes tea"]
)
def test_a_camera_that_is_always_on_teaches_nothing_unasked(taught, words):
    taught.hear("I have a pet", scene=ROCKET, speaker="Wang")
    assert taught.hear(words, scene=ROCKET, speaker="Wang").taught == []


def test_a_bare_no_leads_to_a_correction(taught):
    taught.hear("I like this", scene=changed(CAT), speaker="Wang")
    assert taught.hear("No").text == "What is it, then?"
    taught.hear("a tiger")
    taught.hear("No, a lion")
    assert triples(taught.facts()) == [("Wang", "like", "lion")]
    assert taught.recognize(changed(CAT)).label == "lion"


def test_a_known_sort_is_no_new_class(taught):
    taught.hear("A cat is an animal")
    assert taught.hear("This is an animal", scene=CAT).taught == []


def test_an_outlier_is_offered_as_a_mistake(agent):
    for seed in range(4):
        assert "unlike" not in agent.hear("This is a cup", scene=changed(CUP, seed)).text
    assert "unlike" in agent.hear("This is a cup", scene=CAT).text


def test_an_action_is_taught_by_naming_it(agent):
    agent.hear("This is waving", scene=list(pan(CUP)))
    assert labels(agent, "action") == {"waving": 1}
    assert agent.hear("What is this?", scene=list(pan(CUP))).answers == ["waving"]
    assert agent.hear("What am I doing?", scene=list(pan(CUP))).answers == ["waving"]
    agent.hear("What is this?", scene=list(pan(BIKE))[::-1])
    agent.hear("jumping")
    assert labels(agent) == {"waving": 1, "jumping": 1}


@pytest.fixture
def twins(agent):
    """Two labels that look the same."""
    agent.teach("mug", CUP)
    agent.teach("cup", CUP)
    agent.teach("cat", CAT)
    return agent


def test_knowledge_of_the_speaker_breaks_a_near_tie(twins):
    twins.hear("Wang owns a mug. Li owns a cup. Tom owns a cat.")
    assert twins.hear("What is this?", scene=changed(CUP), speaker="Wang").answers == ["mug"]
    assert twins.hear("What is this?", scene=changed(CUP), speaker="Li").answers == ["cup"]
    assert twins.hear("What is this?", scene=changed(CUP), speaker="Tom").answers != ["cat"]


def test_a_fact_waits_while_a_tie_stands(twins):
    asked = twins.hear("I like this", scene=changed(CUP), speaker="Wang")
    assert (asked.facts, "can't tell whether" in asked.text) == ([], True)
    assert triples(twins.hear("a cup").facts) == [("Wang", "like", "cup")]


def test_knowledge_never_names_an_unknown(twins):
    twins.hear("Wang owns a mug, a cup and a cat")
    assert twins.hear("What is this?", scene=ROCKET, speaker="Wang").answers == []


def test_depth_tells_a_ball_from_a_picture_of_one(agent):
    rows, columns = np.indices((480, 640))
    radius = np.hypot((columns - 480) / 100, (rows - 315) / 85)
    ball, card = np.full((2, 480, 640), 2.5)
    HAND.cut(card)[:] = 0.8
    ball[radius < 1] = 0.9 - 0.1 * np.sqrt(1 - radius[radius < 1] ** 2)
    shown = scene(thing=CUP)
    assert is_on(agent.hear("This is a ball", scene=shown, depth=ball).box)
    assert agent.hear("This is a card", scene=shown, depth=card).found_by == "depth"
    for name, depth in ("ball", ball), ("card", card):
        assert agent.hear("What is this?", scene=shown, depth=depth * 1100).answers == [name]


def test_the_thing_is_learned_and_not_the_person(agent):
    reply = agent.hear("This is a cup", scene=scene(astronaut(), CUP))
    assert (reply.found_by, is_on(reply.box)) == ("face", True)
    assert agent.hear("What is this?", scene=scene(astronaut(), ROCKET)).answers == []
    elsewhere = scene(astronaut()[:, ::-1], changed(CUP), seed=1, place=Box(360, 130, 540, 280))
    assert agent.hear("What is this?", scene=elsewhere).answers == ["cup"]
    assert agent.recognize(elsewhere).label == agent.recognize(CUP).label == "cup"


@pytest.mark.parametrize("name", ["astronaut", "camera"])
def test_a_photo_of_a_person_who_holds_nothing_up_is_known_by_either_verb(agent, name):
    assert agent.teach("poster", photo(name)).box is None
    for seed in range(3):
        assert agent.hear("What is this?", scene=changed(photo(name), seed)).answers == ["poster"]
    agent.undo()
    agent.hear("This is a poster", scene=photo(name))
    assert agent.recognize(photo(name)).label == "poster"


def test_a_box_always_wins(agent):
    depth = np.full((480, 640), 2.0)
    HAND.cut(depth)[:] = 1
    reply = agent.hear("This is a wall", scene=scene(astronaut(), CUP), box=(0, 350, 200, 480), depth=depth)
    assert (reply.found_by, reply.box) == ("box", (0, 350, 200, 480))


@pytest.mark.parametrize(("owner", "step"), [(Conversation, "apply"), (Sight, "teach"), (People, "enrol")])
def test_a_failure_in_any_step_leaves_neither_track_changed(taught, monkeypatch, owner, step):
    original = getattr(owner, step)

    def failing(*arguments, **options):
        original(*arguments, **options)
        raise StoreError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, failing)
        with pytest.raises(StoreError):
            taught.hear("I am Wang. This is my rocket.", scene=scene(astronaut(), ROCKET))
    assert (labels(taught), taught.facts(), len(taught.lessons())) == ({"cup": 1, "cat": 1}, [], 2)
    assert taught.recognize(ROCKET).label is None
    assert taught.hear("Who am I?").answers == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no words"),
        ({"scene": CUP}, "no words"),
        ({"text": "hello", "audio": "a.wav"}, "not both"),
        ({"audio": "absent.wav"}, "absent.wav"),
        ({"text": "I am Li", "scene": "absent.jpg"}, "absent.jpg"),
        ({"text": "This is a cup", "box": (0, 0, 9, 9)}, "needs a scene"),
        (
            {"text": "This is my cup", "speaker": "Li", "scene": CUP, "box": (900, 900, 999, 999)},
            "holds nothing",
        ),
        ({"text": "This is a cup", "scene": CUP, "hand": (900, 5)}, "outside"),
        ({"text": "This is a cup", "scene": CUP, "depth": np.ones((50, 50))}, "line up"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(agent, arguments, cause):
    with pytest.raises(InputError, match=cause):
        agent.hear(**arguments)
    assert agent.lessons() == []


def test_the_agent_can_learn_by_hil(tmp_path):
    with Agent(tmp_path, learner="hil") as agent:
        for name, picture in ("cup", CUP), ("cat", CAT):
            agent.hear(f"This is a {name}", scene=picture)
        answers = [agent.hear("What is this?", scene=changed(each)).answers for each in (CUP, CAT, ROCKET)]
    assert answers == [["cup"], ["cat"], []]


def test_words_alone_load_no_model(tmp_path):
    program = f"""import sys, ostensive
assert ostensive.Agent({str(tmp_path)!r}).hear("I am Wang. I like this tea.").facts
print({{"onnxruntime", "cv2", "av", "faster_whisper", "dlib"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
