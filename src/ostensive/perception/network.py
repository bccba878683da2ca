"""The pretrained image network, run by ONNX Runtime."""

import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ostensive.errors import InputError, ModelError
from ostensive.media.frames import Picture, resize
from ostensive.perception.hub import built, cause, model_file
from ostensive.perception.pixels import PATCH, as_patches, as_planes
from ostensive.vectors import Vectors, unit

DEFAULT_MODEL = "facebook/dinov2-small"
GRAPH_VERSION = 1
PRECISIONS = {"cpu": "int8", "cuda": "float16"}

# ONNX Runtime reports usage to its maker unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def thread_count() -> int:
    """How many cores to use: OSTENSIVE_THREADS, or all that this process may run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(os.environ.get("OSTENSIVE_THREADS") or cores)


class Network:
    def __init__(self, model: str | Path = DEFAULT_MODEL, device: str = "cpu") -> None:
        self.model, self.device = str(model), device
        self._lock = threading.Lock()
        self._session: Any = None
        self._positions: dict[tuple[int, int], np.ndarray] = {}

    @cached_property
    def fingerprint(self) -> str:
        return f"dinov2-{hashlib.sha256(self.model.encode()).hexdigest()[:12]}-{GRAPH_VERSION}"

    @property
    def width(self) -> int:
        return 384

    def embed(self, pictures: Sequence[Picture], size: int = 224) -> Vectors:
        """One unit vector a picture, each squeezed to `size` pixels square."""
        with ThreadPoolExecutor(thread_count()) as pool:
            return unit(np.stack(list(pool.map(lambda picture: self._tokens(picture, size, size)[0], pictures))))

    def patches(self, picture: Picture, width: int, height: int) -> np.ndarray:
        """Features (rows, columns, width) of the 14-pixel patches of the picture at this size."""
        return self._tokens(picture, width, height)[1:].reshape(height // PATCH, width // PATCH, -1)

    def _tokens(self, picture: Picture, width: int, height: int) -> np.ndarray:
        import onnxruntime

        from ostensive.perception.dinov2 import assemble

        with self._lock:
            if self._session is None:
                folder = built(self.fingerprint, lambda path: assemble(self.model, "int8", path))
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = 1
                self._table = np.load(folder / "positions.npy")
                self._session = onnxruntime.InferenceSession(folder / "graph.onnx", options)
        grid = width // PATCH, height // PATCH
        if grid not in self._positions:
            import cv2

            self._positions[grid] = cv2.resize(self._table, grid, interpolation=cv2.INTER_CUBIC).reshape(-1, 384)
        feed = {"patches": as_patches(resize(picture, width, height)[None]), "positions": self._positions[grid]}
        return self._session.run(["tokens"], feed)[0][0]
