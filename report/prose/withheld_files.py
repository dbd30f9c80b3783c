"""Files that hold what a page withholds: those that it includes there, and those made from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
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
_PAGE_ENDINGS = (".html", ".htm")
_CODE_ENDINGS = (".py", ".r", ".jl")

_Reader = Callable[[Path], Prose]


def reasons_to_withhold(file: Path, folder: Folder, *, is_from_draft: bool) -> Iterator[str]:
    """Yield each reason for which a linked file would give away what a page withholds."""
    read = _reader_for(folder)
    if place := _withheld_at(file, folder.surroundings.includers.get(file, ()), read):
        yield f"it is included where it is withheld, at {place}"
    sources, remedy = _possible_sources(file), "if it is safe, give it another name"
    for source in sources:
        if _withholds(source, read):
            yield f"it may be made from {source.name}, and show what that withholds; {remedy}"
    # What a draft links to goes only into the key.
    held_back = None if is_from_draft else folder.surroundings.held_back
    if held_back and file.suffix.lower() in (*_DOCUMENT_ENDINGS, *_PAGE_ENDINGS):
        if page := held_back.page_behind(file, has_own_source=bool(sources)):
            yield f"it may be made from {page}; {remedy}"
        if held_back.is_in_other_output(file):
            yield "it lies in another profile's `output-dir`"
    is_code = file.suffix.lower() in _CODE_ENDINGS
    if is_code and students_code(file.read_text("utf-8", errors="replace")).withheld:
        yield "it has lines that are marked as a solution"


def require_no_withheld_handout(
    includers: Mapping[Path, Sequence[Path]], published: Iterable[Path], profiles: Sequence[str]
) -> None:
    """Stop at a file that one page withholds and that is also a page, as a pattern may make it."""
    read = _reader(profiles)
    mistakes = [
        f"{place}: {shown_path(file)} is withheld here, and would be published as a page of its "
        "own. To withhold it, begin its name with _ and list it nowhere; to publish it, take "
        "this include out."
        for file in published
        if (place := _withheld_at(file, includers.get(file, ()), read))
    ]
    if mistakes:
        raise InputError("\n".join(mistakes))


def _withheld_at(file: Path, includers: Iterable[Path], read: _Reader) -> Place | None:
    """Return a solution or a hidden block that includes a file, if no page shows that file."""
    first = None
    for prose in map(read, includers):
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


def _withholds(page: Path, read: _Reader) -> bool:
    try:
        prose = read(page)
    except InputError:  # what cannot be read may hold anything
        return True
    metadata = prose.source.metadata
    hides = any(isinstance(segment, HiddenBlock) for segment in prose.segments)
    return metadata.draft or hides or keeps_secrets(prose.segments, metadata)


@lru_cache(maxsize=1)  # for all the links of a build, which has a `Folder` of its own
def _reader_for(folder: Folder) -> _Reader:
    return _reader(folder.profiles.active)


def _reader(profiles: Sequence[str]) -> _Reader:
    """Return a function that reads each page once."""

    @cache
    def read(page: Path) -> Prose:
        return read_prose(folder_at(Path(shown_path(page)), profiles), "en", page.name)

    return read
