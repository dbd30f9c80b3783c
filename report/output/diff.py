"""What changed between two `results.json` files."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from report.handout.model import Table
from report.language.formats import Language
from report.language.numbers import Printed, is_number, needed_decimals
from report.output.blocks import Block, blocks_markdown, leaf_text, literal_list, unique_labels
from report.output.prose_changes import (
    has_comparable_prose,
    prose_changes,
    shows_something_else,
    why_prose_is_not_compared,
)
from report.output.results import FILE_NAME, Results, leaves
from report.support.text import markdown_literal, shortened

TITLE = {"tr": "Ne değişti?", "en": "What changed"}
SECTION = "-changes"
SIDES = ({"tr": "Önce", "en": "Before"}, {"tr": "Sonra", "en": "After"})
CHANGE = {"tr": "Değişim", "en": "Change"}
# Less than this is the noise of floating point, not a change.
NOISE = 1e-12
# No table of changes shows more.
MOST_ROWS = 500
# The difference of larger numbers may not fit in a float.
_LARGEST = 1e300

Changes = Callable[[Results, Results, Language], Iterable[Block]]
_Key = TypeVar("_Key")


def changes_markdown(
    old: Results, new: Results, compare: Changes, language: Language, most_rows: int
) -> str:
    """Return all that changed in a handout or a course. `compare` gives all but the prose."""
    if "handouts" in old and "handouts" in new:
        before, after = old["handouts"], new["handouts"]
        pairs = [(before[name], after[name]) for name in after if name in before]
        blocks = list(_course_changes(before, after, language, compare))
    else:
        pairs = [(old, new)]
        blocks = _changes_with_prose(old, new, language, compare)
    if not blocks and pairs and all(has_comparable_prose(*pair) for pair in pairs):
        return language.pick(
            tr="Değişiklik yok: metin, skorlar, sıralamalar, iddialar, değerler ve ayarlar aynı.",
            en="No change in prose, scores, rankings, claims, values or settings.",
        )
    unchanged = language.pick(
        tr="Değişiklik yok: skorlar, sıralamalar, iddialar, değerler ve ayarlar aynı.",
        en="No change in scores, rankings, claims, values or settings.",
    )
    notes = dict.fromkeys(why_prose_is_not_compared(*pair, language) for pair in pairs)
    blocks = [*(blocks or [unchanged]), *filter(None, notes)]
    return blocks_markdown(blocks, language, min(most_rows, MOST_ROWS))


def changes_since(
    old: Results, new: Results, compare: Changes, language: Language, most_rows: int
) -> str:
    """Return the Markdown of a document's section of changes, which names the earlier file."""
    text = changes_markdown(old, new, compare, language, most_rows)
    if FILE_NAME not in old:
        return text
    name = markdown_literal(old[FILE_NAME])
    lead = language.pick(tr=f"Karşılaştırılan dosya: {name}.", en=f"Compared with {name}.")
    return f"{lead}\n\n{text}"


def handout_changes(old: Results, new: Results, language: Language) -> Iterator[Block]:
    """The claims, values and settings that differ, which every kind of job has."""
    pick = language.pick
    # Those that flipped come before those that only one file has.
    claims = sorted(
        differing(old.get("claims", {}), new.get("claims", {})), key=lambda r: None in r
    )
    rows = [[name, leaf_text(a, language), leaf_text(b, language)] for name, a, b in claims]
    title = pick(tr="Değişen iddialar", en="Claims that flipped")
    yield from titled(title, [pick(tr="İddia", en="Claim"), *SIDES], rows)

    changed = differing(old.get("values", {}), new.get("values", {}))
    before = dict(leaves({name: value for name, value, _ in changed}))
    after = dict(leaves({name: value for name, _, value in changed}))
    values = differing(before, after)
    paths = unique_labels(path for path, _, _ in values[:MOST_ROWS])
    rows = [[paths[path], *movement(a, b, language, 0)] for path, a, b in values[:MOST_ROWS]]
    rows += [[]] * len(values[MOST_ROWS:])  # these are only counted
    title = pick(tr="Değişen değerler", en="Values that changed")
    yield from titled(title, [pick(tr="Değer", en="Value"), *SIDES, CHANGE], rows)

    rows = [
        # As they are typed on the command line: a seed takes no separators.
        [name, *(str(s) if type(s) is int else leaf_text(s, language) for s in (a, b))]
        for name, a, b in differing(old.get("settings", {}), new.get("settings", {}))
    ]
    title = pick(tr="Farklı ayarlar", en="Settings that differ")
    yield from titled(title, [pick(tr="Ayar", en="Setting"), *SIDES], rows)


def _changes_with_prose(
    old: Results, new: Results, language: Language, compare: Changes
) -> list[Block]:
    blocks = [*compare(old, new, language), *prose_changes(old, new, language)]
    if not blocks and shows_something_else(old, new):
        return [
            language.pick(
                tr="Metin ve kayıtlı değerler aynı, ama sayfanın gösterdiği başka bir şey farklı: "
                "örneğin hesaplanan bir sayı, bir tablo ya da bir hücrenin çıktısı.",
                en="The prose and the recorded values are the same, but something else that the "
                "page shows differs, such as a computed number, a table or a cell’s output.",
            )
        ]
    return blocks


def _course_changes(
    before: Mapping[str, Results],
    after: Mapping[str, Results],
    language: Language,
    compare: Changes,
) -> Iterator[Block]:
    yield from added_and_removed(
        before, after, language.pick(tr="ders notları", en="Handouts"), language
    )
    for name in filter(before.__contains__, after):
        if blocks := _changes_with_prose(before[name], after[name], language, compare):
            yield from (f"### {markdown_literal(name)}", *blocks)


def added_and_removed(
    before: Collection[str], after: Collection[str], things: str, language: Language
) -> Iterator[str]:
    for lead, here, there in (
        (language.pick(tr=f"Eklenen {things}", en=f"{things} added"), after, before),
        (language.pick(tr=f"Çıkarılan {things}", en=f"{things} removed"), before, after),
    ):
        if names := [name for name in here if name not in there]:
            yield f"**{lead}:** {literal_list(names, most=100)}"


def titled(title: str, header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> list[Block]:
    return [f"**{title}**", Table(header, rows)] if rows else []


def differing(old: Mapping[_Key, Any], new: Mapping[_Key, Any]) -> list[tuple[_Key, Any, Any]]:
    pairs = [(key, old.get(key), new.get(key)) for key in {**old, **new}]
    return [
        (key, a, b)
        for key, a, b in pairs
        if a != b and not (type(a) is type(b) is float and math.isclose(a, b, rel_tol=NOISE))
    ]


def movement(old: Any, new: Any, language: Language, least_decimals: int) -> list[Any]:
    def number(value: Any, decimals: int) -> Printed | Any:
        return language.score(value, decimals) if is_number(value) else leaf_text(value, language)

    if any(is_number(value) and abs(value) > _LARGEST for value in (old, new)):
        return [None if value is None else shortened(str(value)) for value in (old, new)] + [None]
    numbers = [value for value in (old, new) if is_number(value)]
    decimals = least_decimals or max(map(needed_decimals, numbers), default=0)
    if len(numbers) < 2:
        return [number(old, decimals), number(new, decimals), None]
    # A change must never be shown as zero.
    if not round(new - old, decimals):
        decimals = needed_decimals(new - old)
    return [number(old, decimals), number(new, decimals), language.signed(new - old, decimals)]
