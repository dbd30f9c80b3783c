"""A student's rounding in the prose's formats, and Python's in scores."""

import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

from report import Language
from report.scoring.present.cells import count_cell, score_cell
from tests.support import page_in, text_of

ENGLISH = Language("en")


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("2.675 | number(2)", "2.68"),
        ("62.5 | number(0)", "63"),
        ("(-2.5) | number(0)", "−3"),
        ("(-0.004) | number(2)", "0.00"),
        ("0.575 | percent(0)", "58%"),
        ("0.00125 | percent(2)", "0.13%"),
        ("(0.575 * 100) | number(0)", "58"),
        ("(108.35 - 100) | number(1)", "8.4"),
        ("2.674999999 | number(2)", "2.67"),
        ("0.03125", "0.0313"),
        ("0.12995", "0.13"),
        ("[0.03125, 1] | listed", "0.0313 and 1"),
        ("0.0625 | pvalue", "0.063"),
        ("0.0495 | pvalue", "0.0495"),
        ("0.0002675 | scientific", "2.68 × 10⁻⁴"),
        ("2500 | scientific(0)", "3 × 10³"),
        ("9.995 | scientific(2)", "1.00 × 10¹"),
        ("0 | scientific", "0 × 10⁰"),
        ("2.675 | round(2)", "2.68"),
        ("2.5 | round | int", "3"),
        ("250 | round(-2)", "300"),
        ("2.679 | round(2, 'floor')", "2.67"),
        ("0.03125 | score", "0.0312"),
        ("0.03125 | signed", "+0.0312"),
        ("2.675 | score(2)", "2.67"),
    ],
)
def test_the_prose_rounds_halves_away_from_zero_except_in_scores(handout, expression, shown):
    assert handout(f"{{{{ {expression} }}}}").err == ""
    assert text_of(*page_in().select("main p")) == shown


@pytest.mark.parametrize("kind", [float, Decimal, Fraction, np.float64, np.float32])
def test_every_type_of_number_is_rounded_as_it_is_written(kind):
    assert ENGLISH.number(kind("2.665"), 2) == "2.67"
    assert ENGLISH.number(kind("-2.675"), 2) == "−2.68"
    assert ENGLISH.percent(kind("0.565"), 0) == "57%"


def test_arithmetic_in_floats_rounds_as_exact_arithmetic_does():
    rng = random.Random(1)
    for _ in range(3000):
        a, b = (Decimal(rng.randrange(1, 200_000)) / 1000 for _ in range(2))
        x, y = float(a), float(b)
        for exact, computed in (
            (a - b, x - y),
            ((a + b) / 2, (x + y) / 2),
            (a * 15, x * 15),
            (a / 4, x / 4),
        ):
            right = exact.quantize(Decimal("0.01"), ROUND_HALF_UP)
            assert ENGLISH.number(computed, 2) == ENGLISH.number(right, 2)


def test_a_score_has_the_digits_that_python_prints():
    for numerator in range(1, 4000):
        score = numerator / 20_000
        assert ENGLISH.score(score) == f"{score:.4f}"


def test_the_scorers_tables_keep_pythons_rounding():
    assert score_cell([1 / 32], ENGLISH).value == "0.0312"
    assert count_cell([1, 0, 0, 0], ENGLISH).value == "0.2"


def test_a_long_number_keeps_all_its_digits():
    assert ENGLISH.percent(10**30 + 1, 0) == f"{(10**30 + 1) * 100:,}%"
    assert ENGLISH.number(0.1 + 0.2, 17) == "0.30000000000000004"


def test_a_negative_number_of_decimals_is_refused(handout):
    assert "en.md:3: the number of decimals must be 0" in handout("{{ 5 | number(-1) }}").err
