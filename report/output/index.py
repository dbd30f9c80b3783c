"""A course's own files, and each handout's place in it."""

import contextlib
import json
from collections.abc import Mapping, Sequence

from report.handout.course import COURSE_FILE, Course
from report.handout.folder import Folder
from report.language.formats import LANGUAGES
from report.output.build import PAGE, PDF, RESULTS, Built, Files, Output
from report.output.results import encode_results
from report.render.edition import Edition, Frame, Section
from report.support.errors import OlcutError
from report.support.places import Place
from report.support.text import visible


def languages_of(folder: Folder, wanted: Sequence[str] | None) -> list[str]:
    """A course may have a handout that is not translated yet, which is built as it is."""
    if wanted and len(wanted) == 1:
        with contextlib.suppress(OlcutError):
            return list(folder.files(wanted))
    present = folder.files()
    return [code for code in wanted or () if code in present] or list(present)


def frame_of(course: Course, name: str, variant: str, wanted: Sequence[str] | None) -> Frame:
    names, neighbours = list(course.handouts), {}
    for side, place in (("prev", names.index(name) - 1), ("next", names.index(name) + 1)):
        # A neighbour that cannot be read reports that itself.
        with contextlib.suppress(OlcutError):
            if 0 <= place < len(names):
                folder = course.folder(names[place])
                files = folder.files(languages_of(folder, wanted))
                titles = {code: folder.source(file).metadata.title for code, file in files.items()}
                neighbours[side] = names[place], titles
    return Frame(variant, course.title, neighbours)


def course_files(
    course: Course,
    built: Mapping[str, Built],
    results: Mapping[str, bytes],
    output: Output,
    variant: str,
    is_key: bool,
) -> Files:
    handouts = {name: json.loads(data) for name, data in results.items()}
    files = {RESULTS: encode_results({"kind": "course", "values": {}, "handouts": handouts})}
    if PAGE not in output.documents:
        return files
    from markupsafe import escape

    from report.render.html import render_template, screen_html

    titles = {name: {e.language: e.title for e in own.editions} for name, own in built.items()}
    editions = []
    for code in output.languages or LANGUAGES:
        html = render_template(
            "course.html", titles=titles, code=code, has_pdf=PDF in output.documents
        )
        title = visible(course.title[code])
        section = Section("course", 1, Place(COURSE_FILE, 1), "", title, escape(title), html)
        editions.append(Edition(code, "", is_key, authors=course.shared.author, sections=[section]))
    return {PAGE: screen_html(editions, Frame(variant), False, {}).encode(), **files}
