"""How a view is chosen: by the browser, the keyboard or a link, and how a course keeps it."""

import pytest

from tests.render.reader import (
    VIEWS,
    choose,
    link_to,
    scroll_to,
    section_in_view,
    shown_languages,
    top_of,
)


@pytest.mark.parametrize(
    ("locale", "fragment", "expected"),
    [
        ("en-GB", "", "en"),
        ("tr-TR", "", "tr"),
        ("de-DE", "", "tr"),
        ("en-US", "#tr", "tr"),
        ("en-US", "#fn-tr-1", "tr"),
        ("en-US", "#nowhere", "en"),
        ("tr-TR", "#en-a-section-that-is-gone", "en"),
    ],
)
def test_the_browsers_language_opens_unless_the_address_names_one(
    visit, weeks, locale, fragment, expected
):
    page = visit(weeks / "week1", fragment=fragment, locale=locale)
    assert shown_languages(page) == [expected]
    assert page.get_attribute("html", "lang") == expected


def test_the_other_language_is_never_shown_while_the_page_loads(visit, weeks, tmp_path):
    html = (weeks / "week1/index.html").read_text(encoding="utf-8")
    (tmp_path / "index.html").write_text(html.partition("</main>")[0], encoding="utf-8")
    assert shown_languages(visit(tmp_path, locale="en-US")) == ["en"]


def test_a_choice_against_the_browsers_language_outlasts_a_reload(visit, weeks):
    page = visit(weeks / "week1", locale="en-US")
    choose(page, "tr")
    page.reload()
    assert shown_languages(page) == ["tr"]


def presses_to_both(page, key):
    """Presses one key until "TR + EN" has the focus, and then Enter."""
    for count in range(1, 30):
        page.keyboard.press(key)
        if "TR + EN" in page.evaluate("document.activeElement.ariaLabel ?? ''"):
            page.keyboard.press("Enter")
            return count
    return None


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("before", ["nothing", "a link", "a click"])
def test_tab_reaches_both_from_where_the_reader_has_scrolled(visit, lesson, before, width):
    page = visit(lesson, width, "#tr")
    if before == "a link":
        link_to(page, "ref-rijsbergen").click()
    paragraph = page.locator("#tr-caveats ~ *").first
    scroll_to(paragraph, 70)
    if before == "a click":
        paragraph.click(position={"x": 2, "y": 2})
    assert presses_to_both(page, "Tab") == 3
    assert shown_languages(page) == ["tr", "en"]
    assert top_of(paragraph) == pytest.approx(70, abs=8)


def test_shift_tab_goes_up_to_the_switch_and_on_through_the_text(visit, weeks):
    page = visit(weeks / "week1", fragment="#tr")
    link = link_to(page, "ref-book")
    scroll_to(link, 90)
    link.focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowLeft")
    assert shown_languages(page) == ["tr", "en"]
    assert top_of(link) == pytest.approx(90, abs=12)
    for _ in range(3):
        page.keyboard.press("Shift+Tab")
    assert page.locator("#both-tr-sec-2 :focus").count() == 1


def test_tab_leads_from_the_bar_back_to_the_text_in_view(visit, weeks):
    page = visit(weeks / "week1", 390, "#tr")
    link = link_to(page, "ref-book")
    scroll_to(link)
    for _ in range(5):
        page.keyboard.press("Tab")
    assert link.evaluate("link => link === document.activeElement")
    assert top_of(link) == pytest.approx(300, abs=2)


def test_tab_reaches_both_from_a_heading_that_a_link_led_to(visit, weeks):
    page = visit(weeks / "week1", fragment="#en")
    link_to(page, "sec-5").press("Enter")
    assert presses_to_both(page, "Tab") == 3
    assert shown_languages(page) == ["tr", "en"]
    assert section_in_view(page) == "sec-5"


def paint(page):
    """Lets the page be painted, as it is between any two acts of a reader."""
    page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})


@pytest.mark.parametrize("width", [320, 1280])
def test_without_scripts_the_switch_keeps_the_section(visit, lesson, width):
    page = visit(lesson, width, java_script_enabled=False, locale="en-US")
    assert shown_languages(page) == ["tr"]
    for name, view in [("own-baseline", "both"), ("metrics", "en"), ("caveats", "tr")]:
        scroll_to(page.locator(f":is(h2, h3)[id$={name}]:visible").last, -20)
        paint(page)
        choose(page, view)
        assert shown_languages(page) == VIEWS[view]
        assert section_in_view(page) == name


def test_without_scripts_the_switch_and_a_headings_link_take_turns(visit, lesson):
    page = visit(lesson, java_script_enabled=False)
    for view in ("both", "en", "tr"):
        paint(page)
        choose(page, view)
    page.click("#tr-results .other")
    assert shown_languages(page) == ["en"]
    assert page.get_attribute(".downloads a:visible", "href") == "report.pdf#nameddest=en"
    paint(page)
    choose(page, "tr")
    assert shown_languages(page) == ["tr"]
    assert section_in_view(page) == "results"


@pytest.mark.parametrize(("view", "start"), [("tr", "#tr"), ("en", "#en"), ("both", "#both-tr")])
def test_the_view_lasts_through_a_week_that_lacks_it(visit, weeks, view, start):
    page = visit(weeks, fragment=start)
    page.locator("main a[href^='week1/index']:visible").first.click()
    page.wait_for_url("**/week1/*")
    assert shown_languages(page) == VIEWS[view]
    page.locator("[rel=next]:visible").last.click()
    page.wait_for_url("**/week2/*")
    assert shown_languages(page) == ["tr"]
    page.click(".guide a[href$=sec-3]")
    page.reload()
    # In a new browser, which has stored nothing.
    for link, title in (("[rel=next]", "3"), (".course-name a", "Course")):
        other = visit(page.locator(link).evaluate("link => link.href"))
        assert shown_languages(other) == VIEWS[view]
        assert title in other.title()


def test_a_link_to_a_section_of_another_week_keeps_both(visit, weeks):
    page = visit(weeks / "week1", fragment="#tr")
    choose(page, "both")
    link_to(page, "en-sec-4").click()
    page.wait_for_url("**/week3/*")
    assert shown_languages(page) == ["tr", "en"]
    assert section_in_view(page) == "sec-4"


def test_an_english_address_finds_its_section_in_a_turkish_week(visit, weeks):
    page = visit(weeks / "week2", fragment="#en-sec-4")
    assert section_in_view(page) == "sec-4"
    assert page.get_attribute("html", "lang") == "tr"


def test_an_english_page_is_english_in_a_turkish_browser(visit, notes, tmp_path):
    notes("## A\n\n## B")
    page = visit(tmp_path / "out", locale="tr-TR")
    assert page.get_attribute("html", "lang") == "en"
    assert page.locator(".switch").count() == 0


@pytest.mark.parametrize("width", [320, 1280])
def test_a_click_on_a_languages_name_chooses_it(visit, weeks, width):
    page = visit(weeks / "week3", width, "#tr")
    page.get_by_text("English", exact=True).click(timeout=5000)
    assert shown_languages(page) == ["en"]
