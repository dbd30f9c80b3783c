"""Measure whole courses against their targets: python -m tests.benchmarks.courses"""

import shutil
import sys

from tests.benchmarks.book import write_book
from tests.benchmarks.handout import write_course
from tests.benchmarks.measure import OLCUT, AtLeast, medians, megabytes, run, seconds
from tests.support import cell, write

FEW_WEEKS, MANY_WEEKS = 5, 50
SECTIONS_A_WEEK = 2
CLASS_WEEKS, STUDENTS = 3, 10
_COUNT_RUN = "with open('runs', 'a') as log:\n    log.write('x')"


def build(course, *options):
    return [*OLCUT, "build", course, *options, "--out", f"{course} {' '.join(options)} out"]


def book_commands(folder):
    """Each program gets a copy of its own, since Quarto writes into the project."""
    if not (quarto := shutil.which("quarto")):
        sys.exit("This benchmark needs `quarto` on the PATH.")
    render = [quarto, "render", write_book(folder / "quarto"), "--to", "html"]
    seconds(render)  # so that its compiled themes are in its cache
    return {"book": build(write_book(folder / "book"), "--format", "html"), "quarto": render}


def growth_commands(folder):
    commands = {}
    for weeks in (FEW_WEEKS, MANY_WEEKS):
        course = write_course(folder / f"{weeks} weeks", weeks, SECTIONS_A_WEEK)
        commands[f"{weeks} weeks, html"] = build(course, "--format", "html")
        commands[f"{weeks} weeks, pdf"] = build(course)
    return commands


def class_command(course, code):
    """Return the command for a class's sheets, of weeks that end in a hidden cell of this code."""
    for page in write_course(course, CLASS_WEEKS, SECTIONS_A_WEEK).glob("*/*.md"):
        write(page, f"{page.read_text(encoding='utf-8')}\n{cell(code, include='false')}")
    return build(course, "--variants", str(STUDENTS))


def benchmark(folder, rounds):
    growing = growth_commands(folder)
    commands = {
        **book_commands(folder),
        **growing,
        "class, fixed": class_command(folder / "fixed", _COUNT_RUN),
        "class, drawn": class_command(folder / "drawn", "n = variant.random.random()"),
    }
    took = medians(commands, rounds)
    memory = {key: megabytes(command) for key, command in growing.items()}
    runs = len((folder / "fixed/week1/runs").read_text()) / rounds
    targets = [
        ("Quarto / the book", took["quarto"] / took["book"], AtLeast(6)),
        (f"runs of a fixed week for {STUDENTS} students", runs, 2),
        ("fixed weeks / drawn weeks", took["class, fixed"] / took["class, drawn"], 0.7),
    ]
    for kind in ("html", "pdf"):
        few, many = f"{FEW_WEEKS} weeks, {kind}", f"{MANY_WEEKS} weeks, {kind}"
        targets.append((f"ten times the weeks, {kind}", took[many] / took[few], 12))
        targets.append((f"ten times the weeks, {kind}, memory", memory[many] / memory[few], 1.2))
    return took, memory, targets


if __name__ == "__main__":
    run(benchmark)
