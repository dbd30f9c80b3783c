"""How an exam looks: where its pages end, its room to write, and its page in a browser."""

import re
from pathlib import Path

import pdfplumber
import pytest

from tests.render.test_paper import MILLIMETRE
from tests.support import pdf_pages, pdf_text, run_process, write

CHOICES = "- [x] One\n- [ ] Two\n- [ ] Three\n- [ ] LAST"
# How many paragraphs stand before the question. About 32 fill a page.
FILLERS = (10, 18, 24, 27, 29, 31)


def question(text, settings="points=1"):
    return f"::: {{.exercise shuffle=false {settings}}}\n{text}\n:::\n\n"


def rooms_on(page):
    """Return the height in millimetres of each frame of a room."""
    # A frame is filled between two outlines, and only it has round corners.
    frames = [shape for shape in page.curves if any(step[0] == "c" for step in shape["path"])]
    outlines = [shape for shape in frames if shape["width"] > 150 * MILLIMETRE]
    return [shape["height"] / MILLIMETRE for shape in outlines[::2]]


@pytest.mark.parametrize("settings", ["points=1 space=6cm", "space=6cm", "points=1", ""])
def test_a_question_is_on_one_page_with_its_choices_and_its_room(notes, settings):
    asked = question("FIRST\n\n" + "Line.\n\n" * 5 + CHOICES, settings)
    trials = ["\\newpage\n\n" + "Filler.\n\n" * count + asked for count in FILLERS]
    assert notes("Start.\n\n" + "".join(trials), formats="pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        pages = [page for page in pdf.pages if "FIRST" in page.extract_text()]
        assert len(pages) == len(FILLERS)
        assert {"Filler." in page.extract_text() for page in pages} == {True, False}
        for page in pages:
            assert re.search(r"(Question|Exercise) \d.*FIRST.*LAST", page.extract_text(), re.DOTALL)
            assert rooms_on(page) == ([pytest.approx(60, abs=1)] if "space" in settings else [])


@pytest.mark.parametrize("count", [26, 29, 32, 58])
def test_a_question_that_no_page_holds_starts_in_place_and_loses_nothing(notes, count):
    lines = [f"Line{number}." for number in range(count)]
    asked = question("\n\n".join([*lines, CHOICES]), "points=1 space=5cm")
    assert notes(f"Start.\n\n{asked}After.", formats="pdf").status == 0
    assert re.findall(r"Line\d+\.", pdf_text()) == lines
    assert "Line0." in pdf_pages()[0]
    with pdfplumber.open("out/report.pdf") as pdf:
        (last,) = (page for page in pdf.pages if "LAST" in page.extract_text())
        assert lines[-1] in last.extract_text()
        assert rooms_on(last) == [pytest.approx(50, abs=1)]


@pytest.mark.parametrize("centimetres", [26, 100])
def test_room_that_is_taller_than_a_page_goes_on_over_the_next(notes, centimetres):
    asked = question("FIRST", f"points=1 space={centimetres}cm")
    assert notes(f"Start.\n\n{asked}After.", formats="pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        assert "FIRST" in pdf.pages[0].extract_text()
        assert rooms_on(pdf.pages[0])
        assert "After." in pdf.pages[-1].extract_text()
        pieces = [height for page in pdf.pages for height in rooms_on(page)]
    # Each piece that is cut reaches the foot of its page.
    assert 10 * centimetres <= sum(pieces) < 10 * (centimetres + len(pieces))


def test_an_exam_that_is_built_once_for_a_class_has_each_students_code(olcut):
    write("c/course.yml", "title: Course\nhandouts: [quiz.md]\n")
    write("c/quiz.md", "---\ntitle: Quiz\nlang: en\n---\n" + question("Why?"))
    assert olcut("build", "c", "--variants", 2, "--format", "pdf").status == 0
    lines = re.findall(r"Variant \d · code [A-Z]{6}", pdf_text("out/2/quiz"))
    assert [line[:9] for line in lines] == ["Variant 2"] * 2
    assert "Variant 0" not in pdf_text("out/2/quiz")


@pytest.fixture(scope="module")
def key_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    front = "title: Midterm\ninstitute: The Institute\ndate: 2026-11-16"
    write(folder / "e/en.md", f"---\n{front}\n---\n" + question(f"Which?\n\n{CHOICES}", "points=2"))
    done = run_process("build", "e", "--key", "key", "--format", "html", cwd=folder)
    assert done.status == 0, done.err
    return Path(folder, "key/index.html").as_uri()


@pytest.mark.parametrize("width", [320, 1200])
def test_on_the_screen_points_stand_right_and_the_tick_moves_no_letter(browser, key_page, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(key_page)

    def box(selector):
        return page.locator(selector).first.bounding_box()

    assert box(".institute")["y"] < box("h1")["y"] < box(".total-points")["y"]
    points, title = box(".points"), box(".scored")
    assert points["x"] + points["width"] == pytest.approx(title["x"] + title["width"], abs=1)
    right, wrong = box(".right .letter"), box(".choice:not(.right) .letter")
    assert right["x"] == pytest.approx(wrong["x"], abs=2)
    assert title["x"] <= box(".tick")["x"] < right["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()


def test_a_choice_s_letter_stands_beside_its_block_of_code(notes):
    choices = "- [x] ```\n  FIRST\n  ```\n- [ ]\n  ```\n  SECOND\n  ```"
    assert notes(question(f"Which?\n\n{choices}"), formats="pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        words = {word["text"]: word for word in pdf.pages[0].extract_words()}
    for letter, code in ((words["(a)"], words["FIRST"]), (words["(b)"], words["SECOND"])):
        assert letter["x1"] < code["x0"]
        assert code["top"] < letter["bottom"]
