"""What a cell shows."""

import textwrap

import pytest
from PIL import Image

from tests.prose.cells.support import PLOT, outputs
from tests.support import (
    cell,
    edition_text,
    files_in,
    page_in,
    pdf_text,
    spoken,
    table_rows,
    text_of,
    write,
)

RICH = "from IPython.display import *\n"
AXES = "import matplotlib.pyplot as plt, numpy as np\nfig, ax = plt.subplots()\n"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print('a')\n'b'", ["a 'b'"]),
        ("1 + 1;", []),
        ("1 + 1;  # a note", []),
        ("x = 1\nx  # note;", ["1"]),
        ('"a;#b"', ["'a;#b'"]),
        ('"stored at 0xFF00"', ["'stored at 0xFF00'"]),
        ('["<a at 0x7f0011223344>", object()]', ["['<a at 0x7f0011223344>', <object>]"]),
        ("    x = 2\n    x * 3", ["6"]),
        (">>> 1 + 1", ["2"]),
        ("{'b', 'c', 'a'}", ["{'a', 'b', 'c'}"]),
        ("import asyncio\nawait asyncio.sleep(0, 5)", ["5"]),
        ("print('<b>{{ x }}</b> $y$')", ["<b>{{ x }}</b> $y$"]),
        ("print('1%\\r2%\\r\\x1b[1mdone\\x1b[0m\\r\\nnext', end='\\r')", ["done next"]),
        ("%matplotlib inline\n%config InlineBackend.figure_format = 'retina'", []),
        ("word = 'ağaç'\n!echo {word}", ["ağaç"]),
        ("lines = !echo a\nlines", ["['a']"]),
        ("%%bash\necho a", ["a"]),
        ("%%capture caught\nprint('a')\ndisplay(2)\n3", []),
        ("%%capture\n" + PLOT, []),
        (RICH + "print('a')\nclear_output()\nprint('b')", ["b"]),
        (RICH + "for n in range(3):\n    print(n)\n    clear_output(wait=True)", ["2"]),
        ("shown = display(1, display_id=True)\nprint('a')\nshown.update(2)", ["2 a"]),
        (RICH + "Pretty('a')", ["a"]),
        (RICH + "JSON({'a': 1})", ['{ "a": 1 }']),
        ("from sklearn.svm import SVC\nSVC(C=2)", ["SVC(C=2)"]),
    ],
)
def test_a_cell_shows_what_ipython_does(notes, code, shown):
    assert notes(cell(code)).err == ""
    assert outputs() == shown


@pytest.mark.parametrize(
    ("code", "said"),
    [("%timeit -n1 -r1 1", "per loop"), ("%%time\n6 * 7", "42"), ("len?", "Return the number of")],
)
def test_a_magic_shows_its_report(notes, code, said):
    assert notes(cell(code)).err == ""
    assert said in outputs()[0]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print('a')\n1 / 0", "a ZeroDivisionError: division by zero"),
        ("x = (", "SyntaxError: incomplete input"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        (
            "import os\nopen(os.path.abspath('a.csv'))",
            "FileNotFoundError: [Errno 2] No such file or directory: 'a.csv'",
        ),
    ],
)
def test_an_error_that_is_asked_for_is_shown_without_this_machines_paths(notes, code, shown):
    assert notes(cell(code, error="true") + cell("'next'")).err == ""
    assert outputs() == [shown, "'next'"]


def test_a_cell_that_is_not_run_shows_only_its_code(notes):
    assert notes(cell("print(1 / 0)", eval="false")).err == ""
    assert edition_text(page_in(), "en") == "Title print(1 / 0)"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("ax.plot([1])", ["figure"]),
        ("ax.hist([1, 2])", ["figure"]),
        ("ax.hist([[1], [2]], histtype='step')", ["figure"]),
        ("ax.boxplot([1, 2])", ["figure"]),
        ("ax.pie([1, 2])", ["figure"]),
        ("ax.errorbar([1], [1], 1)", ["figure"]),
        ("fig.colorbar(ax.imshow([[1]]))", ["figure"]),
        ("fig.subplots(2, 2)", ["figure"]),
        ("fig, ax", ["figure"]),
        ("fig", ["figure"]),
        ("display(fig)\nplt.show()", ["figure"]),
        ("display(fig)\nax.plot([1]);", ["figure", "figure"]),
        ("fig.show()\nplt.close(fig)", ["figure"]),
        ("plt.close(fig)", []),
        ("plt.switch_backend('agg')\nplt.plot([1]);", ["figure"]),
        ("0.75, ax", ["(0.75, <Axes: >)", "figure"]),
        ("dict(slope=0.75, ax=ax)", ["{'slope': 0.75, 'ax': <Axes: >}", "figure"]),
        ("(lambda: (np.array([7]), ax))()", ["(array([7]), <Axes: >)", "figure"]),
        ("np.array([7]), ax.text(0, 0, 'a')", ["(array([7]), Text(0, 0, 'a'))", "figure"]),
    ],
)
def test_a_value_that_only_stands_for_a_figure_is_not_printed(notes, code, shown):
    assert notes(cell(AXES + code)).err == ""
    assert outputs() == shown


def test_an_earlier_cells_figure_is_shown_again_when_it_is_drawn_on(notes):
    assert notes(cell(AXES) + cell("ax.plot([1])") + cell("x = 1")).err == ""
    assert outputs() == ["figure", "figure"]


def test_figures_and_text_keep_their_order(notes):
    code = f"print('a')\n{PLOT}\nplt.show()\nprint('b')\nplt.subplots_adjust()\nplt.hist([1])"
    assert notes(cell(code)).err == ""
    assert outputs() == ["a", "figure", "b", "figure"]


@pytest.mark.parametrize(
    ("code", "options"),
    [
        (RICH + "Markdown('**Bold** {{ x }}\\n\\n- item')", {}),
        ("%%markdown\n**Bold** {{ x }}\n\n- item", {}),
        ("print('**Bold** {{ x }}\\n\\n- item')", {"output": "asis"}),
    ],
)
def test_markdown_becomes_prose(notes, code, options):
    assert notes("Before.\n" + cell(code, echo="false", **options) + "After.").err == ""
    page = page_in()
    assert edition_text(page, "en") == "Title Before. Bold {{ x }} item After."
    assert text_of(*page.select("section strong")) == "Bold"
    assert text_of(*page.select("section li")) == "item"


@pytest.mark.parametrize(
    "code",
    [
        "Math('x^2')",
        "Latex('$x^2$')",
        "Latex('$$x^2$$')",
        r"Latex(r'\[x^2\]')",
        r"Latex(r'\begin{equation}x^2\end{equation}')",
    ],
)
def test_latex_is_drawn(notes, code):
    assert notes(cell(RICH + code) + "\n$$x^2$$").err == ""
    computed, typed = spoken(page_in())
    assert computed == typed


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("Image('a.png')", "png"),
        ("Image('a.jpg')", "jpeg"),
        ("import PIL.Image\nPIL.Image.open('a.png')", "png"),
        ("""SVG('<svg width="9" height="9"><circle r="4"/></svg>')""", "svg+xml"),
    ],
)
def test_an_image_is_a_figure_on_the_page_and_on_paper(notes, code, kind):
    for name in ("a.png", "a.jpg"):
        Image.new("RGB", (4, 4)).save(write(f"h/{name}", ""))
    done = notes(cell(RICH + code, label="fig-a", fig_cap="A dot"), formats="html,pdf")
    assert done.err == ""
    image = page_in().select_one("#en-fig-a img")
    assert image["src"].startswith(f"data:image/{kind};")
    assert image["alt"] == "A dot"


def test_an_image_keeps_its_width(notes):
    Image.new("RGB", (4, 4)).save(write("h/a.png", ""))
    notes(cell(RICH + "Image('a.png', width=120)"))
    assert page_in().select_one(".figure img")["style"] == "width:120px"


@pytest.mark.parametrize("kind", ["Markdown", "Latex"])
def test_a_formula_among_a_cells_words_is_drawn(notes, kind):
    assert notes(cell(RICH + f"{kind}('Let $x^2$ be')") + "\n$x^2$").err == ""
    computed, typed = spoken(page_in())
    assert computed == typed


def test_markdown_stays_in_its_cells_list_item(notes):
    indented = textwrap.indent(cell(RICH + "Markdown('b')", echo="false"), "  ")
    assert notes(f"- a\n\n{indented}\n  c").err == ""
    assert text_of(*page_in().select("section li")) == "a b c"


def test_markdown_cannot_end_the_solution_that_holds_its_cell(notes):
    code = RICH + "Markdown(':::\\n\\nSECRET\\n\\n::: {.callout-note}')"
    done = notes("::: {.solution}\n" + cell(code) + ":::")
    assert done.status == 2
    assert done.err.startswith("h/en.md:6:")


def test_highlighted_code_is_not_taken_for_a_formula(notes):
    assert notes(cell(RICH + "Code('x = 1', language='python')", echo="false")).err == ""
    assert edition_text(page_in(), "en") == "Title x = 1"


def test_a_damaged_image_stops_the_build(notes):
    done = notes(cell(RICH + "Image(b'nothing', format='png')"))
    assert done.err.startswith("h/en.md:5: the cell's image is damaged")


def test_a_styled_frame_keeps_its_format_its_caption_and_its_colours(notes):
    code = """\
import pandas as pd
frame = pd.DataFrame({"p": [0.5, 0.25], "note": ["a<b", pd.NA], "key": "SECRET"}, dtype=object)
style = frame.style.format({"p": "{:.0%}"}).hide(["key"], axis=1).set_caption("Shares")
style.highlight_max(subset="p")"""
    assert notes(cell(code, echo="false", label="tbl-a"), formats="html,pdf").err == ""
    page = page_in()
    assert table_rows(page, "en-tbl-a") == [
        ["", "p", "note"],
        ["0", "50%", "a<b"],
        ["1", "25%", "<NA>"],
    ]
    assert [text_of(marked) for marked in page.select("td[style*=yellow]")] == ["50%"]
    assert "Shares p note 0 50% a<b" in pdf_text()


def test_html_keeps_its_text_but_nothing_that_is_hidden_or_runs(notes):
    html = (
        "<style>.key {display: none}</style><h3 onclick=go()>x<sup>2</sup></h3> List<String>"
        "<p hidden>SECRET</p><p class=key>SECRET</p><b style=visibility:hidden>SECRET</b>"
        "<!-- SECRET --> <a href=javascript:go()>end</a><i style=background:url(a.png)>.</i>"
    )
    assert notes(cell(RICH + f"HTML({html!r})", echo="false")).err == ""
    assert page_in().select_one(".html").decode_contents() == (
        '<p style="font-weight:600">x<sup>2</sup></p> List&lt;String&gt; <a>end</a><i>.</i>'
    )


def test_what_needs_a_notebook_leaves_a_marked_gap_and_one_warning(notes):
    widget = "display({'application/vnd.jupyter.widget-view+json': {}, 'text/plain': 'a'}, raw=1)"
    chart = "display({'text/html': '<div></div><script>go()</script>', 'text/plain': 'a'}, raw=1)"
    frame = RICH + "IFrame('https://example.org/a', 9, 9)"
    done = notes(cell(widget) + cell(chart) + cell(frame))
    assert done.status == 0
    (warning,) = done.err.splitlines()
    assert warning.startswith("warning: h/en.md:5: the cell shows something that needs a notebook")
    assert warning.endswith("Also at h/en.md:8, h/en.md:11.")
    gap = "To see this output, run the code in a notebook."
    assert [text_of(part) for part in page_in().select(".gap")] == [
        gap,
        gap,
        "https://example.org/a",
    ]


@pytest.mark.parametrize("option", ["include", "output"])
def test_a_hidden_cells_output_reaches_no_file_and_no_later_cell(notes, option):
    code = f"""\
{RICH}{AXES}import ctypes, os, sys, warnings
word = "SEC" + "RET"
print(word, end="")
print(word, file=sys.stderr)
sys.__stdout__.write(word)
ctypes.CDLL(None).printf(word.encode())
os.system("echo " + word)
warnings.warn(word)
ax.set_title(word)
display(Markdown(word), HTML(word), Math(word))
word"""
    done = notes(cell(code, warning="true", **{option: "false"}) + cell("print('next')"))
    assert done == (0, "", "")
    assert outputs() == ["next"]
    assert not any(b"SECRET" in data for data in files_in("out").values())


def test_a_line_is_redrawn_as_a_notebook_redraws_it(notes):
    notes(cell(r"print('ab\bc'); print('abcdef\rXY')", echo="false"))
    assert outputs() == ["ac XYcdef"]


def test_html_keeps_the_styles_that_change_its_meaning(notes):
    html = (
        "<div style='display:flex'><span>1</span><span>2</span></div>"
        "<p style='text-decoration:line-through'>3<b style='color:transparent'>4</b></p>"
    )
    notes(cell(f'from IPython.display import HTML\nHTML("{html}")', echo="false"))
    assert text_of(page_in().select_one(".html")) == "1 2 3"
    assert page_in().select_one(".html p")["style"] == "text-decoration:line-through"


def test_a_styled_frames_headings_have_their_formulas_drawn(notes):
    notes(cell("import pandas as pd\npd.DataFrame({'$x$ & y': [1]}).style", echo="false"))
    assert spoken(page_in()) == ["x"]
    assert text_of(page_in().select_one("thead")) == "x & y"


def test_a_matrix_shows_the_numbers_of_its_rows(notes):
    notes(cell("import pandas as pd\npd.DataFrame([[7, 8]])", echo="false"))
    assert text_of(*page_in().select("tbody :is(th, td)")) == "0 7 8"
