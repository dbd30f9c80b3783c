"""The files of `--format tex`."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from report.language.formats import Language
from report.output.build import Files
from report.output.results import Results
from report.render.tex.numbers import numbers_file
from report.render.tex.tables import Float, tables_file, tex_table
from report.scoring.present.paper.keys import entries
from report.scoring.present.paper.main_table import main_table
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.present.paper.set_tables import set_tables

ALL_TABLES, NUMBERS = "tables.tex", "numbers.tex"


def paper_files(scored: ScoredSet, languages: Sequence[Language]) -> Files:
    """Return one test set's files. Given two languages, they follow the paper's own."""
    first, note = languages[0], scored.results["signature"]
    every_metric = set_tables(scored, scored.board.all_metrics, first)
    together = (
        tex_table({first: own}, f"tables/{name}", f"tab:{name}")
        for name, own in every_metric.items()
    )
    numbers = entries({(): scored}, {}, Language("en", first.in_percent))
    apart = in_each_language(partial(tables_asked_for, scored), languages, identity(scored.results))
    return {
        ALL_TABLES: tables_file(together, note),
        NUMBERS: numbers_file(numbers, [language.code for language in languages], note),
        **{f"tables/{name}.tex": tables_file([table], note) for name, table in apart.items()},
    }


def tables_asked_for(scored: ScoredSet, language: Language) -> dict[str, Float]:
    """Return a set's tables by name, with only the leading metric and the user's own."""
    metrics = scored.board.all_metrics
    asked_for = [key for key, metric in metrics.items() if key == scored.lead or metric.is_own]
    return {"main": main_table(scored, language), **set_tables(scored, asked_for, language)}


def in_each_language(
    make: Callable[[Language], Mapping[str, Float]], languages: Sequence[Language], report: str
) -> dict[str, str]:
    """Return the LaTeX of the tables that `make` gives, by name. `report` ends their labels."""
    made = {language: make(language) for language in languages}
    return {
        name: tex_table({key: own[name] for key, own in made.items()}, name, f"tab:{name}-{report}")
        for name in made[languages[0]]
    }


def identity(*parts: Results) -> str:
    """Return a short name for what a report compares. New predictions do not change it."""
    facts = [
        [
            own["title"],
            own["metric"],
            own["data"]["fingerprint"],
            own["settings"],
            *sorted(own["systems"]),
        ]
        for own in parts
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:6]
