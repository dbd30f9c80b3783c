"""The filters that order or group text follow the language's alphabet."""

import random

import pytest

from report.language.letters import sort_key
from tests.support import page_in, text_of

TURKISH_ALPHABET = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"
VALUES = """values={
    "cities": ["Zile", "İzmir", "Çorum", "Isparta", "adana", "Cunda"],
    "counts": {"Şile": 1, "Sivas": 2, "Tokat": 3},
    "people": [
        {"name": "Ömer", "city": "İzmir"},
        {"name": "Zeynep", "city": "Iğdır"},
        {"name": "Oya", "city": "izmir"},
        {"name": "Pınar", "city": "ığdır"},
    ],
}"""


def shown(handout, prose, language):
    assert handout(**{language: prose}, parts=VALUES).err == ""
    return text_of(*page_in().select("main p"))


@pytest.mark.parametrize(
    ("expression", "items"),
    [
        ("cities | sort", "adana Cunda Çorum Isparta İzmir Zile"),
        ("cities | sort(reverse=true)", "Zile İzmir Isparta Çorum Cunda adana"),
        ("cities | sort(case_sensitive=true)", "Cunda Çorum Isparta İzmir Zile adana"),
        ("[cities | min, cities | max]", "adana Zile"),
        ("[(people | max(attribute='name')).name]", "Zeynep"),
        ("people | sort(attribute='city,name') | map(attribute='name')", "Pınar Zeynep Oya Ömer"),
        ("counts | dictsort | map('first')", "Sivas Şile Tokat"),
        ("{1: 'Ş', 2: 'T', 3: 'S'} | dictsort(by='value') | map('first')", "3 1 2"),
        ("counts | items | sort | map('first')", "Sivas Şile Tokat"),
        ("people | groupby('city') | map(attribute='grouper')", "Iğdır İzmir"),
        ("people | groupby('city') | map(attribute='list') | map('length')", "2 2"),
        ("['ILIK', 'ılık', 'ilik', 'İLİK', 'kar', 'kâr'] | unique", "ILIK ilik kar kâr"),
        ("['a', 'A'] | unique(case_sensitive=true)", "a A"),
        ("['kas', 'kâr', 'kar'] | sort", "kar kâr kas"),
        ("['10-15', 'a', '1-5'] | sort", "1-5 10-15 a"),
        ("[10, 9.5, 100] | map('number') | sort", "9,5 10 100"),
        ("[{'tr': 'Dört', 'en': 'Four'}, {'tr': 'Çok', 'en': 'Many'}] | sort", "Çok Dört"),
    ],
)
def test_turkish_order(handout, expression, items):
    assert shown(handout, f"{{{{ {expression} | join(' ') }}}}", "tr") == items


@pytest.mark.parametrize(
    ("expression", "items"),
    [
        ("cities | sort", "adana Çorum Cunda Isparta İzmir Zile"),
        ("['IT', 'it', 'İzmir', 'izmir'] | unique", "IT İzmir"),
    ],
)
def test_english_order_passes_over_accents(handout, expression, items):
    assert shown(handout, f"{{{{ {expression} | join(' ') }}}}", "en") == items


def test_any_turkish_words_are_ordered_by_their_letters_places():
    rng = random.Random(1)
    words = ["".join(rng.choices(TURKISH_ALPHABET, k=rng.randint(1, 4))) for _ in range(2000)]
    right = sorted(words, key=lambda word: [TURKISH_ALPHABET.index(letter) for letter in word])
    assert sorted(words, key=lambda word: sort_key(word, "tr")) == right


def test_the_least_of_an_empty_list_stops_the_build(handout):
    assert "en.md:3: the list is empty" in handout("{{ [] | min }}").err
