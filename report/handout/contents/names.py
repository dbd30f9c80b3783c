"""The names of a course's folders in the output."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from report.handout.contents.model import Listed
from report.handout.folder import PROSE_ENDINGS
from report.handout.paths import is_there, shown_path
from report.handout.twins import original_of
from report.support.errors import InputError
from report.support.text import quoted

COURSE_FILE = "course.yml"
MAX_HANDOUTS = 500


class ListingError(InputError):
    """A course's list has mistakes. `sources` are those of its handouts that can be read."""

    sources: Sequence[Path] = ()


def by_name(
    items: Sequence[Listed], folder: Path, earlier: Sequence[str] = ()
) -> dict[str, Listed]:
    """Return the handouts by their folders in the output, or name all that cannot have one.

    A handout is named as its source. Where two would then be alike, as `lec1/notes.qmd` and
    `lec2/notes.qmd`, their folders are part of the name. The error begins with `earlier` mistakes.
    """
    if len(items) > MAX_HANDOUTS:
        raise InputError(f"{items[-1].place}: more handouts than the limit of {MAX_HANDOUTS}.")
    # A translation is built with its source.
    sources = {item.source for item in items}
    items = [item for item in items if original_of(item.source) not in sources - {item.source}]
    counts = Counter(_short_name(item.source).casefold() for item in items)
    handouts: dict[str, Listed] = {}
    taken: dict[str, Listed] = {}
    mistakes = list(earlier)
    for item in items:
        name = _short_name(item.source)
        if counts[name.casefold()] > 1:
            name = _long_name(item.source, folder)
        other = taken.setdefault(name.casefold(), item)
        if mistake := _mistake(item, name):
            mistakes.append(f"{item.place}: {mistake}")
        elif other is not item:
            mistakes.append(
                f"{item.place}: two handouts would go into the folder {quoted(name)}: "
                f"{quoted(other.typed)} and {quoted(item.typed)}. Rename one, or list only one."
            )
        handouts[name] = item
    if mistakes:
        error = ListingError("\n".join(mistakes))
        inside = (i for i in items if i.source.resolve().is_relative_to(folder.resolve()))
        error.sources = [item.source for item in inside if not _mistake(item, "")]
        raise error
    return handouts


def _mistake(item: Listed, name: str) -> str:
    source, typed = item.source, quoted(item.typed)
    if not is_there(source):
        return f"there is no {typed}."
    if source.is_file() and source.suffix.lower() not in PROSE_ENDINGS:
        endings = ", ".join(PROSE_ENDINGS)
        return f"olcut cannot read {typed}, only {endings}. Convert it, or take it off the list."
    is_course = (source / COURSE_FILE).exists()
    if is_course or name.startswith(".") or name.endswith((".html", ".json", ".pdf")):
        return f"{typed} cannot be a handout of this course."
    return ""


def _short_name(source: Path) -> str:
    return source.stem if is_there(source) and source.is_file() else source.name


def _long_name(source: Path, folder: Path) -> str:
    above = [part for part in Path(shown_path(source.parent, folder)).parts if part != ".."]
    own = _short_name(source)
    return "-".join(above if above and own == "index" else [*above, own])
