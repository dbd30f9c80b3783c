"""A section's text, in the forms by which two of them are compared."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby

from markdown_it.token import Token

from report.prose.jinja.source import without_unseen_lines
from report.prose.maths.tex import DEFINITION
from report.prose.read import segments as kinds
from report.prose.read.segments import Segment
from report.prose.read.source import read_source
from report.prose.syntax.grammar import markdown_parser
from report.prose.syntax.tokens import ATTRIBUTES, EVERY_PROFILE, FINAL_ATTRIBUTES, attributes_of
from report.prose.translation.definitions import NOTE
from report.support.places import Place

HEADING = re.compile(r" {0,3}(?P<hashes>#{1,6})(?:[^\S\n]+(?P<words>.*)|$)", re.MULTILINE)
UNDERLINED_HEADING = re.compile(
    r"(?![\s>|]|[-+*:~] |:::|```|~~~|\$\$|[-*_]{3}[ \t]*\n)(?P<words>.+)"
    r"\n {0,3}(?P<rule>=+|-+)[ \t]*(?:\n|\Z)"
)

_NOTE_MARK = re.compile(r"\[\^[^\]\s]+\]")
_QUOTE_MARKS = re.compile(r"(?m)^[ \t>]+")
# What is read after the parse, unless it is escaped: a tick, an alert, a heading's attributes.
_LATER_SYNTAX = re.compile(r"\A\[[ xX!]|\{")
_FIELD = re.compile(r"(?ms)^(\w+): (.*?)(?=^\w+: |\Z)")
_CAPTION = re.compile(r"(?m)^[ \t>]*#\|\s*(?:fig|tbl|lst)-(?:cap|subcap|alt):(.*)")
_NO_WORDS = re.compile(
    rf"{ATTRIBUTES}|\]\([^()]*\)|https?://\S+|@[\w:-]+|\[\^[^\]]*\]|</?\w+[^<>]*>"
)
_BETWEEN_PASSAGES = re.compile(r"\n[ \t>]*(?:\n|(?:[-+*]|\(?(?:[0-9]+|[a-z])[.)]) )")
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_NAMED = re.compile(r"\{#[\w:.-]+|@[\w:-]*\w|label:\s*[\w-]+")


@dataclass(frozen=True)
class Wording:
    """A section as it is typed, with the definitions that it uses and does not hold."""

    text: str
    definitions: Mapping[str, str] = field(default_factory=dict)
    is_front_matter: bool = False  # then the text has a `key: value` for each field

    def __post_init__(self) -> None:
        # An editor may save ş as one character or as two.
        composed = partial(unicodedata.normalize, "NFC")
        definitions = {composed(name): composed(text) for name, text in self.definitions.items()}
        object.__setattr__(self, "text", composed(self.text))
        object.__setattr__(self, "definitions", definitions)

    @cached_property
    def level(self) -> int:
        """Return that of its heading, or 0 for what comes before the first."""
        if found := HEADING.match(self.text):
            return len(found["hashes"])
        if found := UNDERLINED_HEADING.match(self.text):
            return 1 if "=" in found["rule"] else 2
        return 0

    @cached_property
    def heading(self) -> str:
        return " ".join(FINAL_ATTRIBUTES.sub("", self._whole_heading).rstrip("# ").split())

    @cached_property
    def name(self) -> str:
        found = FINAL_ATTRIBUTES.search(self._whole_heading)
        return attributes_of(found[1]).name if found else ""

    @cached_property
    def words(self) -> list[str]:
        """Return all that it has between spaces, less its comments, for telling what changed."""
        text = self.text
        if "<!--" in text or "#}" in text:  # to read each section would slow every build
            text = "".join(s.text for s in self._segments if not isinstance(s, kinds.Comment))
        return _QUOTE_MARKS.sub("", "\n".join([text, *self.definitions.values()])).split()

    @cached_property
    def passages(self) -> list[str]:
        """Return what a translator must word: each paragraph, item, caption and note."""
        if self.is_front_matter:
            texts = [text for key, text in self._fields.items() if key not in ("title", "author")]
        else:
            texts = _BETWEEN_PASSAGES.split("".join(map(_prose_of, self._body)))
        texts += [Wording(text).prose for text in self.definitions.values() if NOTE.match(text)]
        passages = (" ".join(_NO_WORDS.sub(" ", _QUOTE_MARKS.sub("", t)).split()) for t in texts)
        return [passage for passage in passages if re.search(r"[^\W\d_]{2}", passage)]

    @property
    def prose(self) -> str:
        return " ".join(self.passages)

    @property
    def cells(self) -> list[str]:
        return [s.code for s in kinds.flattened(self._segments) if isinstance(s, kinds.Cell)]

    @property
    def strings(self) -> list[str]:
        """Return what its cells have in quotation marks."""
        return [string for code in self.cells for string in _STRING.findall(code)]

    @cached_property
    def marks(self) -> frozenset[str]:
        """Return what a translation keeps: its names, citations, values and formulas."""
        marks = set(_NAMED.findall(self.text))
        for segment in kinds.flattened(self._segments):
            if isinstance(segment, kinds.Tag | kinds.InlinePython):
                marks.add(
                    "".join(_STRING.sub("", segment.text).partition("|")[0].split()).strip("{}")
                )
            elif isinstance(segment, kinds.Maths):
                marks.add(re.sub(r"\\text\w*\{[^{}]*\}|[\s.,{}]", "", segment.tex))
        return frozenset(marks)

    @cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(re.findall("[0-9]+", self.text))

    def is_blank_beside(self, source: "Wording") -> bool:
        """Whether it has no prose, where its source has.

        A word or two beside a formula or a value, such as "olur", may rightly be left out.
        """
        if self.is_front_matter or self.passages or not source.passages:
            return False
        return len(source.prose.split()) > 2 or not self.marks or self.marks != source.marks

    @cached_property
    def numbered_definitions(self) -> dict[str, str]:
        """Return its definitions, with each note under its place in the section."""
        return {
            self._with_numbered_notes(name): self._with_numbered_notes(text)
            for name, text in self.definitions.items()
        }

    def reads_like(self, other: "Wording") -> bool:
        """Whether the two texts differ only in wrapping and in what no reader is shown."""
        if self.text == other.text and self._note_numbers == other._note_numbers:
            return True
        return self._form == other._form

    @cached_property
    def _note_numbers(self) -> dict[str, str]:
        marks = dict.fromkeys(m for m in _NOTE_MARK.findall(self.text) if m in self.definitions)
        return {mark: f"[^#{number}]" for number, mark in enumerate(marks)}

    def _with_numbered_notes(self, text: str) -> str:
        """Return a text without its notes' own labels, which no reader is shown."""
        return _NOTE_MARK.sub(lambda mark: self._note_numbers.get(mark[0], mark[0]), text)

    @cached_property
    def _segments(self) -> list[Segment]:
        # One record serves all profiles, so a change counts if any of them shows it.
        segments = read_source(self.text, Place("", 1), flags={EVERY_PROFILE: True})
        # Cut off from its file, a text may not be readable, as within {% raw %}.
        if any(isinstance(segment, kinds.Mistake) for segment in kinds.flattened(segments)):
            return [kinds.Text(Place("", 1), line) for line in self.text.splitlines(keepends=True)]
        return segments

    @property
    def _body(self) -> Sequence[Segment]:
        heading_lines = 2 if self.level and not HEADING.match(self.text) else bool(self.level)
        return [segment for segment in self._segments if segment.place.line > heading_lines]

    @cached_property
    def _fields(self) -> dict[str, str]:
        return dict(_FIELD.findall(self.text))

    @cached_property
    def _whole_heading(self) -> str:
        if self.is_front_matter:
            return self._fields.get("title", "")
        found = HEADING.match(self.text) or UNDERLINED_HEADING.match(self.text)
        return (found and found["words"]) or ""

    @cached_property
    def _form(self) -> list[object]:
        """Return what Markdown makes of it, which is the same however that is spelt."""
        text = "".join(map(_as_words, without_unseen_lines(self._segments)))
        tokens = markdown_parser().parse(self._with_numbered_notes(text), {})
        return list(_forms_of(token for token in tokens if not _is_comment(token)))


def _prose_of(segment: Segment) -> str:
    if isinstance(segment, kinds.Cell):
        return "".join(f"\n\n{caption}\n\n" for caption in _CAPTION.findall(segment.text))
    if isinstance(segment, kinds.BlockFence):
        return "\n\n"
    return segment.text if isinstance(segment, kinds.Text) else " "


def _as_words(segment: Segment) -> str:
    """Return a segment as plain Markdown, with a word in the place of what may not be rewrapped."""
    if isinstance(segment, kinds.Comment):
        return ""
    if isinstance(segment, kinds.BlockFence):
        return "".join(map(_as_words, segment.parts))
    if isinstance(segment, kinds.HiddenBlock):
        return "".join(map(_as_words, filter(_counts_when_hidden, segment.parts)))
    if isinstance(segment, kinds.Text):
        return segment.text
    if isinstance(segment, kinds.Cell | kinds.CodeBlock):
        return _one_word(_code_lines(segment.text))
    if isinstance(segment, kinds.Maths):
        # A comment ends with its line.
        lines = segment.tex.split("\n") if "%" in segment.tex else [segment.tex]
        words = [" ".join(line.split()) for line in lines]
        return _one_word([*words, str(segment.display), segment.name])
    return _one_word(_QUOTE_MARKS.sub(" ", segment.text).split())


def _counts_when_hidden(segment: Segment) -> bool:
    return not isinstance(segment, kinds.Maths) or bool(DEFINITION.search(segment.tex))


def _one_word(pieces: Iterable[str]) -> str:
    return "w" + hashlib.sha256(ascii(list(pieces)).encode()).hexdigest()[:16]


def _code_lines(block: str) -> Iterator[str]:
    """Yield a block's language and its lines, however it is fenced or indented."""
    tokens = markdown_parser().parse(block, {})
    if [token.type for token in tokens] in (["fence"], ["code_block"]):
        block = f"{tokens[0].info.strip()}\n{tokens[0].content.rstrip()}"
    return (line.rstrip() for line in block.split("\n"))


def _is_comment(token: Token) -> bool:
    """Whether it is `[//]: # (a note)`, which is a link's definition that leads nowhere."""
    return token.type == "definition" and token.meta["url"] in ("", "#")


def _forms_of(tokens: Iterable[Token]) -> Iterator[object]:
    for is_text, group in groupby(tokens, lambda token: token.type in ("text", "softbreak")):
        if is_text:
            yield re.sub(
                r"[ \t\n]+", " ", "".join(t.content if t.type == "text" else " " for t in group)
            )
            continue
        for token in group:
            meta = token.meta | {
                "unescaped": _LATER_SYNTAX.findall(token.meta.get("unescaped", ""))
            }
            content = list(_forms_of(token.children)) if token.children else token.content.split()
            yield token.type, token.tag, token.info, token.attrs, token.hidden, meta, content
