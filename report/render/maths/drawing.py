"""From a formula's TeX to its outline."""

import re
from functools import lru_cache
from html import escape

from report.render.maths import workarounds
from report.render.maths.blanks import with_phantoms
from report.render.maths.borrowed import Borrowed
from report.render.maths.cuts import cuttings
from report.render.maths.engine import Shape, speech_of, typeset
from report.render.maths.outline import EM, Box, Outline, Part
from report.render.maths.scanner import TexError, require_balance
from report.render.maths.text import plain_text

MAX_FORMULA_EMS = 300

_COLOURS = ("fill", "stroke")  # all other attributes hold numbers or ids
# What a message blames, where that can be looked up in the author's own lines.
_CULPRIT = re.compile(r"command: (\\[A-Za-z]+)|font has no '(.)'")
# Less than a thousandth of an em cannot be seen, but a scale such as 0.7 needs its decimals.
_FINE_DECIMALS = re.compile(r"\.(?<=[0-9]{2}\.)[0-9]+")


@lru_cache(maxsize=4096)
def draw_formula(tex: str, language: str, display: bool) -> Outline:
    """Draw a formula, with its speech in the language. Raise `TexError` if it cannot be drawn."""
    require_balance(tex)
    try:
        borrowed = Borrowed(with_phantoms(tex))
        seen = borrowed.tex
        drawing = workarounds.for_drawing(seen, language)
        # Always drawn as English: as Turkish, mathra would turn a typed point into a comma.
        drawn = typeset(drawing.tex, "en", display)
        spoken_tex = drawing.tex
        if not drawing.is_for_speech_too:
            spoken_tex = workarounds.for_speech(seen, language)
        if spoken_tex == drawing.tex and language == "en":
            speech = drawn.speech
        else:
            speech = speech_of(spoken_tex, language)
    except TexError as error:
        raise TexError(str(error), _row_of(error, tex), error.remedy) from None

    if max(drawn.box.width, drawn.box.height) > MAX_FORMULA_EMS * EM:
        message = f"it is larger than the limit of {MAX_FORMULA_EMS} em"
        raise TexError(message, remedy="Break it into lines.")
    left, top, width, height = map(round, drawn.box)
    text = plain_text(drawn.tree, drawn.text)
    blank = "boşluk" if language == "tr" else "blank"  # as a line to write on is
    is_blank = not drawn.glyphs
    parts = []
    for cutting in cuttings(drawing, drawn, text, display):
        start, end = round(cutting.left), round(cutting.right)
        box = Box(start, top, max(end - start, 1), height)
        shapes = borrowed.exchanged(cutting.shapes, drawn.glyphs)
        parts.append(Part(box, _markup(shapes), borrowed.as_typed(cutting.text)))
    shapes = borrowed.exchanged(drawing.finished(drawn.shapes, drawn.glyphs), drawn.glyphs)
    return Outline(
        speech=blank if is_blank else borrowed.as_typed(speech or text or blank),
        text="" if is_blank else borrowed.as_typed(text),
        box=Box(left, top, max(width, 1), max(height, 1)),
        shapes=_markup(shapes),
        glyphs=drawn.glyphs,
        parts=tuple(parts),
    )


def _row_of(error: TexError, tex: str) -> int:
    """Return the row of a mistake. Inside an argument, mathra counts from the argument's start."""
    if culprit := _CULPRIT.search(str(error)):
        pattern = re.escape(culprit[1]) + "(?![A-Za-z])" if culprit[1] else re.escape(culprit[2])
        if found := re.search(pattern, tex):
            return tex.count("\n", 0, found.start())
    return min(error.row, tex.count("\n"))


def _markup(shapes: list[Shape]) -> str:
    """Write the shapes as short SVG. A course has so many that only colours are escaped."""
    elements = []
    for shape in shapes:
        # A PDF reader would draw a rectangle without width, such as a strut, as a hairline.
        if shape.name == "rect" and not (shape.measure("width") and shape.measure("height")):
            continue
        attributes = [
            f' {name}="{escape(value) if name in _COLOURS else value}"'
            for name, value in shape.attributes.items()
            if value != "0" or shape.name != "use"
        ]
        elements.append(f"<{shape.name}{''.join(attributes)}/>")
    return _FINE_DECIMALS.sub("", "".join(elements))
