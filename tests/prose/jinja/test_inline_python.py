"""`{python} code` is Python."""

import pytest

from tests.prose.reading import html, words
from tests.support import cell, results_in

SETUP = cell(
    """import pandas as pd
from IPython.display import Markdown
df = pd.DataFrame({"a": [1, 2], "size": [3, 4]})
a, b, x, year, score, d = 6, 3, None, 2027, 0.5, {1}""",
    include="false",
)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("df.iloc[:,0].mean()", "1.5"),
        ("df[df.a > 1]['size'].sum()", "4"),
        ("df.size", "4"),
        ("df.shape", "(2, 2)"),
        ("a & b", "2"),
        ("a | b", "7"),
        ("len({2} | d)", "2"),
        ("[a | d for d in (1, 8)] | listed", "7 and 14"),
        ("(lambda count: len({2} | count))(d)", "2"),
        ("round(0.999994, 5)", "0.99999"),
        ("1 / 3", "0.3333"),
        ("x is None", "True"),
        ("'no' if x is not None else 'yes'", "yes"),
        ("year", "2027"),
        ("-year * 10", "−20270"),
        ("year | count", "2,027"),
        ("b / a | percent", "50.0%"),
        ("score | score", "0.5000"),
        ("b / a | percent(0) | upper", "50%"),
        ("[1, 2] | join('-')", "1-2"),
        ("[n * a for n in (1, 2)] | listed", "6 and 12"),
        ("f'{score:.2f} {{}} %}}'", "0.50 {} %}"),
        ("max(a,\n b)", "6"),
    ],
)
def test_it_is_python_with_the_proses_filters(notes, code, shown):
    assert notes(f"{SETUP}`{{python}} {code}`").err == ""
    assert words() == shown


def test_it_sees_the_names_of_loops_and_macros(notes):
    loop = "{% for n in [1, 2] %}`{python} sum(n * k for k in (a, loop.index))` {% endfor %}"
    macro = "{% macro m(a) %}`{python} a << 1`{% endmacro %}{{ m(4) }}"
    assert notes(SETUP + loop + macro).err == ""
    assert words() == "7 16 8"


def test_a_decimal_and_its_suffix_follow_the_language(notes):
    assert notes(tr=f"{SETUP}`{{python}} score` `{{python}} b | locative`").err == ""
    assert words("tr") == "0,5 3’te"


def test_markdown_that_it_gives_is_read(notes):
    assert notes(f"{SETUP}A `{{python}} Markdown('**b** $c$')`.").err == ""
    assert html() == "<p>A <strong>b</strong> <m>c</m>.</p>"


def test_the_students_results_hold_only_what_it_prints_as_it_is(notes):
    notes(f"{SETUP}`{{python}} score | percent` `{{python}} a > b`\n\n::: {{.solution}}\nS\n:::")
    assert results_in()["values"] == {"score": 0.5}


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("nothing", "NameError: name 'nothing' is not defined"),
        ("df['mean']", "KeyError: 'mean'"),
        ("a +", "is no Python expression"),
        ("a) + (b", "is no Python expression"),
        ("x", "the value is missing"),
        ("df.mean", "cannot be written as text"),
    ],
)
def test_a_mistake_has_its_line(notes, code, said):
    done = notes(f"{SETUP}\n`{{python}} {code}`")
    assert done.status == 2
    assert done.err.startswith("h/en.md:13: ")
    assert said in done.err
