"""Joining the works of one citation, as short as the style has it: [1–3], or (Efron 1979, 1987)."""

from dataclasses import dataclass, replace
from itertools import pairwise
from xml.etree.ElementTree import Element

from report.prose.citations.csl.rendering import Item
from report.prose.citations.text import Text, joined, plain, text_from


@dataclass(frozen=True)
class Worded:
    """One work of a citation, in words."""

    item: Item
    text: Text
    author: str
    without_author: Text
    before: Text
    after: Text
    has_locator: bool

    @property
    def is_bare(self) -> bool:
        return not (self.before or self.after or self.has_locator)

    def whole(self, text: Text) -> Text:
        """Return a text as a link to the work, between the author's own words."""
        linked = [replace(run, work=self.item.work.key) for run in text]
        if not linked and plain(self.after).startswith(", "):  # as in MLA's "Efron (p. 3)"
            first, *rest = self.after
            if not first.prose:
                return joined([self.before, text_from(first.text[2:]), rest])
        return joined([self.before, linked, self.after])


def collapsed(cites: list[Worded], citation: Element, delimiter: str) -> Text:
    how = citation.get("collapse", "")
    if how == "citation-number":
        return joined(_number_ranges(cites), delimiter)
    if not how:
        return joined((cite.whole(cite.text) for cite in cites), delimiter)
    text: Text = []
    between = delimiter
    for group in _by_author(cites, moves=citation.find("sort") is not None):
        text = joined([text, _one_author(group, citation, delimiter)], between)
        between = delimiter
        if len(group) > 1:
            between = citation.get("after-collapse-delimiter", delimiter)
    return text


def _number_ranges(cites: list[Worded]) -> list[Text]:
    runs: list[list[Worded]] = []
    for cite in cites:
        last = runs[-1][-1] if runs else None
        if last and last.is_bare and cite.is_bare and cite.item.number == last.item.number + 1:
            runs[-1].append(cite)
        else:
            runs.append([cite])
    texts = []
    for run in runs:
        whole = [cite.whole(cite.text) for cite in run]
        texts += [joined([whole[0], whole[-1]], "–")] if len(run) > 2 else whole
    return texts


def _by_author(cites: list[Worded], *, moves: bool) -> list[list[Worded]]:
    """Group neighbours by their author. With `moves`, a later work joins its author's first."""
    groups: list[list[Worded]] = []
    for cite in cites:
        reachable = groups if moves and not cite.after else groups[-1:]
        same = [group for group in reachable if group[0].author == cite.author]
        if cite.author and not cite.before and same and not same[-1][-1].after:
            same[-1].append(cite)
        else:
            groups.append([cite])
    return groups


def _one_author(group: list[Worded], citation: Element, delimiter: str) -> Text:
    text = group[0].whole(group[0].text)
    for previous, cite in pairwise(group):
        if citation.get("collapse") != "year" and _differ_only_in_letter(previous, cite):
            part = text_from(cite.item.year_suffix)
            between = citation.get("year-suffix-delimiter", delimiter)
        else:
            part, between = cite.without_author, citation.get("cite-group-delimiter", ", ")
        if previous.has_locator:  # after "p. 3", a comma would make the year a page
            between = citation.get("after-collapse-delimiter", delimiter)
        text = joined([text, cite.whole(part)], between)
    return text


def _differ_only_in_letter(first: Worded, second: Worded) -> bool:
    if first.has_locator or second.has_locator:
        return False
    if not (first.item.year_suffix and second.item.year_suffix):
        return False
    one, other = (
        plain(cite.without_author).removesuffix(cite.item.year_suffix) for cite in (first, second)
    )
    return one == other
