"""A small exam's key, and marking against it."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.support import run_process, write

HANDOUT = """
import olcut
def handout(variant):
    trend = {"tr": "azalır", "en": "falls"}
    return olcut.Handout(values={"mean": 60.44 + len(variant.id), "trend": trend})
"""
PROSE = """---
title: T
---
::: {#exr-mean points=10}
Given {{ variant.seed }}:

(a) the mean,
(b) the sum,
(c) the share.

::: {.solution}
(a) {% answer mean | number(1), tolerance=0.1 %}
(b) {% answer 1234 %}
(c) {% answer 0.654 | percent %}
:::
:::

::: {#exr-robust points=2 shuffle=false}
Which?

- [x] The median
- [ ] The mean
- [x] The mode
:::

::: {#exr-trend points=1}
And then?

::: {.solution}
It {% answer trend %}.
:::
:::
"""


@pytest.fixture(scope="session")
def built_exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    write(folder / "h/handout.py", HANDOUT)
    for language in ("tr", "en"):
        write(folder / f"h/{language}.md", PROSE)
    write(folder / "roster.csv", "id\n007\n20271\nışık-3\n")
    options = "--roster", "roster.csv", "--key", "key", "--format", "html", "--quiet"
    assert run_process("build", "h", *options, cwd=folder) == (0, "", "")
    return folder


@pytest.fixture
def exam(built_exam, olcut):
    """The exam's `out` and `key`, in the working folder. The means are 63.44, 65.44 and 66.44."""
    shutil.copytree(built_exam, ".", dirs_exist_ok=True)


@pytest.fixture
def mark(olcut):
    """Marks a file, or a CSV file's content."""

    def run(responses, *options):
        path = responses if isinstance(responses, Path) else write("responses.csv", responses)
        return olcut("mark", path, *options)

    return run


@pytest.fixture
def marks(mark):
    """The rows of `marks.csv` for these responses, by id, each less its id."""

    def run(responses, *options):
        done = mark(responses, *options)
        assert done.status == 0, done.err
        with Path("marks/marks.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row.pop("id"): row for row in csv.DictReader(file)}

    return run
