"""Quarto itself says which files a project has, and which blocks a profile shows."""

import itertools
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from report.handout.course import course_at
from tests.handout.projects import build, project
from tests.support import page_in, pdf_text, quarto_or_skip, text_of, write

RENDER = """
project:
  output-dir: site
  render:
    - "*.qmd"
    - labs
    - /notes/w[12].md
    - "extra/{a,b}.md"
    - _hidden.qmd
    - "!exam.qmd"
    - "!private/"
    - README.md
    - "!*-key.*"
"""
FILES = (
    *("a.qmd", "b.md", "deep/er/c.qmd", "exam.qmd", "deep/exam.qmd", "private/d.qmd"),
    *("deep/private/e.qmd", "labs/f.md", "labs/g/h.md", "labs/README.md", "f-key.qmd", "README.md"),
    *("notes/w1.md", "notes/w3.md", "extra/b.md", "extra/i.md", "deep/labs/j.md", "site/k.qmd"),
    *("_hidden.qmd", "_parts/l.qmd", ".m.qmd", "venv/n.qmd", "çıkarım 1.qmd"),
)
CONDITIONS = (
    *('when-profile="a"', 'unless-profile="a"', 'when-profile="b" when-profile="x"'),
    *('when-profile="x" unless-profile="b"', 'when-profile="a" when-format="html"'),
    *('unless-profile="b" unless-format="pdf"', 'when-meta="key"', 'unless-meta="deep.flag"'),
    'when-format="latex" when-meta="key" when-profile="b"',
)


@pytest.fixture
def quarto(tmp_path, monkeypatch):
    program = quarto_or_skip()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("QUARTO_PROFILE", raising=False)

    def run(*words):
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        done = subprocess.run([program, *words], capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_render_finds_the_same_files(quarto):
    project(RENDER, *FILES)
    theirs = json.loads(quarto("inspect", "p"))["files"]["input"]
    ours = course_at(Path("p")).handouts.values()
    assert len(theirs) > 5
    assert {path.resolve() for path in ours} == {Path("p", name).resolve() for name in theirs}


@pytest.mark.parametrize("options", [[], ["--profile", "b"]])
def test_a_profile_shows_the_same_blocks_on_the_page_and_on_paper(quarto, olcut, options):
    cases = enumerate(itertools.product(("visible", "hidden"), CONDITIONS))
    blocks = (f"::: {{.content-{kind} {given}}}\nblock{n}\n:::\n" for n, (kind, given) in cases)
    settings = "profile: {default: a, group: [[x, y]]}\nkey: false\ndeep: {flag: true}"
    formats = "\nformat: {html: {minimal: true}, latex: default}"
    project(settings + formats, a="# A\n\n" + "\n".join(blocks))
    write("p/_quarto-b.yml", "key: true\ndeep: {flag: false}")
    build(olcut, *options, source="p/a.qmd", formats="html,pdf")
    quarto("render", "p/a.qmd", *options)

    def shown(text):
        return re.findall(r"block[0-9]+", text)

    assert 0 < len(shown(pdf_text())) < 2 * len(CONDITIONS)
    assert shown(pdf_text()) == shown(Path("p/a.tex").read_text())
    assert shown(text_of(page_in().main)) == shown(Path("p/a.html").read_text())
