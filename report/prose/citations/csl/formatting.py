"""What any element of a style may do to its text: case, fonts, quotation marks and affixes."""

from collections.abc import Mapping
from dataclasses import replace

from report.prose.citations.casing import in_case
from report.prose.citations.csl.style import Style
from report.prose.citations.text import Run, Text, with_affixes, with_format

_FORMATS = {
    ("font-style", "italic"): "italic",
    ("font-style", "oblique"): "italic",
    ("font-variant", "small-caps"): "small-caps",
    ("font-weight", "bold"): "bold",
    ("text-decoration", "underline"): "underline",
    ("vertical-align", "sub"): "sub",
    ("vertical-align", "sup"): "sup",
}


def formatted(text: Text, attributes: Mapping[str, str], style: Style, language: str) -> Text:
    """Apply an element's attributes to its text, which is in `language`."""
    if not text:
        return text
    if attributes.get("strip-periods") == "true":
        stripped = (replace(run, text=run.text.replace(".", "")) for run in text)
        text = [run for run in stripped if run.text]
    if case := attributes.get("text-case"):
        text = in_case(text, case, language)
    if attributes.get("quotes") == "true":
        text = _quoted(text, style)
    text = with_fonts(text, attributes)
    text = with_affixes(text, attributes.get("prefix", ""), attributes.get("suffix", ""))
    # Blocks and margins are set in one paragraph.
    return with_affixes(text, " ", " ") if "display" in attributes else text


def with_fonts(text: Text, attributes: Mapping[str, str]) -> Text:
    for attribute in attributes.items():
        if attribute in _FORMATS:
            text = with_format(text, _FORMATS[attribute])
    return text


def _quoted(text: Text, style: Style) -> Text:
    marks = {"“": style.term("open-inner-quote"), "”": style.term("close-inner-quote")}
    inner = [replace(run, text=run.text.translate(str.maketrans(marks))) for run in text]
    runs = [Run(style.term("open-quote")), *inner, Run(style.term("close-quote"))]
    return [run for run in runs if run.text]
