"""The source's own words are not published as their translation."""

import pytest

from tests.prose.translation.support import append, edit, front, marked
from tests.prose.translation.test_pages import EN, TR
from tests.support import write

HOMEWORK = "\n## Ödev\n\nBu ödev salı günü teslim edilir.\n"


def test_done_does_not_take_a_copy_of_an_earlier_source_for_a_translation(in_step, olcut, build):
    in_step(TR, EN)
    append("h/tr.md", HOMEWORK.replace("salı", "cuma"))
    append("h/en.md", HOMEWORK)
    assert "1 section is behind" in olcut("translate", "h", "--done").out
    build()
    assert marked() == [3]


def test_a_copy_with_no_record_stays_marked_when_its_source_is_edited(build):
    for name in ("h/tr.md", "h/en.md"):
        write(name, front("Birinci hafta") + TR + "\n" + HOMEWORK)
    edit("h/tr.md", "salı", "cuma")
    build()
    assert marked() == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "left",
    [
        "\n\nSınav ertelendi.",
        "\n- Bu soruları çözün ve gönderin.",
        "\n\n{{ place }}",
    ],
)
def test_a_section_that_is_half_translated_waits_for_the_rest_or_for_done(olcut, build, left):
    opening = '{% set place = "büyük amfi" %}\n\n'
    write("h/tr.md", f"{front('Hafta')}{opening}## Ödev\n\n- Kitabı okuyun.{left}\n")
    olcut("translate", "h")
    write("h/en.md", f"{front('Week')}{opening}## Homework\n\n- Read the book.{left}\n")
    build()
    assert marked() == [1]
    olcut("translate", "h", "--done")
    build()
    assert marked() == []


def test_a_copied_name_does_not_bring_the_source_s_new_words_along(in_step, build):
    room = '{% set room = "B12" %}\n\n'
    in_step(f"{room}{TR} Yer: {{{{ room }}}}.", f"{room}{EN} Place: {{{{ room }}}}.")
    edit("h/tr.md", "B12", "C3")
    build()
    assert 2 not in marked()
    edit("h/tr.md", "C3", "büyük amfi")
    build()
    assert 2 in marked()


def test_a_formula_alone_may_translate_a_formula_with_a_word(in_step, build):
    in_step(TR + "\n\n## Sonuç\n\n$x = 2$ olur.", EN + "\n\n## Result\n\n$x = 2$.")
    assert build() == ""


@pytest.mark.parametrize("options", [(), ("--lang", "en")])
def test_a_copy_with_no_record_is_marked_when_its_source_gains_a_section(build, options):
    for name in ("h/tr.md", "h/en.md"):
        write(name, front("Birinci hafta") + TR + "\n" + HOMEWORK)
    append("h/tr.md", "\n## Okuma\n\nBir kitap.\n")
    build(*options)
    assert marked() == [0, 1, 2, 3, 4]
