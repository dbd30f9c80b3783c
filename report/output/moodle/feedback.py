"""What a student reads after the attempt: the key's exercises, each with its solution."""

from bs4 import Tag

from report.output.moodle.places import has_class

_SOLVED = ".exercise, .solution"
# What a solution may point to, and which then stands at the end.
_NOTES = ".footnote-item, .reference"


def keep_only_solutions(key: Tag) -> None:
    """Cut the key down to its exercises and solutions, their headings, footnotes and sources."""
    heading = None
    for block in list(key.children):
        if not isinstance(block, Tag):
            block.extract()
        elif block.name in ("h1", "h2", "h3"):
            if heading:
                heading.decompose()
            heading = block
        elif has_class(block, "exercise") or has_class(block, "solution") or block.select(_SOLVED):
            heading = None
        elif not block.select(_NOTES):
            block.decompose()
    if heading:
        heading.decompose()
    for title in key.select("h1"):
        title.decompose()
    for line in key.select(".marking > span"):
        line["style"] = "display:block"
    drop_unused_notes(key)


def drop_unused_notes(tree: Tag) -> None:
    """Remove the footnotes that nothing leads to any more. The others keep their numbers."""
    for number, note in enumerate(tree.select(".footnote-item"), 1):
        note["value"] = str(number)
    notes = {f"#{note.get('id')}": note for note in tree.select(".footnote-item")}
    in_notes = {id(link) for note in notes.values() for link in note.select("a[href]")}
    waiting = [link for link in tree.select("a[href]") if id(link) not in in_notes]
    while waiting:
        if used := notes.pop(str(waiting.pop()["href"]), None):
            waiting += used.select("a[href]")
    for note in notes.values():
        note.decompose()
    if not tree.select(".footnote-item"):
        for rest in tree.select(".footnotes, .footnotes-sep"):
            rest.decompose()
