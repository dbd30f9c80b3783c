"""What a cell prints, warns of, or leaves to other processes."""

import pytest

from tests.prose.cells.support import outputs
from tests.support import cell, files_in, page_in, run_process, write

WARNS = "import sys, warnings\nprint('a')\nwarnings.warn('Careful')\nprint('b', file=sys.stderr)"


@pytest.fixture
def build(tmp_path):
    """Builds prose that begins on line 4 in a process of its own, where forking is safe."""

    def run(prose, *options):
        write(tmp_path / "a.md", f"---\ntitle: T\n---\n{prose}")
        return run_process("build", "a.md", "--format", "html", "--quiet", *options, cwd=tmp_path)

    return run


def test_a_child_process_and_c_print_into_the_cell_in_order(notes):
    code = """\
import ctypes, os, subprocess
print("a", end=" ")
subprocess.run(["echo", "b"])
os.system("echo c > /dev/stderr")
print("d")
ctypes.CDLL(None).printf(b"e");"""
    assert notes(cell(code)) == (0, "", "")
    assert outputs() == ["a b c d e"]


def test_a_child_process_has_nothing_to_read(notes):
    assert notes(cell("!cat\nprint('done')")).err == ""
    assert outputs() == ["done"]


def test_by_default_a_warning_goes_to_the_author_with_its_line(notes):
    assert notes(cell(WARNS)).err == "warning: h/en.md:8: UserWarning: Careful\n"
    assert outputs() == ["a b"]


def test_a_warning_that_is_asked_for_is_in_the_output(notes):
    assert notes(cell(WARNS, warning="true")).err == ""
    assert outputs() == ["a UserWarning: Careful b"]


def test_the_front_matter_can_ask_for_warnings(notes):
    assert notes(cell(WARNS), front="execute: {warning: true}").err == ""
    assert outputs() == ["a UserWarning: Careful b"]


def test_warning_false_drops_all_of_the_error_stream(notes):
    assert notes(cell(WARNS + "\n!echo c >&2", warning="false")).err == ""
    assert outputs() == ["a"]


def test_a_printed_traceback_and_a_progress_bar_do_not_tell_of_this_machine(notes, tmp_path):
    code = """\
import json, sys, traceback
sys.stderr.write("\\r50% [00:03]")
try: json.loads("")
except ValueError: traceback.print_exc()"""
    assert notes(cell(code)).err == ""
    assert outputs()[0].startswith('Traceback (most recent call last): File "en.md", line 8')
    assert 'File "json/decoder.py"' in outputs()[0]


def test_a_logging_handler_writes_into_whichever_cell_is_running(notes):
    setup = "import logging\nlog = logging.Logger('a')\nlog.addHandler(logging.StreamHandler())"
    notes(cell(setup, include="false") + cell("log.warning('one')") + cell("log.warning('two')"))
    assert outputs() == ["one", "two"]


def test_a_long_line_is_shown_whole(notes):
    assert notes(cell("print(list(range(28000)))")).err == ""
    assert outputs() == [str(list(range(28000)))]


@pytest.mark.parametrize("code", ["print('x' * 200_001)", "while True: print('x' * 99)", "!yes"])
@pytest.mark.parametrize("error", ["true", "false"])
def test_the_limit_stops_a_cell_that_prints_too_much(notes, code, error):
    done = notes(cell(code, error=error))
    assert done.status == 2
    assert done.err.startswith("h/en.md:5: the cell prints more than 200,000 characters")


def test_a_hidden_cell_may_print_any_amount(notes):
    assert notes(cell("print('x' * 2_000_000)", output="false")).err == ""


def test_a_cells_class_can_be_pickled(notes):
    first = cell("from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int")
    assert notes(first + cell("import pickle\npickle.loads(pickle.dumps(Point(1)))")).err == ""
    assert outputs() == ["Point(x=1)"]


@pytest.mark.parametrize(("options", "out"), [([], "out"), (["--variants", "1"], "out/1")])
def test_pools_run_a_cells_function_and_may_be_left_open(build, tmp_path, options, out):
    setup = """\
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
def square(n):
    print("squaring")
    return n * n
pool = multiprocessing.Pool(1)"""
    uses = [
        "pool.map(square, [2])",
        "processes = ProcessPoolExecutor(1)\nlist(processes.map(square, [3]))",
        "import joblib\njoblib.Parallel(2)([joblib.delayed(pow)(5, 2)])",
        "threads = ThreadPoolExecutor(1)\nlist(threads.map(square, [4]))",
    ]
    assert build("".join(map(cell, [setup, *uses])), *options) == (0, "", "")
    assert outputs(tmp_path / out) == ["squaring [4]", "squaring [9]", "[25]", "squaring [16]"]


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_pool_that_cannot_know_a_function_fails_instead_of_waiting(build, method):
    first = f"import multiprocessing\npool = multiprocessing.get_context('{method}').Pool(1)"
    done = build(cell(first) + cell("def late(n): return n\npool.map(late, [1])"))
    assert done.err.startswith("a.md:10: the pool's workers do not know `late`.")


def test_each_sheet_may_choose_how_processes_start(build):
    code = "import multiprocessing\nmultiprocessing.set_start_method('fork')"
    assert build(cell(code) + "{{ variant.random.random() }}", "--variants", "3").err == ""


def test_the_limit_stops_a_pool_that_prints_without_end(build):
    code = """\
import multiprocessing
def chatter():
    while True: print("x" * 99)
multiprocessing.Pool(1).apply(chatter)"""
    assert build(cell(code)).err.startswith("a.md:4: the cell prints more than")


def test_a_thread_may_be_ended_by_a_later_cell(notes):
    first = "import threading\nstop = threading.Event()\nthreading.Thread(target=stop.wait).start()"
    assert notes(cell(first) + cell("stop.set()")).err == ""


@pytest.mark.parametrize("hiding", ["::: {.solution}", "::: {.content-hidden}"])
def test_a_process_that_a_withheld_cell_starts_cannot_print_into_a_later_one(notes, hiding):
    start = (
        "import subprocess\nchild = subprocess.Popen('read a; echo SEC$a', shell=True, stdin=-1)"
    )
    done = notes(f"{hiding}\n{cell(start)}:::\n\n" + cell("child.communicate(b'RET\\n');"))
    assert done.err == ""
    assert not page_in().select("pre.output")
    assert not any(b"SECRET" in data for data in files_in("out").values())
