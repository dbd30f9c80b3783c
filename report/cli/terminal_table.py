"""A table of scores as the terminal shows it."""

from report.handout.model import Table, table_text
from report.language.formats import Language
from report.support.text import visible

_NARROWEST_COLUMN = 9


def terminal_table(table: Table, language: Language) -> str:
    """Return a table in aligned columns, with a star after each best score."""
    rows, _ = table_text(table, language)
    headings, *columns = (
        [visible(cell.text) for cell in column] for column in zip(*rows, strict=True)
    )
    lines = [heading.ljust(max(map(len, headings))) for heading in headings]
    width = max(_NARROWEST_COLUMN, *(len(text) + 1 for texts in columns for text in texts))
    for index, texts in enumerate(columns, 1):
        lines = [
            line + text.rjust(width) + ("*" if row[index].best else " ")
            for line, text, row in zip(lines, texts, rows, strict=True)
        ]
    return "\n".join(line.rstrip() for line in lines).replace("\xa0", " ")
