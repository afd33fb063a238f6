import signal

import pytest

from teeter.bots import search
from tests.servers import Postgres, ServerProcess


def pytest_configure():
    """A script's background job ignores Ctrl-C, and every process that the tests start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def searches():
    """The searches compiled, so that no server is kept waiting for that, and none starts on it in vain."""
    for game in ("angles", "stacko"):
        search.warm_up(game)


def serve(folder, **how):
    with ServerProcess(folder, **how) as process:
        yield process
    assert "Traceback" not in process.errors, process.errors


@pytest.fixture(scope="session")
def server(tmp_path_factory, searches):
    """One running server for all the tests that only need tables of their own."""
    yield from serve(tmp_path_factory.mktemp("server"))


@pytest.fixture
def own_server(tmp_path, searches):
    """A running server that the test may stop, kill and start again."""
    yield from serve(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    """A running cluster. A test that stops PostgreSQL starts one of its own."""
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path, searches):
    """What `--db` takes, for an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "teeter.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def each_server(request, tmp_path_factory, searches):
    """Like `server`, on each kind of database."""
    if request.param == "sqlite":
        yield request.getfixturevalue("server")
    else:
        database = request.getfixturevalue("postgres").new_database()
        yield from serve(tmp_path_factory.mktemp("server"), database=database)
