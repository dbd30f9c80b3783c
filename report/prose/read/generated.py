"""Markdown that code made, such as a cell's `Markdown(…)`."""

from markupsafe import Markup

from report.prose.page import Page


def generated_markdown(page: Page, text: str, line: int) -> Markup:
    """Return the text as prose for the page. Jinja's tags in it stay text."""
    return Markup(text)
