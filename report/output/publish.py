"""Writing output folders: all of the new files or none, and never over a user's own."""

import contextlib
import os
import shutil
import signal
import threading
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from report.output.manifest import Manifest
from report.output.ownership import ownership, ownership_under_lock, require_ours
from report.support.errors import BuildError, InputError, system_failure
from report.support.guard import STOP_SIGNALS
from report.support.terminal import counted

_STAGED = ".olcut-unfinished-"


def check_folder(manifest: Manifest, names: Collection[str]) -> None:
    """Refuse before any long work what could not be written after it."""
    for parent in (manifest.folder, *manifest.folder.parents):
        if parent.exists() and not parent.is_dir():
            raise InputError(f"{parent}: this is a file, so the output cannot go there.")
    with _writing(manifest.folder):
        # Looked for first: another build makes its manifest before any of its files.
        present = [name for name in names if os.path.lexists(manifest.folder / name)]
        require_ours(manifest.folder, present, ownership(manifest, names).ours)


def publish(manifest: Manifest, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove any other file of ours: it would be stale."""
    publish_together({manifest: files})


def publish_together(folders: Mapping[Manifest, Mapping[str, bytes]]) -> None:
    """Publish several folders, such as the sheets and their key: all of them, or none."""
    for manifest, files in folders.items():
        check_folder(manifest, files)
    with contextlib.ExitStack() as held:
        lists, stale = {}, {}
        for manifest, files in folders.items():
            with _writing(manifest.folder):
                manifest.folder.mkdir(parents=True, exist_ok=True)
                lists[manifest] = held.enter_context(manifest.locked())
                ours = ownership_under_lock(manifest, lists[manifest], files).ours
                require_ours(manifest.folder, files, ours)
            stale[manifest] = sorted(ours - files.keys())

        held.enter_context(_interrupts_held())
        staged = []
        for manifest, files in folders.items():
            held.enter_context(_writing(manifest.folder))
            held.enter_context(manifest.recording(lists[manifest], files))
            staged.append(held.enter_context(_Replacement(manifest.folder, files, stale[manifest])))
        with contextlib.ExitStack() as undo:
            for replacement in staged:
                with _writing(replacement.folder):
                    replacement.swap(undo)
            undo.pop_all()


def replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`. If any step fails, put the old files back."""
    with _Replacement(folder, files, ()) as replacement, contextlib.ExitStack() as undo:
        replacement.swap(undo)
        undo.pop_all()


class _Replacement:
    """Entering it stages a folder's new files and copies of its old ones, which takes the room."""

    def __init__(self, folder: Path, files: Mapping[str, bytes], stale: Collection[str]) -> None:
        self.folder, self._files, self._stale = folder, files, stale
        names = [*stale, *files]
        self._new = {name: folder / f"{_STAGED}new-{n}" for n, name in enumerate(files)}
        self._old = {
            name: folder / f"{_STAGED}old-{n}"
            for n, name in enumerate(names)
            if (folder / name).exists()
        }

    def __enter__(self) -> "_Replacement":
        try:
            for name, path in counted("Writing the files", self._new.items(), len(self._new)):
                _write(path, self._files[name])
            for name, path in self._old.items():
                shutil.copyfile(self.folder / name, path)
        except BaseException:
            self.__exit__()
            raise
        return self

    def swap(self, undo: contextlib.ExitStack) -> None:
        """Put the new files in place, and note in `undo` how each step is taken back.

        A step can fail, since Windows will not replace or remove a file that a viewer holds open.
        """
        # Stale files go first: on Windows, a new name may be an old one in another case.
        for name in self._stale:
            (self.folder / name).unlink()
            undo.callback(_move, self._old[name], self.folder / name)
        self._remove_empty_folders(self._stale)
        for name, path in self._new.items():
            _move(path, self.folder / name)
            if name in self._old:
                undo.callback(_move, self._old[name], self.folder / name)
            else:
                undo.callback((self.folder / name).unlink)

    def __exit__(self, *_: object) -> None:
        # Also what a build that was killed outright left behind.
        for leftover in self.folder.glob(f"{_STAGED}*"):
            leftover.unlink(missing_ok=True)
        self._remove_empty_folders(self._files)

    def _remove_empty_folders(self, names: Collection[str]) -> None:
        for inner in sorted({up for name in names for up in Path(name).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):
                (self.folder / inner).rmdir()  # only if it is empty


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        # A full disk may show only now, while the old files are still in place.
        file.flush()
        os.fsync(file.fileno())


@contextlib.contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        path = Path(error.filename2 or error.filename or folder)
        failure = f"the output could not be written: {system_failure(error)}."
        if isinstance(error, PermissionError) and path.is_file():
            raise BuildError(
                f"{path}: {failure} If a viewer has the file open, close it."
            ) from None
        raise BuildError(f"{folder}: {failure}") from None


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C for the moment that it takes to swap one set of files for another."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: held.append(received))
        for number in STOP_SIGNALS
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in held[:1]:
            signal.raise_signal(received)
