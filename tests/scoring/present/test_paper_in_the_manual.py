"""The paper with which docs/scoring.md opens, on made-up predictions."""

import shlex

from markdown_it import MarkdownIt

from tests.scoring.present.latex import run_latex
from tests.support import ROOT, conll, write

MANUAL = MarkdownIt().parse((ROOT / "docs/scoring.md").read_text("utf-8"))
COMMANDS, PAPER, ERROR = [token.content for token in MANUAL if token.type == "fence"][:3]


def predict(file, found):
    write(file, conll(" | ".join(["B-PER O"] * found + ["O O"] * (100 - found))))


def test_the_sentence_the_table_and_the_claim_follow_a_prediction(olcut):
    program, *arguments = shlex.split(COMMANDS.splitlines()[0])
    assert program == "olcut"
    write("paper.tex", PAPER)
    for file, found in (("gold.conll", 100), ("ours.conll", 90), ("bert.conll", 50)):
        predict(file, found)

    assert olcut(*arguments).status == 0
    paper = run_latex(passes=2)
    assert paper.status == 0
    assert "anF1of94.74(Table1)" in paper.letters
    assert "(+28.07points,p<0.001)." in paper.letters
    assert "bert100.0050.0066.67†" in paper.letters

    predict("bert.conll", 88)
    assert olcut(*arguments).status == 0
    paper = run_latex()
    assert paper.status == 1
    assert [f"! {error}" for error in paper.errors] == [" ".join(ERROR.split())]
    assert "(+1.12points,p=0.500)" in paper.letters
    assert "bert100.0088.0093.62" in paper.letters
    assert "93.62†" not in paper.letters
