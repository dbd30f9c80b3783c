"""What the tables' cells and headings share."""

from collections.abc import Sequence

from report.handout.model import ToneCell
from report.language.formats import Language
from report.output.blocks import unique_labels
from report.scoring.score.estimates import mean_and_deviation
from report.scoring.score.scoreboard import Standings


def system_names(board: Standings) -> dict[str, str]:
    return unique_labels(board.analyses, board.longest_name)


def score_cell(runs: Sequence[float | None], language: Language) -> ToneCell:
    return _mean_cell(runs, 4, language, "")


def count_cell(runs: Sequence[int], language: Language, tone: str = "") -> ToneCell:
    """Return the mean of some counts. If the runs agree, it is a count too, and has no decimal."""
    return _mean_cell(runs, int(len(set(runs)) > 1), language.unscaled, tone)


def _mean_cell(
    runs: Sequence[float | None], decimals: int, language: Language, tone: str
) -> ToneCell:
    mean, sd = mean_and_deviation(runs)
    return ToneCell(
        None if mean is None else language.score(mean, decimals),
        tone,
        note=None if sd is None else f"±\xa0{language.score(sd, decimals)}",
    )
