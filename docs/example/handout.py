"""The birthday problem: the exact probability against a seeded simulation."""

from itertools import count
from math import comb, perm, sqrt
from random import Random

from matplotlib.figure import Figure

from olcut import Cell, Handout, Language, Table

DAYS = 365
TRIALS = 2000
SEED = 1
SIZES = [10, 20, 30, 40, 50, 60]


def exact(people: int) -> float:
    return 1 - perm(DAYS, people) / DAYS**people


def simulate(people: int, rng: Random) -> float:
    rooms = (rng.choices(range(DAYS), k=people) for _ in range(TRIALS))
    return sum(len(set(room)) < people for room in rooms) / TRIALS


def compare(people: int, rng: Random) -> dict[str, float]:
    p, estimate = exact(people), simulate(people, rng)
    return {
        "people": people,
        "pairs": comb(people, 2),
        "exact": p,
        "simulated": estimate,
        "gap": abs(estimate - p),
        "error": sqrt(p * (1 - p) / TRIALS),
    }


rng = Random(SEED)
first = next(people for people in count(1) if exact(people) > 0.5)
groups = {people: compare(people, rng) for people in sorted({*SIZES, first})}
curve = [exact(people) for people in range(max(groups) + 1)]


def group_table(language: Language) -> Table:
    header = language.pick(
        tr=["Kişi", "İkili", "Kesin olasılık", "Benzetim", "Standart hata"],
        en=["People", "Pairs", "Exact", "Simulated", "Standard error"],
    )
    rows = [
        [
            people,
            group["pairs"],
            Cell(language.score(group["exact"]), best=people == first),
            language.score(group["simulated"]),
            language.score(group["error"]),
        ]
        for people, group in groups.items()
    ]
    return Table(header, rows)


def curve_figure(language: Language) -> Figure:
    figure = Figure(figsize=(4.2, 2.4))
    axes = figure.subplots()
    estimates = [group["simulated"] for group in groups.values()]
    axes.axhline(0.5, color="grey", linestyle=":", linewidth=0.8)
    axes.plot(curve, label=language.pick(tr="Kesin olasılık", en="Exact"))
    axes.plot(list(groups), estimates, "o", label=language.pick(tr="Benzetim", en="Simulated"))
    axes.set_xlabel(language.pick(tr="Odadaki kişi sayısı", en="People in the room"))
    axes.set_ylabel(language.pick(tr="Çakışma olasılığı", en="Probability of a match"))
    axes.legend(loc="lower right")
    return figure


handout = Handout(
    values={
        "days": DAYS,
        "trials": TRIALS,
        "seed": SEED,
        "groups": list(groups.values()),
        "tipping": groups[first],
        "largest": groups[max(groups)],
        "one_fewer": exact(first - 1),
        "max_errors": max(group["gap"] / group["error"] for group in groups.values()),
    },
    tables={"groups": group_table},
    figures={"curve": curve_figure},
    listings={"code": [exact, simulate]},
)
