"""The strings of the cells, as a page's prose prints them."""

import ast
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from report.language.numbers import Printed
from report.prose.cells.translation.translator import Translator
from report.support.places import Place


class ProseRewording:
    """The `Rewording` of the page that a translator works for."""

    def __init__(self, translator: Translator) -> None:
        self._translator, self._page = translator, translator.page
        # By it a sheet's fingerprint is the same in each language.
        self._printed: dict[str, str] = self._page.env.setdefault("source_words", {})
        self._sources = _sources_by_translation(translator)

    def applies_at(self, place: Place) -> bool:
        page = self._page
        return place.file == page.edition.file or page.language_at(place) == page.language

    def source_of(self, key: str) -> str:
        return self._sources.get(key, key)

    def printed(self, value: Any, place: Place, is_listed: bool) -> Any:
        if isinstance(value, Markup | Printed):
            return value
        if isinstance(value, str):
            other = self._translator.wording.text(value)  # which counts as shown in any case
            if other == value or not self.applies_at(place):
                return value
            self._printed[other] = value
            return other
        if is_listed and isinstance(value, Iterable):
            return [self.printed(item, place, False) for item in value]
        return value

    def rewritten(self, tree: ast.AST, names: dict[str, Any]) -> ast.AST:
        return self._translator.rewritten(tree, names)


def _sources_by_translation(translator: Translator) -> dict[str, str]:
    """Return the keys that the prose may write in translation, each with the one that ran.

    A string that the other language's file has too means itself.
    """
    page, sources = translator.page, {}
    names = (name for name in page.folder.files().values() if name != page.source.name)
    other_text = "".join(page.folder.source(name).text for name in names)
    # Data comes last, and so wins over a label with the same translation.
    for literal in sorted(translator.literals, key=lambda literal: not literal.is_label):
        source, target = literal.wordings
        is_own = literal.pair.differs and literal.is_plain
        if is_own and f'"{target}"' not in other_text and f"'{target}'" not in other_text:
            sources[target] = source
    return sources
