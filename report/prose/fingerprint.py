"""Digests of what a page says, by which sheets are told apart."""

import hashlib
import re
from collections.abc import Iterator
from decimal import Decimal

from report.handout.values import leaves
from report.language.formats import LANGUAGES
from report.prose.cells.outputs import Text
from report.prose.jinja.names import plain_values
from report.prose.page import Line, Page
from report.prose.printed import as_shown, printed_slots
from report.prose.slots import Exhibit
from report.prose.syntax.checkboxes import BLANK, TICK
from report.prose.syntax.tokens import descendants
from report.support.text import without_passing_details

_DIGITS = re.compile(r"[0-9]+")
_ITEM_OR_ROW = re.compile(r"[\s>]*(?:[-+*|]|\(?\w{1,4}[.)])\s")
_TYPED_CHOICE = re.compile(
    rf"^(?P<indent>[ \t>]*)(?:[-+*]|\(?\w{{1,4}}[.)])[ \t]+(?:{TICK}|{BLANK})"
    r"(?P<words>.*(?:\n+(?P=indent)[ \t]+\S.*)*)",
    re.MULTILINE,
)


def note_numbers_in_questions(page: Page) -> None:
    """Note the numbers that are typed in exercises, of those that `note_typed_numbers` found."""
    blocks = [token for token in page.tokens if "exercise" in token.meta.get("boxes", ())]
    asked = {token.meta.get("place") for token in descendants(blocks)}
    typed = page.env["typed_anywhere"]
    page.env["typed_in_questions"] = [number.digits for number in typed if number.place in asked]


def record_digests(page: Page) -> None:
    said = (slot for n, slot in enumerate(page.slots) if page.slots.paths.get(n) != "variant.id")
    orders = [choices.order for choices in page.env["choice_lists"]]
    page.edition.digest = _digest([*said, page.lines, page.table_numbers, orders])

    # A translation may order a sentence otherwise, but not a list of choices or a table's rows.
    words = _drawn_words(page)
    anywhere, in_order = set(page.env["typed_in_questions"]), []
    for line in page.lines:
        contents = sorted(set(_contents(page, line, words)))
        anywhere.update(contents)
        if contents and _ITEM_OR_ROW.match(line.text):
            in_order.append(contents)
    tables = sorted(table.digits for table in page.table_numbers.values())
    choices = [orders, _typed_choices(page)] if orders else []
    page.edition.contents_digest = _digest([sorted(anywhere), in_order, tables, *choices])


def _typed_choices(page: Page) -> list[list[str]]:
    """Return the words of each choice in the handout's first language, whichever are built.

    Choices that change places in the source change their letters, and so must change the code.
    """
    first_file, *_ = page.folder.files().values()
    text = page.folder.source(first_file).text
    return [choice["words"].split() for choice in _TYPED_CHOICE.finditer(text)]


def _drawn_words(page: Page) -> dict[str, str]:
    """Return, for each text among the values, a name that is the same in each language."""
    texts = dict(leaves(plain_values(page.handout.values) | page.edition.values))
    names = {}
    for path, text in texts.items():
        stem, _, key = path.rpartition(".")
        if isinstance(text, str) and key == page.language.code:
            names[text] = ascii([texts.get(f"{stem}.{code}") for code in LANGUAGES])
        elif isinstance(text, str) and key not in LANGUAGES:
            names.setdefault(text, text)
        elif isinstance(text, str) and page.edition.is_behind:  # it may show the source's words
            names.setdefault(text, ascii([texts.get(f"{stem}.{code}") for code in LANGUAGES]))
    for text, source in page.env.get("source_words", {}).items():  # a cell's, in translation
        if source in names:
            names[text] = names[source]
    return names


def _contents(page: Page, line: Line, words: dict[str, str]) -> Iterator[str]:
    """Yield what was computed for a line, in a form that is the same in each language."""
    for index in printed_slots(page, line):
        content = page.slots[index]
        if isinstance(shown := as_shown(content), Decimal):
            yield f"{page.slots.paths.get(index, '')}={shown}"
        elif isinstance(content, Exhibit):
            texts = (p.source or p.text for p in content.parts or () if isinstance(p, Text))
            yield from map(without_passing_details, texts)
        elif isinstance(content, str) and shown in words:
            yield words[shown]
        elif isinstance(content, str):  # such as a list that is written out
            parts = re.split(r"[,;] | ve | and ", shown)
            known = [words.get(part) or " ".join(_DIGITS.findall(part)) for part in parts]
            if any(known):
                yield ascii(known)


def _digest(contents: object) -> str:
    return hashlib.sha256(ascii(contents).encode()).hexdigest()
