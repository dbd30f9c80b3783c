"""Plain Markdown lectures, as a course lists them."""

import pytest

from tests.support import page_in, text_of, write


@pytest.mark.parametrize(
    ("name", "headings", "shown"),
    [
        ("01", ["Means", "Medians"], ["h1 Means", "h2 Medians"]),
        ("week1", ["Week 1: Means", "Medians"], ["h1 Week 1: Means", "h2 Medians"]),
        ("01", ["Part 1", "Part 2"], ["h1 01", "h2 Part 1", "h2 Part 2"]),
        ("averages", ["Means", "Medians"], ["h1 averages", "h2 Means", "h2 Medians"]),
    ],
)
def test_the_first_heading_is_a_better_title_than_a_number(olcut, name, headings, shown):
    write("c/course.yml", f"title: Course\nhandouts: [{name}.md]")
    write(f"c/{name}.md", "".join(f"# {heading}\n\nText.\n\n" for heading in headings))
    assert olcut("build", "c", "--format", "html", "--out", "out").status == 0
    found = page_in(f"out/{name}").select("main h1, main h2")
    for heading, wanted in zip(found, shown, strict=True):
        tag, words = wanted.split(" ", 1)
        assert heading.name == tag
        assert words in text_of(heading)


def test_a_row_with_too_many_cells_is_named_with_earlier_mistakes(olcut):
    write("a.md", "# T\n\n{{ nope }}\n\n| a | b |\n|---|---|\n| $|x|$ | `|` |\n| 1 | 2 | 3 |\n")
    first, second = olcut("build", "a.md", "--format", "html").err.splitlines()
    assert first.startswith("a.md:3: there is no value named 'nope'")
    assert second.startswith("a.md:8: the row has more cells than the header")
