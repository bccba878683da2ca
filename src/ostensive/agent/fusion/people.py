"""Who is speaking, and who is being introduced."""

from dataclasses import dataclass

from ostensive.agent.fusion.scene import Scene
from ostensive.agent.results import Recognition
from ostensive.agent.senses import Look
from ostensive.agent.sight import Sight
from ostensive.errors import ModelError
from ostensive.store.episodes import label_key

# A face this far past the threshold may still be the same person on a bad day.
_LEEWAY = 1.3


@dataclass(frozen=True)
class Speaker:
    name: str | None
    was_seen: bool = False
    """The name, or the lack of one, comes from the faces in view."""
    face: Look | None = None
    looks_like: str | None = None
    is_crowded: bool = False
    failure: str = ""
    """Why faces could not be looked for."""
    doubt: str = ""
    """A question to ask before `face` is enrolled."""


class People:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    def identify(self, scene: Scene | None, supposed: str | None, introduced: str | None) -> Speaker:
        """`supposed` is who it would be without looking. No face is described until somebody is enrolled."""
        if (
            scene is None
            or not scene.offers("face")
            or not (introduced or self._sight.episodes.has_any("face"))
        ):
            return Speaker(supposed)
        from ostensive.perception.faces import NoFaceError, SeveralFacesError

        try:
            face = scene.look("face")
        except NoFaceError:
            return Speaker(supposed)
        except SeveralFacesError:
            return Speaker(None, was_seen=True, is_crowded=True)
        except ModelError as error:
            return Speaker(supposed, failure=str(error))
        seen = self._sight.recognize(face)
        # A stranger's face may well belong to someone who was introduced out of sight.
        name = seen.label or (None if supposed is None or self._is_enrolled(supposed) else supposed)
        doubt = ""
        if introduced and seen.label and label_key(seen.label) != label_key(introduced):
            doubt = f"You look like {seen.label} to me. Are you really {introduced}?"
        elif introduced and self._is_enrolled(introduced) and not _comes_close(seen, introduced):
            doubt = f"You don't look like the {introduced} I know. Are you the same {introduced}?"
        return Speaker(name, True, face, seen.label, doubt=doubt)

    def enrol(self, name: str, face: Look, looks_like: str | None) -> None:
        is_mistaken = looks_like and label_key(looks_like) != label_key(name)
        (self._sight.correct if is_mistaken else self._sight.teach)(name, face)

    def in_view(self, scene: Scene) -> list[tuple[Look, str | None]]:
        """Each face with its name, largest first."""
        return [(face, self._sight.recognize(face).label) for face in scene.faces()]

    def _is_enrolled(self, name: str) -> bool:
        return bool(self._sight.episodes.find("face", label=name, latest=1))


def _comes_close(seen: Recognition, name: str) -> bool:
    return label_key(seen.candidates[0].label) == label_key(name) and seen.novelty <= _LEEWAY * seen.threshold
