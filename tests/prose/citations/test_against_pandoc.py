"""Citations and entries read as Pandoc's do, given the same style."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support import ROOT, lacking, page_in, text_of, write

HERE = Path(__file__).parent
KEYS = re.findall(r"@\w+\{([\w-]+),", (HERE / "varied.bib").read_text(encoding="utf-8"))
CITATIONS = [
    *(f"[@{key}]" for key in KEYS if key != "sample-thesis"),
    "[@lin2004; @efron1979; @manning2008; @efron1993]",
    "[@sample-a; @sample-b; @sample-c]",
    "[see *also* @lin2004; and @efron1979]",
]
WITH_LOCATORS = ["[@efron1979, p. 3]", "[@efron1993, pp. 33-35, and below]", "[@lin2004, 7]"]
# In a numeric style Pandoc drops the author's name, which leaves the sentence without a subject.
NARRATIVE = ["@sample-group", "@manning2008", "@sample-b", "@sample-namesake", "[-@efron1979]"]


def pandoc(*arguments):
    if not shutil.which("pandoc"):
        lacking("pandoc")
    done = subprocess.run(["pandoc", *arguments], capture_output=True, check=True, cwd="h")
    return done.stdout.decode()


def reading(page, selector):
    """The text of some elements, with italics between stars."""
    texts = []
    for element in page.select(selector):
        for italic in element.select("i, em"):
            italic.replace_with(f"*{italic.get_text()}*")
        for column in element.select("div"):
            column.append(" ")
        texts.append(text_of(element))
    return texts


@pytest.mark.parametrize(
    ("style", "more"),
    [
        (ROOT / "templates" / "page" / "author-date.csl", NARRATIVE),
        (HERE / "author-year.csl", [*NARRATIVE, *WITH_LOCATORS, "@efron1979 [p. 4]"]),
        (HERE / "numeric.csl", WITH_LOCATORS),
    ],
    ids=["bundled", "author-year", "numeric"],
)
@pytest.mark.parametrize("bibliography", ["a.bib", "a.json"])
def test_citations_and_entries_are_pandocs(notes, style, more, bibliography):
    write("h/a.bib", (HERE / "varied.bib").read_bytes())
    write(
        "h/a.json",
        pandoc("a.bib", "--to", "csljson").replace('"date-parts": []', '"literal": "in press"'),
    )
    write("h/a.csl", style.read_bytes())
    prose = "\n".join(f"- {citation}" for citation in [*CITATIONS, *more])
    front = f"lang: en\nbibliography: {bibliography}\ncsl: a.csl\nnocite: '@sample-thesis'"
    assert notes(prose, front=front).err == ""
    ours = page_in()
    theirs = BeautifulSoup(pandoc("--citeproc", "en.md"), "html.parser")
    assert len(ours.select(".reference")) == len(KEYS)
    assert reading(ours, ".reference") == reading(theirs, ".csl-entry")
    assert reading(ours, "section[lang=en] ul li") == reading(theirs, "li")
