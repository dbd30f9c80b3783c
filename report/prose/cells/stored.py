"""A notebook's stored output, as the page shows it."""

import re
from collections.abc import Callable, Iterator, Sequence

from report.handout.cells import CodeCell
from report.handout.cells.bundles import PRINTED, Bundle
from report.handout.cells.stored import Failure
from report.handout.cells.streams import MAX_OUTPUT_CHARACTERS
from report.prose.cells.mime import as_on_terminal
from report.prose.cells.outputs import Cut, Gap, Html, Markdown, Maths, Output, Picture, Text
from report.prose.read.notebook.prose import self_contained
from report.prose.read.segments import Mistake, flattened
from report.prose.read.source import read_source
from report.render.maths import draw_formula
from report.support.places import Place
from report.support.text import visible_lines

# What a plotting call returns. Beside its picture it says nothing, and a live cell omits it too.
_PLOT_OBJECT = re.compile(
    r"[\[(]?(?:array\(\[+)?(?:<(?:matplotlib|seaborn|mpl_toolkits|Axes|Figure size|ggplot|"
    r"BarContainer|ErrorbarContainer|StemContainer)\b|Text\()"
)
_EMPTY_FIGURE = re.compile(r"<Figure size [\dx.]+ with 0 Axes>")
_MAY_HIDE = re.compile(r"<!--|:::|<details|<[^<>]*(?:hidden|none|class=)", re.IGNORECASE)
_LINES_AT_EACH_END = 200


def stored_outputs(
    cell: CodeCell,
    convert: Callable[[Bundle], list[Output]],
    warn: Callable[[str], None],
    *,
    shows_tracebacks: bool,
) -> list[Output]:
    """Return what a cell showed when its notebook was saved.

    A traceback quotes code from any cell, so without `shows_tracebacks` only its last line stands.
    """
    stored = (cell.origin or cell).stored
    if not stored or not cell.shows_output:
        return []
    outputs: list[Output] = []
    for output in stored.outputs:
        if isinstance(output, Failure):
            outputs.append(Text(_error_text(output, shows_tracebacks)))
        elif isinstance(output, Bundle):
            outputs += _displayed(cell, output, convert, warn)
        elif output.name == "stdout":
            outputs += convert(Bundle({PRINTED: output.text}))
        elif cell.switch("warning"):  # never Markdown, even under `output: asis`
            outputs.append(Text(as_on_terminal(output.text)))
    if any(isinstance(output, Picture) for output in outputs):
        outputs = [output for output in outputs if not _is_plot_object(output)]
    if sum(len(o.text) for o in outputs if isinstance(o, Text)) <= MAX_OUTPUT_CHARACTERS:
        return outputs
    warn(
        f"the stored output has more than {MAX_OUTPUT_CHARACTERS:,} characters of text, so its "
        "middle is left out, and a note says so."
    )
    return list(_without_middle(outputs))


def stored_numbers(outputs: Sequence[Output]) -> tuple[str, ...]:
    """Return the digits that a cell's texts and tables print, in whatever order a language has."""
    texts = [output.text for output in outputs if isinstance(output, Text | Markdown)]
    texts += [re.sub("<[^<>]*>", " ", o.html) for o in outputs if isinstance(o, Html)]
    return tuple(sorted(re.findall("[0-9]+", " ".join(texts))))


def _displayed(
    cell: CodeCell,
    bundle: Bundle,
    convert: Callable[[Bundle], list[Output]],
    warn: Callable[[str], None],
) -> list[Output]:
    """Return a bundle as a running cell shows it, or else as its plain text.

    What would stop a running cell must not stop here: Jupyter shows it, and its author may be
    unable to run the notebook again.
    """
    plain = as_on_terminal(bundle.data.get("text/plain", ""))
    if _EMPTY_FIGURE.fullmatch(plain):
        return []
    if bundle.data.keys() == {"text/plain"}:
        return [Text(plain)]
    try:
        return [_checked(output, cell.place) for output in convert(bundle)]
    except (ValueError, RecursionError) as error:
        is_name = plain.startswith("<") and plain.endswith(">") and "\n" not in plain
        if not (text := "" if is_name else plain) and "text/html" not in bundle.data:
            forms = (bundle.data.get(kind) for kind in ("text/markdown", "text/latex"))
            text = next(filter(None, forms), "")
        if _MAY_HIDE.search(text):
            raise
        stand_in = "its plain text" if text else "a marked gap"
        warn(f"a stored output cannot be set, so {stand_in} stands there. The cause: {error}")
        return [Text(text) if text else Gap()]


def _checked(output: Output, place: Place) -> Output:
    """Return an output that leaves nothing open. Raise if its TeX or Markdown cannot be read."""
    if isinstance(output, Maths) and not re.search(r"\\(?:tag|label)\b", output.tex):
        draw_formula(output.tex, "en", True)
    if not isinstance(output, Markdown):
        return output
    text = self_contained(visible_lines(output.text))
    for segment in flattened(read_source(text, place, has_jinja=False)):
        if isinstance(segment, Mistake):
            raise ValueError(f"in the Markdown that this makes, {segment.message}")
    return Markdown(text)


def _error_text(error: Failure, shows_traceback: bool) -> str:
    traceback = as_on_terminal(error.traceback).strip("\n") if shows_traceback else ""
    summary = as_on_terminal(error.summary)
    if not shows_traceback:
        return summary
    return traceback if summary in traceback else f"{traceback}\n{summary}".lstrip("\n")


def _is_plot_object(output: Output) -> bool:
    return (
        isinstance(output, Text)
        and not output.text.endswith("\n")
        and bool(_PLOT_OBJECT.match(output.text))
    )


def _without_middle(outputs: Sequence[Output]) -> Iterator[Output]:
    """Yield the first and the last lines of all the texts, and whatever else lies among them."""
    texts = [o.text.removesuffix("\n") for o in outputs if isinstance(o, Text)]
    whole = "\n".join(texts)
    lines, most = whole.split("\n"), MAX_OUTPUT_CHARACTERS // 4
    head = _whole_words("\n".join(lines[:_LINES_AT_EACH_END]), most)
    tail = _whole_words("\n".join(lines[-_LINES_AT_EACH_END:])[::-1], most)
    start, cut_start, cut_end = 0, len(head), len(whole) - len(tail)
    for output in outputs:
        if not isinstance(output, Text):
            yield output
            continue
        end = start + len(output.text.removesuffix("\n"))
        if start < cut_start:
            yield Text(whole[start : min(end, cut_start)])
        if start <= cut_start <= end:
            yield Cut(cut_end - cut_start)
        if end > cut_end:
            yield Text(whole[max(start, cut_end) : end])
        start = end + 1


def _whole_words(text: str, most: int) -> str:
    """Return the start of a text, cut at a space, so that no number loses digits."""
    return text if len(text) <= most else text[: max(text.rfind(" ", 0, most), 0)]
