"""Two languages agree in their date, their cited pages and the lengths of their lists."""

import pytest

from tests.prose.withholding import exercise, solution
from tests.support import write

BIBLIOGRAPHY = "@book{a, author={Kaya, Ali}, title={Sayılar}, year={2020}}\n"


@pytest.fixture
def both(olcut):
    def build(turkish, english, turkish_front="", english_front=""):
        write("h/a.bib", BIBLIOGRAPHY)
        for code, text, front in (("tr", turkish, turkish_front), ("en", english, english_front)):
            write(f"h/{code}.md", f"---\ntitle: T\nbibliography: a.bib\n{front}\n---\n\n{text}\n")
        return olcut("build", "h", "--format", "json")

    return build


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("18 Şubat 2027", "2027-02-18"),
        ("2027-02-18", "18 February 2027"),
        ("18.02.2027", "February 18, 2027"),
        ("18 ŞUBAT 2027 Perşembe", "Feb. 18th, 2027"),
        ("18/02/2027", "2/18/27"),
        ("1 NİSAN 2027, 14.30", "Thursday 1 April 2027, 2:30 pm"),
        ("2027-02-18T10:00:00", "2027-02-18"),
        ("18-20 Şubat 2027", "February 18–20, 2027"),
        ("Şubat 2027", "2027-02"),
        ("Bahar 2027", "Spring 2027"),
        ("2026-2027 Güz", "Fall 2026–27"),
        ("2026-2027 Güz Dönemi", "Autumn 2026"),
        ("2026/27 Bahar, ara sınav", "Spring '27, midterm"),
        ("3. hafta", "Week three"),
        ("Yakında", "To be announced"),
    ],
)
def test_one_date_in_two_wordings_agrees(both, turkish, english):
    assert both("", "", f"date: {turkish}", f"date: {english}").status == 0


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("2027-02-18", "2027-02-19"),
        ("2027-02-03", "2027-03-02"),
        ("18 Şubat 2027", "18 March 2027"),
        ("18.02.2027", "February 18, 2026"),
        ("03.02.2027", "March 2, 2027"),
        ("18 Şubat 2027", "February 2027"),
        ("18 Şubat 2027, 14:00", "18 February 2027, 3 pm"),
        ("Bahar 2027", "Fall 2027"),
        ("2026-2027 Güz", "Fall 2027"),
        ("2026-2027 Güz", "Fall 2027–28"),
        ("18 Şubat 2027", "To be announced"),
    ],
)
def test_another_date_stops_with_both_lines(both, turkish, english):
    done = both("", "", f"date: {turkish}", f"author: A\ndate: {english}")
    assert done.status == 1
    assert done.err.startswith("h/tr.md:4: the `date` is")
    assert "h/en.md:5" in done.err


def test_a_date_in_one_language_stops(both):
    done = both("", "", "", "date: 2027-02-18")
    assert done.status == 1
    assert "h/en.md:4: the `date` is '2027-02-18' here, but at h/tr.md:1 there is none" in done.err


def test_a_date_from_the_course_counts(both):
    write("course.yml", "title: C\nhandouts: [h]\ndate: 2027-02-18\n")
    assert both("", "", "date: 18 Şubat 2027").status == 0
    done = both("", "", "date: 19 Şubat 2027")
    assert done.status == 1
    assert "course.yml:3" in done.err


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("[@a, s. 12]", "[@a, p. 12]"),
        ("[@a, s.12]", "[@a, 12]"),
        ("[@a, ss. 12-14]", "[@a, pp. 12–14]"),
        ("[@a, s. 112--114]", "[@a, pp. 112–14]"),
        ("[@a, ss. 12 ve 14]", "[@a, pp. 12, 14]"),
        ("[@a, böl. 3]", "[@a, chap. 3]"),
        ("[@a, 3. bölüm, s. 12'de]", "[@a, ch. 3, p. 12]"),
        ("[@a, 12. sayfada]", "[@a, p. 12]"),
        ("[@a, Önsav 2.1]", "[@a, Lemma 2.1]"),
        ("[@a, s. xii]", "[@a, p. xii]"),
        ("[@a, s. 12 vd.]", "[@a, pp. 12ff.]"),
        ("[@a, s. 12, 2. baskı]", "[@a, p. 12, second edition]"),
        ("[@a, yani kitap]", "[@a, i.e. the book]"),
        ("@a [s. 12] ve [@a, s. 3]", "[see @a, p. 3] and [-@a, *p.* 12]"),
    ],
)
def test_the_same_pages_in_two_wordings_agree(both, turkish, english):
    assert both(turkish, english).status == 0


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("[@a, s. 12]", "[@a, p. 13]"),
        ("[@a, s. 12]", "[@a]"),
        ("[@a]", "@a [p. 12]"),
        ("[@a, ss. 12-14]", "[@a, pp. 12, 14]"),
        ("[@a, s. 3]", "[@a, chap. 3]"),
        ("[@a, 3. bölüm]", "[@a, chap. 4]"),
        ("[@a, böl. 3, s. 12]", "[@a, chap. 3, p. 13]"),
        ("[@a, özellikle s. 12]", "[@a, above all p. 13]"),
        ("[@a, s. 12. Ayrıca ekler]", "[@a, p. 13. Also its tables]"),
        ("[@a, s. xii]", "[@a, p. xi]"),
        ("Not.^[Bkz. [@a, s. 12].]", "Note.^[See [@a, p. 13].]"),
        ("[@a, s. 1]\n\n## B\n\n[@a, s. 2]", "[@a, p. 2]\n\n## B\n\n[@a, p. 1]"),
    ],
)
def test_another_page_stops_with_both_lines(both, turkish, english):
    done = both(turkish, english)
    assert done.status == 1
    assert done.err.startswith("h/tr.md:7: @a is cited with")
    assert "h/en.md:7" in done.err


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("- a\n  - b\n  - c\n- d", "1. a\n   - b\n   - c\n2. d"),
        ("25. yüzdelik budur.\n\n75. yüzdelik şudur.", "The 25th is this.\n\nThe 75th is that."),
        ("1. çeyrek budur.\n\n2. soru şudur.", "The first is this.\n\nThe second is that."),
        ("1. Tür hata budur.\n2. Tür hata şudur.", "Type I is this. Type II is that."),
        ("Yanıt 42.", "42."),
        ("2. Dünya Savaşı bitti.\n\n- a", "The war ended.\n\n- a"),
        ("- 25. yüzdelik\n- 75. yüzdelik", "- The 25th\n- The 75th"),
        ("- 1. Sınav\n- 2. Ödev", "- First exam\n- Second task"),
        ("1. Sırala\n2. Böl\n\n3. adım yoktur.", "1. Sort\n2. Divide\n\nThere is no third."),
        ("1. Sırala\n\nSonra:\n\n2. Böl", "1. Sort\n\n   Then:\n\n2. Divide"),
        ("::: {.hidden}\n- a\n- b\n:::", "::: {.hidden}\n- a\n:::"),
        ("<!--\n- a\n-->\n\n```\n- a\n```", "```\n- a\n- b\n```"),
        (
            "A[^n]\n\n[^n]: B\n\n    - a\n    - b\n\n## C\n\nD",
            "A[^n]\n\n## C\n\nD\n\n[^n]: B\n\n    - a\n    - b",
        ),
    ],
)
def test_lists_of_the_same_lengths_agree(both, turkish, english):
    assert both(turkish, english).status == 0


@pytest.mark.parametrize(
    ("turkish", "english"),
    [
        ("- a\n- b\n- c", "- a\n- b"),
        ("- a", "Text."),
        ("Metin.", "1. a\n2. b"),
        ("1. elma\n2. armut", "Apples and pears."),
        ("1. elma\n\n2. armut\n\n3. muz", "1. apple\n\n2. pear"),
        ("1. Elma", "1. Apple\n2. Pear"),
        ("(a) bir\n(b) iki", "(a) one"),
        ("- a\n  - b\n  - c\n- d", "- a\n  - b\n- d"),
        ("- a\n- b\n\nX\n\n- c", "- a\n\nX\n\n- b\n- c"),
        ("1. Bir\n2. İki\n\nX\n\n3. Üç", "1. One\n2. Two\n\nX"),
        ("A\n: a\n\nB\n: b", "A\n: a"),
        ("::: {.callout-note}\n- a\n- b\n:::", "::: {.callout-note}\n- a\n:::"),
        (exercise("S\n\n" + solution("- a\n- b")), exercise("Q\n\n" + solution("- a"))),
        (exercise("- [x] a\n- [ ] b\n- [ ] c"), exercise("- [x] a\n- [ ] b")),
        ("- a\n- b\n\n## B\n\nC", "C\n\n## B\n\n- a\n- b"),
    ],
)
def test_lists_of_other_lengths_stop_with_both_files(both, turkish, english):
    done = both(turkish, english)
    assert done.status == 1
    first_line = done.err.splitlines()[0]
    assert "this list" in first_line
    assert "h/tr.md:" in first_line
    assert "h/en.md:" in first_line


def test_a_longer_list_is_named_with_both_lengths(both):
    done = both("25. yüzdelik budur.\n\n- a\n- b\n- c", "- a\n- b")
    assert "h/tr.md:9: this list has 3 items, but the one at h/en.md:7 has 2." in done.err
