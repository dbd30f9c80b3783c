"""A handout as the first release let users write it."""

from dataclasses import dataclass
from datetime import date

from report import Cell, Handout, Table


@dataclass
class Harvest:
    kilos: int
    day: date


def yields(language):
    header = [{"tr": "Yıl", "en": "Year"}, language.pick(tr="Pay", en="Share")]
    return Table(header, [[language.plain(2025), Cell(0.25, best=True, note="*")], ["?", None]])


def growth(language):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().plot([0.5, 1.5], label=language.code)
    return figure


handout = Handout(
    values={
        "scores": {"ripe": 0.834},
        "harvest": Harvest(1312, date(2025, 9, 1)),
        "rows": ["A", "B"],
    },
    tables={"yields": yields, "fixed": Table(["a"], [["b"]])},
    figures={"growth": growth},
    listings={"code": [Harvest, yields], "output": "done"},
)
