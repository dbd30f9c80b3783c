"""Writing and reading `results.json`."""

import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from report.handout.values import leaves as leaves
from report.output.prose_record import PROSE, is_prose_record
from report.support.errors import InputError
from report.support.reading import EncodingError, read_pieces
from report.support.version import VERSION

FORMAT = 1
MAX_RESULTS_BYTES = 200_000_000
# Memory and time go with the number of values, of which a short file can hold many.
MAX_VALUES = 2_000_000
MAX_DEPTH = 100
# Results that were read get this key, for what a document may call their file.
FILE_NAME = "read from"
_NOT_JSON = "the file is damaged or is not JSON. Build it again to get a whole one."

Results = dict[str, Any]
Shape = Callable[[Any], bool]


def stamped(results: Results) -> Results:
    """Return the results after their format and the version that wrote them."""
    return {"format": FORMAT, "generator": f"olcut {VERSION}", **results}


def encode_results(results: Results) -> bytes:
    text = json.dumps(stamped(results), ensure_ascii=False, indent=2, allow_nan=False) + "\n"
    # A lone surrogate from a user's JSON goes back as the escape that it came as.
    return text.encode(errors="backslashreplace")


def read_results(path: Path, shapes: Mapping[str, Shape]) -> Results:
    """Read and check a `results.json`. `shapes` checks the keys that only some jobs have."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name the results.json inside it.")
    results = _read_json(path)
    version = results.get("format") if isinstance(results, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{path}: this is format {version}, which is newer than the format {FORMAT} "
            f"that olcut {VERSION} reads. Upgrade olcut."
        )
    if type(version) is not int or version < 1 or not {"systems", "values"} & results.keys():
        raise InputError(f"{path}: this is not a results.json of olcut's.")
    claims = dict_of(lambda verdict: isinstance(verdict, bool))
    shapes = {"settings": is_finite, "values": is_finite, "claims": claims, **shapes}
    shapes[PROSE] = is_prose_record
    parts = dict_of(lambda own: isinstance(own, dict) and not _damaged(own, shapes))
    if key := _damaged(results, shapes | {"handouts": parts, "sets": parts}):
        raise InputError(f'{path}: the file is damaged at "{key}". Build it again.')
    whole: Results = results
    for each in (whole, *whole.get("handouts", {}).values()):
        each[FILE_NAME] = _public_name(path)
    return whole


def _public_name(path: Path) -> str:
    """Return a path that leads down from here as it is, and only the end of any other.

    The rest would tell a document's readers about the machine on which it was built.
    """
    if not path.anchor and ".." not in path.parts:
        return path.as_posix()
    # A home folder bears its user's name. Unlike Path.home, this does not fail where there is none.
    home = Path(os.path.expanduser("~"))  # noqa: PTH111
    folder = path.parent
    if folder == home or folder.name == ".." or folder.parent == Path(path.anchor):
        return path.name
    return Path(folder.name, path.name).as_posix()


def _read_json(path: Path) -> Any:
    try:
        parsed = json.loads("".join(_counted_pieces(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: {_NOT_JSON}") from None
    except (ValueError, RecursionError) as error:
        if isinstance(error, InputError) and not isinstance(error, EncodingError):
            raise
        raise InputError(f"{path}: {_NOT_JSON}") from None
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory to read the file.") from None
    for depth, _ in enumerate(_levels(parsed)):
        if depth > MAX_DEPTH:
            raise InputError(f"{path}: its values are nested more than {MAX_DEPTH} deep.")
    return parsed


def _counted_pieces(path: Path) -> Iterator[str]:
    """Yield the file's text, and stop as soon as it has too many values."""
    values = 0
    for piece in read_pieces(path, str(path), MAX_RESULTS_BYTES):
        values += sum(map(piece.count, ",[{"))
        if values > MAX_VALUES:
            raise InputError(
                f"{path}: the file has more than the limit of {MAX_VALUES:,} values. "
                "Keep raw data out of a handout's values, or score fewer systems at once."
            )
        yield piece


def _levels(value: Any) -> Iterator[list[Any]]:
    """Yield a value, then all that it holds, then all that those hold, and so on."""
    level = [value]
    while level:
        yield level
        holders = [item for item in level if type(item) in (dict, list)]
        level = [item for h in holders for item in (h.values() if isinstance(h, dict) else h)]


def _damaged(results: Results, shapes: Mapping[str, Shape]) -> str | None:
    return next(
        (key for key, fits in shapes.items() if key in results and not fits(results[key])), None
    )


def dict_of(fits: Shape) -> Shape:
    return lambda value: isinstance(value, dict) and all(map(fits, value.values()))


def list_of(fits: Shape) -> Shape:
    return lambda value: isinstance(value, list) and all(map(fits, value))


def is_finite(value: Any) -> bool:
    return isinstance(value, dict) and all(
        math.isfinite(item) for level in _levels(value) for item in level if type(item) is float
    )
