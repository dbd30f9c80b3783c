"""What each audience gets. Every file of the students' is made from `public_contents` alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from report.handout.values import leaves
from report.language.numbers import is_number
from report.language.rounding import decimals_of, rounded_as_in_python, rounded_as_on_paper
from report.output.prose_record import PROSE, prose_record, with_only_titles_of
from report.output.results import FILE_NAME, Results
from report.render.edition import Edition
from report.support.errors import InputError

KEY_AUDIENCE = "key"

_Printed = Mapping[str, Decimal | str]


@dataclass(frozen=True)
class Contents:
    """All that one audience's files are made from."""

    editions: Sequence[Edition]
    results: Results
    old: Results | None  # of `--against`


def key_contents(editions: Sequence[Edition], computed: Results, old: Results | None) -> Contents:
    return Contents(editions, _all_results(editions[0], computed) | {"audience": KEY_AUDIENCE}, old)


def public_contents(
    editions: Sequence[Edition], computed: Results, old: Results | None, *, shares_secrets: bool
) -> Contents:
    """List what the students get.

    Where anything is withheld, any of the author's values may be an answer. The students then get
    the values and claims that their page prints, with the digits that it prints, and no others.
    """
    page = editions[0]
    if old and (page.keeps_secrets or shares_secrets or "variant" in old):
        # Its name may point to the key, or hold another student's id.
        old = {key: value for key, value in old.items() if key != FILE_NAME}
    if not page.keeps_secrets and not shares_secrets:
        if old and old.get("audience") == KEY_AUDIENCE:
            raise InputError(
                "--against names a key's results, and the students would get its answers as "
                "changes. Name the results.json of the students' folder."
            )
        return Contents(editions, _all_results(page, computed), old)
    results = {**computed, "claims": page.printed_verdicts}
    if "values" in computed:
        results["values"] = _nested(page.printed_values)
    return Contents(editions, results, old and _old_as_printed(old, page))


def with_prose(contents: Contents, formats: Collection[str]) -> Contents:
    """Add the record of this audience's own editions to its results.

    The students get no title from the old file that their page lacks now. It may be another
    student's, or that of a section which has been hidden since.
    """
    record, old = prose_record(contents.editions, formats), contents.old
    if old and PROSE in old and not contents.editions[0].is_key:
        old = old | {PROSE: with_only_titles_of(old[PROSE], record)}
    return replace(contents, results=contents.results | {PROSE: record}, old=old)


def _all_results(edition: Edition, computed: Results) -> Results:
    results = {**computed, "claims": edition.verdicts}
    if "values" in computed:
        results["values"] = computed["values"] | edition.values
    return results


def _old_as_printed(old: Results, page: Edition) -> Results:
    """Return the old results with only what the page prints now, rounded as it is printed.

    They may be a key's, or come from a time when the page withheld nothing.
    """
    values = {
        path: _rounded_like(value, page.printed_values[path])
        for path, value in leaves(old.get("values", {}))
        if path in page.printed_values
    }
    claims = {n: held for n, held in old.get("claims", {}).items() if n in page.printed_verdicts}
    return old | {"values": _nested(values), "claims": claims}


def _rounded_like(old: Any, printed: Decimal | str) -> Any:
    if not is_number(old):
        return old
    if isinstance(printed, str):  # such as "< 0.001", beside which any digits would be news
        return printed
    decimals = decimals_of(printed)
    if rounded_as_in_python(old, decimals) == printed:  # the `score` format's own rounding
        return printed
    return rounded_as_on_paper(old, decimals)


def _nested(by_path: _Printed) -> dict[str, Any]:
    """Return `{"a": {"b": 1}}` for `{"a.b": 1}`."""
    values: dict[str, Any] = {}
    for path, value in by_path.items():
        *parents, name = path.split(".")
        holder: Any = values
        for parent in parents:
            holder = holder.setdefault(parent, {}) if isinstance(holder, dict) else {}
        if isinstance(holder, dict):
            holder[name] = _for_json(value)
    return values


def _for_json(value: Decimal | str) -> int | float | str:
    if not isinstance(value, Decimal):
        return value
    return float(value) if decimals_of(value) > 0 else int(value)
