"""DataFrames as tables."""

import numpy as np
import pandas as pd
import pytest

from report.handout.frames import frame_table
from report.language.formats import Language
from tests.support import cell, page_in, pdf_text, table_rows, text_of

PANDAS = "import pandas as pd\n"


def column(values, code="en", **options):
    table = frame_table(pd.DataFrame({"a": values}, **options), Language(code))
    return [row[0] for row in table.rows]


def test_a_dataframe_is_a_table_in_the_language(notes):
    code = PANDAS + "pd.DataFrame({'p': [0.5, 0.25]}, pd.Index([2025, 2026], name='yıl'))"
    assert notes(tr=cell(code, label="tbl-a", tbl_cap="Paylar")).err == ""
    assert table_rows(page_in(), "tr-tbl-a") == [["yıl", "p"], ["2025", "0,50"], ["2026", "0,25"]]


def test_a_cross_tabulation_names_both_axes(notes):
    code = PANDAS + "pd.crosstab(pd.Series([0, 1], name='gold'), pd.Series([1, 1], name='guess'))"
    assert notes(cell(code, label="tbl-a", echo="false"), formats="html,pdf").err == ""
    assert table_rows(page_in(), "en-tbl-a") == [
        ["", "guess"],
        ["gold", "1"],
        ["0", "1"],
        ["1", "1"],
    ]
    assert "guess gold 1" in pdf_text()


def test_every_level_of_both_axes_is_named():
    rows = pd.MultiIndex.from_tuples([("a", 1)], names=["class", "group"])
    columns = pd.MultiIndex.from_tuples([(2026, "fall"), (2027, "")], names=["year", "term"])
    table = frame_table(pd.DataFrame([[5, 6]], rows, columns), Language("en"))
    assert table.header == ["class", "group", "2026 fall", "2027"]
    assert table.columns_name == "year / term"
    assert table.index_columns == 2


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "object"])
@pytest.mark.parametrize("seed", range(10))
def test_decimals_have_the_digits_of_pandas_own_html(seed, dtype):
    random = np.random.default_rng(seed)
    values = random.normal(size=4).round(seed) * 10.0 ** random.integers(-seed, seed + 1, 4)
    html = pd.DataFrame({"a": values}, dtype=dtype).to_html()
    theirs = [part.partition("</td>")[0] for part in html.split("<td>")[1:]]
    assert [text.replace("−", "-") for text in column(values, dtype=dtype)] == theirs


@pytest.mark.parametrize(
    ("values", "code", "shown"),
    [
        ([0.99997, 0.9999997], "en", ["0.99997", "1.00000"]),
        ([20270001, -7], "en", ["20270001", "−7"]),
        ([1453, 1923], "tr", ["1453", "1923"]),
        ([2**70, 1], "en", [str(2**70), "1"]),
        ([1234.5, None, -np.inf], "tr", ["1234,5", None, "−∞"]),
        ([1e-9, 0.5], "tr", ["1,000000e-09", "5,000000e-01"]),
        ([1234, 0.5, "a", True], "tr", ["1234", "0,5", "a", "doğru"]),
    ],
)
def test_numbers_take_the_languages_signs_and_no_separators(values, code, shown):
    assert column(values, code) == shown


@pytest.mark.parametrize(
    ("option", "setting", "shown"),
    [
        ("display.precision", 2, "1234,57"),
        ("display.float_format", "{:,.0f}".format, "1.235"),
        ("display.float_format", lambda x: f"{x:,.0f}".replace(",", "."), "1.235"),
    ],
)
def test_pandas_options_set_the_digits(option, setting, shown):
    with pd.option_context(option, setting):
        assert column([1234.567], "tr") == [shown]


@pytest.mark.parametrize(
    ("setup", "options", "rows"),
    [
        ("", {}, 11),
        ("", {"tbl_cap": "All"}, 61),
        ("", {"label": "tbl-a"}, 61),
        ("with pd.option_context('display.max_rows', None): ", {}, 61),
    ],
)
def test_a_long_frame_shows_its_ends_unless_it_is_captioned(notes, setup, options, rows):
    code = f"{PANDAS}{setup}display(pd.DataFrame({{'n': range(100, 161)}}))"
    assert notes(cell(code, **options)).err == ""
    shown = page_in().select("tbody tr")
    assert len(shown) == rows
    assert text_of(shown[-1]).endswith("160")


@pytest.mark.parametrize(
    "frame", ["DataFrame()", "DataFrame(columns=['a'])", "DataFrame(index=[1])"]
)
def test_an_empty_frame_is_shown(notes, frame):
    assert notes(cell(f"{PANDAS}pd.{frame}")).err == ""
    assert page_in().select("table")


def test_a_frame_is_shown_as_it_was_when_it_was_displayed(notes):
    notes(cell(PANDAS + "frame = pd.DataFrame({'n': [1]})\ndisplay(frame)\nframe['n'] = 2\nframe"))
    assert [text_of(body) for body in page_in().select("tbody")] == ["1", "2"]
