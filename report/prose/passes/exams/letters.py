"""Lettering the choices, and keeping the names of what they hold from the students."""

from dataclasses import replace
from itertools import count

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.labels import panel_letter
from report.prose.page import Page
from report.prose.slots import Exhibit, Formula
from report.prose.syntax.tokens import html_token, words_of
from report.render.drawings import with_counted_ids
from report.render.edition import Drawing

_CHOOSE_ALL = {"tr": "Doğru olanların hepsini seçin.", "en": "Choose all that apply."}
_RIGHT = {"tr": "doğru", "en": "right"}
# A line of no height, so that the letter stands beside the block that follows.
_LONE_LETTER = Markup('<p class="lone-letter">{}</p>\n')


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
            opening, words = page.tokens[index + 1 : index + 3]
            if opening.type == "paragraph_open" and _opens_with_words(words):
                words.children = [html_token(marks), *(words.children or ())]
            else:
                if opening.type == "paragraph_open":
                    opening.hidden = page.tokens[index + 3].hidden = not words_of(words)
                lettered.append(_block_beside(token, _LONE_LETTER.format(marks)))
        elif token.type.endswith("_list_close") and "choices" in opened.pop().meta:
            token.tag = "ol"
    page.tokens[:] = lettered


def hide_names_in_choices(page: Page) -> None:
    """Keep a name such as `right.png` or `fig-right`, or a cell's place, out of a choice's HTML."""
    anchors = page.env["anchors"] = {}
    plots = count(1)
    depths: list[int] = []  # of the choices that are open
    for token in page.tokens:
        if "choice" in token.meta:
            depths.append(token.level)
        elif token.type == "list_item_close" and depths[-1:] == [token.level]:
            depths.pop()
        elif depths and not token.meta.get("is_withheld"):
            exhibit = token.meta.get("exhibit")
            contents = [exhibit, *(page.slots[slot] for slot in page.slots.indexes(token.content))]
            for own in contents:
                if isinstance(own, Exhibit | Formula) and own.name and own.name not in anchors:
                    anchors[own.name] = f"-choice-{len(anchors) + 1}"
            if exhibit and exhibit.parts:
                parts = (
                    with_counted_ids(part, f"{page.language.code}--plot-{next(plots)}-")
                    if isinstance(part, Drawing)
                    else part
                    for part in exhibit.parts
                )
                token.meta["exhibit"] = replace(exhibit, parts=tuple(parts))
            for word in token.children or ():
                word.meta["is_in_choice"] = True


def _opens_with_words(inline: Token) -> bool:
    """Whether a paragraph has a line of text for a letter to begin, unlike a lone picture."""
    words = words_of(inline)
    if not words or [word.type for word in words] == ["image"]:
        return False
    return not (words[0].type == "formula" and words[0].meta["formula"].display)


def _block_beside(token: Token, html: str) -> Token:
    block = html_token(html, token.meta["place"])
    block.level = token.level
    block.meta |= {key: token.meta[key] for key in ("boxes", "exercise") if key in token.meta}
    return block
