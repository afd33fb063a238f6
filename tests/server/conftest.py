from functools import partial

import httpx
import pytest

from teeter.server.db.engine import open_database
from tests.server.client import PATIENCE, Sitting


@pytest.fixture
def http(each_server):
    with httpx.Client(base_url=each_server.url, timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture
def sit(http):
    return partial(Sitting, http)


@pytest.fixture
def engine(location):
    with open_database(location) as opened:
        yield opened
