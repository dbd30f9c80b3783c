"""`--percent`."""

import re
from decimal import Decimal

import pytest

from report import Runs, evaluate, write_report
from report.language.formats import Language
from tests.support import conll, edition_text, files_in, page_in, table_rows, write

GOLD = [["B-X", "I-X", "O", "B-Y"]] * 40
SHARE = re.compile(r"\b[01][.,][0-9]{4}\b")


def missing(count):
    return [["O", "O", "O", "B-Y"]] * count + GOLD[count:]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """The same report as shares and as percentages, each against earlier results."""
    folder = tmp_path_factory.mktemp("percent")
    write_report(evaluate(GOLD, {"a": missing(1), "b": missing(9)}), folder, formats=["json"])
    evaluation = evaluate(GOLD, {"a": Runs(missing(2), missing(5)), "b": missing(8)})
    for name, percent in (("shares", False), ("percent", True)):
        old = folder / "results.json"
        write_report(evaluation, folder / name, formats=["html"], against=old, percent=percent)
    return folder / "shares", folder / "percent"


def as_percentages(text):
    def moved(share):
        digits = f"{Decimal(share[0].replace(',', '.')).scaleb(2):f}"
        return digits.replace(".", share[0][1])

    return SHARE.sub(moved, text)


@pytest.mark.parametrize(
    ("value", "shown"), [(0.4186, "41.86"), (1, "100.00"), (0, "0.00"), (0.00005, "0.01")]
)
def test_a_percentage_has_the_digits_of_its_share(value, shown):
    assert Language("en", in_percent=True).score(value) == shown
    assert as_percentages(Language("en").score(value)) == shown


def test_results_json_does_not_change(reports):
    shares, percent = map(files_in, reports)
    assert shares["results.json"] == percent["results.json"]


@pytest.mark.parametrize("code", ["en", "tr"])
def test_scores_and_gaps_move_their_point_and_counts_and_p_values_do_not(reports, code):
    shares, percent = map(page_in, reports)
    for name in ("scores", "gaps", "baselines", "averages", "types-1", "lengths"):
        rows = table_rows(shares, f"{code}-{name}")
        moved = [list(map(as_percentages, row)) for row in rows]
        assert table_rows(percent, f"{code}-{name}") == moved != rows
    for name in ("p-values", "errors", "confusion-1"):
        assert table_rows(percent, f"{code}-{name}") == table_rows(shares, f"{code}-{name}")


def test_sentences_figures_and_the_summary_agree_with_the_tables(reports):
    page = page_in(reports[1])
    assert "Scores are percentages" in edition_text(page, "en")
    # From 158/159 to the mean of 156/158 and 150/155.
    assert "fell by 1.62, from 99.37 to 97.75" in edition_text(page, "en")
    assert "99,37’den 97,75’e düştü" in edition_text(page, "tr")
    for table in page.select("#en-p-values, #tr-p-values"):
        table.decompose()
    assert not [text for part in page.select("section[lang]") for text in part(string=SHARE)]
    summary = files_in(reports[1])["summary.md"].decode()
    assert "Skorlar yüzde" in summary
    assert not SHARE.search(summary)


def test_the_terminal_shows_percentages(olcut):
    files = write("gold", conll("B-X O | B-X")), write("a", conll("B-X O | O"))
    run = olcut("score", *files, "--percent", "--format", "json")
    assert run.out.splitlines()[1].split() == ["a", "66.67", "66.67", "50.00", "50.00"]
