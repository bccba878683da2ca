"""Spoken turns, with synthesised voices."""

import numpy as np
import pytest
from scenes import MAN, WOMAN, astronaut, portrait, scene, triples, write_sound

from ostensive.media.audio import RATE
from ostensive.media.pictures import read_picture
from support import photo


def test_the_papers_case_study(agent, dataset, tmp_path):
    """Section 4.4 of DTMAL. The text gives the second to fourth steps in words, and the others only in outline."""
    faces, grocery = dataset("faces"), dataset("grocery")
    apples = [read_picture(path) for path in sorted(grocery.glob("train/Granny-Smith/*"))[:2]]
    for label, name in ("book", "page"), ("bottle", "rocket"), ("keyboard", "brick"):
        agent.teach(label, photo(name))
    agent.hear("I am Jian", scene=portrait(faces, 1))

    def turn(voice, words, *shown):
        return agent.hear(audio=write_sound(tmp_path / "turn.wav", voice.say(words)), scene=scene(*shown))

    assert turn(MAN, "I am Wang.", portrait(faces, 0)).taught == ["Wang"]
    assert triples(turn(MAN, "I like music.", portrait(faces, 0, 1)).facts) == [("Wang", "like", "music")]
    assert turn(MAN, "This is an apple.", portrait(faces, 0, 1), apples[0]).taught == ["apple"]
    assert triples(turn(WOMAN, "I like this.", portrait(faces, 1, 1), apples[1]).facts) == [
        ("Jian", "like", "apple")
    ]
    assert turn(MAN, "Who likes this?", portrait(faces, 0, 2), apples[1]).answers == ["Jian"]
    assert agent.picture(agent.examples("apple")[0].picture).startswith(b"\xff\xd8")


@pytest.mark.parametrize("argument", ["scene", "audio"])
def test_a_video_of_someone_talking_is_a_whole_interaction(agent, tmp_path, argument):
    pictures = [scene(astronaut(), photo("coffee"))] * 8
    video = write_sound(
        tmp_path / "talk.mp4", WOMAN.say("My name is Mary. This is my cup."), "aac", pictures=pictures
    )
    reply = agent.hear(**{argument: video})
    assert ("Mary", "own", "cup") in triples(reply.facts)
    assert agent.recognize(astronaut(), kind="face").label == "Mary"
    assert agent.recognize(photo("coffee")).label == "cup"


def test_known_labels_bias_the_transcript(agent):
    sound = MAN.say("Who likes Priya?")
    agent.teach("Preeya", astronaut(), kind="face")
    assert "Preeya" in agent.hear(audio=sound).transcript


@pytest.mark.parametrize(("reply", "stored"), [("Yes.", [("Wang", "like", "cat")]), ("No.", [])])
def test_an_unsure_transcript_is_confirmed_and_not_stored(taught, monkeypatch, reply, stored):
    monkeypatch.setattr("ostensive.perception.speech.SURE", 1.0)
    asked = taught.hear(audio=MAN.say("I like this."), scene=photo("chelsea"), speaker="Wang")
    assert (asked.text, taught.facts()) == ('Did you say "I like this"?', [])
    taught.hear(audio=MAN.say(reply))
    assert triples(taught.facts()) == stored


def test_garbled_speech_stores_nothing(agent):
    backwards = WOMAN.say("Mary likes green apples and Tom owns a bicycle.")[::-1]
    assert agent.hear(audio=backwards, speaker="Wang").facts == []


@pytest.mark.parametrize("name", ["silence", "nothing", "hiss", "rumble", "beeps"])
def test_silence_and_noise_give_no_words_and_no_fact(agent, name):
    noise, time = np.random.default_rng(0).normal(size=3 * RATE), np.arange(3 * RATE) / RATE
    sounds = {
        "silence": 0 * noise,
        "nothing": noise[:0],
        "hiss": 0.2 * noise,
        "rumble": np.cumsum(noise) / 400,
        "beeps": np.sin(2 * np.pi * 440 * time) * (time % 0.5 < 0.25),
    }
    assert agent.hear(audio=sounds[name], speaker="Wang").transcript == ""
    assert agent.lessons() == []
