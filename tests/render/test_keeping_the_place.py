"""Back, Forward, a reload and the address keep the reader's place and view."""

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

FRAGMENTS = {"tr": "#tr-sec-1", "en": "#en", "both": "#both-tr-sec-6"}
NO_STORAGE = "Object.defineProperty(window, 'sessionStorage', {get() { throw Error('refused') }})"


def near(height):
    return pytest.approx(height, abs=2)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("name", "width"), [("ref-book", 1280), ("-1", 390), ("sec-2", 390)])
def test_back_returns_to_the_sentence_and_forward_to_the_target(visit, weeks, view, name, width):
    page = visit(weeks / "week1", width, FRAGMENTS[view])
    link = link_to(page, name)
    scroll_to(link)
    link.click()
    there = page.evaluate("scrollY")
    assert top_of(link) != near(300)
    page.go_back()
    assert top_of(link) == near(300)
    page.go_forward()
    assert page.evaluate("scrollY") == near(there)
    assert shown_languages(page) == VIEWS[view]


def test_back_from_the_contents_returns_to_the_sentence(visit, lesson):
    page = visit(lesson, fragment="#en-rules")
    link = link_to(page, "ref-lin")
    scroll_to(link)
    page.click(".guide a[href='#en-exercises']")
    assert section_in_view(page) == "exercises"
    page.go_back()
    assert top_of(link) == near(300)


@pytest.mark.parametrize("view", VIEWS)
def test_a_reload_and_a_return_from_another_page_keep_the_sentence(visit, weeks, view):
    page = visit(weeks / "week1", 390, FRAGMENTS[view])
    link = link_to(page, "sec-4")
    opened_at = page.url
    scroll_to(link)
    # Chromium may lose an entry's state if a reload meets the very change of its address.
    page.wait_for_url(lambda address: address != opened_at)
    page.reload()
    assert top_of(link) == near(300)
    link.click()
    page.wait_for_url("**/week3/*")
    page.go_back()
    page.wait_for_url("**/week1/*")
    assert top_of(link) == near(300)
    assert shown_languages(page) == VIEWS[view]


def test_a_reload_keeps_a_solution_open(visit, weeks):
    page = visit(weeks / "week1", fragment="#en")
    link_to(page, "eq-folded").click()
    page.mouse.wheel(0, 40)
    page.wait_for_url("**/*#en-sec-4")
    before = top_of(page.locator("#en-eq-folded"))
    page.reload()
    assert top_of(page.locator("#en-eq-folded:visible")) == near(before)


def test_back_needs_no_storage(visit, weeks):
    page = visit("about:blank")
    page.add_init_script(NO_STORAGE)
    page.goto((weeks / "week1/index.html").as_uri() + "#en-sec-1")
    link = link_to(page, "ref-book")
    scroll_to(link)
    link.click()
    page.go_back()
    assert top_of(link) == near(300)


@pytest.mark.parametrize(("before", "after"), [("tr", "en"), ("both", "en"), ("en", "both")])
@pytest.mark.parametrize("name", ["ref-book", "sec-4"])
def test_back_keeps_the_view_that_was_chosen_since(visit, weeks, before, after, name):
    page = visit(weeks / "week1", fragment=FRAGMENTS[before])
    scroll_to(link_to(page, name), 80)
    link_to(page, name).click()
    page.wait_for_url(f"**/*{name}")
    choose(page, after)
    page.go_back()
    page.wait_for_url("**/week1/*")
    assert shown_languages(page) == VIEWS[after]
    assert 50 < top_of(page.locator("p a[href$='en-ref-book']")) < 130
    assert shown_languages(visit(page.url)) == VIEWS[after]


def test_back_undoes_a_headings_link_to_its_translation(visit, weeks):
    page = visit(weeks / "week1", fragment="#tr-sec-3")
    page.click("#tr-sec-3 .other")
    assert shown_languages(page) == ["en"]
    page.go_back()
    assert shown_languages(page) == ["tr"]


@pytest.mark.parametrize(("view", "start"), [("tr", "tr"), ("en", "en"), ("both", "both-tr")])
def test_the_address_names_the_section_in_view_and_adds_no_history(visit, weeks, view, start):
    page = visit(weeks / "week1", fragment=FRAGMENTS[view])
    entries = page.evaluate("history.length")
    for name in ("sec-3", "sec-5", "sec-2"):
        scroll_to(page.locator(f"h2[id$={name}]:visible").first, -200)
        page.wait_for_url(f"**/*#{start}-{name}")
    assert page.evaluate("history.length") == entries
    copy = visit(page.url)
    assert section_in_view(copy) == "sec-2"
    assert shown_languages(copy) == VIEWS[view]


def test_the_history_is_written_less_often_than_safari_allows(visit, weeks):
    page = visit(weeks / "week1", fragment="#tr-sec-3")
    writes = page.evaluate("""() => {
        let writes = 0;
        const write = history.replaceState.bind(history);
        history.replaceState = (...given) => (writes++, write(...given));
        for (let n = 0; n < 151; n++) {
            document.getElementById(n % 2 ? "show-tr" : "show-en").click();
        }
        return writes;
    }""")
    assert writes < 70
    page.wait_for_url("**/*#en-sec-3")


def test_an_address_that_is_typed_over_the_old_one_is_followed(visit, weeks):
    page = visit(weeks / "week1", fragment="#tr-sec-1")
    page.goto(page.url.replace("tr-sec-1", "en-sec-5"))
    assert shown_languages(page) == ["en"]
    assert section_in_view(page) == "sec-5"
    page.go_back()
    assert section_in_view(page) == "sec-1"


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("view", VIEWS)
def test_what_a_link_leads_to_is_marked_until_the_next(visit, weeks, view, scripts):
    page = visit(weeks / "week1", fragment=FRAGMENTS[view], java_script_enabled=scripts)
    code = VIEWS[view][0]
    names = ("ref-book", "eq-sum", "fig-square", "tbl-wide")
    ids = [f"fn-{code}-1", *(f"{code}-{name}" for name in names)]
    grounds = "ids => ids.map(id => getComputedStyle(document.getElementById(id)).backgroundColor)"
    for followed in ids:
        link_to(page, followed).click()
        found = dict(zip(ids, page.evaluate(grounds, ids), strict=True))
        assert [name for name in ids if found[name] != "rgba(0, 0, 0, 0)"] == [followed]
        assert 44 < top_of(page.locator(f"#{followed}")) < 780
        assert shown_languages(page) == VIEWS[view]


@pytest.mark.parametrize("view", VIEWS)
def test_a_change_of_width_keeps_the_paragraph(visit, weeks, view):
    page = visit(weeks / "week3", 1280, FRAGMENTS[view])
    paragraph = page.locator("h2[id$=sec-4]:visible ~ p").nth(3)
    scroll_to(paragraph, 60)
    page.wait_for_url("**sec-4")
    for width in (390, 800, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert top_of(paragraph) == pytest.approx(60, abs=40)
