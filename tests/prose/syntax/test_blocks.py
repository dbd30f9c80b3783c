"""Blocks that are nearly what was meant: each is read as meant, or refused."""

import csv
from pathlib import Path

import pytest
from PIL import Image

from tests.support import cell, edition_text, page_in, pdf_text, spoken, text_of, write

SOLUTION = "::: {.solution}\nSECRET\n:::"
EXERCISE = "::: {#exr-a}\nQ\n:::\n\n"
ANSWER = "::: {.solution}\n{% answer 7 %}\n:::\n\n"


def indented(text, indent):
    return "\n".join(indent + line for line in text.split("\n"))


@pytest.mark.parametrize(
    ("prose", "line", "said"),
    [
        (f"::: {{#exr-a}}\nQ\n\n{indented(SOLUTION, ' ' * 4)}\n:::", 8, "would be printed"),
        (f"::: {{#exr-a}}\nQ\n{indented(SOLUTION, chr(9))}\n:::", 7, "would be printed"),
        (f"1. Q\n\n{indented(SOLUTION, ' ' * 7)}", 7, "would be printed"),
        (":: {.solution}\nSECRET\n::", 5, "would be printed"),
        (":: solution\nSECRET\n::", 5, "would be printed"),
        ("(a) Q ::: {.solution} SECRET :::", 5, "would be printed"),
        ("Q ::: solution SECRET :::", 5, "would be printed"),
        ("> [!SOLUTION]\n> SECRET", 5, "is not read"),
        ("::: {#exr-a}\n    Find it.\n:::", 6, "would be code"),
        ("::: {#exr-a}\nQ\n\n    $x$ and {{ 3 }}\n:::", 8, "would be code"),
        ("## A {.solution}\nSECRET", 5, "withholds nothing"),
        ("## A {.content-hidden}\nSECRET", 5, "withholds nothing"),
        ("## A {#sec-a .hidden}\nSECRET", 5, "withholds nothing"),
        ("![SECRET](a.png){.solution}", 5, "withholds nothing"),
        ("```{.python .solution}\nSECRET\n```", 5, "does not withhold"),
        (f"```python\nx\n\n{SOLUTION}\n\n```python\ny\n```", 5, "runs on over"),
        (f"```python\nx\n\n{SOLUTION}", 5, "runs on over"),
        ('::: {.content-visible unless-profile="student"}\nSECRET\n:::', 5, "cannot be judged"),
        ("::: {.solution}\nA[^a]\n:::\n\n[^a]: B\n\n  SECRET", 11, "no part of the footnote"),
        ("::: {#solution-1}\nSECRET\n:::", 5, "named like a solution"),
        ("::: {#cozum-1}\nSECRET\n:::", 5, "named like a solution"),
        ("::: {.callout-tip .answer}\nSECRET\n:::", 5, "named like a solution"),
        (cell("1", results="hide"), 6, "hides nothing"),
        (cell("1", classes="solution"), 6, "hides nothing"),
        (cell("1", tags="[remove-cell]"), 6, "hides nothing"),
        (cell("1", ecoh="false"), 6, "Did you mean 'echo'"),
        (cell("x = 1\n#| include: false"), 7, "top of the cell"),
        ("See ![A](a.png){#fig-a} here.", 5, "lose its caption"),
        (": Caption {#tbl-a}", 5, "has no table"),
        ("Text.\n\n: Caption {#tbl-a}", 7, "has no table"),
        (f"{EXERCISE}## B\n\n{ANSWER}", 12, "an answer belongs"),
        (f"{EXERCISE}1. Q\n\n{indented(ANSWER, '   ')}", 12, "an answer belongs"),
        (f"{EXERCISE}::: {{#exm-b}}\n{ANSWER}:::", 11, "an answer belongs"),
    ],
)
def test_refused(notes, prose, line, said):
    done = notes(prose)
    assert done.status == 2
    assert any(e.startswith(f"h/en.md:{line}:") and said in e for e in done.err.splitlines())


@pytest.mark.parametrize(
    "prose",
    [
        f"```\n{SOLUTION}\n> [!SOLUTION]\n```",
        f"````markdown\n```python\nx\n```\n{SOLUTION}\n````",
        "Write `::: {.solution}` or `## A {.hidden}` or `{#tbl-a}`, or \\{#tbl-a}.",
        "Call base:::solution or std::{a, b} on :::80; a ::: opens a block.",
        "## Solution {#solution}\n\n::: {#exr-solution-set}\nQ\n\n    x = 1\n:::",
        "- ::: {.callout-note}\n  A\n  :::",
        cell("s = '''\n#| echo: false\n'''\n# output: False\n# | a: | b |", code_fold="true"),
    ],
)
def test_sound(notes, prose):
    assert notes(prose, front="execute: {freeze: auto}\noutput: html_document") == (0, "", "")


@pytest.mark.parametrize("given", ['class="a solution"', 'id="sol-a"', 'style="display: none"'])
def test_other_spellings_withhold(notes, given):
    assert notes(f"::: {{{given}}}\nSECRET\n:::").err == ""
    assert edition_text(page_in(), "en") == "Title"


@pytest.mark.parametrize(("code", "options"), [("", []), ("", ["--lang", "en"]), ("1", [])])
def test_a_cell_is_in_a_solution_in_both_languages(notes, code, options):
    turkish = SOLUTION.replace("SECRET", cell("1", label="a"))
    done = notes(cell(code, label="a") + SOLUTION, turkish, options=options)
    assert done.status == 2
    assert "only one of the two is in a solution" in done.err
    assert notes(SOLUTION.replace("SECRET", cell(code, label="a")), options=options).err == ""


def test_a_table_is_in_a_solution_in_both_languages(notes):
    code = "from olcut import *\nhandout = Handout(tables={'t': Table(['a'], [[1]])})"
    write("h/handout.py", code)
    table = '{% table "t" %}T.{% endtable %}\n\n'
    done = notes(table + SOLUTION, SOLUTION.replace("SECRET", table))
    assert "withheld in the other language" in done.err


def test_switches_in_the_front_matter(notes):
    assert notes(cell("x = 1"), front="echo: false").err == ""
    assert edition_text(page_in(), "en") == "Title"
    assert notes("", front="execute: {ecoh: false}").status == 2


def test_an_answer_is_filed_under_its_own_exercise(notes):
    hint = "> [!TIP]\n> Think.\n\n" + cell("1") + "\n"
    late = "## Answers\n\n" + ANSWER.replace(".solution", "#sol-a").replace("7", "8")
    prose = EXERCISE + EXERCISE.replace("-a", "-b") + hint + ANSWER + late
    assert notes(prose, options=["--key", "key"]).err == ""
    rows = csv.DictReader(Path("key/answers.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["exercise"]: row["answer"] for row in rows} == {"exr-a": "8", "exr-b": "7"}


def test_a_named_figure_needs_no_blank_lines(notes):
    write("h/en.md", "")
    Image.new("RGB", (8, 8)).save("h/a.png")
    assert notes("Above.\n![Cap](a.png){#fig-a}\nSee @fig-a.").err == ""
    assert edition_text(page_in(), "en") == "Title Above. Figure 1. Cap See Figure 1."


@pytest.mark.parametrize("lead", ["1. ", "- ", "# "])
def test_a_stray_backtick_stays_in_its_block(notes, lead):
    assert notes(f"{lead}Set `flag and $x$ here.\n{lead}Then `b` and $y$.").err == ""
    assert set(spoken(page_in())) == {"x", "y"}


def test_what_is_centred_is_a_block(notes):
    assert notes("A\n<center>B</center>\n<center>C</center><center>D</center>\nE").err == ""
    centred = page_in().select("p.centred")
    assert [part.decode_contents() for part in centred] == ["B", "C<br/>D"]


def test_a_heading_that_repeats_the_title_is_the_title(notes):
    assert notes("# Title\n\n## A").err == ""
    assert [text_of(heading) for heading in page_in().select("h1, h2, h3")] == ["Title", "1 A"]


def test_a_collapsed_callout_is_folded_on_the_page_and_open_on_paper(notes):
    assert notes('::: {.callout-note collapse="true"}\nInside.\n:::', formats="html,pdf").err == ""
    assert text_of(page_in().select_one("details.callout:not([open])")) == "Note Inside."
    assert "Note Inside." in pdf_text()


@pytest.mark.parametrize(
    ("code", "caption"),
    [
        ('```{#lst-a .python lst-cap="A *sum*."}\nx = 1 + 2\n```', "Listing 1. A sum."),
        ('```{.python #lst-a filename="<b>.py"}\nx = 1 + 2\n```', "Listing 1. <b>.py"),
        (cell("x = 1 + 2", lst_label="lst-a", lst_cap="A sum."), "Listing 1. A sum."),
    ],
)
def test_a_listing_keeps_its_caption_and_its_colours(notes, code, caption):
    assert notes(f"See @lst-a.\n\n{code}") == (0, "", "")
    listing = page_in().select_one("#en-lst-a")
    assert text_of(listing.p) == caption
    assert text_of(*listing.select("pre .s")) == "1 2"
    assert text_of(page_in().select_one("a[href='#en-lst-a']")) == "Listing 1"
