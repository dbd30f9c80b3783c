"""Moodle's gaps give the marks that the key gives."""

import random
from decimal import Decimal

import pytest

from report.language.formats import Language
from report.language.rounding import half_a_unit
from report.output.moodle.cloze import typed_gap
from report.render.exercise import Answer
from tests.output.moodle.reading import GAP, Gap


def exercise(solution, asked="Find it.", settings="", name="a"):
    return f"::: {{#exr-{name} {settings}}}\n{asked}\n\n::: {{.solution}}\n{solution}\n:::\n:::\n\n"


def choices(*items, settings=""):
    return f"::: {{#exr-c {settings}}}\nWhich?\n\n" + "".join(f"- {i}\n" for i in items) + ":::\n\n"


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("65.42 | number(1)", ["65.4", "65.37", "65.47"], ["65.369", "65.471", "654"]),
        ("-2.5, tolerance=0.1", ["-2.4", "-2.6"], ["2.5", "-2.61"]),
        ("0.1 + 0.2, tolerance=0", ["0.3"], ["0.3001"]),
        ("0.654 | percent", ["65.4", "65.4%", "65.45", "0.654"], ["65.46", "6.54"]),
        ("1.23e-9 | scientific", ["1.23e-9", "0.00000000123"], ["0", "1.24e-9"]),
        ("6.02e23 | scientific", ["6.02e23"], ["6.03e23"]),
        ("2 ** 64", ["18446744073709551616"], ["18446744073709551615"]),
        ("(1 / 3) | number(2), tolerance=0.001", ["0.33", "0.3333"], ["0.331", "0.34"]),
        ("3 | words", ["3"], ["4"]),
    ],
)
def test_a_number_is_right_within_its_tolerance(question, answer, right, wrong):
    gap = question(exercise(f"{{% answer {answer} %}}")).gaps["1"]
    assert [gap.grade(response) for response in right] == [1] * len(right)
    assert [gap.grade(response) for response in wrong] == [0] * len(wrong)


def test_any_number_is_right_at_its_edges_and_wrong_beyond():
    draw, language = random.Random(0), Language("en")
    for _ in range(500):
        value = draw.uniform(-1, 1) * 10 ** draw.randint(-3, 7)
        shown = language.number(value, draw.randint(0, 4))
        tolerance = half_a_unit(shown.rounded)
        written = typed_gap(Answer("", "1", value, shown, tolerance), language).written(1)
        gap, exact = Gap.read(*GAP.fullmatch(written).groups()), Decimal(str(value))
        for side in (tolerance, -tolerance):
            assert gap.grade(f"{exact + side:f}") == 1
            assert gap.grade(f"{exact + side * Decimal('1.1'):f}") == 0


def test_a_point_is_right_in_any_moodle_and_the_sheet_asks_for_it(question):
    asked = question(exercise("{% answer 65.4 %}", "Bulun."), "tr")
    assert asked.gaps["1"].grade("65.4", "tr") == 1
    assert asked.gaps["1"].grade("65.4", "en") == 1
    assert asked.gaps["1"].grade("65,4", "tr") == 1
    assert "Ondalık ayırıcı olarak nokta kullanın" in asked.text.words


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("İzmir", ["izmir", "İZMİR", "İzmir"], ["İzmit"]),
        ("kır", ["KIR", "Kır"], ["kir"]),
        ("IQR", ["iqr", "ıqr"], ["IQ"]),
        ("a*b", ["A*B"], ["ab", "a and b"]),
        ("=%50%~x}#y/]]><b>&", ["=%50%~x}#y/]]><b>&"], ["x"]),
        (r"\}\#\*\ ", ["\\}\\#\\*\\"], ["}#*"]),
    ],
)
def test_a_text_is_matched_as_text_in_any_case(question, text, right, wrong):
    gap = question(exercise(f"{{% answer {text!r} %}}", "Yazın."), "tr").gaps["1"]
    assert [gap.grade(response) for response in right] == [1] * len(right)
    assert [gap.grade(response) for response in wrong] == [0] * len(wrong)


@pytest.mark.parametrize(("short", "long"), [("7", "1234.5678"), ("'no'", "'certainly'")])
def test_a_box_does_not_tell_its_answers_length(question, short, long):
    both = exercise(f"{{% answer {short} %}}") + exercise(f"{{% answer {long} %}}", name="b")
    first, second = (max(gap.choices, key=len) for gap in question(both).gaps.values())
    assert first == second


def test_a_choice_stays_text(question):
    items = (r'[ ] =a ~ b } # / " \\ &', r"[x] %50% $\{\frac{1}{2}\} < x$", "[ ] `{1:SA:=x}`")
    gap = question(choices(*items)).gaps["1"]
    assert gap.kind == "MULTICHOICE_V"
    assert gap.choices == [
        '(a) =a ~ b } # / " \\ &',
        r"(b) %50% \(\lbrace \frac{1}{2}\rbrace < x\)",
        "(c) {1:SA:=x}",
    ]
    assert [gap.grade(letter) for letter in "abc"] == [0, 1, 0]


def test_one_wrong_tick_among_several_loses_all(question):
    gap = question(choices("[x] 2", "[x] 3", "[x] 5", "[ ] 6")).gaps["1"]
    assert gap.grade("a,b,c") == pytest.approx(1)
    assert gap.grade("a,b,c,d") == pytest.approx(0)


def test_each_list_of_choices_gets_its_own_answer(question):
    asked = "- [x] one\n- [ ] two\n\nThen:\n\n(a) Which?\n\n    - [ ] three\n    - [x] four"
    gaps = question(exercise("Plain.", asked)).gaps.values()
    rights = [gap.choices[n] for gap in gaps for n, (share, _) in enumerate(gap.options) if share]
    assert rights == ["(a) one", "(b) four"]


@pytest.mark.parametrize(
    ("first", "second", "weights"),
    [(6, 2, [3, 3, 2]), (3, 1, [3, 3, 2]), (1, 0.25, [2, 2, 1]), (2, 0, [1, 1, 0])],
)
def test_weights_are_whole_and_in_proportion(question, first, second, weights):
    two = exercise("(a) {% answer 1 %}\n(b) {% answer 2 %}", "(a) x\n(b) y", f"points={first}")
    asked = question(two + choices("[x] p", "[ ] q", settings=f"points={second}"))
    assert asked.weights == dict(zip(["1a", "1b", "2"], weights, strict=True))


@pytest.mark.parametrize(
    "solution", ["Because.", "{% answer 0.0003 | pvalue %}", "{% answer 6.6e-34 | scientific %}"]
)
def test_what_moodle_cannot_grade_keeps_its_points_for_the_lecturer(question, solution):
    graded = exercise("{% answer 1 %}", settings="points=1", name="b")
    asked = question(exercise(solution, settings="points=4") + graded)
    gap = asked.gaps["1"]
    assert asked.weights == {"1": 4, "2": 1}
    assert {gap.grade(response) for response in ("0", "x", *gap.choices)} == {0}
    assert "1: [gap] (marked by your lecturer)" in asked.text.words
    assert asked.tags == ["manual grading"]
    assert "Moodle cannot grade 1." in asked.warnings


def test_a_part_with_no_answer_and_no_points_still_has_a_box(question):
    asked = question(exercise("(a) {% answer 1 %}\n(b) Because.", "(a) Find it.\n(b) Why?"))
    assert asked.weights == {"1a": 1, "1b": 0}
    assert "Moodle cannot grade 1b." in asked.warnings


def test_a_sheet_with_no_answers_is_all_the_lecturers(question):
    asked = question(exercise("Because.") + exercise("So.", name="b"))
    assert asked.weights == {"1": 1, "2": 1}
    assert "Moodle cannot grade 1, 2." in asked.warnings


@pytest.mark.parametrize(
    ("prose", "message"),
    [
        ("Only words.", "no published handout has an exercise"),
        (choices("[x] alone"), "only one choice"),
        (
            ':::: {.content-visible when-format="pdf"}\n' + exercise("{% answer 1 %}") + "::::",
            "not on the students' page",
        ),
        (
            exercise("{% answer 1, points=0.000001 %} {% answer 2, points=1 %}"),
            "Give the answers rounder points",
        ),
    ],
)
def test_what_moodle_cannot_ask_is_refused(notes, tmp_path, prose, message):
    done = notes(prose, formats="moodle", options=["--key", "key"])
    assert done.status == 2
    assert message in done.err
    assert not (tmp_path / "key").exists()
