"""Case and alphabetical order. Python pairs i with I; Turkish pairs i with İ, and ı with I."""

import unicodedata

_TURKISH_UPPER, _TURKISH_LOWER = str.maketrans("iı", "İI"), str.maketrans("İI", "iı")
_LAST = "~"  # sorts after a to z
# Each of these comes after all the words that begin with another letter: ç after c, ı after h.
_TURKISH_ORDER = str.maketrans(
    {letter: before + _LAST for letter, before in zip("çğıöşü", "cghosu", strict=True)}
)
_UNACCENTED = str.maketrans("ıøłđ", "iold")


def upper(text: str, language: str) -> str:
    return (text.translate(_TURKISH_UPPER) if language == "tr" else text).upper()


def lower(text: str, language: str) -> str:
    return (text.translate(_TURKISH_LOWER) if language == "tr" else text).lower()


def capitalize(text: str, language: str) -> str:
    return upper(text[:1], language) + lower(text[1:], language)


def title(text: str, language: str) -> str:
    return " ".join(capitalize(word, language) for word in text.split(" "))


def folded(text: str, language: str) -> str:
    """Return a form that is the same for texts that differ only in case."""
    # Outside Turkish, Python would lower İ to an i with a second dot.
    composed = unicodedata.normalize("NFC", text).replace("İ", "i")
    return lower(composed, language).casefold()


def alphabetical(text: str, language: str) -> str:
    """Return a key that orders names as a bibliography does, passing over punctuation."""
    letters = _unaccented(text, language)
    return "".join(letter for letter in letters if letter.isalnum() or letter in (" ", _LAST))


def sort_key(text: str, language: str, capitals_first: bool = False) -> tuple[list[str], str]:
    """Return a key that orders any text: signs, then digits, then the language's alphabet.

    Accents that make no letter of their own, as in "kâr", only break ties.
    """
    places = []
    for character in unicodedata.normalize("NFC", text):
        if not character.isalnum():
            rank = "0"
        elif character.isdigit():
            rank = "1"
        elif capitals_first and character.isupper():
            rank = "2"
        else:
            rank = "3"
        places.append(rank + _unaccented(character, language))
    return places, folded(text, language)


def _unaccented(text: str, language: str) -> str:
    """Return the text in lower case, spelt so that code points have the alphabet's order."""
    letters = folded(text, language)
    if language == "tr":
        letters = letters.translate(_TURKISH_ORDER)
    letters = unicodedata.normalize("NFD", letters.translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
