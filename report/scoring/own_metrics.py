"""What a user's own metrics are run on: each system's tags, and those of the baselines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from report.scoring.read.schemes import PREFIXES, parse_tags
from report.scoring.read.tags import UNTYPED_SPAN
from report.scoring.score.counts import Majority
from report.scoring.score.definitions import OUTSIDE
from report.scoring.score.own import Documents, OwnCounts, count_own_metric
from report.scoring.score.tagging import Gold, Named, Tagging
from report.support.functions import OwnFunction
from report.support.text import quoted


@dataclass(frozen=True)
class Spelling:
    """How gold's tags were written."""

    scheme: str | None
    is_untyped: bool  # as `B` and `I`, which the reader gave a type

    def as_written(self, tags: Named) -> Named:
        if not self.is_untyped:
            return tags
        return Named(tags.ids, [name.removesuffix(f"-{UNTYPED_SPAN}") for name in tags.names])


def count_own_metrics(
    metrics: Mapping[str, OwnFunction],
    gold: Gold,
    systems: Mapping[str, Sequence[Tagging]],
    majority: Majority,
    spelling: Spelling,
    document_name: Callable[[int], str],
) -> dict[str, OwnCounts]:
    """Return each metric's counts, with a row for each run and one for its baseline."""
    if not metrics:
        return {}
    documents = Documents(spelling.as_written(gold.tagging.named), gold.bounds, document_name)
    outputs = [
        (
            f"the system {quoted(name)}" + (f" in run {number}" if len(runs) > 1 else ""),
            spelling.as_written(run.named),
        )
        for name, runs in systems.items()
        for number, run in enumerate(runs, 1)
    ]
    procedures = {
        key: spelling.as_written(tags)
        for key, tags in _procedures(gold, majority, spelling.scheme).items()
    }
    return {
        name: count_own_metric(name, function, documents, outputs, procedures)
        for name, function in metrics.items()
    }


def _procedures(gold: Gold, majority: Majority, scheme: str | None) -> dict[str, Named]:
    """Return the tags of each procedure that learns nothing, by its key in `PROCEDURES`."""
    same = np.zeros(gold.bounds[-1], dtype=np.uint16)
    procedures = {
        "mark_nothing": Named(same, [OUTSIDE]),
        "majority_tag": Named(same, [majority.tag]),
    }
    # Where training marks nothing, gold's first type will do. Without either, there is no tag.
    span_type = majority.span_type or next(iter(gold.tagging.spans.type_counts()), None)
    if span_type and scheme in PREFIXES:
        whole_documents = parse_tags(same, [f"I-{span_type}"], gold.bounds, {"I"})
        procedures["mark_everything"] = Named(*whole_documents.written_in(scheme))
    elif span_type:
        procedures["mark_everything"] = Named(same, [span_type])
    return procedures
