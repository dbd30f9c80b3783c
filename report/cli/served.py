"""What the preview answers: the latest files, and news of them for the pages that are open."""

import hashlib
import json
import mimetypes
import threading
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs, quote, unquote, urlsplit

from report.support.resources import TEMPLATES

_NEWS, _INDEX = ".olcut-news", "index.html"
_PATIENCE_SECONDS = 25
# A file waits this long for a build that has begun. After that, the old page comes, and follows it.
_LONGEST_WAIT_SECONDS = 15
# A browser opens six connections to a host at most, for all its tabs together. So only a few may
# wait here for news. The others are answered at once, and ask again soon.
_MOST_WAITING = 2

_STAND_IN = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>olcut</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
    '<body style="max-width:34em;margin:4em auto;padding:0 1em;font:1.1em/1.5 sans-serif">'
    "<p>{}</p></body></html>"
)
_NOT_YET = _STAND_IN.format("Nothing is built yet. The page will appear here.").encode()
_NOT_THERE = _STAND_IN.format(
    "The preview has no such page now. If it is put back, it will appear here. "
    '<a href="/">Go to the first page.</a>'
).encode()


class Shown(NamedTuple):
    files: Mapping[str, bytes]  # of the last good build
    error: str = ""
    warnings: Sequence[str] = ()


class Answer(NamedTuple):
    status: HTTPStatus
    media_type: str
    content: bytes
    location: str = ""


class Pages:
    """Answers the server's threads, while another thread gives it each new build."""

    def __init__(self) -> None:
        self._shown = Shown({})
        self._versions: dict[str, str] = {}  # of the pages that have been asked for
        self._changed = threading.Condition()
        self._waiting = 0
        self._is_building = False
        self._script = "\n".join(
            (TEMPLATES / "page" / name).read_text(encoding="utf-8")
            for name in ("preview-place.js", "preview.js")
        )

    def expect_build(self) -> None:
        """Hold the files back until the next `show`, since a save has made them stale."""
        with self._changed:
            self._is_building = bool(self._shown.files)

    def show(self, shown: Shown) -> None:
        with self._changed:
            self._shown, self._versions, self._is_building = shown, {}, False
            self._changed.notify_all()

    def answer(self, target: str) -> Answer:
        address = urlsplit(target)
        name = unquote(address.path).removeprefix("/")
        with self._changed:
            if name == _NEWS:
                asked = {key: values[0] for key, values in parse_qs(address.query).items()}
                return Answer(HTTPStatus.OK, "application/json", self._news(asked))
            self._changed.wait_for(lambda: not self._is_building, _LONGEST_WAIT_SECONDS)
            return self._file(name + _INDEX if name.endswith("/") or not name else name)

    def _file(self, name: str) -> Answer:
        files = self._shown.files
        if f"{name}/{_INDEX}" in files:  # whose relative links need the slash
            return Answer(HTTPStatus.FOUND, "text/plain", b"", f"/{quote(name)}/")
        if name in files and not name.endswith(".html"):
            media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
            return Answer(HTTPStatus.OK, media_type, files[name])
        html = files.get(name, _NOT_THERE if files else _NOT_YET)
        start = {"news": f"/{_NEWS}", "page": name, "version": self._version(name)}
        arguments = json.dumps(start).replace("<", "\\u003c")
        script = f"<script>{{\n{self._script}\nfollowBuilds({arguments});\n}}</script>"
        body, ending, rest = html.rpartition(b"</body>")
        status = HTTPStatus.NOT_FOUND if html is _NOT_THERE else HTTPStatus.OK
        return Answer(status, "text/html", body + script.encode() + ending + rest)

    def _news(self, asked: Mapping[str, str]) -> bytes:
        """Return a page's version and the build's messages, if possible once either is new."""
        page, known = asked.get("page", ""), (asked.get("version", ""), asked.get("messages", ""))
        if self._waiting < _MOST_WAITING:
            self._waiting += 1
            self._changed.wait_for(
                lambda: (self._version(page), self._messages()) != known, _PATIENCE_SECONDS
            )
            self._waiting -= 1
        news = {
            "version": self._version(page),
            "messages": self._messages(),
            "error": self._shown.error,
            "warnings": self._shown.warnings,
        }
        return json.dumps(news).encode()

    def _version(self, page: str) -> str:
        """Return what differs when a page does. It is empty until the first good build."""
        files = self._shown.files
        name = page if page in files else f"{page}/{_INDEX}"
        if name not in files:
            return "missing" if files else ""
        if name not in self._versions:
            self._versions[name] = _digest(files[name])
        return self._versions[name]

    def _messages(self) -> str:
        text = "\n".join([self._shown.error, *self._shown.warnings])
        return _digest(text.encode(errors="replace")) if text else ""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
