"""Random sequences of verbs, against a model of the memory that is a few lists."""

import io
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from PIL import Image

from ostensive import Agent, InputError, NotFoundError
from support import bytes_on_disk, photo

PHOTOS = {name: photo(name)[::5, ::5] for name in ("coffee", "chelsea", "rocket", "motorcycle")}
names = st.sampled_from(["Amira", "Boris", "Chenxi"])
photos = st.sampled_from(sorted(PHOTOS))


class Memory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.agent = Agent(Path(self.folder.name, "0"))
        self.episodes = []  # name, photo, and whether the name is right
        self.likes = set()
        self.history = []
        self.copies = 0

    def teardown(self):
        self.agent.close()
        self.folder.cleanup()

    def change(self, episodes=None, likes=None):
        self.history.append((self.episodes, self.likes))
        self.episodes = self.episodes if episodes is None else episodes
        self.likes = self.likes if likes is None else likes

    def taught(self):
        return Counter(name for name, _, is_right in self.episodes if is_right)

    def knows(self, name):
        return name in self.taught() or any(name == person for person, _ in self.likes)

    @rule(name=names, shown=photos)
    def teach(self, name, shown):
        self.agent.teach(name, PHOTOS[shown])
        self.change([*self.episodes, (name, shown, True)])

    @rule(name=names, shown=photos)
    def deny(self, name, shown):
        if name not in self.taught():
            with pytest.raises(NotFoundError):
                self.agent.correct(name, PHOTOS[shown], negated=True)
            return
        self.agent.correct(name, PHOTOS[shown], negated=True)
        kept = [(*each[:2], each[2] and each[:2] != (name, shown)) for each in self.episodes]
        self.change([*kept, (name, shown, False)])
        assert self.agent.recognize(PHOTOS[shown]).label != name

    @rule(name=names, shown=photos)
    def correct(self, name, shown):
        called = self.agent.recognize(PHOTOS[shown]).label
        self.agent.correct(name, PHOTOS[shown])
        kept = [
            (other, seen, is_right and (seen != shown or other == name))
            for other, seen, is_right in self.episodes
        ]
        self.change([*kept, *[(called, shown, False)] * (called not in (None, name)), (name, shown, True)])
        assert self.agent.recognize(PHOTOS[shown]).label == name

    @rule(name=names, shown=photos)
    def answer(self, name, shown):
        self.agent.recognize(PHOTOS[shown], keep=True)
        for question in self.agent.questions()[:1]:
            kept = Image.open(io.BytesIO(self.agent.picture(question.pictures[0])))
            colour = np.mean(kept, axis=(0, 1))
            shown = min(PHOTOS, key=lambda each: np.abs(PHOTOS[each].mean(axis=(0, 1)) - colour).sum())
            self.agent.answer(question, name, only=question.sightings[:1])
            self.change([*self.episodes, (name, shown, True)])

    @rule(name=names, thing=st.sampled_from(["tea", "jazz"]))
    def tell(self, name, thing):
        self.agent.hear(f"I like {thing}", speaker=name)
        self.change(likes=self.likes | {(name, thing)})

    @rule(old=names, new=names, merging=st.booleans())
    def rename(self, old, new, merging):
        verb = self.agent.merge if merging else self.agent.rename
        if old == new:
            return
        if not self.knows(old) or self.knows(new) != merging:
            with pytest.raises((InputError, NotFoundError)):
                verb(old, new)
            return
        verb(old, new)
        renamed = {old: new}
        self.change(
            [(renamed.get(name, name), *rest) for name, *rest in self.episodes],
            {(renamed.get(name, name), thing) for name, thing in self.likes},
        )

    @rule(name=names)
    def forget(self, name):
        if self.knows(name):
            self.agent.forget(name)
            self.change([e for e in self.episodes if e[0] != name], {e for e in self.likes if e[0] != name})
            self.history.clear()
            assert name.lower().encode() not in bytes_on_disk(self.agent.folder).lower()

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.agent.undo()
        self.episodes, self.likes = self.history.pop()

    @rule(moving=st.booleans())
    def reopen(self, moving):
        before = self.agent.recognize(PHOTOS["coffee"])
        self.copies += moving
        archive = Path(self.folder.name, "moved.zip")
        self.agent.export(archive, overwrite=True)
        self.agent.close()
        self.agent = Agent(Path(self.folder.name, str(self.copies)))
        if moving:
            self.agent.import_(archive)
            self.history.clear()
        after = self.agent.recognize(PHOTOS["coffee"])
        assert (after.label, after.novelty) == (before.label, pytest.approx(before.novelty, abs=1e-5))

    @invariant()
    def agrees_with_the_model(self):
        assert {each.label: each.episodes for each in self.agent.labels()} == self.taught()
        assert {(fact.subject, fact.object) for fact in self.agent.facts()} == self.likes


TestMemory = Memory.TestCase
TestMemory.settings = settings(max_examples=25, stateful_step_count=20)
