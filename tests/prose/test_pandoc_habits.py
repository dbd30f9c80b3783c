"""Conditions on spans and fences, example lists, and what only looks like markup."""

import unicodedata

import pytest

from tests.prose.withholding import assert_stops, has_zebra, text_in
from tests.support import page_in, pdf_text, text_of, write

SPAN, FENCE = (
    "A [*zebra* `b`\n[c] $x$]{%s} end.",
    "- A\n\n  ```{.python %s}\n  zebra\n  ```\n\nend.",
)


@pytest.mark.parametrize("form", [SPAN, FENCE])
@pytest.mark.parametrize(
    ("given", "is_shown"),
    [
        (".content-hidden", False),
        ('.content-visible when-format="revealjs"', False),
        ('.content-visible when-profile="teacher"', False),
        ('.content-visible when-profile="student"', True),
        ('.content-visible when-format="html"', True),
        ('.content-hidden when-format="html"', False),
    ],
)
def test_a_condition_holds_on_a_span_and_on_a_fence(notes, form, given, is_shown):
    write("_quarto.yml", "profile: {default: student}")
    assert notes(form % given).err == ""
    assert has_zebra("out") == is_shown
    assert text_in().endswith("end.")
    assert "{" not in text_in()


def test_the_page_and_the_paper_get_their_own_words(notes):
    spans = '[Click]{.content-visible when-format="html"}[Turn]{.content-hidden when-format="html"}'
    assert notes(f"{spans} here.", formats="html,pdf").err == ""
    assert text_in() == "Title Click here."
    assert "Turn here." in pdf_text()
    assert "Click" not in pdf_text()


@pytest.mark.parametrize(
    "prose",
    [
        "[It is [0, 1) here]{.content-hidden}",
        "[It is (0, 1] here]{.content-hidden}",
        "[One\n\ntwo]{.content-hidden}",
        '## A [b]{.content-visible when-format="pdf"}',
        '[{{ 6 * 7 }}]{.content-visible when-format="pdf"}',
        *(form % '.content-visible when-profile="a"' for form in (SPAN, FENCE)),
    ],
)
def test_a_condition_that_is_in_doubt_stops(notes, prose):
    assert_stops(notes(prose), ".md:")


def test_examples_count_through_the_file(notes):
    prose = "(@) One.\n(@good) Two.\n\n    More $x$.\n\nSee (@good), (@last).\n\n(@last) Three."
    assert notes(prose).err == ""
    assert "See (2), (3)." in text_in()
    markers = [item["style"] for item in page_in().select("main li")]
    assert markers == [f"list-style-type:'({number}) '" for number in (1, 2, 3)]
    assert page_in().select("main li .formula")


def test_a_character_class_is_no_footnote_unless_it_is_defined(notes):
    assert notes("Match [^,;] or [^a-z].[^a,b]\n\n[^a,b]: A note.").err == ""
    assert "Match [^,;] or [^a-z]." in text_in()
    assert len(page_in().select(".footnote-ref")) == 1


def test_a_value_of_observables_is_a_gap_in_a_caption(notes):
    notes('```{ojs}\n//| label: fig-a\n//| fig-cap: "With ${n} paths"\nn = 3\n```')
    assert "With n: not included paths" in text_in()


def test_decomposed_letters_are_composed(notes):
    words = "İşçi öğün"
    assert notes(unicodedata.normalize("NFD", f"## {words}\n\n{words}")).err == ""
    assert text_of(page_in().select("main p")[-1]) == words
