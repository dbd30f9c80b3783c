"""The summary and the report's tables, as a reviewer reads them."""

import pytest

from tests.snapshot import assert_snapshot, tables_text
from tests.support import conll, files_in, page_in, table_rows, write

PERSON, PLACE = "B-PER I-PER I-PER O O O", "O B-LOC O O B-ORG O"
GOLD = " | ".join([PERSON] * 30 + [PLACE] * 10)
# `eager` leads on spans and trails on tokens, so that each pair is shown both ways round.
SYSTEMS = {
    "eager": GOLD.replace("I-PER O O O", "I-PER B-LOC I-LOC I-LOC", 24).replace("B-ORG", "O", 5),
    "short": GOLD.replace("I-PER O", "O O", 27).replace("B-ORG", "B-LOC", 3),
    "twin": GOLD.replace("I-PER O", "O O", 28).replace("B-ORG", "B-LOC", 3),
    "silent": " ".join(tag if tag == "|" else "O" for tag in GOLD.split()),
}


@pytest.fixture
def build(olcut):
    def run(*options, **changed):
        tagged = {"gold": GOLD, **SYSTEMS, **changed}
        files = [write(name, conll(tags)) for name, tags in tagged.items()]
        assert olcut("score", *files, *options).status == 0

    return run


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_summary_with_its_changes(build, language):
    build("--format", "json", "--out", "old", short=GOLD)
    build("--format", "json", "--lang", language, "--against", "old/results.json")
    assert_snapshot(f"report-summary-{language}.md", files_in("out")["summary.md"].decode())


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_tables(build, language):
    build("--format", "html", "--lang", language)
    assert_snapshot(f"report-tables-{language}.txt", tables_text(page_in(), language))


def test_a_pair_shown_against_its_ranking_has_its_interval_turned_round(build):
    build("--format", "html", "--lang", "en")
    pair, token, entity, *_ = table_rows(page_in(), "en-gaps")[1]
    assert pair == "eager − short"
    assert token.count("−") == 3
    assert token.count("+") == 0
    assert entity.count("−") == 0
    assert entity.count("+") == 3
