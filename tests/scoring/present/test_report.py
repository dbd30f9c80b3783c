"""`olcut score`: the report's wording, its caps, and users' names in it."""

import random

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.support import (
    AWKWARD_NAMES,
    conll,
    edition_text,
    files_in,
    jsonl,
    page_in,
    pdf_text,
    results_in,
    table_rows,
    text_of,
    write,
)

GOLD = " | ".join(["B-PER I-PER O O B-LOC O"] * 40)


@pytest.fixture
def report(olcut):
    """The English text of the report on gold and systems, each given as its tags."""

    def build(gold, *options, **systems):
        files = [write(name, conll(tags)) for name, tags in {"gold": gold, **systems}.items()]
        done = olcut("score", *files, "--format", "html", *options)
        assert done.status == 0, done.err
        return edition_text(page_in(), "en")

    return build


def test_the_report_leads_with_winners_chance_and_baselines(report):
    text = report(
        GOLD,
        short=GOLD.replace("I-PER", "O"),
        twin=GOLD.replace("I-PER", "O").replace("B-LOC", "O", 1),
        eager=GOLD.replace("O O B-LOC O", "B-LOC B-PER B-LOC B-PER"),
    )
    opening = text.partition("Table 1.")[0]
    for sentence in (
        "The metrics disagree",
        "Token accuracy: short leads with 0.8333. Within chance of the best: twin. "
        "The baseline writes the majority label, O, on every token and scores 0.5000. "
        "Not above the baseline: eager.",
        "Entity F1: eager leads with 0.5714",
        "Overlap: eager leads with 1.0000. The gap to every system behind is clear. "
        "The baseline marks everything and scores 1.0000, so no system can beat it.",
    ):
        assert sentence in opening
    assert "12 comparisons in all" in text
    assert "learned from gold itself" in text
    assert results_in()["signature"] in text
    example = table_rows(page_in(), "en-example-1")
    assert ["I-PER", "× O", "× O", "I-PER"] in [
        sorted_like_gold(row, example[0]) for row in example
    ]


def sorted_like_gold(row, header):
    cells = dict(zip(header, row, strict=True))
    return [cells[name] for name in ("Gold", "short", "twin", "eager")]


def test_scores_by_type_and_the_confusion_matrix(report):
    report("B-PER O B-LOC | B-LOC O B-LOC", one="B-PER O B-PER | B-LOC O O")
    page = page_in()
    assert table_rows(page, "tr-types-1")[1] == ["LOC", "3", "1", "1,0000", "0,3333", "0,5000"]
    assert table_rows(page, "en-confusion-1")[2] == ["LOC", "1", "1", "1"]


@pytest.mark.parametrize(
    ("gold", "systems", "said"),
    [
        ("O O | O", {"a": "O O | O"}, "undefined on this data, because gold marks nothing"),
        ("O O | O", {"a": "B-X O | O", "b": "O O | B-Y"}, "Entity F1: every system scores 0.0000"),
        ("B-X O", {"a": "O O", "b": "B-X O"}, "a single sentence cannot be resampled"),
        ("B-X | O", {"a": "B-X | O", "b": "B-X | O"}, "give every token the same tag"),
        ("B-X | O", {"a": "I-X | O"}, "repaired as conlleval reads them: 1, the first at a:1"),
        ("X " * 300 + "| O", {"a": "O X " * 150 + "| O"}, "Part of sentence 1"),
    ],
    ids=range(6),
)
def test_the_wording_follows_odd_results(report, gold, systems, said):
    assert said in report(gold, **systems)


def test_no_result_fails_a_build(olcut, monkeypatch):
    # Drawing is most of the time, and the odd results above go through it.
    monkeypatch.setattr("report.output.build.draw_figures", lambda *_: None)
    monkeypatch.setattr("report.render.html.screen_html", lambda *_: "")
    rng = random.Random(1)
    for attempt in range(25):
        lengths = rng.choices((1, 2, 5), k=rng.choice((1, 2, 6)))
        files = []
        for name in range(rng.choice((2, 3, 8))):
            tags = rng.sample(["O", "O", "B-X", "I-X", "B-Y"], rng.randint(1, 4))
            documents = (" ".join(rng.choices(tags, k=length)) for length in lengths)
            files.append(write(f"s{name}", conll(" | ".join(documents))))
        two_types = "--rename", "X=X", "--rename", "Y=Y"  # though a system may have only one
        done = olcut("score", *files, *two_types, "--format", "html", "--out", f"out{attempt}")
        assert done.status == 0, done.err


def test_long_tables_are_capped_in_the_report_and_whole_in_the_results(report):
    tags = [f"B-T{n}" for n in range(25)]
    systems = {f"s{n}": " | ".join(["O"] * n + tags[n:]) for n in range(22)}
    text = report(" | ".join(tags), "--lang", "en", **systems)
    assert "Shown are the 20 systems with the highest entity F1. All 22 systems are in" in text
    assert "20 commonest of 25 types" in text
    assert len(table_rows(page_in(), "en-averages")) == 21
    systems = results_in()["systems"]
    assert len(systems) == 22
    assert len(systems["s21"]["entity"]["types"]) == 25


def test_users_names_stay_text_everywhere(olcut, caplog):
    names = AWKWARD_NAMES[:6]
    types = [f"B-{name}" for name in names]
    gold = write("gold", jsonl(*[{"tokens": names, "tags": types}] * 2))
    systems = [
        f"{name}={write(f's{n}', jsonl(*[{'tags': ['O'] * n + types[n:]}] * 2))}"
        for n, name in enumerate(names)
    ]
    assert olcut("score", gold, *systems, "--lang", "en").err == ""
    page, paper = page_in(), pdf_text()
    markdown = MarkdownIt("commonmark").enable("table")
    summary = BeautifulSoup(markdown.render(files_in("out")["summary.md"].decode()), "html.parser")
    for name in names:
        for table in ("scores", "types-1", "example-1"):
            assert name in [row[0] for row in table_rows(page, f"en-{table}")]
        assert name in text_of(*page.select("#en-crossings svg text"))
        assert name in [cell.get_text() for cell in summary.select("td")]
        assert name in text_of(summary.li)
        assert name in paper
    assert len(page.select("script")) == 2  # the page's own
    assert page.select("main script") == summary.select("script, em") == caplog.messages == []


def test_characters_that_the_fonts_lack_give_one_warning(olcut, caplog):
    files = write("gold", "東京\tB-地\nمصر\tO\n\nb\tO\n"), write("系", "O\nO\n\nO\n")
    done = olcut("score", *files)
    assert done.status == 0
    assert done.err.count("\n") == done.err.count("warning: the bundled fonts lack") == 1
    assert "東京" in edition_text(page_in(), "tr")
    assert all(".notdef glyph" in message for message in caplog.messages)
    caplog.clear()


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["run1/pred.txt", "run2/pred.txt", "x.txt"], ["run1/pred", "run2/pred", "x"]),
        (["pred.txt", "pred.conll"], ["pred.txt", "pred.conll"]),
        (["Büyük model=run1/pred.txt", "lr=0.1/pred.txt"], ["Büyük model", "pred"]),
    ],
)
def test_systems_names(olcut, given, names):
    for path in given:
        write(path.removeprefix("Büyük model="), conll("B-X O"))
    assert olcut("score", write("gold", conll("B-X O")), *given, "--format", "json").status == 0
    assert list(results_in()["systems"]) == names


def test_merged_files_must_hold_the_same_gold(olcut):
    write("a", "w NN B-X B-X\nv NN O O\n"), write("b", "w B-X O\nv O O\n")
    write("c", "w B-X O\nv B-X O\n")
    done = olcut("score", "--merged", "a", "b", "--format", "json")
    assert [line.split() for line in done.out.split("\n")[1:4]] == [
        ["a", "1.0000*", "1.0000*", "1.0000*", "1.0000*"],
        ["b", "0.5000", "0.0000", "0.0000", "0.0000"],
        ["Baseline", "0.5000", "0.0000", "1.0000", "1.0000"],
    ]
    assert (
        "c:2: the token or its gold tag differs from a:2"
        in olcut("score", "--merged", "a", "c").err
    )


def wrong_in(*documents):
    return " | ".join("O" if n in documents else "B-X" for n in range(60))


def summary():
    return files_in("out")["summary.md"].decode()


@pytest.mark.parametrize("order", ["abc", "bac", "cba"])
def test_a_gap_behind_tied_leaders_is_clear_only_if_it_is_clear_of_each(report, order):
    # `c` makes all of `a`'s mistakes and ten more; `b` makes as many as `a`, elsewhere.
    systems = {"a": wrong_in(*range(20)), "b": wrong_in(*range(40, 60)), "c": wrong_in(*range(30))}
    text = report(wrong_in(), "--lang", "en", **{name: systems[name] for name in order})
    assert text.count("Within chance of the best: c.") == 4
    assert summary().count("Within chance of the best: c.") == 4


def test_words_marks_and_figure_follow_the_adjusted_verdict(report):
    systems = {"a": wrong_in(), "b": wrong_in(*range(6)), "c": wrong_in(*range(6, 12))}
    text = report(wrong_in(), "--lang", "en", **systems)
    first = results_in()["comparisons"][0]
    assert first["clear"] is False
    assert first["p"] == 1 / 32
    assert first["p_holm"] == 3 / 32
    assert "Within chance of the best: b and c." in text
    assert "Within chance of the best: b, c." in summary()
    assert table_rows(page_in(), "en-gaps")[1][1].startswith("≈ +0.1000")
    assert table_rows(page_in(), "en-p-values")[1][1] == "0.0938 0.0312"
    assert text_of(*page_in().select("#en-crossings .for-paper text")).count("≈") == 4


def test_one_document_gives_no_verdict(report):
    text = report("B-X O", "--lang", "en", a="B-X O", b="O O") + summary()
    assert [word for word in ("ithin chance", "≈", "is clear") if word in text] == []


def test_names_that_would_look_the_same_are_told_apart(olcut):
    long = "x" * 70
    names = [f"{long}1{long}", f"{long}2{long}", f"{long}2{long}y", "Baseline", "Taban", "Gold"]
    gold = write("gold", conll("B-X | O"))
    write("pred", conll("O | O"))
    done = olcut(
        "score", gold, *(f"{n}=pred" for n in names[1:]), f"{names[0]}=gold", "--format", "html"
    )
    assert len({line.split("  ")[0] for line in done.out.splitlines()[1:8]}) == 7
    page = page_in()
    for code in ("tr", "en"):
        for table in ("scores", "gaps", "errors", "averages", "inputs"):
            headings = [row[0] for row in table_rows(page, f"{code}-{table}")]
            assert len(set(headings)) == len(headings)
        # A long name has two lines.
        lines = [text_of(t) for t in page.select(f"#{code}-fates .for-paper text")]
        long_lines = [line for line in lines if "xx" in line]
        assert len({"".join(long_lines[n : n + 2]) for n in range(0, len(long_lines), 2)}) == 3


def test_each_system_has_its_weakest_type_and_commonest_confusion_with_an_example(report):
    gold = "B-PER O B-LOC | B-LOC O B-LOC | B-ORG I-ORG O"
    text = report(gold, one="B-PER O B-PER | B-LOC O B-PER | B-ORG O O", two=gold)
    assert "two: its F1 is perfect on each of gold’s types." in text
    assert "its weakest type is ORG, with an F1 of 0.0000" in text
    assert "it takes LOC for PER: 2 spans" in text
    page = page_in()
    assert [text_of(quote) for quote in page.select("section[lang=en] blockquote")] == [
        "w8 w9 w10 Sentence 3. Gold marks this span as ORG, but the system marks “w8” as ORG.",
        "w0 w1 w2 Sentence 1. Gold marks this span as LOC, but the system marks it as PER.",
    ]
    marked = page.select("#en-types-2 .wrong, #en-confusion-2 .wrong")
    assert [(cell.parent.th.text, text_of(cell)) for cell in marked] == [
        ("ORG", "0.0000"),
        ("LOC", "2"),
    ]


def test_the_leading_metric_and_the_title(report):
    gold, title = "B-X I-X I-X O O O | B-X", "<b>Türk_çe</b> *{{ 1 }}* {#x}"
    systems = {"spans": "B-X I-X I-X B-X I-X I-X | B-X", "tokens": "B-X I-X O O O O | B-X"}
    text = report(gold, "--lang", "en", "--metric", "token", "--title", title, **systems)
    assert [row[0] for row in table_rows(page_in(), "en-scores")[1:3]] == ["tokens", "spans"]
    assert text.index("Token accuracy:") < text.index("Entity F1:")
    assert text_of(page_in().h1) == text_of(page_in().title) == title
    assert summary().startswith(r"# \<b\>Türk_çe")
    text = report(gold, **systems)
    assert table_rows(page_in(), "en-scores")[1][0] == "spans"
    assert text.index("Entity F1:") < text.index("Token accuracy:")


def test_an_undefined_metric_cannot_lead(refusal):
    assert "--metric overlap is undefined" in refusal("a O", "a O", "--metric", "overlap")
