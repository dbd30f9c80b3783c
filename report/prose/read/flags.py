"""The true or false settings that `when-meta` and `unless-meta` ask about."""

import re
from typing import Any

from report.handout.folder import Folder, Source
from report.handout.settings import quarto
from report.handout.settings.front_matter import split_front_matter
from report.prose.syntax.tokens import Flags
from report.support.yaml_data import Fields

_ASKED = re.compile(r"""(?:when|unless)-meta[ \t]*=[ \t]*["']?([\w.-]+)""")


def read_flags(folder: Folder, source: Source) -> Flags:
    """Return the settings that a source asks about and that are set, by their dotted keys."""
    if not (keys := asked_flags(source.text)):
        return {}
    settings = _settings(folder, source.name)
    values = {key: _value_at(settings, key) for key in keys}
    return {key: str(value).lower() == "true" for key, value in values.items() if value is not None}


def asked_flags(text: str) -> list[str]:
    return sorted(set(_ASKED.findall(text))) if "-meta" in text else []


def _settings(folder: Folder, name: str) -> Fields:
    """Return what Quarto would take for a file's metadata: its project's, folders' and own."""
    own = split_front_matter(folder.read(name) + "\n", folder.shown(name)).fields
    root = quarto.project_root(folder.path / name)
    project = quarto.read_project(root).settings if root else Fields()
    folders = quarto.folder_settings(root or folder.path, folder.path).whole
    return project.merged(folders).merged(quarto.with_included(own, folder.path))


def _value_at(fields: Any, key: str) -> Any:
    for name in key.split("."):
        fields = fields.get(name) if isinstance(fields, dict) else None
    return fields
