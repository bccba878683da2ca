"""Words that a transcript may have spelled another way: "leak" for "leek", "Lee" for "Li"."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

_WORD = re.compile(r"[^\W\d_]+")
_SPELLED = re.compile(
    r"(?P<word>[^\W\d_]+)(?P<pause>[,.]|,? spelled|,? spelt)? (?P<letters>[A-Z](?:(?:[-.]|,? )[A-Z])+)(?![\w'-]),?"
)
# How like the letters the word must be. A few letters with no pause before them may be a word of their own.
_AFTER_A_PAUSE, _RUN_TOGETHER = 0.35, 0.75
_SAME_SOUNDS = (("ph", "f"), ("^kn", "n"), ("^wr", "r"), ("c(?=[eiy])|z", "s"), ("[cq]", "k"), ("x", "ks"))
_MOST_TRIALS = 6
_KNOWN_WORD_ADVANTAGE = 2.0
"""How much likelier a known word is than Whisper supposes, as a natural logarithm. Much more turns Tim into Tom."""


def as_spelled_out(text: str) -> str:
    """ "I am Tarek, T-A-R-I-Q" is "I am Tariq"."""

    def spelled(match: re.Match[str]) -> str:
        word, letters = match["word"], "".join(_WORD.findall(match["letters"])).lower()
        if SequenceMatcher(None, word.lower(), letters).ratio() < (
            _AFTER_A_PAUSE if match["pause"] or len(letters) > 3 else _RUN_TOGETHER
        ):
            return match[0]
        return letters if word.islower() else letters.title()

    return _SPELLED.sub(spelled, text)


def as_one_of(text: str, expected: Sequence[str]) -> str:
    """A lone word gives Whisper nothing to go on, so where a "no" is due, "now" is that."""
    words = _WORD.findall(text)
    alike = [each for each in expected if len(words) == 1 and _consonants(each) == _consonants(words[0])]
    return f"{alike[0]}." if alike else text


def respell(text: str, vocabulary: Sequence[str], log_likelihood: Callable[[str], float]) -> str:
    """Puts in known words with the same consonants, where the sound bears them out."""
    known = list(dict.fromkeys(word for entry in vocabulary for word in _WORD.findall(entry)))
    spelled = {word.lower() + ending for word in known for ending in ("", "s", "es")}
    by_sound: dict[str, list[str]] = {}
    for word in known:
        for form in (word, f"{word}s") if word.islower() else (word,):
            by_sound.setdefault(_consonants(form), []).append(form)
    # From the end, so that a replacement does not move the words that are still to be tried.
    trials = [
        (heard, [form for form in by_sound.get(_consonants(heard[0]), []) if len(form) > 1])
        for heard in reversed(list(_WORD.finditer(text)))
        if heard[0].lower() not in spelled and len(heard[0]) > 1
    ]
    trials_left = _MOST_TRIALS
    for heard, forms in trials:
        if forms := forms[:trials_left]:
            trials_left -= len(forms)
            before, after = text[: heard.start()], text[heard.end() :]
            options = {text: log_likelihood(text)}
            for form in forms:
                option = before + (form if before else form[0].upper() + form[1:]) + after
                options[option] = log_likelihood(option) + _KNOWN_WORD_ADVANTAGE
            text = max(options, key=options.__getitem__)
    return text


def _consonants(word: str) -> str:
    word = word.lower()
    for spelling, sound in _SAME_SOUNDS:
        word = re.sub(spelling, sound, word)
    return re.sub(r"(?<=.)[aeiouhwy]", "", re.sub(r"(.)\1", r"\1", re.sub("^[aeiou]", "a", word)))
