"""A site's page, as olcut's own syntax and metadata have it."""

from dataclasses import replace
from pathlib import Path

from report.handout.includes import Spliced
from report.handout.settings.fields import truth
from report.handout.settings.headers import tex_of
from report.handout.settings.metadata import Metadata
from report.handout.sites import admonitions
from report.handout.sites.escapes import with_formulas_unescaped
from report.handout.sites.liquid import Liquid
from report.handout.sites.site import Generator, Site
from report.language.formats import LANGUAGES
from report.support.places import Piece, Place, SplicedFile
from report.support.yaml_data import Fields


def in_own_syntax(page: Spliced, front_matter: Fields, site: Site) -> Spliced:
    """Return a page with what only its site's generator reads written out."""
    if site.generator is Generator.JEKYLL:
        text = Liquid(site, front_matter).written_out(page.text)
        is_for_olcut = Path(page.file).stem in LANGUAGES
        return replace(page, text=text if is_for_olcut else with_formulas_unescaped(text))
    typed = [admonitions.Line(*each) for each in enumerate(page.text.split("\n"), start=1)]
    if site.generator is Generator.MKDOCS:
        lines = list(admonitions.with_indented_boxes_read(typed))
    else:
        lines = list(admonitions.with_fenced_boxes_read(typed))
    text = "\n".join(line.text for line in lines)
    if len(lines) == len(typed):
        return replace(page, text=text)
    pieces = [
        Piece(number, Place(page.file, line.number).as_typed())
        for number, line in enumerate(lines, start=1)
    ]
    return replace(page, text=text, file=SplicedFile(str(page.file), pieces))


def with_site_metadata(metadata: Metadata, front_matter: Fields, site: Site) -> Metadata:
    """Add the theme's macros, and hold back a page that the site does not publish."""
    texts = site.macro_texts(str(front_matter.get("layout", "")))
    is_draft = metadata.draft or truth(front_matter.get("published", "true")) is False
    return replace(metadata, headers=(*map(tex_of, texts), *metadata.headers), draft=is_draft)


def other_readings(name: str, folder: Path, site: Site) -> list[Path]:
    """Return the files that a path may mean on the site, where a page's address is not its path."""
    if name.startswith("/"):  # whose first part may be the site's own address
        return [site.root / name[1:].partition("/")[2]]
    return [folder / name.removeprefix("../"), site.root / name.lstrip("./")]
