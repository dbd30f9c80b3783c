"""LaTeX's colours."""

import re

from report.render.maths.scanner import Scanner, TexError


def take_colour(command: str, scanner: Scanner) -> str:
    """Take a colour in any of LaTeX's usual forms, and return it as SVG knows it."""
    from PIL.ImageColor import colormap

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
