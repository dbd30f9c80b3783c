"""The table of labels: from a name such as `fig-bars` to "Figure 2"."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from functools import reduce
from urllib.parse import unquote

from markdown_it.token import Token

from report.language.formats import Language
from report.language.letters import upper
from report.language.numbers import Printed
from report.language.suffixes import agreeing_suffixes, last_word, letter_name, with_suffix
from report.prose.page import Page, unknown
from report.prose.syntax.kinds import KINDS, PREFIXES
from report.render.references import OpenWords, Wording
from report.support.places import Place
from report.support.text import quoted

# What has no name of its own gets one such as section-2.
AUTOMATIC_NAME = re.compile(
    rf"(?:{'|'.join(KINDS)}|heading|anchor-)(?:-of-cell)?(?:-[0-9]+)+|-references"
)
ANY_TARGET = "section, table, figure, equation or box"
_WORDS = KINDS | {
    "chapter": {"tr": "Bölüm", "en": "Chapter"},
    "question": {"tr": "Soru", "en": "Question"},
    "appendix": {"tr": "Ek", "en": "Appendix"},
}


class HeadingWords(Printed):
    """The label of a section that has no number to go by."""


class NumberedLabel(Printed):
    """A label such as "Table 2"."""

    kind: str


def add_label(page: Page, kind: str, name: str, token: Token, number: str = "") -> Printed:
    """Label a name with its kind's next number, or with the one that is given."""
    if not number:
        # Solutions count apart, so that the key's other numbers are the students'.
        series = page.language.pick(tr="Ç", en="S") if "solution" in token.meta["boxes"] else ""
        counts = page.env.setdefault("counts", Counter())
        counts[kind, series] += 1
        chapter = f"{page.chapter_number}." if page.chapter_number else ""
        number = f"{series}{chapter}{counts[kind, series]}"
    digits = number[len(number.rstrip("0123456789")) :]
    label = numbered_label(page.language, kind, number, last_word(int(digits)) if digits else None)
    return name_label(page, name, label, token.meta["place"])


def numbered_label(language: Language, kind: str, number: str, spoken: str | None) -> Printed:
    """Return a label such as "Table 2". `spoken` is the last word of the number, in Turkish."""
    label = NumberedLabel(f"{language.show(_WORDS[kind])}\xa0{number}", spoken=spoken)
    label.kind = kind
    return label


def label_at(page: Page, name: str, place: Place) -> Printed:
    """Return a name's label in the language of the prose at a place."""
    return in_language(page.labels[name], page.language_at(place))


def in_language(label: Printed, language: Language) -> Printed:
    if not isinstance(label, NumberedLabel):
        return label
    return numbered_label(language, label.kind, label.partition("\xa0")[2], label.spoken)


def can_refer_to(page: Page, name: str) -> bool:
    """Whether a name is the page's, or may be another handout's. A course checks that later."""
    folder = page.folder
    return name in page.labels or folder.is_in_course or name in folder.surroundings.names


def reference_words(page: Page, name: str, place: Place, wording: Wording) -> str:
    """Return what a reference reads, or a mark for that if another handout has the number."""
    language = page.language_at(place)
    if name in page.labels:
        return worded(label_at(page, name, place), wording, language)
    if page.folder.is_in_course:
        return page.edition.references.mark(OpenWords(place, name, language.code, wording))
    # It is built alone, so the name stands for the number.
    page.env.setdefault("names_elsewhere", {})[place, name] = None
    kind = PREFIXES.get(name.partition("-")[0])
    word = language.show(KINDS[kind]) if kind else ""
    label = Printed(f"{word}\xa0“{name}”".lstrip(), spoken=_spoken_name(name))
    return worded(label, wording._replace(typed_suffix=""), language) + wording.typed_suffix


def _spoken_name(name: str) -> str:
    if digits := re.search(r"[0-9]{1,9}\Z", name):
        return last_word(int(digits[0]))
    return name.lower() if re.search("[aeıioöuü]", name) else letter_name(upper(name[-1:], "tr"))


def worded(label: Printed, wording: Wording, language: Language) -> str:
    """Return a label in its form and with its suffix. Raise `ValueError` if it takes none such."""
    if wording.cases:
        return reduce(with_suffix, wording.cases, ready_for_suffix(label))
    suffix = wording.typed_suffix
    if suffix and language.code == "tr":
        stem = ready_for_suffix(label)
        if stem.spoken and (suffixes := agreeing_suffixes(stem, suffix[1:])):
            label, suffix = stem, suffixes[0] if stem.suffixes else f"’{suffixes[0]}"
    return wording.form.format(label=label, number=label.split("\xa0", 1)[-1]) + suffix


def panel_letter(index: int) -> str:
    """Return (a) for 0, and go on after (z) with (aa)."""
    rounds, place = divmod(index, 26)
    return f"({chr(ord('a') + place) * (rounds + 1)})"


def part_label(whole: Printed, index: int) -> Printed:
    """Return the label of an exhibit's part, such as "Figure 1 (a)"."""
    letter = panel_letter(index)
    assert isinstance(whole, NumberedLabel)
    part = NumberedLabel(f"{whole}\xa0{letter}", spoken=letter_name(upper(letter[1], "tr")))
    part.kind = whole.kind
    return part


def ready_for_suffix(label: Printed) -> Printed:
    """Return a label as it takes a Turkish suffix. No rule finds the one for a heading's words."""
    if isinstance(label, HeadingWords):
        return Printed(f"“{label}” bölümü", spoken="bölümü", suffixes=("possessive",))
    return label


def name_label(page: Page, name: str, label: Printed, place: Place) -> Printed:
    if name in page.labels:
        raise page.mistake(place, f"the name {quoted(name)} is in use already. Choose another.")
    page.labels[name] = label
    return label


def unknown_name(page: Page, name: str) -> str:
    """Return the message for a reference or a link to a name that has no label."""
    message = unknown(ANY_TARGET, name, [*page.labels, *page.folder.surroundings.names])
    if page.edition.withholds:
        return f"{message} What a solution holds can be named only inside one."
    return message


def anchor(page: Page, name: str) -> str:
    return anchor_in(page.edition.language, page.env.get("anchors", {}).get(name, name))


def anchor_in(language: str, name: str) -> str:
    return f"{language}-{'_'.join(name.split())}"


def name_for_fragment(typed: str, names: Container[str], slugs: Mapping[str, str]) -> str | None:
    """Return the name that a link's fragment means. It may be encoded, or be a heading's words."""
    decoded = unquote(typed)
    slug = "-".join(decoded.replace("İ", "i").lower().split())
    for name in (typed, decoded, slugs.get(decoded), slugs.get(slug)):
        if name is not None and name in names:
            return name
    # Each site makes its own names of a heading's signs and capitals.
    letters = slug_letters(slug)
    alike = {name for own, name in slugs.items() if slug_letters(own) == letters}
    return alike.pop() if len(alike) == 1 and letters else None


def slug_letters(slug: str) -> str:
    return re.sub(r"(?<![0-9])[\W_]+|[\W_]+(?![0-9])", "", slug.lower())
