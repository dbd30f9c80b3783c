"""The settings that a Jekyll page reads, and its site lacks. Jekyll would print nothing there."""

import re
from collections.abc import Container

from report.handout.sites.liquid import Liquid
from report.handout.sites.site import Generator
from report.prose.checks.early import has_cells
from report.prose.page import Page
from report.prose.read.segments import Tag
from report.support.text import quoted

_SETTING = re.compile(r"\{\{-?\s*(site(?:\.[\w-]+)+)")


def require_site_settings(page: Page, values: Container[str]) -> None:
    """Stop with each `{{ site.key }}` that has no value, unless code may give one."""
    tags = (segment for segment in page.segments if isinstance(segment, Tag))
    read = [(tag.place, found[1]) for tag in tags if (found := _SETTING.match(tag.text))]
    if not read or "site" in values or has_cells([page]) or _binds_site(page):
        return
    if (site := page.folder.site_of(page.source.name)) and site.generator is Generator.JEKYLL:
        liquid, remedy = Liquid(site, {}), "Set it there, or take the tag out."
        page.refuse_all(
            (place, f"{quoted(path)} has no value in {site.settings.name}. {remedy}")
            for place, path in read
            if not liquid.has_setting(path)
        )


def _binds_site(page: Page) -> bool:
    """Whether a statement, such as `{% for site in sites %}`, may give the name a value."""
    statements = (s.text for s in page.segments if isinstance(s, Tag) and s.statement)
    return any(re.search(r"\bsite\b(?!\.)", statement) for statement in statements)
