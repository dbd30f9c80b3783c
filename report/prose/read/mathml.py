"""MathML, as the TeX that draws the same.

<math><msup><mi>x</mi><mn>2</mn></msup></math>
"""

import re
from xml.etree.ElementTree import Element

from report.prose.syntax.html.verbatim import shown_body

# Each with the number of its parts, and its TeX, in which #1 stands for the first.
_FORMS = {
    "mfrac": (2, r"\frac{#1}{#2}"),
    "mroot": (2, r"\sqrt[{#2}]{#1}"),
    "msub": (2, "#1_{#2}"),
    "msup": (2, "#1^{#2}"),
    "msubsup": (3, "#1_{#2}^{#3}"),
    "munder": (2, r"\underset{#2}{#1}"),
    "mover": (2, r"\overset{#2}{#1}"),
    "munderover": (3, r"\overset{#3}{\underset{#2}{#1}}"),
}
_AROUND_ALL = {
    **dict.fromkeys(("math", "mrow", "mstyle", "mpadded", "mtd"), "#1"),
    "msqrt": r"\sqrt{#1}",
    "mphantom": r"\phantom{#1}",
}
_ACCENTS = {
    **dict.fromkeys("^ˆ\u0302", r"\hat"),
    **dict.fromkeys("¯‾―_\u0304\u0305", r"\overline"),
    **dict.fromkeys("~˜\u0303", r"\tilde"),
    **dict.fromkeys("→\u20d7", r"\vec"),
    **dict.fromkeys("˙\u0307", r"\dot"),
    **dict.fromkeys("¨\u0308", r"\ddot"),
}
_FONTS = {
    "normal": r"\mathrm",
    "bold": r"\mathbf",
    "bold-italic": r"\boldsymbol",
    "double-struck": r"\mathbb",
    "script": r"\mathcal",
    "fraktur": r"\mathfrak",
    "sans-serif": r"\mathsf",
    "monospace": r"\mathtt",
}
_ENCLOSURES = {"box": r"\boxed", "top": r"\overline", "updiagonalstrike": r"\cancel"}
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "{}%#&$_"},
    **{sign: rf"\text{{\textascii{name}}}" for sign, name in (("^", "circum"), ("~", "tilde"))},
    "\\": r"\backslash ",
    **dict.fromkeys("\u2061\u2062\u2063\u2064", ""),  # the unseen signs for "of" and "times"
}
_IN_WORDS = str.maketrans({sign: f"\\{sign}" for sign in "{}%#&$_"} | {"\\": r"\textbackslash{}"})
_OPENERS, _CLOSERS = ("(", "[", r"\{", "|"), (")", "]", r"\}", "|")
_LARGE_OPERATORS = ("∑", "∏", "∫", "⋃", "⋂")
_REMEDY = "Write the formula in TeX, between dollars."


def tex_of_mathml(source: str) -> str:
    """Return the TeX for a `<math>` element. Raise ValueError at a part that is not read."""
    math = next((each for each in shown_body(source).iter() if _name(each) == "math"), None)
    if math is None:
        raise ValueError(f"this MathML cannot be read. {_REMEDY}")
    return _tex(math).replace("\n", " ")


def _tex(element: Element) -> str:
    name, children = _name(element), [child for child in element if _name(child) != "g"]
    if name in ("mi", "mn", "mo", "mtext"):
        return _leaf(element)
    if (element.text or "").strip() or any((child.tail or "").strip() for child in element):
        raise ValueError(f"this <{name}> holds text outside any <mi> or <mtext>. {_REMEDY}")
    if name == "semantics" and children:
        typed = (each for each in children if "tex" in each.get("encoding", "").lower().split("-"))
        return next((each.text for each in typed), None) or _tex(children[0])
    if name == "mspace":
        return r"\\" if element.get("linebreak") == "newline" else r"\;"
    parts = [_tex(child) for child in children]
    if name in _FORMS and len(parts) == _FORMS[name][0]:
        return _filled(_form(element, children), [_as_one(parts[0]), *parts[1:]])
    if name in _AROUND_ALL:
        return _in_font(element, _filled(_AROUND_ALL[name], [_row(parts)]))
    if name == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    if name == "mtr":
        return " & ".join(parts)
    if name == "mfenced":
        opener, closer = (element.get(*side) for side in (("open", "("), ("close", ")")))
        between = _signs(element.get("separators", ",").strip()[:1])
        inside = f"{between} ".join(parts)
        return rf"\left{_signs(opener) or '.'} {inside} \right{_signs(closer) or '.'}"
    if name == "menclose" and (command := _ENCLOSURES.get(element.get("notation", ""))):
        return f"{command}{{{_row(parts)}}}"
    raise ValueError(f"this <{name}> of MathML is not read. {_REMEDY}")


def _form(element: Element, children: list[Element]) -> str:
    name, base, last = _name(element), _text(children[0]), _text(children[-1])
    if name == "mfrac" and re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
        return r"\genfrac{}{}{0pt}{}{#1}{#2}"
    if name == "mover" and last in _ACCENTS:
        return f"{_ACCENTS[last]}{{#1}}"
    if base in _LARGE_OPERATORS:  # its limits are scripts in TeX
        name = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}.get(name, name)
    return _FORMS[name][1]


def _leaf(element: Element) -> str:
    name, text = _name(element), _text(element)
    if name == "mtext":
        return rf"\text{{{''.join(element.itertext()).translate(_IN_WORDS)}}}"
    if len(text) > 1 and text.isalpha() and not element.get("mathvariant"):
        return rf"\operatorname{{{text}}}"
    return _in_font(element, _signs(text))


def _in_font(element: Element, tex: str) -> str:
    font = _FONTS.get(element.get("mathvariant", ""))
    return f"{font}{{{tex}}}" if font else tex


def _row(parts: list[str]) -> str:
    """Join parts. Brackets around one part grow with it, as they do in a browser."""
    if len(parts) == 3 and parts[0] in _OPENERS and parts[2] in (*_CLOSERS, ""):
        return rf"\left{parts[0]} {parts[1]} \right{parts[2] or '.'}"
    return " ".join(parts)


def _as_one(tex: str) -> str:
    return tex if len(tex) == 1 else f"{{{tex}}}"


def _filled(form: str, parts: list[str]) -> str:
    return re.sub("#([1-3])", lambda mark: parts[int(mark[1]) - 1], form)


def _signs(text: str) -> str:
    return "".join(_SIGNS.get(sign, sign) for sign in text)


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
