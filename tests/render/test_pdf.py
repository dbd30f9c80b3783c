"""Each short cut on the way to the PDF, against WeasyPrint's own long way."""

import contextlib
import shutil
from pathlib import Path
from xml.etree.ElementTree import tostring

import pdfplumber
import pikepdf
import pypdfium2
import pytest
import tinyhtml5
from matplotlib.figure import Figure
from pypdf import PdfReader

from report.language.formats import Language
from report.output.drawing import run_figure
from report.render.drawings import drawing_image
from report.render.edition import FormulaInset
from report.render.maths import draw_formula
from report.render.pdf.document import Manuscript, render_pdf
from report.render.pdf.outlines import is_plain
from report.render.pdf.quick_tokens import QuickTokenizer
from report.support.errors import BuildError
from report.support.resources import data_uri
from tests.benchmarks.midterm import write_midterm
from tests.support import ROOT, cell, files_in, write

FORMULAS = (ROOT / "tests/prose/maths/formulas.txt").read_text(encoding="utf-8").splitlines()


def pictures(data, scale=1.0):
    pages = pypdfium2.PdfDocument(data)
    return [page.render(scale).to_numpy().astype(int) for page in pages]


def unlike_pixels(first, second, scale=1.0):
    pairs = zip(pictures(first, scale), pictures(second, scale), strict=True)
    return sum(int((abs(one - other) > 64).sum()) for one, other in pairs)


def pdf_of(body, formulas=()):
    return render_pdf([Manuscript(f'<html lang="en"><title>T</title>{body}', formulas)], {}).data


@pytest.mark.parametrize("document", ["lesson", "constructs"])
def test_qpdf_finds_nothing_to_repair(request, document):
    with pikepdf.open(request.getfixturevalue(document) / "report.pdf") as pdf:
        assert pdf.check_pdf_syntax() == []


def test_painted_formulas_look_like_their_svg():
    others = [r"\cancel{x}", r"\color{red}{y}", "+".join("abcdefghijklmnopqrst")]
    insets = [FormulaInset(draw_formula(t, "en", True), "#00629b") for t in FORMULAS + others]
    body = "".join(f"<p>{inset.outline.image(inset.colour)} text" for inset in insets)
    assert sum(is_plain(inset.outline) for inset in insets) == len(insets) - 2
    assert unlike_pixels(pdf_of(body, insets), pdf_of(body), scale=2) == 0


def test_a_lightened_figure_looks_like_matplotlibs_own():
    def figure(_):
        made = Figure()
        left, right = made.subplots(1, 2)
        left.bar(["a", '<g> style="b"'], [1, 2], hatch="//", alpha=0.5, label="A & B")
        left.plot([0, 1], [2, 0], "o--")
        left.legend()
        left.set_ylabel("two\nlines")
        right.imshow([[1, 2], [3, 4]])
        right.scatter([0, 1], [0, 1], c=[0, 1])
        return made

    drawing = run_figure(figure, Language("en"), "salt")
    own = f'<img alt="A" src="{data_uri("image/svg+xml", drawing.svg.encode())}">'
    assert unlike_pixels(pdf_of(drawing_image(drawing, "A")), pdf_of(own), scale=2) == 0


def test_a_figures_symbols_come_from_the_bundled_font(notes):
    code = "from matplotlib import pyplot\npyplot.title('∀');"
    assert notes(cell(code, echo="false", fig_alt="A"), formats="pdf") == (0, "", "")
    fonts = PdfReader("out/report.pdf").pages[0]["/Resources"]["/Font"].values()
    assert any("Symbols" in font.get_object()["/BaseFont"] for font in fonts)


def test_a_drawing_that_the_pdf_cannot_show_is_named_and_moves_nothing(notes):
    shape = '<rect width="calc(100% - 2px)" height="9"/>'
    write("h/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{shape}</svg>')
    done = notes(
        "Before.\n\n![A small square](a.svg){fig-alt='Its words'}\n\nAfter.", formats="pdf"
    )
    assert done.status == 0
    assert done.err.count("en.md:7: a.svg cannot be drawn in the PDF") == 1
    with pdfplumber.open("out/report.pdf") as pdf:
        lines = pdf.pages[0].extract_text().splitlines()
    gap = "Only the web page can show this picture: Its words"
    assert lines[1:-1] == ["Before.", gap, "A small square", "After."]


def test_only_the_bundled_fonts_are_read_from_the_disk(tmp_path):
    secret = write(tmp_path / "a.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    with pytest.raises(BuildError, match="outside itself"):
        pdf_of(f'<img alt="A" src="{secret.as_uri()}">')


@pytest.mark.parametrize("source", [["h"], ["--draws", 0]], ids=["notes", "lesson"])
def test_the_shortcuts_change_no_byte(olcut, monkeypatch, source):
    shutil.copytree(ROOT / "tests/prose/fixtures/folder", "h")
    shutil.copy(ROOT / "tests/prose/fixtures/every-construct-tr.md", "h/tr.md")
    words = ["build", *source, "--lang", "tr", "--format", "pdf"]
    assert olcut(*words, "--out", "short").status == 0
    monkeypatch.setattr("report.render.pdf.shortcuts.shortcuts", contextlib.nullcontext)
    assert olcut(*words, "--out", "long").status == 0
    assert files_in("short") == files_in("long")


def test_a_sheet_takes_nothing_from_those_that_were_laid_out_before_it(olcut, monkeypatch, caplog):
    """Each has letters of its own, a raised accent, a letter that no font has, and an emoji."""
    words = ["Qq x\u0323\u0301 ~~Zz~~", "Ωω ﬁ \u0f3a", "Жж \u0f3b 🎲", "Ξξ \u0f3b \u0f3a"]
    page = write_midterm(Path("h")) / "en.md"
    own = cell(f"own = {words}[int(variant.id) - 1]", include="false")
    own += "\n{{ own | safe }}\n\n# {{ own | safe }}\n"
    write(page, f"{page.read_text(encoding='utf-8')}\n{own}")
    Path("h/tr.md").unlink()
    monkeypatch.setattr("report.support.pool.workers_are_enabled", lambda: False)
    options = ["build", "h", "--variants", 4, "--format", "pdf"]
    assert olcut(*options, "--out", "short", "--key", "short-key").status == 0
    monkeypatch.setattr("report.render.pdf.shortcuts.shortcuts", contextlib.nullcontext)
    monkeypatch.setattr("report.output.sheets.kept_styles", contextlib.nullcontext)
    assert olcut(*options, "--out", "long", "--key", "long-key").status == 0
    caplog.clear()  # of the letters that no font has
    for number in range(1, 5):
        assert files_in(f"short/{number}") == files_in(f"long/{number}")
        assert files_in(f"short-key/{number}") == files_in(f"long-key/{number}")


@pytest.mark.parametrize(
    "html",
    [
        '<p class="a" id="b">One<p title="x &amp; <y>" class="a" class="b">Two</b></P>',
        '<table><tr><td a="">1<td hidden>2</table><br/><img alt="a\r\nb\0"><h1  id="a">< a <',
        '<title><b></title><style>a<b>{}</style><pre>\n<i>a</pre><svg viewbox="1"><a-b></svg>',
        '<i title="long">a</i>' * 1500,  # some tags lie across the pieces that the parser reads
    ],
    ids=["plain", "odd", "raw", "long"],
)
def test_tags_are_read_as_the_parser_reads_them(monkeypatch, html):
    long_way = tostring(tinyhtml5.parse(html))
    monkeypatch.setattr("tinyhtml5.parser.HTMLTokenizer", QuickTokenizer)
    assert tostring(tinyhtml5.parse(html)) == long_way
