"""What `when-meta`, `when-profile` and their opposites ask about."""

import re

from report.handout.folder import Folder
from report.handout.settings.execution import stands_for_slides
from report.handout.source import Source
from report.handout.variables import value_at
from report.prose.read.own_classes import class_flags
from report.prose.syntax.tokens import PROFILE, SLIDES, Flags

_ASKED = re.compile(r"""(?:when|unless)-meta[ \t]*=[ \t]*["']?([\w.-]+)""")


def read_flags(folder: Folder, source: Source) -> Flags:
    """Return the profiles, the known classes, and the settings that a source asks about."""
    active, declared = folder.profiles
    flags = {PROFILE + name: name in active for name in (*declared, *active)}
    flags |= class_flags(folder, source)
    if source.notebook:
        flags[SLIDES] = stands_for_slides(folder.settings_of(source.name, source.front_matter))
    if keys := asked_flags(source.text):
        settings = folder.settings_of(source.name, source.front_matter)
        for key in keys:
            if (value := value_at(settings, key)) is not None:
                flags[key] = str(value).lower() == "true"
    return flags


def asked_flags(text: str) -> list[str]:
    return sorted(set(_ASKED.findall(text))) if "-meta" in text else []
