"""Timing commands, and holding ratios to their targets."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
OLCUT = [sys.executable, ROOT / "build.py"]


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def megabytes(command):
    """The peak of the whole process tree, with pages that workers share counted once."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        try:
            tree = [p.memory_full_info() for p in (process, *process.children(recursive=True))]
            peak = max(peak, sum(getattr(memory, "pss", memory.rss) for memory in tree))
        except psutil.Error:
            continue  # a worker ended while it was being read
        time.sleep(0.01)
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
    with tempfile.TemporaryDirectory() as name:
        took, memory, targets = benchmark(Path(name), parser.parse_args().rounds)
    for key, value in took.items():
        print(f"{key:24}{value:7.2f} s" + (f"{memory[key]:7.0f} MB" if key in memory else ""))
    for what, value, limit in targets:
        print(f"{what:42}{value:8.2f}  at most {limit:<5}{'' if value <= limit else 'MISSED'}")
    sys.exit(any(value > limit for _, value, limit in targets))
