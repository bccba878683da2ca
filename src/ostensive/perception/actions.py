"""The encoder for actions: what the moving parts look like, how they change, and how they move."""

from collections.abc import Iterable, Sequence

import numpy as np

from ostensive.media.frames import Box, Frame, Picture
from ostensive.perception import motion
from ostensive.perception.flow import Actor, centre_bias, centred_axis, fields_within, flow_field
from ostensive.perception.network import Network
from ostensive.perception.pixels import PATCH
from ostensive.perception.runtime import on_all_cores
from ostensive.perception.windows import WINDOW_CROPS, window_crops
from ostensive.vectors import Vectors, View, unit

PATCHES_A_SIDE = 12
# The pairs of a window whose first frame the network sees.
SEEN_PAIRS = [0, 2, 4, 7, 9, 11]
# The usual lengths of two signed views. Each is joined to its own before it is scaled to unit length,
# or else the noise of a clip without such a trend would be blown up into one.
USUAL_CHANGE = 0.065
USUAL_AXES = 0.13


class ActionEncoder:
    """One vector for each window of about three seconds. No view describes the room."""

    def __init__(self, network: Network) -> None:
        self.network = network

    @property
    def fingerprint(self) -> str:
        return f"actions-1-{self.network.fingerprint}"

    @property
    def views(self) -> Sequence[View]:
        """`alike` is for another take in the same place. Elsewhere, one clip cannot tell kin from stranger."""
        width = self.network.width
        return (
            View("actor", width, weight=1.0, alike=0.8),
            View("poses", width, weight=0.45, alike=0.17),
            View("change", width + 1, weight=0.5, alike=0.5),
            View("axes", width + 1, weight=0.6, alike=0.8),
            View("motion", motion.MOTION_WIDTH, weight=0.75, alike=0.5),
            View("path", motion.PATH_WIDTH, weight=0.35, alike=0.3),
            View("pace", motion.PACE_WIDTH, weight=0.4, alike=0.93),
        )

    def crops(self, frames: Iterable[Frame], box: Box | None = None) -> list[Picture]:
        return window_crops(frames, box)

    def encode(self, crops: Sequence[Picture]) -> Vectors:
        windows = [crops[start : start + WINDOW_CROPS] for start in range(0, len(crops), WINDOW_CROPS)]
        return np.stack([self._encode_window(window) for window in windows])

    def _encode_window(self, crops: Sequence[Picture]) -> Vectors:
        fields = np.stack(
            on_all_cores(lambda first: flow_field(*crops[first : first + 2]), range(0, len(crops), 2))
        )
        actor = Actor(fields)
        wide, close = actor.region(margin=1.5, smallest=5 / 12), actor.region(margin=1.3, smallest=1 / 3)
        patches = on_all_cores(self._patches, [wide.cut(crops[2 * pair]) for pair in SEEN_PAIRS])
        motion_views = motion.motion_and_path(fields_within(fields, close, motion.CELLS))
        patch_fields = fields_within(fields, wide, PATCHES_A_SIDE).reshape(len(fields), -1, 2)
        appearance_views = _appearance(np.stack(patches), patch_fields)
        return np.concatenate([*appearance_views, *motion_views, motion.pace(patch_fields)])

    def _patches(self, picture: Picture) -> Vectors:
        side = PATCHES_A_SIDE * PATCH
        features = self.network.patches(np.ascontiguousarray(picture), side, side)
        return unit(features.reshape(PATCHES_A_SIDE**2, -1))


def _appearance(patches: np.ndarray, fields: np.ndarray) -> list[Vectors]:
    """The views actor, poses, change and axes, from features (frame, patch, column) and flow (pair, patch, xy)."""
    middle = centre_bias(PATCHES_A_SIDE, PATCHES_A_SIDE, across=0.25, down=0.4).ravel()
    speed = np.linalg.norm(fields, axis=-1)
    speed = np.maximum(speed - np.median(speed, axis=1, keepdims=True), 0)
    moving = _shares(middle * (np.sqrt(speed[SEEN_PAIRS] + speed.mean(axis=0)) + 1e-7))
    actor = np.einsum("tp,tpc->c", moving, patches) / len(patches)

    # Patches that resemble the moving ones are the rest of the body, which may be still just now.
    likeness = patches @ (actor - patches.mean(axis=(0, 1)))
    likeness = (likeness - likeness.mean()) / (likeness.std() + 1e-9)
    body = _shares(middle * (1 + np.tanh(1.5 * (likeness - 0.5)) + 1e-6))
    poses = np.einsum("tp,tpc->tc", body, patches)
    change = 2 * centred_axis(len(poses)) @ poses / len(poses)

    # Which parts move up and down, and which sideways.
    across, down = np.sqrt(np.abs(fields).mean(axis=0)).T
    axes = np.einsum("tp,tpc->c", body * (down - across), patches) / ((body * (down + across)).sum() + 1e-9)
    return [
        unit(actor),
        unit(motion.centred(poses.std(axis=0))),
        unit(np.append(change, USUAL_CHANGE)),
        unit(np.append(axes, USUAL_AXES)),
    ]


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=1, keepdims=True)
