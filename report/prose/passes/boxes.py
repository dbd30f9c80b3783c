"""`::: {…}` blocks: callouts, theorems and their kin, exercises and solutions."""

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.labels import add_label, anchor, label_at
from report.prose.page import Page
from report.prose.slots import Exhibit
from report.prose.syntax.divs import CALLOUTS, NUMBERED, is_tabset, kind_of, paired_divs
from report.prose.syntax.kinds import KINDS
from report.prose.syntax.tokens import FINAL_ATTRIBUTES, html_token, plain_text
from report.render.edition import SolutionInset

UNNAMED_BOX = "a box of the kind"


def open_boxes(page: Page) -> None:
    """Make each block a box or an exhibit, or else leave only its content."""
    tokens = page.tokens
    dropped: set[int] = set()
    for start, end in paired_divs(tokens).pairs:
        given = tokens[start].meta["attributes"]
        kind = kind_of(given)
        if is_tabset(given):  # a tab's title is a heading, but begins no section
            for token in tokens[start:end]:
                token.meta["is_in_tabs"] = True
        if kind in ("figure", "table", "listing"):
            dropped.update(_open_exhibit(tokens, start, end, Exhibit(kind, given.name, ())))
        elif kind:
            dropped.update(_open_box(tokens, start, end, kind))
        elif given.name == "refs":  # its opening stays, for the list of references to replace
            dropped.update((start + 1, end))
        else:
            dropped.update((start, start + 1, end))
    tokens[:] = [token for index, token in enumerate(tokens) if index not in dropped]


def _open_exhibit(tokens: list[Token], start: int, end: int, exhibit: Exhibit) -> list[int]:
    """Take the block's last paragraph for its caption. Return the tokens that are used up."""
    caption = tokens[start + 1]
    caption.meta["exhibit"], tokens[end].type = exhibit, "exhibit_close"
    caption.meta["layout"] = tokens[start].meta["attributes"].keys
    last_words = tokens[end - 2].children if tokens[end - 1].type == "paragraph_close" else None
    if not last_words or any(word.type == "image" for word in last_words):
        return [start]
    caption.children = list(last_words)
    return [start, *range(end - 3, end)]


def _open_box(tokens: list[Token], start: int, end: int, kind: str) -> list[int]:
    """Take a first heading for the title, if there is none. Return the tokens that are used up."""
    opening, title, first = tokens[start : start + 3]
    opening.type, opening.meta["kind"], tokens[end].type = "box_open", kind, "box_close"
    if first.type != "heading_open" or title.children:
        return []
    title.children, title.content = tokens[start + 3].children, tokens[start + 3].content
    if title.children and (last := title.children[-1]).type == "text":
        last.content = FINAL_ATTRIBUTES.sub("", last.content)
    return list(range(start + 2, start + 5))


def note_enclosing_boxes(page: Page) -> None:
    """Tell each token the kinds of the boxes that it lies in."""
    boxes: list[str] = []
    for token in page.tokens:
        if token.type in ("box_close", "exhibit_close") or "closes_medium" in token.meta:
            boxes.pop()
        # A footnote has left the solution that uses it, but is still a part of it.
        is_moved = token.meta.get("is_withheld") and "solution" not in boxes
        is_edge = token.type in ("box_open", "box_close")
        token.meta["boxes"] = ("solution", *boxes) if is_moved and not is_edge else tuple(boxes)
        if token.type == "box_open" or "exhibit" in token.meta:
            boxes.append(token.meta.get("kind", "exhibit"))
        elif "opens_medium" in token.meta:  # so that no section begins inside it
            boxes.append("medium")


def number_boxes(page: Page) -> None:
    for index, token in enumerate(page.tokens):
        if token.type == "box_open":
            kind, given = token.meta["kind"], token.meta["attributes"].name
            name = given or (f"{kind}-{index}" if kind in NUMBERED else "")
            place = token.meta["place"]
            label = page.language_at(place).show(KINDS[kind])
            if name:
                add_label(page, kind, name, token)
                label = label_at(page, name, place)
            what = f'the {kind} "{given}"' if given else f"{UNNAMED_BOX} {kind}"
            page.uses.append((what, place))
            token.meta |= {"name": name, "label": label}


def place_box(page: Page, tokens: list[Token]) -> Token:
    """Return a box as HTML, once all that it holds is finished."""
    opening, title, *body = tokens
    kind, name, label, place = (opening.meta[key] for key in ("kind", "name", "label", "place"))
    words, html = Markup(page.html([title]).strip()), Markup(page.html(body))
    identity = Markup(' id="{}"').format(anchor(page, name)) if name else ""
    if kind == "solution" and not page.edition.is_key:
        heading = f"{label} ({plain_text(title)})" if words else label
        if opening.meta.get("has_own_title"):
            heading = plain_text(title)
        exercise = opening.meta["exercise"]
        fold = SolutionInset(
            heading,
            exercise.meta["label"] if exercise else "",
            Markup("<div{}>{}</div>").format(identity, html),
            page.language_at(place).code,
        )
        return html_token(page.edition.mark(fold), place)
    if opening.meta.get("has_own_title"):
        label = words
    elif "details" in opening.meta and kind != "solution":
        label = words or page.language_at(place).pick(tr="Ayrıntılar", en="Details")
    elif words:
        form = "{}: {}" if kind in CALLOUTS else '{} <span class="box-name">({})</span>'
        label = Markup(form).format(label, words)
    box = Markup('<div class="box {}"{}>\n<p class="box-title">{}</p>\n{}</div>\n')
    if kind in CALLOUTS and opening.meta["attributes"].keys.get("collapse", "").lower() == "true":
        # WeasyPrint folds nothing, so paper has all of it.
        box = Markup(
            '<details class="box {}"{}>\n<summary class="box-title">{}</summary>\n{}</details>\n'
        )
        if opening.meta.get("details") == "open":
            identity += Markup(" open")
    classes = f"callout {kind}" if kind in CALLOUTS else kind
    if points := opening.meta.get("points"):
        classes += " scored"
        label = Markup('{} <span class="points">{}</span>').format(label, points)
    html += opening.meta.get("ending", "")
    return html_token(box.format(classes, identity, label, html), place)
