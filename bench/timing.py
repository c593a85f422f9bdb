"""Times processes and calls."""

import itertools
import os
import time
from collections.abc import Callable


def run_process(argv: list[str]) -> None:
    """Spawns directly, because subprocess's own work is as long as a small compile."""
    _, status = os.waitpid(os.posix_spawn(argv[0], argv, {}), 0)
    if status:
        raise SystemExit(f"failed: {' '.join(argv)}")


def best_milliseconds(actions: list[Callable[[], object]], runs: int) -> list[float]:
    """The actions take turns, so that a change in the machine's load reaches them all."""
    best = [float("inf")] * len(actions)
    for _, (side, action) in itertools.product(range(runs), enumerate(actions)):
        start = time.perf_counter()
        action()
        best[side] = min(best[side], 1000 * (time.perf_counter() - start))
    return best
