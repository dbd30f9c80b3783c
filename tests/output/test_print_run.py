"""`--format print`: a class's sheets and their keys, each as one PDF."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.support import cell, files_in, run_process, unpacked, write

DRAW = cell("x = variant.random.randrange(1000, 9999)", include="false")
QUESTIONS = """
::: {{#exr-double points=6 space=5cm}}
{double} {{{{ x | plain }}}}.

::: {{.solution}}
SECRET {{% answer (2 * x) | plain %}}
:::
:::

## {more}

\\newpage

::: {{#exr-choice points=2}}
{which}[^note]

- [x] Alpha
- [ ] Beta
:::

[^note]: Gamma.

## {last}

\\newpage

Omega.
"""
WORDS = {
    "tr": {"double": "İki katını bulun:", "which": "Hangisi?", "more": "Devam", "last": "Son"},
    "en": {"double": "Double", "which": "Which?", "more": "More", "last": "End"},
}
NAMES = {"30": "Işık Çağ Ğ", "10": 'Öğrenci <b>"İki"</b> & Üç', "20": "Студент " + "Uzun " * 30}
ROSTER = [
    ("Öğrenci No", "Adı Soyadı", "Dil"),
    *zip(NAMES, NAMES.values(), ("", "en", "tr"), strict=True),
]
PRINT = ("--key", "key", "--format", "print", "--quiet")


def write_exam(folder):
    for code, title in (("tr", "Ara Sınav"), ("en", "Midterm")):
        front = f"title: {title}\ninstitute: Enstitü\ndate: 2026-11-16\nlogo: logo.png"
        prose = DRAW + QUESTIONS.format(**WORDS[code])
        write(Path(folder, f"{code}.md"), f"---\n{front}\n---\n{prose}")
    Image.new("RGBA", (30, 30), (0, 0, 90, 200)).save(Path(folder, "logo.png"))


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def answers_in(key):
    with Path(key, "answers.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def bookmarks_of(path):
    reader = PdfReader(path)
    outermost = [item for item in reader.outline if not isinstance(item, list)]
    return [(item.title, reader.get_destination_page_number(item)) for item in outermost]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("print")
    write_exam(folder / "exam")
    with (folder / "roster.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(ROSTER)
    options = ("--roster", "roster.csv", "--key", "key", "--format", "html,pdf,print", "--quiet")
    assert run_process("build", "exam", *options, cwd=folder) == (0, "", "")
    return folder


@pytest.mark.parametrize("file", ["sheets.pdf", "keys.pdf"])
def test_each_student_starts_on_a_front_page_in_the_rosters_order(printed, file):
    pages = pages_of(printed / "key/print" / file)
    codes = {row["variant"]: row["code"] for row in answers_in(printed / "key")}
    assert len(pages) == 12
    for start, (student, name) in zip((0, 4, 8), NAMES.items(), strict=True):
        assert name.strip() in pages[start]
        for number, page in enumerate(pages[start : start + 3], start=1):
            assert f"{number} / 3" in page
            assert re.search(rf"(Nüsha|Variant) {student} · (kod|code) {codes[student]}", page)
        assert pages[start + 3] == ""
    bookmarks = [
        (f"{student} {name}".strip(), 4 * n) for n, (student, name) in enumerate(NAMES.items())
    ]
    assert bookmarks_of(printed / "key/print" / file) == bookmarks


def test_a_sheet_has_its_head_in_one_language_and_no_contents(printed):
    pages = pages_of(printed / "key/print/sheets.pdf")
    assert pages[0].startswith(
        "Enstitü Ara Sınav 16 Kasım 2026 Adı Soyadı Işık Çağ Ğ Öğrenci No 30 İmza Nüsha 30"
    )
    assert "Toplam 8 puan Soru 1 6 puan İki katını bulun:" in pages[0]
    assert "Total: 8 points Question 1 6 points Double" in pages[4]
    assert "Soru" not in "".join(pages[4:8])
    assert not re.search("In English|Türkçesi|İçindekiler|Contents", "".join(pages))


def test_only_the_keys_have_the_answers_and_they_fit_the_sheets(printed):
    sheets, keys = (pages_of(printed / "key/print" / name) for name in ("sheets.pdf", "keys.pdf"))
    assert not re.search("SECRET|☑", "".join(sheets))
    for start in (0, 4, 8):
        number = int(re.search(r"(?:bulun:|Double) (\d{4})", sheets[start])[1])
        assert f"SECRET {2 * number}" in keys[start]
        assert re.search(r"☑ ?\([ab]\) ?Alpha", keys[start + 1])


def test_no_name_reaches_the_students_folder(printed):
    everything = b"".join(unpacked(printed / "out"))
    assert "Ara Sınav".encode() in everything
    for part in ("Işık Çağ", "Студент", "Uzun"):
        assert part.encode() not in everything
    assert not list((printed / "out").rglob("print"))


def test_a_footnotes_link_stays_on_its_students_pages(printed):
    reader = PdfReader(printed / "key/print/sheets.pdf")
    for page in (1, 5, 9):
        (link,) = reader.pages[page]["/Annots"]
        place = reader.named_destinations[link.get_object()["/Dest"]]
        assert reader.get_destination_page_number(place) == page + 1


def test_the_logo_is_stored_once(printed):
    with pikepdf.open(printed / "key/print/sheets.pdf") as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert sum("/SMask" in each for each in streams) == 1
        assert pdf.check_pdf_syntax() == []


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_the_print_run_and_an_exams_own_pdfs(printed):
    files = [*(printed / "key/print").iterdir(), *printed.glob("*/10/report.pdf")]
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", *files]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert [line.split()[0] for line in verdicts] == ["PASS"] * 4


def test_print_alone_gives_the_same_bytes(printed, tmp_path):
    options = ("--roster", printed / "roster.csv", *PRINT)
    assert run_process("build", printed / "exam", *options, cwd=tmp_path) == (0, "", "")
    assert files_in(tmp_path / "key/print") == files_in(printed / "key/print")
    assert not list((tmp_path / "out").rglob("*.pdf"))


@pytest.mark.parametrize("kind", ["print", "moodle", "html,print"])
def test_a_format_with_names_or_answers_needs_a_key(notes, kind):
    done = notes("Text.", formats=kind)
    assert done.status == 2
    assert f"--format {kind.removeprefix('html,')} needs --key" in done.err
    assert not Path("out").exists()


def test_score_has_no_print_run(olcut):
    done = olcut("score", "gold.txt", "pred.txt", "--format", "print")
    assert done.status == 2
    assert "--format takes one or more of html, pdf, json, tex, each once" in done.err


def test_without_a_roster_the_fields_are_left_to_fill_in(olcut):
    write("notes.md", "---\ntitle: Notes\nlang: en\n---\nText.")
    assert olcut("build", "notes.md", *PRINT).status == 0
    assert pages_of("key/print/sheets.pdf") == ["Notes Name Student ID Signature Text. 1 / 1", ""]
    assert olcut("build", "notes.md", *PRINT, "--variants", 2).status == 0
    assert "Name Student ID Signature Variant 2 · code" in pages_of("key/print/sheets.pdf")[2]
    assert bookmarks_of("key/print/sheets.pdf") == [("Variant 1", 0), ("Variant 2", 2)]
    assert olcut("build", "notes.md", "--key", "key", "--format", "html").status == 0
    assert not Path("key/print").exists()


def test_what_changed_since_an_earlier_build_is_not_handed_out(olcut):
    write("notes.md", "---\ntitle: Notes\nlang: en\n---\nText.")
    assert olcut("build", "notes.md", "--out", "old", "--format", "json").status == 0
    options = ("--format", "html,print", "--key", "key", "--against", "old/results.json")
    assert olcut("build", "notes.md", *options).status == 0
    assert pages_of("key/print/sheets.pdf")[0] == "Notes Name Student ID Signature Text. 1 / 1"


def test_a_language_that_is_not_built_gets_a_warning_and_the_other(olcut):
    write("notes.md", "---\ntitle: Notlar\nlang: tr\n---\nMetin.")
    done = olcut("build", "notes.md", "--roster", write("r.csv", "id,lang\n7,en\n"), *PRINT)
    assert "the roster asks for the language en for 7" in done.err
    assert "Metin." in pages_of("key/print/sheets.pdf")[0]


def test_a_bad_language_stops_only_a_print_run(olcut):
    write("notes.md", "---\ntitle: Notes\nlang: en\n---\nText.")
    options = ("build", "notes.md", "--roster", write("r.csv", "id,lang\n7,de\n"))
    assert olcut(*options, *PRINT).err.startswith("r.csv:2: the language 'de' is unknown")
    assert olcut(*options, "--format", "json").status == 0


def test_a_course_prints_each_students_handouts_less_drafts_as_each_does_alone(olcut):
    write("c/course.yml", "title: Course\nhandouts: [plain.md, draft.md, exam]\n")
    quiz = "::: {#exr-same points=1}\nSee [the exam](exam/en.md) and @exr-double.\n:::"
    write("c/plain.md", f"---\ntitle: Plain\nlang: en\n---\n{quiz}")
    write("c/draft.md", "---\ntitle: DRAFT\nlang: en\ndraft: true\n---\nDRAFT.")
    write_exam("c/exam")
    options = ("--roster", write("r.csv", "id,name,lang\n2,Öğrenci İki,en\n1,Öğrenci Bir,\n"))
    done = olcut("build", "c", *options, *PRINT)
    assert done.status == 0, done.err
    pages = pages_of("key/print/sheets.pdf")
    assert [page.split()[0] for page in pages[0::6] + pages[2::6]] == ["Plain"] * 2 + [
        "Enstitü"
    ] * 2
    assert "Öğrenci Bir Student ID 1 Signature Variant 1 · code" in pages[6]
    assert "See the exam and Midterm, Question 1" in pages[6]
    assert "DRAFT" not in "".join(pages + pages_of("key/print/keys.pdf"))
    assert bookmarks_of("key/print/sheets.pdf") == [("2 Öğrenci İki", 0), ("1 Öğrenci Bir", 6)]

    assert olcut("build", "c/exam", *options, *PRINT, "--out", "o", "--key", "k").status == 0
    assert pages_of("k/print/sheets.pdf") == pages[2:6] + pages[8:12]
