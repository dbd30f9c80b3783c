"""A sheet that is answered from its printed key gets full marks, and a near miss gets none."""

import csv
import io
import random
from decimal import Decimal
from typing import NamedTuple

import pytest

from report.language.numbers import READ_TWO_WAYS
from tests.support import page_in, text_of

VARIANTS = 3
PARTS = {"tr": "abcç", "en": "abcde"}
WORDS = [{"tr": "ışık", "en": "light"}, {"tr": "İzmir", "en": "Smyrna"}, {"tr": "=x", "en": "+x"}]


class Part(NamedTuple):
    values: list  # one for each variant
    format: str = ""
    tolerance: Decimal | None = None  # of a number


def drawn_part(draw):
    kind = draw.choice(["number", "number", "own", "percent", "scientific", "words", "text"])
    decimals, sign = draw.randint(0, 4), draw.choice([1, 1, -1])

    def numbers(least, most, exponent):
        # Ending in 5, they often lie just between two that could be printed.
        return [
            sign * Decimal(draw.randint(least, most) * 5).scaleb(exponent) for _ in range(VARIANTS)
        ]

    half = Decimal(5).scaleb(-decimals - 1)
    if kind == "number":
        return Part(
            numbers(1, 10 ** draw.randint(2, 8), -decimals - 1), f"| number({decimals})", half
        )
    if kind == "own":
        own = half * draw.randint(2, 40)
        return Part(
            numbers(1, 10**5, -decimals - 2), f"| number({decimals}), tolerance={own:f}", own
        )
    if kind == "percent":
        return Part(numbers(2000, 19999, -5), "| percent(1)", Decimal("0.0005"))
    if kind == "scientific":
        return Part(numbers(200, 1900, -9), "| scientific(2)", Decimal("5e-9"))
    if kind == "words":
        return Part(
            [Decimal(draw.randrange(10)) for _ in range(VARIANTS)], "| words", Decimal("0.5")
        )
    return Part(draw.choices(WORDS, k=VARIANTS))


def letters(parts, language):
    """Return the parts' letters. With (ç) and (d) both, (d) would mean another in each language."""
    return (PARTS[language] if len(parts) < 5 else PARTS["en"])[: len(parts)]


def exercise(number, points, parts, language):
    """Return an exercise with these parts, or else with the choices that `parts` ticks."""
    if isinstance(parts, str):
        body = "".join(f"- [{tick}] Choice {n}\n" for n, tick in enumerate(parts))
    else:
        asked = solved = ""
        for letter, part in zip(letters(parts, language), parts, strict=True):
            values = [float(own) if part.tolerance else own for own in part.values]
            asked += f"({letter}) Find it.\n"
            solved += f"({letter}) {{% answer {values}[(variant.id | int) - 1] {part.format} %}}\n"
        body = f"{asked}\n::: {{.solution}}\n{solved}:::\n"
    return f"::: {{#exr-n{number} points={points}}}\nSheet {{{{ variant.seed }}}}.\n\n{body}:::\n\n"


def printed_answers(variant, language):
    """Yield the answers as a sheet's key prints them: in its solutions, and by its ticks."""
    for box in page_in(f"key/{variant}").select(f"section[lang={language}] .exercise"):
        if ticked := box.select(".choice.right .letter"):
            yield ", ".join(map(text_of, ticked))
        yield from (text_of(item) for item in box.select(".solution li"))


def with_one_reading(text, language):
    """Write `1.234` as its reader means it. As it stands, it is left to the lecturer."""
    if "×" in text or not (number := READ_TWO_WAYS.search(text)):
        return text
    thousands = "." if language == "tr" else ","
    plain = number[0].replace(thousands, "") if thousands in number[0] else f"{number[0]}0"
    return text.replace(number[0], plain)


def responses(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([["id", *header], *([n, *row] for n, row in enumerate(rows, 1))])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(3))
def test_generated_exam(notes, marks, seed):
    draw = random.Random(seed)
    questions = [[drawn_part(draw) for _ in range(draw.randint(2, 5))] for _ in range(6)]
    questions += ["x  ", "x x  "]
    draw.shuffle(questions)
    points = [draw.randint(1, 20) for _ in questions]
    prose = {
        language: "".join(
            exercise(n, points[n], parts, language) for n, parts in enumerate(questions)
        )
        for language in PARTS
    }
    done = notes(**prose, options=["--key", "key", "--variants", VARIANTS, "--seed", seed])
    assert done.status == 0, done.err
    parts = {}
    for number, own in enumerate(questions, 1):
        if isinstance(own, str):
            parts[str(number)] = Part([])
        else:
            parts |= {f"{number}{letters(own, 'tr')[n]}": part for n, part in enumerate(own)}

    for language in PARTS:
        rows = [
            [with_one_reading(text, language) for text in printed_answers(variant, language)]
            for variant in range(1, VARIANTS + 1)
        ]
        totals = [row["total"] for row in marks(responses(parts, rows)).values()]
        assert totals == [str(sum(points))] * VARIANTS

    def marks_at(distance):
        """Return the marks of the numbers, answered so many tolerances from their values."""
        rows = [
            [
                f"{part.values[n] + distance * part.tolerance:.20f}" if part.tolerance else ""
                for part in parts.values()
            ]
            for n in range(VARIANTS)
        ]
        if draw.random() < 0.5:
            rows = [[text.replace(".", ",") for text in row] for row in rows]
        found = marks(responses(parts, rows)).values()
        return {row[number] for row in found for number, part in parts.items() if part.tolerance}

    for side in (1, -1):
        assert marks_at(side).isdisjoint({"0", ""})
        assert marks_at(side * Decimal("1.000001")) == {"0"}
