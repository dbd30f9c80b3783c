"""`olcut diff` knows a section again when it falls behind, and when it is translated."""

import pytest

from tests.output.test_prose_changes import rows_of
from tests.prose.translation.support import append, edit, shown

TR = "## Sınav\n\nSınav salı günü yapılır.\n\n## Ortalama\n\nNotlar toplanır ve bölünür."
EN = "## Exam\n\nThe exam is on Tuesday.\n\n## Mean\n\nAdd the marks and divide."


@pytest.fixture
def changes(build, olcut):
    def since_old(*options):
        build(*options, formats="json")
        return rows_of(olcut("diff", "old", "out").out)

    return since_old


@pytest.mark.parametrize("languages", ["tr,en", "en"])
def test_a_section_is_neither_added_nor_removed_by_its_language(
    in_step, build, olcut, changes, languages
):
    in_step(TR, EN)
    build("--lang", languages, "--out", "old", formats="json")
    edit("h/tr.md", "salı", "cuma")
    edit("h/tr.md", "Birinci", "İlk")
    rows = changes("--lang", languages)
    assert rows[-2:] == [("İlk hafta", "awaits translation"), ("1 Sınav", "awaits translation")]

    build("--lang", languages, "--out", "old", formats="json")
    edit("h/en.md", "Tuesday", "Friday")
    olcut("translate", "h", "--done")
    assert changes("--lang", languages) == [("Week one", "translated"), ("1 Exam", "translated")]


def test_a_new_section_is_told_from_the_one_beside_it_that_fell_behind(in_step, build, changes):
    in_step(TR, EN)
    build("--out", "old", formats="json")
    edit("h/tr.md", "toplanır", "eklenir")
    append("h/tr.md", "\n## Ödev\n\nİki soru var.\n")
    assert changes() == [
        ("2 Ortalama", "changed"),
        ("3 Ödev", "added"),
        ("2 Ortalama", "awaits translation"),
        ("3 Ödev", "added; awaits translation"),
    ]


def test_readers_are_not_told_that_a_section_which_fell_behind_is_gone(in_step, build):
    in_step(f"{TR}\n\n::: {{#exr-a}}\nSoru.\n:::", f"{EN}\n\n::: {{#exr-a}}\nQuestion.\n:::")
    build("--out", "old", formats="json")
    edit("h/tr.md", "salı", "cuma")
    build("--against", "old/results.json")
    assert "awaits translation" in shown()[-1]
    assert "removed" not in shown()[-1]
