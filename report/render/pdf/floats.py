"""Which text may go before a figure or a table, and still say what its author meant."""

import re
from xml.etree.ElementTree import Element

# As a question or a step begins: "Soru 2.", "Q2 (10 points)", "2. soru", "B)".
_LABEL = re.compile(r"\W*(?:(?:\w+ |[^\W\d]+)?(?:\d+\w?|[IVX]+)\s*[.:()\[–—-]|\w[.)] )")
_DIRECTION = re.compile(
    r"\b(?:above|below|preceding|previous|following|yukarı|aşağı|üstte|altta|önceki)", re.IGNORECASE
)
_FULL_STOP = re.compile(r"\.[\d)”’\s]*\Z")  # perhaps with a footnote's number after it
_FIXED_CLASSES = {"page-break", "room", "exhibit"}


def may_go_first(block: Element, before_exhibit: Element) -> bool:
    """Tell whether the block after an exhibit is running text, which does not rely on its place.

    A numbered list is not, nor a paragraph with a label: either may be the next question. One with
    no full stop asks something, or leads into the formula or the code after it.
    """
    text = _text_of(block)
    return (
        (block.tag == "ul" or (block.tag == "p" and bool(_FULL_STOP.search(text))))
        and not _text_of(before_exhibit).endswith(":")  # which announces the exhibit
        and not (_LABEL.match(text) or _begins_in_bold(block) or _DIRECTION.search(text))
        and all(_FIXED_CLASSES.isdisjoint(part.get("class", "").split()) for part in block.iter())
    )


def _text_of(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _begins_in_bold(block: Element) -> bool:
    return not block.text and len(block) > 0 and block[0].tag == "strong"
