"""Which systems a table shows when there are too many, and how its metrics are parted."""

import math
from collections.abc import Iterable, Sequence

from report.scoring.score.metrics import METRICS

# A thousand table rows take about twelve seconds to lay out, and nobody reads them.
MOST_SYSTEMS = 20
MOST_WITH_WINNERS = 25
MOST_COMPARED = 5
_OWN_COLUMNS, _SHORT_NAME = 3, 12


def shown_systems(
    ranked: Sequence[str], winners: Iterable[Sequence[str]], compare: str | None = None
) -> list[str]:
    """Return the top of a ranking, each metric's winners and `compare`, in the ranking's order.

    Of a tie for first place that is too large to show, at least its best-ranked system is there.
    """
    ties, top = sorted(winners, key=len), ranked[:MOST_SYSTEMS]
    chosen = set(with_a_winner_of_each(ranked, ties))
    if compare is not None:
        chosen.add(compare)
    for tie in ties:
        if len({*top, *chosen, *tie}) <= MOST_WITH_WINNERS:
            chosen.update(tie)
    for name in top:
        if len(chosen) < MOST_WITH_WINNERS:
            chosen.add(name)
    return [name for name in ranked if name in chosen]


def with_a_winner_of_each(ranked: Sequence[str], winners: Iterable[Sequence[str]]) -> list[str]:
    """Return the first few of a ranking, and the best-ranked winner of each metric."""
    chosen = {*ranked[:MOST_COMPARED], *(min(tie, key=ranked.index) for tie in winners if tie)}
    return [name for name in ranked if name in chosen]


def metric_groups(metrics: Iterable[str]) -> list[list[str]]:
    """Part the metrics into tables that fit a page. A user's own may have long names."""
    keys = list(metrics)
    own = [key for key in keys if key not in METRICS]
    if not own or (len(own) == 1 and len(own[0]) <= _SHORT_NAME):
        return [keys]
    size = math.ceil(len(own) / math.ceil(len(own) / _OWN_COLUMNS))
    groups = [own[start : start + size] for start in range(0, len(own), size)]
    return [[key for key in keys if key in METRICS], *groups]


def numbered_groups(metrics: Iterable[str]) -> dict[str, list[str]]:
    """Return the groups by what ends the names of their tables: nothing, then "-2" and so on."""
    groups = enumerate(metric_groups(metrics), 1)
    return {f"-{number}" if number > 1 else "": keys for number, keys in groups}
