"""The lesson's printed output, in the ASCII Turkish of the course."""

from report.lesson.experiment.run import Experiment, Scores, measure_baselines
from report.scoring.score.definitions import METRICS, OUTSIDE, ranking

PRINTED_SYSTEMS = {
    "A": "obek duzeyi secici",
    "B": "belirtec duzeyi secici",
    "C": "dar isaretleyici",
    "D": "hepsini isaretle",
}
PRINTED_METRICS = {
    "token": "belirtec",
    "entity": "varlik",
    "document": "belge",
    "overlap": "ortusme",
}
PRINTED_BASELINES = {
    "token": ("belirtec duzeyi dogruluk", "en sik etiketi her belirtece yaz"),
    "entity": ("varlik duzeyi dengeli bicim", "hic aralik isaretleme"),
    "document": ("belge duzeyi dogruluk", "en sik sinifi yaz"),
    "overlap": ("ortusme duyarlilik yonu", "butun girdiyi isaretle"),
}


def printed_label(label: str) -> str:
    return "yok" if label == OUTSIDE else label


def corpus_lines(run: Experiment, baselines: Scores) -> list[str]:
    tags = [tag for note_tags in run.gold.tags for tag in note_tags]
    counts = run.model.label_counts
    shares = [
        f"{printed_label(label)}={times / counts.total():.3f}"
        for label, times in counts.most_common()
    ]
    lead = "altin etiket dagilimi (egitim):  "
    return [
        f"ayrilmis {len(run.held_out)} not, {len(tags)} belirtec, "
        f"isaretli belirtec {len(tags) - tags.count(OUTSIDE)}",
        lead + "  ".join(shares[:3]),
        (" " * len(lead) + "  ".join(shares[3:])).rstrip(),
        f"belirtec duzeyi taban ('{printed_label(run.model.majority_label)}' "
        f"her belirtece) {float(baselines['token']):.4f}, belge duzeyi taban "
        f"('{run.model.majority_class}') {float(baselines['document']):.4f}",
    ]


def score_lines(run: Experiment) -> list[str]:
    lines = [f"   {'sistem':24}" + "".join(f"{PRINTED_METRICS[m]:>11}" for m in METRICS)]
    for key, name in PRINTED_SYSTEMS.items():
        cells = "".join(f"{float(run.scores[m][key]):11.4f}" for m in METRICS)
        lines.append(f"{key}  {name:24}{cells}")
    for metric in METRICS:
        order = " > ".join(" = ".join(tier) for tier in ranking(run.scores[metric]))
        lines.append(f"{PRINTED_METRICS[metric]:10}siralamasi: {order}")
    return lines


def baseline_lines(run: Experiment, baselines: Scores) -> list[str]:
    lines = [f"{'olcut':28}{'taban yordami':33}{'taban':>8}{'en iyi':>8}{'fark':>8}"]
    for metric, (name, procedure) in PRINTED_BASELINES.items():
        floor, best = baselines[metric], max(run.scores[metric].values())
        lines.append(
            f"{name:28}{procedure:33}{float(floor):8.4f}{float(best):8.4f}"
            f"{float(best - floor):+8.4f}"
        )
    return lines


def printed_blocks(run: Experiment) -> list[str]:
    baselines = measure_baselines(run.gold, run.model)
    blocks = corpus_lines(run, baselines), score_lines(run), baseline_lines(run, baselines)
    return ["\n".join(lines) + "\n" for lines in blocks]
