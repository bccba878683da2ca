"""The array types that perception hands to learning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
"""One row a sighting: the views side by side, each of unit length."""


@dataclass(frozen=True)
class View:
    """One way to describe a sighting, as a run of columns in its vector."""

    name: str
    width: int
    weight: float = 1.0
    """How far to trust the view until held-out episodes say otherwise."""
    alike: float = 0.5
    """The cosine that nine in ten new sightings of a thing reach, until held-out episodes say otherwise."""


def view_columns(views: Sequence[View]) -> list[slice]:
    ends = np.cumsum([view.width for view in views])
    return [slice(int(end) - view.width, int(end)) for view, end in zip(views, ends, strict=True)]


def unit(vectors: np.ndarray) -> Vectors:
    """Rows scaled to unit length. Rows of zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32, copy=False)


def weigh(vectors: Vectors, views: Sequence[View]) -> Vectors:
    """Unit rows with each view at its prior weight, so that a dot product says how alike two sightings are."""
    return unit(vectors * np.repeat([view.weight for view in views], [view.width for view in views]))
