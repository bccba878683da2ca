import numpy as np
import pytest
from scenes import MAN, WOMAN

from ostensive.errors import ModelError
from ostensive.media.audio import RATE
from ostensive.perception.microphone import until_pause
from ostensive.perception.speech import Transcriber
from ostensive.perception.speech_spelling import as_one_of, as_spelled_out, respell
from ostensive.perception.whisper import converted


@pytest.fixture(scope="module")
def transcriber():
    return Transcriber()


def silence(seconds):
    return np.zeros(seconds * RATE, np.float32)


@pytest.mark.parametrize("volume", [1, 0.004])
def test_speech_is_heard_loud_or_quiet(transcriber, volume):
    heard = transcriber.transcribe(volume * WOMAN.say("This is an apple."))
    assert (heard.text, heard.sure) == ("This is an apple.", True)


def test_sentences_far_apart_are_all_heard(transcriber):
    sound = np.concatenate([WOMAN.say("This is an apple."), silence(40), MAN.say("I like music.")])
    assert transcriber.transcribe(sound).text.rstrip(".") == "This is an apple. I like music"


def test_a_huge_or_odd_vocabulary_does_no_harm(transcriber):
    vocabulary = ["<|endoftext|>", "<|fr|>", "🍐", *(f"label {number}" for number in range(5000))]
    assert (
        transcriber.transcribe(WOMAN.say("This is an apple."), vocabulary)
        .text.lower()
        .startswith("this is an apple")
    )


def test_a_known_word_does_not_displace_one_that_was_clearly_said(transcriber):
    assert transcriber.transcribe(MAN.say("I like the lake."), ["leek"]).text == "I like the lake."


def test_a_known_spelling_wins_only_where_the_sound_bears_it_out():
    likelihoods = {"Lee likes leaks.": -1, "Lee likes leeks.": -2, "Li likes leeks.": -9}
    assert (
        respell("Lee likes leaks.", ["Li", "leek"], lambda text: likelihoods.get(text, -50))
        == "Lee likes leeks."
    )


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("I am Tarek, T-A-R-I-Q.", "I am Tariq."),
        ("Lee, L I, likes tea.", "Li likes tea."),
        ("It's a leak, spelled L-E-E-K.", "It's a leek."),
        ("I like music, R-A-P.", "I like music, R-A-P."),
        ("I am Olga O.L.G.A.", "I am Olga."),
        ("I use U.S.B.", "I use U.S.B."),
        ("Hi, I am Li.", "Hi, I am Li."),
    ],
)
def test_a_word_that_is_spelled_out_replaces_what_was_heard(heard, meant):
    assert as_spelled_out(heard) == meant


def test_a_lone_word_is_taken_for_the_reply_that_it_sounds_like():
    heard = ["Now.", "Know", "Now I see.", "Tea."]
    assert [as_one_of(each, ["Yes", "No"]) for each in heard] == ["No.", "No.", "Now I see.", "Tea."]


def test_a_name_is_heard_as_it_is_spelled(transcriber):
    assert transcriber.transcribe(WOMAN.say("My name is Leila, L, E, I, L, A.")).text == "My name is Leila."


def test_a_model_folder_is_used_or_named(tmp_path):
    folder = converted("openai/whisper-base")
    assert converted(folder) == folder
    with pytest.raises(ModelError, match="has no"):
        Transcriber(tmp_path).transcribe(WOMAN.say("This is an apple."))


@pytest.mark.parametrize("words", ["This is an apple.", ""])
def test_listening_ends_at_a_pause_or_when_nobody_speaks(words):
    speech = WOMAN.say(words) if words else silence(0)
    live = np.concatenate([silence(2), speech, silence(30)])
    heard = until_pause(np.array_split(live, len(live) // 4000), patience=3)
    assert 2 * RATE + len(speech) <= len(heard) <= 4 * RATE + len(speech)
