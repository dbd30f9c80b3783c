"""Timing commands, and holding ratios to their targets."""

import argparse
import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
OLCUT = [sys.executable, ROOT / "build.py"]


class AtLeast(int):
    """A target that a figure must reach. Any other is one that it must not pass."""


def seconds(command):
    start = time.perf_counter()
    done = subprocess.run(command, check=False, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - start


def megabytes(command, pause=0.01):
    """The peak of the whole process tree, with pages that workers share counted once."""
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            tree = [p.memory_full_info() for p in (process, *process.children(recursive=True))]
            peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in tree))
        except psutil.Error:
            continue  # a worker ended while it was being read
        time.sleep(pause)
    assert process.returncode == 0
    return peak / 1e6


def medians(commands, rounds):
    """Commands take turns, so that a slow minute hits them all alike."""
    times = [{key: seconds(command) for key, command in commands.items()} for _ in range(rounds)]
    return {key: statistics.median(run[key] for run in times) for key in commands}


def run(benchmark):
    """`benchmark(folder, rounds)` gives seconds, megabytes and targets. Exits 1 on a miss."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--rounds", type=int, default=5)
    # As an installation has it, even where Python is told to write no bytecode.
    for package in ("olcut", "report"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        took, memory, targets = benchmark(Path(name), parser.parse_args().rounds)
    for key, value in took.items():
        print(f"{key:24}{value:7.2f} s" + (f"{memory[key]:7.0f} MB" if key in memory else ""))
    for what, value, limit in targets:
        bound = "at least" if isinstance(limit, AtLeast) else "at most"
        print(
            f"{what:42}{value:8.2f}  {bound} {limit:<5}{'MISSED' if _misses(value, limit) else ''}"
        )
    sys.exit(any(_misses(value, limit) for _, value, limit in targets))


def _misses(value, limit):
    return value < limit if isinstance(limit, AtLeast) else value > limit
