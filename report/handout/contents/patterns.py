"""Patterns such as `week*/*.ipynb`, and the natural order of what they find."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from report.handout.paths import is_there
from report.handout.twins import original_of
from report.language.letters import sort_key
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

MAX_FILES = 200_000

_SIGNS = re.compile(r"[*?]|\[.+\]|\{.*(?:,|\.\.).*\}|[@+!]\(.*\)")
_TOOLS_FOLDERS = ("node_modules", "venv", "env", "renv", "packrat", "rsconnect", "site-packages")
_OUTPUT_MARK = ".olcut-files"


def is_pattern(typed: str) -> bool:
    return bool(_SIGNS.search(typed))


def authors_files(folder: Path) -> list[str]:
    """Return the paths of the files below a folder, from it.

    Left out are names that begin with `.` or `_`, such as a notebook's checkpoints, the folders
    of tools, what olcut has written, and translations, which go with their sources.
    """
    found: list[str] = []
    for path in _walk(folder):
        found.append(path)
        if len(found) > MAX_FILES:
            raise InputError(
                f"{folder}: more files to look through than the limit of {MAX_FILES:,}. "
                "List the handouts by name, or begin the name of a folder of data with _."
            )
    return found


def _walk(folder: Path) -> Iterator[str]:
    for here, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "_"))
            and name not in _TOOLS_FOLDERS
            and not is_there(Path(here, name, _OUTPUT_MARK))
        ]
        above = Path(here).relative_to(folder).parts
        for name in files:
            if not name.startswith((".", "_")) and original_of(Path(here, name)).name == name:
                yield "/".join([*above, name])


def matching(pattern: str, paths: Iterable[str], place: Place) -> list[str]:
    """Return the paths that fit a pattern, in natural order. `**/` stands for any folders."""
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.FORCEUNIX
    # A Mac may store ç as a c and a cedilla.
    by_spelling = {_composed(path): path for path in paths}
    try:
        found = glob.globfilter(list(by_spelling), _composed(pattern), flags=flags)
    except PatternLimitException:
        raise InputError(f"{place}: {quoted(pattern)} stands for too many names.") from None
    return sorted((by_spelling[path] for path in found), key=natural_order)


def natural_order(path: str) -> list[object]:
    """Return a key by which week2 comes before week10, and ç between c and d."""
    return [list(map(_words_and_numbers, PurePosixPath(path).with_suffix("").parts)), path]


def _words_and_numbers(name: str) -> list[object]:
    # Words stand at even places and numbers at odd ones, so like is compared with like.
    pieces = re.split(r"([0-9]+)", name.replace("_", " ").replace("-", " "))
    return [
        int(piece) if place % 2 else _words(piece, follows_number=place > 0)
        for place, piece in enumerate(pieces)
    ]


def _words(text: str, *, follows_number: bool) -> tuple[bool, object]:
    """Return a key by which `5-models` comes before `5b-data`."""
    is_attached = follows_number and text[:1].isalpha()
    return is_attached, sort_key(text.strip().replace("I", "i"), "tr")[0]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
