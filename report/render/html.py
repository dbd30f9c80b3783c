"""Editions and their figures, put together as the page for the screen or for paper."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from report.language.formats import LANGUAGES, Language
from report.render.drawings import drawing_image, inline_drawing
from report.render.edition import (
    INSET_MARK,
    PAGE_ONLY,
    PAPER_ONLY,
    Edition,
    FormulaInset,
    Frame,
    Inset,
    SolutionInset,
    without_marked,
)
from report.render.fonts import font_faces
from report.render.head import Fields, head_of
from report.render.maths import formula_html, glyph_sheet
from report.render.room import with_rooms_in_strips
from report.support.resources import TEMPLATES, data_uri
from report.support.text import visible
from report.support.version import VERSION

# For a browser's print. A third of a page is 99 mm, and a caption and a heading may move along.
_TALLEST_MM, _ROW_MM, _LINE_MM, _LINE_LENGTH = 72, 6.1, 4.1, 90
_USED_ONCE = ("class.html", "entrance.html", "moodle.html", "preview.js", "preview-place.js")
_ONLY_FOR_PAPER = ("book.html", "print.html", "paper.css")


class _CompiledTemplates(jinja2.BytecodeCache):
    """Keeps the templates' code in memory, in a form that can be sent to another process."""

    def __init__(self) -> None:
        self.code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self.code:
            bucket.bytecode_from_string(self.code[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def screen_html(
    editions: Sequence[Edition], frame: Frame, has_pdf: bool, downloads: Mapping[str, bytes]
) -> str:
    formulas = (formula.outline for edition in editions for formula in edition.formulas)
    glyphs = {name: path for outline in formulas for name, path in outline.glyphs.items()}
    extra = {
        "glyphs": Markup(glyph_sheet(glyphs) if glyphs else ""),
        "has_pdf": has_pdf,
        "downloads": {
            name: data_uri("text/plain;charset=utf-8", data) for name, data in downloads.items()
        },
    }
    course_titles = " ".join(frame.course.values())
    extra["font_faces"] = Markup(font_faces(editions, embedded=True, beside=course_titles))
    return _page("screen.html", editions, _on_screen, PAPER_ONLY, frame=frame, **extra)


def printed_sheet_html(edition: Edition, frame: Frame, fields: Fields) -> str:
    """Return the HTML for one student's sheet in a print run."""
    # The section that --against adds has a name that no author can give, and is not handed out.
    own = replace(edition, sections=[s for s in edition.sections if not s.id.startswith("-")])
    return print_html(own, [own], frame, fields)


def print_html(
    edition: Edition, editions: Sequence[Edition], frame: Frame, fields: Fields | None = None
) -> str:
    """Return the HTML for one edition's part of the PDF that holds all the `editions`.

    Only a sheet of a print run has `fields`.
    """
    return _page(
        "print.html",
        editions,
        _on_paper,
        PAGE_ONLY,
        frame=frame,
        edition=edition,
        fields=fields,
        style=paper_style([edition], beside=" ".join(fields or ())),
        solutions=[inset for inset in edition.insets if isinstance(inset, SolutionInset)],
        labels=page_labels(editions),
    )


def paper_style(editions: Sequence[Edition], beside: str = "") -> Markup:
    faces = font_faces(editions, embedded=False, beside=beside)
    return render_template("paper.css", font_faces=Markup(faces))


def page_labels(editions: Sequence[Edition]) -> dict[str, str]:
    """Return what stands before each language's page numbers, since each counts from 1."""
    return {e.language: f"{e.language.upper()}-" if len(editions) > 1 else "" for e in editions}


def load_templates(*, for_paper: bool) -> None:
    """Compile the templates ahead of their use."""
    unneeded = _USED_ONCE if for_paper else _USED_ONCE + _ONLY_FOR_PAPER
    for name in _templates().list_templates(["html", "css", "js"]):
        if name not in unneeded:
            _templates().get_template(name)


def compiled_templates(*, for_paper: bool) -> dict[str, bytes]:
    """Load the templates, and return their code for another process's `add_compiled_templates`."""
    load_templates(for_paper=for_paper)
    return _COMPILED.code


def add_compiled_templates(code: Mapping[str, bytes]) -> None:
    _COMPILED.code.update(code)


def render_template(name: str, /, **values: object) -> Markup:
    return Markup(_templates().get_template(name).render(values))


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "page"),
        bytecode_cache=_COMPILED,
        auto_reload=False,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["visible"] = visible
    environment.filters["room_for_numbers"] = _room_for_numbers
    environment.filters["head"] = head_of
    environment.tests["tall"] = _is_tall
    return environment


def _room_for_numbers(numbers: Iterable[str]) -> str:
    """Return the width of a column that holds the longest of these numbers, such as 12.10."""
    widths = (0.58 * len(number) - 0.33 * number.count(".") for number in numbers)
    return f"{max([0.58, *widths]) + 0.7:.1f}em"


def _is_tall(exhibit: str) -> bool:
    """Whether keeping this table or listing whole could leave a third of a page blank."""
    rows = exhibit.count("<tr")
    lines = len(Markup(exhibit).striptags()) / _LINE_LENGTH if rows else exhibit.count("\n") + 1
    return rows * _ROW_MM + lines * _LINE_MM > _TALLEST_MM


def _page(
    template: str,
    editions: Sequence[Edition],
    show: Callable[[Inset], str],
    unwanted: str,
    **extra: object,
) -> str:
    def with_insets(html: str, edition: Edition) -> Markup:
        def inset(mark: re.Match[str]) -> str:
            return with_insets(show(edition.insets[int(mark[1])]), edition)

        shown = with_rooms_in_strips(without_marked(html, unwanted))
        return Markup(INSET_MARK.sub(inset, shown))

    return render_template(
        template,
        editions=editions,
        languages={code: Language(code) for code in LANGUAGES},
        language_names=LANGUAGES,
        with_insets=with_insets,
        version=VERSION,
        **extra,
    )


def _on_screen(inset: Inset) -> str:
    if isinstance(inset, FormulaInset):
        return formula_html(inset.outline, stands_alone=inset.stands_alone)
    if isinstance(inset, SolutionInset):
        fold = Markup('<details class="box solution"><summary>{}</summary>\n{}</details>\n')
        return fold.format(inset.title, Markup(inset.html))
    assert inset.drawing
    return inline_drawing(inset.drawing, inset.alt)


def _on_paper(inset: Inset) -> str:
    if isinstance(inset, FormulaInset):
        return inset.outline.image(inset.colour)
    if isinstance(inset, SolutionInset):
        return ""
    assert inset.drawing
    return drawing_image(inset.drawing, inset.alt)
