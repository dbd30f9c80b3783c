"""Reading a small file that a user names."""

from pathlib import Path

from report.support.errors import InputError, system_failure


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {system_failure(error)}.") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 10**6} MB.")
    return data
