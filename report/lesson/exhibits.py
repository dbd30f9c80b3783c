"""The tables and the figure that only the lesson has."""

from collections import Counter
from typing import Any

from report.handout.model import Cell, Table
from report.language.formats import Language
from report.language.numbers import Printed
from report.lesson.findings import Findings
from report.lesson.redraws import token_gap
from report.lesson.wording import LABEL_NAMES, SYSTEM_NAMES, note_gloss, note_text, system_headings
from report.render.canvas import Canvas
from report.render.palette import BLUE, INK, MUTED, VERMILION
from report.scoring.present.tables import tokens_table
from report.scoring.present.terms import METRIC, SYSTEM
from report.scoring.score.metrics import METRICS

_CLASS = {"tr": "Sınıf", "en": "Class"}


def samples_table(findings: Findings, language: Language) -> Table:
    """The first training note of each class."""
    firsts: dict[str, int] = {}
    for index, note in enumerate(findings.run.training):
        firsts.setdefault(note.label, index)
    rows = []
    for label, index in firsts.items():
        note = findings.run.training[index]
        text = Cell(note_text(note), note=language.pick(tr=None, en=note_gloss(note)))
        rows.append([language.plain(index), LABEL_NAMES[label], text])
    return Table(
        [language.pick(tr="Not", en="Note"), _CLASS, language.pick(tr="Metin", en="Text")], rows
    )


def labels_table(findings: Findings, language: Language) -> Table:
    training = findings.run.model.label_counts
    held_out = Counter(tag for tags in findings.run.gold.tags for tag in tags)
    rows = [
        [
            LABEL_NAMES[label],
            training[label],
            language.percent(training[label] / training.total()),
            held_out[label],
            language.percent(held_out[label] / held_out.total()),
        ]
        for label in sorted(LABEL_NAMES, key=lambda label: -training[label])
    ]
    header = language.pick(
        tr=["Etiket", "Eğitimde", "Pay", "Ayrılmış kümede", "Pay"],
        en=["Label", "In training", "Share", "Held out", "Share"],
    )
    return Table(header, rows)


def example_table(findings: Findings, language: Language) -> Table:
    start, end = findings.board.gold.bounds[findings.example : findings.example + 2]
    return tokens_table(
        findings.board,
        range(start, end),
        list(SYSTEM_NAMES),
        lambda tag: language.show(LABEL_NAMES[tag]),
    )


def readings_table(findings: Findings, language: Language) -> Table:
    results = findings.board.metrics.values()
    rows = [
        [
            heading,
            *(
                Cell(language.score(part / whole), note=Printed(f"{part}\xa0/\xa0{whole}"))
                for part, whole in (r.counts[row, findings.example].tolist() for r in results)
            ),
        ]
        for row, heading in enumerate(system_headings(language).values())
    ]
    return Table([SYSTEM, *(metric.name for metric in METRICS.values())], rows)


def wins_table(findings: Findings, language: Language) -> Table:
    record = findings.redraws
    rows = [
        [
            METRICS[metric].name,
            *(Cell(n, best=0 < n == max(wins.values())) for n in wins.values()),
            record["ties"][metric],
            record["same_ranking"][metric],
        ]
        for metric, wins in record["wins"].items()
    ]
    tie, same = language.pick(tr=("Berabere", "Aynı sıralama"), en=("Tied", "Same ranking"))
    return Table([METRIC, *SYSTEM_NAMES, tie, same], rows)


def luck_figure(findings: Findings, language: Language) -> Any:
    """B's token lead over A: its interval on this corpus, above its value in each redraw."""
    lead = findings.board.metrics["token"].gap("B", "A")
    gaps = [token_gap(draw) for draw in findings.draws]
    canvas, bottom = Canvas(2.1), 1.82
    reach = [lead.value, *(lead.interval or ()), *gaps, -0.001, 0.001]
    scale = canvas.axis(reach, (0.95, canvas.width - 0.2), (0.26, bottom), language)
    for x, align, text in (
        (-0.06, "right", language.pick(tr="← A önde", en="← A ahead")),
        (0.06, "left", language.pick(tr="B önde →", en="B ahead →")),
    ):
        canvas.text(scale(0) + x, 0.1, text, align, color=MUTED)

    canvas.text(0, 0.48, language.pick(tr="Bu derlem", en="This corpus"), "left")
    if lead.interval:
        canvas.line([scale(end) for end in lead.interval], [0.48, 0.48], color=INK, linewidth=2)
    canvas.dots([scale(lead.value)], [0.48], color=INK, marker="D")

    for line, word in enumerate(
        reversed(language.pick(tr="Yeniden çekilişler", en="Redraws").split())
    ):
        canvas.text(0, bottom - 0.1 - 0.16 * line, word, "left")
    # Dots pile up in columns that never straddle zero.
    width = 0.1
    columns = Counter(((scale(g) - scale(0)) // width + 0.5) if g else 0 for g in gaps)
    rise = min(width, 1.0 / max(columns.values(), default=1))
    for column, count in columns.items():
        colour = VERMILION if column > 0 else BLUE if column else MUTED
        heights = [bottom - 0.07 - rise * level for level in range(count)]
        canvas.dots([scale(0) + column * width] * count, heights, color=colour)
    return canvas.figure
