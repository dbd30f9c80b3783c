"""What a course says of itself: its title, and what is set below that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from report.handout.contents.model import Listed
from report.handout.contents.quarto import Contents, title_of
from report.handout.settings.execution import section
from report.handout.settings.fields import in_lower_case
from report.handout.settings.inherited import TITLE_KEYS, LevelReader
from report.handout.settings.metadata import Metadata, Warn, in_each_language
from report.handout.settings.quarto import QuartoProject
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.yaml_data import Fields

Covers = Mapping[str, Metadata]  # by language


def course_covers(
    title: Any, abstract: Any, places: Mapping[str, Place], shared: Metadata
) -> Covers:
    """Return the covers of a `course.yml`, from its own two keys and what its handouts share."""
    titles = _texts(title)
    if not titles or not all(titles.values()):
        cause = "a course needs a `title`: text, or `tr` and `en` under it."
        raise InputError(f"{places['title']}: {cause}")
    if not (abstracts := _texts(abstract)):
        raise InputError(
            f"{places['abstract']}: `abstract` is text, or has `tr` and `en` under it."
        )
    return {
        code: _cover(shared, code, title=titles[code], abstract=abstracts[code].strip())
        for code in LANGUAGES
    }


def _texts(value: Any) -> dict[str, str]:
    """Return a text for each language, or nothing if the value is no such text."""
    given = in_each_language(
        in_lower_case(value, LANGUAGES) if isinstance(value, Fields) else value
    )
    return given if all(isinstance(text, str) for text in given.values()) else {}


def project_covers(
    project: QuartoProject, contents: Contents, items: Sequence[Listed], warn: Warn
) -> Covers:
    """Return a Quarto project's covers. `title-en` gives the title in English, and so on."""
    settings, reader = project.settings, LevelReader(warn)
    book = section(settings, "book")
    shared = reader.read(book, project.root, reader.read(settings, project.root, Metadata()))
    covers = {}
    for code in LANGUAGES:
        own = Fields()
        for level in (settings, book):
            for key in TITLE_KEYS:
                if (typed := f"{key}-{code}") in level:
                    own.put(key, level[typed], level.places[typed])
        title = _project_title(project, contents, items, code)
        covers[code] = _cover(reader.read(own, project.root, shared), code, title=title)
    return covers


def _project_title(
    project: QuartoProject, contents: Contents, items: Sequence[Listed], code: str
) -> str:
    """Return a project's own title, else its home page's, else its folder's name."""
    settings = project.settings
    website = section(settings, "website")
    homes = [section(settings, "book"), website, settings, section(settings, "project")]
    homes += [section(website, "navbar"), section(website, "sidebar")]
    for key, home in product((f"title-{code}", "title"), homes):
        if title := contents.title(home, key):
            return title
    pages = [item.source for item in items if Path(item.typed).with_suffix("") == Path("index")]
    return (title_of(pages[0]) if pages else "") or project.root.name


def _cover(shared: Metadata, code: str, **texts: Any) -> Metadata:
    return replace(shared, lang=code, nocite="", **texts)
