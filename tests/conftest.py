import pytest

from tests.servers import ServerProcess


def serve(folder):
    with ServerProcess(folder) as process:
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
