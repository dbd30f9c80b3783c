"""The abstract stands below the title."""

import pytest

from tests.support import page_in, pdf_text, spoken, text_of, write


def abstract(text):
    return "abstract: |\n" + "".join(f"  {line}\n" for line in text.split("\n"))


def test_it_is_shown_in_each_language_on_the_page_and_on_paper(notes):
    front = "author: A. Bir\n" + abstract("We *show* that\n$x^2$ grows.\n\nH<sub>2</sub>O")
    assert notes("Text.", "Metin.", front, formats="html,pdf").err == ""
    page = page_in()
    assert [text_of(label) for label in page.select(".abstract .box-title")] == ["Özet", "Abstract"]
    assert text_of(*page.select("[lang=en] .title-block + .abstract em")) == "show"
    assert len(page.select("[lang=en] .abstract > p")) == 3
    assert page.select("[lang=en] .abstract sub")
    assert spoken(page) == ["x squared"]
    assert "Özet We show that" in pdf_text()
    assert "Abstract We show that" in pdf_text()


def test_it_may_cite_and_refer(notes):
    write("h/a.bib", "@book{k, author={Bir, A.}, title={T}, year=2001}")
    front = "bibliography: a.bib\n" + abstract("After @k, see @sec-a.")
    assert notes("## A {#sec-a}", front=front).err == ""
    assert text_of(*page_in().select(".abstract")) == "Abstract After Bir (2001), see Section 1."


def test_what_is_hidden_in_it_stays_hidden(notes):
    text = "Shown. [secret]{.content-hidden} <!-- secret --> {# secret #}"
    text += "\n\n::: {.content-hidden}\nsecret\n:::"
    assert notes("Text.", front=abstract(text)).err == ""
    assert "secret" not in str(page_in())


@pytest.mark.parametrize(
    "text",
    [
        "::: {.solution}\n42\n:::",
        "[42]{.d-none}",
        "<details><summary>Answer</summary>42</details>",
        "> [!SOLUTION]\n> 42",
        "A^[note]",
        "# A heading",
        "It is {{ 42 }}.",
        "It is $\\nosuch$.",
    ],
)
def test_what_it_cannot_hold_stops_the_build(notes, text):
    done = notes("Text.", front=abstract(text))
    assert done.status == 2
    assert done.err.startswith("h/en.md:1: ")
