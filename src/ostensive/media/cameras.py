"""Opening a webcam or a network camera, without ever showing its password."""

import os
import re
import sys
import time
from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path

from ostensive.errors import InputError
from ostensive.media.frames import Frame

SCHEMES = ("rtsp", "rtsps", "http", "https")
# Not "file": a playlist from the network must not open anything on this machine.
OPTIONS = {
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp,crypto,httpproxy",
    "analyzeduration": "300000",
    "fpsprobesize": "0",
}
RTSP_OPTIONS = {"rtsp_flags": "prefer_tcp", "allowed_media_types": "video"}
TIMEOUT_SECONDS = 5.0
# FFmpeg's AVFMT_NOTIMESTAMPS.
NO_TIMESTAMPS = 0x80
# A snapshot has the duration of one frame.
RECORDING_SECONDS = 0.5


@dataclass(frozen=True)
class Webcam:
    device: int | str
    is_recording = False

    def __str__(self) -> str:
        return f"camera {self.device}"

    def frames(self) -> Generator[Frame]:
        """Untimed frames, until the camera fails."""
        import cv2

        path = Path(f"/dev/video{self.device}" if isinstance(self.device, int) else self.device)
        if sys.platform == "linux" and not path.exists():
            raise InputError(f"cannot open {self}: there is no {path}")
        capture = cv2.VideoCapture(self.device)
        try:
            if not capture.isOpened():
                raise InputError(f"cannot open {self}: it is in use, or this user may not read it")
            while (picture := capture.read()[1]) is not None:
                yield Frame.of(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))  # type: ignore[arg-type]
        finally:
            capture.release()


@dataclass
class Stream:
    address: str = field(repr=False)
    is_recording: bool = False
    """Known from the first frame on: a file on a web server, which has an end and can wait."""

    def __str__(self) -> str:
        """Only the host: cameras take passwords in the user part, the query and even the path."""
        plain = re.fullmatch(
            r"(\w+://)(?:[^/?#]*@)?((?:[\w.-]+|\[[\w:.%]+\])(?::\d+)?)([/?#][^@]*)?", self.address
        )
        return f"the stream at {plain[1]}{plain[2]}" if plain else "the stream"

    def frames(self) -> Generator[Frame]:
        """One connection's frames. They are untimed if the stream's format has no clock."""
        import av.logging

        from ostensive.media.video import decode_frames

        options = OPTIONS | (RTSP_OPTIONS if self.address.lower().startswith("rtsp") else {})
        try:
            # FFmpeg's messages quote the address, so they must not get out even where they are switched on.
            with (
                av.logging.Capture() as messages,
                av.open(self.address, container_options=options, timeout=TIMEOUT_SECONDS) as container,
            ):
                self.is_recording = (container.duration or 0) / av.time_base > RECORDING_SECONDS
                has_clock = not container.format.flags & NO_TIMESTAMPS
                comes_in_segments = container.format.name == "hls" and not self.is_recording
                start = time.monotonic()
                for frame in decode_frames(container, str(self), live=True):
                    messages.clear()
                    if comes_in_segments:
                        # Seconds of video arrive at once, and all but their end would go unseen.
                        time.sleep(min(max(start + (frame.time or 0) - time.monotonic(), 0), 1))
                    yield frame if has_clock else frame.at(None)
            return
        except av.FFmpegError as error:
            cause = "it does not answer" if isinstance(error, av.ExitError) else error.strerror
        except UnicodeError:
            cause = "its address is not valid text"
        # Raised out here, since the original error holds the address and would travel along as the context.
        raise InputError(f"cannot read {self}: {cause}")


Camera = Webcam | Stream


def camera_of(source: object) -> Camera | None:
    """None for a source that is not a camera."""
    if isinstance(source, int):
        return Webcam(source)
    if not isinstance(source, str | os.PathLike):
        return None
    text = os.fsdecode(source)
    if text.startswith(("/dev/video", "/dev/v4l/")):
        return Webcam(text)
    if os.path.lexists(text):
        return None
    if re.fullmatch("[0-9]{1,3}", text):
        return Webcam(int(text))
    scheme, separator, rest = text.strip().partition("://")
    if separator and scheme.lower() in SCHEMES:
        return Stream(f"{scheme.lower()}://{rest}")
    if separator or re.search("[@?=]", text):
        # A mistyped address is not quoted, as a missing file would be.
        raise InputError(f"the source is no file, and no address that starts with {'://, '.join(SCHEMES)}://")
    return None
