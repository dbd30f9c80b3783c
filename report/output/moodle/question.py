"""One sheet in one language as a cloze question: the students' text, with a gap for each answer."""

import base64
import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bs4 import Tag
from markupsafe import Markup

from report.language.formats import Language
from report.output.moodle import cloze
from report.output.moodle.feedback import drop_unused_notes, keep_only_solutions
from report.output.moodle.markup import (
    OWN_FILE,
    Text,
    Verbatim,
    attach_files,
    moodle_html,
    parsed,
    rename_anchors,
    sheet_tree,
)
from report.output.moodle.places import choice_lists, part_holder
from report.output.moodle.record import CODE_MARK, Question
from report.render.edition import Edition
from report.render.exercise import Answer, Exercise
from report.support.errors import InputError

MAX_WEIGHT = 99_999  # of a question, in Moodle's database
# Without it, a long line of code or a wide box would push the text out of Moodle's own column.
_COLUMN = '<div style="display:grid;grid-template-columns:minmax(0,1fr)"><div>{}</div></div>'


class _Field(NamedTuple):
    """An answer, and where the student gives it."""

    answer: Answer
    holder: Tag  # its list of choices, or else what it stands at the end of
    weight: int = 0


def question_of(students: Edition, key: Edition, files: Mapping[str, bytes]) -> Question:
    """Return a sheet's question. `files` are those that it links to, by their names."""
    language, sheet = Language(students.language), sheet_tree(students)
    _remove_shown_solutions(sheet)
    fields = _weighted(key, [f for own in key.exercises for f in _fields(key, own, sheet)])
    attachments = attach_files(sheet, files)
    rename_anchors(sheet, "sheet")
    typed = [field for field in fields if not field.answer.choices]
    gaps = [_add_box(field, language) for field in typed]
    manual = [field.answer.number for field, gap in zip(typed, gaps, strict=True) if gap.is_manual]
    # From the last, since a choice may hold another list.
    gaps += [_add_choices(field) for field in reversed(fields) if field.answer.choices]
    _add_head(sheet, gaps, language)

    solutions = sheet_tree(key)
    keep_only_solutions(solutions)
    key_attachments = attach_files(solutions, files)
    rename_anchors(solutions, "key")
    xml = _text_xml("questiontext", Text(moodle_html(sheet), attachments))
    xml += _text_xml("generalfeedback", Text(moodle_html(solutions), key_attachments))
    return Question(xml.encode(), tuple(manual))


def _remove_shown_solutions(sheet: Tag) -> None:
    """Remove the ticks and the solutions' footnotes, which `solutions: shown` gives students."""
    for choice in sheet.select(".choice.right"):
        choice["class"] = "choice"
    for tick in sheet.select(".choice .tick"):
        tick.decompose()
    drop_unused_notes(sheet)


def _fields(key: Edition, exercise: Exercise, sheet: Tag) -> Iterator[_Field]:
    """Yield each of an exercise's answers, and an open one for whatever else it asks."""
    box = sheet.find(id=exercise.anchor)
    if not box and not exercise.answers:  # it lies in a solution, or is for paper alone
        return
    lists = choice_lists(box) if box else []
    what = f"{key.file}: the exercise {exercise.name}"
    if not box or len(lists) != sum(bool(answer.choices) for answer in exercise.answers):
        raise InputError(
            f"{what} has an answer whose question is not on the students' page, and so "
            "Moodle cannot ask it. Move it out of its solution, or out of its block for one format."
        )
    unanswered = [exercise.open_answer(part) for part in exercise.unanswered_parts]
    if not exercise.answers and not box.select(".exercise"):
        unanswered = [exercise.open_answer("")]
    for answer in exercise.in_order([*exercise.answers, *unanswered]):
        if len(answer.choices) == 1:
            raise InputError(f"{what} has only one choice, and Moodle needs two. Add another.")
        holder = lists[answer.list_index] if answer.choices else part_holder(box, answer.part)
        yield _Field(answer, holder)


def _weighted(key: Edition, fields: Sequence[_Field]) -> list[_Field]:
    """Give each field its points, all times the least number that makes them whole."""
    points = [_points(key, field.answer) for field in fields]
    if not any(points):  # so that the lecturer has marks to give
        points = [Fraction(1)] * len(fields)
    factor = math.lcm(*(own.denominator for own in points))
    if sum(points) * factor > MAX_WEIGHT:
        raise InputError(
            f"{key.file}: Moodle takes only whole weights, and for these points they would add up "
            f"to more than its limit of {MAX_WEIGHT:,}. Give the answers rounder points."
        )
    pairs = zip(fields, points, strict=True)
    return [field._replace(weight=int(own * factor)) for field, own in pairs]


def _points(key: Edition, answer: Answer) -> Fraction:
    if answer.points is not None:
        return answer.points
    return Fraction(0 if answer.is_open or key.points is not None else 1)


def _add_box(field: _Field, language: Language) -> cloze.Gap:
    gap, hint = cloze.typed_gap(field.answer, language), ""
    if gap.is_manual:
        hint = language.pick(tr="(öğretim elemanı puanlar)", en="(marked by your lecturer)")
    elif field.answer.is_percentage:
        hint = language.pick(tr="(yüzde olarak, % işaretsiz)", en="(in percent, with no % sign)")
    field.holder.append(_gap_line(field, gap, hint))
    return gap


def _add_choices(field: _Field) -> cloze.Gap:
    """Make buttons of a list. A gap can hold no file or other gap, so such a list stays above."""
    texts = []
    for item in field.holder.find_all("li", recursive=False):
        if len(blocks := item.find_all(recursive=False)) == 1 and blocks[0].name == "p":
            blocks[0].unwrap()
        texts.append(moodle_html(item))
    stays = any(OWN_FILE in text for text in texts) or field.holder.select(".gap-line")
    if stays:
        letters = (f"({choice.letter})" for choice in field.answer.choices)
        texts = [moodle_html(parsed(letter)) for letter in letters]
    gap = cloze.choice_gap(field.answer, texts)
    field.holder.insert_after(_gap_line(field, gap))
    if not stays:
        field.holder.extract()
    return gap


def _gap_line(field: _Field, gap: cloze.Gap, hint: str = "") -> Tag:
    html = Markup('<div class="gap-line" style="margin:.4em 0 .8em"><b>{}:</b> </div>')
    line = parsed(html.format(field.answer.number)).find_all("div")[0]
    line.append(Verbatim(gap.written(field.weight)))
    if hint:
        line.append(f" {hint}")
    return line


def _add_head(sheet: Tag, gaps: Sequence[cloze.Gap], language: Language) -> None:
    """Put the sheet's code below its title, and say how Moodle reads the responses."""
    notes, kinds = [], {gap.kind for gap in gaps}
    if any(gap.takes_digits for gap in gaps):
        # Each student's own Moodle language decides what a comma means. A point always works.
        notes.append(
            language.pick(
                tr="Sayıları rakamla yazın. Ondalık ayırıcı olarak nokta kullanın; kesir çizgisi "
                "ve binlik ayırıcı kullanmayın (örneğin 1234.5). Moodle'ı Türkçe kullanmıyorsanız "
                "virgül yanlış okunur.",
                en="Type numbers in digits, with a decimal point, and with no fraction bar or "
                "thousands separator (as in 1234.5). Moodle may misread a comma.",
            )
        )
    if cloze.SEVERAL_CHOICES in kinds:
        notes.append(
            language.pick(
                tr="Birden çok seçenek işaretlenebilen sorularda yanlış bir seçeneği "
                "işaretlerseniz o sorudan puan alamazsınız.",
                en="Where you may tick several choices, one wrong tick loses that answer's points.",
            )
        )
    head = parsed(Markup().join(Markup("<p><i>{}</i></p>").format(note) for note in notes))
    head.insert(0, Verbatim(CODE_MARK))
    (sheet.select(".title-block") or sheet.select("h1"))[0].insert_after(head)


def _text_xml(tag: str, text: Text) -> str:
    """Return a text's element. Its HTML has `>` only at a tag's end, and so cannot hold `]]>`."""
    lines = [f'<{tag} format="html">', f"<text><![CDATA[{_COLUMN.format(text.html)}]]></text>"]
    for path, data in text.files.items():
        folder, _, name = path.partition("/")
        encoded = base64.b64encode(data).decode()
        lines.append(f'<file name="{name}" path="/{folder}/" encoding="base64">{encoded}</file>')
    return "\n".join([*lines, f"</{tag}>\n"])
