"""Where a page ends: blocks are tried at each height of the page's last part."""

import re

import pdfplumber
import pytest

from tests.render.test_paper import BOTTOM, MILLIMETRE
from tests.support import cell, pdf_pages, run_process, write

PLOT = "from matplotlib import pyplot\npyplot.figure(figsize=(3, 1.2))\npyplot.title('LAST');"


def table(rows, note=""):
    lines = [f"| row{note} | 1 |" for _ in range(rows - 1)]
    return "\n".join(["| A | B |", "|---|---|", "| FIRST | 1 |", *lines[1:], "| LAST | 1 |"])


def listing(lines):
    code = "\n".join(["FIRST", *["x = 1"] * (lines - 2), "LAST"])
    return f"```{{#lst-NUMBER .python lst-cap='Lines'}}\n{code}\n```"


BLOCKS = {
    "cell": cell("FIRST = 1\nprint('TSAL'[::-1])"),
    "plot": cell("FIRST = 1\n" + PLOT.replace("'LAST'", "'TSAL'[::-1]"), fig_alt="A"),
    "box": "::: {#exr-NUMBER}\nFIRST\n\nOne.\n\nLAST\n:::",
    "wordy table": table(6, " with a good many words" * 4) + "\n\n: Rows {#tbl-NUMBER}",
    "bare table": table(9),
    "table, list": table(7) + "\n\n: Rows {#tbl-NUMBER}\n\n- " + "word " * 60,
    "long table": "## Part\n\n" + table(20) + "\n\n: Rows {#tbl-NUMBER}",
    "listing": listing(16),
}
# How many paragraphs stand before the block. About 32 fill a page.
FILLERS = (19, 22, 24, 26, 27, 28, 29, 30, 31)


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    """For each block and each height: whether it was split, and the millimetres left blank."""
    folder = tmp_path_factory.mktemp("breaks")
    names = [name for name in BLOCKS for _ in FILLERS]
    pages = [
        "START\n\n" + "Filler.\n\n" * count + BLOCKS[name].replace("NUMBER", f"n{number}x{count}")
        for number, name in enumerate(BLOCKS)
        for count in FILLERS
    ]
    prose = "".join(f"\n\n\\newpage\n\n{page}" for page in pages)
    write(folder / "en.md", f"---\ntitle: Breaks\n---\n## Opening{prose}")
    done = run_process("build", folder, "--out", folder / "out", "--format", "pdf", "--quiet")
    assert done.status == 0, done.err
    found = {name: [] for name in BLOCKS}
    with pdfplumber.open(folder / "out/report.pdf") as pdf:
        texts = ((page, "".join(letter["text"] for letter in page.chars)) for page in pdf.pages)
        starts = [(page, text) for page, text in texts if "START" in text]
        for name, (page, text) in zip(names, starts, strict=True):
            foot = page.height - BOTTOM
            end = max(letter["bottom"] for letter in page.chars if letter["top"] < foot)
            outcome = "whole" if "LAST" in text else "split" if "FIRST" in text else "moved"
            found[name].append((outcome, (foot - end) / MILLIMETRE))
    return found


def test_a_numbered_figure_or_table_lets_the_text_after_it_fill_the_page(notes):
    write("h/tall.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="500"/>')
    figure, rows = "![LAST](tall.svg){#fig-NUMBER}", table(18) + "\n\n: Rows {#tbl-NUMBER}"
    cases = [("Before.", figure), ("Before.", rows), ("As follows:", figure)]
    after = "".join(f"It is after{n}.\n\n" for n in range(16))
    pages = [
        "Filler.\n\n" * 17 + f"{before}\n\n{block.replace('NUMBER', f'n{n}')}\n\n{after}"
        for n, (before, block) in enumerate(cases)
    ]
    assert notes("\\newpage\n\n".join(pages), formats="pdf").status == 0
    texts = pdf_pages("out")
    assert ["after1." in text for text in texts] == [True, False, True, False, False, True, False]
    assert ["LAST" in text for text in texts[:6]] == [False, True] * 3
    assert "FIRST" in texts[3]
    assert re.findall(r"after(\d+)", "".join(texts)) == [str(n) for n in range(16)] * 3


def test_a_figure_stays_in_its_question_and_before_text_that_relies_on_its_place(notes):
    write("h/tall.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="500"/>')
    followers = [
        "2. NEXT question.",
        "(b) NEXT part.",
        "**Variance.** NEXT question.",
        "Soru 2 (10 puan). NEXT.",
        "Q2: NEXT.",
        "Which is NEXT?",
        "The figure above is NEXT.",
        "Yukarıdaki NEXT.",
        "The mean is NEXT\n\n$$x$$",
        "Draw the NEXT one. \\vspace{2cm}",
    ]
    pages = [
        "Filler.\n\n" * 17 + f"![LAST](tall.svg){{#fig-n{n}}}\n\n{follower}\n\n"
        for n, follower in enumerate(followers)
    ]
    assert notes("\\newpage\n\n".join(pages), formats="pdf").status == 0
    order = re.findall("LAST|NEXT", "".join(pdf_pages("out")))
    assert order == ["LAST", "NEXT"] * len(followers)


@pytest.mark.parametrize("name", ["cell", "plot", "box", "wordy table", "bare table"])
def test_a_short_block_and_a_cell_with_its_output_stay_on_one_page(trials, name):
    outcomes = {outcome for outcome, _ in trials[name]}
    assert "moved" in outcomes
    assert "split" not in outcomes


@pytest.mark.parametrize(("name", "most"), [("listing", 52), ("long table", 88)])
def test_a_longer_block_is_split_only_where_it_would_leave_a_hole(trials, name, most):
    assert {"moved", "split"} <= {outcome for outcome, _ in trials[name]}
    assert max(blank for outcome, blank in trials[name] if outcome == "moved") < most


def test_a_list_that_does_not_fit_leaves_the_table_before_it_in_place(trials):
    assert max(blank for outcome, blank in trials["table, list"] if outcome == "moved") < 62
