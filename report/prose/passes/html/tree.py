"""What holds what, among HTML's blocks and Markdown's. Tags may be left open, or be mis-nested."""

from dataclasses import dataclass, field

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.html.tags import (
    CELLS,
    DIVISIONS,
    HEADINGS,
    HTML_TOO_DEEP,
    ITEMS,
    LISTS,
    MAX_HTML_DEPTH,
    ROW_GROUPS,
    TABLE_PARTS,
    HtmlTag,
    paired_tags,
)

# What a tag ends, if that is open; and the elements beyond which it ends nothing.
_ENDED_BY = {
    **dict.fromkeys(ITEMS, (ITEMS, LISTS | {"table"})),
    **dict.fromkeys(CELLS, (CELLS | {"caption"}, frozenset({"table"}))),
    "tr": (CELLS | {"tr", "caption"}, frozenset({"table"})),
    **dict.fromkeys(ROW_GROUPS, (TABLE_PARTS, frozenset({"table"}))),
}
_ONE_PARAGRAPH = HEADINGS | {"p", "summary", "figcaption"}


@dataclass(eq=False)
class Node:
    """An HTML element, a block of Markdown, or a token that holds nothing."""

    opening: Token
    closing: Token | None = None
    children: list["Node"] = field(default_factory=list)
    has_closing_tag: bool = False  # somewhere, though another block may end it first
    is_overrun: bool = False  # whether it holds text that stands after its closing tag

    @property
    def tag(self) -> HtmlTag | None:
        return self.opening.meta.get("tag") if self.opening.type == "html_edge" else None

    @property
    def name(self) -> str:
        return self.tag.name if self.tag else ""


def tree_of(page: Page) -> Node:
    edges = [token for token in page.tokens if token.type == "html_edge"]
    closings = paired_tags(edge.meta["tag"] for edge in edges)
    builder = _Builder(page)
    opening_of = {id(edges[end]): edges[start] for start, end in closings.items()}
    closed = set(map(id, opening_of.values()))
    for token in page.tokens:
        if token.type != "html_edge":
            builder.add_markdown(token)
        elif token.meta["tag"].is_closing:
            builder.close_element(token, opening_of.get(id(token)))
        else:
            builder.open_element(Node(token, has_closing_tag=id(token) in closed))
    return builder.opened[0]


class _Builder:
    def __init__(self, page: Page) -> None:
        self._page, self.opened = page, [Node(Token("root", "", 0))]

    def add_markdown(self, token: Token) -> None:
        if token.nesting < 0 or token.type == "div_close":
            while self.opened[-1].tag:
                self.opened.pop()
            self.opened.pop().closing = token
            self._end_closed_elements()
            return
        top = self.opened[-1]
        if top.name in _ONE_PARAGRAPH and top.children and not top.has_closing_tag:
            self.opened.pop()
        if token.type == "heading_open":
            self._end_unclosed()
        self._add(node := Node(token))
        if token.nesting > 0 or token.type == "div_open":
            self.opened.append(node)

    def open_element(self, node: Node) -> None:
        ended, bounds = _ENDED_BY.get(node.name, (frozenset(), frozenset()))
        for depth in range(len(self.opened) - 1, 0, -1) if ended else ():
            outer = self.opened[depth]
            if not outer.tag or outer.name in bounds:
                break
            if outer.name in ended:
                del self.opened[depth:]
        top = self.opened[-1]
        is_repeat = top.name == node.name and top.name in DIVISIONS and not node.has_closing_tag
        if not top.has_closing_tag and (is_repeat or top.name in _ONE_PARAGRAPH):
            self.opened.pop()
        if node.name in HEADINGS:
            self._end_unclosed()
        self._add(node)
        if node.tag and not node.tag.is_empty:
            self.opened.append(node)
        if sum(bool(each.tag) for each in self.opened) > MAX_HTML_DEPTH:
            raise self._page.mistake(node.opening.meta["place"], HTML_TOO_DEEP)

    def close_element(self, closing: Token, opening: Token | None) -> None:
        """End an element. If a Markdown list or quote is open inside it, it ends with that."""
        for depth, node in enumerate(self.opened):
            if node.opening is opening:
                node.closing = closing
                if all(inner.tag for inner in self.opened[depth:]):
                    del self.opened[depth:]
                return

    def _add(self, node: Node) -> None:
        for outer in self.opened:
            outer.is_overrun |= outer.closing is not None
        self.opened[-1].children.append(node)

    def _end_closed_elements(self) -> None:
        for depth in range(len(self.opened) - 1, 0, -1):
            if not self.opened[depth].tag:
                return
            if self.opened[depth].closing:
                del self.opened[depth:]

    def _end_unclosed(self) -> None:
        """End what was left open above a heading, so that the heading still begins a section."""
        for depth in range(len(self.opened) - 1, 0, -1):
            node = self.opened[depth]
            if not node.tag or node.has_closing_tag or node.name == "summary":
                return
            if node.name not in TABLE_PARTS | ITEMS:
                del self.opened[depth:]
