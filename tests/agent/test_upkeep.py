import pytest

from ostensive import Agent, InputError, NotFoundError
from support import answers, bytes_on_disk, changed, photo, save

CUP, CAT = photo("coffee"), photo("chelsea")
SAUCER = CUP[40:, 90:520]


def test_not_a_cup_holds_for_the_sighting_and_its_like(taught):
    assert taught.recognize(SAUCER).label == "cup"
    taught.correct("cup", SAUCER, negated=True)
    for sighting in (SAUCER, SAUCER[4:, 6:], (SAUCER * 0.9).astype("uint8")):
        seen = taught.recognize(sighting)
        assert (seen.label, seen.novelty > seen.threshold) == (None, True)
    assert taught.recognize(CUP).label == "cup"
    taught.undo()
    assert taught.recognize(SAUCER).label == "cup"


def test_a_correction_holds_against_many_examples(taught):
    for seed in range(6):
        taught.teach("cup", changed(CUP, seed))
    taught.correct("cat", SAUCER)
    assert [taught.recognize(each).label for each in (SAUCER, CUP, CAT)] == ["cat", "cup", "cat"]


def test_correcting_a_taught_picture_replaces_its_lesson(taught):
    taught.correct("mug", CUP)
    assert [each.label for each in taught.labels()] == ["cat", "mug"]
    assert taught.recognize(changed(CUP)).label == "mug"
    taught.undo()
    assert taught.recognize(changed(CUP)).label == "cup"


def test_the_later_word_stands(taught):
    taught.correct("cup", SAUCER, negated=True)
    taught.teach("cup", SAUCER)
    assert taught.recognize(SAUCER).label == "cup"
    taught.correct("cup", SAUCER, negated=True)
    assert taught.recognize(SAUCER).label is None


def test_an_episode_can_be_relabelled(taught):
    taught.correct("mug", episode=taught.examples("cup")[0].episode)
    assert taught.recognize(CUP).label == "mug"


def test_rename_holds_at_once_in_pictures_and_graph(taught):
    taught.hear("I like the cup", speaker="Wang")
    assert taught.rename("Cup", "mug").about == ["cup → mug"]
    assert taught.recognize(CUP).label == "mug"
    assert taught.hear("What does Wang like?").answers == ["mug"]
    taught.undo()
    assert taught.recognize(CUP).label == "cup"
    assert taught.hear("What does Wang like?").answers == ["cup"]


def test_rename_refuses_to_join_two_labels(taught):
    with pytest.raises(InputError, match="merge"):
        taught.rename("cup", "Cat")
    taught.rename("cup", "CUP")
    assert taught.recognize(CUP).label == "CUP"


def test_renaming_an_owner_renames_their_things(agent):
    agent.hear("I like tea", speaker="Wang")
    agent.teach("Wang's cup", CUP)
    agent.rename("wang", "Li")
    assert agent.recognize(CUP).label == "Li's cup"


def test_merge_and_its_undo(taught):
    before = answers(taught, [CUP, CAT])
    taught.merge("cup", "cat")
    assert [taught.recognize(each).label for each in (CUP, CAT)] == ["cat", "cat"]
    taught.undo()
    assert answers(taught, [CUP, CAT]) == before


def test_a_lesson_that_a_later_one_builds_on_stays(taught):
    first = taught.rename("cup", "mug")
    second = taught.rename("mug", "beaker")
    with pytest.raises(InputError, match=f"lesson {second.id} builds on"):
        taught.undo(first.id)


@pytest.mark.parametrize(
    "verb", [lambda a: a.rename("dog", "x"), lambda a: a.merge("cup", "dog"), lambda a: a.forget("dog")]
)
def test_unknown_names_are_reported(taught, verb):
    before = taught.lessons()
    with pytest.raises(NotFoundError, match="dog"):
        verb(taught)
    assert taught.lessons() == before


def test_forget_equals_never_having_taught(taught):
    before = answers(taught, [CUP, CAT, photo("rocket")])
    taught.teach("rocket", photo("rocket"))
    assert taught.forget("Rocket").episodes == 1
    assert answers(taught, [CUP, CAT, photo("rocket")]) == before


def test_forget_leaves_no_trace_in_any_file(taught, tmp_path):
    taught.recognize(changed(photo("rocket")), keep=True)
    sighting = taught.picture(taught.questions()[0].pictures[0])
    taught.teach("Quixle", save(tmp_path / "a.png", photo("rocket")))
    taught.rename("Quixle", "Zorblat")
    taught.teach("Zorblat's bike", photo("motorcycle"))
    mistake = taught.teach("Zorblat", save(tmp_path / "zorblat_2.png", changed(CAT)))
    taught.correct("cat", episode=mistake.episode)
    taught.hear("Zorblat likes tea", speaker="Li")
    pictures = [
        sighting,
        *(taught.picture(taught.examples(each)[0].picture) for each in ("Zorblat", "Zorblat's bike")),
    ]
    assert all(picture[-600:-500] in bytes_on_disk(taught.folder) for picture in pictures)

    with Agent(taught.folder) as bystander:
        bystander.recognize(CUP)
        taught.forget("zorblat")
        assert bystander.recognize(photo("rocket")).label is None
    left = bytes_on_disk(taught.folder)
    assert b"zorblat" not in left.lower()
    assert b"quixle" not in left.lower()
    assert not any(picture[-600:-500] in left for picture in pictures)
    assert [(each.label, each.episodes) for each in taught.labels()] == [("cat", 2), ("cup", 1)]


def test_undo_after_forget_takes_nothing_else(taught):
    taught.forget("cat")
    with pytest.raises(InputError, match="erases for good"):
        taught.undo()
    assert taught.recognize(CUP).label == "cup"
