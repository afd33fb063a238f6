"""A take-back is asked for, and granted once everyone else who is playing has agreed."""

from dataclasses import replace

from teeter.service.errors import Refused
from teeter.service.tables.parts import Holder, Takeback
from teeter.service.tables.requests import TakebackRequest
from teeter.service.tables.table import Table


def possible(table: Table, holder: Holder | None) -> bool:
    return _way_back(table, holder) is not None


def answer(table: Table, holder: Holder, request: TakebackRequest, sent_before: bool) -> Table:
    """Asks, agrees or declines, unless the request is a retry or has been overtaken.

    Asking and agreeing leave `version` alone, so the version cannot tell a retry from a new request. `sent_before`
    says whether this very request has already changed the table at this version.
    """
    waiting = table.takeback
    if request.revision is not None:
        if sent_before:
            return table
        if waiting is not None and request.revision < waiting.revision and holder not in waiting.agreed:
            raise Refused("stale-version", f"A take-back was asked for at revision {waiting.revision}: see it first.")
        # It may be consent to a request that was withdrawn meanwhile, which must not become a request of its own.
        if waiting is None and request.revision < table.revision and not request.decline:
            raise Refused("stale-version", f"The table is at revision {table.revision}, not {request.revision}.")
    if request.decline:
        return decline(table, holder)
    # With too little to go by, a doubtful request counts as a retry. That undoes no move against anyone's will.
    if (request.version is None and table.taken_back) or (request.revision is None and waiting and sent_before):
        return table
    return ask(table, holder)


def ask(table: Table, holder: Holder) -> Table:
    """Asks, or agrees to the request that is waiting. Saying so again changes nothing."""
    _check_has_a_say(table, holder)
    if (waiting := table.takeback) is not None:
        if holder in waiting.agreed:
            return table
        return settle(table.revised(takeback=replace(waiting, agreed=(*waiting.agreed, holder))))
    if (way := _way_back(table, holder)) is None:
        why = "A pile game allows no take-back." if table.game.hidden else "You have no move to take back."
        raise Refused("no-takeback", why)
    return settle(table.revised(takeback=Takeback(*way, table.revision + 1, (holder,))))


def decline(table: Table, holder: Holder) -> Table:
    """Refuses or withdraws the request that is waiting, if one is."""
    _check_has_a_say(table, holder)
    return table if table.takeback is None else table.revised(takeback=None)


def settle(table: Table) -> Table:
    """In the same revision, grants a request that waits for nobody, and drops one whose asker has left."""
    if (waiting := table.takeback) is None:
        return table
    if table.seats[waiting.seat].stand_in:
        return replace(table, takeback=None)
    if not _playing(table).issubset(waiting.agreed):
        return table
    return replace(table.with_game(table.game.at(waiting.ply)), revision=table.revision, taken_back=True)


def _playing(table: Table) -> set[Holder]:
    return {seat.holder for seat in table.seats if seat.holder is not None and not seat.stand_in}


def _check_has_a_say(table: Table, holder: Holder) -> None:
    if not table.seats_of(holder):
        raise Refused("not-your-seat", "Your token holds no seat.")
    if holder not in _playing(table):
        raise Refused("stand-in", "A bot is standing in for you: take your seat back first.")


def _way_back(table: Table, holder: Holder | None) -> tuple[int, int] | None:
    """The seat and the ply that undo the holder's resignation, or else their latest move and all that followed it."""
    game = table.game
    # What was seen of a pile cannot be unseen.
    if game.hidden:
        return None
    own = [seat for seat in table.seats_of(holder) if not table.seats[seat].stand_in]
    # Resigning and taking that back must not put a drawn block back, or a falling tower up again.
    bound = table.turn.drawn or table.turn.toppled
    if game.end is not None and game.end["seat"] in own and not bound:
        return game.end["seat"], len(game.moves)
    movers = game.movers
    return next(((movers[ply], ply) for ply in reversed(range(len(movers))) if movers[ply] in own), None)
