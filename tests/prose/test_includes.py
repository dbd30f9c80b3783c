"""Included files: what the page gets, where mistakes are reported, and what is refused."""

import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from report.handout.includes import MAX_DEPTH
from tests.prose.reading import html, items, words
from tests.prose.translation.support import edit, language_of, marked, shown
from tests.support import page_in, quarto_or_skip, results_in, text_of, write


def include(name):
    return f"{{{{< include {name} >}}}}"


def cell(code):
    return f"```{{python}}\n{code}\n```\n"


def test_an_included_file_is_read_as_part_of_the_page(notes):
    write("h/_a.md", f"## Part {{#sec-part}}\n\n{cell('x = 6 * 7')}\nIt is {{{{ x }}}}.")
    done = notes(f"{include('_a.md')}\nSee @sec-part, and {{{{ x + 1 }}}}.")
    assert done.status == 0, done.err
    assert html("main section > p") == (
        '<p>It is 42.</p><p>See <a href="#en-sec-part">Section\xa01</a>, and 43.</p>'
    )


def test_a_nested_path_starts_from_the_page_then_from_its_own_file_or_from_the_root(olcut):
    write("p/_quarto.yml", "")
    write("p/w/a.qmd", f"# Title\n\n{include('parts/_one.qmd')}\n")
    write("p/w/parts/_one.qmd", "\n".join(map(include, ["_x.md", "_y.md", '"/_z z.md"'])))
    write("p/w/_x.md", "page")
    write("p/w/parts/_x.md", "wrong")
    write("p/w/parts/_y.md", "own")
    write("p/_z z.md", "root")
    assert olcut("build", "p/w/a.qmd", "--format", "html").status == 0
    assert words() == "page own root"


@pytest.mark.parametrize("lead", ["- first\n\n  ", "- ", "10. first\n\n    "])
def test_an_include_stays_in_its_list_item(notes, lead):
    write("h/_a.md", "one\n\ntwo\n")
    assert notes(f"{lead}{include('_a.md')}\n\nAfter.").status == 0
    assert items()[0][2].endswith("one two")
    assert html("main section > p") == "<p>After.</p>"


def test_an_include_stays_in_its_quote_and_an_idle_indent_makes_no_code(notes):
    write("h/_a.md", "one\n\ntwo\n")
    assert notes(f"> {include('_a.md')}\n\n::: callout\n    {include('_a.md')}\n:::").status == 0
    assert html("blockquote p") == "<p>one</p><p>two</p>"
    assert html(".box p:not(.box-title)") == "<p>one</p><p>two</p>"


@pytest.mark.parametrize(
    "block",
    [
        "::: {.solution}\nHERE\n:::",
        "::: {.content-hidden}\nHERE\n:::",
        "1. Item\n\n   ::: {.solution}\n   HERE\n   :::",
        "<div hidden>\nHERE\n</div>",
        "<!--\nHERE\n-->",
        "{#\nHERE\n#}",
    ],
)
def test_what_is_included_in_a_withheld_place_is_in_no_file(notes, block):
    write("h/_a.md", "---\ntitle: zebra\nabstract: zebra\n---\nzebra --> zebra\n\nzebra\n")
    done = notes(f"Shown.\n\n{block.replace('HERE', include('_a.md'))}", formats="html,json")
    assert done.status == 0, done.err
    assert not any(b"zebra" in file.read_bytes() for file in Path("out").iterdir())


def test_code_is_included_in_a_fence_and_in_a_cell(notes):
    write("h/c.py", "def f():\n    return 3\n")
    code = f"{include('c.py')}\nimport inspect\nprint(f(), inspect.getsource(f))"
    done = notes(f"- a\n\n  ```python\n  {include('c.py')}\n  ```\n\n{cell(code)}")
    assert done.status == 0, done.err
    texts = [pre.get_text().strip() for pre in page_in().select("pre")]
    assert texts[0] == "def f():\n    return 3"
    assert texts[-1] == "3 def f():\n    return 3"


def test_an_escaped_include_is_shown_and_not_followed(notes):
    escaped = "{{{< include no_1.md >}}}"
    off = f"```{{.md shortcodes=false}}\n{include('no_1.md')}\n```"
    done = notes(
        f"{escaped} `{escaped}` {{{{</* include no_1.md */>}}}}\n\n```\n{escaped}\n```\n{off}"
    )
    assert done.status == 0, done.err
    assert words().count(include("no_1.md")) == 5
    assert "{{{" not in words()


@pytest.mark.parametrize(
    ("part", "line"),
    [
        ("a\n\n{{ nope }}\n", 3),
        ("---\nfoo: 1\n---\n\n$\\frac{1}$\n", 5),
        (f"a\n\n{cell('x = 1' + chr(10) + '1 / 0')}", 5),
        (f"a\n\n{cell('x = = 1')}", 4),
        (f"a\n\n{cell('#| echo: maybe' + chr(10) + '1')}", 4),
        ("a\n\n@fig-nope\n", 3),
        (f"a\n\n{include('_none.md')}\n", 3),
    ],
)
def test_a_mistake_names_the_included_file_and_its_own_line(notes, part, line):
    write("h/_a.md", part)
    done = notes(f"One.\n\n{include('_a.md')}")
    assert done.status == 2
    assert f"h/_a.md:{line}: " in done.err


def test_a_mistake_below_an_include_has_the_line_of_the_editor(notes):
    write("h/_a.md", "a\n" * 30)
    assert "h/en.md:8: " in notes(f"{include('_a.md')}\n\n{cell('1 / 0')}").err


def test_a_file_may_be_included_twice_in_two_sections_of_two_languages(notes):
    write("h/_a.md", cell("n += 1") + "\n{{ n }}\n")
    prose = f"{cell('n = 0')}\n## A\n\n{include('_a.md')}\n\n## B\n\n{include('_a.md')}\n"
    done = notes(prose, prose, front="execute: {echo: false}")
    assert done.status == 0, done.err
    assert [text.split()[-1] for text in shown("tr")[1:]] == ["1", "2"]


def test_an_included_files_front_matter_hides_but_cannot_publish(notes):
    write("h/_a.md", "---\ntitle: Other\nsolutions: shown\nexecute: {echo: false}\n---\n")
    prose = f"{include('_a.md')}\n\n{cell('print(1 + 1)')}\n::: {{.solution}}\nzebra\n:::"
    done = notes(prose, front="execute: {echo: true}")
    assert words() == "2"
    assert "h/_a.md:2: this file is included, so its `title` is left out." in done.err


def test_an_include_at_the_top_gives_the_title_that_the_page_lacks(olcut):
    write("_top.md", "---\ntitle: Shared\n---\n")
    write("a.md", f"{include('_top.md')}\n\nText.\n")
    assert olcut("build", "a.md", "--format", "html").status == 0
    assert text_of(page_in().h1) == "Shared"


def test_nothing_outside_the_project_is_included(notes):
    write("secret.md", "zebra")
    write("h/x", "")
    Path("h/_link.md").symlink_to(Path("secret.md").resolve())
    names = ["../secret.md", "/../secret.md", "_link.md"]
    done = notes("\n".join(map(include, [*names, Path("secret.md").resolve()])))
    assert done.status == 2
    assert done.err.count("lies outside the project") == len(names)
    assert done.err.count("there is no file") == 1


def test_a_cycle_is_named(notes):
    write("h/_a.md", include("_b.md"))
    write("h/_b.md", include("_a.md"))
    assert "h/_b.md:1: the includes go round in a circle: h/_a.md → h/_b.md → h/_a.md" in (
        notes(include("_a.md")).err
    )


@pytest.mark.parametrize(
    ("files", "times", "leaf", "message"),
    [
        (MAX_DEPTH + 1, 1, "x", "deeper than the limit of 20"),
        (15, 10, "x", "more includes than the limit of 1,000"),
        (2, 10, "word " * 60_000, "more text than the limit of 2,000,000"),
    ],
    ids=["depth", "count", "size"],
)
def test_includes_past_a_limit_are_refused(notes, files, times, leaf, message):
    for number in range(1, files):
        write(f"h/_{number}.md", f"{include(f'_{number + 1}.md')}\n" * times)
    write(f"h/_{files}.md", leaf)
    (said,) = notes(include("_1.md")).err.splitlines()
    assert message in said
    assert said.count(".md:") == 1


def test_a_comment_that_is_left_open_swallows_no_other_files_text(notes):
    write("h/_a.md", "a\n<!-- b\n")
    done = notes(f"{include('_a.md')}\n\nKept. <!-- c -->")
    assert "h/_a.md:2: this comment is never closed" in done.err


def test_an_include_inside_a_line_is_refused(notes):
    write("h/_a.md", "a")
    assert "Give it a line of its own" in notes(f"See {include('_a.md')} here.").err


def test_pages_that_include_the_same_code_withhold_together(olcut):
    write("c/course.yml", "title: C\nhandouts: [a/a.md, b/b.md]\n")
    write("c/_code.md", cell("#| include: false\nanswer = 4321"))
    write("c/a/a.md", f"# A\n\n{include('/_code.md')}\n\n{{{{ answer % 10 }}}}\n")
    write("c/b/b.md", f"# B\n\n{include('/_code.md')}\n\n::: solution\n{{{{ answer }}}}\n:::\n")
    assert olcut("build", "c/a/a.md", "--format", "json").status == 0
    assert "answer" not in results_in()["values"]


TURKISH = "Bu bölümde ortalama için bir örnek ve onun çözümü ile birlikte çok şey var.\n"


def test_included_text_is_behind_until_it_is_translated_and_when_it_changes(olcut):
    write("h/_tr.md", TURKISH)
    write("h/tr.md", f"---\ntitle: Başlık\n---\n\n## Bölüm\n\n{include('_tr.md')}\n")
    assert olcut("translate", "h").status == 0
    edit("h/en.md", "Başlık", "Title")
    edit("h/en.md", "Bölüm", "Part")
    assert "h/_tr.md is included in both languages" in olcut("translate", "h", "--done").out
    assert olcut("build", "h", "--format", "html").status == 0
    assert marked() == [1]
    assert language_of("ortalama") == "tr"

    write("h/_en.md", "This part has an example of the mean, and much else with it.\n")
    edit("h/en.md", "_tr.md", "_en.md")
    olcut("translate", "h", "--done")
    assert olcut("build", "h", "--format", "html").status == 0
    assert marked() == []
    assert Path("h/_tr.md").read_text(encoding="utf-8") == TURKISH

    edit("h/_tr.md", "ortalama", "ortanca")
    assert "h/_tr.md:1: " in olcut("translate", "h").out
    assert olcut("build", "h", "--format", "html").status == 0
    assert marked() == [1]
    assert language_of("ortanca") == "tr"


def test_with_no_record_turkish_that_both_languages_include_is_marked(notes):
    write("h/_tr.md", f"## Bölüm\n\n{TURKISH}")
    assert notes(include("_tr.md"), include("_tr.md")).status == 0
    assert 1 in marked()
    assert language_of("ortalama") == "tr"


def test_a_page_has_the_words_that_quarto_gives_it(olcut):
    program = quarto_or_skip()
    write("p/_quarto.yml", "number-sections: false\ncourse: {code: STAT1}\n")
    write("p/_variables.yml", "a: {b: '*one* {{< meta course.code >}}'}\nrooms: [x, y]\n")
    write("p/_root.md", "## Root {{< var rooms.2 >}}\n\nroot")
    write("p/w/_x.md", "beside the page")
    write("p/w/parts/_x.md", "beside the part")
    write("p/w/parts/_part.md", f"---\nfoo: 1\n---\n\n{include('_x.md')}\n{include('/_root.md')}")
    write("p/w/c.py", "size = '{{< var rooms.1 >}}'\n")
    blocks = [
        "---\ntitle: Title\n---",
        include("parts/_part.md"),
        f"::: content-hidden\n{include('_x.md')}\n:::",
        f"<!--\n{include('_x.md')}\n-->",
        f"```python\n{include('c.py')}\n```",
        "{{< var a.b >}} `{{< meta title >}}` {{{< var a >}}} `{{{< var a >}}}`\n",
    ]
    write("p/w/a.qmd", "\n\n".join(blocks))
    assert olcut("build", "p/w/a.qmd", "--format", "html").status == 0
    subprocess.run([program, "render", "p/w/a.qmd", "--to", "html", "--quiet"], check=True)
    theirs = BeautifulSoup(Path("p/w/a.html").read_text(encoding="utf-8"), "html.parser")
    assert "".join(words().split()) == "".join(theirs.main.get_text().split()[1:])
