"""The networks behind faces: YuNet finds them; SFace or dlib's ResNet describes them."""

from pathlib import Path
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from ostensive.errors import ModelError, missing_extra
from ostensive.media.frames import Box, Picture
from ostensive.perception.hub import model_file

CROP_SIDE = 192
_MARGIN = 40
# Where SFace wants the eyes, nose and mouth corners in its 112 px input. A crop has a margin around that
# square, so that either embedder can work from what the store keeps.
CROP_LANDMARKS = _MARGIN + np.array(
    [[38.2946, 51.6963], [73.5318, 51.5014], [56.0252, 71.7366], [41.5493, 92.3655], [70.7299, 92.2041]]
)
_LEAST_SCORE = 0.8


class Face(NamedTuple):
    box: Box
    landmarks: np.ndarray
    """Five points (x, y): the eyes, the nose and the corners of the mouth."""


class YuNet:
    def __init__(self, folder: Path | None) -> None:
        path = model_file(folder or "opencv/face_detection_yunet", "face_detection_yunet_2023mar.onnx")
        try:
            self._detector = cv2.FaceDetectorYN.create(str(path), "", (320, 320), _LEAST_SCORE)
        except cv2.error as error:
            raise ModelError(f"{path} is not a YuNet model that OpenCV can read") from error

    def detect(self, picture: Picture, scale: float = 1.0) -> list[Face]:
        """The faces in a picture, largest first, with their coordinates multiplied by `scale`."""
        # OpenCV's detector gives arbitrary boxes on pictures narrower than its coarsest stride allows.
        short_by = [(0, max(0, 64 - side)) for side in picture.shape[:2]]
        padded = np.pad(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [*short_by, (0, 0)])
        self._detector.setInputSize(padded.shape[1::-1])
        rows = self._detector.detect(padded)[1]
        if rows is None:
            return []
        return [
            Face(
                Box(*(round(float(edge)) for edge in (*row[:2], *(row[:2] + row[2:4])))),
                row[4:14].reshape(5, 2),
            )
            for row in sorted(rows * scale, key=lambda row: -row[2] * row[3])
        ]


class Embedder(Protocol):
    def embed(self, crop: Picture) -> np.ndarray:
        """128 numbers for one aligned crop."""


class SFace:
    FILE = "face_recognition_sface_2021dec.onnx"

    def __init__(self, folder: Path | None) -> None:
        path = model_file(folder or "opencv/face_recognition_sface", self.FILE)
        try:
            self._recognizer = cv2.FaceRecognizerSF.create(str(path), "")
        except cv2.error as error:
            raise ModelError(f"{path} is not an SFace model that OpenCV can read") from error

    def embed(self, crop: Picture) -> np.ndarray:
        centre = cv2.cvtColor(crop[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], cv2.COLOR_RGB2BGR)
        return self._recognizer.feature(centre).flatten()


class Dlib:
    FILE = "dlib_face_recognition_resnet_model_v1.dat"

    def __init__(self, folder: Path | None) -> None:
        if folder is None:
            raise ModelError(
                f"dlib's models are not on the hub: set OSTENSIVE_FACE_MODELS to a folder with {self.FILE}"
            )
        try:
            import dlib
        except ImportError as error:
            raise missing_extra("The dlib face embedder", "dlib") from error
        try:
            self._landmarks = dlib.shape_predictor(
                str(model_file(folder, "shape_predictor_5_face_landmarks.dat"))
            )
            self._network = dlib.face_recognition_model_v1(str(model_file(folder, self.FILE)))
        except RuntimeError as error:
            raise ModelError(f"dlib cannot read its models in {folder}") from error
        # Where dlib's own detector, on which its landmarks were trained, would put a face in a crop.
        self._face = dlib.rectangle(54, 68, 139, 154)

    def embed(self, crop: Picture) -> np.ndarray:
        crop = np.ascontiguousarray(crop)
        return np.array(self._network.compute_face_descriptor(crop, self._landmarks(crop, self._face)))


EMBEDDERS: dict[str, type[SFace] | type[Dlib]] = {"sface": SFace, "dlib": Dlib}
