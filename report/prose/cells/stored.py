"""A notebook's stored output, as the page shows it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from report.handout.cells import CodeCell
from report.handout.cells.bundles import FIGURE, PRINTED, TABLE, Bundle
from report.handout.cells.stored import Failure, StoredOutput, Stream
from report.handout.cells.streams import MAX_OUTPUT_CHARACTERS
from report.prose.cells.mime import as_on_terminal
from report.prose.cells.outputs import Cut, Gap, Output, Picture, Text

# What a plotting call returns. Beside its picture it says nothing, and a live cell omits it too.
_PLOT_OBJECT = re.compile(
    r"[\[(]?(?:array\(\[+)?(?:<(?:matplotlib|seaborn|mpl_toolkits|Axes|Figure size|ggplot|"
    r"BarContainer|ErrorbarContainer|StemContainer)\b|Text\()"
)
_EMPTY_FIGURE = re.compile(r"<Figure size [\dx.]+ with 0 Axes>")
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
    for bundle in _bundles(cell, stored.outputs, shows_tracebacks):
        try:
            outputs += convert(bundle)
        except ValueError as error:
            # Its author cannot mend it without running the notebook, and Jupyter does show it.
            plain = bundle.data.get("text/plain", "")
            is_table = "<table" in bundle.data.get("text/html", "") and "\n" in plain
            outputs.append(Text(as_on_terminal(plain)) if is_table else Gap())
            stand_in = "its plain text" if is_table else "a marked gap"
            warn(f"a stored output cannot be shown, so {stand_in} stands there. The cause: {error}")
    if any(isinstance(output, Picture) for output in outputs):
        outputs = [output for output in outputs if not _is_plot_object(output)]
    if sum(len(o.text) for o in outputs if isinstance(o, Text)) <= MAX_OUTPUT_CHARACTERS:
        return outputs
    warn(
        f"the stored output has more than {MAX_OUTPUT_CHARACTERS:,} characters of text, so its "
        "middle is left out, and a note says so."
    )
    return list(_without_middle(outputs))


def _bundles(
    cell: CodeCell, outputs: Sequence[StoredOutput], shows_tracebacks: bool
) -> Iterator[Bundle]:
    """Yield the outputs as a running cell gives them."""
    for output in outputs:
        if isinstance(output, Stream):
            if output.name == "stdout":
                yield Bundle({PRINTED: output.text})
            elif cell.switch("warning"):  # never Markdown, even under `output: asis`
                yield Bundle({"text/plain": output.text})
        elif isinstance(output, Failure):
            yield Bundle({"text/plain": _error_text(output, shows_tracebacks)})
        elif not _EMPTY_FIGURE.fullmatch(output.data.get("text/plain", "")):
            # Our own types hold objects, which no file can.
            own = (PRINTED, FIGURE, TABLE)
            yield replace(output, data={k: v for k, v in output.data.items() if k not in own})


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
