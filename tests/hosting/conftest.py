import itertools
from contextlib import ExitStack

import pytest

from tests.hosting.forked import Forked


@pytest.fixture
def start(tmp_path):
    """Starts servers of the test's own. Unless it makes one `faulty`, none may log a traceback."""
    numbers, sound = itertools.count(), []
    with ExitStack() as running:

        def start_one(*flags, faulty=False, **how):
            server = Forked(tmp_path / f"server{next(numbers)}", flags=flags, **how)
            running.enter_context(server)
            if not faulty:
                sound.append(server)
            return server

        yield start_one
    for server in sound:
        assert "Traceback" not in server.errors, server.errors
