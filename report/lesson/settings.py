"""The lesson's settings, their defaults and their limits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from report.handout.model import Handout
from report.lesson.experiment.run import Settings
from report.lesson.wording import SYSTEM_NAMES
from report.scoring.score.metrics import require_named_functions, require_own_metrics
from report.support.errors import InputError
from report.support.text import quoted

SETTINGS = ("seed", "notes", "held_out", "phrase_threshold", "token_threshold", "draws")
MAX_SEED = 2**63 - 1
MAX_NOTES = 100_000
MAX_DRAWS = 1_000
MAX_REDRAWN_NOTES = 10_000_000
MAX_OWN_SYSTEMS = 60


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The lesson, as the `handout` of a folder that holds its prose.

    `systems` and `metrics` add your own by name, in a section of their own. A system is a function
    that takes the training notes, as (tokens, tags), and returns a function from tokens to tags. A
    metric takes one note's gold and predicted tags, and returns (right, out of).
    """

    seed: int = 20260218
    notes: int = 1600
    held_out: int = 500
    phrase_threshold: float = 0.75
    token_threshold: float = 0.40
    draws: int = 50
    systems: Mapping[str, Callable[..., Any]] = field(default_factory=dict, hash=False)
    metrics: Mapping[str, Callable[..., Any]] = field(default_factory=dict, hash=False)
    # A copy's own, beside the lesson's, as for a `Handout`.
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    tables: Mapping[str, Any] = field(default_factory=dict, hash=False)
    figures: Mapping[str, Any] = field(default_factory=dict, hash=False)
    listings: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        Handout(
            values=self.values, tables=self.tables, figures=self.figures, listings=self.listings
        )
        require_own_metrics(self.metrics)
        require_named_functions("systems", self.systems, MAX_OWN_SYSTEMS)
        for name in self.systems:
            if name.strip() in SYSTEM_NAMES:
                raise InputError(
                    f"systems: {quoted(name)} is one of the lesson's own. Choose another name."
                )
        _require_whole("--seed", self.seed, 0, MAX_SEED)
        _require_whole("--notes", self.notes, 2, MAX_NOTES)
        _require_whole("--held-out", self.held_out, 1, MAX_NOTES - 1)
        _require_whole("--draws", self.draws, 0, MAX_DRAWS)
        _require_share("--phrase-threshold", self.phrase_threshold)
        _require_share("--token-threshold", self.token_threshold)
        if self.held_out >= self.notes:
            raise InputError(
                f"--held-out {self.held_out} leaves none of the {self.notes} notes for training. "
                "Lower --held-out or raise --notes."
            )
        if self.draws * self.notes > MAX_REDRAWN_NOTES:
            raise InputError(
                f"--draws times --notes may be at most {MAX_REDRAWN_NOTES:,}. "
                f"With {self.notes} notes, use --draws {MAX_REDRAWN_NOTES // self.notes} or fewer."
            )


def experiment_settings(lesson: Lesson, redraw: int = 0) -> Settings:
    # Seeds less than `notes` apart share notes, so a redraw moves on by a whole corpus.
    return Settings(
        lesson.seed + redraw * lesson.notes,
        lesson.notes,
        lesson.held_out,
        float(lesson.phrase_threshold),
        float(lesson.token_threshold),
    )


def _require_whole(option: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, int) or not low <= value <= high:
        raise InputError(f"{option} must be a whole number from {low} to {high:,}, not {value!r}.")


def _require_share(option: str, value: object) -> None:
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f"{option} is a rate and must be from 0 to 1, not {value!r}.")
