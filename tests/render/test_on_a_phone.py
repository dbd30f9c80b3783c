"""On a narrow screen everything fits or plainly scrolls, and the controls take a thumb."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.render.reader import scroll_to

SIGN = (47, 127, 184)
# Whatever cuts off some of what it holds, less the unseen text that lies over a formula.
CUT = """[...document.querySelectorAll("main :not(.as-text)")].filter((box) =>
    box instanceof HTMLElement && box.checkVisibility() && box.clientWidth > 1 &&
    getComputedStyle(box).overflowX !== "visible" && box.scrollWidth > box.clientWidth + 1)"""


def signs(page, box):
    """Returns the sides on which the sign is painted beside a box."""
    scroll_to(box, 100)
    edges = box.bounding_box()
    page.screenshot()  # the sign follows in the next frame
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")).astype(int)
    rows = pixels[100 : 100 + int(edges["height"])]
    left, right = round(edges["x"]), round(edges["x"] + edges["width"])
    strips = {"left": rows[:, left - 14 : left], "right": rows[:, right : right + 14]}
    return [side for side, strip in strips.items() if (abs(strip - SIGN).max(2) < 9).sum() > 150]


@pytest.mark.parametrize(("scripts", "scheme"), [(True, "light"), (False, "dark")])
@pytest.mark.parametrize("kind", ["pre", ".scroll:has(table)"])
def test_a_sign_shows_on_which_side_there_is_more(visit, weeks, kind, scripts, scheme):
    page = visit(weeks / "week1", 320, "#en", java_script_enabled=scripts, color_scheme=scheme)
    box = page.locator(f"{kind}:visible")
    for scrolled, sides in ((0, ["right"]), (40, ["left", "right"]), (999, ["left"])):
        box.evaluate(f"box => box.scrollLeft = {scrolled}")
        assert signs(page, box) == sides
    wide = visit(weeks / "week1", 1100, "#en", java_script_enabled=scripts)
    assert signs(wide, wide.locator(f"{kind}:visible")) == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_programs_output_has_the_sign_too(visit, lesson, scripts):
    page = visit(lesson, 320, "#tr", java_script_enabled=scripts)
    assert signs(page, page.locator("#tr-scores-output pre")) == ["right"]


@pytest.mark.parametrize("document", ["lesson", "evaluation", "constructs"])
@pytest.mark.parametrize("width", [320, 375])
def test_nothing_is_cut_without_the_sign(visit, request, document, width):
    page = visit(request.getfixturevalue(document), width, "#both-tr")
    page.screenshot()
    assert page.evaluate(f"{CUT}.length") > 0
    assert page.evaluate(f"{CUT}.filter(box => !box.matches('.more-right')).length") == 0
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("width", [320, 360, 375, 390])
def test_the_bar_is_one_line(visit, lesson, width):
    page = visit(lesson, width)
    assert page.locator(".bar").bounding_box()["height"] == 45
    assert page.locator(".bar :is(a, input):visible").count() == 6


@pytest.mark.parametrize("width", [320, 800])
def test_controls_take_a_thumb(visit, weeks, width):
    page = visit(weeks / "week1", width, has_touch=True, is_mobile=True)
    page.click(".guide-button:visible")
    kinds = ".bar a, .bar input, .guide a, .contents a, .pages a, .back, .tool, .copy, summary"
    small = page.locator(f":is({kinds}):visible").evaluate_all("""all => all.filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    }).map((control) => control.outerHTML)""")
    assert small == []
