"""What `--against` and `olcut diff` say of leaders, verdicts and types."""

import json
from pathlib import Path

import pytest

from tests.support import (
    conll,
    edition_text,
    files_in,
    page_in,
    pdf_text,
    results_in,
    text_of,
    unpacked,
    write,
)

FELL = "On entity F1, the earlier leader, a, fell by 0.2000, from 1.0000 to 0.8000."


def missing(people):
    return conll(" | ".join(["O O B-LOC"] * people + ["B-PER O B-LOC"] * (60 - people)))


@pytest.fixture
def rescore(olcut):
    """Scores `a` and `b` into `old`, and then other outputs against that."""

    def run(*options, against="old/results.json", formats="json", **now):
        files = [write(name, missing(n)) for name, n in {"gold": 0, "a": 0, "b": 2}.items()]
        assert olcut("score", *files, "--format", "json", "--out", "old").status == 0
        files[1:] = [write(name, missing(n)) for name, n in now.items()]
        common = "--against", against, "--format", formats, "--lang", "en,tr"
        done = olcut("score", *files, *common, *options)
        assert done.status == 0, done.err
        return files_in("out")["summary.md"].decode()

    return run


def test_a_leaders_fall_is_in_the_opening_and_the_rest_in_the_section(rescore, olcut):
    summary = rescore(a=40, b=2, formats="html,pdf")
    page = page_in()
    for text in (edition_text(page, "en"), pdf_text()):
        assert f"{FELL} Now b leads with 0.9916." in text.partition("Table 1.")[0]
    turkish = edition_text(page, "tr").partition("Tablo 1.")[0]
    assert "a sisteminin skoru 0,2000 azalarak 1,0000’den 0,8000’e düştü." in turkish
    link = page.select_one("section[lang=en] p a[href='#en--changes']")
    assert page.find(id=link["href"][1:])
    section = text_of(page.select("section[lang=en]")[-1])
    assert "Compared with old/results.json." in section
    assert "a − b within chance clearly behind" in section

    diff = olcut("diff", "old", "out").out
    assert diff.startswith(FELL)
    assert FELL in summary.partition("|")[0]
    for text in (summary, diff):
        assert "| Entity | a − b | within chance | clearly behind |" in text
        assert "| a | PER | 1.0000 | 0.5000 | −0.5000 |" in text
        assert "| a | LOC |" not in text


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ({"a": 1, "b": 2}, "from 1.0000 to 0.9958. It still leads."),
        ({"a": 0, "b": 9}, "the earlier leader, a, stays at 1.0000. It still leads."),
        ({"a": 0, "b": 0}, "Now a and b tie for first with 1.0000."),
        ({"a": 40, "b": 2}, "Other metrics whose earlier leader fell: token accuracy (a, −0.2222)"),
        ({"a": 60, "b": 2}, "| Overlap | a (1.0000) | b (0.9833) | −0.0167 |"),
    ],
)
def test_what_became_of_the_leader(rescore, now, said):
    assert said in rescore(**now)


def test_a_verdict_on_the_baseline_can_flip(rescore, olcut):
    assert "− Baseline" not in rescore(a=1, b=2)
    olcut("score", "gold", write("a", conll(" | ".join(["O O O"] * 60))), "--format", "json")
    row = "| Entity | a − Baseline | clearly ahead | does not beat it |"
    assert row in olcut("diff", "old", "out").out


def test_a_renamed_leader_gives_both_leaders_and_a_hint(rescore, olcut):
    for text in (rescore(a2=1, b=2), olcut("diff", "old", "out").out):
        assert "a led with 1.0000, and is not among the new results. Now a2 leads with" in text
        assert "The best score fell by 0.0042" in text
        assert "| Entity | a (1.0000) | a2 (0.9958) | −0.0042 |" in text
        assert "`NAME=PATH`" in text
    assert "NAME=PATH" not in rescore(a=0, b=2, c=3)


def test_other_gold_gives_a_warning_and_no_news_of_a_fall(rescore, olcut):
    rescore(a=0, b=2)
    olcut(
        "score", write("gold", missing(9)), "a", "--against", "old/results.json", "--format", "html"
    )
    opening = edition_text(page_in(), "en").partition("Table 1.")[0]
    assert "Warning about old/results.json: the gold data is not the same" in opening
    assert "fell" not in opening


def test_the_earlier_file_is_named_without_the_machines_folders(rescore, tmp_path, monkeypatch):
    path = tmp_path / "old/results.json"
    assert "Compared with old/results.json." in rescore(a=1, against=path, formats="html")
    assert not any(tmp_path.name.encode() in data for data in unpacked("out"))
    monkeypatch.setattr("os.path.expanduser", lambda _: str(path.parent))
    assert "Compared with results.json." in rescore(a=1, against=path)


def test_students_are_not_told_the_earlier_files_name_if_anything_is_withheld(notes):
    write("answer-42.json", json.dumps({"format": 1, "values": {}}))
    options = ["--against", "answer-42.json"]
    assert notes("Text.", options=options).status == 0
    assert "Compared with answer-42.json." in edition_text(page_in(), "en")
    prose = "::: {.exercise}\nHow many?\n:::\n\n::: {.solution}\nMany.\n:::"
    assert notes(prose, front="solutions: withheld", options=options).status == 0
    assert not any(b"answer-42" in data for data in unpacked("out"))


@pytest.mark.parametrize(
    ("damage", "key"),
    [
        (lambda r: r.update(metric=[]), "metric"),
        (lambda r: r["comparisons"][0].update(systems=["a"]), "comparisons"),
        (lambda r: r["comparisons"][0].update(p_holm="low"), "comparisons"),
        (lambda r: r["comparisons"].append(None), "comparisons"),
        (lambda r: r["systems"]["a"]["entity"].update(types=[1]), "systems"),
        (lambda r: r["systems"]["a"]["entity"]["types"]["PER"].update(f1="high"), "systems"),
        (lambda r: r["systems"]["a"]["token"].update(over_baseline={}), "systems"),
    ],
)
def test_damage_to_what_is_compared_is_refused(rescore, olcut, damage, key):
    rescore(a=1, b=2)
    results = results_in("old")
    damage(results)
    done = olcut("diff", write("bad", json.dumps(results)), "out")
    assert done.status == 2
    assert f'damaged at "{key}"' in done.err


def test_an_older_report_whose_clear_followed_the_interval_has_no_verdict_flipped(rescore, olcut):
    rescore(a=0, b=2)
    results = results_in("old")
    for gap in results["comparisons"]:
        gap["clear"] = True
    assert olcut("diff", write("older", json.dumps(results)), "out").out.startswith("No change")


def test_a_file_with_only_scores_still_opens(rescore):
    write("bare", json.dumps({"format": 1, "systems": {"a": {"entity": {"score": 1}}}}))
    assert "| a | Entity | 1.0000 | 0.8000 |" in rescore(a=40, against=Path("bare"), formats="html")
