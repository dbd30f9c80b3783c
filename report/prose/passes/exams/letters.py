"""Lettering the choices, and refusing text that a shuffle would make false."""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.labels import panel_letter
from report.prose.page import Page
from report.prose.syntax.tokens import html_token, plain_text
from report.support.places import Place

_CHOOSE_ALL = {"tr": "Doğru olanların hepsini seçin.", "en": "Choose all that apply."}
_RIGHT = {"tr": "doğru", "en": "right"}
_LETTER = r"\(?(?P<{}>[a-hA-H])\)?"
_NAMED = re.compile(
    rf"\b(?:[Cc]hoices?|[Oo]ptions?|[Aa]nswer(?: is|:)|[Cc]evap:?|[Yy]anıt:?) "
    rf"{_LETTER.format('after')}(?=\s*(?:[.,;:'’]|$)|(?<=[^a])\s)"
    rf"|(?<!\w){_LETTER.format('before')} (?:şık|seçene)"
    r"|(?<![\w)\]])\((?P<bracketed>[a-hA-H])\)"
    r"|^(?:[Bb]oth |[Hh]em )?(?P<paired>[a-h]) (?:and|ve|hem(?: de)?) [a-h]\.?$"
    r"|^(?:[Bb]oth|[Hh]em) (?P<both>[A-H]) (?:and|hem(?: de)?) [A-H]\.?$"
)


def letter_of(position: int) -> str:
    """Return `a` for 0. Turkish exams have no choice ç, so both languages have these letters."""
    return panel_letter(position).strip("()")


def letter_choices(page: Page) -> None:
    """Give each choice its letter, and the right ones a tick if this edition has them."""
    lettered: list[Token] = []
    opened: list[Token] = []  # the lists
    for index, token in enumerate(page.tokens):
        language = page.language_at(token.meta["place"]) if "place" in token.meta else page.language
        if token.type.endswith("_list_open"):
            opened.append(token)
        if choices := token.meta.get("choices"):
            kinds = "choices several" if choices.has_several_ticks else "choices"
            token.tag, token.attrs = "ol", {"class": kinds}
            if choices.has_several_ticks:
                note = Markup('<p class="choose-all">{}</p>\n').format(language.show(_CHOOSE_ALL))
                lettered.append(_block_beside(token, note))
        lettered.append(token)
        if "choice" in token.meta:
            letter = letter_of(opened[-1].meta["choices"].order.index(token.meta["choice"]))
            token.attrs = {"class": "choice right" if token.meta["is_ticked"] else "choice"}
            marks = Markup('<span class="letter">({})</span> ').format(letter)
            if token.meta["is_ticked"]:
                tick = Markup('<span class="tick" role="img" aria-label="{}">☑</span> ')
                marks = tick.format(language.show(_RIGHT)) + marks
            if page.tokens[index + 1].type == "paragraph_open":
                words = page.tokens[index + 2]
                words.children = [html_token(marks), *(words.children or ())]
            else:
                lettered.append(_block_beside(token, marks))
        elif token.type.endswith("_list_close") and "choices" in opened.pop().meta:
            token.tag = "ol"
    page.tokens[:] = lettered


def require_no_typed_letters(page: Page) -> None:
    """Refuse a solution or a choice that names a choice by a letter, which each sheet changes."""
    page.refuse_all(
        (
            place,
            f"this names the choice ({letter}), but each variant has the choices in another "
            "order. Name it by its words, or give the exercise shuffle=false.",
        )
        for place, letter in _typed_letters(page)
    )


def _typed_letters(page: Page) -> Iterator[tuple[Place, str]]:
    moving: dict[int, set[str]] = {}  # the letters of each exercise's shuffled choices
    for token in page.tokens:
        if (choices := token.meta.get("choices")) and choices.is_shuffled:
            own = moving.setdefault(id(token.meta["exercise"]), set())
            own.update(map(letter_of, choices.order))
    depth = None  # of the list of choices that is open
    for token in page.tokens if moving else ():
        if "choices" in token.meta:
            depth = token.level
        elif token.type.endswith("_list_close") and token.level == depth:
            depth = None
        exercise = token.meta.get("exercise")
        is_at_risk = depth is not None or "solution" in token.meta.get("boxes", ())
        if exercise and is_at_risk and id(exercise) in moving:
            letters = _letters_in(page, token) & moving[id(exercise)]
            for letter in sorted(letters - exercise.meta["part_letters"])[:1]:
                yield token.meta["place"], letter


def _letters_in(page: Page, token: Token) -> set[str]:
    """Return the letters by which a list's marker, a text or an answer in it may name a choice."""
    named = {token.meta.get("count", "")}
    if token.type == "inline":
        named.update(found[found.lastgroup or 0] for found in _NAMED.finditer(plain_text(token)))
        slots = page.slots.answers.keys() & page.slots.indexes(token.content)
        named.update(str(page.slots.answers[slot].value).strip("(). ") for slot in slots)
    return {letter.lower() for letter in named}


def _block_beside(token: Token, html: str) -> Token:
    block = html_token(html, token.meta["place"])
    block.level = token.level
    block.meta |= {key: token.meta[key] for key in ("boxes", "exercise") if key in token.meta}
    return block
