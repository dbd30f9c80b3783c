"""An author's figure: its colours, its SVG, and its numbers in the two languages."""

import colorsys
from pathlib import Path

import pytest
from matplotlib.colors import to_rgb

from tests.support import page_in, text_of

PROSE = '{% figure "f" %}Caption.{% endfigure %}'
FUNCTION = """
import random
import numpy as np
from matplotlib.figure import Figure

draw = random.Random(1).random

def plot(language):
    # Sorted, the fruits stand in another order in each language.
    names = language.pick(tr=["armut", "elma", "kiraz"], en=["pear", "apple", "cherry"])
    samples = dict(sorted(zip(names, [[0.1], [0.2, 0.7, 0.3], [0.4, 0.5, 0.6, 0.55, 9.0]])))
    sums = {name: sum(sample) for name, sample in samples.items()}
    figure = Figure()
    axes = figure.subplots()
    BODY
    return figure
"""


@pytest.fixture
def build(handout):
    def run(body, tr=PROSE, **others):
        code = FUNCTION.replace("BODY", body)
        return handout(PROSE, tr, "figures={'f': plot}", code, **others)

    return run


def line_colours():
    paths = page_in().select("section[lang=en] .drawing path[style*='stroke-width: 7']")
    return [path["style"].partition("stroke: ")[2][:7] for path in paths]


def test_the_colours_c0_to_c9_have_matplotlibs_usual_hues(build):
    build("for n in range(10): axes.plot([n, n], color=f'C{n}', linewidth=7)", tr=None)
    colours = [colorsys.rgb_to_hsv(*to_rgb(colour)) for colour in line_colours()]
    _, grey_saturation, _ = colours.pop(7)
    # Blue, orange, green, red, purple, brown, pink, olive and cyan.
    degrees = [205, 28, 120, 360, 271, 10, 318, 60, 186]
    assert [hue * 360 for hue, _, _ in colours] == pytest.approx(degrees, abs=10)
    assert grey_saturation < 0.1


@pytest.mark.parametrize(("colour", "kind"), [("C0", "drawn"), ("C2", "drawn"), ("C3", "kept")])
def test_a_dark_page_leaves_a_figure_with_red_as_it_is(build, colour, kind):
    build(f"axes.plot([1, 2], color='{colour}')", tr=None)
    assert page_in().select_one(".drawing svg")["class"] == [kind]


@pytest.mark.parametrize(
    "body",
    [
        "axes.plot([draw(), draw()])",
        "axes.scatter([draw()], [1])",
        "axes.bar(names, [draw(), 1, 2])",
        "axes.barh(names, [draw(), 1, 2])",
        "axes.bar(names, [1, 2, 3], yerr=draw())",
        "axes.pie([draw(), 1])",
        "axes.imshow([[draw(), 1]])",
        "axes.pcolormesh([[draw(), 1]])",
        "axes.plot([1, 2, 3][: language.pick(tr=2, en=3)])",
        "axes.plot([1.7e12, 1.8e12], [1, language.pick(tr=2, en=3)])",
    ],
)
def test_other_numbers_in_each_language_stop_the_build(build, body):
    done = build(body)
    assert done.status == 1
    assert done.err.startswith('h/tr.md:3: the figure "f" has other numbers in each language.')
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "body",
    [
        "axes.plot([1, 2], label=names[0]); axes.legend(); axes.set_title(names[1])",
        "axes.bar_label(axes.bar(list(sums), sums.values()), fmt=language.score)",
        "language.pick(tr=axes.barh, en=axes.bar)(list(sums), list(sums.values()))",
        "for n, s in samples.items(): axes.scatter([n] * len(s), s)",
        "axes.boxplot(samples.values(), tick_labels=list(samples))",
        "axes.errorbar(range(3), list(sums.values()), 0.1); axes.set_xticks(range(3), list(sums))",
        "v = list(sums.values()); axes.bar(0, v, bottom=np.cumsum(v) - v)",
        "axes.pie(list(sums.values()), labels=list(sums))",
        "axes.imshow(np.diag(list(sums.values()))); axes.set_xticks(range(3), list(sums))",
        "axes.plot([0, 2000]); axes.set_yticks([2000], [language.pick(tr='2 bin', en='2,000')])",
        "axes.plot([1, np.nan, np.inf]); axes.scatter([], []); axes.vlines([], 0, 1)",
        "figure.add_subplot(projection='3d').scatter([1, 2], [3, 4], [5, 6])",
        "figure.add_subplot(projection='3d').set_title(names[0] * language.pick(tr=1, en=9))",
    ],
)
def test_translated_labels_and_sorted_categories_are_the_same_numbers(build, body):
    done = build(body)
    assert done.status == 0
    assert done.err == ""


def test_the_key_shows_the_very_figure_that_the_students_have(build):
    assert build("axes.plot([draw(), draw()])", tr=None, options=["--key", "key"]).status == 0
    assert page_in("key").select_one(".drawing") == page_in("out").select_one(".drawing")


def test_a_label_that_looks_like_svg_is_shown_as_typed(build):
    label = 'font-family: a; fill: #123456 <g id="x"> & font-size: 1px'
    build(f"axes.set_title({label!r})", tr=None)
    svg = page_in().select_one(".drawing svg")
    assert label in map(text_of, svg.select("text"))
    assert svg["class"] == ["drawn"]


def test_alt_text_is_escaped_once(handout):
    prose = '{% figure "f" %}{{ words }}{% endfigure %}'
    parts = """figures={"f": plot}, values={"words": '<b> & "c"'}"""
    handout(prose, None, parts, FUNCTION.replace("BODY", ""))
    assert page_in().select_one(".drawing svg")["aria-label"] == '<b> & "c"'


def test_two_figures_with_the_same_glyphs_share_no_id(build):
    build("axes.plot([1], 'o'); axes.set_title('$x^2$', parse_math=True)")
    ids = [element["id"] for element in page_in().select(".drawing [id]")]
    assert len(ids) == len(set(ids))
    targets = {use["href"] for use in page_in().select(".drawing use")}
    assert targets
    assert targets <= {f"#{name}" for name in ids}
