"""Numbered tables, figures and listings.

Among the tokens, an exhibit is a caption that knows it, any tokens of its body and `exhibit_close`.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markupsafe import Markup

from report.handout.frames import FrameTable, frame_table, is_pandas
from report.handout.model import Excerpt, Table, table_text
from report.prose.cells.outputs import Picture
from report.prose.checks.table_numbers import table_numbers
from report.prose.maths.headings import heading_html
from report.prose.page import Page, unknown
from report.prose.passes.labels import add_label, anchor
from report.prose.slots import ALT_MARK, BLOCK_MARK, LINE_MARK, SLOT, Exhibit, Slots
from report.prose.syntax.images import embedded_image, image_uri
from report.prose.syntax.tokens import INTERRUPTING, html_token, line_text, plain_text, push_line
from report.render.code import listing_html
from report.render.edition import Drawing, FigureInset
from report.render.html import render_template
from report.render.tables import table_html
from report.support.places import Place
from report.support.text import visible


class ExhibitTags(Extension):
    """`{% table "name" %}caption{% endtable %}`; a figure may add `{% alt %}text`."""

    tags = {"table", "figure", "listing"}  # noqa: RUF012 (Jinja declares it so)
    slots: Slots
    place_of: Callable[[int], Place]  # a line of Jinja's source

    def parse(self, parser: Parser) -> nodes.Node:
        tag = next(parser.stream)
        name = parser.parse_expression()
        end = f"name:end{tag.value}"
        body = parser.parse_statements((end, "name:alt") if tag.value == "figure" else (end,))
        if next(parser.stream).value == "alt":
            body.append(nodes.Output([nodes.TemplateData(ALT_MARK)], lineno=tag.lineno))
            body += parser.parse_statements((end,), drop_needle=True)
        call = self.call_method("_place", [nodes.Const(tag.value), name, nodes.Const(tag.lineno)])
        return nodes.CallBlock(call, [], [], body).set_lineno(tag.lineno)

    def _place(self, kind: str, name: Any, line: int, caller: Callable[[], str]) -> Markup:
        exhibit = Exhibit(kind, str(self.slots.resolved(name)))
        return exhibit_block(self.slots, exhibit, self.place_of(line), caller())


def exhibit_block(slots: Slots, exhibit: Exhibit, place: Place, caption: str = "") -> Markup:
    first, *rest = LINE_MARK.sub("", str(caption)).split("\n")
    if all(text.lstrip().startswith(">") for text in rest):  # it stands in a quote
        rest = [text.lstrip(" \t>") for text in rest]
    words = re.sub(r"[ \t]+", " ", " ".join([first, *rest])).strip(" ")
    return Markup(f"{BLOCK_MARK}{slots.line_mark(place)}{slots.hold(exhibit)} {words}{BLOCK_MARK}")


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


def read_exhibits(page: Page) -> None:
    """Give each caption that a tag or a cell made its exhibit."""
    for caption, _ in page.walk("inline"):
        exhibit = page.slots[caption.meta["slot"]] if "slot" in caption.meta else None
        if not isinstance(exhibit, Exhibit):
            continue
        if exhibit.kind == "listing" and isinstance(page.handout.listings.get(exhibit.name), str):
            exhibit = replace(exhibit, kind="output")
        caption.meta["exhibit"] = exhibit


def number_exhibits(page: Page) -> None:
    for caption, place in page.walk("inline"):
        if (exhibit := caption.meta.get("exhibit")) and exhibit.name:
            add_label(page, exhibit.kind, exhibit.name, caption)
            page.uses.append((f'the {exhibit.kind} "{exhibit.name}"', place))


def place_exhibit(page: Page, tokens: list[Token]) -> Token:
    """From an exhibit's tokens, once all that it holds is finished."""
    caption, *inner = tokens
    exhibit, place, alt = caption.meta["exhibit"], caption.meta["place"], _take_alt(caption)
    kind = "listing" if exhibit.kind == "output" else exhibit.kind
    parts = (
        [_own_part(page, kind, exhibit.name, alt, place)]
        if exhibit.parts is None
        else exhibit.parts
    )
    with page.running(place):
        body = "\n".join(_part_html(page, exhibit.name, part, alt, place) for part in parts)
    html = render_template(
        "exhibit.html",
        kind=kind,
        id=anchor(page, exhibit.name) if exhibit.name else "",
        label=page.labels.get(exhibit.name),
        caption=Markup(page.html([caption]).strip()),
        body=Markup(body + page.html(inner)),
    )
    return html_token(html, place)


def _take_alt(caption: Token) -> str:
    children = caption.children or []
    for index, child in enumerate(children):
        before, mark, after = child.content.partition(ALT_MARK)
        if mark:
            caption.children = [*children[:index], child.copy(content=before.rstrip())]
            alt = caption.copy(children=[child.copy(content=after), *children[index + 1 :]])
            return plain_text(alt) or plain_text(caption)
    return plain_text(caption)


def _own_part(page: Page, kind: str, name: str, alt: str, place: Place) -> Table | str:
    known = getattr(page.handout, f"{kind}s")
    if name not in known:
        raise page.mistake(place, unknown(f"{kind} in the handout's code", name, known))
    if not alt:
        raise page.mistake(place, f"the {kind} needs a caption before its end tag.")
    source = known[name]
    with page.running(place):
        if kind == "listing":
            whole = source.whole if isinstance(source, Excerpt) else ""
            return listing_html(source) + render_template(
                "needs.html", whole=whole, language=page.language
            )
        if kind == "table":
            table = source(page.language) if callable(source) else source
            if is_pandas(table, "DataFrame"):
                return frame_table(table, page.language)
            if isinstance(table, Table):
                return table
            raise ValueError(f"a table must be a Table or a DataFrame, not {type(table).__name__}")
        if callable(source):
            return page.edition.mark(FigureInset(name, alt, place))
        if isinstance(source, str):
            return Markup('<img src="{}" alt="{}">').format(image_uri(page, source, place), alt)
        raise ValueError("a figure must be a function that draws it, or a file's name")


def _part_html(
    page: Page, name: str, part: Table | Drawing | Picture | str, alt: str, place: Place
) -> str:
    if isinstance(part, Picture):
        alt = alt or page.language.pick(tr="Kodun gösterdiği resim", en="An image from the code")
        uri = embedded_image(page, part.name, part.data, place)
        return Markup('<img src="{}" alt="{}" style="{}">').format(uri, alt, part.style)
    if isinstance(part, Drawing):
        alt = alt or page.language.pick(tr="Kodun çizdiği grafik", en="A plot drawn by the code")
        return page.edition.mark(FigureInset(name, alt, place, part))
    if not isinstance(part, Table):
        return part
    caption_id = f"{anchor(page, name)}--caption" if name else ""
    heading = partial(heading_html, page) if isinstance(part, FrameTable) else visible
    html, fit = table_html(part, page.language, caption_id, heading)
    if fit.warning:
        page.warn(place, fit.warning)
    rows, _ = table_text(part, page.language)
    page.table_numbers[name or f"unnamed table {len(page.table_numbers)}"] = table_numbers(
        rows[1:], place
    )
    return html
