"""The contents of the page and of the course, from far down the page."""

import pytest
from playwright.sync_api import expect

from tests.render.reader import VIEWS, scroll_to, section_in_view, shown_languages

STARTS = {"tr": "#tr-sec-5", "en": "#en-sec-5", "both": "#both-tr-sec-5"}


@pytest.mark.parametrize("width", [1160, 1920])
@pytest.mark.parametrize("view", VIEWS)
def test_on_a_wide_screen_they_stand_beside_the_text_and_mark_the_place(visit, weeks, view, width):
    page = visit(weeks / "week3", width, STARTS[view])
    guide = page.locator(".guide:visible")
    box = guide.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= page.locator("main").bounding_box()["x"]
    assert guide.locator("[aria-current=page]").inner_text().endswith(" 3")
    expect(guide.locator("[aria-current=location]")).to_contain_text("Part 5")
    scroll_to(page.locator("h2[id$=sec-2]:visible").first, -100)
    expect(guide.locator("[aria-current=location]")).to_contain_text("Part 2")
    guide.locator("a[href*=week1]").click()
    page.wait_for_url("**/week1/*")
    assert shown_languages(page) == VIEWS[view]


def test_the_wheel_scrolls_the_page_from_over_a_short_list(visit, weeks):
    page = visit(weeks / "week3", 1280, "#en")
    page.hover(".guide:visible")
    page.mouse.wheel(0, 900)
    page.wait_for_function("scrollY > 800", timeout=5000)


def test_a_long_list_scrolls_to_the_marked_line(visit, notes, tmp_path):
    notes("".join(f"## Part {n} {{#sec-{n}}}\n\nText.\n\n" for n in range(90)))
    page = visit(tmp_path / "out", fragment="#en-sec-70")
    expect(page.locator(".guide [aria-current]")).to_be_in_viewport()


def test_titles_line_up_clear_of_numbers_with_two_digits(visit, notes, tmp_path):
    notes("".join(f"## Topic {n}\n\nText.\n\n" for n in range(12)))
    page = visit(tmp_path / "out", fragment="#en")
    spare = page.locator(".guide:visible .sections .number").last.evaluate(
        """number => {
            const digits = new Range();
            digits.selectNodeContents(number);
            return number.offsetWidth - digits.getBoundingClientRect().width;
        }"""
    )
    assert spare > 6


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("view", VIEWS)
def test_on_a_phone_they_open_from_the_bar_and_close_in_place(visit, weeks, view, scripts):
    page = visit(weeks / "week3", 320, STARTS[view], java_script_enabled=scripts)
    guide, place = page.locator(".guide:visible"), page.evaluate("scrollY")
    page.click(".guide-button:visible")
    expect(guide.locator("a[href*=week1]")).to_be_in_viewport()
    page.mouse.click(160, 790)
    assert guide.count() == 0
    assert page.evaluate("scrollY") == place

    page.click(".guide-button:visible")
    guide.get_by_text("Part 2").click()
    assert guide.count() == 0
    assert section_in_view(page) == "sec-2"
    assert shown_languages(page) == VIEWS[view]


def test_the_keyboard_opens_and_closes_them(visit, weeks):
    page = visit(weeks / "week2", 390, "#tr-sec-5")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert "Part 5" in page.inner_text(".guide :focus")
    page.keyboard.press("Escape")
    assert page.get_attribute(".guide-button:focus", "aria-expanded") == "false"
    assert section_in_view(page) == "sec-5"


def test_a_week_in_another_language_says_so(visit, weeks):
    guide = visit(weeks / "week1", fragment="#en").locator(".guide:visible")
    assert guide.locator("[lang=tr]").all_text_contents() == ["Hafta 2"]
