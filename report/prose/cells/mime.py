"""From a MIME bundle, live or stored in a notebook, to the form of it that a handout shows."""

import base64
import json
import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import ParseError

from report.handout.cells.bundles import FIGURE, PRINTED, TABLE, Bundle
from report.handout.frames import frame_ends, frame_table
from report.handout.model import Table, require_within_limit
from report.language.formats import Language
from report.prose.cells.outputs import Gap, Html, Markdown, Maths, Output, Picture, Text
from report.prose.read.maths import MAX_FORMULA_CHARACTERS
from report.render.pixels import data_at, require_small_image
from report.render.scripts import without_scripts

_SVG_NAMESPACES = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
}
_BITMAPS = ("image/png", "image/jpeg", "image/gif", "image/webp")
_TERMINAL_CODE = re.compile(
    r"\x1b(?:\[[0-9;:?]*[A-Za-z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([AB0]|[=>78])"
)
# An object's place in memory, which differs in each run. A string is matched only to be kept.
_ADDRESS = re.compile(
    r"""(?P<string>'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")| at 0x[0-9A-Fa-f]{9,16}\b"""
)
_ONLY_A_NAME = re.compile(r"(?:<.*>)?")  # such as <IPython.core.display.HTML object>
_ENVIRONMENTS = r"(?:equation|eqnarray|align(?:ed|at)?|gather|multline|array|cases|.?matrix)\*?"
_ONE_FORMULA = re.compile(
    r"\${1,2}(?P<dollars>(?:[^$\\]|\\.)++)\${1,2}"
    r"|\\\[(?P<brackets>(?:(?!\\\]).)+)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>" + _ENVIRONMENTS + r")\}.*\\end\{(?P=name)\})",
    re.DOTALL,
)
_TABLE_START = re.compile("<table", re.IGNORECASE)
_IMAGE_ADDRESS = re.compile(r'<img [^>]*?src="(data:[^"]*)"')


def bundle_outputs(
    bundle: Bundle, language: Language, salt: str, *, all_rows: bool = False
) -> list[Output]:
    """Return the richest form of a bundle that both the page and the paper can hold.

    `salt` sets a figure's ids apart from the others'. Unless `all_rows` is set, a long DataFrame
    shows only its ends, as in a notebook.
    """
    data = bundle.data
    plain = _without_addresses(data.get("text/plain", ""))
    says_something = not _ONLY_A_NAME.fullmatch(plain)
    if PRINTED in data:
        return [Text(as_on_terminal(data[PRINTED]))]
    if FIGURE in data:
        from report.render.figures import drawing_of

        return [drawing_of(data[FIGURE], language, salt, cropped=True)]
    if TABLE in data:
        return [_table(data[TABLE], language, all_rows)]
    if "text/markdown" in data:
        return [Markdown(data["text/markdown"])]
    if formula := _ONE_FORMULA.fullmatch(data.get("text/latex", "").strip()):
        tex = formula["dollars"] or formula["brackets"] or formula["environment"]
        if len(tex) > MAX_FORMULA_CHARACTERS:
            limit = f"{MAX_FORMULA_CHARACTERS:,} characters"
            raise ValueError(f"the cell's formula is longer than the limit of {limit}")
        return [Maths(tex)]
    if picture := picture_in(bundle):
        require_small_image(picture.name, picture.data)
        return [picture]
    if "text/html" in data:
        return _html(data["text/html"], Text(plain) if says_something else None)
    if "text/latex" in data and not says_something:
        return [Markdown(data["text/latex"])]  # words with formulas among them
    if "application/json" in data:
        return [Text(json.dumps(data["application/json"], indent=2, ensure_ascii=False))]
    if any(not kind.startswith("text/") for kind in data):  # a widget, a script, a PDF
        return [Gap()]
    return [Text(as_on_terminal(plain))]


def as_on_terminal(text: str) -> str:
    """Return the text without colours, and with only the last state of a line that is redrawn."""
    lines = _TERMINAL_CODE.sub("", text).split("\n")
    return "\n".join(map(_redrawn, lines))


def _redrawn(line: str) -> str:
    """Return a line after each `\\r` has gone back to its start, and each `\\b` has rubbed out."""
    if "\r" not in line and "\b" not in line:
        return line
    shown: list[str] = []
    column = 0
    for character in line:
        if character == "\r":
            column = 0
        elif character != "\b":
            shown[column : column + 1] = character
            column += 1
        elif column:
            column -= 1
            del shown[column]
    return "".join(shown)


def _without_addresses(text: str) -> str:
    if " at 0x" not in text:
        return text
    return _ADDRESS.sub(lambda found: found["string"] or "", text)


def _table(table: Any, language: Language, all_rows: bool) -> Table:
    if isinstance(table, Table):
        return table
    return frame_table(table, language) if all_rows else frame_ends(table, language)


def _html(html: str, plain: Text | None) -> list[Output]:
    """Return what a handout can show of the HTML, unless a table or an image is past its limit."""
    from report.prose.cells.html import html_outputs

    # Counted in the text, since parsing a huge table takes minutes.
    for table in _TABLE_START.split(html)[1:]:
        require_within_limit(table.lower().count("<td"))
    outputs = html_outputs(html, plain)
    for cleaned in (output.html for output in outputs if isinstance(output, Html)):
        for address in _IMAGE_ADDRESS.findall(cleaned):
            require_small_image("the cell's image", data_at(address))
    return outputs


def _svg_file(svg: str) -> bytes:
    """Return a cell's drawing as a file of its own, with nothing that could run."""
    # Inside a notebook's page an SVG needs no namespaces, but as an image it does.
    for name, address in _SVG_NAMESPACES.items():
        if f"{name}=" not in svg:
            svg = svg.replace("<svg", f'<svg {name}="{address}"', 1)
    try:
        return without_scripts(svg.lstrip().encode())
    except ParseError as error:
        raise ValueError(f"the cell's drawing is not valid SVG ({error})") from None


def picture_in(bundle: Bundle) -> Picture | None:
    if svg := bundle.data.get("image/svg+xml"):
        return Picture(_svg_file(svg), "the cell's .svg")
    for kind in _BITMAPS:
        if image := bundle.data.get(kind):
            data = _decoded(image) if isinstance(image, str) else image
            return Picture(
                data, "the cell's image", _size(bundle.metadata.get(kind) or bundle.metadata)
            )
    return None


def _decoded(image: str) -> bytes:
    try:
        return base64.b64decode(image + "==")
    except ValueError:
        return b""  # which is then reported as any damaged image is


def _size(metadata: Any) -> str:
    """Return one measure as CSS. A second would distort an image that must shrink."""
    for side in ("width", "height") if isinstance(metadata, Mapping) else ():
        if length := re.fullmatch(r"([0-9.]+)(%|px)?", str(metadata.get(side))):
            return f"{side}:{length[1]}{length[2] or 'px'}"
    return ""
