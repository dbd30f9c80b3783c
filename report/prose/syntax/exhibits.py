"""The line that an exhibit's tag or a cell leaves in the Markdown: a slot, then a caption."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from report.prose.slots import BLOCK_MARK, SLOT
from report.prose.syntax.tokens import INTERRUPTING, line_text, push_line


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "exhibit", _exhibit, INTERRUPTING)


def _exhibit(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    text = line_text(state, row)
    if not text.startswith(BLOCK_MARK) or not (slot := SLOT.match(text, 1)):
        return False
    if not silent:
        push_line(state, row, "inline", text[slot.end() :].strip()).meta["slot"] = int(slot[1])
        push_line(state, row, "exhibit_close")
    return True
