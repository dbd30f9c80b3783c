"""Tags that a sentence may only speak of, and that would vanish from it if they were read.

The <p> tag begins a paragraph. git commit -m <summary>. The <head>bank</head> was closed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from report.prose.syntax.html.tags import CELLS, INLINES, ITEMS, LISTS, HtmlTag, paired_tags

_ATTRIBUTE = re.compile(r"[\w-]{2}\s*=|\bhidden\b")
_AFTER_WORD = re.compile(r"(?:[^\W_]|[,:]) \Z")
_INSIDE_WORD = re.compile(r"[^\W_]\Z")
_AFTER_ANYTHING = re.compile(r"[^\s>]>? \Z")
_SENTENCE_GOES_ON = re.compile(r" [a-zçğıöşü]|[,.;:)'’]")
_NAMED = re.compile(r" (?:tags?\b|etiket)")
_NO_WORDS = re.compile(r"(?:<[^<>]*>|[^\w\0<&\n])*+(?:\n|\Z)")
_CONTAINERS = {**dict.fromkeys(ITEMS, LISTS), **dict.fromkeys((*CELLS, "tr"), ("table",))}


def mentioned_tags(
    matches: Sequence[re.Match[str]], tags: Sequence[HtmlTag]
) -> Iterator[re.Match[str]]:
    """Yield each tag that stands where a word would. `tags` has what each match says."""
    closings = paired_tags(tags)
    paired = {*closings, *closings.values()}
    opened = Counter[str]()
    for index, (match, tag) in enumerate(zip(matches, tags, strict=True)):
        if index in paired:
            opened[tag.name] += -1 if tag.is_closing else 1
        is_in_place = any(opened[name] for name in _CONTAINERS.get(tag.name, ()))
        if is_in_place or _ATTRIBUTE.search(match["attributes"]):
            continue
        if _is_word(match, tag, index in paired) and not _is_typed_twice(matches, index):
            yield match


def mention_message(match: re.Match[str]) -> str:
    return (
        f"{match[0]} may be HTML here, or a word of the sentence. To show it, put it in backticks "
        "or write \\< for its first sign. As HTML, give it its other tag or a line of its own."
    )


def _is_word(match: re.Match[str], tag: HtmlTag, is_paired: bool) -> bool:
    prose, start, end = match.string, match.start(), match.end()
    before = prose[max(start - 3, 0) : start]
    if is_paired or tag.name == "title":  # a sentence would lose all that these two hold
        is_unseen = tag.name in ("head", "title") and not tag.is_closing
        return is_unseen and bool(_AFTER_WORD.search(before))
    if tag.is_empty:
        return bool(_NAMED.match(prose, end))
    if match["attributes"]:  # x<span and y>3, or <table name>
        return bool(before.rpartition("\n")[2].strip())
    if _AFTER_WORD.search(before) and _SENTENCE_GOES_ON.match(prose, end):
        return True
    if tag.is_closing or tag.name not in INLINES - {"center", "font"} | {"summary"}:
        return False
    if _INSIDE_WORD.search(before):  # a<b>c, where <sub> has a message of its own
        return len(tag.name) == 1 and prose[end : end + 1].isalnum()
    return bool(_AFTER_ANYTHING.search(before) and _NO_WORDS.match(prose, end, end + 200))


def _is_typed_twice(matches: Sequence[re.Match[str]], index: int) -> bool:
    """Whether a tag is one of two on a line, of which the second lacks its slash: <b>Note<b>."""
    pairs = (matches[max(index - 1, 0) : index + 1], matches[index : index + 2])
    return any(
        first[0] == second[0] and "\n" not in first.string[first.end() : second.start()]
        for first, second in (pair for pair in pairs if len(pair) == 2)
    )
