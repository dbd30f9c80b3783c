"""olcut installed outside the checkout builds the same handout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

import olcut as installed
import report
from tests.support import ROOT, conll, files_in, lacking, results_in, write

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def packaged_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info" not in name}


def as_folder(source):
    return source


def as_git_url(source):
    if not shutil.which("git"):
        lacking("git")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Add"]):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


def bundled_files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}


@pytest.mark.parametrize("packaged", [as_folder, as_git_url])
def test_a_wheel_made_from_the_source(tmp_path, lesson, packaged):
    source, home = tmp_path / "source", tmp_path / "venv"
    for name in ("olcut", "report", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "build.py", ".gitignore"):
        shutil.copy(ROOT / name, source)
    venv.create(home, symlinks=True)
    python, olcut = home / "bin" / "python", home / "bin" / "olcut"
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", "wheels", packaged(source), cwd=tmp_path)
    run(*PIP, "--python", python, "install", *OFFLINE, *tmp_path.glob("wheels/*"), cwd=tmp_path)
    shutil.rmtree(source)
    # The dependencies are borrowed. A folder named in a .pth file brings no editable install.
    (packages,) = home.glob("lib/*/site-packages")
    write(packages / "borrowed.pth", sysconfig.get_path("purelib"))

    assert str(home) in run(python, "-c", "import report; print(report.__file__)", cwd=tmp_path)
    assert str(home) in run(python, "-c", "import olcut; print(olcut.__file__)", cwd=tmp_path)
    gold = write(tmp_path / "gold", conll("B-X O | B-X"))
    write(tmp_path / "half", conll("B-X O | O"))
    run(python, "-m", "olcut", "score", gold, "half", "--format", "json", cwd=tmp_path)
    assert results_in(tmp_path / "out")["systems"]["half"]["entity"]["score"] == 2 / 3
    run(olcut, cwd=tmp_path)
    assert files_in(tmp_path / "out") == files_in(lesson)
    assert bundled_files(packages / "report/templates") == bundled_files(ROOT / "templates")
    assert (packages / "report" / "py.typed").exists()
    # A course's workflow gets a copy of an olcut that came from this machine.
    run(olcut, "new", "course", "--course", cwd=tmp_path)
    assert str(tmp_path) not in (tmp_path / "course/.github/workflows/course.yml").read_text()
    (built,), (copy,) = tmp_path.glob("wheels/*"), tmp_path.glob("course/.github/*.whl")
    assert packaged_files(copy) == packaged_files(built)


def test_both_names_give_the_same_objects():
    assert installed.__all__ == report.__all__
    assert all(getattr(installed, name) is getattr(report, name) for name in report.__all__)


@pytest.mark.parametrize("script", ["report.py", "train.py"])
def test_a_users_own_report_py_is_named_as_the_cause(tmp_path, script):
    write(tmp_path / "report.py", "print('ran')")
    write(tmp_path / script, "from olcut import evaluate")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == ""
    assert "report.py hides olcut's package" in done.stderr.splitlines()[-1]


def test_a_report_py_beside_a_handout_is_named_as_the_cause(handout):
    write("h/report.py", "N = 1")
    assert "so rename h/report.py" in handout("Text.", code="from report import N").err
