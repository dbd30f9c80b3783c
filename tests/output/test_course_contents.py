"""What a course's pages say of its handouts: their order, titles and languages."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from report.handout.course import read_course
from report.output.plan import Sheet, plan_build
from tests.support import page_in, run_process, text_of, write


def write_course(folder, weeks):
    """`weeks` gives each week's languages, as in `{"a": "tr en"}`."""
    listed = ", ".join(weeks)
    write(folder / "course.yml", f"title: {{tr: Ders, en: Course}}\nhandouts: [{listed}]\n")
    for name, codes in weeks.items():
        for code in codes.split():
            write(folder / name / f"{code}.md", f"---\ntitle: {name} {code}\n---\nText {code}.\n")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    write_course(folder, {"both": "tr en", "turkish": "tr", "english": "en"})
    assert run_process("build", ".", "--quiet", cwd=folder) == (0, "", "")
    return folder / "out"


def opened_page(folder, address):
    """The text of the PDF's page at which an address opens it."""
    file, _, name = address.partition("#nameddest=")
    pdf = PdfReader(Path(folder, file))
    number = pdf.get_destination_page_number(pdf.named_destinations[name]) if name else 0
    return pdf.pages[number].extract_text()


def test_a_frame_lists_the_course_in_order_and_only_the_keys_has_drafts(tmp_path):
    write(tmp_path / "course.yml", "title: C\nhandouts: [b.md, secret.md, a.md]\n")
    for name, more in (("b", ""), ("secret", "draft: true\n"), ("a", "")):
        write(tmp_path / f"{name}.md", f"---\ntitle: On {name}\n{more}---\n")
    plan = plan_build(None, tmp_path, read_course(tmp_path))

    students = plan.frame(Sheet("", "a"), with_drafts=False)
    assert [handout.folder for handout in students.handouts] == ["b", "a"]
    assert list(students.neighbours) == ["prev"]
    key = plan.frame(Sheet("", "secret"), with_drafts=True)
    assert [handout.folder for handout in key.neighbours.values()] == ["b", "a"]


@pytest.mark.parametrize("code", ["tr", "en"])
def test_the_index_opens_each_pdf_in_the_readers_language(visit, mixed, code):
    links = visit(mixed, fragment=f"#{code}").locator(".course .pdf:visible").all()
    texts = [opened_page(mixed, link.get_attribute("href")) for link in links]
    for text, expected in zip(texts, (code, "tr", "en"), strict=True):
        assert f"Text {expected}." in text


@pytest.mark.parametrize(
    ("code", "notes"),
    [
        ("en", ["(Turkish only)", "(English only)"]),
        ("tr", ["(yalnızca Türkçe)", "(yalnızca İngilizce)"]),
    ],
)
def test_the_index_says_which_weeks_have_one_language(visit, mixed, code, notes):
    rows = visit(mixed, 320, f"#{code}").locator(".course li:visible").all()
    assert [row.locator(".only").all_inner_texts() for row in rows] == [[], notes[:1], notes[1:]]


def test_the_index_tells_handouts_of_one_title_apart_by_their_names(olcut):
    write("c/course.yml", "title: C\nhandouts: [lecture.md, other.md, task.md]")
    for name, title in (("lecture", "Means"), ("other", "Trees"), ("task", "Means")):
        write(f"c/{name}.md", f"# {title}")
    assert olcut("build", "c", "--format=html").status == 0
    rows = [text_of(row) for row in page_in().select("ol.course li")]
    assert rows == ["Means lecture", "Trees", "Means task"]


def test_the_class_pages_open_a_pdf_in_the_readers_language(olcut):
    for code in ("tr", "en"):
        write(f"h/{code}.md", f"# T\n\nText {code}. {{{{ variant.seed }}}}")
    assert olcut("build", "h", "--variants", 1, "--key", "key", "--format", "pdf").status == 0
    for code in ("tr", "en"):
        link = page_in("key").select_one(f"[lang={code}] .class a")
        assert f"Text {code}." in opened_page("key", link["href"])
        form = page_in().select_one(f"[lang={code}] .entrance")
        assert f"Text {code}." in opened_page("out/1", form["data-target"])


@pytest.mark.parametrize(
    ("codes", "options", "code", "title"),
    [
        ("en", [], "en", "Course"),
        ("tr", [], "tr", "Ders"),
        ("tr en", ["--lang=en"], "en", "Course"),
    ],
)
def test_a_course_in_one_language_has_its_front_pages_in_it(
    olcut, visit, tmp_path, codes, options, code, title
):
    write_course(tmp_path / "c", {"a": codes, "b": codes})
    done = olcut("build", "c", "--variants=1", "--key=key", "--format=html", *options)
    assert done.status == 0, done.err
    for folder in ("out", "out/1", "key", "key/1"):
        page = visit(tmp_path / folder)
        assert page.get_attribute("html", "lang") == code
        assert page.locator("h1").all_inner_texts() == [title]
        assert page.locator(".switch, .only").count() == 0


def test_a_drafts_language_is_only_in_the_keys_index(olcut, tmp_path):
    write_course(tmp_path / "c", {"a": "en", "b": ""})
    write("c/b/tr.md", "---\ntitle: Gizli\ndraft: true\n---\n")
    assert olcut("build", "c", "--key=key", "--format=html").status == 0
    assert [text_of(title) for title in page_in().select("h1")] == ["Course"]
    assert [text_of(title) for title in page_in("key").select("h1")] == ["Ders", "Course"]
    assert "Gizli" not in Path("out/a/index.html").read_text(encoding="utf-8")
    assert "Gizli" in text_of(page_in("key/a").select_one("[rel=next]"))


@pytest.mark.parametrize(
    ("file", "prose", "title"),
    [
        ("reading.md", "# Further *reading* {#top}\n\nText.", "Further reading"),
        ("reading.md", "<!-- # Not this -->\n\nA & B\n===\n", "A & B"),
        ("reading.md", "# `<script>` & co", "<script> & co"),
        ("reading/en.md", "# Sheet {{ variant.id }} of {{ 1 + 1 }}", "Sheet 2 of 2"),
        ("reading/en.md", "---\ntitle: The $t$ test\n---\n", "The t test"),
        ("reading/en.md", "No heading.", "reading"),
    ],
)
def test_a_link_to_a_handout_has_the_title_that_it_shows(olcut, file, prose, title):
    write("c/course.yml", f"title: C\nhandouts: [a.md, {file.split('/')[0]}]")
    write("c/a.md", "# A")
    write(f"c/{file}", prose)
    done = olcut("build", "c", "--format=html", "--variants=2")
    assert done.status == 0, done.err
    assert text_of(page_in("out/2/a").select_one("[rel=next]")) == f"Next → {title}"
    assert text_of(page_in("out/2").select(".course li")[1]) == title


@pytest.mark.parametrize("title", ["1. Hafta", "Hafta 1: Ortalama"])
def test_the_index_adds_no_number_to_titles_that_have_one(olcut, visit, tmp_path, title):
    write("c/course.yml", "title: C\nhandouts: [a.md, b.md]")
    write("c/a.md", "# Tanışma")
    write("c/b.md", f"# {title}")
    assert olcut("build", "c", "--format=html").status == 0
    row = visit(tmp_path / "out").locator(".course li").first
    assert row.evaluate("row => getComputedStyle(row).listStyleType") == "none"
