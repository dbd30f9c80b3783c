"""The report's tables and figures. They show the best systems and the commonest types."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from report.handout.model import Table
from report.language.formats import Language
from report.output.blocks import unique_labels
from report.scoring.corpus import Input
from report.scoring.present import breakdowns, figures, tables
from report.scoring.present.examples import disagreements
from report.scoring.present.failures import find_failures
from report.scoring.present.failures_table import failures_table
from report.scoring.present.rankings_figure import rankings_figure
from report.scoring.present.selection import MOST_TYPES, Selection, numbered_groups
from report.scoring.present.terms import NOUNS, item_noun
from report.scoring.score.scoreboard import Scoreboard
from report.scoring.score.units import ARTICLE


class Exhibits(Selection):
    """Systems stand in the order of the metric `lead`, and numbered tables follow that order."""

    board: Scoreboard

    def __init__(
        self, board: Scoreboard, inputs: Sequence[Input], lead: str, *, parts_metrics: bool = True
    ) -> None:
        """Without `parts_metrics`, one table holds all the metrics, however many there are."""
        super().__init__(board, lead)
        in_articles = board.units.name == ARTICLE
        self.item = item_noun(in_columns=bool(inputs[0].dialect), in_articles=in_articles)
        self.unit = NOUNS[ARTICLE] if in_articles else self.item
        metrics = list(board.all_metrics)
        self.groups = numbered_groups(metrics) if parts_metrics else {"": metrics}
        self.disputed, self.examples = disagreements(board, self.compared)
        self.failures = {name: find_failures(board, name) for name in self.shown}
        self.tables = self._tables([i for i in inputs if i.system in (None, *self.shown)])
        self.figures: dict[str, Callable[[Language], Any]] = {
            "crossings": partial(rankings_figure, board, self.shown, marks_chance=True),
            "distances": partial(figures.baselines_figure, board, self.shown),
            "fates": partial(figures.span_errors_figure, board, self.shown),
        }

    def _tables(self, inputs: Sequence[Input]) -> dict[str, Callable[[Language], Table]]:
        board, shown, compared = self.board, self.shown, self.compared
        headings = {name: self.names[name] for name in shown}
        made: dict[str, Callable[[Language], Table]] = {
            "baselines": partial(tables.baselines_table, board),
            "averages": partial(breakdowns.averages_table, board, shown),
            "lengths": partial(breakdowns.lengths_table, board, shown),
            "errors": partial(tables.errors_table, board, shown),
            "inputs": partial(breakdowns.inputs_table, inputs, self.names, self.item),
        }
        for ending, keys in self.groups.items():
            part = board.with_columns(keys)
            made[f"scores{ending}"] = partial(tables.scores_table, part, headings, intervals=True)
            for name, table in (("gaps", tables.gaps_table), ("p-values", tables.p_values_table)):
                made[name + ending] = partial(table, part, self.pairs)
        if board.spans[shown[0]].by_seen:
            made["seen"] = partial(breakdowns.seen_table, board, shown)
        for number, name in enumerate(self.detailed, 1):
            given = board, name, self._types(name)
            found = self.failures[name]
            made[f"types-{number}"] = partial(breakdowns.types_table, *given, found.marked_types)
            made[f"confusion-{number}"] = partial(breakdowns.confusion_table, *given, found)
        for name, found in self.failures.items():
            if found.weakest:
                place = self.ranked.index(name) + 1
                made[f"failures-{place}"] = partial(failures_table, board, name, found, self.item)
        taggings = board.gold.tagging, *(board.runs[name][0] for name in compared)
        tags = unique_labels(tag for tagging in taggings for tag in tagging.tag_names)
        for number, example in enumerate(self.examples, 1):
            made[f"example-{number}"] = partial(
                tables.example_table, board, example.tokens, compared, tags.__getitem__
            )
        return made

    def _types(self, system: str) -> list[str]:
        return self.board.types(system)[:MOST_TYPES]
