"""What a build tells the author of a translation that is behind."""

import os
import shlex
import subprocess
from collections.abc import Iterator

from report.handout.folder import Folder
from report.language.formats import Language
from report.prose.translation.pairs import Comparison
from report.prose.translation.sections import Section
from report.support.text import quoted

_MOST_NAMED = 10


def behind_warnings(folder: Folder, comparison: Comparison) -> Iterator[str]:
    source = comparison.source
    if behind := comparison.behind:
        sections = [pair.source for pair in behind]
        count = "1 section is" if len(behind) == 1 else f"{len(behind)} sections are"
        options = () if comparison.is_recorded else ("--from", source.language)
        yield (
            f"{comparison.translation.start.file}: {count} not yet translated, so readers get the "
            f"{language_name(source.language)} there: {_listed(sections)}. "
            f"`{translate_command(folder.shown_handout, *options)}` lists what to do."
        )


def removal_warnings(comparison: Comparison) -> Iterator[str]:
    source = comparison.source
    if removed := comparison.removed:
        yield (
            f"{comparison.translation.start.file}: what {source.start.file} no longer has is left "
            f"out: {_listed(removed)}. Remove it."
        )


def language_name(code: str) -> str:
    return Language(code).pick(tr="Turkish", en="English")


def title_of(section: Section) -> str:
    """Return what a message calls a section."""
    wording = section.wording
    if wording.is_front_matter:
        return "the front matter"
    return quoted(wording.heading) if wording.level else "the opening"


def translate_command(*words: str) -> str:
    joined = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return joined(["olcut", "translate", *words])


def _listed(sections: list[Section]) -> str:
    names = [f"{title_of(section)} ({section.place})" for section in sections[:_MOST_NAMED]]
    if len(sections) > _MOST_NAMED:
        names.append(f"and {len(sections) - _MOST_NAMED} more")
    return ", ".join(names)
