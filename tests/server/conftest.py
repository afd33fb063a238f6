from functools import partial

import httpx
import pytest

from tests.server.client import PATIENCE, Sitting


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture
def sit(http):
    return partial(Sitting, http)
