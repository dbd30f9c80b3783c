"""The lesson's data as JSON Lines, for `olcut score` and for other tools."""

import json
from collections.abc import Iterable, Sequence

from report.lesson.experiment.generator import Note, gold_tags
from report.lesson.experiment.run import Experiment
from report.scoring.score.definitions import Tags


def exported_files(run: Experiment) -> dict[str, bytes]:
    first = len(run.training)
    return {
        "train.jsonl": _lines(0, run.training, map(gold_tags, run.training), labelled=True),
        "gold.jsonl": _lines(first, run.held_out, run.gold.tags, labelled=True),
        **{
            f"{key}.jsonl": _lines(first, run.held_out, output, labelled=False)
            for key, output in run.outputs.items()
        },
    }


def _lines(first: int, notes: Sequence[Note], tags: Iterable[Tags], *, labelled: bool) -> bytes:
    records = (
        {"id": f"olcut-note-{index}", "tokens": note.words, "tags": note_tags}
        | ({"label": note.label} if labelled else {})
        for index, (note, note_tags) in enumerate(zip(notes, tags, strict=True), first)
    )
    return "".join(json.dumps(record) + "\n" for record in records).encode()
