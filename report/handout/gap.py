"""The gap between two systems, as an author's prose and claims read it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Gap:
    """The first system's score less the second's. Made by the `gap` of what `olcut.load` returns.

    `clear` is the report's verdict that the two differ, and is the same in either order.
    `clearly_ahead` and `clearly_behind` add which way, from the first system's side.
    """

    first: str
    second: str
    metric: str
    difference: float
    interval: tuple[float, float] | None  # None with one unit, which gives no verdict either
    p: float | None  # after Holm's adjustment; None where the file has none
    clear: bool
    clearly_ahead: bool
    clearly_behind: bool
