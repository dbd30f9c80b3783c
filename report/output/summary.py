"""`summary.md`: a screenful for a pull request or a review."""

from collections.abc import Iterable, Iterator

from report.handout.model import Table
from report.language.formats import Language
from report.output.blocks import Block, blocks_markdown, leaf_text, literal_list, unique_labels
from report.output.diff import TITLE
from report.output.results import Results, leaves
from report.support.text import markdown_literal

MOST_ROWS = 21


def summary_markdown(
    title: str,
    findings: Iterable[Block],
    results: Results,
    changes: str | None,
    language: Language,
) -> str:
    blocks = [f"# {markdown_literal(title)}", *findings]
    if values := list(leaves(results.get("values", {}))):
        paths = unique_labels(path for path, _ in values)
        rows = [[paths[path], leaf_text(value, language)] for path, value in values]
        blocks.append(Table(language.pick(tr=["Ad", "Değer"], en=["Name", "Value"]), rows))
    blocks += _claims(results["claims"], language)
    if changes is not None:
        blocks += [f"## {language.show(TITLE)}", changes]
    return blocks_markdown(blocks, language, MOST_ROWS) + "\n"


def _claims(verdicts: dict[str, bool], language: Language) -> Iterator[str]:
    false = [name for name, holds in verdicts.items() if not holds]
    held, total = language.count(len(verdicts) - len(false)), language.count(len(verdicts))
    if verdicts:
        text = language.pick(
            tr=f"Doğru çıkan iddia: {held} / {total}.", en=f"Claims that hold: {held} of {total}."
        )
        lead = language.pick(tr="Öteki anlatımıyla yazılanlar", en="In their other wording")
        yield f"{text} {lead}: {literal_list(false)}." if false else text
