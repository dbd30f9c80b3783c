"""An SVG's text, rewritten where WeasyPrint would lose it or change its meaning without a word."""

import copy
import re
from xml.etree.ElementTree import Element

from report.render.pdf.svg.elements import XML_SPACE, kind_of, new_element

_NAMED_SHIFTS = {"super": "0.4em", "sub": "-0.2em"}
_LENGTH = re.compile(r"([-+]?[0-9]*\.?[0-9]+)(%|em|ex|px|pt)?")


def mend_text(parent: Element, paint_order: str = "normal") -> None:
    """Rewrite the text within an element, whose styles must already be attributes."""
    children = []
    for child in parent:
        order = child.attrib.pop("paint-order", paint_order)
        if kind_of(child) == "text":
            _mend_spans(child)
            children += _with_halo_beneath(child) if order.startswith("stroke") else [child]
        else:
            mend_text(child, order)
            children.append(child)
    parent[:] = children


def _mend_spans(text: Element) -> None:
    if text.get("white-space", "").startswith("pre"):
        text.set(XML_SPACE, "preserve")
    for element in list(text.iter()):
        # WeasyPrint would join the words on either side of a line's end.
        element.text = element.text and element.text.replace("\n", " ")
        for child in element:
            child.tail = child.tail and child.tail.replace("\n", " ")
    _gather_lines(text)
    for parent in list(text.iter()):
        parent[:] = [part for child in parent for part in _with_dy_apart(child)]
        parent[:] = [part for child in parent for part in _with_steps(child)]
        if kind_of(parent) == "tspan":
            parent[:] = [part for child in parent for part in _with_tail_apart(child)]


def _gather_lines(text: Element) -> None:
    """Put each span that has an `x`, and what follows it, into one span.

    WeasyPrint would centre that first span alone, and lay the rest of its line over it.
    """
    children: list[Element] = []
    line = None
    for child in text:
        if len(child.get("x", "").split()) == 1:
            line = new_element("tspan", {"x": child.attrib.pop("x")})
            if "text-anchor" in child.attrib:
                line.set("text-anchor", child.attrib.pop("text-anchor"))
            if len(child.get("y", "").split()) == 1:
                line.set("y", child.attrib.pop("y"))
            children.append(line)
        elif "x" in child.attrib or "y" in child.attrib:
            line = None
        (children if line is None else line).append(child)
    text[:] = children


def _with_dy_apart(span: Element) -> list[Element]:
    """Return a span after an empty one that takes its step. WeasyPrint would keep it for good."""
    if len(span.get("dy", "").split()) != 1 or "y" in span.attrib or kind_of(span) != "tspan":
        return [span]
    step = new_element("tspan", {"dy": span.attrib.pop("dy")})
    step.set("font-size", span.get("font-size", "inherit"))
    return [step, span]


def _with_steps(span: Element) -> list[Element]:
    """Return a raised or lowered span between a step up or down, `dy`, and a step back.

    WeasyPrint ignores `baseline-shift`, so 10² would be 102.
    """
    shift = span.get("baseline-shift", "").strip()
    length = _LENGTH.fullmatch(_NAMED_SHIFTS.get(shift, shift))
    # A `y` of its own would undo the step.
    if not length or kind_of(span) != "tspan" or "y" in span.attrib:
        return [span]
    rise, unit = float(length[1]), length[2] or ""
    if unit == "%":
        rise, unit = rise / 100, "em"
    del span.attrib["baseline-shift"]
    before, after = (new_element("tspan", {"dy": f"{step}{unit}"}) for step in (-rise, rise))
    after.tail, span.tail = span.tail, None
    return [before, span, after]


def _with_tail_apart(child: Element) -> list[Element]:
    """Return a span's child, then the words after it in a span. WeasyPrint drops them otherwise."""
    if not child.tail:
        return [child]
    words = new_element("tspan")
    words.text, child.tail = child.tail, None
    return [child, words]


def _with_halo_beneath(text: Element) -> list[Element]:
    """Return text with its outline, then again without. WeasyPrint paints the outline over it."""
    plain = copy.deepcopy(text)
    for element in plain.iter():
        element.set("stroke", "none")
        element.attrib.pop("id", None)
    return [text, plain]
