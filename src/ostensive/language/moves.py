"""What the speaker does with a clause: tell, ask, introduce themselves, wish, or just react."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ostensive.language import indirect, wordlists
from ostensive.language.hedging import is_hedged
from ostensive.language.meaning import NOBODY, Clause, Phrase, joined, parts_of, phrases_in, pronoun
from ostensive.language.phrases import is_attribute, is_name, is_nationality, names_attribute, simplified

Intent = Literal[
    "tell", "ask", "about", "source", "identity", "help", "introduce", "again", "amend", "report",
    "fragment", "remark", "unreal", "command", "partly", "unparsed", "too long",
]  # fmt: skip
Reading = tuple[Intent, Clause]

# After "I" or in an order, these leave their content as good as said: "I know that ...", "remember that ...".
_KNOWING = wordlists.words(
    "know remember think believe guess note reckon mean realize realise learn notice understand forget"
)
REQUESTS = wordlists.words("know tell show remember remind say think wonder ask list describe check recall")


class Move(NamedTuple):
    intent: Intent
    clause: Clause
    # The sentence that it is part of.
    words: str
    # The word that opened it, such as "no" or "and".
    follows: str = ""


def intents(clause: Clause) -> Iterator[Reading]:
    subject, thing = clause.subject or NOBODY, clause.object or NOBODY
    if clause.mood == "remark" or is_reaction(clause):
        yield "remark", clause
    elif clause.mood == "condition":
        yield "unreal", clause
    elif clause.mood == "fragment":
        yield (
            ("again", Clause(subject=thing, mood="question"))
            if thing.is_pronoun("you")
            else ("fragment", clause)
        )
    elif not clause.verb or (clause.verb == "be" and not (clause.object or clause.adjuncts)):
        yield "again", clause
    elif (clause.verb, subject, clause.negated) == ("mean", pronoun("i"), False) and not clause.content:
        if clause.object and [word for word, _ in clause.adjuncts] == ["by"]:  # "by telly I mean the tv"
            yield "tell", Clause("mean", clause.adjuncts[0][1], clause.object)
        else:
            yield "amend", Clause(object=clause.object, adjuncts=clause.adjuncts)
    elif plain := indirect.directly(clause):
        yield from intents(plain)
    elif _asks_for_report(clause):
        yield "report", clause
    elif _asks_for_help(clause):
        yield "help", clause
    elif name := _introduction(clause):
        yield "introduce", clause._replace(object=name)
    elif clause.verb == "be" and subject.is_pronoun("i") and thing.called and clause.mood == "statement":
        yield "introduce", clause._replace(object=Phrase(thing.called, "name"))  # "I'm Ann, Ben's sister"
        yield "tell", clause._replace(object=thing._replace(called=""))
    elif pair := _asked_pair(clause):
        yield "about", Clause("relate", object=pair)
    elif _asks_for_source(clause):
        yield "source", clause
    elif clause.mood == "command" and clause.recipient and not clause.recipient.is_pronoun("i", "we"):
        yield "command", clause
    elif inner := _unwrapped(clause):
        yield from (reading for each in inner for reading in intents(each))
    elif _is_request(clause) and clause.verb in REQUESTS and (topic := _topic(clause)):
        yield from _asking_after(topic, clause)
    elif clause.mood == "question" or has_wh(clause):
        question = clause._replace(modal="can" if clause.modal == "can" else "", mood="question")
        yield "identity" if _asks_identity(clause) else "ask", question
    elif clause.mood == "command":
        yield "command", clause
    else:
        yield "unreal" if is_hedged(clause) else "tell", _as_equation(clause)


def is_reaction(clause: Clause) -> bool:
    """ "That's cool" and "I see" are about the conversation."""
    subject, thing = clause.subject or NOBODY, clause.object
    if clause.mood == "question" or clause.content:
        return False
    if clause.verb in wordlists.SAYING_VERBS and clause.verb != "forget":
        if thing is None:
            return not clause.adjuncts and subject.is_pronoun("i", "you", "")
        return (
            thing.is_pronoun("you", "this") and clause.verb != "mean" and clause.verb not in ("see", "show")
        )
    if thing is None or clause.verb not in ("be", "sound", "seem", "do") or thing.determiner == "a":
        return False
    if subject.is_pronoun("i", "you") and any(
        preposition in ("at", "with") for preposition, _ in clause.adjuncts
    ):
        return False  # "I am good at chess"
    is_about_talk = subject.is_pronoun("this", "i", "you", "") or (
        subject.is_pronoun("it") and bool(clause.adjuncts)
    )
    return is_about_talk and thing.head in wordlists.REACTIONS


def has_wh(clause: Clause) -> bool:
    return any(each.sort == "wh" for each in phrases_in((clause,)))


def _is_request(clause: Clause) -> bool:
    subject = clause.subject or NOBODY
    return subject == NOBODY or (subject.is_pronoun("you") and clause.mood == "question")


def _unwrapped(clause: Clause) -> list[Clause]:
    """The content of "do you know ...", "I'd like to know ...", "I think ..." or "is it true that ..."."""
    is_own, thing = (clause.subject or NOBODY).is_pronoun("i"), clause.object or NOBODY
    if is_own and thing.sort == "activity" and thing.clauses[0].verb in REQUESTS:
        return [each._replace(mood="question") for each in thing.clauses[0].content]
    if is_own and _is_taken_for_granted(clause):
        return list(clause.content)
    if thing.head == "true" and not clause.negated:
        return [each._replace(mood=clause.mood) for each in clause.content]
    if not (is_own or _is_request(clause)) or clause.verb not in _KNOWING | REQUESTS:
        return []
    is_polite_order = bool(clause.modal) and clause.verb in ("remember", "note")
    asks = (
        has_wh(clause) or (clause.mood == "question" and not is_polite_order) or clause.verb not in _KNOWING
    )
    was_belief = clause.tense == "past" and clause.verb in ("think", "believe", "guess")
    is_doubted = clause.negated != (clause.verb == "forget") or was_belief or (is_own and bool(clause.modal))
    return [
        each._replace(mood="question" if asks else "condition" if is_doubted else "statement")
        for each in clause.content
    ]


def _is_taken_for_granted(clause: Clause) -> bool:
    """ "I'm glad that ...", "I love that ..." and "I can't believe ..." leave no doubt of what follows."""
    if clause.negated:
        return (clause.verb, clause.modal) == ("believe", "can")
    feeling = (clause.object or NOBODY).head if clause.verb == "be" else clause.verb
    return not clause.modal and feeling in (
        "glad",
        "happy",
        "excited",
        "proud",
        "sure",
        "certain",
        "sad",
        "sorry",
        "love",
        "hate",
    )


def _topic(clause: Clause) -> Phrase | None:
    """Li, in "what do you know about Li?", "tell me about Li" and "do you know Li?"."""
    nested = [
        each for phrase in parts_of(clause.object) for inner in phrase.clauses for each in inner.adjuncts
    ]
    about = [phrase for preposition, phrase in (*clause.adjuncts, *nested) if preposition in ("about", "of")]
    return simplified(about[0]) if about else clause.object and simplified(clause.object)


def _asking_after(topic: Phrase, request: Clause) -> Iterator[Reading]:
    """ "Tell me my age" and "list my friends" are questions; "tell me about my friends" asks for more."""
    is_list = topic.owner and topic.plural and topic.head in wordlists.PEOPLE and not request.adjuncts
    if is_list or is_attribute(topic):
        yield from intents(Clause("be", Phrase("who" if is_list else "what", "wh"), topic, mood="question"))
    else:
        yield "about", Clause(object=topic)


def _as_equation(clause: Clause) -> Clause:
    """ "This is waving" and "my hobby is painting" name an activity, and so may "it is jumping"."""
    subject = clause.subject or NOBODY
    is_state = clause.verb in wordlists.STATE_VERBS
    if (
        clause.tense != "ongoing"
        or is_state
        or not (subject.is_pronoun("this", "it") or names_attribute(subject))
    ):
        return clause
    doing = Phrase(sort="activity", clauses=(clause._replace(negated=False, subject=NOBODY),))
    return Clause("be", subject, doing, negated=clause.negated, link=clause.link)


def _introduction(clause: Clause) -> Phrase | None:
    """The name in "I am Wang", "my name is Wang", "Wang is my name" or "call me Wang"."""
    subject, name = clause.subject or NOBODY, clause.object or NOBODY
    if name.head == "name":
        subject, name = name, subject
    if (
        clause.negated
        or clause.mood == "question"
        or clause.tense == "past"
        or clause.modal not in ("", "can")
    ):
        return None
    if (
        name.sort not in ("name", "noun", "quality")
        or name.determiner
        or name.owner
        or name.number
        or is_nationality(name)
    ):
        return None
    match clause.verb:
        case "call":
            return name if (clause.recipient or NOBODY).is_pronoun("i") else None
        case "be called":
            return name if subject.is_pronoun("i") else None
        case "be" if subject.head == "name" and set(subject.modifiers) <= {"first", "full"}:
            return name if (subject.owner.is_pronoun("i") if subject.owner else not subject.of) else None
        case "be":
            return name if subject.is_pronoun("i") and is_name(name) and not name.modifiers else None
    return None


def _asks_how(clause: Clause, *words: str) -> bool:
    return any(phrase.sort == "wh" and phrase.head in words for _, phrase in clause.adjuncts)


def _asks_for_help(clause: Clause) -> bool:
    """ "Help", "What can you do?", "How are you?"."""
    subject = clause.subject or NOBODY
    if clause.verb == "help":
        return subject.is_pronoun("", "you") and not clause.content
    is_about_itself = clause.verb == "do" or (clause.verb == "be" and _asks_how(clause, "how"))
    return subject.is_pronoun("you") and clause.mood == "question" and is_about_itself


def _asked_pair(clause: Clause) -> Phrase | None:
    """The two in "How is Li related to Tom?" or "What is the relationship between Li and Tom?"."""
    subject, thing = clause.subject or NOBODY, clause.object or NOBODY
    if clause.verb != "be" or not has_wh(clause):
        return None
    if thing.head == "related":
        others = [phrase for preposition, phrase in clause.adjuncts if preposition == "to"]
        return joined("and", subject, others[0]) if others else subject
    relations = [each for each in (subject, thing) if each.head in ("relationship", "relation")]
    adjuncts = [
        *clause.adjuncts,
        *(each for noun in relations for inner in noun.clauses for each in inner.adjuncts),
    ]
    return next((phrase for preposition, phrase in adjuncts if relations and preposition == "between"), None)


def _asks_for_report(clause: Clause) -> bool:
    """ "What did Li tell you?", "What did Li say about Tom?"."""
    is_what = (clause.object or NOBODY) == Phrase("what", "wh") and (clause.subject or NOBODY).sort != "wh"
    is_to_you = clause.verb == "say" or (clause.verb == "tell" and clause.recipient == pronoun("you"))
    return is_what and is_to_you and (clause.tense == "past" or clause.perfect)


def _asks_for_source(clause: Clause) -> bool:
    """ "Who told you that?", "Who said so?", "How do you know?"."""
    subject = clause.subject or NOBODY
    if clause.verb in ("tell", "say", "mention", "claim"):
        to_you = any(each and each.is_pronoun("you") for each in (clause.recipient, clause.object))
        return subject.sort == "wh" and (clause.verb != "tell" or to_you)
    if clause.verb in ("think", "believe") and subject.sort == "wh":
        return bool(clause.content)
    is_about = any(preposition == "about" for preposition, _ in clause.adjuncts)
    is_knowing = clause.verb in ("know", "hear", "learn", "think") and subject.is_pronoun("you")
    return is_knowing and _asks_how(clause, "how", "where", "why", "who") and not is_about


def _asks_identity(clause: Clause) -> bool:
    """ "Who am I?", "What is your name?", "What is this?": answered by a name alone."""
    sides = [each for each in (clause.subject, clause.object) if each]
    wh_words = [each for each in sides if each.sort == "wh" and each.head != "how"]
    if clause.verb not in ("be", "be called") or clause.adjuncts or not wh_words:
        return False
    if wh_words[0].of and names_attribute(wh_words[0].of):
        return False  # "what colour is this?"
    people = [each.owner if each.head == "name" and each.owner else each for each in sides]
    return any(each.is_pronoun("i", "you", "this", "these") for each in people) or (
        wh_words[0].head == "who" and any(each.is_pronoun("he", "she", "they") for each in sides)
    )
