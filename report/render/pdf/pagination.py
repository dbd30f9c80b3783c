"""Where a PDF prints page numbers and its variant, so that it can get others without a layout."""

import contextlib
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from report.support.patching import replaced


class PrintedNumber(NamedTuple):
    """A page number, at the foot of a page or in a table of contents. Lengths are in pixels."""

    page: int  # counted from 0
    mark: int  # the MCID of its text in that page's content
    address: str  # of the link whose page it gives. Empty at the foot, where it is the page's own
    x: float  # its middle at the foot, and else its right end
    baseline: float
    size: float


class VariantLine(NamedTuple):
    """The line that names a sheet's variant, above its title or at the foot of a page."""

    page: int
    mark: int
    is_at_foot: bool
    x: float  # its right end at the foot, and else its left
    baseline: float
    size: float


@dataclass
class Pagination:
    page_count: int = 0
    pages_by_name: dict[str, int] = field(default_factory=dict)  # of the places that links name
    numbers: list[PrintedNumber] = field(default_factory=list)
    variant_lines: list[VariantLine] = field(default_factory=list)
    # The MCIDs of the first page's line that says where the other language begins.
    other_edition: list[int] = field(default_factory=list)


@contextlib.contextmanager
def pagination_noted() -> Iterator[Pagination]:
    """Fill in the pagination of the PDF that WeasyPrint writes within this block."""
    import weasyprint.pdf

    pagination, add_tags = Pagination(), weasyprint.pdf.add_tags

    def note_and_add_tags(pdf: Any, document: Any, version: Any, streams: Any) -> None:
        root = document.pages[0]._page_box.children[0].element
        contents = set(root.iterfind(".//nav[@class='contents']//a"))
        # Only now is each text's mark known, and adding the tags uses that record up.
        for page, stream in zip(document.pages, streams, strict=True):
            _note_page(pagination, page, stream._tags, contents)
        add_tags(pdf, document, version, streams)

    with replaced(weasyprint.pdf, add_tags=note_and_add_tags):
        yield pagination


def _note_page(
    pagination: Pagination, page: Any, tags: Mapping[Any, Any], contents: Container[Any]
) -> None:
    """Add a page. `tags` has each box that is drawn; `contents` has the links that get a number."""
    index = pagination.page_count
    pagination.page_count += 1
    for name, (x, *_) in page.anchors.items():
        if x >= 0:  # one to the left of the page stands for another part's
            pagination.pages_by_name.setdefault(name, index)

    def note(text: Any, address: str, x: float) -> None:
        baseline, size = text.position_y + text.baseline, text.style["font_size"]
        number = PrintedNumber(index, tags[text]["mcid"], address, x, baseline, size)
        pagination.numbers.append(number)

    def note_variant(text: Any, *, is_at_foot: bool) -> None:
        x = text.position_x + text.width if is_at_foot else text.position_x
        baseline, size = text.position_y + text.baseline, text.style["font_size"]
        line = VariantLine(index, tags[text]["mcid"], is_at_foot, x, baseline, size)
        pagination.variant_lines.append(line)

    for margin in page._page_box.children:
        if getattr(margin, "at_keyword", "") == "@bottom-center":
            for text in filter(tags.__contains__, margin.descendants()):
                note(text, "", text.position_x + text.width / 2)
        elif getattr(margin, "at_keyword", "") == "@bottom-right":
            for text in filter(tags.__contains__, margin.descendants()):
                note_variant(text, is_at_foot=True)
    for box in tags:
        if box.element_tag == "a::after" and box.element in contents:
            note(box, box.element.get("href"), box.position_x + box.width)
        elif box.element is not None and "data-other-edition" in box.element.attrib:
            pagination.other_edition.append(tags[box]["mcid"])
        elif box.element is not None and box.element.get("class") == "variant":
            note_variant(box, is_at_foot=False)
