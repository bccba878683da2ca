"""Ways of speaking that mean something only in front of a camera, put into the plain forms that fusion knows."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from ostensive.agent.fusion.pending import Shown
from ostensive.agent.fusion.scene import Scene, shows_a_thing
from ostensive.language.understanding import Utterance, sentences_of

_OPENING = r"(?:(?:hi|hello|hey|ok|okay|so|now|please|well)\b[\s,!]*)*"
_I_AM, _IT_IS, _WHAT_IS = "i(?: am|'?m)", "it(?: is|'?s)", "what(?: is|'?s)"
_THIS, _KNOW = "(?:this|that|these|those)(?: one| thing| object)?", "(?:know|recogni[sz]e|remember)"
_A = "(?:an?|my|our|some)"
_NAME = r"(?-i:[A-Z][\w-]+(?: [A-Z][\w-]+)?)"


class _Idiom(NamedTuple):
    needs: Literal["scene", "thing", "face", "guess"]
    """What must be in view; "guess" is that the last turn put a name to something."""
    pattern: str
    plain: str


_IDIOMS = (
    _Idiom("scene", rf"(?:(?:i|we|you can) )?call {_THIS} (.+)", "This is {}."),
    _Idiom("scene", rf"(?:remember|learn|save|label) {_THIS}(?: as|:) (.+)", "This is {}."),
    _Idiom("scene", rf"(?:{_THIS} here|what {_I_AM} (?:holding|showing you)) (?:is|are) (.+)", "This is {}."),
    _Idiom("thing", rf"(?:{_I_AM} (?:holding(?: up)?|showing you)|here i have) ({_A} .+)", "This is {}."),
    _Idiom("thing", rf"look(?: at {_THIS})?[,:]? (?:at |{_IT_IS} )?({_A} .+)", "This is {}."),
    _Idiom("thing", r"look at this (?!one\b|thing\b)(.+)", "This is a {}."),
    _Idiom("scene", rf"what (?:do|can) you see|{_WHAT_IS} in my hands?", "What is this?"),
    _Idiom("scene", rf"(?:do|can) you {_KNOW} {_THIS}", "What is this?"),
    _Idiom("scene", rf"who's ((?:\w+ ){{0,3}}(?:is|are) {_THIS})", "Whose {}?"),  # as Whisper may spell it
    _Idiom("thing", rf"{_WHAT_IS} it", "What is this?"),
    _Idiom("face", rf"(?:do|can) you {_KNOW} me", "Who am I?"),
    _Idiom("face", r"who (?:do|can) you see|who(?: is|'s) (?:he|she|there|here)", "Who is this?"),
    _Idiom("face", rf"(?:meet|say (?:hello|hi) to) ((?:my .+ )?{_NAME})", "This is {}."),
    _Idiom("face", rf"(?:{_IT_IS} me,?|(?:hi|hello|hey),? {_IT_IS}) ({_NAME})", "I am {}."),
    _Idiom("guess", r"(?:(?:oops|sorry|no),? )*i meant? (?!it\b|that\b)([\w' -]+)", "No, it is {}."),
    _Idiom("guess", rf"(?:(?:oops|sorry|actually),? )+(?:{_IT_IS}|{_THIS}(?: is|'s)) (.+)", "No, it is {}."),
    _Idiom("guess", r"(?:no,? )?(?:that|it|you)(?: is| are|'s|'re) (?:wrong|not right|incorrect)", "No."),
)


def understand_in_view(
    understand: Callable[[str], Utterance], words: str, scene: Scene | None, earlier: Shown | None
) -> Utterance:
    """The utterance's text is the plain form, and its moves keep the words that were really said."""

    def is_met(needs: str) -> bool:
        if needs == "guess":
            return bool(earlier and earlier.label and earlier.memo)
        if scene is None or needs == "scene":
            return scene is not None
        return scene.shows_a_face() if needs == "face" else shows_a_thing(scene)

    def plain(sentence: str) -> str:
        bare = sentence.replace("\u2019", "'").rstrip(".!? ")
        for idiom in _IDIOMS:
            is_made_a_claim = sentence.endswith("?") and not idiom.plain.endswith("?")
            match = re.fullmatch(f"{_OPENING}(?:{idiom.pattern})", bare, re.IGNORECASE)
            if match and not is_made_a_claim and is_met(idiom.needs):
                return idiom.plain.format(*match.groups())
        return sentence

    if scene is None and earlier is None:
        return understand(words)
    said = {plain(sentence.text): sentence.text for sentence in sentences_of(words)}
    if list(said) == list(said.values()):
        return understand(words)
    utterance = understand(" ".join(said))
    moves = tuple(move._replace(words=said.get(move.words, move.words)) for move in utterance.moves)
    return replace(utterance, moves=moves)
