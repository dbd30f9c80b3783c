"""Header rows: telling them from tokens, and holding the reading to what they say."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from report.scoring.read.dialect import TOKEN, Dialect
from report.support.errors import InputError
from report.support.text import quoted

GOLD, PREDICTION = "gold", "prediction"


class Columns(NamedTuple):
    """What is wanted of a file: its roles, and the first one's column if an option names it."""

    roles: Sequence[str]
    number: int | None = None
    option: str = "--tag-column"


def _heading(words: str) -> re.Pattern[str]:
    """One of the words, alone or as a part of a name such as `y_pred`."""
    return re.compile(rf"(.*[ _.-])?({words})([ _.-].*|\d)?", re.IGNORECASE)


_GOLD_WORDS = "gold|true|truth|reference|alt[iı]n"
_PREDICTION_WORDS = "preds?|predicted|predictions?|guess|tahm[iı]n"
_ROLE_HEADINGS = {GOLD: _heading(_GOLD_WORDS), PREDICTION: _heading(_PREDICTION_WORDS)}
_TAG_HEADING = _heading(
    "tags?|labels?|ner|ne|i?ob2?|bio|[ux]?pos|chunk|entity|class|type|category|target|system|"
    f"output|et[iı]ket|t[uü]r|s[iı]n[iı]f|{_GOLD_WORDS}|{_PREDICTION_WORDS}"
)
_TOKEN_HEADING = re.compile(
    r"[# ]*(tokens?|words?|form|text|surface|belirte[cç]|kel[iı]me|s[oö]zc[uü]k)", re.IGNORECASE
)
_DOCUMENT_HEADING = re.compile(
    r"(sentence|sent|document|doc|c[uü]mle|belge)[ _.-]*(#|id|idx|index|no|nr|num|number)?",
    re.IGNORECASE,
)


def named_columns(cells: Sequence[str]) -> tuple[int, tuple[int, ...]]:
    """In a header that names both, the tokens' column and those that number the documents."""
    names = [cell.strip('"') for cell in cells]
    tokens = [n for n, name in enumerate(names) if _TOKEN_HEADING.fullmatch(name)]
    documents = tuple(n for n, name in enumerate(names) if _DOCUMENT_HEADING.fullmatch(name))
    if tokens and documents and any(map(_TAG_HEADING.fullmatch, names)):
        return tokens[-1], documents
    return 0, ()


def numbers_sentences(header: str) -> bool:
    """Then blank lines add nothing. Within a longer document, they part its sentences."""
    return bool(re.search("sent|c[uü]mle", header, re.IGNORECASE))


def names_role(heading: str, role: str) -> bool:
    return bool(_ROLE_HEADINGS[role].fullmatch(heading))


def with_header(path: str, sample: list[str], dialect: Dialect, roles: Sequence[str]) -> Dialect:
    lines = enumerate(map(dialect.classify, sample), 1)
    rows = [(number, cells) for number, (kind, cells) in lines if kind == TOKEN]
    for number, heading in rows[:1]:
        # Among plain labels, `word LABEL` is a token if LABEL tags other tokens too.
        in_use = any(cells[-1] == heading[-1] and cells != heading for _, cells in rows)
        try:
            if not in_use and _is_header(heading, dialect):
                _require_roles(heading, dialect, roles)
                return replace(dialect, header_line=number)
        except InputError as error:
            raise InputError(f"{path}:{number}: {error}") from None
    return dialect


def _is_header(cells: Sequence[str], dialect: Dialect) -> bool:
    if len(cells) != dialect.width or any(map(dialect.is_evident_tag, cells[1:])):
        return False
    names = [cell.strip('"') for cell in cells]
    names_tag = any(map(_TAG_HEADING.fullmatch, names[min(1, dialect.width - 1) :]))
    names_token = [bool(_TOKEN_HEADING.fullmatch(name)) for name in names]
    if names_token[dialect.token_column] or dialect.width == 1:
        return names_tag
    if any(names_token) and (dialect.width > 2 or not dialect.plain):
        raise InputError(
            f"the header says that the tokens are in column {names_token.index(True) + 1}. "
            "Put them in the first, or name the documents' column sentence_id."
        )
    if names_tag and not names[0]:
        raise InputError(
            "the first column has no name, so it is a table's index. Leave it out (in pandas, "
            "index=False), or put the tokens there."
        )
    return False


def _require_roles(header: Sequence[str], dialect: Dialect, roles: Sequence[str]) -> None:
    """Gold read as a prediction would score perfectly, and nothing would look wrong."""
    if dialect.width <= 2 or not roles:
        return
    names = [cell.strip('"') for cell in header]
    for role, column in zip(roles, dialect.tag_columns, strict=True):
        other_role = PREDICTION if role == GOLD else GOLD
        named_elsewhere = any(names_role(name, role) for name in names)
        if names_role(names[column], role):
            continue
        if named_elsewhere or names_role(names[column], other_role):
            option = "--gold-column or --tag-column" if role == GOLD else "--tag-column"
            remedy = (
                "--merged needs gold and then the prediction as the last two columns."
                if len(roles) > 1
                else f"Name the right column with {option}, or "
                "pass --merged if the last two are gold and prediction."
            )
            raise InputError(
                f"the column {quoted(names[column])} would be read as the {role} tags, which "
                f"goes against the header. {remedy}"
            )
