"""The words of an author's SVG reach the paper, or the build stops and says where."""

import base64
from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2
import pytest

from tests.support import cell, pdf_text, write

XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
RED_WORD = '<text x="150" y="40" text-anchor="end" fill="red" {}>Word</text>'
ALONG_A_PATH = '<path id="p" d="M0 20H200"/><text><textPath href="#p">Curved</textPath></text>'
FORMULA = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi></math> and a long tail'


def svg(content):
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80" font-size="30">'
    return f"{opening}{content}</svg>"


INNER = base64.b64encode(svg(ALONG_A_PATH).encode()).decode()


def drawio(html, fallback):
    """A label in the middle of a box that is 120 wide, at 100, 40."""
    place = "width: 118px; height: 1px; padding-top: 40px; margin-left: 41px"
    centred = "display: flex; align-items: unsafe center; justify-content: unsafe center"
    return f"""<switch><foreignObject width="100%" height="100%" pointer-events="none"
        requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility">
      <div {XHTML} style="{centred}; {place}"><div style="font-size: 0; text-align: center">
        <div style="display: inline-block; font-size: 12px; pointer-events: all;
          color: light-dark(#000, #fff)">{html}</div></div></div></foreignObject>
      <text x="100" y="44" font-size="12" text-anchor="middle">{fallback}</text></switch>
    <switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
      <a><text y="75">Text is not SVG</text></a></switch>"""


@pytest.fixture
def build(notes):
    def run(content, formats="pdf", prose="![](a.svg){fig-alt=A}"):
        write("h/a.svg", svg(content))
        return notes(prose, formats=formats)

    return run


def paper_words():
    return "".join(pdf_text().split())


def red_pixels():
    picture = np.asarray(pypdfium2.PdfDocument("out/report.pdf")[0].render(2).to_pil(), dtype=int)
    return int((picture[..., 0] - picture[..., 1] > 100).sum())


def test_a_drawio_label_is_whole_wrapped_and_centred_in_its_box(build):
    label = drawio("Uzun bir <b>etiket</b> birkaç satıra yayılır", "Uzun bir...")
    assert build(f'<rect x="40" y="10" width="120" height="60" fill="#eef"/>{label}') == (0, "", "")
    assert "Uzunbiretiketbirkaçsatırayayılır" in paper_words()
    assert "..." not in paper_words()
    assert "notSVG" not in paper_words()
    with pdfplumber.open("out/report.pdf") as pdf:
        page = pdf.pages[0]
        (box,) = [rect for rect in page.rects if round(rect["width"]) == 90]
        inside = page.within_bbox((box["x0"], box["top"], box["x1"], box["bottom"])).chars
    assert "".join(c["text"] for c in inside).replace(" ", "") == "Uzunbiretiketbirkaçsatırayayılır"
    middle = (min(c["top"] for c in inside) + max(c["bottom"] for c in inside)) / 2
    assert middle == pytest.approx((box["top"] + box["bottom"]) / 2, abs=3)


@pytest.mark.parametrize(
    "content",
    [
        # As Mermaid writes labels, before and since it took to variables.
        f"""<style>#d .label span {{ color: red }} p {{ margin: 0 }}</style><g id="d">
        <g class="label" transform="translate(9, 9)"><foreignObject width="150" height="40">
        <div {XHTML} style="display: table-cell"><span><p>Word</p></span></div>
        </foreignObject></g></g>""",
        """<g style="--ground: #00ffff; --size: var(--unset, 30px)"><text y="40"
        font-size="var(--size)" fill="color(from var(--ground) srgb-linear
        clamp(0, (g - 0.5) * 1e9, 1) calc(1 + -1 * g) 0 / 1)">Word</text></g>""",
        """<g opacity=".9">
        <foreignObject width="150" height="40" color="red">Word</foreignObject></g>""",
        '<text y="40" style="font: bold 30px sans-serif; fill: red">Word</text>',
        RED_WORD.format('font-size="xx-large"'),
        RED_WORD.format('stroke="white" stroke-width="9" paint-order="stroke"'),
        RED_WORD.format('opacity=".9"'),
        f'<g opacity=".9">{RED_WORD.format("")}</g>',
        f'<svg x="5">{RED_WORD.format("")}</svg>',
        '<style>a:odd { fill: blue } text { fill: red }</style><text y="40">Word</text>',
        f"""<switch><foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"
        width="1" height="1"/><g>{RED_WORD.format("")}</g></switch>""",
    ],
)
def test_a_word_that_a_browser_shows_is_seen_on_paper(build, content):
    assert build(content) == (0, "", "")
    assert red_pixels() > 600


def test_a_faint_centred_label_of_a_plot_is_whole(notes):
    def ink(alignment):
        label = f"pyplot.text(.5, .5, 'A long word', color='r', alpha=.9, ha='{alignment}');"
        notes(cell(f"from matplotlib import pyplot\n{label}", echo="false"), formats="pdf")
        return red_pixels()

    assert ink("right") == pytest.approx(ink("left"), rel=0.2)


def test_a_fallback_stands_in_for_a_label_only_if_it_is_whole(build):
    assert build(drawio(FORMULA, "x and a long tail")) == (0, "", "")
    assert "xandalongtail" in paper_words()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (drawio(FORMULA, "x and a..."), "holds a label in HTML"),
        (ALONG_A_PATH, "holds text along a path"),
        ('<text style="writing-mode: vertical-rl">Down</text>', "holds text that runs downwards"),
        ('<rect fill="color-mix(in srgb, red, white)"/><text>On it</text>', "holds a colour"),
        (
            f'<image href="data:image/svg+xml;base64,{INNER}"/>',
            "holds text along a path",
        ),
        ('<text rotate="oddly">Word</text>', "cannot be drawn in the PDF"),
    ],
)
def test_words_that_would_be_lost_stop_the_build(build, content, cause):
    done = build(content)
    assert done.status == 1
    assert done.err.startswith(f"h/en.md:5: a.svg {cause}")
    assert "Export it as PNG" in done.err
    assert not Path("out").exists()


def test_nothing_stops_where_the_picture_is_not_on_paper(build):
    assert build(ALONG_A_PATH, formats="html") == (0, "", "")
    prose = '::: {.content-visible when-format="html"}\n![A](a.svg)\n:::'
    assert build(ALONG_A_PATH, formats="html,pdf", prose=prose) == (0, "", "")


def test_the_warning_for_a_damaged_picture_inside_an_svg_names_the_svg(build):
    done = build('<image width="9" height="9" href="data:image/png;base64,AAAA"/>')
    assert done.err.startswith("warning: h/en.md:5: a.svg cannot be drawn in the PDF")
