import numpy as np
import pytest
from PIL import Image

from ostensive import Agent, InputError, LimitError, NotFoundError
from support import answers, changed, pan, photo, write_video

PROBES = [changed(photo(name), 3) for name in ("coffee", "chelsea", "rocket")]


def test_an_empty_memory_says_unknown(agent):
    seen = agent.recognize(photo("coffee"))
    assert (seen.label, seen.candidates) == (None, [])
    assert seen.novelty > seen.threshold


@pytest.mark.parametrize("seed", range(3))
def test_changed_views_are_recognised(taught, seed):
    assert taught.recognize(changed(photo("coffee"), seed)).label == "cup"
    assert taught.recognize(changed(photo("chelsea"), seed)).label == "cat"


@pytest.mark.parametrize("labels", [1, 2])
def test_walls_darkness_and_unrelated_things_are_unknown(agent, labels):
    for name in ("coffee", "chelsea")[:labels]:
        agent.teach(name, photo(name))
    familiar = agent.recognize(changed(photo("coffee"))).novelty
    flat = [np.full((240, 320, 3), level, np.uint8) for level in (0, 8, 128, 255)]
    for picture in [*flat, *map(photo, ("brick", "grass", "rocket", "motorcycle", "astronaut"))]:
        seen = agent.recognize(picture)
        assert seen.label is None
        assert seen.novelty > familiar
        assert len(seen.candidates) == labels


def test_identical_examples_do_not_make_it_brittle(agent):
    for _ in range(6):
        agent.teach("cup", photo("coffee"))
    seen = agent.recognize(changed(photo("coffee")))
    assert seen.label == "cup"
    assert np.isfinite([seen.novelty, seen.candidates[0].score]).all()


def test_a_long_clip_does_not_drown_a_short_one(agent, tmp_path):
    long = agent.teach("cup", write_video(tmp_path / "cup.mp4", pan(photo("coffee"), 1000, (160, 120))))
    agent.teach("cat", list(pan(photo("chelsea"), 3)))
    assert 1 < long.frames <= 16
    assert agent.recognize(changed(photo("chelsea"))).label == "cat"
    assert agent.recognize(photo("coffee")).label == "cup"


def test_near_duplicate_frames_are_dropped(agent):
    assert agent.teach("cup", [photo("coffee")] * 40).frames == 1


def test_a_box_picks_the_thing(agent):
    scene = np.hstack([photo("coffee")[:300], photo("chelsea")])
    assert agent.teach("cup", scene, box=(0, 0, 600, 300)).box == (0, 0, 600, 300)
    agent.teach("cat", scene, box=(600, 0, 1051, 300))
    assert agent.recognize(photo("chelsea")).label == "cat"
    assert agent.recognize(scene, box=(20, 0, 580, 300)).label == "cup"


def test_media_may_be_a_path_an_image_an_array_or_bytes(taught, tmp_path):
    image = Image.fromarray(photo("coffee"))
    image.save(path := tmp_path / "cup.png")
    forms = [path, str(path), image, photo("coffee"), photo("coffee") / 255, path.read_bytes(), [image]]
    results = answers(taught, forms)
    assert results == [results[0]] * len(forms)


def test_spellings_of_a_label_are_one_label(taught):
    assert taught.teach("  CUP ", changed(photo("coffee"))).label == "cup"
    assert [(each.label, each.episodes) for each in taught.labels()] == [("cat", 1), ("cup", 2)]


def test_undo_equals_never_having_taught(taught):
    before = answers(taught, PROBES)
    lesson = taught.teach("rocket", photo("rocket")).lesson
    assert answers(taught, PROBES) != before
    assert [(each.id, each.about) for each in taught.undo()] == [(lesson, ["rocket"])]
    assert answers(taught, PROBES) == before


def test_an_earlier_lesson_can_be_taken_back(taught, tmp_path):
    taught.teach("rocket", photo("rocket"))
    taught.undo(taught.recognize(photo("chelsea"), explain=True).nearest[0].lesson)
    with Agent(tmp_path / "other") as other:
        other.teach("cup", photo("coffee"))
        other.teach("rocket", photo("rocket"))
        assert answers(taught, PROBES) == answers(other, PROBES)


def test_a_restart_between_lessons_changes_nothing(taught, tmp_path):
    taught.teach("rocket", photo("rocket"))
    for label, name in [("cup", "coffee"), ("cat", "chelsea"), ("rocket", "rocket")]:
        with Agent(tmp_path / "restarted") as restarted:
            restarted.teach(label, photo(name))
    with Agent(tmp_path / "restarted") as restarted:
        assert answers(restarted, PROBES) == answers(taught, PROBES)


def test_its_own_guesses_are_never_learned(taught):
    before = answers(taught, PROBES)
    for picture in PROBES * 2:
        taught.recognize(picture, keep=True)
    assert answers(taught, PROBES) == before


def test_an_answer_explains_itself(taught, tmp_path):
    Image.fromarray(changed(photo("coffee"), 5)).save(path := tmp_path / "second.png")
    lesson = taught.teach("cup", path).lesson
    nearest = taught.recognize(path, explain=True).nearest
    assert [each.label for each in nearest] == ["cup", "cup", "cat"]
    assert (nearest[0].lesson, nearest[0].source) == (lesson, "second.png")
    assert nearest[0].similarity == pytest.approx(1, abs=0.01)
    assert taught.picture(nearest[0].picture).startswith(b"\xff\xd8")


def test_labels_report_held_out_accuracy_and_confusions(agent):
    for seed in range(3):
        agent.teach("cup", changed(photo("coffee"), seed))
        agent.teach("cat", changed(photo("chelsea"), seed))
    agent.teach("cat", changed(photo("coffee"), 9))
    agent.teach("rocket", photo("rocket"))
    reports = {each.label: (each.episodes, each.accuracy, each.confused_with) for each in agent.labels()}
    assert reports == {"cup": (3, 1, {}), "cat": (4, 0.75, {"cup": 1}), "rocket": (1, None, {})}
    assert [each.outlier for each in agent.examples("cat")] == [False, False, False, True]


def test_recall_moves_the_threshold(taught):
    thresholds = []
    for recall in (0.5, 0.9, 0.99):
        with Agent(taught.folder, recall=recall) as agent:
            thresholds.append(agent.recognize(photo("coffee")).threshold)
    assert thresholds[0] < thresholds[1] < thresholds[2]


@pytest.mark.parametrize(
    ("learner", "rejector"),
    [
        ("slda", "mahalanobis"),
        ("hil", "nearest"),
        ("odn", "triplet"),
        ("slda", "default"),
        ("default", "softmax"),
    ],
)
def test_the_papers_methods_can_be_the_agents(agent, learner, rejector):
    for seed in range(3):
        agent.teach("cup", changed(photo("coffee"), seed))
        agent.teach("cat", changed(photo("chelsea"), seed))
    with Agent(agent.folder, learner=learner, rejector=rejector) as other:
        assert other.recognize(changed(photo("chelsea"), 1)).candidates[0].label == "cat"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda agent: agent.teach(" ", photo("coffee")), InputError, "label is empty"),
        (lambda agent: agent.teach("x" * 201, photo("coffee")), LimitError, "200 characters"),
        (lambda agent: agent.teach("a\x1b[2J", photo("coffee")), InputError, "control character"),
        (lambda agent: agent.teach("cup", photo("coffee"), kind="thing"), InputError, "object, action, face"),
        (lambda agent: agent.teach("cup", []), InputError, "empty"),
        (lambda agent: agent.teach("cup", 7), InputError, "not int"),
        (lambda agent: agent.teach("cup", np.zeros((3, 50, 50))), InputError, "shape"),
        (lambda agent: agent.teach("cup", photo("coffee"), box=(9, 9, 1, 1)), InputError, "empty"),
        (
            lambda agent: agent.teach("cup", photo("coffee"), box=(900, 0, 990, 9)),
            InputError,
            "holds nothing",
        ),
        (lambda agent: agent.teach("wave", photo("coffee"), kind="action"), InputError, "action"),
        (lambda agent: agent.undo(99), NotFoundError, "no lesson 99"),
        (lambda agent: agent.picture(10**30), NotFoundError, "so large"),
        (lambda agent: Agent(agent.folder, recall=90), InputError, "between 0 and 1"),
        (lambda agent: Agent(agent.folder, learner="magic"), InputError, "no learner"),
    ],
)
def test_bad_arguments_name_the_cause_and_change_nothing(taught, call, error, cause):
    before = taught.lessons()
    with pytest.raises(error, match=cause):
        call(taught)
    assert taught.lessons() == before
