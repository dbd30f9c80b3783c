"""What lecturers type in Quarto books and slides, which knitr, Pandoc or MathJax reads."""

import pytest
from PIL import Image

from report.render.maths.colours import take_colour
from report.render.maths.scanner import Scanner
from tests.prose.cells.support import PLOT, captions, outputs
from tests.support import edition_text, page_in, text_of, write


def shown():
    return edition_text(page_in(), "en")


@pytest.mark.parametrize(
    ("header", "has_code", "has_output"),
    [
        (", setup", True, True),
        (" file.path, cache=TRUE, fig.height=5", True, True),
        (" .smaller .code-overflow-wrap", True, True),
        (" first try, echo = FALSE", False, True),
        (" first echo=F", False, True),
        (", fig.alt='$x_{1}$, \\'a\\'', fig.dim=c(2, 3), echo=FALSE", False, True),
        (", eval=FALSE", True, False),
        (", include=FALSE", False, False),
    ],
)
def test_options_on_the_fence_of_a_python_cell_hold(notes, header, has_code, has_output):
    assert notes(f"Text.\n\n```{{python{header}}}\nprint(6 * 7)\n```").err == ""
    assert ("print" in shown(), outputs() == ["42"]) == (has_code, has_output)


@pytest.mark.parametrize(
    "header",
    [
        "echo: false",
        ".hidden",
        ".answer",
        "solution",
        "echo=is_key",
        "echo=c(1, 3)",
        "results='hide'",
        "ehco=FALSE",
        "fig.cap=paste('a', n)",
    ],
)
def test_options_on_the_fence_that_would_fail_stop_the_build(notes, header):
    assert "en.md:5: " in notes(f"```{{python {header}}}\nprint(6 * 7)\n```").err


def test_captions_may_be_spelt_as_knitr_spells_them(notes):
    above = f'```{{python fig-a, fig.cap="One, two"}}\n{PLOT}\n```'
    below = f"```{{python}}\n#| label: fig-b\n#| fig.cap: Three\n{PLOT}\n```"
    assert notes(f"{above}\n\n{below}\n\n@fig-a").err == ""
    assert captions() == ["Figure 1. One, two", "Figure 2. Three"]


def test_a_reference_may_have_its_backslash_doubled(notes):
    assert notes("$$ a = 1 \\label{eq:a} $$\n\nBy \\\\eqref{eq:a}.").err == ""
    assert shown().endswith("By (1).")


def test_words_of_tex_stand_in_prose(notes):
    assert notes(r"Use \LaTeX, {\TeX} or \BibTeX{}'s 1, \dots, 5, not `\TeX`.").err == ""
    assert shown().endswith(r"Use LaTeX, TeX or BibTeX's 1, …, 5, not \TeX.")


@pytest.mark.parametrize(
    ("prose", "formulas"),
    [
        ("* $\\alpha(a\n  + b)$ holds.", 1),
        ("* $\\alpha$ costs 5$\n* and $b$", 2),
        ("With $n=$0 and $p_1 <$0.5.", 2),
        ("From $5 to $10.", 0),
    ],
)
def test_formulas_are_told_from_lists_and_amounts(notes, prose, formulas):
    assert notes(prose).err == ""
    assert len(page_in().select("main .formula")) == formulas


def test_a_definition_gives_its_attributes_to_the_image(notes):
    Image.new("RGB", (4, 4)).save("a.png")
    assert notes('![A plot][Plot]\n\n[plot]: ../a.png "Its title" { width=40% }').err == ""
    assert page_in().select_one("main img")["style"] == "width:40%"


def test_a_definition_cannot_seem_to_hide_the_image(notes):
    Image.new("RGB", (4, 4)).save("a.png")
    assert "withholds nothing" in notes("![A][a]\n\n[a]: ../a.png {.d-none}").err


def test_spaces_in_a_path_may_be_escaped(notes):
    Image.new("RGB", (4, 4)).save("my plot (1).png")
    assert notes(r"![](../my\ plot\ \(1\).png)").err == ""
    assert page_in().select_one("main img")["src"].startswith("data:image/png")


def test_an_avif_image_is_shown_as_webp(notes):
    if ".avif" not in Image.registered_extensions():
        pytest.skip("this Pillow cannot read AVIF")
    Image.new("RGB", (16, 16), "red").save("a.avif")
    assert notes("![](../a.avif)").err == ""
    assert page_in().select_one("main img")["src"].startswith("data:image/webp")


@pytest.mark.parametrize(
    ("mixture", "code"),
    [("red!50", "#ff8080"), ("red!20!blue", "#3300cc"), ("black!0", "#ffffff")],
)
def test_colours_mix_as_in_xcolor(mixture, code):
    assert take_colour(r"\color", Scanner(f"{{{mixture}}}")) == code


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Basics<br />(Part 2)", "Basics (Part 2)"),
        ("**Week 1:** <em>The `*args*` list</em>", "Week 1: The *args* list"),
        ("A* and 2*a*3 in List<String>", "A* and 2*a*3 in List<String>"),
    ],
)
def test_a_quarto_title_shows_no_markup(olcut, typed, title):
    write("a.qmd", f"---\ntitle: '{typed}'\nsubtitle: '{typed}'\n---\nText.\n")
    assert olcut("build", "a.qmd", "--format", "html", "--quiet").err == ""
    page = page_in()
    assert text_of(page.select_one("h1")) == text_of(page.select_one(".subtitle")) == title


def test_the_faulty_options_of_all_cells_are_named_at_once(notes):
    cells = "```{python}\n#| ehco: false\n1\n```\n\n```{python echo: false}\n2\n```\n\nSo \\alpha."
    assert [line.split(":")[1] for line in notes(cells).err.splitlines()] == ["6", "10", "14"]


def test_a_value_of_observables_is_a_marked_gap(notes):
    notes("```{ojs}\nn = 3\n```\n\nWith ${n} paths and ${x}$.")
    assert "With n: not included paths" in shown()
    assert len(page_in().select("main .formula")) == 1


@pytest.mark.parametrize(
    ("typed", "text"),
    [("As follows:\\", "As follows:"), ("Go to C:\\", "Go to C:\\"), ("Type \\", "Type \\")],
)
def test_a_line_break_that_ends_a_paragraph_shows_nothing(notes, typed, text):
    assert notes(f"{typed}\n\nNext.").err == ""
    assert shown().endswith(f"{text} Next.")


@pytest.mark.parametrize(
    ("name", "is_published"),
    [("first-column", True), ("asm-density", True), ("asm-density-solution", False)],
)
def test_a_block_may_be_named_for_its_place_or_its_statement(notes, name, is_published):
    assert (notes(f"::: {{#{name}}}\nText.\n:::").err == "") == is_published


def test_an_unknown_name_does_not_make_a_course_forget_no_execute(olcut):
    write("c/course.yml", "title: C\nhandouts: [a.qmd]\n")
    write("c/a.qmd", "---\ntitle: A\n---\nSee @sec-none.\n\n```{r}\n1\n```\n")
    (message,) = olcut("build", "c", "--no-execute", "--format", "html", "--quiet").err.splitlines()
    assert "'sec-none'" in message


def test_a_tabs_title_takes_no_sections_number(notes):
    tabs = "::: {.panel-tabset}\n## Polars\nOne.\n\n## pandas\nTwo.\n:::"
    assert notes(f"## Reading\n\n{tabs}\n\n## Writing {{#sec-w}}\n\nSee @sec-w.").err == ""
    assert "Polars One. pandas Two." in shown()
    assert "See Section 2." in shown()
    assert [text_of(heading) for heading in page_in().select("main h4")] == ["Polars", "pandas"]
