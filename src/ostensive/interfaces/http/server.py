"""Running the application on a socket."""

import os
import socket
import ssl
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from ostensive import limits
from ostensive.errors import InputError

PARTING_SECONDS = 10


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(f"cannot listen on {host} port {port}: {cause}; see --host and --port") from None
    # Connections inherit this. Without it, each answer waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket, *, secure: bool = False) -> str:
    address, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"{'https' if secure else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def make_server(app: FastAPI, certificate: Path | None = None, key: Path | None = None) -> uvicorn.Server:
    if key and not certificate:
        raise InputError("a key needs its certificate; see --certificate")
    config = uvicorn.Config(
        app,
        # A log of requests would keep the names that the memory is told to forget.
        access_log=False,
        log_level="warning",
        server_header=False,
        ws_max_size=limits.LIVE_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=PARTING_SECONDS,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except ssl.SSLError:
        raise InputError(
            f"{certificate} and {key or 'the key in it'} are no PEM certificate and its key"
        ) from None
    return uvicorn.Server(config)
