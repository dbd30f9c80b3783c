"""Conditions on a gap between two systems, which could hold while their sentence is false."""

from collections.abc import Iterator
from typing import Any

from jinja2 import nodes

from report.handout.gap import Gap
from report.support.text import quoted

_VERDICTS = {"clear", "clearly_ahead", "clearly_behind"}
_SIGNED = {"difference", "interval", "clearly_ahead", "clearly_behind"}


def may_read_gap(condition: nodes.Node) -> bool:
    """Return whether a condition names a gap's verdict or sign, as `.clear` or `["clear"]`."""
    parts = [condition, *condition.find_all((nodes.Getattr, nodes.Const))]
    names = [node.attr for node in parts if isinstance(node, nodes.Getattr)]
    names += [node.value for node in parts if isinstance(node, nodes.Const)]
    return not (_VERDICTS | _SIGNED).isdisjoint(names)


class GapReads:
    """The fields of each `Gap` that the condition at hand has read."""

    def __init__(self) -> None:
        self._fields: dict[Gap, set[str]] = {}
        # What the page's `{% if %}` tags have read of each gap, and the first one's line.
        self._in_ifs: dict[Gap, tuple[int, set[str]]] = {}

    def begin(self, _: None = None) -> None:
        self._fields = {}

    def end_if(self, _: None, outcome: Any, line: int) -> Any:
        """Keep what an `{% if %}` has read, and return its outcome."""
        for gap, fields in self._fields.items():
            self._in_ifs.setdefault(gap, (line, set()))[1].update(fields)
        return outcome

    def doubts_of_ifs(self) -> Iterator[tuple[int, str]]:
        """Yield a line and a reason for each gap whose `{% if %}` tags may choose false words.

        They are taken together, since one may ask for the sign inside another.
        """
        for gap, (line, fields) in self._in_ifs.items():
            if doubt := _doubt(gap, fields):
                yield line, doubt

    def note(self, owner: Any, field: Any) -> None:
        if isinstance(owner, Gap) and isinstance(field, str):
            self._fields.setdefault(owner, set()).add(field)

    def values(self) -> dict[str, Any]:
        """Return what a false claim shows of each gap."""
        return {
            f"{field} of {_name(gap)}": getattr(gap, field)
            for gap in self._fields
            for field in ("difference", "p")
        }

    def doubt(self) -> str:
        """Say why a condition that holds does not vouch for its sentence, or return nothing."""
        doubts = (_doubt(gap, fields) for gap, fields in self._fields.items())
        return next(filter(None, doubts), "")


def _doubt(gap: Gap, fields: set[str]) -> str:
    if gap.interval is None and fields & _VERDICTS:
        return (
            f"{_name(gap)} was never judged, since one sentence or article cannot be "
            "resampled. Only its `difference` can be claimed."
        )
    if gap.clearly_behind and "clear" in fields and not fields & _SIGNED:
        return (
            f"`clear` says only that the two differ, and on {quoted(gap.metric)} it is "
            f"{quoted(gap.second)} that is ahead of {quoted(gap.first)}. Write "
            "`clearly_ahead` or `clearly_behind`, or join both with `or` for either way."
        )
    return ""


def _name(gap: Gap) -> str:
    return f"gap({', '.join(map(quoted, (gap.first, gap.second, gap.metric)))})"
