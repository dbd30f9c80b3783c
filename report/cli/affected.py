"""Which of a course's handouts a preview need not build again. In doubt, it builds them."""

from collections.abc import Mapping
from pathlib import Path

from report.cli.watch import Changes
from report.handout.folder import CODE_FILE, PROSE_ENDINGS
from report.output.plan import Entry, Plan

# Only Python reads these, so all their readers are known.
_ALWAYS_SEEN = (*PROSE_ENDINGS, ".py")


def unaffected_handouts(plan: Plan, earlier: Mapping[str, Entry], changes: Changes) -> set[str]:
    """Return the handouts that would come out just as they did in the build of `earlier`."""
    if _contents(plan.handouts) != _contents(earlier):  # which every page shows
        return set()
    affected = changes.readers | {n for n, entry in plan.handouts.items() if entry != earlier[n]}
    owners = {entry.source.resolve(): name for name, entry in plan.handouts.items()}
    for path in changes.paths:
        own = {owners[each] for each in (path, *path.parents) if each in owners}
        if not own:  # then it may be shared by all
            return set()
        affected |= own
    if any(path.suffix not in _ALWAYS_SEEN for path in changes.paths):
        # A library in C, or another program, reads a data file unseen.
        affected |= {name for source, name in owners.items() if _runs_code(source)}
    return plan.handouts.keys() - affected


def _contents(handouts: Mapping[str, Entry]) -> list[tuple[str, list[str]]]:
    return [(name, list(entry.languages)) for name, entry in handouts.items()]


def _runs_code(source: Path) -> bool:
    """Whether a handout has a `handout.py`, or may have a cell or inline Python."""
    folder = source.parent if source.is_file() else source
    if (folder / CODE_FILE).exists():
        return True
    files = [source] if source.is_file() else folder.glob("*")
    prose = (file for file in files if file.suffix.lower() in PROSE_ENDINGS and file.is_file())
    # Less its zeros, UTF-16 spells the word as the other encodings do.
    texts = (file.read_bytes().replace(b"\0", b"") for file in prose)
    return any(b"python" in text or b"{{<" in text for text in texts)  # or what it includes may
