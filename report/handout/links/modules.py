"""The Python files that the handouts run, and so may compute their answers."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from report.handout.folder import CODE_FILE, PROSE_ENDINGS

_CELL = re.compile(r"(`{3,}|~{3,}) *\{python\b(.*?)(?:\1|\Z)", re.DOTALL)
# In a notebook's JSON, a line of code begins after a quote or an escaped line break.
_LOADING = re.compile(
    r"""(?:^|[";:]|\\n)[ \t>]*(?:from[ \t]+[\w.]+[ \t]+import|import|%run)[ \t(][^\n"]*|"""
    r"\b(?:run_path|import_module|exec)\(.*",
    re.MULTILINE,
)


def run_by_handouts(root: Path) -> set[Path]:
    """Return the files that a `handout.py` or a cell loads, itself or through others."""
    waiting, modules = [], defaultdict(set)
    for path in _authors_files(root):
        if path.name == CODE_FILE or path.suffix.lower() in PROSE_ENDINGS:
            waiting.append(path)
        elif path.suffix == ".py":
            modules[path.stem].add(path)
            if (path.parent / "__init__.py").exists():
                modules[path.parent.name].add(path)
    loaded: set[Path] = set()
    while waiting:
        lines = " ".join(_LOADING.findall(_code_in(waiting.pop()))).replace("\\n", " ")
        named = {path for word in re.findall(r"\w+", lines) for path in modules.get(word, ())}
        waiting += named - loaded
        loaded |= named
    return loaded


def _authors_files(root: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if not name.startswith(".") and name != "site-packages"]
        yield from filter(Path.is_file, (Path(folder, name) for name in names))


def _code_in(path: Path) -> str:
    # Less its zeros, UTF-16 spells code as the other encodings do.
    text = path.read_bytes().replace(b"\0", b"").decode("utf-8-sig", errors="replace")
    if path.suffix.lower() in (".md", ".qmd"):
        return "\n".join(code for _, code in _CELL.findall(text))
    return text
