"""`olcut.load`: a stored score in Python, and in a rebuttal's prose and claims."""

import json
import re
import warnings
from pathlib import Path

import pytest

from report import Benchmark, InputError, Runs, evaluate, load, write_report
from tests.support import ROOT, edition_text, files_in, page_in, results_in, write

pytestmark = pytest.mark.usefixtures("olcut")  # for its empty working folder
STORED = ROOT / "tests" / "stored"
# Each was written by the release that it is named after.
OLD_SCORES = [STORED / "format-1" / "score.json", *sorted((STORED / "scores").glob("*.json"))]
GOLD = [["B-X", "I-X", "O", "O"]] * 60


def missing(count):
    return [["O"] * 4] * count + GOLD[count:]


def evaluation(ours=2, **options):
    systems = {"ours": missing(ours), "bert": missing(20), "crf": Runs(missing(21), missing(23))}
    return evaluate(GOLD, systems, **options)


def store(folder="scores", **options):
    write_report(evaluation(**options), folder, formats="json")
    return f"{folder}/results.json"


@pytest.fixture
def rebuttal(olcut):
    """Builds one file, whose cell is on line 5 and whose prose begins on line 9."""

    def build(prose, *options, path="scores/results.json"):
        cell = f'```{{python}}\nimport olcut; results = olcut.load("{path}")\n'
        cell += 'gap = results.gap("ours", "bert", "entity")\n```'
        write("rebuttal.md", f"---\ntitle: Rebuttal\n---\n{cell}\n\n{prose}\n")
        return olcut("build", "rebuttal.md", "--format", "html", *options)

    return build


def test_scores_and_baselines_are_the_evaluations():
    options = {"metrics": {"same": lambda gold, predicted: (gold == predicted, 1)}}
    results, scored = load(Path(store(**options))), evaluation(**options)
    assert results.scores == scored.scores
    assert results.baselines == scored.baselines
    assert results.gap("ours", "bert", "same").difference == pytest.approx(18 / 60)


def test_a_gap_is_signed_and_its_verdict_is_not():
    results = load(store())
    stored = next(p for p in results_in("scores")["comparisons"] if p["metric"] == "entity")
    ahead, behind = results.gap("ours", "bert", "entity"), results.gap("bert", "ours", "entity")
    assert ahead.difference == pytest.approx(116 / 118 - 80 / 100)
    assert behind.difference == -ahead.difference
    low, high = stored["interval"]
    assert ahead.interval == (low, high)
    assert behind.interval == (-high, -low)
    assert ahead.p == behind.p == stored["p_holm"] > stored["p"]
    assert ahead.clear is behind.clear is stored["clear"] is True
    assert ahead.clearly_ahead is behind.clearly_behind is True
    assert ahead.clearly_behind is behind.clearly_ahead is False


def test_a_tie_is_zero_without_a_sign():
    results = load(store(ours=20))
    for pair in (("ours", "bert"), ("bert", "ours")):
        gap = results.gap(*pair, "entity")
        assert str(gap.difference) == "0.0"
        assert not gap.clear


@pytest.mark.parametrize("path", OLD_SCORES, ids=lambda path: path.stem)
def test_every_stored_score_opens(path):
    stored = json.loads(path.read_bytes())
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        results = load(path)
    assert bool(warned) == (path.stem == "5b55ae6-three-systems")
    assert all("has no p-values" in str(warning.message) for warning in warned)
    assert results.baselines == stored["baselines"]
    for name, system in stored["systems"].items():
        assert results.scores[name] == {metric: system[metric]["score"] for metric in system}
    for pair in stored["comparisons"]:
        gap = results.gap(*reversed(pair["systems"]), pair["metric"])
        assert gap.difference == -pair["difference"]
        assert gap.p == pair.get("p_holm")


def test_an_old_file_gives_the_verdict_of_its_own_report():
    # The interval leaves out zero, so the file says `clear`. Its page went by p = 0.0625.
    assert not load(STORED / "scores" / "590c697-runs.json").gap("ours", "bert", "entity").clear


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("our bert entity", "no system named 'our'. Did you mean 'ours'?"),
        ("ours BERT entity", "Did you mean 'bert'?"),
        ("ours bert f1", "The metrics are 'token', 'entity', 'document', 'overlap'."),
        ("ours ours entity", "both are 'ours'"),
        ("ours bert overlap", "'overlap' is undefined on this data"),
        ("bert crf entity", "'bert' and 'crf' were not tested against each other"),
    ],
)
def test_a_gap_that_is_not_there_is_refused(asked, message):
    with pytest.raises(InputError) as raised:
        load(store(compare="ours")).gap(*asked.split())
    assert message in str(raised.value)


def test_an_unknown_key_of_the_scores_gets_a_suggestion():
    with pytest.raises(KeyError, match="Did you mean 'entity'"):
        load(store()).scores["ours"]["entities"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda results: results.pop("baselines"),
        lambda results: results.pop("comparisons"),
        lambda results: results["comparisons"].clear(),
        lambda results: results["systems"]["bert"].pop("token"),
        lambda results: results["comparisons"][0].pop("interval"),
        lambda results: results["comparisons"][0].update(interval=[0.1, "high"]),
        lambda results: results["comparisons"][0].update(difference=float("nan")),
        lambda results: results["comparisons"][0].update(p_holm=-1),
    ],
)
def test_a_damaged_file_is_refused(damage):
    store()
    results = results_in("scores")
    damage(results)
    with pytest.raises(InputError, match=r"damaged\.json: the file is damaged at"):
        load(write("damaged.json", json.dumps(results))).gap("ours", "bert", "token")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("scores", "this is a folder"),
        ("score/results.json", "there is no such file, starting from the folder"),
        ("scores/summary.md", "is not JSON"),
        (STORED / "format-1" / "handout.json", "its kind is 'handout'"),
        (STORED / "format-1" / "lesson.json", "its kind is 'lesson'"),
    ],
)
def test_another_file_is_refused_at_the_authors_line(rebuttal, path, message):
    store()
    done = rebuttal("Text.", path=Path(path).as_posix())
    assert done.status == 2
    assert done.err.startswith("rebuttal.md:5: ")
    assert message in done.err


@pytest.mark.parametrize(
    ("prose", "message"),
    [
        ('{{ results.gap("ours", "bret", "entity").p }}', "Did you mean 'bert'?"),
        ('`{python} results.gap("ours", "bret", "entity").p`', "Did you mean 'bert'?"),
        ("{{ results.scores.our.entity }}", "Did you mean 'ours'?"),
        ("{{ gap.ahead }}", "'clearly_ahead'"),
    ],
)
def test_a_slip_in_the_prose_is_named_at_its_line(rebuttal, prose, message):
    store()
    done = rebuttal(prose)
    assert done.err.startswith("rebuttal.md:9: ")
    assert message in done.err


def test_a_rebuttal_prints_and_records_what_it_loaded(rebuttal):
    store()
    done = rebuttal(
        'Ours has {{ results.scores.ours.entity | score }}. {% claim "ahead" gap.clearly_ahead %}'
        "It leads by {{ gap.difference | signed }}, p {{ gap.p | pvalue }}.{% endclaim %}"
    )
    assert done.status == 0, done.err
    assert "Ours has 0.9831. It leads by +0.1831, p < 0.001." in edition_text(page_in(), "en")
    values = results_in()["values"]
    assert values["results"]["scores"] == evaluation().scores
    assert values["gap"]["difference"] == pytest.approx(116 / 118 - 0.8)
    assert results_in()["claims"] == {"ahead": True}


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("gap.clearly_ahead", "difference of gap('ours', 'bert', 'entity') = -0.3"),
        ("gap.clear and gap.difference > 0", "is false"),
        ("gap.clear", "it is 'bert' that is ahead of 'ours'"),
        ("gap['clear'] and gap.p < 0.05", "it is 'bert' that is ahead of 'ours'"),
        ('results.gap("ours", "bert", "token").clear', "it is 'bert' that is ahead of 'ours'"),
    ],
)
def test_a_claim_fails_when_the_result_turns_round(rebuttal, condition, message):
    prose = f'{{{{ gap.difference | signed }}}} {{% claim "wins" {condition} %}}So.{{% endclaim %}}'
    store()
    assert rebuttal(prose).status == 0
    store(ours=40)
    done = rebuttal(prose)
    assert done.status == 1
    assert done.err.startswith('rebuttal.md:9: the claim "wins"')
    assert message in done.err


@pytest.mark.parametrize(
    "condition",
    [
        "gap.clearly_behind",
        "gap.clear and gap.difference < 0",
        "gap.clearly_ahead or gap.clearly_behind",
    ],
)
def test_a_claim_may_say_that_the_other_is_ahead(rebuttal, condition):
    store(ours=40)
    assert rebuttal(f'{{% claim "loses" {condition} %}}So.{{% endclaim %}}').status == 0


@pytest.mark.parametrize(
    ("prose", "is_doubted"),
    [
        ("{% if gap.clear %}We lead by {{ gap.difference | score }}.{% endif %}", True),
        ("{% if false %}No.{% elif not gap['clear'] %}Alike.{% else %}We lead.{% endif %}", True),
        ("{% if gap.clearly_ahead %}We lead.{% endif %}", False),
        ("{% if gap.clear %}{% if gap.difference > 0 %}We lead.{% endif %}{% endif %}", False),
    ],
)
def test_a_condition_that_ignores_who_is_ahead_gets_a_warning(rebuttal, prose, is_doubted):
    store()
    assert "mislead" not in rebuttal(prose).err
    store(ours=55)
    done = rebuttal(prose)
    assert done.status == 0
    assert ("rebuttal.md:9: this condition may mislead" in done.err) == is_doubted


def test_a_gap_that_was_never_judged_is_not_within_chance(rebuttal):
    path = (STORED / "scores" / "590c697-one-sentence.json").as_posix()
    done = rebuttal('{% claim "alike" not gap.clear %}Alike.{% endclaim %}', path=path)
    assert done.status == 1
    assert "was never judged" in done.err


def test_a_build_does_not_replace_the_results_that_it_reads(rebuttal):
    path = store("out")
    before = files_in("out")
    done = rebuttal("Text.", path=path)
    assert done.status == 2
    assert "would replace the results that it reads" in done.err
    assert files_in("out") == before
    assert rebuttal("Text.", "--out", "site", path=path).status == 0


def test_a_benchmark_has_means_and_each_sets_own_gaps():
    sets = {
        "news": evaluation(),
        "web": evaluate(GOLD, {"ours": missing(40), "bert": missing(20)}, compare="ours"),
    }
    write_report(Benchmark(sets), "both", formats="json")
    results = load("both/results.json")
    assert results.scores["ours"]["entity"] == pytest.approx((116 / 118 + 0.5) / 2)
    assert results.scores["crf"]["entity"] is None
    assert results.sets["web"].scores == sets["web"].scores
    assert results.sets["news"].gap("ours", "bert", "entity").clearly_ahead
    assert results.sets["web"].gap("ours", "bert", "entity").difference == pytest.approx(-0.3)
    with pytest.raises(InputError, match="means are not tested"):
        results.gap("ours", "bert", "entity")
    with pytest.raises(InputError, match="set 'web': there is no system named 'crf'"):
        results.sets["web"].gap("ours", "crf", "entity")
    with pytest.raises(KeyError, match="Did you mean 'news'"):
        results.sets["new"]


def test_the_manuals_rebuttal_builds(olcut):
    store("out")
    manual = (ROOT / "docs" / "scoring.md").read_text(encoding="utf-8")
    prose = re.search("````markdown\n(```{python}\nimport olcut.*?)````", manual, re.DOTALL)[1]
    write("rebuttal.md", f"# Rebuttal\n\n{prose}")
    assert olcut("build", "rebuttal.md", "--out", "site", "--format", "html").status == 0
    assert "That is 0.1831 above BERT." in edition_text(page_in("site"), "en")


def test_a_path_in_handout_py_starts_from_its_folder(handout):
    store()
    done = handout(
        '{{ results.scores.bert.entity | score }} {% claim "a" '
        'results.gap("bert", "ours", "entity").clearly_behind %}is lower.{% endclaim %}',
        code='import olcut; results = olcut.load("../scores/results.json")',
        parts='values={"results": results}',
    )
    assert done.status == 0, done.err
    assert "0.8000 is lower." in edition_text(page_in(), "en")
    assert results_in()["values"]["results"]["scores"]["bert"]["entity"] == 0.8
