"""When cells run, what they share with the prose, and what they leave behind."""

import builtins
import subprocess
import sys
from pathlib import Path

import pytest

from tests.prose.cells.support import outputs
from tests.support import (
    ROOT,
    cell,
    edition_text,
    files_in,
    page_in,
    results_in,
    run_process,
    write,
)


def test_a_cell_runs_once_for_both_languages_all_formats_and_the_key(notes):
    code = "with open('runs', 'a') as runs: runs.write('x')\nn = 1312"
    text = "{{ n }}\n\n::: {.solution}\nNo.\n:::"
    done = notes(
        cell("", label="a") + text,
        cell(code, label="a") + text,
        formats="html,pdf",
        options=["--key", "k"],
    )
    assert done.err == ""
    assert Path("h/runs").read_text() == "x"
    assert "n = 1312 1,312" in edition_text(page_in(), "en")
    assert notes(options=["--lang", "en"]).status == 0


def test_prose_reads_each_name_as_the_cells_above_left_it(notes):
    first = cell("n, xs = 1, [1]\ndef f(): return n", include="false")
    shown = "\n{{ n }} {{ xs | length }} {{ f() }} {{ m() }}\n\n"
    second = cell("n = 2; xs.append(0)", include="false")
    assert (
        notes("{% macro m() %}{{ n }}{% endmacro %}\n" + first + shown + second + shown).err == ""
    )
    assert edition_text(page_in(), "en") == "Title 1 1 1 1 2 2 2 2"
    assert results_in()["values"] == {"n": 2, "xs": [1, 0]}


def test_a_name_from_a_later_cell_stops_the_build(notes):
    done = notes("{{ late }}\n\n" + cell("late = 1"))
    assert done.err.startswith(
        "h/en.md:5: there is no value named 'late'. It comes from a later cell, on line 7"
    )


def test_cells_see_the_handouts_code(notes):
    write("h/handout.py", "from olcut import Handout\nA = 2\nhandout = Handout(values={'b': 3})")
    assert notes(cell("c = A * b", include="false") + "{{ b }} {{ c }}").err == ""
    assert edition_text(page_in(), "en") == "Title 3 6"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("a = 1\nb = a / 0", "h/en.md:8: ZeroDivisionError"),
        ("a = 1\nb = (", "h/en.md:8: SyntaxError"),
        ("\n\n  a = 1\n  a / 0", "h/en.md:10: ZeroDivisionError"),
        (
            "a = 1\nb = 'c",
            "h/en.md:8: SyntaxError: unterminated string literal (detected at line 8",
        ),
        ("if 1:\nb = 2", "h/en.md:8: IndentationError"),
        ("a = 1\nreturn a", "h/en.md:8: SyntaxError"),
        ("%%time\na = 1\na / 0", "h/en.md:9: ZeroDivisionError"),
        ("%%capture\na = 1\na / 0", "h/en.md:9: ZeroDivisionError"),
        ("a = 1\n%time a / 0\nb = 2", "h/en.md:8: ZeroDivisionError"),
        ("a = 1\n%timeit a / 0", "h/en.md:8: ZeroDivisionError"),
        ("a = 1\n%nonesuch", "h/en.md:8: UsageError"),
        ("class A:\n    def _repr_html_(self): 1 / 0\nA()", "h/en.md:8: ZeroDivisionError"),
        ("import sys\nsys.exit(0)", "h/en.md:8: the cell ends the program"),
        ("a = 1\nexit()", "h/en.md:8: the cell ends the program"),
        ("a = 1\ninput('Name?')", "h/en.md:8: the cell waits for input"),
        ("import sys\nlist(sys.stdin)", "h/en.md:8: the cell waits for input"),
        ("import sys\nsys.stdin.buffer.read()", "h/en.md:8: the cell waits for input"),
        ("from threading import *\nThread(target=lambda: 1 / 0).start()", "h/en.md:8: ZeroDiv"),
        ("import getpass\ngetpass.getpass()", "h/en.md:8: the cell waits for input"),
    ],
)
def test_an_error_names_its_line_in_the_language_that_has_the_code(notes, code, said):
    done = notes(cell(code, label="a"), "\n\n\n" + cell("", label="a"))
    assert done.status == 2
    assert done.err.startswith(said)


def test_an_error_in_an_earlier_cells_function_names_the_functions_line(notes):
    done = notes(cell("def f():\n    return 1 / 0") + cell("f()"))
    assert done.err.startswith("h/en.md:7: ZeroDivisionError")


def test_an_error_in_a_script_that_a_cell_runs_stops_the_build(notes):
    write("h/script.py", "a = 1\na / 0\n")
    assert notes(cell("%run script.py")).err.startswith("h/script.py:2: ZeroDivisionError")


def test_a_cell_cannot_stand_inside_a_tag(notes):
    assert "cannot stand inside" in notes("{% if true %}\n" + cell("x = 1") + "{% endif %}").err


def test_a_cell_with_only_a_label_needs_code_in_the_other_language(notes):
    assert "has no code" in notes(cell("", label="a")).err


def test_languages_may_have_their_own_comments_in_a_cell_with_magics(notes):
    assert notes(cell("%cd -q .\nx = 1  # one"), cell("%cd -q .\nx = 1  # bir")).err == ""


def test_what_a_cell_sets_up_holds_for_the_cells_below(notes):
    write("h/data/marks.txt", "52")
    first = """\
import io, sys, warnings
%cd -q data
sys.stdin = io.StringIO("Ada")
warnings.simplefilter("ignore")
6 * 7"""
    second = "warnings.warn('unwanted')\nprint(open('marks.txt').read(), input(), _)"
    assert notes(cell(first) + cell(second)).err == ""
    assert outputs() == ["42", "52 Ada 42"]


def test_inspect_finds_the_source_of_a_cells_function(notes):
    notes(cell("def f():\n    return 1") + cell("import inspect\nprint(inspect.getsource(f))"))
    assert outputs() == ["def f(): return 1"]


@pytest.mark.parametrize("name", ["Out", "In", "_", "_1", "_i1", "get_ipython"])
def test_ipythons_own_names_are_no_values(notes, name):
    assert "there is no value named" in notes(cell("1") + f"{{{{ {name} }}}}").err


def test_a_handouts_value_wins_over_ipythons_of_the_same_name(notes):
    write("h/handout.py", "from olcut import Handout\nhandout = Handout(values={'Out': 3})")
    assert notes(cell("Out + 1") + "{{ Out }}").err == ""
    assert edition_text(page_in(), "en") == "Title Out + 1 4 3"


def test_no_history_passes_from_one_sheet_to_the_next(notes):
    state = "print(repr(_), list(Out), len(In), get_ipython().execution_count)\nvariant.id"
    assert notes(cell(state), options=["--variants", "2"]).status == 0
    assert outputs("out/1") == ["'' [] 2 2 '1'"]
    assert outputs("out/2") == ["'' [] 2 2 '2'"]


def test_a_build_leaves_no_shell_in_the_process(notes):
    from IPython import get_ipython

    main = sys.modules["__main__"]
    assert notes(cell("1")).status == 0
    assert get_ipython() is None
    assert sys.modules["__main__"] is main
    assert not hasattr(builtins, "display")


def test_the_users_profile_is_neither_read_nor_written(tmp_path):
    profile = tmp_path / "home/.ipython/profile_default"
    write(profile / "startup/a.py", "x = 'from the profile'")
    write(profile / "ipython_config.py", "c.PlainTextFormatter.float_precision = '%.1f'")
    write(tmp_path / "a.md", "---\ntitle: T\n---\n" + cell("globals().get('x', 0.125)"))
    before = sorted((tmp_path / "home").rglob("*"))
    done = run_process(
        "build", "a.md", "--format", "html", cwd=tmp_path, HOME=str(tmp_path / "home")
    )
    assert done.err == ""
    assert outputs(tmp_path / "out") == ["0.125"]
    assert sorted((tmp_path / "home").rglob("*")) == before


@pytest.mark.parametrize(("prose", "loaded"), [("Words.", "False"), (cell("1"), "True")])
def test_ipython_is_loaded_only_for_cells(tmp_path, prose, loaded):
    source = write(tmp_path / "a.md", f"---\ntitle: T\n---\n{prose}")
    script = """\
import sys
from report.cli.program import main
main(sys.argv[1:])
print("IPython" in sys.modules)"""
    words = ["build", source, "--out", tmp_path / "out", "--format", "html", "--quiet"]
    done = subprocess.run(
        [sys.executable, "-c", script, *words], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.strip() == loaded


def test_two_builds_in_two_folders_have_the_same_bytes(tmp_path):
    code = """\
import pandas as pd, numpy as np, warnings
warnings.warn("Careful")
display(pd.DataFrame({"a": [1, 2]}).style.highlight_max(), {"x", "y", "z"}, display_id=True)
object(), np.random.default_rng(), lambda: 1"""
    for name in ("one", "two"):
        write(tmp_path / name / "a.md", "---\ntitle: T\n---\n" + cell(code, warning="true"))
        assert run_process("build", "a.md", "--format", "html", cwd=tmp_path / name).err == ""
    assert files_in(tmp_path / "one/out") == files_in(tmp_path / "two/out")
