"""A link leads where it says, or is marked as a gap."""

import pytest
from PIL import Image

from tests.prose.reading import words
from tests.support import page_in, pdf_text, write


def links():
    return {a.get_text(): a["href"] for a in page_in().select("main section > p a")}


def notes_of_gaps():
    return [span["data-note"] for span in page_in().select("main .unlinked")]


def test_links_to_files_outside_the_build_are_marked_and_get_one_warning(notes):
    done = notes("See [the notes](notes.pdf).\n\nAnd [*data*](d/a%20b.csv).", formats="html,pdf")
    assert done.err == (
        "warning: h/en.md:5: 'notes.pdf' is not in this build, so a note stands after the link's "
        "words. Also 'd/a%20b.csv' at h/en.md:7.\n"
    )
    assert words() == "See the notes. And data."
    assert notes_of_gaps() == ["notes.pdf: not included", "d/a b.csv: not included"]
    assert "the notes [notes.pdf: not included]" in pdf_text()


def test_the_note_is_in_the_readers_language_and_stays_text(notes):
    notes(tr='[veri](<a"b.csv>)')
    assert notes_of_gaps() == ['a"b.csv: burada yer almıyor']


@pytest.mark.parametrize(
    ("target", "address"),
    [
        ("https://example.org/a b.pdf", "https://example.org/a%20b.pdf"),
        ('https://example.org/a b "A title"', "https://example.org/a%20b"),
        ("https://example.org/a (1) b?q=c d", "https://example.org/a%20(1)%20b?q=c%20d"),
        ('https://example.org/a "A (long) title"', "https://example.org/a"),
        ("//example.org/a", "https://example.org/a"),
        ("ftp://example.org/a", "ftp://example.org/a"),
        ("#Further Reading", "#en-section-1"),
        ("#Further-Reading", "#en-section-1"),
        ("#further/reading-", "#en-section-1"),
    ],
)
def test_an_address_is_followed(notes, target, address):
    assert notes(f"[here]({target})\n\n## Further Reading").err == ""
    assert links() == {"here": address}


@pytest.mark.parametrize("path", ["./files/02 - user manual.pdf", "week 1/", "my script.R"])
def test_a_path_with_spaces_is_a_link(notes, path):
    assert notes(f"[here]({path}) and (more)").status == 0
    assert words() == "here and (more)"
    assert notes_of_gaps() == [f"{path}: not included"]


@pytest.mark.parametrize(
    "typed",
    [
        "![A plot](my plot (1).png)",
        '![A plot](my plot (1).png "Its title"){width=50%}',
        "![A plot](my plot ({{ 1 }}).png)",
        "[![A plot](my plot (1).png)](https://example.org/a b)",
    ],
)
def test_an_image_may_have_spaces_in_its_path(notes, typed):
    Image.new("RGB", (2, 2)).save(write("h/my plot (1).png", b""))
    assert notes(f"See {typed} here.").err == ""
    assert [image["alt"] for image in page_in().select("main img")] == ["A plot"]


@pytest.mark.parametrize(
    "text", ["a[i](x + y)", "[0, 1](see below)", "[1](cf. Fig.3)", "f[k](0.5, 1.5)", "[a](x / y)"]
)
def test_brackets_before_words_stay_text(notes, text):
    assert notes(text).err == ""
    assert words() == text


def test_a_script_is_no_address(notes):
    assert notes("[a](javascript:void)").status == 2


def test_a_defined_address_may_have_spaces(notes):
    assert notes('[here] and [Note]\n\n[here]: https://example.org/a b.pdf "A title"').err == ""
    assert links() == {"here": "https://example.org/a%20b.pdf"}


def test_a_sentence_after_a_label_stays_text(notes):
    assert notes("[Note]: see data.csv").err == ""
    assert words() == "[Note]: see data.csv"
