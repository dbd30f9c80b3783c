"""HTML's blocks, written as the tokens of Markdown's paragraphs, lists, tables and `:::` blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal
from urllib.parse import unquote

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.passes.html.tables import Cell, grid_of
from report.prose.passes.html.tree import Node, tree_of
from report.prose.passes.html.words import anchor_token, takes_style, with_text_style
from report.prose.read.solution_lines import students_code
from report.prose.syntax.divs import is_withheld, kind_of
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.html.secrecy import block_attributes, is_hidden_element
from report.prose.syntax.html.styles import style_of
from report.prose.syntax.html.tags import DIVISIONS, HEADINGS, ITEMS, LISTS, HtmlTag
from report.prose.syntax.html.verbatim import preformatted
from report.prose.syntax.names import harmful_classes
from report.prose.syntax.solution_words import titles_solution
from report.prose.syntax.tokens import Attributes, inline_token, text_token

_LIST_KINDS = {"ul": "bullet_list", "ol": "ordered_list", "dl": "dl"}
_ITEM_KINDS = {"li": "list_item", "dt": "dt", "dd": "dd"}
_LIST_STYLES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_CENTRING_CLASSES = {"center", "centre", "centered", "text-center", "figcenter"}
_CAPTIONS = {"caption", "figcaption"}


def read_blocks(page: Page) -> None:
    if any(token.type == "html_edge" for token in page.tokens):
        page.tokens[:] = _Writer(page).all(tree_of(page).children)
        _set_levels(page.tokens)


class _Writer:
    def __init__(self, page: Page) -> None:
        self._page = page

    def all(self, nodes: Sequence[Node]) -> list[Token]:
        tokens: list[Token] = []
        for are_items, run in groupby(nodes, lambda node: node.name in ITEMS):
            group = list(run)
            if are_items:  # whose list was left out
                tokens += self._list(group[0], "ul" if group[0].name == "li" else "dl", group)
            else:
                tokens += [token for node in group for token in self._one(node)]
        return tokens

    def _one(self, node: Node) -> list[Token]:
        if not (tag := node.tag):
            closing = [node.closing] if node.closing else []
            inside = self.all(node.children)
            if node.opening.type in ("td_open", "th_open"):
                inside = _tight(inside) or [inline_token([], node.opening.meta["place"])]
            return [node.opening, *inside, *closing]
        if tag.name not in DIVISIONS and is_hidden_element(tag):
            return []  # the reader has emptied it
        tokens = self._element(node, tag)
        given = block_attributes(tag)
        if tag.name not in HEADINGS and not is_withheld(given) and not _known(given).name:
            _add_anchor(tokens, node)
        return tokens

    def _element(self, node: Node, tag: HtmlTag) -> list[Token]:
        if tag.name in LISTS:
            return self._list(node, tag.name, node.children)
        if tag.name in HEADINGS:
            return self._heading(node, tag)
        if tag.name == "table":
            return self._table(node)
        if tag.name == "blockquote":
            return _around(node, "blockquote", "blockquote", self._content(node))
        if tag.name == "hr":
            return [_token(node, "hr", "hr", 0)]
        if tag.name == "pre":
            return self._preformatted(node, tag)
        if tag.name in DIVISIONS:
            return self._division(node, tag)
        return self._content(node)

    def _content(self, node: Node, children: Sequence[Node] | None = None) -> list[Token]:
        """Return what an element holds, with the looks that it gives to that."""
        tokens = self.all(node.children if children is None else children)
        if not (tag := node.tag):
            return tokens
        names = {tag.name, *tag.given.classes}
        alignment = style_of(tag.given).get("text-align", "")
        is_centred = alignment == "center" or not names.isdisjoint({"figure", *_CENTRING_CLASSES})
        for token in tokens:
            if token.type == "paragraph_open" and not names.isdisjoint(_CAPTIONS):
                token.attrs.setdefault("class", "caption")
            elif token.type == "paragraph_open" and is_centred:
                token.attrs.setdefault("class", "centred")
            elif token.type == "inline" and tag.name not in HEADINGS and takes_style(token):
                token.children = with_text_style(tag, token.children or [])
        return tokens

    def _division(self, node: Node, tag: HtmlTag) -> list[Token]:
        given = block_attributes(tag)
        if tag.name == "summary":
            self._require_no_title_of_solution(node)
        if not kind_of(given) and not may_hide(given):
            return self._content(node)
        title, body = inline_token([], node.opening.meta["place"]), node.children
        summary = next((child for child in body if child.name == "summary"), None)
        rest: list[Token] = []
        if tag.name == "details" and summary:
            body = [child for child in body if child is not summary]
            title, rest = _as_one_line(summary, self.all(summary.children))
        elif words := given.keys.get("title"):
            title.content, title.children = words, [text_token(words)]
        opening = _token(node, "div_open", "", 0)
        opening.meta["attributes"] = _known(given)
        if tag.name == "details":
            opening.meta["details"] = "open" if "open" in tag.given.keys else "shut"
        if not node.closing or node.is_overrun:
            opening.meta["unsure_end"] = tag.name
        inside = [*rest, *self._content(node, body)]
        return [opening, title, *inside, _token(node, "div_close", "", 0, is_closing=True)]

    def _require_no_title_of_solution(self, summary: Node) -> None:
        lines = (line for block in summary.children for line in block.children)
        if titles_solution(" ".join(line.opening.content for line in lines)):
            raise self._page.mistake(
                summary.opening.meta["place"],
                "this <summary> withholds nothing, since it does not head a <details>. "
                "Put <details> just before it, and </details> after the solution.",
            )

    def _heading(self, node: Node, tag: HtmlTag) -> list[Token]:
        words, rest = _as_one_line(node, self._content(node))
        if not words.children:
            return rest
        if tag.given.name.startswith("sec-"):
            words.meta["attributes"] = Attributes(tag.given.name)
        elif tag.given.name:
            words.children.insert(0, anchor_token(tag.given.name, words.meta["place"]))
        return [*_around(node, "heading", tag.name, [words]), *rest]

    def _list(self, node: Node, name: str, children: Sequence[Node]) -> list[Token]:
        before: list[Node] = []
        items: list[tuple[Node, list[Node]]] = []
        for child in children:
            if child.name not in ITEMS:  # such as a list that was put after its item's end
                (items[-1][1] if items else before).append(child)
            elif not (child.tag and is_hidden_element(child.tag)):
                items.append((child, list(child.children)))
        numbers = list(_numbers(node, [item for item, _ in items])) if name == "ol" else []
        tokens: list[Token] = []
        for index, (item, content) in enumerate(items):
            tag = "li" if name != "dl" else item.name.replace("li", "dd")
            inside = _tight(self._content(item, content))
            _add_anchor(inside, item)
            tokens += (own := _around(item, _ITEM_KINDS[tag], tag, inside))
            if numbers:
                _number_item(own[0], node, numbers[index], index)
        return [
            *self.all(before),
            *(_around(node, _LIST_KINDS[name], name, tokens) if items else ()),
        ]

    def _table(self, node: Node) -> list[Token]:
        try:
            grid = grid_of(node)
        except ValueError as error:
            raise self._page.mistake(node.opening.meta["place"], str(error)) from None
        groups: list[Token] = []
        for name, rows in (("thead", grid.head), ("tbody", grid.body)):
            tokens: list[Token] = []
            for row in rows:
                cells = [token for cell in row for token in self._cell(node, cell, name)]
                tokens += _around(row[0].element or node, "tr", "tr", cells)
            groups += _around(node, name, name, tokens) if rows else []
        table = _around(node, "table", "table", groups) if groups else []
        return [*self.all(grid.outside), *table]

    def _cell(self, table: Node, cell: Cell, group: str) -> list[Token]:
        node = cell.element or table
        inside = _tight(self._content(node, cell.content))
        name = "th" if cell.is_heading or group == "thead" else "td"
        tokens = _around(node, name, name, inside or [inline_token([], node.opening.meta["place"])])
        opening = tokens[0]
        opening.meta["column"] = cell.column
        for key, count in (("colspan", cell.columns), ("rowspan", cell.rows)):
            if count > 1:
                opening.attrs[key] = count
        if name == "th":
            opening.attrs["scope"] = "col" if group == "thead" else "row"
        alignment = style_of(node.tag.given).get("text-align") if cell.element and node.tag else ""
        if alignment in ("center", "right"):
            opening.attrs["style"] = f"text-align:{alignment}"
        return tokens

    def _preformatted(self, node: Node, tag: HtmlTag) -> list[Token]:
        if "source" not in tag.given.keys:  # it is only spoken of
            words = inline_token([text_token(tag.text)], node.opening.meta["place"])
            return [*_around(node, "paragraph", "p", [words]), *self._content(node)]
        try:
            shown = preformatted(unquote(tag.given.keys["source"]))
        except ValueError as error:
            raise self._page.mistake(node.opening.meta["place"], str(error)) from None
        code = _token(node, "fence", "code", 0)
        code.content, code.info = shown.text, shown.syntax
        if shown.html and not students_code(shown.text).withheld:
            code.type, code.content = (
                "html_block",
                f'<pre tabindex="0"><code>{shown.html}</code></pre>\n',
            )
            code.meta["has_formulas"] = shown.has_formulas
        return [code, *self._content(node)]


def _token(
    node: Node, kind: str, tag: str, nesting: Literal[-1, 0, 1], *, is_closing: bool = False
) -> Token:
    source = node.closing if is_closing and node.closing else node.opening
    rows = source.map if kind == "div_close" or not is_closing else None
    return Token(kind, tag, nesting, map=rows, block=True, meta={"place": source.meta["place"]})


def _around(node: Node, kind: str, tag: str, inside: Sequence[Token]) -> list[Token]:
    closing = _token(node, f"{kind}_close", tag, -1, is_closing=True)
    return [_token(node, f"{kind}_open", tag, 1), *inside, closing]


def _tight(tokens: list[Token]) -> list[Token]:
    """Hide the tags of an item's or a cell's only paragraph, which would add a margin."""
    if [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]:
        tokens[0].hidden = tokens[2].hidden = True
    return tokens


def _as_one_line(node: Node, tokens: list[Token]) -> tuple[Token, list[Token]]:
    """Return the first paragraphs and headings as one line, and the tokens that follow them."""
    line = inline_token([], node.opening.meta["place"])
    line.meta["unescaped"] = ""
    words: list[Token] = []
    while tokens and tokens[0].type in ("paragraph_open", "heading_open"):
        part, tokens = tokens[1], tokens[3:]
        words += [text_token(" "), *(part.children or ())]
        line.content = f"{line.content} {part.content}".strip()
        line.map = [(line.map or part.map)[0], part.map[1]] if part.map else line.map
    line.children = words[1:]
    return line, tokens


def _known(given: Attributes) -> Attributes:
    """Return the attributes less the names that only the author's own style sheet knew."""
    classes = [
        name
        for name in given.classes
        if not harmful_classes([name])
        or kind_of(own := Attributes(classes=(name,)))
        or is_withheld(own)
    ]
    name = given.name if kind_of(Attributes(given.name)) else ""
    return replace(given, name=name, classes=tuple(classes))


def _add_anchor(tokens: list[Token], node: Node) -> None:
    """Mark where an element with an id begins, but leave its first line to be a box's title."""
    if node.tag and (name := node.tag.given.name):
        place = node.opening.meta["place"]
        has_first_line = bool(tokens) and tokens[0].type in ("paragraph_open", "heading_open")
        tokens.insert(3 if has_first_line else 0, inline_token([anchor_token(name, place)], place))


def _numbers(node: Node, items: Sequence[Node]) -> Iterator[int]:
    def given(element: Node, key: str, default: int) -> int:
        typed = element.tag.given.keys.get(key, "").strip() if element.tag else ""
        return int(typed[:9]) if typed.removeprefix("-").isdecimal() else default

    step = -1 if node.tag and "reversed" in node.tag.given.keys else 1
    number = given(node, "start", 1 if step > 0 else len(items)) - step
    for item in items:
        number = given(item, "value", number + step)
        yield number


def _number_item(item: Token, node: Node, number: int, index: int) -> None:
    given = node.tag.given if node.tag else Attributes()
    style = style_of(given)
    kind = style.get("list-style-type") or style.get("list-style")
    kind = _LIST_STYLES.get(given.keys.get("type", ""), (kind or "").replace("latin", "alpha"))
    rules = [f"list-style-type:{kind}"] if kind in _LIST_STYLES.values() else []
    if number != index + 1 or "start" in given.keys:
        item.attrs["value"] = number
        # WeasyPrint does not read `value`.
        rules.append(f"counter-set:list-item {number};counter-increment:list-item 0")
    if rules:
        item.attrs["style"] = ";".join(rules)


def _set_levels(tokens: Sequence[Token]) -> None:
    level = 0
    for token in tokens:
        level += min(token.nesting, 0)
        token.level = level
        level += max(token.nesting, 0)
