"""Where an exercise, its parts and its choices stand in a sheet's HTML."""

from collections.abc import Iterator

from bs4 import Tag

from report.prose.syntax.markers import count_of_item


def has_class(tag: Tag, name: str) -> bool:
    return name in tag.get_attribute_list("class")


def choice_lists(box: Tag) -> list[Tag]:
    """Return an exercise's lists of choices, less those of any exercise inside it."""
    return [own for own in box.select("ol.choices") if own.find_parent(class_="exercise") is box]


def part_holder(box: Tag, part: str) -> Tag:
    """Return the list item that asks for a part. If none or several seem to, it is the box."""
    items = list(_items(box, ""))
    while part:
        if len(found := [item for name, item in items if name == part]) == 1:
            return found[0]
        part = part.rpartition(".")[0]
    return box


def _items(parent: Tag, outer: str) -> Iterator[tuple[str, Tag]]:
    """Yield each item of an ordered list with the name of its part, such as `a.i`."""
    number = int(str(parent.get("start", "1"))) if parent.name == "ol" else 0
    for child in parent.find_all(recursive=False):
        if has_class(child, "exercise") or has_class(child, "choices"):
            continue
        name = outer
        if parent.name == "ol":
            count = count_of_item(str(child.get("style", "")), number)
            name = f"{outer}.{count}".lstrip(".")
            number += 1
            yield name, child
        yield from _items(child, name)
