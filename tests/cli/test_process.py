"""The program as a process: signals, watching, progress, and what it loads."""

import os
import pty
import re
import signal
import subprocess
import sys

import psutil
import pytest

from report import evaluate, write_report
from report.cli.saves import Saves
from report.render.pdf.layout import Pdf
from tests.cli.test_preview import fetch
from tests.support import (
    COMMAND,
    ROOT,
    conll,
    eventually,
    files_in,
    pdf_text,
    results_in,
    run_process,
    write,
)

STORED_SCORES = ROOT / "tests" / "stored" / "scores" / "590c697-runs.json"

needs_workers = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="workers need Linux and two cores",
)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@needs_workers
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
    ],
)
def test_a_signal_leaves_no_traceback_no_worker_and_no_file(start, tmp_path, send, number, status):
    # Far more work than a test would wait for, should a worker go on with it.
    process = start("--notes", "10000", "--draws", "1000")
    eventually(lambda: any(child.children() for child in process.children()))
    workers = process.children(recursive=True)
    send(process.pid, number)
    assert process.wait(60) == status
    assert eventually(lambda: all(map(has_ended, workers)))
    said = b"Stopped by Ctrl-C.\n" if number == signal.SIGINT else b""
    assert files_in(tmp_path) == {"errors": said}


def write_course(folder, **codes):
    write(folder / "course.yml", f"title: T\nhandouts: [{', '.join(codes)}]")
    for name, code in codes.items():
        write(folder / name / "en.md", "---\ntitle: T\n---\n{{ n }}")
        ending = "handout = olcut.Handout(values={'n': n})"
        write(folder / name / "handout.py", f"import olcut\n{code}\n{ending}")


@needs_workers
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import os; os._exit(0)", "with exit status 0"),
        ("import os; os.kill(os.getpid(), 9)", "by signal 9"),
    ],
)
def test_a_worker_that_dies_fails_the_build_and_names_its_handout(tmp_path, code, said):
    write_course(tmp_path / "c", a="n = 1", b=code)
    done = run_process("build", "c", "--format", "json", cwd=tmp_path)
    assert done.status == 1
    assert done.err.startswith(f"c/b: c/b/handout.py: the code here ended the build early, {said}.")
    assert not (tmp_path / "out").exists()


@needs_workers
def test_a_handout_in_a_worker_may_start_a_pool(tmp_path):
    code = "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(1) as pool:\n"
    write_course(tmp_path / "c", a=code + "    n = sum(pool.map(abs, [-1, -2]))")
    assert run_process("build", "c", "--format", "json", cwd=tmp_path).err == ""
    assert results_in(tmp_path / "out/a")["values"] == {"n": 3}


@needs_workers
def test_no_worker_passes_one_handouts_settings_on_to_the_next(tmp_path):
    code = "import decimal\nn = decimal.getcontext().prec\ndecimal.getcontext().prec = 3"
    write_course(tmp_path / "c", a=code, b=code, c=code)
    assert run_process("build", "c", "--format", "json", cwd=tmp_path).err == ""
    assert [results_in(tmp_path / "out" / name)["values"]["n"] for name in "abc"] == [28] * 3


def test_ctrl_c_leaves_no_key_in_the_temporary_folder(start, tmp_path):
    waiting = "open('../../begun', 'w').close()\nimport threading\nthreading.Event().wait()"
    write_course(tmp_path / "c", a="n = 1", b="n = 2", c="n = 3", d=waiting)
    (scratch := tmp_path / "scratch").mkdir()
    process = start("build", "c", "--key", "key", "--format", "json", TMPDIR=str(scratch))
    eventually((tmp_path / "begun").exists)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 130
    assert list(scratch.iterdir()) == []


def test_watch_tells_of_a_build_that_died_and_goes_on(start, tmp_path):
    write_course(tmp_path, h="import os; os._exit(0)")
    start("build", "h", "--watch", "--format", "json", "--quiet")
    eventually(lambda: "ended the build early" in (tmp_path / "errors").read_text())
    write_course(tmp_path, h="n = 1")
    eventually((tmp_path / "out" / "results.json").exists)


def test_watch_sees_a_save_to_a_file_that_the_build_read_in_a_folder_above(start, tmp_path):
    def summary():
        path = tmp_path / "out" / "summary.md"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    write_course(tmp_path, h="n = open('../word.txt').read()")
    write(tmp_path / "word.txt", "before")
    start("build", "h", "--watch", "--format", "json", "--quiet")
    eventually(lambda: "before" in summary())
    write(tmp_path / "word.txt", "after")
    eventually(lambda: "after" in summary())


@pytest.mark.parametrize(
    ("name", "is_save"),
    [
        ("en.md", True),
        ("outline.md", True),
        ("data/marks.csv", True),
        ("out/index.html", False),
        (".git/index", False),
        (".en.md.swp", False),
        ("#en.md#", False),
        ("en.md~", False),
        ("__pycache__/helpers.pyc", False),
    ],
)
def test_the_output_and_the_scratch_files_of_tools_are_no_saves(tmp_path, name, is_save):
    root = tmp_path / "node_modules"
    path = write(root / name, "new")
    assert bool(Saves(root, [root / "out"]).among({path})) == is_save


def test_watch_rebuilds_on_each_save_and_survives_mistakes(start, tmp_path):
    def page():
        path = tmp_path / "out" / "index.html"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    code = "from report import Handout\nfrom data import N\nhandout = Handout(values={'n': N})"
    write(tmp_path / "handout.py", code)
    write(tmp_path / "data.py", "N = 1")
    write(tmp_path / "en.md", "# T\n\nCount {{ n }}.")
    process = start("build", ".", "--watch", "--quiet")
    eventually(lambda: "Count 1." in page())
    write(tmp_path / "data.py", "N = (")
    eventually(lambda: "data.py:1: SyntaxError" in (tmp_path / "errors").read_text())
    assert "Count 1." in page()
    write(tmp_path / "data.py", "N = 2")
    eventually(lambda: "Count 2." in page() and (tmp_path / "out" / "report.pdf").exists())

    workers = process.children(recursive=True)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) == 130
    assert eventually(lambda: all(map(has_ended, workers)))  # a helper first removes its folder
    assert "Traceback" not in (tmp_path / "errors").read_text()


@pytest.fixture
def like_windows(tmp_path_factory):
    """No fork, a console without Turkish letters, and an error for any file read by locale."""
    folder = tmp_path_factory.mktemp("site")
    write(
        folder / "sitecustomize.py",
        "import multiprocessing, os, warnings\n"
        "del os.fork\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "warnings.filterwarnings('ignore', category=EncodingWarning)\n"
        "warnings.filterwarnings('error', category=EncodingWarning, module='report')\n",
    )
    return {
        "PYTHONPATH": str(folder),
        "PYTHONIOENCODING": "cp1252",
        "PYTHONWARNDEFAULTENCODING": "1",
    }


def test_the_lesson_under_spawn_and_cp1252(lesson, tmp_path, like_windows):
    done = run_process("--out", "Çıktı ğş", cwd=tmp_path, **like_windows)
    assert done.status == 0
    assert done.err == ""
    assert " in Çıktı ğş\n" in done.out
    assert files_in(tmp_path / "Çıktı ğş") == files_in(lesson)


def test_scores_and_errors_under_spawn_and_cp1252(tmp_path, like_windows):
    write(tmp_path / "ışık", conll("B-İL O | O"))
    options = {"cwd": tmp_path, **like_windows}
    assert (
        "ışık       1.0000"
        in run_process("score", "ışık", "ışık", "--format", "json", **options).out
    )
    assert run_process("score", "ışık", "ğ", **options).err.startswith("ğ: cannot be read")


def test_watch_under_spawn_and_cp1252(start, tmp_path, like_windows):
    write(tmp_path / "h/handout.py", "from olcut import Handout\nhandout = Handout()")
    write(tmp_path / "h/tr.md", "# T\n\n{{ ışık }}")
    start("build", "h", "--watch", "--format", "json", "--out", "ğ", **like_windows)
    eventually(lambda: "named 'ışık'" in (tmp_path / "errors").read_text(encoding="utf-8"))
    write(tmp_path / "h/tr.md", "# Başlık")
    eventually((tmp_path / "ğ" / "summary.md").exists)


def test_nothing_forks_after_an_authors_code_has_run(tmp_path):
    assert run_process("new", tmp_path, "--lesson").status == 0
    with (tmp_path / "handout.py").open("a") as code:
        code.write("import os\ndel os.fork\n")
    done = run_process("build", ".", "--draws", 2, "--format", "html", "--quiet", cwd=tmp_path)
    assert done == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="the library is hidden from Linux's loader")
def test_without_harfbuzz_subset_a_pdf_is_built_in_silence(tmp_path):
    hidden = {"LD_LIBRARY_PATH": str(write(tmp_path / "libharfbuzz-subset.so.0", "").parent)}
    probe = [sys.executable, "-c", "from weasyprint.text import ffi; print(ffi.harfbuzz_subset)"]
    assert subprocess.check_output(probe, env=os.environ | hidden) == b"None\n"
    run_process("new", tmp_path)
    done = run_process("build", ".", "--quiet", cwd=tmp_path, PYTHONWARNINGS="error", **hidden)
    assert done == (0, "", "")
    assert "def accuracy" in pdf_text(tmp_path / "out")


def test_a_build_leaves_no_temporary_file(tmp_path):
    run_process("new", tmp_path)
    (scratch := tmp_path / "scratch").mkdir()
    assert run_process("build", ".", cwd=tmp_path, TMPDIR=str(scratch)).status == 0
    assert list(scratch.iterdir()) == []


def test_watch_has_the_page_ready_before_the_pdf_is_begun(handout, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "report.cli.watch.watch", lambda _, __, make_build, ___: make_build(set())()
    )
    monkeypatch.setattr(
        "report.output.build.render_pdf",
        lambda *_, **__: seen.append(files_in("out")) or Pdf(b"", []),
    )
    handout("Ready.", formats="html,pdf", options=["--watch"])
    assert b"Ready." in seen[0]["index.html"]


@pytest.mark.parametrize(("options", "shown"), [([], True), (["--quiet"], False)])
def test_progress_is_shown_on_a_terminal(tmp_path, options, shown):
    gold = write(tmp_path / "gold", conll("B-X O | O"))
    screen, terminal = pty.openpty()
    words = ["score", gold, gold, "--format", "json", "--out", tmp_path, *options]
    with os.fdopen(screen, "rb", 0) as reader, os.fdopen(terminal, "wb", 0) as writer:
        subprocess.run([*COMMAND, *words], stderr=writer, check=True)
        writer.write(b"end")
        assert (b"Reading gold" in reader.read(4096)) == shown


def test_without_pango_the_message_says_what_to_do_and_html_still_builds(tmp_path):
    # WeasyPrint opens its system libraries through cffi.
    no_pango = "import cffi\ndef fail(*_): raise OSError('not found')\ncffi.FFI.dlopen = fail"
    write(tmp_path / "sitecustomize.py", no_pango)
    options = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path)}
    done = run_process("--draws", 0, **options)
    assert done.status == 1
    assert done.out == ""
    assert done.err.count("\n") == 5
    assert "sudo apt install libpango" in done.err
    assert run_process("--draws", 0, "--format", "html", "--lang", "en", **options).status == 0


@pytest.mark.parametrize(
    ("words", "also_spared"),
    [
        ([*COMMAND[1:], "--help"], {"numpy"}),
        ([*COMMAND[1:], "print"], {"numpy"}),
        ([*COMMAND[1:], "score", "--help"], {"numpy"}),  # whose threads `run` must limit first
        ([*COMMAND[1:], "score", "gold", "gold", "--format", "json"], set()),
        (["-c", "from report import *; evaluate([['a']], [['a']]).to_dict()"], set()),
        (["-c", f"import olcut; olcut.load({str(STORED_SCORES)!r})"], {"numpy", "mathra", "bs4"}),
    ],
)
def test_no_rendering_library_loads_until_it_is_needed(tmp_path, words, also_spared):
    write(tmp_path / "gold", conll("B-X O | O"))
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *words],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split()[-1].partition(".")[0] for line in done.stderr.splitlines()}
    assert "report" in loaded
    assert loaded & {"matplotlib", "weasyprint", "jinja2", "markdown_it", *also_spared} == set()


def test_preview_under_spawn(start, tmp_path, like_windows):
    write(tmp_path / "a.md", "# Ready")
    process = start("preview", "a.md", "--port", "0", stdout=subprocess.PIPE, **like_windows)
    address = re.search(r"http://\S+", process.stdout.readline().decode())[0]
    assert eventually(lambda: "Ready" in fetch(address))


def test_spawned_sheets_and_their_key_are_those_that_forks_give(tmp_path, like_windows):
    run_process("new", tmp_path / "c", "--course")
    built = []
    for name, environment in (("forked", {}), ("spawned", like_windows)):
        options = (
            "--variants",
            2,
            "--format",
            "html",
            "--out",
            f"{name}/out",
            "--key",
            f"{name}/key",
        )
        done = run_process("build", "c", *options, cwd=tmp_path, **environment)
        assert (done.status, done.err) == (0, "")
        files = (path for path in (tmp_path / name).rglob("*") if path.is_file())
        built.append({path.relative_to(tmp_path / name): path.read_bytes() for path in files})
    assert built[0] == built[1]


def test_turkish_file_names_are_found_under_an_ascii_locale(tmp_path):
    write(tmp_path / "c/course.yml", "title: C\nhandouts: [ışık.md]")
    write(tmp_path / "c/ışık.md", "# A")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run_process("build", "c", "--format", "json", cwd=tmp_path, **locale)
    assert (done.status, done.err) == (0, "")
    assert (tmp_path / "out/ışık/results.json").exists()


@pytest.mark.parametrize("folder", ["scores", "out/scores"])
def test_watch_follows_the_results_that_a_handout_loads(start, tmp_path, folder):
    def score(right):
        gold = [["B-X"]] * 4
        write_report(evaluate(gold, gold[:right] + [["O"]] * (4 - right)), scores, formats="json")

    def summary():
        path = tmp_path / "out" / "summary.md"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    scores = tmp_path / folder
    score(1)
    write_course(tmp_path, h=f"import olcut; n = olcut.load('../{folder}/results.json').scores")
    write(tmp_path / "h" / "en.md", "# T\n\n{{ n.system.token }}")
    start("build", "h", "--watch", "--format", "json", "--quiet")
    eventually(lambda: "| n.system.token | 0.25 |" in summary())
    score(3)
    eventually(lambda: "| n.system.token | 0.75 |" in summary())
