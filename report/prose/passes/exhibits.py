"""Numbered tables, figures and listings.

Among the tokens, an exhibit is a caption that knows it, any tokens of its body and `exhibit_close`.
"""

from collections import Counter
from dataclasses import replace
from functools import partial

from markdown_it.token import Token
from markupsafe import Markup

from report.handout.frames import FrameTable, frame_table, is_pandas
from report.handout.model import Table, table_text
from report.prose.cells.outputs import Html, Picture, Text
from report.prose.labels import add_label, anchor, label_at, name_label, panel_letter, part_label
from report.prose.page import Page, unknown
from report.prose.passes.images import embedded_image, image_uri
from report.prose.passes.output_formulas import heading_html, with_drawn_formulas
from report.prose.passes.picture_rows import are_pictures, side_by_side
from report.prose.slots import ALT_MARK, Exhibit
from report.prose.syntax.tokens import html_token, plain_text
from report.prose.table_numbers import table_numbers
from report.render.code import code_html, listing_html
from report.render.edition import Drawing, FigureInset
from report.render.html import render_template
from report.render.tables import table_html
from report.support.places import Place
from report.support.text import visible


def read_exhibits(page: Page) -> None:
    """Give each caption that a tag or a cell made its exhibit."""
    for caption, _ in page.walk("inline"):
        exhibit = page.slots[caption.meta["slot"]] if "slot" in caption.meta else None
        if not isinstance(exhibit, Exhibit):
            continue
        if exhibit.kind == "listing" and isinstance(page.handout.listings.get(exhibit.name), str):
            exhibit = replace(exhibit, kind="output")
        caption.meta["exhibit"] = exhibit


def number_exhibits(page: Page) -> None:
    """Number each exhibit that has a name, or letter it if it is a part of another."""
    opened: list[Token] = []  # the captions of the exhibits around a token
    parts = Counter[str]()
    for token in page.tokens:
        if token.type == "exhibit_close":
            opened.pop()
        if not (exhibit := token.meta.get("exhibit")):
            continue
        place = token.meta["place"]
        if exhibit.name:
            page.uses.append((f'the {exhibit.kind} "{exhibit.name}"', place))
            if whole := _whole_of(token, opened):
                name_label(page, exhibit.name, part_label(page.labels[whole], parts[whole]), place)
                token.meta["letter"] = panel_letter(parts[whole])
                parts[whole] += 1
            else:
                add_label(page, exhibit.kind, exhibit.name, token)
        opened.append(token)


def _whole_of(caption: Token, around: list[Token]) -> str:
    """Return the name of the exhibit of which this one is a part, or an empty string."""
    if not around:
        return ""
    part, whole = caption.meta["exhibit"], around[-1].meta["exhibit"]
    # A solution's exhibits count apart, so that the key's other letters are the students'.
    if ("solution" in caption.meta["boxes"]) != ("solution" in around[-1].meta["boxes"]):
        return ""
    may_hold = part.kind == whole.kind or {part.kind, whole.kind} == {"figure", "table"}
    return str(whole.name) if may_hold else ""


def place_exhibit(page: Page, tokens: list[Token]) -> Token:
    """Return an exhibit as HTML, once all that it holds is finished."""
    caption, *inner = tokens
    exhibit, place, alt = caption.meta["exhibit"], caption.meta["place"], _take_alt(caption)
    page = page.at(place)
    kind = "listing" if exhibit.kind == "output" else exhibit.kind
    parts = (
        [_own_part(page, kind, exhibit.name, alt, place)]
        if exhibit.parts is None
        else exhibit.parts
    )
    with page.running(place):
        body = "\n".join(_part_html(page, exhibit.name, part, alt, place) for part in parts)
    html = render_template(
        "exhibit.html",
        kind=kind,
        id=anchor(page, exhibit.name) if exhibit.name else "",
        label=label_at(page, exhibit.name, place) if exhibit.name in page.labels else None,
        letter=caption.meta.get("letter", ""),
        caption=Markup(page.html([caption]).strip()),
        body=Markup(body + side_by_side(page, inner, caption.meta.get("layout", {}))),
    )
    token = html_token(html, place)
    token.meta["is_picture"] = kind == "figure" and not parts and are_pictures(inner)
    return token


def _take_alt(caption: Token) -> str:
    children = caption.children or []
    for index, child in enumerate(children):
        before, mark, after = child.content.partition(ALT_MARK)
        if mark:
            caption.children = [*children[:index], child.copy(content=before.rstrip())]
            alt = caption.copy(children=[child.copy(content=after), *children[index + 1 :]])
            return plain_text(alt) or plain_text(caption)
    return plain_text(caption)


def _own_part(page: Page, kind: str, name: str, alt: str, place: Place) -> Table | str:
    known = getattr(page.handout, f"{kind}s")
    if name not in known:
        raise page.mistake(place, unknown(f"{kind} in the handout's code", name, known))
    if not alt:
        raise page.mistake(place, f"the {kind} needs a caption before its end tag.")
    source = known[name]
    with page.running(place):
        if kind == "listing":
            return listing_html(source)
        if kind == "table":
            if name not in page.own_tables:
                page.own_tables[name] = source(page.language) if callable(source) else source
            table = page.own_tables[name]
            if is_pandas(table, "DataFrame"):
                return frame_table(table, page.language)
            if isinstance(table, Table):
                return table
            raise ValueError(f"a table must be a Table or a DataFrame, not {type(table).__name__}")
        if callable(source):
            return page.edition.mark(FigureInset(name, alt, place, language=page.language.code))
        if isinstance(source, str):
            return Markup('<img src="{}" alt="{}">').format(image_uri(page, source, place), alt)
        raise ValueError("a figure must be a function that draws it, or a file's name")


def _part_html(
    page: Page,
    name: str,
    part: Table | Drawing | Picture | Html | Text | str,
    alt: str,
    place: Place,
) -> str:
    if isinstance(part, Text):
        return code_html(part.text, "")
    if isinstance(part, Picture):
        alt = alt or page.language.pick(tr="Kodun gösterdiği resim", en="An image from the code")
        uri = embedded_image(page, part.name, part.data, place)
        return Markup('<img src="{}" alt="{}" style="{}">').format(uri, alt, part.style)
    if isinstance(part, Drawing):
        alt = alt or page.language.pick(tr="Kodun çizdiği grafik", en="A plot drawn by the code")
        return page.edition.mark(FigureInset(name, alt, place, part))
    if isinstance(part, Html):
        return with_drawn_formulas(page, part.html)
    if not isinstance(part, Table):
        return part
    caption_id = f"{anchor(page, name)}--caption" if name else ""
    heading = partial(heading_html, page) if isinstance(part, FrameTable) else visible
    html, fit = table_html(part, page.language, caption_id, heading)
    if fit.warning:
        page.warn(place, fit.warning)
    rows, _ = table_text(part, page.language)
    key = name or f"unnamed table {len(page.table_numbers)}"
    page.table_numbers[key] = table_numbers(rows[1:], place)
    return html
