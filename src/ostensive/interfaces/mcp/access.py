"""What a language model may look at: what it sends, the allowed folders, and one camera."""

import base64
import os
import re
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from ostensive import limits
from ostensive.errors import InputError, LimitError
from ostensive.media.cameras import camera_of
from ostensive.media.courses import read_course
from ostensive.media.folders import folders_below
from ostensive.media.frames import Frame
from ostensive.media.live import LiveSource
from ostensive.media.looks import Piece, pieces_of
from ostensive.media.sources import Upload


class Access:
    def __init__(self, folders: Sequence[Path] = (), camera: str | None = None) -> None:
        self.folders = [Path(os.path.realpath(folder.expanduser())) for folder in folders]
        for folder in self.folders:
            if not folder.is_dir():
                raise InputError(f"cannot allow {folder}: it is not a folder")
        if camera is not None and camera_of(camera) is None:
            raise InputError("the camera is a webcam's number or device, or an RTSP or HTTP address")
        self._camera = camera

    @property
    def has_camera(self) -> bool:
        return self._camera is not None

    @property
    def camera(self) -> str:
        if self._camera is None:
            raise InputError("there is no camera; the user can give one with `ostensive mcp --camera SOURCE`")
        return self._camera

    def media(self, paths: Sequence[str], images: Sequence[str], camera_seconds: float = 0) -> list[Piece]:
        """One look. Folders are opened up here, so that each file in them is checked."""
        pieces: list[Piece] = [file for path in paths for file in self.files(path)]
        pieces += [decoded(image, f"image {number}") for number, image in enumerate(images, start=1)]
        return pieces + self._capture(camera_seconds) if camera_seconds else pieces

    def files(self, path: str) -> list[Path]:
        return [self._checked(str(file), path) for file in pieces_of(self.path(path))]

    def path(self, path: str) -> Path:
        return self._checked(path, path)

    def course(self, path: str, split: str | None) -> Path:
        """A folder per label or an index, all of whose files may be read."""
        source = self.path(path)
        for folder in folders_below(source) if source.is_dir() else []:
            self._checked(folder, path)
        for showing in read_course(source, split):
            for file in showing.paths:
                self._checked(file, path)
        return source

    def _checked(self, path: str | Path, given: str) -> Path:
        """The path with every link followed. A refusal does not tell what exists outside."""
        if not self.folders:
            raise InputError(
                "no files may be read; send base64 in `images`, or ask the user to start with `--allow DIR`"
            )
        try:
            real = Path(os.path.realpath(self.folders[0] / os.path.expanduser(path)))  # noqa: PTH111 (never raises)
        except ValueError:
            raise InputError(f"{given!r} is not a path") from None
        # At a loop of links realpath gives up, and leaves the links after it in the path.
        is_resolved = not any(map(os.path.islink, (real, *real.parents)))
        if not (is_resolved and any(real.is_relative_to(folder) for folder in self.folders)):
            allowed = ", ".join(map(str, self.folders))
            raise InputError(f"{given!r} leads outside the allowed folders ({allowed})")
        return real

    def _capture(self, seconds: float) -> list[Piece]:
        camera = camera_of(self.camera)
        assert camera is not None
        frames: list[Frame] = []
        with LiveSource(camera, threading.Event()) as source:
            end = time.monotonic() + seconds
            for batch in source:
                frames += batch
                if time.monotonic() > end or (frames and (frames[-1].time or 0) > seconds):
                    break
        return list(frames)


def decoded(text: str, name: str) -> Upload:
    """A file sent as base64, bare or as a data URL."""
    if len(text) * 3 // 4 > limits.UPLOAD_BYTES:
        raise LimitError(f"{name} is past the limit of {limits.UPLOAD_BYTES // 2**20} MB")
    try:
        return Upload(name, base64.b64decode(re.sub(r"^data:[^,]*,|\s", "", text), validate=True))
    except ValueError:
        raise InputError(f"{name} is not base64") from None
