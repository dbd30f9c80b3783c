"""Grid, simple and multiline tables, with Pandoc as the oracle."""

import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup

from tests.prose.reading import words
from tests.support import lacking, page_in, text_of

TABLES = {
    "simple": """\
  Right     Left     Center     Default
-------     ------ ----------   -------
     12     a | b     *12*           12
    123     123       123           `|`

Table: A caption.
""",
    "no header": """\
-------     ------ ----------
     12     12        12
    123     123       123
-------     ------ ----------
""",
    "multiline": """\
-----------------------------------------
 Centered   Default           Right
  Header    Aligned         Aligned
----------- ------- ---------------------
   First    row     Example of a row that
                    spans two lines.

  Second    row     Another.
-----------------------------------------
""",
    "crossed": "a | b\n--+--\n1 | 2\n",
    "grid": """\
+--------+-------+------------------+
| Fruit  | Price | Advantages       |
+:=======+======:+==================+
| Şeftali| 1.34  | a wrapper that   |
|        |       | is built in      |
+--------+-------+------------------+
| Orange | 2.10  | cures scurvy     |
+--------+-------+------------------+

: A caption.
""",
}


def rows_in(page):
    return [[text_of(cell) for cell in row.select("th, td")] for row in page.select("table tr")]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_the_cells_that_pandoc_gives_it(notes, name):
    if not shutil.which("pandoc"):
        lacking("pandoc")
    done = notes(f"Above.\n\n{TABLES[name]}\nBelow.")
    assert done.status == 0, done.err
    theirs = subprocess.run(
        ["pandoc"], input=TABLES[name].encode(), capture_output=True, check=True
    )
    assert rows_in(page_in()) == rows_in(BeautifulSoup(theirs.stdout.decode(), "html.parser"))
    assert ("A caption." in words()) == ("A caption." in TABLES[name])


def test_values_stay_in_their_columns_and_later_lines_keep_their_numbers(notes):
    table = "A                      B\n---------------------  ---\n{{ 0.5 | number(1) }}  $x$\n"
    assert notes(table).status == 0
    assert rows_in(page_in()) == [["A", "B"], ["0.5", "x"]]
    assert "h/en.md:15: " in notes(f"{TABLES['multiline']}\n{{{{ nope }}}}").err


@pytest.mark.parametrize("code", ["```\n\n{}\n```", "<pre>\n\n{}</pre>"])
def test_a_table_in_code_stays_as_it_is(notes, code):
    notes(code.format(TABLES["grid"]))
    assert "+:=======+" in words()


@pytest.mark.parametrize(
    "table",
    [
        "A    B\n---  ---\nlongword  2\n",
        "+-----+-----+\n| both      |\n+-----+-----+\n| a   | b   |\n+-----+-----+\n",
    ],
)
def test_a_table_whose_columns_are_in_doubt_is_refused(notes, table):
    assert notes(table).status == 2
