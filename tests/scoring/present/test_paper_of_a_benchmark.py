"""A benchmark's LaTeX."""

import re
from pathlib import Path

import pytest

from report import Benchmark, Runs, evaluate, write_report
from tests.scoring.present.latex import ENGLISH, TURKISH, compiled, sound
from tests.support import conll, files_in, write

GOLD = [["B-X", "O"]] * 100
NUMBERS = r"\input{out/numbers}"

pytestmark = pytest.mark.usefixtures("olcut")


def finding(count):
    return GOLD[:count] + [["O", "O"]] * (100 - count)


def written(sets, languages="en"):
    write_report(Benchmark(sets), formats=["tex"], languages=languages, percent=True)
    return files_in("out")["tables/main.tex"].decode()


@pytest.fixture
def main(olcut):
    """F1 is 180/190 and 100/150 on news, and 120/160 and 122/161 on web."""
    news = evaluate(GOLD, {"ours": finding(90), "bert": finding(50), "crf": finding(25)})
    web = evaluate(GOLD, {"ours": finding(60), "bert": finding(61)}, compare="ours")
    return written({"news": news, "web_2": web})


def test_keys_start_with_the_set_and_means_have_no_test(main):
    keys = ["news/ours/entity", "web_2/ours/entity/recall", "mean/ours/entity"]
    keys += ["mean/bert/ours/entity/gap", "news/token/baseline"]
    body = "".join(rf"(\olcut{{{key}}})" for key in keys) + r"\olcutclaim{news/ours/bert/entity}"
    assert sound(body, NUMBERS).letters.startswith("(94.74)(60.00)(84.87)(−13.65)(50.00)")
    refused = {
        r"\olcutclaim{web_2/ours/bert/entity}": "not ahead",
        r"\olcutclaim{mean/ours/bert/entity}": "no interval and no test",
        r"\olcut{mean/crf/entity}": "there is no mean",
        r"\olcut{web_2/crf/entity}": "no report has this key",
        r"\olcut{ours/entity}": "no report has this key",
    }
    errors = compiled("".join(refused), NUMBERS).errors
    assert len(errors) == len(refused)
    assert all(reason in error for reason, error in zip(refused.values(), errors, strict=True))


def test_main_is_the_table_across_the_sets_with_each_sets_own_marks(main):
    assert r"System & news & web\_2 & Mean \\" in main
    assert r"ours & \textbf{94.74} & 75.00 & \textbf{84.87} \\" in main
    assert r"bert & 66.67\rlap{$\dagger$} & \textbf{75.78} & 71.22 \\" in main
    assert r"crf & 40.00\rlap{$\dagger$} & missing & – \\" in main
    assert r"On news: The sign $\dagger$ marks a score that is significantly below the" in main
    assert re.search(r"On web\\_2: The sign .* below that of ours", main)


def test_each_set_has_its_tables_and_they_go_with_it(main):
    paths = sorted(path.as_posix() for path in Path("out/tables").iterdir())
    body = r"(\ref{tab:out/tables/main})" + "".join(rf"\input{{{path}}}" for path in paths)
    paper = sound(body, TURKISH, options="twocolumn", passes=2)
    assert paper.letters.count("(1)") == 1
    assert "Warning: tab:" not in paper.log
    assert "news–Entityprecision" in paper.letters
    assert "out/tables/web_2-gaps.tex" in paths
    written({"news": evaluate(GOLD, {"ours": finding(90)})})
    assert not [name for name in files_in("out") if "web" in name]


def test_any_name_of_a_set_gives_files_and_keys_of_its_own():
    names = ["Sınama Ç", "../up", "東", "Dev", "dev", "mean"]
    written({name: evaluate(GOLD, {"a": finding(n)}) for n, name in enumerate(names, 1)})
    stems = [re.sub("[0-9a-f]{6}", "#", n) for n in files_in("out") if n.endswith("-main.tex")]
    expected = ["Sinama-C", "up", "set-#", "Dev-#", "dev-#", "mean"]
    assert sorted(stems) == sorted(f"tables/{stem}-main.tex" for stem in expected)
    body = "".join(rf"\olcut{{{name}/a/entity/recall}};" for name in [*names, "(mean)"])
    assert sound(body, NUMBERS).letters.startswith("1.00;2.00;3.00;4.00;5.00;6.00;3.50;")


@pytest.mark.parametrize(("sets", "systems"), [(8, 2), (12, 3), (12, 13)])
def test_many_sets_stay_on_the_page_in_legible_type(sets, systems):
    runs = {f"tagger-{n}": Runs(finding(90 - n), finding(80 - n)) for n in range(systems)}
    evaluation = evaluate(GOLD, runs)
    written({f"test set {n}": evaluation for n in range(sets)}, "tr,en")
    for options in ("", "twocolumn"):
        paper = sound(r"\input{out/tables/main}", ENGLISH, options=options)
        assert re.findall("Overfull.*|Float too large.*", paper.log) == []
        assert paper.smallest_type >= 7
        assert paper.letters.count("91.81") == sets + 1


def test_the_command_writes_the_same_files(olcut):
    write("gold", conll("B-X O | B-X"))
    write("a", conll("B-X O | O"))
    write("benchmark.yml", "sets:\n  one: {gold: gold, systems: {a: a, b: gold}}\n")
    run = olcut("score", "benchmark.yml", "--format", "tex", "--percent", "--lang", "tr")
    assert "tables.tex, numbers.tex, tables/*.tex in out" in run.out
    body = r"(\olcut{one/a/entity})\input{out/tables/one-main}\input{out/tables}"
    assert sound(body, NUMBERS).letters.count("66,67") == 4
