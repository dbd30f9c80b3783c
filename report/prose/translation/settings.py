"""The front matter of a translation's page. What the source hides is hidden in it too."""

from dataclasses import replace

from report.handout.settings.execution import most_hidden
from report.handout.source import Source
from report.prose.translation.sections import TEXT_FIELDS


def with_source_settings(own: Source, source: Source, *, has_source_title: bool) -> Source:
    """Return a translation's settings with all that its source's sections need.

    To publish what was held back takes a change in both files, so no slip in one can do it.
    """
    given, theirs = own.metadata, source.metadata
    metadata = replace(
        given,
        bibliography=given.bibliography
        if set(given.bibliography) - set(theirs.bibliography)
        else theirs.bibliography,
        # The source's title may use one that the translation lacks.
        macros={**theirs.macros, **given.macros},
        headers=tuple(dict.fromkeys([*theirs.headers, *given.headers])),
        logo=given.logo or theirs.logo,
        csl=given.csl or theirs.csl,
        nocite=theirs.nocite,
        solutions=given.solutions if theirs.solutions == "shown" else theirs.solutions,
        has_section_numbers=theirs.has_section_numbers,
        execute=most_hidden([given.execute, theirs.execute]),
    )
    date_place = own.date_place
    if has_source_title:
        metadata = replace(metadata, **{name: getattr(theirs, name) for name in TEXT_FIELDS})
        date_place = source.date_place
    # The text serves to find the names that the page may have.
    return replace(own, metadata=metadata, text=own.text + source.text, date_place=date_place)
