"""The limit on how deep a cell's HTML nests. A parser's time grows with the square of that."""

import re
from collections import Counter

MAX_OUTPUT_DEPTH = 200  # scikit-learn's and xarray's diagrams go deeper than prose may

_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[A-Za-z][\w:-]*+)")
# These are empty, or end where the next one begins.
_UNNESTED = re.compile(
    "br|hr|wbr|img|input|link|meta|base|col|source|embed|p|li|d[dt]|t[dhr]|t(?:head|body|foot)"
)


def require_shallow(html: str) -> None:
    """Raise `ValueError` if elements lie inside one another past the limit."""
    opened, counts = [("", 0)], Counter[str]()  # each open element's name, with its depth
    for tag in _TAG.finditer(html):
        name = tag["name"].lower()
        if not tag["closes"]:
            opened.append((name, opened[-1][1] + (not _UNNESTED.fullmatch(name))))
            counts[name] += 1
            if opened[-1][1] > MAX_OUTPUT_DEPTH:
                raise ValueError(f"its HTML nests deeper than the limit of {MAX_OUTPUT_DEPTH}")
        elif remaining := counts[name]:
            while counts[name] == remaining:  # what was left open inside it ends with it
                counts[opened.pop()[0]] -= 1
