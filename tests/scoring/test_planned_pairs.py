"""`--compare`: one system is tested against each other one, and nothing is said of other pairs."""

from itertools import combinations

import numpy as np
import pytest

from report import InputError, Runs, evaluate, write_report
from tests.snapshot import assert_snapshot
from tests.support import (
    AWKWARD_NAMES,
    conll,
    edition_text,
    files_in,
    page_in,
    results_in,
    table_rows,
    text_of,
    write,
)

pytestmark = [pytest.mark.filterwarnings("ignore::UserWarning"), pytest.mark.usefixtures("olcut")]
GOLD = [["B-X", "I-X", "O", "O"]] * 60
# How many documents each system misses. Six more give p = 1/32, which is clear only if it is the
# largest p-value of those that Holm's method counts.
MISSES = {"best": 0, "ours": 6, "weak": 30, "twin": 31}


def changed(count, tags="O O O O"):
    return [tags.split()] * count + GOLD[count:]


def report(systems, compare, **options):
    tokens = [list("abcd")] * len(GOLD)
    evaluation = evaluate(GOLD, systems, tokens=tokens, compare=compare, **options)
    write_report(evaluation, formats="html", languages="en,tr")
    return edition_text(page_in(), "en")


@pytest.fixture
def score(olcut):
    def run(*options, misses=MISSES):
        tagged = {"gold": GOLD} | {name: changed(count) for name, count in misses.items()}
        files = [
            write(name, conll(" | ".join(map(" ".join, documents))))
            for name, documents in tagged.items()
        ]
        return olcut("score", *files, "--format", "json", *options)

    return run


def closed_test(p_values):
    """Return Holm's p-values by their definition: the worst Bonferroni test of any subset."""
    places = range(len(p_values))
    subsets = [subset for size in places for subset in combinations(places, size + 1)]
    return [
        min(1, max(len(s) * min(p_values[i] for i in s) for s in subsets if place in s))
        for place in places
    ]


@pytest.mark.parametrize("seed", range(3))
def test_holm_counts_only_the_planned_pairs_and_no_other_number_changes(seed):
    rng = np.random.default_rng(seed)
    gold = rng.choice(3, (80, 6), p=[0.6, 0.2, 0.2])

    def noisy(rate):
        return np.where(rng.random(gold.shape) < rate, rng.integers(3, size=gold.shape), gold)

    systems = {f"s{n}": noisy(0.15 + 0.04 * n) for n in range(4)}
    systems["runs"] = Runs(noisy(0.2), noisy(0.22), noisy(0.24))
    options = {"labels": ["O", "B-X", "B-Y"], "metrics": {"same": lambda a, b: (a == b, 1)}}
    compare = ["s0", "s2", "runs"][seed]
    every = evaluate(gold, systems, **options).to_dict()
    planned = evaluate(gold, systems, compare=compare, **options).to_dict()

    for metric in ("token", "entity", "document", "same"):
        pairs = [pair for pair in planned["comparisons"] if pair["metric"] == metric]
        before = [
            pair
            for pair in every["comparisons"]
            if pair["metric"] == metric and compare in pair["systems"]
        ]
        assert len(pairs) == 4
        for key in ("systems", "difference", "interval", "p"):
            assert [pair[key] for pair in pairs] == [pair[key] for pair in before]
        expected = closed_test([pair["p"] for pair in pairs])
        assert [pair["p_holm"] for pair in pairs] == pytest.approx(expected, rel=1e-12)
        assert [pair["clear"] for pair in pairs] == [p < 0.05 for p in expected]
    assert planned.pop("settings") == every.pop("settings") | {"compare": compare}
    assert planned.pop("signature").replace(f" compare:{compare} ", " ") == every.pop("signature")
    del planned["comparisons"], every["comparisons"]
    assert planned == every


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_summary_and_its_changes_say_which_pairs_were_counted(score, language):
    assert score("--out", "old").status == 0
    done = score("--compare", "ours", "--lang", language, "--against", "old/results.json")
    assert done.status == 0
    assert_snapshot(f"planned-summary-{language}.md", files_in("out")["summary.md"].decode())


def test_the_report_judges_only_the_tested_pairs():
    misses = MISSES | {"near": 7}
    text = report({name: changed(count) for name, count in misses.items()}, "near")
    assert (
        "Entity F1: best leads with 1.0000. Clearly ahead of near: best. Within chance of near: "
        "ours. Clearly behind near: weak and twin."
    ) in text
    assert "Only the pairs with near were compared" in text
    assert "16 comparisons in all" in text
    assert "over that metric’s 4 pairs" in text
    assert "of the best" not in text
    assert "every system behind" not in text
    assert "yalnızca near sistemini içeren çiftler" in edition_text(page_in(), "tr")
    for table in ("en-gaps", "en-p-values"):
        pairs = [row[0] for row in table_rows(page_in(), table)[1:]]
        assert pairs == ["near − best", "near − ours", "near − weak", "near − twin"]


def test_untested_neighbours_look_neither_clear_nor_within_chance():
    report({name: changed(count) for name, count in MISSES.items()}, "ours")
    figure = page_in().select_one("#en-crossings")
    signs = [text for text in figure.select_one("svg").stripped_strings if text in "≈?="]
    assert signs == ["?"] * 4  # between weak and twin, on each metric
    assert "the sign ? those that were not tested" in text_of(figure)


@pytest.mark.parametrize("compare", ["short", "eager", "silent"])
def test_only_a_system_that_met_every_other_is_said_to_be_behind_none(compare):
    systems = {
        "short": changed(2, "B-X O O O"),
        "eager": changed(50, "B-X I-X B-Y B-Y"),
        "silent": changed(60),
    }
    text = report(systems, compare)
    assert "no system is first in all of them" in text
    assert ("That may be chance" in text) == (compare == "short")
    assert ("no metric puts short clearly behind" in text) == (compare == "short")


def test_the_compared_system_is_shown_however_low_it_ranks():
    text = report({f"s{n}": changed(n) for n in range(23)}, "s22")
    assert [row[0] for row in table_rows(page_in(), "en-scores")[-3:-1]] == ["s19", "s22"]
    assert len(table_rows(page_in(), "en-gaps")[1:]) == 20
    assert "highest entity F1. So is s22, which is compared with the others." in text
    assert "counts 22 on each metric" in text
    assert "| s22 |" in files_in("out")["summary.md"].decode()


def test_one_document_gives_no_test_to_speak_of():
    systems = {"a": GOLD[:1], "b": changed(1)[:1], "c": changed(1, "B-X O O O")[:1]}
    write_report(evaluate(GOLD[:1], systems, compare="b"), formats="html", languages="en")
    assert "tested" not in edition_text(page_in(), "en")
    assert "tested" not in files_in("out")["summary.md"].decode()
    assert "?" not in text_of(page_in().select_one("#en-crossings"))


def test_the_name_stays_text():
    name = " ".join(AWKWARD_NAMES[:2])
    text = report({name: changed(9), "a": GOLD, "b": changed(30)}, name)
    assert f"Clearly behind {name}: b." in text
    assert results_in()["settings"]["compare"] == name
    assert ' compare:"' in results_in()["signature"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ours.txt bert.txt --compare our", "no system named 'our'. Did you mean 'ours'?"),
        ("ours.txt bert.txt --compare BERT", "Did you mean 'bert'?"),
        ("ours.txt bert.txt --compare baseline", "The systems are 'ours', 'bert'."),
        ("ours=1.txt ours=2.txt --compare ours", "'ours' is the only system"),
        ("ours.txt bert.txt --compare ours --compare bert", "name one system"),
    ],
)
def test_a_bad_name_is_refused_before_any_file_is_read(olcut, arguments, message):
    done = olcut("score", "absent.txt", *arguments.split())
    assert done.status == 2
    assert message in done.err


def test_evaluate_refuses_a_bad_name():
    with pytest.raises(InputError, match=r"compare: there is no system named 'our'\. Did you"):
        evaluate(GOLD, {"ours": GOLD, "bert": GOLD}, compare="our")
    with pytest.raises(InputError, match="names one system"):
        evaluate(GOLD, {"ours": GOLD, "bert": GOLD}, compare=["ours"])


def test_the_diff_flips_no_verdict_of_a_pair_that_one_file_did_not_test(score, olcut):
    score("--compare", "best", "--out", "old")
    score("--compare", "twin", "--out", "new")
    done = olcut("diff", "old", "new", "--fail-on-drop", "0")
    assert done.status == 0
    assert "did not test the same pairs" in done.out
    assert "Verdicts that flipped" not in done.out
    assert "| system compared with the others | best | twin |" in done.out
    assert "same pairs" not in olcut("diff", "old", "old").out
