import json
import os
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from ostensive import limits
from serving import TOKEN, jpeg
from support import changed, photo

OSTENSIVE = [sys.executable, "-m", "ostensive"]


@contextmanager
def served(memory, *options, stop=signal.SIGINT, **variables):
    """Gives the URL, and checks that the server stops cleanly having printed nothing else."""
    command = [*OSTENSIVE, "serve", "--memory", memory, "--port", "0", "--json", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | variables, **pipes) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.send_signal(stop)
        assert (server.stdout.read(), server.wait()) == ("", 0)


def test_lessons_from_the_command_line_appear_in_a_running_server(tmp_path):
    (tmp_path / "cup.jpg").write_bytes(jpeg(photo("coffee")))
    memory, view = tmp_path / "memory", {"media": jpeg(changed(photo("coffee")))}
    with served(memory) as url, httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        assert url.startswith("http://127.0.0.1:")
        assert client.post("/recognize", files=view).json()["label"] is None
        subprocess.run([*OSTENSIVE, "teach", "cup", tmp_path / "cup.jpg", "--memory", memory], check=True)
        assert client.post("/recognize", files=view).json()["label"] == "cup"
        subprocess.run([*OSTENSIVE, "forget", "cup", "--memory", memory], check=True)
        assert client.post("/recognize", files=view).json()["label"] is None


def test_clients_that_vanish_or_linger_do_not_trouble_it(tmp_path):
    frame = jpeg(photo("coffee"))
    with ExitStack() as lingering, served(tmp_path / "memory") as url:
        address, stream = ("127.0.0.1", httpx.URL(url).port), f"{url.replace('http', 'ws')}/live"
        with socket.create_connection(address) as upload:
            head = "Host: localhost\r\nContent-Type: multipart/form-data; boundary=x\r\nContent-Length: 9999"
            upload.sendall(f"POST /teach HTTP/1.1\r\n{head}\r\n\r\n--x\r\n".encode())
        for _ in range(limits.LIVE_STREAMS + 1):
            with connect(stream, proxy=None) as camera:
                camera.send(frame)
                camera.recv(120)
                camera.send(frame)
                camera.socket.shutdown(socket.SHUT_RDWR)
        camera = lingering.enter_context(connect(stream, proxy=None))
        camera.send(frame)
        assert json.loads(camera.recv(120))["size"] == [600, 400]


def test_https_with_a_token_that_is_never_printed(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    options = "--certificate", certificate, "--key", key
    with served(tmp_path / "memory", *options, stop=signal.SIGTERM, OSTENSIVE_TOKEN=TOKEN) as url:
        trust = ssl.create_default_context(cafile=certificate)
        with httpx.Client(base_url=url, verify=trust, timeout=120, trust_env=False) as client:
            assert client.get("/labels", params={"token": TOKEN}).status_code == 401
            signed_in = client.post("/session", headers={"authorization": f"Bearer {TOKEN}"})
            assert "Secure" in signed_in.headers["set-cookie"]
            assert client.get("/labels").json() == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        ([], "Address already in use"),
        (["--certificate", __file__], "no PEM certificate"),
    ],
)
def test_it_says_why_it_cannot_start(options, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*OSTENSIVE, "serve", "--port", str(taken.getsockname()[1]), *options]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert cause in line
