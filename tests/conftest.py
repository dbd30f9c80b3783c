import os
import shutil
import signal
import subprocess

import psutil
import pytest
from playwright.sync_api import sync_playwright

from report.cli import main
from tests.support import COMMAND, ROOT, Run, conll, lacking, results_in, run_process, write


@pytest.fixture(autouse=True)
def no_stray_log_line(caplog):
    """WeasyPrint only logs what it cannot lay out, and a user would never see that."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.fixture
def olcut(tmp_path, monkeypatch, capsys):
    """The command line in this process and in an empty folder, which is many times quicker."""
    monkeypatch.chdir(tmp_path)
    # With one core nothing forks, which would be unsafe among pytest's threads.
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)

    def run(*words):
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def score(olcut):
    """The results for one gold file and one prediction, `pred`, given as text or bytes."""

    def run(gold, prediction, *options):
        files = write("gold.txt", gold), write("pred.txt", prediction)
        done = olcut("score", *files, "--format", "json", *options)
        assert done.status == 0, done.err
        return results_in()

    return run


@pytest.fixture
def refusal(olcut, tmp_path):
    """The message with which such files are refused."""

    def run(gold, prediction, *options):
        done = olcut("score", write("gold.txt", gold), write("pred.txt", prediction), *options)
        assert (done.status, done.out) == (2, "")
        assert not (tmp_path / "out").exists()
        return done.err

    return run


@pytest.fixture
def handout(olcut):
    """Builds a folder `h` from prose, and from the arguments of `Handout` as Python source."""

    def build(en=None, tr=None, parts="", code="", formats="html", options=()):
        imports = "from report import Cell, Handout, Table"
        write("h/handout.py", f"{imports}\n{code}\nhandout = Handout({parts})\n")
        for language, prose in (("tr", tr), ("en", en)):
            if prose is not None:
                write(f"h/{language}.md", f"# Title\n\n{prose}\n")
        return olcut("build", "h", "--format", formats, *options)

    return build


@pytest.fixture
def notes(olcut):
    """Builds a folder `h` from prose with front matter, which begins on line 5."""

    def build(en=None, tr=None, front="", formats="html", options=()):
        for language, prose in (("tr", tr), ("en", en)):
            if prose is not None:
                write(f"h/{language}.md", f"---\ntitle: Title\n{front}\n---\n{prose}\n")
        return olcut("build", "h", "--format", formats, "--quiet", *options)

    return build


@pytest.fixture(scope="session")
def lesson(tmp_path_factory):
    """The output folder of the default build. A warning from any library fails it."""
    folder = tmp_path_factory.mktemp("lesson")
    assert run_process("--out", folder, "--quiet") == (0, "", "")
    return folder


@pytest.fixture
def ctrl_c_raises():
    """A shell starts its background jobs with Ctrl-C ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture
def start(tmp_path):
    """Starts the program in a process group of its own, as a shell does."""
    started = []

    def popen(*words, stdout=None, **environment):
        with (tmp_path / "errors").open("w") as errors:
            options = {
                "cwd": tmp_path,
                "stdout": stdout,
                "stderr": errors,
                "start_new_session": True,
            }
            started.append(
                psutil.Popen([*COMMAND, *words], env=os.environ | environment, **options)
            )
        return started[-1]

    yield popen
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        lacking("Chromium")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        # A library that is hidden from olcut, to test without it, may be one that Chromium needs.
        unhidden = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
        if subprocess.run([path, "--version"], env=unhidden, capture_output=True).returncode:
            lacking("a library that Chromium needs")
        chromium = playwright.chromium.launch(executable_path=path, args=quiet, env=unhidden)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def evaluation(tmp_path_factory):
    """A report that is hard to fit: long names, many types and several systems."""
    folder = tmp_path_factory.mktemp("evaluation")
    tags = [f"B-A_RATHER_LONG_TYPE_{n}" for n in range(12)]
    files = [
        write(folder / f"{'a_long_name_' * 4}{n}", conll(" O | ".join(tags[n:] + tags[:n])))
        for n in range(6)
    ]
    assert run_process("score", *files, "--out", folder).status == 0
    return folder


@pytest.fixture
def visit(browser):
    def open_page(place, width=1280, fragment="", **options):
        options.setdefault("locale", "tr-TR")  # a page opens in the browser's language
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        page = context.new_page()
        page.goto((place if isinstance(place, str) else (place / "index.html").as_uri()) + fragment)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()


@pytest.fixture(scope="session")
def constructs(tmp_path_factory):
    """A document that uses every construct, as page and PDF."""
    source, fixtures = tmp_path_factory.mktemp("constructs"), ROOT / "tests/prose/fixtures"
    for path in (fixtures / "folder").glob("*.*"):
        write(source / path.name, path.read_bytes())
    numbers = [f"{1000 + 37 * n}.125" for n in range(14)]
    rows = [[f"Sütunadı{n}" for n in range(14)], ["--"] * 14, numbers]
    wide = "".join(f"|{'|'.join(row)}|\n" for row in rows)
    prose = (fixtures / "every-construct-tr.md").read_text(encoding="utf-8")
    write(source / "tr.md", f"{prose}\n#### Atlanan düzey\n\n{wide}")
    done = run_process("build", source, "--out", source / "out", "--quiet")
    assert done.status == 0, done.err
    return source / "out"


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    source = tmp_path_factory.mktemp("course")
    assert run_process("new", source, "--course").status == 0
    assert run_process("build", source, "--out", source / "out", "--quiet") == (0, "", "")
    return source / "out"
