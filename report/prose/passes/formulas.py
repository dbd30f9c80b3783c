"""Formulas: their numbers, and their drawings in the text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Self

from markdown_it.token import Token

from report.prose.labels import add_label, anchor, can_refer_to, name_label, reference_words
from report.prose.maths import tex
from report.prose.maths.comments import without_comments
from report.prose.maths.insets import Numbering, formula_inset
from report.prose.maths.meaning import Meaning, meaning_of
from report.prose.maths.numerals import value_tex, with_values
from report.prose.page import Page, unknown
from report.prose.slots import SLOT, Formula
from report.prose.syntax.tokens import split_text
from report.render.maths import TexError, draw_formula, with_ascii_scripts
from report.render.palette import ACCENT, INK, MUTED
from report.render.references import OPEN_MARK, OpenFormula, Wording
from report.support.places import Place
from report.support.text import shortened

_LABEL, _TAG = re.compile(r"\\label\s*\{([^{}]*)\}"), re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_NUMBERING = re.compile(f"{_LABEL.pattern}|{_TAG.pattern}")
_REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
_ROW_END = re.compile(r"(\\\\)")
_DOLLARS = re.compile(r"\A\$+|\$+[^$]*\Z")
# Beyond this, it is hard to read once it fits the paper's width. The paper is 1.3 times as high.
_LEGIBLE_EMS = 75


class _Use(str):
    """Reads as the formula was typed, but equals any other of the same meaning."""

    meaning: Meaning

    def __new__(cls, text: str, meaning: Meaning) -> Self:
        use = super().__new__(cls, text)
        use.meaning = meaning
        return use

    def __reduce__(self) -> tuple[type[Self], tuple[str, Meaning]]:
        return type(self), (str(self), self.meaning)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Use) and self.meaning.agrees_with(other.meaning)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.meaning.skeleton)


def read_formulas(page: Page) -> None:
    """Make a token of each formula in the text, and give a number to each that has a name."""
    for inline, _ in page.walk("inline"):
        split_text(inline, SLOT, partial(_formula_token, page, inline))


def _formula_token(page: Page, inline: Token, slot: re.Match[str]) -> list[Token]:
    if not isinstance(formula := page.slots[int(slot[1])], Formula):
        return []
    formula = _without_comments(page, formula)
    meta = {"place": formula.place, "formula": formula, "boxes": inline.meta.get("boxes", ())}
    if lone := _REFERENCE.fullmatch(formula.tex.strip()):
        form = "({number})" if lone[1] else "{number}"
        return [Token("reference", "", 0, content=lone[2], info=form, meta=meta)]
    meta |= {"tex": formula.tex, "names": []}
    token = Token("formula", "", 0, content=slot[0], meta=meta)
    if not formula.tex.startswith(tex.FAULT):
        page.uses.append((_use(page, formula), formula.place))
        _number(page, token, formula)
    return [token]


def _without_comments(page: Page, formula: Formula) -> Formula:
    """Drop the comments of a formula that is still as it was typed, as a cell's `Math` is."""
    if "%" not in formula.tex or formula.tex not in formula.source:
        return formula
    try:
        return replace(formula, tex=without_comments(formula.tex, _language(page, formula)))
    except TexError as error:
        return replace(formula, tex=f"{tex.FAULT}{error}")


def _language(page: Page, formula: Formula) -> str:
    return page.language_at(formula.place).code


def _use(page: Page, formula: Formula) -> _Use:
    text = f"the formula `{' '.join(_DOLLARS.sub('', formula.source).split())}`"
    return _Use(text, meaning_of(_NUMBERING.sub("", formula.tex), _language(page, formula)))


def _number(page: Page, token: Token, formula: Formula) -> None:
    """Number a formula. One number stands beside the whole, and several stay in their rows."""
    rows = _ROW_END.split(formula.tex)
    in_rows = sum(bool(_NUMBERING.search(row)) for row in rows) > 1
    rows, names = rows if in_rows else [formula.tex], list[str]()
    for index, row in enumerate(rows):
        if in_rows and not _NUMBERING.search(row):
            continue
        own = _LABEL.findall(row)
        if formula.name and not names:
            own.insert(0, formula.name)
        number = tag[1].strip("$") if (tag := _TAG.search(row)) else ""
        if own:
            label = add_label(page, "equation", own[0], token, number)
            number = label.rpartition("\xa0")[2]
            for alias in own[1:]:
                name_label(page, alias, label, formula.place)
        names += own
        if in_rows or "\\" in number:  # a sign such as \star is for mathra too
            rows[index] = row if tag else _LABEL.sub(rf"\\tag{{{number}}}", row, count=1)
        else:
            rows[index], token.info = _NUMBERING.sub("", row), number
    page.uses.extend((f'the equation "{name}"', formula.place) for name in names)
    is_even = len({row.count("&") for row in rows[::2] if _TAG.search(row)}) == 1
    if in_rows and is_even and formula.tex.count("\\begin") == 1 and "&" in formula.tex:
        rows = list(map(_with_tag_column, rows))
    token.meta |= {"tex": "".join(rows), "names": names}


def _with_tag_column(row: str) -> str:
    """Move a row's number into a column of its own, so that all stand under one another."""
    if not (tag := _TAG.search(row)) or "\\" in tag[1]:
        return row
    body, ending, rest = _TAG.sub("", row).partition("\\end")
    return f"{body} && \\text{{({tag[1]})}}{ending}{rest}"


def require_drawable(page: Page, formulas: Iterable[Formula]) -> None:
    """Refuse the formulas that cannot be drawn, of those that wait for no value and no number."""
    mistakes = []
    for formula in formulas:
        source = formula.tex
        if tex.VALUE in source or _REFERENCE.search(source) or _NUMBERING.search(source):
            continue
        try:
            draw_formula(_readable(source), _language(page, formula), formula.display)
        except TexError as error:
            mistakes.append(_mistake(formula, error))
    page.refuse_all(mistakes)


def _readable(source: str) -> str:
    """Return a formula's TeX, or raise the fault that was found when it was first read."""
    if source.startswith(tex.FAULT):
        raise TexError(source.removeprefix(tex.FAULT))
    return source


def _mistake(formula: Formula, error: TexError) -> tuple[Place, str]:
    source = shortened(" ".join(formula.source.split()))
    return formula.place.below(error.row), f"{error}, in {source}. {error.remedy}".rstrip()


def draw_formulas(page: Page) -> None:
    """Replace each formula's token by its drawing. Refuse together all that cannot be drawn."""
    mistakes = []
    for token, colour in _coloured_formulas(page):
        formula = token.meta["formula"]
        ids = tuple(anchor(page, name) for name in token.meta["names"])
        try:
            source = _filled_tex(page, formula, token.meta["tex"])
            html, outline = formula_inset(
                page.edition,
                _provisional(source),
                _language(page, formula),
                display=formula.display,
                colour=colour,
                numbering=Numbering(token.info, ids) if token.info or ids else None,
            )
        except TexError as error:
            mistakes.append(_mistake(formula, error))
            continue
        if OPEN_MARK.search(source):
            inset, language = len(page.edition.insets) - 1, _language(page, formula)
            waiting = OpenFormula(formula.place, inset, source, language, formula.display)
            page.edition.references.formulas.append(waiting)
        token.type, token.content = "html_inline", str(html)
        token.meta |= {"text": with_ascii_scripts(outline.text), "ems": outline.ems}
        if outline.ems > _LEGIBLE_EMS or outline.box.height / 1000 > 1.3 * _LEGIBLE_EMS:
            page.warn(formula.place, "on paper this formula shrinks to below 6 pt. Split it.")
    page.refuse_all(mistakes)


def formula_text(page: Page, formula: Formula) -> str:
    """Return what a formula shows as plain text, for where no drawing can stand.

    Its source would not do, since that may hold a comment or the answer to a blank.
    """
    try:
        source = _provisional(_filled_tex(page, formula, _NUMBERING.sub("", formula.tex)))
        return with_ascii_scripts(draw_formula(source, _language(page, formula), False).text)
    except TexError as error:
        raise page.mistake(*_mistake(formula, error)) from None


def _filled_tex(page: Page, formula: Formula, source: str) -> str:
    """Return a formula's TeX, with the numbers of its references and with its values."""

    def number(match: re.Match[str]) -> str:
        if not can_refer_to(page, match[2]):
            raise TexError(unknown("equation", match[2], ()).rstrip("."))
        wording = Wording("({number})" if match[1] else "{number}")
        words = reference_words(page, match[2], formula.place, wording)
        return words if OPEN_MARK.fullmatch(words) else value_tex(words)

    values = (page.slots[n] for n in page.slots.indexes("".join(formula.values)))
    source = _REFERENCE.sub(number, _readable(source))
    # Values go in last, so that nothing in one is read as a command.
    return with_values(source, (value for value in values if isinstance(value, str)))


def _provisional(source: str) -> str:
    """Return TeX in which a name stands for each number that another handout has yet to give."""
    return OPEN_MARK.sub(lambda mark: value_tex(mark[2]), source)


def _coloured_formulas(page: Page) -> Iterator[tuple[Token, str]]:
    """Yield each formula with the colour of the text around it."""
    in_notes, colours = False, [INK]
    for token, _ in page.walk():
        in_notes |= token.type == "footnote_block_open"
        if token.type == "inline":
            colours = [MUTED if in_notes or "exhibit" in token.meta else INK]
        elif token.type == "link_open":
            colours.append(ACCENT if token.tag == "a" and not token.hidden else colours[-1])
        elif token.type == "link_close":
            colours.pop()
        elif token.type == "formula":
            yield token, colours[-1]
