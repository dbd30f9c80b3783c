"""A code cell's stored outputs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from report.handout.cells.bundles import Bundle
from report.handout.cells.stored import Failure, StoredOutput, Stream
from report.handout.notebooks.values import bundle_in, mapping_in, text_in
from report.support.text import quoted


def read_outputs(given: Any) -> Sequence[StoredOutput]:
    """Return the outputs, with each run of one stream's pieces joined. A line may span several."""
    if not isinstance(given, list):
        raise ValueError("its outputs are no list")
    outputs: list[StoredOutput] = []
    for name, run in groupby(map(_output, given), lambda output: getattr(output, "name", None)):
        if name:
            outputs.append(Stream(name, "".join(s.text for s in run if isinstance(s, Stream))))
        else:
            outputs += run
    return outputs


def _output(output: Any) -> StoredOutput:
    kind = mapping_in(output).get("output_type")
    if kind == "stream":
        name = "stderr" if output.get("name") == "stderr" else "stdout"
        return Stream(name, text_in(output.get("text"), "what it printed"))
    if kind in ("display_data", "execute_result", "update_display_data"):
        return Bundle(bundle_in(output.get("data", {})), mapping_in(output.get("metadata")))
    if kind == "error":
        summary = ": ".join(str(output[key]) for key in ("ename", "evalue") if output.get(key))
        frames = output.get("traceback")
        lines = frames if isinstance(frames, list) else [frames]
        traceback = "\n".join(text_in(line, "its traceback") for line in lines)
        return Failure(text_in(summary, "its error"), traceback)
    raise ValueError(f"an output has the unknown type {quoted(str(kind))}")
