"""Sections that are alike, or are written otherwise in each file, still find their translations."""

import random
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from tests.prose.translation.support import append, edit, front, marked, shown
from tests.support import write


def headed(*texts, hashes="##"):
    return "\n\n".join(f"{hashes} {text}" for text in texts)


TR = ("Bir\n\nİlk yazı.", "İki\n\nOrta yazı.", "Üç\n\nSon yazı.")
EN = ("One\n\nFirst text.", "Two\n\nMiddle text.", "Three\n\nLast text.")
SOLVED = {
    "tr": headed("A\n\nBir.", "Çözüm\n\nSınıfta.", "B\n\nİki.", "Çözüm\n\nSınıfta."),
    "en": headed("A\n\nOne.", "Solution\n\nIn class.", "B\n\nTwo.", "Solution\n\nLikewise."),
}


def test_of_two_sections_that_were_alike_the_one_that_is_kept_keeps_its_translation(in_step, build):
    in_step(**SOLVED)
    edit("h/tr.md", "Sınıfta.\n\n## B", "Evde.\n\n## B")
    build()
    assert marked() == [2]
    assert shown()[4] == "4 Solution Likewise."


def test_of_several_sections_that_are_alike_the_new_one_is_marked(in_step, build):
    in_step(**SOLVED)
    edit("h/tr.md", "## A", headed("Z\n\nSıfır.", "Çözüm\n\nSınıfta.", "A"))
    build()
    assert marked() == [1, 2]


@pytest.mark.parametrize(("source", "translation"), [("#", "##"), ("##", "#")])
def test_one_file_may_have_its_headings_a_level_higher(in_step, build, source, translation):
    in_step(headed(*TR, hashes=source), headed(*EN, hashes=translation))
    edit("h/tr.md", "İlk", "Başka")
    append("h/tr.md", f"\n#{source} Ek\n\nYeni.\n")
    build()
    assert [text.split()[:2] for text in shown()[1:]] == [
        ["1", "Bir"],
        ["2", "Two"],
        ["3", "Three"],
        ["3.1", "Ek"],
    ]


def test_a_title_that_is_a_heading_stays_the_title_above_higher_headings(olcut, build):
    write("h/tr.md", front("Hafta") + headed(*TR, hashes="#"))
    write("h/en.md", "# Week\n\n" + headed(*EN))
    olcut("translate", "h", "--from", "tr")
    edit("h/tr.md", "İlk", "Başka")
    build()
    assert shown()[0] == "Week"
    assert shown()[2] == "2 Two Middle text."


def test_an_underlined_heading_may_begin_with_emphasis_or_a_formula(in_step, build):
    in_step(
        "Bir\n---\n\nİlk.\n\n*İki*\n---\n\nOrta.\n\n$x$ üç\n---\n\nSon.",
        headed(*EN[:2], "$x$ three\n\nLast."),
    )
    edit("h/tr.md", "Orta", "Başka")
    build()
    assert marked() == [2]


@dataclass(frozen=True)
class Question:
    value: int
    edits: int = 0
    polish: str = ""


def question_texts(questions, language, is_numbered):
    """Questions that differ in one number, each with the same solution."""
    texts = []
    for index, question in enumerate(questions, 1):
        number = f" {index}" if is_numbered else ""
        if language == "tr":
            words = f"{question.value} sayısının karesini bulun ve yazın{' yine' * question.edits}"
            texts += [f"## Soru{number}\n\n{words}.", "### Çözüm\n\nSınıfta yapılır."]
        else:
            words = f"Find the square of {question.value} and write it{' again' * question.edits}"
            texts += [
                f"## Question{number}\n\n{words}{question.polish}.",
                "### Answer\n\nIn class.",
            ]
    return texts


@pytest.mark.parametrize("seed", range(8))
def test_questions_in_the_same_words_never_get_each_other_s_translation(olcut, build, seed):
    chance, is_numbered = random.Random(seed), seed % 2
    values = iter(chance.sample(range(10, 99), 30))
    source = [Question(next(values)) for _ in range(4)]

    def save(questions, language):
        texts = question_texts(questions, language, is_numbered)
        write(f"h/{language}.md", front(f"T{language}") + "\n\n".join(texts) + "\n")
        return texts

    recorded = save(source, "tr")
    save(source, "en")
    olcut("translate", "h", "--from", "tr")
    for _ in range(3):
        source.insert(chance.randrange(len(source)), source.pop(chance.randrange(len(source))))
        source.insert(chance.randrange(len(source)), Question(next(values)))
        index = chance.randrange(len(source))
        source[index] = replace(source[index], edits=source[index].edits + 1)
        save(source, "tr")
        build()
        typed = question_texts(source, "tr", is_numbered)
        assert [n for n in marked() if n % 2] == [
            n for n, text in enumerate(typed, 1) if text not in recorded
        ]
        assert len([n for n in marked() if not n % 2]) == 1  # the one further solution

        save([replace(q, polish=chance.choice(["", " down, please"])) for q in source], "en")
        assert olcut("translate", "h", "--done").out.endswith("is up to date.\n")
        recorded = typed
        build()
        assert marked() == []
        for question, text in zip(source, shown()[1::2], strict=True):
            assert f"square of {question.value} " in text


def test_done_does_not_give_a_new_section_the_translation_of_the_one_it_replaced(
    in_step, olcut, build
):
    in_step(headed(*TR), headed(*EN))
    edit("h/tr.md", TR[1], "Ödev\n\nSorular cumaya.")
    olcut("translate", "h", "--done")
    build()
    assert marked() == [2]


@pytest.mark.parametrize("name", ["h/tr.md", "h/translated.json"])
def test_letters_that_are_saved_as_two_characters_are_no_change(in_step, build, name):
    more = " `{0}` $\\text{{{0}}}$[^ç]\n\n[^ç]: {0}"
    in_step(headed(*TR) + more.format("değer"), headed(*EN) + more.format("value"))
    write(name, unicodedata.normalize("NFD", Path(name).read_text(encoding="utf-8")))
    build()
    assert marked() == []


def test_a_section_that_both_files_split_keeps_its_halves_in_order(in_step, olcut, build):
    in_step(
        "## Bir\n\nKısa.\n\nUzun bir yazı burada durur ve kalır.",
        "## One\n\nIt is short, but wordy in the English of it.\n\nLong text.",
    )
    edit("h/tr.md", "Uzun", "## Ara\n\nUzun")
    edit("h/en.md", "Long", "## Next\n\nLong")
    olcut("translate", "h", "--done")
    build()
    assert shown()[2] == "2 Next Long text."


def test_a_paragraph_that_both_files_move_leaves_the_sections_their_partners(in_step, olcut, build):
    def texts(heading, first, moved, last):
        before = headed(f"{heading}\n\n{first}\n\n{moved}", f"{heading}\n\n{last}")
        return before, headed(f"{heading}\n\n{first}", f"{heading}\n\n{moved}\n\n{last}")

    tr = texts("Örnek", "Kısa.", "Uzun bir yazı burada durur ve kalır.", "Son.")
    en = texts("Example", "It is short, but wordy in English.", "Long.", "So it all ends here.")
    in_step(tr[0], en[0])
    edit("h/tr.md", *tr)
    edit("h/en.md", *en)
    olcut("translate", "h", "--done")
    build()
    assert shown()[2] == "2 Example Long. So it all ends here."
