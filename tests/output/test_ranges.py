"""The key's front page shows how each answer varies over the class."""

from tests.support import page_in, text_of, unpacked, write

PROSE = """::: {#exr-a shuffle=false}
Given {{ variant.id }}:

(a) a number,
(b) a word,
(c) a choice.

    - [ ] One
    - [x] Two

::: {.solution}
(a) {% answer (9 + (variant.id | int) / 2) | number(1) %}
(b) {% answer "<zebra>" if variant.id == "1" else "horse" %}
:::
:::"""


def ranges(language):
    rows = page_in("key").select(f"section[lang={language}] .ranges tbody tr")
    return [[" ".join(text_of(cell).split()) for cell in row.select("th, td")] for row in rows]


def test_each_language_has_its_own_numbers_and_the_students_have_none(notes):
    assert notes(PROSE, PROSE, options=["--key", "key", "--variants", 3]) == (0, "", "")
    assert ranges("tr") == [
        ["1a", "9,5", "10,0", "10,5", "3"],
        ["1b", "horse 2 <zebra> 1", "2"],
        ["1c", "(a) 0 (b) 3", "1"],
    ]
    assert ranges("en")[0] == ["1a", "9.5", "10.0", "10.5", "3"]
    assert not any(b"zebra" in data for data in unpacked("out"))


def test_a_course_has_a_table_for_each_handout_with_answers(olcut):
    write("c/course.yml", "title: T\nhandouts: [notes.md, exam.md]")
    write("c/notes.md", "# Notes\n\nWords.")
    write("c/exam.md", f"# Midterm\n\n{PROSE}")
    assert olcut("build", "c", "--key", "key", "--variants", 2, "--format", "html").status == 0
    assert [text_of(heading) for heading in page_in("key").select("h3")] == ["Midterm"]
    assert ranges("en")[0] == ["1a", "9.5", "9.5", "10.0", "2"]


POOL = """{% for size in ([1, 2] if variant.id == "1" else [3, 1]) %}
::: {#exr-of{{ size }} points={{ size }}}
Ten times {{ size }}?

::: {.solution}
{% answer 10 * size %}
:::
:::
{% endfor %}"""


def test_questions_from_a_pool_go_by_name_and_unequal_totals_get_a_warning(notes):
    done = notes(POOL, POOL, options=["--key", "key", "--variants", 2])
    assert [row[:2] for row in ranges("en")] == [
        ["exr-of1", "10"],
        ["exr-of2", "20"],
        ["exr-of3", "30"],
    ]
    assert "out of 3 points in variant 1, but of 4 in 2" in done.err
