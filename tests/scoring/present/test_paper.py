"""`--format tex`."""

import shutil
import subprocess

import pytest
from pypdf import PdfReader

from report import evaluate, write_report
from tests.support import AWKWARD_NAMES, conll, files_in, write

NAMES = (*AWKWARD_NAMES, r"\input{x}", "50% ~#^^41", "a--b", '(x) "y"', "Işık ğüşİ", "東 Ж", "?`")
PAPER = r"""\documentclass{article}\usepackage{booktabs}%s
\begin{document}\input{out/tables}\end{document}"""


def test_tables_are_written_in_the_first_language_and_only_when_asked(olcut):
    files = write("gold", conll("B-X O | B-X")), write("a_b", conll("B-X O | O"))
    assert olcut("score", *files, "--format", "tex").status == 0
    assert r"a\_b & 0,6667 & 0,6667 & 0,5000 & 0,5000 \\" in files_in("out")["tables.tex"].decode()
    olcut("score", *files, "--format", "tex,html", "--lang", "en,tr")
    assert r"System & Token & Entity" in files_in("out")["tables.tex"].decode()
    olcut("score", *files, "--format", "json")
    assert "tables.tex" not in files_in("out")


@pytest.mark.parametrize("packages", ["", r"\usepackage{graphicx}"])
def test_the_tables_compile_and_names_stay_text(tmp_path, packages):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    latin = "".join(map(chr, range(0xA1, 0x180)))
    types = [*NAMES[:5], *(latin[start : start + 25] for start in range(0, len(latin), 25))]
    gold = [[f"B-{name}"] for name in types]
    systems = {name: [["O"]] * (n % 3) + gold[n % 3 :] for n, name in enumerate(NAMES)}
    write_report(evaluate(gold, systems), tmp_path / "out", formats=["tex"])
    write(tmp_path / "paper.tex", PAPER % packages)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "paper.pdf").pages)
    for name in ("<script>", "$x$", "a|b", "&amp;", "[a](b)", r"\input{x}", "a--b", "[U+6771]"):
        assert name in text.replace(" ", "")
