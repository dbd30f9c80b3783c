"""Classes that the author's own style sheets define, and braces that are no tags."""

import pytest

from tests.prose.reading import words
from tests.support import write

SHEET = """\
$ink: #333;
.key-idea, .reveal .loud { color: red }
.later { display: none }
.peek p { opacity: 0 }
.peek { margin: 0 }
.nested { p { display: none } }
.answer { color: green }
"""


@pytest.fixture(autouse=True)
def project(olcut):
    write("h/_quarto.yml", "format:\n  html:\n    theme: [cosmo, own.scss]\n")
    write("h/own.scss", SHEET)


def test_a_class_that_is_only_styled_keeps_its_text(notes):
    done = notes("## A {.loud -}\n\n::: key-idea\nOne [two]{.loud}\n:::")
    assert done.err == ""
    assert words() == "A One two"


def test_a_class_that_the_pages_own_sheet_styles_does_too(notes):
    assert notes("<style>.mine { color: red }</style>\n\n::: mine\nOne\n:::").status == 0


@pytest.mark.parametrize("block", ["::: later\nzebra\n:::", '<div class="later">zebra</div>'])
def test_a_class_that_is_hidden_hides(notes, block):
    assert notes(f"One\n\n{block}").status == 0
    assert words() == "One"


@pytest.mark.parametrize("name", ["peek", "nested", "answer", "unstyled"])
def test_a_class_that_may_hide_or_is_named_so_still_stops_the_build(notes, name):
    assert notes(f"::: {name}\nzebra\n:::").status == 2


def test_a_set_of_sets_is_text_but_a_tag_with_a_slip_is_not(notes):
    assert notes("Take {{1,2},{3}} and {%d}.").status == 0
    assert words() == "Take {{1,2},{3}} and {%d}."
    assert "never closed" in notes("Take {{ x } and {y}}.\n\n{{x}").err
