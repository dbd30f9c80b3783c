"""The table of labels: from a name such as `fig-bars` to "Figure 2"."""

from collections import Counter

from markdown_it.token import Token

from report.language.letters import upper
from report.language.numbers import Printed
from report.language.suffixes import last_word, letter_name
from report.prose.page import Page, unknown
from report.prose.syntax.kinds import KINDS
from report.support.places import Place
from report.support.text import quoted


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
        number = f"{series}{counts[kind, series]}"
    digits = number[len(number.rstrip("0123456789")) :]
    label = numbered_label(page, kind, number, last_word(int(digits)) if digits else None)
    return name_label(page, name, label, token.meta["place"])


def numbered_label(page: Page, kind: str, number: str, spoken: str | None) -> Printed:
    """Return a label such as "Table 2". `spoken` is the last word of the number, in Turkish."""
    label = NumberedLabel(f"{page.language.show(KINDS[kind])}\xa0{number}", spoken=spoken)
    label.kind = kind
    return label


def label_at(page: Page, name: str, place: Place) -> Printed:
    """Return a name's label in the language of the prose at a place."""
    label = page.labels[name]
    if not isinstance(label, NumberedLabel):
        return label
    return numbered_label(page.at(place), label.kind, label.partition("\xa0")[2], label.spoken)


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
    message = unknown("section, table, figure, equation or box", name, page.labels)
    if page.edition.withholds:
        return f"{message} What a solution holds can be named only inside one."
    return message


def anchor(page: Page, name: str) -> str:
    return f"{page.edition.language}-{'_'.join(name.split())}"
