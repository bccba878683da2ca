"""Picking an utterance apart into what needs the camera and what does not."""

from collections.abc import Iterable
from dataclasses import replace

from ostensive.knowledge.claims import key_of
from ostensive.language.meaning import NOBODY, Clause, Phrase, phrases_in, pronoun
from ostensive.language.phrases import as_name, is_name
from ostensive.language.understanding import Move, Utterance

_STORING = ("tell", "introduce", "again", "fragment")


def only(utterance: Utterance, numbers: Iterable[int], *, of_this: bool = False) -> Utterance:
    """With `of_this`, "my cup" and "it's my cup" become "this is my cup"."""
    moves = [
        _said_of_this(utterance.moves[number])
        if of_this and names_this(utterance, number)
        else utterance.moves[number]
        for number in numbers
    ]
    return replace(utterance, moves=tuple(moves))


def may_store(utterance: Utterance) -> bool:
    return any(move.intent in _STORING for move in utterance.moves)


def is_yes_or_no(utterance: Utterance) -> bool:
    """Nothing but agreement or denial, as in "yes, that's right" and "no, I didn't"."""
    return utterance.agrees is not None and all(
        move.intent == "remark" or (move.clause.object is None and not move.clause.adjuncts)
        for move in utterance.moves
    )


def about_this(utterance: Utterance) -> list[int]:
    """The moves that say "this", and those after them that go on with "it"."""
    numbers: list[int] = []
    for number, move in enumerate(utterance.moves):
        words = ("this", "these", "it", "they") if numbers else ("this", "these")
        phrases = phrases_in((move.clause,))
        if move.intent != "remark" and any(
            each.is_pronoun(*words) or each.determiner == "this" for each in phrases
        ):
            numbers.append(number)
    return numbers


def names_this(utterance: Utterance, number: int) -> bool:
    """The move is where one of the utterance's namings was made."""
    move = utterance.moves[number]
    subject, thing = move.clause.subject or NOBODY, move.clause.object
    is_equation = move.intent == "tell" and move.clause.verb in ("be", "be called")
    points = subject.is_pronoun("this", "these", "it", "they", "he", "she") or subject.determiner == "this"
    is_label = thing is not None and thing.sort != "quality" and thing.sort != "pronoun"
    return bool(utterance.namings) and is_label and (move.intent == "fragment" or (is_equation and points))


def adds_to_naming(utterance: Utterance, number: int) -> bool:
    """ "This is my cup" and "this is my friend Li" also tell a fact. "No, that's a pear" only names."""
    move = utterance.moves[number]
    if not names_this(utterance, number):
        return move.intent != "remark"
    thing = move.clause.object or NOBODY
    is_first = not any(names_this(utterance, before) for before in range(number))
    return not move.clause.negated and not thing.negated and bool(thing.owner or thing.called or not is_first)


def names_a_person(utterance: Utterance) -> bool:
    return any(each.sort == "person" and each.pointer for each in utterance.namings)


def bare_name(utterance: Utterance) -> str | None:
    """The reply to "what is your name?": "Wang", "wang" or "it's Wang"."""
    if len(utterance.namings) != 1 or utterance.introduces or (naming := utterance.namings[0]).negated:
        return None
    things = [move.clause.object for move in utterance.moves if move.intent != "remark"]
    if (
        len(things) != 1
        or things[0] is None
        or things[0].sort != "name"
        or things[0].determiner
        or naming.pointer == "this"
    ):
        return None
    return naming.name.title() if naming.name.islower() else naming.name


def claims_ownership(utterance: Utterance) -> bool:
    """ "This is mine", "this is Li's", "this belongs to Li", "I own this"."""
    return any(move.intent == "tell" and not _is_denial(move) for move in _of_ownership(utterance))


def denials_of_ownership(utterance: Utterance) -> list[int]:
    """ "This is not mine"."""
    denials = [move for move in _of_ownership(utterance) if move.intent == "tell" and _is_denial(move)]
    return [number for number, move in enumerate(utterance.moves) if move in denials]


def asks_for_owner(utterance: Utterance) -> bool:
    """ "Whose is this?", "is this Li's?"."""
    return utterance.asks == "whose" or any(move.intent == "ask" for move in _of_ownership(utterance))


def with_owner_of_this(utterance: Utterance) -> Utterance:
    """Right after a thing was shown, "it's Li's", "Li's" and "whose is it?" are said of that thing."""

    def is_of_it(move: Move) -> bool:
        subject, thing = move.clause.subject or NOBODY, move.clause.object or NOBODY
        if move.intent == "fragment":
            return bool(thing.owner and not thing.head)
        return _is_of_ownership(move) and (subject.is_pronoun("it", "they") or thing.is_pronoun("it", "they"))

    def of_this(move: Move) -> Move:
        if (move.clause.object or NOBODY).is_pronoun("it", "they"):
            return move._replace(clause=move.clause._replace(object=pronoun("this")))
        return _said_of_this(move)

    first = next((move for move in utterance.moves if move.intent != "remark"), None)
    if utterance.points or first is None or not is_of_it(first):
        return utterance
    moves = tuple(of_this(move) if move is first else move for move in utterance.moves)
    return replace(utterance, moves=moves, points=True)


def sort_asked_about(utterance: Utterance) -> str | None:
    """The "cat" of "is this a cat?"."""
    move = utterance.moves[-1]
    subject, thing = move.clause.subject or NOBODY, move.clause.object or NOBODY
    is_asked = move.intent == "ask" and move.clause.verb == "be" and subject.is_pronoun("this", "these")
    return (
        thing.words if is_asked and thing.sort == "noun" and not (thing.owner or _is_denial(move)) else None
    )


def person_asked_about(utterance: Utterance) -> str | None:
    """The "Li" of "is this Li?"."""
    for move in utterance.moves[-1:]:
        subject, thing = move.clause.subject or NOBODY, move.clause.object or NOBODY
        is_asked = move.intent == "ask" and move.clause.verb == "be" and subject.is_pronoun("this")
        if is_asked and is_name(thing) and not (thing.determiner or _is_denial(move)):
            return as_name(thing)
    return None


def _of_ownership(utterance: Utterance) -> list[Move]:
    return list(filter(_is_of_ownership, (utterance.moves[number] for number in about_this(utterance))))


def _is_of_ownership(move: Move) -> bool:
    clause = move.clause
    has_owner = any(each and each.owner for each in (clause.object, move.intent == "ask" and clause.subject))
    return clause.verb in ("own", "belong") or (clause.verb == "be" and has_owner)


def _is_denial(move: Move) -> bool:
    return move.clause.negated or (move.clause.object or NOBODY).negated


def calls_it_otherwise(utterance: Utterance, label: str | None) -> bool:
    """ "I like this apple" says itself what is meant, and that outranks the eye."""
    nouns = [each.head for each in things_pointed_at(utterance)]
    return (
        bool(nouns)
        and not is_bare(utterance)
        and not (label and any(key_of(noun) in key_of(label).split() for noun in nouns))
    )


def things_pointed_at(utterance: Utterance) -> list[Phrase]:
    """The "this apple" of "I like this apple"."""
    phrases = phrases_in(tuple(move.clause for move in utterance.moves if move.intent == "tell"))
    return [
        each
        for each in phrases
        if each.determiner == "this" and each.head not in ("", "one", "thing", "object")
    ]


def is_bare(utterance: Utterance) -> bool:
    """It says "this" with no noun after it."""
    clauses = tuple(move.clause for move in utterance.moves)
    return any(each.is_pronoun("this", "these") for each in phrases_in(clauses))


def _asks_what_is_held(utterance: Utterance) -> bool:
    return any(
        move.intent == "ask"
        and move.clause.verb in ("hold", "show")
        and (move.clause.subject or NOBODY).is_pronoun("i")
        and (move.clause.object or NOBODY).sort == "wh"
        for move in utterance.moves
    )


def asks_of_sight_alone(utterance: Utterance) -> bool:
    """Questions with an "I" in them whose answer is the same whoever asks."""
    return _asks_what_is_held(utterance) or asks_for_action(utterance)


def _said_of_this(move: Move) -> Move:
    if move.intent == "fragment":
        return move._replace(intent="tell", clause=Clause("be", pronoun("this"), move.clause.object))
    subject = move.clause.subject or NOBODY
    return (
        move._replace(clause=move.clause._replace(subject=pronoun("this")))
        if subject.sort == "pronoun"
        else move
    )


def asks_for_action(utterance: Utterance) -> bool:
    """ "What am I doing?" and "What action is this?"."""
    for move in utterance.moves:
        phrases = list(phrases_in((move.clause,)))
        is_doing = (
            move.clause.verb == "do"
            and move.clause.tense == "ongoing"
            and any(each.is_pronoun("i") for each in phrases)
        )
        nouns = {word for each in phrases for word in (each.head, each.of and each.of.head)}
        is_named = utterance.points and nouns & {"action", "gesture", "movement", "exercise"}
        if any(each.sort == "wh" for each in phrases) and (is_doing or is_named):
            return True
    return False
