import random
import re
from fractions import Fraction
from functools import partial
from itertools import product

import numpy as np
import pytest

from olcut import InputError, Runs, evaluate, write_report
from tests.support import edition_text, page_in, results_in, table_rows

GOLD = [["B-PER", "I-PER", "O", "O"], ["O", "O", "B-LOC"], ["B-PER", "O", "O"]]
GOOD = [["B-PER", "O", "O", "O"], ["O", "O", "B-LOC"], ["B-PER", "O", "B-LOC"]]
SILENT = [["O"] * len(tags) for tags in GOLD]


def marked(gold, predicted):
    found = sum(p != "O" for g, p in zip(gold, predicted, strict=True) if g != "O")
    return found, sum(g != "O" for g in gold)


def accuracy(gold, predicted):
    return sum(g == p for g, p in zip(gold, predicted, strict=True)), len(gold)


def precision(gold, predicted):
    return marked(predicted, gold)


def random_tags(draws, sizes, labels=("O", "O", "x", "y")):
    return [[draws.choice(labels) for _ in range(size)] for size in sizes]


def test_an_own_metric_stands_beside_the_four():
    found = evaluate(GOLD, {"good": GOOD, "silent": SILENT}, metrics={"marked": marked})
    assert list(found.scores["good"]) == ["token", "entity", "document", "overlap", "marked"]
    assert found.scores["good"]["marked"] == 3 / 4
    assert found.baselines["marked"] == 1
    assert found.rankings["marked"] == [["good"], ["silent"]]
    assert found.to_dict()["own_metrics"] == {
        "marked": {
            "baseline": "mark_everything",
            "procedures": {"mark_nothing": 0, "majority_tag": 0, "mark_everything": 1},
        }
    }


def test_token_accuracy_as_an_own_metric_has_the_same_intervals_and_tests():
    draws = random.Random(3)
    sizes = [draws.randint(1, 9) for _ in range(120)]
    gold, one, two, three = (random_tags(draws, sizes) for _ in range(4))
    systems = {"a": one, "b": Runs(two, three)}
    results = evaluate(gold, systems, metrics={"mine": accuracy}).to_dict()
    for system in results["systems"].values():
        assert system["mine"] == system["token"]
    token, mine = (
        [c | {"metric": ""} for c in results["comparisons"] if c["metric"] == key]
        for key in ("token", "mine")
    )
    assert mine == token != []
    plain = evaluate(gold, systems).to_dict()
    assert plain["comparisons"] == results["comparisons"][: len(plain["comparisons"])]


@pytest.mark.parametrize(
    ("gold", "metric", "procedure", "score"),
    [
        (GOLD, accuracy, "mark_nothing", 6 / 10),
        ([["B-X", "B-X", "B-X", "O"], ["B-X", "I-X"]], accuracy, "majority_tag", 4 / 6),
        ([["B-X", "I-X", "I-X"], ["B-X", "O"]], accuracy, "mark_everything", 4 / 5),
        ([["B-X", "I-X", "E-X"], ["S-X"], ["O"]], accuracy, "mark_everything", 4 / 5),
        ([["B", "I", "I"], ["B", "O"]], accuracy, "mark_everything", 4 / 5),
        (GOLD, precision, "mark_everything", 4 / 10),
        ([["O", "O"]], accuracy, "mark_nothing", 1),
    ],
)
def test_the_baseline_is_the_best_procedure_in_golds_scheme(gold, metric, procedure, score):
    results = evaluate(gold, gold, metrics={"mine": metric}).to_dict()
    assert results["own_metrics"]["mine"]["baseline"] == procedure
    assert results["baselines"]["mine"] == score


def test_the_baselines_are_learned_from_training():
    gold = [["B-X", "B-X", "B-Y"]]
    found = evaluate(gold, gold, train=[["B-Y"]], metrics={"m": accuracy})
    assert found.baselines["m"] == 1 / 3


def test_a_metric_gets_the_tags_as_they_are_scored_and_cannot_change_them():
    seen = []

    def spoiling(gold, predicted):
        seen.append((gold[:], predicted[:]))
        gold.clear()
        predicted.clear()
        return 0, 1

    evaluate(
        [[1, 2, -100, 0]],
        [[1, 0, 2, 0]],
        labels=["none", "B-PERSON", "I-PERSON"],
        outside=["none"],
        rename={"PERSON": "PER"},
        metrics={"one": spoiling, "two": spoiling},
    )
    assert seen[0] == (["B-PER", "I-PER", "O"], ["B-PER", "O", "O"])
    assert seen[:4] == seen[4:]


def test_partial_credit_adds_up_and_equal_sums_tie():
    credit = {"x": 0.1, "y": 0.2, "z": 0.3, "O": 0}
    systems = {"a": [["x"], ["y"]], "b": [["z"], ["O"]]}
    found = evaluate(
        [["x"], ["y"], ["z"]],
        {name: [*tags, ["O"]] for name, tags in systems.items()},
        outside=["O"],
        metrics={"credit": lambda _, predicted: (credit[predicted[0]], 0.5)},
    )
    assert found.scores["a"]["credit"] == 0.2
    assert found.rankings["credit"] == [["a", "b"]]
    assert found.to_dict()["systems"]["b"]["credit"]["interval"][1] == pytest.approx(0.6)


def test_equal_ratios_tie_whatever_their_sums():
    def third(_, predicted):
        marks = 1 + sum(tag != "O" for tag in predicted)
        return marks / 3, marks

    systems = {f"marks {n}": [["x"] * n + ["O"] * (5 - n)] for n in range(5)}
    found = evaluate([["x", "x", "O", "O", "O"]], systems, metrics={"third": third})
    assert found.rankings["third"] == [list(systems)]
    assert found.baselines["third"] == 1 / 3


def test_the_unit_of_the_counts_changes_no_interval_or_test():
    draws = random.Random(2)
    gold, one, other = (random_tags(draws, [4] * 40) for _ in range(3))
    metrics = {"usual": precision, "tiny": lambda *tags: [n * 1e-11 for n in precision(*tags)]}
    results = evaluate(gold, {"a": one, "b": other}, metrics=metrics).to_dict()
    system = results["systems"]["a"]
    assert system["tiny"]["interval"] == pytest.approx(system["usual"]["interval"])
    p = {gap["metric"]: gap["p"] for gap in results["comparisons"]}
    assert p["tiny"] == pytest.approx(p["usual"], abs=0.02)  # only whole counts are exact


def test_one_lucky_mark_is_not_clearly_above_the_baseline():
    gold = [["x", "O", "O"]] * 40
    lucky = [gold[0], *[["O"] * 3] * 39]
    results = evaluate(gold, lucky, metrics={"precision": precision}).to_dict()
    found = results["systems"]["system"]["precision"]
    assert (found["score"], found["interval"]) == (1, [0, 1])
    assert not found["over_baseline"]["clear"]


@pytest.mark.parametrize(
    "pair",
    [
        (True, 1),
        [1, 1],
        np.array([1, 1]),
        (np.True_, np.int8(1)),
        (np.array(2), np.array(2)),
        (np.float32(0.1), 0.1),
    ],
)
def test_any_pair_of_numbers_will_do(pair):
    assert evaluate(GOLD, GOOD, metrics={"m": lambda *_: pair}).scores["system"]["m"] == 1


def test_a_metric_that_counts_nothing_is_undefined():
    found = evaluate(GOLD, GOOD, metrics={"m": lambda *_: (0, 0)})
    assert found.scores["system"]["m"] is None
    assert found.baselines["m"] is None


def test_a_resample_without_a_counted_document_does_not_widen_the_interval():
    gold = [["x"], *[["O"]] * 40]
    results = evaluate(gold, gold, metrics={"marked": marked}).to_dict()
    assert results["systems"]["system"]["marked"]["interval"] == [1, 1]


@pytest.mark.parametrize("seed", range(6))
def test_the_p_value_is_the_share_of_all_swaps_even_where_a_system_counts_nothing(seed):
    draws = random.Random(seed)
    sizes = [draws.randint(1, 4) for _ in range(8)]
    gold, one = random_tags(draws, sizes), random_tags(draws, sizes)
    other = random_tags(draws, sizes, ["O", "O", "O", "x"] if seed % 2 else ["O"])

    def score(counts):
        parts, wholes = map(sum, zip(*counts, strict=True))
        return Fraction(parts, wholes) if wholes else 0

    pairs = [(precision(g, a), precision(g, b)) for g, a, b in zip(gold, one, other, strict=True)]
    gaps = [
        abs(score(a for a, _ in swapped) - score(b for _, b in swapped))
        for swapped in product(*([pair, pair[::-1]] for pair in pairs))
    ]
    results = evaluate(gold, {"a": one, "b": other}, metrics={"p": precision}).to_dict()
    assert results["comparisons"][-1]["p"] == pytest.approx(np.mean(np.array(gaps) >= gaps[0]))


def fails_on_the_second(gold, predicted):
    total = len(gold)
    return total / (gold[0] != "O"), total


def fails_on_a_baseline(gold, predicted):
    return 1 / sum(tag != "O" for tag in predicted), 1


class Counting:
    def __call__(self, gold, predicted):
        return 2, 1


def line_of(function, below=0):
    return f"test_own_metrics.py:{function.__code__.co_firstlineno + below}: the metric 'm' "


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        (
            fails_on_the_second,
            line_of(fails_on_the_second, 2) + "failed on gold[1], with the tags of the system "
            "'good'. ZeroDivisionError",
        ),
        (partial(fails_on_the_second), line_of(fails_on_the_second, 2)),
        (fails_on_a_baseline, 'gold[0], with the tags of the baseline "mark nothing"'),
        (Counting(), line_of(Counting.__call__) + "returned (2, 1) for gold[0]"),
        (lambda *_: (2, 1), "It counts more than its total"),
        (lambda *_: 0.5, "returned 0.5 for gold[0]"),
        (lambda *_: None, "That is not a pair"),
        (lambda *_: (1, 2, 3), "That is not a pair"),
        (lambda *_: ("1", "2"), "not a number"),
        (lambda *_: (float("nan"), 1), "not a number"),
        (lambda *_: (-1, 1), "below zero"),
        (lambda *_: (1, float("inf")), "above the limit"),
        (lambda gold: (1, 1), "takes 1 positional argument"),
        (lambda *_: exit(0), "SystemExit"),
    ],
)
def test_a_faulty_metric_is_named_with_its_line_and_the_document(metric, message):
    with pytest.raises(InputError, match=re.escape(message)):
        evaluate(GOLD, {"good": GOOD}, metrics={"m": metric})


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        ([marked], "maps names to functions"),
        ({"entity": marked}, "is a metric already"),
        ({"Örtüşme": marked}, "is a metric already"),
        ({"": marked}, "a name is a string"),
        ({1: marked}, "a name is a string"),
        ({"m": 0.5}, "must be a function"),
        ({str(n): marked for n in range(31)}, "the limit is 30"),
    ],
)
def test_bad_names_and_non_functions_are_refused(metrics, message):
    with pytest.raises(InputError, match=message):
        evaluate(GOLD, GOOD, metrics=metrics)


def test_the_report_the_summary_and_the_tables_show_it_as_text(olcut, tmp_path):
    name = "*m* <b> 5%"
    found = evaluate(GOLD, {"good": GOOD, "silent": SILENT}, metrics={name: marked})
    write_report(found, formats=["html", "tex"], languages=["en", "tr"])
    page = page_in()
    assert table_rows(page, "en-scores")[0][-1] == name
    assert table_rows(page, "en-baselines")[-1][:4] == [name, "Mark everything", "1.0000", "0.7500"]
    assert f"{name} is your own function" in edition_text(page, "en")
    assert f"{name} ölçütü sizin işlevinizdir" in edition_text(page, "tr")
    summary = (tmp_path / "out/summary.md").read_text()
    assert "- **\\*m\\* \\<b\\> 5%:** good > silent." in summary
    assert "Baseline procedure: “Mark everything”" in summary
    assert "5\\%" in (tmp_path / "out/tables.tex").read_text()
    assert results_in()["systems"]["good"][name]["score"] == 0.75


def test_the_diff_and_the_gate_see_it(olcut):
    for folder, tags in (("old", GOLD), ("new", GOOD)):
        write_report(evaluate(GOLD, tags, metrics={"Marked": marked}), folder, formats=["json"])
    write_report(evaluate(GOLD, GOLD), "without", formats=["json"])
    done = olcut("diff", "old", "new", "--fail-on-drop", "0.1", "--metric", "Marked")
    assert "| system | Marked | 1.0000 | 0.7500 |" in done.out
    assert done.status == 1
    assert done.err.splitlines()[1:] == ["    system Marked: 1 -> 0.75"]
    gone = olcut("diff", "old", "without", "--fail-on-drop", "0.1")
    assert "Guarded, but gone:\n    system Marked" in gone.err
    assert "takes one of token" in olcut("diff", "old", "new", "--metric", "markd").err
