"""A real server on loopback, and a real browser to visit it."""

import io
import shutil
import threading
from contextlib import contextmanager

from PIL import Image

from ostensive.interfaces.http.app import create_app
from ostensive.interfaces.http.server import listen, make_server, url_of

TOKEN = "correct-horse-battery-staple"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def serving(agent, access=None):
    """Gives the server's URL."""
    server = make_server(create_app(agent, access))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url_of(listener)
        finally:
            server.should_exit = True
            thread.join()


def jpeg(picture):
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def write_camera(path, pictures):
    """Chromium plays a .mjpeg file as a camera, at 30 frames a second, from its start at each opening."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(b"".join(map(jpeg, pictures)))
    draft.replace(path)


@contextmanager
def chromium(camera, microphone):
    """A headless browser with two files as its devices."""
    from playwright.sync_api import sync_playwright

    devices = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera}",
        f"--use-file-for-fake-audio-capture={microphone}%noloop",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_FLAGS + devices)
