"""Which names and classes are harmless. Any other may be how an author marks the answers."""

import re
from collections.abc import Iterable

from report.prose.syntax.kinds import PREFIXES
from report.prose.syntax.solution_words import is_solution_word, is_staff_word, words_of
from report.prose.syntax.tokens import STYLED_CLASS, Flags

_COLOUR = (
    "red|green|blue|orange|yellow|purple|violet|pink|brown|teal|cyan|magenta|gr[ae]y|black|"
    "primary|secondary|success|danger|warning|info|light|dark|muted"
)
# These only arrange or style what they hold, or say how a slide brings it in.
_HARMLESS_CLASSES = (
    # Pandoc's
    r"unnumbered|unlisted|underline|ul|smallcaps|mark|nocase|uri|number-?[lL]ines|sourceCode",
    # Quarto's layout
    r"columns?(-.*)?|aside|margin|grid|g-(col|start)-.*|panel-(tabset|fill|center|sidebar)",
    r"tabset(-.*)?|appendix|page-(columns|full)|landscape|light-content|content-(visible|hidden)",
    r"lightbox|nolightbox|preview-image|external|quarto-figure(-.*)?|no-?toc|toc-ignore|anchored",
    r"cell(-code|-output(-.*)?)?|code-overflow-(wrap|scroll)|code-(with-)?copy|hanging-indent",
    # Tables
    r"striped|hover|bordered|borderless|responsive(-.*)?|sm|table(-.*)?|caption-top",
    # Slides
    r"(non)?incremental|frag(ment)?|current-visible|scrollable|r-(fit-text|stretch|[hv]?stack|frame)|(no)?stretch",
    r"absolute|footer|(semi-)?fade-.*|highlight(-.*)?|grow|shrink|strike|allowframebreaks|fragile",
    # Bootstrap's
    r"(text|bg|border|rounded|shadow|img|figure|float|align|justify|btn|alert|link)(-.*)?",
    r"(fs|fw|fst|lh|font|flex|gap|col|display)-.*|[mp][tbsexylr]?-(auto|[0-9])|[wh]-[0-9]+|h[1-6]",
    r"d-(block|inline|inline-block|flex|grid)|row|container(-fluid)?|card(-.*)?|lead|(.*-)?badge",
    # What authors commonly define for themselves
    r"cent(er|re)(ed|d)?|left|right|tiny|small(er)?|medium|big(ger)?|large(r)?|huge|wide|narrow",
    r"bold|italic|emph(asis)?|important|term|key-?(term|word)|caption|nowrap|inline|boxed|kbd",
    r"(question|task|activity|example|definition|theorem|info|note|tip|hint|warning|summary|quote"
    r"|highlight|objectives?|takeaways?|credits?|source|citation|reference|footnote|code|math"
    r"|equation|video|image|slide|title|subtitle|text|content|flex|scroll|[vh]-?center)s?"
    r"(-?(box|block|container|wrapper|text|slide))?",
    r"(two|three|four|[234])-?col(umn)?s?|(left|right|middle)-(col(umn)?|align(ed)?|side)",
    r"(x+-?|very-?|extra-?)?(small(er|est)?|tiny|large(r|st)?|big)(-?(text|font|code|table|math))?",
    r"(full|half)-?width|scriptsize|footnotesize|compact|tight|indent(ed)?|top|bottom|middle",
    rf"(colou?r-|fg-)?({_COLOUR})(-text)?|fg|thumbnail|logo|icon|button",
)
_HARMLESS_CLASS = re.compile("|".join(_HARMLESS_CLASSES))
# What the name of a block may be made of, if the block has nothing else to say what it is.
_HARMLESS_WORD = re.compile(
    r"refs|references|bibliography|intro|introduction|overview|summary|abstract|main|content|"
    r"contents|toc|top|header|footer|sidebar|appendix|acknowledge?ments|section|box|block|anchor|"
    r"note|tip|hint|example|figure|table|listing|data|setup|goals|objectives|reading|my|"
    r"first|second|third|fourth|left|right|col|column|row|"
    r"giris|ozet|kaynaklar|kaynakca|ek|kutu|ipucu|ornek|[0-9]+"
)
# Authors begin names with these for statements that Quarto has no box for, or spells otherwise.
_OWN_STATEMENTS = ("asm", "assumption", "axiom", "prop", "property", "theorem", "lemma")
# Before "solution" or "answer", these make it the subject: `exr-general-solution`.
_SUBJECT = re.compile(
    r"general|particular|unique|exact|optimal|numerical|analytic|analytical|approximate|trivial|"
    r"load|read|import|clean|count|survey|feasible|weak|"
    r"series|form|squares|buffer|no|plot|check|verify|short|genel|ozel|tek|kesin"
)
# The boxes that state mathematics, and the exhibits, which may well be about a solution.
_ABOUT_ANYTHING = (
    "def",
    "thm",
    "lem",
    "cor",
    "prp",
    "cnj",
    "alg",
    "exm",
    "sec",
    "eq",
    "fig",
    "tbl",
    "lst",
)


def harmful_classes(classes: Iterable[str], flags: Flags | None = None) -> list[str]:
    """Return the classes that neither olcut nor the author's style sheets know to be harmless."""
    return [
        name
        for name in classes
        if not (_HARMLESS_CLASS.fullmatch(name.rstrip(",")) or STYLED_CLASS + name in (flags or {}))
        or suggests_withholding(name)
    ]


def suggests_withholding(name: str) -> bool:
    """Whether an author may well take this name or class to withhold what it is on."""
    words = [word for word in _words_of_name(name) if not word.isdigit()]
    if not words or name == "content-hidden" or words[0] in _ABOUT_ANYTHING:
        return False
    if words[0] in PREFIXES and words[0] != "sol":
        # `exr-solution-set` asks about solutions, and `exr-a-solution` is one.
        return (len(words) > 1 and _ends_as_solution(words)) or words[-1] in ("instructor", "staff")
    return is_solution_word(words[0]) or _ends_as_solution(words) or _is_for_staff(words)


def is_known_name(name: str) -> bool:
    """Whether a name says what its block is, or is harmless by each of its words."""
    prefix, dash, _ = name.partition("-")
    if dash and (prefix in PREFIXES or prefix in _OWN_STATEMENTS):
        return True
    return all(map(_HARMLESS_WORD.fullmatch, _words_of_name(name)))


def _words_of_name(name: str) -> list[str]:
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _ends_as_solution(words: list[str]) -> bool:
    if words[-1] == "key":
        words = words[:-1]
    is_subject = len(words) > 1 and _SUBJECT.fullmatch(words[-2])
    return bool(words) and is_solution_word(words[-1]) and not is_subject


def _is_for_staff(words: list[str]) -> bool:
    """`instructor-only` is, and `hidden-layers` is not."""
    others = [word for word in words if not is_staff_word(word)]
    fillers = ("only", "for", "note", "notes", "notu", "icin", "version", "copy", "cell", "this")
    return len(others) < len(words) and all(word in fillers or len(word) == 1 for word in others)
