"""The pass that words a page's citations and adds their list."""

import os
import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from markdown_it.token import Token
from markupsafe import Markup

from report.handout.paths import shown_path
from report.handout.settings.metadata import Metadata
from report.handout.source import MAX_SOURCE_BYTES
from report.prose.citations.csl.citer import Citer
from report.prose.citations.csl.style import Style, read_style
from report.prose.citations.found import Citation, citations_in
from report.prose.citations.markup import TextWriter
from report.prose.citations.text import Text
from report.prose.citations.work import Work
from report.prose.page import Page, unknown
from report.prose.syntax.citations import KEY
from report.prose.syntax.tokens import Attributes, heading_tokens, html_token, plain_text
from report.render.references import OpenList
from report.support.errors import InputError
from report.support.reading import read_text
from report.support.resources import TEMPLATES
from report.support.text import quoted

if TYPE_CHECKING:
    from report.prose.citations.read.bibliography import Bibliography

_NAME_A_FILE = "Name a file in the front matter, as in `bibliography: sources.bib`"
_ENTRY = "entry in the bibliography"
_LIST_HEADING = re.compile(
    r"(?:references|bibliography|works cited|sources|kaynakça|kaynaklar)(?:\s*\{.*\})?",
    re.IGNORECASE,
)


class _Wording(NamedTuple):
    """A page's citations and their list, in one language."""

    works: list[Work]
    citations: list[Text]
    entries: dict[str, Text]
    is_numbered: bool


def write_citations(page: Page) -> None:
    metadata = page.source.metadata
    citations = citations_in(page.tokens)
    if not (citations or metadata.nocite):
        _leave_list_to_course(page, has_own_citations=False)
        return
    if not metadata.bibliography:
        raise _without_bibliography(page, citations)
    for citation in citations:
        page.uses.extend((f"the citation @{key}", citation.place) for key in citation.keys)
    wording = _wording(page, citations)
    # A section that is not translated has its citations in its own language too.
    texts, wordings = [], {page.language: wording}
    for index, citation in enumerate(citations):
        if (language := page.language_at(citation.place)) not in wordings:
            wordings[language] = _wording(page.at(citation.place), citations)
        texts.append(wordings[language].citations[index])
    writer = TextWriter(page, {w.key: w for w in wording.works if w.key in wording.entries})
    listed = Markup("").join(writer.entry(key, text) for key, text in wording.entries.items())
    # From the end, so that the places of a paragraph's earlier citations stay true.
    for citation, text in reversed(list(zip(citations, texts, strict=True))):
        citation.siblings[citation.span] = writer.citation(text, citation.place)
    if page.folder.is_in_course:
        references = page.edition.references
        references.works = [writer.listed_work(*entry) for entry in wording.entries.items()]
        references.numbers_works = wording.is_numbered
    if not _leave_list_to_course(page, has_own_citations=bool(citations)) and listed:
        _place_list(page, listed)


def _leave_list_to_course(page: Page, *, has_own_citations: bool) -> bool:
    """Put a mark in the place of `#refs`, which may list the whole course's works. Tell if so."""
    tokens, folder = page.tokens, page.folder
    index = next((n for n, token in enumerate(tokens) if token.type == "div_open"), None)
    if index is None:
        return False
    place = tokens[index].meta["place"]
    title, *others = (
        words for opening, words in pairwise(tokens) if opening.type == "heading_open"
    )
    is_named_for_list = bool(_LIST_HEADING.fullmatch(plain_text(title)))
    has_own_page = is_named_for_list or not (others or has_own_citations)
    if folder.is_in_course:
        mark = page.edition.references.mark(OpenList(place, has_own_page))
        tokens[index] = html_token(mark, place)
    elif folder.surroundings.handouts and has_own_page:
        page.warn(
            place, "the other chapters' works are listed only in a build of the whole course."
        )
        note = page.language.pick(
            tr="Öteki bölümlerin kaynakları burada yer almıyor.",
            en="The works that the other chapters cite are not included here.",
        )
        tokens.insert(index, html_token(Markup("<p>{}</p>\n").format(note), place))
    return folder.is_in_course


def _wording(page: Page, citations: Sequence[Citation]) -> _Wording:
    metadata = page.source.metadata
    works = _works(page, metadata, citations)
    shared = [c for c in citations if not c.siblings[c.span.start].meta.get("is_withheld")]
    public = _works(page, metadata, shared) if len(shared) < len(citations) else None
    style_file = metadata.csl or TEMPLATES / "page" / "author-date.csl"
    shown = _shown(page, style_file)
    style = read_style(read_text(style_file, shown, MAX_SOURCE_BYTES), shown, page.language.code)
    try:
        citer = _citer(style, works, public)
        texts = [citer.citation(c.cites(style), is_narrative=c.is_narrative) for c in citations]
        entries = {key: text for key, text in citer.entries().items() if text}
    except (AttributeError, KeyError, RecursionError, ValueError) as error:
        if not metadata.csl:
            raise
        raise InputError(
            f"{shown}: this style is not valid CSL ({type(error).__name__}: {error}). "
            "Choose another, or leave `csl` out."
        ) from None
    return _Wording(works, texts, entries, _numbers_works(style))


def _numbers_works(style: Style) -> bool:
    shown = (*style.root.iter("text"), *style.root.iter("number"))
    return any(element.get("variable") == "citation-number" for element in shown)


def bibliography_of(page: Page) -> "Bibliography":
    """Read the files that a page's front matter names as its bibliography."""
    # Only a page that cites pays for loading the BibTeX libraries.
    from report.prose.citations.read.bibliography import MAX_BYTES, File, read_bibliography

    names = {path: _shown(page, path) for path in page.source.metadata.bibliography}
    files = (File(name, read_text(path, name, MAX_BYTES)) for path, name in names.items())
    return read_bibliography(tuple(files))


def no_bibliography_for(key: str) -> str:
    """Return the message for a citation on a page that names no bibliography."""
    cause = f"[@{key}] is a citation, but there is no bibliography."
    return f"{cause} {_NAME_A_FILE}, or write \\@ for a plain @."


def no_entry_for(key: str, known: Iterable[str]) -> str:
    """Return the message for a citation whose key the bibliography lacks."""
    return f"{unknown(_ENTRY, key, known)} For a plain @, write \\@."


def _citer(style: Style, works: Sequence[Work], public: Sequence[Work] | None) -> Citer:
    """Return a citer that lists the students' works first, so that they keep their numbers.

    `public` are the students' works, or None in an edition that cites nothing in a solution.
    """
    if public is None:
        return Citer(style, works)
    first = [work.key for work in public]
    by_key = {work.key: work for work in works}
    order = None if style.bibliography is None else style.bibliography.find("sort/key")
    if style.bibliography is None or order is None or order.get("variable") == "citation-number":
        return Citer(style, [by_key[key] for key in dict.fromkeys([*first, *by_key])])
    keys = dict.fromkeys([*Citer(style, public).entries(), *Citer(style, works).entries()])
    unsorted = deepcopy(style.bibliography)
    unsorted[:] = [element for element in unsorted if element.tag != "sort"]
    return Citer(replace(style, bibliography=unsorted), [by_key[key] for key in keys])


def _without_bibliography(page: Page, citations: Sequence[Citation]) -> InputError:
    lines = [f"{each.place}: {no_bibliography_for(each.keys[0])}" for each in citations]
    lines = lines or [f"{page.start}: there is a `nocite`, but no bibliography. {_NAME_A_FILE}."]
    return InputError("\n".join(lines))


def _works(page: Page, metadata: Metadata, citations: Sequence[Citation]) -> list[Work]:
    """Return the works to list: those that are cited, in that order, and then `nocite`'s."""
    bibliography = bibliography_of(page)
    known = bibliography.entries
    keys, mistakes = [], []
    for citation in citations:
        for key in citation.keys:
            keys.append(key)
            if key not in known:
                mistakes.append((citation.place, no_entry_for(key, known)))
    for word in re.findall(r"[^\s,;\[\]]+", metadata.nocite):
        if word == "@*":
            keys += bibliography.all_keys()
        elif not (found := KEY.fullmatch(word)):
            remedy = "Write '@one, @two', or '@*' for all."
            mistakes.append(
                (page.start, f"in `nocite`, {quoted(word)} is not a citation. {remedy}")
            )
        elif (key := found["key"].strip("{}")) in known:
            keys.append(key)
        else:
            mistakes.append((page.start, f"in `nocite`, {unknown(_ENTRY, key, known)}"))
    page.refuse_all(mistakes)

    works, faults = [], []
    for key in dict.fromkeys(keys):
        try:
            works.append(bibliography.work(key, page.language.code, as_typed=not metadata.csl))
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    return works


def _shown(page: Page, path: Path) -> str:
    return os.path.normpath(page.folder.shown(shown_path(path, page.folder.path)))


def _place_list(page: Page, entries: Markup) -> None:
    """Put the list in the block `#refs`, or else last, under a heading."""
    tokens, place = page.tokens, page.lines[-1].place
    block = html_token(Markup('<div class="references">\n{}</div>\n').format(entries), place)
    for index, token in enumerate(tokens):
        if token.type == "div_open":
            tokens[index] = block
            return
    end = next((n for n, t in enumerate(tokens) if t.type == "footnote_block_open"), len(tokens))
    if _ends_with_heading_for_list(page, tokens[:end]):
        tokens.insert(end, block)
        return
    heading = heading_tokens(2, page.language.pick(tr="Kaynakça", en="References"), place)
    heading[1].meta["attributes"] = Attributes("-references", ("unnumbered",))
    tokens[end:end] = [*heading, block]


def _ends_with_heading_for_list(page: Page, tokens: Sequence[Token]) -> bool:
    """Tell whether the author left the last heading empty, and not we by withholding its text."""
    if tokens[-1].type != "heading_close":
        return False
    is_named_for_list = bool(_LIST_HEADING.fullmatch(plain_text(tokens[-2])))
    return is_named_for_list or not page.env.get("ends_with_withheld")
