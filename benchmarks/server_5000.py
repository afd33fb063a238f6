"""The `server` benchmark at 5,000 tables. Its only target is that no move fails."""

from benchmarks.server import compare, report


def measure(seed: int) -> dict[str, object]:
    figures = compare(seed, {5000: 3})
    return report(figures, figures["errors"] == 0)
