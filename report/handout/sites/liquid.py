"""Jekyll's Liquid, written out as the Markdown and HTML that it stands for.

{% include figure.html src="a.png" %}, {% highlight c %}, {% link a.md %}, {{ site.title }}

Each line keeps its number. What cannot be written out is left, and the prose's reader refuses it.
"""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from report.handout.sites.site import Site
from report.handout.stretches import Kind, outside_code, stretches_of
from report.support.errors import InputError
from report.support.yaml_data import read_yaml

if TYPE_CHECKING:
    from liquid import Environment

_MOST_STEPS, _MOST_CHARACTERS = 10_000, 100_000  # of one tag
_FENCE = "~" * 8  # longer than any that the code holds
_HIGHLIGHT = re.compile(
    r"^(?P<indent>[ \t]*)\{%-?\s*highlight[ \t]+(?P<syntax>[\w+#-]+)[^%\n]*%\}[ \t]*\n"
    r"(?P<code>(?s:(?!\{%-?\s*highlight).)*?)^[ \t]*\{%-?\s*endhighlight\s*-?%\}[ \t]*$",
    re.MULTILINE,
)
_STRING = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
_ARGUMENT = re.compile(rf"([\w-]+)\s*=\s*({_STRING}|[\w.-]+)")
_TAG = re.compile(
    rf"\{{%-?\s*include\s+(?P<file>[\w./-]+\.html)(?P<given>(?:\s*{_ARGUMENT.pattern})*+)\s*-?%\}}"
    r"|(?:\{\{\s*site\.baseurl\s*\}\}/?)?\{%-?\s*link\s+(?P<linked>[^\s%{}]+)\s*-?%\}"
    r"|\{\{-?\s*(?:(?:site|page)\.[^{}\n]*|[^{}\n]*\|\s*(?:(?:relative|absolute)_url"
    r"|prepend:\s*site\.[^{}\n]*)\s*)\}\}"
)
_SITE_ROOT = re.compile(r"\{\{\s*site\.baseurl\s*\}\}")
_RAW_MARK = re.compile(r"\{%-?\s*(?:end)?raw\s*-?%\}")
_COMMENT = re.compile(
    r"\{%-?\s*comment\s*-?%\}(?s:(?!\{%-?\s*comment).)*?\{%-?\s*endcomment\s*-?%\}"
)
_CONTENTS = re.compile(r"^ {0,3}(?:[-*+]|1\.)[ \t].*\n[ \t]*\{:\s*toc\s*\}", re.MULTILINE)
# Tufte CSS's notes in the margin, and the switches that show them on a phone.
_MARGIN_SWITCH = re.compile(r"<label [^>]*margin-toggle.*?</label>|<input [^>]*margin-toggle[^>]*>")
_MARGIN_NOTE = re.compile(r"""\s*<span class=["'](?:side|margin)note["']>(.*)</span>\s*""")
_NEEDS_ITS_LINES = re.compile(r"<pre\b|```|~~~")


class Liquid:
    """The tags of one page of a Jekyll site."""

    def __init__(self, site: Site, front_matter: Mapping[str, Any]) -> None:
        self._site, self._page = site, dict(front_matter)

    def written_out(self, text: str) -> str:
        """Return the page's text without the tags that can be read."""
        if "{" not in text:
            return text
        text = outside_code(text, _HIGHLIGHT, _fenced)
        text = outside_code(text, _CONTENTS, lambda _: "\n")  # a page has its own
        text = outside_code(text, _TAG, self._tag)
        pieces = []
        for kind, start, end in stretches_of(text):
            is_code = kind in (Kind.FENCE, Kind.CODE_SPAN)
            pieces.append(_as_shown(text[start:end]) if is_code else text[start:end])
        return "".join(pieces)

    def has_setting(self, path: str) -> bool:
        """Whether a path such as `site.links.forum` leads to a value."""
        return self._rendered(f"{{{{ {path} }}}}", is_strict=True) is not None

    def _tag(self, tag: re.Match[str]) -> str:
        if tag["linked"]:
            return f"/{tag['linked'].lstrip('/')}"
        if _SITE_ROOT.fullmatch(tag[0]):  # most pages have no other, and need no library
            return ""
        written = self._included(tag) if tag["file"] else self._rendered(tag[0], is_strict=True)
        if written is None or _NEEDS_ITS_LINES.search(written):
            return tag[0]
        line = _without_margin(re.sub(r"\s*\n\s*", " ", written).strip())
        breaks = "\n" * tag[0].count("\n")
        return f"{line}<!--{breaks}-->" if breaks else line

    def _included(self, tag: re.Match[str]) -> str | None:
        if (template := self._site.text_of(self._site.root / "_includes" / tag["file"])) is None:
            return None
        given: dict[str, Any] = {}
        for name, value in _ARGUMENT.findall(tag["given"]):
            if value[0] in "\"'":
                given[name] = value[1:-1].replace(f"\\{value[0]}", value[0])
            elif value in ("true", "false"):
                given[name] = value == "true"
            elif (shown := self._rendered(f"{{{{ {value} }}}}", is_strict=True)) is None:
                return None
            else:
                given[name] = shown
        return self._rendered(template, given, is_strict=False)

    def _rendered(
        self, template: str, given: Mapping[str, Any] | None = None, *, is_strict: bool
    ) -> str | None:
        """Return what Liquid makes of a template, or None if it needs more than is known here."""
        from liquid.exceptions import LiquidError

        # Jekyll gathers these from all the pages, and a loop over nothing would lose their text.
        if not is_strict and re.search(r"\bin\s+site\.|site\.data\b", template):
            return None
        try:
            names = {"site": self._settings, "page": self._page, "include": given or {}}
            return _environment(is_strict=is_strict).from_string(template).render(names)
        except LiquidError:
            return None

    @cached_property
    def _settings(self) -> dict[str, Any]:
        """Return `_config.yml`, with no address before a path, so that it names a file here."""
        file = self._site.settings
        try:
            typed = read_yaml(self._site.text_of(file) or "", str(file))
        except InputError:  # Jekyll is less strict. A tag that needs a value is then refused
            typed = None
        return {**(typed if isinstance(typed, dict) else {}), "url": "", "baseurl": ""}


@cache
def _environment(*, is_strict: bool) -> "Environment":
    """Return Liquid with Jekyll's filters. If it is strict, an unknown name is an error."""
    from liquid import Environment, StrictUndefined, Undefined

    class Limited(Environment):
        loop_iteration_limit = _MOST_STEPS
        output_stream_limit = local_namespace_limit = _MOST_CHARACTERS

    environment = Limited(undefined=StrictUndefined if is_strict else Undefined)
    environment.add_filter("markdownify", str)  # Markdown is read inside HTML anyway
    for name in ("relative_url", "absolute_url"):
        environment.add_filter(name, _from_root)
    return environment


def _as_shown(code: str) -> str:
    """Return code without the marks of `raw`, or else without Liquid's comments."""
    if _RAW_MARK.search(code):
        return _RAW_MARK.sub("", code)
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), code)


def _fenced(code: re.Match[str]) -> str:
    return f"{code['indent']}{_FENCE}{code['syntax']}\n{code['code']}{code['indent']}{_FENCE}"


def _from_root(path: object) -> str:
    return str(path) if "://" in str(path) else f"/{str(path).lstrip('/')}"


def _without_margin(html: str) -> str:
    """Make a footnote of a note in the margin. A picture stays in its place."""
    html = _MARGIN_SWITCH.sub("", html)
    if not (note := _MARGIN_NOTE.fullmatch(html)):
        return html
    return f"<div>{note[1].strip()}</div>" if "<img" in note[1] else f"^[{note[1].strip()}]"
