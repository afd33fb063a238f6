"""Keeps other sites' pages out: checks Host and Origin, and tells browsers what our own pages may do."""

from functools import lru_cache

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teeter.server.addresses import Addresses, split_authority
from teeter.server.http.errors import refusal
from teeter.service.errors import Refused
from teeter.site.page import content_policy

_READS = ("GET", "HEAD", "OPTIONS")

_REMEMBERED_HOSTS = 32

_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    # With `no-referrer`, a browser may send `Origin: null` on our own writes.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(self), microphone=(), geolocation=()"),
]


class Guard:
    """Wraps the whole application, so that even the answer to a fault has its headers."""

    def __init__(self, app: ASGIApp, own: Addresses) -> None:
        self._app = app
        self._own = own
        self._check_host = lru_cache(_REMEMBERED_HOSTS)(self._refusal_of_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        asked = Headers(scope=scope)
        host = asked.get("host")
        refused = self._check_host(host) or self._check_origin(scope, asked)
        if scope["type"] == "websocket":
            # Closing before accepting is answered with 403; a browser would show a script no more than that.
            return await (send({"type": "websocket.close"}) if refused else self._app(scope, receive, send))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                policy = _policy(scope["path"] == "/docs", None if refused else host)
                more = [*_HEADERS, (b"content-security-policy", policy)]
                if not any(name == b"cache-control" for name, _ in own):
                    more.append((b"cache-control", b"no-store"))
                message = {**message, "headers": own + more}
            await send(message)

        return await (refusal(refused) if refused else self._app)(scope, receive, send_with_headers)

    def _refusal_of_host(self, header: str | None) -> Refused | None:
        """A stranger's page can point its own name at this machine (DNS rebinding), but cannot hide that name."""
        if header is None:
            return None  # A health check in HTTP/1.0. Browsers always send one.
        if (host := split_authority(header)) is None:
            return Refused("bad-host", "The Host header is not a name or an address.")
        if self._own.answers_to(host[0]):
            return None
        advice = f"If it is yours, start the server with --allow-host {host[0]}, or with --public-url."
        return Refused("bad-host", f"This server does not answer to the name {host[0]}. {advice}")

    def _check_origin(self, scope: Scope, asked: Headers) -> Refused | None:
        if "origin" not in asked or scope.get("method") in _READS:
            return None
        scheme, _, authority = asked["origin"].partition("://")
        ours = (split_authority(asked.get("host", "")), self._own.public_authority)
        if scheme in ("http", "https") and (origin := split_authority(authority)) and origin in ours:
            return None
        advice = "Behind a proxy, pass the Host header on, or start the server with --public-url."
        return Refused("bad-origin", f"A page of another site may not change anything here. {advice}")


@lru_cache(_REMEMBERED_HOSTS)
def _policy(is_api_page: bool, host: str | None) -> bytes:
    policy = content_policy(
        # Swagger UI's style sheet holds its icons.
        images=" data:" if is_api_page else "",
        # Safari before 15.4 does not count a socket as 'self'. A policy has no way to name an IPv6 address.
        sockets=f" ws://{host} wss://{host}" if host and not {"[", "_"} & set(host) else "",
    )
    return f"{policy}; frame-ancestors 'none'".encode()
