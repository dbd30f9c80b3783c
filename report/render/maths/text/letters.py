"""Unicode's styled, raised and lowered letters."""

import re
import unicodedata
from collections.abc import Container

LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzDKLMNT",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴰᴷᴸᴹᴺᵀ",
        strict=True,
    )
)

_SCRIPT_RUN = re.compile(f"([{''.join(LOWERED.values())}]+)|[{''.join(RAISED.values())}]+")
_ON_THE_LINE = {ord(moved): sign for table in (LOWERED, RAISED) for sign, moved in table.items()}
_STYLED = re.compile("[\N{PLANCK CONSTANT}\U0001d400-\U0001d7ff]")
# ℝ and 𝒩 are signs of their own, which R and N would not stand for.
_OWN_ALPHABET = re.compile("DOUBLE-STRUCK|SCRIPT|FRAKTUR")
_VECTOR_AFTER_NUMBER = re.compile(r"(?:(?<=[0-9])|(?<=[0-9] ))[𝟎𝟏](?!\d)")
# For mathra's variants, the names of Unicode's alphabets. The older letters have other names.
_ALPHABETS = {
    "bold": ["MATHEMATICAL BOLD"],
    "bold-italic": ["MATHEMATICAL BOLD"],
    "double-struck": ["MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"],
    "calligraphic": ["MATHEMATICAL SCRIPT", "SCRIPT"],
    "fraktur": ["MATHEMATICAL FRAKTUR", "BLACK-LETTER"],
}


def in_variant(letter: str, variant: str) -> str:
    """Return a letter in one of mathra's variants, if that may change what it stands for."""
    if variant not in _ALPHABETS or len(letter) != 1:
        return letter
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for alphabet in _ALPHABETS[variant]:
        try:
            return unicodedata.lookup(f"{alphabet} {name}")
        except KeyError:
            continue
    return letter


def with_ordinary_letters(text: str, variables: Container[str] = ()) -> str:
    """Return the text without italic, bold and the like, which a search would not match.

    A bold letter stays bold if its light form is among the `variables`, as in 𝐯 / v. So does a
    vector of ones or zeros after a number, since 2𝟏 is not 21.
    """

    def ordinary(styled: re.Match[str]) -> str:
        name = unicodedata.name(styled[0], "")
        if _OWN_ALPHABET.search(name) or _VECTOR_AFTER_NUMBER.match(text, styled.start()):
            return styled[0]
        # One step only, since NFKC would go on from ϕ to φ.
        codes = unicodedata.decomposition(styled[0]).split()
        letter = chr(int(codes[-1], 16)) if codes else styled[0]
        return styled[0] if "BOLD" in name and letter in variables else letter

    return _STYLED.sub(ordinary, text)


def with_ascii_scripts(text: str) -> str:
    """Return a formula's text with `x_i^2` for `xᵢ²`, since a title's font lacks such letters."""

    def spelt_out(run: re.Match[str]) -> str:
        script = run[0].translate(_ON_THE_LINE)
        if len(script) > 1 and not script.isdecimal():
            script = f"({script})"
        following = text[run.end() : run.end() + 1]
        gap = " " if following.isalnum() and not _SCRIPT_RUN.match(following) else ""
        return ("_" if run[1] else "^") + script + gap

    return _SCRIPT_RUN.sub(spelt_out, text).replace("\N{EM SPACE}", " ")
