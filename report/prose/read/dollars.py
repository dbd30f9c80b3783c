"""Where a formula between dollars begins and ends, and which dollars are only money.

$x^2$, $ x $ and $$ y $$ {#eq-name}, but not $5 and $6, or 35$ and 40$
"""

import re

from report.prose.read.embeds import gap_tag
from report.prose.read.maths import SAME_PARAGRAPH, formula_at
from report.prose.read.segments import Embed, Segment
from report.prose.read.spot import Spot
from report.prose.read.stand_ins import prose_of, shown_as, swapped
from report.prose.syntax.tokens import ATTRIBUTES, attributes_of

# Pandoc's rule: no space inside either dollar.
_INLINE = re.compile(
    r"\$(?![\s$])"
    r"(?P<tex>(?>\\text\{[^{}]*\}|\\.|<!--(?s:.*?)-->|(?!<!--)[^$\n`]|`\{python\}[^`\n]+`"
    rf"|{SAME_PARAGRAPH})++)"
    r"(?:(?<!\s)|(?<=\\ ))\$"
)
# A dollar that has a word or a command just after it opens a formula, and closes none.
_SPACED = re.compile(
    rf"\$(?P<tex>(?:\\.|(?!<!--)[^$\n`]|{SAME_PARAGRAPH}){{1,2000}}+)"
    r"(?:(?<!\s)\$(?![0-9])|\$(?![\w\\({]))"
)
_WORD = re.compile(r"(?<![^\W\d])(?!(?:sin|cos|tan|log|ln|exp|max|min|d[txy])\b)[^\W\d]{2}")
_TWO_WORDS = re.compile(r"(?<![\w{])[^\W\d_]{2,}[,.]?\s+-*[^\W\d_]{2}|\{\{")
_HTML = re.compile(r"</[A-Za-z]\w*>|<(?:br ?/?|t[dhr]|li)>")
_NO_FENCE = r"\n(?![ \t>]*(?:```|~~~|:::))"
_DISPLAY = re.compile(
    # Only dollars on a line of their own may have blank lines between them.
    rf"\$\$(?P<tex>[ \t]*(?=\n)(?:\\.|<!--(?s:.*?)-->|[^$\n]|\$(?!\$)|{_NO_FENCE})*+"
    rf"|(?:\\.|<!--(?s:.*?)-->|[^$\n]|\$(?!\$)|{SAME_PARAGRAPH}|\s+(?=\$\$))++)\$\$"
    rf"(?:[ \t]*\n?[ \t>]*(?=\{{\s*#eq-)(?P<attributes>{ATTRIBUTES}))?"
)
_LINE_START = re.compile(r"(?:[ \t>]|[-+*] |\(?\w{1,4}[.)] |\{%.*?%\}|<!--.*?-->|<[^<>]*>)*+")
_LINE_END = re.compile(
    r"[ \t.,;]*(?:\{%.*?%\}|</[^<>]*>|<br ?/?>|\\)*[ \t]*(?:$|<!--|\{#\s)", re.MULTILINE
)
_NUMBERING = re.compile(r"\\(?:label|tag)\b")
_AMOUNT_BEFORE = re.compile(r"(?:[0-9]|\}\})\Z")
# What may follow a number at once and still be mathematics: 2$\pi$, 10$^3$, 5$x$.
_FACTOR = re.compile(r"[\\^_{].*|[^\W\d][^\s]*(?<![0-9])|\([^\s]*\)", re.DOTALL)
_AMOUNT_AFTER = re.compile(r"[0-9]|\{\{|`\{python\}")
# A currency sign may be followed by these, but no formula begins so.
_NO_BEGINNING = re.compile(r"[,;)/].|[.:?]\s|\*[*\s]|['’][^\W\d]{2}", re.DOTALL)
_ADDRESS_BEFORE = re.compile(r"://[^\s<>()]*\Z")
_VARIABLE = re.compile(r"\$\{?[A-Z_]{3}")
_TEX_SIGN = re.compile(r"[\\=^_]")
_OPERATOR = re.compile(r"[+×] |x [0-9]")  # as in n $ + m $, and 5 $ x 3
# Haskell's f $ g $ x. A vowel may be a word, and an x between formulas multiplies.
_APPLICATION = re.compile(r"(?<![^\s(])[b-df-hj-np-tvwz] \$ [a-z] \$ [a-z]\b")
_COMMAND = re.compile(r"\\[A-Za-z]+")
# An empty formula that holds open a line, or the first cell of a table's header.
_BLANK = re.compile(r"(?P<formula>\$ +\$)[ \t]*(?:\|.*\n[ \t>|:]*-[ \t|:-]*)?$", re.MULTILINE)
# One letter, or a command: PATH=$1 is a shell's.
_OPEN_RELATION = re.compile(r"(?:[A-Za-z]|\\[A-Za-z]+)(?:[_^](?:\w|\{\w+\}))* ?(?:[=<>]|\\[a-z]+)")
_OBSERVABLE_VALUE = re.compile(r"\$\{([^{}$\\\n]+)\}(?![_^]| *\$(?!\{))")
_LONGEST_LEAD = 500


def read_dollars(spot: Spot) -> Segment | None:
    if spot.source.startswith("$$", spot.start):
        return _display(spot)
    if blank := _BLANK.match(spot.source, spot.start):
        lead = spot.source[max(spot.start - _LONGEST_LEAD, 0) : spot.start].rpartition("\n")[2]
        if lead.strip(" \t>") in ("", "|"):
            return formula_at(spot, blank.end("formula"), "{}", display=False)
    match = _INLINE.match(spot.source, spot.start)
    value = None if match else _OBSERVABLE_VALUE.match(spot.source, spot.start)
    if value and "```{ojs}" in spot.source:
        return Embed(spot.place, value[0], gap_tag("widget", "", value[1]))
    if not match:
        return _spaced(spot)
    if _is_money(spot, match) or _leaves_its_block(spot, match) or _HTML.search(match["tex"]):
        return None
    return formula_at(spot, match.end(), match["tex"], display=False)


def with_observables_marked(caption: list[Segment]) -> list[Segment]:
    """Return a caption with a gap for each `${value}`. Read alone, it shows no `{ojs}` cell."""
    values = _OBSERVABLE_VALUE.finditer(prose_of(caption))
    return swapped(caption, (shown_as(*v.span(), gap_tag("widget", "", v[1])) for v in values))


def _spaced(spot: Spot) -> Segment | None:
    """Read `$ x $`, which Pandoc does not, if it can only be TeX."""
    source, start = spot.source, spot.start
    match = _SPACED.match(source, start, spot.block_end)
    if not match or _HTML.search(match["tex"]):
        return None
    tex, before = match["tex"].strip(), source[max(start - 3, 0) : start]
    if before[-1:].isalnum() or _NO_BEGINNING.match(tex) or _VARIABLE.match(source, start):
        return None
    if not _COMMAND.search(tex):
        if _APPLICATION.match(source, max(start - 2, 0)):
            return None
        follows_amount = _AMOUNT_BEFORE.search(before.rstrip())
        is_price = tex[:1].isdigit() and _AMOUNT_AFTER.match(source[match.end() :][:12].lstrip())
        words = _TWO_WORDS if _TEX_SIGN.search(tex) else _WORD
        is_price = is_price or (_OPERATOR.match(tex) and not _TEX_SIGN.search(tex))
        if is_price or words.search(tex) or not re.search(r"[^\W_]", tex):
            return None
        # Between amounts, as in 5 $ + 10 $ = 15 $, a sign alone does not tell TeX.
        is_sum = tex[-1].isdigit() and (not tex[0].isalpha() or _OPERATOR.match(tex))
        if follows_amount and (is_sum or not _TEX_SIGN.search(tex)) and not tex.isalpha():
            return None
    return formula_at(spot, match.end(), match["tex"], display=False)


def _is_money(spot: Spot, match: re.Match[str]) -> bool:
    """Whether the dollars are currency signs, or a shell's, R's or a web address's."""
    source, start, end, tex = spot.source, spot.start, match.end(), match["tex"]
    before = source[max(start - _LONGEST_LEAD, 0) : start]
    if _AMOUNT_AFTER.match(source, end):  # Pandoc's rule too, but $\pm$3 and $n=$3 are TeX
        return not (_COMMAND.fullmatch(tex) or _OPEN_RELATION.fullmatch(tex))
    if _AMOUNT_BEFORE.search(before[-2:]):
        return not _FACTOR.fullmatch(tex)
    if _NO_BEGINNING.match(tex) or _ADDRESS_BEFORE.search(before):
        return True
    is_inside_words = before[-1:].isalpha() and source[end : end + 1].isalpha()
    if is_inside_words and not _TEX_SIGN.search(tex):
        return True
    return bool(_VARIABLE.match(source, start) and _VARIABLE.match(source, end - 1))


def _leaves_its_block(spot: Spot, match: re.Match[str]) -> bool:
    """A formula may be wrapped before a `+` or a `-`, which then only looks like a list."""
    if match.end() <= spot.block_end:
        return False
    rest = spot.source[spot.block_end : match.end()]
    is_wrapped = rest.lstrip().startswith(("+ ", "- ", "* ", "> "))
    if spot.is_in_list:  # where that may well be the next item
        is_tex = _COMMAND.search(spot.source, spot.start, spot.block_end)
        is_wrapped = is_wrapped and bool(is_tex) and rest.startswith(("\n ", "\n\t"))
    ends_in_word = spot.source[match.end() : match.end() + 1].isalnum()
    ends_in_amount = match["tex"][-1].isdigit() and not _TEX_SIGN.search(match["tex"])
    return not is_wrapped or ends_in_word or ends_in_amount


def _display(spot: Spot) -> Segment:
    source, start = spot.source, spot.start
    match = _DISPLAY.match(source, start)
    begins_line = _begins_line(source, start)
    if match and match.end("tex") > spot.block_end and spot.is_in_list and not begins_line:
        # Two items that each hold a `$$` are no formula.
        match = match if _begins_line(source, match.end("tex")) else None
    if not match:
        remedy = "End the formula with $$, or write \\$ for a dollar."
        return spot.mistake("$$", f"'$$' is never closed. {remedy}")
    tex, name = match["tex"], attributes_of(match["attributes"] or "").name
    stands_alone = begins_line and _LINE_END.match(source, match.end())
    display = bool(stands_alone or name or "\n" in tex or _NUMBERING.search(tex))
    return formula_at(spot, match.end(), tex, display=display, name=name)


def _begins_line(source: str, position: int) -> bool:
    lead = source[max(position - _LONGEST_LEAD, 0) : position].rpartition("\n")[2]
    return bool(_LINE_START.fullmatch(lead))
