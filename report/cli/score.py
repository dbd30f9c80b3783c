"""`olcut score GOLD PRED...`."""

import codecs
import unicodedata
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from report.cli.options import add_output_options, chosen_output, report_written, whole
from report.handout.model import table_text
from report.language.formats import Language
from report.output.publish import publish
from report.output.results import Results
from report.scoring.present.summary import score_table, warnings
from report.scoring.score.metrics import DEFAULT_METRIC, METRICS
from report.support.errors import InputError
from report.support.terminal import progress, warn
from report.support.text import quoted, visible
from report.support.workers import enable_workers

_LONGEST_TITLE = 300


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        metavar="FILE",
        nargs="+",
        help="gold, then each prediction as PATH or NAME=PATH; repeat a NAME for several runs",
    )
    add("--merged", action="store_true", help="each file has gold and prediction as last columns")
    add("--train", metavar="FILE", type=Path, help="for the baselines, and seen and unseen spans")
    add("--strict", action="store_true", help="no entity credit for ill-formed spans")
    add("--tag-column", metavar="N", type=_choice, help="a number from 1, a heading or a JSON key")
    add("--gold-column", metavar="N", type=_choice, help="the same, for gold and --train alone")
    add("--token-column", metavar="N", type=_column, help="counted from 1 (default: the first)")
    add("--outside", metavar="TAG", action="append", default=[], help="a tag or type that means O")
    add(
        "--rename",
        metavar="OLD=NEW",
        type=_renaming,
        action="append",
        default=[],
        help="score the type OLD as NEW, in every file",
    )
    add(
        "--resample",
        type=str.lower,
        choices=("sentence", "article"),
        help="the unit of intervals and tests (default: the article, if gold marks ten or more)",
    )
    add(
        "--compare",
        metavar="NAME",
        type=partial(unicodedata.normalize, "NFC"),
        action=_OneSystem,
        help="test only this system against each other one (default: every pair)",
    )
    add("--trust-offsets", action="store_true", help="score offsets even if they cut through words")
    add("--labels", metavar="FILE", type=Path, help="integer tags' names: a list, or config.json")
    add("--encoding", metavar="NAME", type=_encoding, default="utf-8", help="default: utf-8")
    add(
        "--metric",
        type=str.lower,
        choices=METRICS,
        default=DEFAULT_METRIC,
        help=f"the metric that leads the report (default: {DEFAULT_METRIC})",
    )
    add("--title", metavar="TEXT", type=_title, help="the report's title")
    add("--percent", action="store_true", help="show 41.86 for 0.4186, except in results.json")
    add_output_options(parser, "tex")


def run(arguments: Namespace) -> None:
    enable_workers()  # before NumPy loads
    from report.scoring.evaluation import evaluate_files
    from report.scoring.read.files import FileReader
    from report.scoring.writing import TEX, build_report

    files = arguments.files
    renamed = dict(arguments.rename)
    if len(renamed) < len(set(arguments.rename)):
        raise InputError("--rename gives one type two new names. Keep one of them.")
    if not arguments.merged and len(files) < 2:
        raise InputError(
            "score needs a gold file and at least one prediction. "
            "For files that hold both, pass --merged."
        )
    output = chosen_output(arguments, tex=TEX)
    outside = tuple(unicodedata.normalize("NFC", tag) for tag in arguments.outside)
    evaluation = evaluate_files(
        None if arguments.merged else Path(files[0]),
        named_systems(files if arguments.merged else files[1:]),
        FileReader(
            arguments.encoding,
            arguments.tag_column,
            outside,
            arguments.gold_column,
            arguments.token_column,
        ),
        train=arguments.train,
        labels=arguments.labels,
        strict=arguments.strict,
        rename=renamed,
        resample=arguments.resample,
        trust_offsets=arguments.trust_offsets,
        compare=arguments.compare,
    )
    results, written = build_report(
        evaluation, output, arguments.metric, arguments.title, percent=arguments.percent
    )
    publish(output.manifest, written)
    progress()
    for notice in warnings(results):
        warn(f"{notice.source}: {notice.worded('en')}")
    if not arguments.quiet:
        print(_terminal_table(results, Language("en", arguments.percent)))
    report_written(output.folder, written, arguments)


def named_systems(given: Sequence[str]) -> list[tuple[str, Path]]:
    """Each file by its `NAME=`, or else by as little of its path as tells it from the rest.

    Only a name that is typed again makes runs of one system.
    """
    files: list[tuple[list[str], Path]] = []
    typed: dict[str, list[str]] = {}
    candidates = []
    for text in given:
        name, equals, path = text.partition("=")
        # `lr=0.1/pred.txt` may well be a path.
        named = bool(name and equals and path) and not Path(text).exists()
        if named:
            name = unicodedata.normalize("NFC", name)
            files.append((typed.setdefault(name, [name]), Path(path)))
        else:
            candidates.append(_longer_and_longer(Path(text)))
            files.append((candidates[-1], Path(text)))
    candidates += typed.values()

    while True:
        names = [unicodedata.normalize("NFC", options[0]) for options in candidates]
        uses = Counter(names)
        clashing = [c for c, name in zip(candidates, names, strict=True) if uses[name] > 1]
        if not clashing:
            return [(unicodedata.normalize("NFC", options[0]), file) for options, file in files]
        if all(len(options) == 1 for options in clashing):
            raise InputError(
                f"Two systems would be named {quoted(clashing[0][0])}. "
                "Name each as NAME=PATH; the same NAME for both makes them runs of one system."
            )
        for options in clashing:
            del options[: len(options) > 1]


def _longer_and_longer(path: Path) -> list[str]:
    folders = [part for part in path.parent.parts if part != path.anchor]
    names = ["/".join([*folders[len(folders) - n :], path.stem]) for n in range(len(folders) + 1)]
    return [*names, path.name]


def _terminal_table(results: Results, language: Language) -> str:
    rows, _ = table_text(score_table(results, language), language)
    names = [visible(row[0].text) for row in rows]
    width, cell = max(map(len, names)), max(9, *(len(c.text) + 1 for r in rows for c in r[1:]))
    lines = [
        name.ljust(width)
        + "".join(f"{c.text:>{cell}}{'*' if c.best else ' '}" for c in row[1:]).rstrip()
        for name, row in zip(names, rows, strict=True)
    ]
    return "\n".join(lines).replace("\xa0", " ")


class _OneSystem(Action):
    """Refuses a second name, which would otherwise replace the first unseen."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, name: Any, option: str | None = None
    ) -> None:
        if getattr(namespace, self.dest) not in (None, name):
            raise ArgumentError(self, "name one system. It is tested against each other one")
        setattr(namespace, self.dest, name)


def _column(text: str) -> int:
    if whole(text) < 1:
        raise ArgumentTypeError("columns count from 1")
    return int(text)


def _choice(text: str) -> int | str:
    """Return a column's number, or a heading or JSON key in small letters."""
    name = unicodedata.normalize("NFC", text).strip().lower()
    return name if any(map(str.isalpha, name)) else _column(text)


def _renaming(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not old.strip() or not new.strip():
        raise ArgumentTypeError(f"{quoted(text)} is not of the form PERSON=PER")
    return old.strip(), new.strip()


def _title(text: str) -> str:
    if not 0 < len(title := " ".join(text.split())) <= _LONGEST_TITLE:
        raise ArgumentTypeError(f"a title has from 1 to {_LONGEST_TITLE} characters")
    return visible(unicodedata.normalize("NFC", title))


def _encoding(name: str) -> str:
    try:
        "".encode(name)  # codecs such as base64 are refused here
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"'{name}' is unknown; try utf-8, cp1254 or utf-16") from None
    encoding = codecs.lookup(name).name
    if encoding.startswith("utf-32"):
        raise ArgumentTypeError("UTF-32 is not read. Save the files as UTF-8")
    return encoding
