"""The lesson as a handout: values, tables, figures and listings, by their names in the prose."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

from report.handout.folder import CODE_FILE, Folder
from report.handout.model import Excerpt, Handout
from report.handout.values import plain_data
from report.language.formats import Language
from report.lesson import exhibits
from report.lesson.exercises import practice_table
from report.lesson.experiment import generator, run, systems
from report.lesson.experiment.printout import printed_blocks
from report.lesson.findings import Findings, find
from report.lesson.own import score_own
from report.lesson.own_section import own_handout, own_prose
from report.lesson.script import student_script
from report.lesson.settings import SETTINGS, Lesson, experiment_settings
from report.lesson.threshold_figure import thresholds_figure
from report.lesson.values import lesson_values
from report.lesson.wording import SYSTEM_NAMES, system_headings
from report.output.blocks import Block
from report.output.build import Job
from report.output.results import Results
from report.scoring.present import figures, tables
from report.scoring.present.changes import score_changes
from report.scoring.present.rankings_figure import rankings_figure
from report.scoring.present.record import scoreboard_record
from report.scoring.present.summary import score_summary
from report.scoring.score import definitions

_LISTINGS: dict[str, Any] = {
    "generator": [generator.make_note, generator.gold_label],
    "spans": [definitions.find_spans, definitions.derived_class],
    "counts": [
        definitions.token_counts,
        definitions.entity_counts,
        definitions.document_counts,
        definitions.overlap_counts,
    ],
    "measure": run.measure,
    "guess": systems.guess_class,
    "system-a": systems.phrase_selector,
    "system-b": systems.token_selector,
    "system-c": systems.narrow_marker,
    "system-d": systems.mark_everything,
    "procedures": run.measure_baselines,
}
_OUTPUTS = ("corpus-output", "scores-output", "baselines-output")


def lesson_job(lesson: Lesson, folder: Folder) -> Job:
    findings = find(lesson)
    script = student_script(experiment_settings(lesson)).encode()
    with folder.runner.running(folder.shown(CODE_FILE)):
        board = findings.board
        # A copy's own name wins, so that one which the lesson gains later breaks no copy.
        handout = _joined(lesson_handout(findings), lesson)
        if lesson.systems or lesson.metrics:
            board = score_own(findings, folder.runner.shown_code_file)
            handout = _joined(handout, own_handout(lesson, board))
            folder.appendix = own_prose()
        results = {
            "kind": "lesson",
            "settings": {name: getattr(lesson, name) for name in SETTINGS},
            **scoreboard_record(board),
            "draws": findings.redraws,
            **({"values": plain_data(lesson.values, "values")} if lesson.values else {}),
        }
    return Job(folder, handout, results, _summary, score_changes, {"lesson.py": script})


def _joined(handout: Handout, other: Handout | Lesson) -> Handout:
    """Return both's values, tables, figures and listings. Of two with one name, the other's."""
    return Handout(
        **{part: {**ours, **getattr(other, part)} for part, ours in vars(handout).items()}
    )


def _summary(results: Results, language: Language) -> Iterator[Block]:
    yield from score_summary(results, language)
    if results["draws"]["count"]:
        count, four = (language.count(results["draws"][key]) for key in ("count", "four_winners"))
        yield language.pick(
            tr=f"Dört ayrı birinci çıkaran yeniden çekiliş: {four} / {count}.",
            en=f"Redraws with four different winners: {four} of {count}.",
        )


def lesson_handout(findings: Findings) -> Handout:
    board, keys = findings.board, list(SYSTEM_NAMES)
    return Handout(
        values=lesson_values(findings),
        tables={
            "samples": partial(exhibits.samples_table, findings),
            "labels": partial(exhibits.labels_table, findings),
            "example": partial(exhibits.example_table, findings),
            "readings": partial(exhibits.readings_table, findings),
            "scores": lambda language: tables.scores_table(
                board, system_headings(language), language
            ),
            "baselines": partial(tables.baselines_table, board),
            "intervals": partial(tables.scores_table, board, {k: k for k in keys}, intervals=True),
            "gaps": partial(tables.gaps_table, board, list(combinations(keys, 2))),
            "wins": partial(exhibits.wins_table, findings),
            "practice": partial(practice_table, findings.run),
            "errors": partial(tables.errors_table, board, keys),
        },
        figures={
            "crossings": partial(rankings_figure, board, keys),
            "distances": partial(figures.baselines_figure, board, keys),
            "steps": partial(figures.gaps_figure, board, depth=len(keys)),
            "luck": partial(exhibits.luck_figure, findings),
            "thresholds": partial(thresholds_figure, findings),
            "fates": partial(figures.span_errors_figure, board, keys),
        },
        listings={name: Excerpt(code, "lesson") for name, code in _LISTINGS.items()}
        | dict(zip(_OUTPUTS, printed_blocks(findings.run), strict=True)),
    )
