"""What "be" says with a place, a time or an adjective. With a noun phrase, see `equations`."""

from itertools import product

from ostensive.knowledge.claims import Mention, Statement
from ostensive.knowledge.relations import COLOUR, IS, IS_A, IS_IN, STATE, WHEN
from ostensive.language import dictionary, replies, wordlists
from ostensive.language.clause_parts import ClauseParts, is_place
from ostensive.language.consequences import gone_from_its_place, no_longer_opposite, out_of_hand
from ostensive.language.equations import equated, value_relation, valued
from ostensive.language.meaning import EXCESS, GAP, NOBODY, Phrase
from ostensive.language.names import named
from ostensive.language.phrases import is_attribute, is_time, kind_of, simplified
from ostensive.language.replies import UnclearError

# "Is parked in the garage" says no more than "is in the garage".
_PLACED: tuple[str, ...] = (
    "located",
    "kept",
    "stored",
    "parked",
    "situated",
    "placed",
    "hidden",
    "left",
    "put",
    "packed",
    "plugged",
    "asleep",
    "stuck",
    "buried",
    "folded",
    "tucked",
)
# Nor does "is up in the attic".
_PLACED += ("up", "down", "out", "over", "right", "back")
_OF_MATERIAL = {"wooden": "wood", "woolen": "wool", "woollen": "wool"}


def statements(parts: ClauseParts) -> list[Statement]:
    subject = parts.subject = parts.grounding.filled_in(simplified(parts.subject))
    other = parts.clause.object and simplified(parts.clause.object)
    if other and other.owner and not other.head and is_attribute(filled := parts.grounding.filled_in(other)):
        other = filled  # "blue is mine", after "what is your favourite colour?"
    if subject.is_pronoun("there"):
        return _existing(parts, other or NOBODY)
    if (other or NOBODY).is_pronoun("there") or (
        subject.sort == "wh" and ("where", Phrase("there")) in parts.adjuncts
    ):
        return _existing(parts, subject)
    if (
        subject.is_pronoun("it")
        and other
        and (other.head in wordlists.WEATHER or (is_time(other) and other.sort != "number"))
    ):
        raise UnclearError(replies.IMPERSONAL)
    if other is None:
        return _situated(parts)
    if parts.clause.verb == "be called":
        return named(parts, subject, other)
    return _described(parts, other) if other.sort == "quality" else equated(parts, subject, other)


def _existing(parts: ClauseParts, thing: Phrase) -> list[Statement]:
    """ "There is a mug on the table"."""
    parts.adjuncts = [each for each in parts.adjuncts if each[1].head != "there"]
    parts.adjuncts += [each for clause in thing.clauses if clause.subject == GAP for each in clause.adjuncts]
    if not parts.adjuncts and thing.sort == "wh" and thing.of:
        return [Statement(Mention(asks=thing.head), IS_A, Mention(kind_of(thing.of)))]
    determiner = "" if thing.determiner in wordlists.QUANTIFIERS else thing.determiner
    parts.subject = thing._replace(clauses=(), determiner=determiner)
    found = _situated(parts)
    if parts.subject.is_bare and not parts.subject.negated and not parts.clause.negated:
        return [each._replace(subject=each.subject._replace(article="some")) for each in found]
    return found


def _situated(parts: ClauseParts) -> list[Statement]:
    if not parts.adjuncts:
        raise UnclearError
    preposition, phrase = chosen = min(parts.adjuncts, key=lambda each: is_time(each[1]))
    parts.adjuncts.remove(chosen)
    wording = f"be {preposition}".removesuffix("where").strip()
    if phrase.sort == "wh" and phrase.head in ("why", "how"):
        return [Statement(each, IS, Mention(asks="what")) for each in parts.subjects()]
    if is_attribute(parts.subject):
        return valued(parts, parts.subject, phrase, wording)
    if preposition in ("like", "than", "of", "as", "to", "") and not (
        is_time(phrase) or parts.grounding.asking
    ):
        raise UnclearError
    subjects, things = parts.subjects(), parts.after(preposition, phrase)
    is_location = is_place(preposition) and not is_time(phrase)
    if is_place(preposition) and _is_figurative(parts, preposition, phrase):
        details = parts.details()
        return [
            Statement(each, wording, thing, details=details, wording=wording)
            for each, thing in product(subjects, things)
        ]
    if is_location and parts.is_asserted:
        _nest(parts, things[-1])
        parts.grounding.imply(*(each for one in subjects for each in out_of_hand(parts.grounding.graph, one)))
    details, pairs = parts.details(), product(subjects, things)
    if is_location or is_time(phrase):
        relation = IS_IN if is_location else WHEN
        return [Statement(each, relation, thing, details=details, wording=wording) for each, thing in pairs]
    return [parts.worded(each, wording, thing)._replace(details=details) for each, thing in pairs]


def _is_figurative(parts: ClauseParts, preposition: str, phrase: Phrase) -> bool:
    """ "In a hurry" and "on the phone" do not say where someone is."""
    if not parts.is_being(parts.subject) or parts.subject.is_pronoun("it", "they", "this", "these"):
        return phrase.is_bare and phrase.head in wordlists.NO_PLACES
    is_using = preposition == "on" and phrase.head in ("phone", "computer", "laptop", "internet", "news")
    return is_using or phrase.head.partition(" ")[0] in wordlists.NO_PLACES


def _nest(parts: ClauseParts, place: Mention) -> None:
    """ "On the table in the kitchen" also says where the table is."""
    for outer in [each for each in parts.adjuncts if each[0] == "in" and not is_time(each[1])][:1]:
        parts.adjuncts.remove(outer)
        parts.grounding.imply(
            *(Statement(place, IS_IN, each, wording="be in") for each in parts.after(*outer))
        )


def _described(parts: ClauseParts, quality: Phrase) -> list[Statement]:
    is_excess = EXCESS in parts.clause.adverbs and parts.adjuncts  # "too young to drive"
    grounding, word = parts.grounding, f"too {quality.head}" if is_excess else quality.head
    if is_attribute(parts.subject) and all(each == "like" for each, _ in parts.adjuncts):
        return valued(parts, parts.subject, quality)
    if word in _PLACED and any(
        is_place(each) and not (place.is_particle or is_time(place)) for each, place in parts.adjuncts
    ):
        parts.with_particles("be")
        return _situated(parts)
    grounding.wants_pair = word == "married" and not parts.adjuncts
    subjects, wording = parts.subjects(), f"be {word}"
    if quality.of:
        return _measured(parts, subjects, word, quality.of)
    if word not in wordlists.COLOURS and (found := parts.take_complement(wording)):
        things, details = parts.after(*found), parts.details()
        pairs = product(subjects, things)
        return [
            parts.worded(each, f"{wording} {found[0]}", thing)._replace(details=details)
            for each, thing in pairs
        ]
    if word in ("gone", "missing", "lost") and parts.is_asserted:
        grounding.imply(*(each for one in subjects for each in gone_from_its_place(grounding.graph, one)))
    if word == "divorced" and len(subjects) == 2 and parts.is_asserted:
        grounding.imply(parts.worded(subjects[0], "be married to", subjects[1])._replace(negated=True))
    if word == "married" and len(subjects) == 2:
        return [parts.worded(subjects[0], "be married to", subjects[1])]
    if parts.adjuncts and (word == "born" or (quality.verb and grounding.asking)):
        details = parts.details()
        return [Statement(each, wording, Mention(), details=details, wording=wording) for each in subjects]
    if quality.verb in ("tell", "ask") and not parts.adjuncts:
        raise UnclearError(replies.HEARSAY)
    if (material := _OF_MATERIAL.get(word, word)) in wordlists.MATERIALS:
        return [parts.worded(each, "be made of", Mention(material)) for each in subjects]
    return _qualities(parts, subjects, word)


def _measured(parts: ClauseParts, subjects: list[Mention], word: str, amount: Phrase) -> list[Statement]:
    """ "Thirty years old", "two metres long"."""
    if amount.modifiers or not (amount.number or amount.sort == "number" or amount.determiner):
        raise UnclearError
    is_age = word == "old" and amount.head == "year" and amount.number
    amounts = [Mention(amount.number)] if is_age else parts.grounding.mentions(amount)
    relation = value_relation(wordlists.MEASURES[word])
    return [Statement(each, relation, value) for each, value in product(subjects, amounts)]


def _qualities(parts: ClauseParts, subjects: list[Mention], word: str) -> list[Statement]:
    grounding = parts.grounding
    relation = COLOUR if word in wordlists.COLOURS else STATE if word in wordlists.STATES else IS
    if parts.is_asserted and word in wordlists.ANTONYMS:
        grounding.imply(*no_longer_opposite(grounding.graph, relation, subjects, word))
    quality = Mention(dictionary.capitalised(word) if word in wordlists.NATIONALITIES else word)
    details = parts.details()
    return [Statement(each, relation, quality, details=details) for each in subjects]
