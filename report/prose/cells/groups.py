"""A numbered figure or table that holds several of a cell's outputs."""

from dataclasses import dataclass

from report.prose.labels import name_label, part_label
from report.prose.page import Page
from report.prose.slots import Exhibit


@dataclass(frozen=True)
class Opening(Exhibit):
    """An exhibit that holds all up to the next `Closing`."""

    panels: tuple[str, ...] = ()  # the names of its lettered parts


@dataclass(frozen=True)
class Closing(Exhibit):
    pass


def enclose_groups(page: Page) -> None:
    """Make one exhibit of each opening and its closing, and name its parts: Figure 1 (a)."""
    kept = []
    tokens = iter(page.tokens)
    for token in tokens:
        exhibit = token.meta.get("exhibit")
        if isinstance(exhibit, Opening):
            next(tokens)  # its own end, in whose place the closing's stays
            for index, name in enumerate(exhibit.panels):
                label = part_label(page.labels[exhibit.name], index)
                name_label(page, name, label, token.meta["place"])
        if not isinstance(exhibit, Closing):
            kept.append(token)
    page.tokens[:] = kept
