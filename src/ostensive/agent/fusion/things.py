"""What "this" is. Colour decides; depth and knowledge only choose among its near ties."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion.scene import Scene
from ostensive.agent.results import Candidate
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.knowledge.claims import key_of, split_owner
from ostensive.store.database import Database
from ostensive.store.reliefs import add_relief, reliefs_of

# Candidates whose score is within this share of the best are near ties.
NEAR_TIE = 0.15
_DEPTH_WEIGHT = 0.5
# Cosines between two looks: at one thing, and at one thing that has hardly moved.
_SAME_THING, _SAME_LOOK = 0.55, 0.9
_KEEPING = ("own", "have", "use", "like", "want", "need")


class Seen(NamedTuple):
    label: str | None
    look: Look
    rival: str | None = None
    """Another sort of thing that it may just as well be."""


class Things:
    def __init__(
        self, database: Database, sight: Sight, conversation: Conversation, near_tie: float = NEAR_TIE
    ) -> None:
        self._database, self._sight, self._conversation = database, sight, conversation
        self._near_tie = near_tie

    def identify(self, scene: Scene, speaker: str | None) -> Seen:
        """An object or, failing that, an action."""
        if not scene.offers("object"):
            return self.identify_action(scene)
        look = scene.look("object")
        seen = self._sight.recognize(look)
        if seen.label is None:
            may_be_action = scene.offers("action") and self._sight.episodes.has_any("action")
            action = self.identify_action(scene) if may_be_action else None
            return action if action and action.label else Seen(None, look)
        best = seen.candidates[0].score
        # A correction can put a label first whatever its score, and then there is nothing to decide.
        if any(other.score > best for other in seen.candidates):
            return Seen(seen.label, look)
        candidates = self._with_depth(look, seen.candidates)
        tied = _near_ties(candidates, NEAR_TIE)
        familiar = []
        if speaker and len({*map(_kind, tied)}) > 1:
            familiar = [
                label for label in _near_ties(candidates, self._near_tie) if self._is_kept_by(speaker, label)
            ]
        label, *others = familiar or tied
        rival = next((_kind(other) for other in others if _kind(other) != _kind(label)), None)
        return Seen(label, look, rival)

    def identify_action(self, scene: Scene) -> Seen:
        look = scene.look("action")
        return Seen(self._sight.recognize(look).label, look)

    def are_one(self, one: Look, other: Look, *, strictly: bool) -> bool:
        gist = self._sight.recognizer("object").looks.gist
        return bool(gist(one.vectors) @ gist(other.vectors) >= (_SAME_LOOK if strictly else _SAME_THING))

    def is_taught(self, label: str, kind: str) -> bool:
        return bool(self._sight.episodes.find(kind, label=label, latest=1))

    def already_called(self, look: Look, name: str) -> str | None:
        """The look's label, if `name` only says what sort of thing that is known to be: an apple is a fruit."""
        facts = self._conversation.facts(None, "is a", name)
        sorts = {key_of(fact.subject) for fact in facts if not fact.negated and fact.subject.islower()}
        label = self._sight.recognize(look).label if sorts else None
        return label if label and key_of(label) in sorts else None

    def prepare(self, look: Look) -> Look:
        """The model work of storing a look, which should be done before the memory is locked."""
        self._sight.senses.jpegs(look)
        return look

    def teach(self, label: str, look: Look, *, correcting: bool) -> str:
        """Gives the label as the memory spells it."""
        taught = (self._sight.correct if correcting else self._sight.teach)(label, look)
        if look.held and look.held.relief is not None:
            add_relief(self._database, taught.episode, look.held.relief)
        return taught.label

    def is_latest_an_outlier(self, label: str, kind: str) -> bool:
        return max(self._sight.examples(label, kind), key=lambda example: example.episode).outlier

    def _with_depth(self, look: Look, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
        """Adds the depth view's likeness to the scores of the near ties, if all were taught with depth."""
        best = candidates[0].score
        tied = [each for each in candidates if best - each.score <= 2 * NEAR_TIE * abs(best)]
        if not look.held or look.held.relief is None or len(tied) < 2:
            return candidates
        taught = [reliefs_of(self._database, each.label) for each in tied]
        if not all(taught):
            return candidates
        from ostensive.perception.depth import depth_view

        view = depth_view(look.held.relief[None])[0]
        rescored = [
            Candidate(
                each.label,
                each.score
                + _DEPTH_WEIGHT * abs(best) * float((depth_view(np.array(reliefs)) @ view).max() - 1),
            )
            for each, reliefs in zip(tied, taught, strict=True)
        ]
        return sorted(rescored, key=lambda each: -each.score)

    def _is_kept_by(self, speaker: str, label: str) -> bool:
        if key_of(split_owner(label)[0]) == key_of(speaker):
            return True
        facts = self._conversation.facts(speaker, None, _kind(label))
        return any(fact.relation in _KEEPING and not fact.negated for fact in facts)


def _near_ties(candidates: Sequence[Candidate], share: float) -> list[str]:
    best = candidates[0].score
    return [each.label for each in candidates if best - each.score <= share * abs(best)]


def _kind(label: str) -> str:
    return split_owner(label)[1]
