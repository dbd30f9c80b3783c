"""What the tests of cells share."""

from tests.support import page_in, text_of

PLOT = "import matplotlib.pyplot as plt\nplt.plot([0.5, 1.5], [1, 2])\nplt.xticks([0.5, 1.5])"


def outputs(folder="out"):
    """Return each output in order: a text as it reads, and a figure or a table as that word."""
    words = {"div": "figure", "img": "figure", "table": "table"}
    parts = page_in(folder).select("pre.output, .drawing, .exhibit img, table")
    return [words.get(part.name) or text_of(part) for part in parts]


def captions():
    return [text_of(caption) for caption in page_in().select(".caption")]
