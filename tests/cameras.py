"""Network cameras on loopback: Motion JPEG, snapshots and files over HTTP, and H.264 over RTSP."""

import base64
import itertools
import socket
import socketserver
import struct
import threading
import time
from contextlib import suppress
from fractions import Fraction
from http.client import parse_headers

import av

from ostensive.media.pictures import to_jpeg

RTP_PAYLOAD_BYTES = 1400
SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n"


def h264(pictures, fps=30):
    """Each frame's NAL units, with a key frame every second."""
    codec = av.CodecContext.create("libx264", "w")
    codec.height, codec.width = pictures[0].shape[:2]
    codec.pix_fmt, codec.time_base, codec.gop_size = "yuv420p", Fraction(1, fps), fps
    codec.options = {"preset": "ultrafast", "tune": "zerolatency", "crf": "26", "threads": "1"}
    frames = []
    for number, picture in enumerate(pictures):
        frame = av.VideoFrame.from_ndarray(picture, format="rgb24")
        frame.pts = number
        (packet,) = codec.encode(frame)
        frames.append([unit.rstrip(b"\0") for unit in bytes(packet).split(b"\0\0\1")[1:]])
    return frames


class Camera(socketserver.ThreadingTCPServer):
    """Shows `pictures` round and round from frame `first`, until it is stopped.

    `serves` is "rtsp", "mjpeg", "snapshot", or the bytes of a file. `sent` gets each frame's monotonic time.
    """

    allow_reuse_address = daemon_threads = True

    def __init__(self, pictures, serves="rtsp", port=0, login=None, fps=30, first=0):
        self.frames = h264(pictures, fps) if serves == "rtsp" else [to_jpeg(each) for each in pictures]
        super().__init__(("127.0.0.1", port), _Connection)
        self.serves, self.login, self.fps, self.first = serves, login, fps, first
        self.port = self.server_address[1]
        self.sent, self.stopped = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def address(self, login=None):
        scheme = "rtsp" if self.serves == "rtsp" else "http"
        return f"{scheme}://{login + '@' if login else ''}127.0.0.1:{self.port}/video"

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def paced(self):
        start = time.monotonic()
        for number in itertools.count():
            if self.stopped.wait(start + number / self.fps - time.monotonic()):
                return
            self.sent.append(time.monotonic())
            yield number, self.frames[(self.first + number) % len(self.frames)]


class _Connection(socketserver.StreamRequestHandler):
    def handle(self):
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while request := self.rfile.readline().split():
                self.headers, self.version = parse_headers(self.rfile), request[-1].decode()
                login = self.server.login
                if (
                    login
                    and self.headers["Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}"
                ):
                    self.reply("401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"', body=b"")
                elif self.server.serves != "rtsp":
                    return self.answer_http()
                elif request[0] == b"PLAY":
                    return self.play()
                else:
                    self.answer_rtsp(request[0])

    def reply(self, status, *headers, body=None):
        lines = [f"{self.version} {status}", f"CSeq: {self.headers['CSeq']}", *headers]
        lines += [] if body is None else [f"Content-Length: {len(body)}"]
        self.wfile.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))

    def answer_http(self):
        if self.server.serves != "mjpeg":
            is_file = isinstance(self.server.serves, bytes)
            return self.reply("200 OK", body=self.server.serves if is_file else self.server.frames[0])
        self.reply("200 OK", "Content-Type: multipart/x-mixed-replace; boundary=frame")
        for _, jpeg in self.server.paced():
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            self.wfile.write(head.encode() + jpeg + b"\r\n")

    def answer_rtsp(self, method):
        if method == b"DESCRIBE":
            self.reply("200 OK", "Content-Type: application/sdp", body=SDP.encode())
        elif method == b"SETUP":
            self.reply("200 OK", "Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1")
        else:
            self.reply("200 OK")

    def play(self):
        self.reply("200 OK", "Session: 1")
        sequence = itertools.count()
        for number, units in self.server.paced():
            payloads = [payload for unit in units for payload in _fragments(unit)]
            stamp = number * 90000 // self.server.fps % 2**32
            self.wfile.write(
                b"".join(
                    struct.pack(
                        ">cBHBBHII", b"$", 0, 12 + len(payload), 0x80, 96 + 128 * (index == len(payloads)),
                        next(sequence) % 2**16, stamp, 1,
                    ) + payload
                    for index, payload in enumerate(payloads, start=1)
                )
            )  # fmt: skip


def _fragments(unit):
    """RFC 6184: a small NAL unit travels whole, a large one as FU-A fragments."""
    if len(unit) <= RTP_PAYLOAD_BYTES:
        return [unit]
    starts = range(1, len(unit), RTP_PAYLOAD_BYTES)
    return [
        bytes([unit[0] & 0xE0 | 28, unit[0] & 0x1F | 128 * (start == starts[0]) | 64 * (start == starts[-1])])
        + unit[start : start + RTP_PAYLOAD_BYTES]
        for start in starts
    ]
