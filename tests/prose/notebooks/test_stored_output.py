"""What a notebook's cells showed when it was saved."""

import base64
import re
from pathlib import Path

import pytest

from tests.prose.notebooks.support import (
    all_files,
    build,
    code,
    display,
    markdown,
    page,
    png,
    raw,
    shown,
    stream,
)
from tests.support import results_in, write

ERROR = {
    "output_type": "error",
    "ename": "ZeroDivisionError",
    "evalue": "division by zero",
    "traceback": [
        "\x1b[31m----> 1 return quoted_line()\x1b[0m",
        "ZeroDivisionError: division by zero",
    ],
}
FRAME = """<div><style scoped>.dataframe th {text-align: right}</style>
<table class="dataframe"><tr><th></th><th>mark</th></tr><tr><th>0</th><td>52.5</td></tr></table>
<button onclick="convert()" style="display:none;"><svg><path d="M0"/></svg></button>
<script>async function convert() { alert(1) }</script></div>"""


def outputs(main):
    return [block.get_text() for block in main.select("pre")[1:]]


def test_stored_output_is_shown_and_nothing_runs(olcut):
    main = shown(olcut, code("open('ran', 'w')", stream("stored\n")))
    assert outputs(main) == ["stored"]
    assert not Path("ran").exists()
    assert results_in()["executed"] is False


def test_a_stream_reads_as_on_a_terminal(olcut):
    pieces = ["lo", "ss \x1b[1;31m0.5\x1b[0m\n", " 10%\r", " 99%\r", "100%\n"]
    main = shown(olcut, code("fit()", *map(stream, pieces), stream("careful\n", "stderr")))
    assert outputs(main) == ["loss 0.5\n100%\ncareful"]


def test_stored_text_is_never_jinja_or_markup(olcut):
    text = "{{ 6 * 7 }} {% if %} **b** <b>x</b> $a$ ::: <function f at 0x7f0123456789>"
    main = shown(olcut, code("x", stream(text + "\n"), display(plain=text)))
    assert outputs(main) == [f"{text}\n{text}"]
    main = shown(olcut, code("x", display(markdown="**Bold** {{ 6 * 7 }} `{python} 1 + 1`")))
    assert main.strong.get_text() == "Bold"
    assert "{{ 6 * 7 }} {python} 1 + 1" in main.get_text()


def test_colabs_table_loses_only_its_buttons(olcut):
    hint = {"application/vnd.google.colaboratory.intrinsic+json": {"type": "string"}}
    table, text = display(html=FRAME, plain="mark", **hint), display(plain="'text'", **hint)
    done = build(olcut, code("df", table, text))
    assert (done.status, done.err) == (0, "")
    assert [cell.get_text() for cell in page().select("td")] == ["52.5"]
    assert outputs(page()) == ["'text'"]
    assert "alert" not in all_files()


def test_a_picture_stands_without_the_objects_that_drew_it(olcut):
    line = display(plain="[<matplotlib.lines.Line2D at 0x7f00>]")
    figure = display(png=png() + "\n", plain="<Figure size 640x480 with 1 Axes>")
    cell = code("#| label: fig-a\n#| fig-cap: Marks\nplot()", line, display(plain="[1, 2]"), figure)
    main = shown(olcut, cell, markdown("See @fig-a."))
    assert main.img["src"].endswith(png())
    assert outputs(main) == ["[1, 2]"]
    assert re.search(r"See Figure\s1", main.get_text())


@pytest.mark.parametrize(
    "output",
    [
        display(plain="Button()", **{"application/vnd.jupyter.widget-view+json": {}}),
        display(**{"application/vnd.plotly.v1+json": {"data": []}}),
        display(plain="<Javascript object>", **{"application/javascript": "alert(1)"}),
        display(html="<div id=a></div><script>alert(1)</script>"),
        display(html="<my-chart data='alert'></my-chart>"),
    ],
)
def test_what_needs_a_notebook_leaves_a_gap_and_one_warning(olcut, output):
    done = build(olcut, code("a", output), code("b", output))
    assert len(page().select(".gap")) == 2
    assert "alert" not in all_files()
    assert re.fullmatch(r"warning: n.ipynb, cell 2, .*Also at n.ipynb, cell 3, line 1.\n", done.err)


def test_nothing_that_runs_reaches_the_page(olcut):
    svg = (
        '<svg width="9" height="9" onload="alert(1)"><script>alert(2)</script><a xlink:href="'
        'java&#9;script:alert(3)"><text y="8">kept</text></a><set to="javascript:alert(4)"/></svg>'
    )
    html = '<a href="javascript:alert(5)" onclick="alert(6)">link</a><img src=x onerror=alert(7)>'
    main = shown(
        olcut, code("x", display(svg=svg), display(html=html), display(markdown=html[:58]))
    )
    drawing = base64.b64decode(main.img["src"].partition(",")[2]).decode()
    assert "kept" in drawing
    assert "alert" not in drawing
    assert "alert" not in str(main)


def test_a_cells_drawing_is_cleaned_as_an_authors_file_is(olcut):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'width="9" height="9"><a href="https://example.org/"><text y="8" id="postscript:1">kept'
        '</text></a><animate attributeName="opacity" to="0"/><script>alert(1)</script>'
        '<set attributeName="onclick" to="alert(2)"/></svg>'
    )
    write("a.svg", svg)
    main = shown(olcut, code("x", display(svg=svg)), markdown("![](a.svg)"))
    of_cell, of_file = (image["src"] for image in main.select("img"))
    assert of_cell == of_file
    drawing = base64.b64decode(of_cell.partition(",")[2]).decode()
    assert "alert" not in drawing
    assert all(part in drawing for part in ("kept", "postscript:1", "<animate"))


def test_a_progress_bar_leaves_its_numbers_and_no_tags(olcut):
    main = shown(olcut, code("x", display(html="<progress value=9 max=9></progress> [9/9]")))
    assert main.select_one(".html").get_text().strip() == "[9/9]"


def test_an_error_quotes_code_only_if_no_code_is_hidden(olcut):
    assert outputs(shown(olcut, code("f()", ERROR))) == [
        "----> 1 return quoted_line()\nZeroDivisionError: division by zero"
    ]
    main = shown(
        olcut, code("def f(): return quoted_line()", tags=["solution"]), code("f()", ERROR)
    )
    assert outputs(main) == ["ZeroDivisionError: division by zero"]


def test_a_formula_is_drawn_and_one_that_cannot_be_is_its_plain_text(olcut):
    drawn = display(latex=r"$\displaystyle x^{2}$", plain="x**2")
    done = build(olcut, code("x", drawn, display(latex=r"$\nosuch{y}$", plain="y**3")))
    assert done.status == 0, done.err
    assert outputs(page()) == ["y**3"]
    assert page().svg
    assert "cell 2, line 1: a stored output cannot be set" in done.err


def test_stored_markdown_leaves_nothing_open(olcut):
    main = shown(olcut, code("x", display(markdown="```\ncut short")), markdown("Next *cell*"))
    assert main.em.get_text() == "cell"


def test_a_very_long_output_keeps_its_ends_around_a_note(olcut):
    lines = [f"step {n} loss 0.123456789" for n in range(20_000)]
    done = build(olcut, code("fit()", stream("\n".join(lines) + "\n")))
    head, tail = outputs(page())
    assert head.split("\n") == lines[:200]
    assert tail.split("\n") == lines[-200:]
    assert "middle of this output" in page().select_one(".gap").get_text()
    assert "more than 200,000 characters" in done.err


def test_a_named_figure_that_was_never_drawn_keeps_its_number(olcut):
    done = build(olcut, code("#| label: fig-a\nplot()"), code("print(1)"), markdown("@fig-a"))
    assert done.status == 0
    assert len(page().select(".gap")) == 1
    assert "pass --execute" in done.err


@pytest.mark.parametrize("setting", ["enabled: false", "eval: false"])
def test_settings_against_running_leave_the_stored_output(olcut, setting):
    main = shown(olcut, raw(f"---\nexecute:\n  {setting}\n---"), code("x", stream("stored")))
    assert outputs(main) == ["stored"]
