"""Telling an author's saves from the files that a build writes itself."""

import hashlib
import multiprocessing
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from watchfiles import Change, DefaultFilter

from report.cli.file_uses import FileUse, send_file_uses, stamp_of
from report.handout.paths import shown_path
from report.output.manifest import FILES_LIST

_SOURCES = (".md", ".qmd", ".ipynb", ".py", ".yml")
_LARGEST_HASHED = 20_000_000
_POLLING_SECONDS = 0.2


class _NoScratch(DefaultFilter):
    ignore_dirs = (
        *DefaultFilter.ignore_dirs,
        "site-packages",
        ".ipynb_checkpoints",
        ".quarto",
        ".ruff_cache",
    )
    ignore_entity_patterns = (*DefaultFilter.ignore_entity_patterns, r"^[.#]")


class Saves:
    """Knows which files the builds read and write. Each build must first call `track_files`."""

    def __init__(self, root: Path, outputs: Sequence[Path]) -> None:
        self._root = root
        self._outputs = [
            path for path in map(Path.resolve, outputs) if not root.is_relative_to(path)
        ]
        self._filter = _NoScratch()
        self._uses, sender = multiprocessing.Pipe(duplex=False)
        self.track_files = partial(send_file_uses, root, sender)
        # By the handout that did it, whose name is empty where it is not known.
        self._writers: dict[Path, set[str]] = defaultdict(set)
        self._readers: dict[Path, dict[str, object]] = defaultdict(dict)  # with the stamp it saw
        self._left: dict[Path, object] = {}  # what they wrote, as it was left; only between builds
        # All that a build read or looked for is polled, since it may lie where nothing watches.
        self._stamps: dict[Path, object] = {}
        self._polled = 0.0
        self._reported: dict[Path, object] = {}  # since a poll and an event may tell of one save
        self._digests: dict[Path, bytes] = {}
        self._passed: set[tuple[Path, str]] = set()  # since the last save, each with its reader

    def among(self, changed: set[Path]) -> set[Path]:
        """Return the saves among the changed files, and among those that a build has used."""
        self._receive_uses()
        saved = set(filter(self._is_save, changed | self._poll()))
        if saved:
            self._passed.clear()
        return saved

    def readers_of(self, paths: Iterable[Path]) -> set[str]:
        return {name for path in paths for name in self._readers.get(path, ()) if name}

    def begin_build(self) -> None:
        self._left = {}

    def end_build(self) -> set[Path]:
        """Return the files that one handout has written since another read them.

        Each counts once for a reader until the next save, since two may write for each other.
        """
        self._receive_uses()
        self._left = {path: stamp_of(path) for path in self._writers.keys() & self._readers.keys()}
        outdated = {
            (path, name)
            for path, stamp in self._left.items()
            for name, seen in self._readers[path].items()
            if name and name not in self._writers[path] and seen != stamp
        } - self._passed
        self._passed |= outdated
        return {path for path, _ in outdated}

    def _receive_uses(self) -> None:
        while self._uses.poll():
            use: FileUse = self._uses.recv()
            if use.is_write:
                self._writers[use.path].add(use.handout)
            else:
                self._readers[use.path][use.handout] = use.stamp
                self._stamps.setdefault(use.path, use.stamp)

    def _poll(self) -> set[Path]:
        """Return the used files that have changed, if it is time to look again."""
        if time.monotonic() < self._polled + _POLLING_SECONDS:
            return set()
        earlier, self._stamps = self._stamps, {path: stamp_of(path) for path in self._stamps}
        self._polled = time.monotonic()
        return {path for path, stamp in self._stamps.items() if stamp != earlier[path]}

    def _is_save(self, path: Path) -> bool:
        if self._is_output(path):
            return False
        stamp = stamp_of(path)
        is_written = any(each in self._writers for each in (path, *path.parents))
        if is_written and self._left.get(path, stamp) == stamp:
            return False
        # Editors keep their own files beside the author's. What a build uses is none of those.
        is_used = path in self._stamps
        # Relative, since the root may itself lie inside a folder that the filter names.
        is_scratch = not self._filter(Change.modified, shown_path(path, self._root))
        if not is_used and (is_scratch or path.is_dir()):
            return False
        if path in self._reported and self._reported[path] == stamp:
            return False
        self._reported[path] = stamp
        return path.suffix in _SOURCES or self._has_new_content(path)

    def _is_output(self, path: Path) -> bool:
        """Return whether it lies in an output folder, unless it is read from another's in there."""
        if not any(map(path.is_relative_to, self._outputs)):
            return False
        is_anothers = path.parent not in self._outputs and (path.parent / FILES_LIST).exists()
        return not (is_anothers and path in self._stamps)

    def _has_new_content(self, path: Path) -> bool:
        """Compare a data file with its last content, since a library in C writes files unseen."""
        previous = self._digests.pop(path, None)  # so that one that goes and comes back is new
        try:
            if not path.is_file() or path.stat().st_size > _LARGEST_HASHED:
                return True
            digest = hashlib.sha256(path.read_bytes()).digest()
        except OSError:
            return True
        self._digests[path] = digest
        return digest != previous
