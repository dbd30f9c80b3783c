"""The pages that lead to others: a course's index, and the page above a class's sheets."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from report.handout.contents.names import COURSE_FILE
from report.handout.course import Course
from report.language.formats import LANGUAGES, Language
from report.output.books import book_name
from report.output.build import PAGE, PDF, RESULTS, Built, Files, Output
from report.output.cover import cover_html
from report.output.parts import parts_of
from report.output.plan import Plan
from report.output.public import KEY_AUDIENCE
from report.output.ranges import AnswerRange, answer_ranges
from report.output.results import Results, encode_results
from report.prose.heading_numbers import NUMBER_AFTER_WORD
from report.render.edition import Edition, Frame, Section
from report.support.places import Place
from report.support.text import visible

_Handouts = Mapping[str, Built]  # one student's, by name
# As in "3. Hafta" or "Week 3", which need no second number from the list.
_NUMBERED = re.compile(rf"[0-9]{{1,3}}[.):]|{NUMBER_AFTER_WORD.pattern}")


def course_files(
    plan: Plan,
    built: _Handouts,
    results: Mapping[str, bytes],
    search_data: str,
    output: Output,
    variant: str,
    *,
    is_key: bool,
) -> Files:
    """Return a course's index and results, from those of the handouts that this audience gets."""
    assert plan.course
    handouts = {name: json.loads(data) for name, data in results.items()}
    record: Results = {"kind": "course", "values": {}, "handouts": handouts}
    if is_key:
        record["audience"] = KEY_AUDIENCE
    files = {RESULTS: encode_results(record)}
    if PAGE not in output.documents:
        return files
    titles = {name: titles_of(own, is_key=is_key) for name, own in built.items()}
    headings = course_headings(plan.course, built, output, is_key=is_key)
    values = {
        "titles": titles,
        "namesakes": set() if plan.course.is_book else _namesakes(titles),
        "languages": list(headings),
        "parts": {code: parts_of(plan.course, built, code) for code in headings},
        "drafts": set(plan.drafts),
        "behind": {
            name: [e.language for e in own.editions_for(key=is_key) if e.is_behind]
            for name, own in built.items()
        },
        "untranslated": {
            name: [e.language for e in own.editions_for(key=is_key) if e.is_untranslated]
            for name, own in built.items()
        },
        "title_languages": {
            name: {e.language: e.sections[0].language for e in own.editions_for(key=is_key)}
            for name, own in built.items()
        },
        "numbers": {
            name: {e.language: e.sections[0].number for e in own.editions_for(key=is_key)}
            for name, own in built.items()
        },
        "is_book": plan.course.is_book,
        "has_pdf": PDF in output.documents,
        "pdf_address": _pdf_address,
        "book_name": book_name,
        "search_data": search_data,
        "has_own_numbers": any(_NUMBERED.match(t) for own in titles.values() for t in own.values()),
    }
    page = _page("course.html", values, headings, plan, Frame(variant), is_key=is_key)
    return {PAGE: page, **files}


def class_files(
    plan: Plan, variants: Mapping[str, _Handouts], output: Output, *, is_key: bool
) -> Files:
    """Return the page above the students' folders, without which a host would list their ids.

    The students' asks for an id. The key's lists them all, below the range of each answer.
    """
    if not output.documents:
        return {}
    first = variants[plan.variants[0]]
    headings = _class_headings(plan, first, output, is_key=is_key)
    targets = {code: f"{PAGE}#{code}" for code in headings}
    if PAGE not in output.documents:
        targets = {code: "" if plan.course else _pdf_address(headings, code) for code in headings}
    values: dict[str, object] = {"targets": targets}
    if is_key:
        # In a course, each handout has a code of its own, on its own page.
        values["codes"] = {v: "" if plan.course else own[""].code for v, own in variants.items()}
        values["ranges"] = {code: _ranges(variants, code) for code in headings}
    template = "class.html" if is_key else "entrance.html"
    return {PAGE: _page(template, values, headings, plan, Frame(), is_key=is_key)}


def _ranges(
    variants: Mapping[str, _Handouts], language: str
) -> list[tuple[str, list[AnswerRange]]]:
    """Return the ranges of each handout that has answers, under its title if it is a course's."""
    found = []
    for name, first in next(iter(variants.values())).items():
        titles = titles_of(first, is_key=True)
        title = titles.get(language) or next(iter(titles.values()))
        if ranges := answer_ranges((own[name] for own in variants.values()), language):
            found.append((title if name else "", ranges))
    return found


def titles_of(built: Built, *, is_key: bool) -> dict[str, str]:
    """Return a handout's title in each language that it was built in, in their order."""
    return {edition.language: edition.title for edition in built.editions_for(key=is_key)}


def _namesakes(titles: Mapping[str, Mapping[str, str]]) -> set[str]:
    """Return the handouts that only their names tell apart, since another has their titles."""
    counts = Counter(tuple(own.items()) for own in titles.values())
    return {name for name, own in titles.items() if counts[tuple(own.items())] > 1}


def _pdf_address(languages: Iterable[str], wanted: str) -> str:
    """Return the address that opens a PDF, which has these languages in order, at one of them."""
    return PDF if wanted == next(iter(languages)) else f"{PDF}#nameddest={wanted}"


def course_headings(
    course: Course, built: _Handouts, output: Output, *, is_key: bool
) -> dict[str, str]:
    """Return the course's title in each wanted language that some handout of it has."""
    wanted = output.languages or list(LANGUAGES)
    present = {code for own in built.values() for code in titles_of(own, is_key=is_key)}
    codes = [code for code in wanted if code in present] or wanted
    return {code: course.title[code] for code in codes}


def _class_headings(
    plan: Plan, first: _Handouts, output: Output, *, is_key: bool
) -> dict[str, str]:
    if plan.course:
        return course_headings(plan.course, first, output, is_key=is_key)
    # Only the front matter's title, since a heading may hold the first student's id.
    titles = plan.handouts[""].titles
    return {
        e.language: titles.get(e.language) or Language(e.language).pick(tr="Nüshalar", en="Sheets")
        for e in first[""].editions
    }


def _page(
    template: str,
    values: Mapping[str, object],
    headings: Mapping[str, str],
    plan: Plan,
    frame: Frame,
    *,
    is_key: bool,
) -> bytes:
    from markupsafe import Markup, escape

    from report.render.html import render_template, screen_html

    editions = []
    for code, heading in headings.items():
        html, title = render_template(template, language=Language(code), **values), visible(heading)
        cover = plan.covers.get(code) or Edition(code, "")
        html = Markup(cover_html(cover)) + Markup(html)
        section = Section("course", 1, Place(COURSE_FILE, 1), "", title, escape(title), html)
        editions.append(replace(cover, is_key=is_key, sections=[section]))
    return screen_html(editions, frame, False, {}).encode()
