"""Text to what the speaker is doing with it: telling, asking or naming. Nothing is grounded or stored here."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.language import dictionary, lexicon, wordlists
from ostensive.language.copula import name_in
from ostensive.language.grounding import as_name, is_name, kind_of, simplified
from ostensive.language.meaning import (
    NOBODY,
    RUN_ON,
    Clause,
    Clauses,
    Phrase,
    marked,
    parts_of,
    phrases_in,
    pronoun,
)
from ostensive.language.parser import Derivation, parse
from ostensive.language.tokens import COMMA, Sentence, sentences

Intent = Literal[
    "tell", "ask", "about", "source", "identity", "help", "introduce", "again", "fragment", "remark", "unreal", "command", "partly", "unparsed"
]  # fmt: skip

# Chart items that the search may finish for each word. Real sentences need a few dozen.
_ITEMS_PER_WORD = 250
_KNOWING = wordlists.words(
    "know remember think believe guess note reckon mean realize realise learn notice say mention forget"
)
_REQUESTS = wordlists.words("know tell show remember remind say think wonder ask list describe check recall")
_BEFORE_NO_CUT = wordlists.words(
    "do did am was can could will would should have that what where who which than as like"
)
_TAKES_BACK = wordlists.words("when until or") | wordlists.HEDGES
_CASTS_DOUBT = (
    (wordlists.SAYING_VERBS - {"see", "know", "show", "check"})
    | _TAKES_BACK
    | wordlists.words("would could might let whether")
)


class Move(NamedTuple):
    intent: Intent
    clause: Clause
    # The sentence that it is part of.
    words: str


@dataclass(frozen=True)
class Naming:
    """A name given to what is shown: "this is my cup", "no, it's not a pear", or just "a pear"."""

    # "cup", "Li" or "waving", without any owner.
    name: str
    sort: Literal["object", "person", "action"]
    # The word that pointed: "this" (also for that, these and those), "it" (also he, she, they), or "" for none.
    pointer: Literal["this", "it", ""]
    negated: bool = False
    owner: Phrase | None = None


@dataclass(frozen=True)
class Utterance:
    text: str
    moves: tuple[Move, ...]
    # Something in it is "this", "that", "these" or "those", alone or before a noun.
    points: bool
    # It uses I, me, my, mine, we or our.
    uses_speaker: bool
    # The name in "I am Wang", "my name is Wang" or "call me Wang".
    introduces: str | None
    namings: tuple[Naming, ...]
    # "What is this?" or "Who is this?", "Whose is this?", "Who am I?".
    asks: Literal["what", "who", "whose", "me"] | None
    # It begins with yes or no.
    agrees: bool | None


def derive(sentence: Sentence, verbs: frozenset[str] = frozenset()) -> Derivation | None:
    """`verbs` are those of the known relations, which count as verbs whatever the dictionary says."""
    tokens = sentence.tokens
    if len(tokens) > limits.SENTENCE_WORDS or _is_foreign(sentence, verbs):
        return None
    return parse([lexicon.readings(token, verbs) for token in tokens], _ITEMS_PER_WORD * len(tokens))


def sentences_of(text: str) -> list[Sentence]:
    if not isinstance(text, str):
        raise InputError(f"the words must be text, not {type(text).__name__}")
    if len(text) > limits.TURN_CHARACTERS:
        raise LimitError(
            f"a turn of {len(text):,} characters is too long; the limit is {limits.TURN_CHARACTERS:,}"
        )
    return list(sentences("".join(each if each.isprintable() or each == "\n" else " " for each in text)))


def understand(text: str, verbs: frozenset[str] = frozenset()) -> Utterance:
    said = sentences_of(text)
    is_joke = any(token.word in wordlists.JOKES for sentence in said for token in sentence.tokens)
    moves = tuple(move for sentence in said for move in _moves(sentence, verbs, is_joke=is_joke))
    clauses = tuple(move.clause for move in moves if move.intent in ("tell", "ask", "about", "identity"))
    phrases = list(phrases_in(clauses))
    introductions = [
        as_name(move.clause.object) for move in moves if move.intent == "introduce" and move.clause.object
    ]
    first = moves[0].clause.verb if moves and moves[0].intent == "remark" else ""
    return Utterance(
        text,
        moves,
        points=any(each.is_pronoun("this", "these") or each.determiner == "this" for each in phrases),
        uses_speaker=any(each.is_pronoun("i", "we") for each in phrases),
        introduces=introductions[-1] if introductions else None,
        namings=tuple(filter(None, map(_naming, moves))),
        asks=next(filter(None, map(_asked_of_sight, moves)), None),
        agrees=True if first in wordlists.YES else False if first in wordlists.NO else None,
    )


def _is_foreign(sentence: Sentence, verbs: frozenset[str]) -> bool:
    """Mostly unknown words, with no known verb to hang them on."""
    words = [token for token in sentence.tokens if token is not COMMA]
    unknown = sum(
        not lexicon.is_english(token.word) and (not token.capital or token is words[0]) for token in words
    )
    lemmas = (
        {
            lemma
            for token in words
            for lemma, _ in (
                *dictionary.verb_readings(token.word),
                *dictionary.guessed_verb_readings(token.word),
            )
        }
        if unknown
        else set()
    )
    return len(words) > 2 and 2 * unknown >= len(words) and not lemmas & {"be", *verbs}


def _moves(sentence: Sentence, verbs: frozenset[str], *, is_joke: bool) -> Iterator[Move]:
    words = [token.word for token in sentence.tokens]
    if not words and any(character.isalnum() for character in sentence.text):
        return  # nothing but fillers
    is_conditional = any(
        word in wordlists.CONDITIONS and before not in (*_REQUESTS, "me")
        for before, word in zip(["", *words], words, strict=False)
    )
    derivation = None if is_conditional or is_joke else derive(sentence, verbs)
    if derivation is None:
        pieces = [] if is_conditional or is_joke else _pieces(sentence)
        rescued = [
            move
            for piece in pieces
            for move in _moves(piece, verbs, is_joke=False)
            if move.intent in ("tell", "introduce")
        ]
        yield from rescued
        intent: Intent = "unreal" if is_conditional or is_joke else "partly" if rescued else "unparsed"
        yield Move(intent, Clause(), sentence.text)
        return
    clauses: Clauses = derivation.meaning()
    endings = [each.mood for each in clauses if each.mood != "remark"][-1:]
    if (
        sentence.has_question_mark
        and endings == ["statement"]
        and not any(clause.mood == "question" for clause in clauses)
    ):
        clauses = tuple(
            each._replace(mood="question") if each.mood == "statement" else each for each in clauses
        )
    elif _ends_in_tag(clauses):
        clauses = tuple(
            each._replace(mood="question") if each.mood == "statement" else each for each in clauses[:-1]
        )
    is_choice = any(each.link == "or" or (each.mood, each.verb) == ("remark", "or") for each in clauses)
    in_doubt = False
    for clause in _with_subjects(clauses):
        in_doubt = in_doubt and "but" not in (clause.link, clause.verb)
        for intent, inner in _intents(clause):
            if intent == "tell" and inner.link == RUN_ON and not (inner.object or inner.adjuncts):
                intent = "remark"  # "tea is all I drink" does not say that I drink
            if intent == "tell" and (in_doubt or (is_choice and not inner.negated)):
                intent = "unreal"
            # "I wish I had a dog and Li had a cat" is all one wish.
            in_doubt = (
                in_doubt
                or (intent != "ask" and bool(inner.content))
                or (intent == "unreal" and not inner.modal)
            )
            yield Move(intent, inner, sentence.text)


def _with_subjects(clauses: Clauses) -> Iterator[Clause]:
    """In "I'm fine, just watching a film" and "just watching a film" it is the speaker who watches."""
    after_own_state = False
    for clause in clauses:
        is_own_state = clause.verb == "be" and clause.subject == pronoun("i") and clause.mood == "statement"
        doings = (
            [clause.object]
            if clause.mood == "fragment"
            else [each for word, each in clause.adjuncts if not word and _is_reaction(clause)]
        )
        doing = next(
            (each.clauses for each in doings if each and each.sort == "activity" and not each.determiner), ()
        )
        if doing and (is_own_state or after_own_state or "just" in doing[0].adverbs):
            yield from marked(doing, subject=pronoun("i"), tense="ongoing")
        else:
            yield clause
        after_own_state = is_own_state or (after_own_state and clause.mood == "remark")


def _pieces(sentence: Sentence) -> list[Sentence]:
    """Of a sentence with no derivation, the stretches that begin with "I" or "my" and stand by themselves."""
    words = [token.word for token in sentence.tokens]
    cuts = [
        index
        for index, (before, word) in enumerate(zip([",", *words], words, strict=False))
        if word in (",", "but")
        or (word == "i" and before not in _BEFORE_NO_CUT)
        or (word == "my" and before in (",", "but"))
    ]
    pieces = []
    for start, end in pairwise([*cuts, len(words)]):
        earlier = {
            lemma
            for word in words[:start]
            for lemma in (word, *(each for each, _ in dictionary.verb_readings(word)))
        }
        if (
            earlier & _CASTS_DOUBT
            or set(words[end:]) & _TAKES_BACK
            or (sentence.has_question_mark and end == len(words))
        ):
            break
        if words[start] in ("i", "my") and end - start < len(words) <= limits.SENTENCE_WORDS:
            stop = end - (words[end - 1] in ("and", "so", "because"))
            pieces.append(Sentence(sentence.text, sentence.tokens[start:stop], has_question_mark=False))
    return pieces


def _ends_in_tag(clauses: Clauses) -> bool:
    """ "Li likes tea, doesn't she?" asks, where "I like tea, do you?" also tells."""
    tag = clauses[-1]
    return (
        len(clauses) > 1
        and tag.mood == "question"
        and not tag.verb
        and not (tag.subject and tag.subject.is_pronoun("you"))
    )


def _intents(clause: Clause) -> Iterator[tuple[Intent, Clause]]:
    subject, thing = clause.subject or NOBODY, clause.object
    has_wh = any(each.sort == "wh" for each in phrases_in((clause,)))
    is_request = subject == NOBODY or (subject.is_pronoun("you") and clause.mood == "question")
    if (
        thing
        and thing.sort == "activity"
        and subject.is_pronoun("i")
        and thing.clauses[0].verb in _REQUESTS
        and thing.clauses[0].content
    ):
        yield from _intents(thing.clauses[0]._replace(mood="command", verb="ask"))  # "I'd like to know ..."
    elif clause.mood == "remark" or _is_reaction(clause):
        yield "remark", clause
    elif clause.mood == "condition":
        yield "unreal", clause
    elif clause.mood == "fragment":
        yield (
            ("again", Clause(subject=thing, mood="question"))
            if thing and thing.is_pronoun("you")
            else ("fragment", clause)
        )
    elif not clause.verb:
        yield (
            "again"
            if clause.mood == "question" or {"too", "also", "so", "either", "as well"} & set(clause.adverbs)
            else "remark",
            clause,
        )
    elif _asks_for_help(clause):
        yield "help", clause
    elif name := _introduction(clause):
        yield "introduce", clause._replace(object=name)
    elif _asks_for_source(clause):
        yield "source", clause
    elif clause.content and thing and thing.head == "true" and not clause.negated:
        yield from (each for inner in clause.content for each in _intents(inner._replace(mood=clause.mood)))
    elif clause.recipient and clause.mood == "command" and not clause.recipient.is_pronoun("i", "we"):
        yield "command", clause
    elif clause.content and (is_request or subject.is_pronoun("i")) and clause.verb in _KNOWING | _REQUESTS:
        is_polite_order = bool(clause.modal) and clause.verb in ("remember", "note")
        asks = has_wh or (clause.mood == "question" and not is_polite_order) or clause.verb not in _KNOWING
        is_doubted = (
            clause.negated != (clause.verb == "forget")
            or clause.verb == "say"
            or (clause.tense == "past" and clause.verb in ("think", "believe"))
        )
        for inner in clause.content:
            mood = "question" if asks else "condition" if is_doubted else "statement"
            yield from _intents(inner._replace(mood=mood))
    elif is_request and clause.verb in _REQUESTS and (topic := _topic(clause)):
        is_value = topic.owner and (topic.head in wordlists.ATTRIBUTES or "favourite" in topic.modifiers)
        is_list = topic.owner and topic.plural and topic.head in wordlists.PEOPLE and not clause.adjuncts
        asked = Clause("be", Phrase("who" if is_list else "what", "wh"), topic, mood="question")
        yield from _intents(asked) if is_value or is_list else [("about", Clause(object=topic))]
    elif clause.mood == "question" or has_wh:
        yield (
            "identity" if _asks_identity(clause) else "ask",
            clause._replace(modal="can" if clause.modal == "can" else ""),
        )
    elif clause.mood == "command":
        yield "command", clause
    else:
        is_unreal = (
            clause.modal not in ("", "can")
            or set(clause.adverbs) & wordlists.HEDGES
            or clause.verb in wordlists.WISHING_VERBS - {"lie"}
        )
        is_unreal = is_unreal or (clause.modal and subject.is_pronoun("you"))
        yield "unreal" if is_unreal else "tell", _as_equation(clause)


def _as_equation(clause: Clause) -> Clause:
    """ "This is waving" and "my hobby is painting" name an activity; nothing is doing it."""
    subject = clause.subject or NOBODY
    if clause.tense == "ongoing" and (
        subject.is_pronoun("this") or subject.head in wordlists.ATTRIBUTES or "favourite" in subject.modifiers
    ):
        doing = Phrase(sort="activity", clauses=(clause._replace(negated=False, subject=NOBODY),))
        return Clause("be", subject, doing, negated=clause.negated, mood=clause.mood, link=clause.link)
    return clause


def _is_reaction(clause: Clause) -> bool:
    """ "That's cool" and "I see" are about the conversation."""
    subject, thing = clause.subject or NOBODY, clause.object
    if clause.mood == "question" or clause.content:
        return False
    if thing is None:
        return (
            not clause.adjuncts
            and subject.is_pronoun("i", "you", "")
            and clause.verb in wordlists.SAYING_VERBS
        )
    if (
        clause.verb in wordlists.SAYING_VERBS
        and thing.is_pronoun("you", "this")
        and clause.verb not in ("see", "show", "forget")
    ):
        return True
    is_verdict = (
        clause.verb in ("be", "sound", "seem", "do")
        and thing.head in wordlists.REACTIONS
        and thing.determiner != "a"
    )
    return is_verdict and (
        subject.is_pronoun("this", "i", "you", "") or (subject.is_pronoun("it") and bool(clause.adjuncts))
    )


def _introduction(clause: Clause) -> Phrase | None:
    subject, name = clause.subject or NOBODY, clause.object
    if name and name.head == "name":  # "Wang is my name"
        subject, name = name, subject
    if (
        name is None
        or clause.negated
        or clause.mood == "question"
        or clause.tense == "past"
        or name.owner
        or name.number
    ):
        return None
    if (
        name.sort not in ("name", "noun", "quality")
        or name.determiner
        or name.head.lower() in wordlists.NATIONALITIES
    ):
        return None
    is_my_name = (
        subject.head == "name"
        and subject.owner is not None
        and subject.owner.is_pronoun("i")
        and set(subject.modifiers) <= {"first", "full"}
    )
    is_called = (clause.verb == "be called" and subject.is_pronoun("i")) or (
        clause.verb == "call" and clause.recipient is not None and clause.recipient.is_pronoun("i")
    )
    is_plain = clause.verb == "be" and subject.is_pronoun("i") and is_name(name) and not name.modifiers
    return name if is_called or is_plain or (is_my_name and clause.verb == "be") else None


def _asks_for_help(clause: Clause) -> bool:
    """ "Help", "What can you do?", "How are you?"."""
    subject = clause.subject or NOBODY
    if clause.verb == "help":
        return subject.is_pronoun("", "you")
    asks_how = any(phrase.head == "how" for _, phrase in clause.adjuncts)
    return (
        subject.is_pronoun("you")
        and clause.mood == "question"
        and (clause.verb == "do" or (clause.verb == "be" and asks_how))
    )


def _asks_for_source(clause: Clause) -> bool:
    subject = clause.subject or NOBODY
    if clause.verb in ("tell", "say", "mention", "claim"):
        return subject.sort == "wh" and (
            clause.verb != "tell"
            or any(each and each.is_pronoun("you") for each in (clause.recipient, clause.object))
        )
    asks_how = any(
        phrase.sort == "wh" and phrase.head in ("how", "where", "why", "who") for _, phrase in clause.adjuncts
    )
    return (
        clause.verb in ("know", "hear", "learn", "think")
        and subject.is_pronoun("you")
        and asks_how
        and not any(each == "about" for each, _ in clause.adjuncts)
    )


def _topic(clause: Clause) -> Phrase | None:
    """Li, in "what do you know about Li?", "tell me about Li" and "do you know Li?"."""
    nested = [
        each for phrase in parts_of(clause.object) for inner in phrase.clauses for each in inner.adjuncts
    ]
    about = [phrase for preposition, phrase in (*clause.adjuncts, *nested) if preposition in ("about", "of")]
    return simplified(about[0]) if about else clause.object and simplified(clause.object)


def _asks_identity(clause: Clause) -> bool:
    """ "Who am I?", "What is your name?", "What is this?": answered by a name alone."""
    sides = [each for each in (clause.subject, clause.object) if each]
    if (
        clause.verb not in ("be", "be called")
        or clause.adjuncts
        or not any(
            each.sort == "wh"
            and each.head != "how"
            and not (each.of and each.of.head in wordlists.ATTRIBUTES)
            for each in sides
        )
    ):
        return False
    return any(
        each.is_pronoun("i", "you", "this", "these")
        or (each.head == "name" and each.owner is not None and each.owner.is_pronoun("i", "you"))
        for each in sides
    )


def _asked_of_sight(move: Move) -> Literal["what", "who", "whose", "me"] | None:
    phrases = list(phrases_in((move.clause,)))
    if move.intent == "identity":
        if any(each.is_pronoun("i", "you") for each in phrases):
            return "me" if any(each.is_pronoun("i") for each in phrases) else None
        return "who" if any(each.head == "who" for each in phrases) else "what"
    points = any(each.is_pronoun("this", "these") or each.determiner == "this" for each in phrases)
    asks_owner = any(each.owner and each.owner.sort == "wh" for each in phrases) or (
        move.clause.verb in ("own", "belong") and any(each.sort == "wh" for each in phrases)
    )
    return "whose" if move.intent == "ask" and points and asks_owner else None


def _naming(move: Move) -> Naming | None:
    clause = move.clause
    subject, thing = clause.subject or NOBODY, clause.object and simplified(clause.object)
    pointer: Literal["this", "it", ""] = ""
    if subject.is_pronoun("this", "these") or subject.determiner == "this" or subject.head == "here":
        pointer = "this"
    elif subject.is_pronoun("it", "they", "he", "she"):
        pointer = "it"
    if thing is None or not (
        move.intent == "fragment"
        or (move.intent == "tell" and pointer and clause.verb in ("be", "be called"))
    ):
        return None
    if thing.members:
        thing = next((each for each in thing.members if not each.negated), thing)
    negated = clause.negated or thing.negated
    if thing.sort == "activity":
        doing = thing.clauses[0]
        words = [
            dictionary.inflect(doing.verb, "VBG"),
            *(
                dictionary.plural(each.words) if each.plural else each.words
                for each in parts_of(doing.object)
            ),
        ]
        return Naming(
            " ".join([*words, *(each for each, phrase in doing.adjuncts if not phrase.head)]),
            "action",
            pointer,
            negated,
        )
    is_person = thing.head in wordlists.PEOPLE and thing.owner is not None
    if (name := name_in(thing)) or (
        is_name(thing) and not thing.determiner and (not thing.guessed or subject.is_pronoun("he", "she"))
    ):
        return Naming(
            as_name(name or thing), "person" if is_person or not name else "object", pointer, negated
        )
    if (
        thing.sort not in ("noun", "name")
        or not thing.head
        or is_person
        or thing.head
        in wordlists.VAGUE | wordlists.ATTRIBUTES | wordlists.MATERIALS - {"glass", "paper", "iron", "stone"}
    ):
        return None
    kind = kind_of(
        thing._replace(
            modifiers=tuple(word for word in thing.modifiers if word not in ("favourite", "new", "old"))
        )
    )
    if thing.of:
        kind = f"{kind} of {dictionary.plural(thing.of.words) if thing.of.plural else thing.of.words}"
    return Naming(
        kind,
        "action" if kind.endswith("ing") and thing.is_bare and dictionary.verb_readings(kind) else "object",
        pointer,
        negated,
        thing.owner,
    )
