"""`[see @a, p. 3; @b]` and `@a`: citations, and cross-references, which look the same.

A citation is the tokens from `citation_open` to `citation_close`. Each work in it stands between
`cite_open` and `cite_close`, as a `cite_key` with the author's own words on either side.
"""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from report.prose.syntax.kinds import PREFIXES

# A key with other signs in it stands in braces: @{a'b}.
KEY = re.compile(r"(?P<dash>-?)@(?P<key>\w(?:\w|[:.#$%&+?<>~/-](?=\w))*|\{[^\s{}]+\})")
_BRACKETED = re.compile(r"\[([^\[\]@]*@[^\[\]]*)\](?![({]|\[(?!-?@))")
_FIRST_KEY = re.compile(rf"(?<!\S){KEY.pattern}")
_LATER_KEY = re.compile(r"(?<![\w/\\])-?@\w")
_LOCATOR = re.compile(r"[ \n]\[([^\[\]@^]+)\](?![(\[{])")
_CROSS_REFERENCE = re.compile(rf"(?:{'|'.join(PREFIXES)})-[\w-]*\w", re.IGNORECASE)


class _Cite(NamedTuple):
    key: str
    omits_author: bool = False
    before: str = ""
    after: str = ""


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("link", "citation", _citation)


def _citation(state: StateInline, silent: bool) -> bool:
    if silent:
        return False
    if state.src[state.pos] == "[":
        return _bracketed(state)
    return state.src[state.pos] == "@" and _bare(state)


def _bracketed(state: StateInline) -> bool:
    group = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not group or not (cites := _cites(group[1])):
        return False
    if all(_CROSS_REFERENCE.fullmatch(cite.key) for cite in cites):
        for index, cite in enumerate(cites):
            if index:
                state.pending += ", "
            _push_reference(state, cite)
            _push_words(state, cite.after)
    else:
        _push_citation(state, cites, is_narrative=False)
    state.pos = group.end()
    return True


def _bare(state: StateInline) -> bool:
    start = state.pos
    found = KEY.match(state.src, start, state.posMax)
    if not found or re.search(r"[\w/]", state.src[start - 1 : start]):  # an address
        return False
    if name := _CROSS_REFERENCE.match(found["key"]):
        _push_reference(state, _Cite(name[0]))
        state.pos = start + 1 + name.end()
        return True
    if state.linkLevel or not state.env.get("has_bibliography"):  # a user's name
        return False
    locator = _LOCATOR.match(state.src, found.end(), state.posMax)
    cite = _Cite(found["key"].strip("{}"), after=f", {locator[1]}" if locator else "")
    _push_citation(state, [cite], is_narrative=True)
    state.pos = (locator or found).end()
    return True


def _cites(group: str) -> list[_Cite]:
    """Return the cites between brackets, or none if those hold a sentence with keys in it."""
    cites = []
    while group:
        if not (found := _FIRST_KEY.search(group)):
            return []
        before, after = group[: found.start()].lstrip(), group[found.end() :]
        if "@" in before or before.count("`") % 2:
            return []
        group = ""
        if later := _LATER_KEY.search(after):
            after, group = after[: later.start()], after[later.start() :]
            if ";" in after:
                after, _, next_before = after.rpartition(";")
                group = next_before + group
            elif after.strip() and not after.rstrip().endswith(","):
                return []  # only a comma or a space may stand in a semicolon's place
        key = found["key"].strip("{}")
        cites.append(_Cite(key, bool(found["dash"]), before, after.rstrip(",; \n")))
    return cites


def _push_citation(state: StateInline, cites: list[_Cite], *, is_narrative: bool) -> None:
    state.push("citation_open", "", 1).meta["is_narrative"] = is_narrative
    for cite in cites:
        state.push("cite_open", "", 1)
        _push_words(state, cite.before)
        key = state.push("cite_key", "", 0)
        key.content = f"@{cite.key}"
        key.meta |= {"key": cite.key, "omits_author": cite.omits_author}
        _push_words(state, cite.after)
        state.push("cite_close", "", -1)
    state.push("citation_close", "", -1)


def _push_words(state: StateInline, words: str) -> None:
    """Add the author's own words, which are Markdown."""
    for token in state.md.inline.parse(words, state.md, state.env, []):
        state.push(token.type, token.tag, token.nesting)
        state.tokens[-1] = token


def _push_reference(state: StateInline, cite: _Cite) -> None:
    token = state.push("reference", "", 0)
    token.content = cite.key[0].lower() + cite.key[1:]
    if cite.before or cite.omits_author:  # the author's own word, or none, in place of "Figure"
        token.info = cite.before.replace("{", "{{").replace("}", "}}") + "{number}"
    else:
        token.info = "{label}"
