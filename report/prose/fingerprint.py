"""Digests of what a page says, by which sheets are told apart."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from markdown_it.token import Token

from report.handout.values import leaves
from report.language.formats import LANGUAGES
from report.prose.cells.outputs import Text
from report.prose.jinja.names import plain_values
from report.prose.page import Line, Page
from report.prose.passes.exercises import exercise_name
from report.prose.printed import as_shown, printed_slots
from report.prose.read.segments import Comment, HiddenBlock, Tag
from report.prose.slots import Exhibit
from report.prose.syntax.checkboxes import BLANK, TICK
from report.prose.syntax.tokens import descendants
from report.prose.translation.files import read_prose
from report.prose.translation.record import read_record
from report.support.text import without_passing_details

_DIGITS = re.compile(r"[0-9]+")
_ITEM_OR_ROW = re.compile(r"[\s>]*(?:[-+*|]|\(?\w{1,4}[.)])\s")
_ITEM = re.compile(
    rf"^(?P<indent>[ \t>]*)(?:[-+*]|\(?\w{{1,4}}[.)])[ \t]+(?P<box>{TICK}|{BLANK}|\[\{{.*?\}}\])?"
    r"(?P<words>.*(?:\s*\n(?P=indent)[ \t]+\S.*)*)",
    re.MULTILINE,
)
_QUOTED_WORDS = re.compile(r""""[^"]*"|'[^']*'""")


def note_numbers_in_questions(page: Page) -> None:
    """Note the numbers that are typed in exercises, of those that `note_typed_numbers` found."""
    blocks = [token for token in page.tokens if "exercise" in token.meta.get("boxes", ())]
    asked = {token.meta.get("place") for token in descendants(blocks)}
    typed = page.env["typed_anywhere"]
    page.env["typed_in_questions"] = [number.digits for number in typed if number.place in asked]
    page.env["questions"] = _questions(page, blocks)


def _questions(page: Page, blocks: Sequence[Token]) -> list[tuple[str, int, list[str]]]:
    """Return each exercise's name, its count of parts and its numbers, in the sheet's order."""
    typed = defaultdict(list)
    for number in page.env["typed_anywhere"]:
        typed[number.place].append(number.digits)
    numbers = defaultdict[str, set[str]](set)
    for block in (block for block in blocks if block.meta.get("exercise")):
        own = numbers[exercise_name(block.meta["exercise"])]
        own.update(str(as_shown(printed)) for printed in page.slots.numbers(block.content))
        own.update(_DIGITS.findall(block.content) if block.type == "fence" else ())
        for token in descendants([block]):
            own.update(typed[token.meta.get("place")])
    return [(own.name, len(own.parts), sorted(numbers[own.name])) for own in page.edition.exercises]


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
    contents_of_sheet: list[object] = [sorted(anywhere), in_order, tables]
    if orders:
        contents_of_sheet += [orders, _typed_choices(page)]
    # Responses go by a question's number, so questions that change places must change the code.
    if orders or page.edition.points is not None:
        contents_of_sheet.append(page.env["questions"])
    page.edition.contents_digest = _digest(contents_of_sheet)


def _typed_choices(page: Page) -> list[list[str]]:
    """Return the words of each choice in the source's or the first language, whichever are built.

    Choices that change places in the source change their letters, and so must change the code.
    """
    files, record = page.folder.files(), read_record(page.folder)
    language = record.source if record and record.source in files else next(iter(files))
    segments = [
        segment
        for segment in read_prose(page.folder, language, files[language]).segments
        if not segment.is_in_solution and not isinstance(segment, Comment | HiddenBlock)
    ]
    # A loop may take its choices from a list that a tag spells out.
    tags = (s for s in segments if isinstance(s, Tag) and s.statement in ("for", "set"))
    words = [[w for w in _QUOTED_WORDS.findall(tag.text) if w[1:-1] not in "x "] for tag in tags]
    for items in _lists_with_boxes("".join(segment.text for segment in segments)):
        words += [item["words"].split() for item in items]
    return list(filter(None, words))


def _lists_with_boxes(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield the items of each list of choices in a source, at any depth."""
    lists: list[list[re.Match[str]]] = []
    for item in _ITEM.finditer(text):
        if not lists or text[lists[-1][-1].end() : item.start()].strip():
            lists.append([])
        lists[-1].append(item)
    for items in lists:
        if any(item["box"] for item in items):
            yield items
        else:
            for item in items:
                yield from _lists_with_boxes(item["words"].partition("\n")[2])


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
