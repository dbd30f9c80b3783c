"""LaTeX's colours."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from report.render.maths.scanner import Scanner, TexError

_MIXTURE = re.compile(r"[A-Za-z]+![0-9]+(?:![A-Za-z]+![0-9]+)*(?:![A-Za-z]+)?")


def take_colour(command: str, scanner: Scanner) -> str:
    """Take a colour in any of LaTeX's usual forms, and return it as SVG knows it."""
    model = scanner.option().strip("[] \n")
    colour = scanner.argument(command).strip()
    if model == "HTML" or re.fullmatch("[0-9A-Fa-f]{6}", colour):  # KaTeX needs no #
        colour = f"#{colour}"
    elif model in ("rgb", "RGB", "gray") and re.fullmatch(r"(?:\s*[0-9]*\.?[0-9]+\s*,?)+", colour):
        levels = [float(level) for level in re.findall(r"[0-9]*\.?[0-9]+", colour)]
        if model == "gray":
            levels *= 3
        full = 255 if model == "RGB" else 1
        colour = "#" + "".join(f"{round(255 * level / full):02x}" for level in levels)
    return _mixed(colour) if _MIXTURE.fullmatch(colour) else _named(colour)


def _mixed(mixture: str) -> str:
    """Return xcolor's `red!30!blue`, which is 30% red. With no last colour, the rest is white."""
    first, *steps = mixture.split("!")
    levels: Sequence[float] = levels_of(_named(first))
    for percent, other in zip_longest(steps[::2], steps[1::2], fillvalue="white"):
        share = min(float(percent), 100) / 100
        pairs = zip(levels, levels_of(_named(other)), strict=True)
        levels = [share * own + (1 - share) * added for own, added in pairs]
    return "#" + "".join(f"{round(level):02x}" for level in levels)


def _named(colour: str) -> str:
    from PIL.ImageColor import colormap

    # Of a name such as BrickRed, the last word tells the hue.
    for name in (colour, *re.findall(r"[A-Z][a-z]+\Z", colour)):
        if name.lower() in colormap or re.fullmatch("#(?:[0-9A-Fa-f]{3}){1,2}", name):
            return name
    raise TexError(
        f'the colour "{colour}" is not known', remedy="Give its code, as in [HTML]{B22222}."
    )


def levels_of(colour: str) -> tuple[int, int, int]:
    """Return the red, green and blue of a colour that `take_colour` gave."""
    from PIL.ImageColor import getrgb

    red, green, blue, *_ = getrgb(colour)
    return red, green, blue
