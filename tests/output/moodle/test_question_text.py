"""A question shows the whole sheet, as text, and nothing of its solutions."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from report.output.moodle.mathjax import for_mathjax
from tests.support import cell, write

EXERCISE = "\n\n::: {#exr-a}\nFind it.\n\n::: {.solution}\n{% answer 1 %}\n:::\n:::\n"


def picture(name, colour):
    Image.new("RGB", (4, 4), colour).save(data := io.BytesIO(), "PNG")
    write(f"h/{name}", data.getvalue())
    return data.getvalue()


def test_each_gap_stands_at_its_part(question):
    asked = question(
        "::: {#exr-a}\n(a) First.\n(b) Second.\n\n    i. Inner.\n    ii. Last.\n\nAfter.\n\n"
        "::: {.solution}\n(a) {% answer 1 %} and {% answer 2 %}\n(b) So:\n\n"
        "    i. {% answer 3 %}\n    ii. {% answer 4 %}\n:::\n:::" + EXERCISE.replace("-a", "-b")
    )
    assert asked.text.words.partition("Exercise 1 ")[2].replace(" ", "") == (
        "First.1a.1:[gap]1a.2:[gap]Second.Inner.1b.i:[gap]Last.1b.ii:[gap]After."
        "Exercise\xa02Findit.2:[gap]".replace("\xa0", "")
    )


def test_text_that_moodle_would_read_stays_text(question):
    text = r"{1:SA:=x} {#1} ]]> \(x\) $$y$$ @@PLUGINFILE@@/a <b>"
    picture("a.png", "red")
    asked = question(
        f"{{{{ {text!r} }}}} {{{{ 'bell\\x07' }}}} $a^{{1:SA:=x}}$ ![{{1:NM:=2}}](a.png)"
        f"\n\n```text\n{text}\n```{EXERCISE}"
    )
    assert list(asked.gaps) == ["1"]
    assert asked.text.words.count(text) == 2
    assert r"bell\x07 \(a^{1:SA:=x}\)" in asked.text.words
    assert asked.text.source.count("\\(") == 1
    assert asked.text.source.count("@@") == 2
    assert "$$" not in asked.text.source


def test_no_tag_stands_between_braces(question):
    """Moodle's MathJax filter would print such a tag."""
    asked = question(r"A { **b** } and $\left\{ x \right.$ **c** $\frac{1}{2}$." + EXERCISE)
    text = re.sub(r"\{1:NUMERICAL:.*?\}", "", asked.text.source)
    assert re.findall(r"\{[^}]+\}", text) == ["{1}", "{2}"]


def test_a_formula_is_tex_with_its_macros_and_values(question):
    prose = r"$\E[X] < \val{65.4}$" + "\n\n$$y = 1$$ {#eq-y}" + EXERCISE
    asked = question(prose, "tr", front=r"macros: {E: '\mathbb{E}'}")
    assert r"\(\mathbb{E}[X] < {65{,}4}\) \[y = 1\] (1)" in asked.text.words


@pytest.mark.parametrize(
    "tex",
    [
        r"\SI{3}{m}",
        r"\text{a\_b}",
        r"\text{# heads}",
        r"a &= 1 \\ b &= 2",
        r"x_\max",
        r"\hat\mathbf x",
        r"x^2'",
        r"\textcolor{white}{42}",
    ],
)
def test_mathjax_gets_nothing_that_it_would_set_otherwise(tex):
    assert for_mathjax(tex, "en") == ""


def test_a_blank_is_drawn_without_what_it_holds(question):
    asked = question(r"$3 + \phantom{4242} = y$" + EXERCISE)
    drawing = asked.text.file_at(asked.text.page.img["src"])
    assert ElementTree.fromstring(drawing).tag.endswith("svg")
    assert "4242" not in asked.text.source + drawing.decode()


def test_figures_images_and_linked_files_are_in_the_file(question):
    red, _ = picture("a.png", "red"), write("h/veri ş.csv", "x,y\n")
    plot = cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.xlabel('Marks');")
    text = question(f"See ![red](a.png) and [data](<veri ş.csv>).\n\n{plot}{EXERCISE}").text
    image, figure = (text.file_at(image["src"]) for image in text.page.find_all("img"))
    assert image == red
    assert "Marks" in "".join(ElementTree.fromstring(figure).itertext())
    assert text.file_at(text.page.a["href"]) == b"x,y\n"


def test_choices_with_pictures_stay_above_their_letters(question):
    red, _ = picture("a.png", "red"), picture("b.png", "blue")
    asked = question("::: {#exr-a}\nRed?\n\n- [x] This ![](a.png)\n- [ ] This ![](b.png)\n:::")
    assert asked.gaps["1"].choices == ["(a)", "(b)"]
    assert asked.text.file_at(asked.text.page.li.img["src"]) == red


def test_tables_and_footnotes_are_kept(question):
    text = question(
        "A note.[^n]\n\n| x | y |\n|---|---|\n| 1 | 2 |\n\n[^n]: Its words." + EXERCISE
    ).text
    assert [cell.get_text() for cell in text.page.select("th, td")] == ["x", "y", "1", "2"]
    assert "Its words." in text.page.find(id=text.page.sup.a["href"][1:]).get_text()


@pytest.mark.parametrize("front", ["", "solutions: shown"])
def test_solutions_are_in_the_feedback_alone(question, front):
    blue = picture("b.png", "blue")
    asked = question(
        "Preamble.[^open]\n\n::: {#exr-a}\nWhich?\n\n- [x] This\n- [ ] That\n:::\n\n"
        "::: {.solution}\nZebra[^secret] ![](b.png)\n:::\n\n[^open]: Seen.\n[^secret]: Zebranote.",
        front=front,
    )
    assert not re.search("Zebra|☑", asked.text.source)
    assert asked.text.files == {}
    assert "Seen." in asked.text.words
    assert asked.feedback.words == (
        "Exercise 1 Which? ☑ (a) This (b) That Solution Zebra[2] Zebranote. ↑"
    )
    assert asked.feedback.page.select("section li")[0]["value"] == "2"
    assert list(asked.feedback.files.values()) == [blue]
