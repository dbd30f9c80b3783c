"""Which files of a Quarto project or a `course.yml` are published, in what order and where."""

import random
import unicodedata
from pathlib import Path
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from report.handout.contents.patterns import natural_order
from report.handout.course import course_at
from tests.handout.projects import build, is_published, names, outline, project, refusal
from tests.support import page_in, text_of, write

BOOK = """
project: {type: book}
book:
  title: Statistics
  chapters:
    - index.qmd
    - part: Basics
      part-tr: Temeller
      chapters: [lec1/index.qmd, {href: lec2/index.qmd, text: Two}]
    - "---"
    - part: inference.qmd
      chapters: [çıkarım 1.qmd]
    - references.qmd
  appendices: [tables.qmd]
"""
CHAPTERS = (
    *("index.qmd", "lec1/index.qmd", "lec2/index.qmd", "inference.qmd", "çıkarım 1.qmd"),
    *("references.qmd", "tables.qmd"),
)


@pytest.fixture
def listed(tmp_path, monkeypatch):
    """Returns the files of a project's course, in order, without building it."""
    monkeypatch.chdir(tmp_path)

    def read(settings, *pages):
        project(settings, *pages)
        return [path.relative_to("p").as_posix() for path in course_at(Path("p")).handouts.values()]

    return read


def test_a_book_has_its_parts_on_the_index_and_in_the_pdf(olcut):
    project(BOOK, *CHAPTERS, "unlisted.qmd")
    build(olcut, source="p/_quarto.yml", formats="html,pdf")
    folders = ["index", "lec1", "lec2", "inference", "çıkarım 1", "references", "tables"]
    assert list(map(unquote, names())) == folders
    parts = [line.removesuffix(" PDF") for line in outline() if line.startswith("#")]
    assert parts == ["# Basics", "# inference.qmd", "# Appendices"]
    contents = PdfReader("out/course-en.pdf").pages[1].extract_text()
    words = ("Basics", "lec1", "lec2", "inference", "references", "Appendices", "tables")
    assert sorted(words, key=contents.index) == list(words)
    assert not is_published("unlisted")


def test_parts_are_named_in_the_index_s_language(olcut):
    project(BOOK + "lang: tr-TR", *CHAPTERS)
    build(olcut)
    assert {"# Temeller", "# Ekler"} < set(outline("tr"))


def test_a_part_of_drafts_is_not_named(olcut):
    sidebar = "{contents: [a.qmd, {section: Zebra, contents: [b.qmd]}]}"
    project(f"website: {{drafts: [b.qmd], sidebar: {sidebar}}}", "a.qmd", "b.qmd")
    assert "Held back as drafts: b." in build(olcut).out
    assert not is_published("Zebra")
    write("p/_quarto-preview.yml", "website: {draft-mode: visible}")
    build(olcut, "--profile", "preview")
    assert names() == ["a", "b"]


def test_a_site_is_in_its_sidebar_s_order_and_has_what_it_renders(listed):
    settings = """
project: {render: ["*.qmd", "!exam.qmd"]}
website:
  navbar: {left: [{text: More, menu: [about.html, "https://example.org/a.qmd"]}]}
  sidebar: {contents: [b.qmd, exam.qmd, {section: One, contents: [a.qmd]}]}
"""
    pages = ("a.qmd", "b.qmd", "c10.qmd", "c2.qmd", "about.qmd", "exam.qmd", "index.qmd")
    assert listed(settings, *pages) == [
        *("index.qmd", "b.qmd", "a.qmd", "about.qmd", "c2.qmd", "c10.qmd")
    ]


def test_a_sidebar_alone_publishes_only_its_own_files(olcut):
    settings = """
website:
  sidebar:
    contents:
      - section: Weeks
        contents: [{section: Early, contents: [{href: "a.qmd#top"}]}, {href: data.csv}, {text: Hi}]
"""
    project(settings, "a.qmd", "zebra.qmd", "data.csv")
    assert "not published: zebra.qmd." in build(olcut).err
    assert outline() == ["# Weeks › Early", "a.qmd"]


def test_an_automatic_sidebar_follows_folders_and_order(listed):
    write("p/labs/b.qmd", "---\norder: 1\n---\n")
    pages = ("z.qmd", "index.qmd", "labs/index.qmd", "labs/a.qmd", "_part.qmd", "README.md")
    assert listed("website: {sidebar: {contents: auto}}", *pages) == [
        *("index.qmd", "z.qmd", "labs/index.qmd", "labs/b.qmd", "labs/a.qmd")
    ]


def test_an_excluded_file_s_translation_is_excluded_too(listed):
    settings = 'project: {render: ["*.qmd", "!exam.qmd"]}'
    assert listed(settings, "a.qmd", "a.en.qmd", "exam.qmd", "exam.en.qmd") == ["a.qmd"]


def test_a_name_that_a_mac_has_stored_is_found_as_it_is_typed(listed):
    stored = [unicodedata.normalize("NFD", name) for name in ("ölçü.qmd", "çözüm.qmd")]
    menu = "website: {sidebar: {contents: [ölçü.qmd, çözüm.qmd]}}"
    assert listed(f"project: {{render: ['!çözüm.qmd']}}\n{menu}", *stored) == stored[:1]


def test_course_yml_wins(listed):
    write("p/course.yml", "title: T\nhandouts: [b.qmd]")
    assert listed("book: {chapters: [a.qmd]}", "a.qmd", "b.qmd") == ["b.qmd"]


def test_only_namesakes_get_their_folders_into_their_names(olcut):
    project("", "a/notes.qmd", "b/notes.qmd", "c/index.qmd")
    write("p/course.yml", "title: T\nhandouts: [a/notes.qmd, b/notes.qmd, c/index.qmd]")
    build(olcut)
    assert names() == ["a-notes", "b-notes", "index"]


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ("website: {title: Site}\ntitle: Other", "Site"),
        ("title: Top\ntitle-en: English", "English"),
        ("", "index.qmd"),
    ],
)
def test_a_project_s_title(olcut, settings, title):
    project(f"project: {{render: [index.qmd]}}\n{settings}", "index.qmd")
    build(olcut)
    assert text_of(page_in().h1) == title


def test_a_project_s_titles_have_their_variables_and_no_markup(olcut):
    part = "{part: '{{< fa book >}} **Week** <b>{{< var n >}}</b>: List<T>', chapters: [a.qmd]}"
    book = "title: '`STAT` {{< var n >}}'\n  author: 'Group {{< var n >}}'"
    project(f"book:\n  {book}\n  chapters: [{part}]", "a.qmd")
    write("p/_variables.yml", "n: 7")
    build(olcut)
    assert text_of(page_in().h1) == "STAT 7"
    assert outline()[0] == "# Week 7: List<T>"
    for folder in ("out", "out/a"):
        assert text_of(*page_in(folder).select(".byline")) == "Group 7"


def test_all_that_cannot_be_listed_is_named_at_once(olcut):
    write("outside.qmd", "# Zebra")
    chapters = "[a.qmd, a.md, gone.qmd, old.Rmd, ../outside.qmd, r.qmd]"
    project(f"\nbook:\n  chapters: {chapters}", "a.qmd", "a.md", "old.Rmd", r="```{r}\n1\n```")
    *lines, of_cell = refusal(olcut).splitlines()
    assert of_cell.startswith("p/r.qmd:1: ")
    assert all(line.startswith("p/_quarto.yml:3: ") for line in lines)
    for words in ("'a.qmd' and 'a.md'", "no 'gone.qmd'", "read 'old.Rmd'", "outside the project"):
        assert sum(words in line for line in lines) == 1


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("book:\n  chapters: [a.qmd\n", "p/_quarto.yml:3: this is not valid YAML"),
        ("- a.qmd", "p/_quarto.yml:1: expected lines of `key: value`"),
        ("project:\n  render:\n    - '*.qmd'\n    - !a.qmd\n", "p/_quarto.yml:2: `render` lists"),
        ("book:\n  chapters: [a.qmd]\n  chapters: [b.qmd]", "p/_quarto.yml:3: 'chapters' is given"),
        ("project: {render: ['!a.qmd']}", "nothing is published that you have not listed"),
        ("book: {chapters: [a.qmd, {prat: X, chaptres: [b.qmd]}]}", "'chaptres'"),
    ],
)
def test_a_damaged_project_file_is_refused_with_its_line(olcut, settings, said):
    project(settings, "a.qmd", "b.qmd")
    assert said in refusal(olcut)


def test_patterns_find_notes_in_natural_order(olcut):
    decomposed = unicodedata.normalize("NFD", "çizge")
    pages = ("w10/a.md", "w2/d.md", f"w2/{decomposed}.md", "w2/c.md", "w2/last.md", "w3/tr.md")
    others = ("w2/.ipynb_checkpoints/c.md", "w2/.c.md", "w2/_part.md", "w2/README.md", "w3/en.md")
    project("", *pages, *others, "wout/old.md", "wout/.olcut-files")
    write("p/course.yml", "title: T\nhandouts: [w2/ç*.md, 'w*/**/*.md', w2/last.md]")
    assert list(course_at(Path("p")).handouts) == [decomposed, "c", "d", "w3", "a", "last"]
    write("p/course.yml", "title: T\nhandouts: [x*.md, y.md]")
    said = refusal(olcut)
    assert "p/course.yml:2: no handout below this folder fits 'x*.md'" in said
    assert "there is no 'y.md'" in said


def test_natural_order():
    paths = [
        *("1 giriş.md", "02-ağaç.md", "10.md", "Cebir.md", "Çizge.md", "hafta1.md", "hafta1-z.md"),
        *("hafta1b.md", "hafta1b-a.md"),
        *("Hafta 2/a.md", "hafta_3.md", "hafta10.md", "ılık.md", "İkili.md", "öz.md", "şekil.md"),
    ]
    assert sorted(random.Random(0).sample(paths, len(paths)), key=natural_order) == paths


def test_the_offered_file_names_the_language_of_turkish_notes(olcut):
    code = "```python\n" + "for a in b: print(a if a is not this else that)\n" * 9 + "```\n"
    for name in ("1.md", "2.md", "2.bak.md"):
        write(f"p/{name}", f"# Ortalama\n\nBu bir örnek ve değer $1,5$ olur.\n\n{code}")
    write("p/3.md", "# The mean\n\nThis is the mean of the sample.\n")
    write("p/course.yml", offered := refusal(olcut).partition("\n\n")[2])
    assert offered.splitlines() == [
        *("title: p", "lang: tr", "handouts:", "  - 1.md"),
        "  - 2.md",
        "  # - 2.bak.md  # its name suggests answers, an exam or a draft",
        "  - 3.md  # it looks English: give it `lang: en`",
    ]
    build(olcut)


@pytest.mark.parametrize("has_project", [False, True])
def test_a_folder_of_notes_is_refused_with_a_file_that_works(olcut, has_project):
    pages = ("hafta10.md", "hafta2.qmd", "hafta2.md", "a: b #1 [x].md", "x/index.md", "y/index.md")
    for name in (*pages, "çözümler.md", "README.md", "w/tr.md", "w/en.md"):
        write(f"ders: 1/{name}", "# Title\n\nText.\n")
    if has_project:
        write("ders: 1/_quarto.yml", "project: {type: website}")
    write("ders: 1/course.yml", refusal(olcut, source="ders: 1").partition("\n\n")[2])
    build(olcut, source="ders: 1")
    assert list(map(unquote, names())) == ["a: b #1 [x]", "hafta2", "hafta10", "w", "x", "y"]
