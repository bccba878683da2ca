import pytest

from ostensive import Agent, OstensiveError, limits
from puppet import act
from support import write_video

FPS = 15


def take(action, number=0):
    return list(act(action, number, fps=FPS))


@pytest.fixture
def coach(agent):
    for action in "wave", "squat":
        agent.teach(action, take(action), kind="action")
    return agent


def named(agent, action, **options):
    return agent.recognize(take(action, 1), kind="action", **options).label


def test_untaught_actions_before_the_same_camera_are_unknown(coach):
    shown = ["wave", "squat", "kick", "jumping jack", "swipe left"]
    assert [named(coach, action) for action in shown] == ["wave", "squat", None, None, None]


def test_an_unknown_action_is_asked_about_once_and_then_known(coach):
    assert named(coach, "kick", keep=True) is None
    (question,) = coach.questions()
    assert question.kind == "action"
    coach.answer(question, "kick")
    assert coach.recognize(take("kick", 2), kind="action").label == "kick"
    coach.undo()
    assert len(coach.questions("action")) == 1


def test_actions_are_corrected_renamed_and_forgotten(coach):
    coach.correct("greet", take("wave", 1), kind="action")
    assert named(coach, "wave") == "greet"
    coach.merge("greet", "wave")
    coach.rename("wave", "hello")
    assert named(coach, "wave") == "hello"
    coach.forget("hello")
    assert named(coach, "wave") is None
    assert [report.label for report in coach.labels("action")] == ["squat"]


def test_odn_can_be_the_agents_method(tmp_path):
    with Agent(tmp_path, learner="odn") as agent:
        for action in "wave", "squat", "kick":
            agent.teach(action, take(action), kind="action")
        assert named(agent, "squat") == "squat"


def test_media_without_movement_is_refused_and_nothing_is_lost(coach, tmp_path):
    pictures, lessons = take("kick"), coach.lessons()
    whole = write_video(tmp_path / "whole.mp4", pictures, FPS).read_bytes()
    for media, cause in [
        (pictures[0], "still picture"),
        (write_video(tmp_path / "one.mp4", pictures[:1]), "single frame"),
        (whole[: len(whole) // 2], "damaged"),
    ]:
        with pytest.raises(OstensiveError, match=cause):
            coach.teach("kick", media, kind="action")
        with pytest.raises(OstensiveError, match=cause):
            coach.recognize(media, kind="action", keep=True)
    assert (coach.lessons(), coach.questions()) == (lessons, [])


def test_a_recording_that_was_cut_off_is_read_as_far_as_it_goes(coach, tmp_path):
    whole = write_video(tmp_path / "whole.mkv", act("squat", 1, seconds=4, fps=FPS), FPS).read_bytes()
    assert coach.recognize(whole[: len(whole) * 2 // 3], kind="action").label == "squat"


def test_a_new_action_that_passes_for_a_taught_one_is_asked_about_when_it_recurs(coach):
    coach.teach("swipe left", take("swipe left"), kind="action")
    assert named(coach, "swipe right", keep=True) == "swipe left"
    assert coach.questions() == []
    for number in 0, 3, 4:
        assert coach.recognize(take("swipe right", number), kind="action", keep=True).label == "swipe left"
    (question,) = coach.questions()
    assert question.suggestion == "swipe left"
    coach.answer(question, "swipe right")
    assert coach.recognize(take("swipe right", 2), kind="action").label == "swipe right"


def test_a_doubtful_sighting_never_pushes_an_unknown_one_out(coach, monkeypatch):
    monkeypatch.setattr(limits, "INBOX_SIGHTINGS", 1)
    coach.teach("swipe left", take("swipe left"), kind="action")
    named(coach, "kick", keep=True)
    questions = coach.questions()
    named(coach, "swipe right", keep=True)
    assert coach.questions() == questions != []
