"""Computes everything that tr.md and en.md show. Build with: olcut build FOLDER"""

from matplotlib.figure import Figure

from olcut import Cell, Handout, Table

ANSWERS = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0]
GUESSES = [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0]
NAMES = {
    "model": {"tr": "Model", "en": "Model"},
    "baseline": {"tr": "Taban", "en": "Baseline"},
}


def accuracy(guesses, answers):
    hits = sum(guess == answer for guess, answer in zip(guesses, answers, strict=True))
    return hits / len(answers)


def handout(variant):
    answers, guesses = ANSWERS, GUESSES
    if variant.id:  # with --variants or --roster, each student has questions of their own
        answers = variant.random.choices([0, 1], [2, 1], k=variant.random.randint(12, 60))
        guesses = [answer if variant.random.random() < 0.8 else 1 - answer for answer in answers]
    scores = {
        "model": accuracy(guesses, answers),
        "baseline": accuracy([0] * len(answers), answers),
    }

    def score_table(language):
        header = language.pick(tr=["Yordam", "Doğruluk"], en=["Procedure", "Accuracy"])
        rows = [
            [NAMES[key], Cell(language.score(score), best=score == max(scores.values()))]
            for key, score in scores.items()
        ]
        return Table(header, rows)

    def score_bars(language):
        figure = Figure(figsize=(4.2, 1.5))
        axes = figure.subplots()
        axes.barh([NAMES[key][language.code] for key in scores], list(scores.values()), height=0.6)
        axes.set(xlim=(0, 1), xlabel=language.pick(tr="Doğruluk", en="Accuracy"))
        axes.invert_yaxis()
        return figure

    return Handout(
        values={"questions": len(answers), "scores": scores},
        tables={"scores": score_table},
        figures={"bars": score_bars},
        listings={"accuracy": accuracy},
    )
