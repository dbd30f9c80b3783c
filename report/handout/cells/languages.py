"""Cells in other languages than Python. They never run, but their options hide what they would.

```{r name, echo=FALSE}, ```{bash} and ```{mermaid}
"""

import re

PYTHON = "python"
# What these show is a lecture's results, so it is left out only where the author asks for that.
COMPUTING = ("r", "julia")
DIAGRAMS = ("mermaid", "dot", "tikz")
WIDGETS = ("ojs", "webr", "webr-r", "pyodide", "pyodide-python", "shinylive-python", "shinylive-r")
# Only knitr runs these. Among Python's cells, Quarto shows them as code.
_TOOLS = (
    *("bash", "sh", "zsh", "shell", "powershell", "cmd", "sql", "stan", "rcpp", "c", "cpp", "java"),
    *("js", "javascript", "css", "html", "yaml", "json", "perl", "ruby", "octave", "matlab"),
    *("stata", "sas", "scala", "go", "rust", "haskell", "fortran", "awk", "markdown", "verbatim"),
)
OTHER_LANGUAGES = (*COMPUTING, *DIAGRAMS, *WIDGETS, *_TOOLS)

_OPTION_MARK = re.compile(r"^([ \t]*)(?:%%|//|--)\|", re.MULTILINE)
_DIAGRAM_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|(?P<comment>(?:%%|(?<!:)//).*|/\*(?s:.*?)\*/)')
_TEX_COMMENT = re.compile(r"(?<!\\)%.*")
# These can hide the code of the cells below, in a way that only running them would tell.
HIDING_CALL = re.compile(
    r"(?:opts_(?:chunk|template)\$set\s*\((?s:.{0,2000}?)\b(?:echo|include)\s*=(?!\s*T)"
    r"|(?:opts|knit)_hooks\$set)"
)


def is_tool(language: str) -> bool:
    return language in _TOOLS


def with_python_marks(code: str) -> str:
    """Return a cell's text with `#|` before its options, whatever its own comments begin with."""
    return _OPTION_MARK.sub(r"\1#|", code)


def diagram_words(language: str, code: str) -> str:
    """Return a diagram's source, which holds its words, less the comments that no reader sees."""
    if language == "tikz":
        return _TEX_COMMENT.sub("", code).strip()
    if language == "dot":
        code = re.sub(r"(?m)^[ \t]*#.*", "", code)
    return _DIAGRAM_COMMENT.sub(lambda found: "" if found["comment"] else found[0], code).strip()
