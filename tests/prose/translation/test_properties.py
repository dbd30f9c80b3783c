"""A term of random edits: an old translation is never shown, and a current one never marked."""

import random
import textwrap
from dataclasses import dataclass, replace

import pytest

from tests.prose.translation.support import MARKS, front, shown
from tests.support import write

CHANGES = ("edit", "rewrite", "rename", "note", "add", "move", "delete", "rewrap", "title")
SYLLABLES = {"tr": ["ka", "lı", "me", "şu", "dö", "zi"], "en": ["wh", "ou", "th", "ea", "ng", "x"]}


@dataclass(frozen=True)
class Section:
    identity: int
    name: str
    heading: str
    words: str
    note: str

    def typed(self, width):
        mark = f"[^n{self.identity}]" if self.note else ""
        return f"## {self.heading}{self.name}\n\n{textwrap.fill(self.words + mark, width)}\n\n"


class Term:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0
        self.title, self.source = self.words("tr", 2), [self.new() for _ in range(4)]
        self.translated_title, self.translation, self.width = "", [], 80
        self.translated = {}  # each source section, as it was when it was translated
        self.title_then = ""

    def words(self, language, count):
        pick = self.random.choices
        return " ".join("".join(pick(SYLLABLES[language], k=5)) for _ in range(count))

    def new(self):
        self.count += 1
        name = self.random.choice(["", "", f" {{#s{self.count}}}"])
        note = self.random.choice(["", "", self.words("tr", 3)])
        return Section(self.count, name, self.words("tr", 2), self.words("tr", 12), note)

    def change_source(self):
        index = self.random.randrange(len(self.source))
        section, elsewhere = self.source[index], self.random.randrange(len(self.source))
        match self.random.choice(CHANGES):
            case "edit":
                self.source[index] = replace(
                    section, words=f"{section.words} {self.words('tr', 1)}"
                )
            case "rewrite":
                self.source[index] = replace(section, words=self.words("tr", 12))
            case "rename":
                self.source[index] = replace(section, heading=self.words("tr", 2))
            case "note":
                self.source[index] = replace(section, note=self.words("tr", 3))
            case "add":
                self.source.insert(self.random.randint(0, len(self.source)), self.new())
            case "move":
                self.source.insert(elsewhere, self.source.pop(index))
            case "delete" if len(self.source) > 1:
                del self.source[index]
            case "rewrap":
                self.width = self.random.randint(20, 100)
            case "title":
                self.title = self.words("tr", 2)

    def polish_translation(self):
        index = self.random.randrange(len(self.translation))
        section = self.translation[index]
        self.translation[index] = replace(section, words=f"{self.words('en', 1)} {section.words}")

    def translate(self):
        earlier = {section.identity: section for section in self.translation}
        self.translation = [
            earlier[each.identity]
            if self.translated.get(each.identity) == each
            else replace(
                each,
                heading=self.words("en", 2),
                words=self.words("en", 12),
                note=each.note and self.words("en", 3),
            )
            for each in self.source
        ]
        if self.title != self.title_then:
            self.translated_title = self.words("en", 2)
        self.translated, self.title_then = {s.identity: s for s in self.source}, self.title

    def save(self, name, title, sections, width):
        notes = "".join(f"[^n{s.identity}]: {s.note}\n" for s in sections if s.note)
        write(name, front(title) + "".join(s.typed(width) for s in sections) + notes)

    def save_both(self):
        self.save("h/tr.md", self.title, self.source, self.width)
        if self.translation:
            self.save("h/en.md", self.translated_title, self.translation, 70)

    def check(self):
        title, *texts = shown()
        is_current = self.title == self.title_then
        assert (self.translated_title if is_current else self.title) in title
        assert (MARKS["en"] in title) != is_current
        translations, page = {s.identity: s for s in self.translation}, " ".join(texts)
        for source, text in zip(self.source, texts, strict=True):
            is_current = self.translated.get(source.identity) == source
            expected = translations.pop(source.identity) if is_current else source
            assert expected.heading in text
            assert expected.words in text
            assert expected.note in texts[-1]
            assert (MARKS["en"] in text) != is_current
        for old in translations.values():
            assert old.words not in page
            assert not old.note or old.note not in page


@pytest.mark.parametrize("seed", range(12))
def test_the_reader_gets_the_current_translation_or_the_marked_source(olcut, build, seed):
    term = Term(seed)
    term.save_both()
    assert olcut("translate", "h").status == 0
    build()
    term.check()
    for round_ in range(12):
        if round_ == 0 or term.random.random() < 0.25:
            term.translate()
            term.save_both()
            assert olcut("translate", "h", "--done").out.endswith("is up to date.\n")
        for _ in range(term.random.randint(1, 3)):
            term.change_source()
        if term.random.random() < 0.3:
            term.polish_translation()
        term.save_both()
        build()
        term.check()
