"""Warnings and refusals about what cells show. Each kind is given once, and lists its places."""

from enum import Enum

from report.prose.page import Page, also_at
from report.support.places import Place


class Notice(Enum):
    OTHER_LANGUAGE = (
        "only Python runs, so a marked gap stands for this cell's output or diagram. "
        "Save that as an image, and write ![caption](file)."
    )
    NEEDS_NOTEBOOK = (
        "the cell shows something that needs a notebook or the web, so a marked gap stands "
        "there. Show text, a DataFrame, an image or a matplotlib figure instead."
    )
    NOTHING_STORED = (
        "the notebook stores no output for this cell's figure or table, so a marked gap stands "
        "there. Run the notebook and save it, or pass --execute."
    )
    OUT_OF_STEP = (
        "this cell stores other numbers than its source does, so the source's output stands "
        "there. Run both notebooks again, or pass --execute."
    )
    ONE_RUN = "only one language's notebook stores this cell's output. Run both, or pass --execute."
    TWO_RUNS = (
        "the two languages' notebooks store different numbers for this cell, and either may be "
        "the current ones. Run both again, pass --execute, or name the source with "
        "`olcut translate --from`."
    )


class Notices:
    def __init__(self) -> None:
        self._places: dict[Notice, dict[Place, None]] = {notice: {} for notice in Notice}

    def note(self, notice: Notice, place: Place) -> None:
        self._places[notice][place] = None

    def warn(self, page: Page) -> None:
        for notice, places in self._places.items():
            if places:
                first, *others = places
                also = also_at(others)
                if notice is Notice.TWO_RUNS:
                    raise page.mistake(first, notice.value + also)
                page.warn(first, notice.value + also)
