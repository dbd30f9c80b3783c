"""An included file that closes the withheld block in which it stands."""

from collections.abc import Iterator, Sequence

from report.prose.read.blocks import pair_fences
from report.prose.read.segments import BlockFence, Mistake, Segment
from report.prose.read.solutions import solution_ranges
from report.prose.syntax.divs import is_withheld
from report.prose.syntax.hiding import may_hide
from report.support.places import CellName, Place, SplicedFile


def escaping_includes(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield a mistake for each included `:::` below which more included text would be published."""
    if not segments or not isinstance(segments[0].place.file, SplicedFile):
        return
    closings = pair_fences(segments).closings
    in_solutions = set().union(*solution_ranges(segments, closings))
    for start, end in closings.items():
        opening, closing = segments[start], segments[end]
        assert isinstance(opening, BlockFence) and opening.attributes
        withholds = is_withheld(opening.attributes) or may_hide(opening.attributes)
        if not (withholds or start in in_solutions):
            continue
        below = (segments[index] for index in range(end + 1, len(segments)))
        after = next((segment for segment in below if segment.text.strip(" \t>\n")), opening)
        if all(_is_from_elsewhere(each.place, opening.place) for each in (closing, after)):
            yield Mistake(
                closing.place,
                "",
                f"this ::: closes the block at {opening.place}, so the included text below it "
                "would be published. Remove it, or close that block above the include.",
            )


def _is_from_elsewhere(place: Place, opening: Place) -> bool:
    """Whether a place lies in an included file, and not in the one that has the opening."""
    file = place.as_typed().file
    return file not in (place.file, opening.as_typed().file) and not isinstance(file, CellName)
