"""A cell's code and outputs as blocks of the prose, with their captions and names."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from report.handout.cells.cell import PROSE_OPTIONS, CodeCell
from report.handout.model import Table
from report.prose.cells.folds import folded
from report.prose.cells.groups import Closing, Opening
from report.prose.cells.outputs import (
    Cut,
    Diagram,
    Gap,
    Html,
    Markdown,
    Maths,
    Missing,
    Output,
    Picture,
    Text,
)
from report.prose.jinja.exhibits import exhibit_block
from report.prose.jinja.generated import generated_blocks
from report.prose.labels import anchor, panel_letter
from report.prose.page import Page
from report.prose.read.solution_lines import students_code
from report.prose.slots import ALT_MARK, BREAK_MARK, Exhibit, Formula
from report.prose.syntax.divs import MADE_SOLUTION_FENCE
from report.prose.syntax.tables import is_rule
from report.render.code import code_html
from report.render.edition import Drawing

_PREFIXES = {"figure": "fig", "table": "tbl"}
_ECHO_OPTION = re.compile(r"^[ \t]*# ?\| ?echo:.*\n", re.MULTILINE)


@dataclass(frozen=True)
class _Captions:
    """What a cell's options say of its figures, or of its tables."""

    kind: str
    name: str  # empty if they get no number
    captions: list[str]
    subcaptions: list[str]
    alts: list[str]

    def alt(self, index: int) -> str:
        """Return the alt text of one of them. A single text is for all."""
        if len(self.alts) == 1:
            return self.alts[0]
        return self.alts[index] if index < len(self.alts) else ""


def cell_blocks(
    page: Page, cell: CodeCell, number: str, outputs: Sequence[Output], prose: str
) -> Markup:
    """Lay a cell out. `prose` is `cell.prose()` as Jinja rendered it, each ended by ALT_MARK."""
    rendered = iter(prose.split(ALT_MARK))
    texts = {option: [next(rendered) for _ in cell.texts(option)] for option in PROSE_OPTIONS}
    kinds = []
    for kind, prefix in _PREFIXES.items():
        captions, subcaptions = texts[f"{prefix}-cap"], texts[f"{prefix}-subcap"]
        name = f"{kind}-of-cell-{number}" if captions or subcaptions else ""
        if cell.text("label").startswith(f"{prefix}-"):
            name = cell.text("label")
        kinds.append(_Captions(kind, name, captions, subcaptions, texts.get(f"{prefix}-alt", [])))

    layout = _Layout(page, cell, _joined(outputs))
    if cell.switch("eval") and cell.switch("output"):
        for captions_of_kind in kinds:
            layout.caption(captions_of_kind, gathers=all(each.name for each in kinds))
    name, caption = cell.text("lst-label"), "".join(texts["lst-cap"])
    students = students_code(cell.code)
    if not students.withheld or cell.is_in_solution:
        return _listing(page, cell, cell.code, name, caption) + layout.blocks()
    solution = _listing(page, cell, cell.code) + layout.blocks()
    if solution:
        solution = _fence(MADE_SOLUTION_FENCE) + solution + _fence(":::")
    return _listing(page, cell, students.text, name, caption) + solution


def _fence(line: str) -> Markup:
    return Markup(f"\n\n{line}\n\n".replace("\n", BREAK_MARK))


def _listing(page: Page, cell: CodeCell, code: str, name: str = "", caption: str = "") -> Markup:
    code = textwrap.dedent(code).strip("\n").rstrip()
    if not code or not cell.switch("echo"):
        return Markup()
    if cell.text("echo") == "fenced":
        options = textwrap.dedent(_ECHO_OPTION.sub("", cell.typed_options)).lstrip("\n")
        code = f"```{{{cell.language}}}\n{options}{code}\n```"
    html = folded(
        page, cell, code_html(code, cell.stored.language if cell.stored else cell.language)
    )
    listing = Exhibit("listing" if name or caption else "cell", name, (html,))
    return exhibit_block(page.slots, listing, cell.place, caption)


def _joined(outputs: Sequence[Output]) -> list[Output]:
    """Return the outputs with each run of texts as one, and each run of like gaps."""
    joined: list[Output] = []
    for _, group in groupby(outputs, type):
        run = list(group)
        if isinstance(run[0], Text):
            texts = [part for part in run if isinstance(part, Text)]
            text = "\n".join(part.text.removesuffix("\n") for part in texts)
            source = "\n".join((part.source or part.text).removesuffix("\n") for part in texts)
            if text.strip():
                joined.append(Text(text, source))
        elif isinstance(run[0], Gap):
            joined += dict.fromkeys(run)
        else:
            joined += run
    return joined


def kind_of_output(output: Output) -> str:
    """Return `figure` or `table` for an output that such a caption can stand with, else `cell`."""
    if isinstance(output, Missing):
        return output.kind
    if isinstance(output, Drawing | Picture | Gap | Diagram):
        return "figure"
    if isinstance(output, Table) or (isinstance(output, Html) and output.has_table):
        return "table"
    if isinstance(output, Markdown) and any(
        is_rule(row.strip()) for row in output.text.split("\n")
    ):
        return "table"
    if isinstance(output, Markdown) and "![" in output.text:
        return "figure"
    return "cell"


class _Layout:
    def __init__(self, page: Page, cell: CodeCell, outputs: Sequence[Output]) -> None:
        self._page, self._place, self._outputs = page, cell.place, outputs
        self._blocks: dict[int, Markup] = {}  # of the figures and tables, by their places

    def blocks(self) -> Markup:
        return Markup().join(
            self._blocks[place] if place in self._blocks else self._block(output)
            for place, output in enumerate(self._outputs)
        )

    def caption(self, given: _Captions, *, gathers: bool) -> None:
        """Lay out the figures, or the tables. With `gathers`, nothing else stands among them."""
        places = [
            n for n, output in enumerate(self._outputs) if kind_of_output(output) == given.kind
        ]
        self._require_enough(given, len(places))
        if not given.name or len(given.captions) > 1:
            for index, place in enumerate(places):
                name = caption = ""
                if index < len(given.captions):
                    name, caption = f"{given.name}-{index + 1}", given.captions[index]
                output = self._outputs[place]
                self._blocks[place] = self._block(output, name, caption, given.alt(index))
        elif len(places) == 1:
            # The parts are its own axes, which the caption then lists.
            parts = [
                f"{panel_letter(n)} {text}" for n, text in enumerate(given.subcaptions) if text
            ]
            caption, alt = " ".join([*given.captions, *parts]), " ".join(given.alts)
            self._blocks[places[0]] = self._block(
                self._outputs[places[0]], given.name, caption, alt
            )
        else:
            self._group(given, places, gathers)

    def _require_enough(self, given: _Captions, count: int) -> None:
        """Stop if a caption or an alt text would have nothing to stand with."""
        kind, prefix = given.kind, _PREFIXES[given.kind]
        if given.name and not count:
            raise ValueError(f"the cell has a {kind}'s label or caption, but shows no {kind}.")
        if len(given.captions) > 1 and given.subcaptions:
            raise ValueError(
                f"with `{prefix}-subcap`, `{prefix}-cap` is one caption, for the whole."
            )
        lists = {"cap": given.captions}
        if count > 1:
            lists |= {"subcap": given.subcaptions, "alt": given.alts}
        for option, texts in lists.items():
            if len(texts) > count:
                raise ValueError(
                    f"`{prefix}-{option}` lists {len(texts)} texts, but the cell shows only "
                    f"{count}. Give one for each {kind}, or put a single text in 'single quotes'."
                )

    def _group(self, given: _Captions, places: Sequence[int], gathers: bool) -> None:
        """Lay several outputs out under one number, with letters if they have subcaptions."""
        caption, panels = "".join(given.captions), []
        for index, place in enumerate(places):
            output, alt = self._outputs[place], given.alt(index)
            if not given.subcaptions:
                self._blocks[place] = self._block(output, alt=alt or caption)
                continue
            panels.append(f"{given.name}-{index + 1}")
            words = given.subcaptions[index] if index < len(given.subcaptions) else ""
            self._blocks[place] = self._block(
                output,
                caption=f"{panel_letter(index)} {words}",
                alt=alt or words or caption,
                target=panels[-1],
            )
        first, last = places[0], places[-1]
        if gathers:
            together = Markup().join(self._blocks[place] for place in places)
            self._blocks |= dict.fromkeys(places, Markup()) | {first: together}
            last = first
        opening = self._exhibit(Opening(given.kind, given.name, (), tuple(panels)), caption)
        self._blocks[first] = opening + self._blocks[first]
        self._blocks[last] += self._exhibit(Closing(given.kind, "", ()))

    def _block(
        self, output: Output, name: str = "", caption: str = "", alt: str = "", target: str = ""
    ) -> Markup:
        """Return one output's block. `target` is a name that links lead to, with no number."""
        page, kind = self._page, kind_of_output(output)
        if isinstance(output, Maths):
            formula = Formula(f"$${output.tex}$$", output.tex, self._place, True)
            return Markup(page.slots.hold(formula))
        marks = [Markup('<span id="{}"></span>').format(anchor(page, target))] if target else []
        if not isinstance(output, Markdown):
            exhibit = Exhibit(kind, name, (*marks, self._part(output)))
            return self._exhibit(exhibit, f"{caption}{ALT_MARK}{alt}")
        prose = generated_blocks(page, output.text, self._place)
        if not name and not caption:
            return prose
        opening = self._exhibit(Opening(kind, name, tuple(marks)), caption)
        return opening + prose + self._exhibit(Closing(kind, "", ()))

    def _part(self, output: Output) -> object:
        """Return an output as an exhibit holds it. Text, tables and figures become HTML later."""
        if isinstance(output, Html) and output.warning:
            self._page.warn(self._place, output.warning)
        if isinstance(output, Cut):
            words = self._page.language_at(self._place).pick(
                tr=f"Çıktının ortasındaki {output.characters} karakter burada yer almıyor.",
                en=f"The {output.characters} characters in the middle of this output are left out.",
            )
            return Markup('<p class="gap">{}</p>').format(words)
        if isinstance(output, Diagram):
            words = self._page.language_at(self._place).pick(
                tr="Bu şema burada çizilemiyor, yalnızca kaynağı gösteriliyor.",
                en="This diagram cannot be drawn here, so only its source is shown.",
            )
            source = code_html(output.source, "") if output.source else Markup()
            return source + Markup('<p class="gap">{}</p>').format(words)
        if isinstance(output, Missing):
            words = self._page.language_at(self._place).pick(
                tr="Kod çalıştırılmadığı için çıktısı burada yer almıyor.",
                en="The code was not run, so its output is not included.",
            )
            return Markup('<p class="gap">{}</p>').format(words)
        if isinstance(output, Gap):
            if output.address:
                return Markup('<p class="gap"><a href="{0}">{0}</a></p>').format(output.address)
            words = self._page.language_at(self._place).pick(
                tr="Bu çıktıyı görmek için kodu bir not defterinde çalıştırın.",
                en="To see this output, run the code in a notebook.",
            )
            return Markup('<p class="gap">{}</p>').format(words)
        return output

    def _exhibit(self, exhibit: Exhibit, caption: str = "") -> Markup:
        return exhibit_block(self._page.slots, exhibit, self._place, caption)
