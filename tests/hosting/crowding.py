"""Ways to fill a test's own server."""

import socket
from contextlib import contextmanager

from teeter.server.http import uploads
from teeter.server.live import admission
from tests.server.client import PATIENCE

PADDING = " " * uploads.LARGE_BYTES


@contextmanager
def stalled(server):
    """An upload that stops just after it has begun."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as link:
        link.sendall(b"POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n{")
        yield link


def one_of_each():
    admission.WATCHERS_AT_A_TABLE = uploads.AT_ONCE = 1
