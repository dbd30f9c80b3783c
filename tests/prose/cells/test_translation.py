"""Where a cell's translation reaches, and what it leaves alone."""

import re
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from report.render.reworded import reworded
from tests.prose.cells.support import figure_words, in_both, said
from tests.support import cell, page_in, pdf_text, text_of, unpacked, write

LONG = {"a": "A name that is far longer than its source", "b": "Another name that is long too"}


def longer(text):
    return LONG.get(text, text)


def solution(prose):
    return f"\n::: {{.solution}}\n{prose}:::\n\n"


def test_the_cell_runs_once_and_each_language_echoes_its_own_code(notes):
    code = """import random, matplotlib.pyplot as plt
print("x", file=open("runs", "a"))
plt.title(f"«Sayı¦Number» {random.SystemRandom().random()}");"""
    assert notes(*in_both(cell(code)), formats="html,pdf").err == ""
    assert Path("h/runs").read_text() == "x\n"
    number = re.search(r"Sayı (0\.\d+)", said("tr")[1])[1]
    assert f"Number {number}" in figure_words("en")
    assert f"Number {number}" in pdf_text()
    assert 'f"Number {' in text_of(*page_in().select("section[lang=en] pre"))
    assert "Sayı" not in said("en")[1]


def test_the_same_word_has_each_cells_own_translation(notes):
    show = 'import pandas as pd\npd.DataFrame({"«Not¦%s»": [1]}).style'
    assert notes(*in_both(cell(show % "Grade") + cell(show % "Note"))).err == ""
    headings = page_in().select("section[lang=en] thead th:last-child")
    assert list(map(text_of, headings)) == ["Grade", "Note"]


def test_a_cell_with_only_a_label_takes_the_translations_of_the_others(notes):
    english, turkish = in_both(cell('print("«Toplam¦Total»", 1)'))
    bare = cell('print("Toplam", 2)', label="a")
    assert notes(english + cell("", label="a"), turkish + bare).err == ""
    assert said("en")[0] == ["Total 1", "Total 2"]


def test_a_printed_label_does_not_translate_a_files_data(notes):
    write("h/a.csv", "il\nBursa\n")
    code = 'import pandas as pd\nprint("«il¦city»")\nprint(pd.read_csv("a.csv"))'
    assert notes(*in_both(cell(code))).err == ""
    assert said("en")[0] == ["city\n      il\n0  Bursa"]


def test_the_columns_that_a_library_prints_stay_aligned(notes):
    code = 'import pandas as pd\npd.DataFrame({"«Ad¦The full name»": [1], "yas": [2]}).info()'
    assert notes(*in_both(cell(code))).err == ""
    rows = [row for row in said("en")[0][0].split("\n") if "non-null " in row.lower()]
    assert "The full name" in rows[1]
    assert len({row.lower().index("non-null") for row in rows[1:]}) == 1


def test_names_that_a_library_sets_to_the_right_stay_so(notes):
    write(
        "h/a.txt", "      f1\n  kedi  0.5\n    at  0.7\n  hepsi  1\n".replace("  hepsi", " hepsi")
    )
    code = 'names = ["«kedi¦house cat»", "«at¦horse»"]\nprint(open("a.txt").read())'
    assert notes(*in_both(cell(code))).err == ""
    assert said("en")[0][0].split("\n")[1:4] == [
        " house cat  0.5",
        "     horse  0.7",
        "     hepsi  1",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "pd.DataFrame({w: [1]})",
        "pd.DataFrame({w: [1]}).style.set_caption(w)",
        'HTML(f"<p>{w}</p>")',
        "plt.title(w);",
        "print(w)",
    ],
)
def test_a_translation_stays_text(notes, code):
    start = "import pandas as pd, matplotlib.pyplot as plt\nfrom IPython.display import HTML\n"
    word = 'w = "«söz¦<u>a</u> <script>b</script>»"\n'
    assert notes(*in_both(cell(start + word + code, echo="false"))).err == ""
    assert "<u>a</u> <script>b</script>" in said("en")[1]
    assert not page_in().select("section u, section script")


@pytest.mark.parametrize(
    "withheld",
    [
        solution(cell('print(["«başkent¦zebra»"])')),
        cell('print(["«başkent¦zebra»"])  # SOLUTION'),
    ],
)
def test_a_solutions_translation_does_not_reach_the_students(notes, withheld):
    write("h/a.txt", "başkent")
    prose = withheld + cell('w = open("a.txt").read()\nprint(w)\n[w]') + "{{ w }}"
    assert notes(*in_both(prose), options=["--key", "k"]).err == ""
    assert not any(b"zebra" in data for data in unpacked("out"))
    assert said("en", "k")[0][0] == "['zebra']"


def test_a_solution_line_that_is_printed_later_is_withheld_in_translation_too(notes):
    code = 'def f():\n    ### BEGIN SOLUTION\n    return ["«kedi¦cat»", 4242]\n    ### END SOLUTION'
    later = 'import inspect\nprint(["«kedi¦cat»"], inspect.getsource(f))'
    assert notes(*in_both(cell(code) + cell(later))).err == ""
    assert not any(b"4242" in data for data in unpacked("out"))


def test_languages_that_withhold_different_strings_stop(notes):
    code = 'print("«a¦b»")«  #| hide_line¦»\nprint("«c¦d»")«¦  #| hide_line»'
    assert "only one of the two is withheld" in notes(*in_both(cell(code))).err


def test_a_figure_is_left_as_the_code_made_it(notes):
    first = """import matplotlib.pyplot as plt
fig, ax = plt.subplots()
ax.barh(["«a¦A much longer name»", "«b¦B»"], [1, 2]); fig.tight_layout()
before = ax.get_position().bounds"""
    second = (
        'print(before == ax.get_position().bounds, ax.get_yticklabels()[0].get_text() < "b")\nfig'
    )
    english, turkish = in_both(cell(first) + cell(second))
    assert notes(english, turkish).err == ""
    assert said("en")[0] == ["True True"]
    together = page_in().select("section[lang=tr] .drawing svg")
    assert notes(options=["--lang", "tr"]).err == ""
    assert together == page_in().select("section[lang=tr] .drawing svg")


def test_a_tight_layout_makes_room_for_longer_words():
    figure = Figure(figsize=(9, 3))
    left, right = figure.subplots(1, 2)
    right.barh(["a", "b"], [1, 2])
    figure.tight_layout()
    with reworded(figure, longer):
        label = right.get_yticklabels()[0]
        assert label.get_text() == LONG["a"]
        assert label.get_window_extent().x0 > left.bbox.x1


def test_names_that_would_collide_are_slanted_for_a_while():
    figure = Figure(figsize=(3, 3))
    axes = figure.subplots()
    axes.bar(["a", "b"], [1, 2])
    with reworded(figure, longer):
        assert axes.get_xticklabels()[0].get_rotation() > 0
    assert axes.get_xticklabels()[0].get_rotation() == 0


def test_a_legend_beside_the_axes_grows_away_from_them():
    figure = Figure()
    axes = figure.subplots(gridspec_kw={"right": 0.8})
    axes.plot([1], label="a")
    legend = figure.legend(loc="center right")
    place = legend.get_window_extent().bounds
    with reworded(figure, longer):
        assert legend.get_window_extent().x0 > axes.bbox.x1
    assert legend.get_window_extent().bounds == pytest.approx(place)
