"""Statements as plain English sentences."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ostensive.knowledge.claims import Mention, Statement, key_of, owned_name, split_owner
from ostensive.knowledge.relations import AGE, CAN, VALUE_PREFIX
from ostensive.language import dictionary, wordlists

# The entity that "you" means.
AGENT = "Ostensive"
# The wording of "Li and Wang are friends".
MUTUAL = "be each other's"
_SPELLED = {str(number): word for word, number in wordlists.NUMBERS.items() if number <= 12}


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def noun_phrase(mention: Mention, you: str | None = None, *, is_subject: bool = False) -> str:
    """`you` is the name to be worded as the listener."""
    name = dictionary.plural(mention.name) if mention.plural and not mention.is_proper else mention.name
    for person, words in ((you, ("you", "you", "your")), (AGENT, ("I", "me", "my"))):
        if person and mention.key == key_of(person):
            return words[not is_subject]
        if person and name.casefold().startswith(owned_name(person, "").casefold()):
            return f"{words[2]} {name[len(person) + 3 :]}"
    if mention.number:
        return f"{_SPELLED.get(mention.number, mention.number)} {name}"
    is_vowel = name.lower().startswith(
        (*"aeio", "um", "un", "ug", "ur", "hour", "honest")
    ) and not name.lower().startswith(("uni", "eu", "one"))
    articles = {"a": "an" if is_vowel else "a", "this": "the", "ing": ""}
    return f"{articles.get(mention.article, mention.article)} {name}".strip()


def clauses(statements: Iterable[Statement], you: str | None = None) -> list[str]:
    """As few clauses as will do: "Li and Wang like tea", "Li likes tea and milk and lives in Rome"."""
    said = dict.fromkeys(map(_as_said, statements))
    with_objects = [
        (frame.subject, frame._replace(subject=Mention()), tuple(each.object for each in run))
        for frame, run in groupby(
            said, key=lambda each: each if each.role else each._replace(object=Mention())
        )
    ]
    halves = [
        _clause([subject for subject, _, _ in run], frame, objects, you)
        for (frame, objects, _), run in groupby(
            with_objects, key=lambda each: (*each[1:], each[1].wording == MUTUAL and each[0])
        )
    ]
    return [
        f"{subject} {listed(batch)}"
        for subject, run in groupby(halves, key=lambda each: each[0])
        for batch in _batches([rest for _, rest in run])
    ]


def _batches(predicates: list[str]) -> list[list[str]]:
    return [predicates[start : start + 3] for start in range(0, len(predicates), 3)]


def _as_said(statement: Statement) -> Statement:
    statement = statement.mirrored() if statement.swapped else statement
    return statement._replace(implied=False)


def _clause(
    subjects: list[Mention], said: Statement, objects: Sequence[Mention], you: str | None
) -> tuple[str, str]:
    """The subject and the rest."""
    owner = subjects[0] if len(subjects) == 1 else None
    things = listed([_object_phrase(each, owner, you) for each in objects], "or" if said.negated else "and")
    wording = said.wording or "be"
    if said.relation.startswith(VALUE_PREFIX):
        kind = said.relation.removeprefix(VALUE_PREFIX)
        subjects = [
            Mention(owned_name(each.name, kind), plural=len(objects) > 1 and kind == "hobby")
            for each in subjects
        ]
    elif said.wording == MUTUAL:
        subjects, wording, things = [*subjects, objects[0]], "be", dictionary.plural(said.role)
    elif said.role:
        many, number = len(subjects) > 1 or subjects[0].plural, subjects[0].number
        if split_owner(subjects[0].key)[0] == objects[0].key and subjects[0].key.endswith(
            said.role
        ):  # "Wang's sister" has no other name yet
            subjects, wording, things = (
                [objects[0]],
                "have",
                noun_phrase(Mention(said.role, "" if many else "a", many, number)),
            )
        else:
            wording, things = (
                "be",
                noun_phrase(Mention(owned_name(objects[0].name, said.role), plural=many), you),
            )
    elif said.relation.endswith(AGE) and things.isdecimal():
        things += " year old" if things == "1" else " years old"
    elif said.relation == CAN:
        things = things.removeprefix("to ")
    subject = listed([noun_phrase(each, you, is_subject=True) for each in subjects])
    is_plural = len(subjects) > 1 or subjects[0].plural or subject == "you"
    details = [
        f"{'' if each.preposition == 'where' else each.preposition} {_object_phrase(each.mention, owner, you)}"
        for each in said.details
    ]
    verb = _conjugated(wording, said, "first" if subject == "I" else "plural" if is_plural else "third")
    return subject, " ".join(" ".join([verb, things, *details]).split())


def _object_phrase(thing: Mention, subject: Mention | None, you: str | None) -> str:
    """ "Anna sold her bike", not "Anna sold Anna's bike"."""
    phrase = noun_phrase(thing, you)
    if subject and subject.is_proper:
        first_name = subject.key.partition(" ")[0]
        pronoun = "her" if first_name in wordlists.FEMALE else "his" if first_name in wordlists.MALE else ""
        phrase = phrase.replace(f"{subject.name}'s ", f"{pronoun} ") if pronoun else phrase
    return phrase


def _conjugated(wording: str, said: Statement, person: str) -> str:
    verb, _, rest = wording.partition(" ")
    is_past = said.tense == "past"
    if verb == CAN:
        return "can't" if said.negated else "can"
    if verb == "be" or said.tense == "ongoing":
        forms = {"first": ("am", "was"), "plural": ("are", "were"), "third": ("is", "was")}
        participle = "" if verb == "be" else dictionary.inflect(verb, "VBG")
        return f"{forms[person][is_past]} {'not' * said.negated} {participle} {rest}"
    if said.negated:
        helper = "didn't" if is_past else "doesn't" if person == "third" else "don't"
        return f"{helper} {wording}"
    return f"{dictionary.inflect(verb, 'VBD' if is_past else 'VBZ') if is_past or person == 'third' else verb} {rest}"
