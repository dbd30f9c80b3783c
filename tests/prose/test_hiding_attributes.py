"""Attributes hide what Quarto hides, and a name or class that may be meant to hide stops."""

from pathlib import Path

import pytest

from tests.prose.withholding import KEY, assert_stops, exercise, has_zebra, solution, text_in
from tests.support import cell, page_in, pdf_text, results_in, write

FLAGS = "flag: true\nparams: {off: false}"


@pytest.mark.parametrize(
    "given",
    [
        '.content-hidden when-format="html" when-format="pdf"',
        '.content-hidden when-format="latex" when-format="docx" when-format="html:js"',
        '.content-visible unless-format="html" unless-format="pdf"',
        '.content-hidden unless-format="revealjs"',
        '.content-visible when-format="revealjs" when-format="docx"',
        '.content-hidden when-profile="a" when-profile="b"',
        '.content-hidden when-meta="flag" when-meta="params.off"',
        '.content-visible when-meta="params.off"',
        '.content-visible when-meta="unset"',
        '.content-visible unless-meta="flag"',
        *(".d-none", ".invisible", ".visually-hidden", '.callout-note class="a" class="hidden"'),
        *('style="opacity: 0"', 'style="display:none" style="color: red"', 'hidden="hidden"'),
    ],
)
def test_what_quarto_hides_is_hidden(notes, given):
    assert notes(solution("zebra", given), front=FLAGS).err == ""
    assert not has_zebra("out")


@pytest.mark.parametrize(
    "given",
    [
        '.content-visible when-format="html" when-format="pdf"',
        '.content-hidden unless-format="pdf" unless-format="html"',
        '.content-hidden when-format="revealjs" when-format="docx"',
        '.content-hidden when-format="html" when-meta="params.off"',
        '.content-visible when-meta="flag"',
        '.content-hidden unless-meta="flag"',
        *('style="opacity: 0.5; font-size: 0.8em"', 'style="color: white; background: navy"'),
        *(".fragment .fade-in", ".callout-note .column-margin", ".text-center .mt-3", "#intro"),
        *("#exr-general-solution", "#thm-unique-solution", "#my-aside .callout-note"),
        *("#exr-hidden-markov", "#exr-solvent", "#exr-secret"),
    ],
)
def test_what_quarto_shows_is_shown(notes, given):
    assert notes(solution("zebra", given), front=FLAGS).err == ""
    assert "zebra" in text_in()


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ('.content-hidden when-format="html,pdf"', "is no format"),
        ('.content-hidden when-format="HTML"', "is no format"),
        ('.content-visible when_profile="teacher"', "is no condition"),
        ('.callout-note when-profile="teacher"', "does nothing by itself"),
        ('.content-hidden when-meta="unset"', "cannot be judged"),
        (".d-none .d-md-block", "some screens only"),
        ('style="color: white"', "can still be read"),
        *((name, "named like a solution") for name in ("#exr-a-solution", "#slo-a", "#Sol-a")),
        *((name, "named like a solution") for name in ("#exr-1-çözüm", "#sol_a", "#tip-answer")),
        (".callout-note .soluton", "named like a solution"),
        ("#exr-a .instructor", "named like a solution"),
        ("#instructor-notes .callout-note", "named like a solution"),
        (".callout-note .mine", "the class 'mine' is not read"),
        (".instructor", "is not read"),
        (".callout-note solution=true", "withholds nothing"),
        (".d-print-none", "is not read"),
        ("#lsg-a", "the name 'lsg-a' is not read"),
    ],
)
def test_a_block_that_cannot_be_judged_stops_before_any_cell_runs(notes, tmp_path, given, said):
    assert_stops(notes(cell("open('ran', 'w').close()") + solution("zebra", given)), said, 8)
    assert not (tmp_path / "h" / "ran").exists()


@pytest.mark.parametrize(
    ("given", "is_on_page"),
    [
        ('.content-hidden when-format="pdf"', True),
        ('.content-visible when-format="html" when-format="revealjs"', True),
        ('.content-visible when-format="latex" .callout-note', False),
        ('.content-hidden when-format="revealjs" when-format="html"', False),
    ],
)
def test_the_page_and_the_paper_are_judged_apart(notes, given, is_on_page):
    body = "Text.\n\n## Zebra\n\n- {{ name }} $x$\n\n" + exercise("zebra\n\n" + solution("Secret"))
    prose = cell("name = 'zebra'", include="false") + solution(body, given) + "## After\n\nEnd."
    assert notes(prose, formats="html,pdf").err == ""
    assert ("zebra" in Path("out/index.html").read_text(encoding="utf-8").lower()) == is_on_page
    assert ("zebra" in pdf_text().lower()) != is_on_page
    assert results_in()["values"] == {}
    for text in (text_in(), pdf_text()):
        assert "End." in text
        assert "Secret" not in text


def test_a_block_for_the_page_in_one_for_the_paper_is_seen_nowhere(notes):
    inner = solution("zebra", '.content-visible when-format="html"')
    prose = solution(f"{inner}Paper.", '.content-visible when-format="pdf"')
    assert notes(prose, formats="html,pdf").err == ""
    assert not has_zebra("out")
    assert "Paper." in pdf_text()


def test_a_footnote_goes_only_to_the_medium_that_has_its_mark(notes):
    paper = solution("A[^z] B[^both]", '.content-visible when-format="pdf"')
    page = '[C^[Screen.]]{.content-visible when-format="html"} D[^both]'
    definitions = "[^z]: A {{ name }}.\n\n[^both]: Shared."
    prose = cell("name = 'zebra'", include="false") + f"{paper}{page}\n\n{definitions}"
    assert notes(prose, formats="html,pdf").err == ""
    assert "zebra" not in Path("out/index.html").read_text(encoding="utf-8")
    assert "Screen." in text_in()
    assert "Screen." not in pdf_text()
    assert "A[1] B[2] D[2] A zebra. Shared." in pdf_text()
    assert [note["style"] for note in page_in().select(".footnote-item")] == [
        f"list-style-type:'{number}. '" for number in (2, 3)
    ]
    assert results_in()["values"] == {}


def test_a_medium_with_no_footnote_has_no_list_of_them(notes):
    write("h/a.bib", "@book{a, title={Counting}, author={Ak, Ada}, year=2000}")
    prose = solution("A^[zebra]", '.content-visible when-format="pdf"') + "See @a."
    assert notes(prose, front="bibliography: a.bib").err == ""
    assert "Counting" in text_in()
    assert not page_in().select(".footnotes, .footnotes-sep")


def test_a_link_that_one_medium_cannot_follow_stops(notes):
    prose = solution("$$x$$ {#eq-a}", '.content-visible when-format="pdf"') + "See @eq-a."
    assert_stops(notes(prose), "a block for one format", 5)


@pytest.mark.parametrize("file", ["h/_metadata.yml", "_quarto.yml"])
@pytest.mark.parametrize(("front", "is_shown"), [("", True), ("extras: false", False)])
def test_a_condition_reads_the_projects_settings(notes, file, front, is_shown):
    write(file, "extras: true")
    assert notes(solution("zebra", '.content-visible when-meta="extras"'), front=front).err == ""
    assert has_zebra("out") == is_shown


def test_a_name_that_a_value_completes_is_judged_too(notes):
    assert_stops(notes(solution("zebra", "#exr-a-{{ 'solution' }}")), "named like a solution")


@pytest.mark.parametrize(
    "prose",
    [
        *("[x]{.d-none}", "[x]{.instructor}", "[x]{.soluton}", '[x]{style="display:none"}'),
        *("[x]{hidden}", "[x]{#sol-a}", '[x]{when-format="pdf"}', "[a [x]{.invisible}]{.mark}"),
        *("## A {.instructor}", "## A {.d-none}", '[A]{visibility="hidden"}', "## A {#slo-a}"),
        *("![x](a.png){.d-none}", "![x](a.png){.teacher}", '<img src="a.png" class="answer">'),
        *("[x](https://example.org){.d-none}", "`x`{.answer}", '<sup class="answer">x</sup>'),
        *("```{.python .instructor}\nx\n```", "```python {.d-none}\nx\n```", "```solution\nx\n```"),
        "| a |\n|---|\n| 1 |\n\n: Caption {#tbl-a .hidden}",
        "A^[[x]{.d-none}]",
        "$$x$$ {#eq-a .hidden}",
        *(cell("1", label=name) for name in ("sol-a", "ex1_solution", "cevap-2", "slo-a")),
    ],
)
def test_what_withholds_only_on_a_block_stops_elsewhere(notes, prose):
    assert_stops(notes(prose), "withhold")


@pytest.mark.parametrize(
    "prose",
    [
        '[x]{.underline} [y]{style="color: red"} [z]{.text-danger lang=tr} []{#here} `a`{.sql}',
        "## A {.smaller .scrollable}\n\n## Answers {#answers .unnumbered}\n\n## B {#hidden-units}",
        "```{.haskell .numberLines}\nx\n```",
        *(cell("1", label=name) for name in ("solve", "exact-solution", "hidden-layer", "sql-a")),
        cell("1", label="sol-a", include="false"),
        solution("[x]{.mine}\n\n" + cell("1", label="sol-a")),
    ],
)
def test_harmless_names_and_classes_pass(notes, prose):
    assert notes(prose).err == ""


@pytest.mark.parametrize(
    ("prose", "line"),
    [
        ("<!-- A --> B gives 42 -->", 5),
        ("Text <!-- A --> B gives 42 --> and more.", 5),
        ("<!--\nA --> B\n\ngives 42\n-->", 9),
        ("<!-- old <!-- note -->\n\nIt is 42 --> Text.", 7),
        ("{# A #} gives 42 #}", 5),
    ],
)
def test_the_stray_end_of_a_comment_stops(notes, prose, line):
    assert_stops(notes(prose), "closes no comment", line)


@pytest.mark.parametrize(
    "prose",
    ["A --> B", "<!-- note -->\n\nA --> B", "<!-- note --> A `-->` B", "<!-- note --> A --\\> B"],
)
def test_an_arrow_is_text(notes, prose):
    assert notes(prose).err == ""
    assert text_in() == "Title A --> B"


@pytest.mark.parametrize(
    ("mark", "first", "second"),
    [
        ("[^h]", "[^h]: zebra", "[^h]: A hint."),
        ("[it][h]", '[h]: https://example.org "zebra"', "[h]: https://example.org"),
        ("[it][h]", "[h]: https://example.org/zebra", "[h]: #"),
    ],
)
@pytest.mark.parametrize("given", [".solution", '.callout-tip title="Answer"'])
def test_what_an_exercise_and_its_solution_both_define_stops(notes, given, mark, first, second):
    prose = exercise(f"Ask {mark}.\n\n" + solution(f"So {mark}.\n\n{first}", given) + second)
    assert_stops(notes(prose, options=KEY), "is defined here, and differently")
