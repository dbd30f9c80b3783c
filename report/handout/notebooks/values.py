"""The forms in which a notebook's JSON holds text. Each raises ValueError for a damaged one."""

import re
from collections.abc import Mapping
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")
# Colab's hints for its own buttons, and olcut's types, which hold objects that no file can.
_NOT_SHOWN = ("application/vnd.google.colaboratory.intrinsic", "application/x-olcut-")


def text_in(value: Any, what: str) -> str:
    """Return a text that is stored whole, or as a list of its lines."""
    lines = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(line, str) for line in lines):
        raise ValueError(f"{what} is no text")
    text = "".join(lines)
    # Half of an emoji, as an editor leaves it, cannot be written into any file.
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def mapping_in(value: Any) -> Mapping[str, Any]:
    """Return a JSON object, or an empty one for anything else."""
    return value if isinstance(value, dict) else {}


def bundle_in(value: Any) -> dict[str, Any]:
    """Return a MIME bundle with each of its texts and images as one string."""
    if not isinstance(value, dict):
        raise ValueError("an output or an attachment has no data")
    return {
        kind: text_in(form, f"its {kind}") if kind.startswith(("text/", "image/")) else form
        for kind, form in value.items()
        if not kind.startswith(_NOT_SHOWN)
    }
