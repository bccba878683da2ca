"""The networks behind faces: YuNet finds them; SFace or dlib's ResNet describes them."""

import hashlib
import shutil
import threading
from pathlib import Path
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from ostensive.errors import ModelError, missing_extra
from ostensive.media.frames import Box, Picture
from ostensive.perception.hub import built, cache_folder, model_file
from ostensive.perception.runtime import open_session

CROP_SIDE = 192
_MARGIN = 40
# Where SFace wants the eyes, nose and mouth corners in its 112 px input. A crop has a margin around that
# square, so that either embedder can work from what the store keeps.
CROP_LANDMARKS = _MARGIN + np.array(
    [[38.2946, 51.6963], [73.5318, 51.5014], [56.0252, 71.7366], [41.5493, 92.3655], [70.7299, 92.2041]]
)
_LEAST_SCORE = 0.8
_ASKED = "yunet-asked-for"


class Face(NamedTuple):
    box: Box
    landmarks: np.ndarray
    """Five points (x, y): the eyes, the nose and the corners of the mouth."""
    confidence: float


class YuNet:
    FILE = "face_detection_yunet_2023mar.onnx"

    @classmethod
    def is_worth_trying(cls, folder: Path | None) -> bool:
        """Work that can do without it asks the hub once on a machine, not once in every process."""
        return (
            folder is not None
            or (cache_folder() / cls.FILE).exists()
            or not (cache_folder() / _ASKED).exists()
        )

    def __init__(self, folder: Path | None) -> None:
        self._lock = threading.Lock()
        path = model_file(folder, self.FILE) if folder else built(self.FILE, self._download)
        try:
            self._detector = cv2.FaceDetectorYN.create(str(path), "", (320, 320), _LEAST_SCORE)
        except cv2.error as error:
            raise ModelError(f"{path} is not a YuNet model that OpenCV can read") from error

    def _download(self, target: Path) -> None:
        (cache_folder() / _ASKED).touch()
        shutil.copyfile(model_file("opencv/face_detection_yunet", self.FILE), target)

    def detect(self, picture: Picture, scale: float = 1.0) -> list[Face]:
        """The faces in a picture, largest first, with their coordinates multiplied by `scale`."""
        # OpenCV's detector gives arbitrary boxes on pictures narrower than its coarsest stride allows.
        short_by = [(0, max(0, 64 - side)) for side in picture.shape[:2]]
        padded = np.pad(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), [*short_by, (0, 0)])
        with self._lock:
            self._detector.setInputSize(padded.shape[1::-1])
            rows = self._detector.detect(padded)[1]
        if rows is None:
            return []
        return [
            Face(
                Box(*(round(float(edge)) for edge in (*row[:2], *(row[:2] + row[2:4])))),
                row[4:14].reshape(5, 2),
                float(row[14]) / scale,
            )
            for row in sorted(rows * scale, key=lambda row: -row[2] * row[3])
        ]


class Cascade:
    """The Viola-Jones detector that comes with OpenCV. It misses many faces, but needs no download."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        folder = Path(cv2.__file__).parent / "data"
        self._detector = cv2.CascadeClassifier(str(folder / "haarcascade_frontalface_alt2.xml"))

    def detect(self, picture: Picture, scale: float) -> list[Box]:
        if self._detector.empty():
            return []
        with self._lock:
            found = self._detector.detectMultiScale(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), 1.2, 4)
        return [
            Box(*(round(edge * scale) for edge in (left, top, left + width, top + height)))
            for left, top, width, height in sorted(found, key=lambda row: -row[2])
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
        except RuntimeError as error:
            raise ModelError(f"dlib cannot read its landmark model in {folder}") from error
        self._network = open_session(_as_onnx(model_file(folder, self.FILE)), "cpu")
        self._chip = dlib.get_face_chip
        # Where dlib's own detector, on which its landmarks were trained, would put a face in a crop.
        self._face = dlib.rectangle(54, 68, 139, 154)

    def embed(self, crop: Picture) -> np.ndarray:
        crop = np.ascontiguousarray(crop)
        chip = self._chip(crop, self._landmarks(crop, self._face)).transpose(2, 0, 1)
        return self._network.run(None, {"chips": chip[None].astype(np.float32)})[0][0]


def _as_onnx(weights: Path) -> Path:
    def build(target: Path) -> None:
        from ostensive.perception.face_resnet import assemble

        assemble(weights, target)

    return built(f"dlib-{hashlib.sha256(weights.read_bytes()).hexdigest()[:12]}-1.onnx", build)


EMBEDDERS: dict[str, type[SFace] | type[Dlib]] = {"sface": SFace, "dlib": Dlib}
