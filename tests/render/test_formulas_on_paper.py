"""In the PDF a formula holds text at its own place, and lines break around it as at a word."""

import shutil
import subprocess

import pdfplumber
import pypdfium2
import pytest
from pdfminer.high_level import extract_text

from tests.support import lacking, pdf_text, run_process, unpacked, write

PROSE = r"""---
title: Title
solutions: shown
---

Their mean, $F_1 = \frac{2PR}{P+R}$, is $\textcolor{red}{0.4321}$ here.[^note]

Before.

$$ \cancel{y} + \mathcal{N} = 0.6779 $$ {#eq-a}

After. Fill in $3 + \phantom{7391975} = x$.

## Heading $x_i = 1111$

| A | B |
|---|---|
| $2^{2222}$ | $\begin{pmatrix} 3300 & 1 & 1 \\ 1 & 1 & 1 \\ 1 & 1 & 1 \end{pmatrix}$ |

: Caption $\sqrt{4444}$ {#tbl-a}

::: {#exr-a}
Question

::: {.solution}
It is $\frac{5555}{7}$.
:::
:::

[^note]: Note $\bar{x} = 6666$.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formulas")
    source = write(folder / "h/en.md", PROSE).parent
    done = run_process("build", source, "--out", folder / "out", "--format", "pdf")
    assert done.status == 0, done.err
    return folder / "out"


def poppler(folder):
    if not shutil.which("pdftotext"):
        lacking("pdftotext")
    return subprocess.check_output(["pdftotext", folder / "report.pdf", "-"], encoding="utf-8")


def pdfium(folder):
    pages = pypdfium2.PdfDocument(folder / "report.pdf")
    return " ".join(page.get_textpage().get_text_range() for page in pages)


def pdfminer(folder):
    return extract_text(folder / "report.pdf")


@pytest.mark.parametrize("reader", [pdf_text, poppler, pdfium, pdfminer])
def test_every_formula_is_read_in_its_place(built, reader):
    text = " ".join(reader(built).split())
    assert "Their mean, F₁ = 2PR / (P + R), is 0.4321 here." in text
    assert text.index("Before.") < text.index("𝒩 = 0.6779") < text.index("After.")
    for passage in ("Heading xᵢ = 1111", "2^2222", "3300", "Caption √4444", "It is 5555/7."):
        assert passage in text
    assert "= 6666" in text
    assert text.count("0.4321") == 1


def test_a_blanks_answer_is_not_in_the_pdf(built):
    assert "Fill in 3 + □ = x." in pdf_text(built)
    assert not any(b"7391975" in part for part in unpacked(built))


def test_a_number_is_found_where_it_is_painted(built):
    page = pypdfium2.PdfDocument(built / "report.pdf")[0]
    text = page.get_textpage()
    text.count_rects(*text.search("0.4321").get_next())
    left, bottom, right, top = text.get_rect(0)
    pixels = page.render(1, rev_byteorder=True).to_numpy().astype(int)
    rows, columns = (pixels[..., 0] - pixels[..., 2] > 100).nonzero()  # the red ones
    assert (columns.min(), columns.max()) == pytest.approx((left, right), abs=3)
    assert bottom <= page.get_height() - rows.max() < page.get_height() - rows.min() <= top


@pytest.mark.parametrize("ending", ["$x+y$", "$x+y$’nin,", "$x+y$inci", "*text*"])
def test_a_line_that_text_just_fills_breaks_as_any_other(notes, ending):
    # Each step is narrower than a space, so one of them leaves room for all but the last space.
    starts = [f"First {'word ' * 14}{'i' * (n // 2)}{'.' * (n % 2)}a" for n in range(50)]
    assert notes("\n\n".join(f"{s} {ending} end" for s in starts), formats="pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        lines = [line for page in pdf.pages for line in page.extract_text().splitlines()]
    first_lines = [line for line in lines if line.startswith("First")]
    assert len(first_lines) == len(starts)
    assert min(line.count("word") for line in first_lines) == 14
    assert any(not line.endswith(("a", "word")) for line in first_lines)
    assert any(line.endswith(" word") for line in first_lines)
    assert not any(line.startswith(("’", ",", "inci")) for line in lines)
