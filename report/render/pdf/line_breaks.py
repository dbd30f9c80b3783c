"""WeasyPrint's line breaks, mended where text meets a formula or another element."""

from contextlib import AbstractContextManager
from typing import Any

from weasyprint.layout import inline
from weasyprint.text import line_break

from report.support.patching import replaced

_IMAGE = "\u2e80"  # the ideograph that WeasyPrint breaks an image as


def line_breaks_mended() -> AbstractContextManager[None]:
    """Have WeasyPrint lay out its lines with the functions below. It has no hook for that."""
    return replaced(inline, split_first_line=_split_first_line, can_break_text=_can_break_text)


def _split_first_line(
    text: str, style: Any, context: Any, width: float | None, *others: Any, **options: Any
) -> Any:
    """Return the first line of a text, which is all of it if only its last space does not fit.

    Pango lets that space hang over the edge. WeasyPrint concludes that not even the first word
    fits, and ends the line after that.
    """
    line = line_break.split_first_line(text, style, context, width, *others, **options)
    resume_at = line[2]
    if resume_at is None or not text.endswith(" ") or width is None:
        return line
    if b" " in text.encode()[:resume_at].strip():
        return line  # an ordinary break, which need not be laid out twice
    words = line_break.split_first_line(text.rstrip(" "), style, context, width, *others, **options)
    if words[2] is not None:
        return line
    return line_break.split_first_line(text, style, context, None, *others, **options)


def _can_break_text(text: str, language: str) -> bool:
    """Tell whether a line may break within a text. A formula keeps its suffix, as a word does."""
    if len(text) == 2 and text != _IMAGE * 2:
        text = text.replace(_IMAGE, "x")
    return bool(line_break.can_break_text(text, language))
