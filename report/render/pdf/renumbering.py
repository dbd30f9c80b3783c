"""Writing other page numbers into a finished PDF, in place of those that it was laid out with."""

import io
import re
import zlib
from collections.abc import Mapping
from functools import cache
from string import digits
from typing import NamedTuple

import pikepdf

from report.render.fonts import FIGURE_FILES
from report.render.pdf.pagination import PrintedNumber

_RESOURCE = "/PageNumbers"
_NAME = "/NUMBER+Fira-Sans"  # the face that the style sheet gives page numbers
# WeasyPrint writes an operator a line, and marks no text inside other marked text.
_MARKED_TEXT = re.compile(
    rb"^/\w+\n<</MCID (?P<mark>[0-9]+)>>\nBDC\n(?P<operators>.*?)^EMC$", re.MULTILINE | re.DOTALL
)
_SHOWN_TEXT = re.compile(rb"^.* T[Jj]\n", re.MULTILINE)


class _Digits(NamedTuple):
    """A font that has nothing else. Lengths are in thousandths of an em."""

    file: bytes
    widths: list[int]
    box: list[int]
    ascent: int
    descent: int


def add_digits_font(pdf: pikepdf.Pdf) -> pikepdf.Object:
    """Return a font for `rewrite_numbers`. A part's own has only the digits that it printed."""
    font, name = _digits(), pikepdf.Name
    descriptor = pikepdf.Dictionary(
        Type=name.FontDescriptor,
        FontName=name(_NAME),
        Flags=32,  # not symbolic
        FontBBox=font.box,
        ItalicAngle=0,
        Ascent=font.ascent,
        Descent=font.descent,
        CapHeight=font.ascent,
        StemV=80,
        FontFile2=pdf.make_stream(font.file, Length1=len(font.file)),
    )
    described = pikepdf.Dictionary(
        Type=name.Font,
        Subtype=name.TrueType,
        BaseFont=name(_NAME),
        Encoding=name.WinAnsiEncoding,
        FirstChar=ord(digits[0]),
        LastChar=ord(digits[-1]),
        Widths=font.widths,
        FontDescriptor=pdf.make_indirect(descriptor),
    )
    return pdf.make_indirect(described)


def rewrite_numbers(
    page: pikepdf.Page,
    numbers: Mapping[PrintedNumber, int],
    erased: list[int],
    font: pikepdf.Object,
) -> None:
    """Print new numbers in place of a page's old ones, and take out the text that is `erased`."""
    new_text = {old.mark: _operators(old, str(new)) for old, new in numbers.items()}

    def rewritten(text: re.Match[bytes]) -> bytes:
        mark = int(text["mark"])
        if mark not in new_text and mark not in erased:
            return text[0]
        # The text that follows may rely on the font and the colour that are set here.
        settings = _SHOWN_TEXT.sub(b"", text["operators"])
        if mark in erased:
            return b"/Artifact\nBMC\n" + settings + b"EMC"
        opening = text.string[text.start() : text.start("operators")]
        return opening + settings + new_text[mark] + b"EMC"

    page.Resources.Font[_RESOURCE] = font
    content = _MARKED_TEXT.sub(rewritten, page.Contents.read_bytes())
    # Packed at once, since a whole book's pages wait in memory.
    page.Contents.write(zlib.compress(content), filter=pikepdf.Name.FlateDecode)


def _operators(old: PrintedNumber, number: str) -> bytes:
    width = sum(_digits().widths[int(digit)] for digit in number) * old.size / 1000
    left = old.x - width if old.address else old.x - width / 2
    place = f"1 0 0 -1 {left:.4f} {old.baseline:.4f} Tm"
    return f"q\nBT\n{place}\n{_RESOURCE} {old.size:.4f} Tf\n({number}) Tj\nET\nQ\n".encode()


@cache
def _digits() -> _Digits:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    with TTFont(FIGURE_FILES[0], recalcTimestamp=False) as font:
        options = subset.Options(hinting=False)
        # Cutting down the tables for ligatures and kerning would take most of the time.
        options.drop_tables += ["GDEF", "GPOS", "GSUB"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=digits)
        subsetter.subset(font)
        font.save(file := io.BytesIO())
        head, lines, glyphs = font["head"], font["hhea"], font.getBestCmap()

        def scaled(*lengths: int) -> list[int]:
            return [round(length * 1000 / head.unitsPerEm) for length in lengths]

        widths = scaled(*(font["hmtx"][glyphs[ord(digit)]][0] for digit in digits))
        box = scaled(head.xMin, head.yMin, head.xMax, head.yMax)
        return _Digits(file.getvalue(), widths, box, *scaled(lines.ascent, lines.descent))
