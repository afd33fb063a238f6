"""What runs inside the search process and the printing process: each request on a thread of its own."""

import pickle
import sys
import threading
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from teeter import angles
from teeter.angles import tower
from teeter.bots import search
from teeter.core.worker import connect, outcome_of
from teeter.jit.threads import thread_count
from teeter.server.search.cores import Cores, Search

# A compiled search needs the GIL for a moment between slices. Python's usual wait for it is longer than a slice.
_SWITCH_SECONDS = 0.0005
_LOADERS: dict[str, Callable[[], None]] = {
    "angles-rules": angles.warm_up,
    "angles-search": partial(search.warm_up, "angles"),
    "stacko-search": partial(search.warm_up, "stacko"),
}
_loaded: set[str] = set()
_loading = threading.Lock()  # Two threads that import parts of one package in different orders can fail.


class Start(NamedTuple):
    """It is answered by its number and its pickled outcome. A number that is sent alone drops that request."""

    number: int
    weight: int | None
    needs: str | None
    call: bytes  # The function and its arguments, pickled.


def serve() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    messages, reply = connect()
    cores, running = Cores(thread_count()), dict[int, Search]()

    def answer(start: Start) -> None:
        try:
            _load(start.needs)
            call = partial(outcome_of, start.call)
            outcome = running[start.number].run(call) if start.weight else call()
        except Exception as error:
            outcome = pickle.dumps((None, error))
        running.pop(start.number, None)
        reply(pickle.dumps((start.number, outcome)))

    while True:
        if isinstance(message := messages.get(), Start):
            if message.weight:
                running[message.number] = Search(cores, message.weight)
            threading.Thread(target=answer, args=[message], daemon=True).start()
        elif unwanted := running.get(message):
            unwanted.drop()


def make_file(maker: str, *arguments: object) -> bytes:
    """Calls a function of `printing/`. It is given by name, so that the server need not load ReportLab."""
    # The compiled kernel would take several times as much memory as the rest of this process.
    tower.use_plain_kernel(True)
    content: bytes = resolve_name(f"teeter.printing.{maker}")(*arguments)
    return content


def _load(needs: str | None) -> None:
    """Loads compiled code before the search takes a core, since loading cannot give way."""
    if needs and needs not in _loaded:
        with _loading:
            _LOADERS[needs]()
            _loaded.add(needs)
