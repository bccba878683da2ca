"""The words of replies, and what a caller can learn of an utterance before anything is stored."""

import pytest

from ostensive.language.understanding import understand


@pytest.mark.parametrize(
    ("turns", "text"),
    [
        (["I love apples and I have two dogs"], "Got it: Wang loves apples and has two dogs."),
        (["Anna sold her bike"], "Got it: Anna sold her bike."),
        (["Li and Tom are friends"], "Got it: Li and Tom are friends."),
        (["My keys are under the sofa", "Where are my keys?"], "Your keys are under the sofa."),
        (["Li likes tea", "Tom likes tea", "Who likes tea?"], "Li and Tom like tea."),
        (["Li hates tea", "Does Li like tea?"], "No, Li hates tea."),
        (
            ["Li is my sister", "Mei is my sister", "How many sisters do I have?"],
            "Two. Li and Mei are your sisters.",
        ),
        (["Li used to live in Rome", "Where is Li?"], "I don't know."),
        (["The pen is not in the box", "Where is the pen?"], "I only know that the pen is not in the box."),
        (["Li likes tea", "Who told you that?"], 'Wang told me: "Li likes tea".'),
        (["What do you know about Li?"], "I don't know anything about Li."),
        (["She likes tea"], 'I don\'t know who "she" refers to.'),
        (["The of and"], "I didn't understand \"The of and\", so I haven't kept it."),
    ],
)
def test_replies_are_plain_sentences(agent, turns, text):
    assert [agent.hear(each, speaker="Wang") for each in turns][-1].text == text


@pytest.mark.parametrize(
    ("text", "name", "sort", "pointer", "negated"),
    [
        ("This is an apple", "apple", "object", "this", False),
        ("these are my keys", "key", "object", "this", False),
        ("This is a bag of milk", "bag of milk", "object", "this", False),
        ("No, that's a pear", "pear", "object", "this", False),
        ("this is not a mug", "mug", "object", "this", True),
        ("It's a pear, not an apple", "pear", "object", "it", False),
        ("This is waving", "waving", "action", "this", False),
        ("this is standing up", "standing up", "action", "this", False),
        ("It is jumping", "jumping", "action", "it", False),
        ("This is Li", "Li", "person", "this", False),
        ("this is my friend Tom", "Tom", "person", "this", False),
        ("a pear", "pear", "object", "", False),
    ],
)
def test_a_naming_is_found(text, name, sort, pointer, negated):
    (naming,) = understand(text).namings
    assert (naming.name, naming.sort, naming.pointer, naming.negated) == (name, sort, pointer, negated)


@pytest.mark.parametrize(
    "text", ["This is red", "This is mine", "That's great", "Is this a mug?", "this is plastic"]
)
def test_a_description_names_nothing(text):
    assert understand(text).namings == ()


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("What is this?", "what"),
        ("who's that", "who"),
        ("Whose mug is this?", "whose"),
        ("who am i", "me"),
        ("What colour is this?", None),
    ],
)
def test_questions_of_sight(text, asks):
    assert understand(text).asks == asks


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I am Wang", "Wang"),
        ("hi my name's jian", "Jian"),
        ("call me Dr. Chen", "Dr Chen"),
        ("I am tired", None),
        ("I'm Chinese", None),
        ("I am not Li", None),
    ],
)
def test_introductions(text, name):
    assert understand(text).introduces == name
