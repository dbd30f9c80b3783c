"""A report as its reader meets it: the opening, the examples, its files and its many systems."""

import random
import re

import pytest
from pypdf import PdfReader

from report import Runs, evaluate, write_report
from report.language.formats import Language
from tests.support import AWKWARD_NAMES, edition_text, page_in, pdf_text, table_rows, text_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
WORDS = ["Dün", "akşam", "Ayşe", "Yılmaz", "Ankara’da", "eski", "bir", "dostuyla", "görüştü"]
RIGHT, NOTHING = "O O B-PER I-PER B-LOC O O O O", "O O O O O O O O O"
MISSED, CONFUSED = "O O O O B-LOC O O O O", "O O B-PER I-PER B-PER O O O O"
GOLD = [RIGHT.split()] * 40
LONG_NAMES = (
    "share_of_person_names_found_with_exactly_the_right_bounds",
    "Kurum adı " * 5,
    "x" * 57,
)


def changed(*parts):
    """Gold, but for its first documents: so many with these tags, then so many with those."""
    wrong = [tags.split() for count, tags in parts for _ in range(count)]
    return wrong + GOLD[len(wrong) :]


def written(folder, systems, formats="html", gold=GOLD, languages="en,tr", **options):
    options.setdefault("tokens", [WORDS] * len(gold))
    write_report(evaluate(gold, systems, **options), folder, formats=formats, languages=languages)
    return page_in(folder)


def same_tags(gold, tags):
    return sum(map(str.__eq__, gold, tags)), len(gold)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    systems = {"crf": changed((9, MISSED), (2, CONFUSED)), "silent": changed((40, NOTHING))}
    metrics = {f"{LONG_NAMES[n % 3]}{n}": same_tags for n in range(6)}
    written(folder, systems, "html,pdf,tex", metrics=metrics)
    return folder


@pytest.mark.parametrize("width", [320, 390])
def test_on_a_phone_an_example_has_whole_lines_and_a_marked_span(visit, report, width):
    quote = visit(report, width, "#en").locator("section[lang=en] blockquote").first
    text, span = quote.locator("p").first, quote.locator(".mark")
    assert text.bounding_box()["width"] > 0.75 * width
    assert span.inner_text() == "Ayşe Yılmaz"
    assert span.evaluate("e => getComputedStyle(e).backgroundColor") != "rgba(0, 0, 0, 0)"
    assert "but the system misses it" in quote.inner_text()


def test_a_miss_is_said_in_words_on_paper_too(report):
    assert "Gold marks this span as PER, but the system misses it." in pdf_text(report)
    assert "PER diyor; sistem ise bu aralığı kaçırıyor." in pdf_text(report)


def test_a_disputed_sentence_is_quoted_with_its_disputed_words_marked(report):
    caption = page_in(report).select_one("#en-example-1 .caption")
    assert text_of(caption).endswith(" ".join(WORDS))
    assert [text_of(span) for span in caption.select(".mark")] == ["Ayşe Yılmaz Ankara’da"]


@pytest.mark.parametrize(
    ("tags", "options", "said"),
    [
        ("B-PER O B-PER I-PER B-LOC O O O O", {}, "Gold marks nothing here, but the system marks"),
        ("O O B-PER B-PER B-LOC O O O O", {}, "marks “Ayşe” as PER and “Yılmaz” as PER."),
        ("O O I-PER I-PER B-LOC O O O O", {"strict": True}, "has ill-formed tags there"),
        (MISSED, {"tokens": None}, "the tokens’ numbers stand for them"),
    ],
)
def test_each_kind_of_failure_is_explained(tmp_path, tags, options, said):
    assert said in edition_text(written(tmp_path, {"a": changed((5, tags))}, **options), "en")


def test_the_words_of_an_example_stay_text(tmp_path):
    page = written(tmp_path, {"a": changed((5, MISSED))}, tokens=[list(AWKWARD_NAMES)] * 40)
    assert text_of(page.select_one("blockquote")).startswith(" ".join(AWKWARD_NAMES))


def test_both_axes_of_a_confusion_matrix_are_named_within_a_phones_screen(
    visit, evaluation, report
):
    table = visit(evaluation, 320, "#tr").locator("#tr-confusion-1 table")
    for name in ("Önerilen tür", "Altın tür"):
        right = table.get_by_text(name).evaluate(
            "e => { const r = new Range(); r.selectNodeContents(e); "
            "return r.getBoundingClientRect().right }"
        )
        assert 0 < right <= 320
    assert "Predicted type Gold type" in pdf_text(report)


def test_the_opening_says_what_each_baseline_does_and_warns_of_nothing(report):
    english, turkish = (edition_text(page_in(report), code) for code in ("en", "tr"))
    opening = english.partition("Table 1.")[0]
    assert (
        "The baseline marks nothing and scores 0.0000. Not above the baseline: silent." in opening
    )
    assert "The baseline always answers the majority class, PER, and scores 1.0000" in opening
    assert "Her belirtece en sık etiketi (O) yazan taban yordamı 0,6667 alıyor." in turkish
    assert "Warning" not in english
    assert "Uyarı" not in turkish
    assert "Baseline procedure: “Mark nothing”" in (report / "summary.md").read_text("utf-8")


def links_to_files(folder):
    links = page_in(folder).select("main section a[href]")
    return {link["href"] for link in links if not link["href"].startswith("#")}


def test_the_page_links_and_the_pdf_names_all_that_was_written(report):
    names = {path.name for path in report.glob("[!.]*")}
    assert links_to_files(report) == names - {"tables"}
    assert len(names) == 7
    assert [name for name in names if name not in pdf_text(report)] == []
    assert "results.json" in PdfReader(report / "report.pdf").attachments


def test_what_was_not_written_is_not_named(tmp_path):
    page = written(tmp_path, {"a": GOLD})
    assert links_to_files(tmp_path) == {"results.json", "summary.md"}
    assert not re.search("PDF|tables.tex", edition_text(page, "en") + edition_text(page, "tr"))


def test_own_metrics_with_long_names_fit_a_phone_and_keep_the_usual_type_on_paper(visit, report):
    page = visit(report, 390, "#en")
    for name in ("scores", "scores-2", "scores-3"):
        box = page.locator(f"#en-{name} .scroll")
        assert box.evaluate("e => e.scrollWidth - e.clientWidth") < 60
        assert box.locator("table.tight").count() == 0
    headings = [h for n in (2, 3) for h in table_rows(page_in(report), f"en-scores-{n}")[0][1:]]
    assert headings == [f"{LONG_NAMES[n % 3]}{n}" for n in range(6)]
    assert "{tab:p-values-3}" in (report / "tables.tex").read_text("utf-8")


def test_a_handout_gets_the_failures_as_a_table_and_all_the_metrics_in_one():
    systems = {"perfect": GOLD, "crf": changed((9, MISSED), (2, CONFUSED))}
    metrics = dict.fromkeys(LONG_NAMES, same_tags)
    tables = evaluate(GOLD, systems, tokens=[WORDS] * 40, metrics=metrics).tables
    assert "failures-1" not in tables
    place, text = tables["failures-2"](Language("en")).rows[0]
    assert place.note == "Document 1"
    assert text.value == "Dün akşam [Ayşe Yılmaz] Ankara’da eski bir dostuyla görüştü"
    assert text.note == "Gold: PER. Predicted: nothing, a miss."
    assert len(tables["scores"](Language("en")).header) == 1 + 4 + len(LONG_NAMES)


def crowd(folder, eager):
    """24 systems that each miss some names, and some that only win on overlap."""
    systems = {f"s{n}": changed((n + 1, MISSED)) for n in range(24)}
    everything = changed((40, "B-PER" + " I-PER" * 8))
    page = written(folder, systems | {f"eager{n}": everything for n in range(eager)}, "html,tex")
    return page, [row[0] for row in table_rows(page, "en-scores")[1:-1]]


def test_a_winner_from_the_foot_of_the_ranking_is_in_the_tables_and_figures(tmp_path):
    page, shown = crowd(tmp_path, 2)
    assert shown == [*(f"s{n}" for n in range(20)), "eager0", "eager1"]
    for name in ("averages", "lengths", "errors", "inputs", "crossings", "distances", "fates"):
        assert "eager1" in text_of(page.select_one(f"#tr-{name}")), name
    assert table_rows(page, "en-gaps")[-1][0] == "s0 − eager0"
    said = "the 20 systems with the highest entity F1, and 2 more that are first on another metric."
    assert said in text_of(page.select_one("#en-scores .caption"))
    assert said in (tmp_path / "tables.tex").read_text("utf-8")
    assert "no room for all" not in edition_text(page, "en")
    summary = (tmp_path / "summary.md").read_text("utf-8")
    assert re.search(r"\| eager1 .* \*\*1.0000\*\* \|\n\| Baseline", summary)
    assert "only in `results.json`: 4." in summary


def test_a_tie_that_is_too_large_to_show_has_one_row_and_the_caption_says_so(tmp_path):
    page, shown = crowd(tmp_path, 9)
    assert shown[20:] == ["eager0"]
    caption = text_of(page.select_one("#en-scores .caption"))
    assert "1 more that is first on another metric. There is no room for all" in caption


@pytest.fixture(scope="module")
def oddities(tmp_path_factory):
    right = "B-A B-B B-C O"
    outputs = {
        "silent": ["O O O O"],
        "tied": ["O O B-C O"],
        "lost": ["O O O B-A"],
        "swapping": ["B-B B-A B-C O"],
        "steady": ["B-A B-A B-C O"] * 3,
        "unsteady": ["B-A B-A B-C O", right, right],
        "inventing": ["B-A B-B B-C B-D"],
    }
    systems = {name: Runs(*([t.split()] * 12 for t in runs)) for name, runs in outputs.items()}
    return written(tmp_path_factory.mktemp("odd"), systems, gold=[right.split()] * 12, tokens=None)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "silent: it marks nothing, so it misses every gold span."),
        ("tr", "silent: hiçbir şey işaretlemiyor;"),
        ("en", "tied: its weakest types are A and B, each with an F1 of 0.0000."),
        ("tr", "tied: en zayıf türleri A ve B; her birinde F1 skoru 0,0000."),
        ("en", "lost: no type is weaker than another, as its F1 is 0.0000 on each of gold’s 3"),
        ("en", "Its 2 commonest confusions are equally frequent."),
        ("en", "it takes B for A: 12 spans in each run"),
        ("tr", "B yerine A diyor: 3 koşuda toplam 12 aralık"),
        ("en", "But it also marks D, which gold never does."),
    ],
)
def test_odd_failures_are_told_truly(oddities, code, said):
    assert said in edition_text(oddities, code)


def test_a_count_on_which_all_runs_agree_has_no_decimal(oddities):
    (row,) = (row for row in table_rows(oddities, "en-errors") if row[0] == "steady")
    assert row[1] == "36 ± 0"


def test_red_marks_all_the_weakest_types_unless_every_type_ties(tmp_path):
    gold = [["B-A", "B-B", "B-C"]] * 2
    systems = {"tied": [["O", "O", "B-C"]] * 2, "silent": [["O"] * 3] * 2}
    page = written(tmp_path, systems, gold=gold, tokens=None)
    assert [cell.parent.th.text for cell in page.select("#en-types-1 .wrong")] == ["A", "B"]
    assert page.select("#en-types-2 .wrong") == []


def test_the_languages_agree_on_any_runs_metrics_and_earlier_results(tmp_path, monkeypatch):
    monkeypatch.setattr("report.output.build.draw_figures", lambda *_: None)
    monkeypatch.setattr("report.render.html.screen_html", lambda *_: "")
    rng, earlier = random.Random(2), None

    def tagging():
        tags = rng.sample(["O", "O", "B-X", "I-X", "B-Y", "B-Z"], rng.randint(1, 5))
        return [rng.choices(tags, k=length) for length in (1, 6, 3)]

    for attempt in range(16):
        if attempt % 4 == 0:
            gold = tagging()
        names = rng.sample("abcdefg", rng.choice((1, 2, 3, 7)))
        systems = {name: Runs(*(tagging() for _ in range(rng.randint(1, 3)))) for name in names}
        metrics = dict.fromkeys(LONG_NAMES[: rng.randint(0, 3)], same_tags)
        found = evaluate(gold, systems, metrics=metrics, rename={"X": "X", "Y": "Y", "Z": "Z"})
        files = write_report(found, tmp_path / str(attempt), formats="html", against=earlier)
        earlier = tmp_path / str(attempt) / "results.json"
        assert earlier in files
