"""Measure what keeping translations in step costs: python -m tests.benchmarks.translation"""

import shutil
import subprocess

from tests.benchmarks.handout import write_course, write_handout
from tests.benchmarks.measure import OLCUT, medians, run
from tests.support import write

WEEKS = 50


def recorded(folder):
    subprocess.run([*OLCUT, "translate", folder, "--from", "tr"], check=True, capture_output=True)
    return folder


def put_behind(folder, count):
    """Change so many sentences of each Turkish file, from its top."""
    for source in folder.rglob("tr.md"):
        write(source, source.read_text(encoding="utf-8").replace("söylemez", "demez", count))
    return folder


def benchmark(folder, rounds):
    plain = write_course(folder / "no records", WEEKS, 5)
    in_step = recorded(shutil.copytree(plain, folder / "records"))
    behind = put_behind(shutil.copytree(in_step, folder / "behind"), 1)
    commands = {
        course.name: [*OLCUT, "build", course, "--format", "html", "--out", f"{course} out"]
        for course in (plain, in_step, behind)
    }
    for name, count in (("list", 50), ("list x10", 500)):
        notes = put_behind(recorded(write_handout(folder / name, count)), -1)
        commands[name] = [*OLCUT, "translate", notes]
    took = medians(commands, rounds)
    targets = [
        (f"{WEEKS} weeks with records / without", took["records"] / took["no records"], 1.1),
        ("a section behind in each / without", took["behind"] / took["no records"], 1.1),
        ("listing ten times the changed sections", took["list x10"] / took["list"], 12),
    ]
    return took, {}, targets


if __name__ == "__main__":
    run(benchmark)
