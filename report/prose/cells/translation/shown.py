"""What a cell displays, in the other language's words."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from report.handout.cells.bundles import PRINTED, SUBJECT, TABLE, Bundle
from report.handout.model import Cell, Table
from report.prose.cells.translation.glossary import Entry, Glossary, joined
from report.prose.cells.translation.pieces import in_pieces
from report.prose.cells.translation.recorder import Made
from report.prose.cells.translation.values import is_labelled, translated

_TAG = re.compile(r"<(?:/?(?P<name>[A-Za-z][\w:-]*)|[!?])")
_ELEMENT_TEXT = re.compile(
    r"(?P<opening><caption>)(?P<caption>.+?)(?=</caption>)"
    r"|(?P<tag><(?!style|script)[^<>]*+>\s*+)(?P<text>[^<>]*[^<>\s])(?=\s*<)"
)
# What IPython's `Math` puts around a formula, and the words in one that a library has written.
_DISPLAYED = re.compile(r"(?<=^\$\\displaystyle )().*(?=\$\Z)", re.DOTALL)
_TEX_WORDS = re.compile(r"(?<=\\text\{)()[^{}]+")
# pandas labels a group `(Kız, 1)` and their axis `Grup,Yıl`, and seaborn a panel `Grup = Kız`.
_PART_OF_TUPLE = re.compile(r"(?<=[(\[,])( ?)[^,]+(?=,|[)\]]\Z)")
_PART_OF_LABEL = re.compile(r"(?:^|(?<= [=|] ))(Boxplot grouped by |).+?(?= [=|] |$)", re.MULTILINE)


class Wording:
    """Translates what one cell displays, and marks the literals that are thereby shown."""

    def __init__(self, glossary: Glossary, index: int) -> None:
        self._glossary = glossary
        self._find_label = partial(glossary.find_label, index=index)

    def data(self, text: str) -> str:
        """Return a table's cell or a value in translation."""
        return _shown(self._glossary.find(text), text)

    def trace(self, texts: Iterable[str]) -> None:
        """Note which literals are among a figure's texts, before any is translated."""
        for entry in filter(None, map(self._glossary.find_exactly, texts)):
            for literal in entry.literals:
                literal.is_traced = True

    def label(self, text: str) -> str:
        """Return a figure's text in translation."""
        if entry := self._find_label(text):
            return _shown(entry, text)
        if all(map(self._glossary.find, names := text.split(","))):
            return ",".join(map(self.data, names))
        if (other := self.text(text)) != text:
            return other
        is_tuple = text[:1] + text[-1:] in ("()", "[]")
        return self._in_parts(text, _PART_OF_TUPLE if is_tuple else _PART_OF_LABEL)

    def bundle(self, bundle: Bundle, printed: Iterable[Made]) -> Bundle:
        """Return a bundle in translation, but for a figure, which is translated as it is drawn."""
        ways: dict[str, Callable[[Any], Any]] = {
            PRINTED: lambda text: _shown(joined(self._stream(text, printed)), text),
            TABLE: self._table,
            "text/markdown": self.text,
            "text/html": self._markup,
            "image/svg+xml": self._markup,
            "text/latex": self._tex,
            "application/json": partial(translated, words=self.data),
        }
        data = {kind: ways.get(kind, _as_it_is)(form) for kind, form in bundle.data.items()}
        if "text/plain" in data:
            data["text/plain"] = self._plain(data["text/plain"], bundle.metadata.get(SUBJECT))
        return replace(bundle, data=data)

    def _stream(self, text: str, printed: Iterable[Made]) -> Iterator[Entry | str]:
        """Yield what the code printed itself as it was recorded, and the rest as far as it can."""
        end = 0
        for made in printed:
            if (start := _start_of(made.text, text, end)) >= 0:
                yield from self._printed_unseen(text[end:start])
                yield made.other
                end = start + len(made.text)
        yield from self._printed_unseen(text[end:])

    def _printed_unseen(self, text: str) -> Iterator[Entry | str]:
        """Yield what a library, a log or another process has printed."""
        if entry := in_pieces(text, self._glossary.find):
            yield entry
            return
        for line in text.splitlines(keepends=True):
            words = line.rstrip("\n")
            if ending := self._glossary.message_ending(words):
                yield from (words[: ending[0]], ending[1])
            else:
                yield self._find_label(words) or words
            yield line[len(words) :]

    def _plain(self, text: str, subject: Any) -> str:
        """Return the text of a cell's last expression, which has the value `subject`."""
        if (isinstance(subject, str) or is_labelled(subject)) and text == repr(subject):
            return repr(translated(subject, self.data))
        return self.text(text)

    def text(self, text: str) -> str:
        """Return a text in translation: as a whole, or else the values that are laid out in it."""
        return _shown(self._glossary.find(text) or in_pieces(text, self._glossary.find), text)

    def _table(self, table: Any) -> Any:
        if not isinstance(table, Table):
            return translated(table, self.data)
        rows = [list(map(self._table_cell, row)) for row in table.rows]
        return replace(table, header=list(map(self._table_cell, table.header)), rows=rows)

    def _table_cell(self, cell: Any) -> Any:
        if isinstance(cell, Cell):
            return replace(
                cell, value=self._table_cell(cell.value), note=self._table_cell(cell.note)
            )
        return self.data(cell) if isinstance(cell, str) else cell

    def _markup(self, markup: Any) -> Any:
        """Return HTML or SVG in translation. It gets no kind of tag that the source lacks."""
        if not isinstance(markup, str):
            return markup
        if entry := self._glossary.find(markup):
            return _with_tags_of(markup, _shown(entry, markup))
        return _ELEMENT_TEXT.sub(self._element_text, markup)

    def _element_text(self, found: re.Match[str]) -> str:
        if (caption := found["caption"]) and (entry := self._find_label(caption)):
            return found["opening"] + _with_tags_of(caption, _shown(entry, caption))
        if caption:
            return _ELEMENT_TEXT.sub(self._element_text, found[0] + "<")[:-1]
        text = html.unescape(found["text"])
        if found["tag"].startswith("<td"):
            entry = self._glossary.find(text) or self._glossary.find_filled(text)
        else:
            entry = self._find_label(text)
        return found["tag"] + html.escape(_shown(entry, ""), quote=False) if entry else found[0]

    def _tex(self, tex: str) -> str:
        if entry := self._glossary.find(tex):
            return _shown(entry, tex)
        whole = self._in_parts(tex, _DISPLAYED)
        return whole if whole != tex else self._in_parts(tex, _TEX_WORDS)

    def _in_parts(self, text: str, part: re.Pattern[str]) -> str:
        """Translate each match of `part`, less its first group."""
        return part.sub(lambda found: found[1] + self.data(found[0][len(found[1]) :]), text)


def _start_of(printed: str, text: str, end: int) -> int:
    """Return where a printed text stands from `end` on, and not as the end of a word, or -1."""
    start = text.find(printed, end)
    while start > end and not text[start - 1].isspace():
        start = text.find(printed, start + 1)
    return start


def _shown(entry: Entry | None, source: str) -> str:
    """Return a translation, whose literals now count as shown, or else the source."""
    if not entry:
        return source
    for literal in entry.literals:
        literal.is_shown = True
    return entry.text


def _with_tags_of(source: str, text: str) -> str:
    """Return markup in which each kind of tag that the source lacks is only text."""
    known = {tag["name"] for tag in _TAG.finditer(source)}
    return _TAG.sub(lambda tag: tag[0] if tag["name"] in known else html.escape(tag[0]), text)


def _as_it_is(form: Any) -> Any:
    return form
