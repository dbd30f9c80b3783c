"""Input far past a limit is refused before the work on it is done."""

import json

import pytest

from report.prose.cells.html import html_outputs
from report.prose.cells.nesting import require_shallow
from tests.support import write

TOO_MANY_FORMULAS = "more formulas than the limit of 20,000"


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        ("$x$ " * 490_000, TOO_MANY_FORMULAS),
        ("{% for n in range(20_001) %}$x$ {% endfor %}", TOO_MANY_FORMULAS),
        ("{% for n in range(10**9) %}{{ n }} {% endfor %}", "more than 100,000 values"),
        ("::: note\n" * 50_000 + ":::\n" * 50_000, "h/en.md:45: this is nested deeper"),
        ("{% if true %}" * 2000 + "{% endif %}" * 2000, "nested too deeply"),
    ],
    ids=["formulas", "formulas in a loop", "values", "blocks", "tags"],
)
def test_prose_far_past_a_limit_is_refused(notes, prose, said):
    done = notes(prose)
    assert done.status == 2
    assert said in done.err


def test_a_field_of_a_csl_bibliography_has_the_limit(notes):
    write("h/a.json", json.dumps([{"id": "a", "type": "book", "title": "A b " * 30_000}]))
    assert "limit of 100,000 characters" in notes("[@a]", front="bibliography: a.json").err


def test_a_cells_html_is_refused_for_its_depth_and_not_for_its_length():
    require_shallow("<table>" + "<tr><td><b>1<br></td><td>2" * 5000 + "</table>")
    with pytest.raises(ValueError, match="deeper than the limit of 200"):
        html_outputs("<div>" * 50_000, None)
