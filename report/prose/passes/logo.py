"""The logo that stands with the title."""

from markupsafe import Markup

from report.handout.paths import path_from, shown_path
from report.prose.page import Page
from report.prose.passes.images import ADDRESS, image_uri


def logo_html(page: Page) -> str:
    """Return the logo as an image. One that cannot be shown is left out, with a warning."""
    if not (logo := page.source.metadata.logo):
        return ""
    name = logo.name
    if not ADDRESS.match(name) and not name.startswith("/"):
        name = shown_path(path_from(logo.folder.resolve(), name), page.folder.path)
    try:
        address = image_uri(page, name, logo.place)
    except (ValueError, OSError) as error:
        cause = str(error).replace(name, logo.name).replace(" in the handout's folder", "")
        page.warn(logo.place, f"the logo is left out: {cause}.")
        return ""
    return Markup('<img class="logo" src="{}" alt="{}">\n').format(address, logo.alt or "Logo")
