"""Lists that count in letters or Roman numerals, and task lists."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from string import ascii_lowercase

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.page import Page
from report.prose.syntax.tokens import html_token

_MARKER = re.compile(r"[ \t>]*(\((\w{1,5})\)|([^\W\d]{1,5}|#)[.)])(?=[ \t]+\S|[ \t]*$)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ORDERS = (
    ascii_lowercase,
    "abcçdefgğhıijklmnoöprsştuüvyz",
    [tens + unit for tens in ("", "x", "xx") for unit in _UNITS][1:],
    [str(number) for number in range(1, 100)],
)
_LONG_NUMERALS = [numeral for numeral in _ORDERS[2] if len(numeral) > 1]
_STEPS = [
    (case(one), case(other))
    for order in _ORDERS
    for one, other in pairwise(order)
    for case in (str.lower, str.upper)
]
_TASK = re.compile(r"\[([ xX])\][ \t]+")


def numbered_rows(
    rows: Sequence[str], parse: Callable[[Sequence[str]], list[Token]]
) -> tuple[list[str], dict[int, str]]:
    """The rows with a number in the place of each such marker, and the markers by row.

    Markdown knows only numbers. `A. Kaya` and `s. 12` stay text, as no neighbour counts on.
    """
    found = {n: match for n, row in enumerate(rows) if (match := _MARKER.match(row))}
    latest: dict[tuple[int, str], int] = {}
    counted = set()
    for row, match in found.items():
        letter, indent = match[2] or match[3], match.start(1)
        for before in (one for one, other in _STEPS if other == letter):
            if (above := latest.pop((indent, match[1].replace(letter, before)), None)) is not None:
                counted |= {above, row}
        if letter in ("#", "a") or (_is_lettered(match) and _may_start(rows, row, counted)):
            counted.add(row)
        if row in counted or letter in ("A", "i", "I", "1") or letter.lower() in _LONG_NUMERALS:
            latest[indent, match[1]] = row

    def rewritten(chosen: set[int]) -> list[str]:
        texts = list(rows)
        for row in chosen:
            start, end = found[row].span(1)
            texts[row] = rows[row][:start] + "1)".zfill(end - start) + rows[row][end:]
        return texts

    if counted:  # but not in code
        items = (token for token in parse(rewritten(counted)) if token.type == "list_item_open")
        counted &= {item.map[0] for item in items if item.map}
    return rewritten(counted), {row: found[row][1] for row in counted if "#" not in found[row][1]}


def _is_lettered(marker: re.Match[str]) -> bool:
    """As `(c)` or `C)`, which unlike `C.` is no initial of a name."""
    letter = (marker[2] or marker[3]).lower()
    return marker[1].endswith(")") and any(letter in list(order) for order in _ORDERS[:3])


def _may_start(rows: Sequence[str], row: int, counted: set[int]) -> bool:
    """An item may, but not a line that a sentence was wrapped onto."""
    above = rows[row - 1].strip(" \t>") if row else ""
    return not above or above.startswith((":::", "#")) or row - 1 in counted


def part_lists(page: Page) -> None:
    """Markdown took lettered items for numbered ones, and so for part of a list beside them."""
    tokens: list[Token] = []
    lists: list[tuple[Token, bool | None]] = []  # each with whether its last item had a marker
    for token in page.tokens:
        if token.type.endswith("_list_open"):
            lists.append((token, None))
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "list_item_open":
            (opening, had_marker), has_marker = lists[-1], "marker" in token.meta
            if had_marker is not None and had_marker != has_marker:
                start = int(token.info)
                opening = opening.copy(attrs={"start": start} if start != 1 else {})
                tokens += [opening.copy(type="ordered_list_close", nesting=-1, attrs={}), opening]
            lists[-1] = opening, has_marker
        tokens.append(token)
    page.tokens[:] = tokens


def mark_items(page: Page) -> None:
    lists: list[Token] = []
    for index, token in enumerate(page.tokens):
        if token.type.endswith("_list_open"):
            lists.append(token)
            if "start" in token.attrs:  # which WeasyPrint does not read
                token.attrs["style"] = f"counter-reset:list-item {int(token.attrs['start']) - 1}"
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif marker := token.meta.get("marker"):
            token.attrs["style"] = f"list-style-type:'{marker} '"
            if (letter := marker.strip("().")) in ("a", "A", "i", "I"):
                lists[-1].attrs.setdefault("type", letter)
        if token.type == "list_item_open" and page.is_pandoc:
            _mark_task(page, token, page.tokens[index + 2])


def _mark_task(page: Page, item: Token, inline: Token) -> None:
    if inline.children and _TASK.match(inline.content):
        first = inline.children[0]
        if task := _TASK.match(first.content):
            is_done, first.content = task[1] != " ", first.content[task.end() :]
            state = page.language.pick(tr=("yapılacak", "yapıldı"), en=("to do", "done"))[is_done]
            box = Markup('<span role="img" aria-label="{}">{}</span> ')
            inline.children.insert(0, html_token(box.format(state, "☐☑"[is_done])))
            item.attrs["class"] = "task"
