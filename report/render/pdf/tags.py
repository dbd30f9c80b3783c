"""The PDF's tags, mended where WeasyPrint's own fall short of PDF/UA."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import pydyf
from weasyprint.formatting_structure import boxes
from weasyprint.pdf import tags

from report.render.pdf.objects import object_at
from report.support.patching import replaced


@contextlib.contextmanager
def languages_tagged() -> Iterator[None]:
    """Have each element's `lang` reach its tag, so that it is read aloud in that language."""
    build = tags._build_box_tree

    def build_with_language(box: Any, *others: Any) -> Iterator[Any]:
        # A line has its block's element, and the boxes above the article make no tag.
        is_own = isinstance(box, (boxes.BlockBox, boxes.InlineBox)) and box.element is not None
        language = box.element.get("lang") if is_own and box.element_tag != "html" else None
        for element in build(box, *others):
            if language:
                element["Lang"] = pydyf.String(language)
            yield element

    with replaced(tags, _build_box_tree=build_with_language):
        yield


def mend_tags(pdf: Any) -> None:
    open_levels: list[int] = []
    for element in list(_elements(pdf, pdf.catalog["StructTreeRoot"])):
        if element["S"] == "/THead" and len(object_at(pdf, element["P"])["K"]) == 1:
            element["S"] = "/TBody"  # a head needs a body
        elif element["S"] == "/TH" and "A" in element:
            # WeasyPrint loses track of the headings where cells span rows or columns.
            group = object_at(pdf, object_at(pdf, element["P"])["P"])
            element["A"]["Scope"] = "/Column" if group["S"] == "/THead" else "/Row"
        elif element["S"] == "/LI":
            _give_body(pdf, element)
        elif heading := re.fullmatch(r"/H(\d)", element["S"]):
            # A heading may be only one level below the last.
            level = int(heading[1])
            open_levels = [above for above in open_levels if above < level] + [level]
            element["S"] = f"/H{len(open_levels)}"


def _give_body(pdf: Any, item: Any) -> None:
    """An item may hold only a label and a body, so its paragraphs, code and tables go in one."""
    for index, reference in enumerate(item["K"]):
        child = object_at(pdf, reference)
        if child["S"] not in ("/Lbl", "/LBody"):
            body = pydyf.Dictionary({**item, "S": "/LBody", "P": item.reference})
            pdf.add_object(body)
            body["K"], child["P"] = pydyf.Array([reference]), body.reference
            item["K"][index] = body.reference


def _elements(pdf: Any, reference: bytes) -> Iterator[Any]:
    """In reading order."""
    waiting = [reference]
    while waiting:
        node = object_at(pdf, waiting.pop())
        if "S" in node:
            yield node
        waiting += [kid for kid in reversed(node.get("K", ())) if isinstance(kid, bytes)]
