"""`Agent.hear`: words from text or sound, their speaker, and then the exchange, in one transaction."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from ostensive.agent.conversation import Conversation
from ostensive.agent.fusion import moves, wording
from ostensive.agent.fusion.exchange import Exchange, Tracks
from ostensive.agent.fusion.pending import Postponed, SeenSpeaker, Shown, Unconfirmed, Warned, leave, recall
from ostensive.agent.fusion.people import People, Speaker
from ostensive.agent.fusion.scene import LiveScene, RecalledScene, Scene
from ostensive.agent.fusion.things import NEAR_TIE, Things
from ostensive.agent.sight import Sight, check_label
from ostensive.errors import InputError
from ostensive.knowledge.claims import key_of, split_owner
from ostensive.knowledge.facts import Reply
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
        self._tracks = Tracks(
            database, sight, conversation, self._people, Things(database, sight, conversation, near_tie)
        )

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
            transcript = self._sight.senses.transcriber.transcribe(samples, self._vocabulary(speaker))
            if not (text := transcript.text):
                return Reply("I didn't hear anyone speak.", transcript="")
        reply = self._take(self._conversation.understand(text), live, speaker, transcript)
        return replace(reply, transcript=transcript.text if transcript else None)

    def _take(
        self, utterance: Utterance, scene: Scene | None, given: str | None, transcript: "Transcript | None"
    ) -> Reply:
        database, conversation = self._database, self._conversation
        unconfirmed, confirmed = recall(database, Unconfirmed), None
        if unconfirmed and moves.is_yes_or_no(utterance):
            if not utterance.agrees:
                leave(database, Unconfirmed, None)
                return Reply("Then I haven't kept it. Please say it again.")
            utterance, confirmed, transcript = (
                conversation.understand(unconfirmed.words),
                unconfirmed.needs,
                None,
            )
            scene = RecalledScene(self._sight.senses, unconfirmed.memo) if unconfirmed.memo else None
            given = unconfirmed.speaker

        postponed, heard = recall(database, Postponed), utterance.text
        if postponed and (name := moves.bare_name(utterance)):
            utterance = conversation.understand(f"My name is {name}.")
        speaker = self._speaker(utterance, scene, given)
        if transcript and not transcript.sure and moves.may_store(utterance):
            note = Unconfirmed("hearing", heard, _memo(utterance, scene, speaker), given)
            return self._postpone(note, speaker, f'Did you say "{heard.rstrip(".!?")}"?')
        if speaker.doubt and confirmed != "identity" and utterance.agrees is not False:
            note = Unconfirmed("identity", heard, _memo(utterance, scene, speaker), given)
            return self._postpone(note, speaker, speaker.doubt)
        name = utterance.introduces or speaker.name
        if name is None and utterance.uses_speaker and scene and not moves.asks_of_sight_alone(utterance):
            waiting = Postponed(
                "speaker", "" if utterance.asks == "me" else heard, _memo(utterance, scene, speaker)
            )
            return self._postpone(waiting, speaker, wording.CROWD if speaker.is_crowded else wording.STRANGER)

        exchanges = [Exchange(self._tracks, utterance, name, scene, recall(database, Shown))]
        if postponed and postponed.words and utterance.introduces:
            before = RecalledScene(self._sight.senses, postponed.memo) if postponed.memo else None
            exchanges.append(
                Exchange(self._tracks, conversation.understand(postponed.words), name, before, None)
            )
        return self._commit(exchanges, utterance.introduces, speaker)

    def _speaker(self, utterance: Utterance, scene: Scene | None, given: str | None) -> Speaker:
        if given and not utterance.introduces:
            return Speaker(given)
        seen = recall(self._database, SeenSpeaker)
        supposed = given or (seen.name if seen else self._conversation.last_speaker())
        is_of_another = utterance.asks == "who" or any(
            each.sort == "person" and each.pointer for each in utterance.namings
        )
        if (
            not utterance.introduces
            and not utterance.uses_speaker
            and (is_of_another or not moves.may_store(utterance))
        ):
            return Speaker(supposed)
        speaker = self._people.identify(scene, supposed, utterance.introduces)
        # The one face in "this is my friend Li" is Li's.
        return (
            Speaker(supposed)
            if is_of_another and not speaker.looks_like and not utterance.introduces
            else speaker
        )

    def _commit(self, exchanges: Sequence[Exchange], introduced: str | None, speaker: Speaker) -> Reply:
        database = self._database
        is_lesson = introduced or any(each.stores for each in exchanges)
        with database.writing(), database.lesson("hear") if is_lesson else nullcontext() as lesson:
            replies = [each.commit(lesson, is_retractable=not introduced) for each in exchanges]
            # "I am hungry" has the form of an introduction; the knowledge track decides whether it was one.
            name = self._conversation.last_speaker() if introduced else None
            if name and key_of(name) == key_of(introduced or ""):
                replies += self._enrol(name, speaker)
                speaker = replace(speaker, name=name)
                leave(database, SeenSpeaker, None)
            elif speaker.was_seen:
                leave(database, SeenSpeaker, SeenSpeaker(speaker.name))
            if speaker.failure and not recall(database, Warned):
                leave(database, Warned, Warned())
                replies.append(Reply(wording.no_face_model(speaker.failure)))
            leave(database, Unconfirmed, None)
            leave(database, Postponed, None)
        reply = wording.joined(replies)
        return replace(reply, speaker=speaker.name, lesson=lesson or reply.lesson)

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
        replies = ["Yes", "No"] if recall(self._database, Unconfirmed) else []
        newest_first = sorted(self._sight.episodes.counts(None), key=lambda count: -count[3])
        labels = [part for _, label, *_ in newest_first for part in split_owner(label)]
        names = self._conversation.names()
        return list(dict.fromkeys(filter(None, [*replies, speaker, *labels[:40], *names, *labels[40:]])))


def _memo(utterance: Utterance, scene: Scene | None, speaker: Speaker) -> dict[str, object]:
    """What a postponed turn will need of its scene. A face is kept only with its introduction."""
    if scene is None:
        return {}
    kinds = ["face"] if utterance.introduces and speaker.face else []
    if utterance.points or utterance.namings:
        kinds.append(
            "action"
            if any(each.sort == "action" for each in utterance.namings) and scene.offers("action")
            else "object"
        )
    return scene.memo(kinds)
