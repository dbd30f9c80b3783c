"""What an exercise's attributes ask for.

::: {#exr-mean points=6 space=5cm shuffle=false}
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from report.prose.syntax.divs import kind_of
from report.prose.syntax.tokens import Attributes
from report.render.room import CENTIMETRES
from report.support.text import quoted

MAX_POINTS = 10_000
MAX_SPACE_CM = 100

# With three decimals, 1.500 could be a thousand and a half.
_DECIMAL = r"[0-9]{1,5}(?:[.,][0-9]{1,2})?"
_LENGTH = re.compile(rf"({_DECIMAL}) ?({'|'.join(CENTIMETRES)})")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_KEYS = ("points", "space", "shuffle")
# Any other key is passed over, as in Pandoc. These would leave an exam without what they ask for.
_MEANT_KEYS = {
    **dict.fromkeys(("point", "pts", "puan", "marks", "mark", "score"), "points"),
    **dict.fromkeys(("spaces", "room", "boşluk", "bosluk"), "space"),
    **dict.fromkeys(("shuffled", "shufle", "suffle", "karıştır"), "shuffle"),
}


@dataclass(frozen=True)
class ExerciseSettings:
    points: Fraction | None = None
    space: str = ""  # as a length of CSS
    shuffles: bool = True


def exercise_settings(given: Attributes) -> ExerciseSettings:
    """Read an exercise's attributes. Raise `ValueError` for one that cannot be read."""
    keys = given.keys
    return ExerciseSettings(
        points=_points(keys["points"]) if "points" in keys else None,
        space=_length(keys["space"]) if "space" in keys else "",
        shuffles=_shuffles(keys.get("shuffle", "true")),
    )


def setting_mistakes(given: Attributes) -> Iterator[str]:
    """Yield a message for each setting of a block that would not do what it says."""
    keys = [key for key, _ in given.pairs]
    if kind_of(given) != "exercise":
        for key in (key for key in _KEYS if key in keys):
            yield f"`{key}` belongs to an exercise, as in ::: {{#exr-name {key}=…}}."
        return
    for key in dict.fromkeys(keys):
        if key in _MEANT_KEYS:
            yield f"the key {quoted(key)} is not read. Did you mean '{_MEANT_KEYS[key]}'?"
        elif key == "tolerance":
            yield "`tolerance` belongs to an answer, as in {% answer mean, tolerance=0.1 %}."
        elif key in _KEYS and keys.count(key) > 1:
            yield f"`{key}` is given twice. Keep one."
    try:
        exercise_settings(given)
    except ValueError as error:
        yield str(error)


def _points(text: str) -> Fraction:
    if not re.fullmatch(_DECIMAL, text) or _number(text) > MAX_POINTS:
        raise ValueError(
            f"`points` is a number up to {MAX_POINTS:,}, such as 6 or 2.5, and not {quoted(text)}."
        )
    return _number(text)


def _length(text: str) -> str:
    length = _LENGTH.fullmatch(text.lower())
    if not length or _number(length[1]) * CENTIMETRES[length[2]] > MAX_SPACE_CM:
        raise ValueError(
            f"`space` is a length up to {MAX_SPACE_CM}cm, such as 5cm or 40mm, "
            f"and not {quoted(text)}."
        )
    return length[1].replace(",", ".") + length[2]


def _shuffles(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise ValueError(f"`shuffle` is true or false, and not {quoted(text)}.")
    return _TRUTHS[text.lower()]


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))
