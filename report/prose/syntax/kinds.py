"""What can be named and numbered: its prefix in Quarto, and what each language calls it."""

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
