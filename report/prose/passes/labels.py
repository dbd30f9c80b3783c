"""What can be named and numbered, and what each language calls it."""

from collections import Counter

from markdown_it.token import Token

from report.language.numbers import Printed
from report.language.suffixes import last_word
from report.prose.page import Page
from report.support.places import Place
from report.support.text import quoted

# Each kind's prefix in Quarto, and its name in Turkish and in English.
_KINDS = (
    ("sec", "Bölüm", "Section"),
    ("tbl", "Tablo", "Table"),
    ("fig", "Şekil", "Figure"),
    ("lst", "Kod", "Listing"),
    ("", "Çıktı", "Output"),
    ("eq", "Denklem", "Equation"),
    ("def", "Tanım", "Definition"),
    ("thm", "Teorem", "Theorem"),
    ("lem", "Yardımcı teorem", "Lemma"),
    ("cor", "Sonuç", "Corollary"),
    ("prp", "Önerme", "Proposition"),
    ("cnj", "Sanı", "Conjecture"),
    ("exm", "Örnek", "Example"),
    ("exr", "Alıştırma", "Exercise"),
    ("alg", "Algoritma", "Algorithm"),
    ("rem", "Açıklama", "Remark"),
    ("sol", "Çözüm", "Solution"),
    ("", "İspat", "Proof"),
    ("nte", "Not", "Note"),
    ("tip", "İpucu", "Tip"),
    ("wrn", "Uyarı", "Warning"),
    ("imp", "Önemli", "Important"),
    ("cau", "Dikkat", "Caution"),
)
KINDS = {en.lower(): {"tr": tr, "en": en} for _, tr, en in _KINDS}
PREFIXES = {prefix: en.lower() for prefix, _, en in _KINDS if prefix}


def add_label(page: Page, kind: str, name: str, token: Token, number: str = "") -> Printed:
    """Takes the kind's next number, unless one is given."""
    if not number:
        # Solutions count apart, so that the key's other numbers are the students'.
        series = page.language.pick(tr="Ç", en="S") if "solution" in token.meta["boxes"] else ""
        counts = page.env.setdefault("counts", Counter())
        counts[kind, series] += 1
        number = f"{series}{counts[kind, series]}"
    word = page.language.show(KINDS[kind])
    digits = number[len(number.rstrip("0123456789")) :]
    label = Printed(f"{word}\xa0{number}", spoken=last_word(int(digits)) if digits else None)
    return name_label(page, name, label, token.meta["place"])


def name_label(page: Page, name: str, label: Printed, place: Place) -> Printed:
    if name in page.labels:
        raise page.mistake(place, f"the name {quoted(name)} is in use already. Choose another.")
    page.labels[name] = label
    return label


def anchor(page: Page, name: str) -> str:
    return f"{page.language.code}-{'_'.join(name.split())}"
