"""The language that a file of notes seems to be written in."""

import re
from pathlib import Path

from report.handout.source import read_source_file
from report.handout.twins import named_language
from report.language.detection import language_of
from report.support.errors import InputError

_ENOUGH_CHARACTERS = 100_000
_FENCE = re.compile(r"(?m)^(?:`{3,}|~{3,}).*")


def seeming_language(path: Path) -> str | None:
    """Return the language of a file's prose, unless its name tells it or nothing does."""
    if not path.is_file() or named_language(path.name):
        return None
    try:
        text = read_source_file(path, path.name)[:_ENOUGH_CHARACTERS]
    except InputError:  # building it reports that
        return None
    # Code is made of English words, in any language's notes.
    return language_of(" ".join(_FENCE.split(text)[::2]))
