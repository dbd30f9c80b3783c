"""The same input gives the same bytes, wherever and whenever it is built."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import conll, files_in, lacking, run_process, write


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """Another time zone, hash seed and matplotlibrc, and a real Turkish locale."""
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/tr_TR").exists():
        lacking("the source of the Turkish locale")
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", folder / "tr_TR.UTF-8"], check=True)
    environment = {
        "LOCPATH": str(folder),
        "LC_ALL": "tr_TR.UTF-8",
        "LANG": "tr_TR.UTF-8",
        "TZ": "XYZ-14",
        "PYTHONHASHSEED": "12345",
        "SOURCE_DATE_EPOCH": "1700000000",
        "MATPLOTLIBRC": str(write(folder / "matplotlibrc", "lines.linewidth: 9\nfont.size: 20")),
    }
    probe = "import locale; locale.setlocale(locale.LC_ALL, ''); print(locale.str(0.5))"
    said = subprocess.check_output([sys.executable, "-c", probe], env=os.environ | environment)
    assert said == b"0,5\n"
    return environment


def differing(first, second):
    first, second = files_in(first), files_in(second)
    assert first.keys() == second.keys() >= {"index.html", "report.pdf", "results.json"}
    return [name for name in first if first[name] != second[name]]


def test_the_lesson(lesson, elsewhere, tmp_path):
    assert run_process("--out", "başka yer", cwd=tmp_path, **elsewhere).status == 0
    assert differing(lesson, tmp_path / "başka yer") == []


def test_a_report_with_workers_and_without(olcut, elsewhere, tmp_path):
    tags = ["B-İL", "B-kişi", "O", "B-ORG", "I-ORG", "O"]
    for folder in ("here", "orası"):
        for n, name in enumerate(("gold", "ilk", "Işık")):
            write(f"{folder}/{name}", conll(" | ".join([" ".join(tags[n:] + tags[:n])] * 5)))
    assert olcut("score", "here/gold", "here/ilk", "here/Işık").status == 0
    paths = [tmp_path / "orası" / name for name in ("gold", "ilk", "Işık")]
    assert run_process("score", *paths, cwd="orası", **elsewhere).status == 0
    assert differing("out", "orası/out") == []


def test_a_handout_from_another_folder(olcut, elsewhere, tmp_path):
    olcut("new", "h")
    olcut("new", "öteki ders")
    assert olcut("build", "h").status == 0
    assert run_process("build", tmp_path / "öteki ders", "--out", "other", **elsewhere).status == 0
    assert differing("out", "other") == []
