"""The `server` benchmark at 5,000 tables: at a pace that one process can hold, and then at the usual one."""

from benchmarks.server import Stage, compare, report


def measure(seed: int) -> dict[str, object]:
    # With the relay's tables too, the players would need over 20,000 open files.
    usual = Stage(5000, 1, with_relay=False)
    figures = compare(seed, {"slow": usual._replace(beat=30), "usual": usual})
    return report(figures, figures["slow_failed"] == 0)
