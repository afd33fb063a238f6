import signal

import pytest

from teeter.server.compiling.pieces import PIECES
from tests.servers import Postgres, ServerProcess

# A test is slow if it lies in one of these folders, uses one of these fixtures, or is in a file that imports one of
# these names. So the quick run needs no browser, PostgreSQL, Caddy or package registry.
SLOW_FOLDERS = {"browser", "hosting", "packaging"}
SLOW_FIXTURES = {"browser", "postgres", "own_server"}
SLOW_IMPORTS = {"sync_playwright", "Caddy", "Postgres"}
DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


def pytest_configure():
    """A script's background job ignores Ctrl-C, and every process that the tests start would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the slow tests, and puts the slow folders first so that parallel workers finish together."""
    for item in items:
        if (
            item.path.parent.name in SLOW_FOLDERS
            or SLOW_FIXTURES.intersection(item.fixturenames)
            or SLOW_IMPORTS.intersection(vars(item.module))
        ):
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


@pytest.fixture(scope="session")
def searches():
    """For a test that waits for a server's search, which would time out if the server had to compile it first."""
    for pieces in PIECES.values():
        for piece in pieces:
            piece.compile()


def serve(folder, **how):
    with ServerProcess(folder, **how) as process:
        yield process
    assert "Traceback" not in process.errors, process.errors


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One running server for all the tests that only need tables of their own."""
    yield from serve(tmp_path_factory.mktemp("server"))


@pytest.fixture
def own_server(tmp_path):
    """A running server that the test may stop, kill and start again."""
    yield from serve(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    """A running cluster. A test that stops PostgreSQL starts one of its own."""
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=DATABASES)
def location(request, tmp_path):
    """What `--db` takes, for an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "teeter.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    """Like `server`, on PostgreSQL."""
    yield from serve(tmp_path_factory.mktemp("server"), database=postgres.new_database())


@pytest.fixture(scope="session", params=DATABASES)
def each_server(request):
    """Like `server`, on each kind of database."""
    return request.getfixturevalue("server" if request.param == "sqlite" else "postgres_server")
