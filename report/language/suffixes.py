"""Turkish suffixes on numbers and letters. They agree with the last word that is spoken."""

import re
from functools import cache, reduce
from itertools import product

from report.language.numbers import Printed

ONES = ("sıfır", "bir", "iki", "üç", "dört", "beş", "altı", "yedi", "sekiz", "dokuz")
_TENS = ("", "on", "yirmi", "otuz", "kırk", "elli", "altmış", "yetmiş", "seksen", "doksan")
_LETTER_NAMES = {"I": "ı", "İ": "i", "Q": "kü", "X": "iks"} | {v: v.lower() for v in "AEOÖUÜ"}

# After a consonant, after a vowel, and after the possessive.
# A is a or e; I is ı, i, u or ü; D is d or t.
SUFFIXES = {
    "dative": ("A", "yA", "nA"),
    "accusative": ("I", "yI", "nI"),
    "locative": ("DA", "DA", "nDA"),
    "ablative": ("DAn", "DAn", "nDAn"),
    "genitive": ("In", "nIn", "nIn"),
    "possessive": ("I", "sI", "sI"),
    "instrumental": ("lA", "ylA", "ylA"),
    "copula": ("DIr", "DIr", "DIr"),
    "ki": ("ki", "ki", "ki"),
}
# Others that authors type: after a consonant, and after a vowel.
_OTHER_SUFFIXES = (
    ("IncI", "ncI"),
    ("lI", "lI"),
    ("lAr", "lAr"),
    ("sIz", "sIz"),
    ("Ar", "şAr"),
    ("DI", "yDI"),
    ("sA", "ysA"),
    ("mIş", "ymIş"),
)
_SPELLINGS = {"A": "ae", "I": "ıiuü", "D": "dt"}
_AS_TEMPLATE = str.maketrans("aeıiuü", "AAIIII")
# What may come after each suffix; after any other, only the copula.
_FOLLOWERS = {
    None: SUFFIXES.keys() - {"ki"},
    "possessive": SUFFIXES.keys() - {"ki", "possessive"},
    "locative": {"ki", "copula"},
    "genitive": {"ki", "copula"},
    "copula": set(),
}
_NARROW_VOWEL = dict(zip("aıeiouöü", "ııiiuuüü", strict=True))
_VOICELESS = "çfhkpsşt"

_NUMBER_ENDING = re.compile(r"([0-9][0-9.]*)(?:,([0-9]+))?$")
_BARE_NUMBER = re.compile(r"[-−+%]*[0-9]+(?:\.[0-9]{3})*(?:,[0-9]+)?")
_LONE_LETTER = re.compile(r"(?:^|\s)([A-ZÇĞİÖŞÜ])$")


def with_suffix(text: str, case: str) -> Printed:
    """`text` is a number as Turkish prints it, or ends in a capital that is read as a letter."""
    base = text if isinstance(text, Printed) else Printed(text)
    spoken = base.spoken or _spoken_ending(text)
    previous = base.suffixes[-1] if base.suffixes else None
    if not _may_follow(base.suffixes, case):
        raise ValueError(f"in Turkish, the suffix `{case}` cannot follow {text}")
    after = 2 if previous == "possessive" else int(spoken[-1] in _NARROW_VOWEL)
    suffix = _spelt(SUFFIXES[case][after], spoken)
    # A number that is spelt out takes no apostrophe, and `dört` softens before a vowel.
    joint = "" if previous or (base.number is not None and text.isalpha()) else "’"
    if spoken == "dört" and not joint and suffix[0] in _NARROW_VOWEL:
        text = text[:-1] + ("D" if text.isupper() else "d")
    cases = (*base.suffixes, case)
    return Printed(text + joint + suffix, base.number, spoken + suffix, cases, rounded=base.rounded)


def agreeing_suffixes(number: Printed, typed: str) -> list[str]:
    """Return what a suffix that was typed for some number is on this one.

    The list is empty if it is no suffix that is known. It has two entries for `’ü` on 6, which may
    mean 6’yı or 6’sı.
    """
    head, ki, rest = typed.partition("ki")
    if rest:  # nothing after -ki changes with the number
        return [start + rest for start in agreeing_suffixes(number, head + ki)]
    chains = [chain for chain in _chains().get(typed, []) if _may_follow(number.suffixes, chain[0])]
    inflected = (str(reduce(with_suffix, chain, number)) for chain in chains)
    forms = list(dict.fromkeys(form[len(number) :].removeprefix("’") for form in inflected))
    if typed in forms:
        return [typed]
    return forms or _other_suffix(number, typed)


def _other_suffix(number: Printed, typed: str) -> list[str]:
    """Return a suffix that no filter adds, such as `’lık` or `’inci`, and all that follows it."""
    spoken = number.spoken or _spoken_ending(number)
    for after_consonant, after_vowel in _OTHER_SUFFIXES:
        pattern = f"{after_consonant}|{after_vowel}"
        for letter, spellings in _SPELLINGS.items():
            pattern = pattern.replace(letter, f"[{spellings}]")
        if head := re.match(pattern, typed):
            rest = typed[head.end() :].translate(_AS_TEMPLATE)
            form = after_vowel if spoken[-1] in _NARROW_VOWEL else after_consonant
            return [_spelt(form + rest, spoken)]
    return []


def _spelt(template: str, spoken: str) -> str:
    """Return a suffix with each of its capitals as the sounds before it make it."""
    suffix = ""
    for letter in template:
        suffix += _harmonised(letter, spoken + suffix)
    return suffix


@cache
def _chains() -> dict[str, list[tuple[str, ...]]]:
    chains: dict[str, list[tuple[str, ...]]] = {}
    possible: list[tuple[str, ...]] = [()]
    for _ in range(3):
        possible = [(*c, case) for c in possible for case in SUFFIXES if _may_follow(c, case)]
        for chain, number in product(possible, (*range(11), 40)):
            form = reduce(with_suffix, chain, str(number))
            chains.setdefault(form.partition("’")[2], []).append(chain)
    return chains


def _may_follow(chain: tuple[str, ...], case: str) -> bool:
    return case in _FOLLOWERS.get(chain[-1] if chain else None, {"copula"})


def last_word(number: int) -> str:
    digits = str(abs(number))
    significant = digits.rstrip("0") or digits
    zeros = len(digits) - len(significant)
    if zeros < 2:
        return (_TENS if zeros else ONES)[int(significant[-1])]
    if zeros == 2:
        return "yüz"
    # Trilyon, katrilyon and all that follow end as milyon does.
    return {1: "bin", 3: "milyar"}.get(zeros // 3, "milyon")


def letter_name(capital: str) -> str:
    """Return a word that ends as the letter's name does. Most consonants' rhyme with B's."""
    return _LETTER_NAMES.get(capital, "be")


def _spoken_ending(text: str) -> str:
    number = _NUMBER_ENDING.search(text)
    if number and (isinstance(text, Printed) or _BARE_NUMBER.fullmatch(text)):
        # The decimals are read as one whole number, and not at all if they are zeros.
        return last_word(int(number[2] or 0) or int(number[1].replace(".", "")))
    if letter := _LONE_LETTER.search(text):
        return letter_name(letter[1])
    raise ValueError(
        f"a suffix can follow only a number or a single capital letter, not {text[:60]!r}. "
        'Put it on a word of your own instead, as in "X sistemine"'
    )


def _harmonised(letter: str, word: str) -> str:
    narrow = next(_NARROW_VOWEL[sound] for sound in reversed(word) if sound in _NARROW_VOWEL)
    return {
        "A": "a" if narrow in "ıu" else "e",
        "I": narrow,
        "D": "t" if word[-1] in _VOICELESS else "d",
    }.get(letter, letter)
