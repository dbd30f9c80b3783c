"""Writing an evaluation's report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from report.handout.folder import Folder
from report.handout.model import Handout
from report.language.formats import LANGUAGES, Language
from report.output.build import FORMATS, Files, Job, Output, build, data_files
from report.output.diff import SECTION
from report.output.publish import publish
from report.output.results import Results
from report.scoring.benchmark import Benchmark
from report.scoring.evaluation import Evaluation
from report.scoring.present.benchmark.changes import benchmark_changes
from report.scoring.present.benchmark.summary import benchmark_summary
from report.scoring.present.changes import read_scores, score_changes
from report.scoring.present.paper import ALL_TABLES, NUMBERS
from report.scoring.present.summary import report_title, score_summary
from report.scoring.score.metrics import DEFAULT_METRIC
from report.scoring.score.scoreboard import Standings
from report.support.errors import InputError
from report.support.resources import TEMPLATES

# With more, the PDF's pages take more memory than any set's data.
_FEW_SETS = 4


def write_report(
    evaluation: Evaluation | Benchmark,
    out: str | PathLike[str] = "out",
    *,
    languages: Sequence[str] = ("tr", "en"),
    formats: Sequence[str] = FORMATS,
    against: str | PathLike[str] | None = None,
    percent: bool = False,
) -> list[Path]:
    """Write the report into the folder `out`, and return the paths of its files.

    The options are `--lang`, `--format`, `--against` and `--percent`. Bad ones raise `InputError`;
    a failure to build or to write, such as a missing Pango, raises `BuildError`.
    """
    old = None if against is None else read_scores(Path(against))
    output = Output(Path(out), _as_list(languages), _as_list(formats), old, {"tex": ALL_TABLES})
    output.check()
    if isinstance(evaluation, Benchmark):
        record, boards = evaluation.to_dict(), evaluation._boards
        _, files = build_benchmark_report(record, boards, output, percent=bool(percent))
    else:
        _, files = build_report(evaluation, output, percent=bool(percent))
    publish(output.manifest, files)
    return [output.folder / name for name in files]


def build_report(
    evaluation: Evaluation,
    output: Output,
    metric: str = DEFAULT_METRIC,
    title: str | None = None,
    *,
    percent: bool = False,
) -> tuple[Results, Files]:
    if metric not in evaluation._board.metrics:
        reason = "gold's labels are no span types" if metric == "document" else "gold marks nothing"
        raise InputError(f"--metric {metric} is undefined on this data, as {reason}.")
    results = {"kind": "score", "title": title, "metric": metric, **evaluation.to_dict()}
    folder = _prose_folder("scores", output, percent)
    summary = partial(score_summary, old=output.against)
    changes = partial(score_changes, with_headline=False)
    job = Job(folder, Handout(), results, summary, changes, has_generated_prose=True)
    languages = [Language(code, percent) for code in output.languages or LANGUAGES]
    language = languages[0]
    files: Files = {}
    if "tex" in output.formats:
        from report.scoring.present.paper.files import paper_files
        from report.scoring.present.paper.scored_set import ScoredSet

        files = paper_files(ScoredSet(evaluation._board.for_a_paper(), results), languages)
    if output.documents:
        from report.scoring.present.contents import report_handout
        from report.scoring.present.exhibits import Exhibits

        exhibits = Exhibits(evaluation._board, evaluation._inputs, metric)
        job = replace(job, handout=report_handout(exhibits, results, output, percent=percent))
        return results, build(job, output) | files
    # The report's prose makes no claims, so data alone need not wait for it.
    heading = language.show(report_title(results))
    record: Results = results | {"claims": {}}
    return results, data_files(job, heading, record, output, language.code) | files


def build_benchmark_report(
    record: Results,
    boards: Mapping[str, Standings],
    output: Output,
    metric: str = DEFAULT_METRIC,
    title: str | None = None,
    *,
    percent: bool = False,
) -> tuple[Results, Files]:
    """Return the results and the files of several sets, from their `benchmark_record`."""
    if not any(own["rankings"][metric] for own in record["sets"].values()):
        raise InputError(f"The metric {metric} is undefined on every set. Let another lead.")
    results = {"kind": "benchmark", "title": title, "metric": metric, **record, "claims": {}}
    folder = _prose_folder("benchmark", output, percent)
    summary = partial(benchmark_summary, old=output.against)
    changes = partial(benchmark_changes, with_headline=False)
    job = Job(folder, Handout(), results, summary, changes, has_generated_prose=True)
    languages = [Language(code, percent) for code in output.languages or LANGUAGES]
    language = languages[0]
    files: Files = {}
    if "tex" in output.formats:
        from report.scoring.present.paper.files import benchmark_files

        files = benchmark_files(results, boards, languages)
    if output.documents:
        from report.scoring.present.benchmark.contents import benchmark_handout

        handout = benchmark_handout(results, output, percent=percent)
        job = replace(job, handout=handout, saves_memory=len(boards) > _FEW_SETS)
        return results, build(job, output) | files
    heading = language.show(report_title(results))
    return results, data_files(job, heading, results, output, language.code) | files


def _prose_folder(name: str, output: Output, percent: bool) -> Folder:
    """Return a report's bundled prose, which may link to the files that are written beside it."""
    folder = Folder(TEMPLATES / name)
    folder.promised = {*output.names, NUMBERS, f"#{SECTION}"}
    folder.in_percent = percent
    return folder


def _as_list(names: Sequence[str]) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names)
