"""What a translation keeps though all its words change: the date, cited pages and lists."""

from collections.abc import Callable

from report.render.edition import Edition
from report.support.places import Place

# Sorts named things into an edition's sections by their places, and keeps their order.
BySection = Callable[[Edition, list[tuple[str, Place]]], list[dict[str, Place]]]
