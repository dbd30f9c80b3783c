"""The running olcut as a wheel. An installed one has no `pyproject.toml` to build it from."""

import base64
import hashlib
import io
import tomllib
import zipfile
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path

from report.support.resources import PACKAGE, TEMPLATES
from report.support.version import VERSION

WHEEL_NAME = f"olcut-{VERSION}-py3-none-any.whl"

_INFO = f"olcut-{VERSION}.dist-info"
_WHEEL = "Wheel-Version: 1.0\nGenerator: olcut\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
# Those that pyproject.toml packages. Anything else in a checkout is its owner's.
_ENDINGS = (".py", ".typed", ".bib", ".csl", ".css", ".html", ".js", ".md", ".tex", ".yml")
_FONT_ENDINGS = (".ttf", ".woff2", ".txt")  # with their licences


def wheel_of(installed: Distribution) -> bytes:
    """Return a wheel of the code that is running."""
    files = {
        **dict(_files_in(PACKAGE.parent / "olcut", "olcut")),
        **dict(_files_in(PACKAGE, "report")),
        **dict(_files_in(TEMPLATES, "report/templates")),
        **{f"{_INFO}/{name}": text.encode() for name, text in _descriptions(installed).items()},
    }
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # which has a fixed date
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _files_in(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        is_hidden = any(part.startswith(".") for part in inner.parts)
        if path.suffix in (*_ENDINGS, *_FONT_ENDINGS) and path.is_file() and not is_hidden:
            yield f"{name}/{inner.as_posix()}", path.read_bytes()


def _descriptions(installed: Distribution) -> dict[str, str]:
    """Return the files of the wheel's `dist-info` folder, less its list of files."""
    fields = [
        "Metadata-Version: 2.1",
        "Name: olcut",
        f"Version: {VERSION}",
        f"Requires-Python: {installed.metadata['Requires-Python']}",
        *(f"Requires-Dist: {requirement}" for requirement in _requirements(installed)),
    ]
    licence = installed.read_text("licenses/LICENSE")
    if licence is None:  # a checkout's own metadata has no copy
        licence = (PACKAGE.parent / "LICENSE").read_text(encoding="utf-8")
    return {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
        "licenses/LICENSE": licence,
    }


def _requirements(installed: Distribution) -> list[str]:
    """Return what olcut needs to run. A checkout may need more than when it was installed."""
    if TEMPLATES.parent == PACKAGE:
        return [needed for needed in installed.requires or () if "extra ==" not in needed]
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    return list(project["project"]["dependencies"])


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
