"""Quarto's inline Python, as Jinja."""

import ast
import builtins
import json
import re

_IN_FORMULA = re.compile(r"`\{python\}\s([^`]+)`")
_PYTHON_ONLY = (ast.JoinedStr, ast.comprehension, ast.Lambda, ast.Starred)


def jinja_expression(code: str) -> str:
    """Itself where both read it alike, so that its values are traced as any others are."""
    try:
        tree = ast.parse(code.strip(), mode="eval")
    except SyntaxError:
        return code
    for node in ast.walk(tree):
        is_builtin = isinstance(node, ast.Call) and hasattr(builtins, getattr(node.func, "id", ""))
        if is_builtin or isinstance(node, _PYTHON_ONLY):
            quoted = json.dumps(code.strip(), ensure_ascii=False)
            return f"_python({quoted})" + "\n" * code.count("\n")
    return code


def with_val_commands(formula: str) -> str:
    return _IN_FORMULA.sub(lambda span: f"\\val{{{jinja_expression(span[1])}}}", formula)
