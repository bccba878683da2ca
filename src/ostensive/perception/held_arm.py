"""The end of an arm that reaches into the picture, found by colour or by depth."""

from typing import NamedTuple

import cv2
import numpy as np

from ostensive.media.frames import Picture

_SKIN_CHROMA = (135, 85), (175, 130)
_ARM_SHARE = 0.01, 0.15
_ARM_SLENDERNESS = 2.2


class Limb(NamedTuple):
    mask: np.ndarray
    along: np.ndarray
    """For each pixel of the mask, how far it is from where the limb enters the picture."""
    thickness: float

    def end(self, length: float) -> np.ndarray:
        """The mask of the last stretch, `length` thicknesses long."""
        return self.mask & (self.along >= self.along.max() - length * self.thickness)


def limb_of(mask: np.ndarray) -> Limb:
    """A region that does not touch the picture's edge is all end."""
    entry = mask.copy()
    entry[2:-2, 2:-2] = False
    along = (
        cv2.distanceTransform((~entry).view(np.uint8), cv2.DIST_L2, 3) * mask if entry.any() else 0.0 * mask
    )
    thickness = 2 * cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L2, 3).max()
    return Limb(mask, along, float(thickness))


def regions(mask: np.ndarray, least_share: float) -> list[np.ndarray]:
    """The connected parts of a mask without its specks, largest first."""
    opened = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, numbers, statistics, _ = cv2.connectedComponentsWithStats(opened)
    areas = statistics[1:, cv2.CC_STAT_AREA]
    return [numbers == part + 1 for part in np.argsort(-areas) if areas[part] >= least_share * mask.size]


def skin(picture: Picture) -> np.ndarray:
    """Skin of any shade lies in a narrow band of chroma. So do wood and bread, so it is only a first hint."""
    (least_red, least_blue), (most_red, most_blue) = _SKIN_CHROMA
    chroma = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
    return (
        cv2.inRange(chroma, np.array([20, least_red, least_blue]), np.array([255, most_red, most_blue])) > 0
    )


def bare_arm(picture: Picture) -> Limb | None:
    """One long, solid, skin-coloured shape that comes in from the edge, in a picture with little else of its colour."""
    coloured = skin(picture)
    if coloured.mean() > 2 * _ARM_SHARE[1] or not (parts := regions(coloured, _ARM_SHARE[0])):
        return None
    limb = limb_of(parts[0])
    length, area = limb.along.max(), limb.mask.sum()
    is_alone = area >= 0.6 * coloured.sum() and limb.mask.mean() <= _ARM_SHARE[1]
    is_long = length >= max(_ARM_SLENDERNESS * limb.thickness, 0.2 * min(picture.shape[:2]))
    is_solid = 0.5 <= area / max(1, length * limb.thickness) <= 1.3
    return limb if is_alone and is_long and is_solid else None
