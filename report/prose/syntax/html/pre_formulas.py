r"""Which dollars and brackets in a `<pre>` are formulas. Code has many that are not.

<pre>for $i \le n$ do</pre>, but not echo $a$b, or sed 's/\(a\)/b/'
"""

import re
from collections.abc import Iterator

_FORMULA = re.compile(
    r"(?<![\w$\\\"'/{])(?:\$\$(?P<doubled>[^$]{1,2000})\$\$|\$(?P<single>[^\s$(][^$\n]{0,500})(?<!\s)\$"
    r"|\\\((?P<round>[^\n]{1,500}?)\\\))(?![\w${\"'/])"
)
_SURELY_TEX = re.compile(
    r"\\[A-Za-z]{2}|(?<![A-Za-z]{2})[\^_][\w{]|\A\s*[A-Za-z]\s*(?:\Z|[=<>+(-])"
)


def has_formulas(text: str) -> bool:
    """Whether a text has a formula. A letter between dollars is one only beside a longer one."""
    return any(len(tex.strip()) > 1 for _, tex in formulas_in(text))


def formulas_in(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each stretch that can only be a formula, with its TeX."""
    for found in _FORMULA.finditer(text):
        tex = found["doubled"] or found["single"] or found["round"]
        if _SURELY_TEX.search(tex):
            yield found, tex
