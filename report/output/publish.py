"""Writing an output folder: all of the new files or none, and never over a user's own."""

import contextlib
import os
import shutil
import signal
import threading
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from report.output.manifest import Manifest
from report.support.errors import BuildError, InputError, system_failure
from report.support.workers import STOP_SIGNALS

_STAGED = ".olcut-unfinished-"


def check_folder(manifest: Manifest, names: Collection[str]) -> None:
    """Refuse before any long work what could not be written after it."""
    for parent in (manifest.folder, *manifest.folder.parents):
        if parent.exists() and not parent.is_dir():
            raise InputError(f"{parent}: this is a file, so the output cannot go there.")
    with _writing(manifest.folder):
        # Looked for first: another build makes its manifest before any of its files.
        present = [name for name in names if os.path.lexists(manifest.folder / name)]
        _require_ours(manifest.folder, present, own_files(manifest))


def own_files(manifest: Manifest) -> set[str]:
    """Return the files that olcut wrote and that are unchanged since."""
    with _list_if_any(manifest) as file:
        return manifest.own_files(file)


def changed_files(manifest: Manifest) -> set[str]:
    """Return the files that olcut wrote and that someone has changed since."""
    with _list_if_any(manifest) as file:
        return manifest.listed_files(file) - manifest.own_files(file)


def _list_if_any(manifest: Manifest) -> contextlib.AbstractContextManager[IO[Any] | None]:
    # Locking would create the list, and a check must write nothing.
    return manifest.locked() if manifest.path.exists() else contextlib.nullcontext()


def publish(manifest: Manifest, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove any other file of ours: it would be stale."""
    check_folder(manifest, files)
    with _writing(manifest.folder):
        manifest.folder.mkdir(parents=True, exist_ok=True)
        with manifest.locked() as file:
            ours = manifest.own_files(file)
            _require_ours(manifest.folder, files, ours)
            with _interrupts_held(), manifest.recording(file, files):
                replace_files(manifest.folder, files, stale=ours - files.keys())


def replace_files(folder: Path, files: Mapping[str, bytes], stale: Collection[str] = ()) -> None:
    """Write `files` and remove `stale`. If any step fails, put the old files back."""
    names = [*files, *sorted(stale)]
    new, old = (
        {name: folder / f"{_STAGED}{age}-{n}" for n, name in enumerate(names)}
        for age in ("new", "old")
    )
    try:
        for name, data in files.items():
            _write(new[name], data)
        for name in names:
            if (folder / name).exists():
                shutil.copyfile(folder / name, old[name])
        with contextlib.ExitStack() as undo:
            # Windows will not replace or remove a file that a viewer holds open.
            for name in names:
                if name in files:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    new[name].replace(folder / name)
                else:
                    (folder / name).unlink()
                if old[name].exists():
                    undo.callback(old[name].replace, folder / name)
                else:
                    undo.callback((folder / name).unlink)
            undo.pop_all()
    finally:
        # Also what a build that was killed outright left behind.
        for leftover in folder.glob(f"{_STAGED}*"):
            leftover.unlink(missing_ok=True)
        for inner in sorted({up for name in names for up in Path(name).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):
                (folder / inner).rmdir()  # only if it is empty


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        # A full disk may show only now, while the old files are still in place.
        file.flush()
        os.fsync(file.fileno())


def _require_ours(folder: Path, names: Collection[str], ours: Collection[str]) -> None:
    for name in names:
        # Through a link, a file could land anywhere.
        inner = (folder / up for up in Path(name).parents[:-1])
        blocked = next((path for path in inner if path.is_symlink() or path.is_file()), None)
        if blocked:
            raise InputError(f"{blocked}: this is no plain folder, so the output cannot go there.")
        if name not in ours and os.path.lexists(folder / name):
            raise InputError(
                f"{folder / name}: this was not written by olcut, or was changed since, so it "
                "will not be replaced. Move it, or choose another output folder."
            )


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
