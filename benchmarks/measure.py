"""Clocks, and the table that the benchmarks print."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory()
FOLDER = Path(SCRATCH.name)


def data() -> Path:
    if not os.environ.get("DARKHORSE_DATA"):
        sys.exit("Set DARKHORSE_DATA to the folder of outside data; see docs/benchmarks.md.")
    return Path(os.environ["DARKHORSE_DATA"])


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float | None = None

    def __str__(self) -> str:
        unit, scale = ("s", 1) if self.cpu >= 0.1 else ("ms", 1000)
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return f"{self.cpu * scale:.3g} CPU {unit}, {self.wall * scale:.3g} {unit} waiting{memory}"


def call(work: Callable[[], object], repeats: int = 3) -> Cost:
    """The median of several calls, after one to warm up."""
    costs = []
    for _ in range(repeats + 1):
        cpu, wall = time.process_time(), time.perf_counter()
        work()
        costs.append(Cost(time.process_time() - cpu, time.perf_counter() - wall))
    return sorted(costs[1:], key=lambda cost: cost.cpu)[repeats // 2]


# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1024)
"""


def command(*arguments: object, repeats: int = 3, **environment: str) -> Cost:
    """The median of several whole runs of the command line."""
    line = [sys.executable, "-c", _WATCHER, sys.executable, "-m", "darkhorse", *map(str, arguments)]
    runs = (subprocess.check_output(line, env=os.environ | environment) for _ in range(repeats))
    costs = [Cost(*map(float, output.split())) for output in runs]
    return sorted(costs, key=lambda cost: cost.cpu)[repeats // 2]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def run(jobs: list[Callable[[], None]]) -> None:
    """Run the jobs named on the command line, or all of them."""
    for job in jobs:
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n## {job.__name__}")
            job()
