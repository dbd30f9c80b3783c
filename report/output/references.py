"""References between a course's handouts.

A sheet that has one waits on disk, with its code run and its editions written, until all are
built. Then its marks are filled, and only then are its page and its PDF made.
"""

import pickle
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup, escape

from report.output.build import Built, with_pages
from report.output.directory import Asker, Directory, Unanswered
from report.output.plan import Plan, Sheet
from report.output.works import course_works_html, works_html
from report.prose.maths.numerals import value_tex
from report.render.edition import Edition, FigureInset, FormulaInset, SolutionInset
from report.render.maths import TexError, draw_formula
from report.render.references import OPEN_MARK, Fillings, Open, OpenList, OpenWords
from report.support.errors import InputError, OlcutError
from report.support.places import Place


class Answers(NamedTuple):
    fillings: dict[Sheet, Fillings]  # of each sheet that waits and has no mistake
    errors: list[tuple[Sheet, OlcutError]]


def answer_references(plan: Plan, sheets: Mapping[Sheet, Built]) -> Answers:
    """Look up all that the sheets have left open, each among its own student's handouts."""
    answers = Answers({}, [])
    variants: dict[str, dict[str, Built]] = defaultdict(dict)
    order = {name: place for place, name in enumerate(plan.handouts)}
    for sheet in sorted(sheets, key=lambda sheet: order[sheet.handout]):
        variants[sheet.variant][sheet.handout] = sheets[sheet]
    for variant, handouts in variants.items():
        if waiting := [name for name, built in handouts.items() if built.waits_for_others]:
            course = _Course(plan, handouts)
            for name in waiting:
                try:
                    answers.fillings[Sheet(variant, name)] = course.fillings(name)
                except InputError as error:
                    answers.errors.append((Sheet(variant, name), error))
    return answers


class _Course:
    """One student's handouts."""

    def __init__(self, plan: Plan, handouts: Mapping[str, Built]) -> None:
        self._plan, self._handouts = plan, handouts
        self._editions = {
            name: built.editions_for(key=False) or built.editions
            for name, built in handouts.items()
        }
        self._directory = Directory(plan, self._editions)

    def fillings(self, handout: str) -> Fillings:
        mistakes: dict[tuple[str, Place, str], None] = {}

        def filling(edition: Edition, item: Open, *, sees_key: bool) -> str:
            asker = Asker(handout, edition.language, sees_key)
            try:
                if isinstance(item, OpenList):
                    return self._list(handout, edition, item)
                if isinstance(item, OpenWords):
                    return self._directory.words(asker, item)
                return self._directory.address(asker, item)
            except ValueError as error:
                mistakes[edition.language, item.place, str(error)] = None
            except Unanswered:  # that handout has failed, or is a draft that no key is built of
                pass
            return ""

        fillings = []
        for edition in self._handouts[handout].editions:
            items = edition.references.open
            fillings.append([filling(edition, item, sees_key=edition.is_key) for item in items])
            for item in edition.whole_references.open if edition.withholds else ():
                filling(edition, item, sees_key=True)
        if mistakes:
            lines = dict.fromkeys(f"{place}: {text}" for _, place, text in sorted(mistakes))
            raise InputError("\n".join(lines))
        return fillings

    def _list(self, handout: str, edition: Edition, item: OpenList) -> Markup:
        """Return the course's works, unless the block is just the place for the handout's own."""
        others = {
            name: editions
            for name, editions in self._editions.items()
            if name != handout and not self._plan.handouts[name].is_draft
        }
        items = (item for own in others.values() for item in own[0].references.open)
        is_only_list = not any(isinstance(other, OpenList) for other in items)
        is_book = self._plan.handouts[handout].chapter is not None
        if not item.has_own_page and not (is_book and is_only_list):
            return works_html(edition.references.works, edition.language)
        return course_works_html(edition, others)


def finished(waiting: bytes, fillings: Fillings) -> Built | OlcutError:
    """Return a sheet that has waited, with its marks filled and its pages made."""
    built: Built = pickle.loads(waiting)
    try:
        for edition, own in zip(built.editions, fillings, strict=True):
            _fill(edition, own)
        return with_pages(built)
    except OlcutError as error:
        return error


def _fill(edition: Edition, fillings: Sequence[str]) -> None:
    def text(marked: str) -> str:
        return OPEN_MARK.sub(lambda mark: fillings[int(mark[1])], marked)

    def html(marked: str) -> str:
        filled = OPEN_MARK.sub(lambda mark: str(escape(fillings[int(mark[1])])), marked)
        return Markup(filled) if isinstance(marked, Markup) else filled

    def tex(mark: re.Match[str]) -> str:
        return value_tex(fillings[int(mark[1])])

    edition.sections = [
        replace(
            own, title=text(own.title), heading_html=html(own.heading_html), html=html(own.html)
        )
        for own in edition.sections
    ]
    for index, inset in enumerate(edition.insets):
        if isinstance(inset, SolutionInset):
            edition.insets[index] = replace(inset, title=text(inset.title), html=html(inset.html))
        elif isinstance(inset, FigureInset):
            inset.alt = text(inset.alt)
    for formula in edition.references.formulas:
        inset = edition.insets[formula.inset]
        assert isinstance(inset, FormulaInset)
        source = OPEN_MARK.sub(tex, formula.tex)
        try:
            outline = draw_formula(source, formula.language, formula.display)
        except TexError as error:
            raise InputError(
                f"{formula.place}: {error}, in the words of a reference. Put it after the formula."
            ) from None
        edition.insets[formula.inset] = replace(inset, outline=outline, tex=source)
