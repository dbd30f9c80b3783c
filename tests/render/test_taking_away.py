"""Copying code from the page, and printing it from the browser."""

import io

import pdfplumber
import pytest

REFUSALS = {
    "refused": "navigator.clipboard.writeText = () => Promise.reject(new DOMException('no'))",
    "missing": "Object.defineProperty(navigator, 'clipboard', {value: undefined})",
}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_code_that_cannot_be_copied_is_selected(visit, weeks, refusal):
    page, errors = visit(weeks / "week1", fragment="#en"), []
    page.on("pageerror", lambda error: errors.append(error))
    page.evaluate(f"() => {{ {REFUSALS[refusal]} }}")
    page.click(".copy:visible")
    page.wait_for_selector(".copy[aria-label=Selected]")
    assert page.evaluate("String(getSelection())").strip() == page.inner_text("pre:visible").strip()
    assert errors == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_print_starts_at_the_top_and_has_the_solutions_and_no_controls(visit, weeks, scripts):
    page = visit(weeks / "week1", fragment="#en-sec-3", java_script_enabled=scripts)
    with pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))) as pdf:
        text = " ".join(sheet.extract_text() for sheet in pdf.pages)
        (title,) = pdf.pages[0].search("Week 1")
    assert title["top"] < 100
    assert "Forty-two." in text
    assert [word for word in ("TR + EN", "Copy", "Hafta", "Week 3") if word in text] == []
    assert page.locator("details[open]").count() == 0


def test_selecting_all_takes_the_text_without_the_bar_and_the_contents(visit, weeks):
    page = visit(weeks / "week3", 1280, "#en")
    page.keyboard.press("Control+a")
    selected = page.evaluate("getSelection().toString()")
    assert selected.split()[:3] == ["Course", "Week", "3"]
    assert "Week 1" not in selected
