import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ostensive import InputError, limits
from ostensive.interfaces.http.access import Access
from serving import TOKEN, jpeg, serving
from support import pan, photo, write_video

MULTIPART = {"content-type": "multipart/form-data; boundary=x"}
FILE_START = b'--x\r\nContent-Disposition: form-data; name="media"; filename="a"\r\n\r\n'


def socket_status(url, host=None, **options):
    """The handshake's status. Whatever `host` it names, it goes to the server at `url`."""
    address = httpx.URL(url)
    with socket.create_connection((address.host, address.port)) as connection:
        try:
            with connect(f"ws://{host or address.netloc.decode()}/live", sock=connection, **options):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "192.0.2.1"]
)
def test_a_foreign_host_is_refused_before_routing(client, url, host):
    for path in ("/", "/health", "/labels", "/nowhere"):
        assert client.get(path, headers={"host": host}).status_code == 400
    assert socket_status(url, host) == 403


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "null", "http://127.0.0.1:1", "{url}.evil.example"]
)
def test_a_foreign_origin_is_refused_before_routing(client, url, taught, origin):
    origin = origin.format(url=url)
    for path in ("/forget", "/nowhere"):
        assert client.post(path, json={"name": "cup"}, headers={"origin": origin}).status_code == 403
    assert socket_status(url, origin=origin) == 403
    assert len(taught.labels()) == 2


def test_its_own_names_and_origin_are_let_in(client, url):
    for host in ("localhost:8000", "LOCALHOST", "[::1]:8000", "127.0.0.1"):
        assert client.get("/labels", headers={"host": host, "origin": f"http://{host}"}).status_code == 200
    assert socket_status(url, origin=url) == 101


def test_another_site_may_link_to_the_page_but_not_embed_a_picture(client, taught):
    foreign = {"sec-fetch-site": "cross-site"}
    assert client.get("/pictures/1", headers=foreign).status_code == 403
    assert "frame-ancestors 'none'" in client.get("/", headers=foreign).headers["content-security-policy"]


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", "192.0.2.1", "robot.example"])
def test_any_address_but_loopback_needs_a_token(address):
    with pytest.raises(InputError, match="needs a token"):
        Access(address)


def test_another_host_name_needs_a_token_and_a_token_must_be_long():
    with pytest.raises(InputError, match="needs a token"):
        Access(names=["robot.example"])
    for token in ("", "short"):
        with pytest.raises(InputError, match="at least 16"):
            Access(token=token)


@given(st.text())
def test_no_other_word_passes_for_the_token(word):
    access = Access("0.0.0.0", TOKEN)
    assert not access.admits(f"Bearer {word}", "")
    assert not access.admits("", word)


def test_the_token_guards_all_that_is_private(taught):
    # The rules of an exposed server, on a socket that is not.
    access = Access("0.0.0.0", TOKEN, ["robot.example"])
    bearer = {"authorization": f"Bearer {TOKEN}"}
    with serving(taught, access) as url, httpx.Client(base_url=url, trust_env=False) as client:
        description = client.get("/openapi.json", headers=bearer).json()
        for path, methods in description["paths"].items():
            for method in methods:
                assert client.request(method, path).status_code == (200 if path == "/health" else 401)
        assert client.get("/web/%2e%2e/http/access.py").status_code == 404
        assert client.get("/labels", params={"token": TOKEN}).status_code == 401
        assert client.post("/session", headers={"authorization": "Bearer wrong"}).status_code == 401
        assert socket_status(url) == 403
        assert socket_status(url, additional_headers=bearer) == 101
        for host, status in {"robot.example": 200, "192.0.2.1:8000": 200, "evil.example": 400}.items():
            assert client.get("/labels", headers=bearer | {"host": host}).status_code == status

        cookie = client.post("/session", headers=bearer).headers["set-cookie"]
        assert TOKEN not in cookie
        assert {"httponly", "samesite=strict"} <= set(cookie.lower().split("; "))
        assert client.get("/pictures/1").status_code == 200
        assert socket_status(url, additional_headers={"cookie": cookie.partition(";")[0]}) == 101


def test_paths_and_playlists_are_not_followed(client, tmp_path):
    clip = write_video(tmp_path / "private.ts", pan(photo("coffee"), 5))
    response = client.post("/teach", data={"label": "cup", "media": str(clip)})
    assert (response.status_code, "upload the file" in response.text) == (422, True)
    uploads = {
        str(clip): b"nothing",
        "list.m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{clip}\n#EXT-X-ENDLIST\n".encode(),
        "list.ffconcat": f"ffconcat version 1.0\nfile {clip}\n".encode(),
    }
    for upload in uploads.items():
        assert client.post("/teach", data={"label": "cup"}, files={"media": upload}).status_code == 400
    assert client.get("/labels").json() == []


def test_a_stated_length_past_the_limit_is_refused_before_the_body(url):
    address = httpx.URL(url)
    with socket.create_connection((address.host, address.port)) as connection:
        head = f"Host: localhost\r\nContent-Type: multipart/form-data\r\nContent-Length: {limits.UPLOAD_BYTES + 1}"
        connection.sendall(f"POST /teach HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_upload_of_unstated_length_is_cut_off_and_never_touches_the_disk(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 3 * 2**20)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("an upload was written to a file"))
    response = client.post("/recognize", content=iter([FILE_START, *[bytes(2**20)] * 4]), headers=MULTIPART)
    assert "content-length" not in response.request.headers
    assert (response.status_code, response.json()) == (413, {"detail": "an upload is limited to 3 MiB"})
    assert client.post("/recognize", files={"media": bytes(2 * 2**20)}).status_code == 400


def test_text_has_a_smaller_limit(client):
    assert client.post("/forget", json={"name": "x" * limits.REQUEST_TEXT_BYTES}).status_code == 413


def test_the_page_and_its_lists_are_served_while_many_recognitions_wait(client, taught, monkeypatch):
    crowd = 50  # more than the server has threads
    has_begun, may_end = threading.Event(), threading.Event()
    seen = taught.recognize(photo("coffee"))
    monkeypatch.setattr(taught, "recognize", lambda *_, **__: has_begun.set() or (may_end.wait() and seen))
    with ThreadPoolExecutor(crowd) as pool:
        files = {"media": jpeg(photo("coffee")[:8, :8])}
        requests = [pool.submit(client.post, "/recognize", files=files) for _ in range(crowd)]
        try:
            assert has_begun.wait(60)
            for path in ["/", "/web/scripts/main.js", "/labels", "/pictures/1"] * 5:
                assert client.get(path, timeout=30).status_code == 200
        finally:
            may_end.set()
    assert {request.result().status_code for request in requests} == {200}
