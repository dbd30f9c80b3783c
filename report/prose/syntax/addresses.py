"""A link's or an image's path with spaces in it, which CommonMark wants in angle brackets.

[the manual](files/user manual.pdf) and ![a plot](my plot (1).png "its title")
"""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.common.utils import unescapeAll

from report.prose.slots import SLOT_END

_INLINE = re.compile(
    r"""(?P<address>(?:\\.|[^()\n\\]|\([^()\n]*\)){1,500}?)(?=\s*\)|\s+(?:"[^"]*"|'[^']*')\s*\))"""
)
# After `[label]:` may stand a sentence, so there an address must look like one at both ends.
_DEFINED = re.compile(
    r"""(?P<address>(?:https?://|\.\.?/)[^"\n]{1,500}?\.\w{1,5})(?=[ \t]*(?:"[^"]*"[ \t]*)?$)""",
    re.MULTILINE,
)
# Only what can be an address, since `a[i](x + y)` and `[0, 1](see below)` are text.
_ADDRESS = re.compile(
    r"(?:https?://[^\s/]+/|\.\.?/|#[^\W\d]).*"
    r"|.*[^\s.]/"
    rf"|.*[\w)\]{SLOT_END}]\.(?:[A-Za-z][A-Za-z0-9]{{1,4}}|[chmR]|7z)(?:[#?].*)?"
)


def plugin(parser: MarkdownIt) -> None:
    # The rules for links and images both find their address through this one helper.
    own = {name: getattr(helpers, name) for name in helpers.__all__}
    own["parseLinkDestination"] = _destination
    parser.helpers = SimpleNamespace(**own)  # type: ignore[assignment]


def _destination(source: str, start: int, end: int) -> Any:
    found = helpers.parseLinkDestination(source, start, end)
    if source.startswith("<", start):
        return found
    is_inline = source[max(start - 10, 0) : start].rstrip().endswith("](")
    spaced = (_INLINE if is_inline else _DEFINED).match(source, start, end)
    if spaced and " " in spaced["address"] and _ADDRESS.fullmatch(spaced["address"]):
        address = unescapeAll(spaced["address"].replace("\\ ", " "))
        found.ok, found.pos, found.str = True, spaced.end(), address
    return found
