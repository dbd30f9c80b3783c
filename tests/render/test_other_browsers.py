"""The view switch, links and layout in Firefox and WebKit, where their drivers are installed."""

import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from tests.render.scripts import LOST_PLACES, SECTION_IN_VIEW, SHOWN_LANGUAGES
from tests.support import eventually

SHOWN, SECTION = f"return {SHOWN_LANGUAGES}", f"return {SECTION_IN_VIEW}"


def firefox(unhidden):
    driver, program = shutil.which("geckodriver"), shutil.which("firefox-esr")
    if not (driver and program):
        pytest.skip("geckodriver or firefox-esr is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=unhidden))


def webkit(unhidden):
    driver = shutil.which("WebKitWebDriver")
    if not (driver and os.environ.get("DISPLAY")):
        pytest.skip("WebKitWebDriver is not installed, or there is no display")
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=unhidden))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    unhidden = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    with request.param(unhidden) as started:
        yield started


@pytest.fixture
def frame(driver, tmp_path):
    """Opens a page in a frame, since neither browser makes a window as narrow as a phone."""

    def open_page(folder, width, fragment=""):
        address = (folder / "index.html").as_uri() + fragment
        holder = tmp_path / f"{width}.html"
        holder.write_text(f'<iframe src="{address}" width="{width}" height="600"></iframe>')
        driver.get(holder.as_uri())
        driver.switch_to.frame(0)
        return driver

    return open_page


@pytest.mark.parametrize("width", [390, 1280])
def test_every_change_of_view_keeps_the_place(frame, lesson, width):
    assert frame(lesson, width, "#en").execute_script(f"return {LOST_PLACES}") == []


def test_a_link_opens_its_section_and_the_address_follows_the_view(driver, lesson):
    driver.get((lesson / "index.html").as_uri() + "#en-own-baseline")
    assert driver.execute_script(SHOWN) == ["en"]
    top = "return document.getElementById('en-own-baseline').getBoundingClientRect().top"
    assert 0 < driver.execute_script(top) < 120
    driver.find_element("id", "show-tr").click()
    driver.refresh()
    assert driver.execute_script(SHOWN) == ["tr"]


@pytest.mark.parametrize("document", ["lesson", "constructs", "course"])
def test_nothing_scrolls_sideways_on_a_phone(frame, request, document):
    page = frame(request.getfixturevalue(document), 390)
    beyond = "const r = document.documentElement; return r.scrollWidth - r.clientWidth"
    assert page.execute_script(beyond) == 0
    page.execute_script("document.getElementById('show-both')?.click()")
    assert page.execute_script(beyond) == 0


def open_fresh(driver, folder, fragment):
    driver.get("about:blank")
    driver.get((folder / "index.html").as_uri() + fragment)


def shown(driver, query):
    return next(e for e in driver.find_elements("css selector", query) if e.is_displayed())


def top_of(driver, query):
    script = "return document.querySelector(arguments[0]).getBoundingClientRect().top"
    return driver.execute_script(script, query)


def scroll_to(driver, query, height):
    driver.execute_script("scrollBy(0, arguments[0])", top_of(driver, query) - height)


def comes_to(driver, query, height, within=3):
    eventually(lambda: top_of(driver, query) == pytest.approx(height, abs=within))


def choose(driver, view):
    """Clicks where the switch shows this view. That is a radio button, or else a link."""
    script = "return document.getElementById(arguments[0]).getBoundingClientRect().toJSON()"
    box = driver.execute_script(script, f"show-{view}")
    actions = ActionChains(driver)
    actions.w3c_actions.pointer_action.move_to_location(box["x"] + 20, box["y"] + 16).click()
    actions.perform()


def test_back_and_a_reload_keep_the_sentence_and_the_chosen_language(driver, weeks):
    turkish, english = (f"p a[href$={code}-ref-book]" for code in ("tr", "en"))
    open_fresh(driver, weeks / "week1", "#tr-sec-1")
    scroll_to(driver, turkish, 200)
    shown(driver, turkish).click()
    assert shown(driver, ".followed").get_attribute("id") == "tr-ref-book"
    driver.back()
    comes_to(driver, turkish, 200)
    driver.refresh()
    comes_to(driver, turkish, 200)

    scroll_to(driver, turkish, 80)
    shown(driver, turkish).click()
    choose(driver, "en")
    driver.back()
    comes_to(driver, english, 80, within=20)
    assert driver.current_url.endswith("#en-sec-2")


def test_back_from_another_week_keeps_the_sentence(driver, weeks):
    link = ".edition[lang=en] p a[href$=sec-4]"
    open_fresh(driver, weeks / "week1", "#en-sec-6")
    scroll_to(driver, link, 200)
    shown(driver, link).click()
    eventually(lambda: "week3" in driver.current_url)
    driver.back()
    eventually(lambda: "week1" in driver.current_url)
    comes_to(driver, link, 200)


def test_tab_reaches_both_in_place(driver, weeks):
    open_fresh(driver, weeks / "week1", "#tr-sec-1")
    scroll_to(driver, "#tr-sec-4", -100)
    eventually(lambda: driver.current_url.endswith("#tr-sec-4"))
    ActionChains(driver).send_keys(Keys.TAB * 3, Keys.ENTER).perform()
    assert driver.execute_script(SHOWN) == ["tr", "en"]
    assert driver.execute_script(SECTION) == "sec-4"


def test_english_lasts_through_a_turkish_week(driver, weeks):
    open_fresh(driver, weeks / "week1", "#en")
    for week in ("week2", "week3"):
        shown(driver, "[rel=next]").click()
        eventually(lambda week=week: week in driver.current_url)
    eventually(lambda: driver.execute_script(SHOWN) == ["en"])


def test_without_scripts_the_switch_keeps_the_section_and_yields_to_a_link(driver, weeks, tmp_path):
    html = (weeks / "week1/index.html").read_text(encoding="utf-8")
    bare = re.sub("<script>.*?</script>", "", html, flags=re.DOTALL)
    (tmp_path / "index.html").write_text(bare, encoding="utf-8")
    open_fresh(driver, tmp_path, "")
    for name, view, languages in (("sec-4", "both", ["tr", "en"]), ("sec-2", "tr", ["tr"])):
        scroll_to(driver, f"#tr-{name}", -100)
        driver.get_screenshot_as_png()  # so that the page is painted, as it would be for a reader
        choose(driver, view)
        eventually(lambda languages=languages: driver.execute_script(SHOWN) == languages)
        assert driver.execute_script(SECTION) == name
    shown(driver, "#tr-sec-2 .other").click()
    eventually(lambda: driver.execute_script(SHOWN) == ["en"])


def test_the_search_folds_turkish_and_leads_to_a_section(driver, course):
    open_fresh(driver, course, "#tr")
    shown(driver, ".search input").send_keys("TANİM")
    link = eventually(lambda: driver.find_elements("css selector", ".search li a"))[0]
    assert link.find_element("css selector", "mark").text == "Tanım"
    link.click()
    eventually(lambda: "week1/index.html#tr-" in driver.current_url)
