"""The `server` benchmark on PostgreSQL with two processes. Its only target is that no move fails."""

from benchmarks.server import Stage, compare, report
from tests.servers import Postgres


def measure(seed: int) -> dict[str, object]:
    with Postgres() as cluster:
        figures = compare(seed, {"250": Stage(250, 2), "1000": Stage(1000, 1)}, cluster.new_database(), processes=2)
    return report(figures, figures["errors"] == 0)
