"""Each token's likely categories. The vocabulary is open: a word in no list is judged by its shape."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from ostensive.language import dictionary, wordlists
from ostensive.language.dictionary import capitalised
from ostensive.language.lexicon import modifiers
from ostensive.language.lexicon.closed_class import ALSO_OPEN, FUNCTION_WORDS
from ostensive.language.lexicon.entries import Reading, dearer, entries
from ostensive.language.lexicon.verbs import RARE, verb
from ostensive.language.meaning import (
    NOBODY,
    Phrase,
    VerbPhrase,
    activity,
    identity,
    joined,
    modified,
    predicate,
)
from ostensive.language.parser import Entry
from ostensive.language.phrases import proper
from ostensive.language.tokens import Token, is_number

_ADJECTIVE_SHAPE = re.compile(r"\w{3,}(ful|ous|ive|able|ible|ish|less|ic|al|ed|est)|\w+-.+")
# "The day I win" and "the idea that I sing" do not say that I do.
_TAKES_SENTENCE = (
    "time",
    "way",
    "day",
    "fact",
    "idea",
    "reason",
    "rumour",
    "dream",
    "lie",
    "myth",
    "chance",
    "joke",
    "possibility",
    "feeling",
)

# The dictionary also has these as nouns, which they hardly ever are.
_ONLY_VERBS = wordlists.words("like go get do keep have take want know eat see say")
_NAME_LINKS = ("van", "von", "den", "bin")
_TITLES = ("mr", "mrs", "ms", "miss", "dr", "prof")


@lru_cache(maxsize=20_000)
def readings(token: Token, declared_verbs: frozenset[str] = frozenset()) -> tuple[Entry, ...]:
    """`declared_verbs` are those of the known relations, which the dictionary may lack."""
    closed = FUNCTION_WORDS.get(token.word, [])
    if is_number(token.word):
        return tuple(entries(_number(token.word)))
    if " " in token.word and not (closed or token.capital):
        return tuple(entries(modifiers.time_phrase(token.surface)))
    found = list(_name(token))
    if not closed or token.word in ALSO_OPEN:
        # A capital inside a sentence speaks for a name, but some people capitalise any word that matters.
        surcharge = 5 * bool(closed) + 6 * (token.capital and not _is_everyday(token.word))
        found += dearer(
            surcharge, [*_verbs(token, declared_verbs), *_other_parts(token.word, declared_verbs)]
        )
    return (*closed, *entries(found))


def is_english(word: str) -> bool:
    is_listed = word in FUNCTION_WORDS or bool(dictionary.lemmas(word)) or dictionary.is_listed_name(word)
    return is_listed or is_number(word)


def _is_everyday(word: str) -> bool:
    is_common = dictionary.is_common_verb(word) or dictionary.singular(word) in wordlists.PEOPLE
    return is_common and word not in wordlists.FIRST_NAMES


def _number(digits: str) -> Iterator[Reading]:
    def numbered(noun: Phrase) -> Phrase:
        """ "Room 204", "the 3rd of May 1990"."""
        if noun.of:
            return noun._replace(of=numbered(noun.of))
        return noun if noun.plural else noun._replace(head=f"{noun.head} {digits}")

    yield "NUM", 0, digits
    yield r"N\N", 9, numbered


def _name(token: Token) -> Iterator[Reading]:
    word, name = token.word, Phrase(dictionary.name_cased(token.word), "name")
    is_function_word, is_ordinary = word in FUNCTION_WORDS, bool(dictionary.lemmas(word))
    if word in ("i", "the", "'s") or not any(character.isalnum() for character in word):
        return
    if word in wordlists.NAME_OPENINGS:
        yield "PN/PN", 0, _longer_name(name)
    if word in _NAME_LINKS and not token.capital:
        link = _longer_name(Phrase(word, "name"))
        yield r"(PN\PN)/PN", 3, lambda last: lambda first: _longer_name(first)(link(last))
    if word in _TITLES:  # "mr baker"
        yield "PN/N[lex]", 1 + 5 * (word == "miss"), lambda noun: _longer_name(name)(proper(noun))
    if (word in wordlists.NAME_ENDINGS or word in wordlists.SURNAMES) and not token.capital:
        yield r"PN\PN", 2, lambda first: _longer_name(first)(Phrase(capitalised(word), "name"))
    if token.capital:
        cost = 30 if is_function_word and word not in ALSO_OPEN else 20 * _is_everyday(word)
        name = Phrase(token.surface, "name")
    elif word in wordlists.CALENDAR or word in wordlists.NATIONALITIES or word in wordlists.FIRST_NAMES:
        cost = 3 * is_function_word
    elif word in wordlists.WORD_NAMES:
        cost = 2 + 6 * is_function_word
    elif dictionary.is_listed_name(word) and not (is_function_word or dictionary.is_common_verb(word)):
        if is_ordinary:  # "in turkey", but such a word begins no longer name
            yield "PN", 9, name
            return
        cost = 0
    elif not (is_function_word or is_ordinary):
        cost, name = 2, Phrase(token.surface, "name", guessed=True)
    else:
        return
    yield "PN", cost, name
    is_title_word = token.capital and word.endswith("ing") and not is_function_word  # "Rolling Stones"
    yield "PN/PN", 2 if is_title_word else cost + 2, _longer_name(name)


def _longer_name(first: Phrase) -> Callable[[Phrase], Phrase]:
    def longer(rest: Phrase) -> Phrase:
        guessed = first.guessed and rest.guessed
        parts = (
            capitalised(each.head) if each.guessed and not guessed else each.head for each in (first, rest)
        )
        return Phrase(" ".join(parts), "name", guessed=guessed)

    return longer


def _verbs(token: Token, declared_verbs: frozenset[str]) -> Iterator[Reading]:
    word = token.word
    parts, listed = dictionary.lemmas(word), dictionary.verb_readings(word)
    for lemma, form in listed:
        is_likely = lemma in wordlists.COMMON_VERBS or lemma in declared_verbs or form == "VBG"
        is_past_of_another = form == "VB" and any(other != lemma for other, _ in listed)  # "found", "saw"
        cost = 0 if is_likely else RARE if len(parts) > 1 else 2
        yield from verb(word, lemma, form, cost + 3 * is_past_of_another) if lemma != "be" else ()
    for lemma, form in dictionary.guessed_verb_readings(word) if word.isalpha() and not listed else ():
        if lemma in declared_verbs:
            yield from verb(word, lemma, form, 0)
        elif form != "VB" and not token.capital:
            yield from verb(word, lemma, form, 28 if parts else 18)
        elif not (parts or token.capital or dictionary.is_listed_name(word)):  # "I like to larp"
            yield r"VP[to]\(VP[to]/VP[b])", 26, lambda _: predicate(word)


def _other_parts(word: str, declared_verbs: frozenset[str]) -> Iterator[Reading]:
    if word in _ONLY_VERBS:
        return
    parts, verbs = dictionary.lemmas(word), dictionary.verb_readings(word)
    is_mostly_verb = dictionary.is_common_verb(word) or any(lemma in declared_verbs for lemma, _ in verbs)
    if "NOUN" in parts:
        is_gerund = bool(verbs) and word.endswith("ing")
        yield from dearer(
            8 if is_gerund else 6 if is_mostly_verb else _cost_beside_adjective(word), _noun(word)
        )
    elif verbs and "ADJ" not in parts and not is_mostly_verb:
        yield from dearer(
            24 if word.endswith(("ed", "ing")) else 12, _noun(word)
        )  # the dictionary lacks some nouns that it has as verbs
    if "ADJ" in parts and is_mostly_verb and word.endswith("ing") and word not in wordlists.ADJECTIVES:
        yield "N/N", 5, modified(word)  # "reading glasses", but "reading and video games" are two things
    elif "ADJ" in parts or (not parts and _ADJECTIVE_SHAPE.fullmatch(word)):
        yield from dearer(
            3 * (not parts) + 5 * (is_mostly_verb and word not in wordlists.STATES), _adjective(word)
        )
    if word.endswith("ly") and ("ADV" in parts or not parts):
        yield from dearer(2, [*modifiers.adverb(word), ("ADJ/ADJ", 0, identity)])
    elif "ADV" in parts and ("ADJ" in parts or not verbs):
        yield r"VP\VP", 13, modifiers.after_verb(word)


def _cost_beside_adjective(noun: str) -> int:
    return 3 if noun in wordlists.COLOURS - {"orange"} else int("ADJ" in dictionary.lemmas(noun))


def _noun(word: str) -> Iterator[Reading]:
    head = dictionary.singular(word)
    is_pair = word in wordlists.ALWAYS_PLURAL and not word.endswith(("cs", "ss", "ws"))
    noun, cost = Phrase(head, plural=head != word or is_pair), int(word in wordlists.FIRST_NAMES)
    is_being = head in wordlists.PEOPLE or head in wordlists.PETS
    yield "N[lex]", cost, noun
    is_odd_modifier = noun.plural and word not in wordlists.PLURAL_MODIFIERS
    yield "N/N", cost + (14 if is_odd_modifier else 4), _before_noun(word, noun)
    yield "N[lex]/PN", cost + (1 if is_being else 11), lambda name: noun._replace(called=name.head)
    if word in wordlists.NUMBERED:
        yield "N[lex]/NUM", cost, lambda digits: noun._replace(head=f"{head} {digits}")
    if head in _TAKES_SENTENCE:
        yield "N/S[dcl]", 12, lambda _: Phrase("something")
        yield "N/S[em]", 0, lambda _: Phrase("something")


def _before_noun(word: str, noun: Phrase) -> Callable[[Phrase], Phrase]:
    """No number comes inside a compound, so "dogs two cats" is a list."""
    return lambda rest: joined("and", noun, rest) if rest.number or rest.members else modified(word)(rest)


def _adjective(word: str) -> Iterator[Reading]:
    quality = Phrase(word, "quality")
    yield "ADJ", 0, modified(capitalised(word) if word in wordlists.NATIONALITIES else word)
    yield "VP[prd]", 0, predicate("be", object=quality)
    yield (
        "VP[prd]/VP[to]",
        6,
        lambda aim: predicate("be", object=quality, adjuncts=(("", activity(aim, "to")),)),
    )
    for sentence in ("S[em]", "S[dcl]") if word in wordlists.ATTITUDES else ("S[em]",):
        yield f"VP[prd]/{sentence}", 4, lambda content: predicate("be", object=quality, content=content)
    yield "N[lex]", 4 if word in wordlists.COLOURS or word.endswith("est") else 34, Phrase(word)
    if word in wordlists.MEASURES:
        yield r"VP[prd]\NP", 0, lambda amount: predicate("be", object=quality._replace(of=amount))
    if word in wordlists.REACTIONS:
        yield "OPEN", 6, word
    if word in ("good", "great", "fine", "busy"):  # "I'm fine watching a film"
        yield (
            "VP[prd]/VP[ng]",
            6,
            lambda doing: predicate("be", object=quality, adjuncts=(("", activity(doing)),)),
        )
    if word == "favourite":
        yield "(N/VP[to])/N", 4, _favourite_to


def _favourite_to(noun: Phrase) -> Callable[[VerbPhrase], Phrase]:
    """My favourite food to eat is my favourite food. My favourite food to cook is only something that I like."""
    return lambda rest: modified("favourite")(
        noun
        if rest(NOBODY)[0].verb in ("eat", "drink", "watch", "read", "play", "listen")
        else Phrase("thing")
    )
