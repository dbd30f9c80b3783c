"""Building the first student's sheets a second time, to see that they come out the same.

If they do not, a later build would give other numbers, and the key would not fit its sheets.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import unescape
from itertools import zip_longest
from typing import NamedTuple

from report.output.build import Built, Output
from report.output.plan import Plan, Sheet
from report.output.sheets import sheets_without_pdfs
from report.render.edition import INSET_MARK, Edition, FormulaInset, SolutionInset
from report.render.maths import formula_html
from report.support.errors import BuildError, OlcutError
from report.support.places import Place
from report.support.text import quoted, without_passing_details
from report.support.workers import Worker, can_fork

_REMEDY = (
    "A sheet must be the same in every build, or its key would not fit. Draw from "
    "`variant.random` or `numpy.random.default_rng(variant.seed)`, give libraries a seed, "
    "sort a set before you use it, and show no timing."
)
_TAG = re.compile(r"<svg.*?</svg>|<[^>]*>", re.DOTALL)
_WORDS_QUOTED = 6


class _Passage(NamedTuple):
    place: Place
    html: str


class Repetition:
    """The second build. It runs beside the first, in an interpreter with another hash seed."""

    def __init__(self, plan: Plan, output: Output, sheets: Sequence[Sheet]) -> None:
        self._plan = plan
        self._output = replace(output, against=None, formats=["json"])  # only editions are compared
        self._first: dict[Sheet, list[_Passage]] = {sheet: [] for sheet in sheets}
        self._worker: Worker[Mapping[Sheet, list[_Passage] | OlcutError]] | None = None

    def start(self, shared: Collection[str]) -> None:
        """Start it. A shared week is built for another student, to whom it must say the same."""
        if not self._first:
            return
        sheets = [
            sheet._replace(variant=self._plan.variants[1]) if sheet.handout in shared else sheet
            for sheet in self._first
        ]
        hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
        job = partial(_build_again, self._plan, self._output, sheets)
        self._worker = Worker(job, shows_progress=False, variables={"PYTHONHASHSEED": hash_seed})
        if not can_fork():  # only forks take turns to write their files
            self._worker.wait()

    def note(self, sheet: Sheet, built: Built) -> None:
        """Take note of a sheet of the first build."""
        if sheet in self._first:
            self._first[sheet] = _passages(built)

    def differences(self) -> Iterator[tuple[Sheet, OlcutError]]:
        seconds = self._worker.result().values() if self._worker else ()
        for sheet, second in zip(self._first, seconds, strict=True):
            if isinstance(second, OlcutError):
                yield sheet, BuildError(f"{second}\nThat was in a second build of it. {_REMEDY}")
                continue
            for one, other in zip(self._first[sheet], second, strict=False):
                if one != other:
                    yield sheet, BuildError(f"{one.place}: {_difference(one, other)}. {_REMEDY}")
                    break

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()


def _build_again(
    plan: Plan, output: Output, sheets: Sequence[Sheet]
) -> Mapping[Sheet, list[_Passage] | OlcutError]:
    # What the author's code prints has been seen once already.
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(silence, stream)
    return {
        sheet: _passages(built) if isinstance(built, Built) else built
        for sheet, built in sheets_without_pdfs(plan, output, sheets)
    }


def _passages(built: Built) -> list[_Passage]:
    """Return all that a sheet and its key say, section by section, and then how much that is."""
    passages = []
    for edition in built.editions:
        # The section that --against adds has a name that no author can give.
        sections = [section for section in edition.sections if not section.id.startswith("-")]
        for section in sections:
            html = _with_insets(section.heading_html + section.html, edition)
            passages.append(_Passage(section.place, without_passing_details(html)))
        passages.append(_Passage(sections[0].place, f"{len(sections)} sections"))
    return passages


def _with_insets(html: str, edition: Edition) -> str:
    def content(mark: re.Match[str]) -> str:
        inset = edition.insets[int(mark[1])]
        if isinstance(inset, FormulaInset):
            return formula_html(inset.outline, stands_alone=inset.stands_alone)
        if isinstance(inset, SolutionInset):
            return _with_insets(inset.html, edition)
        return inset.drawing.svg if inset.drawing else ""

    return INSET_MARK.sub(content, html)


def _difference(one: _Passage, other: _Passage) -> str:
    words = [unescape(_TAG.sub(" ", passage.html)).split() for passage in (one, other)]
    for index, (first, second) in enumerate(zip_longest(*words)):
        if first != second:
            start = max(index - _WORDS_QUOTED // 2, 0)
            before, after = (quoted(" ".join(w[start : start + _WORDS_QUOTED])) for w in words)
            return f"this section said {before} in one build, and {after} in the next"
    return "a figure or a formula of this section came out differently in a second build"
