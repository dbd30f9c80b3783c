"""Wording citations and their list through citeproc-py, with what it lacks made up.

It gives no 1960a and 1960b, sorts Ç after Z, and does not escape a field. So styles come back as
noncharacters, and the text is escaped before they become tags.
"""

import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from string import ascii_lowercase
from types import SimpleNamespace
from typing import Any

from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle
from citeproc.source.json import CiteProcJSON
from markupsafe import Markup, escape

from report.language.letters import alphabetical

_TAGS = {"Italic": "i", "Oblique": "i", "Bold": "b", "Superscript": "sup", "Subscript": "sub"}
_STYLE_MARK = re.compile("\ufdda(/?[a-z]+)\ufdda")
_ITEM_MARK = re.compile("\ufddb([0-9]+)\ufddb(.*?)\ufddc")
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;)]")
_YEAR = re.compile(r"\b[0-9]{3,4}[a-z]?\b|n\.d\.|t\.y\.")
_FORMATTER = SimpleNamespace(
    preformat=str,
    **dict.fromkeys(("Light", "Underline", "SmallCaps"), str),
    **{
        name: partial("\ufdda{0}\ufdda{1}\ufdda/{0}\ufdda".format, tag)
        for name, tag in _TAGS.items()
    },
)


class Citer:
    """`items` are in the order in which they are first cited."""

    def __init__(self, style: str, items: Mapping[str, dict[str, Any]], language: str) -> None:
        locale = {"tr": "tr-TR", "en": "en-GB"}[language]
        self._style = CitationStylesStyle(io.BytesIO(style.encode()), locale, validate=False)
        self._items, self._language = items, language
        self._ids = {key: f"item{number}" for number, key in enumerate(items)}
        data = [
            _with_others(item, language) | {"id": self._ids[key]} for key, item in items.items()
        ]
        self._list = CitationStylesBibliography(self._style, CiteProcJSON(data), _FORMATTER)

        self.keys = list(items)
        sort = self._style.root.bibliography.find("{*}sort")
        if sort is not None and len(sort) and sort[0].get("variable") != "citation-number":
            self.keys.sort(key=self._sort_key)
        self._list.register(Citation([CitationItem(self._ids[key]) for key in self.keys]))
        self._letters: dict[str, str] = {}
        alike = defaultdict(list)
        for key in self.keys:
            alike[self._cited([(key, "", "")])].append(key)
        for keys in (keys for keys in alike.values() if len(keys) > 1):
            self._letters |= zip(keys, ascii_lowercase, strict=False)

    def cite(
        self, cites: Sequence[tuple[str, str, str]], mode: str, anchors: Mapping[str, str]
    ) -> Markup:
        """`cites` have a key, and text before and after. `mode` is `author`, `year` or empty."""

        def link(match: re.Match[str]) -> str:
            return Markup('<a href="#{}">{}</a>').format(
                anchors[cites[int(match[1])][0]], Markup(match[2])
            )

        text = self._cited(cites)
        if mode and (first := _ITEM_MARK.search(text)):
            year = _YEAR.search(first[2]) if first[2][:1].isalpha() else None
            author = first[2][: year.start()].rstrip(", ") if year else self._surnames(cites[0][0])
            if year:
                text = text[: first.start(2)] + text[first.start(2) + year.start() :]
            text = f"{author} {text}" if mode == "author" else text
        return Markup(_ITEM_MARK.sub(link, _html(text)))

    def entries(self) -> dict[str, Markup]:
        found = {}
        for key, item in zip(self.keys, self._list.items, strict=True):
            text = self._with_letter(
                key, "".join(map(str, self._style.render_bibliography([item])))
            )
            # A numbered style sets its number apart by layout.
            text = re.sub(r"^(\[[0-9]+\]|[0-9]+\.)(?=\S)", r"\1 ", text).replace("Içinde", "İçinde")
            pieces = zip(_ADDRESS.split(text), [*_ADDRESS.findall(text), ""], strict=True)
            link = Markup('<a href="{0}">{0}</a>')
            found[key] = Markup("").join(
                _html(t) + (link.format(a) if a else "") for t, a in pieces
            )
        return found

    def _cited(self, cites: Sequence[tuple[str, str, str]]) -> str:
        items = [
            CitationItem(self._ids[key], prefix=f"{before}\ufddb{n}\ufddb", suffix=f"\ufddc{after}")
            for n, (key, before, after) in enumerate(cites)
        ]
        self._list.register(citation := Citation(items))
        self._list._cites.clear()  # or a style would write "ibid." by the order of our calls

        def lettered(match: re.Match[str]) -> str:
            text = self._with_letter(cites[int(match[1])][0], match[2])
            return f"\ufddb{match[1]}\ufddb{text}\ufddc"

        return _ITEM_MARK.sub(lettered, str(self._list.cite(citation, None)))

    def _with_letter(self, key: str, text: str) -> str:
        year = self._year(key)
        pattern = rf"(?<![0-9]){year}(?![0-9])" if year else r"n\.d\.|t\.y\."
        return re.sub(pattern, rf"\g<0>{self._letters.get(key, '')}", text, count=1)

    def _year(self, key: str) -> int:
        return int(self._items[key].get("issued", {}).get("date-parts", [[0]])[0][0])

    def _sort_key(self, key: str) -> tuple[list[tuple[str, ...]], int, str]:
        item, order = self._items[key], partial(alphabetical, language=self._language)
        people = item.get("author") or item.get("editor") or [{"family": item.get("title", "")}]
        names = [
            tuple(order(name.get(part, "")) for part in ("family", "given")) for name in people
        ]
        return names, self._year(key), order(item.get("title", ""))

    def _surnames(self, key: str) -> str:
        item = self._items[key]
        names = [name.get("family", "") for name in item.get("author") or item.get("editor") or ()]
        joint, rest = (" ve ", " vd.") if self._language == "tr" else (" and ", " et al.")
        return names[0] + rest if len(names) > 2 or "others" in names else joint.join(names)


def _with_others(item: dict[str, Any], language: str) -> dict[str, Any]:
    """BibTeX's `and others` is no author."""
    others = {"literal": "diğerleri" if language == "tr" else "others"}
    roles = (role for role in ("author", "editor") if role in item)
    return item | {r: [others if n == {"family": "others"} else n for n in item[r]] for r in roles}


def _html(text: str) -> Markup:
    return Markup(_STYLE_MARK.sub(r"<\1>", str(escape(text))))
