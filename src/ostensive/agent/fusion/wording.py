"""What is said back about sight, and how the parts of a reply are put together."""

from collections.abc import Sequence

from ostensive.agent.fusion.things import Seen
from ostensive.knowledge.claims import Mention, owned_name, split_owner
from ostensive.knowledge.facts import Reply
from ostensive.language.wording import noun_phrase

CANNOT_SEE = "I can't see what you mean. Please show it to me."
DARK = "It is too dark to see, so I haven't learned anything."
SAY_AGAIN = "Then I haven't kept it. Please say it again, and spell out any word that I got wrong."
WHAT_THEN = "What is it, then?"
WHOSE_THEN = "Whose is it, then?"
STRANGER = "I don't know who you are yet. What is your name?"
CROWD = "I see more than one face. Which of you is speaking?"
CROWD_NOT_ENROLLED = (
    "I see more than one face and can't tell which is yours. Could you say that again, alone in view?"
)


def learned(label: str, kind: str, *, is_new: bool, is_odd: bool) -> str:
    name = called(label, kind, "the")
    if is_odd:
        return f"I've added it, but it looks unlike {name} I know. If that was a slip, say no and what it is."
    return f"Now I know {name} by sight." if is_new else f"Thanks, that's another look at {name}."


def identified(label: str, kind: str) -> str:
    return f"That is {called(label, kind, 'a')}."


def whose(label: str, owners: Sequence[str]) -> str:
    return (
        f"That is {owned_name(owners[0], split_owner(label)[1])}." if owners else "I don't know whose it is."
    )


def show_face(name: str) -> str:
    return f'To teach me that face, say "this is {name}" with it in view.'


def owner_unknown(label: str) -> str:
    return f"{identified(label, 'object')} It looks unlike those whose owners I know."


def unknown(seen: Seen, *, is_asked: bool) -> str:
    if seen.label and seen.rival:
        one, other = (called(label, seen.look.kind, "a") for label in (seen.label, seen.rival))
        return f"I can't tell whether this is {one} or {other}. What is it?"
    return "I don't know. What is it?" if is_asked else "I don't recognise this. What is it?"


def no_face_model(failure: str) -> str:
    return f"I can't recognise faces, so I will go by introductions. ({failure})"


def joined(replies: Sequence[Reply]) -> Reply:
    """The last reply that saw something says what was seen."""
    texts = [each.text for each in replies if each.text]
    sight = next((each for each in reversed(replies) if each.seen or each.found_by), replies[-1])
    return Reply(
        " ".join([text for text in texts if text != "OK."] or texts[:1]),
        [fact for each in replies for fact in each.facts],
        [answer for each in replies for answer in each.answers],
        [fact for each in replies for fact in each.grounds],
        next((each.lesson for each in replies if each.lesson), None),
        seen=sight.seen,
        box=sight.box,
        found_by=sight.found_by,
        taught=[label for each in replies for label in each.taught],
    )


def called(label: str, kind: str, article: str) -> str:
    is_common_noun = kind == "object" and label.islower() and not split_owner(label)[0]
    return noun_phrase(Mention(label, article)) if is_common_noun else label
