import io

import numpy as np
import pytest
from PIL import Image

from ostensive import InputError, NotFoundError, limits
from support import changed, photo


@pytest.fixture
def puzzled(taught):
    """Four sightings of a rocket and two of a motorcycle wait."""
    for name, times in [("motorcycle", 2), ("rocket", 4)]:
        for seed in range(times):
            assert taught.recognize(changed(photo(name), seed), keep=True).label is None
    return taught


def test_only_unknown_sightings_are_kept_and_only_when_asked(taught):
    taught.recognize(photo("rocket"))
    taught.recognize(photo("coffee"), keep=True)
    assert taught.questions() == []


def test_a_face_is_never_kept(agent):
    assert agent.recognize(photo("astronaut"), kind="face", keep=True).label is None
    assert agent.questions() == []


def test_a_face_in_a_kept_picture_is_blotted_out(agent):
    agent.recognize(photo("astronaut"), box=(60, 0, 400, 340), keep=True)
    kept = np.asarray(Image.open(io.BytesIO(agent.picture(agent.questions()[0].pictures[0]))))
    with pytest.raises(InputError, match="no face"):
        agent.recognize(kept, kind="face")


def test_one_answer_names_a_group(puzzled):
    questions = puzzled.questions()
    assert [len(each.sightings) for each in questions] == [4, 2]
    answered = puzzled.answer(questions[0].id, "rocket")
    assert (answered.named, answered.waiting) == (4, 2)
    assert puzzled.recognize(photo("rocket")).label == "rocket"
    puzzled.undo()
    assert puzzled.questions() == questions
    assert puzzled.recognize(photo("rocket")).label is None


def test_an_answer_settles_similar_sightings_without_learning_from_them(puzzled):
    question = puzzled.questions()[0]
    assert puzzled.answer(question, "rocket", only=question.sightings[:1]).resolved == 3
    assert len(puzzled.examples("rocket")) == 1
    assert len(puzzled.questions()) == 1


def test_a_group_can_be_split(puzzled):
    question = puzzled.questions()[0]
    puzzled.answer(question, {"rocket": question.sightings[:3], "tower": question.sightings[3:]})
    assert {each.label: each.episodes for each in puzzled.labels()} == {
        "cat": 1,
        "cup": 1,
        "rocket": 3,
        "tower": 1,
    }


def test_a_dismissed_thing_is_not_asked_about_again(puzzled):
    assert puzzled.answer(puzzled.questions()[0], dismiss=True).dismissed == 4
    puzzled.recognize(changed(photo("rocket"), 8), keep=True)
    assert [len(each.sightings) for each in puzzled.questions()] == [2]


def test_a_question_is_answered_once(puzzled):
    question = puzzled.questions()[0]
    with pytest.raises(InputError, match="label"):
        puzzled.answer(question)
    puzzled.answer(question, "rocket")
    for again in (question, question.id):
        with pytest.raises(NotFoundError):
            puzzled.answer(again, "tower")


def test_the_inbox_is_bounded(puzzled, monkeypatch):
    monkeypatch.setattr(limits, "INBOX_SIGHTINGS", 3)
    puzzled.recognize(photo("brick"), keep=True)
    assert sum(len(each.sightings) for each in puzzled.questions()) == 3
