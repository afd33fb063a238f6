"""Where the server can be found: its addresses, and the names that it answers to."""

import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from teeter.server import CannotStart, lan

# Public DNS holds no name under these, so a stranger's page cannot be served from one.
HOME_SUFFIXES = (".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal", ".test")

_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w-]+(?:\.[\w-]+)*)\.?)(?::(\d{1,5}))?", re.ASCII)


def split_authority(text: str) -> tuple[str, int | None] | None:
    """The name and port of a Host header. Both default ports count as none, since a proxy may have ended TLS."""
    if len(text) > 300 or not (found := _AUTHORITY.fullmatch(text.lower())):
        return None
    port = int(found[3] or 80)
    return found[1] or found[2], None if port in (80, 443) else port


def is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def is_at_home(name: str) -> bool:
    """Whether a name or address means something only inside a private network."""
    if is_address(name):
        return not ip_address(name).is_global
    return "." not in name or name.endswith(HOME_SUFFIXES) or name == socket.gethostname().lower()


def clean_public_url(text: str) -> str:
    """The URL as a browser writes it, with a final slash."""
    try:
        url = urlsplit(text.strip())
        authority = _in_ascii(url.netloc)
        plain = not (url.query or url.fragment) and re.fullmatch(r"[\w./~%-]*", url.path, re.ASCII)
        if url.scheme in ("http", "https") and url.port != 0 and split_authority(authority) and plain:
            return f"{url.scheme}://{authority}{url.path.rstrip('/')}/"
    except ValueError:
        pass
    raise CannotStart("--public-url takes the page's whole address, such as https://example.org/games/teeter/.")


def clean_name(text: str) -> str:
    try:
        if found := split_authority(_in_ascii(text.strip())):
            return found[0]
    except ValueError:
        pass
    raise CannotStart("--allow-host takes one name, such as games.example.org.")


def _in_ascii(authority: str) -> str:
    name, colon, rest = authority.partition(":")
    return (name.encode("idna").decode() + colon + rest).lower()


@dataclass(frozen=True)
class Addresses:
    """`host` and `port` are the listener's."""

    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    names: tuple[str, ...] = ()

    @property
    def public_authority(self) -> tuple[str, int | None] | None:
        return split_authority(urlsplit(self.public_url).netloc) if self.public_url else None

    @property
    def loopback_only(self) -> bool:
        return self.public_url is None and ip_address(self.host).is_loopback

    def urls(self) -> list[str]:
        """The base URLs for other devices. They are looked up each time, since a laptop changes networks."""
        if self.public_url:
            return [self.public_url]
        return [lan.base_url(address, self.port) for address in lan.reachable_at(self.host)]

    def answers_to(self, name: str) -> bool:
        if is_address(name) or is_at_home(name) or name in self.names:
            return True
        return (public := self.public_authority) is not None and name == public[0]
