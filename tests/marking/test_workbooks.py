"""Workbooks: responses and rosters are read, and answers and marks are written."""

import csv
import shutil
import subprocess
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from report.handout.roster.students import read_roster
from report.output.spreadsheets import xlsx_bytes
from report.support.errors import InputError
from tests.support import write

HEADER = ["id", "1a", "1b", "1c", 2, 3]


def workbook(path="r.xlsx", formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for place, number_format in dict(formats).items():
        sheet[place].number_format = number_format
    book.save(path)
    return Path(path)


def with_part_changed(path, old, new, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def test_numbers_percentages_dates_and_formulas(exam, marks):
    rows = [
        HEADER,
        [7, 63.444, 1234, 0.654, "a, c", "falls"],
        [],
        [20271.0, date(2027, 5, 12), "=1000+234", 0.00654, None, True],
        ["ışık-3", 66444, 1.234, "#DIV/0!", "b"],
    ]
    formats = {"D2": "0.0%", "D4": "0%", "B5": "#,##0"}
    found = marks(workbook(roster=[["id"], ["007"]], notes=[["Notes"]], form=rows, formats=formats))
    assert found["007"]["total"] == "13"
    assert list(found["20271"].values()) == ["", "", "0", "0", "", ""]
    assert list(found["ışık-3"].values()) == ["", "", "", "0", "0", ""]


def test_two_sheets_of_responses_stop_it(exam, mark):
    done = mark(workbook(A=[HEADER, ["007"]], B=[HEADER, [20271]]))
    assert "the sheets 'A', 'B' each have a list of students" in done.err


def test_the_workbooks_hold_what_the_csv_files_do_with_ids_as_text(exam, mark):
    mark('id,1a,1b,1c,2,3\n007,63.4,1234,65.4%,"a,c",falls\n20271,,,,,=1+1\n')
    for name in ("key/answers", "marks/marks"):
        rows = list(csv.reader(Path(f"{name}.csv").read_text("utf-8-sig").splitlines()))
        cells = list(openpyxl.load_workbook(f"{name}.xlsx").worksheets[0].values)
        assert [row[0] for row in cells] == [row[0] for row in rows]
        for stored, written in zip(sum(cells, ()), sum(map(tuple, rows), ()), strict=True):
            if isinstance(stored, int | float):
                assert stored == pytest.approx(float(written), rel=1e-15)
            else:
                assert (stored or "") == written
    book = openpyxl.load_workbook("marks/marks.xlsx")
    assert book["left to mark"]["C2"].value == "=1+1"
    assert book["left to mark"]["C2"].data_type == "s"
    assert list(book["sent nothing"].values) == [("id",), ("ışık-3",)]


def test_a_workbook_has_no_time_of_day(tmp_path):
    with zipfile.ZipFile(write(tmp_path / "a.xlsx", xlsx_bytes({"a": [["id"]]}))) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
        assert archive.read("docProps/core.xml").count(b"1980-01-01T00:00:00Z") == 2


def test_a_keys_workbook_in_the_students_folder_stops_the_build(exam, olcut):
    shutil.copy("key/answers.xlsx", "out/007")
    assert "answers.xlsx: this is part of a key" in olcut("build", "h", "--format", "json").err
    workbook("out/007/answers.xlsx", mine=[["A table of the lecturer's own"]])
    assert olcut("build", "h", "--format", "json").status == 0


def test_a_roster(tmp_path):
    rows = [["Liste"], [], ["Ad", "Öğrenci No"], ["Bir", 2027001.0], ["İki", "007"], ["Üç", 42]]
    path = workbook(tmp_path / "r.xlsx", {"B6": "0000"}, notes=[["No", "Not"], [1]], roster=rows)
    assert read_roster(path) == ["2027001", "007", "0042"]


def test_a_wrong_stated_size_loses_no_student(tmp_path):
    path = workbook(tmp_path / "r.xlsx", a=[["id"], [101], [102]])
    assert read_roster(with_part_changed(path, b"A1:A3", b"A1:A2")) == ["101", "102"]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (date(2027, 1, 3), "made it a date"),
        (2021.1, "stored it as a number"),
        (1234567890123450, "stored it as a number"),
        ("=A1+1", "is no safe name"),
        ("#N/A", "written an error"),
    ],
)
def test_an_id_that_the_workbook_has_changed_is_refused(tmp_path, cell, said):
    with pytest.raises(InputError, match=rf"r\.xlsx:2: .*{said}"):
        read_roster(workbook(tmp_path / "r.xlsx", a=[["id"], [cell]]))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b"</sheetData>", b" " * 31_000_000 + b"</sheetData>", "unpacks to more than 30 MB"),
        (b'<row r="2"', b'<row r="99999999999"', "more than 3,000,000 cells"),
        (b"</sheetData>", b"", "damaged"),
    ],
    ids=["bomb", "far row", "cut"],
)
def test_a_huge_or_damaged_workbook_is_refused(tmp_path, old, new, said):
    path = workbook(tmp_path / "r.xlsx", a=[["id"], [101]])
    with pytest.raises(InputError, match=said):
        read_roster(with_part_changed(path, old, new))


def test_libreoffice_saves_what_is_read_and_opens_what_is_written(exam, marks, tmp_path):
    program = shutil.which("soffice")
    if not program:
        pytest.skip("LibreOffice is not installed")

    def convert(*words):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run([program, profile, "--headless", *words], check=True, capture_output=True)

    write("r.csv", "id;1a;1b;1c;2;3\n007;63,4;=1200+34;%65,4;a, c;azalır\n20271;12.05.27;1.234\n")
    # Semicolons, UTF-8, Turkish, and dates and formulas taken for what they look like.
    convert("--infilter=CSV:59,34,76,1,,1055,false,true,,,,,true", "--convert-to", "xlsx", "r.csv")
    found = marks(Path("r.xlsx"))
    assert found["007"]["total"] == "13"
    assert found["20271"]["1a"] == ""

    texts = ["007", "=1+1", "@a", "_x0041_", "#N/A", "1.234", "ışık"]
    write("w.xlsx", xlsx_bytes({"a": [["text"], *([text] for text in texts), ["a\x07"], [2.5]]}))
    convert("--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "w.xlsx")
    rows = csv.reader(Path("w.csv").read_text("utf-8").splitlines(), delimiter=";")
    assert [cell for (cell,) in rows] == ["text", *texts, "a\\x07", "2.5"]
