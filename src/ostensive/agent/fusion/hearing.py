"""`Agent.hear`: words from text or sound, their speaker, and then the exchange, in one transaction."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.belongings import Belongings
from ostensive.agent.fusion.exchange import carry_out, make_plan
from ostensive.agent.fusion.idioms import understand_in_view
from ostensive.agent.fusion.pending import Postponed, SeenSpeaker, Shown, Unconfirmed, Warned, leave, recall
from ostensive.agent.fusion.people import People, Speaker
from ostensive.agent.fusion.plan import Plan, Tracks
from ostensive.agent.fusion.scene import LiveScene, RecalledScene, Scene, holds_something
from ostensive.agent.fusion.things import NEAR_TIE, Things
from ostensive.agent.sight import Sight, check_label
from ostensive.errors import InputError
from ostensive.knowledge.claims import key_of, split_owner
from ostensive.knowledge.facts import Reply
from ostensive.knowledge.relations import IS_A
from ostensive.language.understanding import Utterance
from ostensive.media.looks import Media
from ostensive.store.database import Database

if TYPE_CHECKING:
    from ostensive.media.audio import Audio
    from ostensive.perception.depth import Depth
    from ostensive.perception.speech import Transcript


class Fusion:
    """`near_tie` is how close a runner-up must be for knowledge of the speaker to choose it; 0 is never."""

    def __init__(
        self, database: Database, sight: Sight, conversation: Conversation, near_tie: float = NEAR_TIE
    ) -> None:
        self._database, self._sight, self._conversation = database, sight, conversation
        self._people = People(sight)
        things, belongings = Things(database, sight, conversation, near_tie), Belongings(sight, conversation)
        self._tracks = Tracks(database, sight, conversation, self._people, things, belongings)

    def hear(
        self,
        text: str | None = None,
        *,
        audio: "Audio | None" = None,
        scene: Media | None = None,
        speaker: str | None = None,
        box: Sequence[float] | None = None,
        depth: "Depth | None" = None,
        hand: Sequence[float] | None = None,
    ) -> Reply:
        if text is not None and audio is not None:
            raise InputError("give the words as text or as audio, not both")
        speaker = None if speaker is None else check_label(speaker)
        transcript = None
        if text is None:
            from ostensive.media.audio import sound_and_scene

            samples, scene = sound_and_scene(audio, scene)
        if scene is None and any(each is not None for each in (box, depth, hand)):
            raise InputError("a box, a depth image or a hand's position needs a scene")
        live = None if scene is None else LiveScene(self._sight.senses, scene, box, depth, hand)
        if text is None:
            expected = ["Yes", "No"] if recall(self._database, Unconfirmed) else []
            transcript = self._sight.senses.transcriber.transcribe(
                samples, self._vocabulary(speaker), expected
            )
            if not (text := transcript.text):
                return Reply("I didn't hear anyone speak.", transcript="")
        reply = self._confirm_or_take(text, live, speaker, transcript)
        return replace(reply, transcript=transcript.text if transcript else None)

    def _confirm_or_take(
        self, words: str, scene: Scene | None, given: str | None, transcript: "Transcript | None"
    ) -> Reply:
        utterance = understand_in_view(
            self._conversation.understand, words, scene, recall(self._database, Shown)
        )
        waiting = recall(self._database, Unconfirmed)
        if waiting is None or not moves.is_yes_or_no(utterance):
            is_unsure = transcript is not None and self._is_unsure(transcript, utterance)
            return self._take(utterance, scene, given, unsure_of=words if is_unsure else "")
        if not utterance.agrees:
            leave(self._database, Unconfirmed, None)
            return Reply("OK." if waiting.needs == "naming" else wording.SAY_AGAIN)
        utterance = self._conversation.understand(waiting.words)
        return self._take(
            utterance, self._scene_of(waiting), waiting.speaker, insists=waiting.needs == "identity"
        )

    def _take(
        self,
        utterance: Utterance,
        scene: Scene | None,
        given: str | None,
        *,
        unsure_of: str = "",
        insists: bool = False,
    ) -> Reply:
        understand, words = self._conversation.understand, utterance.text
        postponed = recall(self._database, Postponed)
        if postponed and (name := moves.bare_name(utterance)):
            utterance = understand(f"My name is {name}.")
        speaker = self._speaker(utterance, scene, given)
        name = utterance.introduces or speaker.name

        def postpone(note: Postponed, question: str) -> Reply:
            note.memo = scene.memo(_needed_later(utterance, scene, speaker)) if scene else {}
            return self._postpone(note, speaker, question)

        if unsure_of:
            return postpone(Unconfirmed("hearing", words, given), f'Did you say "{unsure_of.rstrip(".!?")}"?')
        if speaker.doubt and not insists and utterance.agrees is not False:
            return postpone(Unconfirmed("identity", words, given), speaker.doubt)
        if name is None and scene and utterance.uses_speaker and not moves.asks_of_sight_alone(utterance):
            question = wording.CROWD if speaker.is_crowded else wording.STRANGER
            return postpone(Postponed("speaker", "" if utterance.asks == "me" else words), question)

        plans = [make_plan(self._tracks, utterance, name, scene, recall(self._database, Shown))]
        if postponed and postponed.words and utterance.introduces:
            plans.append(
                make_plan(self._tracks, understand(postponed.words), name, self._scene_of(postponed), None)
            )
        return self._commit(plans, utterance.introduces, speaker)

    def _is_unsure(self, transcript: "Transcript", utterance: Utterance) -> bool:
        # A misheard new name would spoil every later fact about its bearer, so it must be heard more clearly.
        is_taught = self._tracks.things.is_taught
        names = [(each.name, "face" if each.sort == "person" else each.sort) for each in utterance.namings]
        names += [(utterance.introduces, "face")] if utterance.introduces else []
        is_new = any(
            not (is_taught(name, kind) or (kind == "face" and self._conversation.knows(name)))
            for name, kind in names
        )
        return moves.may_store(utterance) and not (transcript.very_sure if is_new else transcript.sure)

    def _scene_of(self, note: Postponed) -> Scene | None:
        return RecalledScene(self._sight.senses, note.memo) if note.memo else None

    def _speaker(self, utterance: Utterance, scene: Scene | None, given: str | None) -> Speaker:
        seen = recall(self._database, SeenSpeaker)
        supposed = given or (seen.name if seen else self._conversation.last_speaker())
        if utterance.introduces:
            return self._people.identify(scene, supposed, utterance.introduces)
        matters = utterance.uses_speaker or utterance.points or moves.may_store(utterance)
        is_of_another = (
            utterance.asks == "who" or moves.names_a_person(utterance) or moves.person_asked_about(utterance)
        )
        if given or not matters or (is_of_another and not utterance.uses_speaker):
            return Speaker(supposed)
        speaker = self._people.identify(scene, supposed, None)
        # The face in "this is my friend Li" is Li's.
        named = [key_of(each.name) for each in utterance.namings]
        is_theirs = speaker.looks_like is None or key_of(speaker.looks_like) in named
        return Speaker(supposed) if is_of_another and is_theirs else speaker

    def _commit(self, plans: Sequence[Plan], introduced: str | None, speaker: Speaker) -> Reply:
        database = self._database
        is_lesson = introduced or any(plan.teaches for plan in plans)
        with database.writing(), database.lesson("hear") if is_lesson else nullcontext() as lesson:
            replies = [carry_out(self._tracks, plan, lesson, is_retractable=not introduced) for plan in plans]
            if name := self._newly_introduced(replies[0]):
                replies += self._enrol(name, speaker) if introduced else []
                speaker = replace(speaker, name=name)
                leave(database, SeenSpeaker, None)
            elif speaker.was_seen:
                leave(database, SeenSpeaker, SeenSpeaker(speaker.name))
            if speaker.failure and not recall(database, Warned):
                leave(database, Warned, Warned())
                replies.append(Reply(wording.no_face_model(speaker.failure)))
            leave(database, Unconfirmed, plans[-1].offer)
            leave(database, Postponed, None)
        reply = wording.joined(replies)
        return replace(reply, speaker=speaker.name, lesson=lesson or reply.lesson)

    def _newly_introduced(self, reply: Reply) -> str | None:
        """ "I am hangry" has the form of an introduction; the knowledge track decides whether it was one."""
        people = [
            fact.subject
            for fact in reply.facts
            if (fact.relation, fact.object, fact.speaker) == (IS_A, "person", fact.subject)
        ]
        return people[-1] if people and people[-1] == self._conversation.last_speaker() else None

    def _enrol(self, name: str, speaker: Speaker) -> list[Reply]:
        if speaker.face is None:
            return [Reply(wording.CROWD_NOT_ENROLLED)] if speaker.is_crowded else []
        self._people.enrol(name, speaker.face, speaker.looks_like)
        return [Reply("I'll remember your face.", taught=[name])]

    def _postpone(self, note: Postponed, speaker: Speaker, question: str) -> Reply:
        with self._database.writing():
            leave(self._database, Unconfirmed, None)
            leave(self._database, type(note), note)
            if speaker.was_seen:
                leave(self._database, SeenSpeaker, SeenSpeaker(speaker.name))
        return Reply(question, speaker=speaker.name)

    def _vocabulary(self, speaker: str | None) -> list[str]:
        """What is likeliest to be said comes first, as only so much of it fits."""
        newest_first = sorted(self._sight.episodes.counts(None), key=lambda count: -count[3])
        labels = [part for _, label, *_ in newest_first for part in split_owner(label)]
        names = self._conversation.names()
        return list(dict.fromkeys(filter(None, [speaker, *labels[:40], *names, *labels[40:]])))


def _needed_later(utterance: Utterance, scene: Scene, speaker: Speaker) -> list[str]:
    """The kinds of look that a postponed turn will need. A face is kept only with its introduction."""
    kinds = ["face"] if utterance.introduces and speaker.face else []
    if moves.names_a_person(utterance) and scene.shows_a_face() and not holds_something(scene):
        return ["face"] if len(scene.faces()) == 1 else []
    if any(each.sort == "action" for each in utterance.namings) and scene.offers("action"):
        return [*kinds, "action"]
    return (
        [*kinds, "object"] if utterance.points or any(each.pointer for each in utterance.namings) else kinds
    )
