"""`python -m benchmarks NAME [--seed S] [--json]`."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path


def names() -> list[str]:
    # Read rather than imported, so that one benchmark does not need another's dependencies.
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    return [module.stem for module in modules if "\ndef measure(" in module.read_text(encoding="utf-8")]


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description="Run a benchmark. Exits with 1 if it misses its mark.")
    parser.add_argument("name", choices=names())
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true", help="print the figures as one line of JSON")
    arguments = parser.parse_args()
    figures = import_module(f"benchmarks.{arguments.name}").measure(arguments.seed)
    if arguments.json:
        print(json.dumps(figures))
    else:
        width = max(map(len, figures))
        for key, value in figures.items():
            print(f"{key:{width}}  {value}")
    return 0 if figures["met"] else 1


if __name__ == "__main__":
    sys.exit(main())
