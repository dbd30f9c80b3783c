"""Files that hold what a page withholds: those that it includes there, and those made from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from report.handout.course import folder_at
from report.handout.folder import PROSE_ENDINGS, Folder
from report.handout.notebooks.file import NOTEBOOK_ENDING
from report.handout.paths import shown_path
from report.prose.read.secrets import keeps_secrets
from report.prose.read.segments import HiddenBlock
from report.prose.read.solution_lines import students_code
from report.prose.translation.files import read_prose
from report.prose.translation.sections import Prose
from report.support.errors import InputError
from report.support.places import Place

_DOCUMENT_ENDINGS = (".pdf", ".docx", ".pptx", ".odt", ".epub", ".tex", ".typ")
_CODE_ENDINGS = (".py", ".r", ".jl")


def reasons_to_withhold(file: Path, folder: Folder) -> Iterator[str]:
    """Yield each reason for which a linked file would give away what a page withholds."""
    profiles = folder.profiles.active
    if place := withheld_at(file, folder.surroundings.includers.get(file, ()), profiles):
        yield f"it is included where it is withheld, at {place}"
    for source in _possible_sources(file):
        if _withholds(source, profiles):
            yield (
                f"it may be made from {source.name}, and show what that withholds; if it is safe, "
                "give it another name"
            )
    is_code = file.suffix.lower() in _CODE_ENDINGS
    if is_code and students_code(file.read_text("utf-8", errors="replace")).withheld:
        yield "it has lines that are marked as a solution"


def require_no_withheld_handout(
    includers: Mapping[Path, Sequence[Path]], published: Iterable[Path], profiles: Sequence[str]
) -> None:
    """Stop at a file that one page withholds and that is also a page, as a pattern may make it."""
    mistakes = [
        f"{place}: {shown_path(file)} is withheld here, and would be published as a page of its "
        "own. To withhold it, begin its name with _ and list it nowhere; to publish it, take "
        "this include out."
        for file in published
        if (place := withheld_at(file, includers.get(file, ()), profiles))
    ]
    if mistakes:
        raise InputError("\n".join(mistakes))


def withheld_at(file: Path, includers: Iterable[Path], profiles: Sequence[str]) -> Place | None:
    """Return a solution or a hidden block that includes a file, if no page shows that file."""
    first = None
    for prose in (_read(page, profiles) for page in includers):
        withholds = prose.source.metadata.solutions != "shown"
        start = None  # the latest line of another file
        for segment in prose.segments:
            lines = range(max(segment.text.count("\n"), 1))
            files = dict.fromkeys(segment.place.below(line).as_typed().file for line in lines)
            holds = [Path(name).resolve() == file for name in files]
            start = start if holds[0] else segment.place
            if not any(holds):
                continue
            if isinstance(segment, HiddenBlock) or (withholds and segment.is_in_solution):
                first = first or start or segment.place
            elif not prose.source.metadata.draft and segment.text.strip():
                return None
    return first


def _possible_sources(file: Path) -> list[Path]:
    """Return the pages beside a file from which another tool would make a file of its name."""
    ending = file.suffix.lower()
    endings: Sequence[str] = PROSE_ENDINGS if ending in _DOCUMENT_ENDINGS else ()
    if ending in _CODE_ENDINGS:  # beside other prose, it is more likely the students' start
        endings = [NOTEBOOK_ENDING]
    return [source for source in map(file.with_suffix, endings) if source.is_file()]


def _withholds(page: Path, profiles: Sequence[str]) -> bool:
    try:
        prose = _read(page, profiles)
    except InputError:  # what cannot be read may hold anything
        return True
    metadata = prose.source.metadata
    hides = any(isinstance(segment, HiddenBlock) for segment in prose.segments)
    return metadata.draft or hides or keeps_secrets(prose.segments, metadata)


def _read(page: Path, profiles: Sequence[str]) -> Prose:
    return read_prose(folder_at(Path(shown_path(page)), profiles), "en", page.name)
