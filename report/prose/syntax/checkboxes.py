"""The boxes that open a task or a choice: `[x]` and `[ ]`. A block of code may follow one.

- [x] ```python
  print(1)
  ```
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from report.prose.slots import SLOT
from report.prose.syntax.tokens import line_text, push_line

CHECKBOX = re.compile(r"\[([ xX])\](?:[ \t]+|$)")
# A tick that is typed a little wrongly gives an answer away as well.
TICK = r"\[ ?[xX✓✔✗*] ?\]|[☑☒✅]"
BLANK = r"\[ *\]|☐"
_COMPUTED = rf"\[(?:{SLOT.pattern}|\{{[{{%].*?[%}}]\}})\]"
_BEFORE_FENCE = re.compile(rf"(?P<box>{TICK}|{BLANK}|{_COMPUTED})[ \t]+(?=```[^`]*$|~~~)")


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "box_before_fence", _box_before_fence)


def _box_before_fence(state: StateBlock, row: int, end: int, _: bool) -> bool:
    """Read the box as a paragraph, and the rest of its line as if that began the next."""
    opens_item = bool(state.tokens) and state.tokens[-1].type == "list_item_open"
    if not opens_item or not (found := _BEFORE_FENCE.match(line_text(state, row))):
        return False
    state.push("paragraph_open", "p", 1).map = [row, row + 1]
    push_line(state, row, "inline", found["box"])
    state.push("paragraph_close", "p", -1)
    state.tShift[row] += found.end()
    state.md.block.tokenize(state, row, end)
    state.tShift[row] -= found.end()
    return True
