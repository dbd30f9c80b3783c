"""`moodle-tr.xml` and `moodle-en.xml`: a category for each handout, with a question a variant."""

import io
import pickle
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import NamedTuple

from report.language.formats import LANGUAGES, Language
from report.output.build import Built
from report.output.moodle.record import CODE_MARK, Question
from report.output.plan import Plan, Sheet
from report.render.edition import Edition
from report.support.errors import InputError
from report.support.text import shortened, visible

MAX_FILE_BYTES = 250_000_000  # Moodle reads a file into memory, several times over
_LONGEST_TITLE = 120  # a name has 255 letters, for an id of 64 too


class Bank(NamedTuple):
    """The questions of a build. They wait on disk, from where `pickled` fetches one."""

    plan: Plan
    sheets: Mapping[Sheet, Built]
    pickled: Callable[[Sheet, str], bytes]

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and the contents of each language's file."""
        if not (languages := [code for code in LANGUAGES if any(self._asked(code))]):
            raise InputError(
                "--format moodle has nothing to ask, since no published handout has an exercise. "
                "Write one as `::: {#exr-name}`."
            )
        for code in languages:
            yield file_name(code), self._file(Language(code))

    def warnings(self) -> Iterator[str]:
        """Yield, for each handout that has any, the answers that Moodle leaves to the lecturer."""
        numbers: dict[str, dict[str, None]] = {}
        files: dict[str, str] = {}  # each handout's first
        for code in LANGUAGES:
            for sheet, edition in self._asked(code):
                own = numbers.setdefault(files.setdefault(sheet.handout, edition.file), {})
                own.update(dict.fromkeys(self._question(sheet, code).manual))
        for file, own in numbers.items():
            if own:
                yield (
                    f"{file}: Moodle cannot grade {', '.join(own)}. "
                    "It collects each response and gives it 0, so add those points by hand."
                )

    def left_out(self) -> Iterator[str]:
        """Yield a line that names the sheets which are in no file. Drafts are named anyway."""
        asked = {sheet for code in LANGUAGES for sheet, _ in self._asked(code)}
        handouts, names = {sheet.handout for sheet in asked}, []
        for sheet in self.sheets:
            if sheet not in asked and sheet.handout not in self.plan.drafts:
                is_alone = sheet.handout in handouts
                names.append(sheet.prefix.rstrip("/") if is_alone else sheet.handout)
        if names:
            yield f"Left out of Moodle, with no exercise: {', '.join(dict.fromkeys(names))}."

    def _asked(self, code: str) -> Iterator[tuple[Sheet, Edition]]:
        """Yield the sheets that have a question in a language, handout by handout."""
        for handout in self.plan.names(with_drafts=False):
            for sheet in (Sheet(variant, handout) for variant in self.plan.variants or [""]):
                for edition in self.sheets[sheet].editions_for(key=False):
                    if edition.language == code and edition.exercises:
                        yield sheet, edition

    def _question(self, sheet: Sheet, code: str) -> Question:
        question: Question = pickle.loads(self.pickled(sheet, code))
        return question

    def _file(self, language: Language) -> bytes:
        file, handout = io.BytesIO(), None
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
        for sheet, edition in self._asked(language.code):
            if sheet.handout != handout:
                handout = sheet.handout
                file.write(_category_xml(edition, handout).encode())
            question = self._question(sheet, language.code)
            file.write(_question_xml(question, edition, sheet.variant, self.sheets[sheet].code))
            if file.tell() > MAX_FILE_BYTES:
                raise InputError(
                    f"{file_name(language.code)} would be larger than the limit of "
                    f"{MAX_FILE_BYTES // 10**6} MB, since each variant holds its own images and "
                    "files. Make those smaller, or build fewer variants."
                )
        file.write(b"</quiz>\n")
        return file.getvalue()


def file_name(language: str) -> str:
    return f"moodle-{language}.xml"


def _category_xml(edition: Edition, handout: str) -> str:
    """Return a handout's category. Its folder and language keep it apart from any namesake."""
    which = ", ".join(filter(None, [shortened(handout), LANGUAGES[edition.language]]))
    name = f"{_title(edition)} ({which})"
    path = "$course$/top/" + name.replace("/", "//").lstrip("/")
    return f'<question type="category">\n<category>{_name_xml(path)}</category>\n</question>\n'


def _question_xml(question: Question, edition: Edition, variant: str, code: str) -> bytes:
    """Return a variant's question. Only its name, which students do not see, has the id."""
    language, name, code_line = Language(edition.language), _title(edition), ""
    if variant:
        name = f"{name} · {variant} · {code}"
        code_line = f"<p>{language.pick(tr='Kod', en='Code')} {code}</p>"
    lines = ['<question type="cloze">', f"<name>{_name_xml(name)}</name>"]
    if question.manual:
        tag = language.pick(tr="elle puanlanacak", en="manual grading")
        lines.append(f"<tags><tag>{_name_xml(tag)}</tag></tags>")
    body = question.xml.replace(CODE_MARK.encode(), code_line.encode())
    return "\n".join([*lines, ""]).encode() + body + b"</question>\n"


def _title(edition: Edition) -> str:
    return shortened(visible(edition.title), _LONGEST_TITLE)


def _name_xml(name: str) -> str:
    """Return a name's element. Moodle would take what follows a `<` for a tag, and drop it."""
    return f"<text>{escape(visible(name).replace('<', '‹').replace('>', '›'), quote=False)}</text>"
