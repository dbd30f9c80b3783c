"""A numbered figure or table that holds several of a cell's outputs."""

from dataclasses import dataclass

from report.language.numbers import Printed
from report.prose.labels import name_label
from report.prose.page import Page
from report.prose.slots import Exhibit


@dataclass(frozen=True)
class Opening(Exhibit):
    """An exhibit that holds all up to the next `Closing`."""

    panels: tuple[str, ...] = ()  # the names of its lettered parts


@dataclass(frozen=True)
class Closing(Exhibit):
    pass


def panel_letter(index: int) -> str:
    """Return (a) for 0, and go on after (z) with (aa)."""
    rounds, place = divmod(index, 26)
    return f"({chr(ord('a') + place) * (rounds + 1)})"


def enclose_groups(page: Page) -> None:
    """Make one exhibit of each opening and its closing, and name its parts: Figure 1 (a)."""
    kept = []
    tokens = iter(page.tokens)
    for token in tokens:
        exhibit = token.meta.get("exhibit")
        if isinstance(exhibit, Opening):
            next(tokens)  # its own end, in whose place the closing's stays
            for index, name in enumerate(exhibit.panels):
                label = Printed(f"{page.labels[exhibit.name]}\xa0{panel_letter(index)}")
                name_label(page, name, label, token.meta["place"])
        if not isinstance(exhibit, Closing):
            kept.append(token)
    page.tokens[:] = kept
