"""Citation styles, in what a comparison with Pandoc does not show. All names are placeholders."""

from pathlib import Path

import pytest

from tests.support import edition_text, page_in, text_of, write

NUMERIC = (Path(__file__).parent / "numeric.csl").read_text(encoding="utf-8")
BOOKS = "".join(f"@book{{{key}, author = {{{{{key.upper()}}}}}, title = {{T}}}}" for key in "abk")


def style(citation, entry='<text variable="title"/>', kind="in-text"):
    return (
        f'<style xmlns="http://purl.org/net/xbiblio/csl" class="{kind}" version="1.0">'
        f"<citation><layout>{citation}</layout></citation>"
        f"<bibliography><layout>{entry}</layout></bibliography></style>"
    )


def listed():
    return [text_of(entry) for entry in page_in().select(".reference")]


@pytest.mark.parametrize(
    ("first", "second", "citation", "entries"),
    [
        ("Ad", "Ben", "(A. Soy, 2002; B. Soy, 2002)", ["Soy, A. (2002)", "Soy, B. (2002)"]),
        ("Ad", "Ak", "(Ad Soy, 2002; Ak Soy, 2002)", ["Soy, Ad (2002)", "Soy, Ak (2002)"]),
        ("Ad", "Ad", "(Soy, 2002a; Soy, 2002b)", ["Soy, A. (2002a)", "Soy, A. (2002b)"]),
    ],
)
def test_namesakes_get_initials_and_one_author_letters(cite, first, second, citation, entries):
    book = "@book{{{0}, author = {{Soy, {1}}}, title = {{{0}}}, year = 2002}}"
    assert cite(book.format("a", first) + book.format("b", second), "[@a; @b]").err == ""
    assert citation in edition_text(page_in(), "en")
    assert [entry[:-4] for entry in listed()] == entries


def test_the_letters_go_on_after_z(cite):
    books = (f"@book{{k{n}, author = {{Soy}}, title = {{{n}}}, year = 2002}}" for n in range(28))
    assert cite("".join(books), "Text", "nocite: '@*'").err == ""
    assert listed()[25:] == ["Soy (2002z). 25.", "Soy (2002aa). 26.", "Soy (2002ab). 27."]


def test_a_narrative_citation_keeps_its_subject_in_a_numeric_style(cite):
    write("h/n.csl", NUMERIC)
    assert cite(BOOKS, "@b shows it [@a].", "csl: n.csl").err == ""
    assert "B [1] shows it [2]." in edition_text(page_in(), "en")


def test_a_citation_in_a_footnote_is_numbered_at_its_mark(cite):
    write("h/n.csl", NUMERIC)
    assert cite(BOOKS, "[@k][^n] [@a]\n\n[^n]: [@b]", "csl: n.csl").err == ""
    assert listed() == ["[1] K, T.", "[2] B, T.", "[3] A, T."]


def test_a_page_is_kept_where_the_style_has_no_place_for_it(cite):
    write("h/n.csl", style('<text variable="citation-number"/>'))
    assert cite(BOOKS, "[@k, p. 3]", "csl: n.csl").err == ""
    assert "Title 1, p. 3 References" in edition_text(page_in(), "en")


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ("title = {The Big {Bayes} Book of DNA}", "The big Bayes book of DNA"),
        ("title = {Das Große Buch}, langid = {german}", "Das Große Buch"),
        ("title = {Bir Işık Kitabı}", "Bir Işık Kitabı"),
    ],
)
def test_only_an_english_title_is_put_in_sentence_case(cite, fields, shown):
    write("h/n.csl", style('<text variable="citation-number"/>'))
    assert cite(f"@book{{k, {fields}}}", front="csl: n.csl").err == ""
    assert listed() == [shown]


def test_a_turkish_edition_has_turkish_terms_and_capitals(notes):
    entry = '<text term="in" text-case="capitalize-first"/>'
    entry += '<date variable="issued" form="text" prefix=" "/>'
    write(
        "h/n.csl", style('<label variable="locator"/><text variable="locator" prefix=" "/>', entry)
    )
    write("h/a.bib", "@book{k, date = {2001-02-13}}")
    assert notes(tr="[@k, s. 3]", front="bibliography: a.bib\ncsl: n.csl").err == ""
    assert edition_text(page_in(), "tr") == "Title sayfa 3 Kaynakça İçinde 13 Şubat 2001"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (style("", kind="note"), "h/n.csl: this is a note style"),
        ("<style", "h/n.csl:1: this style is not valid XML"),
        ("<html/>", "h/n.csl: this is not a CSL style"),
        (style('<text macro="gone"/>'), "h/n.csl: this style calls the macro 'gone'"),
        (
            style('<names variable="author"><name et-al-min="few"/></names>'),
            "h/n.csl: this style is not valid CSL",
        ),
        (
            '<style><info><link rel="independent-parent" href="styles/apa"/></info></style>',
            "h/n.csl: this style only points to another, 'apa'",
        ),
    ],
)
def test_a_style_that_cannot_be_used_says_why(cite, content, said):
    write("h/n.csl", content)
    done = cite(BOOKS, front="csl: n.csl")
    assert done.status == 2
    assert done.err.startswith(said)
