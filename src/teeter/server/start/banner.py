"""What the server prints once it answers."""

import io
import sys

import segno

from teeter.server.addresses import Addresses
from teeter.server.lan import base_url


def own_url(own: Addresses) -> str:
    return base_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(own.host, own.host), own.port)


def banner(own: Addresses) -> str:
    lines = [f"Teeter is at {own_url(own)} (Ctrl-C stops it)"]
    if addresses := own.urls():
        lines.append(f"Other devices: {addresses[0]}")
        lines.extend(f"           or: {address}" for address in addresses[1:])
        if own.public_url is None:
            lines.append(qr_code(addresses[0]))
    elif not own.loopback_only:
        lines.append("This machine is on no network yet, so no other device can connect.")
    return "\n".join(lines)


def qr_code(url: str) -> str:
    code, out = segno.make_qr(url), io.StringIO()
    compact = _can_print("▀▄█")
    code.terminal(out, compact=compact)
    rows = out.getvalue().splitlines()
    # The blocks are the code's light parts, so they must be white on black whatever the terminal's theme.
    return "\n".join(f"\033[97;40m{row}\033[0m" if compact and sys.stdout.isatty() else row for row in rows)


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True
