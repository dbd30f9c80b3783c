"""Options that several commands share, and what the rest of the program takes for them."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from report.lesson.settings import MAX_NOTES, SETTINGS, Lesson
from report.output.build import FORMATS, Output
from report.output.key import with_audience
from report.scoring.present.changes import read_scores
from report.support.terminal import progress


def add_lesson_options(parser: ArgumentParser) -> None:
    for name, purpose in (
        ("seed", "the seed of the variants (default 0), or of the lesson's corpus"),
        ("notes", f"notes in the corpus, at most {MAX_NOTES:,}"),
        ("held_out", "how many of the last notes are held out"),
        ("phrase_threshold", "system A's threshold, from 0 to 1"),
        ("token_threshold", "system B's threshold, from 0 to 1"),
    ):
        default = getattr(Lesson, name)
        parser.add_argument(
            "--" + name.replace("_", "-"),
            metavar="N" if isinstance(default, int) else "X",
            type=whole if isinstance(default, int) else amount,
            help=f"{purpose} (default {default})",
        )


def lesson_options(arguments: Namespace) -> dict[str, Any]:
    """The lesson's settings that the command line gave."""
    given = {name: getattr(arguments, name, None) for name in SETTINGS}
    return {name: value for name, value in given.items() if value is not None}


def add_output_options(parser: ArgumentParser, *own_formats: str) -> None:
    add = parser.add_argument
    add("--out", metavar="DIR", type=Path, default=Path("out"), help="default: out")
    add_language_option(parser)
    formats, usual = ",".join([*FORMATS, *own_formats]), f"default: {','.join(FORMATS)}"
    add("--format", metavar=formats, type=_list, default=FORMATS, help=usual)
    add("--against", metavar="OLD.json", type=Path, help="also say what changed since then")
    add("--quiet", action="store_true", help="print only warnings and errors")


def add_language_option(parser: ArgumentParser) -> None:
    purpose = "the languages, in order (default: both)"
    parser.add_argument("--lang", metavar="tr,en", type=_list, help=purpose)


def chosen_output(arguments: Namespace, **own_files: str) -> Output:
    path = arguments.against
    old = with_audience(read_scores(path), path) if path else None
    output = Output(
        arguments.out,
        arguments.lang,
        arguments.format,
        old,
        own_files,
        offers_key_formats="key" in arguments,
    )
    output.check()
    return output


def report_written(folder: Path, names: Iterable[str], arguments: Namespace) -> None:
    progress()
    if not arguments.quiet:
        # A paper's tables are too many to list.
        listed = dict.fromkeys("tables/*.tex" if fnmatch(n, "tables/*.tex") else n for n in names)
        print(f"Wrote {', '.join(listed)} in {folder}", flush=True)


def whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"'{text}' is not a whole number in plain digits") from None


def amount(text: str) -> float:
    try:
        number = float(text.replace(",", "."))  # Turkish writes 0,75
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ArgumentTypeError(f"'{text}' is not a number of 0 or more")
    return number


def _list(text: str) -> list[str]:
    return [item.strip().lower() for item in text.split(",")]
