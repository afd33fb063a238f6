"""In `hands`, the server picks a bot's blocks and leases its hand to one browser tab, the runner, at a time."""

from teeter.core import Json
from teeter.play import Holder, Picks, Table
from teeter.server.problems import Refused
from teeter.server.tables import Tables, digest

SECONDS = 10


def take(tables: Tables, table_id: str, token: str | None, runner: str) -> tuple[Json, Holder]:
    """Gives or renews the lease, and says what the bot wants."""
    refused_at = None
    while True:
        now, holder = tables.get_held(table_id, token)
        table = now.table
        # If the table has not moved on since the refusal, its cause was another lease.
        if table.revision == refused_at:
            raise Refused("leased", "Another browser is running the bot's hand.")
        moves = table.picks(_seed(table_id, table))
        if tables.store.take_lease(table_id, table.revision, holder, runner, SECONDS):
            return {"version": table.version, "level": table.bot_to_move, "moves": moves, "seconds": SECONDS}, holder
        refused_at = table.revision


def picks(tables: Tables, table_id: str, table: Table, holder: Holder, runner: str | None) -> Picks:
    """The shortlist of the bot to move, if this runner was the last to hold the lease."""
    if runner is None or table.bot_to_move is None or not table.by_hand:
        return None
    return table.picks(_seed(table_id, table)) if tables.store.last_held_lease(table_id, holder, runner) else None


def _seed(table_id: str, table: Table) -> int:
    """The same in every process for a whole turn, whatever is touched. It has no bearing on any deal."""
    return int(digest(f"{table_id} {table.game_number} {table.game.moves}"), 16)
