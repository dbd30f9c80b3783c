"""The true or false settings that `when-meta` and `unless-meta` ask about."""

import re

from report.handout.folder import Folder, Source
from report.handout.variables import value_at
from report.prose.syntax.tokens import Flags

_ASKED = re.compile(r"""(?:when|unless)-meta[ \t]*=[ \t]*["']?([\w.-]+)""")


def read_flags(folder: Folder, source: Source) -> Flags:
    """Return the settings that a source asks about and that are set, by their dotted keys."""
    if not (keys := asked_flags(source.text)):
        return {}
    settings = folder.settings_of(source.name, source.front_matter)
    values = {key: value_at(settings, key) for key in keys}
    return {key: str(value).lower() == "true" for key, value in values.items() if value is not None}


def asked_flags(text: str) -> list[str]:
    return sorted(set(_ASKED.findall(text))) if "-meta" in text else []
