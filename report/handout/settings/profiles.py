"""Quarto's profiles: which are active for a file, and whether a name is one at all."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from report.handout.settings import quarto
from report.language.words import plain_words
from report.support.errors import InputError
from report.support.text import quoted

_ASKED = re.compile(r"""(?:when|unless)-profile[ \t]*=[ \t]*["']?([^\s"'{}<>,]+)""")


class Profiles(NamedTuple):
    active: Sequence[str]
    declared: Collection[str]  # by a file such as `_quarto-teacher.yml`, or under `profile:`


def profiles_of(file: Path, chosen: Sequence[str]) -> Profiles:
    """Return a file's profiles. `chosen` are those of the command line."""
    if not (root := quarto.project_root(file)):
        return Profiles(chosen, ())
    return Profiles(quarto.read_project(root, chosen).profiles, quarto.declared_profiles(root))


def asked_profiles(text: str) -> list[str]:
    """Return the profiles that a text's conditions name."""
    return sorted(set(_ASKED.findall(text))) if "-profile" in text else []


def shells_profiles() -> list[str]:
    return quarto.profiles_in(os.environ.get("QUARTO_PROFILE", ""))


def meant_profile(name: str, others: Iterable[str]) -> str:
    """Return the profile of which a name may be a slip. `week1` is none of `week2`."""
    typed = plain_words(name)
    for other in sorted(set(others) - {name}):
        known = plain_words(other)
        is_sibling = typed != known and re.sub(r"\d", "", typed) == re.sub(r"\d", "", known)
        is_near = (
            sorted(typed) == sorted(known) or SequenceMatcher(None, typed, known).ratio() > 0.8
        )
        # `no-answers` is the opposite of `answers`.
        if is_near and not is_sibling and abs(len(typed) - len(known)) < 2:
            return other
    return ""


def check_chosen(chosen: Sequence[str], declared: Collection[str], asked: set[str]) -> list[str]:
    """Return a warning for each chosen profile that nothing names, or stop if it must be a slip.

    Where only the teacher's profile is named, any other name is the way to get the students'.
    """
    known, warnings = sorted({*declared, *asked}), []
    for name in (name for name in chosen if name not in known):
        cause = f"--profile {name}: no file of settings and no condition names this profile."
        remedy = f"If it is right, add an empty _quarto-{name}.yml beside _quarto.yml."
        if meant := meant_profile(name, known):
            raise InputError(f"{cause} Did you mean {quoted(meant)}? {remedy}")
        others = f"The profiles are: {', '.join(known)}."
        if len(declared) > 1:
            raise InputError(f"{cause} {others} {remedy}")
        warnings.append(f"{cause} {others} {remedy}" if known else f"{cause} It changes nothing.")
    return warnings
