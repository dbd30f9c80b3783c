"""Several test sets in one report: its results, its documents, its changes and its gate."""

import gc
import json
import random
import re
import weakref
from pathlib import Path

import pytest
from seqeval.metrics import f1_score, precision_score

from olcut import Benchmark, InputError, evaluate, write_report
from report.scoring.corpus import Corpus
from tests.snapshot import assert_snapshot, tables_text
from tests.support import (
    AWKWARD_NAMES,
    ROOT,
    conll,
    edition_text,
    files_in,
    page_in,
    pdf_text,
    results_in,
    run_process,
    table_rows,
    text_of,
    write,
)

NEWS = " | ".join(["B-PER I-PER O O", "O B-LOC O B-ORG"] * 20)
TWEETS = " | ".join(["B-LOC O O", "O O B-PER"] * 16)
FILES = {
    "news/gold.txt": NEWS,
    "news/crf.txt": NEWS.replace("I-PER", "O", 15),
    "news/seed1.txt": NEWS.replace("B-ORG", "O", 1),
    "news/seed2.txt": NEWS.replace("B-ORG", "O", 2),
    "news/seed10.txt": NEWS.replace("B-ORG", "O", 4),
    "news/rules.txt": NEWS.replace("B-LOC", "B-ORG", 19),
    "tweets/gold.txt": TWEETS,
    "tweets/crf.txt": TWEETS.replace("B-LOC", "O", 3),
    "tweets/bert.txt": TWEETS.replace("B-PER", "O", 4),
}
BENCHMARK = """\
title: Three taggers
sets:
  news:
    gold: news/gold.txt
    systems: {crf: news/crf.txt, bert: news/seed*.txt, rules: news/rules.txt}
  tweets:
    gold: tweets/gold.txt
    train: news/gold.txt
    outside: MISC
    systems: {crf: tweets/crf.txt, bert: tweets/bert.txt}
"""
WITHOUT_TWEETS = BENCHMARK[: BENCHMARK.index("  tweets:")]
JSON = "--format", "json"


@pytest.fixture
def build(olcut):
    def run(*options, benchmark=BENCHMARK, changed=()):
        for name, tags in (FILES | dict(changed)).items():
            write(f"paper/{name}", conll(tags))
        done = olcut("score", write("paper/benchmark.yml", benchmark), *options)
        assert done.status == 0, done.err
        return done

    return run


def lists(tags):
    return [document.split() for document in tags.split("|")]


def small(**systems):
    return evaluate(lists(NEWS), {name: lists(tags) for name, tags in systems.items()})


def test_each_set_has_the_results_that_it_gets_alone(build, olcut):
    build(*JSON, "--compare", "bert")
    results = results_in()
    assert results["format"] == 1
    assert results["kind"] == "benchmark"
    seeds = [f"bert=paper/news/seed{number}.txt" for number in (1, 2, 10)]
    alone = {
        "news": ["paper/news/crf.txt", *seeds, "paper/news/rules.txt"],
        "tweets": [
            *("paper/tweets/crf.txt", "paper/tweets/bert.txt"),
            *("--train", "paper/news/gold.txt", "--outside", "MISC"),
        ],
    }
    for name, words in alone.items():
        olcut("score", f"paper/{name}/gold.txt", *words, *JSON, "--compare", "bert", "--out", name)
        assert results["sets"][name] == results_in(name)


@pytest.mark.parametrize("seed", range(3))
def test_means_are_unweighted_and_agree_with_seqeval(seed):
    rng = random.Random(seed)

    def tagged(documents):
        return [rng.choices(["O", "O", "B-PER", "I-PER", "B-LOC"], k=6) for _ in range(documents)]

    pairs = {str(size): (tagged(size), tagged(size)) for size in (5, 40, 200)}
    benchmark = Benchmark({name: evaluate(*pair) for name, pair in pairs.items()})
    entity = benchmark.to_dict()["systems"]["system"]["entity"]
    assert entity["score"] == pytest.approx(sum(f1_score(*p) for p in pairs.values()) / 3)
    assert entity["precision"] == pytest.approx(
        sum(precision_score(*pair) for pair in pairs.values()) / 3
    )
    assert benchmark.scores["system"]["entity"] == entity["score"]


def test_a_mean_has_no_interval_and_no_verdict(build):
    build(*JSON)
    entity = results_in()["systems"]["bert"]["entity"]
    assert entity["interval"] is None
    assert entity["over_baseline"]["clear"] is None
    assert "comparisons" not in results_in()


def test_a_system_that_a_set_lacks_has_no_mean(build):
    build(*JSON)
    results = results_in()
    assert results["missing"] == {"rules": ["tweets"]}
    assert {entry["score"] for entry in results["systems"]["rules"].values()} == {None}
    assert results["rankings"]["entity"] == [["bert"], ["crf"]]


def test_a_metric_that_is_undefined_on_a_set_has_no_mean(build, olcut):
    unmarked = TWEETS.replace("B-LOC", "O").replace("B-PER", "O")
    changed = {f"tweets/{name}.txt": unmarked for name in ("gold", "crf", "bert")}
    build("--format", "html", "--metric", "overlap", changed=changed)
    results = results_in()
    assert results["systems"]["crf"]["overlap"]["score"] is None
    assert results["baselines"]["overlap"] is None
    assert results["systems"]["crf"]["token"]["score"] is not None
    assert "no mean of overlap, since it is undefined on tweets" in edition_text(page_in(), "en")
    assert ["crf", "0.8125", "–", "–"] in table_rows(page_in(), "en-across-overlap-1")

    write("paper/benchmark.yml", BENCHMARK.replace("outside: MISC", "metric: overlap"))
    done = olcut("score", "paper/benchmark.yml", *JSON)
    assert done.status == 2
    assert "benchmark.yml:6: the metric overlap is undefined on the set 'tweets'" in done.err


def test_means_that_differ_by_floating_point_alone_tie():
    def with_accuracy(**tenths):
        tags = {name: [["B-X"] * right + ["O"] * (10 - right)] for name, right in tenths.items()}
        return evaluate([["B-X"] * 10], tags)

    sets = {"one": with_accuracy(a=1, b=3), "two": with_accuracy(a=7, b=5)}
    assert (0.1 + 0.7) / 2 != (0.3 + 0.5) / 2
    assert Benchmark(sets).to_dict()["rankings"]["token"] == [["a", "b"]]


def test_one_sets_data_is_dropped_before_the_next_is_read(build, monkeypatch):
    golds, held, start = [], [], Corpus.__init__

    def watched(self, *given, **options):
        held.extend(gold for gold in golds if gold() is not None)
        start(self, *given, **options)
        golds.append(weakref.ref(self._gold))

    monkeypatch.setattr(Corpus, "__init__", watched)
    gc.disable()  # the command seldom collects, so no cycle may hold a corpus
    try:
        build(*JSON)
    finally:
        gc.enable()
    assert len(golds) == 2
    assert held == []


def test_with_workers_the_files_and_the_errors_are_the_same(build, olcut):
    build("--format", "json,tex")
    done = run_process("score", "paper/benchmark.yml", "--format", "json,tex", "--out", "forked")
    assert done.status == 0
    for name in ("results.json", "summary.md", "numbers.tex", "tables.tex"):
        assert Path("forked", name).read_bytes() == Path("out", name).read_bytes()

    write("paper/tweets/crf.txt", conll("O O"))
    refusal = run_process("score", "paper/benchmark.yml", *JSON)
    assert refusal.status == 2
    assert refusal == olcut("score", "paper/benchmark.yml", *JSON)


def test_the_terminal_has_the_table_and_names_the_set_of_a_warning(build):
    done = build(*JSON, "--percent")
    assert_snapshot("benchmark-terminal.txt", done.out)
    assert done.err.startswith("warning: in the set 'tweets', gold.txt: “MISC”, given with")


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_page_and_the_summary_with_their_changes(build, language):
    build(*JSON, "--out", "old", changed={"tweets/crf.txt": TWEETS, "news/crf.txt": NEWS})
    build("--format", "html", "--lang", language, "--against", "old/results.json")
    assert_snapshot(f"benchmark-summary-{language}.md", files_in("out")["summary.md"].decode())
    page = page_in()
    prose = page.select(f"section[lang={language}] :is(h1, h2, h3, p, li)")
    text = "\n".join(map(text_of, prose))
    assert_snapshot(f"benchmark-page-{language}.txt", f"{text}\n\n{tables_text(page, language)}")


def test_a_set_that_has_only_the_compared_system_has_no_pairs(build):
    build(*JSON, "--compare", "crf", benchmark=BENCHMARK.replace(", bert: tweets/bert.txt", ""))
    sets = results_in()["sets"]
    assert sets["news"]["settings"]["compare"] == "crf"
    assert sets["tweets"]["comparisons"] == []


def test_planned_pairs_are_the_only_ones_that_are_judged(build):
    build("--format", "html", "--lang", "en", "--compare", "crf")
    page = page_in()
    rows = table_rows(page, "en-gaps-1")[1:]
    assert [row[0] for row in rows] == ["crf − bert", "crf − rules"]
    assert rows[0][1].count("−") == 3  # the gap and both ends of its interval
    verdict = "bert leads with 0.9801. Clearly ahead of crf: bert. Within chance of crf: rules."
    assert verdict in edition_text(page, "en")


def test_a_notice_that_each_run_repeats_is_shown_once(build):
    changed = {
        name: tags.replace("B-PER", "I-PER", 1) for name, tags in FILES.items() if "seed" in name
    }
    build("--format", "html", "--lang", "en", changed=changed)
    text = edition_text(page_in(), "en")
    assert text.count("were repaired") == 1
    assert "has such a notice for 2 more files" in text


def test_many_sets_run_down_the_page_and_reach_the_pdf(tmp_path):
    evaluation = small(crf=FILES["news/crf.txt"], bert=FILES["news/seed1.txt"])
    names = [f"set{number}" for number in range(6)]
    write_report(Benchmark(dict.fromkeys(names, evaluation)), tmp_path, languages=["en"])
    rows = table_rows(page_in(tmp_path), "en-across-entity-1")
    assert rows[0] == ["Test set", "bert", "crf", "Baseline"]
    assert [row[0] for row in rows[1:]] == [*names, "Mean"]
    assert "Mean 0.9916 0.7500 0.0000" in pdf_text(tmp_path)


def test_the_pdf_is_the_same_if_its_languages_are_laid_out_in_turn(tmp_path, monkeypatch):
    benchmark = Benchmark({"news": small(crf=FILES["news/crf.txt"])})
    write_report(benchmark, tmp_path / "together", formats=["pdf"])
    monkeypatch.setattr("report.scoring.writing._FEW_SETS", 0)
    write_report(benchmark, tmp_path / "in turn", formats=["pdf"])
    assert files_in(tmp_path / "in turn") == files_in(tmp_path / "together")


def test_a_table_that_is_too_wide_is_continued(tmp_path):
    evaluation = evaluate([["B-X", "O"]], {f"s{number}": [["B-X", "O"]] for number in range(12)})
    benchmark = Benchmark({f"set{number}": evaluation for number in range(12)})
    write_report(benchmark, tmp_path, languages=["en"], formats=["html"])
    first, second = (table_rows(page_in(tmp_path), f"en-across-entity-{n}") for n in (1, 2))
    assert first[0][1:] + second[0][1:] == [*(f"set{number}" for number in range(12)), "Mean"]


def test_own_metrics_have_a_mean_only_if_every_set_has_them(tmp_path):
    def same(gold, predicted):
        return gold == predicted, 1

    def scored(name, **metrics):
        return evaluate(lists(NEWS), lists(FILES[name]), metrics=metrics)

    sets = {
        "a": scored("news/crf.txt", same=same, once=same),
        "b": scored("news/gold.txt", same=same),
    }
    benchmark = Benchmark(sets)
    assert benchmark.scores["system"]["same"] == (25 / 40 + 1) / 2
    assert benchmark.scores["system"]["once"] is None
    write_report(benchmark, tmp_path, formats=["html"])
    assert table_rows(page_in(tmp_path), "en-means-2")[1] == ["system", "0.8125", "–"]


def test_names_stay_text(tmp_path):
    names = [*AWKWARD_NAMES, "1. Mean", "Mean"]
    old = Benchmark({name: small(**{name: NEWS, "Baseline": NEWS}) for name in names})
    write_report(old, tmp_path / "old", formats=["json"])
    worse = FILES["news/crf.txt"]
    new = Benchmark({name: small(**{name: worse, "Baseline": NEWS}) for name in names})
    write_report(new, tmp_path, formats=["html"], against=tmp_path / "old" / "results.json")
    page = page_in(tmp_path)
    tables = [table_rows(page, f"en-across-entity-{number}") for number in (1, 2)]
    assert tables[0][0][1:] + tables[1][0][1:] == [*names, "Mean of the sets"]
    assert tables[0][-1][0] == "Trivial baseline"
    for level in ("h2", "h3"):  # each set's section, and its changes
        headings = text_of(*page.select(f"section[lang=en] {level}"))
        assert [name for name in names if f"Test set: {name}" not in headings] == []


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        ({}, "takes evaluations by name"),
        ([1], "takes evaluations by name"),
        ({"a": {"scores": 1}}, "The set 'a' must be what evaluate"),
        ({" ": None}, "needs a name of its own"),
        (dict.fromkeys(range(201)), "at most 200 sets"),
    ],
)
def test_python_refuses_what_is_no_benchmark(sets, message):
    with pytest.raises(InputError, match=message):
        Benchmark(sets)


def test_the_manuals_examples_run(olcut):
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    exec(re.search("```python\n(from olcut import Benchmark.*?)```", manual, re.DOTALL)[1], {})
    assert results_in()["systems"]["crf"]["entity"]["score"] == 0.5

    for name in (
        "test.conll",
        "train.conll",
        "crf.txt",
        "bert/seed1.txt",
        "ours-1.txt",
        "ours-2.txt",
    ):
        write(f"wnut/{name}", conll(NEWS))
    for name in ("crf.txt", "ours.txt"):
        write(f"news/{name}", "Ada B-PER B-PERSON\n")
    text = re.search("## Several test sets.*?```yaml\n(.*?)```", manual, re.DOTALL)[1]
    assert olcut("score", write("benchmark.yml", text), *JSON).status == 0
    assert results_in()["missing"] == {"bert": ["news"]}


@pytest.fixture
def gate(build, olcut):
    """What the gate says of a change to the benchmark."""

    def run(*options, **changes):
        build(*JSON, "--out", "old")
        build(*JSON, **changes)
        return olcut("diff", "old", "out", "--fail-on-drop", "0.005", *options)

    return run


def test_the_gate_passes_an_unchanged_benchmark(gate):
    done = gate()
    assert done.status == 0
    assert done.out.startswith("No change in scores")


def test_a_drop_in_one_set_fails_the_gate_although_the_mean_rises(gate, olcut):
    changed = {"news/crf.txt": NEWS, "tweets/crf.txt": TWEETS.replace("B-LOC", "O", 5)}
    done = gate("--metric", "entity", changed=changed)
    before, after = (results_in(out)["systems"]["crf"]["entity"]["score"] for out in ("old", "out"))
    assert after > before
    assert done.status == 1
    assert done.err == "Fell by more than 0.005:\n    tweets/crf entity: 0.95082 -> 0.915254\n"
    assert done.out.startswith("Fell in a set: crf (tweets, Entity) −0.0356.")
    guards = {"crf": 1, "tweets": 1, "tweets/crf": 1, "bert": 0, "news": 0, "news/crf": 0, "cfr": 2}
    assert {name: olcut("diff", "old", "out", "--guard", name).status for name in guards} == guards


def test_a_set_that_is_gone_fails_the_gate_and_no_means_are_compared(gate, olcut):
    done = gate(benchmark=WITHOUT_TWEETS)
    assert done.status == 1
    assert "Guarded, but gone:\n    tweets/crf token" in done.err
    assert "not the same (removed: tweets), so the means are not compared" in done.out
    assert "Scores that moved" not in done.out
    assert olcut("diff", "old", "out", "--guard", "news").status == 0


def test_a_set_that_is_added_passes_the_gate_and_no_means_are_compared(gate, olcut):
    gate(benchmark=WITHOUT_TWEETS)
    done = olcut("diff", "out", "old", "--fail-on-drop", "0")
    assert done.status == 0
    assert "(added: tweets)" in done.out
    assert "Scores that moved" not in done.out


def test_a_system_that_leaves_one_set_fails_the_gate(gate):
    done = gate(benchmark=BENCHMARK.replace("crf: tweets/crf.txt, ", ""))
    assert done.status == 1
    assert "tweets/crf entity" in done.err
    assert "Gone from a set: crf (tweets)." in done.out


def test_a_leader_that_leaves_one_set_is_not_called_gone_altogether(build):
    build(*JSON, "--out", "old")
    benchmark = BENCHMARK.replace(", bert: tweets/bert.txt", "")
    build(*JSON, "--lang", "en", "--against", "old/results.json", benchmark=benchmark)
    summary = files_in("out")["summary.md"].decode()
    assert "**Since the earlier results:** Gone from a set: bert (tweets).\n" in summary


def test_a_fall_that_a_setting_may_have_caused_says_so(gate):
    changed = {"tweets/crf.txt": FILES["tweets/crf.txt"].replace("B-PER", "I-PER", 1)}
    done = gate(benchmark=BENCHMARK.replace("outside: MISC", "strict: true"), changed=changed)
    assert "Scored with other settings than before: tweets." in done.out.splitlines()[0]


def test_the_gate_refuses_a_set_whose_gold_changed(gate):
    done = gate(changed={"tweets/gold.txt": TWEETS.replace("B-LOC", "O", 1)})
    assert done.status == 2
    assert "in tweets, the gold data is not the same" in done.err
    assert "(gold changed: tweets), so the means are not compared" in done.out
    assert "The mean over the sets" not in done.out


def test_the_gate_refuses_a_set_that_became_strict(gate):
    done = gate(benchmark=BENCHMARK.replace("outside: MISC", "strict: true"))
    assert done.status == 2
    assert "in tweets, only one was scored with --strict" in done.err


def test_a_mean_is_never_set_against_one_sets_score(build, olcut):
    build(*JSON)
    alone = "paper/news/gold.txt", "paper/news/crf.txt"
    olcut("score", *alone, *JSON, "--out", "alone", "--against", "out/results.json")
    for pair in (("out", "alone"), ("alone", "out")):
        done = olcut("diff", *pair, "--fail-on-drop", "0")
        assert done.status == 2
        assert done.out.startswith("**Warning:** the two files come from different kinds")
        assert "|" not in done.out
    build("--format", "html", "--against", "alone/results.json")
    assert "different kinds of document" in edition_text(page_in(), "en")


@pytest.mark.parametrize("sets", [None, {}, [], {"a": 1}, {"a": {"systems": {"x": 1}}}])
def test_damaged_sets_are_refused(build, olcut, sets):
    build(*JSON)
    write("damaged.json", json.dumps(results_in() | {"sets": sets}))
    done = olcut("diff", "damaged.json", "out")
    assert done.status == 2
    assert 'damaged at "sets"' in done.err
