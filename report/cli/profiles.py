"""`--profile`: whether its names are right, and what a build says of it."""

import contextlib
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from report.handout.contents.names import COURSE_FILE, ListingError
from report.handout.course import Course, course_at
from report.handout.folder import Folder
from report.handout.paths import absolute
from report.handout.settings.profiles import asked_profiles, check_chosen, shells_profiles
from report.handout.settings.quarto import declared_profiles, profiles_in
from report.support.errors import InputError, OlcutError


def add_profile_option(parser: ArgumentParser) -> None:
    purpose = "the active Quarto profile, or several as a,b (default: the project's own)"
    parser.add_argument(
        "--profile", metavar="NAME", type=_names, action="extend", default=[], help=purpose
    )


def profile_warnings(
    chosen: Sequence[str], course: Course | None, folders: Sequence[Folder]
) -> list[str]:
    """Return the warnings about the chosen profiles. Stop if it is unsure which are meant."""
    shells = shells_profiles()
    if not chosen and not shells:
        return []
    declared, active, asked = set[str](), set[str](), set[str]()
    for folder in folders:
        # A handout that cannot be read reports that when it is built.
        with contextlib.suppress(OlcutError):
            declared.update(folder.profiles.declared)
            active.update(folder.profiles.active)
            for name in folder.files().values():
                asked.update(asked_profiles(folder.source(name).text))
    if chosen:
        return check_chosen(chosen, declared, asked)
    if set(shells) != active and (asked or (course and _lists_others(course, shells))):
        own = ",".join(sorted(active)) or "none"
        raise InputError(
            f"QUARTO_PROFILE is {','.join(shells)}, the project's own profile is {own}, and the "
            "two would publish different things. Say which with --profile."
        )
    return []


def held_for_other_profiles(course: Course) -> dict[Path, str]:
    """Return the handouts that only another profile lists, each with that profile."""
    own, held = set(course.handouts.values()), dict[Path, str]()
    if course.file == COURSE_FILE:  # whose list is the same for all
        return held
    for profile in sorted(declared_profiles(absolute(course.path))):
        try:
            other = course_at(course.path, [profile])
            sources = list(other.handouts.values()) if other else []
        except ListingError as error:  # some of its files may be kept out of the repository
            sources = list(error.sources)
        held |= {source: profile for source in sources if source not in own}
    return held


def _lists_others(course: Course, profiles: Sequence[str]) -> bool:
    other = course_at(course.path, profiles)
    return not other or other.handouts != course.handouts


def _names(text: str) -> list[str]:
    names = profiles_in(text)
    if not names or any("/" in name or "\\" in name for name in names):
        raise ArgumentTypeError(f"'{text}' is no profile's name")
    return names
