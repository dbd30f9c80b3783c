"""What a cell's code would do, as far as can be told without running it."""

import ast
import re
from functools import lru_cache

from report.handout.cells.cell import as_python

_QUIET_MAGIC = re.compile(r"^%(?:matplotlib|config|load_ext|autoreload)\b.*", re.MULTILINE)
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
_UNREADABLE = (SyntaxError, ValueError, RecursionError)


def may_show_output(code: str) -> bool:
    """Return False if the code only imports, defines, and assigns without a call."""
    try:
        statements = ast.parse(_QUIET_MAGIC.sub("", code)).body
    except _UNREADABLE:
        return True
    for statement in statements:
        if isinstance(statement, _DEFINITIONS):
            continue
        has_call = any(isinstance(node, ast.Call) for node in ast.walk(statement))
        if has_call or not isinstance(statement, _ASSIGNMENTS):
            return True
    return False


@lru_cache(maxsize=4096)
def names_set(code: str) -> frozenset[str]:
    """Return the names that the code may bind or delete. In doubt, all that it mentions."""
    try:
        tree = ast.parse(as_python(code))
    except _UNREADABLE:
        return names_mentioned(code)
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and node.id == "get_ipython":  # a magic, such as %%time
            names |= set(re.findall(r"(\w+)\s*(?:[-+*/]?=(?!=)|,)", code))
    return frozenset(names)


@lru_cache(maxsize=4096)
def names_mentioned(code: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", code))
