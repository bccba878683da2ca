"""Whose a thing is, by sight.

A cup is labelled "cup" whoever owns it. "This is mine" keeps the look beside the claim, in one lesson, so the look
stands for its owner for as long as the claim is believed.
"""

from ostensive.agent.conversation import Conversation
from ostensive.agent.corrections import COMPARED_EPISODES, NEAR_COPY
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.knowledge.claims import owned_name, split_owner
from ostensive.knowledge.relations import OWN

# Less alike than this, it is the same sort of thing but not the same one.
_MAY_BE_THE_SAME = 0.5


class Belongings:
    def __init__(self, sight: Sight, conversation: Conversation) -> None:
        self._sight, self._conversation = sight, conversation

    def keep(self, lesson: int, label: str, look: Look) -> None:
        self._sight.store(lesson, look, "belonging", label)

    def as_owned(self, label: str, look: Look) -> str | None:
        """ "Wang's cup"; the label itself if no owner has shown theirs; None if it is none of those shown."""
        if split_owner(label)[0]:
            return label
        facts = [fact for fact in self._conversation.facts(None, OWN, label) if not fact.negated]
        owners = {said.lesson: fact.subject for fact in facts for said in fact.evidence}
        kept = self._sight.episodes.find("object", ["belonging"], label=label, latest=COMPARED_EPISODES)
        if not (kept := [episode for episode in kept if episode.lesson in owners]):
            return label
        looks = self._sight.recognizer("object").looks
        gists = looks.gists(kept)
        likenesses = gists @ looks.gist(look.vectors)
        shown_by = [owners[episode.lesson or 0] for episode in kept]
        if likenesses.max() >= _MAY_BE_THE_SAME:
            # Where one look was claimed twice, the later word stands.
            copies = gists @ gists[likenesses.argmax()] >= NEAR_COPY
            return owned_name(shown_by[copies.nonzero()[0][-1]], label)
        others = {fact.subject for fact in facts}.difference(shown_by)
        return owned_name(others.pop(), label) if len(others) == 1 else None
