"""Unknown citation keys, cross-references and images, found before any cell has run.

The passes find the same again, and more. This check sees only the prose that no tag can take
away, and passes over whatever code may yet provide, so it never stops a sound build.
"""

from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath
from urllib.parse import unquote

from markdown_it.token import Token

from report.prose.checks.coverage import Finding
from report.prose.checks.foresight import Foresight
from report.prose.checks.sure_prose import UNKNOWN, sure_prose
from report.prose.citations.write import bibliography_of, no_bibliography_for, no_entry_for
from report.prose.labels import ANY_TARGET, can_refer_to
from report.prose.page import Page, unknown
from report.prose.passes.images import ADDRESS, is_missing_on_site
from report.prose.read.segments import Cell, flattened
from report.render.pixels import MAX_IMAGE_BYTES
from report.support.errors import refusal
from report.support.places import Place


def require_known_targets(pages: Sequence[Page]) -> None:
    """Stop with each citation, cross-reference and image that is sure to lead nowhere.

    The pages have their segments, and nothing else yet. Without cells there is no wait to spare.
    """
    if has_cells(pages) and (found := _unknown_targets(pages)):
        raise refusal(found)


def has_cells(pages: Sequence[Page]) -> bool:
    return any(isinstance(s, Cell) for page in pages for s in flattened(page.segments))


def unknown_targets(
    pages: Sequence[Page], nowhere: Collection[str] = (), elsewhere: Collection[str] = ()
) -> list[str]:
    """Return a message for each mistake.

    In a course, a name is unknown only if it is `nowhere`. Those `elsewhere` may be suggested.
    """
    return [f"{place}: {message}" for place, message in _unknown_targets(pages, nowhere, elsewhere)]


def _unknown_targets(
    pages: Sequence[Page], nowhere: Collection[str] = (), elsewhere: Collection[str] = ()
) -> list[Finding]:
    findings = []
    for page in pages:
        foresight, words = Foresight(page, pages), sure_prose(page)
        found = {
            *_unknown_citations(page, words, foresight),
            *_missing_images(page, words, foresight),
        }
        for place, name in named(words, "reference"):
            if name in nowhere or not (foresight.may_be_labelled(name) or can_refer_to(page, name)):
                known = {*foresight.names, *elsewhere, *page.folder.surroundings.names}
                prefix = name.partition("-")[0] + "-"
                kin = sorted(other for other in known if other.startswith(prefix))
                found.add((place, unknown(ANY_TARGET, name, kin)))
        findings += sorted(found)
    return findings


def named(words: Sequence[Token], kind: str) -> Iterator[tuple[Place, str]]:
    """Yield what the tokens of a kind name, unless a value is part of the name."""
    for word in (word for word in words if word.type == kind):
        name = str(word.meta.get("key") or word.attrs.get("src", word.content))
        if UNKNOWN not in name:
            yield word.meta["place"], name


def _unknown_citations(
    page: Page, words: Sequence[Token], foresight: Foresight
) -> Iterator[Finding]:
    cited, paths = list(named(words, "cite_key")), page.source.metadata.bibliography
    if not cited or any(foresight.may_be_written(path) for path in paths):
        return
    if not paths:
        yield from ((place, no_bibliography_for(key)) for place, key in cited)
        return
    known = bibliography_of(page).entries
    yield from ((place, no_entry_for(key, known)) for place, key in cited if key not in known)


def _missing_images(page: Page, words: Sequence[Token], foresight: Foresight) -> Iterator[Finding]:
    for place, address in named(words, "image"):
        name = unquote(address)
        if ADDRESS.match(name) or foresight.may_be_written(PurePath(name)):
            continue
        if is_missing_on_site(page, address):
            continue
        try:
            page.folder.own_file(name, MAX_IMAGE_BYTES)
        except (ValueError, OSError) as error:
            yield place, str(error)
