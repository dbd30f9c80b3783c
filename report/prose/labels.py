"""The table of labels: from a name such as `fig-bars` to "Figure 2"."""

from collections import Counter

from markdown_it.token import Token

from report.language.numbers import Printed
from report.language.suffixes import last_word
from report.prose.page import Page, unknown
from report.prose.syntax.kinds import KINDS
from report.support.places import Place
from report.support.text import quoted


def add_label(page: Page, kind: str, name: str, token: Token, number: str = "") -> Printed:
    """Label a name with its kind's next number, or with the one that is given."""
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


def unknown_name(page: Page, name: str) -> str:
    """Return the message for a reference or a link to a name that has no label."""
    message = unknown("section, table, figure, equation or box", name, page.labels)
    if page.edition.withholds:
        return f"{message} What a solution holds can be named only inside one."
    return message


def anchor(page: Page, name: str) -> str:
    return f"{page.language.code}-{'_'.join(name.split())}"
