"""Finding the site that a page belongs to, and its theme's macros and style sheets."""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from report.handout.paths import is_there
from report.support.errors import InputError
from report.support.reading import read_text

MAX_SITE_FILE_BYTES = 2_000_000
_MOST_LEVELS, _MOST_THEME_FILES = 8, 200
_SCRIPT = re.compile(r"""^[ \t]*-[ \t]*["']?([\w./-]+\.js)\b""", re.MULTILINE)
_DOCS_FOLDER = re.compile(r"""^docs_dir:[ \t]*["']?([\w./-]+)""", re.MULTILINE)
_SHEET = re.compile(r"(?<![\w./-])[\w./-]{0,200}\w\.css\b")
# Those that a theme which is installed as a gem names.
_THEMES_SHEETS = ("assets/main.css", "assets/css/main.css", "assets/css/style.css")
_MACRO = re.compile(r"[Mm]acros|\\(?:g?def|(?:re)?newcommand|DeclareMathOperator)")


class Generator(Enum):
    """Each with the names that its file of settings may have."""

    JEKYLL = ("_config.yml", "_config.yaml")
    MKDOCS = ("mkdocs.yml", "mkdocs.yaml")
    DOCUSAURUS = ("docusaurus.config.js", "docusaurus.config.ts")


class Site(NamedTuple):
    generator: Generator
    settings: Path

    @property
    def root(self) -> Path:
        return self.settings.parent

    def text_of(self, path: Path) -> str | None:
        """Return a file's text, or None if it is not the site's, or is too large or no text."""
        if not (is_there(path) and path.is_file() and path.resolve().is_relative_to(self.root)):
            return None
        try:
            return read_text(path, str(path), MAX_SITE_FILE_BYTES, may_be_damaged=True)
        except InputError:  # such as a saved plot, which the page may not use at all
            return None

    def macro_texts(self, layout: str) -> list[str]:
        """Return the theme's files that define TeX macros. A page's own `layout` comes last."""
        files = sorted(islice(self._theme_files(), _MOST_THEME_FILES))
        files.sort(key=lambda file: file.stem == layout)
        return [text for text in map(self.text_of, files) if text and _MACRO.search(text)]

    def style_sheets(self, max_characters: int) -> list[str]:
        """Return the small sheets that the theme or the settings name, and Jekyll's Sass."""
        themes = [self.settings, *sorted(islice(self._theme_files(), _MOST_THEME_FILES))]
        names = [name for file in themes for name in _SHEET.findall(self.text_of(file) or "")]
        homes = (self.root, self.root / "docs")
        named = (home / name.lstrip("/") for name in [*names, *_THEMES_SHEETS] for home in homes)
        files = [file.with_suffix(ending) for file in named for ending in (".css", ".scss")]
        files += sorted(islice(self.root.glob("_sass/**/*.scss"), _MOST_THEME_FILES))
        texts = (self.text_of(file) for file in dict.fromkeys(files) if ".min." not in file.name)
        return [text for text in texts if text and len(text) <= max_characters]

    def _theme_files(self) -> Iterator[Path]:
        if self.generator is Generator.JEKYLL:
            yield from self.root.glob("_layouts/*.html")
            yield from self.root.glob("_includes/**/*.html")
        elif self.generator is Generator.MKDOCS:
            # Its YAML names Python's objects, so only two of its lines are picked out.
            settings = self.text_of(self.settings) or ""
            docs = found[1] if (found := _DOCS_FOLDER.search(settings)) else "docs"
            yield from (self.root / docs / name for name in _SCRIPT.findall(settings))
        else:
            yield self.settings


def site_around(folder: Path) -> Site | None:
    """Return the nearest site that holds a resolved folder, within its repository."""
    for root in (folder, *folder.parents)[:_MOST_LEVELS]:
        if is_there(root / "_toc.yml"):  # Jupyter Book has a _config.yml too
            return None
        for generator in Generator:
            for settings in (root / name for name in generator.value):
                if is_there(settings):
                    return Site(generator, settings)
        if is_there(root / ".git"):
            break
    return None
