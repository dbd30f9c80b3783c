"""Writing other short texts into a finished PDF, in place of those that it was laid out with."""

import io
import re
import zlib
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pikepdf

from report.render.fonts import FIGURE_FILES

_ENCODING = "cp1252"  # which a PDF calls WinAnsiEncoding
# WeasyPrint writes an operator a line, and marks no text inside other marked text.
_MARKED_TEXT = re.compile(
    rb"^/\w+\n<</MCID (?P<mark>[0-9]+)>>\nBDC\n(?P<operators>.*?)^EMC$", re.MULTILINE | re.DOTALL
)
_SHOWN_TEXT = re.compile(rb"^.* T[Jj]\n", re.MULTILINE)


class NewText(NamedTuple):
    """Lengths are in pixels."""

    text: str
    left: float
    baseline: float
    size: float


class _Subset(NamedTuple):
    """Lengths are in thousandths of an em."""

    file: bytes
    widths: dict[str, int]
    box: list[int]
    ascent: int
    descent: int


@dataclass(frozen=True)
class SmallFont:
    """Some letters of the face at a page's foot. A part's own font has only those it printed."""

    tag: str  # six capitals, which begin the name of a subset
    letters: str

    def width_of(self, text: str) -> float:
        """Return a text's width in ems."""
        return sum(self._subset.widths[letter] for letter in text) / 1000

    def added_to(self, pdf: pikepdf.Pdf) -> pikepdf.Object:
        """Return the font as a part of this PDF, for `rewrite_texts`."""
        font, name = self._subset, pikepdf.Name
        font_name = name(f"/{self.tag}+Fira-Sans")
        descriptor = pikepdf.Dictionary(
            Type=name.FontDescriptor,
            FontName=font_name,
            Flags=32,  # not symbolic
            FontBBox=font.box,
            ItalicAngle=0,
            Ascent=font.ascent,
            Descent=font.descent,
            CapHeight=font.ascent,
            StemV=80,
            FontFile2=pdf.make_stream(
                zlib.compress(font.file), Filter=name.FlateDecode, Length1=len(font.file)
            ),
        )
        widths = {letter.encode(_ENCODING)[0]: width for letter, width in font.widths.items()}
        described = pikepdf.Dictionary(
            Type=name.Font,
            Subtype=name.TrueType,
            BaseFont=font_name,
            Encoding=name.WinAnsiEncoding,
            FirstChar=min(widths),
            LastChar=max(widths),
            Widths=[widths.get(code, 0) for code in range(min(widths), max(widths) + 1)],
            FontDescriptor=pdf.make_indirect(descriptor),
        )
        return pdf.make_indirect(described)

    @cached_property
    def _subset(self) -> _Subset:
        from fontTools import subset
        from fontTools.ttLib import TTFont

        with TTFont(FIGURE_FILES[0], recalcTimestamp=False) as font:
            options = subset.Options(hinting=False)
            # Cutting down the tables for ligatures and kerning would take most of the time.
            options.drop_tables += ["GDEF", "GPOS", "GSUB"]
            subsetter = subset.Subsetter(options)
            subsetter.populate(text=self.letters)
            subsetter.subset(font)
            font.save(file := io.BytesIO())
            head, lines, glyphs = font["head"], font["hhea"], font.getBestCmap()

            def scaled(*lengths: int) -> list[int]:
                return [round(length * 1000 / head.unitsPerEm) for length in lengths]

            advances = scaled(*(font["hmtx"][glyphs[ord(letter)]][0] for letter in self.letters))
            widths = dict(zip(self.letters, advances, strict=True))
            box = scaled(head.xMin, head.yMin, head.xMax, head.yMax)
            return _Subset(file.getvalue(), widths, box, *scaled(lines.ascent, lines.descent))


def rewrite_texts(
    page: pikepdf.Page,
    texts: Mapping[int, NewText],
    font: pikepdf.Object,
    erased: Container[int] = (),
) -> None:
    """Print new texts in place of those with these MCIDs, and take out those that are `erased`."""
    resource = str(font.BaseFont).partition("+")[0]

    def rewritten(text: re.Match[bytes]) -> bytes:
        mark = int(text["mark"])
        if mark not in texts and mark not in erased:
            return text[0]
        # The text that follows may rely on the font and the colour that are set here.
        settings = _SHOWN_TEXT.sub(b"", text["operators"])
        if mark in erased:
            return b"/Artifact\nBMC\n" + settings + b"EMC"
        opening = text.string[text.start() : text.start("operators")]
        return opening + settings + _operators(texts[mark], resource) + b"EMC"

    page.Resources.Font[resource] = font
    content = _MARKED_TEXT.sub(rewritten, page.Contents.read_bytes())
    page.Contents.write(zlib.compress(content), filter=pikepdf.Name.FlateDecode)


def _operators(new: NewText, font: str) -> bytes:
    place = f"1 0 0 -1 {new.left:.4f} {new.baseline:.4f} Tm"
    shown = new.text.encode(_ENCODING).hex()
    return f"q\nBT\n{place}\n{font} {new.size:.4f} Tf\n<{shown}> Tj\nET\nQ\n".encode()
