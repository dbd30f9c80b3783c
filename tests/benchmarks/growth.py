"""Measure whether time is linear in a file's size: python -m tests.benchmarks.growth"""

from collections.abc import Callable
from typing import NamedTuple

from tests.benchmarks.measure import OLCUT, medians, run

FACTOR = 10
LIMIT = 12


class Shape(NamedTuple):
    """One way for a file to be large: `write(size)` returns its prose."""

    write: Callable[[int], str]
    small_size: int


def paragraphs(count):
    return "".join(f"Paragraph {n} has *some* words and `code`.\n\n" for n in range(count))


def one_paragraph(lines):
    return "".join(f"line {n} goes *on* with `code` and\n" for n in range(lines))


def list_items(count):
    return "".join(f"1. Item {n}\n   - with a *point* below it\n" for n in range(count))


def solutions(count):
    exercise = "::: {{#exr-e{n}}}\nAsk {n}.\n\n::: {{.solution}}\nSo.\n:::\n:::\n\n"
    return "".join(exercise.format(n=n) for n in range(count))


def cell(code):
    return f"```{{python}}\n{code}\n```\n\n"


def cells(count):
    return "".join(cell(f"print({n} + 1)") for n in range(count))


def printed_line(numbers):
    return cell(f"print(list(range({numbers})))")


def printed_lines(count):
    return cell(f"for n in range({count}):\n    print('line', n)")


SHAPES = {
    "paragraphs": Shape(paragraphs, 1_000),
    "one paragraph": Shape(one_paragraph, 2_000),
    "list items": Shape(list_items, 1_000),
    "solutions": Shape(solutions, 100),
    "cells": Shape(cells, 100),
    "one printed line": Shape(printed_line, 2_500),
    "printed lines": Shape(printed_lines, 1_000),
}


def command(folder, name, prose):
    source = folder / f"{name}.md"
    source.write_text(f"---\ntitle: Notes\n---\n{prose}", encoding="utf-8")
    return [*OLCUT, "build", source, "--format", "html", "--out", folder / name]


def benchmark(folder, rounds):
    commands = {}
    for name, shape in SHAPES.items():
        commands[name] = command(folder, name, shape.write(shape.small_size))
        large = f"{name} x{FACTOR}"
        commands[large] = command(folder, large, shape.write(shape.small_size * FACTOR))
    took = medians(commands, rounds)
    targets = [
        (f"ten times the size: {name}", took[f"{name} x{FACTOR}"] / took[name], LIMIT)
        for name in SHAPES
    ]
    return took, {}, targets


if __name__ == "__main__":
    run(benchmark)
