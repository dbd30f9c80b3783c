"""The warning of an answer that the students can read on their own page.

It names places and no value: a build's log may be public, and each variant has another.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple

from markdown_it.token import Token

from report.handout.model import Table, table_text
from report.language.numbers import Printed
from report.language.rounding import decimals_of
from report.prose.cells.outputs import Html, Text
from report.prose.page import Page
from report.prose.read.segments import Cell, Tag, flattened
from report.prose.slots import SLOT, Exhibit, Formula
from report.support.places import Place

_NUMBER = r"(?<![\w.])(?<![0-9],)-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]{1,3})?(?![0-9]|\.[0-9])"
# Three or more numbers with no words between them are data.
_DATA = re.compile(rf"{_NUMBER}(?:(?:[,;]|,? and|,? ve|\.)? +{_NUMBER}){{2,}}")
_PERCENT = re.compile(rf"({_NUMBER})%|%({_NUMBER})")
_PLAIN_ANSWER = re.compile(r"answer\s+([\w.]+)\s*(?:\||-?%)")
_PRINTED_NAME = re.compile(r"^(?:print\(|display\()?([\w.]+)\)?[ \t]*$", re.MULTILINE)
# The digits that must agree before it is no chance: of a cell's only number, of one among a few,
# and of one among many.
_DIGITS_ALONE, _DIGITS_AMONG_FEW, _DIGITS_AMONG_MANY = 2, 3, 4
_FEW = 3


class NotedAnswer(NamedTuple):
    shown: str  # a `Printed`, if it is a number
    place: Place
    exercise: Token
    tags: list[str]  # of the answers on its line, as typed

    @property
    def paths(self) -> set[str]:
        """Of the values that those answers are, where they are no expressions."""
        return {plain[1] for tag in self.tags if (plain := _PLAIN_ANSWER.search(tag))}


class _Public(NamedTuple):
    """A block of the students' page."""

    token: Token
    is_from_cell: bool
    numbers: list[Decimal]  # that it prints, other than as data
    size: int  # of all the numbers that it prints


def note_answers_and_questions(page: Page) -> None:
    """Keep what the warnings need of the key's tokens, before their slots are filled."""
    if not page.slots.answers or not page.edition.is_key or not page.withholds_solutions:
        return
    tags: dict[Place, list[str]] = {}
    for tag in flattened(page.segments):
        if isinstance(tag, Tag) and tag.statement == "answer":
            tags.setdefault(tag.place, []).append(tag.text)
    answers, public = [], []
    for index, token in enumerate(page.tokens):
        if token.type != "inline":
            continue
        if not token.meta.get("is_withheld"):
            # A choice is there to print the answer, among others.
            if not _is_choice(page.tokens, index):
                public.append(_public_block(page, token))
            continue
        for slot in SLOT.finditer(token.content):
            if int(slot[1]) in page.slots.answers:
                place, shown = page.place_within(token, slot), page.slots[int(slot[1])]
                assert isinstance(shown, str)
                answers.append(
                    NotedAnswer(shown, place, token.meta["exercise"], tags.get(place, []))
                )
    page.env["answers"], page.env["public"] = answers, public


def warn_of_printed_answers(page: Page) -> None:
    answers: Sequence[NotedAnswer] = page.env.get("answers", ())
    questions = defaultdict(list)
    for block in page.env.get("public", ()):
        questions[id(block.token.meta.get("exercise"))].append(block)
    numbers = sorted(
        ((number, block) for block in page.env.get("public", ()) for number in block.numbers),
        key=itemgetter(0),
    )
    by_name = _printed_by_name(page) if answers else {}
    for answer in answers:
        blocks = [*questions[id(answer.exercise)], *_with_number_near(numbers, answer.shown)]
        named = (by_name.get((path, _as_python_prints(answer.shown))) for path in answer.paths)
        printing = (each for each in blocks if _prints(page, each, answer))
        if block := next(printing, None) or next(filter(None, named), None):
            page.warn(
                block.token.meta["place"],
                "the students can read the answer here, which is withheld at "
                f"{answer.place}. Move it into the solution, or give the cell `#| include: false`.",
            )


def _printed_by_name(page: Page) -> dict[tuple[str, str], _Public]:
    """Return the outputs of cells that print a bare name, by that name and each of their lines.

    That tells a small number or a word from one that is printed by chance.
    """
    names = {s.place: _PRINTED_NAME.findall(s.code) for s in page.segments if isinstance(s, Cell)}
    found: dict[tuple[str, str], _Public] = {}
    for block in (block for block in page.env["public"] if block.is_from_cell):
        texts = [p.text for p in block.token.meta["exhibit"].parts or () if isinstance(p, Text)]
        for name in names.get(block.token.meta["place"], ()):
            found |= {(name, line.strip("'")): block for line in "\n".join(texts).split("\n")}
    return found


def _as_python_prints(answer: str) -> str:
    number = getattr(answer, "number", None)
    return str(answer if number is None else number)


def _with_number_near(numbers: Sequence[tuple[Decimal, _Public]], answer: str) -> list[_Public]:
    if not isinstance(answer, Printed) or answer.rounded is None:
        return []
    unit = Decimal(1).scaleb(-decimals_of(answer.rounded))
    start = bisect_left(numbers, answer.rounded - unit, key=itemgetter(0))
    end = bisect_right(numbers, answer.rounded + unit, key=itemgetter(0))
    near = numbers[start:end]
    return [block for number, block in near if _digits(number) >= _DIGITS_ALONE]


def _is_choice(tokens: Sequence[Token], index: int) -> bool:
    item, inline = tokens[index - 2], tokens[index]
    is_bare = not re.search(r"[^\W\d]{4}", inline.content) and "slot" not in inline.meta
    return item.type == "list_item_open" and ("is_ticked" in item.meta or is_bare)


def _public_block(page: Page, token: Token) -> _Public:
    page, exhibit = page.at(token.meta["place"]), token.meta.get("exhibit")
    parts = exhibit.parts or () if isinstance(exhibit, Exhibit) else ()
    words = _in_pythons_spelling(page, _with_values(page, token.content))
    text = "\n".join([words, *(_text_of_part(page, part) for part in parts)]).replace("−", "-")
    numbers = [Decimal(number) for number in re.findall(_NUMBER, _DATA.sub("", text))]
    numbers += [Decimal(share[1] or share[2]).scaleb(-2) for share in _PERCENT.finditer(text)]
    return _Public(token, "slot" in token.meta, numbers, len(re.findall(_NUMBER, text)))


def _text_of_part(page: Page, part: object) -> str:
    if isinstance(part, Text):
        return part.text
    if isinstance(part, Table):
        rows, _ = table_text(part, page.language)
        return _in_pythons_spelling(page, "\n".join(cell.text for row in rows for cell in row))
    markup = part.html if isinstance(part, Html) else part if isinstance(part, str) else ""
    return html.unescape(re.sub(r"<[^<>]*>", "", markup.replace("</t", "\n</t")))


def _with_values(page: Page, text: str) -> str:
    def shown(slot: re.Match[str]) -> str:
        content = page.slots[int(slot[1])]
        if isinstance(content, Formula):
            return " = ".join([content.tex, *(_with_values(page, v) for v in content.values)])
        return content if isinstance(content, str) else ""

    return SLOT.sub(shown, text).replace("{,}", ",")


def _in_pythons_spelling(page: Page, text: str) -> str:
    thousands, point = page.language.pick(tr=(r"\.", ","), en=(",", r"\."))
    text = re.sub(rf"(?<=[0-9]){thousands}(?=[0-9]{{3}}(?![0-9]))", "", text)
    return re.sub(rf"(?<=[0-9]){point}(?=[0-9])", ".", text)


def _prints(page: Page, block: _Public, answer: NotedAnswer) -> bool:
    """Whether a cell or the answer's own question prints it, and not by chance."""
    is_question = block.token.meta.get("exercise") is answer.exercise
    paths = answer.paths
    slots = page.slots.indexes(block.token.content)
    same_value = [page.slots[slot] for slot in slots if page.slots.paths.get(slot) in paths]
    if not isinstance(answer.shown, Printed) or answer.shown.rounded is None:
        return is_question and answer.shown in same_value
    if is_question and any(_gives(getattr(v, "rounded", None), answer.shown) for v in same_value):
        return True
    if block.size > _FEW or not (is_question or block.is_from_cell):
        least = _DIGITS_AMONG_MANY
    elif block.size == 1 and block.is_from_cell and not _is_code(block.token):
        least = _DIGITS_ALONE
    else:
        least = _DIGITS_AMONG_FEW
    if is_question and not block.is_from_cell:
        least = _DIGITS_AMONG_FEW
    return any(_digits(n) >= least and _gives(n, answer.shown) for n in block.numbers)


def _is_code(token: Token) -> bool:
    return any(isinstance(part, str) for part in token.meta["exhibit"].parts or ())


def _gives(printed: Decimal | None, answer: Printed) -> bool:
    """Whether a printed number is the answer, with at least the digits that the key shows."""
    if printed is None or answer.number is None or answer.rounded is None:
        return False
    decimals = decimals_of(printed)
    if printed == answer.rounded:
        return True
    if decimals < decimals_of(answer.rounded):
        return False
    return abs(printed - Decimal(str(answer.number))) <= Decimal(5).scaleb(-decimals - 1)


def _digits(number: Decimal) -> int:
    """Return how many digits say something. A round number is more often met by chance."""
    digits = "".join(map(str, number.as_tuple().digits))
    return max(len(digits.strip("0")), min(len(digits.lstrip("0")), _DIGITS_ALONE))
