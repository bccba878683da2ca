import subprocess

import pytest
from playwright.sync_api import expect

from serving import CHROMIUM, chromium, serving, write_camera
from support import pan, photo

PATIENCE_MILLISECONDS = 60_000


@pytest.fixture(scope="module")
def camera_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("devices") / "camera.mjpeg"
    write_camera(path, pan(photo("coffee")))
    return path


@pytest.fixture
def point_camera_at(camera_file):
    """Takes effect when the page next starts the camera."""

    def point(name):
        frames = list(pan(photo(name)))
        write_camera(camera_file, frames + frames[::-1])

    return point


@pytest.fixture(scope="module")
def browser(camera_file):
    if CHROMIUM is None:
        pytest.skip("needs chromium on the PATH")
    microphone = camera_file.with_name("microphone.wav")
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", microphone, "I like coffee."], check=True)
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with chromium(camera_file, microphone) as browser:
        yield browser


@pytest.fixture
def access():
    return None


@pytest.fixture
def page(browser, agent, access):
    """The page, open. A script error, a breach of the content policy or a request to elsewhere fails the test."""
    faults = []
    with serving(agent, access) as url, browser.new_context(base_url=url, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(url) or faults.append(request),
        )
        page.on("response", lambda response: response.status >= 500 and faults.append(response))
        page.goto("/")
        yield page
    assert not faults
