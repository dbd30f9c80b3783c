"""Measure scoring against seqeval, as ratios in one run: python -m tests.benchmarks.scoring"""

import json
import random
import re
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

from tests.benchmarks.measure import OLCUT, medians, megabytes, run

SEQEVAL = [sys.executable, Path(__file__).with_name("seqeval_script.py")]
TYPES = ("PER", "LOC", "ORG", "DATE", "PRODUCT", "EVENT")
SHORT = 4  # tokens a document
SET_TOKENS = 100_000  # twice CoNLL-2003's test set


def write_corpus(folder, tokens):
    """Seeded gold and a prediction: Zipf-distributed words, a span about every 16 tokens."""
    rng = random.Random(tokens)
    words = [
        "".join(rng.choices("abcçdefgğhıiklmnoöprsştuüvyz", k=3 + n % 7)) for n in range(50_000)
    ]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    paths = folder / f"gold-{tokens}.txt", folder / f"system-{tokens}.txt"
    with (
        paths[0].open("w", encoding="utf-8") as gold,
        paths[1].open("w", encoding="utf-8") as system,
    ):
        while tokens > 0:
            tags, length = [], rng.randint(5, 30)
            while len(tags) < length:
                kind, marked = rng.choice(TYPES), rng.random() < 0.065
                tags += [f"B-{kind}"] + [f"I-{kind}"] * rng.choice((0, 0, 1, 2)) if marked else "O"
            text = rng.choices(words, cum_weights=weights, k=len(tags))
            guesses = [t if rng.random() > 0.05 else rng.choice(("O", "O", "B-PER")) for t in tags]
            for file, column in ((gold, tags), (system, guesses)):
                file.write("".join(f"{w}\t{t}\n" for w, t in zip(text, column, strict=True)) + "\n")
            tokens -= len(tags)
    return paths


def cut_short(path):
    """The same tokens and tags, in documents as short as search queries."""
    lines = [line for line in path.read_text(encoding="utf-8").split("\n") if line]
    documents = ("\n".join(lines[start : start + SHORT]) for start in range(0, len(lines), SHORT))
    short = path.with_stem(f"short-{path.stem}")
    short.write_text("\n\n".join(documents) + "\n", encoding="utf-8")
    return short


def write_benchmark(folder, sets, tokens):
    """A benchmark.yml of this many sets, each with its own gold and three systems."""
    lines = ["sets:"]
    for number in range(sets):
        gold, system = write_corpus(folder, tokens + number)
        # The rivals miss one type each.
        rivals = {kind: system.with_stem(f"{system.stem}-{kind}") for kind in ("LOC", "ORG")}
        for kind, path in rivals.items():
            text = re.sub(f"[BI]-{kind}", "O", system.read_text(encoding="utf-8"))
            path.write_text(text, encoding="utf-8")
        systems = {"all": system.name, **{f"no-{k}": path.name for k, path in rivals.items()}}
        lines.append(f"  set{number}: {json.dumps({'gold': gold.name, 'systems': systems})}")
    file = folder / f"benchmark-{sets}.yml"
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return file


def commands_in(folder):
    long = write_corpus(folder, 10**6)
    corpora = {
        "long": long,
        "short": list(map(cut_short, long)),
        "x10": write_corpus(folder, 10**7),
    }
    commands = {}
    for kind, (gold, system) in corpora.items():
        options = "--format", "json", "--out", folder / kind
        commands[f"score {kind}"] = [*OLCUT, "score", gold, system, *options]
        if kind != "x10":
            commands[f"seqeval {kind}"] = [*SEQEVAL, gold, system]
    # A third file of the same size, for the seen and unseen spans.
    commands["score --train"] = [*commands["score long"], "--train", long[0]]
    for sets in (1, 10):
        command = [*OLCUT, "score", write_benchmark(folder, sets, SET_TOKENS)]
        for name, formats in (("json", "json"), ("documents", "html,pdf")):
            options = "--format", formats, "--out", folder / f"sets-{sets}-{name}"
            commands[f"sets x{sets}, {name}"] = [*command, *options]
    return commands


def benchmark(folder, rounds):
    commands = commands_in(folder)
    took = medians(commands, rounds)
    memory = {key: megabytes(c) for key, c in commands.items() if key != "score x10"}
    for kind in ("long", "short"):
        # A race counts only if both did the same job.
        results = json.loads((folder / kind / "results.json").read_bytes())
        (ours,) = (system["entity"]["score"] for system in results["systems"].values())
        assert abs(ours - float(subprocess.check_output(commands[f"seqeval {kind}"]))) < 1e-9

    targets = [("ten times the tokens", took["score x10"] / took["score long"], 12)]
    for ours, theirs in (
        ("score long", "seqeval long"),
        ("score --train", "seqeval long"),
        ("score short", "seqeval short"),
    ):
        targets.append((f"{ours} / seqeval, time", took[ours] / took[theirs], 0.3))
        targets.append((f"{ours} / seqeval, memory", memory[ours] / memory[theirs], 1))
    for name in ("json", "documents"):
        ten, one = f"sets x10, {name}", f"sets x1, {name}"
        targets.append((f"ten test sets, {name}, time", took[ten] / took[one], 12))
        targets.append((f"ten test sets, {name}, memory", memory[ten] / memory[one], 1.5))
    return took, memory, targets


if __name__ == "__main__":
    run(benchmark)
