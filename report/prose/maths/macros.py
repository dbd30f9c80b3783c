"""Expanding the author's macros, which last from one formula to the next and may hold values."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from report.render.maths import TexError, argument_count

MAX_STEPS = 200_000

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#[1-9#]|.", re.DOTALL)
_WORD = re.compile(r"\\[A-Za-z]+")
_DEPTHS = {"{": 1, "}": -1}
_OWN = "\1"  # marks a command that `\let` copied, which keeps its meaning if it is redefined


class Macro(NamedTuple):
    body: str
    parameters: int = 0
    default: str | None = None  # of the first argument, if that is optional
    is_paired: bool = False  # a pair of delimiters, which may be given a star or a size


def expanded(tex: str, macros: Mapping[str, Macro]) -> str:
    """Return the TeX with each macro replaced by what it stands for."""
    # The next token is the last of those waiting, where a macro's body is cheap to add.
    waiting, done, steps = _tokens(tex)[::-1], list[str](), 0
    while waiting:
        token = waiting.pop()
        if token in macros:
            body = _called(token, macros[token], waiting)
            waiting += reversed(body)
            if (steps := steps + len(body) + 1) > MAX_STEPS:
                raise TexError("too many macros: a macro probably calls itself")
            continue
        token = token.replace(_OWN, "")
        if token.isalpha() and done and _WORD.fullmatch(done[-1]):
            done.append(" ")
        done.append(token)
        if count := argument_count(token):
            _brace_calls(token, count, waiting, macros)
    return "".join(done)


def copy_of(command: str, macros: Mapping[str, Macro]) -> Macro:
    r"""Return what `\let` makes of a command: its meaning at this moment."""
    return macros.get(command, Macro(_OWN + command))


def _tokens(tex: str) -> list[str]:
    return re.findall(f"{_OWN}?(?:{_TOKEN.pattern})", tex, re.DOTALL)


def _called(name: str, macro: Macro, waiting: list[str]) -> list[str]:
    """Return the macro's body, with the arguments that it takes from what is waiting."""
    arguments, passed = [], _spaces(waiting)
    if macro.is_paired and waiting[-1:] == ["*"]:
        waiting.pop()
    elif macro.is_paired and waiting[-1:] == ["["]:
        _group(waiting, "]")
    if macro.default is not None:
        is_given = waiting[-1:] == ["["]
        arguments.append(_group(waiting, "]")[1:-1] if is_given else _tokens(macro.default))
    while len(arguments) < macro.parameters:
        passed += _spaces(waiting)
        if not (argument := _argument(waiting)):
            raise TexError(f"{name} lacks an argument")
        arguments.append(argument[1:-1] if argument[0] == "{" else argument)
    given = {f"#{n}": argument for n, argument in enumerate(arguments, 1)}
    # The space keeps two arguments from joining into one decimal.
    source = expanded(macro.body.replace(",#", ", #"), {}) if given else macro.body
    body, depth = list[str](), 0
    for token in _tokens(source):
        depth += _DEPTHS.get(token, 0)
        part = given.get(token, [token])
        # A name or a number stays one item. Within braces it may be part of a label or a length.
        is_item = token in given and not depth and "".join(part).isalnum()
        body += ["{", *part, "}"] if is_item else part
    return body + [space for space in passed if space == "\n"]


def _brace_calls(command: str, count: int, waiting: list[str], macros: Mapping[str, Macro]) -> None:
    """Put braces around an argument that is a macro or a value, and so becomes many tokens."""
    taken = _spaces(waiting)
    if command not in "^_" and waiting[-1:] == ["["]:
        taken += _group(waiting, "]")
    elif command == r"\operatorname" and waiting[-1:] == ["*"]:
        taken.append(waiting.pop())
    for _ in range(count):
        taken += _spaces(waiting)
        argument = _argument(waiting)
        if argument and (name := argument[0]) in macros:
            argument = ["{", *_called(name, macros[name], waiting), "}"]
        elif argument == [r"\val"]:
            argument = ["{", *argument, *_spaces(waiting), *_argument(waiting), "}"]
        elif argument and re.fullmatch("#[1-9]", argument[0]):
            argument = ["{", *argument, "}"]
        taken += argument
    waiting += reversed(taken)


def _spaces(waiting: list[str]) -> list[str]:
    taken = []
    while waiting and waiting[-1].isspace():
        taken.append(waiting.pop())
    return taken


def _argument(waiting: list[str]) -> list[str]:
    if not waiting or waiting[-1] == "}":
        return []
    return _group(waiting, "}") if waiting[-1] == "{" else [waiting.pop()]


def _group(waiting: list[str], closer: str) -> list[str]:
    taken, depth = [], 0
    while waiting:
        taken.append(token := waiting.pop())
        depth += _DEPTHS.get(token, 0)
        if token == closer and not depth:
            return taken
    raise TexError(f"a {taken[0]} is never closed")
