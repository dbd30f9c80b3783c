"""The report claims no more than its statistics show, and its captions fit its tables."""

import pytest

from report import Runs, evaluate, write_report
from tests.support import edition_text, files_in, page_in, results_in, table_rows, text_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
GOLD = [["B-X", "I-X", "O", "O"]] * 60


def changed(tags, count):
    return [tags.split()] * count + GOLD[count:]


def report(**systems):
    evaluation = evaluate(GOLD, systems, tokens=[list("abcd")] * len(GOLD))
    write_report(evaluation, formats="html,tex", languages="en,tr")
    return edition_text(page_in(), "en")


def caption(table):
    return text_of(page_in().select_one(f"#en-{table}").select_one(".caption"))


@pytest.mark.parametrize(("shortened", "disagree"), [(2, False), (10, True)])
def test_the_metrics_disagree_only_if_each_system_is_clearly_behind_somewhere(shortened, disagree):
    # `short` trails on overlap alone, and `eager` clearly on the other metrics.
    text = report(short=changed("B-X O O O", shortened), eager=changed("B-X I-X B-Y B-Y", 50))
    assert ("The metrics disagree" in text) == disagree
    assert ("no metric puts short clearly behind" in text) != disagree


def test_clear_in_the_results_is_the_pages_verdict():
    report(a=GOLD, b=changed("O O O O", 5), c=changed("O O O O", 30))
    pairs = [pair for pair in results_in()["comparisons"] if pair["metric"] == "entity"]
    assert pairs[0]["interval"][0] > 0
    assert [pair["clear"] for pair in pairs] == [False, True, True]
    assert ["≈" in row[2] for row in table_rows(page_in(), "en-gaps")[1:]] == [True, False, False]


def test_clear_in_the_lessons_results_is_its_pages_verdict(lesson):
    marked = sum("≈" in cell for row in table_rows(page_in(lesson), "en-gaps") for cell in row)
    pairs = results_in(lesson)["comparisons"]
    assert sum(not pair["clear"] for pair in pairs) == marked
    for pair in pairs:
        assert pair["clear"] == (pair["interval"][0] > 0)


def test_two_runs_give_no_impossible_value_and_are_called_too_few():
    text = report(a=Runs(changed("O O O O", 5), changed("O O O O", 25)))
    results = results_in()
    for metric, baseline in results["baselines"].items():
        low, high = results["systems"]["a"][metric]["over_baseline"]["interval"]
        assert -baseline <= low < high <= 1 - baseline
    assert "two runs are too few" in text
    assert "Above the baseline in every run, but with too few runs for a clear margin: a." in text
    assert "only within chance" not in text
    assert "two runs are too few" in files_in("out")["summary.md"].decode()


def test_two_runs_are_no_more_clearly_ahead_of_a_system_that_marks_nothing_than_of_the_baseline():
    runs = Runs(changed("O O O O", 2), changed("O O O O", 26))
    results = evaluate(GOLD, {"a": runs, "nothing": changed("O O O O", 60)}).to_dict()
    (gap,) = (pair for pair in results["comparisons"] if pair["metric"] == "entity")
    margin = results["systems"]["a"]["entity"]["over_baseline"]
    assert gap["interval"] == margin["interval"]
    assert gap["interval"][0] == 0
    assert not gap["clear"]
    assert not margin["clear"]


def test_more_runs_or_runs_that_are_alike_are_not_called_too_few():
    runs = [changed("O O O O", count) for count in (5, 6, 7)]
    assert "too few" not in report(a=Runs(*runs), b=Runs(GOLD, GOLD))


def test_a_type_that_gold_lacks_is_counted_beside_the_macro_figures():
    invents = changed("B-X I-X B-Z O", 1)
    report(plain=GOLD, invents=invents, sometimes=Runs(GOLD, invents))
    rows = table_rows(page_in(), "en-averages")
    assert [row[-1] for row in rows] == ["Types Macro", "1", "1–2", "2"]
    assert "Gold has 1 type. A type that gold lacks" in caption("averages")
    assert "Gold has" not in caption("types-1")
    assert "Gold has" in caption("types-3")
    assert "A type that gold lacks" in files_in("out")["tables.tex"].decode()
    assert "gold lacks" not in report(plain=GOLD)
    assert len(table_rows(page_in(), "en-averages")[0]) == 7


@pytest.mark.parametrize("runs", [(1, 1), (1, 3), (3, 3)])
def test_captions_explain_the_cells_that_their_tables_have(runs):
    systems = {
        f"s{n}": Runs(*(changed("B-X O O O", 9 * n + run + 1) for run in range(count)))
        for n, count in enumerate(runs)
    }
    report(**systems)
    numbered = [f"{table}-{n}" for table in ("types", "confusion") for n in (1, 2)]
    for table in ("scores", "gaps", "baselines", "averages", "lengths", "errors", *numbered):
        cells = " ".join(cell for row in table_rows(page_in(), f"en-{table}") for cell in row)
        assert ("±" in caption(table)) == ("±" in cells), table
        assert ("right / predicted" in caption(table)) == ("/" in cells), table
    for table in files_in("out")["tables.tex"].decode().split(r"\begin{tabular}")[1:]:
        cells, _, words = table.partition(r"\caption")
        assert ("mean over the runs" in words) == ("pm" in cells)
