"""`olcut mark`, from the files that forms and spreadsheets save."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, files_in, write

HEADER = "id,1a,1b,1c,2,3\n"
RIGHT = '1234,65.4%,"a,c",falls\n'
TWO_STUDENTS = f"{HEADER}007,63.4,{RIGHT}20271,0,{RIGHT}"
THIRD = "3.3333333333333335"


def totals(marks):
    return {student: row["total"] for student, row in marks.items()}


def test_a_form_is_marked_and_what_is_left_is_listed(exam, mark):
    done = mark(
        "Zaman damgası;E-posta Adresi;Ad Soyad;Öğrenci Numaranız;Soru 1a;1B;1 c);2;3\n"
        '4.01.2027 10:00;a@example.edu;Öğrenci Bir;007;63,4;1234;%65,4;"a;c";AZALIR\n'
        ";;;;;;;;\n"
        "4.01.2027 10:01;b@example.edu;Öğrenci İki;ışık-3;63,4;1.234;;a, c;=A1\x07\n".encode(
            "cp1254"
        )
    )
    assert done.out.splitlines() == [
        "Marked 2 students.",
        "  1a  1 of 2 right, 1 wrong",
        "  1b  1 of 2 right, 1 left for you",
        "  1c  1 of 2 right, 1 blank",
        "  2   2 of 2 right",
        "  3   1 of 2 right, 1 left for you",
        "Left for you to mark, with these students' totals (2):",
        "  ışık-3, 1b: '1.234' has two readings, of which one is right. The key has '1.234'.",
        "  ışık-3, 3: '=A1\\x07' is not the key's text. The key has 'azalır'.",
        "To settle a 1.234, write 1234 or 1.2340 in the responses, and mark again.",
        "Sent nothing (1): 20271",
        "Wrote marks.csv, marks.xlsx in marks",
    ]
    assert Path("marks/marks.csv").read_text("utf-8-sig").splitlines() == [
        "id,1a,1b,1c,2,3,total",
        f"007,{THIRD},{THIRD},{THIRD},2,1,13",
        "ışık-3,0,,0,2,,",
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Student ID,Question 1a,Q1b,1(c),Q2,question 3:",
        "Öğrenci No,1.a,1-B,Soru 1 [c],2. Soru,S3",
        "id,1a) Find the mean.,1b (4 puan),1. c) A share?,2. A fair die,3 - Trend",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_headings_as_lecturers_type_them(exam, marks, header, encoding):
    found = marks(f"Ara sınav\n\n{header}\n007,63.4,{RIGHT}".encode(encoding))
    assert totals(found) == {"007": "13"}


def test_the_columns_may_have_any_order_and_a_quizs_own_beside_them(exam, marks):
    found = marks("3,3 [Score],3 [Feedback],2,1c,1b,1a,id\nfalls,-- / 0,,b,,,63.4,007\n")
    assert found == {
        "007": {"1a": THIRD, "1b": "0", "1c": "0", "2": "0", "3": "1", "total": "4.333333333333333"}
    }


def test_one_message_names_all_that_stops_it(exam, mark):
    done = mark(
        "id,code,1a,1A,1b,2,3,4\n007,,1,1,1,a,x,\n007,,,,,,,\n99,,,,,,,\n20271,BCDFGH,,,,,,\n"
        ",,1,,1,,,\nışık-3,,65,4,1,1,a,x,\n"
    )
    assert done.status == 2
    said = [
        "1: the columns '1a' and '1A' each answer 1a",
        "1: no column answers 1c",
        "1: the key has no answer for the column '4'",
        "3: the id '007' is on line 2 too",
        "4: the key has no sheet for the id '99'",
        "5: '20271' gave the code 'BCDFGH', but the key has the code",
        "6: the id is empty",
        "7: the row has more cells than the header",
    ]
    *lines, last = done.err.splitlines()
    for line, start in zip(lines, said, strict=True):
        assert line.startswith(f"responses.csv:{start}")
    assert last == "Nothing was marked."
    assert not Path("marks").exists()


def test_a_student_who_was_sorted_above_the_header_is_not_taken_for_absent(exam, mark):
    assert "'007' may be a student's id" in mark(f"007,63.4,{RIGHT}{HEADER}20271,0,{RIGHT}").err


def test_the_keys_code_passes_in_any_case(exam, marks):
    with Path("key/answers.csv").open(encoding="utf-8-sig") as file:
        code = next(csv.DictReader(file))["code"]
    assert totals(marks(f"Kod,{HEADER}{code.lower()},007,63.4,{RIGHT}")) == {"007": "13"}


def test_an_id_that_lost_its_zeros_is_found_and_named(exam, mark, marks):
    assert totals(marks(f"{HEADER}7,63.4,{RIGHT}")) == {"007": "13"}
    assert "the id 7 is 007, less its zeros" in mark(f"{HEADER}7,63.4,{RIGHT}").err
    assert "no sheet for the id '7'" in mark(f"{HEADER}7,63.4,{RIGHT}007,1,{RIGHT}").err


EXERCISE = "::: {#exr-a}\nQ\n\n::: {.solution}\n{%% answer %s %%}\n:::\n:::\n\n"


def test_an_id_that_may_be_two_students_stops_it(notes, mark, marks):
    write("roster.csv", "id\n'7\n'007\n")
    options = ["--key", "key", "--roster", "roster.csv"]
    notes(EXERCISE % "variant.id | length", formats="json", options=options)
    assert "the id '7' may be 7 or 007" in mark("id,1\n7,1\n").err
    assert totals(marks("id,1\n7,1\n007,3\n")) == {"7": "1", "007": "1"}


def test_a_key_without_variants_marks_any_id_and_keeps_it_text(notes, mark, marks):
    notes(EXERCISE % 5, formats="json", options=["--key", "key"])
    assert totals(marks("id,1\n=A1,5\n042,6\n")) == {"'=A1": "1", "042": "0"}
    assert "has no code, since it has no variants" in mark("id,code,1\n1,BCDFGH,5\n").err


def test_an_open_question_is_the_lecturers_and_needs_no_column(notes, marks):
    notes("::: {#exr-a points=5}\nDiscuss.\n:::", formats="json", options=["--key", "key"])
    assert totals(marks('id,1\nx,"So,\nand so."\ny,\n')) == {"x": "", "y": "0"}
    assert totals(marks("id\nx\n")) == {"x": ""}


def test_a_courses_handout_is_named_or_is_the_only_one_with_these_columns(olcut, mark, marks):
    write("c/course.yml", "title: T\nhandouts: [week.md, midterm.md]")
    write("c/week.md", f"# Week\n\n{EXERCISE % 1}")
    write("c/midterm.md", f"# Midterm\n\n{EXERCISE % 2}{(EXERCISE % 3).replace('exr-a', 'exr-b')}")
    assert olcut("build", "c", "--key", "key", "--variants", 1, "--format", "json").status == 0
    assert "Write --key key/week or --key key/midterm." in mark("id,1\n1,1\n").err
    assert totals(marks("id,1\n1,1\n", "--key", "key/week")) == {"1": "1"}
    assert totals(marks("id,1,2\n1,2,3\n")) == {"1": "2"}
    assert "Name one of these: key/week, key/midterm." in mark("id,1\n1,1\n", "--key", "key/x").err


def test_a_key_of_an_earlier_release_must_be_built_again(mark):
    shutil.copytree(ROOT / "tests/stored/course/built/key", "key")
    assert "Build it again" in mark(TWO_STUDENTS).err
    write("key/answers.csv", "variant,exercise,answer,part,code\n007,exr-a,1,,BCDFGH\n")
    assert "Build it again" in mark(TWO_STUDENTS).err


def resave_key(change=str, **dialect):
    path = Path("key/answers.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", encoding="cp1254", newline="") as file:
        csv.writer(file, **dialect).writerows([map(change, row) for row in rows])


def test_a_key_that_was_saved_again_with_the_same_cells_is_read(exam, marks):
    expected = marks(TWO_STUDENTS)
    resave_key(delimiter=";", lineterminator="\n", quoting=csv.QUOTE_ALL)
    assert marks(TWO_STUDENTS) == expected


@pytest.mark.parametrize(
    ("old", "new", "has_list"),
    [
        ("63.44", "63.4", True),
        ("007", "7", True),
        ("63.44", "63,44", False),
        ("1234", "1.2E+03", False),
    ],
)
def test_a_key_whose_cells_were_changed_is_refused(exam, mark, old, new, has_list):
    resave_key(lambda cell: new if cell == old else cell)
    if not has_list:
        Path("key/.olcut-files").unlink()
    assert "this was changed after it was built" in mark(TWO_STUDENTS).err


@pytest.mark.parametrize("out", ["out", "out/marks", "out/007"])
def test_marks_never_go_into_a_students_edition(exam, mark, out):
    assert "which has a students' edition" in mark(TWO_STUDENTS, "--out", out).err
    assert list(Path("out").rglob("*marks*")) == []


def test_a_students_edition_is_not_built_around_marks(exam, mark, olcut):
    mark(TWO_STUDENTS, "--out", "site/marks")
    assert "these are the class's marks" in olcut("build", "h", "--out", "site").err


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_marking_again_gives_the_same_bytes_and_never_replaces_an_edited_file(exam, mark, name):
    mark(TWO_STUDENTS)
    first = files_in("marks")
    assert mark(TWO_STUDENTS).status == 0
    assert files_in("marks") == first
    write(f"marks/{name}", first[name] + b"edited")
    assert "will not be replaced" in mark(TWO_STUDENTS).err
    assert files_in("marks") == first | {name: first[name] + b"edited"}
