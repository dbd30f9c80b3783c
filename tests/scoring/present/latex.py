"""Compiling a paper, and reading what came of it."""

import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from tests.support import lacking, write

ENGLISH, TURKISH = r"\usepackage[english]{babel}", r"\usepackage[turkish]{babel}"


class Paper(NamedTuple):
    status: int
    log: str
    pdf: Path

    @property
    def text(self):
        return " ".join(" ".join(p.extract_text() for p in PdfReader(self.pdf).pages).split())

    @property
    def letters(self):
        """The text without spaces, which a PDF does not keep exactly."""
        return self.text.replace(" ", "")

    @property
    def errors(self):
        return re.findall(r"^! (.*)", self.log, re.MULTILINE)

    @property
    def smallest_type(self):
        """In TeX's points."""
        sizes = []

        def note(text, matrix, _, __, size):
            if text.strip():
                sizes.append(size * matrix[0] * 72.27 / 72)

        for page in PdfReader(self.pdf).pages:
            page.extract_text(visitor_text=note)
        return round(min(sizes), 1)


def run_latex(engine="pdflatex", passes=1):
    """Compile `paper.tex` as an editor does, without stopping at an error."""
    if engine == "pdflatex" and not shutil.which(engine):
        lacking(engine)
    if not shutil.which(engine) or (engine == "lualatex" and not _has("luaotfload.sty")):
        pytest.skip(f"{engine} is not installed")
    command = [engine, "-interaction=nonstopmode", "-cnf-line=max_print_line=9999", "paper"]
    for _ in range(passes):
        done = subprocess.run(command, capture_output=True)
    return Paper(done.returncode, done.stdout.decode(errors="replace"), Path("paper.pdf"))


def compiled(body, preamble="", *, options="", engine="pdflatex", passes=1):
    """Return a new article with this body, whether or not it has errors."""
    if "turkish" in preamble and shutil.which("kpsewhich") and not _has("turkish.ldf"):
        lacking("babel's Turkish")
    for leftover in Path().glob("paper.*"):
        leftover.unlink()
    start = rf"\documentclass[{options}]{{article}}"
    write("paper.tex", "\n".join([start, preamble, r"\begin{document}", body, r"\end{document}"]))
    return run_latex(engine, passes)


def sound(*arguments, **options):
    """Return an article that must compile without an error."""
    paper = compiled(*arguments, **options)
    assert paper.errors == []
    assert paper.status == 0
    return paper


def _has(file):
    return subprocess.run(["kpsewhich", file], capture_output=True).returncode == 0
