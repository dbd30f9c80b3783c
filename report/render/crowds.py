"""A figure's crowds of marks, which are drawn as a bitmap while its text and axes stay vectors.

As vectors, each mark costs the page about 100 bytes and the PDF nearly a millisecond.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

_MOST_MARKS = 2000
_CORNERS_A_MARK = 10  # a line or an outline with this many costs as much as one mark
# What stays sharp beside a crowd, such as a fitted line. Each such artist may part the bitmap.
_FEW_MARKS, _FEW_ARTISTS = 300, 10


@contextlib.contextmanager
def crowds_rasterised(figure: Figure) -> Iterator[None]:
    """Have the figure's crowds rasterised within this, and leave it as it was afterwards."""
    changed = [artist for artist in _crowds(figure) if not artist.get_rasterized()]
    for artist in changed:
        artist.set_rasterized(True)
    try:
        yield
    finally:
        for artist in changed:
            artist.set_rasterized(False)


def rasterised_colours(figure: Figure) -> set[str]:
    """Return the colours, as `#rrggbb`, of the marks that the SVG holds only as a bitmap."""
    rasterised = (a for group in _groups(figure) for a in group if a.get_rasterized())
    paints = (to_rgba_array(paint) for artist in rasterised for paint in _paints(artist))
    colours = np.unique(np.vstack([np.empty((0, 4)), *paints]), axis=0)
    return {to_hex(colour) for colour in colours if colour[3]}


def _crowds(figure: Figure) -> list[Artist]:
    if any(axes.name == "3d" for axes in figure.axes):
        figure.draw_without_rendering()  # a surface has no outlines until it is projected
    counted = [(sum(map(_marks, group)), group) for group in _groups(figure)]
    is_crowded = sum(marks for marks, _ in counted) > _MOST_MARKS
    crowds: list[Artist] = []
    sharp_marks = 0.0
    for marks, group in sorted(counted, key=lambda pair: pair[0]):
        if is_crowded and (sharp_marks + marks > _FEW_MARKS or len(group) > _FEW_ARTISTS):
            crowds += group
        else:
            sharp_marks += marks
            crowds += filter(_is_shaded_smoothly, group)
    return crowds


def _groups(figure: Figure) -> Iterator[Sequence[Artist]]:
    """Yield the lines, the collections and the patches of each axes, and of the figure itself."""
    holders: list[Any] = [figure, *figure.findobj(Axes)]
    for holder in holders:
        frame = [holder.patch, *getattr(holder, "spines", {}).values()]
        shown = [a for a in holder.get_children() if a.get_visible() and a not in frame]
        for kind in (Line2D, Collection, Patch):
            yield [artist for artist in shown if isinstance(artist, kind)]


def _marks(artist: Any) -> float:
    """Return about how many marks an artist draws, with long outlines counted as several."""
    if isinstance(artist, Line2D):
        points = len(np.asarray(artist.get_xydata()))
        return points if _has_markers(artist) else 1 + points / _CORNERS_A_MARK
    if isinstance(artist, QuadMesh):  # asking for its paths would make one for each cell
        return float(np.size(artist.get_coordinates()) / 2)
    paths = artist.get_paths() if isinstance(artist, Collection) else [artist.get_path()]
    places = len(np.asarray(artist.get_offsets())) if isinstance(artist, Collection) else 1
    return max(places, len(paths), sum(map(len, paths)) / _CORNERS_A_MARK)


def _has_markers(line: Line2D) -> bool:
    return str(line.get_marker()).strip().lower() not in ("none", "")


def _is_shaded_smoothly(artist: Any) -> bool:
    """Return whether it has Gouraud shading, which SVG imitates with filters that paper lacks."""
    if isinstance(artist, QuadMesh) and (values := artist.get_array()) is not None:
        return bool(values.shape[:2] == np.shape(artist.get_coordinates())[:2])
    return isinstance(artist, TriMesh)


def _paints(artist: Any) -> list[Any]:
    if not isinstance(artist, Line2D):
        return [artist.get_facecolor(), artist.get_edgecolor()]
    if _has_markers(artist):
        return [artist.get_color(), artist.get_markerfacecolor(), artist.get_markeredgecolor()]
    return [artist.get_color()]
