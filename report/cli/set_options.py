"""The options by which one test set is read and scored: on the command line, or in a benchmark."""

import codecs
import unicodedata
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from report.cli.options import whole
from report.scoring.score.metrics import DEFAULT_METRIC, METRICS
from report.support.text import quoted, visible

if TYPE_CHECKING:
    from report.scoring.evaluation import Evaluation

_LONGEST_TITLE = 300


def add_set_options(parser: ArgumentParser) -> list[Action]:
    """Add and return the options of one test set, which are also the keys of `benchmark.yml`."""
    actions: list[Action] = []

    def add(name: str, **details: Any) -> None:
        actions.append(parser.add_argument(name, **details))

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
    add("--encoding", metavar="NAME", type=_encoding, help="default: utf-8")
    add(
        "--metric",
        type=str.lower,
        choices=METRICS,
        help=f"the metric that leads the report (default: {DEFAULT_METRIC})",
    )
    add("--title", metavar="TEXT", type=_title, help="the report's title")
    return actions


def evaluate_set(
    gold: Path | None, systems: Sequence[tuple[str, Path]], options: Namespace
) -> "Evaluation":
    """Read and score one set's files. Without `gold`, each is a merged one."""
    from report.scoring.evaluation import evaluate_files
    from report.scoring.read.files import FileReader

    outside = tuple(unicodedata.normalize("NFC", tag) for tag in options.outside)
    reader = FileReader(
        options.encoding or "utf-8",
        options.tag_column,
        outside,
        options.gold_column,
        options.token_column,
    )
    return evaluate_files(
        gold,
        systems,
        reader,
        train=options.train,
        labels=options.labels,
        strict=options.strict,
        rename=dict(options.rename),
        resample=options.resample,
        trust_offsets=options.trust_offsets,
        compare=options.compare,
    )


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
