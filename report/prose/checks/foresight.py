"""What a handout's code may add to a page: labels and files. In doubt, it may add anything."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from report.handout.folder import CODE_FILE
from report.prose.labels import AUTOMATIC_NAME
from report.prose.page import Page
from report.prose.read import segments as kinds
from report.prose.read.tags import EXHIBITS

_CODE = (kinds.Cell, kinds.InlinePython, kinds.Tag)
_MENTION = re.compile(r"""@[\w-]+|\bref\(\s*["'][^"']*|\\(?:eq)?ref\s*\{[^{}]*\}""")
_NAME = re.compile(r"[\w:.-]*\w")
# The fixed start of a name that a value or a macro's argument completes.
_START_OF_NAME = re.compile(
    r"""(?:(?<!\{)\#|\{\#|\bid=["']?|\\label\s*\{)([\w:.-]*)(?:\{[{%]|`\{python\}|\#[1-9]|\\)"""
)
_COMPUTED_EXHIBIT = re.compile(
    rf"""\{{%[-+]?\s*(?:{"|".join(EXHIBITS)})\b(?!\s*["'][\w:.-]+["']\s*[-+]?%\}})"""
)
_PART_NUMBER = re.compile(r"-[0-9]+\Z")
_MAKES_PROSE = re.compile(r"asis|markdown|latex|\bMath\b|\bsafe\b|raw\s*=", re.IGNORECASE)
_WRITES_FILES = re.compile(
    r"save|write|export|dump|render|plot_model|extract|unpack|symlink|shutil|download|retrieve|"
    r"\bos\.(?:rename|replace|link)|pathlib|to_(?:file|image|png|svg)|\bopen\(.*[\"'][wxa]",
    re.IGNORECASE,
)
# This writes just the file that it names.
_SAVES_BY_NAME = re.compile(r"""\b(?:savefig|imsave|save)\(\s*(["'])[^"'{}%]*\1\s*[,)]""")
_RUNS_OTHER_CODE = re.compile(
    r"^[ \t>]*(?:[\w, ]+=\s*)?(?:!|%(?!matplotlib|config|%?time))|subprocess|"
    r"\bos\.(?:system|popen)|(?<![\w.])(?:exec|eval)\(|runpy|importlib|get_ipython|sys\.path",
    re.MULTILINE,
)
_IMPORT = re.compile(r"\b(?:import|from)[ \t]+([\w., ]+)")


class Foresight:
    """What the code of a handout may give to one of its pages."""

    def __init__(self, page: Page, pages: Sequence[Page]) -> None:
        segments = (segment for each in pages for segment in kinds.flattened(each.segments))
        texts = [segment.text for segment in segments if isinstance(segment, _CODE)]
        texts.append(str(page.source.metadata.execute))
        if (page.folder.path / CODE_FILE).is_file():
            texts.append(page.folder.read(CODE_FILE))
        self._code = "\n".join(texts)
        # One language may give only a cell's label, and take its code from a file that is not read.
        is_all_read = len(pages) == len(page.folder.files())
        self._is_open = not is_all_read or _runs_other_code(page, self._code)

        text = "\n".join([page.source.text, *page.source.metadata.macros.values(), self._code])
        self.names = set(_NAME.findall(_MENTION.sub(" ", text)))  # all labels are among them
        self.names |= {name.rpartition(":")[2] for name in self.names}
        self._starts = tuple(_START_OF_NAME.findall(text))
        self._makes_any_label = bool(
            self._is_open or _MAKES_PROSE.search(self._code) or _COMPUTED_EXHIBIT.search(text)
        )

    def may_be_labelled(self, name: str) -> bool:
        if self._makes_any_label or name.startswith(self._starts):
            return True
        is_typed = name in self.names or _PART_NUMBER.sub("", name) in self.names
        return is_typed or bool(AUTOMATIC_NAME.fullmatch(name))

    def may_be_written(self, path: PurePath) -> bool:
        """Tell whether code may write a file. It would name the file, its kind, or the deed."""
        if self._is_open or _WRITES_FILES.search(_SAVES_BY_NAME.sub("", self._code)):
            return True
        ending = re.escape(path.suffix[1:])
        names_kind = re.search(rf"""[."']{ending}["']""", _SAVES_BY_NAME.sub("", self._code))
        return bool(names_kind or re.search(rf"""["'/\\]{re.escape(path.stem)}\b""", self._code))


def _runs_other_code(page: Page, code: str) -> bool:
    """Tell whether the code calls on a program or a module of the author's, which is not read."""
    if _RUNS_OTHER_CODE.search(code):
        return True
    modules = {name for names in _IMPORT.findall(code) for name in re.findall(r"\w+", names)}
    folders = [page.folder.path, *(page.folder.path.parents if page.folder.is_in_course else ())]
    return any(
        (folder / f"{name}.py").is_file() or any((folder / name).glob("*.py"))
        for folder in folders
        for name in modules
    )
