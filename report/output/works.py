"""The list of all that a course's handouts cite, for its page of references."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from report.language.formats import Language
from report.language.letters import sort_key
from report.prose.labels import anchor_in
from report.render.edition import Edition
from report.render.references import ListedWork, with_names_for_marks


def works_html(works: Sequence[ListedWork], language: str = "") -> Markup:
    """Return a list of works. With a language, its entries are those that citations lead to."""
    entries = []
    for work in works:
        name = anchor_in(language, f"ref-{work.key}")
        identity = Markup(' id="{}"').format(name) if language else ""
        entries.append(
            Markup('<p class="reference"{}>{}</p>\n').format(identity, Markup(work.html))
        )
    return Markup('<div class="references">\n{}</div>\n').format(Markup().join(entries))


def course_works_html(page: Edition, handouts: Mapping[str, Sequence[Edition]]) -> Markup:
    """Return the works that a page and these other handouts list, from their students' editions.

    Each handout numbers its own works, and letters its own years. Where one list would go against
    their citations, each gets a list under its title.
    """
    language = page.language
    others = [min(own, key=lambda e: e.language != language) for own in handouts.values()]
    citing = [edition for edition in (page, *others) if edition.references.works]
    if not citing:
        words = Language(language).pick(tr="Hiçbir kaynağa atıf yapılmadı.", en="No work is cited.")
        return Markup("<p>{}</p>\n").format(words)
    wordings = {(e.language, work.key, work.text) for e in citing for work in e.references.works}
    agree = len(wordings) == len({(code, key) for code, key, _ in wordings})
    if len(citing) == 1:
        return works_html(citing[0].references.works, language)
    if agree and not any(edition.references.numbers_works for edition in citing):
        own_language_last = sorted(citing, key=lambda edition: edition.language == language)
        by_key = {work.key: work for e in own_language_last for work in e.references.works}
        return works_html(sorted(by_key.values(), key=lambda w: _order(w, language)), language)
    html = Markup()
    for edition in citing:
        if edition is not page:
            title = f"{edition.sections[0].number} {with_names_for_marks(edition.title)}".strip()
            html += Markup('<p class="box-title">{}</p>\n').format(title)
        html += works_html(edition.references.works, language if edition is page else "")
    return html


def _order(work: ListedWork, language: str) -> tuple[list[str], str]:
    return sort_key(work.text.lstrip("“\"'‘(["), language)
