"""What the PDF cannot show of a picture is made right, or is marked."""

import pdfplumber
import pypdfium2
import pytest

from tests.support import page_in, pdf_text, write

OVERLINE = '<text y="20" text-decoration="overline">A</text>'


def svg(content, name="a.svg"):
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40" font-size="16">'
    write(f"h/{name}", f"{opening}{content}</svg>")


def letters():
    with pdfplumber.open("out/report.pdf") as pdf:
        return {letter["text"]: letter for letter in pdf.pages[0].chars}


@pytest.mark.parametrize(
    ("shift", "direction"),
    [
        ('style="font-size:65%;baseline-shift:super"', 1),
        ('baseline-shift="sub"', -1),
        ('baseline-shift="30%"', 1),
        ('baseline-shift="-4px"', -1),
    ],
)
def test_raised_and_lowered_text_keeps_its_place(notes, shift, direction):
    svg(f'<text><tspan x="5" y="25">x<tspan {shift}>2</tspan>z</tspan></text>')
    assert notes("![A](a.svg)", formats="pdf") == (0, "", "")
    heights = {text: letter["matrix"][5] for text, letter in letters().items()}
    assert (heights["2"] - heights["x"]) * direction > 2
    assert heights["z"] == pytest.approx(heights["x"])


def test_the_words_after_an_inner_span_are_kept_at_their_size(notes):
    svg('<text y="20"><tspan font-size="80%">x <tspan fill="red">red</tspan> z</tspan></text>')
    assert notes("![A](a.svg)", formats="pdf") == (0, "", "")
    assert letters()["z"]["size"] == pytest.approx(letters()["x"]["size"])


@pytest.mark.parametrize(
    ("content", "part"),
    [
        ('<text y="20" text-decoration="overline">A</text>', "lines under, over or through text"),
        ('<text baseline-shift="super">A</text>', "raised or lowered text"),
    ],
)
def test_a_part_that_the_paper_lacks_is_named_there_and_not_on_the_page(notes, content, part):
    svg(content)
    done = notes("![A](a.svg)", formats="html,pdf")
    assert done.err.startswith(f"warning: h/en.md:5: a.svg holds {part}")
    assert f"only the web page shows these as they are meant: {part}" in pdf_text()
    assert page_in().select(".gap") == []


def test_each_edition_marks_the_gap_in_its_own_language(notes):
    svg(OVERLINE)
    notes("![A](a.svg)", "![A](a.svg)", formats="pdf")
    assert pdf_text().count("yazının altındaki") == 1
    assert pdf_text().count("lines under, over or through text") == 1


def test_one_warning_lists_all_the_pictures_that_lack_the_same(notes):
    svg(OVERLINE)
    svg(OVERLINE, "b.svg")
    (warning,) = notes("![A](a.svg)\n\n![B](b.svg)").err.splitlines()
    assert warning.startswith("warning: h/en.md:5: a.svg holds lines under, over or through text")
    assert warning.endswith("So does b.svg, at h/en.md:7.")


def test_a_character_that_no_font_has_is_a_visible_box_with_a_warning(notes, caplog):
    def ink():
        return int((255 - pypdfium2.PdfDocument("out/report.pdf")[0].render().to_numpy()).sum())

    notes("x z", formats="pdf")
    without, unassigned = ink(), "\u0378"
    warning = notes(f"x{unassigned}z", formats="html,pdf").err
    assert "the bundled fonts lack" in warning
    assert "See h/en.md:" in warning
    assert unassigned in page_in().get_text()
    assert ink() > without * 1.02
    caplog.clear()
