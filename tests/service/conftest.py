import pytest

from teeter.service.memory import MemoryStore


@pytest.fixture(params=["memory", "sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def store(request):
    """An empty store of each kind. The service must behave the same on all of them."""
    if request.param == "memory":
        yield MemoryStore()
        return
    from teeter.server.db.engine import open_database
    from teeter.server.db.store import SqlStore

    location = "sqlite://" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    with open_database(location) as engine:
        yield SqlStore(engine)
