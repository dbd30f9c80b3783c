"""One test set's results, as a paper's files need them."""

from collections.abc import Mapping
from dataclasses import dataclass

from report.output.results import Results
from report.scoring.present.terms import NOUNS, item_noun
from report.scoring.score.scoreboard import Standings
from report.scoring.score.units import ARTICLE


@dataclass(frozen=True)
class ScoredSet:
    board: Standings
    results: Results

    @property
    def lead(self) -> str:
        return str(self.results["metric"])

    @property
    def unit(self) -> Mapping[str, str]:
        """What intervals resample and tests swap."""
        if self.board.units.name == ARTICLE:
            return NOUNS[ARTICLE]
        return item_noun(in_columns=bool(self.results["inputs"][0]["dialect"]), in_articles=False)

    @property
    def is_tested(self) -> bool:
        return self.board.units.size > 1 and len(self.board.analyses) > 1
