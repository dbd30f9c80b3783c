"""The pictures of one figure in rows, as its `layout-ncol`, `layout-nrow` or `layout` asks.

Tables and plots stay one under another, since they are made for the whole width of the text.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.page import Page
from report.prose.syntax.tokens import words_of

_GAP_PERCENT = 3
# Not a grid, which WeasyPrint cannot wrap. On a phone, a picture that is too narrow moves down.
_PICTURE = Markup(
    '<div style="display:inline-block;vertical-align:top;min-width:6em;'
    'width:{width:.2f}%;margin-right:{gap}%">{html}</div>'
)


def are_pictures(tokens: Sequence[Token]) -> bool:
    """Whether the tokens hold images, or figures of images, and nothing else."""
    blocks = [token for token in tokens if not token.type.startswith("paragraph_")]
    return bool(blocks) and all(
        block.meta.get("is_picture")
        or (block.type == "inline" and all(word.type == "image" for word in words_of(block)))
        for block in blocks
    )


def side_by_side(page: Page, tokens: Sequence[Token], layout: Mapping[str, str]) -> str:
    """Return the HTML of what an exhibit holds. `layout` is the keys of its block."""
    if not are_pictures(tokens) or not any(key.startswith("layout") for key in layout):
        return page.html(tokens)
    pictures = list(_pictures(page, tokens))
    rows, html = _rows(layout, len(pictures)), []
    for widths in chain(rows, repeat(rows[-1])):
        row, pictures = pictures[: len(widths)], pictures[len(widths) :]
        if not row:
            break
        # A little is left over, so that no rounding moves the last picture down.
        scale = (99.9 - _GAP_PERCENT * (len(widths) - 1)) / sum(widths)
        gaps = [*[_GAP_PERCENT] * (len(widths) - 1), 0]
        cells = (
            _PICTURE.format(width=width * scale, gap=gap, html=Markup(picture))
            for picture, width, gap in zip(row, widths, gaps, strict=False)
        )
        html.append(f"<div>{''.join(cells)}</div>\n")
    return "".join(html)


def _pictures(page: Page, tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.meta.get("is_picture"):
            yield token.content
        for image in words_of(token):
            yield f"<p>{page.html([token.copy(children=[image])])}</p>"


def _rows(layout: Mapping[str, str], count: int) -> list[list[float]]:
    """Return the relative widths in each row. The last is for all further rows too."""
    if (columns := layout.get("layout-ncol", "")).isdecimal() and int(columns):
        return [[1] * min(int(columns), count)]
    if (rows := layout.get("layout-nrow", "")).isdecimal() and int(rows):
        return [[1] * math.ceil(count / int(rows))]
    try:
        given = json.loads(layout.get("layout", ""))
        nested = given if isinstance(given[0], list) else [given]
        # A negative width is a space in Quarto, and the pictures have one between them already.
        widths = [[float(width) for width in row if width > 0] for row in nested]
    except (ValueError, TypeError, LookupError):
        return [[1]]
    return [row for row in widths if row] or [[1]]
