"""Points, tolerances and room to write."""

from decimal import Decimal
from fractions import Fraction

import pytest

from tests.prose.withholding import KEY, assert_stops, question, solution, text_in
from tests.support import cell, page_in

PARTS = "(a) One.\n(b) Two.\n(c) Three.\n\n"


def answered(*options):
    pairs = zip("abc", options, strict=False)
    return solution("\n".join(f"({part}) {{% answer 7{own} %}}" for part, own in pairs))


def points_of(edition):
    return {a.number: a.points for own in edition.exercises for a in own.answers}


@pytest.mark.parametrize(
    ("settings", "options", "points"),
    [
        ("points=6", ("", "", ""), (2, 2, 2)),
        ("points=6", (", points=4", "", ""), (4, 1, 1)),
        ("points=10", ("", "", ""), (Fraction(10, 3),) * 3),
        ("points=1,5", ("", "", " points=0.5"), (0.5, 0.5, 0.5)),
        ("", (", points=1", ", points=2", ", points=3"), (1, 2, 3)),
        ("points=6", (", points=1", ", points=2"), (1, 2, 3)),
        ("points={{ 2 * 3 }}", ("", "", ""), (2, 2, 2)),
    ],
)
def test_answers_with_no_points_share_what_is_left(editions, settings, options, points):
    (students,), (key,) = editions(question(PARTS + answered(*options), settings))
    assert points_of(key) == dict(zip(("1a", "1b", "1c"), points, strict=True))
    assert students.points == key.points == sum(points)
    assert points_of(students) == {}
    assert key.warnings == []


def test_work_with_points_and_no_answer_is_left_to_the_lecturer(editions):
    prose = question("Prove it.", "points=5") + question(
        PARTS + answered(", points=1"), "points=5", "b"
    )
    (key,) = editions(prose).key
    assert points_of(key) == {"1": 5, "2a": 1, "2b": 2, "2c": 2}
    answers = [answer for own in key.exercises for answer in own.answers]
    assert [answer.number for answer in answers if answer.is_open] == ["1", "2b", "2c"]


@pytest.mark.parametrize(
    ("tag", "tolerance"),
    [
        ("65.43 | number(1)", "0.05"),
        ("30", "0.5"),
        ("0.6543 | percent(1)", "0.0005"),
        ("0.001234 | scientific(1)", "0.00005"),
        ("65.43 | number(1), tolerance=0.1 * 3", "0.3"),
        ("30, tolerance=0", "0"),
    ],
)
def test_the_default_tolerance_is_half_a_unit_of_the_last_digit(editions, tag, tolerance):
    (key,) = editions(question(solution(f"{{% answer {tag} %}}"))).key
    assert key.exercises[0].answers[0].tolerance == Decimal(tolerance)


def test_an_exercise_with_points_is_a_question_and_the_total_is_below_the_title(notes):
    tag = "{% answer 65.43 | number(1), tolerance=0.1 %}"
    prose = question(f"?\n\n{solution(tag)}", "points=1") + question("@exr-a", "points=2.5", "b")
    assert notes(prose, prose, options=KEY).err == ""
    assert text_in().endswith(
        "Total: 3.5 points Question 1 1 point ? Question 2 2.5 points Question 1"
    )
    assert text_in(language="tr").endswith("Toplam 3,5 puan Soru 1 1 puan ? Soru 2 2,5 puan Soru 1")
    assert "Çözüm 65,4 1 65,4 ± 0,1 · 1 puan" in text_in("key", "tr")


def test_room_is_on_the_students_paper_alone(notes, editions):
    prose = question("Ask.", "space=4,5cm")
    (students,), (key,) = editions(prose)
    assert '<only-paper><div class="room" style="height:4.5cm">' in students.sections[0].html
    assert "room" not in key.sections[0].html
    assert notes(prose).err == ""
    assert 'class="room"' not in page_in("out")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("points=six", "`points` is a number"),
        ("points=-1", "`points` is a number"),
        ("points=1.500", "`points` is a number"),
        ("points=1 points=2", "given twice"),
        ("puan=6", "Did you mean 'points'"),
        ("space=5", "`space` is a length"),
        ("space=500cm", "`space` is a length"),
        ('space="1cm;color:red"', "`space` is a length"),
        ("shuffle=maybe", "true or false"),
        ("tolerance=0.1", "belongs to an answer"),
    ],
)
def test_a_setting_that_cannot_be_read_stops_before_any_cell_runs(notes, settings, said):
    assert_stops(notes(question("Ask.", settings) + cell("1 / 0")), said, line=5)


@pytest.mark.parametrize(
    ("tag", "said"),
    [
        ("7, tolerence=1", "Did you mean 'tolerance'"),
        ("7, tolerance=0,1", "with a point for decimals"),
        ("7, tolerance=-1", "cannot be below 0"),
        ("7, points='many'", "expected a number"),
        ("7, points=1, points=2", "given twice"),
        ("'mean', tolerance=1", "this answer is text"),
        ("0.5 | percent, tolerance=0.5", "write tolerance=0.005"),
        ("''", "the answer is empty"),
        ("'%.2f' | format(1e308 * 10)", "inf"),
    ],
)
def test_an_answer_that_could_not_be_marked_stops(notes, tag, said):
    assert_stops(notes(question(solution(f"{{% answer {tag} %}}"))), said, line=7)


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        (question(PARTS + answered(", points=4", ", points=4", ""), "points=6"), "have 8"),
        (question(PARTS + answered(*[", points=1"] * 3), "points=6"), "have 3"),
        (question(PARTS + answered(", points=4", "", "")), "only some"),
        (question(question("Ask.", "points=1", "b"), "points=2"), "lies in a solution or in"),
        (question(solution(given=".solution points=2")), "belongs to an exercise"),
    ],
)
def test_points_that_do_not_add_up_stop(notes, prose, said):
    assert_stops(notes(prose), said)


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        (question(PARTS + answered("", ""), "points=6"), "the part c has no"),
        (question(PARTS + answered(", points=6", "", ""), "points=6"), "no points are left"),
        (question("Ask.", "points=1") + question(answered(""), name="b"), "count for nothing"),
        (question(solution("{% answer 1.26 | number(1), tolerance=0.01 %}")), "Show more digits"),
    ],
)
def test_marking_that_looks_unwise_is_warned_of(notes, prose, said):
    done = notes(prose)
    assert done.status == 0
    assert said in done.err


@pytest.mark.parametrize(
    ("en", "tr"),
    [
        (question("Ask.", "points=1"), question("Sor.", "points=2")),
        (question("Ask.", "points=1"), question("Sor.")),
        (question("- [x] A\n- [ ] B", "shuffle=false"), question("- [x] A\n- [ ] B")),
        (question(answered(", tolerance=1")), question(answered(", tolerance=2"))),
        (
            question(answered(", points=1", ""), "points=4"),
            question(answered(", points=3", ""), "points=4"),
        ),
    ],
)
def test_both_languages_mark_alike(notes, en, tr):
    assert_stops(notes(en, tr), "Make the two languages agree")


def lettered(letters):
    return solution("\n".join(f"({letter}) {{% answer 'so' %}}" for letter in letters))


@pytest.mark.parametrize(
    ("en", "tr"),
    [
        (solution("{% answer 1 %} of {% answer 2 %}"), solution("{% answer 2 %}, {% answer 1 %}")),
        (lettered("abcde"), lettered("abcçd")),
    ],
)
def test_an_exam_s_number_means_one_answer_in_both_languages(notes, en, tr):
    assert_stops(notes(question(en, "points=5"), question(tr, "points=5")), "is another here")
    assert notes(question(en), question(tr)).status == 0


def test_an_answer_that_is_not_finite_names_its_variants(notes):
    code = cell("#| include: false\nx = float('inf') if variant.id in '24' else 1.0")
    done = notes(code + question(solution("{% answer x %}")), options=["--variants", "4"])
    assert_stops(done, "the value is inf")
    assert "variants 2, 4" in done.err


@pytest.mark.parametrize(("given", "count"), [("", 2), (", points=3", 0)])
def test_a_part_that_says_other_points_than_it_earns_gets_a_warning(editions, given, count):
    answers = solution(f"(a) {{% answer 7{given} %}}\n(b) {{% answer 9 %}}")
    (key,) = editions(
        question(f"(a) One? (3 points)\n(b) [1 pt] Two?\n\n{answers}", "points=4")
    ).key
    assert len(key.warnings) == count
    assert all("is marked out of 2" in warning for warning in key.warnings)
