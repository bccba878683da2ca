import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ostensive.errors import ModelError
from ostensive.perception.hub import built, model_file

WEIGHTS = b"weights" * 100


class Hub(BaseHTTPRequestHandler):
    """Serves one file, but breaks off after the headers are checked while `server.flaky` is set."""

    def do_HEAD(self):
        self.server.requests += 1
        self.send_response(200)
        for header in ("ETag", '"abc"'), ("X-Repo-Commit", "a" * 40), ("Content-Length", len(WEIGHTS)):
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        if self.server.flaky:
            self.send_error(403)
        else:
            self.do_HEAD()
            self.wfile.write(WEIGHTS)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.flaky = 0, False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def fetch(hub, home):
    """In a process of its own, since the hub's client reads its settings once."""
    program = """
from ostensive.errors import ModelError
from ostensive.perception.hub import model_file
try:
    print(len(model_file("some/model", "weights.bin").read_bytes()))
except ModelError as error:
    print(error)
"""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(home),
        "no_proxy": "127.0.0.1",
    }
    return subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).strip()


def test_a_failed_download_leaves_nothing_and_a_finished_one_is_never_asked_for_again(hub, tmp_path):
    hub.flaky = True
    assert fetch(hub, tmp_path).startswith("cannot download weights.bin of some/model from the model hub: ")
    hub.flaky = False
    assert fetch(hub, tmp_path) == str(len(WEIGHTS))
    hub.requests = 0
    assert fetch(hub, tmp_path) == str(len(WEIGHTS))
    assert hub.requests == 0


def test_an_unreachable_hub_is_one_line_with_the_cause(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    [line] = fetch(hub, tmp_path).splitlines()
    assert "model hub" in line
    assert "refused" in line


def test_a_folder_without_the_file_and_a_path_that_is_no_folder_are_named(tmp_path):
    with pytest.raises(ModelError, match=r"has no config\.json"):
        model_file(tmp_path, "config.json")
    with pytest.raises(ModelError, match="neither a folder nor a hub id"):
        model_file(tmp_path / "absent", "config.json")


def test_a_build_happens_once_and_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("OSTENSIVE_CACHE", str(tmp_path))
    builds = []

    def interrupted(path):
        path.write_text("ha")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built("model", interrupted)
    with ThreadPoolExecutor(4) as pool:
        paths = set(
            pool.map(lambda _: built("model", lambda path: builds.append(path.write_text("whole"))), range(4))
        )
    assert [path.read_text() for path in paths] == ["whole"]
    assert len(builds) == 1


def test_a_cache_that_cannot_be_written_says_how_to_move_it(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OSTENSIVE_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(ModelError, match="OSTENSIVE_CACHE"):
        built("model", lambda path: path.touch())
