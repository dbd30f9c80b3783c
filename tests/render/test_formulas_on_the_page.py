"""In the browser a formula can be copied and found, is heard once, and fits a phone."""

import io

import pytest
from PIL import Image, ImageChops

from report.render.maths import draw_formula
from tests.support import run_process, write

LONG = r"s = \frac{1}{2} + 1111 + 2222 + 3333 = 4444 + 5555 + 6666 + 7777 + 8888 = 0.98765"
PROSE = rf"""# Title

Their mean, $F_1 = \frac{{2PR}}{{P+R}}$, is $\textcolor{{red}}{{0.4321}}$ here.

Fill in $3 + \phantom{{7391}} = x$.

Then ${LONG}$ holds.

$$ {LONG} $$ {{#eq-long}}

$$ \boxed{{{LONG}}} $$

aaa bbb ($x+y$’nin, ccc **$z$**inci
"""
SENTENCE = "Their mean, F₁ = 2PR / (P + R), is 0.4321 here."
LONG_TEXT = "s = 1/2 + 1111 + 2222 + 3333 = 4444 + 5555 + 6666 + 7777 + 8888 = 0.98765"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formulas")
    source = write(folder / "h/en.md", PROSE).parent
    assert run_process("build", source, "--out", folder / "out", "--format", "html").status == 0
    return folder / "out"


def paragraph(page, start):
    return page.locator("main p", has_text=start).first


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.parametrize(
    ("start", "text"),
    [("Their", SENTENCE), ("Fill", "Fill in 3 + □ = x."), ("Then", f"Then {LONG_TEXT} holds.")],
)
def test_a_sentence_is_copied_with_its_formulas(visit, built, width, start, text):
    page = visit(built, width, permissions=["clipboard-read", "clipboard-write"])
    paragraph(page, start).select_text()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()").strip() == text
    assert paragraph(page, start).inner_text() == text


def test_a_formula_is_copied_without_javascript_and_can_be_seen_where_it_is_pasted(visit, built):
    page = visit(built, java_script_enabled=False)
    paragraph(page, "Their").click(click_count=3, position={"x": 10, "y": 10})
    page.keyboard.press("Control+c")
    form = visit("data:text/html,<div contenteditable>")
    form.click("div")
    form.keyboard.press("Control+v")
    assert form.inner_text("div").replace("\xa0", " ").strip() == SENTENCE
    assert "transparent" not in form.inner_html("div")


def test_an_equations_number_is_copied_apart_from_its_last_digit(visit, built):
    assert visit(built).locator(".equation").first.inner_text() == f"{LONG_TEXT} (1)"


def test_a_blanks_answer_is_not_in_the_page(built):
    assert "7391" not in (built / "index.html").read_text(encoding="utf-8").split("</style>")[1]


@pytest.mark.parametrize("width", [320, 1280])
@pytest.mark.parametrize("number", ["0.4321", "5555", "0.98765"])
def test_a_number_in_a_formula_is_found_on_that_formula(visit, built, width, number):
    page = visit(built, width)
    assert page.evaluate("number => find(number)", number)
    found, drawn = page.evaluate("""() => [
        getSelection().getRangeAt(0),
        getSelection().anchorNode.parentElement.closest('.formula').querySelector('svg'),
    ].map(thing => thing.getBoundingClientRect().toJSON())""")
    assert drawn["left"] - 2 < found["left"] < found["right"] < drawn["right"] + 2
    assert drawn["top"] < (found["top"] + found["bottom"]) / 2 < drawn["bottom"]


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark"}, {"forced_colors": "active"}])
def test_the_text_cannot_be_seen(visit, built, options):
    page = visit(built, **options)
    with_text = Image.open(io.BytesIO(page.screenshot()))
    page.add_style_tag(content=".as-text { visibility: hidden }")
    change = ImageChops.difference(with_text, Image.open(io.BytesIO(page.screenshot())))
    # Painting a part of the page again may smooth an edge a little differently.
    assert change.convert("L").getextrema()[1] < 24


def test_a_formula_is_heard_once(visit, built):
    page = visit(built)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    heard = [node["name"]["value"] for node in tree if "name" in node and not node["ignored"]]
    assert sum("4321" in words for words in heard) == 1
    assert sum("5555" in words for words in heard) == 3
    assert "\u2063" not in "".join(heard)


def hidden_widths(page, query):
    return page.locator(query).evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")


def test_a_long_formula_breaks_on_a_phone_and_one_that_cannot_scrolls(visit, built):
    page = visit(built, 320)
    broken, boxed = hidden_widths(page, ".equation-body")
    assert broken == 0
    assert boxed > 0
    assert page.locator(".equation-body").last.get_attribute("tabindex") == "0"
    assert page.locator(".wide").count() == 0
    assert hidden_widths(page, "html") == [0]


@pytest.mark.parametrize("width", [320, 375])
@pytest.mark.parametrize("language", ["#tr", "#en"])
def test_the_lessons_equations_are_whole_on_a_phone(visit, lesson, width, language):
    assert set(hidden_widths(visit(lesson, width, language), ".equation-body:visible")) == {0}


def test_brackets_punctuation_and_suffixes_stay_with_their_formula(visit, built):
    parted = paragraph(visit(built), "aaa").evaluate("""p => {
        const middle = box => (box.top + box.bottom) / 2;
        const letter = (node, at) => {
            const range = new Range();
            range.setStart(node, at); range.setEnd(node, at + 1);
            return middle([...range.getClientRects()].pop());
        };
        const [before, first, between, second, after] = p.childNodes, widths = [];
        const drawn = holder => middle(holder.querySelector('svg').getBoundingClientRect());
        for (let width = 110; width < 330; width++) {
            p.style.width = width + 'px';
            const gaps = [
                letter(before, before.length - 1) - drawn(first),
                letter(between, 0) - drawn(first),
                letter(after, 0) - drawn(second),
            ];
            if (gaps.some(gap => Math.abs(gap) > 12)) widths.push(width);
        }
        return widths;
    }""")
    assert parted == []


@pytest.mark.parametrize(
    ("tex", "texts"),
    [
        (
            r"P(X = 1000) = \frac{a + b + c}{d} = 0.12345",
            ["P(X = 1000) = (a + b + c) / d ", "= 0.12345"],
        ),
        (
            r"a + b + c = 1111, \quad d + e + f = 2222",
            ["a + b + c = 1111, ", "d + e + f = 2222"],
        ),
    ],
)
def test_a_formula_is_cut_at_its_best_places_and_its_parts_make_the_whole(tex, texts):
    whole = draw_formula(tex, "en", True)
    assert [part.text for part in whole.parts] == texts
    assert "".join(part.shapes for part in whole.parts) == whole.shapes
    assert sum(part.box.width for part in whole.parts) == pytest.approx(whole.box.width, abs=1)
