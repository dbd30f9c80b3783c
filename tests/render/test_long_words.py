"""A run of text with no place to break wraps, whatever markup it crosses and wherever it stands."""

import pdfplumber
import pytest

from tests.render.test_paper import SIDE
from tests.support import cell, run_process, write

HALF = "q" * 60
WORDS = [
    f"{HALF}**{HALF}**",
    f"**{HALF}**{HALF}",
    f"q**{HALF}{HALF}{HALF}**q",
    f"{HALF}[{HALF}](https://example.org){HALF}",
    f"{HALF}`{HALF}`{HALF}",
    f"[{HALF}***{HALF}***](https://example.org)",
    "q**q**" * 60,
]
PLACES = [
    "{0}",
    "Some words first, {0} and some after.",
    "- one\n  - two\n    1. {0}",
    "## {0}",
    "> {0}",
    "::: {{.callout-note title='Note'}}\n{0}\n:::",
    "| A | B |\n|---|---|\n| {0} | other words |",
    "| A | B |\n|---|---|\n| a | b |\n\n: {0} {{#tbl-{1}}}",
    "Noted.[^{1}]\n\n[^{1}]: {0}",
    "Term {1}\n: {0}",
]
CODE = "+".join(["q", "1"] * 70)


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    cases = [(place, word) for place in PLACES for word in WORDS]
    blocks = [place.format(word, f"n{n}") for n, (place, word) in enumerate(cases)]
    blocks += [f"```python\n{CODE}\n```", cell("print(chr(113) * 300)")]
    front = f"---\ntitle: '{WORDS[0]}'\nsubtitle: '{WORDS[1]}'\nauthor: {HALF}{HALF}\n---\n"
    write(folder / "en.md", front + "\n\n".join(blocks))
    done = run_process("build", folder, "--out", folder / "out", "--quiet")
    assert done.status == 0, done.err
    return folder / "out"


@pytest.fixture(scope="module")
def letters(words):
    with pdfplumber.open(words / "report.pdf") as pdf:
        return [letter for page in pdf.pages for letter in page.chars], pdf.pages[0].width


def test_no_letter_passes_the_margins(letters):
    found, width = letters
    outside = [c for c in found if c["x0"] < SIDE - 4 or c["x1"] > width - SIDE + 4]
    assert {letter["page_number"] for letter in outside} == set()


def test_no_letter_is_lost_and_no_table_shrinks_to_hold_its_word(words, letters):
    own = [letter for letter in letters[0] if letter["text"] == "q"]
    assert len(own) >= (words.parent / "en.md").read_text().count("q") + 300
    assert min(letter["size"] for letter in own) > 5


def test_the_page_is_no_wider_than_a_small_phone(words, visit):
    page = visit(words, width=320)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    cut = """[...document.querySelectorAll("main :is(p, li, dd, h1, h2)")]
        .filter(block => block.getBoundingClientRect().left + block.scrollWidth > 320)
        .map(block => block.tagName)"""
    assert page.evaluate(cut) == []
