"""Stored episodes as the current encoder sees them."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ostensive.errors import StoreError
from ostensive.media.frames import Picture
from ostensive.media.pictures import read_picture
from ostensive.media.sources import Upload
from ostensive.perception.encoder import Encoder
from ostensive.store.database import Database
from ostensive.store.episodes import Episodes, StoredEpisode, as_stored
from ostensive.vectors import Vectors, weigh


class StoredLooks:
    def __init__(self, database: Database, encoder: Encoder) -> None:
        self._database = database
        self._episodes = Episodes(database)
        self._encoder = encoder

    def vectors(self, episodes: Sequence[StoredEpisode]) -> dict[int, Vectors]:
        """By episode id, encoded again from the crops where another encoder made them."""
        fingerprint = self._encoder.fingerprint
        found = self._episodes.vectors([episode.id for episode in episodes], fingerprint, self._width)
        renewed = {
            episode.id: as_stored(self._encoder.encode(crops))
            for episode in episodes
            if episode.id not in found and (crops := self.crops(episode.id))
        }
        if renewed:
            # A full or read-only disk costs the next opening the same work, and nothing more.
            with suppress(StoreError), self._database.writing():
                for episode, vectors in renewed.items():
                    self._episodes.set_vectors(episode, vectors, fingerprint)
        return found | renewed

    def crops(self, episode: int) -> list[Picture]:
        return [read_picture(Upload("a stored picture", jpeg)) for jpeg in self._episodes.jpegs(episode)]

    def means(self, episodes: Sequence[StoredEpisode]) -> Vectors:
        """One row an episode; zeros for one that has just been removed."""
        found = self.vectors(episodes)
        means = np.zeros((len(episodes), self._width), np.float32)
        for row, episode in enumerate(episodes):
            if episode.id in found:
                means[row] = found[episode.id].mean(axis=0)
        return means

    def gists(self, episodes: Sequence[StoredEpisode]) -> Vectors:
        return weigh(self.means(episodes), self._encoder.views)

    def gist(self, vectors: Vectors) -> Vectors:
        """A whole look as one unit vector. The dot product of two says how alike they are."""
        return weigh(vectors.mean(axis=0), self._encoder.views)

    @property
    def _width(self) -> int:
        return sum(view.width for view in self._encoder.views)
