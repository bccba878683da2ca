"""The vision track: learning looks, recognising them, and saying why."""

import unicodedata
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ostensive import limits
from ostensive.agent.corrections import COMPARED_EPISODES
from ostensive.agent.recognizer import Method, Recognizer
from ostensive.agent.results import Example, LabelReport, Recognition, Taught
from ostensive.agent.senses import Look, Senses, check_kind
from ostensive.errors import InputError, LimitError, ModelError, NotFoundError
from ostensive.store.database import Database
from ostensive.store.episodes import Episodes, Role, StoredEpisode
from ostensive.vectors import weigh

NEAREST = 5
# Two encodings of one file, give or take rounding and JPEG.
SAME_LOOK = 0.995


def check_label(label: str) -> str:
    """The label with plain spacing."""
    if not isinstance(label, str):
        raise InputError(f"a label is text, not {type(label).__name__}")
    if len(label) > limits.LABEL_CHARACTERS:
        raise LimitError(f"a label is limited to {limits.LABEL_CHARACTERS} characters, not {len(label):,}")
    cleaned = " ".join(label.split())
    if not cleaned:
        raise InputError("the label is empty")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in cleaned):
        raise InputError(f"the label {label!r} holds a control character or a broken one")
    return unicodedata.normalize("NFC", cleaned)


class Sight:
    def __init__(self, database: Database, senses: Senses, method: Method) -> None:
        self.senses = senses
        self.episodes = Episodes(database)
        self._database = database
        self._method = method
        self._recognizers: dict[str, Recognizer] = {}

    def recognizer(self, kind: str) -> Recognizer:
        with self._database.lock:
            if kind not in self._recognizers:
                self._recognizers[kind] = Recognizer(
                    self._database, self.senses.encoder(kind), kind, self._method
                )
            return self._recognizers[kind]

    def save(self) -> None:
        for recognizer in list(self._recognizers.values()):
            with suppress(ModelError):  # It is only a cache.
                recognizer.save()

    def close(self) -> None:
        self.save()
        self._recognizers.clear()

    def store(
        self, lesson: int | None, look: Look, role: Role, label: str | None, digest: str | None = None
    ) -> int:
        self.recognizer(look.kind)  # so that `save` finds this kind
        return self.episodes.add(
            lesson,
            look.kind,
            role,
            label and self.episodes.spelling(check_label(label)),
            jpegs=self.senses.jpegs(look),
            vectors=look.vectors,
            fingerprint=self.senses.encoder(look.kind).fingerprint,
            source=look.source,
            digest=digest,
        )

    def teach(self, label: str, look: Look, digest: str | None = None, batch: str | None = None) -> Taught:
        self.senses.jpegs(look)  # before the memory is locked
        with self._database.lesson("teach", batch) as lesson:
            return self._taught(lesson, self.store(lesson, look, "example", label, digest), look)

    def correct(self, label: str, look: Look) -> Taught:
        """The look is `label`, whatever it was called or taught as before."""
        seen = self.recognize(look)
        with self._database.lesson("correct") as lesson:
            label = self.episodes.spelling(check_label(label))
            for other in {candidate.label for candidate in seen.candidates} - {label}:
                if not self._disown(lesson, other, look) and other == seen.label:
                    self.store(lesson, look, "counterexample", other)
            return self._taught(lesson, self.store(lesson, look, "correction", label), look)

    def deny(self, label: str, look: Look) -> Taught:
        """The look is not `label`."""
        with self._database.lesson("correct") as lesson:
            self.taught_episodes(label, look.kind, latest=1)
            self._disown(lesson, label, look)
            return self._taught(lesson, self.store(lesson, look, "counterexample", label), look)

    def relabel(self, episode: int, label: str, *, negated: bool) -> Taught:
        with self._database.lesson("correct") as lesson:
            if not (found := self.episodes.find(None, ids=[episode])):
                raise NotFoundError(f"there is no taught episode {episode}")
            label = self.episodes.spelling(label)
            if negated and label != found[0].label:
                raise InputError(f"episode {episode} was taught as {found[0].label!r}, not as {label!r}")
            self.episodes.revise(lesson, [episode], label=label, role="counterexample" if negated else None)
            return Taught(label, found[0].kind, lesson, episode, len(self.episodes.crop_ids(episode)))

    def recognize(self, look: Look, *, explain: bool = False) -> Recognition:
        seen = self.recognizer(look.kind).recognize(look.vectors)
        if seen.label is None and seen.candidates and look.held and look.held.otherwise:
            # It was in doubt whether anything is held, and the lesson may have gone the other way.
            other = replace(self.senses.look_at_held(look.held.otherwise), problems=look.problems)
            if (second := self.recognize(other, explain=explain)).label is not None:
                return second
        return replace(
            seen, box=look.box, problems=look.problems, nearest=self._nearest(look, seen) if explain else []
        )

    def taught_episodes(self, label: str, kind: str | None, latest: int = -1) -> list[StoredEpisode]:
        found = self.episodes.find(kind and check_kind(kind), label=check_label(label), latest=latest)
        if not found:
            raise NotFoundError(f"no {kind or 'label'} called {label!r} has been taught")
        return found

    def examples(self, label: str, kind: str | None) -> list[Example]:
        """The label's newest episodes: representative ones first, outliers last."""
        from ostensive.learning.portraits import choose_portraits

        found = self.taught_episodes(label, kind, COMPARED_EPISODES)
        examples = []
        for each_kind in dict.fromkeys(episode.kind for episode in found):
            episodes = [episode for episode in found if episode.kind == each_kind]
            try:
                chosen, outliers = choose_portraits(self.recognizer(each_kind).looks.gists(episodes))
            except ModelError:  # They can be listed without the model, only not compared.
                chosen, outliers = [], []
            rest = [row for row in reversed(range(len(episodes))) if row not in (*chosen, *outliers)]
            examples += [
                replace(self._example(episodes[row]), outlier=row in outliers)
                for row in (*chosen, *rest, *outliers)
            ]
        return examples

    def labels(self, kind: str | None) -> list[LabelReport]:
        counts = self.episodes.counts(kind and check_kind(kind))
        guesses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for each_kind in {each_kind for each_kind, _, episodes, _ in counts if episodes > 1}:
            with suppress(ModelError):  # Without the model, a label has no accuracy.
                for label, guess in self.recognizer(each_kind).held_out():
                    guesses[each_kind, label][guess] += 1
        reports = []
        for each_kind, label, episodes, first in counts:
            tally = guesses[each_kind, label]
            accuracy = tally[label] / tally.total() if tally else None
            confusions = {other: count for other, count in tally.most_common() if other != label}
            reports.append(LabelReport(label, each_kind, episodes, accuracy, confusions, self.cover(first)))
        return reports

    def cover(self, episode: int) -> int:
        """The id of the episode's middle crop."""
        crops = self.episodes.crop_ids(episode) or [0]
        return crops[len(crops) // 2]

    def _nearest(self, look: Look, seen: Recognition) -> list[Example]:
        looks = self.recognizer(look.kind).looks
        views, gist = self.senses.encoder(look.kind).views, looks.gist(look.vectors)
        matches = []
        for candidate in seen.candidates:
            episodes = self.episodes.find(look.kind, label=candidate.label, latest=COMPARED_EPISODES)
            found = looks.vectors(episodes)
            matches += [(weigh(found[each.id], views) @ gist, each) for each in episodes if each.id in found]
        nearest = []
        for likenesses, episode in sorted(matches, key=lambda match: -match[0].max())[:NEAREST]:
            example = replace(self._example(episode), similarity=float(likenesses.max()))
            crops = self.episodes.crop_ids(episode.id)
            is_row_a_crop = len(crops) == len(likenesses)
            nearest.append(replace(example, picture=crops[likenesses.argmax()]) if is_row_a_crop else example)
        return nearest

    def _disown(self, lesson: int, label: str, look: Look) -> bool:
        """Where this very look was taught as `label`, that lesson was the mistake."""
        looks = self.recognizer(look.kind).looks
        episodes = self.episodes.find(look.kind, label=label, latest=COMPARED_EPISODES)
        same = np.flatnonzero(looks.gists(episodes) @ looks.gist(look.vectors) > SAME_LOOK)
        self.episodes.revise(lesson, [episodes[row].id for row in same], role="counterexample")
        return bool(len(same))

    def _example(self, episode: StoredEpisode) -> Example:
        return Example(
            episode.label,
            episode.kind,
            episode.id,
            episode.lesson,
            episode.source,
            episode.time,
            self.cover(episode.id),
        )

    def _taught(self, lesson: int, episode: int, look: Look) -> Taught:
        label = self.episodes.find(None, None, ids=[episode])[0].label
        return Taught(label, look.kind, lesson, episode, len(look.crops), look.box, look.problems)
