"""The files that a Quarto project lists: as a book's chapters, to render, or in its menus."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from report.handout.contents.labels import plain_title
from report.handout.contents.model import Listed, Position
from report.handout.contents.patterns import authors_files, is_pattern, matching, natural_order
from report.handout.paths import is_there, path_from, shown_path
from report.handout.settings.execution import section
from report.handout.settings.fields import is_empty, listed, near_miss, truth
from report.handout.settings.front_matter import split_front_matter
from report.handout.source import read_source_file
from report.handout.variables import Variables
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields

# What Quarto renders. olcut cannot read all of these, and says so of each that is listed.
INPUT_ENDINGS = (".qmd", ".md", ".ipynb", ".rmd", ".markdown", ".rmarkdown")

_NO_PAGE = re.compile(r"(?:^|/)(?:README\.[Rrq]?md|(?:CLAUDE|AGENTS)(?:\.local)?\.md)$|\.llms\.md$")
_ON_THE_WEB = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
_ENTRY_KEYS = ("part", "chapters", "section", "contents", "menu", "href", "file", "auto")
_RULE = re.compile(r"-{3,}")


class Contents:
    """Reads the lists in a project's settings. `folder` is the project's, as it was typed."""

    def __init__(self, folder: Path, settings: Fields) -> None:
        self._folder, self._settings = folder, settings
        self._variables = Variables(folder, lambda: settings)
        self.mistakes: list[str] = []
        self.warnings: list[str] = []

    def handouts(self) -> list[Listed]:
        """Return what the project lists, in the order in which its readers meet it."""
        book, project = section(self._settings, "book"), section(self._settings, "project")
        for key in ("chapters", "appendices"):
            book.require_once(key)
        if listed(book.get("chapters")) and project.get("type") != "website":
            found = list(self._book(book))
        else:
            found = self._site(project)
        first: dict[Path, Listed] = {}
        for item in found:
            first.setdefault(item.source, item)
        return list(first.values())

    def _book(self, book: Fields) -> Iterator[Listed]:
        yield from self._menu(book["chapters"], book.places["chapters"], Position())
        if isinstance(book.get("references"), str):
            yield from self._menu([book["references"]], book.places["references"], Position())
        if "appendices" in book:
            appendix = Position(is_appendix=True)
            yield from self._menu(listed(book["appendices"]), book.places["appendices"], appendix)

    def _site(self, project: Fields) -> list[Listed]:
        """`render` says which files there are, and the menus how they are ordered and grouped."""
        typed = self._texts(project, "render")
        place = project.places.get("render", Place("", 1))
        excluded = {p for t in typed if t.startswith("!") for p in self._found(t[1:], place)}
        wanted = [each for each in typed if not each.startswith("!")]
        in_menus = [item for item in self._menus() if item.typed not in excluded]
        if not wanted:
            self._note_unlisted({item.typed for item in in_menus} | excluded, in_menus)
            return in_menus
        paths = [path for each in wanted for path in self._rendered(each, place)]
        items = (self._item(path, place) for path in paths)
        rendered = {item.typed: item for item in items if item.typed not in excluded}
        in_menus = [item for item in in_menus if item.typed in rendered]
        named = {item.typed for item in in_menus}
        others = [item for path, item in rendered.items() if path not in named]
        # A pattern puts the home page anywhere, and a menu often leaves it out.
        home = [item for item in others if _is_index(item.typed, "")]
        is_ordered = not in_menus and any(_is_index(each, "") for each in wanted)
        return others if is_ordered else [*home, *in_menus, *others]

    def _rendered(self, typed: str, place: Place) -> list[str]:
        path = _from_root(typed)
        if is_pattern(typed) or (self._folder / path).is_dir():
            return self._found(typed, place, is_anywhere=is_pattern(typed))
        return [path]  # even one that no pattern would find, such as `_notes.qmd`

    def _found(self, typed: str, place: Place, *, is_anywhere: bool = True) -> list[str]:
        """Return the inputs that a pattern finds. In Quarto, `*.qmd` reaches into every folder."""
        path = _from_root(typed)
        start = "**/" if is_anywhere and not typed.startswith(("/", "./")) else ""
        if typed.endswith("/") or (self._folder / path).is_dir():
            path = posixpath.normpath(f"{path}/**/*")
        # A file's own name may look like a pattern, and a pattern may find a folder.
        found = [path] if path in self._inputs else []
        for pattern in (path, f"{path}/**/*"):
            found += matching(start + pattern, self._inputs, place)
        return list(dict.fromkeys(found))

    @cached_property
    def _inputs(self) -> list[str]:
        output = section(self._settings, "project").get("output-dir")
        inside_output = f"{_from_root(output)}/" if isinstance(output, str) else "/"
        return [
            path
            for path in authors_files(self._folder)
            if path.lower().endswith(INPUT_ENDINGS)
            and not _NO_PAGE.search(path)
            and not path.startswith(inside_output)
        ]

    def _note_unlisted(self, known: set[str], in_menus: list[Listed]) -> None:
        others = sorted(set(self._inputs) - known, key=natural_order)
        if in_menus and others:
            names = ", ".join(others[:5]) + (f" and {len(others) - 5} more" if others[5:] else "")
            self.warnings.append(
                f"{in_menus[0].place}: in no menu, and so not published: {names}. Add what "
                'belongs to the course, and put the rest under `project.render` as "!name.qmd".'
            )

    def _menus(self) -> list[Listed]:
        """Return the navbar's and the sidebars' pages. Where both list one, a sidebar wins."""
        website = section(self._settings, "website")
        navbar = section(website, "navbar")
        sidebars = [each for each in listed(website.get("sidebar")) if isinstance(each, Fields)]
        beside: list[Listed] = []
        for sidebar in sidebars:
            # Of several sidebars, each is a part of the site.
            part = self._titles(sidebar, "title") if len(sidebars) > 1 else {}
            sidebar.require_once("contents")
            if "contents" in sidebar:
                place = sidebar.places["contents"]
                beside += self._menu(sidebar["contents"], place, Position(part))
        above = [
            item
            for side in ("left", "right")
            if side in navbar
            for item in self._menu(listed(navbar[side]), navbar.places[side], Position())
        ]
        named = {item.source for item in beside}
        above = [item for item in above if item.source not in named]
        home = [item for item in above if _is_index(item.typed, "")] if beside else []
        return [*home, *beside, *above]

    def _menu(self, items: Any, place: Place, position: Position) -> Iterator[Listed]:
        """Yield the pages of a list of chapters, of a sidebar's contents or of a navbar's menu."""
        if isinstance(items, str) and not is_empty(items):
            yield from self._automatic("*" if items == "auto" else items, place, position)
            return
        for item in listed(items):
            if isinstance(item, Fields):
                yield from self._entry(item, position)
            elif not isinstance(item, str):
                self.mistakes.append(f"{place}: a list here holds files, and not another list.")
            elif is_pattern(item) and not is_there(self._folder / item):
                yield from self._automatic(item, place, position)
            elif not _RULE.fullmatch(item):
                yield from self._page(item, place, position)

    def _entry(self, entry: Fields, position: Position) -> Iterator[Listed]:
        for key in entry:
            entry.require_once(key)
            if key not in _ENTRY_KEYS and (meant := near_miss(key, _ENTRY_KEYS)):
                cause = f"there is no key {quoted(key)}. Did you mean '{meant}'?"
                self.mistakes.append(f"{entry.places[key]}: {cause}")
            elif key.lower().endswith(INPUT_ENDINGS):
                self.mistakes.append(f"{entry.places[key]}: write {quoted(key)} with no colon.")
        heading = next((key for key in ("part", "section") if key in entry), "text")
        inner = next((key for key in ("chapters", "contents", "menu") if key in entry), "")
        link = next((key for key in ("href", "file") if key in entry), "")
        if heading != "text" and str(entry[heading]).lower().endswith(INPUT_ENDINGS):
            heading, link = "text", heading
        pages = list(self._page(str(entry[link]), entry.places[link], position)) if link else []
        if inner or "part" in entry:
            own = self._titles(entry, heading)
            if pages and not own:
                own = dict.fromkeys(LANGUAGES, title_of(pages[0].source) or pages[0].source.stem)
            position = _inside(position, own)
            pages = [replace(page, position=replace(position, opens_part=True)) for page in pages]
        yield from pages
        if inner:
            yield from self._menu(entry[inner], entry.places[inner], position)
        if "auto" in entry and truth(entry["auto"]) is not False:
            for pattern in ["*"] if truth(entry["auto"]) else self._texts(entry, "auto"):
                yield from self._automatic(pattern, entry.places["auto"], position)

    def _page(self, typed: str, place: Place, position: Position) -> Iterator[Listed]:
        """Yield the page that a link leads to. A menu also has links to the web, and to files."""
        if _ON_THE_WEB.match(typed) or is_empty(typed):
            return
        path = _from_root(typed)
        if not is_there(self._folder / path):
            path = _from_root(unquote(typed.partition("#")[0]))
        stem, ending = posixpath.splitext(path)
        if (self._folder / path).is_dir():
            stem, ending = posixpath.normpath(f"{path}/index"), ".html"
        if ending == ".html":
            sources = [stem + each for each in INPUT_ENDINGS]
            sources = [source for source in sources if is_there(self._folder / source)]
            yield from (self._item(source, place, position) for source in sources[:1])
        elif ending.lower() in INPUT_ENDINGS or not is_there(self._folder / path):
            yield self._item(path, place, position)

    def _automatic(self, pattern: str, place: Place, position: Position) -> Iterator[Listed]:
        """Yield the pages that a pattern finds, with a part for each folder below its own."""
        paths = self._found(pattern, place)
        if not paths and not is_pattern(pattern):
            yield from self._page(pattern, place, position)
        top = posixpath.commonpath([posixpath.dirname(path) for path in paths] or [""])
        yield from self._tree(top, paths, place, position)

    def _tree(self, top: str, paths: list[str], place: Place, at: Position) -> Iterator[Listed]:
        """Yield a folder's index, then its pages and folders: by their `order`, else by name."""
        entries: dict[str, list[str]] = {}
        for path in paths:
            name = path.removeprefix(f"{top}/").partition("/")[0]
            entries.setdefault(posixpath.join(top, name), []).append(path)

        def front_page(entry: str) -> str:
            return next((p for p in entries[entry] if p == entry or _is_index(p, entry)), "")

        def rank(entry: str) -> tuple[bool, float, bool]:
            order = _order_of(self._folder / page) if (page := front_page(entry)) else None
            is_folder = entries[entry] != [entry]
            return not _is_index(entry, top), float("inf") if order is None else order, is_folder

        for entry in sorted(entries, key=rank):
            page = front_page(entry)
            if entries[entry] == [page]:
                yield self._item(page, place, at)
                continue
            title = (title_of(self._folder / page) if page else "") or posixpath.basename(entry)
            inside = _inside(at, dict.fromkeys(LANGUAGES, title))
            if page:
                yield self._item(page, place, replace(inside, opens_part=True))
            yield from self._tree(entry, [p for p in entries[entry] if p != page], place, inside)

    def _item(self, path: str, place: Place, position: Position | None = None) -> Listed:
        source = path_from(self._folder, path)
        if not source.resolve().is_relative_to(self._folder.resolve()):
            self.mistakes.append(f"{place}: {quoted(path)} lies outside the project. Copy it in.")
        return Listed(
            Path(shown_path(source, self._folder)).as_posix(), source, place, position or Position()
        )

    def _titles(self, fields: Fields, key: str) -> dict[str, str]:
        """Return a title by language. `part-en` gives a `part` its English one."""
        titles = {code: self.title(fields, f"{key}-{code}", key) for code in LANGUAGES}
        return titles if all(titles.values()) else {}

    def title(self, fields: Fields, *keys: str) -> str:
        """Return the text under the first of these keys that has any."""
        for key in keys:
            typed = fields.get(key)
            if isinstance(typed, str) and not is_empty(typed) and typed not in ("true", "false"):
                return plain_title(self._variables.in_value(typed, fields.places[key]))
        return ""

    def _texts(self, fields: Fields, key: str) -> list[str]:
        fields.require_once(key)
        items = listed(fields.get(key))
        if not all(isinstance(item, str) and item for item in items):
            # YAML takes a bare `!draft.qmd` for a tag, and leaves nothing of the name.
            self.mistakes.append(
                f"{fields.places[key]}: `{key}` lists files and patterns. "
                'Put one that begins with ! in "quotes".'
            )
        return [item for item in items if isinstance(item, str) and item]


def title_of(source: Path) -> str:
    """Return the title in a file's front matter, if that can be read."""
    title = front_matter_of(source).get("title")
    return " ".join(title.split()) if isinstance(title, str) else ""


def _order_of(source: Path) -> float | None:
    order = str(front_matter_of(source).get("order"))
    return float(order) if re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", order) else None


def front_matter_of(source: Path) -> Fields:
    """Return a file's own front matter, or none if that cannot be read."""
    try:
        return split_front_matter(read_source_file(source, source.name) + "\n", source.name).fields
    except InputError:
        return Fields()  # building that file reports it


def _inside(outer: Position, titles: Mapping[str, str]) -> Position:
    if outer.part and titles:
        titles = {code: f"{outer.part[code]} › {titles[code]}" for code in titles}
    return replace(outer, part=titles or outer.part)


def _from_root(typed: str) -> str:
    return posixpath.normpath(typed.replace("\\", "/").lstrip("/"))


def _is_index(path: str, folder: str) -> bool:
    return posixpath.splitext(path)[0] == posixpath.join(folder, "index")
