"""Seats a person, and gives them the token for it."""

import base64
import hmac
import secrets

from teeter.core import player_name
from teeter.play import Holder, seating
from teeter.server.models import JoinRequest
from teeter.server.tables import Tables, digest
from teeter.server.views import Snapshot


def join(tables: Tables, table_id: str, bearer: str | None, request: JoinRequest) -> tuple[Snapshot, Holder, int, str]:
    """The table, and the newcomer's holder, seat and token."""
    name = player_name(request.name)
    token = secrets.token_urlsafe(32) if request.key is None else _token_for(table_id, request.key)
    claim = None if request.key is None else digest(token)
    while True:
        now, known = tables.get(table_id, bearer)
        for number, seat in enumerate(now.table.seats):
            if claim is not None and seat.claim == claim and seat.holder is not None:
                return now, seat.holder, number, bearer if bearer and known == seat.holder else token
        holder = seating.next_holder(now.table) if known is None else known
        number = seating.open_seat(now.table, request.seat)
        after = seating.join(now.table, holder, name, number, claim)
        # A key's token is stored even beside a bearer's, for a retry that comes without the bearer.
        issued = (digest(token), holder) if known is None or claim else None
        if stored := tables.swap(now, after, token=issued):
            return stored, holder, number, bearer if bearer and known is not None else token


def _token_for(table_id: str, key: str) -> str:
    """Only a token's hash is stored, so a retry can have the same token only if its key makes it."""
    made = hmac.digest(key.encode(errors="surrogatepass"), table_id.encode(errors="surrogatepass"), "sha256")
    return base64.urlsafe_b64encode(made).decode().rstrip("=")
