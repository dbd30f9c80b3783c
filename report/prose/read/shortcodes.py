"""Quarto's shortcodes that are left once a page has its included files and its variables.

{{< kbd Ctrl-C >}}, and {{{< var name >}}}, which shows a shortcode as it is typed
"""

import re
from collections.abc import Iterator, Sequence

from report.handout.stretches import turns_shortcodes_off
from report.handout.variables import VARIABLE, unknown_variable
from report.prose.read.embeds import read_media_shortcode
from report.prose.read.segments import (
    Cell,
    CodeBlock,
    CodeSpan,
    Embed,
    Maths,
    Mistake,
    Segment,
    flattened,
)
from report.prose.read.spot import Spot
from report.support.text import quoted

_SHORTCODE = re.compile(
    r"\{\{[<%]\s*(?P<name>[\w-]*)(?P<rest>.{0,2000}?)[>%]\}\}",
    re.DOTALL,
)
_ESCAPED = re.compile(
    r"\{\{(?P<braces>\{{1,5})(?P<inner><.{0,2000}?>\}\}+)\}"
    r"|\{\{</\*(?P<commented>.{0,2000}?)\*/>\}\}"
)
_SHOWN_CELL = re.compile(r"(?m)^([ \t>]*`{3,}[ \t]*)\{(\{+[A-Za-z][^{}\n]*\}+)\}(?=[ \t]*$)")
_ARGUMENT = re.compile(r"""(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SYSTEMS = {"win": "Windows", "mac": "macOS", "linux": "Linux"}
# These draw a small picture from a font of the extension's.
_ICONS = ("fa", "bi", "iconify", "ai")
_REMEDIES = {
    "include": "Give it a line of its own, and put a path with spaces in quotes.",
    "embed": "Copy the notebook's cell here, or list the notebook in the course and link to it.",
}


def read_shortcode(spot: Spot) -> Segment | None:
    if escaped := _ESCAPED.match(spot.source, spot.start):
        return Embed(spot.place, escaped[0], _as_text(_unescaped(escaped)))
    if media := read_media_shortcode(spot):
        return media
    if variable := VARIABLE.match(spot.source, spot.start):
        return spot.mistake(variable[0], unknown_variable(variable))
    if not (shortcode := _SHORTCODE.match(spot.source, spot.start)):
        return None
    text, name = shortcode[0], shortcode["name"]
    arguments = [(key, "".join(value)) for key, *value in _ARGUMENT.findall(shortcode["rest"])]
    if name == "kbd" and arguments:
        return Embed(spot.place, text, " / ".join(_keys(*argument) for argument in arguments))
    if name in _ICONS and arguments:
        return Embed(spot.place, text, _icon_name(arguments))
    remedy = _REMEDIES.get(name, "Write its content in its place, or remove it.")
    return spot.mistake(text, f"{quoted(text)} is a shortcode. {remedy}")


def variables_left_in_code(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield a mistake for each `var`, `meta` or `env` in code or in a formula that has no value."""
    for segment in flattened(segments):
        is_code = isinstance(segment, Cell | CodeBlock | CodeSpan | Maths)
        if is_code and "{{<" in segment.text and not turns_shortcodes_off(segment.text):
            for found in VARIABLE.finditer(segment.text):
                place = segment.place.below(segment.text.count("\n", 0, found.start()))
                yield Mistake(place, "", unknown_variable(found))


def shown_code(code: str) -> str:
    """Return code with its escaped shortcodes and cells, such as ```{{python}}, unescaped."""
    if "{{" not in code or turns_shortcodes_off(code):
        return code
    opening, line_end, rest = _ESCAPED.sub(_unescaped, code).partition("\n")
    return opening + line_end + _SHOWN_CELL.sub(r"\1\2", rest)


def _unescaped(escaped: re.Match[str]) -> str:
    if escaped["inner"]:
        return "{" + escaped["braces"] + escaped["inner"]
    return "{{<" + escaped["commented"] + ">}}"


def _keys(system: str, keys: str) -> str:
    tag = f"<kbd>{_as_text(keys)}</kbd>"
    return f"{tag} ({_SYSTEMS[system]})" if system in _SYSTEMS else tag


def _icon_name(arguments: Sequence[tuple[str, str]]) -> str:
    """Return the words that stand for an icon, since a tick or a cross may be all that is said."""
    given = dict(arguments)
    return _as_text(f"[{given.get('title') or given.get('label') or given.get('', '')}]")


def _as_text(text: str) -> str:
    """Return Markdown that shows each sign as it is."""
    return re.sub(r"[^\w\s]|_", lambda sign: f"&#{ord(sign[0])};", text)
