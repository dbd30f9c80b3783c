"""The GitHub workflow of a new course, with olcut pinned as it is installed here."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from report.support.resources import PACKAGE, TEMPLATES
from report.support.wheel import WHEEL_NAME, wheel_of

WORKFLOW = ".github/workflows/course.yml"

# It has no user, password or query, which may be secrets, and its host has a name with a domain.
_PLAIN_URL = re.compile(r"https://[A-Za-z0-9.-]+\.[A-Za-z]{2,}(/[\w.~%+/-]*)?", re.ASCII)
_PRIVATE_DOMAINS = (".local", ".localhost", ".internal", ".lan", ".home.arpa")


class Workflow(NamedTuple):
    files: dict[str, bytes]
    note: str  # tells the author what it installs


def course_workflow() -> Workflow:
    """Return the workflow's files. olcut is in no index, so its bare name is never written."""
    installed, files = _distribution(), {}
    if installed is None:
        requirement = ""
        note = (
            "This olcut is not installed, so nothing could be pinned, and the workflow will fail. "
            f"Set OLCUT in {WORKFLOW} to olcut's git+https URL and a commit."
        )
    elif address := _public_address(installed):
        requirement = f"olcut @ {address}"
        note = f"The workflow installs {address}, which must be readable without a password."
    else:
        copy = f".github/{WHEEL_NAME}"
        requirement, files[copy] = f"./{copy}", wheel_of(installed)
        note = (
            "This olcut came from a place that GitHub cannot reach, so the workflow installs a "
            f"copy of it, {copy}. Commit that too."
        )
    text = (TEMPLATES / "course-workflow.yml").read_text(encoding="utf-8")
    text = text.replace("@PYTHON@", f"{sys.version_info.major}.{sys.version_info.minor}")
    files[WORKFLOW] = text.replace("@OLCUT@", requirement).encode()
    return Workflow(files, note)


def _distribution() -> metadata.Distribution | None:
    try:
        return metadata.distribution("olcut")
    except metadata.PackageNotFoundError:
        return None


def _public_address(installed: metadata.Distribution) -> str:
    """Return the address that gives this very olcut on another machine, if pip recorded one."""
    if Path(str(installed.locate_file(PACKAGE.name))).resolve() != PACKAGE:
        return ""  # what runs is a checkout, which may have been changed
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = origin.get("url", "")
    if not _PLAIN_URL.fullmatch(url) or "subdirectory" in origin:
        return ""
    if urlsplit(url).netloc.lower().endswith(_PRIVATE_DOMAINS):
        return ""
    repository = origin.get("vcs_info", {})
    if repository.get("vcs") == "git":
        return f"git+{url}@{repository['commit_id']}"
    if digest := origin.get("archive_info", {}).get("hashes", {}).get("sha256"):
        return f"{url}#sha256={digest}"
    return ""
