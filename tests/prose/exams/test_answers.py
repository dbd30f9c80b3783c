"""Each answer is filed under its own exercise and part, and a spoilt one is warned of."""

import pytest

from report.handout.folder import Folder
from report.handout.model import Handout
from report.prose.editions import write_editions
from tests.prose.withholding import assert_stops, exercise, solution
from tests.support import cell, write

A = "{% answer 7 %}"
TWO = exercise(name="one") + exercise(name="two")


@pytest.fixture
def filed(tmp_path):
    def run(prose):
        folder = Folder(write(tmp_path / "en.md", f"# Title\n\n{prose}"))
        (key,) = write_editions(folder, Handout(), ["en"], with_key=True).key
        return " ".join(f"{e.name}:{answer.part}" for e in key.exercises for answer in e.answers)

    return run


@pytest.mark.parametrize(
    ("body", "parts"),
    [
        (solution(A), [""]),
        (solution(f"(a) {A}\n(b) {A}"), ["a", "b"]),
        (solution(f"a. So.\nb. {A}"), ["b"]),
        (solution(f"1. {A}\n1. {A}"), ["1", "2"]),
        (solution(f"1. Add.\n2. Divide: {A}"), [""]),
        (solution(f"(a) {A} (b) {A}, (c) {A}"), ["a", "b", "c"]),
        (solution(f"**(a)** {A}\n\n**(b)** By (a), {A}"), ["a", "b"]),
        (solution(f"(a) As in (b), f(b) is {A}\n(b) {A}"), ["a", "b"]),
        (solution(f"(a) {A} and {A}\n(b) {A}"), ["a.1", "a.2", "b"]),
        (solution(f"(a) So:\n    (i) {A}\n    (ii) {A}\n(b) {A}"), ["a.i", "a.ii", "b"]),
        (solution(f"{A} and {A}"), ["1", "2"]),
        (solution(f"{A} and {A}\n\n1. {A}"), ["2", "3", "1"]),
        (solution(f"### Part a\n{A}\n\n### Part b\n{A}"), ["a", "b"]),
        (
            "".join(f"({p}) Ask.\n\n    ::: solution\n    {A}\n    :::\n\n" for p in "ab"),
            ["a", "b"],
        ),
        (f"(a) Ask.\n\n{solution(A)}(b) Ask.\n\n{solution(A)}", ["a", "b"]),
    ],
)
def test_answers_get_their_parts(filed, body, parts):
    assert filed(exercise(f"Ask.\n\n{body}")) == " ".join(f"exr-a:{part}" for part in parts)


@pytest.mark.parametrize(
    ("prose", "rows"),
    [
        (TWO + solution(A, "#sol-one") + solution(A, "#sol-two"), "exr-one: exr-two:"),
        (TWO + solution(A, "#sol-one-b"), "exr-one:"),
        (TWO + solution(A, '.callout-tip title="Solution to @exr-one"'), "exr-one:"),
        (exercise(name="mean") + solution(A, "#sol-1"), "exr-mean:"),
        (exercise() + cell("x = 1  # SOLUTION") + solution(A), "exr-a:"),
        (f"1. ::: exercise\n   Ask.\n\n   ::: solution\n   {A}\n   :::\n   :::", "1:"),
    ],
)
def test_answers_get_their_exercises(filed, prose, rows):
    assert filed(prose) == rows


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        (TWO + solution(A, "#sol-onee"), "Did you mean 'sol-one'"),
        (TWO + solution("So.", "#sol-oen"), "Did you mean 'sol-one'"),
        (TWO + solution(A, "#sol-first"), "exr-one, on line 5, or to exr-two, on line 9"),
        (TWO + solution(A) * 2, "exr-one, on line 5, or to exr-two, on line 9"),
        (TWO + solution() * 2, "may belong to"),
        (TWO + solution(A, '.callout-tip title="Answer 1"'), "may belong to"),
        (exercise() + solution(A) * 2, "a second solution"),
        (exercise() + exercise(solution(A, "#sol-a"), "b"), "may belong to"),
    ],
)
def test_a_solution_with_two_exercises_stops(notes, prose, said):
    assert_stops(notes(prose), said)


DATA = cell(
    "marks = [152, 161, 178, 163, 171, 155, 190]\nm = sum(marks) / 7\nn = 7", include="false"
)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (cell("m"), "m | number(2)"),
        (cell("print(f'Mean: {m:.1f}')"), "m | number(1)"),
        (cell("import pandas\npandas.DataFrame({'a': marks}).describe()"), "m | number(1)"),
        (cell("max(marks) - min(marks)"), "38"),
        ("Is it {{ m | number(2) }}?", "m | number(1)"),
        ("Show that $\\bar x = 167.14$.", "m | number(2)"),
        ("Count the {{ n }} marks.", "n"),
        (cell("print(n)"), "n"),
        (cell("word = 'median'\nword"), "word"),
        (cell("m / 1e12"), "(m / 1e12) | scientific"),
        ("Is it 14.3%?", "(1 / n) | percent"),
    ],
)
def test_an_answer_that_the_students_can_read_is_warned_of(notes, question, answer):
    done = notes(DATA + exercise(f"{question}\n\n" + solution(f"{{% answer {answer} %}}")))
    assert done.status == 0
    assert done.err.count("can read") == 1
    assert "h/en.md:12: the students can read the answer" in done.err
    assert f"withheld at h/en.md:{15 + question.count(chr(10))}." in done.err


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Find the largest of {{ marks | listed }}.", "marks | max"),
        (cell("marks"), "marks | max"),
        (cell("import pandas\npandas.DataFrame({'a': marks})"), "marks | max"),
        ("Take 7 from 14, in 2 steps.", "7"),
        ("The mean is about {{ m | number(0) }}; give two places.", "m | number(2)"),
        ("- [ ] {{ m | number(2) }}\n- [ ] 150", "m | number(2)"),
        (cell("m", include="false"), "m | number(2)"),
    ],
)
def test_data_and_chance_are_not_warned_of(notes, question, answer):
    prose = DATA + exercise(f"{question}\n\n" + solution(f"{{% answer {answer} %}}"))
    assert notes(prose).err == ""


@pytest.mark.parametrize(
    ("code", "question", "answer", "warns"),
    [
        ("x = variant.random.uniform(1, 2)", "{{ x | number(1) }}", "100 * x", True),
        ("x = 1.1507\ny = 100 * x", "$\\val{x | number(1)}$", "y | number(1)", True),
        ("d = {'x': 1.1507}\nd['y'] = d['x'] * 100", "{{ d.x | number(1) }}", "d.y", True),
        ("x = [1.1507, 2.5]", "{{ x[0] | number(1) }}", "x | sum", True),
        ("x = round(variant.random.uniform(1, 2), 1)", "{{ x | number(1) }}", "100 * x", False),
        ("x = 1.1507", "{{ x | number(1) }}", "100 * (x | round(1))", False),
        ("x = 1.1507\ny = round(x, 1) * 100", "{{ x | number(1) }}", "y", False),
        ("x = 1.1507", "{{ x | number(1) }}, or {{ x }}", "100 * x", False),
        ("x, y = 1.1507, 3.3", "{{ x | number(1) }}", "100 * y", False),
        ("x = 1.1507", "{{ x | number(3) }}", "(10 * x) | number(0)", False),
    ],
)
def test_an_answer_that_rests_on_unprinted_digits_is_warned_of(
    notes, code, question, answer, warns
):
    prose = exercise(f"Take {question}.\n\n" + solution(f"{{% answer {answer} %}}"))
    done = notes(cell(code, include="false") + prose)
    assert done.status == 0
    assert ("Round it where it is drawn" in done.err) == warns
    assert done.err.count("warning") == warns


def test_a_draw_in_handout_py_is_followed_also_above_the_exercise(notes):
    values = "values={'length': x, 'area': x * x}"
    code = f"def handout(variant):\n    x = variant.random.uniform(1, 2)\n    return H({values})"
    write("h/handout.py", f"from olcut import Handout as H\n{code}")
    done = notes(
        "A side is {{ length | number(1) }}.\n\n" + exercise(solution("{% answer area %}"))
    )
    assert "h/en.md:5: " in done.err
    assert "the answer at h/en.md:9 rests on the unrounded value" in done.err
