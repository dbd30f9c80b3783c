"""Telling Turkish prose from English by its words, and not by the names in it."""

import re
from collections import Counter

_WORD = re.compile(r"(?<![\w/.#@'’-])[^\W\d_]+")
_TURKISH_LETTER = re.compile("[ğışçöü]")
_TURKISH_WORD = re.compile(
    "ama|bir|bu|bulunuz|da|daha|de|gibi|ile|ise|kadar|ki|mi|olan|olarak|olsun|olur|oldu|ortalama"
    "|sonra|toplam|var|ve|veya|ya|yok|icin|degil|cok|ornek|soru|cevap|sayi|deger|örnek"
)
_TURKISH_ENDING = re.compile(r"\w{2,}(?:[dt][iu]r|l[ae]rd[ae]n?|lerin?|[iu]yor\w*|m[ae]kt[ae]\w*)")
_ENGLISH_WORD = re.compile(
    "a|an|and|are|as|be|by|for|from|has|have|how|if|in|is|it|its|means|not|of|or|that|the|these"
    "|this|to|was|we|were|what|which|will|with|you"
)


def telling_words(text: str) -> Counter[str]:
    """Count, by language, the words that only one of the two would have."""
    counts = Counter[str]()
    for word, count in Counter(_WORD.findall(text)).items():
        counts["en"] += count if _ENGLISH_WORD.fullmatch(word.lower()) else 0
        counts["tr"] += count if _is_turkish(word) else 0
    return counts


def language_of(text: str, least_words: int = 2) -> str | None:
    """Return the language of a text, if at least so many of its words clearly tell it."""
    counts = telling_words(text)
    for code, count in counts.items():
        if count >= least_words and count > 2 * (counts.total() - count):
            return code
    return None


def _is_turkish(word: str) -> bool:
    if _TURKISH_WORD.fullmatch(word.lower()):
        return True
    return word.islower() and bool(_TURKISH_LETTER.search(word) or _TURKISH_ENDING.fullmatch(word))
