"""MathML, Kramdown's syntax, formulas in <pre>, and what must not get through HTML."""

import pytest

from tests.prose.reading import html, words
from tests.support import cell, page_in, spoken, text_of, unpacked, write

ACTIVE_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="evil()">
<script>evil()</script><a href=" java&#9;script:evil()"><text y="8">kept</text></a>
<set attributeName="onclick" to="evil()"/><animate values="#a;javascript:evil()"/>
<foreignObject><p xmlns="http://www.w3.org/1999/xhtml" ONCLICK="evil()">too</p></foreignObject>
</svg>"""


def is_published(text):
    return any(text.encode() in data for data in unpacked("out"))


@pytest.mark.parametrize(
    "prose",
    [
        ACTIVE_SVG,
        "![a](a.svg)",
        cell(f"from IPython.display import SVG\nSVG({ACTIVE_SVG!r})", echo="false"),
        cell(
            "import matplotlib.pyplot as plt\nplt.title('kept', url='javascript:evil()');",
            echo="false",
        ),
    ],
    ids=["inline", "file", "output", "plot"],
)
def test_nothing_that_runs_is_left_in_an_svg(notes, prose):
    write("h/a.svg", ACTIVE_SVG)
    assert notes(prose).status == 0
    assert is_published(">kept<")
    assert not is_published("evil")


@pytest.mark.parametrize(
    "prose",
    [
        '::: {.solution}\n<a href="https://example.org/secret">It\n:::\n\nAfter</a> it.',
        '<details><summary>Solution</summary>\n\n<a href="https://example.org/secret">It\n\n'
        "</details>\n\nAfter</a> it.",
    ],
)
def test_a_link_left_open_in_a_solution_ends_with_it(notes, prose):
    assert notes(prose).status == 0
    assert words() == "After it."
    assert not is_published("secret")


def test_a_style_sheet_hides_the_other_languages_text_too(notes):
    sheet, hidden = "<style>.later { display: none }</style>\n\n", '<p class="later">42 {}</p>'
    done = notes(en=f"{sheet}Words.\n\n{hidden.format('secret')}", tr=hidden.format("gizli"))
    assert done.status == 0
    assert not is_published("42 secret")
    assert not is_published("42 gizli")


def test_files_whose_sheets_hide_different_things_are_refused(notes):
    both = '<style>.{} {{ display: none }}</style>\n\n<p class="a">A</p>\n\n<p class="b">B</p>'
    done = notes(en=both.format("a"), tr=both.format("b"))
    assert done.status == 2
    assert "may hide some text" in done.err


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        ("<mfrac><mi>a</mi><msup><mi>x</mi><mn>2</mn></msup></mfrac>", r"\frac{a}{x^2}"),
        ("<mover><mi>y</mi><mo>^</mo></mover><mo>&lt;</mo><mn>5</mn><mo>%</mo>", r"\hat{y}<5\%"),
        ("<munder><mo>∑</mo><mi>i</mi></munder><mroot><mi>x</mi><mn>3</mn></mroot>",
         r"\sum_i \sqrt[3]{x}"),
        ("<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable>",
         r"\begin{matrix}1&2\end{matrix}"),
        ('<semantics><mi>x</mi><annotation encoding="application/x-tex">x_1</annotation>'
         "</semantics>", "x_1"),
        ("<mi>x</mi><mn hidden>42</mn>", "x"),
    ],
)  # fmt: skip
def test_mathml_reads_as_its_tex_does(notes, mathml, tex):
    assert notes(f"<math>{mathml}</math> and ${tex}$").status == 0
    from_mathml, from_tex = spoken(page_in())
    assert from_mathml == from_tex


@pytest.mark.parametrize(
    "mathml", ["<mstack><mn>1</mn></mstack>", "x", "<mfrac><mn>1</mn></mfrac>"]
)
def test_mathml_that_would_lose_a_part_is_refused(notes, mathml):
    assert "Write the formula in TeX" in notes(f"<math>{mathml}</math>").err


def test_pre_draws_its_formulas_and_leaves_its_code(notes):
    code = 'echo $a$b "$x$" $HOME/$my_dir'
    assert (
        notes(f"<pre>\nfor $i \\le n$: {code}\n</pre>\n\n<pre><code>$x_i$</code></pre>").status == 0
    )
    assert spoken(page_in()) == ["i is less than or equal to n"]
    assert words().endswith(f"{code} $x_i$")


def test_bold_opens_after_an_underscore_and_before_a_hyphen(notes):
    assert notes("we _**can**_ use $k$**-means** on a_*b*c").status == 0
    bold = "<em><strong>can</strong></em> use <m>k</m><strong>-means</strong>"
    assert html() == f"<p>we {bold} on a_*b*c</p>"


@pytest.mark.parametrize("syntax", ["console", "pycon", "doscon", "irb", "psql", "rconsole", "raw"])
def test_highlighting_loses_no_line_of_a_session(notes, syntax):
    assert notes(f"```{syntax}\n$ make\n>>> 1\nthe last line\n```").status == 0
    assert page_in().select_one("main pre").get_text() == "$ make\n>>> 1\nthe last line"


def test_a_comment_within_a_line_leaves_the_rest_of_it(notes):
    prose = "One [//]: <> (a (b) secret) two (three).\n\nFour [//]: # (so :) secret)"
    assert notes(prose).status == 0
    assert words() == "One two (three). Four"


def test_a_picture_and_its_caption_between_bars_are_a_table(notes):
    write("h/a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    assert notes("|![a](a.svg)|![b](a.svg)|\n|Fig. 1: A square|").status == 0
    assert words() == "Fig. 1: A square"


def test_haskells_dollars_are_no_formula(notes):
    assert notes("f $ g $ x, but a $ n $ by $ m $ x $ k $ grid").status == 0
    assert html() == "<p>f $ g $ x, but a <m>n</m> by <m>m</m> x <m>k</m> grid</p>"


def test_rows_without_a_rule_are_a_table_without_a_header(notes):
    assert notes("| Heads | `a|b` |\n| Tails | 2 |").status == 0
    rows = [list(map(text_of, row.select("td"))) for row in page_in().select("main tr")]
    assert rows == [["Heads", "a|b"], ["Tails", "2"]]


def test_bars_without_spaces_make_a_table_only_of_columns(notes):
    assert notes("|a|b|\n|1|2|\n\n|Up | Next|\n\n|x| = |y|\n|z| = |w|\n\n|x|").status == 0
    assert len(page_in().select("main table")) == 2
    assert words().endswith("|x| = |y| |z| = |w| |x|")


@pytest.mark.parametrize("rows", ["| x | = | y |", "| a | b |\n| c |"])
def test_rows_that_may_be_no_table_are_refused(notes, rows):
    assert "this row is in no table" in notes(rows).err


def test_kramdowns_braces_leave_only_names_and_sizes(notes):
    write("h/a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    prose = (
        '{: .note.wide }\nSee [it](#here){:target="_blank"}.\n\n'
        'It ![a](a.svg){: width="30"}\n{: #here}'
    )
    assert notes(prose).status == 0
    assert words() == "See it. It"
    assert page_in().select_one("main img")["style"] == "width:30px"


@pytest.mark.parametrize("braces", [".d-none", ".solution", ".answer", 'style="display:none"'])
def test_kramdowns_braces_that_would_hide_are_refused(notes, braces):
    assert "withholds nothing here" in notes(f"Forty-two.\n{{: {braces}}}").err


def test_a_class_of_kramdowns_that_a_sheet_hides_is_refused(notes):
    assert "may hide" in notes("<style>.x { display: none }</style>\n\nA.\n{: .x}").err


@pytest.mark.parametrize(
    "comment",
    [
        "{% comment %}\n```\nsecret {% comment %} a {% endcomment %} secret\n{% endcomment %}",
        "{::comment}\nsecret\n\nsecret\n{:/comment}",
    ],
)
def test_liquids_and_kramdowns_comments_are_never_published(notes, comment):
    assert notes(f"One.\n\n{comment}\n\nTwo.").status == 0
    assert words() == "One. Two."


@pytest.mark.parametrize(
    ("theirs", "plain"),
    [
        (r"x \isin \Reals \rarr \infin", r"x \in \mathbb{R} \rightarrow \infty"),
        (r"\newcommand{two}{2} \two", "2"),
        (r"\bbox[5px, border: 2px solid red]{x}", r"\boxed{x}"),
        (r"\global\def\a{2} \a \* \textcolor{fb8072}{x}", r"2 * \textcolor{red}{x}"),
    ],
)
def test_katexs_and_mathjaxs_own_commands_read_as_plain_ones(notes, theirs, plain):
    assert notes(f"${theirs}$ and ${plain}$").status == 0
    one, other = spoken(page_in())
    assert one == other
