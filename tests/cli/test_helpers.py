"""An author's own handout has its PDF laid out by processes that were forked before its code."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.support import COMMAND, cell, files_in, run_process, write

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="helpers need two cores"
)

# It tells of each fork, and at the end whether this process has laid anything out.
SPY = """
import atexit, os, sys
os.register_at_fork(before=lambda: os.write(1, b"forked\\n"))
atexit.register(lambda: os.write(1, b"laid out here\\n" if "weasyprint" in sys.modules else b""))
"""
WAITS_FOR_ALL = """
import contextlib, os
if not os.fork():
    os._exit(0)
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
"""


def on_one_core(*words, cwd):
    core = {min(os.sched_getaffinity(0))}
    options = {"capture_output": True, "text": True, "check": True, "cwd": cwd}
    return subprocess.run(
        [*COMMAND, *words], preexec_fn=lambda: os.sched_setaffinity(0, core), **options
    )


def write_notes(folder, code):
    for language in ("tr", "en"):
        write(folder / f"{language}.md", f"---\ntitle: {language}\n---\n{cell(code)}")


@pytest.mark.parametrize(
    ("kind", "options"), [([], []), (["--lesson"], ["--draws", "3"])], ids=["starter", "lesson"]
)
def test_helpers_lay_out_the_same_bytes_and_nothing_forks_after_the_code(tmp_path, kind, options):
    run_process("new", tmp_path / "h", *kind)
    code = tmp_path / "h/handout.py"
    write(code, code.read_text(encoding="utf-8") + SPY)
    words = ["build", "h", "--quiet", *options]
    assert run_process(*words, "--out", "two", "--key", "two-key", cwd=tmp_path) == (0, "", "")
    alone = on_one_core(*words, "--out", "one", "--key", "one-key", cwd=tmp_path)
    assert alone.stdout == "laid out here\n"
    assert files_in(tmp_path / "two") == files_in(tmp_path / "one")
    assert files_in(tmp_path / "two-key") == files_in(tmp_path / "one-key")


def test_a_course_of_one_week_has_the_same_bytes_on_one_core(tmp_path):
    write(tmp_path / "c/course.yml", "title: Course\nhandouts: [week]\n")
    write_notes(tmp_path / "c/week", "print(1)")
    assert run_process("build", "c", "--quiet", "--out", "two", cwd=tmp_path) == (0, "", "")
    on_one_core("build", "c", "--out", "one", cwd=tmp_path)
    assert files_in(tmp_path / "two/week") == files_in(tmp_path / "one/week")


@pytest.mark.parametrize(
    "code",
    [
        "import multiprocessing\nfor child in multiprocessing.active_children(): child.join()",
        "import psutil\nfor child in psutil.Process().children(): child.kill()",
        WAITS_FOR_ALL,
    ],
    ids=["joins", "kills", "waits"],
)
def test_a_cell_may_wait_for_its_children_or_end_them(tmp_path, code):
    write_notes(tmp_path, code)
    command = [*COMMAND, "build", ".", "--quiet"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    assert (tmp_path / "out/report.pdf").read_bytes().startswith(b"%PDF")


def test_a_missing_pango_is_told_of_before_any_cell_runs(tmp_path):
    for name in ("libpangoft2-1.0.so.0", "libpangoft2-1.0.so", "libpango-1.0.so.0"):
        write(tmp_path / "broken" / name, "")
    write_notes(tmp_path / "h", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    done = run_process("build", "h", cwd=tmp_path, LD_LIBRARY_PATH=str(tmp_path / "broken"))
    assert done.status == 1
    assert "sudo apt install libpango" in done.err
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("ending", ["1 / 0", "os._exit(0)"])
def test_a_failed_build_leaves_no_helper_and_no_file(tmp_path, ending):
    (scratch := tmp_path / "scratch").mkdir()
    code = f"""
import glob, os, psutil, time
while len(glob.glob("{scratch}/*/weasyprint-*")) < 2:  # until both have loaded their fonts
    time.sleep(0.05)
with open("{tmp_path}/ids", "w") as ids:
    print(*(child.pid for child in psutil.Process().children(recursive=True)), file=ids)
{ending}"""
    write_notes(tmp_path / "h", code)
    assert run_process("build", "h", cwd=tmp_path, TMPDIR=str(scratch)).status != 0
    ids = [int(word) for word in (tmp_path / "ids").read_text().split()]
    assert len(ids) == 2
    # Each holds the build's output open, which `run_process` reads to its end.
    running = [p for p in psutil.process_iter(["status"]) if p.pid in ids]
    assert [p for p in running if p.info["status"] == psutil.STATUS_SLEEPING] == []
    assert list(scratch.glob("olcut-*/*")) == []
