"""The files of `--format tex`."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from report.language.formats import Language
from report.output.build import Files
from report.output.results import Results
from report.render.tex.numbers import numbers_file
from report.render.tex.tables import Float, tables_file, tex_table
from report.scoring.present.paper import ALL_TABLES, NUMBERS
from report.scoring.present.paper.across_sets import tables_across_sets
from report.scoring.present.paper.keys import entries
from report.scoring.present.paper.main_table import main_table
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.present.paper.set_tables import set_tables
from report.scoring.score.scoreboard import Standings
from report.support.version import VERSION

_LONGEST_STEM = 60

# By language, and then by name.
Tables = Mapping[Language, Mapping[str, Float]]


def paper_files(scored: ScoredSet, languages: Sequence[Language]) -> Files:
    """Return one test set's files. Given two languages, all but `tables.tex` follow the paper's."""
    note, identity = scored.results["signature"], _identity([scored.results])
    numbers = entries({(): scored}, {}, Language("en", languages[0].in_percent))
    tables = {language: _tables_asked_for(scored, language) for language in languages}
    return {
        ALL_TABLES: _all_tables_file(tables, identity, note),
        NUMBERS: numbers_file(numbers, [language.code for language in languages], note),
        **_table_files(tables, identity, note),
    }


def benchmark_files(
    results: Results, boards: Mapping[str, Standings], languages: Sequence[Language]
) -> Files:
    """Return a benchmark's files. Its keys, and the names of a set's tables, start with the set."""
    sets = {name: ScoredSet(boards[name], own) for name, own in results["sets"].items()}
    note = f"olcut {VERSION}. Each set's signature is in its own tables."
    identity = _identity(results["sets"].values(), results["title"])
    across = {language: tables_across_sets(results, sets, language) for language in languages}
    mean = "mean"
    while mean in sets:
        mean = f"({mean})"
    by_start: dict[tuple[str, ...], ScoredSet] = {(name,): own for name, own in sets.items()}
    numbers = entries(by_start, {(mean,): results}, Language("en", languages[0].in_percent))
    files = {
        ALL_TABLES: _all_tables_file(across, identity, note),
        NUMBERS: numbers_file(numbers, [language.code for language in languages], note),
        **_table_files(across, identity, note),
    }
    for name, stem in _file_stems(sets).items():
        own = {language: _tables_of_set(name, stem, sets[name], language) for language in languages}
        files |= _table_files(own, identity, sets[name].results["signature"])
    return files


def _tables_asked_for(scored: ScoredSet, language: Language) -> dict[str, Float]:
    """Return a set's tables by name, with only the leading metric and the user's own."""
    # Without the others beside it, a metric needs its full title as a heading.
    titled = {key: replace(own, name=own.title) for key, own in scored.board.all_metrics.items()}
    scored = replace(scored, board=replace(scored.board, all_metrics=titled))
    asked_for = [key for key, metric in titled.items() if key == scored.lead or metric.is_own]
    return {"main": main_table(scored, language), **set_tables(scored, asked_for, language)}


def _tables_of_set(name: str, stem: str, scored: ScoredSet, language: Language) -> dict[str, Float]:
    """Return the tables of one of a benchmark's sets, whose captions name it."""
    heading = scored.results["title"] or name
    return {
        f"{stem}-{key}": Float(table, f"{heading} – {caption}")
        for key, (table, caption) in _tables_asked_for(scored, language).items()
    }


def _all_tables_file(tables: Tables, identity: str, note: str) -> bytes:
    """Return the tables together, in the first language. Each has a short label too."""
    first, own = next(iter(tables.items()))
    together = (
        # Many a paper has a `tab:main` of its own.
        tex_table(
            {first: table},
            f"tables/{name}",
            f"tab:{name}-{identity}",
            None if name.startswith("main") else f"tab:{name}",
        )
        for name, table in own.items()
    )
    return tables_file(together, note)


def _table_files(tables: Tables, identity: str, note: str) -> Files:
    return {
        f"tables/{name}.tex": tables_file(
            [tex_table(_versions(tables, name), name, f"tab:{name}-{identity}")], note
        )
        for name in next(iter(tables.values()))
    }


def _versions(tables: Tables, name: str) -> dict[Language, Float]:
    return {language: own[name] for language, own in tables.items()}


def _file_stems(names: Iterable[str]) -> dict[str, str]:
    """Return each set's name as any system and any TeX takes it in a path, no two alike."""

    def plain(name: str) -> str:
        letters = unicodedata.normalize("NFKD", name.replace("ı", "i")).encode("ascii", "ignore")
        return re.sub(r"[^\w-]+", "-", letters.decode()).strip("-")[:_LONGEST_STEM]

    stems = {name: plain(name) for name in names}
    uses = Counter(stem.lower() for stem in stems.values())
    return {
        name: stem if stem and uses[stem.lower()] == 1 else f"{stem or 'set'}-{_digest(name)}"
        for name, stem in stems.items()
    }


def _identity(parts: Iterable[Results], title: str | None = None) -> str:
    """Return a short name for what a report compares. New predictions do not change it."""
    facts = [
        [own["title"], own["data"]["fingerprint"], own["settings"], sorted(own["systems"])]
        for own in parts
    ]
    return _digest([title, facts])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:6]
