"""Text to sentences of tokens: contractions opened, fillers dropped, fixed phrases and numbers joined."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ostensive.language import dictionary, wordlists
from ostensive.language.lexicon.closed_class import FUNCTION_WORDS


class Token(NamedTuple):
    """`word` is in lower case and standard spelling. `capital` is set where the capital suggests a name."""

    word: str
    surface: str
    capital: bool = False


class Sentence(NamedTuple):
    text: str
    tokens: tuple[Token, ...]
    has_question_mark: bool


COMMA = Token(",", ",")

_PLAIN = str.maketrans("\u2018\u2019\u02bc`\u00b4\u201c\u201d\u2013", "'''''\"\"\u2014")
_EMOTICON = re.compile(r"(?<!\S)(?:[:;]\s?-?[()DPp]|<3)(?!\S)")
# "I like tea, you?" hands the question back, as a sentence of its own.
_HANDING_BACK = re.compile(
    r"(?i)^((?:[^.?!]*\s)?(?:i|my)\b[^.?!]*?)(?:(?:,|\sand|\sare)\s+(?:you|u)\s*\?|\sdo (?:you|u)\s*\??)$"
)
_ABBREVIATION = "".join(rf"(?<!\b{title})" for title in ("mr", "mrs", "ms", "dr", "prof", "st", r"\.[a-z]"))
_SENTENCE_END = re.compile(rf"(?i)(?:[?!;\n]|{_ABBREVIATION}\.(?!(?-i:[a-z0-9]|[A-Z]\.)))[\s.?!]*")
_ASIDE = re.compile(
    r"(?i)(?:^|,)\s*(?:you know|i mean|you see|like|however|of course)\s*(?:,|$)|^i mean\b(?=(?:\s+\S+){3})"
)
# An aside after a word that cannot end a sentence makes no pause.
_HESITATION = re.compile(
    r"(?i)\b((?:like|love|hate|enjoy|want|need|own)s?|has|have|is|in|on|a|the), (?:you know|like),(?! i\b)"
)
# Some keyboards and corpora leave a space for an apostrophe: "i m", "isn t", "that s".
_LOST_APOSTROPHE = re.compile(
    r"(?i)(?<=\bi) (?=(?:m|ve|ll)\b)|(?<=[a-z]{2}n) (?=t\b(?![ -]shirt))|(?<=[a-z]t) (?=s\b)"
)
_SOFTENER = re.compile(r"(?i)(\b(?:i|we|they|you|s?he|am|is|are|just)|'m|'s|'re) (?:kind|sort) of\b")
_CALLING_IN = re.compile(r"(?i)(^|, |\b(?:hi|hey|hello) )(?:it'?s )?(\w+) here(?= ?,|$)")
_IDIOMS = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in wordlists.IDIOMS.items()]
_TOKEN = re.compile(
    r"""(?<=\s)"(?P<title>[^"\w]*\w[^"]{0,60})"
    | (?P<pause>[,:()\u2014]|\s-+\s)
    | [$\u00a3\u20ac+]?\w+ (?:(?:[-'.@/&+]|(?<=\d)[:,](?=\d))\w+)* (?:(?<=s)'(?!\w)|[%+\#]+)?
    | [&=*<>{}\[\]|\\]""",
    re.VERBOSE,
)
_CLITICS = {
    "n't": "n't",
    "'s": "'s",
    "'": "'s",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
}
_CLITIC = re.compile(r"(?i)(.+?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=s)')")
_TIME_DETERMINERS = wordlists.words("every each last next this all these most one that")
_ARTICLES = wordlists.words("my your his her our their the a 's best older younger little big")
_PHRASES = {word for word in (*FUNCTION_WORDS, *wordlists.JOKES, *wordlists.CONDITIONS) if " " in word}
_OPENINGS = wordlists.INTERJECTIONS | wordlists.REACTIONS | {",", "and", "but"}
_LONGEST_PHRASE = max(phrase.count(" ") + 1 for phrase in _PHRASES)
_LONGEST_NUMBER = 12


def sentences(text: str) -> Iterator[Sentence]:
    text = _EMOTICON.sub(".", unicodedata.normalize("NFKC", text.translate(_PLAIN)))
    start = 0
    for end in (*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)):
        said, start = " ".join(text[start:end].split()), end
        if handing_back := said.lower().rstrip(" ?").endswith("u") and _HANDING_BACK.match(said):
            yield Sentence(said, _tokens(handing_back[1]), has_question_mark=False)
        elif said.strip(" .?!;"):
            yield Sentence(said, _tokens(said), "?" in said)


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[$\u00a3\u20ac+]?\d[\d .,:/-]*%?", word))


def _tokens(sentence: str) -> tuple[Token, ...]:
    plain = _HESITATION.sub(r"\1", _SOFTENER.sub(r"\1", sentence.strip(" .?!;")))
    plain = _LOST_APOSTROPHE.sub("'", _ASIDE.sub(", ", plain))
    plain = _CALLING_IN.sub(_as_introduction, plain)
    for idiom, plainly in _IDIOMS:
        plain = idiom.sub(plainly, plain)
    return tuple(_with_apostrophes(_with_lists(_joined(_without_noise(_with_capitals(list(_split(plain))))))))


def _as_introduction(said: re.Match[str]) -> str:
    """ "Tom here", but not "cold here"."""
    return f"{said[1]}I am {said[2]}" if said[2].lower() in wordlists.FIRST_NAMES else said[0]


def _plain(*words: str) -> list[Token]:
    return [Token(word, word) for word in words]


def _split(sentence: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(sentence):
        surface = (match["title"] or match[0]).strip(" ,.")
        if match["pause"]:
            yield COMMA
        elif match["title"] and " " in surface:
            yield Token(f'"{surface.lower()}"', surface, capital=True)
        elif opened := wordlists.CONTRACTIONS.get(surface.lower()):
            yield from _plain(*opened.split())
        else:
            clitic = _CLITIC.fullmatch(surface)
            stem = clitic[1] if clitic else surface
            is_shouted = len(stem) > 3 and stem.isupper() and bool(dictionary.lemmas(stem.lower()))
            yield Token(
                wordlists.SPELLINGS.get(stem.lower(), stem.lower()),
                stem,
                stem[0].isupper() and not is_shouted,
            )
            yield from _plain(_CLITICS[clitic[2].casefold()]) if clitic else ()


def _with_capitals(tokens: list[Token]) -> list[Token]:
    """Keeps only the capitals that say something: not those of shouting, Title Case or a first word."""

    def lowered(token: Token) -> Token:
        return token._replace(surface=token.surface.lower(), capital=False)

    words = [each for each in tokens if each.surface.isalpha() and each.surface not in _CLITICS.values()]
    is_all_capitals = len(words) > 1 and all(each.surface[0].isupper() for each in words)
    if is_all_capitals and any(_is_verb(each.word) for each in words):
        return [lowered(each) for each in tokens]
    is_ordinary = tokens and (dictionary.lemmas(tokens[0].word) or tokens[0].word in FUNCTION_WORDS)
    if is_ordinary and tokens[0].capital and not _starts_with_name(*(*tokens, COMMA, COMMA)[:3]):
        return [lowered(tokens[0]), *tokens[1:]]
    return tokens


def _is_verb(word: str) -> bool:
    return dictionary.is_common_verb(word) or word in ("is", "are", "am", "was", "were")


def _starts_with_name(first: Token, second: Token, third: Token) -> bool:
    """Whether an ordinary word is used as a name: "Hunter likes tea", "Will and Li are friends"."""
    if first.word in wordlists.FIRST_NAMES:
        return True
    if first.word in FUNCTION_WORDS:
        return first.word in ("will", "may") and (_is_verb(second.word) or second.word in ("'s", "and"))
    if (
        dictionary.singular(first.word) != first.word
        or first.word.endswith("ing")
        or dictionary.is_mass_noun(first.word)
    ):
        return False
    acts = (
        dictionary.is_common_verb(second.word)
        and second.word.endswith(("s", "ed"))
        and second.word != "means"
    )
    is_order = dictionary.verb_readings(first.word) and (
        _is_verb(first.word) or second.word in wordlists.FIRST_NAMES
    )
    is_beside_name = (second.word == "and" and third.capital) or (second.capital and not is_order)
    return acts or is_beside_name or second.word == "'s"


def _without_noise(tokens: list[Token]) -> list[Token]:
    """Drops fillers with their commas, stutters, and the comma before "and"."""
    kept: list[Token] = []
    after_filler = False
    for token in tokens:
        last = kept[-1].word if kept else ","
        is_filler = token.word in wordlists.FILLERS and not (token.capital and kept)
        is_stutter = (
            token.word == last
            and (last in FUNCTION_WORDS or last in wordlists.STATE_VERBS)
            and last not in ("do", "had", "that", "her", "work")
        )
        if kept and last == "," and (is_filler or token.word in ("and", "but", "or", "nor")):
            kept.pop()
        if not (is_filler or is_stutter or (after_filler and token is COMMA)):
            kept.append(token)
        after_filler = is_filler
    return kept[:-1] if kept and kept[-1] is COMMA else kept


def _joined(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    position = 0
    while position < len(tokens):
        ahead = [token.word for token in tokens[position : position + _LONGEST_NUMBER]]
        size, word = _fixed_phrase(ahead) or _number(ahead) or (1, ahead[0])
        before = joined[-1].word if joined else ","
        if word in wordlists.OPENING_ONLY and before not in _OPENINGS:
            size, word = 1, ahead[0]
        run = tokens[position : position + size]
        joined.append(run[0] if word == run[0].word else Token(word, " ".join(each.surface for each in run)))
        position += size
    return joined


def _fixed_phrase(words: list[str]) -> tuple[int, str] | None:
    """How many of the first words make one item of the lexicon or one phrase of time, and its word."""
    for size in range(min(_LONGEST_PHRASE, len(words)), 1, -1):
        if (phrase := " ".join(words[:size])) in _PHRASES:
            return size, phrase
    noun = dictionary.singular(words[1]) if words[1:] and words[0] in _TIME_DETERMINERS else ""
    is_time = noun in wordlists.TIME_NOUNS and noun not in ("may", "am", "march", "second", "fall")
    return (2, " ".join(words[:2])) if is_time else None


def _number(words: list[str]) -> tuple[int, str] | None:
    """The same for "555 1234" or "twenty five". A lone "one" is left as it is, being also a pronoun."""
    if size := next((index for index, word in enumerate(words) if not is_number(word)), len(words)):
        return size, re.sub(r"(?<=\d),(?=\d{3}\b)", "", " ".join(words[:size]))
    if words[:2] == ["a", "dozen"]:
        return 2, "12"
    if words[:2] in (["a", "hundred"], ["a", "thousand"]):
        words = ["one", *words[1:]]
    total = 0
    for word in words:
        parts = [wordlists.NUMBERS.get(part, -1) for part in word.split("-")]
        if min(parts) < 0 or (size and sum(parts) < 100 and (total % 10 or total < 20)):
            break
        total = max(total, 1) * parts[0] if parts[0] >= 100 else total + sum(parts)
        size += 1
    return (size, str(total)) if size and (size, total) != (1, 1) else None


def _with_lists(tokens: list[Token]) -> list[Token]:
    """Parts the verbs of a list that has lost its commas: "hike swim and dance"."""
    forms = [
        {form for lemma, form in dictionary.verb_readings(each.word) if lemma in wordlists.WHOLE_VERBS}
        for each in tokens
    ]
    parted, shared = list(tokens), set[dictionary.Form]()
    for index in reversed(range(1, len(tokens) - 1)):
        before, word, after = (each.word for each in tokens[index - 1 : index + 2])
        if word in ("and", "or"):
            shared = {form for _, form in dictionary.verb_readings(after)} & {"VB", "VBG"}
            continue
        # One can also teach dance, cook fish and ride trains.
        is_object = before.startswith(("teach", "study", "rid")) or word in ("fish", "train", "work", "drink")
        if shared := set() if is_object else shared & forms[index] & forms[index - 1]:
            parted.insert(index, *_plain("and"))
    return parted


def _with_apostrophes(tokens: list[Token]) -> Iterator[Token]:
    """Puts back those that typing leaves out: "my sisters dog", "its red", "my names Tom"."""
    for before, token, after in zip([COMMA, *tokens], tokens, [*tokens[1:], COMMA], strict=False):
        if token.word == "its" and not _is_noun(after.word):
            yield from _plain("it", "is")
        elif (
            token.word == "names" and before.word in ("my", "his", "her") and after.word not in FUNCTION_WORDS
        ):
            yield from _plain("name", "is")
        elif _is_possessive(before.word, token.word, after.word):
            yield from (Token(token.word[:-1], token.surface[:-1], token.capital), *_plain("'s"))
        else:
            yield token


def _is_noun(word: str) -> bool:
    return (
        "NOUN" in dictionary.lemmas(word) and word not in wordlists.ADJECTIVES and word not in FUNCTION_WORDS
    )


def _is_possessive(before: str, word: str, following: str) -> bool:
    stem = word.removesuffix("s")
    if stem == word or word in wordlists.FIRST_NAMES or word in FUNCTION_WORDS:
        return False
    is_name, is_being = stem in wordlists.FIRST_NAMES, stem in wordlists.PEOPLE or stem in wordlists.PETS
    if (is_name or stem in wordlists.FAMILY_NAMES) and following in (
        "got",
        "gone",
        "in",
        "at",
        "on",
        "not",
        "a",
    ):
        return True  # "bens got", "mums in"
    if following in ("name", "names", "favourite"):
        return (
            is_name or is_being or (dictionary.singular(word) == stem and not dictionary.is_common_verb(word))
        )
    # "My sisters dog" has an owner in it, but "my sisters fish" may have a verb.
    is_only_noun = not dictionary.verb_readings(following) or following in ("dog", "cat")
    is_particular = before in _ARTICLES or stem in wordlists.FAMILY_NAMES
    is_owner = is_name or (is_being and is_only_noun and is_particular)
    return _is_noun(following) and not _is_verb(following) and is_owner
