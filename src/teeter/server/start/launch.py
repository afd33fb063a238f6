"""Starts the server. It waits for no compiler, and does not import one."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from ipaddress import ip_network

import uvicorn

from teeter.angles.tower import use_plain_kernel
from teeter.server import CannotStart
from teeter.server.addresses import Addresses, clean_name, clean_public_url
from teeter.server.app import create_app
from teeter.server.db.engine import open_database
from teeter.server.db.store import SqlStore
from teeter.server.live.relay import relay_for
from teeter.server.live.sockets import MESSAGE_BYTES
from teeter.server.start.banner import banner, own_url
from teeter.server.start.event_loop import LOOP
from teeter.server.start.logs import set_up_logging
from teeter.server.state import ServerState

# A browser answers pings without its page's timers, so a background tab stays. Proxies cut a socket after a quiet
# minute. A socket that has not answered by the next ping is closed.
PING_SECONDS = 20.0
# Longer than clients and proxies keep an idle connection: httpx 5 s, nginx 60 s. If both ends gave up together,
# a request could meet a connection that is just closing.
KEEP_ALIVE_SECONDS = 75


def launch(
    host: str,
    port: int,
    database: str | None,
    *,
    browser: bool,
    public_url: str | None = None,
    names: Sequence[str] = (),
    proxies: Sequence[str] = (),
    retention: timedelta | None = None,
) -> None:
    public_url = clean_public_url(public_url) if public_url else None
    known_names, trusted = tuple(map(clean_name, names)), list(map(clean_proxy, proxies))
    with listen(host, port) as listener, open_database(database) as engine:
        use_plain_kernel(True)  # Until the Compiler has loaded the compiled one.
        allow_many_sockets()
        # A service manager's stop should close the database as tidily as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        set_up_logging()
        address, port = listener.getsockname()[:2]
        own = Addresses(address, port, public_url, (*known_names, host.lower()))
        config = uvicorn.Config(
            create_app(ServerState(SqlStore(engine), relay_for(engine), retention), own),
            loop=LOOP,
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=bool(trusted),
            forwarded_allow_ips=trusted,
            ws_max_size=MESSAGE_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            # A compressor costs each socket more memory than its table takes, and views are a few kilobytes.
            ws_per_message_deflate=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=5,
        )
        AnnouncingServer(config, own, browser).run([listener])


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files, or 256 on macOS, would be reached by one school."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, and refuses more than 10,240.
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def clean_proxy(text: str) -> str:
    try:
        return str(ip_network(text.strip(), strict=False))
    except ValueError:
        raise CannotStart("--trust-proxy takes an address or a network, such as 127.0.0.1 or 10.0.0.0/8.") from None


def listen(host: str, port: int) -> socket.socket:
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        # A name such as localhost stands for both kinds of address; every machine has IPv4.
        family, _, _, _, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise CannotStart(f"Cannot listen on {host!r}: it is not a known name or address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is busy: stop what is using it, or choose another with --port.") from None
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise CannotStart(f"Cannot listen on {host}, port {port}: {cause}.") from None
    # asyncio turns Nagle's algorithm off only on sockets that name their protocol. Left on, it holds answers for 40 ms.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


class AnnouncingServer(uvicorn.Server):
    """Prints its address, and opens the browser, only once it answers."""

    def __init__(self, config: uvicorn.Config, own: Addresses, browser: bool) -> None:
        super().__init__(config)
        self._own = own
        self._browser = browser

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(banner(self._own), flush=True)
        if self._browser and has_screen():
            threading.Thread(target=webbrowser.open, args=[own_url(self._own)], daemon=True).start()


def has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over our terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
