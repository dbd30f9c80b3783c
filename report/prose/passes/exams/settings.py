"""Reading each exercise's settings, once the values in them are known."""

from dataclasses import replace

from report.prose.page import Page
from report.prose.syntax.divs import kind_of
from report.prose.syntax.exercise_settings import exercise_settings, setting_mistakes


def read_settings(page: Page) -> None:
    """Give the opening of each exercise its `settings`."""
    for opening in (token for token in page.tokens if token.type == "div_open"):
        given, place = opening.meta["attributes"], opening.meta["place"]
        pairs = tuple((key, page.slots.as_typed(text)) for key, text in given.pairs)
        given = replace(given, pairs=pairs)
        page.refuse_all((place, message) for message in setting_mistakes(given))
        if kind_of(given) == "exercise":
            opening.meta["settings"] = exercise_settings(given)
