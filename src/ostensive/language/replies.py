"""What to say back."""

from collections.abc import Sequence

from ostensive import limits
from ostensive.knowledge.beliefs import REPLACED, Belief
from ostensive.knowledge.claims import Claim, Statement
from ostensive.knowledge.matching import Answer
from ostensive.language import wordlists
from ostensive.language.wording import clauses, listed, sentence, spelled

OK = "OK."
NOTHING_HEARD = "I didn't catch any words."
UNKNOWN = "I don't know."
NOT_FOLLOWED = "I didn't follow that."
PARTLY = "I didn't understand the rest."
TOO_LONG = f"That sentence is past my limit of {limits.SENTENCE_WORDS} words, so I haven't kept it. Please split it up."
UNSURE = "I'm not sure what you mean."
WHICH = "I don't know which one you mean."
WHO_ELSE = "I don't know who else you mean."
UNSEEN = "I can't see what you mean. Show it to me, or name it."
UNREAL = "That isn't a plain fact, so I haven't kept it."
HEARSAY = "That is about what someone says or thinks, so I haven't kept it."
EITHER = "I can't tell which of those is meant, so I haven't kept it."
VAGUE = "That is too vague for me to keep."
INVOLVED = "That is too involved for me; can you say it more simply?"
IMPERSONAL = "I only keep facts about people and things."
HELP = 'Tell me about people and things, as in "Li likes tea", or ask me, as in "Who likes tea?".'
COMMAND = "I can't do that. I can remember what you tell me, and answer questions about it."
FORGET = 'To erase something, use "forget" with its name, or "undo".'
SAY_AGAIN = "I'm not sure what that refers to. Please say the whole sentence."
NOTHING_TO_RETRACT = "There is nothing that you just told me to take back. Tell me what is right."
# Statements worded in one reply; `answers` holds them all.
_MOST_SAID = 20
_LONGEST_QUOTE = 80


class UnclearError(Exception):
    """A clause that cannot be taken as it stands. The message is what to say back."""

    def __init__(self, reply: str = NOT_FOLLOWED) -> None:
        super().__init__(reply)


class NoSpeakerError(UnclearError):
    def __init__(self) -> None:
        super().__init__("I don't know who is speaking. What is your name?")


def not_understood(words: str) -> str:
    shown = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}..."
    return f'I didn\'t understand "{shown}"' + ("." if words.endswith("?") else ", so I haven't kept it.")


def unresolved(pronoun: str) -> str:
    if pronoun not in ("he", "she", "they", "it", "there"):
        return NOT_FOLLOWED
    return f'I don\'t know {"what" if pronoun in ("it", "there") else "who"} "{pronoun}" refers to.'


def namesakes(name: str) -> str:
    return f"I know more than one {name}. Please say whose you mean."


def no_reasons(word: str) -> str:
    return f"I can't tell you {word}; I only keep plain facts."


def to_remark(word: str) -> str:
    courtesies = {
        wordlists.GREETINGS: "Hello.",
        wordlists.THANKS: "You're welcome.",
        wordlists.FAREWELLS: "Goodbye.",
    }
    return next((reply for words, reply in courtesies.items() if word in words), OK)


def to_command(verb: str) -> str:
    return FORGET if verb in ("forget", "delete", "erase", "undo") else COMMAND


def acknowledged(statements: Sequence[Statement]) -> str:
    """Says what was understood, with names in place of pronouns so that a mistake shows."""
    stated = [each for each in statements if not each.implied] or statements
    return f"Got it: {listed(clauses(stated))}."


def retracted(statements: Sequence[Statement]) -> str:
    stated = [each for each in statements if not each.implied] or statements
    return f"I have taken back that {listed(clauses(stated))}."


def reported(speaker: str, statements: Sequence[Statement]) -> str:
    return sentence(f"{speaker} told me that {listed(clauses(statements[-_MOST_SAID:]))}")


def disputed(winner: Belief) -> str:
    speakers = listed(_speakers(winner.claims))
    return f"But {speakers} told me that {clauses([winner.statement])[0]}, and I still believe that."


def corrected(loser: Belief) -> str:
    source = "I was told" if loser.lost_to == REPLACED else f"{listed(_speakers(loser.claims))} said"
    return f"Earlier {source} that {clauses([loser.statement])[0]}."


def described(beliefs: Sequence[Belief], you: str | None) -> str:
    said = map(sentence, clauses([each.statement for each in beliefs[:_MOST_SAID]], you))
    more = f" There are {len(beliefs) - _MOST_SAID:,} more." if len(beliefs) > _MOST_SAID else ""
    return " ".join(said) + more


def answered(answer: Answer, you: str | None, *, is_count: bool = False) -> str:
    said = clauses([each.statement for each in answer.beliefs[:_MOST_SAID]], you)
    if not answer.names:
        return f"I only know that {listed(said)}." if said else UNKNOWN
    if answer.names in (("yes",), ("no",)):
        return sentence(", ".join(filter(None, [answer.names[0], listed(said)])))
    if not said:
        return sentence(listed(answer.names))
    numbers = {"0", *(end.number for each in answer.beliefs for end in (each.subject, each.object))}
    opening = f"{sentence(spelled(answer.names[0]))} " if is_count and answer.names[0] not in numbers else ""
    return opening + described(answer.beliefs, you)


def attributed(claims: Sequence[Claim]) -> str:
    speakers, words = _speakers(claims), claims[-1].words
    if len(speakers) > 1 or not words:
        return sentence(f"{listed(speakers)} told me")
    return sentence(f'{speakers[0]} told me: "{words.rstrip(".")}"')


def _speakers(claims: Sequence[Claim]) -> list[str]:
    return list(dict.fromkeys(claim.speaker or "someone" for claim in claims))
