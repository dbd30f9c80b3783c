"""`var`, `meta` and the other shortcodes."""

import pytest

from tests.prose.reading import html, words
from tests.support import page_in, text_of, write

VARIABLES = """\
site: {url: 'https://example.org/a_b_c', name: '*The* site'}
week: 1. hafta
either: a | b
both: '{{< var week >}}, {{< meta room >}}'
rooms: [A1, B2]
"""


@pytest.fixture(autouse=True)
def variables(olcut):
    write("h/_variables.yml", VARIABLES)


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (
            "[{{< var site.name >}}]({{< var site.url >}}/x)",
            '<p><a href="https://example.org/a_b_c/x"><em>The</em> site</a></p>',
        ),
        ("{{< var week >}}", "<p>1. hafta</p>"),
        ("{{<\xa0var\xa0week\xa0>}}", "<p>1. hafta</p>"),
        ('{{<var "both">}}; {{< var rooms.2 >}}', "<p>1. hafta, Z-10; B2</p>"),
        (
            "`cd {{< meta room >}}` `{{{< var x >}}}`",
            "<p><code>cd Z-10</code> <code>{{&lt; var x &gt;}}</code></p>",
        ),
        (
            "{{< kbd Ctrl-* >}} {{< kbd mac=Cmd-O >}}",
            "<p><code>Ctrl-*</code> <code>Cmd-O</code> (macOS)</p>",
        ),
        ("{{< fa solid check >}} Done", "<p>[check] Done</p>"),
    ],
)
def test_a_shortcode_becomes_its_words(notes, prose, expected):
    done = notes(prose, front="room: Z-10")
    assert done.status == 0, done.err
    assert html() == expected


def test_a_value_stays_in_its_tables_cell(notes):
    assert notes("| x | y |\n|---|---|\n| {{< var either >}} | c |").status == 0
    assert [text_of(cell) for cell in page_in().select("td")] == ["a | b", "c"]


def test_the_title_and_headings_take_values_from_the_project(olcut):
    write("h/_quarto.yml", "course: {code: STAT 1}\n")
    write("h/w/a.qmd", '---\ntitle: "{{< meta course.code >}}: {{< var week >}}"\n---\n')
    write("h/w/b.qmd", "---\ntitle: T\n---\n## {{< meta title >}} in {{< var rooms.1 >}} {-}\n")
    assert olcut("build", "h/w/a.qmd", "--format", "html").status == 0
    assert text_of(page_in().h1) == "STAT 1: 1. hafta"
    assert olcut("build", "h/w/b.qmd", "--format", "html").status == 0
    assert text_of(page_in().select_one("main section h2")) == "T in A1"


def test_what_a_project_says_of_itself_takes_values_too(olcut):
    book = "{title: '{{< var week >}}', author: '{{< var rooms.1 >}}', chapters: [a.qmd]}"
    write("h/_quarto.yml", f"book: {book}\n")
    write("h/a.qmd", "---\ntitle: '{{< fa book >}} A'\n---\n")
    done = olcut("build", "h", "--format", "html")
    assert done.status == 0, done.err
    assert text_of(page_in().h1) == "1. hafta"
    assert text_of(page_in("out/a").h1) == "1 [book] A"
    assert text_of(page_in("out/a").select_one(".byline")) == "A1"


def test_all_that_has_no_value_is_named_at_once(notes, monkeypatch):
    monkeypatch.setenv("TOKEN", "zebra")
    lines = ["{{< var a >}}", "`{{< meta b >}}`", "{{< var rooms >}}", "{{< env TOKEN >}}"]
    done = notes("\n".join([*lines, "{{< embed a.ipynb#fig >}}", "{{< lipsum 1 >}}"]))
    assert done.status == 2
    assert all(f"h/en.md:{line}: " in done.err for line in range(5, 11))
    assert "the environment may hold secrets" in done.err
    assert "zebra" not in done.err


def test_one_without_a_value_does_no_harm_where_it_is_hidden(notes):
    assert notes("A <!-- {{< var a >}} -->\n\n::: hidden\n{{< var b >}}\n:::").status == 0
    assert words() == "A"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("v0: '{{< var v0 >}}'", "stands for itself"),
        (
            "".join(f"v{n}: '{f'{{{{< var v{n + 1} >}}}}' * 10}'\n" for n in range(12)) + "v12: x",
            "more than the limit of 2,000,000",
        ),
    ],
    ids=["cycle", "size"],
)
def test_variables_that_never_end_are_refused(notes, given, message):
    write("h/_variables.yml", given)
    assert message in notes("{{< var v0 >}}").err
