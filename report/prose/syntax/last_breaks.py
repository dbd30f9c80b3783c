r"""A backslash that ends a paragraph. Pandoc reads a line break, which shows nothing there.

As follows:\
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from report.prose.slots import SLOT_END

# Only after a sentence or a formula, since elsewhere it may be the sign itself or end a path.
_LAST_BREAK = re.compile(rf"(?<=[.:!?{SLOT_END}])(?<!\s[A-Za-z]:)(?<![\s.\\]\.)\\\Z")
_SHORTEST_SENTENCE = 4


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "last_break", _last_break)


def _last_break(state: StateInline, _: bool) -> bool:
    if state.pos < _SHORTEST_SENTENCE or not _LAST_BREAK.match(state.src, state.pos):
        return False
    state.pos += 1
    return True
