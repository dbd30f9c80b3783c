"""`lesson.py`: the experiment's own modules, joined into one script for students."""

import ast
import inspect
from types import ModuleType

from report.lesson.experiment import generator, printout, run, systems, vocabulary
from report.lesson.experiment.run import Settings
from report.scoring.score import definitions

# These may import only the standard library and those before them.
_MODULES = (definitions, vocabulary, generator, systems, run, printout)

_OPENING = '''# Each build writes this file again, so edit a copy.
"""Doğal Dil İşleme Ölçütleri / Natural Language Processing Metrics

Çalıştırmak için / To run:  python lesson.py  (Python 3.10+)
Ayarlar dosyanın sonundadır. / The settings are at the end of the file.
"""
'''


def student_script(settings: Settings) -> str:
    imports: dict[str, set[str]] = {}
    bodies = [_body(module, imports) for module in _MODULES]
    header = "".join(
        f"from {module} import {', '.join(sorted(names))}\n"
        for module, names in sorted(imports.items())
    )
    arguments = "".join(f"        {key}={value!r},\n" for key, value in settings._asdict().items())
    ending = (
        'if __name__ == "__main__":\n'
        f"    settings = Settings(\n{arguments}    )\n"
        '    print("".join(printed_blocks(run_experiment(settings))), end="")\n'
    )
    return "\n\n".join([f"{_OPENING}\n{header}", *bodies, ending])


def _body(module: ModuleType, imports: dict[str, set[str]]) -> str:
    """A module's code below its imports, under its docstring as a comment."""
    source = inspect.getsource(module)
    tree = ast.parse(source)
    opening_end = tree.body[0].end_lineno
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.module:
            opening_end = node.end_lineno
            if not node.module.startswith("report."):
                imports.setdefault(node.module, set()).update(name.name for name in node.names)
    purpose = ast.get_docstring(tree) or ""
    comment = "".join(f"# {line}".rstrip() + "\n" for line in purpose.split("\n"))
    code = "\n".join(source.split("\n")[opening_end:]).strip("\n")
    return f"# {'-' * 86}\n{comment}\n{code}\n"
