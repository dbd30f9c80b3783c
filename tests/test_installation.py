"""olcut installed outside the checkout builds the same handout."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support import ROOT, files_in, lacking, write

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_folder(source):
    return source


def as_git_url(source):
    if not shutil.which("git"):
        lacking("git")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Add"]):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_folder, as_git_url])
def test_a_wheel_made_from_the_source(tmp_path, lesson, packaged):
    source, home = tmp_path / "source", tmp_path / "venv"
    for name in ("report", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "build.py", ".gitignore"):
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
    run(olcut, cwd=tmp_path)
    assert files_in(tmp_path / "out") == files_in(lesson)
    for folder in ("fonts", "lesson", "page", "scores", "starter"):
        bundled = {path.name for path in (ROOT / "templates" / folder).glob("*.*")}
        assert bundled == {p.name for p in (packages / "report/templates" / folder).glob("*.*")}
    assert (packages / "report" / "py.typed").exists()
