"""A file's translation lies beside it: `hafta1.en.qmd` for `hafta1.qmd`.

So the file keeps its name and its folder, and with them its address, images and links.
"""

from pathlib import Path, PurePath

from report.handout.paths import is_there
from report.language.formats import LANGUAGES


def named_language(name: str) -> str:
    """Return `en` for `en.md` and for `hafta1.en.qmd`, and nothing for `hafta1.qmd`."""
    code = PurePath(name).stem.rpartition(".")[2]
    return code if code in LANGUAGES else ""


def twin_name(name: str, language: str) -> str:
    file = PurePath(name)
    return f"{file.stem}.{language}{file.suffix}"


def original_of(file: Path) -> Path:
    """Return the file that this one translates, or else this one."""
    if "." in file.stem.lstrip(".") and named_language(file.name):
        original = file.with_stem(file.stem.rpartition(".")[0])
        if is_there(original) and original.is_file():
            return original
    return file


def twins_of(original: Path) -> dict[str, str]:
    """Return the names of a file's translations, by language."""
    names = {code: twin_name(original.name, code) for code in LANGUAGES}
    return {code: name for code, name in names.items() if is_there(original.with_name(name))}
