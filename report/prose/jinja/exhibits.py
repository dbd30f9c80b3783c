"""The tags that place a handout's tables, figures and listings."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from markupsafe import Markup

from report.prose.slots import ALT_MARK, BLOCK_MARK, LINE_MARK, Exhibit, Slots
from report.support.places import Place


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
