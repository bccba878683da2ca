"""Each token's likely categories. The vocabulary is open: a word in no list is judged by its shape."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from ostensive.language import dictionary, wordlists
from ostensive.language.dictionary import Form, capitalised
from ostensive.language.function_words import ALSO_OPEN, FUNCTION_WORDS, Reading, adverb, entries
from ostensive.language.meaning import (
    Clause,
    Clauses,
    Phrase,
    VerbPhrase,
    activity,
    identity,
    modified,
    predicate,
)
from ostensive.language.parser import Entry
from ostensive.language.tokens import Token, is_number

_FEATURES: dict[Form, tuple[str, ...]] = {
    "VB": ("dcl", "b"),
    "VBZ": ("dcl",),
    "VBD": ("dcl",),
    "VBN": ("pt",),
    "VBG": ("ng",),
}
_ADJECTIVE_ENDING = re.compile(r"\w{3,}(ful|ous|ive|able|ible|ish|less|ic|al|ed|est)")
_RARE_VERB, _GUESSED_VERB = 12, 18


@lru_cache(maxsize=20_000)
def readings(token: Token, declared_verbs: frozenset[str] = frozenset()) -> tuple[Entry, ...]:
    """`declared_verbs` are those of the known relations, which the dictionary may lack."""
    closed = FUNCTION_WORDS.get(token.word, [])
    if is_number(token.word):
        return tuple(entries(*_number(token.word)))
    if not closed and " " in token.word and not token.capital:
        return tuple(
            entries(("ADV", 0, Phrase(token.surface, "time")), ("NP", 5, Phrase(token.surface, "time")))
        )
    found = list(_name(token, is_function_word=bool(closed)))
    if not closed or token.word in ALSO_OPEN:
        # A capital inside a sentence speaks for a name, but some people capitalise any word that matters.
        surcharge = 5 * bool(closed) + 6 * (token.capital and not _is_everyday(token.word))
        found += [
            (text, cost + surcharge, meaning) for text, cost, meaning in _content_word(token, declared_verbs)
        ]
    return (*closed, *entries(*found))


def is_english(word: str) -> bool:
    return (
        word in FUNCTION_WORDS
        or is_number(word)
        or bool(dictionary.lemmas(word))
        or dictionary.is_listed_name(word)
    )


def _is_everyday(word: str) -> bool:
    is_verb = any(lemma in wordlists.COMMON_VERBS for lemma, _ in dictionary.verb_readings(word))
    return word not in wordlists.FIRST_NAMES and (is_verb or dictionary.singular(word) in wordlists.PEOPLE)


def _name(token: Token, *, is_function_word: bool) -> Iterator[Reading]:
    word, is_ordinary = token.word, bool(dictionary.lemmas(token.word))
    if not any(character.isalnum() for character in word) or word in ("i", "the", "'s"):
        return
    if word in wordlists.NAME_OPENINGS:
        yield "PN/PN", 0, _longer_name(Phrase(capitalised(word), "name"))
    if token.capital:
        cost = 30 if is_function_word and word not in ALSO_OPEN | {"may"} else 20 * _is_everyday(word)
        name = Phrase(token.surface, "name")
    elif (
        word in wordlists.CALENDAR
        or word in wordlists.NATIONALITIES
        or (not is_function_word and word in wordlists.FIRST_NAMES)
    ):
        cost, name = 3 * is_function_word, Phrase(capitalised(word), "name")
    elif is_function_word or (is_ordinary and not dictionary.is_listed_name(word)):
        return
    elif dictionary.is_listed_name(word):
        cost, name = 9 * is_ordinary, Phrase(capitalised(word), "name")
    else:
        cost, name = 2, Phrase(token.surface, "name", guessed=True)
    yield "PN", cost, name
    yield "PN/PN", cost + 2, _longer_name(name)


def _longer_name(first: Phrase) -> Callable[[Phrase], Phrase]:
    def longer(rest: Phrase) -> Phrase:
        guessed = first.guessed and rest.guessed
        parts = (
            capitalised(part.head) if part.guessed and not guessed else part.head for part in (first, rest)
        )
        return Phrase(" ".join(parts), "name", guessed=guessed)

    return longer


def _number(digits: str) -> list[Reading]:
    return [
        ("NUM", 0, digits),
        (r"N\N", 9, lambda noun: noun._replace(head=f"{noun.head} {digits}")),
    ]


def _content_word(token: Token, declared_verbs: frozenset[str]) -> Iterator[Reading]:
    word = token.word
    parts = {} if word == "like" else dictionary.lemmas(word)
    verbs = dictionary.verb_readings(word)
    is_common_verb = any(lemma in wordlists.COMMON_VERBS or lemma in declared_verbs for lemma, _ in verbs)
    if "NOUN" in parts:
        yield from _noun(
            word, 8 if word.endswith("ing") and verbs else 6 if is_common_verb else "ADJ" in parts
        )
    elif verbs and "ADJ" not in parts and not is_common_verb:
        yield from _noun(word, 24)  # the dictionary lacks some nouns that it has as verbs
    if "ADJ" in parts or (not parts and (_ADJECTIVE_ENDING.fullmatch(word) or "-" in word)):
        yield from _adjective(word, 3 * (not parts) + 5 * is_common_verb)
    if "ADV" in parts or (not parts and word.endswith("ly")):
        yield from adverb(word, 2) if word.endswith("ly") else adverb(word, 12)[1:2]
        if word.endswith("ly"):
            yield "ADJ/ADJ", 2, identity
    if not verbs and word.isalpha():
        for lemma, form in dictionary.guessed_verb_readings(word):
            if lemma in declared_verbs:
                yield from _verb(word, lemma, form, 0)
            elif form != "VB" and not token.capital:
                yield from _verb(word, lemma, form, _GUESSED_VERB + 10 * bool(parts))
    for lemma, form in verbs:
        is_likely = lemma in wordlists.COMMON_VERBS or lemma in declared_verbs or form == "VBG"
        is_past_of_another = form == "VB" and len({each for each, _ in verbs}) > 1  # "found", "saw"
        if lemma != "be":
            yield from _verb(
                word,
                lemma,
                form,
                3 * is_past_of_another + (0 if is_likely else _RARE_VERB if len(parts) > 1 else 2),
            )


def _noun(word: str, cost: int) -> Iterator[Reading]:
    head = dictionary.singular(word)
    noun = Phrase(
        head, plural=head != word or (word in wordlists.ALWAYS_PLURAL and word[-2:] not in ("cs", "ss", "ws"))
    )
    cost += word in wordlists.FIRST_NAMES
    yield "N[lex]", cost, noun
    yield "N/N", cost + (14 if noun.plural else 4), modified(word)
    is_being = head in wordlists.PEOPLE or head in wordlists.PETS
    yield "N[lex]/PN", cost + (1 if is_being else 11), lambda name: noun._replace(called=name.head)
    if head in ("time", "way", "day", "fact", "idea", "reason", "rumour", "dream"):
        yield "N/S[dcl]", 12, lambda _: Phrase("something")


def _adjective(word: str, cost: int) -> Iterator[Reading]:
    quality = Phrase(word, "quality")
    yield "ADJ", cost, modified(capitalised(word) if word in wordlists.NATIONALITIES else word)
    yield "VP[prd]", cost, predicate("be", object=quality)
    yield (
        "VP[prd]/VP[to]",
        cost + 6,
        lambda aim: predicate("be", object=quality, adjuncts=(("", activity(aim, "to")),)),
    )
    for sentence in ("S[em]", "S[dcl]") if word in wordlists.ATTITUDES else ("S[em]",):
        yield (
            f"VP[prd]/{sentence}",
            cost + 4,
            lambda content: predicate("be", object=quality, content=content),
        )
    yield "N[lex]", cost + (4 if word in wordlists.COLOURS or word.endswith("est") else 34), Phrase(word)
    if word in wordlists.MEASURES:
        yield r"VP[prd]\NP", 0, lambda amount: predicate("be", object=quality._replace(of=amount))
    if word in wordlists.REACTIONS:
        yield "OPEN", 6, word


def _verb(word: str, lemma: str, form: Form, cost: int) -> Iterator[Reading]:
    fields: dict[str, Any] = {"tense": "past"} if form == "VBD" else {}
    for feature in _FEATURES[form]:
        # Where the past is spelled like the present ("put", "read"), the past is the likelier.
        surcharge = int(form == "VB" and feature == "dcl" and lemma in ("put", "set", "quit", "hit", "cut"))
        # "I like to cook and hate cleaning" does not go on with the infinitive.
        surcharge += 2 * (feature == "b" and lemma in wordlists.STATE_VERBS)
        # In "a coffee shop" and "two coffee cups" the last word is no verb.
        is_doubtful = feature == "dcl" and cost >= _RARE_VERB and form in ("VB", "VBZ")
        for frame, extra, meaning in _frames(lemma, fields):
            doubt = 14 * (is_doubtful and (form == "VB" or not frame))
            yield f"VP[{feature}]{frame}", cost + extra + surcharge + doubt, meaning
    if form == "VBN":
        participle = Phrase(word, "quality", verb=lemma)
        yield "VP[pss]", cost + 2, predicate("be", object=participle)
        yield "ADJ", cost + 8 + 20 * (word in ("done", "got", "had", "gone")), modified(word)
        if lemma in ("call", "name", "nickname"):
            yield "VP[pss]/NP", 0, lambda name: predicate("be called", object=name)
            yield r"(N\N)/PN", 1, lambda name: lambda noun: noun._replace(called=name.head)
        if lemma in wordlists.URGING_VERBS or lemma == "suppose":
            yield "VP[pss]/VP[to]", 2, lambda aim: predicate(lemma, modal="should")
    if form == "VBG":
        yield "N/N", cost + 11, modified(word)
        yield "N[lex]", cost + 9, Phrase(word)


def _frames(lemma: str, fields: dict[str, Any]) -> Iterator[Reading]:
    """What can follow the verb. The last slash is filled first."""

    def clause(**parts: Any) -> VerbPhrase:
        return predicate(lemma, **fields, **parts)

    def linking(rest: VerbPhrase) -> VerbPhrase:
        def clauses(subject: Phrase) -> Clauses:
            return tuple(_become(each, lemma, fields) for each in rest(subject))

        return clauses

    is_saying = lemma in wordlists.SAYING_VERBS
    yield (
        "",
        30
        if lemma in wordlists.STATE_VERBS - {"live", "work", "belong"}
        else 20
        if lemma in wordlists.INFINITIVE_VERBS
        else 3,
        clause(),
    )
    yield "/NP", 0, lambda thing: clause(object=thing)
    if lemma in wordlists.INFINITIVE_VERBS:
        yield "/VP[to]", 2, lambda rest: clause(object=activity(rest, "to"))
    for sentence in ("S[dcl]", "S[em]", "S[wq]") if is_saying else ("S[em]",):
        yield f"/{sentence}", 3 if is_saying else 8, lambda content: clause(content=content)
        if lemma in ("tell", "ask", "remind", "show", "promise"):
            yield (
                f"/{sentence}/NP",
                2,
                lambda person: lambda content: clause(recipient=person, content=content),
            )
    if lemma in wordlists.GERUND_VERBS:
        yield "/VP[ng]", 2, lambda rest: clause(object=activity(rest))
    if lemma in ("like", "love", "hate", "enjoy", "want", "go"):  # learners' "Wang like play basketball"
        yield "/VP[b]", 8, lambda rest: clause(object=activity(rest, "to" if lemma == "want" else ""))
    if lemma in wordlists.GIVING_VERBS:
        yield "/NP/NP", 5, lambda person: lambda thing: clause(recipient=person, object=thing)
    if lemma in wordlists.URGING_VERBS:
        yield "/VP[to]/NP", 6, lambda person: lambda rest: clause(content=rest(person))
    if lemma in ("let", "make", "help", "see", "hear", "watch"):
        yield "/VP[b]/NP", 12, lambda person: lambda rest: clause(content=rest(person))
    if lemma in ("make", "keep", "find", "drive", "paint", "consider"):
        yield "/VP[prd]/NP", 16, lambda thing: lambda rest: clause(content=rest(thing))
    if lemma in wordlists.LINKING_VERBS:
        yield "/VP[prd]", 2, linking


def _become(state: Clause, verb: str, fields: dict[str, Any]) -> Clause:
    """ "Became a nurse" and "got married" leave a state that holds now; "seems tired" only hints at one."""
    is_quality = state.object is not None and state.object.sort == "quality"
    if verb == "become" or (is_quality and verb in ("get", "turn", "feel", "stay", "remain")):
        return state._replace(**fields) if verb == "feel" else state
    return state._replace(verb=verb, **fields)
