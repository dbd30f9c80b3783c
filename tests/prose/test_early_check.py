"""Unknown keys, names and images are found before any cell runs, unless code may provide them."""

from pathlib import Path

import pytest

from report.handout.folder import Folder
from report.handout.model import Handout
from report.prose.checks.early import require_known_targets
from report.prose.opening import Files
from report.support.errors import InputError
from tests.support import cell, write


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Returns what the check says of prose on line 5, below which a cell stands."""
    monkeypatch.chdir(tmp_path)
    write("h/a.bib", "@book{kaya, title={T}}")
    write("h/there.png", b"")

    def run(prose, code="x = 1", front="bibliography: a.bib"):
        write("h/en.md", f"---\ntitle: T\n{front}\n---\n{prose}\n\n{cell(code)}")
        try:
            require_known_targets(Files(Folder(Path("h")), Handout(), ["en"]).pages())
        except InputError as error:
            return str(error)
        return ""

    return run


def test_all_are_named_at_once_with_their_lines(check):
    prose = (
        "## A {#sec-first}\n<!-- a\nnote -->\nSee $$\nx\n$$ and\n@sec-frist.\n\n"
        "{% if x %}\nMore.\n{% endif %}\n\n- [@kya]\n\n![A](lost.png)\n\n"
        '{{ ref("nothing") | locative }} and \\eqref{eq-none}'
    )
    assert [line[:70] for line in check(prose).split("\n")] == [
        "h/en.md:11: there is no section, table, figure, equation or box named ",
        "h/en.md:17: there is no entry in the bibliography named 'kya'. Did you",
        "h/en.md:19: there is no file lost.png in the handout's folder",
        "h/en.md:21: there is no section, table, figure, equation or box named ",
        "h/en.md:21: there is no section, table, figure, equation or box named ",
    ]
    assert "Did you mean 'sec-first'?" in check(prose)


@pytest.mark.parametrize(
    "prose",
    [
        "@fig-none",
        '<img src="lost.png">',
        "| a |\n|---|\n| @kya |",
        "::: {.solution}\n@kya\n:::",
        "@fig-none {# a note #}\n\n{{ x }}",
    ],
)
def test_a_plotting_cell_provides_none_of_these(check, prose):
    code = "%matplotlib inline\nplt.plot(df.rename(columns={}))\nplt.savefig('other.png')"
    assert check(prose, code).startswith("h/en.md:")


def test_a_citation_needs_a_bibliography(check):
    assert "there is no bibliography" in check("[@kaya]", front="")
    assert check("@kaya", front="") == ""


@pytest.mark.parametrize(
    "prose",
    [
        "@kaya ![A](there.png){#fig-a} @fig-a @Fig-a’da",
        "$$ x \\label{eq:a} $$ \\eqref{eq:a}",
        '{% table "scores" %}A{% endtable %} {{ ref("scores") }} {{ ref("section-1") }}',
        "{% if false %}@kya @fig-none ![A](lost.png){% endif %}",
        "{% macro m() %}\n@kya\n{% endmacro %}",
        "{% set t %}@kya{% endset %}",
        "<!-- @kya --> `@kya` $@kya$ \\@kya a@kya.org\n\n```\n![A](lost.png)\n```",
        "::: {.hidden}\n@kya\n:::",
        "::: {.{{ 'hidden' }}}\n@kya\n:::",
        "{% if x %}\n::: {.hidden}\n{% endif %}\n@kya\n{% if x %}\n:::\n{% endif %}",
        "<!-- [^a] -->\n\n[^a]: @kya",
        "![A](plot{{ x }}.png) @fig-{% if x %}a{% endif %} @ka{% if x %}ya{% endif %}",
        "{% for n in [1] %}\n::: {#exr-part{{ n }}}\nA\n:::\n{% endfor %}\n\n@exr-part1",
        "{% table 'tbl-' ~ x %}A{% endtable %} @tbl-1",
        "{{ x | safe }} @sec-made",
        "$\\newcommand{\\l}[1]{\\label{eq-#1}}$ $$x \\l{a}$$ @eq-a",
        "![A](https://example.org/a.png)",
    ],
)
def test_what_the_prose_may_provide_or_drop_passes(check, prose):
    assert check(prose) == ""


@pytest.mark.parametrize(
    ("prose", "code"),
    [
        ("@fig-a @fig-a-2", "#| label: fig-a\nx = 1"),
        ("@lst-a", "#| lst-label: 'lst-a'\nx = 1"),
        ("@tbl-made", "#| output: asis\nprint(made)"),
        ("@tbl-made", "display(Markdown(made))"),
        ("![A](plot1.png)", "figure.savefig(f'plot{n}')"),
        ("![A](made.png)", "draw(to=name + '.png')"),
        ("![A](made.png)", "plt.savefig('made')"),
        ("![A](made.png)", "!make"),
        ("![A](made.png) @tbl-made", "import helper\nhelper.go()"),
        ("@made", "%%writefile a.bib\n@book{made}"),
    ],
)
def test_what_a_cell_may_provide_passes(check, prose, code):
    write("h/helper.py", "")
    assert check(prose, code) == ""


def test_a_build_names_them_before_a_cell_has_run(notes):
    done = notes("See @fig-none.\n\n" + cell("1 / 0"))
    assert "named 'fig-none'" in done.err
    assert "ZeroDivisionError" not in done.err
