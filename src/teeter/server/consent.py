"""Tells a take-back's retry from a new request. Asking and agreeing leave `version` alone, so it cannot always tell."""

from collections.abc import Callable

from teeter.play import Holder, Table, takeback
from teeter.server.models import TakebackRequest
from teeter.server.problems import Refused


def answer(table: Table, holder: Holder, request: TakebackRequest, sent_before: Callable[[], bool]) -> Table:
    """`sent_before` says whether this very request has already changed the table at this version."""
    waiting = table.takeback
    if request.revision is not None:
        if sent_before():
            return table
        if waiting is not None and request.revision < waiting.revision and holder not in waiting.agreed:
            raise Refused("stale-version", f"A take-back was asked for at revision {waiting.revision}: see it first.")
        # It may be consent to a request that was withdrawn meanwhile, which must not become a request of its own.
        if waiting is None and request.revision < table.revision and not request.decline:
            raise Refused("stale-version", f"The table is at revision {table.revision}, not {request.revision}.")
    if request.decline:
        return takeback.decline(table, holder)
    # With too little to go by, a doubtful request is taken for a retry: that undoes no move against anyone's will.
    if request.version is None and table.taken_back:
        return table
    if request.revision is None and waiting is not None and sent_before():
        return table
    return takeback.ask(table, holder)
