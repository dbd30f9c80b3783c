"""Whether a file would run a script when a browser opens it. In doubt, it would.

It would be served from the same site as the pages, and so could read and change them.
"""

import html
import re
from pathlib import Path

_MARKUP_ENDINGS = (".html", ".htm", ".shtml", ".xhtml", ".xht", ".svg", ".xml", ".xsl", ".xslt")
_PACKED_ENDINGS = (".svgz", ".mht", ".mhtml")
# Patterns, since a parser could differ from the browser's on what is a comment or a value.
_ACTIVE = re.compile(
    r"<(?:[\w.-]+:)?(?:script|iframe|frame|object|embed|applet|handler)\b"
    r"""|[\s"'/]on[a-z]{3,}\s*=|<!ENTITY|<\?xml-stylesheet|attributeName\s*=\s*["']?on""",
    re.IGNORECASE,
)
_ACTIVE_ADDRESS = re.compile(r"(?:java|vb)script:|data:text/html", re.IGNORECASE)


def may_run_script(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending not in _MARKUP_ENDINGS and ending not in _PACKED_ENDINGS and ending:
        return False
    # Less its zeros, UTF-16 spells these words as the other encodings do.
    text = path.read_bytes().replace(b"\0", b"").decode("latin-1")
    if ending in _PACKED_ENDINGS or (ending and "\x1b" in text):  # ISO-2022 can part a word
        return True
    addresses = re.sub(r"[\t\n\r]", "", html.unescape(text))
    return bool(_ACTIVE.search(text) or _ACTIVE_ADDRESS.search(addresses))
