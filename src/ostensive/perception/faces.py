"""Faces: find them, pick the one that a picture is of, align it and describe it."""

import os
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Box, Frame, Picture, resize
from ostensive.perception.face_models import (
    CROP_LANDMARKS,
    CROP_SIDE,
    EMBEDDERS,
    Cascade,
    Dlib,
    Embedder,
    Face,
    SFace,
    YuNet,
)
from ostensive.vectors import Vectors, View, unit

_SEARCH_PIXELS = 416 * 312
_CASCADE_PIXELS = 240 * 180
# Below this, a heap of fruit now and then passes for a face.
_SURELY_A_FACE = 0.85
_SIMILAR_SIZE, _SAME_SIZE = 0.75, 0.85
_CROPS_PER_LOOK = 3
_SECONDS_BETWEEN_SEARCHES = 0.4


class NoFaceError(InputError):
    """A look that shows no face."""


class SeveralFacesError(InputError):
    """A look with faces of similar size, so that it is not clear who is meant."""


class FaceEncoder:
    """Crops are aligned faces, and a vector is a face's embedding averaged with its mirror image's.

    `models` is a folder of model files; it defaults to OSTENSIVE_FACE_MODELS, and then to the hub. `embedder` is
    "sface" or "dlib"; it defaults to SFace unless the folder holds only dlib's weights. Nothing loads until used.
    """

    def __init__(self, models: str | Path | None = None, embedder: str | None = None) -> None:
        folder = models or os.environ.get("OSTENSIVE_FACE_MODELS")
        self._folder = Path(folder).expanduser().absolute() if folder else None
        self._embedding = threading.Lock()
        self._found: WeakKeyDictionary[Frame, list[Face]] = WeakKeyDictionary()
        only_dlib = self._holds(Dlib.FILE) and not self._holds(SFace.FILE)
        self.embedder = embedder or ("dlib" if only_dlib else "sface")
        if self.embedder not in EMBEDDERS:
            raise InputError(f"there is no face embedder {embedder!r}: choose {' or '.join(EMBEDDERS)}")

    @property
    def fingerprint(self) -> str:
        return f"face-1-{self.embedder}"

    @property
    def views(self) -> Sequence[View]:
        return [View(self.embedder, 128)]

    def load(self) -> None:
        """Raises `ModelError` now, rather than at the first face, if a model cannot be had."""
        _ = self._detector, self._embedder

    def find(self, frame: Frame) -> list[Face]:
        """Every face in a frame, largest first, in the frame's own pixels."""
        # A turn asks twice: who is speaking, and where to look for what they hold.
        if (faces := self._found.get(frame)) is None:
            faces = self._found[frame] = self._detector.detect(*_shrunk(frame, _SEARCH_PIXELS))
        return faces

    def positions(self, frame: Frame, *, surely: bool = True) -> list[Box]:
        """Where faces are, largest first, as well as can be told with the models at hand. It never fails."""
        if YuNet.is_worth_trying(self._folder) and isinstance(self._detector_or_failure, YuNet):
            return [face.box for face in self.find(frame) if not surely or face.confidence >= _SURELY_A_FACE]
        return self._cascade.detect(*_shrunk(frame, _CASCADE_PIXELS))

    def hidden(self, picture: Picture) -> Picture:
        """The picture with each face reduced to a few blocks of colour."""
        picture = picture.copy()
        for box in self.positions(Frame.of(picture)):
            face = box.cut(picture)
            face[:] = resize(resize(face, 3, 3), face.shape[1], face.shape[0])
        return picture

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        """The largest few sightings of the one person that the look is of."""
        best: list[tuple[float, Picture]] = []
        crowded = clear = 0
        for frame in _spaced(frames):
            region = Frame.of(box.cut(frame.pixels)) if box else frame
            faces = foremost(self.find(region), region.size)
            crowded += len(faces) > 1
            if len(faces) == 1:
                clear += 1
                best.append((_side(faces[0]), self.align(region, faces[0])))
                best = sorted(best, key=lambda entry: -entry[0])[:_CROPS_PER_LOOK]
        if crowded and crowded >= clear:
            raise SeveralFacesError(
                "there are several faces of similar size: show one, or give a box around it"
            )
        if not best:
            raise NoFaceError("no face was found in the picture")
        return [crop for _, crop in best]

    def align(self, frame: Frame, face: Face) -> Picture:
        """The face turned upright and scaled, with its landmarks at fixed places."""
        crop = _warp(frame.pixels, face.landmarks)
        if _side(face) > 0.15 * max(frame.size):
            return crop
        # The search saw this face in a few pixels. Looking again from close by places its landmarks better.
        closer = self._detector.detect(crop)
        offsets = [np.abs(other.landmarks - CROP_LANDMARKS).mean() for other in closer]
        return (
            _warp(crop, closer[np.argmin(offsets)].landmarks) if min(offsets, default=np.inf) < 15 else crop
        )

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        embed = self._embedder.embed
        with self._embedding:
            return unit(np.array([embed(crop) + embed(crop[:, ::-1].copy()) for crop in crops]))

    def _holds(self, filename: str) -> bool:
        return self._folder is not None and (self._folder / filename).is_file()

    @property
    def _detector(self) -> YuNet:
        if isinstance(self._detector_or_failure, ModelError):
            raise ModelError(f"faces need a model (see OSTENSIVE_FACE_MODELS): {self._detector_or_failure}")
        return self._detector_or_failure

    @cached_property
    def _detector_or_failure(self) -> YuNet | ModelError:
        # Every scene is searched for faces, so a hub that cannot be reached must be tried only once.
        try:
            return YuNet(self._folder)
        except ModelError as error:
            return error

    @cached_property
    def _cascade(self) -> Cascade:
        return Cascade()

    @cached_property
    def _embedder(self) -> Embedder:
        return EMBEDDERS[self.embedder](self._folder)


def foremost(faces: Sequence[Face], size: tuple[int, int]) -> list[Face]:
    """The faces that a picture may be of: the largest, and any of similar size.

    When one of those is in the middle, smaller heads and those that the picture's edge cuts off are bystanders.
    """
    width, height = size
    large = [face for face in faces if _side(face) >= _SIMILAR_SIZE * _side(faces[0])]

    central = next((face for face in large if face.box.left < width / 2 < face.box.right), None)
    if central is None:
        return large

    def is_bystander(face: Face) -> bool:
        left, top, right, bottom = face.box
        is_cut_off = min(left, top, width - right, height - bottom) < 0.15 * _side(face)
        return is_cut_off or _side(face) < _SAME_SIZE * _side(central)

    return [face for face in large if face is central or not is_bystander(face)]


def _shrunk(frame: Frame, pixels: int) -> tuple[Picture, float]:
    """The frame in at most about this many pixels, and the factor that leads back to its own."""
    width, height = frame.size
    small = frame.reduced(max(1, round(min(width, height) * (pixels / (width * height)) ** 0.5)))
    return small, max(frame.size) / max(small.shape[:2])


def _side(face: Face) -> float:
    left, top, right, bottom = face.box
    return ((right - left) * (bottom - top)) ** 0.5


def _spaced(frames: Iterable[Frame]) -> Iterable[Frame]:
    due = -np.inf
    for frame in frames:
        if frame.time is None:
            yield frame
        elif frame.time >= due:
            due = frame.time + _SECONDS_BETWEEN_SEARCHES
            yield frame


def _warp(picture: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    matrix = cv2.estimateAffinePartial2D(landmarks, CROP_LANDMARKS, ransacReprojThreshold=CROP_SIDE)[0]
    # warpAffine does not average, so a large face would alias unless it is first brought near the crop's scale.
    while np.hypot(*matrix[0, :2]) < 0.5:
        picture, matrix = cv2.pyrDown(picture), matrix * (2, 2, 1)
    return cv2.warpAffine(
        picture, matrix, (CROP_SIDE, CROP_SIDE), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
