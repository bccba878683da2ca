"""Cheap descriptions of a picture that hold what the network overlooks."""

import cv2
import numpy as np

from ostensive.media.frames import Picture, resize
from ostensive.vectors import Vectors, unit

COLOUR_BINS = [24, 4, 2]
COLOUR_WIDTH = int(np.prod(COLOUR_BINS))
SHAPE_WIDTH = 8 * 8 * 12


def colour(picture: Picture) -> Vectors:
    hsv = cv2.cvtColor(resize(picture, 64, 64)[12:52, 12:52], cv2.COLOR_RGB2HSV)
    return unit(np.sqrt(cv2.calcHist([hsv], [0, 1, 2], None, COLOUR_BINS, [0, 180, 0, 256, 0, 256]).ravel()))


def shape(picture: Picture) -> Vectors:
    grey = cv2.cvtColor(resize(picture, 48, 48), cv2.COLOR_RGB2GRAY).astype(np.float32)
    strength, angle = cv2.cartToPolar(cv2.Sobel(grey, -1, 1, 0, ksize=1), cv2.Sobel(grey, -1, 0, 1, ksize=1))
    cell = np.arange(48) // 6
    bins = (cell[:, None] * 8 + cell) * 12 + (angle * (6 / np.pi)).astype(int) % 12
    return unit(np.sqrt(np.bincount(bins.ravel(), strength.ravel(), SHAPE_WIDTH)))
