"""The unseen text that lies over each formula in the PDF, to be found and copied.

Its font has one glyph, a box that is never painted, and a table that gives each code's character.
"""

import io
from collections.abc import Iterable
from functools import cache
from typing import Any

from report.render.maths.outline import EM, Outline
from report.render.pdf.objects import object_at

_RESOURCE = "Formulas"
_NAME = "FRMULA+Formulas"  # as of a subset, so that a joined PDF can tell its parts' fonts apart
_WIDTH, _ASCENT, _DESCENT = 500, 850, -350  # near those of the text around it
# Readers take two like letters that stand closer than a tenth of their size for one in bold.
_LEAST_STEP = 0.2
_MOST_IN_A_BLOCK = 100  # of a character map


class TextLayer:
    """The font for some formulas' texts."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        characters = sorted({character for outline in outlines for character in outline.text})
        self._codes = {character: f"{n:04x}" for n, character in enumerate(characters, start=1)}

    def operators(self, text: str, left: float, baseline: float, width: float, em: float) -> str:
        """Return what writes a text so that it just fills a width. The page's y runs down."""
        if not text:
            return ""
        step = width / len(text)
        size = min(em, step / _LEAST_STEP)
        place = f"{step / (size * _WIDTH / EM):.5f} 0 0 -1 {left:.4f} {baseline:.4f} Tm"
        codes = "".join(self._codes[character] for character in text)
        return f"BT 3 Tr /{_RESOURCE} {size:.4f} Tf {place} <{codes}> Tj ET\n"  # mode 3 is unseen

    def embed(self, pdf: Any) -> None:
        """Add the font to a PDF that WeasyPrint is about to write."""
        import pydyf

        def added(part: Any) -> bytes:
            pdf.add_object(part)
            reference: bytes = part.reference
            return reference

        def stream(data: bytes, **entries: int) -> bytes:
            return added(pydyf.Stream([data], entries, compress=True))

        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": f"/{_NAME}",
            "Flags": 4,  # symbolic
            "FontBBox": pydyf.Array([0, _DESCENT, _WIDTH, _ASCENT]),
            "ItalicAngle": 0,
            "Ascent": _ASCENT,
            "Descent": _DESCENT,
            "CapHeight": _ASCENT,
            "StemV": 80,
            "FontFile2": stream(_font_file(), Length1=len(_font_file())),
        }
        system = {"Registry": pydyf.String("Adobe"), "Ordering": pydyf.String("Identity")}
        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": f"/{_NAME}",
            "CIDSystemInfo": pydyf.Dictionary({**system, "Supplement": 0}),
            "FontDescriptor": added(pydyf.Dictionary(descriptor)),
            "W": pydyf.Array([0, len(self._codes), _WIDTH]),
            "CIDToGIDMap": stream(b"\0\0" + b"\0\1" * len(self._codes)),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": f"/{_NAME}",
            "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([added(pydyf.Dictionary(glyphs))]),
            "ToUnicode": stream(self._character_map().encode()),
        }
        # All pages share one dictionary of fonts.
        page = object_at(pdf, pdf.page_references[0])
        fonts = object_at(pdf, object_at(pdf, page["Resources"])["Font"])
        fonts[_RESOURCE] = added(pydyf.Dictionary(font))

    def _character_map(self) -> str:
        entries = [
            f"<{code}> <{character.encode('utf-16-be').hex()}>"
            for character, code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange",
            "<0000> <ffff>",
            "endcodespacerange",
        ]
        for start in range(0, len(entries), _MOST_IN_A_BLOCK):
            block = entries[start : start + _MOST_IN_A_BLOCK]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines)


@cache
def _font_file() -> bytes:
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    # Chromium's reader marks what it finds by the glyphs' outlines, so the box is not empty.
    pen = TTGlyphPen(None)
    pen.moveTo((0, _DESCENT))
    for corner in ((0, _ASCENT), (_WIDTH, _ASCENT), (_WIDTH, _DESCENT)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "box": pen.glyph()}

    builder = FontBuilder(EM, isTTF=True)
    builder.updateHead(created=0, modified=0)  # or each build would have other bytes
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (_WIDTH, 0)))
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": _RESOURCE, "styleName": "Regular"})
    builder.setupPost()
    builder.save(file := io.BytesIO())
    return file.getvalue()
