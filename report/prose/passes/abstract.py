"""The front matter's abstract, which stands below the title."""

import re
from dataclasses import replace

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.jinja.generated import markdown_without_values
from report.prose.page import Line, Page
from report.prose.passes.html.elements import read_html
from report.prose.passes.layout import centre_paragraphs
from report.prose.passes.parsing import parse_markdown
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.tokens import ATTRIBUTES, descendants, html_token

# Blocks and footnotes have been pruned and gathered by now, so none can be added.
_PLAIN_BLOCKS = re.compile(r"inline|(?:paragraph|\w+_list|list_item|blockquote)_(?:open|close)")
_CLASS_OR_FENCE = re.compile(rf"(?=\{{\s*[.#]){ATTRIBUTES}|::: *[{{\w]|\[!\w+\]")


def abstract_tokens(page: Page) -> list[Token]:
    """Return the abstract under its label, or nothing if there is none."""
    text = markdown_without_values(page, page.source.metadata.abstract, "the abstract")
    if not text.strip():
        return []
    lines = [Line(page.title_place, line) for line in text.split("\n")]
    abstract = replace(page, lines=lines, tokens=[], env={})
    parse_markdown(abstract)
    read_html(abstract)
    _require_plain(abstract, text)
    centre_paragraphs(abstract)
    for token in abstract.tokens:
        token.meta["boxes"] = ()

    opening = Markup('<div class="abstract">\n<p class="box-title">{}</p>\n')
    label = page.language.pick(tr="Özet", en="Abstract")
    return [
        html_token(opening.format(label), page.title_place),
        *abstract.tokens,
        html_token("</div>\n", page.title_place),
    ]


def _require_plain(abstract: Page, text: str) -> None:
    abstract.refuse_all((abstract.title_place, t.content) for t in abstract.descendants("mistake"))
    tokens = list(descendants(abstract.tokens))
    has_notes = any(token.type.startswith("footnote") for token in tokens)
    hides = any(may_hide(t.meta["attributes"]) for t in tokens if "attributes" in t.meta)
    is_plain = all(_PLAIN_BLOCKS.fullmatch(token.type) for token in abstract.tokens)
    if has_notes or hides or not is_plain or _CLASS_OR_FENCE.search(text):
        raise abstract.mistake(
            abstract.title_place,
            "the abstract may hold paragraphs and lists, but no heading, table, footnote, "
            "box, {.class} or hidden tag. Move that below the front matter.",
        )
