"""The workflow that `olcut new --course` writes, with its steps run as GitHub Actions runs them."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from report.cli import workflow
from tests.support import ROOT, unpacked, write

COMMIT, DIGEST = "0123456789abcdef" * 2 + "01234567", "ab" * 32
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}
ARCHIVE = {"archive_info": {"hashes": {"sha256": DIGEST}}}


def written():
    return yaml.safe_load(Path("c", workflow.WORKFLOW).read_text(encoding="utf-8"))


def run_step(name, temporary, **variables):
    (step,) = (step for step in written()["jobs"]["build"]["steps"] if step.get("name") == name)
    environment = os.environ | written()["env"] | {"RUNNER_TEMP": str(temporary)} | variables
    command = ["bash", "-e", "-c", step["run"]]
    return subprocess.run(command, cwd="c", env=environment, capture_output=True, text=True)


@pytest.fixture
def installed_from(monkeypatch):
    """Has olcut seem installed from the origin that pip would have recorded."""
    real = metadata.distribution("olcut")

    def pretend(origin, home=ROOT):
        class Installed(metadata.Distribution):
            def read_text(self, name):
                if name == "direct_url.json":
                    return origin and json.dumps(origin)
                return real.read_text(name)

            def locate_file(self, path):
                return home / path

        monkeypatch.setattr(workflow, "_distribution", Installed)

    return pretend


@pytest.fixture
def runner(olcut, tmp_path):
    """The runner's temporary folder, with this olcut where the workflow installs one."""
    olcut("new", "c", "--course")
    script = f'#!/bin/sh\nexec "{sys.executable}" "{ROOT / "build.py"}" "$@"\n'
    write(tmp_path / "runner/venv/bin/olcut", script).chmod(0o755)
    return tmp_path / "runner"


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        (
            {"url": "https://example.org/a/o.git", **GIT},
            f"git+https://example.org/a/o.git@{COMMIT}",
        ),
        (
            {"url": "https://example.org/o.whl", **ARCHIVE},
            f"https://example.org/o.whl#sha256={DIGEST}",
        ),
    ],
)
def test_a_public_origin_is_pinned_by_its_commit_or_hash(olcut, installed_from, origin, address):
    installed_from(origin)
    assert address in olcut("new", "c", "--course").out
    assert written()["env"]["OLCUT"] == f"olcut @ {address}"
    assert list(Path("c").rglob("*.whl")) == []


@pytest.mark.parametrize(
    "origin",
    [
        {"url": "https://me:zq7x@example.org/olcut.git", **GIT},
        {"url": "https://zq7x@example.org/olcut.git", **GIT},
        {"url": "ssh://git@example.org/zq7x/olcut.git", **GIT},
        {"url": "https://zq7x/olcut.git", **GIT},
        {"url": "https://zq7x.local/olcut.git", **GIT},
        {"url": "file:///home/zq7x/olcut", **GIT},
        {"url": "https://example.org/olcut.whl?token=zq7x", **ARCHIVE},
        {"url": "https://example.org/zq7x.whl", "archive_info": {}},
        {"url": "file:///home/zq7x/olcut.whl", **ARCHIVE},
        {"url": "file:///home/zq7x/olcut", "dir_info": {"editable": True}},
        None,
    ],
)
def test_any_other_origin_is_copied_and_never_named(olcut, installed_from, origin):
    installed_from(origin)
    said = olcut("new", "c", "--course").out
    assert "the workflow installs a copy" in said
    assert "zq7x" not in said + json.dumps(written(), default=str)
    with zipfile.ZipFile(Path("c", written()["env"]["OLCUT"])) as wheel:
        assert [name for name in wheel.namelist() if b"zq7x" in wheel.read(name)] == []


def test_a_checkout_that_runs_in_place_of_the_installed_olcut_is_copied(olcut, installed_from):
    installed_from({"url": "https://example.org/olcut.git", **GIT}, home=Path("elsewhere"))
    olcut("new", "c", "--course")
    assert written()["env"]["OLCUT"].endswith(".whl")


def test_with_nothing_to_pin_the_command_and_the_workflow_say_so(olcut, monkeypatch, tmp_path):
    monkeypatch.setattr(workflow, "_distribution", lambda: None)
    assert "the workflow will fail" in olcut("new", "c", "--course").out
    done = run_step("Install olcut", tmp_path)
    assert done.returncode == 1
    assert "Set OLCUT" in done.stdout


def test_the_steps_install_the_copy_and_build_the_students_edition_alone(olcut, tmp_path):
    olcut("new", "c", "--course")
    write("c/requirements.txt", "numpy\n")
    # With no index, the dependencies are borrowed. Only the copy can give the command.
    offline = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_NO_INDEX": "1",
        "PYTHONPATH": str(borrowed_packages(tmp_path / "borrowed")),
    }
    for name in ("Install olcut", "Build"):
        done = run_step(name, tmp_path / "runner", IS_PRIVATE="true", **offline)
        assert done.returncode == 0, done.stderr
    assert sorted(path.name for path in (tmp_path / "runner").iterdir()) == ["site", "venv"]
    assert (tmp_path / "runner/site/week2/report.pdf").exists()
    assert not any(b"both ends" in data for data in unpacked(tmp_path / "runner/site"))
    assert list(tmp_path.rglob("answers.csv")) == []


def borrowed_packages(folder):
    folder.mkdir()
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith(("olcut", "report", "__")):
            (folder / path.name).symlink_to(path)
    return folder


def test_only_the_built_site_is_uploaded(olcut):
    olcut("new", "c", "--course")
    steps = written()["jobs"]["build"]["steps"]
    uploads = [step["with"]["path"] for step in steps if "upload" in step.get("uses", "")]
    assert uploads == ["${{ runner.temp }}/site"] * 2


def test_the_newest_commit_is_found_as_in_the_projects_own_workflow(olcut):
    olcut("new", "c", "--course")
    own = yaml.safe_load((ROOT / ".github/workflows/handout.yml").read_text(encoding="utf-8"))
    assert written()["jobs"]["publish"]["steps"] == own["jobs"]["publish"]["steps"]


@pytest.mark.parametrize("is_private", ["false", ""])
def test_a_public_repository_with_solutions_stops_the_workflow(runner, is_private):
    done = run_step("Build", runner, IS_PRIVATE=is_private)
    assert done.returncode == 1
    assert "week2: this has an exercise" in done.stderr
    assert "make the repository private" in done.stderr
    assert not (runner / "site").exists()


def test_a_public_repository_that_shows_its_solutions_is_built(runner):
    write("c/course.yml", Path("c/course.yml").read_text(encoding="utf-8") + "solutions: shown\n")
    done = run_step("Build", runner, IS_PRIVATE="false")
    assert done.returncode == 0, done.stderr
    assert (runner / "site/index.html").exists()


@pytest.mark.parametrize(
    "prose",
    [
        "---\ntitle: B\ndraft: true\n---\nText.",
        "# B\n\n::: {.content-hidden}\nFor me.\n:::",
        "# B\n\n{% if false %}\n::: {.solution}\nFor me.\n:::\n{% endif %}",
    ],
)
def test_each_kind_of_withholding_fails_the_build_on_request(olcut, prose):
    write("c/course.yml", "title: C\nhandouts: [a, b]")
    write("c/a/en.md", "# A")
    write("c/b/en.md", prose)
    assert olcut("build", "c", "--format", "json").status == 0
    done = olcut("build", "c", "--format", "json", "--fail-on-withheld")
    assert done.status == 1
    assert "c/b: this" in done.err
    assert "c/a: this" not in done.err


def test_a_chapter_of_another_profile_counts_as_withheld(olcut):
    write("c/_quarto.yml", "book: {title: C, chapters: [a.qmd]}")
    write("c/_quarto-teacher.yml", "book: {chapters: [answers.qmd, ignored-by-git.qmd]}")
    write("c/a.qmd", "# A")
    assert olcut("build", "c", "--format", "json", "--fail-on-withheld").status == 0
    write("c/answers.qmd", "# B")
    done = olcut("build", "c", "--format", "json", "--fail-on-withheld")
    assert done.status == 1
    assert "c/answers.qmd: only the profile teacher lists this." in done.err


def test_the_authors_own_gitignore_is_kept(olcut):
    write("c/.gitignore", "mine\n")
    assert "Have it list /key/" in olcut("new", "c", "--course").out
    assert Path("c/.gitignore").read_text() == "mine\n"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_passes_the_workflow(olcut):
    olcut("new", "c", "--course")
    done = subprocess.run(["actionlint", Path("c", workflow.WORKFLOW)], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.parametrize(
    ("name", "contents"),
    [("course.yml", "title: C\nhandouts: [a.qmd]"), ("_quarto.yml", "book: {chapters: [a.qmd]}")],
)
def test_a_course_that_is_there_gets_the_workflow_and_no_sample(olcut, name, contents):
    write(f"c/{name}", contents)
    write("c/a.qmd", "# A")
    assert olcut("new", "c", "--course").status == 0
    assert {path.name for path in Path("c").iterdir()} == {name, "a.qmd", ".github", ".gitignore"}
    assert Path("c", name).read_text() == contents
    assert "build" in written()["jobs"]
