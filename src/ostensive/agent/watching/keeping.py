"""Puts the unknown things that a camera sees in the inbox. A passer-by is no such thing."""

import logging
from dataclasses import replace

from ostensive.agent.inbox import Inbox
from ostensive.agent.senses import Look, Senses
from ostensive.errors import StoreError
from ostensive.media.frames import Frame, Picture

# A face this tall, as a share of the picture, makes it a portrait rather than a picture of a thing.
PORTRAIT = 0.25

log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, inbox: Inbox, senses: Senses) -> None:
        self._inbox = inbox
        self._faces = senses.faces

    def keep(self, look: Look) -> None:
        if look.kind == "object" and any(map(self._is_portrait, look.crops)):
            return
        try:
            self._inbox.keep(replace(look, source="watch"))
        except StoreError as error:
            # A full or busy disk is no reason for a camera to go blind.
            log.warning("an unknown sighting was not kept: %s", error)

    def keep_if_doubtful(self, look: Look) -> None:
        if self._inbox.doubts(look):
            self.keep(look)

    def _is_portrait(self, picture: Picture) -> bool:
        faces = self._faces.positions(Frame.of(picture))
        return any(face.bottom - face.top > PORTRAIT * len(picture) for face in faces)
