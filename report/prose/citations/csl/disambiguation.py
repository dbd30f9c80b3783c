"""Telling apart the works whose citations would read alike, by the means that a style allows."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_lowercase

from report.prose.citations.csl.names import Detail
from report.prose.citations.csl.rendering import Item, Rendering
from report.prose.citations.csl.style import Style
from report.prose.citations.text import joined, plain
from report.prose.citations.work import Person


def disambiguate(items: Sequence[Item], style: Style) -> None:
    """Add names, then initials, then letters after the year. The items are in the list's order."""
    options = style.citation.attrib
    adds_given = options.get("disambiguate-add-givenname") == "true"
    rule = options.get("givenname-disambiguation-rule", "by-cite")
    if adds_given and rule != "by-cite":
        _tell_namesakes_apart(items, style, rule)
    for group in _alike(items, style):
        if options.get("disambiguate-add-names") == "true":
            _add_names(group, style, adds_given and rule == "by-cite")
        if adds_given and rule == "by-cite":
            for still_alike in _alike(group, style):
                _add_given_names(still_alike, style)
        for still_alike in _alike(group, style):
            for index, item in enumerate(still_alike):
                if options.get("disambiguate-add-year-suffix") == "true":
                    item.year_suffix = _letters(index)
                else:
                    item.is_ambiguous = True


def _rendering(item: Item, style: Style) -> Rendering:
    # A later citation may be the shorter, and it too must be clear.
    return Rendering(style, style.citation, item, positions=frozenset(["subsequent"]))


def _alike(items: Sequence[Item], style: Style) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        parts = _rendering(item, style).parts(style.citation.iterfind("layout/*"))
        groups[plain(joined(parts))].append(item)
    return [group for group in groups.values() if len(group) > 1]


def _people(item: Item, style: Style) -> list[Person]:
    rendering = _rendering(item, style)
    rendering.parts(style.citation.iterfind("layout/*"))
    return rendering.people


def _add_names(group: list[Item], style: Style, adds_given: bool) -> None:
    """Show more names before "et al.", but no more than tell some of the works apart."""
    longest = max(
        (len(people) for item in group for people in item.work.people.values()), default=0
    )
    before = group[0].least_names
    for count in range(before + 1, longest + 1):
        for item in group:
            item.least_names = count
        if adds_given and _alike(group, style) == [group]:
            _add_given_names(group, style)
        if (still_alike := _alike(group, style)) != [group]:
            for smaller in still_alike:
                _add_names(smaller, style, adds_given)
            return
    for item in group:
        item.least_names = before


def _add_given_names(group: list[Item], style: Style) -> None:
    """Show initials or given names at the first place where the works' people differ."""
    for people in zip(*(_people(item, style) for item in group), strict=False):
        if len(set(people)) > 1:
            for item, person in zip(group, people, strict=True):
                item.details[person] = _detail_needed(person, people)
            for smaller in _alike(group, style):
                if len(smaller) < len(group):
                    _add_given_names(smaller, style)
            return


def _tell_namesakes_apart(items: Sequence[Item], style: Style, rule: str) -> None:
    """Show who is meant wherever two people share a surname, whatever the years."""
    count = 1 if rule.startswith("primary-name") else None
    shown = [_people(item, style)[:count] for item in items]
    namesakes = defaultdict(list)
    for people in shown:
        for person in people:
            namesakes[person.particle, person.family].append(person)
    for item, people in zip(items, shown, strict=True):
        for person in people:
            detail = _detail_needed(person, namesakes[person.particle, person.family])
            if rule.endswith("with-initials"):
                detail = min(detail, Detail.INITIALS)
            item.details[person] = detail


def _detail_needed(person: Person, namesakes: Sequence[Person]) -> Detail:
    others = [other for other in namesakes if other != person]
    if not others:
        return Detail.NONE
    if any(_initials(other) == _initials(person) for other in others):
        return Detail.GIVEN_NAME
    return Detail.INITIALS


def _initials(person: Person) -> list[str]:
    return [word[0] for word in person.given.replace("-", " ").split()]


def _letters(index: int) -> str:
    """Return a to z, then aa, ab and so on."""
    rounds, rest = divmod(index, 26)
    return (_letters(rounds - 1) if rounds else "") + ascii_lowercase[rest]
