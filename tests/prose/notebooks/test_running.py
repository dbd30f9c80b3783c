"""`--execute`, and the live numbers that only it can give."""

import pickle

import pytest

from report.support.places import CellName, Piece, Place, SplicedFile
from tests.prose.notebooks.support import build, code, markdown, page, raw, shown, stream
from tests.support import results_in

TOTAL = code("total = 6 * 7\nprint(total)", stream("41\n"))
ENABLED = raw("---\nexecute: {enabled: true}\n---")


@pytest.mark.parametrize(("cells", "options"), [([], ["--execute"]), ([ENABLED], [])])
def test_running_replaces_the_stored_output(olcut, cells, options):
    main = shown(olcut, *cells, TOTAL, markdown("It is {{ total }}."), options=options)
    assert "It is 42." in main.get_text()
    assert "41" not in main.get_text()
    assert results_in()["executed"] is True


def test_no_execute_wins_over_the_front_matter(olcut):
    assert "41" in shown(olcut, ENABLED, TOTAL, options=["--no-execute"]).get_text()


@pytest.mark.parametrize(
    "prose", ["{{ total }}", "{{total}}", "`{python} total`", r"$\val{total}$"]
)
def test_prose_cannot_read_a_notebook_that_was_not_run(olcut, prose):
    done = build(olcut, TOTAL, markdown(f"First line\n{prose}"))
    assert done.status == 2
    assert done.err.startswith("n.ipynb, cell 3, line 2: 'total' comes from the cell at n.ipynb, c")
    assert "--execute" in done.err


def test_braces_that_name_nothing_of_a_cell_are_text(olcut):
    prose = "Sets {{1, 2}, {3}}, a prompt {{user}}, `{{ total }}`.\n{% for p in pages %}{{ p }}"
    done = build(olcut, TOTAL, markdown(prose))
    assert done.status == 0, done.err
    assert prose.replace("`", "") in page().get_text()
    assert "cell 3, line 2: '{{ p }}' is printed as it is typed" in done.err


def test_a_slip_in_a_name_stops_a_notebook_that_runs(olcut):
    done = build(olcut, TOTAL, markdown("{{ totl }}"), options=["--execute"])
    assert "cell 3, line 1: there is no value named 'totl'. Did you mean 'total'?" in done.err


def test_what_may_be_a_comment_of_jinjas_stops_the_build(olcut):
    done = build(olcut, markdown("Text {# the answer is 4 #}"))
    assert done.status == 2
    assert "cell 2, line 1: Jupyter shows this" in done.err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nf()", "n.ipynb, cell 2, line 2: ZeroDivisionError"),
        ("#| echo: false\n\nnosuch", "n.ipynb, cell 4, line 3: NameError"),
        (
            "x = 1\ny = 'open",
            "cell 4, line 2: SyntaxError: unterminated string literal (detected at line 2)",
        ),
        ("#| echo: maybe", "n.ipynb, cell 4, line 1: `echo` is true or false"),
        ("x = 1\n#| echo: false", "n.ipynb, cell 4, line 2: '#| echo: false' is not read"),
        ("import warnings\nwarnings.warn('old')", "n.ipynb, cell 4, line 2: UserWarning: old"),
    ],
)
def test_a_message_names_the_cell_and_its_line(olcut, source, message):
    cells = code("def f():\n    return 1 / 0"), markdown("a\n\nb"), code(source)
    assert message in build(olcut, *cells, options=["--execute"]).err


def test_mistakes_are_listed_in_the_order_of_their_cells(olcut):
    done = build(olcut, *(markdown(f"text\n\\nosuch{letter}") for letter in "abcdefghijk"))
    places = [line.partition(":")[0] for line in done.err.splitlines()]
    assert places == [f"n.ipynb, cell {number}, line 2" for number in range(2, 13)]


def test_another_kernels_output_is_shown_but_its_code_never_runs(olcut):
    kernel = {"name": "ir", "language": "R"}
    cells = code("x <- function(a) a", stream("[1] 4")), code("#| echo: false\nsecret()")
    main = shown(olcut, *cells, kernelspec=kernel)
    assert "[1] 4" in main.get_text()
    assert "secret" not in main.get_text()
    done = build(olcut, *cells, options=["--execute"], kernelspec=kernel)
    assert "this notebook's language is r, and only Python runs" in done.err


def test_a_place_keeps_its_cell_on_its_way_to_another_process():
    file = SplicedFile("n.ipynb", [Piece(7, Place(CellName("n.ipynb", 2), 0))])
    assert str(pickle.loads(pickle.dumps(Place(file, 10)))) == "n.ipynb, cell 2, line 3"
