"""Short digests of what a reader sees."""

import hashlib
import re

_LENGTH = 12  # hexadecimal digits, which only ever tell two versions of one text apart
_UNSEEN = re.compile(r"<style\b.*?</style>|<[^>]*>", re.DOTALL)


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:_LENGTH]


def without_tags(html: str) -> str:
    """Return the text of HTML that olcut wrote, still escaped."""
    return _UNSEEN.sub("", html)
