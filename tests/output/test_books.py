"""A course's PDFs: their contents, page numbers, links and bookmarks, and who gets what."""

import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from pypdf import PdfReader

from tests.support import page_in, run_process, unpacked, write

FILLER = "word " * 700
EXERCISE = "::: {#exr-a}\nAsk.\n\n::: {.solution}\nZebra.\n:::\n:::\n"


def week(name, code, front="", extra=""):
    sections = (
        f"## {name}{code}{part} {{#{part}}}\n\n{FILLER}\n\n"
        for part in ("first", "second", "third")
    )
    return f"---\ntitle: Title{name}{code}\n{front}\n---\n{extra}\n\n{''.join(sections)}{EXERCISE}"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Week b is only in Turkish, c is a draft, and the last has an awkward name and a formula."""
    folder = tmp_path_factory.mktemp("book")
    title = "{tr: Ders, en: 'A <b> & {{ c }}'}"
    write(folder / "course.yml", f"title: {title}\nauthor: Bölüm\nhandouts: [a, b, c, 'ç 4%']")
    write(folder / "b/tr.md", week("b", "tr", "solutions: shown").replace("Zebra", "Açık"))
    for code in ("tr", "en"):
        links = (
            f"[One](../b/tr.md#third) [Two](<../ç 4%25/{code}.md#second>) [Three](#second) "
            "[Web](https://example.org/index.html#tr)"
        )
        write(folder / f"a/{code}.md", week("a", code, extra=links))
        write(folder / f"c/{code}.md", week("c", code, "draft: true"))
        table = "## On $x^2$ {#table}\n\n| A | B |\n|---|---|\n| 1 | 2 |"
        write(folder / f"ç 4%/{code}.md", week("d", code, extra=table))
    done = run_process("build", ".", "--out", "out", "--key", "key", "--quiet", cwd=folder)
    assert done == (0, "", "")
    return folder


@pytest.fixture(scope="module", params=["out/course-tr.pdf", "key/course-en.pdf"])
def book(source, request):
    return source / request.param


def lines_by_page(path):
    with pdfplumber.open(path) as pdf:
        return [page.extract_text().splitlines() for page in pdf.pages]


def page_of(pages, heading):
    """The number of the page on which a heading stands, above its text."""
    (number,) = (
        number
        for number, lines in enumerate(pages[2:], 3)
        for line, following in pairwise(lines)
        if re.fullmatch(rf"[0-9] {heading}", line) and following.startswith("word")
    )
    return number


def links_on(reader, page):
    """The number of the page that each link leads to, or else its address."""
    links = [link.get_object() for link in reader.pages[page - 1]["/Annots"]]
    return [
        reader.get_destination_page_number(reader.named_destinations[link["/Dest"]]) + 1
        if "/Dest" in link
        else link["/A"]["/URI"]
        for link in links
    ]


def test_each_page_after_the_title_prints_its_place_in_the_file(book):
    pages = lines_by_page(book)
    assert len(pages) > 9
    assert [lines[-1].split()[-1] for lines in pages[1:]] == [
        str(number) for number in range(2, len(pages) + 1)
    ]
    assert PdfReader(book).page_labels == [str(number + 1) for number in range(len(pages))]


def test_the_courses_contents_and_each_weeks_give_the_pages_of_the_headings(book):
    pages = lines_by_page(book)
    entry = re.compile(r"[0-9] (\w+(?:first|second|third)) ([0-9]+)")
    in_front = [found.groups() for found in map(entry.fullmatch, pages[1]) if found]
    later = (line for lines in pages[2:] for line in lines)
    assert [found.groups() for found in map(entry.fullmatch, later) if found] == in_front
    assert len(in_front) == (12 if book.parent.name == "key" else 9)
    for heading, number in in_front:
        assert page_of(pages, heading) == int(number)


def test_each_line_of_the_contents_links_to_the_page_that_it_prints(book):
    printed = [re.search(r" ([0-9]+)$", line) for line in lines_by_page(book)[1][:-1]]
    assert links_on(PdfReader(book), 2) == [int(found[1]) for found in printed if found]


def test_links_between_weeks_stay_in_the_book(source):
    path = source / "out/course-en.pdf"
    pages = lines_by_page(path)
    wanted = [page_of(pages, heading) for heading in ("btrthird", "densecond", "aensecond")]
    assert links_on(PdfReader(path), 3)[:4] == [*wanted, "https://example.org/index.html#tr"]


def test_bookmarks_lead_to_each_week_and_its_sections(source):
    reader = PdfReader(source / "out/course-en.pdf")
    pages = lines_by_page(source / "out/course-en.pdf")
    titles = [item.title for item in reader.outline if not isinstance(item, list)]
    assert titles == ["A <b> & {{ c }}", "Contents", "Titleaen", "Titlebtr", "Titleden"]
    sections = [item for own in reader.outline if isinstance(own, list) for item in own]
    thirds = {s.title: reader.get_destination_page_number(s) + 1 for s in sections}
    assert thirds["4 denthird"] == page_of(pages, "denthird")


def test_the_title_page_has_the_authors_own_words(source):
    assert lines_by_page(source / "out/course-en.pdf")[0] == ["A <b> & {{ c }}", "Bölüm"]
    assert PdfReader(source / "out/course-en.pdf").metadata.title == "A <b> & {{ c }}"


def test_a_week_with_one_language_appears_in_that_one(source):
    contents = "\n".join(lines_by_page(source / "out/course-en.pdf")[1])
    assert "Titlebtr (Turkish only)" in contents
    assert "Çözümler" in contents


def test_nothing_points_to_the_other_languages_pages(book):
    text = "\n".join(line for lines in lines_by_page(book) for line in lines)
    assert not re.search("TR-|EN-|In English|Türkçesi", text)


def test_a_weeks_own_pdf_keeps_its_own_numbers(source):
    first = lines_by_page(source / "out/a/report.pdf")[0]
    assert first[0] == "In English: page EN-1"
    assert first[-1] == "TR-1"


@pytest.mark.parametrize("secret", [b"Zebra", b"Titlec"])
def test_solutions_and_drafts_are_only_in_the_key(source, tmp_path, secret):
    assert not any(secret in data for data in unpacked(source / "out"))
    shutil.copy(source / "key/course-en.pdf", tmp_path)
    assert any(secret in data for data in unpacked(tmp_path))


def test_each_page_of_the_key_says_so(source):
    for lines in lines_by_page(source / "key/course-tr.pdf"):
        assert lines[-1].startswith("Cevap anahtarı")


def test_the_index_links_to_each_languages_pdf(source):
    links = page_in(source / "out").select(".whole-course a")
    assert [link["href"] for link in links] == ["course-tr.pdf", "course-en.pdf"]


def test_the_file_is_sound(book):
    with pikepdf.open(book) as pdf:
        assert pdf.check_pdf_syntax() == []


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_the_courses_pdfs(source):
    files = sorted(source.glob("*/course-*.pdf"))
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", *files]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdicts.count("PASS ") == 4, verdicts


def test_the_bytes_repeat_on_one_core_and_without_a_key(source, olcut):
    assert olcut("build", source).status == 0
    for name in ("course-tr.pdf", "course-en.pdf"):
        assert Path("out", name).read_bytes() == (source / "out" / name).read_bytes()


@pytest.fixture
def small(olcut):
    write("c/course.yml", "title: C\nhandouts: [a]")
    write("c/a/en.md", "# A\n\nYours is n{{ variant.seed }}n.")
    return lambda *options: olcut("build", "c", *options)


def test_each_student_has_a_pdf_of_their_own_numbers(small):
    assert small("--variants", 2, "--format", "pdf").status == 0
    for variant in "12":
        own = re.findall(
            "n[0-9,]+n", PdfReader(f"out/{variant}/a/report.pdf").pages[0].extract_text()
        )
        title, _, page = lines_by_page(f"out/{variant}/course-en.pdf")
        assert f"Variant {variant}" in title
        assert re.findall("n[0-9,]+n", " ".join(page)) == own != []


def test_a_viewer_that_goes_by_bytes_finds_places_with_turkish_names(olcut):
    write("c/course.yml", "title: C\nhandouts: [çay, ışık]")
    prose = "# A\n\n## B {#ölçü}\n\n## C {#şekil}\n\n## D {#z}"
    for file in ("çay/tr.md", "çay/en.md", "ışık/tr.md"):
        write(f"c/{file}", prose)
    assert olcut("build", "c").status == 0
    for path in ("out/course-tr.pdf", "out/çay/report.pdf", "out/ışık/report.pdf"):
        with pikepdf.open(path) as pdf:
            names = [bytes(name) for name in list(pdf.Root.Names.Dests.Names)[::2]]
            links = (link for page in pdf.pages for link in page.get("/Annots", ()))
            wanted = {bytes(link.Dest) for link in links}
        assert names == sorted(names)
        assert len(wanted) >= 3
        assert wanted <= set(names)


def test_the_contents_keep_the_sections_before_a_late_top_heading(small):
    write("c/a/en.md", "---\ntitle: A\n---\n## Early\n\n### Inner\n\n# Appendix\n\n## Within")
    small()
    contents = " ".join(lines_by_page("out/course-en.pdf")[1])
    assert re.findall("Early|Inner|Appendix|Within", contents) == ["Early", "Appendix"]


def test_a_language_that_no_week_has_gets_no_pdf(small):
    small()
    assert [path.name for path in Path("out").glob("*.pdf")] == ["course-en.pdf"]


def test_a_build_without_pdfs_removes_the_courses_and_its_link(small):
    small()
    small("--format", "html")
    assert list(Path("out").rglob("*.pdf")) == []
    assert page_in().select(".whole-course") == []


def test_a_users_own_file_of_that_name_stops_the_build(small):
    write("out/course-en.pdf", "mine")
    assert "course-en.pdf: this was not written by olcut" in small().err
    assert Path("out/course-en.pdf").read_text() == "mine"


def test_a_course_of_drafts_alone_has_no_chapter(small):
    write("c/a/en.md", "---\ntitle: Later\ndraft: true\n---\nText.")
    assert small().status == 0
    assert not any(b"Later" in data for data in unpacked("out"))
