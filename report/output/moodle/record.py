"""A sheet's question, as it waits for the others. This loads no library."""

from typing import NamedTuple

# Stands for the sheet's code, since one build may serve many students. No text can hold it.
CODE_MARK = "\ufdefcode line\ufdef"


class Question(NamedTuple):
    xml: bytes  # its text and its feedback, with their files
    manual: tuple[str, ...]  # the numbers of the answers that Moodle cannot grade
