"""docs/tutorial.md, followed from top to bottom as a reader would."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support import ROOT, edition_text, lacking, page_in, run_process, unpacked, write

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
FILE_INTRODUCTION = re.compile(r"`(\S+)` (?:now )?holds:")
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def run_commands(block, folder):
    """Run each `$` line, which must succeed and print the lines that stand below it."""
    for entry in block.split("$ ")[1:]:
        command, *printed = entry.splitlines()
        program, *words = shlex.split(command)
        if program == "git":
            subprocess.run([*GIT, *words], cwd=folder, check=True, capture_output=True)
            continue
        assert program == "olcut"
        done = run_process(*words, cwd=folder)
        assert done.status == 0, done.err
        assert set(printed) <= set(done.out.splitlines())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if not shutil.which("git"):
        lacking("git")
    folder, paragraph = tmp_path_factory.mktemp("notes"), ""
    for token in MarkdownIt().parse(TUTORIAL):
        if token.type == "inline":
            paragraph = token.content
        elif token.info == "console":
            run_commands(token.content, folder)
        elif token.type == "fence":
            write(folder / FILE_INTRODUCTION.fullmatch(paragraph)[1], token.content)
    return folder


def test_the_pages_say_what_the_tutorial_quotes(course):
    first, second = page_in(course / "site/hafta1"), page_in(course / "site/hafta2")
    turkish, english = re.findall('reads "(.*?)"', TUTORIAL)
    assert turkish in edition_text(first, "tr")
    assert english in edition_text(first, "en")
    assert "Not yet translated" not in first.select_one("main").text
    assert "Not yet translated" in second.select_one("main").text
    assert {path.name for path in course.glob("site/*.pdf")} == {"course-tr.pdf", "course-en.pdf"}


def test_only_the_key_has_the_solution(course):
    words = b"dizince ortada"
    assert any(words in data for data in unpacked(course / "key"))
    assert not any(words in data for data in unpacked(course / "site"))
    assert (course / "key/answers.csv").exists()


def test_the_commit_has_the_sources_and_the_workflow_and_no_output(course):
    listed = subprocess.run([*GIT, "ls-files"], cwd=course, check=True, capture_output=True)
    names = set(listed.stdout.decode().split())
    assert {"hafta1.en.md", "hafta1.translated.json", ".github/workflows/course.yml"} <= names
    assert {Path(name).parts[0] for name in names}.isdisjoint({"key", "site", "week1"})
