"""TeX to outlines, through mathra, with its known faults mended."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from xml.etree import ElementTree

from markupsafe import Markup

from report.support.resources import data_uri

MAX_FORMULA_EMS = 300

_LEAST_SCALE = 0.75
_SVG = "{http://www.w3.org/2000/svg}"
_AXIS, _RULE = 258, 40  # in thousandths of an em, as all of mathra's measures are
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_SPACED_OPERATOR = re.compile(r"\\operatorname(\*?)\s*\{([^{}]*(?:\\[,;: ]|~)[^{}]*)\}")
_TEXT_STYLES = {
    "textbf": "BOLD",
    "textit": "ITALIC",
    "emph": "ITALIC",
    "texttt": "MONOSPACE",
    "textsf": "SANS-SERIF",
}
_STYLED_TEXT = re.compile(rf"\\({'|'.join(_TEXT_STYLES)})\s*{_GROUP}")
_BLACKBOARD_DIGIT = re.compile(r"\\math(?:bbm?|ds)\s*(?:\{\s*([0-9])\s*\}|([0-9]))")
_SMASH = re.compile(r"\\smash(?![A-Za-z])\s*(?:\[[tb]*\])?")
_BACKSLASH_AT_END = re.compile(r"(?<!\\)((?:\\\\)*\\)(?=\n|\Z)")
_RULED_ARRAY = re.compile(r"\\begin\{array\}\s*\{[^}]*\|")
_DECIMAL_COMMA = re.compile(r"(?<![0-9,])([0-9]+),(?=[0-9]+(?!,?[0-9]))")
_BRACED_COMMA = re.compile(r"(?<=[0-9])\{,\}(?=[0-9])")
_GRID_PIECE = re.compile(r"\\(?:begin|end)\s*\{([^{}]*)\}|\\\\(?:\[[^\]]*\])?|\\.|[{}&]", re.DOTALL)
_TIGHT_GRID = re.compile(r"(?:[pbBvV]?matrix|array|[dr]*cases)\*?")
_TALL, _ROW_GAP = 1100, 200  # a line of plain text is lower; the room above and below what is not
# mathra has these only upright. Unicode has them in this order in each style.
_VARIANTS = dict(
    zip(("epsilon", "vartheta", "varkappa", "phi", "varrho", "varpi"), "ϵϑϰϕϱϖ", strict=True)
)
_UPRIGHT, _ITALIC, _BOLD = "".join(_VARIANTS.values()), "𝜖𝜗𝜘𝜙𝜚𝜛", "𝝐𝝑𝝒𝝓𝝔𝝕"
_VARIANT = re.compile(rf"\\({'|'.join(_VARIANTS)})(?![A-Za-z])|[{_UPRIGHT}]|\\\\")
_STYLE_OR_VARIANT = re.compile(
    rf"\\(?P<style>boldsymbol|bm|mathrm|text(?![a-z]))\s*(?:{_GROUP}|\\[A-Za-z]+)|{_VARIANT.pattern}"
)
# Signs that mathra spaces and speaks only under another code point.
_SAME_SIGNS = str.maketrans("⋅∙", "··")
# Typed signs that it sets as if they were letters.
_RELATIONS = "↦⟹⟺∋∣∤∦≁≉≐≔≕≜≝≟≢≦≧≮≯≰≱≲≳≺≻≼≽⊄⊈⊊⊋⊑⊒⊢⊣⊨⩽⩾"
_OPERATIONS = "∖⊎⊓⊔⊖⊘⊙⊞⊠⊻⋄⋆⋉⋊•"
_TEXT_OR_SIGN = re.compile(rf"\\(?:text|mbox)\s*{_GROUP}|(?P<sign>[{_RELATIONS}{_OPERATIONS}])")


class TexError(ValueError):
    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row  # of the formula's own lines, from 0


@dataclass(frozen=True)
class Outline:
    """A drawn formula. Its baseline is at 0, and `shapes` refer to `glyphs` by id."""

    speech: str
    text: str
    box: tuple[float, ...]  # left, top, width, height
    shapes: str
    glyphs: dict[str, str]

    @property
    def ems(self) -> float:
        return self.box[2] / 1000

    @property
    def depth(self) -> float:
        """How far it reaches below the baseline, in ems."""
        return (self.box[1] + self.box[3]) / 1000

    def inline_svg(self) -> Markup:
        """For a page that has the glyphs once, in `glyph_sheet`."""
        svg = Markup('<svg class="{}" role="img" aria-label="{}" viewBox="{}" style="{}">{}</svg>')
        kind = "maths coloured" if ' fill="' in self.shapes else "maths"
        # A line that is cut may end in half a number, so it shrinks a little before it scrolls.
        style = f"{self._style()};min-width:{self.ems * _LEAST_SCALE:.2f}em"
        return svg.format(kind, self.speech, self._view_box(), style, Markup(self._group()))

    def image(self, colour: str) -> Markup:
        image = Markup('<img class="maths" src="{}" alt="{}" style="{}">')
        return image.format(self.uri(colour), self.speech, self._style())

    def uri(self, colour: str) -> str:
        attributes = f'viewBox="{self._view_box()}" color="{colour}" overflow="visible"'
        drawn = glyph_sheet(self.glyphs) + self._group()
        svg = f'<svg xmlns="{_SVG[1:-1]}" {attributes}>{drawn}</svg>'
        return data_uri("image/svg+xml", svg.encode())

    def _group(self) -> str:
        return f'<g fill="currentColor" transform="scale(1,-1)">{self.shapes}</g>'

    def _view_box(self) -> str:
        return " ".join(f"{measure:g}" for measure in self.box)

    def _style(self) -> str:
        return f"width:{self.ems:.3f}em;vertical-align:{-self.depth:.3f}em"


def glyph_sheet(glyphs: dict[str, str]) -> str:
    return "<defs>" + "".join(f'<path id="{n}" d="{d}"/>' for n, d in glyphs.items()) + "</defs>"


@lru_cache(maxsize=4096)
def argument_count(token: str) -> int:
    """How many arguments a command needs. mathra has no list of them, so it is asked."""
    if not re.fullmatch(r"\\[A-Za-z]+", token):
        return int(token in ("^", "_"))
    # A colour's name will do as a formula and as text too.
    return next((count for count in range(4) if _box(token + "{red}" * count)), 0)


def _box(tex: str) -> list[float]:
    """Left, top, width and height within a line; nothing if it cannot be drawn alone."""
    import mathra

    try:
        svg = mathra.tex_to_svg(tex, display=False, strict=True)
    except ValueError:
        return []
    return list(map(float, ElementTree.fromstring(svg).attrib["viewBox"].split()))


@lru_cache(maxsize=4096)
def draw_formula(tex: str, language: str, display: bool) -> Outline:
    import mathra

    spaced = _BACKSLASH_AT_END.sub(r"\1 ", tex)  # there too it is a space
    spaced = spaced.translate(_SAME_SIGNS)
    drawn = _mended(spaced)
    if language == "tr":
        drawn = _DECIMAL_COMMA.sub(r"\1{,}", drawn)
        spaced = _BRACED_COMMA.sub(",", spaced)  # or it would be spoken as a list's
    try:
        # Always drawn as English: as Turkish, it would turn a typed point into a comma.
        result = mathra.render(drawn, "en", display=display, strict=True)
        speech = mathra.render(spaced, language, display=display)["speech"]
    except ValueError as error:
        place = re.match(r"(?:line (\d+), )?column (\d+): ", str(error))
        row = int(place[1]) - 1 if place and place[1] else 0
        if place and not place[1]:
            row = drawn.count("\n", 0, int(place[2]) - 1)
        raise TexError(str(error)[place.end() if place else 0 :], row) from None
    for warning in result["warnings"]:
        raise TexError(warning["description"].partition(": drew")[0])

    svg = ElementTree.fromstring(re.sub(r"mathra-\w+-g(?=\d)", "g", result["svg"]))
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    if max(width, height) > MAX_FORMULA_EMS * 1000:
        raise TexError(f"it is larger than the limit of {MAX_FORMULA_EMS} em. Break it into lines")
    shapes = svg.findall(f"{_SVG}g/*")
    if _RULED_ARRAY.search(tex):
        _straighten_rules([shape for shape in shapes if shape.tag == f"{_SVG}rect"])
    glyphs = {glyph.attrib["id"]: glyph.attrib["d"] for glyph in svg.iterfind(f"{_SVG}defs/*")}
    box = tuple(round(measure) for measure in (left, top, max(width, 1), max(height, 1)))
    text = result["text"].translate(str.maketrans(_ITALIC, _UPRIGHT))
    speech = speech or text or ("boşluk" if language == "tr" else "blank")  # as a line to write on
    return Outline(speech, text, box, "".join(map(_tag, shapes)), glyphs)


def _mended(tex: str) -> str:
    """Other spellings of what mathra draws without its spaces or its style."""
    tex = _SPACED_OPERATOR.sub(
        lambda m: rf"\mathop{{\mathrm{{{m[2]}}}}}" + ("" if m[1] else r"\nolimits "), tex
    )
    tex = _BLACKBOARD_DIGIT.sub(lambda m: "{" + chr(ord("𝟘") + int(m[1] or m[2])) + "}", tex)
    tex = _STYLED_TEXT.sub(_styled_text, tex)
    tex = _SMASH.sub("", tex)  # without height, it would not be drawn at all
    tex = _TEXT_OR_SIGN.sub(_spaced_sign, tex)
    return _with_rows_apart(_STYLE_OR_VARIANT.sub(_slanted, tex))


def _spaced_sign(match: re.Match[str]) -> str:
    if not (sign := match["sign"]):
        return match[0]
    return rf"\math{'rel' if sign in _RELATIONS else 'bin'}{{{sign}}}"


def _slanted(match: re.Match[str]) -> str:
    if match["style"] in ("mathrm", "text"):
        return match[0]
    letters = _BOLD if match["style"] else _ITALIC

    def letter(found: re.Match[str]) -> str:
        index = _UPRIGHT.find(_VARIANTS.get(found[1], found[0]))
        return found[0] if index < 0 else f" {letters[index]}"

    return _VARIANT.sub(letter, match[0])


def _with_rows_apart(tex: str) -> str:
    """mathra leaves no room between rows, so each tall cell gets a strut that is taller still."""
    pieces, done = [], 0
    cells: list[int | None] = []  # for each open group, where its cell began, if it is a grid
    for piece in _GRID_PIECE.finditer(tex):
        closes = piece[0] == "}" or piece[0].startswith(r"\end")
        if piece[0] == "{" or piece[0].startswith(r"\begin"):
            cells.append(piece.end() if _TIGHT_GRID.fullmatch(piece[1] or "") else None)
        elif cells and (closes or piece[0].startswith(("&", "\\\\"))):
            if (start := cells[-1]) is not None:
                pieces += [tex[done : piece.start()], _strut(tex[start : piece.start()])]
                done, cells[-1] = piece.start(), piece.end()
            if closes:
                cells.pop()
    return "".join([*pieces, tex[done:]])


def _strut(cell: str) -> str:
    cell = re.sub(r"\A\s*\{[lcr| ]+\}|\\hline", "", cell)
    box = _box(cell) if "\\" in cell else []
    if not box or box[3] <= _TALL:
        return ""
    depth, height = (box[1] + box[3] + _ROW_GAP) / 1000, (box[3] + 2 * _ROW_GAP) / 1000
    # As a closing sign it takes no space beside it.
    return rf"\mathclose{{\rule[{-depth:.3f}em]{{0pt}}{{{height:.3f}em}}}}"


def _styled_text(match: re.Match[str]) -> str:
    """Unicode has these styles only for English letters, so ğ and ş stay plain."""
    style = _TEXT_STYLES[match[1]]

    def letter(found: re.Match[str]) -> str:
        name = re.sub("LATIN |LETTER ", "", unicodedata.name(found[0][0]))
        try:
            return unicodedata.lookup(f"MATHEMATICAL {style} {name}")
        except KeyError:
            return "ℎ" if (style, found[0]) == ("ITALIC", "h") else found[0]

    # Commands, and formulas within the text, keep their letters.
    return r"\text{" + re.sub(r"\\[A-Za-z]+|\$[^$]*\$|\w", letter, match[2]) + "}"


def _straighten_rules(rectangles: list[ElementTree.Element]) -> None:
    """mathra hangs an array's vertical rule from the baseline, in pieces ever further apart."""
    flat = {r.attrib["y"] for r in rectangles if float(r.attrib["width"]) > _RULE}
    # The sides of a box start level with its floor.
    upright = [
        r for r in rectangles if float(r.attrib["width"]) == _RULE and r.get("y") not in flat
    ]
    upright.sort(key=lambda r: float(r.attrib["x"]))
    for _, column in groupby(upright, key=lambda r: r.get("x")):
        rules: list[list[ElementTree.Element]] = []
        next_top = None
        for piece in column:
            y, height = float(piece.attrib["y"]), float(piece.attrib["height"])
            if next_top is None or abs(y + height - next_top) > 3 * _RULE:
                rules.append([])
            rules[-1].append(piece)
            next_top = y - height
        for first, *others in rules:
            baseline = float(first.attrib["y"]) + float(first.attrib["height"])
            length = sum(float(piece.attrib["height"]) for piece in (first, *others))
            first.attrib |= {"y": f"{baseline + _AXIS - length / 2:g}", "height": f"{length:g}"}
            for piece in others:
                piece.set("width", "0")


def _tag(shape: ElementTree.Element) -> str:
    name = shape.tag.removeprefix(_SVG)
    pairs = (
        Markup(' {}="{}"').format(*pair)
        for pair in shape.attrib.items()
        if pair[1] != "0" or name != "use"
    )
    inner = "".join(map(_tag, shape))
    opening = re.sub(r"(?<=[0-9]{2})\.[0-9]+", "", f"<{name}{''.join(pairs)}")
    return f"{opening}>{inner}</{name}>" if inner else f"{opening}/>"
