"""Text to sentences of tokens: contractions opened, fillers dropped, fixed phrases and numbers joined."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ostensive.language import dictionary, wordlists
from ostensive.language.function_words import FUNCTION_WORDS


class Token(NamedTuple):
    """`word` is in lower case and standard spelling. `capital` is set where the capital suggests a name."""

    word: str
    surface: str
    capital: bool = False


class Sentence(NamedTuple):
    text: str
    tokens: tuple[Token, ...]
    has_question_mark: bool


_PLAIN = str.maketrans("\u2018\u2019\u02bc`\u00b4\u201c\u201d\u2013\u2014", "'''''\"\"\u2014\u2014")
_ABBREVIATION = "".join(rf"(?<!\b{title})" for title in ("mr", "mrs", "ms", "dr", "prof", "st", r"\.[a-z]"))
_SENTENCE_END = re.compile(rf"(?:[?!;\n]|{_ABBREVIATION}\.(?!(?-i:[a-z0-9])))[\s.?!]*", re.IGNORECASE)
_TOKEN = re.compile(
    r"""(?<=\s)"(?P<title>[^"]{1,60})" | (?P<pause>[,:()\u2014]|\s-+\s)
    | [$\u00a3\u20ac+]?\w+(?:(?:[-'.@/&+]|(?<=\d)[:,](?=\d))\w+)*(?:(?<=s)'(?!\w)|[%+\#]+)? | [&=*<>{}\[\]|\\]""",
    re.VERBOSE,
)
_EMOTICON = re.compile(r"(?<!\S)(?:[:;]\s?-?[()DPp]|<3)(?!\S)")
_CLITIC = re.compile(r"(.+?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=s)')", re.IGNORECASE)
_CLITIC_WORDS = {
    "n't": "n't",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "'": "'s",
}
_TIME_DETERMINERS = wordlists.words("every each last next this all these most one that")
_PHRASES = {word for word in (*FUNCTION_WORDS, *wordlists.JOKES, *wordlists.CONDITIONS) if " " in word}
_LONGEST_PHRASE = max(phrase.count(" ") + 1 for phrase in _PHRASES)
_ASIDES = re.compile(r"(?:^|,)\s*(?:you know|i mean|you see|like)\s*(?:,|$)|^i mean\b", re.IGNORECASE)
_LOST_APOSTROPHE = re.compile(
    r"(?:(?<=\bi) (?=(?:m|ve|ll)\b)|(?<=[a-z]{2}n) (?=t\b(?![ -]shirt))|(?<=[a-z]t) (?=s\b))", re.IGNORECASE
)
COMMA = Token(",", ",")


def sentences(text: str) -> Iterator[Sentence]:
    text = _EMOTICON.sub(".", unicodedata.normalize("NFKC", text.translate(_PLAIN)))
    start = 0
    for end in (*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)):
        said, start = text[start:end], end
        if said.strip(" \t\r\n.?!;"):
            yield Sentence(" ".join(said.split()), _tokens(said), "?" in said)


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[$\u00a3\u20ac+]?\d[\d .,:/-]*%?", word))


def _tokens(sentence: str) -> tuple[Token, ...]:
    plain = _LOST_APOSTROPHE.sub("'", _ASIDES.sub(", ", sentence.strip(" \t\r\n.?!;")))
    tokens = _with_capitals(list(_split(plain)))
    return tuple(_repaired(_joined(_without_noise(tokens))))


def _split(sentence: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(sentence):
        surface = match["title"] or match[0]
        if match["pause"]:
            yield COMMA
        elif match["title"] and " " in surface:
            yield Token(f'"{surface.lower()}"', surface.strip(" ,."), True)
        elif opened := wordlists.CONTRACTIONS.get(surface.lower()):
            yield from (Token(word, word) for word in opened.split())
        else:
            clitic = _CLITIC.fullmatch(surface)
            stem = clitic[1] if clitic else surface
            is_shouted = len(stem) > 3 and stem.isupper() and bool(dictionary.lemmas(stem.lower()))
            yield Token(
                wordlists.SPELLINGS.get(stem.lower(), stem.lower()),
                stem,
                stem[0].isupper() and not is_shouted,
            )
            if clitic:
                word = _CLITIC_WORDS.get(clitic[2].lower(), "'s")
                yield Token(word, word)


def _with_capitals(tokens: list[Token]) -> list[Token]:
    """Keeps only the capitals that say something: not those of shouting, Title Case or a first word."""
    words = [
        token for token in tokens if token.surface.isalpha() and token.word not in _CLITIC_WORDS.values()
    ]
    if (
        len(words) > 1
        and all(token.surface[0].isupper() for token in words)
        and any(_is_verb(token.word) for token in words)
    ):
        return [token._replace(surface=token.surface.lower(), capital=False) for token in tokens]
    if tokens and tokens[0].capital and dictionary.lemmas(tokens[0].word) and not _starts_with_name(tokens):
        return [tokens[0]._replace(surface=tokens[0].surface.lower(), capital=False), *tokens[1:]]
    return tokens


def _is_verb(word: str) -> bool:
    return any(
        lemma in wordlists.COMMON_VERBS or lemma == "be" for lemma, _ in dictionary.verb_readings(word)
    )


def _starts_with_name(tokens: list[Token]) -> bool:
    """Whether an ordinary word is used as a name: "Hunter likes tea", "Will and Li are friends"."""
    first, second, third = (*tokens, COMMA, COMMA)[:3]
    if first.word in FUNCTION_WORDS and first.word not in ("will", "may"):
        return False
    if dictionary.singular(first.word) != first.word or first.word.endswith("ing"):
        return first.word in wordlists.FIRST_NAMES
    if first.word in ("will", "may"):
        return _is_verb(second.word) or second.word in ("'s", "and")
    follows_as_verb = (
        second.word not in ("is", "was", "means")
        and second.word.endswith(("s", "ed"))
        and _is_verb(second.word)
    )
    beside_name = (second.word == "and" and third.capital) or (second.capital and not _is_verb(first.word))
    return follows_as_verb or beside_name or second.word == "'s" or first.word in wordlists.FIRST_NAMES


def _without_noise(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    after_filler = False
    for token in tokens:
        last = kept[-1].word if kept else ","
        if token.word in wordlists.FILLERS and not (token.capital and kept):
            # "I, um, like tea" has no real pause.
            kept, after_filler = kept[:-1] if kept and last == "," else kept, True
        elif token is COMMA and after_filler:
            after_filler = False
        elif token.word in ("and", "but", "or", "nor") and kept and last == ",":
            kept[-1] = token
        elif token.word != last or (last not in FUNCTION_WORDS or last in ("do", "had", "that", "her")):
            kept.append(token)  # anything but a stutter
            after_filler = False
    return kept[:-1] if kept and kept[-1] is COMMA else kept


def _joined(tokens: list[Token]) -> list[Token]:
    joined, position = [], 0
    while position < len(tokens):
        size, word = _phrase_at([token.word for token in tokens[position : position + 12]])
        run = tokens[position : position + size]
        surface = " ".join(token.surface for token in run)
        joined.append(run[0] if size == 1 and word == run[0].word else Token(word, surface))
        position += size
    return joined


def _phrase_at(words: list[str]) -> tuple[int, str]:
    """How many of the first words make one token, and its word."""
    for size in range(min(_LONGEST_PHRASE, len(words)), 1, -1):
        if (phrase := " ".join(words[:size])) in _PHRASES:
            return size, phrase
    if (
        words[0] in _TIME_DETERMINERS
        and words[1:]
        and words[1] not in ("may", "am", "march", "second", "fall")
        and dictionary.singular(words[1]) in wordlists.TIME_NOUNS
    ):
        return 2, " ".join(words[:2])
    size = next((index for index, word in enumerate(words) if not is_number(word)), len(words))
    if size:
        return size, " ".join(words[:size])
    total = 0
    for word in words:
        parts = [wordlists.NUMBERS.get(part, -1) for part in word.split("-")]
        if min(parts) < 0 or (size and sum(parts) < 100 and (total % 10 or total < 20)):
            break
        total, size = max(total, 1) * parts[0] if parts[0] >= 100 else total + sum(parts), size + 1
    return (size, str(total)) if size and (size, total) != (1, 1) else (1, words[0])


def _repaired(tokens: list[Token]) -> Iterator[Token]:
    """Puts back the apostrophes that typing leaves out: "my sisters dog", "its red"."""
    for before, token, after in zip([COMMA, *tokens], tokens, [*tokens[1:], COMMA], strict=False):
        stem = token.word[:-1]
        if token.word == "its" and (after.word in FUNCTION_WORDS or not _is_noun(after.word)):
            yield from (Token("it", "it"), Token("is", "is"))
        elif (
            token.word == "names" and before.word in ("my", "his", "her") and after.word not in FUNCTION_WORDS
        ):
            yield from (Token("name", "name"), Token("is", "is"))
        elif token.word.endswith("s") and _lacks_apostrophe(stem, token.word, after.word):
            yield from (Token(stem, token.surface[:-1], token.capital), Token("'s", "'s"))
        else:
            yield token


def _is_noun(word: str) -> bool:
    return "NOUN" in dictionary.lemmas(word) and word not in wordlists.ADJECTIVES


def _lacks_apostrophe(stem: str, word: str, following: str) -> bool:
    if word in wordlists.FIRST_NAMES or word in FUNCTION_WORDS:
        return False
    can_own = stem in wordlists.FIRST_NAMES or stem in wordlists.PEOPLE or stem in wordlists.PETS
    if following in ("name", "names", "favourite"):
        return can_own or dictionary.singular(word) == stem
    is_thing = _is_noun(following) and following not in FUNCTION_WORDS and not _is_verb(following)
    return (
        can_own
        and is_thing
        and (
            stem in wordlists.FIRST_NAMES
            or not dictionary.verb_readings(following)
            or following in wordlists.PETS
        )
    )
