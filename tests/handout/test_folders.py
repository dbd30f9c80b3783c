"""A user's own handout, from `olcut new` to the page and the PDF."""

import re
import socket

import pdfplumber
import pytest
from PIL import Image

from tests.support import (
    AWKWARD_NAMES,
    ROOT,
    edition_text,
    files_in,
    page_in,
    pdf_text,
    results_in,
    table_rows,
    text_of,
    write,
)

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'


def test_a_new_handout_builds_with_everything_in_both_formats(olcut, caplog):
    assert olcut("new", "Ders Notları ığş").status == 0
    assert olcut("build", "Ders Notları ığş", "--out", "Çıktı klasörü", "--quiet") == (0, "", "")
    page, results = page_in("Çıktı klasörü"), results_in("Çıktı klasörü")
    for text in (text_of(page.main), pdf_text("Çıktı klasörü")):
        for expected in ("0,8333’tür", "0,6667’den", "Şekil", "0.8333", "def accuracy", "share of"):
            assert expected in text
    assert text_of(page.select_one('a[href="#tr-bars"]')) == "Şekil 1’de"
    assert results["values"] == {
        "questions": 12,
        "hits": 10,
        "scores": {"model": 0.8333, "baseline": 0.6667},
    }
    assert sorted(files_in("Ders Notları ığş")) == ["en.md", "handout.py", "tr.md"]
    assert caplog.messages == []


def test_new_never_overwrites(olcut):
    write("h/en.md", "mine")
    assert olcut("new", "h").status == 2
    assert files_in("h") == {"en.md": b"mine"}


def test_a_byte_order_mark_and_crlf_change_nothing(olcut):
    olcut("new", "h")
    olcut("build", "h", "--format", "html", "--out", "clean")
    for name, data in files_in("h").items():
        write(f"h/{name}", b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    assert olcut("build", "h", "--format", "html").status == 0
    assert files_in("out") == files_in("clean")


def test_the_guides_example_builds(olcut, caplog):
    assert olcut("build", ROOT / "docs" / "example", "--quiet") == (0, "", "")
    assert results_in()["values"]["tipping"]["people"] == 23
    assert "%47,6’dan %50,7’ye" in edition_text(page_in(), "tr")
    assert "50.7%" in pdf_text()
    assert caplog.messages == []


def test_the_guides_snippets_build(olcut):
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    for name, syntax in (("handout.py", "python"), ("en.md", "markdown")):
        write(f"h/{name}", re.search(f"```{syntax}\n(.*?)```", guide, re.DOTALL)[1])
    assert olcut("build", "h", "--format", "html").status == 0
    assert "above the baseline (Table 1)" in edition_text(page_in(), "en")


def test_the_code_finds_modules_and_data_beside_it(handout):
    write("h/data.txt", "7")
    write("h/beside_the_handout.py", "import numpy\nN = numpy.int64(open('data.txt').read())")
    code = "from beside_the_handout import N"
    assert (
        handout(
            "{{ n }} {{ d.items }}", code=code, parts="values={'n': N, 'd': {'items': 2}}"
        ).status
        == 0
    )
    assert edition_text(page_in(), "en") == "Title 7 2"
    assert results_in()["values"]["n"] == 7


@pytest.mark.parametrize("value", [*AWKWARD_NAMES, "500.", "# x", "- x", "a\\", "[^1]", "    x"])
def test_a_value_stays_text_wherever_it_is_written(handout, value):
    prose = """{{ v }}

## {{ v }}

| h |
|---|
| {{ v }} |

*{{ v }}* `{{ v }}` [{{ v }}](#t)

{% table "t" %}{{ v }}{% endtable %}"""
    parts = f"values={{'v': {value!r}}}, tables={{'t': Table(['h'], [[{value!r}]])}}"
    assert handout(prose, parts=parts).status == 0
    page, shown = page_in(), value.strip()
    for selector in ("main p", "td", "em", "p code", "p a", "tbody th"):
        assert text_of(page.select_one(selector)) == shown
    assert text_of(page.h2) == f"1 {shown}"
    assert text_of(page.select_one(".caption")) == f"Table 1. {shown}"


def test_the_numbers_on_axes_follow_the_language(handout):
    code = """
import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter
def plot(language):
    figure, axes = plt.subplots()
    axes.set(xticks=[-0.5, 0.5], yticks=[0.25, 0.5])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    return figure
"""
    prose = '{% figure "f" %}Caption.{% endfigure %}'
    assert handout(prose, prose, code=code, parts="figures={'f': plot}").status == 0
    page = page_in()
    assert text_of(*page.select("#tr-f svg text")) == "−0,5 0,5 %25,0 %50,0"
    assert text_of(*page.select("#en-f svg text")) == "−0.5 0.5 25.0% 50.0%"


def test_wide_tables_and_long_lines_shrink_on_paper_and_do_not_break(handout):
    parts = """tables={'t': Table(['Column'] * 18, [['Row'] + [1234.5678] * 17])},
    listings={'l': 'x' * 120}"""
    prose = '{% table "t" %}Wide.{% endtable %}{% listing "l" %}Long.{% endlisting %}'
    assert handout(prose, parts=parts, formats="html,pdf").status == 0
    assert table_rows(page_in(), "en-t")[1].count("1,234.5678") == 17
    assert pdf_text().count("1,234.5678") == 17
    assert "x" * 120 in pdf_text()
    with pdfplumber.open("out/report.pdf") as pdf:
        assert max(letter["x1"] for letter in pdf.chars) < pdf.pages[0].width - 65


def test_local_images_are_embedded_without_the_network(handout, monkeypatch, caplog):
    monkeypatch.delattr(socket, "socket")
    write("h/şema 1.svg", SVG.format('<rect width="9" height="9"/>'))
    Image.new("RGB", (8, 8)).save("h/photo.png")
    prose = '![A scheme](<şema 1.svg>)\n\n{% figure "f" %}A photo.{% endfigure %}'
    assert handout(prose, parts="figures={'f': 'photo.png'}", formats="html,pdf").status == 0
    assert [(image["alt"], image["src"][:14]) for image in page_in().select("img")] == [
        ("A scheme", "data:image/svg"),
        ("A photo.", "data:image/png"),
    ]
    with pdfplumber.open("out/report.pdf") as pdf:
        assert len(pdf.images) == 1
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("FOLDER/outside.png", "there is no file"),
        ("linking.svg", "refers to another file"),
        ("importing.svg", "refers to another file"),
    ],
)
def test_nothing_is_embedded_from_outside_the_folder(handout, tmp_path, source, said):
    Image.new("RGB", (8, 8)).save("outside.png")
    write("h/linking.svg", SVG.format(f'<image href="{tmp_path.as_uri()}/outside.png"/>'))
    write("h/importing.svg", SVG.format('<style>@import "../outside.css";</style>'))
    done = handout(f"![An image]({source.replace('FOLDER', str(tmp_path))})")
    assert done.status == 2
    assert said in done.err
