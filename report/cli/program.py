"""Arguments in, exit status out."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from report.support.errors import InputError, OlcutError, system_message
from report.support.guard import STOP_SIGNALS, guarded, leave
from report.support.terminal import complain, enable_progress, progress, use_utf8
from report.support.version import VERSION
from report.support.workers import can_fork, stop_workers

_COMMANDS = {
    "build": "build the lesson, or your own file or folder (this runs its code)",
    "preview": "show it in a browser, which refreshes on each save",
    "mark": "mark a form's or a spreadsheet's responses against a key",
    "print": "write the lesson's printed output",
    "export": "write the lesson's data as JSON Lines",
    "score": "build an evaluation report from gold and prediction files",
    "diff": "print what changed between two results.json files, as Markdown",
    "translate": "start a handout's other language, and list what is behind in it",
    "new": "start a handout of your own",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message}\nSee `{self.prog} --help`.")


def main(words: Sequence[str]) -> int:
    try:
        _run_command(words)
        sys.stdout.flush()
    except OlcutError as error:
        complain(str(error))
        return error.exit_status
    except ModuleNotFoundError as error:
        complain(f"The package {error.name} is missing. In the checkout, run: pip install -e .")
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        complain(system_message(error))
        return 1
    return 0


def run() -> NoReturn:
    _allow_any_file_name()
    _fix_hash_seed_for_sheets()
    terminal = _copy_of_stderr()
    for number in STOP_SIGNALS:
        signal.signal(number, partial(_stop, terminal))
    use_utf8()
    # An author's pyplot must not look for a screen.
    os.environ["MPLBACKEND"] = "svg"
    # A build makes millions of objects and little cyclic garbage. Looking for it as often as
    # Python does by default, and once more on exit, takes a fifth of the time.
    gc.set_threshold(200_000)
    words = _with_command(sys.argv[1:])
    # No other command runs an author's code in its own process.
    with guarded() if words[0] == "build" else contextlib.nullcontext():
        status = main(words)
    gc.freeze()
    leave(status)


def _allow_any_file_name() -> None:
    """Start again in UTF-8 where the locale is ASCII, in which `ödev.qmd` could not be named."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _fix_hash_seed_for_sheets() -> None:
    """Give a set's order no chance to change a student's sheet from one build to the next."""
    options = {word.partition("=")[0] for word in sys.argv}
    if options.isdisjoint(("--variants", "--roster")) or os.environ.get("PYTHONHASHSEED") == "0":
        return
    os.environ["PYTHONHASHSEED"] = "0"
    if can_fork():  # a fork keeps this interpreter's seed, where a spawned one reads the variable
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _copy_of_stderr() -> int:
    """Return a descriptor that stays the user's stderr while a cell has that redirected."""
    try:
        return os.dup(2)
    except OSError:  # the program was started without one
        return os.open(os.devnull, os.O_WRONLY)


def _with_command(words: Sequence[str]) -> Sequence[str]:
    """Return the arguments, with `build` in front if they name no command."""
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        return ["build", *words]
    return words


def _run_command(words: Sequence[str]) -> None:
    parser = _Parser(
        prog="olcut",
        description="Turkish/English handouts and evaluation reports whose numbers and sentences "
        "are computed. With no command, builds the lesson.",
        epilog="`olcut COMMAND --help` gives a command's options.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"olcut {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
    words = _with_command(words)
    if words[0] not in _COMMANDS:
        parser.parse_args(words)  # prints the help or the version, or refuses

    command, options = importlib.import_module(f"report.cli.{words[0]}"), commands.choices[words[0]]
    options.set_defaults(quiet=False)
    command.add_options(options)
    # Only a command's own parser lets options stand between file names.
    arguments = options.parse_intermixed_args(words[1:])
    enable_progress(not arguments.quiet)
    command.run(arguments)


def _stop(terminal: int, number: int, _: object) -> NoReturn:
    # One Ctrl-C may come twice: from the terminal, and through the guard.
    for each in STOP_SIGNALS:
        signal.signal(each, lambda *_: None)
    # Not an exception: libraries swallow those, or print them from callbacks. There is nothing
    # to clean up, because signals are held while files are written.
    stop_workers()
    progress()
    # An author's own process has this handler too.
    if number == signal.SIGINT and multiprocessing.parent_process() is None:
        with contextlib.suppress(OSError):  # its reader may have been stopped first
            os.write(terminal, b"Stopped by Ctrl-C.\n")
    os._exit(128 + number)
