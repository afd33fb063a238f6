"""Starts the server. Whatever can fail comes first, so that nobody waits for the kernels only to hear of it."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser

import uvicorn

from teeter.records import warm_up
from teeter.server import CannotStart
from teeter.server.app import create_app
from teeter.server.database import open_database
from teeter.server.live import GREETING_BYTES
from teeter.server.relay import relay_for
from teeter.server.store import Store


def launch(host: str, port: int, database: str | None, *, browser: bool) -> None:
    with listen(host, port) as listener, open_database(database) as engine:
        prepare_kernels()
        # A service manager's stop should close the database as tidily as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        config = uvicorn.Config(
            create_app(Store(engine), relay=relay_for(engine)),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=GREETING_BYTES,
            # A compressor costs each socket more memory than its table takes, and views are a few kilobytes.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
        )
        AnnouncingServer(config, listener, browser).run([listener])


def prepare_kernels() -> None:
    notice = threading.Timer(3, lambda: print("Compiling the games, this first time only...", file=sys.stderr))
    if sys.stderr.isatty():
        notice.start()
    # A KeyboardInterrupt that lands in one of the compiler's callbacks is printed and then ignored.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        warm_up()
    finally:
        signal.signal(signal.SIGINT, interrupt)
        notice.cancel()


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


def page_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class AnnouncingServer(uvicorn.Server):
    """Prints its address, and opens the browser, only once it answers."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket, browser: bool) -> None:
        super().__init__(config)
        self._host, self._port = listener.getsockname()[:2]
        self._browser = browser

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        url = page_url(self._host, self._port)
        print(f"Teeter is at {url} (Ctrl-C stops it)", flush=True)
        if self._host in ("0.0.0.0", "::"):
            print(f"Other devices on this network: {page_url(socket.gethostname(), self._port)}", flush=True)
        if self._browser and has_screen():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over our terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
