"""Who may talk to a server."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Iterable

from ostensive.errors import InputError

SHORTEST_TOKEN = 16
HOW_TO_SET_A_TOKEN = "set OSTENSIVE_TOKEN to a long random word, such as the output of `openssl rand -hex 16`"

_HOST_HEADER = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::\d{1,5})?")


class Access:
    """The rules for a server that listens on `address`, and is also reached by `names`."""

    def __init__(
        self, address: str = "127.0.0.1", token: str | None = None, names: Iterable[str] = ()
    ) -> None:
        self._names = {_host_name(name) for name in names}
        self._is_exposed = not _is_loopback(address)
        if None in self._names:
            raise InputError(
                "an allowed host is a plain name such as robot.example.org, with no http:// or path"
            )
        # Another name for a loopback server means that a proxy or a tunnel exposes it.
        if token is None and (self._is_exposed or self._names):
            where = f"on {address!r}" if self._is_exposed else "under another host name"
            raise InputError(f"serving {where} needs a token: {HOW_TO_SET_A_TOKEN}")
        if token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token):
            raise InputError(
                f"a token is at least {SHORTEST_TOKEN} ASCII characters without spaces: {HOW_TO_SET_A_TOKEN}"
            )
        if self._is_exposed:
            machine = socket.gethostname().lower()
            self._names |= {address.lower(), machine, f"{machine.partition('.')[0]}.local"}
        self._token = token
        self.session = secrets.token_urlsafe(32)
        """What a browser's cookie holds in place of the token. It ends with the server."""

    @property
    def needs_token(self) -> bool:
        return self._token is not None

    def allows_host(self, header: str) -> bool:
        """A web page can point its own name at this machine, but it cannot own a bare address."""
        name = _host_name(header)
        if name is None:
            return False
        return _is_loopback(name) or name in self._names or (self._is_exposed and _address(name) is not None)

    def admits(self, authorization: str, cookie: str) -> bool:
        if self._token is None:
            return True
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() == "bearer":
            return _same(token.strip(), self._token)
        return _same(cookie, self.session)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _host_name(host: str) -> str | None:
    match = _HOST_HEADER.fullmatch(host.lower())
    return (match["address"] or match["name"]) if match else None


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
