"""References and links between the handouts of a course."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.output.courses import course, figure, links, solution
from tests.support import cell, lacking, page_in, pdf_text, text_of, unpacked, write

TARGETS = f"""# Spread {{#sec-spread}}

## The range {{#sec-range}}

{figure("fig-a")}
{figure("fig-b")}
$$ x = 1 $$ {{#eq-one}}

::: {{#thm-t}}
True.
:::
"""
USES = r"""@fig-b @sec-range @sec-spread @thm-t $\eqref{eq-one}$ [-@fig-a] [words](#fig-a)"""


def test_a_book_refers_forwards_and_backwards_by_chapter_and_number(build_course):
    course(book=True, a=f"# One\n\n{USES}", b=TARGETS, c=f"# Three\n\n{USES}")
    assert build_course().err == ""
    expected = [
        ("Figure 2.2", "../b/index.html#en-fig-b"),
        ("Section 2.1", "../b/index.html#en-sec-range"),
        ("Chapter 2", "../b/index.html#en-sec-spread"),
        ("Theorem 2.1", "../b/index.html#en-thm-t"),
        ("(2.1)", "../b/index.html#en-eq-one"),
        ("2.1", "../b/index.html#en-fig-a"),
        ("words", "../b/index.html#en-fig-a"),
    ]
    assert links("out/a") == expected
    assert links("out/c") == expected
    assert all(page_in("out/b").find(id=address.partition("#")[2]) for _, address in expected)
    assert "Figure 2.2 Section 2.1" in page_in().select_one("#search-data").string


def test_outside_a_book_the_title_comes_first(build_course):
    course(a=f"# One\n\n{USES}", b=TARGETS.replace("# Spread", "# R & <D"))
    assert build_course().err == ""
    assert [words for words, _ in links("out/a")] == [
        "R & <D, Figure 2",
        "R & <D, Section 1",
        "R & <D",
        "R & <D, Theorem 1",
        "R & <D, (1)",
        "R & <D, 1",
        "words",
    ]


def test_turkish_suffixes_agree_with_a_target_that_is_only_in_english(build_course):
    turkish = '# Bir\n\n@fig-b’da, @sec-range\'a, {{ ref("sec-spread") | genitive }} sonu.'
    course(book=True, a={"tr": turkish}, b=TARGETS)
    assert build_course().err == ""
    assert "Şekil 2.2’de, Bölüm 2.1’e, Bölüm 2’nin sonu." in text_of(page_in("out/a").main)
    assert links("out/a", "tr")[0] == ("Şekil 2.2’de", "../b/index.html#en-fig-b")


def test_each_language_gets_its_own_title_and_address(build_course):
    course(
        a={"tr": "# Bir\n\n@fig-a’ya", "en": "# One\n\n@fig-a"},
        b={"tr": f"# Yayılım\n\n{figure('fig-a')}", "en": f"# Spread\n\n{figure('fig-a')}"},
    )
    assert build_course().status == 0
    assert links("out/a", "tr") == [("Yayılım, Şekil 1’e", "../b/index.html#tr-fig-a")]
    assert links("out/a", "en") == [("Spread, Figure 1", "../b/index.html#en-fig-a")]


def test_a_reference_stands_in_a_heading_a_formula_and_a_shown_solution(build_course):
    formula = r"$$ a \overset{\eqref{eq-one}}{=} b $$"
    prose = f"## Proof of @thm-t\n\n{formula}\n\n{solution('By @fig-a.')}"
    course(book=True, a=f"---\ntitle: One\nsolutions: shown\n---\n{prose}", b=TARGETS)
    assert build_course().err == ""
    text = text_of(page_in("out/a").main)
    assert "1.1 Proof of Theorem 2.1" in text
    assert "(2.1)" in text
    assert "By Figure 2.1." in text
    assert not any("\ufdee".encode() in data or b"\\ufdee" in data for data in unpacked("out"))


def test_the_pdfs_have_the_number_and_the_course_has_a_link_within_it(build_course):
    course(book=True, a="# One\n\nSee @fig-b.", b=TARGETS)
    assert build_course(formats="pdf").err == ""
    assert "See Figure 2.2." in pdf_text("out/a")
    book = PdfReader("out/course-en.pdf")
    (link,) = (each.get_object() for each in book.pages[2]["/Annots"])
    page = book.get_destination_page_number(book.named_destinations[link["/Dest"]])
    assert "Figure 2.2" in " ".join(book.pages[page].extract_text().split())
    assert [item.title for item in book.outline if not isinstance(item, list)][-2:] == [
        "1 One",
        "2 Spread",
    ]


def test_each_variant_gets_its_own_number_and_no_cell_runs_twice(build_course):
    extra = f'{{% if variant.id == "2" %}}\n{figure("fig-extra")}{{% endif %}}\n'
    counting = cell("open('runs', 'a').write(variant.id);", include="false")
    course(book=True, a=f"# One\n\n{counting}\n@fig-a", b=f"# Two\n\n{extra}\n{figure('fig-a')}")
    assert build_course("--variants", 2).status == 0
    assert links("out/1/a")[0][0] == "Figure 2.1"
    assert links("out/2/a")[0][0] == "Figure 2.2"
    assert Path("c/runs").read_text().count("2") == 1  # the first variant is built again on purpose


def test_the_own_name_wins_and_two_others_are_ambiguous(build_course):
    own = figure("fig-a")
    course(book=True, a=f"# A\n\n{own}\n@fig-a", b=f"# B\n\n{own}", c="# C")
    assert build_course().err == ""
    assert links("out/a") == [("Figure 1.1", "#en-fig-a")]
    write("c/c.md", "# C\n\n@fig-a\n")
    done = build_course()
    assert done.status == 2
    assert "c/c.md:3: 'fig-a' is ambiguous: c/a.md and c/b.md each have that name." in done.err


@pytest.mark.parametrize("code", ["", cell("open('ran', 'w')")])
def test_unknown_names_are_listed_with_a_suggestion_before_any_cell_runs(build_course, code):
    course(a=f"# A\n\n{code}", b=f"{TARGETS}\n@sec-rnage", c="# C\n\n@thm-tt\n\n@fig-a @thm-tt")
    done = build_course()
    assert done.status == 2
    assert done.err.count("named 'thm-tt'. Did you mean 'thm-t'?") == 2
    assert "Did you mean 'sec-range'?" in done.err
    assert "fig-a" not in done.err
    assert not Path("c/ran").exists()


def test_a_name_that_only_code_gives_is_reached(build_course):
    made = cell('print("## Made {#" + "sec" + "-made}")', output="asis", echo="false")
    course(book=True, a="# A\n\n@sec-made", b=f"# B\n\n{made}")
    assert build_course().err == ""
    assert links("out/a")[0][0] == "Section 2.1"


@pytest.mark.parametrize("options", [(), ("--key", "key")])
@pytest.mark.parametrize("use", ["@fig-s", "[it](#fig-s)", "[it](b.md#fig-s)"])
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (f"# B\n\n{solution(figure('fig-s'))}", "only inside one"),
        (f"---\ndraft: true\n---\n# B\n\n{figure('fig-s')}", "a draft"),
    ],
)
def test_students_cannot_be_led_into_what_is_withheld(build_course, options, use, target, cause):
    course(book=True, a=f"# A\n\n{use}", b=target)
    done = build_course(*options)
    assert done.status == 2
    assert "c/a.md:3: " in done.err
    assert cause in done.err


def test_the_key_has_the_students_numbers_and_reaches_solutions_and_drafts(build_course):
    course(
        book=True,
        a=f"# A\n\n@fig-c\n\n{solution('@fig-s @fig-d')}",
        b=f"---\ndraft: true\n---\n# Hidden\n\n{figure('fig-d')}\n{figure('fig-c')}",
        c=f"# C\n\n{solution(figure('fig-s'))}\n{figure('fig-c')}",
    )
    assert build_course().err == ""
    assert [words for words, _ in links("out/a")] == ["Figure 3.1"]
    assert build_course("--key", "key").err == ""
    assert [words for words, _ in links("out/a")] == ["Figure 3.1"]
    assert [words for words, _ in links("key/a")] == ["Figure 3.1", "Figure S3.1", "Figure 2.1"]
    assert not any(b"Hidden" in data or b"fig-s" in data for data in unpacked("out"))


def test_a_slip_in_a_solution_is_found_without_a_key(build_course):
    course(a=f"# A\n\n{solution('[it](#fig-aa)')}", b=TARGETS)
    assert "named 'fig-aa'. Did you mean 'fig-a'?" in build_course().err


def test_a_failed_handout_is_not_blamed_on_those_that_refer_to_it(build_course):
    course(a="# A\n\n@fig-a", b=f"{TARGETS}\n{{{{ missing }}}}")
    done = build_course()
    assert done.status == 2
    assert "fig-a" not in done.err


def test_a_chapter_built_alone_keeps_its_number_and_the_words_of_a_reference(build_course):
    prose = f"# A\n\n{figure('fig-own')}\n@fig-own, @fig-b, [these](#the-range), [those](b.md)."
    course(book=True, b=TARGETS, a=prose)
    done = build_course(source="c/a.md")
    assert done.status == 0
    assert "'fig-b' is in another chapter" in done.err
    assert "Figure 2.1, Figure “fig-b”, these, those." in text_of(page_in().main)
    write("c/a.md", "# A\n\n@fig-bb\n")
    done = build_course(source="c/a.md")
    assert done.status == 2
    assert "Did you mean 'fig-b'?" in done.err


@pytest.mark.parametrize(
    ("target", "address"),
    [
        ("b.md", "../b/index.html#en"),
        ("./b.html#the-range", "../b/index.html#en-sec-range"),
        ("/b.md#sec-range", "../b/index.html#en-sec-range"),
        ("/b/#the-range", "../b/index.html#en-sec-range"),
        ("b?x=1", "../b/index.html#en"),
        ("#the-range", "../b/index.html#en-sec-range"),
        ("d/", "../d/index.html#tr"),
        ("d/tr.html#çok-güzel", "../d/index.html#tr-section-1"),
        ("/by-permalink/", "../d/index.html#tr"),
        ("/", "../index.html#en"),
    ],
)
def test_a_link_reaches_a_chapter_by_any_of_its_names(build_course, target, address):
    turkish = "---\npermalink: /by-permalink/\n---\n# D\n\n## Çok güzel"
    course(a=f"# A\n\n[it]({target})", b=TARGETS, d={"tr": turkish})
    assert build_course().err == ""
    assert links("out/a") == [("it", address)]


BIBLIOGRAPHY = "".join(
    f"@book{{{name.lower()}, author = {{{name}, A.}}, title = {{On $k$}}, year = 2020}}\n"
    for name in ("Zorlu", "Ak", "Gizli")
)


def cited_course(style=""):
    course(
        book=True,
        a=f"# A\n\n[@zorlu]\n\n{solution('[@gizli]')}",
        b="# B\n\n[@ak; @zorlu]",
        refs="# References {-}\n\n::: {#refs}\n:::",
    )
    write("c/works.bib", BIBLIOGRAPHY)
    write("c/course.yml", Path("c/course.yml").read_text() + f"bibliography: works.bib\n{style}")


def test_the_page_of_references_lists_what_the_students_pages_cite(build_course):
    cited_course()
    assert build_course("--key", "key").err == ""
    for folder in ("out/refs", "key/refs"):
        listed = [text_of(work).split(",")[0] for work in page_in(folder).select(".reference")]
        assert listed == ["Ak", "Zorlu"]
    assert (
        "only in a build of the whole course"
        in build_course("--out", "one", source="c/refs.md").err
    )


def test_a_lectures_own_block_lists_only_its_own_works(build_course):
    cited_course()
    block = "## Sources\n\n::: {#refs}\n:::\n"
    write("c/a.md", f"# A\n\nNothing is cited.\n\n{block}")
    write("c/b.md", f"# B\n\n[@ak]\n\n{block}")
    assert build_course().err == ""
    counts = [len(page_in(f"out/{name}").select(".reference")) for name in ("a", "b", "refs")]
    assert counts == [0, 1, 1]
    assert page_in("out/b").find(id=links("out/b")[0][1][1:])


def test_numbered_works_are_listed_chapter_by_chapter(build_course):
    number = '<text variable="citation-number" prefix="[" suffix="]"/>'
    write(
        "c/n.csl",
        '<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">'
        f"<citation><layout>{number}</layout></citation><bibliography><layout>{number}"
        '<names variable="author" prefix=" "><name form="short"/></names>'
        "</layout></bibliography></style>",
    )
    cited_course("csl: n.csl\n")
    assert build_course().err == ""
    assert "1 A [1] Zorlu 2 B [1] Ak [2] Zorlu" in text_of(page_in("out/refs").main)


def test_a_link_reaches_a_notebook_and_a_translation_beside_its_file(build_course):
    course(a="# A\n\n[one](n.ipynb#In-Jupyter) [two](n.html) [three](b.tr.md)", b="# B")
    write("c/b.tr.md", "# Be\n")
    cells = [{"cell_type": "markdown", "metadata": {}, "source": "# N\n\n## In Jupyter"}]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    write("c/n.ipynb", json.dumps(notebook))
    write("c/course.yml", "title: C\nhandouts: [a.md, b.md, n.ipynb]")
    assert build_course().status == 0
    assert [address for _, address in links("out/a")] == [
        "../n/index.html#en-section-1",
        "../n/index.html#en",
        "../b/index.html#tr",
    ]


def test_a_fragment_is_any_id_that_pandoc_gives_a_heading(build_course):
    if not shutil.which("pandoc"):
        lacking("pandoc")
    titles = ["Example", "2. Example", "Example", r"$k$-means & $\alpha$", "İç `a_b()`, 3.5", "?"]
    prose = "".join(f"## {title}\n\n" for title in titles)
    html = subprocess.check_output(["pandoc", "--mathjax"], input=prose.encode()).decode()
    ids = re.findall(r'id="([^"]*)"', html)
    course(a="# A\n\n" + " ".join(f"[it](b.md#{each})" for each in ids), b=f"# B\n\n{prose}")
    assert build_course().err == ""
    expected = [f"../b/index.html#en-section-{n + 1}" for n in range(len(titles))]
    assert [address for _, address in links("out/a")] == expected


def test_a_reference_is_filled_in_wherever_prose_can_stand(build_course):
    write("c/p.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"></svg>')
    plot = cell("import matplotlib.pyplot as p\np.plot([1]);", fig_cap='"Plot @fig-b"')
    prose = f"""# On @fig-b

![Image @fig-b {{{{ ref("fig-b") }}}}](p.svg){{#fig-own}}

{plot}
| Head @fig-b |
|---|
| Cell @fig-b^[Note @fig-b] |

::: {{.callout-note title="Callout @fig-b"}}
<b title="{{{{ ref('fig-b') }}}}">Bold @fig-b</b> <a href="b.html">link</a>
:::
"""
    course(book=True, a=prose, b=TARGETS)
    assert build_course(formats="html,pdf").err == ""
    for text in (text_of(page_in("out/a").main), pdf_text("out/a")):
        for word in ("On", "Image", "Plot", "Head", "Cell", "Note", "Callout", "Bold"):
            assert f"{word} Figure 2.2" in text
    assert "1 On Figure 2.2" in text_of(page_in("out/b").select_one(".guide"))
    assert not any("\ufdee".encode() in data or b"\\ufdee" in data for data in unpacked("out"))
