"""The tables that only the evaluation report has."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from report.handout.model import Cell, CrossTable, Table, ToneCell
from report.language.formats import Language
from report.language.numbers import Printed
from report.output.blocks import unique_labels
from report.scoring.corpus import OFFSETS, Input
from report.scoring.present.cells import count_cell, score_cell, system_names
from report.scoring.present.failures import Failures
from report.scoring.present.terms import GOLD, SYSTEM, gold_heading
from report.scoring.read.tags import PLAIN
from report.scoring.score.scoreboard import Standings
from report.scoring.score.spans import LENGTHS, MEASURES, NO_MATCHES, Matches, SpanAnalysis
from report.support.text import shortened

MEASURE_NAMES = (
    {"tr": "Kesinlik", "en": "Precision"},
    {"tr": "Duyarlılık", "en": "Recall"},
    "F1",
)
_MICRO, _MACRO = {"tr": "Mikro", "en": "Micro"}, {"tr": "Makro", "en": "Macro"}
_TYPE = {"tr": "Tür", "en": "Type"}
_TYPES = {"tr": "Tür sayısı", "en": "Types"}
# More columns than this cannot each carry their type's name.
MOST_NAMED_COLUMNS = 7


def averages_table(board: Standings, systems: Sequence[str], language: Language) -> Table:
    header = [Cell(name, note=kind) for kind in (_MICRO, _MACRO) for name in MEASURE_NAMES]
    names = system_names(board)
    rows: list[list[object]] = [
        [
            names[name],
            *_measures([run.micro for run in board.analyses[name]], language),
            *_macro(board.analyses[name], language),
        ]
        for name in systems
    ]
    if any(map(board.invented_types, systems)):
        header.append(Cell(_TYPES, note=_MACRO))
        for name, row in zip(systems, rows, strict=True):
            row.append(_type_count(board.analyses[name], language))
    return Table([SYSTEM, *header], rows)


def _type_count(runs: Sequence[SpanAnalysis], language: Language) -> object:
    """Return how many types a macro mean runs over, as a range if that differs between runs."""
    counts = [len(run.types) for run in runs]
    if min(counts) == max(counts):
        return counts[0]
    return Printed(f"{language.count(min(counts))}–{language.count(max(counts))}")


def lengths_table(board: Standings, systems: Sequence[str], language: Language) -> Table:
    header = [
        language.pick(tr=f"{n} belirteç", en="1 token" if n == "1" else f"{n} tokens")
        for n in LENGTHS
    ]
    groups = {name: [run.by_length for run in board.analyses[name]] for name in systems}
    return _groups_table(board, groups, header, language)


def seen_table(board: Standings, systems: Sequence[str], language: Language) -> Table:
    header = language.pick(tr=["Görülmüş", "Görülmemiş"], en=["Seen", "Unseen"])
    groups = {name: [run.by_seen for run in board.analyses[name]] for name in systems}
    return _groups_table(board, groups, header, language)


def _groups_table(
    board: Standings,
    groups: Mapping[str, Sequence[Mapping[str, Matches]]],
    header: Sequence[str],
    language: Language,
) -> Table:
    def cell(runs: Sequence[Matches]) -> Cell:
        f1 = score_cell([run.f1 if run.gold else None for run in runs], language)
        if len(runs) > 1:
            return f1
        counts = map(language.count, (runs[0].hits, runs[0].predicted))
        return replace(f1, note="\xa0/\xa0".join(counts))

    names, first = system_names(board), next(iter(groups.values()))[0]
    rows: list[list[object]] = [
        [names[name], *(cell([run[key] for run in runs]) for key in first)]
        for name, runs in groups.items()
    ]
    heading = ToneCell(language.pick(tr="Altın aralık", en="Gold spans"), "quiet")
    rows.append([heading, *(ToneCell(matches.gold, "quiet") for matches in first.values())])
    return Table([SYSTEM, *header], rows)


def types_table(
    board: Standings,
    system: str,
    types: Sequence[str],
    weakest: Collection[str],
    language: Language,
) -> Table:
    def row(heading: object, runs: Sequence[Matches]) -> list[object]:
        predicted = count_cell([run.predicted for run in runs], language)
        return [heading, runs[0].gold, predicted, *_measures(runs, language)]

    analyses, names = board.analyses[system], unique_labels(board.types(system), board.longest_name)
    rows = [row(names[t], [run.types.get(t, NO_MATCHES) for run in analyses]) for t in types]
    for name, cells in zip(types, rows, strict=True):
        if name in weakest and isinstance(cells[-1], ToneCell):
            cells[-1] = replace(cells[-1], tone="wrong")
    rows.append(row(ToneCell(_MICRO, "total"), [run.micro for run in analyses]))
    rows.append([ToneCell(_MACRO, "total"), None, None, *_macro(analyses, language)])
    return Table([_TYPE, GOLD, language.pick(tr="Önerilen", en="Predicted"), *MEASURE_NAMES], rows)


def confusion_table(
    board: Standings, system: str, types: Sequence[str], failures: Failures, language: Language
) -> Table:
    """Gold types down, predicted types across; then all other types, then "no such span"."""
    other, none = len(types), len(types) + 1
    places = {name: place for place, name in enumerate(types)}
    runs: list[Counter[tuple[int, int]]] = [Counter() for _ in board.analyses[system]]
    for counts, analysis in zip(runs, board.analyses[system], strict=True):
        for pair, count in analysis.confusion.items():
            row, column = (none if name is None else places.get(name, other) for name in pair)
            counts[row, column] += count
    commonest = [(places.get(right), places.get(wrong)) for right, wrong in failures.marked_pairs]

    names = dict(enumerate(unique_labels(types, 30).values()))
    if len(types) < len(board.types(system)):
        names[other] = language.pick(tr="(diğer)", en="(other)")
    names[none] = language.pick(tr="(yok)", en="(none)")
    numbered = len(types) > MOST_NAMED_COLUMNS
    across = [str(p + 1) if numbered and p < other else name for p, name in names.items()]
    down = [f"{p + 1}\xa0{name}" if numbered and p < other else name for p, name in names.items()]

    def cell(row: int, column: int) -> Cell | None:
        counts = [run[row, column] for run in runs]
        if row == column == none:
            return None
        if not any(counts):
            return ToneCell(0, "quiet")
        tone = "wrong" if (row, column) in commonest else ""
        return replace(count_cell(counts, language, tone), best=row == column < other)

    rows = [[heading, *(cell(r, c) for c in names)] for r, heading in zip(names, down, strict=True)]
    gold = language.pick(tr="Altın tür", en="Gold type")
    predicted = language.pick(tr="Önerilen tür", en="Predicted type")
    return CrossTable([gold, *across], rows, columns_name=predicted, index_columns=1)


def inputs_table(
    inputs: Sequence[Input], names: Mapping[str, str], item: Mapping[str, str], language: Language
) -> Table:
    roles = {
        "gold": gold_heading(names, language),
        "train": language.pick(tr="Eğitim", en="Training"),
    }
    schemes = {
        PLAIN: language.pick(tr="düz etiket", en="plain"),
        OFFSETS: language.pick(tr="konum", en="offsets"),
    }

    def column(source: Input) -> str | None:
        if source.dialect:
            return f"{source.tags_from}\xa0/\xa0{source.dialect['columns']}"
        return None if source.tags_from is None else str(source.tags_from)

    rows = [
        [
            Cell(
                roles.get(source.role) or names[str(source.system)],
                note=None
                if source.file in (source.system, source.role)
                else shortened(source.file),
            ),
            column(source),
            schemes.get(str(source.scheme), source.scheme),
            source.documents,
            source.tokens,
            source.spans,
            source.repairs,
        ]
        for source in inputs
    ]
    header = language.pick(
        tr=[
            "Girdi",
            "Sütun",
            "Şema",
            item["tr"].capitalize(),
            "Belirteç",
            "Aralık",
            "Bozuk aralık",
        ],
        en=[
            "Input",
            "Column",
            "Scheme",
            f"{item['en'].capitalize()}s",
            "Tokens",
            "Spans",
            "Ill-formed",
        ],
    )
    return Table(header, rows)


def _measures(runs: Sequence[Matches], language: Language) -> list[ToneCell]:
    return [score_cell([getattr(run, measure) for run in runs], language) for measure in MEASURES]


def _macro(runs: Sequence[SpanAnalysis], language: Language) -> list[ToneCell]:
    return [score_cell([run.macro(measure) for run in runs], language) for measure in MEASURES]
