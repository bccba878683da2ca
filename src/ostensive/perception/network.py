"""The pretrained image network: DINOv2, or a model of the user's own."""

import hashlib
import os
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Picture, resize
from ostensive.perception.hub import built, cause, model_file
from ostensive.perception.pixels import PATCH, Precision, as_patches, as_planes
from ostensive.perception.runtime import check_device, free_cores, on_all_cores, open_session
from ostensive.vectors import Vectors, unit

DEFAULT_MODEL = "facebook/dinov2-small"
DEFAULT_WIDTH = 384
# Raise it whenever the same weights would be assembled into another graph.
GRAPH_VERSION = 4
GPU_BATCH = 128
# A lone picture of this many patches is worth spreading over a few cores.
MANY_PATCHES, MOST_CORES = 100, 4

Size = tuple[int, int]


class Features(NamedTuple):
    whole: np.ndarray
    """One vector for the picture."""
    patches: np.ndarray
    """(rows, columns, width). A model that gives only one vector has one patch."""


class Network:
    """`model` is a hub id or a folder of a DINOv2, or an .onnx file. It is loaded on first use.

    Any number of threads may call it. A picture's features never depend on the pictures beside it.
    """

    def __init__(
        self, model: str | Path = DEFAULT_MODEL, device: str = "cpu", precision: Precision | None = None
    ) -> None:
        check_device(device)
        self.model, self.device = str(model), device
        self.precision: Precision = precision or ("float16" if device == "cuda" else "int8")
        self._path = Path(model).expanduser()
        self._is_onnx = self._path.suffix.lower() == ".onnx"
        self._lock = threading.Lock()
        self._loaded: _Dinov2 | _OwnModel | None = None

    @cached_property
    def fingerprint(self) -> str:
        """Local models are known by their contents, so that moving one changes nothing and editing it does."""
        if self._is_onnx:
            return f"onnx-{_digest(self._path)}"
        if self._path.is_dir():
            identity = _digest(model_file(self._path, "model.safetensors"))
        else:
            identity = hashlib.sha256(ascii(self.model).encode()).hexdigest()[:12]
        return f"dinov2-{identity}-{self.precision}-{GRAPH_VERSION}"

    @property
    def width(self) -> int:
        return DEFAULT_WIDTH if self.model == DEFAULT_MODEL else self._load().width

    @property
    def batch_size(self) -> int:
        """In int8 a batch would share one scale for its activations, so there each picture runs alone."""
        return GPU_BATCH if self.precision == "float16" else 1

    def embed(self, pictures: Sequence[Picture], size: int = 224) -> Vectors:
        """One unit vector a picture, each squeezed to `size` pixels square."""
        found = self.features(pictures, [(size, size)] * len(pictures))
        return unit(np.array([features.whole for features in found]).reshape(-1, self.width))

    def patches(self, picture: Picture, width: int, height: int) -> np.ndarray:
        """Features (rows, columns, width) of the 14-pixel patches of the picture at this size."""
        return _regrid(
            self.features([picture], [(width, height)])[0].patches, width // PATCH, height // PATCH
        )

    def features(self, pictures: Sequence[Picture], sizes: Sequence[Size]) -> list[Features]:
        """Each picture is resized to its width and height, which are multiples of 14."""
        rows_by_size: dict[Size, list[int]] = {}
        for row, size in enumerate(sizes):
            if any(side < PATCH or side % PATCH for side in size):
                raise InputError(f"the network takes sizes that are multiples of {PATCH}, not {size}")
            rows_by_size.setdefault(size, []).append(row)
        model = self._load()

        def run(rows: list[int]) -> list[Features]:
            size = model.size_for(sizes[rows[0]])
            return model.run(np.stack([resize(pictures[row], *size) for row in rows]))

        step = self.batch_size if model.takes_batches else 1
        batches = [rows[at : at + step] for rows in rows_by_size.values() for at in range(0, len(rows), step)]
        found: dict[int, Features] = {}
        for rows, results in zip(batches, on_all_cores(run, batches), strict=True):
            found.update(zip(rows, results, strict=True))
        return [found[row] for row in range(len(pictures))]

    def _load(self) -> "_Dinov2 | _OwnModel":
        with self._lock:
            if self._loaded is None and self._is_onnx:
                self._loaded = _OwnModel(self._path, self.device)
            elif self._loaded is None:
                self._loaded = _Dinov2(built(self.fingerprint, self._assemble), self.device)
            return self._loaded

    def _assemble(self, folder: Path) -> None:
        from ostensive.perception.dinov2 import assemble

        assemble(self.model, self.precision, folder)


class _Dinov2:
    """A graph that `dinov2.assemble` wrote."""

    takes_batches = True

    def __init__(self, folder: Path, device: str) -> None:
        try:
            table = np.load(folder / "positions.npy")
        except (OSError, ValueError, EOFError) as error:
            raise ModelError(f"the cached model is damaged; delete {folder}: {cause(error)}") from error
        self._open = partial(open_session, folder / "graph.onnx", device)
        self._most_cores = MOST_CORES if device == "cpu" else 1
        self._sessions: dict[tuple[int, int], Any] = {}
        self._lock = threading.Lock()
        self.width: int = table.shape[-1]
        self._positions = lru_cache(64)(lambda *grid: _regrid(table, *grid).reshape(-1, self.width))

    def size_for(self, wanted: Size) -> Size:
        return wanted

    def run(self, pictures: Picture) -> list[Features]:
        rows, columns = pictures.shape[1] // PATCH, pictures.shape[2] // PATCH
        feed = {"patches": as_patches(pictures), "positions": self._positions(columns, rows)}
        session = self._session(min(free_cores(), self._most_cores) if rows * columns >= MANY_PATCHES else 1)
        return [
            Features(tokens[0], tokens[1:].reshape(rows, columns, -1))
            for tokens in session.run(None, feed)[0]
        ]

    def _session(self, cores: int) -> Any:
        key = cores, os.getpid()  # A forked process inherits no threads.
        with self._lock:
            if key not in self._sessions:
                self._sessions[key] = self._open(threads=cores)
            return self._sessions[key]


class _OwnModel:
    """Takes (pictures, 3, height, width) normalised as for ImageNet. Gives vectors, tokens or feature maps."""

    SIDE = 224

    def __init__(self, file: Path, device: str) -> None:
        self._file, self._session = file, open_session(file, device)
        inputs = self._session.get_inputs()
        if len(inputs) != 1 or len(inputs[0].shape) != 4:
            raise ModelError(f"the model {file} must have one input, of shape (pictures, 3, height, width)")
        self._input = inputs[0].name
        count, _, height, width = inputs[0].shape
        self.takes_batches = not isinstance(count, int)
        self._size = (
            (width, height) if isinstance(width, int) and isinstance(height, int) else (self.SIDE,) * 2
        )
        self.width = len(self.run(np.zeros((1, self._size[1], self._size[0], 3), np.uint8))[0].whole)

    def size_for(self, wanted: Size) -> Size:
        """Always the same: unlike DINOv2, most networks are good at one size only."""
        return self._size

    def run(self, pictures: Picture) -> list[Features]:
        try:
            outputs = self._session.run(None, {self._input: as_planes(pictures)})[0]
        except Exception as error:  # The runtime's errors have no common base.
            raise ModelError(f"the model {self._file} does not take RGB pictures: {cause(error)}") from error
        return [self._features(np.asarray(output, np.float32)) for output in outputs]

    def _features(self, output: np.ndarray) -> Features:
        if output.ndim == 1:
            return Features(output, output[None, None])
        if output.ndim == 3:
            return Features(output.mean(axis=(1, 2)), output.transpose(1, 2, 0))
        if output.ndim != 2:
            raise ModelError(f"the first output of {self._file} is not vectors, tokens or feature maps")
        # The patches are the last tokens. Before them may come a class token and registers.
        rows = max(1, int((len(output) * self._size[1] / self._size[0]) ** 0.5))
        columns = min(len(output) // rows, round(rows * self._size[0] / self._size[1]))
        whole = output[0] if len(output) > rows * columns else output.mean(axis=0)
        return Features(whole, output[-rows * columns :].reshape(rows, columns, -1))


def _regrid(grid: np.ndarray, columns: int, rows: int) -> np.ndarray:
    """Bicubic, as the publisher resamples position embeddings. Axis by axis: OpenCV limits the channels."""
    if grid.shape[:2] == (rows, columns):
        return grid
    import cv2

    down, across = (
        cv2.resize(np.eye(old, dtype=np.float32), (old, new), interpolation=cv2.INTER_CUBIC)
        for old, new in zip(grid.shape, (rows, columns), strict=False)
    )
    # Not through BLAS: its rounding depends on the number of threads, and int8 would magnify that.
    return np.einsum("xj,yjc->yxc", across, np.einsum("yi,ijc->yjc", down, grid))


def _digest(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:12]
    except OSError as error:
        raise ModelError(f"cannot read the model {file}: {error.strerror}") from error
