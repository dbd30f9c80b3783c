"""The names and languages that a print run takes from a roster."""

import openpyxl
import pytest

from report.handout.roster.names import Student, read_students
from report.handout.roster.students import read_roster
from report.support.errors import InputError
from tests.support import write


@pytest.fixture
def students(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda content: read_students(write("r.csv", content))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("name", "Işık Çağ"),
        ("ad soyad", "Işık Çağ"),
        ("ADI SOYADI", "Işık Çağ"),
        ("Adı-Soyadı", "  Işık   Çağ "),
        ("Öğrencinin Adı ve Soyadı", "Işık Çağ"),
        ("Full name", "Is\u0327ık C\u0327ag\u0306"),
        ("Student", "Işık Çağ"),
        ("ad;soyad", "Işık;Çağ"),
        ("Soyadı;Baba Adı;Adı", "Çağ;Başka;Işık"),
        ("İsim;Soyisim", "Işık;Çağ"),
        ("First name;Surname", "Işık;Çağ"),
        ("last_name;middle_name;first_name", "Çağ;;Işık"),
        ("Name;Surname", "Işık;Çağ"),
        ("Name;Surname", "Işık Çağ;Çağ"),
        ("Name;First name;Last name", "Işık Çağ;Işık;Çağ"),
        ("Ders Adı;Ad Soyad;Username", "Ders;Işık Çağ;user"),
    ],
)
def test_a_name_is_found_under_its_usual_headings(students, header, cells):
    assert students(f"id;{header}\n7;{cells}\n") == [Student("7", "Işık Çağ")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_a_name_keeps_its_letters_in_each_encoding(students, encoding):
    roster = "Öğrenci No;Adı\n7;IŞIK ÇAĞ’Ü\n".encode(encoding)
    assert students(roster) == [Student("7", "IŞIK ÇAĞ’Ü")]


def test_a_workbook_gives_names_and_languages(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Öğrenci No", "Adı", "Soyadı", "Dil"], [7, "Işık", "Çağ", "EN"], [8]):
        book.active.append(row)
    book.save(tmp_path / "r.xlsx")
    assert read_students(tmp_path / "r.xlsx") == [Student("7", "Işık Çağ", "en"), Student("8")]


def test_a_language_is_a_code_or_a_name(students):
    typed = ["tr", "EN", "Türkçe", "İNGİLİZCE", "English", "en-US", "tr_TR", ""]
    rows = "".join(f"{number},{text}\n" for number, text in enumerate(typed, start=1))
    languages = [student.language for student in students("id,dil\n" + rows)]
    assert languages == ["tr", "en", "tr", "en", "en", "en", "tr", ""]


def test_each_row_that_cannot_be_printed_is_named_and_other_builds_go_on(students):
    garbled = "Işık".encode().decode("cp1252")
    rows = f"1,I??k,\n2,{garbled},\n3,Bir,de\n4,{'a' * 201},\n5,Çağ,\n".encode() + b"6,\xde\xfd,\n"
    with pytest.raises(InputError) as raised:
        students(b"id,name,lang\n" + rows)
    lines = str(raised.value).splitlines()
    assert [line.split(": ")[0] for line in lines] == [f"r.csv:{n}" for n in (2, 3, 4, 5, 7)]
    assert "has lost letters" in lines[0]
    assert "the language 'de' is unknown" in lines[2]
    assert read_roster(write("r.csv", b"id,name,lang\n" + rows)) == list("123456")


@pytest.mark.parametrize("header", ["Ad? Soyad?", "Ad\ufffd;Soyad", "Ad;Soyad\ufffd"])
def test_a_damaged_heading_loses_no_name(students, header):
    cells = "Bir;Iki" if ";" in header else "Bir Iki"
    assert students(f"id;{header}\n7;{cells}\n") == [Student("7", "Bir Iki")]


def test_two_columns_of_names_are_both_named(students):
    with pytest.raises(InputError, match="'Ad Soyad' and 'Full name'"):
        students("id,Ad Soyad,Full name\n7,Bir,Iki\n")
