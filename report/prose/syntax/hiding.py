"""Where attributes let a block be seen. Conditions are judged as Quarto judges them.

::: {.content-hidden when-format="html" when-format="pdf"}
"""

import re
from collections.abc import Iterator

from report.handout.settings.profiles import meant_profile
from report.prose.syntax.tokens import EVERY_PROFILE, HIDDEN_CLASS, PROFILE, UNSURE_MARK, Attributes
from report.support.text import quoted

PAGE, PAPER = "page", "paper"
MEDIA_KEY = "olcut-media"  # stands for a span's conditions once they are judged

_FORMATS = {"html": PAGE, "html:js": PAGE, "pdf": PAPER, "latex": PAPER}
_OTHER_FORMAT = re.compile(
    r"revealjs|beamer|pptx|s5|slidy|slideous|dzslides|docx|odt|opendocument|rtf|epub[23]?|typst|"
    r"context|ipynb|markdown|gfm|commonmark|hugo(?:-md)?|docusaurus(?:-md)?|asciidoc(?:tor)?|"
    r"confluence|email|dashboard|jats|llms-txt|rst|org|plain"
)
_CONDITION = re.compile(r"(when|unless)-(format|profile|meta)")
_LIKE_A_CONDITION = re.compile(r"(?:when|unless|if|only)(?![a-z])|.*(?:format|profile)")
_CONDITIONAL = ("content-hidden", "content-visible")
_TYPED_CONDITION = re.compile(
    rf"""\.content-(?:hidden|visible)(?![\w-])|{_CONDITION.pattern}=(?:"[^"]*"|'[^']*'|[^\s}}]*)"""
)
# Quarto's style sheets hide these, most of them through Bootstrap's.
_HIDING_CLASSES = (
    "hidden",
    "d-none",
    "invisible",
    "visually-hidden",
    "screen-reader-only",
    "sr-only",
    "notes",  # a speaker's
)
_SHOWN_IF_WIDE = re.compile(r"d-(?:sm|md|lg|xl|xxl|print)-(?!none)[a-z-]+")
_UNSEEN_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|(?:content-)?visibility\s*:\s*(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*:\s*0(?:\.0*)?(?![0-9.])|color\s*:\s*transparent)",
    re.IGNORECASE,
)
_WHITE_INK = re.compile(r"(?<![\w-])color\s*:\s*(?:white|#fff(?:fff)?)\b", re.IGNORECASE)


def seen_on(given: Attributes) -> set[str]:
    """Return which of the page and the paper show a block."""
    if _is_never_seen(given):
        return set()
    has_profile = any(key.endswith("-profile") for key, _ in given.pairs)
    if has_profile and EVERY_PROFILE in given.flags:
        return {PAGE, PAPER}
    matching = {medium for medium in (PAGE, PAPER) if _conditions_hold(given, medium)}
    if "content-hidden" in given.classes:
        if has_profile and not _active_profiles(given):
            return set()  # what some profile would hide may be the answers
        return {PAGE, PAPER} - matching
    return matching if "content-visible" in given.classes else {PAGE, PAPER}


def is_hidden(given: Attributes) -> bool:
    """Whether a block is surely seen nowhere."""
    return not seen_on(given) and not any(hiding_doubts(given))


def is_conditional(given: Attributes) -> bool:
    return any(name in given.classes for name in _CONDITIONAL)


def without_conditions(typed: str) -> str:
    """Return attributes as they were typed, less the conditions and their classes."""
    return _TYPED_CONDITION.sub("", typed)


def may_hide(given: Attributes) -> bool:
    """Whether the attributes hide their text anywhere, or would with other settings."""
    has_condition = any(_CONDITION.fullmatch(key) for key, _ in given.pairs)
    is_guarded = has_condition or "content-hidden" in given.classes
    return is_guarded or _is_never_seen(given) or _is_white_on_white(given)


def hiding_doubts(given: Attributes) -> Iterator[str]:
    """Yield a message for each way of hiding that cannot be judged, or that would fail."""
    if _is_never_seen(given):
        if "d-none" in given.classes and any(map(_SHOWN_IF_WIDE.fullmatch, given.classes)):
            yield (
                "this block is hidden on some screens only. "
                "Write ::: {.hidden} to withhold it, or remove its classes to publish it."
            )
        return
    for mark in (f"#{given.name}", *(f".{name}" for name in given.classes)):
        if UNSURE_MARK + mark in given.flags:
            yield (
                f"your style sheet may hide {quoted(mark)}, and is not kept. Put the text in "
                "::: {.solution} or ::: {.hidden} to withhold it, or take that off to publish it."
            )
    if _is_white_on_white(given):
        yield "white text can still be read. Write ::: {.hidden}, or give it another colour."
    for key, value in given.pairs:
        if not _CONDITION.fullmatch(key):
            if _LIKE_A_CONDITION.match(key):
                yield f"{quoted(key)} is no condition. Write `when-format` or `unless-format`."
        elif not is_conditional(given):
            yield f"`{key}` does nothing by itself. Add .content-visible or .content-hidden."
        elif doubt := _condition_doubt(given, key, value):
            yield doubt


def _condition_doubt(given: Attributes, key: str, value: str) -> str:
    if key.endswith("-format"):
        if value in _FORMATS or _OTHER_FORMAT.fullmatch(value):
            return ""
        return f'{quoted(value)} is no format. For several, write {key}="html" {key}="pdf".'
    if key.endswith("-profile"):
        return _profile_doubt(given, key, value)
    if seen_on(given) and value not in given.flags:  # it may be meant to come from a command line
        cause = f"`{key}` cannot be judged here, and may guard the answers."
        return f"{cause} Set {quoted(value)} to true or false in the front matter."
    return ""


def _profile_doubt(given: Attributes, key: str, value: str) -> str:
    if not (active := _active_profiles(given)):
        if "content-hidden" in given.classes:
            return ""
        return (
            f"no profile is active, so {key}={quoted(value)} cannot be judged. Choose one with "
            "--profile NAME, or with `profile: {default: NAME}` in _quarto.yml."
        )
    if not re.fullmatch(r"[^\s,]+", value):
        return f'{quoted(value)} is no profile. For several, write {key}="a" {key}="b".'
    if PROFILE + value not in given.flags and (meant := meant_profile(value, active)):
        return (
            f"is {quoted(value)} a slip for the active profile {quoted(meant)}? Mend it, or add "
            f"an empty _quarto-{value}.yml beside _quarto.yml."
        )
    return ""


def _active_profiles(given: Attributes) -> list[str]:
    flags = given.flags.items()
    return [key.removeprefix(PROFILE) for key, is_on in flags if is_on and key.startswith(PROFILE)]


def _conditions_hold(given: Attributes, medium: str) -> bool:
    """Whether all the conditions hold. A key that is repeated asks for any of its values."""
    matches: dict[str, bool] = {}
    for key, value in given.pairs:
        if condition := _CONDITION.fullmatch(key):
            is_match = {
                "format": _FORMATS.get(value) == medium,
                "meta": bool(given.flags.get(value)),
                "profile": bool(given.flags.get(PROFILE + value)),
            }[condition[2]]
            matches[key] = matches.get(key, False) or is_match
    return all(is_match == key.startswith("when") for key, is_match in matches.items())


def _is_never_seen(given: Attributes) -> bool:
    if any(name.rstrip(",") in _HIDING_CLASSES for name in given.classes):
        return True
    if any(HIDDEN_CLASS + name in given.flags for name in given.classes):
        return True
    for key, value in given.pairs:
        if key == "hidden" or (key.removeprefix("data-"), value) == ("visibility", "hidden"):
            return True
        if key == "style" and _UNSEEN_STYLE.search(value):
            return True
    return False


def _is_white_on_white(given: Attributes) -> bool:
    style = given.keys.get("style", "")
    has_background = "background" in style or any(n.startswith("bg-") for n in given.classes)
    return bool(_WHITE_INK.search(style)) and not has_background
