"""The tables and the figure that only the lesson has."""

from collections import Counter

from report.handout.model import Cell, Table
from report.language.formats import Language
from report.language.numbers import Printed
from report.lesson.findings import Findings
from report.lesson.redraws import token_gap
from report.lesson.wording import LABEL_NAMES, SYSTEM_NAMES, note_gloss, note_text, system_headings
from report.render.canvas import Canvas, narrow_and_wide
from report.render.lettering import text_width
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


@narrow_and_wide
def luck_figure(canvas: Canvas, findings: Findings, language: Language) -> None:
    """Draw B's token lead over A: its interval on this corpus, above its value in each redraw."""
    lead = findings.board.metrics["token"].gap("B", "A")
    gaps = [token_gap(draw) for draw in findings.draws]
    this_corpus = language.pick(tr="Bu derlem", en="This corpus")
    redraws = language.pick(tr="Yeniden çekilişler", en="Redraws")
    left, lead_y, bottom = text_width(this_corpus) + 12, 30, 104
    reach = [lead.value, *(lead.interval or ()), *gaps, -0.001, 0.001]
    scale = canvas.axis(reach, (left, canvas.width), (16, bottom), language)

    a_ahead, b_ahead = language.pick(tr=("← A önde", "B önde →"), en=("← A ahead", "B ahead →"))
    # They meet at zero, unless that is too near the edge.
    middle = min(scale(0), canvas.width - text_width(b_ahead) - 5)
    canvas.text(middle - 5, 6, a_ahead, "end", colour=MUTED)
    canvas.text(middle + 5, 6, b_ahead, "start", colour=MUTED)

    canvas.text(0, lead_y, this_corpus, "start")
    if lead.interval:
        canvas.line(*((scale(end), lead_y) for end in lead.interval), weight=2)
    canvas.diamond(scale(lead.value), lead_y, INK)

    canvas.paragraph(0, bottom - 12, redraws.split(), "start")
    # Dots pile up in columns that never straddle zero.
    width = 7
    columns = Counter(((scale(g) - scale(0)) // width + 0.5) if g else 0 for g in gaps)
    rise = min(width, 60 / max(columns.values(), default=1))
    for column, count in columns.items():
        colour = VERMILION if column > 0 else BLUE if column else MUTED
        for level in range(count):
            canvas.dot(scale(0) + column * width, bottom - 5 - rise * level, colour)
