"""What the Python benchmarks share."""

import time
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def publish(name: str, table: str, docs: Path | None) -> None:
    """Prints a table, and with `docs` rewrites it between that page's markers."""
    print(table, flush=True)
    if docs:
        marker = f"<!-- {name} table -->\n"
        before, _, after = docs.read_text().split(marker)
        docs.write_text(before + marker + table + marker + after)


def timed(work: Callable[[], T], runs: int = 3) -> tuple[float, T]:
    """The least of several runs, or one run if it is long."""
    best = inf
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if best > 20:
            break
    return best, result
