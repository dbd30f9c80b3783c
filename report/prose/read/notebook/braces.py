"""Whether the braces in a notebook's prose are Jinja's.

Most notebooks were never meant for Jinja, and there `{{1, 2}, {3}}` is a set and `{{name}}` is
part of a lesson on templates. They are Jinja's once the prose reads a value of the notebook's.
"""

import re
from collections.abc import Container, Iterator, Sequence

from report.handout.cells.effects import names_set
from report.handout.notebooks.layout import Notebook
from report.prose.read.segments import Mistake, Segment, Text
from report.support.places import Place
from report.support.text import quoted

_VALUE = re.compile(r"\{\{(?P<space>\s*)[-(\s]*(?P<name>[^\W\d]\w*)[^{}]*\}\}")
_CONDITION = re.compile(r"\{%-?\s*(?:if\s+(?:not\s+)?|for\s[\w, ]+\sin\s+)(?P<name>\w+)")
_OWN_SYNTAX = re.compile(
    r"\{%-?\s*(?:claim|answer|table|figure|listing|raw|set)\b|\{\{-?\s*(?:ref\(|variant\.)"
)
_COMMENT = re.compile(r"\{#\s.*?#\}")
_STATEMENT = re.compile(r"\{%-?\s+[a-z]+\b[^%]*%\}")


def has_jinja(
    notebook: Notebook, prose: Sequence[Segment], given: Container[str], *, is_run: bool
) -> bool:
    """Judge by the prose as it reads without Jinja. `given` are the names of `handout.py`."""
    text = "".join(segment.text if isinstance(segment, Text) else " " for segment in prose)
    if _OWN_SYNTAX.search(text):
        return True
    values = list(_VALUE.finditer(text))
    # Where the numbers are live, a slip in a name must not be printed as if it were text.
    if is_run and any(value["space"] for value in values):
        return True
    code = [cell.source for cell in notebook.cells if cell.stored.kind == "code"]
    names = {tag["name"] for tag in (*values, *_CONDITION.finditer(text))}
    return any(name in given or any(name in names_set(each) for each in code) for name in names)


def doubtful_comments(prose: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield each `{# … #}` in prose that is not Jinja's. It may be meant to hide, or to be read."""
    for segment in prose:
        if isinstance(segment, Text) and _COMMENT.search(segment.text):
            yield Mistake(
                segment.place,
                "",
                "Jupyter shows this {# … #}, but it may be meant as a comment. To hide it, "
                "write <!-- … -->; to show it, put it in backticks.",
            )


def printed_tags(prose: Sequence[Segment]) -> Iterator[tuple[Place, str]]:
    """Yield a warning for each line with what looks like Jinja's, in prose that is not."""
    for segment in (segment for segment in prose if isinstance(segment, Text)):
        value = _VALUE.search(segment.text)
        if tag := (value if value and value["space"] else _STATEMENT.search(segment.text)):
            cause = f"{quoted(tag[0])} is printed as it is typed, since it names nothing of a cell."
            yield segment.place, f"{cause} If that is meant, put it in backticks."
