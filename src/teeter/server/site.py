"""Where the server can be found: its addresses, and the names that it answers to."""

import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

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
class Site:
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

    def addresses(self) -> list[str]:
        """Looked up each time, since a laptop changes networks."""
        if self.public_url:
            return [self.public_url]
        return [lan.base_url(address, self.port) for address in lan.reachable_at(self.host)]

    def answers_to(self, name: str) -> bool:
        if is_address(name) or is_at_home(name) or name in self.names:
            return True
        return (public := self.public_authority) is not None and name == public[0]


class ServerInfo(BaseModel):
    loopback_only: bool = Field(description="No other device can connect.")
    addresses: list[str] = Field(description="Base URLs by which other devices connect, the likeliest first.")


site_routes = APIRouter()


@site_routes.get("/api/server")
def describe_server(request: Request) -> ServerInfo:
    """Where other devices find this server. Its addresses on a private network are told only to that network."""
    site: Site = request.app.state.site
    may_know = site.public_url is not None or _comes_from_home(request)
    return ServerInfo(loopback_only=site.loopback_only, addresses=site.addresses() if may_know else [])


def _comes_from_home(request: Request) -> bool:
    if any(header in request.headers for header in ("forwarded", "x-forwarded-for", "x-real-ip")):
        return False
    asked = split_authority(request.headers.get("host", ""))
    return bool(asked and is_at_home(asked[0]) and request.client and is_at_home(request.client.host))
