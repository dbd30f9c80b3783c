"""Reading the paper's HTML a tag at a time. WeasyPrint's parser reads tags a character at a time.

Only plain tags are read here, as olcut writes them. The parser reads the rest, and builds the tree.
"""

import re

from tinyhtml5.constants import Token
from tinyhtml5.tokenizer import HTMLTokenizer

_ATTRIBUTE = re.compile(r' ([a-z-]+)="([^"&\0]*)"')
_END_TAG = re.compile(r"</(?P<name>[a-z][a-z0-9]*)>")
_START_TAG = re.compile(rf"<(?P<name>[a-z][a-z0-9]*)(?P<attributes>(?:{_ATTRIBUTE.pattern})*)>")


class QuickTokenizer(HTMLTokenizer):  # type: ignore[misc]
    def tag_open_state(self) -> bool:
        """Read what follows a `<` in the text."""
        text, start = self.stream.chunk, self.stream.chunk_offset - 1
        if tag := _END_TAG.match(text, start):
            token = {"type": Token.END_TAG, "data": []}
        elif tag := _START_TAG.match(text, start):
            attributes = _ATTRIBUTE.findall(tag["attributes"])
            token = {"type": Token.START_TAG, "data": attributes, "selfClosingAcknowledged": False}
        else:
            return bool(super().tag_open_state())
        self.current_token = {**token, "name": tag["name"], "selfClosing": False}
        self.stream.chunk_offset = tag.end()
        self.emit_current_token()
        return True
