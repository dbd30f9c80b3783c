"""A plot's bitmaps reach the paper, and a crowd of marks becomes one while its words stay text."""

from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from matplotlib.figure import Figure

from report.language.formats import Language
from report.output.drawing import run_figure
from tests.support import cell, page_in, pdf_text

SETUP = """import matplotlib.pyplot as plt, numpy as np
figure, axes = plt.subplots(figsize=(3, 2))
z = np.array([[0.0, 1], [1, 0]])
red = dict(cmap="bwr", vmin=0, vmax=1)
"""
X, Y = np.random.default_rng(0).random((2, 5000))
GRID = X.reshape(50, 100)


def drawing_of(plot, **options):
    def make(_):
        figure = Figure()
        axes = figure.add_subplot(**options)
        axes.set_title("Words")
        plot(axes)
        return figure

    return run_figure(make, Language("en"), "salt")


def kinds_in(drawing):
    return [element.tag for element in ElementTree.fromstring(drawing.svg).iter()]


def red_share():
    picture = np.asarray(pypdfium2.PdfDocument("out/report.pdf")[0].render().to_pil(), dtype=int)
    return (picture[..., 0] - picture[..., 2] > 150).mean()


@pytest.mark.parametrize(
    "code",
    [
        "axes.imshow(z, interpolation='none', **red)",
        "figure.colorbar(axes.matshow(z, interpolation='none', **red))",
        "z[0, 0] = np.nan; axes.imshow(z, interpolation='none', **red)",
        "axes.imshow([[[1, 0, 0, 0.9], [0, 0, 1, 0.5]]], interpolation='none')",
        "axes.pcolormesh(np.ones((3, 3)), shading='gouraud', **red)",
        "circle = plt.Circle((0.5, 0.5), 1, transform=axes.transData)\n"
        "axes.imshow(z, interpolation='none', **red).set_clip_path(circle)",
        "axes.bar([1], [1], hatch='//', facecolor='red')",
    ],
)
def test_a_picture_in_a_plot_is_drawn_on_paper(notes, code):
    assert notes(cell(f"{SETUP}{code};", echo="false", fig_alt="A"), formats="pdf") == (0, "", "")
    assert red_share() > 0.005
    assert "web page" not in pdf_text()


def test_such_a_plot_is_drawn_from_an_authors_svg_file_too(notes, tmp_path):
    figure = Figure(figsize=(3, 2))
    figure.subplots().imshow([[0, 1]], cmap="bwr", interpolation="none")
    (tmp_path / "h").mkdir()
    figure.savefig(tmp_path / "h/a.svg")
    assert notes("![A](a.svg)", formats="pdf") == (0, "", "")
    assert red_share() > 0.005


@pytest.mark.parametrize(
    "plot",
    [
        lambda axes: axes.scatter(X, Y),
        lambda axes: axes.plot(X, Y, "."),
        lambda axes: axes.plot(np.tile(X, 10)),
        lambda axes: axes.plot(X.reshape(2, -1)),
        lambda axes: [axes.scatter(x, x) for x in GRID],
        lambda axes: axes.pcolormesh(GRID),
        lambda axes: axes.hexbin(X, Y),
        lambda axes: axes.quiver(GRID, GRID),
        lambda axes: axes.bar(range(2100), X[:2100]),
        lambda axes: axes.vlines(X, 0, Y),
        lambda axes: axes.inset_axes((0, 0, 0.5, 0.5)).scatter(X, Y),
    ],
)
def test_a_crowd_of_marks_is_one_bitmap_among_vectors(plot):
    drawing = drawing_of(plot)
    assert kinds_in(drawing).count("image") == 1
    assert len(kinds_in(drawing)) < 400
    assert ">Words</text>" in drawing.svg


def test_a_fine_surface_is_a_crowd_too():
    drawing = drawing_of(lambda a: a.plot_surface(*np.indices(GRID.shape), GRID), projection="3d")
    assert kinds_in(drawing).count("image") == 1
    assert len(kinds_in(drawing)) < 400


def test_a_few_hundred_points_and_a_line_through_a_crowd_stay_vectors():
    assert "image" not in kinds_in(drawing_of(lambda axes: axes.scatter(X[:900], Y[:900])))
    fitted = drawing_of(lambda axes: (axes.scatter(X, Y), axes.plot([0, 1], linewidth=7)))
    assert "stroke-width: 7" in fitted.svg


@pytest.mark.parametrize(
    ("style", "is_kept"), [({}, False), ({"color": "red"}, True), ({"c": X}, True)]
)
def test_a_dark_page_treats_a_crowds_colours_as_it_would_a_few_points(style, is_kept):
    assert drawing_of(lambda axes: axes.scatter(X, Y, **style)).keeps_colours == is_kept


def test_a_cells_hundred_thousand_points_make_a_small_page_and_leave_its_figure_alone(notes):
    points = "dots = axes.scatter(*np.random.default_rng(0).normal(size=(2, 100_000)), s=2)"
    plot = cell(f"{SETUP}{points}\naxes.set_title('Words');", fig_alt="A")
    done = notes(plot + "\n" + cell("assert not dots.get_rasterized()"), formats="html,pdf")
    assert done == (0, "", "")
    assert len(str(page_in().select_one(".drawing"))) < 300_000


def test_a_plot_that_all_but_fits_a_phone_fits_and_a_wide_one_scrolls(notes, visit, tmp_path):
    plots = (f"{SETUP}figure.set_size_inches({inches}, 2);" for inches in (4.2, 7))
    notes("\n".join(cell(plot, fig_alt="A") for plot in plots))
    boxes = visit(tmp_path / "out", 320).locator(".drawing")
    near, wide = boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")
    assert near == 0
    assert wide > 100
