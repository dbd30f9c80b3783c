"""What a class's sheets share to save time changes none of them. A long build shows progress."""

import contextlib
import os
import pty
import subprocess
from pathlib import Path

import pytest

from report.support import pool
from report.support.workers import WorkerDied
from tests.benchmarks.midterm import write_midterm
from tests.support import COMMAND, edition_text, page_in, write

CLAIM = '\n{% claim "spread" spread > 0 %}A{% endclaim %} {{ marks[0] }} $x^2$\n'


def tree(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def test_a_rehearsal_changes_no_byte(olcut, monkeypatch):
    for page in write_midterm(Path("h")).glob("*.md"):
        write(page, page.read_text(encoding="utf-8") + CLAIM)
    words = ["build", "h", "--variants", 3, "--format", "html"]
    assert olcut(*words, "--out", "short", "--key", "short-key").status == 0
    monkeypatch.setattr("report.output.sheets.rehearse_handout", lambda *_: None)
    assert olcut(*words, "--out", "long", "--key", "long-key").status == 0
    assert tree("short") == tree("long")
    assert tree("short-key") == tree("long-key")


def test_prose_that_a_sheets_code_writes_is_not_taken_from_the_rehearsal(olcut):
    write("h/en.md", "---\ntitle: T\n---\n{{< include _own.md >}}\n")
    write("h/_own.md", "Written for nobody.\n")
    code = """
from pathlib import Path
from olcut import Handout

def handout(variant):
    Path(__file__).with_name("_own.md").write_text(f"Written for {'abc'[int(variant.id) - 1]}.")
    return Handout()
"""
    write("h/handout.py", code)
    assert olcut("build", "h", "--variants", 3, "--format", "html").status == 0
    for number, letter in enumerate("abc", start=1):
        assert f"Written for {letter}." in edition_text(page_in(f"out/{number}"), "en")


@pytest.fixture
def in_pool(monkeypatch):
    monkeypatch.setattr(pool, "workers_are_enabled", lambda: True)
    monkeypatch.setattr(pool, "_MOST_ITEMS", 5)

    def results(function, items):
        return list(pool.pooled_map(function, items, lambda n: n // 20, contextlib.nullcontext))

    return results


def test_a_pools_worker_takes_a_few_items_of_one_kind_and_their_order_is_kept(in_pool):
    results = in_pool(lambda n: (n, os.getpid()), range(40))
    assert [n for n, _ in results] == list(range(40))
    taken = [[n for n, own in results if own == worker] for worker in {own for _, own in results}]
    assert max(map(len, taken)) == 5
    assert all(items[0] // 20 == items[-1] // 20 for items in taken)


@pytest.mark.parametrize(
    ("fail", "error"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: os._exit(3), WorkerDied)]
)
def test_a_failure_in_a_pool_is_raised(in_pool, fail, error):
    with pytest.raises(error):
        in_pool(lambda n: fail() if n == 3 else n, range(12))


def test_each_long_stage_of_a_class_counts_on_a_terminal(tmp_path):
    write(tmp_path / "c/course.yml", "title: Course\nhandouts: [week]\n")
    write(tmp_path / "c/week/en.md", "---\ntitle: T\n---\n{{ variant.random.randrange(999) }}\n")
    words = ["build", "c", "--variants", "10", "--key", "key", "--format", "html,pdf,print"]
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([*COMMAND, *words], stderr=terminal, cwd=tmp_path) as build:
        os.close(terminal)
        with os.fdopen(screen, "rb", 0) as reader, contextlib.suppress(OSError):  # at its end
            while piece := reader.read(4096):
                shown += piece
    assert build.returncode == 0
    stages = ["Building", "Linking the handouts", "Making the course's index"]
    for stage in (*stages, "Binding the course's PDFs", "Binding print/keys.pdf"):
        assert f"{stage}: 7 of 10".encode() in shown
    assert b"Writing the files: 7 of" in shown
