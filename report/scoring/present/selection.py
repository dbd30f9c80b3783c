"""Which systems a table shows when there are too many, and how its metrics are parted."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations

from report.scoring.present.cells import system_names
from report.scoring.score.metrics import METRICS
from report.scoring.score.scoreboard import Standings

# A thousand table rows take about twelve seconds to lay out, and nobody reads them.
MOST_SYSTEMS = 20
MOST_WITH_WINNERS = 25
MOST_COMPARED = 5
MOST_TYPES = 20
MOST_TYPE_ROWS = 66
_OWN_COLUMNS, _SHORT_NAME = 3, 12


class Selection:
    """The systems and the pairs that the tables show, in the order of the metric `lead`."""

    def __init__(self, board: Standings, lead: str) -> None:
        self.board, self.lead, self.names = board, lead, system_names(board)
        self.ranked = ranked = board.metrics[lead].ranked
        winners = [result.winners for result in board.metrics.values()]
        self.shown = shown_systems(ranked, winners, board.compare)
        self.compared = ranked[:MOST_COMPARED]
        # The other metrics' winners, whom the tables of pairs set against the leader alone.
        self.rivals = with_a_winner_of_each(ranked, winners)[MOST_COMPARED:]
        self.pairs = self._pairs()
        type_rows = min(max(len(board.types(name)) for name in self.compared), MOST_TYPES)
        fitting = self.compared[: MOST_TYPE_ROWS // (type_rows + 2)]
        self.detailed = [name for name in fitting if board.types(name)]

    def _pairs(self) -> list[tuple[str, str]]:
        """Return the rows of the tables of gaps and of p-values."""
        if (compare := self.board.compare) is not None:
            return [(compare, other) for other in self.shown if other != compare]
        leader = self.compared[0]
        return [*combinations(self.compared, 2), *((leader, rival) for rival in self.rivals)]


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
