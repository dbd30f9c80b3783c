"""A formula on the page: its drawing, and over that its text, unseen, to be found and copied.

A screen reader hears the label of the first drawing, and nothing else.
"""

from html import escape

from markupsafe import Markup

from report.render.maths.outline import EM, WIDE_EMS, Outline, Part, upright

# A part of an equation shrinks this far before it scrolls, as the style sheet has it.
_LEAST_SCALE = 0.75
_LETTER_WIDTH = 0.6  # of the monospaced font that the text is set in, in ems


def formula_html(outline: Outline, *, stands_alone: bool) -> Markup:
    """Return a formula for a page that has the glyphs once, in `glyph_sheet`."""
    pieces: list[str] = []
    for part in _parts(outline):
        role = (
            'aria-hidden="true"' if pieces else f'role="img" aria-label="{escape(outline.speech)}"'
        )
        html = _drawing(part, role) + _text(part)
        if _is_wide(part) and not stands_alone:  # an equation has its own box to scroll in
            html = f'<span class="wide" tabindex="0">{html}</span>'
        measures = f"--width:{part.box.width / EM:.3f}em;--depth:{part.box.depth / EM:.3f}em"
        pieces.append(f'<span class="formula" style="{measures}">{html}</span>')
    return Markup("<wbr>".join(pieces))


def may_scroll(outline: Outline) -> bool:
    """Tell whether a formula may be too wide for a phone, even when it is broken into lines."""
    return any(map(_is_wide, _parts(outline)))


def _parts(outline: Outline) -> tuple[Part, ...]:
    return outline.parts or (Part(outline.box, outline.shapes, outline.text),)


def _is_wide(part: Part) -> bool:
    return part.box.width > WIDE_EMS * EM


def _drawing(part: Part, role: str) -> str:
    kind = "maths coloured" if ' fill="' in part.shapes else "maths"
    return f'<svg class="{kind}" {role} viewBox="{part.box.view_box}">{upright(part.shapes)}</svg>'


def _text(part: Part) -> str:
    """Return the text, spread over the drawing, so that what is found is marked near its place."""
    if not part.text:
        return ""
    least_ems = part.box.width / EM * (_LEAST_SCALE if _is_wide(part) else 1)
    fit = least_ems / (len(part.text) * _LETTER_WIDTH)
    text = escape(part.text, quote=False)
    return f'<span class="as-text" aria-hidden="true" style="--fit:{fit:.2f}">{text}</span>'
