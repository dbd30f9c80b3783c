"""A section has one number at most, and a heading loses none of its words."""

import pytest
from pypdf import PdfReader

from tests.support import edition_text, page_in, pdf_text, text_of, write


def headings():
    return [text_of(heading) for heading in page_in().select(".edition > :is(h2, h3)")]


def prose_of(outline):
    """`A | >B` is the section A and its subsection B."""
    parts = outline.split(" | ")
    return "\n\n".join(f"### {part[1:]}" if part[0] == ">" else f"## {part}" for part in parts)


@pytest.mark.parametrize(
    "outline",
    [
        "1. Covariance | 2. Correlation",
        "Overview | 1. Covariance | >Details | 2. Correlation | Summary",
        "2.3 Foo | 2.4 Bar",
        "2.3 Foo",
        "1. One | >1.1 Part | >1.2. part | 2. Two | >2.1 Part",
        "Overview | >2.3 Foo",
        "A. First | B. second",
        "Ç. Bir | D. iki",
        "IV. Fourth | V. Fifth",
        "i. first | ii. second",
        "1) First | 2) Second",
        "(a) first | (b) second",
        "1 Introduction | 2 Methods | >2.1 Data",
        "1 - Introduction | 2 - Methods",
        "01. Start | 02. End",
        "A.1 Proofs | A.2 Data",
        "1. | 2.",
        "Step 1: Load | Step 2: Fit",
        "Soru 1 | Soru 2",
    ],
)
def test_the_authors_numbers_stand_alone(notes, outline):
    assert notes(prose_of(outline)).status == 0
    assert headings() == outline.replace(">", "").split(" | ")


@pytest.mark.parametrize(
    "title",
    [
        "2026 in review",
        "2026. A year",
        "3 ways to fail",
        "3 Ways to Fail",
        "2.5 million rows",
        "0.05 Is a Convention",
        "1.96 Standard Errors",
        "95% intervals",
        "2-way tables",
        "3D plots",
        "1,000 draws",
        "E. coli",
        "A first look",
        "I tried it",
        "R: The language",
        "1. dereceden denklemler",
        "95. Yüzdelik",
        "U.S. data",
        "19. yüzyılda",
        "Type 1 errors",
        "Part of speech",
    ],
)
def test_a_first_word_that_only_looks_like_a_number_is_a_word(notes, title):
    assert notes(prose_of(f"Start | {title} | >{title}")).status == 0
    assert headings() == ["1 Start", f"2 {title}", f"2.1 {title}"]


@pytest.mark.parametrize(
    ("outline", "shown"),
    [
        ("Start | Next | >1. A | >2. B | >C", "1 Start | 2 Next | 1. A | 2. B | C"),
        ("Start | >a) One | Next | >Two", "1 Start | a) One | 2 Next | 2.1 Two"),
        ("Start | II. Mahmut | End", "1 Start | II. Mahmut | 2 End"),
        ("1 sample tests | 2 sample tests", "1 1 sample tests | 2 2 sample tests"),
        ("1.Giriş | 2.Yöntem", "1. Giriş | 2. Yöntem"),
        ("**1. Bold** | **2.** Half | *3*. Odd", "1. Bold | 2. Half | 3. Odd"),
        ("{{ 1 }}. Value | {{ 2 }}. $x$", "1. Value | 2."),
        (
            ">Early | Start | Aside {-} | >Under | End",
            "0.1 Early | 1 Start | Aside | Under | 2 End",
        ),
    ],
)
def test_our_numbers_go_where_they_clash_with_none(notes, outline, shown):
    assert notes(prose_of(outline)).status == 0
    assert [heading.removesuffix(" x") for heading in headings()] == shown.split(" | ")


@pytest.mark.parametrize(
    ("turkish", "english", "shown"),
    [
        (
            "Giriş | 1. Tür Hata | 2. Tür Hata",
            "Start | Type I error | Type II error",
            "1 Giriş | 2 1. Tür Hata | 3 2. Tür Hata | 1 Start | 2 Type I error | 3 Type II error",
        ),
        (
            "Türev | >I. Türev | >II. Türev",
            "Slope | >First slope | >2nd slope",
            "1 Türev | 1.1 I. Türev | 1.2 II. Türev | 1 Slope | 1.1 First slope | 1.2 2nd slope",
        ),
        ("Ön | 1. Dünya Savaşı", "Pre | War", "1 Ön | 2 1. Dünya Savaşı | 1 Pre | 2 War"),
        (
            "Giriş | 1. Soru | 2. Soru",
            "Start | Question 1 | Question 2",
            "1 Giriş | 1. Soru | 2. Soru | 1 Start | Question 1 | Question 2",
        ),
        ("1. Hafta | 2. Hafta", "Week 1 | Week 2", "1. Hafta | 2. Hafta | Week 1 | Week 2"),
        (
            "Giriş | 1. Ortalama | 2. Yayılım",
            "Start | Mean | Second moment",
            "Giriş | 1. Ortalama | 2. Yayılım | Start | 1. Mean | 2. Second moment",
        ),
        ("Giriş | 4. t testi", "Start | 4. The test", "Giriş | 4. t testi | Start | 4. The test"),
        ("C. Bir | Ç. İki", "C. One | D. Two", "C. Bir | Ç. İki | C. One | D. Two"),
    ],
)
def test_the_two_languages_are_numbered_alike(notes, turkish, english, shown):
    assert notes(prose_of(english), prose_of(turkish)).status == 0
    found = [
        text_of(heading)
        for code in ("tr", "en")
        for heading in page_in().select(f".edition[lang={code}] > :is(h2, h3)")
    ]
    assert found == shown.split(" | ")


def test_the_one_number_is_in_the_contents_the_bookmarks_and_references(notes, visit, tmp_path):
    outline = "Start | Moments | >1. Covariance {#sec-c} | >2. Correlation"
    assert notes(f"{prose_of(outline)}\n\nSee @sec-c.", formats="html,pdf").err == ""
    shown = ["1 Start", "2 Moments", "1. Covariance", "2. Correlation"]
    page = visit(tmp_path / "out")
    listed = page.locator(".opening .contents li").all_text_contents()
    assert [line.strip() for line in listed] == shown
    _, (start, moments, inner) = PdfReader("out/report.pdf").outline
    assert [mark.title for mark in (start, moments, *inner)] == shown
    assert "See Section 2.1." in pdf_text()


@pytest.mark.parametrize(
    ("outline", "said"),
    [
        ("4. Bir {#sec-a} | 5. İki", "Bölüm 4’te, Bölüm 4’ten"),
        ("VI. Bir {#sec-a} | VII. İki", "Bölüm VI’da, Bölüm VI’dan"),
        ("B. Bir {#sec-a} | C. İki", "Bölüm B’de, Bölüm B’den"),
        ("3. Bir | >a) İki {#sec-a}", "Bölüm 3.a’da, Bölüm 3.a’dan"),
        ("1. Bir {#sec-a} | 1. İki", "“1. Bir” bölümünde, “1. Bir” bölümünden"),
        (
            "Güven aralığı {#sec-a} | 1. İki",
            "“Güven aralığı” bölümünde, “Güven aralığı” bölümünden",
        ),
    ],
)
def test_a_turkish_reference_takes_its_suffix(notes, outline, said):
    done = notes(tr=prose_of(outline) + '\n\n@sec-a’da, {{ ref("sec-a") | ablative }}')
    assert done.status == 0, done.err
    assert edition_text(page_in(), "tr").endswith(said)


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("", "number-sections: false"),
        ("", "format:\n  html:\n    number-sections: false"),
        ("course.yml", "title: C\nhandouts: [h]\nnumber-sections: false"),
        ("course.yml", "title: C\nhandouts: [h]\nformat: {html: {number-sections: no}}"),
        ("_quarto.yml", "number-sections: false"),
        ("_quarto.yml", "format:\n  html:\n    number-sections: false\n  pdf: default"),
        ("h/_metadata.yml", "number-sections: false"),
    ],
)
def test_numbers_can_be_turned_off_wherever_quarto_takes_it(notes, file, setting):
    if file:
        write(file, setting)
    done = notes("## Start {#sec-a}\n\n### Inner\n\nSee @sec-a.", front="" if file else setting)
    assert done.err == ""
    assert headings() == ["Start", "Inner"]
    assert edition_text(page_in(), "en").endswith("See Start.")


def test_a_file_can_turn_its_projects_numbers_on_again(notes):
    write("_quarto.yml", "format: {html: {number-sections: false}}")
    assert notes("## Start", front="number-sections: true").err == ""
    assert headings() == ["1 Start"]


def test_a_setting_that_is_neither_true_nor_false_is_refused(notes):
    assert "3: `number-sections` is true or false" in notes("", front="number-sections: 2").err
