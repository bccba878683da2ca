"""Puts unknown sightings in the inbox, without the faces of the people in them."""

from dataclasses import replace

from ostensive.agent.inbox import Inbox
from ostensive.agent.senses import Look, Senses
from ostensive.errors import ModelError
from ostensive.media.frames import Box, Frame, Picture, resize

# A face this tall, as a share of the picture, makes it a portrait rather than a picture of a thing.
PORTRAIT = 0.25
MOSAIC_CELLS = 3


class Keeper:
    def __init__(self, inbox: Inbox, senses: Senses) -> None:
        self._inbox = inbox
        self._senses = senses

    def keep(self, look: Look) -> None:
        crops = []
        for crop in look.crops:
            faces = self._faces_in(crop)
            if look.kind == "object" and any(face.bottom - face.top > PORTRAIT * len(crop) for face in faces):
                return
            crops.append(_masked(crop, faces))
        self._inbox.keep(replace(look, crops=crops, source="watch"))

    def _faces_in(self, picture: Picture) -> list[Box]:
        try:
            return [face.box for face in self._senses.faces.find(Frame.of(picture))]
        except ModelError:
            return []


def _masked(picture: Picture, faces: list[Box]) -> Picture:
    masked = picture.copy()
    for face in faces:
        part = face.cut(masked)
        part[:] = resize(resize(part, MOSAIC_CELLS, MOSAIC_CELLS), part.shape[1], part.shape[0])
    return masked
