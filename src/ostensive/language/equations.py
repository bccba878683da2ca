"""What "be" says between two noun phrases: a kind, a role, an owner, a name or a value."""

import re
from itertools import combinations, product

from ostensive.knowledge.claims import Mention, Statement, owned_name
from ostensive.knowledge.relations import (
    AGE,
    CALLED,
    COLOUR,
    IS,
    IS_A,
    IS_IN,
    LIKE,
    MADE_OF,
    SYNONYM,
    VALUE_PREFIX,
    WHEN,
)
from ostensive.language import dictionary, replies, wordlists
from ostensive.language.clause_parts import ClauseParts
from ostensive.language.meaning import NOBODY, Phrase
from ostensive.language.names import in_role, named, owned
from ostensive.language.phrases import (
    is_attribute,
    is_first_name,
    is_name,
    is_nationality,
    is_ownable,
    is_time,
    kind_of,
    simplified,
)
from ostensive.language.replies import UnclearError
from ostensive.language.wording import MUTUAL

_JOBS = ("job", "occupation", "profession")
_VALUE_RELATIONS = {"age": AGE, "colour": COLOUR, "location": IS_IN, "name": CALLED, "material": MADE_OF}
_VALUE_RELATIONS |= dict.fromkeys(_JOBS, IS_A) | {"time": WHEN, "day": WHEN}
_HEIGHT_UNITS = ("foot", "cm", "centimetre", "centimeter")
# What is owned even when it has a person's name.
_NAMED_THINGS = wordlists.PETS | {"", "one", "car", "bike", "boat"}
_AGE = re.compile(r"(?:1[0-2]|\d)?\d(?:\.5)?")


def value_relation(noun: str) -> str:
    return _VALUE_RELATIONS.get(noun, VALUE_PREFIX + noun)


def equated(parts: ClauseParts, subject: Phrase, other: Phrase) -> list[Statement]:
    grounding = parts.grounding
    if _is_inverted(parts, subject, other):
        subject, other = other, subject
    is_being = subject.head in wordlists.PETS or grounding.is_role(subject)
    if is_attribute(subject) or (subject.owner and subject.head and other.sort == "number" and not is_being):
        return valued(parts, subject, other)
    if is_attribute(other) and other.head not in ("colour", "size"):
        return valued(parts, other, subject)
    if other.sort == "wh":
        return _asked(parts, subject, other)
    if other.owner:
        is_person = subject.is_pronoun("i", "he", "she") or is_first_name(subject)
        is_role = grounding.is_role(other) or (is_person and other.head not in _NAMED_THINGS)
        if (
            not is_role
            and subject.sort == "name"
            and other.head not in _NAMED_THINGS
            and not is_ownable(other.head)
        ):
            raise UnclearError  # "Ireland is my country" names no belonging
        return (in_role if is_role else owned)(parts, subject, other)
    has_names = all(is_name(each) and not is_nationality(each) for each in other.members or (other,))
    if has_names and ((is_being and subject.owner) or subject.is_pronoun("he", "she")):
        return named(parts, subject, other)
    if other.members:
        members = [simplified(each) for each in other.members]
        return _couple(parts, subject, members) or [
            each for member in members for each in equated(parts, subject, member)
        ]
    return _mutual(parts, subject, other) or _classified(parts, subject, other)


def valued(parts: ClauseParts, attribute: Phrase, value: Phrase, wording: str = "be") -> list[Statement]:
    """ "My favourite colour is blue", "the capital of France is Paris"."""
    grounding, kind, owner = parts.grounding, kind_of(attribute), attribute.owner or NOBODY
    if kind in ("name", "first name", "nickname"):
        return named(parts, owner, value)
    if kind == "colour" and owner.is_pronoun("i", "he", "she"):
        raise UnclearError  # the colour that suits them, or that they like
    owners = grounding.mentions(owner, "subject")
    values = [each._replace(name="") if each.asks else each for each in grounding.mentions(value)]
    if grounding.asking:  # so that "mine is blue" can follow
        grounding.topics.note(attribute, [Mention(owned_name(owners[0].name, kind))], "subject")
    likings = [Statement(each, LIKE, liked, wording="like") for each, liked in product(owners, values)]
    if kind == "hobby" and values[0].asks:
        return [each._replace(object=each.object._replace(name=kind)) for each in likings]
    if kind in ("favourite", "favourite one", "favourite thing", "hobby"):
        return likings
    if "favourite" in attribute.modifiers and parts.is_asserted:
        grounding.imply(*likings)
    if kind in _JOBS and values[0].is_activity:
        return [Statement(each, VALUE_PREFIX + kind, one) for each, one in product(owners, values)]
    if kind in _JOBS and (value.sort == "quality" or value.head.endswith("ing")):
        raise UnclearError  # "my job is boring" names no job
    if kind in _JOBS:
        values = [each._replace(article="a") for each in values]
    return [
        Statement(each, value_relation(kind), one, wording=wording) for each, one in product(owners, values)
    ]


def _is_inverted(parts: ClauseParts, subject: Phrase, other: Phrase) -> bool:
    """ "Who is Li?" asks what "Li is", but "Who is a nurse?" and "Which mug is mine?" ask for their subjects."""
    if subject.sort != "wh":
        return subject.owner is not None and subject.owner.sort == "wh"
    if other.owner:
        return bool(other.head)
    return (
        other.sort != "noun"
        or other.determiner in ("the", "this")
        or (subject.head == "what" and not parts.adjuncts)
    )


def _asked(parts: ClauseParts, subject: Phrase, asked: Phrase) -> list[Statement]:
    """ "Who is Li's sister?", "What colour is it?", "How old is Tom?", "What is Rex?"."""
    noun = asked.of.head if asked.of else ""
    if subject.owner and asked.head == "who" and subject.head not in wordlists.PETS:
        return in_role(parts, asked, subject)
    if asked.head == "how":
        relation = value_relation(wordlists.MEASURES[noun]) if noun in wordlists.MEASURES else IS
    else:
        relation = value_relation(noun) if noun in wordlists.ATTRIBUTES or noun in _VALUE_RELATIONS else IS_A
    wanted = Mention(asks="who" if asked.head == "who" else "what")
    return [Statement(each, relation, wanted) for each in parts.grounding.mentions(subject, "subject")]


def _couple(parts: ClauseParts, subject: Phrase, roles: list[Phrase]) -> list[Statement]:
    """ "Li and Mei are brother and sister"."""
    grounding = parts.grounding
    if len(roles) != 2 or not all(
        each.is_bare and grounding.graph.relations.of_role(kind_of(each)) for each in roles
    ):
        return []
    grounding.wants_pair = True
    if len(people := grounding.mentions(subject, "subject")) != 2:
        raise UnclearError(replies.WHO_ELSE)
    return [
        grounding.roles.statement(people[index], kind_of(roles[index]), people[1 - index]) for index in (0, 1)
    ]


def _mutual(parts: ClauseParts, subject: Phrase, role: Phrase) -> list[Statement]:
    """ "Li and Wang are friends", "Li is friends with Wang"."""
    grounding, relations = parts.grounding, parts.grounding.graph.relations
    relation, _ = relations.of_role(role.head) or ("", False)
    adjuncts = [*parts.adjuncts, *(each for inner in role.clauses for each in inner.adjuncts)]
    partners = [phrase for preposition, phrase in adjuncts if preposition in ("with", "to")]
    if not relations[relation].symmetric or not (partners or role.is_bare):
        return []
    grounding.wants_pair = not partners
    people = grounding.mentions(subject, "subject")
    pairs = list(
        product(people, grounding.mentions(partners[0], "owner")) if partners else combinations(people, 2)
    )
    if not pairs and role.plural and not (people[0].plural or people[0].asks):
        raise UnclearError(replies.WHO_ELSE)
    return [grounding.roles.statement(one, kind_of(role), two)._replace(wording=MUTUAL) for one, two in pairs]


def _classified(parts: ClauseParts, subject: Phrase, other: Phrase) -> list[Statement]:
    grounding = parts.grounding
    subjects = grounding.mentions(subject, "subject")
    if other.head in ("word", "name", "term") and parts.adjuncts and subjects[0].asks:
        return [Statement(each, SYNONYM, subjects[0]) for each in grounding.mentions(parts.adjuncts[0][1])]
    if "same" in (other.head, *other.modifiers) or (
        other.head in ("word", "name", "term") and parts.adjuncts
    ):
        others = grounding.mentions(parts.adjuncts[0][1]) if parts.adjuncts else []
        pairs = product(subjects, others) if others else combinations(subjects, 2)
        if other.head in ("same", "thing", "word", "name", "term"):
            return [Statement(one, SYNONYM, two, wording="be the same as") for one, two in pairs]
    if special := _special_value(parts, subject, other):
        relation, wording, values = special
        return [
            Statement(each, relation, value, wording=wording) for each, value in product(subjects, values)
        ]
    if is_name(other) and not is_nationality(other) and subjects[0].is_proper:
        name = grounding.mentions(other)[0]
        is_pointed_at = subject.is_pronoun("i", "this")
        if name.key == subjects[0].key or (grounding.asking and is_pointed_at):  # "am I Wang?"
            return [Statement(subjects[0], SYNONYM, name, wording="be")]
    if _is_no_kind(parts, subject, other):
        raise UnclearError
    is_noun = other.is_bare and (grounding.is_role(other) or "ADJ" not in dictionary.lemmas(other.head))
    is_kind = other.determiner in ("a", "the", "any") or other.plural or is_noun
    if (
        other.plural
        and other.determiner == "the"
        and subject.sort == "noun"
        and not (subject.plural or parts.is_being(subject) or grounding.asking)
    ):
        things = grounding.mentions(other)  # "my team is the bears" does not make it a bear
        return [Statement(each, IS, thing) for each, thing in product(subjects, things)]
    if other.determiner == "the" and not is_name(other):  # "the teacher" here is no particular one
        things = [each._replace(article="the") for each in grounding.mentions(other._replace(determiner="a"))]
    else:
        things = grounding.mentions(
            other._replace(sort="quality") if other.guessed and not is_kind else other
        )
    details, found = parts.details(), []
    for each, thing in product(subjects, things):
        grounding.topics.replace(thing, None)  # in "Li is a nurse", the nurse is no second person
        agreeing = (
            thing._replace(article="" if each.plural else "a", plural=each.plural) if other.plural else thing
        )
        found.append(Statement(each, IS_A if is_kind else IS, agreeing, details=details))
    return found


def _special_value(
    parts: ClauseParts, subject: Phrase, other: Phrase
) -> tuple[str, str, list[Mention]] | None:
    """The relation, wording and values of a noun phrase that is no kind: "12", "Monday", "a jazz fan"."""
    ground = parts.grounding.mentions
    is_being = parts.is_being(subject)
    if other.sort == "number":
        is_age = is_being and _AGE.fullmatch(other.head)
        return AGE if is_age else IS, "be", ground(other)
    if other.number and other.head in wordlists.UNITS:
        other = other._replace(modifiers=())
        return (
            value_relation("height") if is_being and other.head in _HEIGHT_UNITS else IS,
            "be",
            ground(other),
        )
    if is_time(other) and other.determiner != "a" and not is_being:
        return WHEN, "be", ground(other)
    if other.head in wordlists.COLOURS and not other.determiner:
        return COLOUR, "be", [Mention(other.words)]
    if other.head in wordlists.MATERIALS and other.is_bare:
        return MADE_OF, "be made of", [Mention(other.words)]
    nouns = " ".join(word for word in other.modifiers if "ADJ" not in dictionary.lemmas(word))
    if other.head in ("fan", "lover", "enthusiast") and is_being and (other.of or nouns):
        return LIKE, "like", ground(other.of or Phrase(nouns))
    return None


def _is_no_kind(parts: ClauseParts, subject: Phrase, other: Phrase) -> bool:
    """The likelier reading is a slip: "I am plan on ...", "Tom's car" for "Tom is car", "it is me"."""
    is_verb = other.is_bare and not other.plural and other.head in wordlists.COMMON_VERBS | {"plan", "deal"}
    is_possessive = parts.clause.clipped and other.is_bare and subject.sort != "pronoun"
    is_other_name = is_first_name(other) or (
        subject.sort == "name" and is_name(other) and not (other.guessed or is_nationality(other))
    )
    is_claimed = not (parts.grounding.asking or parts.clause.negated)
    return (
        other.sort == "pronoun"
        or is_possessive
        or (subject.is_pronoun("i", "we") and other.is_bare and other.head.endswith("ing"))
        or (is_verb and subject.sort == "pronoun")
        or (is_other_name and is_claimed)
    )
