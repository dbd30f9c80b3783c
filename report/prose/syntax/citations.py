"""`[@key]` and `@key`: citations and their list, and cross-references, which look the same."""

import os
import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from report.handout.folder import MAX_SOURCE_BYTES
from report.prose.page import Page, unknown
from report.prose.passes.labels import PREFIXES, anchor
from report.prose.syntax.tokens import Attributes, heading_tokens, html_token
from report.support.errors import InputError
from report.support.reading import read_text
from report.support.resources import TEMPLATES

_KEY = r"(-?)@(\w(?:\w|[:.#$%&+?<>~/-](?=\w))*)"
_BARE = re.compile(_KEY)
_BRACKETED = re.compile(r"\[([^\[\]]*@[^\[\]]*)\](?![(\[{])")
_ITEM = re.compile(rf"\s*((?:[^@]*?\s)??){_KEY}(.*)", re.DOTALL)
_LATER_KEY = re.compile(r"(?<![\w/\\])-?@\w")
# With no bibliography to ask, a year is what tells a key from a user's name.
_DATED_KEY = re.compile(r"[^\W\d].*(?<!\d)(?:1[5-9]|20)\d\d(?!\d).*")
_LOCATOR = re.compile(r" \[([^\[\]@^]+)\](?![(\[{])")
_NAME = re.compile(rf"(?:{'|'.join(PREFIXES)})-[\w-]*\w", re.IGNORECASE)


class _Cite(NamedTuple):
    before: str
    dash: str
    key: str
    after: str


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("link", "citation", _citation)


def _citation(state: StateInline, silent: bool) -> bool:
    src, start = state.src, state.pos
    if silent or src[start] not in "[@":
        return False
    if group := _BRACKETED.match(src, start, state.posMax):
        if not (cites := _cites(group[1])):
            return False
        if all(_NAME.fullmatch(cite.key) for cite in cites):
            for index, cite in enumerate(cites):
                state.pending += ", " * bool(index)
                _push_reference(state, cite)
                state.pending += cite.after
        elif state.env.get("has_bibliography"):
            state.push("citation", "", 0).meta |= {
                "cites": cites,
                "mode": "year" * bool(cites[0].dash),
            }
        else:
            state.push("uncited", "", 0).hidden = True
            return False
        state.pos = group.end()
        return True
    bare = _BARE.match(src, start, state.posMax)
    if not bare or re.search(r"[\w/]", src[start - 1 : start]):
        return False
    if name := _NAME.match(bare[2]):
        _push_reference(state, _Cite("", "", name[0], ""))
        state.pos = start + 1 + name.end()
        return True
    if state.linkLevel:
        return False
    if not state.env.get("has_bibliography"):
        if _DATED_KEY.fullmatch(bare[2]):
            state.push("uncited", "", 0).hidden = True
        return False
    locator = _LOCATOR.match(src, bare.end(), state.posMax)
    cite = _Cite("", "", bare[2], f", {locator[1]}" if locator else "")
    state.push("citation", "", 0).meta |= {"cites": [cite], "mode": "author"}
    state.pos = (locator or bare).end()
    return True


def _cites(group: str) -> list[_Cite]:
    """Empty if the brackets hold a sentence, whose keys are then read one by one."""
    cites, waiting = [], group.split(";")[::-1]
    while waiting:
        if not (item := _ITEM.fullmatch(waiting.pop())):
            return []
        cite = _Cite(*item.groups())
        if later := _LATER_KEY.search(cite.after):  # a comma or a space in a semicolon's place
            between = cite.after[: later.start()].rstrip()
            if between and not between.endswith(","):
                return []
            waiting.append(cite.after[later.start() :])
            cite = cite._replace(after=between.removesuffix(","))
        cites.append(cite)
    return cites


def _push_reference(state: StateInline, cite: _Cite) -> None:
    token = state.push("reference", "", 0)
    token.content = cite.key[0].lower() + cite.key[1:]
    own_word = cite.before.replace("{", "{{").replace("}", "}}")
    token.info = f"{own_word}{{number}}" if cite.dash or own_word else "{label}"


def write_citations(page: Page) -> None:
    for _, line in list(page.walk("uncited"))[:1]:
        page.warn(line, "this looks like a citation, but the front matter names no `bibliography`.")
    citations, metadata = list(page.walk("citation")), page.source.metadata
    if not metadata or not citations:
        return
    from report.prose.citations.bibliography import csl_item, read_entries
    from report.prose.citations.citeproc import Citer

    shown = {
        path: os.path.normpath(page.folder.shown(os.path.relpath(path, page.folder.path)))
        for path in (*metadata.bibliography, *filter(None, [metadata.csl]))
    }
    entries = read_entries(metadata.bibliography, shown)
    cited = [(cite.key, line) for token, line in citations for cite in token.meta["cites"]]
    page.refuse_all(
        (line, unknown("entry in the bibliography", key, entries) + " For a plain @, write \\@.")
        for key, line in cited
        if key not in entries
    )
    page.uses.extend((f"the citation @{key}", line) for key, line in cited)
    path = metadata.csl or TEMPLATES / "page" / "author-date.csl"
    style = read_text(path, shown.get(path, ""), MAX_SOURCE_BYTES)
    items = {key: csl_item(key, entries) for key in dict(cited)}
    anchors = {key: anchor(page, f"ref-{key}") for key in items}
    try:
        citer = Citer(style, items, page.language.code)
        for token, _ in citations:
            cites = [(cite.key, cite.before, cite.after) for cite in token.meta["cites"]]
            html = citer.cite(cites, token.meta["mode"], anchors)
            token.type, token.content, token.meta["text"] = (
                "html_inline",
                str(html),
                html.striptags(),
            )
        listed = citer.entries()
    except Exception as error:
        if not metadata.csl:
            raise
        cause = f"{type(error).__name__}: {error}"
        raise InputError(
            f"{shown[path]}: this style cannot be used ({cause}). Leave `csl` out."
        ) from None
    entry = Markup('<p class="reference" id="{}">{}</p>\n')
    _place_list(
        page, Markup("").join(entry.format(anchors[key], text) for key, text in listed.items())
    )


def _place_list(page: Page, entries: Markup) -> None:
    """In the block `#refs`; or else last, under the author's own heading if one waits there."""
    tokens, line = page.tokens, page.lines[-1].number
    block = html_token(Markup('<div class="references">\n{}</div>\n').format(entries), line)
    for index, token in enumerate(tokens):
        if token.type == "div_open":
            tokens[index] = block
            return
    end = next((n for n, t in enumerate(tokens) if t.type == "footnote_block_open"), len(tokens))
    heading = heading_tokens(2, page.language.pick(tr="Kaynakça", en="References"), line)
    heading[1].meta["attributes"] = Attributes("-references", ("unnumbered",))
    tokens[end:end] = [block] if tokens[end - 1].type == "heading_close" else [*heading, block]
