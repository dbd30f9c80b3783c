"""Measure builds against their targets, as ratios in one run: python -m tests.benchmarks.builds"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from unittest import mock

from report.cli import main
from report.output import build as pipeline
from report.render.pdf.layout import Pdf
from tests.benchmarks.handout import write_handout
from tests.benchmarks.measure import OLCUT, medians, megabytes, run

FORMULAS = (
    r"$x_{{{n}}}^2 + \alpha$",
    r"$\sum_{{i=1}}^{{{n}}} w_i x_i$",
    r"$P(A \mid B) \le {n}$",
    r"$$\int_0^{{{n}}} \frac{{e^{{-t}}}}{{\sqrt{{1 + t^2}}}} \, dt$$",
)


def write_notes(path, paragraphs):
    path.write_text("---\ntitle: Notes\n---\n" + "\n\n".join(paragraphs), encoding="utf-8")
    return path


def formulas(count):
    return [f"Take {FORMULAS[n % 4].format(n=n)} next." for n in range(count)]


def sections(count):
    prose = "A score means nothing without its baseline. " * 12
    table = "| A | B |\n|---|---|\n" + "| one | two |\n" * 6
    return [part for n in range(count) for part in (f"# Part {n}", prose, table, prose, prose)]


def write_print_html(folder):
    """The very HTML that the default build hands to WeasyPrint, with both languages in one file."""
    with mock.patch.object(pipeline, "render_pdf", return_value=Pdf(b"", [])) as render:
        assert main(["build", "--quiet", "--out", str(folder / "captured")]) == 0
    path = folder / "print.html"
    first, second = (str(manuscript.html) for manuscript in render.call_args.args[0])
    article = second.partition("<body>")[2].replace(
        "<article", '<article style="break-before:page"'
    )
    path.write_text(first.partition("</body>")[0] + article, encoding="utf-8")
    return path


def commands_in(folder):
    subprocess.run([*OLCUT, "new", starter := folder / "new"], check=True, capture_output=True)
    page, data = ("--format", "html"), ("--format", "json")
    builds = {
        "lesson": [],
        "page": [*page, "--draws", "0"],
        "notes": data,
        "notes x10": [*data, "--notes", "16000", "--held-out", "5000"],
        "formulas": [write_notes(folder / "few.md", formulas(400)), *page],
        "formulas x10": [write_notes(folder / "many.md", formulas(4000)), *page],
        "pages": [write_notes(folder / "short.md", sections(20))],
        "pages x10": [write_notes(folder / "long.md", sections(200))],
        "handout": [write_handout(folder / "week")],
        "starter": [starter],
        "30 variants": [starter, "--variants", "30"],
    }
    weasyprint = [sys.executable, "-m", "weasyprint", "--pdf-variant", "pdf/ua-1"]
    commands = {key: [*OLCUT, "build", *w, "--out", folder / key] for key, w in builds.items()}
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    return {
        "weasyprint": [*weasyprint, write_print_html(folder), folder / "alone.pdf"],
        **commands,
        **{f"{key}, one core": [*one_core, *commands[key]] for key in ("handout", "starter")},
    }


def refresh_seconds(source, rounds):
    """From a save until the server tells the page, and has served it anew."""
    command = [*OLCUT, "preview", source, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview:
        address = re.search(r"http://\S+", preview.stdout.readline())[0]
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        times, version = [], ""
        for turn in range(rounds + 1):
            start = time.perf_counter()
            with (source / "en.md").open("a", encoding="utf-8") as prose:
                prose.write(f"\nSaved {'again ' * turn}now.\n")
            news = f"{address}.olcut-news?page=index.html&version={version}"
            version = json.load(fetch(news))["version"]
            assert b"Saved" in fetch(address).read()
            times.append(time.perf_counter() - start)
        preview.terminate()
    return statistics.median(times[1:])


def benchmark(folder, rounds):
    commands = commands_in(folder)
    took = medians(commands, rounds)
    took["refresh"] = refresh_seconds(folder / "new", 3 * rounds)
    memory = {key: megabytes(commands[key]) for key in ("lesson", "30 variants")}
    more = megabytes(["90" if word == "30" else word for word in commands["30 variants"]])
    print(f"90 variants take {more:.0f} MB.")
    targets = [
        ("lesson / WeasyPrint alone", took["lesson"] / took["weasyprint"], 0.9),
        ("page without redraws / WeasyPrint alone", took["page"] / took["weasyprint"], 0.4),
        ("lesson, MB", memory["lesson"], 300),
        ("handout / on one core", took["handout"] / took["handout, one core"], 0.7),
        ("ten times the notes", took["notes x10"] / took["notes"], 10),
        ("ten times the pages", took["pages x10"] / took["pages"], 12),
        ("ten times the formulas", took["formulas x10"] / took["formulas"], 12),
        ("page of 400 formulas, MB", (folder / "formulas/index.html").stat().st_size / 1e6, 1.5),
        ("30 variants / starter", took["30 variants"] / took["starter"], 9),
        ("90 variants / 30, memory", more / memory["30 variants"], 1.1),
        ("save to refresh / starter", took["refresh"] / took["starter"], 0.5),
    ]
    return took, memory, targets


if __name__ == "__main__":
    run(benchmark)
