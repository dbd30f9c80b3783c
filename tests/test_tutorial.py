"""docs/tutorial.md, followed from top to bottom as a reader would."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT, edition_text, lacking, page_in, unpacked
from tests.walkthrough import GIT, follow

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if not shutil.which("git"):
        lacking("git")
    return follow(TUTORIAL, tmp_path_factory.mktemp("notes"))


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
