"""Parts of speech and inflection, from lemminflect's tables and, for words that they lack, from shape."""

import re
from functools import lru_cache
from typing import Literal

from ostensive.language import wordlists

Form = Literal["VB", "VBZ", "VBD", "VBN", "VBG"]
_FORMS: tuple[Form, ...] = ("VB", "VBZ", "VBD", "VBN", "VBG")
_SUFFIXES: dict[str, tuple[Form, ...]] = {"s": ("VBZ",), "ed": ("VBD", "VBN"), "ing": ("VBG",)}
_IRREGULAR_PLURALS = {"person": "people", "child": "children", "fish": "fish", "foot": "feet"}
_IRREGULAR_SINGULARS = {plural: one for one, plural in _IRREGULAR_PLURALS.items()}
_remembered = lru_cache(maxsize=20_000)


@_remembered
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The lemmas of a lower-case word under each of NOUN, VERB, ADJ and ADV that it can be."""
    import lemminflect

    found = lemminflect.getAllLemmas(word)
    if word in wordlists.NOUNS or word in wordlists.PEOPLE:
        found.setdefault("NOUN", (word,))
    if word in wordlists.ADJECTIVES:
        found.setdefault("ADJ", (word,))
    return found


@_remembered
def is_listed_name(word: str) -> bool:
    import lemminflect

    return word in wordlists.FIRST_NAMES or bool(lemminflect.getAllLemmas(word, "PROPN"))


@_remembered
def inflect(lemma: str, tag: str) -> str:
    import lemminflect

    forms = lemminflect.getInflection(lemma, tag) if lemma.isascii() and lemma.isalpha() else ()
    return forms[0] if forms else lemma


@_remembered
def verb_readings(word: str) -> tuple[tuple[str, Form], ...]:
    """Each verb that `word` is a form of, with the form."""
    import lemminflect

    return tuple(
        (lemma, form)
        for lemma in lemmas(word).get("VERB", ())
        for form in _FORMS
        if word in lemminflect.getInflection(lemma, form) or (word, form) in ((lemma, "VB"), ("got", "VBN"))
    )


@_remembered
def guessed_verb_readings(word: str) -> tuple[tuple[str, Form], ...]:
    """The same for a word that the tables do not have as a verb, going by its ending."""
    import lemminflect

    for suffix, forms in _SUFFIXES.items():
        if re.fullmatch(f"[a-z]{{3,}}{suffix}", word) and not word.endswith("ss"):
            lemma = lemminflect.getLemma(word, "VERB")[0]
            return tuple((lemma, form) for form in forms)
    return ((word, "VB"),)


def possible_verbs(word: str) -> list[str]:
    return [lemma for lemma, _ in verb_readings(word) or guessed_verb_readings(word)]


def is_common_verb(word: str) -> bool:
    return any(lemma in wordlists.COMMON_VERBS for lemma, _ in verb_readings(word))


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def name_cased(word: str) -> str:
    """ "Anne-Marie", "O'Brien", "McDonald"."""
    return re.sub(r"(^|-|(?<=^[od])'|(?<=^mc))(\w)", lambda start: start[1] + start[2].upper(), word)


def is_mass_noun(noun: str) -> bool:
    """Whether it goes without "a", as "music" does."""
    return noun in wordlists.MASS_NOUNS or (
        "NOUN" in lemmas(noun) and inflect(noun, "NNS") == noun and noun not in ("fish", "sheep")
    )


def singular(word: str) -> str:
    """The singular of a lower-case noun; a word that is no plural comes back as it is."""
    if word in _IRREGULAR_SINGULARS or word in wordlists.ALWAYS_PLURAL:
        return _IRREGULAR_SINGULARS.get(word, word)
    if found := lemmas(word):
        nouns = found.get("NOUN", (word,))
        plurals = [noun for noun in nouns if noun != word]
        # The tables also list spelling variants and Latin singulars under a noun.
        return plurals[0] if plurals and (word.endswith(("s", "men")) or word not in nouns) else word
    if re.fullmatch(r"[\w-]{2,}[^\Wsuia]s", word) and not is_listed_name(word):
        return word[:-2] if word.endswith(("ches", "shes", "xes", "sses")) else word[:-1]
    return word


def plural(name: str) -> str:
    """The plural of a name of one or more words: "Wang's keys", "bags of milk"."""
    first, of, rest = name.partition(" of ")
    before, space, noun = first.rpartition(" ")
    if noun not in wordlists.ALWAYS_PLURAL:
        many = _IRREGULAR_PLURALS.get(noun) or inflect(noun, "NNS")
        noun = many if many != noun or noun.endswith(("s", "sheep", "deer")) else f"{noun}s"
    return f"{before}{space}{noun}{of}{rest}"


def singular_name(name: str) -> str:
    """A label as the graph names it: "keys" is "key", and "James" stays."""
    first, of, rest = name.partition(" of ")
    before, space, noun = first.rpartition(" ")
    return f"{before}{space}{singular(noun) if noun.islower() else noun}{of}{rest}"
