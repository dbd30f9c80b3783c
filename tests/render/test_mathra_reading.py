"""mathra's SVG is read with patterns, for speed. An XML parser must find the same in it."""

import re
from xml.etree import ElementTree

import mathra
import pytest

from report.render.maths.engine import typeset

NAMES = {"": "http://www.w3.org/2000/svg", "mathra": "urn:mathra:1"}
FORMULAS = [
    r"\frac{x_i}{2} < \sqrt{y} > z",
    r"\text{a \& b, <d>, \&amp; \&quot;}",
    r"\color{red} a \cancel{b} \boxed{c} \colorbox{yellow}{d}",
    r"\begin{array}{c|c} a & b \\ \hline c & d \end{array}",
    r"\overbrace{a + b}^{n} \xrightarrow{f} \widehat{abc}",
    r"\ce{H2O -> H+ + OH-}",
    r"\chemfig{A-B=C}",
    r"\phantom{x}",
    r"\quad",
]


@pytest.mark.parametrize("tex", FORMULAS)
def test_an_xml_parser_reads_the_same(tex):
    source = mathra.tex_to_svg(tex, "en", display=False, strict=True)
    svg = ElementTree.fromstring(re.sub(r"mathra-[0-9a-f]{8}-", "", source))
    read = typeset(tex)
    shapes = [(own.tag.rpartition("}")[2], own.attrib) for own in svg.iterfind("g/*", NAMES)]
    assert read.shapes == shapes
    assert read.glyphs == {own.get("id"): own.get("d") for own in svg.iterfind("defs/*", NAMES)}
    assert read.box == tuple(map(float, svg.get("viewBox").split()))
    assert read.speech == svg.findtext("title", "", NAMES)
    assert read.text == svg.findtext("text", "", NAMES)
    assert read.tree == svg.findtext("metadata/mathra:tree", "", NAMES)
