"""What a project's style sheets say of the author's own classes. The sheets are never published.

A class that they only colour or arrange is harmless, and one that they surely hide is hidden.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import tinycss2

from report.handout.folder import Folder
from report.handout.paths import is_there, path_from, shown_path
from report.handout.settings.execution import format_names, formats_that_count, section
from report.handout.settings.fields import listed
from report.handout.source import Source
from report.prose.read.style_sheets import HidingRules
from report.prose.read.unsure_marks import unsure_marks
from report.prose.syntax.tokens import HIDDEN_CLASS, STYLED_CLASS, UNSURE_MARK, Flags
from report.support.places import Place
from report.support.reading import read_text

_LARGEST_SHEET = 200_000  # bytes; a larger one is a library's, and is passed over

_HAS_CLASS = re.compile(r":::|\{:? ?[.#]|\b(?:class|id) ?=")
_OWN_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)</style", re.IGNORECASE)
# A theme hides these for its looks alone.
_OF_THE_FRAME = {
    *(".fragment", ".footer", ".caption", ".subtitle", ".logo", "#refs"),
    *(".aside", ".marginnote", ".sidenote"),  # where a page has no margin
}
_CLASS = re.compile(r"\.([^\W\d][\w-]*)")
_SASS_LINE = re.compile(r"(?m)^\s*(?:\$|//|@(?:import|use|charset)\b|---).*")
# In a rule within a rule, as Sass has them, or in one that it takes from elsewhere.
_MAY_HIDE_WITHIN = re.compile(r"display\s*:\s*none|visibility|opacity|blur|@include|@extend")


def class_flags(folder: Folder, source: Source) -> Flags:
    """Return a flag for each class that the page's style sheets style, or hide."""
    if not _HAS_CLASS.search(source.text):
        return {}
    sheets = [
        read_text(path, shown_path(path), _LARGEST_SHEET, may_be_damaged=True)
        for path in dict.fromkeys(_sheet_files(folder, source))
    ]
    if site := folder.site_of(source.name):
        sheets += site.style_sheets(_LARGEST_SHEET)
    own = _OWN_SHEET.findall(source.text)
    if not sheets and not own:
        return {}
    # The page's own sheets are left to the reader, which knows whether they stand in code.
    flags = {HIDDEN_CLASS + name: True for name in _hidden_classes("\n".join(sheets))}
    flags |= {UNSURE_MARK + mark: True for mark in _unsure_marks("\n".join(sheets))}
    return flags | {STYLED_CLASS + name: True for name in _styled_classes("\n".join(sheets + own))}


def _sheet_files(folder: Folder, source: Source) -> Iterator[Path]:
    settings = folder.settings_of(source.name, source.front_matter)
    formats = formats_that_count(format_names(settings))
    for level in (settings, *(section(settings, "format", name) for name in formats)):
        theme = level.get("theme")
        themes = listed(theme.get("light") if isinstance(theme, dict) else theme)
        for name in (*listed(level.get("css")), *themes):
            if isinstance(name, str) and name.endswith((".css", ".scss")):
                homes = (folder.path, folder.project_root)
                paths = (path_from(home, name.lstrip("/")) for home in homes)
                path = next((path for path in paths if is_there(path) and path.is_file()), None)
                if path and path.stat().st_size <= _LARGEST_SHEET:
                    yield path


@lru_cache(maxsize=8)  # each page of a project has the same sheets
def _hidden_classes(css: str) -> frozenset[str]:
    rules = HidingRules([(Place("", 1), _SASS_LINE.sub("", css))]).all
    sure = (rule for rule in rules if rule.is_sure and rule.name in ("", "div"))
    marks = {min(rule.marks) for rule in sure if len(rule.marks) == 1}
    # A slide's fragment is hidden only until its turn comes.
    return frozenset(mark[1:] for mark in marks if mark.startswith(".")) - {"fragment"}


@lru_cache(maxsize=8)
def _unsure_marks(css: str) -> frozenset[str]:
    return frozenset(unsure_marks(_SASS_LINE.sub("", css)) - _OF_THE_FRAME)


@lru_cache(maxsize=8)
def _styled_classes(css: str) -> frozenset[str]:
    """Return the classes that have a rule, and that no rule which may hide something names."""
    css = _SASS_LINE.sub("", css)
    hiding = [rule.selector for rule in HidingRules([(Place("", 1), css)]).all]
    styling = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            selector, body = tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content)
            if _MAY_HIDE_WITHIN.search(body):
                hiding += [selector, body]
            styling.append(selector)
    return frozenset(_CLASS.findall(" ".join(styling))) - set(_CLASS.findall(" ".join(hiding)))
