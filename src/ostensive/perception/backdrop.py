"""Finds things that were put down in front of a fixed camera."""

from collections.abc import Sequence

import cv2
import numpy as np

from ostensive.perception.change import changes, relit

# Shares of the picture.
SMALLEST, BARE, LARGEST, NEW_SCENE = 0.003, 0.03, 0.3, 0.5
# A camera that creeps leaves many slivers along edges; a thing is one solid patch.
MOST_PATCHES = 6
SOLID = 0.35
CLOSING = np.ones((3, 3), np.uint8)


class Backdrop:
    """The scene without the things that came later. It works on thumbnails and on masks of their size."""

    def __init__(self, small: np.ndarray) -> None:
        self._scene = small
        self.is_bare = True
        """Whether the last picture showed little but the scene and things at rest."""

    def arrivals(
        self, small: np.ndarray, moving: np.ndarray, known: Sequence[np.ndarray]
    ) -> list[np.ndarray] | None:
        """A mask for each new thing at rest outside the `known` masks. None if this is another scene."""
        differs = changes(self._scene, small)
        if differs.mean() > NEW_SCENE:
            return None
        covered = np.logical_or.reduce([np.zeros_like(differs), *known])
        closed = cv2.morphologyEx((differs & ~covered).astype(np.uint8), cv2.MORPH_CLOSE, CLOSING)
        _, numbers, stats, _ = cv2.connectedComponentsWithStats(closed)
        patches = 1 + np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= SMALLEST * differs.size)
        if len(patches) > MOST_PATCHES and not known:
            return None
        scene, arrivals = relit(self._scene, small), []
        unlike_neighbours = changes(
            np.clip(small, cv2.erode(scene, CLOSING), cv2.dilate(scene, CLOSING)), small
        )
        hidden = covered | moving
        for number in patches:
            _, _, width, height, area = stats[number]
            patch = numbers == number
            is_at_rest = not moving[patch].any()
            if unlike_neighbours[patch].mean() < SOLID:
                continue  # an edge that has crept by a pixel
            if is_at_rest and _outline(scene, patch) > _outline(small, patch):
                continue  # something was taken away, and this is what was behind it
            hidden |= patch
            if is_at_rest and SOLID * width * height <= area and width * height <= LARGEST * patch.size:
                arrivals.append(patch)
        self.is_bare = bool((differs & ~np.logical_or.reduce([covered, *arrivals])).mean() < BARE)
        # A margin, or else the faint rim of a thing would seep into the scene.
        hidden = cv2.dilate(hidden.astype(np.uint8), CLOSING).astype(bool)
        self._scene = np.where(hidden[..., None], scene, small)
        return arrivals


def _outline(small: np.ndarray, patch: np.ndarray) -> float:
    """How strongly the picture has an edge along the patch's rim."""
    rim = cv2.morphologyEx(patch.astype(np.uint8), cv2.MORPH_GRADIENT, CLOSING).astype(bool)
    return float(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, CLOSING)[rim].mean())
