"""What to say back."""

from collections.abc import Sequence

from ostensive.knowledge.answers import Answer
from ostensive.knowledge.beliefs import REPLACED, Belief
from ostensive.knowledge.claims import Claim, Statement, key_of
from ostensive.language import wordlists
from ostensive.language.meaning import Clause
from ostensive.language.wording import clauses, listed, sentence

NOTHING_HEARD = "I didn't catch any words."
UNKNOWN = "I don't know."
UNREAL = "That isn't a plain fact, so I haven't kept it."
PARTLY = "I didn't understand the rest."
HELP = 'Tell me about people and things, as in "Li likes tea", or ask me, as in "Who likes tea?".'
COMMAND = "I can't do that. I can remember what you tell me, and answer questions about it."
FORGET = 'To erase something, use "forget" with its name, or "undo".'
# Statements worded in one reply; `answers` holds them all.
_MOST_SAID = 12


def not_understood(words: str) -> str:
    shown = words if len(words) <= 80 else f"{words[:77]}..."
    return f"I didn't understand \"{shown}\", so I haven't kept it."


def to_remark(clause: Clause) -> str:
    for words, reply in (
        (wordlists.GREETINGS, "Hello."),
        (wordlists.THANKS, "You're welcome."),
        (wordlists.FAREWELLS, "Goodbye."),
    ):
        if clause.verb in words:
            return reply
    return "OK."


def acknowledged(statements: Sequence[Statement]) -> str:
    """Says what was understood, with names in place of pronouns so that a mistake shows."""
    stated = [each for each in statements if not each.implied] or statements
    return f"Got it: {listed(clauses(stated))}."


def disputed(loser: Belief, winner: Belief) -> str:
    speakers = listed(_speakers(winner.claims))
    return f"But {speakers} told me that {clauses([winner.statement])[0]}, and I still believe that."


def corrected(loser: Belief) -> str:
    source = "I thought" if loser.lost_to == REPLACED else f"{listed(_speakers(loser.claims))} said"
    return f"Before, {source} that {clauses([loser.statement])[0]}."


def answered(answer: Answer, you: str | None, *, is_count: bool = False) -> str:
    statements = [belief.statement for belief in answer.beliefs]
    said = clauses(statements[:_MOST_SAID], you)
    more = f" There are {len(statements) - _MOST_SAID} more." if len(statements) > _MOST_SAID else ""
    if not answer.names:
        return f"I only know that {listed(said)}." if said else UNKNOWN
    if answer.names in (("yes",), ("no",)):
        return sentence(", ".join([answer.names[0], *([listed(said)] if said else [])]))
    opening = [answer.names[0]] if is_count and len(said) != 1 else [] if said else [listed(answer.names)]
    return " ".join(map(sentence, [*opening, *said])) + more


def attributed(claims: Sequence[Claim], you: str | None) -> str:
    speakers = ["you" if you and key_of(name) == key_of(you) else name for name in _speakers(claims)]
    quote = f': "{claims[-1].words}"' if claims[-1].words and len(speakers) == 1 else ""
    text = sentence(f"{listed(speakers)} told me{quote}")
    return text.removesuffix(".") if quote and claims[-1].words[-1] in ".!" else text


def _speakers(claims: Sequence[Claim]) -> list[str]:
    return list(dict.fromkeys(claim.speaker or "someone" for claim in claims))
