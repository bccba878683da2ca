"""One utterance with its scene. Making an exchange does the looking; `commit` then only writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.pending import Shown, leave
from ostensive.agent.fusion.people import People
from ostensive.agent.fusion.scene import RecalledScene, Scene
from ostensive.agent.fusion.things import Seen, Things
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight, check_label
from ostensive.knowledge.claims import key_of, owned_name, split_owner
from ostensive.knowledge.facts import Reply
from ostensive.language.understanding import Naming, Utterance
from ostensive.store import lessons
from ostensive.store.database import Database


@dataclass(frozen=True)
class Tracks:
    database: Database
    sight: Sight
    conversation: Conversation
    people: People
    things: Things


class _Lesson(NamedTuple):
    label: str
    look: Look
    negated: bool = False
    correcting: bool = False


class Exchange:
    def __init__(
        self,
        tracks: Tracks,
        utterance: Utterance,
        speaker: str | None,
        scene: Scene | None,
        earlier: Shown | None,
    ) -> None:
        self._tracks, self._utterance, self._speaker = tracks, utterance, speaker
        self._scene = scene
        self._earlier = earlier
        """The last turn's thing, if this turn is about the same one."""
        self._this: str | None = None
        self._look: Look | None = None
        self._lessons: list[_Lesson] = []
        self._belonging: Look | None = None
        self._now = list(range(len(utterance.moves)))
        """The moves that go to the knowledge track in this turn."""
        self._answer = Reply("")
        self._shown: Shown | None = None

        expects_name = earlier is not None and (earlier.label is None or earlier.source == "answered")
        namings = [
            each
            for each in utterance.namings
            if each.pointer == "this" or expects_name or utterance.agrees is False
        ]
        if scene is None and not (earlier and earlier.memo):
            self._earlier = None
        elif namings:
            self._plan_naming(namings)
        elif moves.asks_for_action(utterance) or moves.asks_what_is_held(utterance) or utterance.points:
            self._plan_pointing()
        elif (
            utterance.agrees is False
            and earlier
            and earlier.source == "answered"
            and moves.is_yes_or_no(utterance)
        ):
            self._now, self._answer = [], Reply("What is it, then?")
            self._shown = earlier

    @property
    def stores(self) -> bool:
        """Whether it is a lesson of more parts than the knowledge track's own."""
        return bool(self._lessons or self._belonging or (self._this and self._resumed))

    def commit(self, lesson: int | None, *, is_retractable: bool) -> Reply:
        tracks, earlier = self._tracks, self._earlier
        if earlier and earlier.lesson and self._resumed:
            lessons.undo(tracks.database, earlier.lesson)
        replies = [self._teach(each) for each in self._lessons]
        utterance = moves.only(self._utterance, self._now, of_this=bool(self._lessons))
        if utterance.moves or not (replies or self._answer.text):
            replies.append(tracks.conversation.apply(utterance, self._speaker, self._this))
            replies += self._teach_belonging(replies[-1])
        # Words that were stored under the wrong name are said again only if that could be taken back.
        if (
            earlier
            and earlier.moves
            and self._resumed
            and (earlier.label is None or earlier.lesson or earlier.source != "taught")
        ):
            resumed = moves.only(tracks.conversation.understand(earlier.words), earlier.moves)
            if self._this:
                replies.append(tracks.conversation.apply(resumed, earlier.speaker, self._this))
            elif self._shown:
                self._shown = replace(
                    self._shown, words=earlier.words, moves=earlier.moves, speaker=earlier.speaker
                )
        reply = wording.joined([*replies, self._answer])
        if self._shown and self._this and is_retractable and not self._resumed:
            self._shown.lesson = lesson or reply.lesson
        leave(tracks.database, Shown, self._shown)
        look = self._look
        found_by = look.held.found_by if look and look.held else None
        return replace(reply, seen=self._this, box=look.box if look else None, found_by=found_by)

    @property
    def _resumed(self) -> bool:
        """This turn names or renames the last one's thing, so that what was said of it is said again."""
        earlier = self._earlier
        if earlier is None or not self._lessons:
            return False
        return earlier.label is None or (
            self._is_correction and key_of(earlier.label) != key_of(self._this or "")
        )

    @property
    def _is_correction(self) -> bool:
        utterance = self._utterance
        is_retort = self._earlier is not None and self._earlier.source == "answered"
        return utterance.agrees is False or any(
            each.negated or (is_retort and each.pointer != "this") for each in utterance.namings
        )

    def _plan_naming(self, namings: Sequence[Naming]) -> None:
        tracks, utterance = self._tracks, self._utterance
        scene = self._meant(by_pointing=any(each.pointer == "this" for each in namings))
        name = next((each for each in namings if not each.negated), None)
        self._now = [number for number in self._now if moves.adds_to_naming(utterance, number)]
        if name and name.sort == "person" and self._plan_introduction(name.name, scene):
            return
        is_action = scene.offers("action") and (name or namings[0]).sort == "action"
        if not is_action and not scene.offers("object"):
            self._now, self._answer = [], Reply(wording.CANNOT_SEE)
            return
        self._look = scene.look("action" if is_action else "object")
        look = tracks.things.prepare(self._look)
        for each in namings:
            if each.negated and tracks.things.is_taught(label := self._label(each), look.kind):
                self._lessons.append(_Lesson(label, look, negated=True))
        if name is None:
            self._now, self._answer = [], Reply("What is it, then?")
        elif known := tracks.things.already_called(look, self._label(name)):
            self._this = known
        else:
            self._this = self._label(name)
            self._lessons.append(_Lesson(self._this, look, correcting=self._is_correction))
        if self._this:
            self._plan_belonging(self._look, self._this)
        others = [number for number in self._now if not moves.names_this(utterance, number)]
        memo = scene.memo([look.kind])
        self._shown = Shown(memo, self._this, "taught", utterance.text, others, self._speaker)

    def _plan_introduction(self, name: str, scene: Scene) -> bool:
        """ "This is Li" is of a face, unless it is of something held, such as a pet. False in that case."""
        if not scene.shows_a_face():
            return False
        faces = self._tracks.people.in_view(scene)
        meant = [face for face, label in faces if label is None or key_of(label) == key_of(name)]
        if self._is_correction and len(faces) == 1:
            meant = [faces[0][0]]
        if not (meant and len(faces) > 1) and scene.offers("object"):
            held = scene.look("object").held
            if held and held.box and held.is_likely:
                return False
        self._this = name
        if len(meant) == 1:
            self._look = meant[0]
            self._lessons.append(_Lesson(check_label(name), meant[0], correcting=self._is_correction))
        else:
            self._answer = Reply(f"I can't tell which face is {name}'s, so I haven't learned one.")
        return True

    def _plan_pointing(self) -> None:
        tracks, utterance, earlier = self._tracks, self._utterance, self._earlier
        scene, self._earlier = self._scene, None
        wants_action = moves.asks_for_action(utterance)
        if scene and utterance.asks == "who" and (faces := tracks.people.in_view(scene)):
            others = [each for each in faces if each[1] is None or each[1] != self._speaker]
            self._look, self._this = (others or faces)[0]
            self._shown = Shown({}, self._this, "answered")
            if self._this is None:
                self._now, self._answer = [], Reply("I don't know this person. Who is it?")
            return
        if scene is None:
            assert earlier
            scene = RecalledScene(tracks.sight.senses, earlier.memo)
        if wants_action and not scene.offers("action"):
            self._now, self._answer = [], Reply("To tell an action, I need a clip of it.")
            return
        if self._scene is None and earlier:
            seen = Seen(earlier.label, scene.look(next(iter(earlier.memo))))
        elif wants_action:
            seen = tracks.things.identify_action(scene)
        else:
            seen = tracks.things.identify(scene, self._speaker, as_belonging=utterance.asks == "whose")
        self._look, self._this = seen.look, seen.label
        if moves.calls_it_otherwise(utterance, self._this):
            self._this = None
            return

        about_it = moves.about_this(utterance) if utterance.points else self._now
        is_asked = utterance.asks in ("what", "who") or not utterance.points
        if self._this is None:
            self._now = [number for number in self._now if number not in about_it]
            self._answer = Reply(wording.unknown(is_asked=is_asked))
        elif wants_action or not utterance.points:
            self._now, self._answer = (
                [],
                Reply(wording.identified(self._this, seen.look.kind), answers=[self._this]),
            )
        else:
            self._plan_belonging(seen.look, self._this)
        resumable = [] if is_asked else about_it if self._this is None else self._now
        memo = scene.memo([seen.look.kind, *(["action"] if self._this is None else [])])
        self._shown = Shown(
            memo, self._this, "answered" if is_asked else "assumed", utterance.text, resumable, self._speaker
        )

    def _plan_belonging(self, look: Look, label: str) -> None:
        if look.kind == "object" and moves.claims_ownership(self._utterance) and not split_owner(label)[0]:
            self._belonging = self._tracks.things.prepare(look)

    def _meant(self, *, by_pointing: bool) -> Scene:
        """The scene that a naming is about. It lets go of the last turn's thing if this is another."""
        live, earlier = self._scene, self._earlier
        if earlier is None or not earlier.memo:
            assert live
            return live
        recalled = RecalledScene(self._tracks.sight.senses, earlier.memo)
        if live is None or not by_pointing:
            return recalled
        if not recalled.offers("object") or not live.offers("object"):
            self._earlier = None
            return live
        if earlier.label is None or self._is_correction:
            before, now = recalled.look("object"), live.look("object")
            if before.box and not now.box and live.shows_a_face():
                return recalled  # The thing has been put down.
            if self._tracks.things.are_one(before, now, strictly=earlier.source == "taught"):
                return live
        self._earlier = None
        return live

    def _label(self, naming: Naming) -> str:
        return check_label(self._tracks.conversation.label_for(naming, self._speaker) or naming.name)

    def _teach(self, lesson: _Lesson) -> Reply:
        things, kind = self._tracks.things, lesson.look.kind
        is_new = not things.is_taught(lesson.label, kind)
        if lesson.negated:
            # Taking the last lesson back may have removed the label altogether.
            if not is_new:
                self._tracks.sight.deny(lesson.label, lesson.look)
            return Reply("" if self._this else "Sorry.")
        label = things.teach(lesson.label, lesson.look, correcting=lesson.correcting)
        is_odd = not lesson.correcting and things.is_latest_an_outlier(label, kind)
        return Reply(wording.learned(label, kind, is_new=is_new, is_odd=is_odd), taught=[label])

    def _teach_belonging(self, reply: Reply) -> list[Reply]:
        """After "this is mine", this very one is also known by sight as its owner's."""
        owners = [fact.subject for fact in reply.facts if fact.relation == "own" and not fact.negated]
        if self._belonging is None or self._this is None or len(owners) != 1:
            return []
        label = self._tracks.things.teach(
            owned_name(owners[0], self._this), self._belonging, correcting=False
        )
        return [Reply("", taught=[label])]
