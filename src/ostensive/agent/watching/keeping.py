"""Puts unknown sightings in the inbox, without the faces of the people in them."""

from dataclasses import replace

from ostensive.agent.inbox import Inbox
from ostensive.agent.senses import Look, Senses
from ostensive.media.frames import Frame, Picture

# A face this tall, as a share of the picture, makes it a portrait rather than a picture of a thing.
PORTRAIT = 0.25


class Keeper:
    def __init__(self, inbox: Inbox, senses: Senses) -> None:
        self._inbox = inbox
        self._faces = senses.faces

    def keep(self, look: Look) -> None:
        if look.kind == "object" and any(map(self._is_portrait, look.crops)):
            return
        self._inbox.keep(
            replace(look, crops=[self._faces.hidden(crop) for crop in look.crops], source="watch")
        )

    def _is_portrait(self, picture: Picture) -> bool:
        faces = self._faces.positions(Frame.of(picture))
        return any(face.bottom - face.top > PORTRAIT * len(picture) for face in faces)
