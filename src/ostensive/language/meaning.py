"""What a derivation builds: phrases and clauses, and the functions that words contribute.

A noun or noun phrase means a `Phrase`, a sentence means `Clauses`, and every category with a slash means a
function, so a verb phrase is a function from its subject to clauses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ostensive.knowledge.claims import Mention, Tense
from ostensive.language import wordlists

Sort = Literal["noun", "name", "pronoun", "wh", "number", "quality", "time", "activity", "group", "entity"]
Mood = Literal["statement", "question", "command", "fragment", "remark", "condition"]


class Phrase(NamedTuple):
    head: str = ""
    sort: Sort = "noun"
    modifiers: tuple[str, ...] = ()
    determiner: str = ""
    plural: bool = False
    number: str = ""
    negated: bool = False
    owner: Phrase | None = None
    of: Phrase | None = None
    # The name set beside a noun, as in "my friend Tom".
    called: str = ""
    # Relative clauses, in which GAP stands for this phrase; for an activity, the activity.
    clauses: tuple[Clause, ...] = ()
    # A group's head is its conjunction.
    members: tuple[Phrase, ...] = ()
    # The verb that a participle comes from.
    verb: str = ""
    # A name that only its place in the sentence suggests: not capitalised, and in no list.
    guessed: bool = False
    entity: Mention | None = None

    @property
    def words(self) -> str:
        return " ".join((*self.modifiers, self.head))

    @property
    def is_bare(self) -> bool:
        return self.sort == "noun" and not (self.determiner or self.owner or self.number)

    @property
    def is_particle(self) -> bool:
        return self == PARTICLE

    def is_pronoun(self, *heads: str) -> bool:
        return self.sort == "pronoun" and self.head in heads


class Clause(NamedTuple):
    verb: str = ""
    subject: Phrase | None = None
    object: Phrase | None = None
    recipient: Phrase | None = None
    # Prepositions with their objects. A time phrase such as "yesterday" has no preposition.
    adjuncts: tuple[tuple[str, Phrase], ...] = ()
    # A whole sentence as complement: "I think [Li likes tea]".
    content: tuple[Clause, ...] = ()
    adverbs: tuple[str, ...] = ()
    negated: bool = False
    tense: Tense = "present"
    perfect: bool = False
    # Its verb is only "'s", which could also be a possessive.
    clipped: bool = False
    # It rests on a reading so strained that it should not be stored.
    doubtful: bool = False
    # Its verb is more often a noun or an adjective, and has no ending to show that it is a verb here.
    strained: bool = False
    # Its verb stands alone after "and", so it may be one more noun unless a phrase follows.
    may_be_noun: bool = False
    # Its verb has the "-s" of the third person.
    singular: bool = False
    # "Used to".
    habitual: bool = False
    modal: str = ""
    mood: Mood = "statement"
    # The conjunction that joins it to the clause before.
    link: str = ""


Clauses = tuple[Clause, ...]
VerbPhrase = Callable[[Phrase], Clauses]

GAP = Phrase("gap", "pronoun")
NOBODY = Phrase("", "pronoun")
# Stands where a preposition has no object, as in "wake up".
PARTICLE = Phrase(sort="quality")
WHERE = (("where", Phrase("where", "wh")),)
# The adverb that "too" is before an adjective, where it does not mean "also".
EXCESS = "overly"
# The link of a clause that follows another with no pause or conjunction.
RUN_ON = "run-on"


def pronoun(head: str) -> Phrase:
    return Phrase(head, "pronoun")


def entity(mention: Mention) -> Phrase:
    """A phrase that is grounded already."""
    return Phrase(mention.name, "entity", entity=mention)


def identity(meaning: Any) -> Any:
    return meaning


def predicate(verb: str, **fields: Any) -> VerbPhrase:
    return lambda subject: (Clause(verb, subject, **fields),)


def marked(clauses: Clauses, **fields: Any) -> Clauses:
    return tuple(clause._replace(**fields) for clause in clauses)


def auxiliary(**fields: Any) -> Callable[[VerbPhrase], VerbPhrase]:
    return lambda rest: lambda subject: marked(rest(subject), **fields)


def with_adverb(clauses: Clauses, adverb: str) -> Clauses:
    """An adverb before a verb. It reaches over "or" but not over "and": "I never smoke and love tea"."""
    changed = list(clauses)
    for index, clause in enumerate(clauses):
        if index and clause.link not in ("or", "nor") and adverb not in wordlists.HEDGES:
            break
        negated = clause.negated != (adverb in wordlists.NEGATIONS)
        changed[index] = clause._replace(adverbs=(*clause.adverbs, adverb), negated=negated)
    return tuple(changed)


def on_last(clauses: Clauses, change: Callable[[Clause], Clause]) -> Clauses:
    """What follows a verb phrase belongs to its last verb: "I like tea and want to live in Rome"."""
    *before, last = clauses
    if last.content:
        return (*before, last._replace(content=on_last(last.content, change)))
    if last.object and last.object.sort == "activity" and last.object.clauses:
        activity = last.object._replace(clauses=on_last(last.object.clauses, change))
        return (*before, last._replace(object=activity))
    relative = (
        last.object.clauses[-1] if last.object and last.object.clauses and not last.adjuncts else Clause()
    )
    is_open = relative.subject == GAP and relative.verb not in ("be", "be called")
    if last.object and is_open and last.verb not in wordlists.PLACING_VERBS:  # "a sister who lives in Leeds"
        return (
            *before,
            last._replace(object=last.object._replace(clauses=on_last(last.object.clauses, change))),
        )
    if last.adjuncts and last.adjuncts[-1][0] == "" and (doing := last.adjuncts[-1][1]).sort == "activity":
        doing = doing._replace(clauses=on_last(doing.clauses, change))
        return (*before, last._replace(adjuncts=(*last.adjuncts[:-1], ("", doing))))
    return (*before, change(last))


def with_adjunct(clauses: Clauses, preposition: str, phrase: Phrase) -> Clauses:
    if phrase.sort in ("wh", "time") and not clauses[-1].content and preposition in ("", "where"):
        last = clauses[-1]
        if not (phrase.head == "where" and last.object and last.object.determiner == "to"):
            return (*clauses[:-1], last._replace(adjuncts=(*last.adjuncts, (preposition, phrase))))
    return on_last(clauses, lambda last: last._replace(adjuncts=(*last.adjuncts, (preposition, phrase))))


def adjoined(preposition: str, phrase: Phrase) -> Callable[[VerbPhrase], VerbPhrase]:
    return lambda rest: lambda subject: with_adjunct(rest(subject), preposition, phrase)


def activity(verb_phrase: VerbPhrase, marker: str = "") -> Phrase:
    """A verb phrase used as a thing: "playing chess", or with the marker "to", "to play chess"."""
    return Phrase(sort="activity", determiner=marker, clauses=verb_phrase(NOBODY))


def modified(word: str) -> Callable[[Phrase], Phrase]:
    return lambda noun: noun._replace(modifiers=(word, *noun.modifiers))


def restricted(noun: Phrase, clause: VerbPhrase) -> Phrase:
    if noun.members:
        return noun._replace(members=(*noun.members[:-1], restricted(noun.members[-1], clause)))
    return noun._replace(clauses=(*noun.clauses, *clause(GAP)))


def with_gap_filled(clause: Clause, phrase: Phrase) -> Clause:
    def filled(part: Phrase) -> Phrase:
        if part.sort == "activity":
            return part._replace(clauses=tuple(with_gap_filled(each, phrase) for each in part.clauses))
        return phrase if part == GAP else part

    return clause._replace(
        subject=clause.subject and filled(clause.subject),
        object=clause.object and filled(clause.object),
        adjuncts=tuple((preposition, filled(part)) for preposition, part in clause.adjuncts),
    )


def _joined_within(conjunction: str, left: Phrase, right: Phrase) -> Phrase | None:
    """`left` with `right` joined to its last noun, where the two are alike: "friends with Li and Tom"."""
    relative, first = (left.clauses or (Clause(),))[-1], (right.members or (right,))[0]
    is_unmarked = not (first.determiner or first.owner or first.number)
    is_of_person = left.head in wordlists.PEOPLE | {"fan", "lover"} and left.determiner == "a"
    if left.of and is_of_person and is_unmarked:  # "a fan of tea and coffee"
        return left._replace(of=joined(conjunction, left.of, right))
    if relative.verb == "be called" and relative.object and left.plural and is_unmarked:
        relative = relative._replace(object=joined(conjunction, relative.object, right))
    elif relative.adjuncts and left.is_bare and not right.clauses:
        *others, (preposition, nearest) = relative.adjuncts
        are_people = {nearest.head, first.head} <= wordlists.PEOPLE and left.head not in wordlists.PEOPLE
        if not (are_people or nearest.sort == first.sort == "name"):
            return None
        relative = relative._replace(adjuncts=(*others, (preposition, joined(conjunction, nearest, right))))
    else:
        return None
    return left._replace(clauses=(*left.clauses[:-1], relative))


def _is_alike(owned: Phrase, other: Phrase) -> bool:
    """Whether "my" reaches the second noun too: not in "my wife and pizza" or "my job and music"."""
    beings = wordlists.PEOPLE | wordlists.PETS | {"family"}
    is_stuff = other.head in wordlists.MASS_NOUNS and owned.head in wordlists.UNOWNABLE
    return other.is_bare and (owned.head in beings) == (other.head in beings) and not is_stuff


def joined(conjunction: str, left: Phrase, right: Phrase) -> Phrase:
    if within := _joined_within(conjunction, left, right):
        return within
    members = [*(left.members or (left,)), *(right.members or (right,))]
    first, last = members[0], members[-1]
    is_kind_of_being = first.head in wordlists.PEOPLE or first.head in wordlists.PETS
    if (
        (conjunction == "," or first.called)
        and first.plural
        and is_kind_of_being
        and all(each.sort == "name" for each in members[1:])
    ):
        one = first._replace(
            plural=False, number="", determiner="" if first.owner else "a"
        )  # "two sons, Tom and Ben"
        names = list(filter(None, (first.called, *(each.head for each in members[1:]))))
        if first.number == str(len(words := " ".join(names).split())):  # "three sons ben tom and sam"
            names = words
        return Phrase("and", "group", members=tuple(one._replace(called=name) for name in names), plural=True)
    if first.owner and first.head and (conjunction != "," or right.members):  # "my mum and dad"
        members = [each._replace(owner=first.owner) if _is_alike(first, each) else each for each in members]
    elif (
        first.sort == "name"
        and last.owner
        and last.owner.sort == "name"
        and last.head not in wordlists.PEOPLE
    ):
        members = [
            last._replace(owner=each) if each.sort == "name" else each for each in members
        ]  # "Tom and Li's"
    if conjunction == "nor" or (conjunction == "or" and first.negated):
        members, conjunction = [each._replace(negated=True) for each in members], "and"
    if conjunction == "," and right.members:
        conjunction = right.head
    return Phrase(conjunction, "group", members=tuple(members), plural=True)


def linked(conjunction: str, left: Clauses, right: Clauses) -> Clauses:
    return (*left, right[0]._replace(link=conjunction), *right[1:])


def phrases_in(clauses: Clauses) -> Iterator[Phrase]:
    """Every phrase of the clauses, at any depth."""
    for clause in clauses:
        for phrase in (
            clause.subject,
            clause.object,
            clause.recipient,
            *(each for _, each in clause.adjuncts),
        ):
            yield from parts_of(phrase)
        yield from phrases_in(clause.content)


def parts_of(phrase: Phrase | None) -> Iterator[Phrase]:
    if phrase:
        yield phrase
        for part in (phrase.owner, phrase.of, *phrase.members):
            yield from parts_of(part)
        yield from phrases_in(phrase.clauses)
