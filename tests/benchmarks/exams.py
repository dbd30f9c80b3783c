"""Measure a class's exams against their targets: python -m tests.benchmarks.exams"""

import shutil

from report.support.resources import TEMPLATES
from tests.benchmarks.measure import OLCUT, medians, megabytes, run
from tests.benchmarks.midterm import write_midterm

CLASS, LARGE_CLASS = 30, 300


def build(exam, *options):
    name = f"{exam} {' '.join(options)}"
    return [*OLCUT, "build", exam, *options, "--out", f"{name} out", "--key", f"{name} key"]


def benchmark(folder, rounds):
    plain = write_midterm(folder / "plain")
    plotted = write_midterm(folder / "plotted", with_figure=True)
    short = shutil.copytree(TEMPLATES / "course" / "exam", folder / "short")
    commands = {
        "one, short": build(short),
        "class, short": build(short, "--variants", str(CLASS)),
        "one": build(plain),
        "class": build(plain, "--variants", str(CLASS)),
        "one, figure": build(plotted),
        "class, figure": build(plotted, "--variants", str(CLASS)),
        "class, print": build(plain, "--variants", str(CLASS), "--format", "print"),
        "large class, print": build(plain, "--variants", str(LARGE_CLASS), "--format", "print"),
    }
    took = medians(commands, rounds)
    # Sampling takes a core's time, and this build holds its memory for long.
    memory = {"large class, print": megabytes(commands["large class, print"], pause=0.2)}

    targets = [
        (f"{CLASS} short exams with keys / one", took["class, short"] / took["one, short"], 5),
        (f"{CLASS} midterms with keys / one", took["class"] / took["one"], 5),
        ("the same, with a figure", took["class, figure"] / took["one, figure"], 5),
        ("ten times the students, print", took["large class, print"] / took["class, print"], 12),
        (f"{LARGE_CLASS} students, print, MB", memory["large class, print"], 1000),
    ]
    return took, memory, targets


if __name__ == "__main__":
    run(benchmark)
