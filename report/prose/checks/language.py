"""A Turkish file that names no language is set as English, whose 1,500 it would read as 1.5."""

import re
from collections.abc import Iterator

from report.handout.twins import named_language
from report.language.detection import language_of
from report.prose.page import Page
from report.prose.read.segments import Text
from report.prose.slots import Formula
from report.support.places import Place

_SEPARATOR = re.compile(r"[0-9][.,][0-9]")
_COMMA = re.compile(r"[0-9],[0-9]")


def check_language(page: Page) -> None:
    """Stop where the wrong language would change a number's meaning. Otherwise only warn."""
    given = page.source.metadata.lang or page.source.metadata.project_lang
    is_named = given or page.language.code == named_language(page.source.name)
    is_named = is_named or page.source.name in page.folder.language_files().values()
    if is_named or page.language.code == "tr" or not _looks_turkish(page):
        return
    is_notebook = page.source.notebook is not None
    remedy = "Pass --lang tr, or add `lang: tr`" if is_notebook else "Add `lang: tr`"
    if found := min(_in_english_form(page), default=None):
        place, what = found
        raise page.mistake(
            place,
            f"this file looks Turkish but names no language, so {what} would be set the English "
            f"way, and Turkish reads 1,500 as one and a half. {remedy} to the front matter, "
            "or `lang: en` if it is English.",
        )
    page.warn(page.start, f"this looks Turkish, but its labels are English. {remedy}.")


def _looks_turkish(page: Page) -> bool:
    """Tell by the words of the prose, and not by its code."""
    return language_of(" ".join(s.text for s in page.segments if isinstance(s, Text))) == "tr"


def _in_english_form(page: Page) -> Iterator[tuple[Place, str]]:
    """Yield what has its decimal sign or its separators from the language."""
    for line in page.lines:
        for printed in page.slots.numbers(line.text):
            if _SEPARATOR.search(printed):
                yield line.place, f"the number {printed}"
        for index in page.slots.indexes(line.text):
            if isinstance(formula := page.slots[index], Formula) and _COMMA.search(formula.tex):
                yield line.place, "a comma in this formula"
    for table in page.table_numbers.values():
        if any(value != int(value) or abs(value) >= 1000 for value in table.values):
            yield table.place, "this table's numbers"
    for figure in page.edition.figures:
        yield figure.place, "the numbers on this figure's axes"
