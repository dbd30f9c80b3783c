"""A book's numbers, and its parts in the contents."""

import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.output.courses import course, figure, links
from tests.support import page_in, quarto_or_skip, text_of, write

NAMES = "sec-a sec-a1 sec-a2 fig-a eq-a exr-a fig-b fig-n sec-c fig-c sec-x sec-x1 fig-x"
USES = " ".join(f"@{name}" for name in NAMES.split())
BOOK = {
    "_quarto.yml": """project: {type: book}
format: html
book:
  title: Book
  chapters:
    - index.qmd
    - {part: part.qmd, chapters: [a.qmd, u.qmd]}
    - {part: Second, chapters: [b.qmd, n.qmd]}
    - c.qmd
  appendices: [x.qmd]
""",
    "index.qmd": "# Preface {.unnumbered}",
    "part.qmd": "# First",
    "a.qmd": "# Ay {#sec-a}\n\n## One {#sec-a1}\n\n### Two {#sec-a2}\n\n$$x$$ {#eq-a}\n\n"
    f"::: {{#exr-a}}\nDo it.\n:::\n\n{figure('fig-a')}",
    "u.qmd": f"# Aside {{.unnumbered}}\n\n## Plain\n\n{figure('fig-u')}",
    "b.qmd": f"---\ntitle: Bee\n---\n\n{figure('fig-b')}",
    "n.qmd": f"---\ntitle: En\n---\n\n{figure('fig-n')}\n{USES}",
    "c.qmd": f"# Sea {{#sec-c}}\n\n{figure('fig-c')}\n# Later\n\n## Below",
    "x.qmd": f"# Ex {{#sec-x}}\n\n## One {{#sec-x1}}\n\n{figure('fig-x')}",
}
READS = (
    "Chapter 1, Section 1.1, Section 1.1.1, Figure 1.1, Equation 1.1, Exercise 1.1, Figure 2.1, "
    "Figure 3.1, Chapter 4, Figure 4.1, Appendix A, Section A.1, Figure A.1"
)


def write_book(folder="c"):
    for name, text in BOOK.items():
        write(Path(folder, name), text + "\n")


def headings(folder):
    found = page_in(folder).select("main :is(h1, h2, h3)")
    return [text_of(heading).removesuffix("#").strip() for heading in found]


def test_a_quarto_book_is_numbered_on_its_pages_and_in_its_contents(build_course):
    write_book()
    assert build_course().err == ""
    assert ", ".join(words for words, _ in links("out/n")) == READS
    assert headings("out/u") == ["Aside", "Plain"]
    assert headings("out/c") == ["4 Sea", "4.1 Later", "4.1.1 Below"]
    assert headings("out/x") == ["Appendix A — Ex", "A.1 One"]
    contents = [
        "Preface",
        "First",
        "1 Ay",
        "Aside",
        "Second",
        "2 Bee",
        "3 En",
        "4 Sea",
        "Appendices",
        "A Ex",
    ]
    assert [text_of(line) for line in page_in().select(".course > li, h2.part")] == contents
    assert [text_of(line) for line in page_in("out/b").select(".handouts > li")] == contents


def test_quarto_gives_the_same_numbers(tmp_path):
    program = quarto_or_skip()
    write_book(tmp_path)
    subprocess.run([program, "render"], cwd=tmp_path, check=True, capture_output=True)
    page = BeautifulSoup((tmp_path / "_book/n.html").read_bytes(), "html.parser")
    assert ", ".join(map(text_of, page.select("main a.quarto-xref"))) == READS


@pytest.mark.parametrize(
    ("titles", "shown", "figures"),
    [
        (["1. Means", "2. Tests", "Ends"], ["1. Means", "2. Tests", "3 Ends"], "1.1 2.1 3.1"),
        (["Week 3: A", "Chapter 5", "Z"], ["Week 3: A", "Chapter 5", "6 Z"], "3.1 5.1 6.1"),
        (["Welcome", "Week 1", "Week 2"], ["Welcome", "Week 1", "Week 2"], "1 1.1 2.1"),
        (["A {-}", "3 Ways to fail", "R"], ["A", "1 3 Ways to fail", "2 R"], "1 1.1 2.1"),
    ],
)
def test_a_typed_number_is_the_chapters_only_one(build_course, titles, shown, figures):
    chapters = zip("abc", titles, strict=True)
    course(book=True, **{n: f"# {title}\n\n{figure('fig-a')}\n@fig-a" for n, title in chapters})
    assert build_course().err == ""
    assert [headings(f"out/{name}")[0] for name in "abc"] == shown
    assert " ".join(links(f"out/{name}")[0][0].split()[1] for name in "abc") == figures


def test_a_chapter_without_section_numbers_keeps_its_number_in_its_figures(build_course):
    plain = f"---\nnumber-sections: false\n---\n# A\n\n## One\n\n{figure('fig-a')}"
    course(book=True, a=plain, b="# B\n\n@fig-a")
    assert build_course().err == ""
    assert headings("out/a") == ["A", "One"]
    assert links("out/b")[0][0] == "Figure 1.1"


def test_a_heading_in_a_comment_is_not_the_chapters(build_course):
    course(book=True, a="<!--\n# Old\n-->\n\n# Aside {-}", b="# B")
    assert build_course().err == ""
    assert headings("out/b") == ["1 B"]


def test_a_reference_into_a_chapter_without_a_number_names_its_title(build_course):
    course(
        book=True, a=f"---\ntitle: Aside {{.unnumbered}}\n---\n{figure('fig-a')}", b="# B\n\n@fig-a"
    )
    assert build_course().err == ""
    assert links("out/b")[0][0] == "Aside, Figure 1"


def test_a_section_that_is_behind_refers_in_its_own_language(build_course, olcut):
    source = "# One\n\nSee @fig-a.\n"
    course(
        book=True,
        a={"en": source, "tr": "# Bir\n\n@fig-a’ya bakın.\n"},
        b=f"# B\n\n{figure('fig-a')}",
    )
    assert olcut("translate", "c/a", "--from", "en", "--done").status == 0
    write("c/a/en.md", f"{source}\n## New\n\nSee @fig-a again.\n")
    assert build_course().status == 0
    found = page_in("out/a").select("section[lang=tr] a[href*=fig-a]")
    assert list(map(text_of, found)) == ["Şekil 2.1’e", "Figure 2.1"]
