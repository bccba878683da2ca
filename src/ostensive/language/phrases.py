"""What can be told of a noun phrase from its words alone."""

import re
from itertools import pairwise

from ostensive.language import dictionary, wordlists
from ostensive.language.meaning import Clause, Phrase

_ABSTRACT_ENDING = re.compile(r"(?:[ae]nce|[st]ion|ness|ity|ism|[gmbx]ia|ship|ogy)$")
_KIN = wordlists.FAMILY_NAMES | wordlists.words("mother father sister brother wife husband son daughter")
_NO_FIRST_NOUNS = wordlists.PETS | (wordlists.UNOWNABLE - wordlists.TIME_NOUNS - {"wedding"})
# Two of one such kind, side by side, are a list.
_LISTED_KINDS = [
    wordlists.STAPLES,
    wordlists.COLOURS - {"navy"},
    *(wordlists.WORD_SENSE.kinds[each] for each in ("sport", "instrument", "animal", "fruit", "weekday")),
]
_KINSHIP_PREFIX = re.compile(r"^(?:ex|step|half|great|god)-?")


def kind_of(phrase: Phrase) -> str:
    """A noun phrase's name without its owner: "red mug"."""
    head = dictionary.singular_name(phrase.head) if phrase.guessed else phrase.head
    modifiers = (word for word in phrase.modifiers if word != "own" and (word != "only" or head == "child"))
    return " ".join((*modifiers, wordlists.SAME_ROLE.get(head, head)))


def points(phrase: Phrase) -> bool:
    return phrase.is_pronoun("this", "these") or phrase.determiner == "this"


def is_name(phrase: Phrase) -> bool:
    articles = ("",) if phrase.guessed else ("", "the")
    return phrase.sort == "name" and phrase.determiner in articles and not (phrase.owner or phrase.number)


def is_first_name(phrase: Phrase) -> bool:
    return phrase.sort == "name" and phrase.head.lower() in wordlists.FIRST_NAMES


def is_nationality(phrase: Phrase) -> bool:
    return phrase.head.lower() in wordlists.NATIONALITIES


def is_person_noun(noun: str) -> bool:
    return noun in wordlists.PEOPLE or _KINSHIP_PREFIX.sub("", noun) in wordlists.PEOPLE


def is_gerund(phrase: Phrase) -> bool:
    is_plain = phrase.is_bare and not (
        phrase.plural or phrase.modifiers or phrase.head in wordlists.MASS_NOUNS
    )
    return is_plain and any(form == "VBG" for _, form in dictionary.verb_readings(phrase.head))


def runs_into_verb(phrase: Phrase) -> bool:
    """ "My dog watching tv" and "my leg skiing" are no one thing."""
    return any(
        is_gerund(Phrase(word)) and (is_person_noun(noun) or noun in _NO_FIRST_NOUNS)
        for noun, word in pairwise(map(dictionary.singular, phrase.words.split()))
    )


def is_ownable(noun: str) -> bool:
    """One has a headache, a nose or an obsession without owning it."""
    is_abstract = _ABSTRACT_ENDING.search(noun) and noun not in wordlists.CONCRETE
    return not (is_abstract or noun in wordlists.UNOWNABLE or is_person_noun(noun))


def names_attribute(phrase: Phrase) -> bool:
    return phrase.head in wordlists.ATTRIBUTES or "favourite" in phrase.modifiers


def is_belonging(phrase: Phrase) -> bool:
    """Whether "my ..." says that I have one, as "my mug" does and "my town" or "my morning coffee" don't."""
    words, kinds = kind_of(phrase).split(), wordlists.WORD_SENSE.kinds
    is_habit = phrase.head in kinds["drink"] | {"food", "vegetable"} or phrase.head in wordlists.TIME_NOUNS
    is_habit = is_habit or (
        words[0] in kinds["drink"] | kinds["food"] and "ADJ" in dictionary.lemmas(phrase.head)
    )
    return not (is_habit or names_attribute(phrase)) and wordlists.AFFILIATIONS.isdisjoint(
        words[:1] + words[-1:]
    )


def is_attribute(phrase: Phrase) -> bool:
    """ "My birthday" and "Li's favourite drink" have a value; they are not things."""
    return phrase.owner is not None and names_attribute(phrase)


def is_time(phrase: Phrase) -> bool:
    if phrase.members:
        return all(map(is_time, phrase.members))
    if phrase.sort in ("time", "wh", "number", "pronoun"):
        is_date = phrase.sort == "number" and len(phrase.head) <= len("12:30")
        return phrase.sort == "time" or is_date or phrase.head in ("when", "what time")
    words = phrase.head.lower().split()
    is_clock = bool(re.fullmatch(r"[\d:.]+[ap]m", phrase.head))
    has_time_noun = any(word.removesuffix("s") in wordlists.TIME_NOUNS for word in words[:1] + words[-1:])
    return is_clock or has_time_noun or (phrase.of is not None and is_time(phrase.of))


def as_name(phrase: Phrase) -> str:
    """The words as a proper name, whatever their case was."""
    parts = [*phrase.modifiers, dictionary.plural(phrase.head) if phrase.plural else phrase.head]
    return " ".join(
        " ".join(map(dictionary.name_cased, part.split())) if part.islower() else part for part in parts
    )


def proper(phrase: Phrase) -> Phrase:
    """A phrase that is used as a name, whatever its words: "called whiskers"."""
    if phrase.members:
        return phrase._replace(members=tuple(map(proper, phrase.members)))
    return Phrase(as_name(phrase), "name")


def name_in(phrase: Phrase) -> Phrase | None:
    """The name in "a dog called Rex" or "a dog, Rex"."""
    names = [each.object for each in phrase.clauses if each.verb == "be called" and not each.negated]
    name = names[0] if names else Phrase(phrase.called) if phrase.called else None
    return proper(name) if name and name.sort not in ("wh", "pronoun") else None


def simplified(phrase: Phrase) -> Phrase:
    """ "A kind of fruit" is "a fruit", and "the name of my dog" is "my dog's name"."""
    inner, first = phrase.of, "".join(phrase.modifiers[:1])
    if phrase.members:
        return phrase._replace(members=tuple(each for member in phrase.members for each in _unlisted(member)))
    if phrase.is_bare and phrase.plural and len(listed := _unlisted(phrase)) > 1 and listed[0].plural:
        return Phrase("and", "group", members=tuple(listed), plural=True)
    if phrase.is_bare and phrase.head in wordlists.PEOPLE and first.lower() in wordlists.FIRST_NAMES:
        return phrase._replace(
            owner=Phrase(first, "name"), modifiers=phrase.modifiers[1:]
        )  # learners' "Wang friend"
    if phrase.owner and first in _KIN and not is_person_noun(phrase.head) and not phrase.called:
        return phrase._replace(
            owner=Phrase(first, owner=phrase.owner), modifiers=phrase.modifiers[1:]
        )  # and "my mum car"
    if is_gerund(phrase) and len(phrase.clauses) == 1 and phrase.clauses[0].adjuncts:  # "working from home"
        doing = Clause(dictionary.possible_verbs(phrase.head)[0], adjuncts=phrase.clauses[0].adjuncts)
        return Phrase(sort="activity", clauses=(doing,))
    if phrase.modifiers[-1:] in (("colour",), ("colours",)) and phrase.head in wordlists.COLOURS:
        return Phrase(phrase.head)
    if inner and inner.sort == "pronoun" and phrase.sort == "number":
        return phrase._replace(of=None)  # "five of them"
    if inner and inner.sort == "number" and is_person_noun(phrase.head):
        return phrase._replace(of=None)  # "a mother of three"
    if inner and inner.number and not inner.owner and phrase.head == "one":
        return phrase  # "one of five children" is not five children
    if inner is None or phrase.sort not in ("noun", "wh"):
        return phrase
    if phrase.sort == "wh":
        return phrase._replace(of=simplified(inner))
    if phrase.head == "colour" and inner.head in wordlists.COLOURS:
        return inner
    if phrase.head in wordlists.PORTIONS or phrase.head.isdecimal():
        keeps_article = inner.is_bare and not inner.plural and phrase.head in ("kind", "type", "sort")
        return simplified(inner._replace(determiner=phrase.determiner) if keeps_article else inner)
    if inner.owner and not inner.head:  # "a friend of mine"
        return phrase._replace(owner=inner.owner, of=None)
    is_field = (
        phrase.head in wordlists.JOBS | {"student"} and (inner.members or (inner,))[0].is_bare
    )  # "teacher of art"
    is_field = is_field or phrase.head in ("man", "woman", "person")  # "a man of few words"
    if (is_person_noun(phrase.head) and not (inner.number or is_field)) or (
        phrase.head in wordlists.ATTRIBUTES and phrase.determiner != "a"
    ):
        return phrase._replace(owner=inner, of=None)
    return phrase


def _unlisted(phrase: Phrase) -> list[Phrase]:
    """Dictation leaves out commas: "apples pears and figs", "milk bread and jam", "ben emma and tom"."""
    words = phrase.words.split()
    if (
        len(words) < 2
        or phrase.determiner not in ("", "the")
        or phrase.owner
        or phrase.called
        or phrase.sort not in ("noun", "name")
    ):
        return [phrase]
    lower = [word.lower() for word in words]
    are_names = set(lower) <= wordlists.OPENING_NAMES and (
        len(words) > 2 or lower[1] not in wordlists.SECOND_NAMES
    )
    if are_names or set(lower) <= wordlists.NATIONALITIES | wordlists.WORD_SENSE.kinds["country"]:
        return [Phrase(as_name(Phrase(word)), "name") for word in words]
    if all(word.endswith("ing") and dictionary.verb_readings(word) for word in words):
        return [Phrase(word) for word in words]
    for index, word in enumerate(phrase.modifiers):
        noun, rest = (
            dictionary.singular(word),
            phrase._replace(modifiers=phrase.modifiers[index + 1 :], number=""),
        )
        is_plural = noun != word and word not in wordlists.PLURAL_MODIFIERS and word.islower()
        pair = {word, dictionary.singular(rest.words.split()[0])}
        if (is_plural and not phrase.determiner) or any(pair <= kind for kind in _LISTED_KINDS):
            before = Phrase(noun, modifiers=phrase.modifiers[:index], plural=is_plural, number=phrase.number)
            return [before, *_unlisted(rest)]
    return [phrase]
