"""Unknown and doubtful sightings that wait for a name, and the questions that they make."""

from collections.abc import Mapping, Sequence

from ostensive import limits
from ostensive.agent.results import Answered, Question, Recognition
from ostensive.agent.senses import Look, check_kind
from ostensive.agent.sight import Sight, check_label
from ostensive.errors import InputError, NotFoundError
from ostensive.learning.grouping import SURE_RECALL, group_sightings, is_question
from ostensive.store.database import Database
from ostensive.store.episodes import StoredEpisode
from ostensive.vectors import Vectors

# Nobody's face is stored without an introduction.
KEPT_KINDS = ("object", "action")
# A second copy of a waiting sighting would teach nothing.
REPEAT = 0.98
RECENT_SIGHTINGS = 32


class Inbox:
    def __init__(self, database: Database, sight: Sight) -> None:
        self._database = database
        self._sight = sight
        self._episodes = sight.episodes

    def recognize(self, look: Look, *, explain: bool = False, keep: bool = False) -> Recognition:
        seen = self._sight.recognize(look, explain=explain)
        if keep and (seen.label is None or self.doubts(look)):
            self.keep(look)
        return seen

    def doubts(self, look: Look) -> bool:
        """Whether the look is unknown, or has a name that is far from sure."""
        return self._sight.recognizer(look.kind).recognize(look.vectors, SURE_RECALL).label is None

    def keep(self, look: Look) -> int | None:
        """Gives the sighting's id, or None if it was not kept."""
        if look.kind not in KEPT_KINDS:
            return None
        self._sight.senses.jpegs(look)  # before the memory is locked
        looks = self._sight.recognizer(look.kind).looks
        with self._database.writing():
            waiting = self._episodes.find(look.kind, ["waiting"])
            if (looks.gists(waiting[-RECENT_SIGHTINGS:]) @ looks.gist(look.vectors) > REPEAT).any():
                return None
            sighting = self._sight.store(None, look, "waiting", None)
            if len(waiting) >= limits.INBOX_SIGHTINGS:
                # Sightings that have a name by now make room before unknown ones do.
                spare = waiting[:RECENT_SIGHTINGS] + self._episodes.find(look.kind, None, ids=[sighting])
                unknown = self._unnamed(spare)
                self._episodes.delete([each.id for each in spare if each not in unknown][:1])
            for role in ("waiting", "answered", "dismissed"):
                kept = self._episodes.find(look.kind, [role])
                self._episodes.delete([episode.id for episode in kept[: -limits.INBOX_SIGHTINGS]])
            return sighting

    def questions(self, kind: str | None) -> list[Question]:
        kinds = [check_kind(kind)] if kind else KEPT_KINDS
        ranked = [(rank, question) for each in kinds for rank, question in enumerate(self._questions(each))]
        return [question for _, question in sorted(ranked, key=lambda pair: pair[0])]

    def answer(
        self,
        question: Question | int,
        label: str | Mapping[str, Sequence[int]] | None,
        only: Sequence[int] | None,
        dismiss: bool,
    ) -> Answered:
        if (label is None) != dismiss:
            raise InputError("an answer either gives a label or dismisses the question")
        group = self._group_of(question, label, only)
        if isinstance(label, Mapping):
            parts: dict[str | None, Sequence[int]] = {check_label(name): ids for name, ids in label.items()}
        else:
            parts = {None if label is None else check_label(label): group if only is None else only}
        chosen = [sighting for ids in parts.values() for sighting in ids]
        if not chosen or len(set(chosen)) < len(chosen):
            raise InputError("an answer needs at least one sighting, and can name each only once")

        unknown_before = self._unknown_ids()
        with self._database.lesson("answer") as lesson:
            waiting = {episode.id: episode for episode in self._episodes.find(None, ["waiting"], ids=chosen)}
            if gone := [sighting for sighting in chosen if sighting not in waiting]:
                raise NotFoundError(f"sighting {gone[0]} is not waiting for an answer")
            for name, ids in parts.items():
                if name is None:
                    self._episodes.revise(lesson, list(ids), role="dismissed")
                    continue
                for sighting in ids:
                    self._sight.store(lesson, self._look(waiting[sighting]), "example", name)
                # The sighting stays behind, so that undo can put it back in the inbox.
                self._episodes.revise(lesson, list(ids), role="answered", label=self._episodes.spelling(name))
        unknown = self._unknown_ids()
        resolved = len(unknown_before - unknown - set(chosen))
        named = 0 if dismiss else len(chosen)
        return Answered(lesson, named, len(chosen) - named, resolved, len(unknown))

    def recognized_as(self, labels: Sequence[str], kind: str) -> list[int]:
        """Unnamed sightings that show one of these labels."""
        sightings = self._episodes.find(kind, ["waiting", "dismissed"])
        if not sightings:
            return []
        recognizer = self._sight.recognizer(kind)
        found = recognizer.looks.vectors(sightings)
        return [
            sighting for sighting, vectors in found.items() if recognizer.recognize(vectors).label in labels
        ]

    def _group_of(self, question: Question | int, label: object, only: Sequence[int] | None) -> Sequence[int]:
        if isinstance(question, Question):
            return question.sightings
        if only is not None or isinstance(label, Mapping):
            return []
        for current in self.questions(None):
            if question in current.sightings:
                return current.sightings
        raise NotFoundError(f"there is no question {question}")

    def _questions(self, kind: str) -> list[Question]:
        doubtful = self._unnamed(self._episodes.find(kind, ["waiting"]), SURE_RECALL)
        if not doubtful:
            return []
        unknown, recognizer = self._unnamed(list(doubtful)), self._sight.recognizer(kind)
        sightings = [*doubtful, *self._episodes.find(kind, ["dismissed"])]
        with recognizer.current() as learner:
            groups = group_sightings(
                recognizer.looks.means(sightings), self._sight.senses.encoder(kind).views, learner
            )
        questions = []
        for group in groups:
            members = [sightings[row] for row in group]
            # What looks like a dismissed sighting is not asked about again.
            is_dismissed = any(member.role == "dismissed" for member in members)
            if not is_dismissed and is_question([member in unknown for member in members]):
                ids, times = [member.id for member in members], [member.time for member in members]
                pictures = [self._sight.cover(sighting) for sighting in ids]
                questions.append(
                    Question(ids[0], kind, ids, pictures, min(times), max(times), doubtful[members[0]])
                )
        return questions

    def _unnamed(
        self, sightings: Sequence[StoredEpisode], most_recall: float = 1.0
    ) -> dict[StoredEpisode, str | None]:
        """Those of one kind's sightings that get no name, with the nearest label of each."""
        if not sightings:
            return {}
        recognizer = self._sight.recognizer(sightings[0].kind)
        found = recognizer.looks.vectors(sightings)
        verdicts = (
            (each, recognizer.recognize(found[each.id], most_recall))
            for each in sightings
            if each.id in found
        )
        return {
            episode: seen.candidates[0].label if seen.candidates else None
            for episode, seen in verdicts
            if seen.label is None
        }

    def _unknown_ids(self) -> set[int]:
        waiting = (self._episodes.find(kind, ["waiting"]) for kind in KEPT_KINDS)
        return {episode.id for sightings in waiting for episode in self._unnamed(sightings)}

    def _look(self, sighting: StoredEpisode) -> Look:
        looks = self._sight.recognizer(sighting.kind).looks
        vectors: Vectors = looks.vectors([sighting])[sighting.id]
        look = Look(sighting.kind, looks.crops(sighting.id), vectors, sighting.source)
        look.jpegs = self._episodes.jpegs(sighting.id)
        return look
