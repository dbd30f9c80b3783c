"""The shell recipes of docs/ci.md, run as GitHub Actions runs a step."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, conll, write

RECIPES = re.findall(
    "```sh\n(.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"), re.DOTALL
)


@pytest.fixture
def steps(olcut):
    """Runs the recipes that hold a word. Gives the exit status and the job's summary."""
    Path(".venv").symlink_to(sys.prefix)

    def run(word):
        script = "".join(recipe for recipe in RECIPES if word in recipe)
        environment = os.environ | {"GITHUB_STEP_SUMMARY": str(write("summary", "").resolve())}
        done = subprocess.run(["bash", "-e", "-c", script], env=environment)
        return done.returncode, Path("summary").read_text(encoding="utf-8")

    return run


def test_a_handout_with_and_without_a_base(olcut, steps):
    write("handout/handout.py", "from olcut import Handout\nhandout = Handout()")
    write("handout/en.md", "# Title")
    status, summary = steps("handout ")
    assert status == 0
    assert "nothing to compare" in summary
    shutil.copytree("handout", "base/handout")
    assert steps("handout ") == (
        0,
        "No change in prose, scores, rankings, claims, values or settings.\n",
    )


def test_a_course_keeps_its_key_out_of_what_is_published(olcut, steps, monkeypatch, tmp_path):
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path / "runner"))
    olcut("new", "course", "--course")
    shutil.copytree("course", "base/course")
    assert steps("course ") == (
        0,
        "No change in prose, scores, rankings, claims, values or settings.\n",
    )
    assert (tmp_path / "runner/key/answers.csv").exists()
    assert [path for path in Path("out").rglob("*.html") if b"both ends" in path.read_bytes()] == []


def test_a_tagger_with_and_without_a_base(steps):
    write("test.conll", conll("B-X O | B-X"))
    write("predict.py", f"print({conll('B-X O | O')!r})")
    status, summary = steps("predict.py")
    assert status == 0
    assert "nothing to compare" in summary
    write("base/predict.py", "print(open('test.conll').read())")
    shutil.copy("test.conll", "base")
    status, summary = steps("predict.py")
    assert status == 1
    assert "Scores that moved" in summary
