"""olcut's own figures fit a phone and fill the paper, and nothing in them runs into a label."""

import random
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import pdfplumber
import pytest

from report import Lesson, evaluate
from report.language.formats import Language
from report.lesson.findings import find
from report.lesson.handout import lesson_handout
from report.render.drawings import inline_drawing
from report.render.fonts import font_faces
from report.scoring.present import figures
from report.scoring.present.rankings_figure import rankings_figure
from tests.support import ROOT

# Each label that leaves its figure, or has another label or any stroke or mark on it.
CLASHES = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
    const whole = svg.viewBox.baseVal, found = [];
    const labels = [...svg.querySelectorAll("text")].map((text) => {
        const { x, width } = text.getBBox(), foot = text.y.baseVal[0].value;
        return { words: text.textContent, left: x, right: x + width, top: foot - 6.5, bottom: foot + 1 };
    });
    const marks = [...svg.querySelectorAll("path, circle")].map((mark) => [mark, mark.getBBox()]);
    for (const a of labels) {
        if (a.left < -1.5 || a.right > whole.width + 1.5 || a.top < 0 || a.bottom > whole.height)
            found.push(`${a.words} is cut`);
        for (const b of labels)
            if (a !== b && a.left < b.right + 1 && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                found.push(`${a.words} meets ${b.words}`);
        for (const [mark, box] of marks) {
            if (box.x > a.right || box.x + box.width < a.left) continue;
            if (box.y > a.bottom || box.y + box.height < a.top) continue;
            let touches = false;
            for (let x = a.left; x < a.right && !touches; x += 0.4)
                for (const y of [a.top, a.top + 3.5, a.bottom]) {
                    const point = new DOMPoint(x, y);
                    touches ||= mark.isPointInStroke(point) ||
                        (mark.getAttribute("fill") !== "none" && mark.isPointInFill(point));
                }
            if (touches) found.push(`${a.words} is struck`);
        }
    }
    return found.map((clash) => `${svg.ariaLabel}, ${whole.width} wide: ${clash}`);
})"""  # noqa: E501
SHOWN = """() => [...document.querySelectorAll(".drawing")].filter((box) => box.offsetWidth)
    .map((box) => {
        const shown = [...box.children].filter((svg) => svg.getBoundingClientRect().width);
        const text = shown[0].querySelector("text");
        return {
            drawings: shown.length,
            beyond: shown[0].getBoundingClientRect().right - box.getBoundingClientRect().right,
            share: shown[0].getBoundingClientRect().width / box.offsetWidth,
            type: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
        };
    })"""
NAMES = {
    "one": ["only"],
    "short": ["crf", "bert", "spacy"],
    "lettered": ["A", "B", "C", "D", "Ali'nin etiketleyicisi"],
    "wide letters": ["W" * 60, "M" * 60, "模型" * 20],
    "many": [f"xlm-roberta-large_finetuned_lr3e-5_run{n}" for n in range(22)],
}
OWN_METRICS = ["marked", "share of the gold tokens that the system marked at all", "m" * 50, "x"]


@cache
def board_of(names, own_metrics=0):
    """Systems of mixed quality, of which the first two are tied."""
    tags = ["O", "O", "B-PER", "B-LOC"]
    gold = [random.Random(n).choices(tags, k=8) for n in range(30)]

    def guesses(seed):
        draw = random.Random(seed)
        slips = draw.random()
        return [[draw.choice(tags) if draw.random() < slips else t for t in d] for d in gold]

    def marked(gold, predicted):
        return sum(tag != "O" for tag in predicted), len(gold)

    systems = {name: guesses(max(n, 1)) for n, name in enumerate(NAMES[names])}
    metrics = dict.fromkeys(OWN_METRICS[:own_metrics], marked)
    return evaluate(gold, systems, tokens=[list("abcdefgh")] * 30, metrics=metrics)._board


def clashes(browser, drawings):
    body = "".join(inline_drawing(drawing, name) for name, drawing in drawings.items())
    style = font_faces([], embedded=True) + "svg { text-rendering: geometricPrecision }"
    page = browser.new_page()
    page.set_content(f"<style>{style}</style>{body}")
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    found = page.evaluate(CLASHES)
    page.close()
    return found


def labels(svg):
    texts = ElementTree.fromstring(svg).iter("text")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in texts]


@pytest.mark.parametrize("document", ["lesson", "evaluation"])
@pytest.mark.parametrize("width", [320, 375, 600, 1280])
def test_each_figure_is_whole_and_legible_at_any_width(visit, request, document, width):
    shown = visit(request.getfixturevalue(document), width, "#tr").evaluate(SHOWN)
    assert len(shown) >= 3
    for figure in shown:
        assert figure["drawings"] == 1
        assert figure["beyond"] <= 0.5
        assert 10.95 <= figure["type"] <= 15
        assert figure["share"] > 0.95


def test_the_lessons_figures_span_the_paper(lesson):
    with pdfplumber.open(lesson / "report.pdf") as pdf:
        notes = (note for page in pdf.pages for note in page.search("Örtüşme taban ?1,0000"))
        assert next(notes)["x1"] == pytest.approx(pdf.pages[0].width - 71, abs=2)


@pytest.mark.parametrize(
    "settings",
    [{}, {"phrase_threshold": 0, "token_threshold": 1}, {"notes": 40, "held_out": 10}],
)
def test_nothing_runs_into_a_label_of_the_lesson(browser, settings):
    made = lesson_handout(find(Lesson(**settings))).figures
    drawings = {f"{n} {c}": made[n](Language(c)) for n in made for c in ("tr", "en")}
    assert clashes(browser, drawings) == []


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("own_metrics", [0, 1, 4])
def test_nothing_runs_into_a_label_of_a_report(browser, names, own_metrics):
    board, systems, language = board_of(names, own_metrics), NAMES[names], Language("en")
    drawings = {
        "rankings": rankings_figure(board, systems, language, marks_chance=True),
        "baselines": figures.baselines_figure(board, systems, language),
        "errors": figures.span_errors_figure(board, systems, language),
    }
    if len(systems) > 1:
        drawings["gaps"] = figures.gaps_figure(board, language, depth=4)
    assert clashes(browser, drawings) == []


def test_a_line_has_its_systems_name_at_both_ends_and_its_letter_in_each_box():
    board = board_of("many")
    drawn = labels(rankings_figure(board, NAMES["many"], Language("en")).svg)
    ends = [(int(text.rpartition("run")[2]), x, y) for text, x, y in drawn if "run" in text]
    for metric, is_left in (("token", True), ("overlap", False)):
        side = sorted((y, run) for run, x, y in ends if (x < 200) == is_left)
        assert [NAMES["many"][run] for _, run in side] == board.metrics[metric].ranked
    letters = sorted((x, y, text) for text, x, y in drawn if len(text) == 1 and text.isalpha())
    ranked = [name for result in board.metrics.values() for name in result.ranked]
    assert [NAMES["many"][ord(letter) - ord("A")] for *_, letter in letters] == ranked


def test_on_a_phone_a_list_gives_each_letters_name():
    drawn = labels(rankings_figure(board_of("short"), NAMES["short"], Language("en")).narrow_svg)
    assert [text for text, *_ in drawn[:6]] == ["C", "crf", "B", "bert", "S", "spacy"]


def test_the_thresholds_figure_gives_the_score_at_zero_and_at_the_chosen_one():
    drawing = lesson_handout(find(Lesson())).figures["thresholds"](Language("tr"))
    for svg in (drawing.svg, drawing.narrow_svg):
        words = [text for text, *_ in labels(svg)]
        assert words[words.index("Varlık") :][:3] == ["Varlık", "0,7440", "0,6779"]
        assert "seçilen eşik 0,75" in words


def test_the_lesson_is_built_without_matplotlib(tmp_path):
    words = ["-X", "importtime", ROOT / "build.py", "--out", tmp_path, "--format", "html"]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True)
    assert "report.render.canvas" in done.stderr
    assert "matplotlib" not in done.stderr
