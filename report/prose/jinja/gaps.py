"""Claims on a gap between two systems, which could hold while their sentence is false."""

from typing import Any

from report.handout.gap import Gap
from report.support.text import quoted

_VERDICTS = {"clear", "clearly_ahead", "clearly_behind"}
_SIGNED = {"difference", "interval", "clearly_ahead", "clearly_behind"}


class GapReads:
    """The fields of each `Gap` that the condition at hand has read."""

    def __init__(self) -> None:
        self._fields: dict[Gap, set[str]] = {}

    def begin(self) -> None:
        self._fields = {}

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
        for gap, fields in self._fields.items():
            if gap.interval is None and fields & _VERDICTS:
                return (
                    f"{_name(gap)} was never judged, since one sentence or article cannot be "
                    "resampled. Only its `difference` can be claimed."
                )
            if gap.clearly_behind and "clear" in fields and not fields & _SIGNED:
                return (
                    f"`clear` says only that the two differ, and on {quoted(gap.metric)} it is "
                    f"{quoted(gap.second)} that is ahead of {quoted(gap.first)}. Claim "
                    "`clearly_ahead` or `clearly_behind`, or join both with `or` for either way."
                )
        return ""


def _name(gap: Gap) -> str:
    return f"gap({', '.join(map(quoted, (gap.first, gap.second, gap.metric)))})"
