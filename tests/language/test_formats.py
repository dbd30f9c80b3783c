"""Number formats and Turkish suffixes."""

import random
import re

import pytest

from report import Language
from report.language.suffixes import with_suffix
from tests.support import ROOT, page_in, text_of

TURKISH, ENGLISH = Language("tr"), Language("en")

INFLECTED = {
    "dative": "0,6036’ya 0,5782’ye 0,5859’a 0,6165’e 2.000.000’a 0’a 100’e 40’a 4’e C’ye A’ya",
    "ablative": "0,6779’dan 0,7205’ten 60’tan 70’ten 1.000’den 3.000.000.000’dan D’den −3’ten",
    "locative": "0,4000’de 0,0920’de 0,8340’ta 0,0005’te 6,00’da 90’da %80’de",
    "accusative": "1.312’yi 1.100’ü 30’u 6’yı 50’yi",
    "genitive": "3.305’in 500’ün 1.312’nin A’nın B’nin 10’un 100.000’in",
    "possessive": "1.993’ü 1.312’si 2.027’si 1.339’u 16’sı",
    "instrumental": "6’yla 2’yle 3’le 9’la",
    "copula": "1,0000’dir 0,0000’dır 0,3970’tir 0,8340’tır 4’tür 9’dur",
}


@pytest.mark.parametrize("case", INFLECTED)
def test_suffixes(case):
    expected = INFLECTED[case].split()
    assert [with_suffix(form.partition("’")[0], case) for form in expected] == expected


def spoken(number):
    """The whole number in words, so that its last word need not be worked out."""
    ones = ["", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz"]
    tens = ["", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan"]
    words = ""
    for scale in ("", "bin", "milyon", "milyar", "trilyon"):
        number, group = divmod(number, 1000)
        hundreds = ones[group // 100] + "yüz" if group >= 100 else ""
        words = (hundreds + tens[group // 10 % 10] + ones[group % 10] + scale) * (group > 0) + words
    return words or "sıfır"


def test_any_number_agrees_with_its_spoken_form():
    rng = random.Random(1)
    round_numbers = (rng.randrange(1000) * 10 ** rng.randrange(13) for _ in range(2000))
    for number in (*range(1200), *round_numbers):
        word, text = spoken(number), TURKISH.count(number)
        vowel = re.findall("[aeıioöuü]", word)[-1]
        narrow = "ı" if vowel in "aı" else "i" if vowel in "ei" else "u" if vowel in "ou" else "ü"
        wide = "a" if vowel in "aıou" else "e"
        assert with_suffix(text, "genitive") == f"{text}’{'n' * (word[-1] == vowel)}{narrow}n"
        assert with_suffix(text, "locative") == f"{text}’{'t' if word[-1] in 'çkşt' else 'd'}{wide}"


def test_edges_of_the_formats():
    assert TURKISH.score(-0.00001) == "0,0000"
    assert TURKISH.signed(-0.00001) == "+0,0000"
    assert TURKISH.percent(-0.05) == "−%5,0"
    assert ENGLISH.percent(-0.05) == "−5.0%"
    assert ENGLISH.count(2**63 - 1) == "9,223,372,036,854,775,807"
    assert ENGLISH.number(0.0000123) == "0.0000123"
    assert ENGLISH.words(12) == "12"


def guide_rows(heading):
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    section = guide.partition(f"### {heading}\n")[2].partition("\n#")[0]
    rows = [line[2:-2].split(" | ") for line in section.split("\n") if line.startswith("| ")][1:]
    return [[cell.split("or `")[-1].strip("`").replace("\\|", "|") for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("heading", "language", "column"),
    [("Numbers", "tr", 2), ("Numbers", "en", 3), ("Turkish suffixes", "tr", 2)],
)
def test_the_guides_tables_are_true(handout, heading, language, column):
    rows = guide_rows(heading)
    prose = "\n\n".join(f"{{{{ ({row[1]}) | {row[0]} }}}}" for row in rows)
    assert handout(**{language: prose}).err == ""
    assert len(rows) > 9
    assert [text_of(p) for p in page_in().select("main p")] == [row[column] for row in rows]


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("2 | words | capitalize", "İki"),
        ("2 | words | capitalize | possessive | ablative", "İkisinden"),
        ("4 | words | locative", "dörtte"),
        ("'ılık iş' | upper", "ILIK İŞ"),
        ("'IŞIK İLİ' | lower", "ışık ili"),
        ("'iki ırmak' | title", "İki Irmak"),
        ("[0.5, 1234.5] | join('; ')", "0,5; 1.234,5"),
        ("[1.5, 2.5] | join(', ')", "1,5; 2,5"),
        ("[1, 2.5, 3] | map('number') | join(',')", "1;2,5;3"),
        ("[1, 2000] | join(', ')", "1, 2.000"),
        ("[{'a': 0.5}, {'a': '*'}] | join('/', attribute='a')", "0,5/*"),
        ("'x=' ~ 0.5 ~ ' y-' ~ 2026", "x=0,5 y-2026"),
        ("'more' if 0.09 | percent > 0.1 | percent else 'less'", "less"),
        ("'more' if 0.9 | score > 0.5 else 'less'", "more"),
    ],
)
def test_jinjas_own_operations_follow_turkish(handout, expression, shown):
    assert handout(tr=f"{{{{ {expression} }}}}").err == ""
    assert text_of(*page_in().select("main p")) == shown


def test_decimals_from_a_macro_are_joined_by_semicolons_only_in_turkish(handout):
    prose = '{% macro m(x) %}*{{ x }}*{% endmacro %}{{ [m(1.5), m(2.5)] | join(", ") }}'
    assert handout(prose, prose).err == ""
    assert [text_of(p) for p in page_in().select("main p")] == ["1,5; 2,5", "1.5, 2.5"]
