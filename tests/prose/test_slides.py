"""Lectures that are also slides, and folded code."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.prose.reading import html, words
from tests.support import page_in, text_of, write

HIDDEN = '## Extra {visibility="hidden"}\n\nzebra {{ nope }}\n\n### Part\n\nzebra\n'
CELL = "```{python}\nOPTIONSprint(6 * 7)\n```\n"


def is_published(word):
    return any(word.encode() in file.read_bytes() for file in Path("out").iterdir())


@pytest.mark.parametrize(
    "given",
    [
        *("incremental", "nonincremental", "fragment .fade-in-then-out fragment-index=2"),
        *('columns}\n::: {.column width="40%"', "smaller", "scrollable", "r-stretch", "r-stack"),
        *("r-fit-text .center", "absolute top=20 left=0", "aside", "footer", "small-text"),
    ],
)
def test_a_slide_class_keeps_its_content(notes, given):
    done = notes(f"::: {{.{given}}}\nKept.\n" + ":::\n" * (1 + given.count(":::")))
    assert done.err == ""
    assert words() == "Kept."


@pytest.mark.parametrize(
    "block",
    ["::: notes\nzebra\n:::", ":::: {.notes}\nzebra\n::::", '<aside class="notes">zebra</aside>'],
)
def test_a_speakers_notes_are_in_no_file(notes, block):
    assert notes(f"Shown.\n\n{block}", formats="html,json").status == 0
    assert words() == "Shown."
    assert not is_published("zebra")


def test_rules_in_a_row_are_one(notes):
    assert notes("a\n\n---\n\n---\n\n***\n\nb").err == ""
    assert html("main section > :is(p, hr)") == "<p>a</p><hr/><p>b</p>"


def test_a_pause_leaves_nothing_and_a_slide_without_a_title_a_rule(notes):
    done = notes("## A {.smaller}\n\na\n\n. . .\n\nb\n\n##\n\nc\n\n---\n\n## {.center}\n\nd . . .")
    assert done.err == ""
    assert html("main section > :is(p, hr)") == "<p>a</p><p>b</p><hr/><p>c</p><hr/><p>d . . .</p>"
    assert len(page_in().select("main section h2")) == 1


def test_a_background_picture_is_not_left_out_unsaid(notes):
    done = notes('## A {background-color="red"}\n\n## B {background-image="sky.png"}')
    assert done.status == 0
    assert "h/en.md:7: a slide's background is left out" in done.err


@pytest.mark.parametrize(
    ("after", "shown"),
    [
        ("", "One."),
        ("\n## Next {-}\n\nTwo.", "One. Next Two."),
        ("\n---\n\nTwo.", "One. Two."),
        ("\n::: callout-note\n## zebra\n:::\n\n```\n## zebra\n```\n\n# Next {-}", "One. Next"),
        ('\n::: {.content-hidden when-format="docx"}\n## Next {-}\n:::', "One. Next"),
        (f"\n{HIDDEN}\n## Next {{-}}", "One. Next"),
    ],
)
def test_a_hidden_slide_is_withheld_up_to_the_next(notes, after, shown):
    done = notes(f"One.\n\n{HIDDEN}{after}")
    assert done.status == 0, done.err
    assert words() == shown
    assert not is_published("zebra")


def test_a_hidden_slides_cells_still_run(notes):
    notes('## A {visibility="hidden"}\n\n```{python}\nx = 3\n```\n\n---\n\n{{ x }}')
    assert words() == "3"


def test_a_hidden_slide_whose_end_has_two_readings_stops_the_build(notes):
    done = notes('# A {visibility="hidden"}\n\n## B\n\nzebra')
    assert done.status == 2
    assert "h/en.md:5: " in done.err


def folds():
    return [(text_of(fold.summary), fold.has_attr("open")) for fold in page_in().select("details")]


def test_code_is_folded_as_the_nearest_setting_says(notes):
    write("h/_quarto.yml", "format:\n  html: {code-fold: true}\n  pdf: default\n")
    options = ["", "#| code-fold: false\n", "#| code-fold: show\n#| code-summary: The `<b>` call\n"]
    assert notes("\n".join(CELL.replace("OPTIONS", each) for each in options)).status == 0
    assert folds() == [("Code", False), ("The <b> call", True)]
    assert not any("42" in fold.text for fold in page_in().select("details"))


def test_folded_code_is_open_on_paper(notes):
    notes(tr=CELL.replace("OPTIONS", ""), front="code-fold: true", formats="html,pdf")
    assert folds() == [("Kod", False)]
    (pdf,) = Path("out").glob("*.pdf")
    text = "".join(page.extract_text() for page in PdfReader(pdf).pages)
    assert "print(6 * 7)" in text
    assert "Kod" not in text


def test_a_fold_named_like_a_solution_stops_the_build(notes):
    done = notes(CELL.replace("OPTIONS", ""), front="code-fold: true\ncode-summary: Solution")
    assert done.status == 2
    assert "hides nothing" in done.err
