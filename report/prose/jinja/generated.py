"""Text that is read as Markdown but not as Jinja: what code made, and the front matter's fields."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from report.prose.jinja.source import markdown_of, without_unseen_lines
from report.prose.page import Page
from report.prose.read import segments as kinds
from report.prose.read.cutter import Cutter
from report.prose.read.segments import Segment
from report.prose.read.source import read_source
from report.prose.slots import BREAK_MARK, Formula
from report.support.places import Place
from report.support.text import quoted, visible, visible_lines


def generated_markdown(page: Page, text: str, place: Place) -> Markup:
    """Return the text as prose for the page, with its formulas read and its comments dropped."""
    segments = read_source(visible_lines(text), place, has_jinja=False)
    page.refuse_all(
        (place, f"in the Markdown that this makes, {segment.message}")
        for segment in kinds.flattened(segments)
        if isinstance(segment, kinds.Mistake)
    )
    return Markup(_markdown(page, without_unseen_lines(segments), place))


def generated_blocks(page: Page, text: str, place: Place) -> Markup:
    """Return the text as blocks of their own, inside the list item or quote that holds them."""
    return Markup(f"\n\n{generated_markdown(page, text, place)}\n\n".replace("\n", BREAK_MARK))


def markdown_without_values(page: Page, text: str, what: str) -> str:
    """Return a field of the front matter as prose, less its comments and its hidden blocks."""
    if not text:
        return ""
    read = read_source(visible_lines(text), page.title_place, flags=page.flags)
    segments = [segment for segment in read if not isinstance(segment, kinds.HiddenBlock)]
    mistakes = []
    for segment in kinds.flattened(segments):
        if isinstance(segment, kinds.Mistake):
            mistakes.append(f"in {what}, {segment.message}")
        elif isinstance(segment, kinds.Tag | kinds.InlinePython | kinds.Cell):
            cause = f"{what} takes no values, so {quoted(segment.text)} would be printed as it is."
            mistakes.append(f"{cause} Move it below the front matter.")
    page.refuse_all((page.title_place, message) for message in mistakes)
    return _markdown(page, without_unseen_lines(segments), page.title_place)


def with_formulas(page: Page, text: str, place: Place) -> str:
    """Return one line of plain text with a slot for each formula, and without its comments."""
    pieces = []
    for segment in Cutter(visible(text), place, has_jinja=True).finish():
        if isinstance(segment, kinds.Maths):
            pieces.append(_formula_slot(page, replace(segment, display=False), place))
        elif isinstance(segment, kinds.Mistake) and segment.text.startswith("{{<"):
            raise page.mistake(place, segment.message)
        elif isinstance(segment, kinds.Embed) and segment.text.startswith("{{"):  # keys, or an icon
            pieces.append(Markup(segment.stand_in).striptags())
        elif not isinstance(segment, kinds.Comment):
            pieces.append(segment.text)
    return "".join(pieces)


def _formula_slot(page: Page, maths: kinds.Maths, place: Place) -> str:
    """Return the slot of a formula in which no value can stand."""
    tex, expressions = page.macros.read(maths.tex, page.language_at(place).code)
    if expressions:
        raise page.mistake(place, "\\val is read only in the prose. Here, write the value itself.")
    if not tex.strip():
        return ""
    return page.slots.hold(Formula(maths.text, tex, place, maths.display, maths.name))


def _markdown(page: Page, segments: Iterable[Segment], place: Place) -> str:
    pieces = []
    for segment in segments:
        match segment:
            case kinds.Comment():
                pass
            case kinds.Maths():
                pieces.append(_formula_slot(page, segment, place))
            case kinds.BlockFence():
                pieces.append(_markdown(page, segment.parts, place))
            case kinds.HiddenBlock():
                pieces.append(segment.stand_in)
            case kinds.Cell():  # code cannot make further cells
                pieces.append(markdown_of(kinds.CodeBlock(segment.place, segment.text)))
            case _:
                pieces.append(markdown_of(segment))
    return "".join(pieces)
