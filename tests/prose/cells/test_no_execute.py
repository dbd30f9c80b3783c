"""`--no-execute`: no cell runs, and nothing passes for what one would have given."""

from pathlib import Path

import pytest

from tests.support import write

GAP = "The code was not run"


def cell(code):
    return f"```{{python}}\n{code}\n```\n\n"


def page():
    return Path("out/index.html").read_text(encoding="utf-8")


def test_no_cell_runs_and_a_gap_marks_the_output(notes):
    prose = cell("import no_such_module\nrate = 2") + cell("open('ran', 'w')")
    done = notes(prose, options=["--no-execute", "--fail-on-warning"])
    assert done.status == 0, done.err
    assert not Path("h/ran").exists()
    assert "no_such_module" in page()
    assert page().count(GAP) == 1


def test_figures_and_tables_keep_their_numbers_and_captions(notes):
    prose = (
        cell("#| label: fig-a\n#| fig-cap: Whole\n#| fig-subcap: [Left, Right]\ndraw()")
        + cell("#| label: tbl-b\n#| tbl-cap: Marks\n#| echo: false\nsecret_frame")
        + cell("#| include: false\nprint(secret_setup)")
        + "See @fig-a-2 and @tbl-b."
    )
    done = notes(prose, options=["--no-execute"])
    assert done.status == 0, done.err
    for words in ("Whole", "Right", "Marks", 'href="#en-tbl-b"'):
        assert words in page()
    assert page().count(GAP) == 3
    assert "secret" not in page()


@pytest.mark.parametrize(
    ("code", "prose", "name"),
    [
        ("total = 5", "{{ total }}", "total"),
        ("total = 5", "{{ total | default(0) }}", "total"),
        ("total = 5", r"$\val{total}$", "total"),
        ("max = 5", "`{python} max`", "max"),
        ("given += 1", "{{ given }}", "given"),
        ("marks.append(3)", "{{ marks | length }}", "marks"),
    ],
)
def test_prose_that_reads_a_cells_name_stops_the_build(handout, code, prose, name):
    parts = "values={'given': 1, 'marks': [1]}"
    done = handout(cell(code) + prose, parts=parts, options=["--no-execute"])
    assert done.status == 2
    assert f"h/en.md:7: '{name}' comes from the cell at h/en.md:3, which was not run" in done.err


def test_a_value_that_no_cell_changes_is_still_printed(handout):
    prose = cell("print(given)") + "It is {{ given }}."
    done = handout(prose, parts="values={'given': 41}", options=["--no-execute"])
    assert done.status == 0, done.err
    assert "41" in page()


def test_both_languages_mark_the_gap_in_their_own_words(olcut):
    write("h/tr.md", "# Başlık\n\n" + cell("print('merhaba')"))
    write("h/en.md", "# Title\n\n" + cell("print('hello')"))
    done = olcut("build", "h", "--format", "html", "--no-execute")
    assert done.status == 0, done.err
    assert GAP in page()
    assert "Kod çalıştırılmadığı" in page()
