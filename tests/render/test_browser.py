"""The page in real Chromium."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from pypdf import PdfReader

from tests.render.reader import shown_languages
from tests.render.scripts import LOST_PLACES
from tests.support import cell

SIDES = ("width", "height")


def test_the_keyboard_switches_languages_without_javascript(visit, lesson):
    page = visit(lesson, java_script_enabled=False)
    page.locator(".own-switch a:visible").first.focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert shown_languages(page) == ["en"]


def test_side_by_side_each_section_starts_level_with_its_partner(visit, lesson):
    page = visit(lesson)
    page.check("#show-both")
    turkish, english = (
        [heading.bounding_box() for heading in page.locator(f"[lang={code}] > :is(h2, h3)").all()]
        for code in ("tr", "en")
    )
    assert len(turkish) > 10
    for left, right in zip(turkish, english, strict=True):
        assert left["y"] == right["y"]
        assert left["x"] + left["width"] < right["x"]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_link_from_outside_opens_its_own_section_and_language(visit, lesson, scripts):
    page = visit(lesson, fragment="#en-own-baseline", java_script_enabled=scripts)
    assert shown_languages(page) == ["en"]
    assert 0 < page.locator("#en-own-baseline").bounding_box()["y"] < 120


@pytest.mark.parametrize("width", [390, 1280])
def test_every_change_of_view_keeps_the_place(visit, lesson, width):
    page = visit(lesson, width, "#en")
    assert page.evaluate(LOST_PLACES) == []


def test_the_keyboard_switches_in_place_from_mid_page(visit, lesson):
    page = visit(lesson, fragment="#tr-own-baseline")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("#en-own-baseline")
    assert shown_languages(page) == ["en"]
    assert 0 < page.locator("#en-own-baseline").bounding_box()["y"] < 120


def test_after_a_click_the_arrows_scroll_and_keep_the_view(visit, lesson):
    page = visit(lesson)
    page.click("#show-en")
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("ArrowDown")
    page.wait_for_function("scrollY > 0")
    assert shown_languages(page) == ["en"]


def test_the_address_the_language_and_the_pdf_link_follow_the_view(visit, lesson):
    page = visit(lesson)
    page.check("#show-en")
    assert shown_languages(visit(page.url)) == ["en"]
    page.reload()
    assert shown_languages(page) == ["en"]
    page.goto("about:blank")
    page.go_back()
    assert shown_languages(page) == ["en"]
    assert page.get_attribute("html", "lang") == "en"
    assert page.get_attribute(".pdf-link", "href") == "report.pdf#nameddest=en"
    assert "en" in PdfReader(lesson / "report.pdf").named_destinations
    page.check("#show-both")
    assert shown_languages(visit(page.url)) == ["tr", "en"]


def test_a_heading_links_to_itself(visit, lesson):
    page = visit(lesson)
    page.click("#tr-own-baseline .tool >> nth=0")
    assert page.url.endswith("#tr-own-baseline")


def test_the_lessons_code_is_saved_from_a_phone(visit, lesson):
    page = visit(lesson, 390)
    with page.expect_download() as saved:
        page.click(".downloads a[download='lesson.py']")
    assert saved.value.path().read_bytes() == (lesson / "lesson.py").read_bytes()


def test_a_listing_is_copied_with_its_import(visit, lesson):
    page = visit(lesson, permissions=["clipboard-read", "clipboard-write"])
    listing = page.locator(".listing").first
    listing.locator(".copy").click()
    page.wait_for_selector(".copy[aria-label=Kopyalandı]")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == listing.locator("pre").text_content().strip()
    assert copied.startswith("from lesson import *\n")


def test_row_names_stay_while_a_wide_table_scrolls(visit, evaluation):
    page = visit(evaluation, 390)
    moved = page.evaluate("""() => [...document.querySelectorAll(".scroll:has(tbody th)")]
        .filter((box) => box.scrollWidth > box.clientWidth + 20).map((box) => {
            box.scrollLeft = 1000;
            const left = (element) => element.getBoundingClientRect().left;
            return Math.round(left(box.querySelector("tbody th")) - left(box));
        })""")
    assert set(moved) == {0}


def test_a_figure_with_a_formula_is_no_smaller_on_a_phone(visit, notes, tmp_path):
    plots = (f"from matplotlib import pyplot\npyplot.title('{title}');" for title in ("x", "$x$"))
    notes("\n".join(cell(plot, fig_alt="A") for plot in plots))
    plain, with_formula = visit(tmp_path / "out", 390).locator(".drawing svg").all()
    assert with_formula.bounding_box()["width"] == plain.bounding_box()["width"] > 360


def test_the_lessons_figures_and_formulas_are_whole_on_a_phone(visit, lesson):
    for language in ("#tr", "#en"):
        boxes = visit(lesson, 390, language).locator(":is(.drawing, .equation-body):visible")
        hidden = boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")
        assert hidden == [0] * 10


@pytest.mark.parametrize("document", ["lesson", "evaluation"])
def test_a_figures_fills_stand_out_in_the_dark(visit, request, document):
    page = visit(request.getfixturevalue(document), color_scheme="dark")
    shapes = page.locator("svg.drawn > g :is(path, use, text):not(defs *)")
    fills = set(shapes.evaluate_all("all => all.map(shape => getComputedStyle(shape).fill)"))
    # White stands for the page itself, as inside a hollow dot.
    fills -= {"none", "rgb(255, 255, 255)"}

    def luminance(fill):
        figure = page.locator("svg.drawn").first
        figure.evaluate(f"svg => svg.innerHTML = '<rect width=99 height=99 fill=\"{fill}\"/>'")
        levels = np.array(Image.open(io.BytesIO(figure.screenshot())).getpixel((9, 9))[:3]) / 255
        linear = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722)

    ground = luminance("none")
    contrasts = {fill: (luminance(fill) + 0.05) / (ground + 0.05) for fill in fills}
    assert len(fills) > 5
    assert {fill: contrast for fill, contrast in contrasts.items() if contrast < 3} == {}


def test_a_long_formula_stands_on_the_line_as_a_short_one_does(visit, notes, tmp_path):
    notes(r"$\frac ab$ ${\frac ab + x + x + x + x + x + x + x + x + x}$")
    page = visit(tmp_path / "out")
    short, long = (formula.bounding_box() for formula in page.locator("svg.maths").all())
    assert page.locator(".wide").count() == 1
    assert long["y"] == pytest.approx(short["y"], abs=0.6)


def test_an_opened_solution_is_open_in_the_other_language(visit, notes, tmp_path):
    prose = "::: {#exr-a}\nQ\n\n::: {.solution}\nA\n:::\n:::"
    notes(prose, prose, front="solutions: shown")
    page = visit(tmp_path / "out")
    page.click("[lang=tr].edition summary")
    page.check("#show-en")
    page.wait_for_selector("[lang=en].edition details[open]")


def test_in_the_dark_an_authors_black_stays_black_and_a_formulas_can_be_seen(
    visit, notes, tmp_path
):
    dot = "from matplotlib import pyplot\npyplot.axis('off'); pyplot.plot(0, 'ko', ms=99);"
    notes(cell(dot, echo="false", fig_alt="A") + r"$\color{black}\rule{3em}{3em}$")
    page = visit(tmp_path / "out", color_scheme="dark")

    def middle(query):
        picture = Image.open(io.BytesIO(page.locator(query).screenshot())).convert("L")
        return picture.getpixel((picture.width // 2, picture.height // 2))

    assert middle(".drawing svg") < 30 < 200 < middle("svg.maths")


def test_small_controls_can_be_clicked(visit, constructs):
    controls = visit(constructs).locator(":is(.bar a, .back, .tool, .copy, summary):visible").all()
    assert min(box[side] for c in controls for box in [c.bounding_box()] for side in SIDES) >= 24


def test_a_broken_address_is_no_script_error(visit, lesson):
    page, errors = visit(lesson, fragment="#%"), []
    page.on("pageerror", errors.append)
    page.reload()
    page.check("#show-en")
    assert errors == []
    assert shown_languages(page) == ["en"]


@pytest.mark.parametrize("document", ["lesson", "evaluation", "constructs", "course"])
def test_nothing_scrolls_sideways_on_a_phone(visit, request, document):
    page = visit(request.getfixturevalue(document), width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for switch in page.locator(".switch input").all():
        switch.check()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_loads_its_own_fonts_and_nothing_else(visit, lesson):
    page, events = visit(lesson), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.reload()
    assert events == [page.url]
    faces = page.evaluate("document.fonts.ready.then(all => [...all].map(face => face.status))")
    assert set(faces) == {"loaded"}


def test_light_and_dark_follow_the_system(visit, lesson):
    def red(scheme):
        style = "getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)[0]"
        return int(visit(lesson, color_scheme=scheme).evaluate(style))

    assert red("dark") < 50 < 240 < red("light")


@pytest.mark.parametrize("document", ["lesson", "evaluation", "constructs", "course"])
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious(visit, request, document, scheme, width):
    page = visit(request.getfixturevalue(document), width, color_scheme=scheme)
    for switch in page.locator("#show-both").all():
        switch.check()
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    found = Axe().run(page).response
    assert len(found["passes"]) > 15
    assert [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
    ] == []
