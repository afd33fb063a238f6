"""A forked server with a client: these tests start a hundred servers."""

import httpx

from benchmarks.forked import FORKS, PRELOADED, ForkedServer
from tests.server.client import PATIENCE

FORKS.set_forkserver_preload([*PRELOADED, "sqlalchemy.dialects.postgresql", "tests.hosting.forked", "pytest"])


class Forked(ForkedServer):
    """`url` has no trailing slash."""

    def __init__(self, folder, **how):
        super().__init__(folder, **how)
        # No connection is kept, since the server may not be.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(timeout=PATIENCE, limits=limits, trust_env=False)

    def start(self):
        super().start()
        self.http.base_url = self.url = f"http://127.0.0.1:{self.port}"
        return self
