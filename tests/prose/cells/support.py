"""What the tests of cells share."""

import re

from tests.support import page_in, text_of

PLOT = "import matplotlib.pyplot as plt\nplt.plot([0.5, 1.5], [1, 2])\nplt.xticks([0.5, 1.5])"


def outputs(folder="out"):
    """Return each output in order: a text as it reads, and a figure or a table as that word."""
    words = {"div": "figure", "img": "figure", "table": "table"}
    parts = page_in(folder).select("pre.output, .drawing, .exhibit img, table")
    return [words.get(part.name) or text_of(part) for part in parts]


def captions():
    return [text_of(caption) for caption in page_in().select(".caption")]


def in_both(text):
    """Return the English and the Turkish of a text that has «Turkish¦English» where they differ."""
    return tuple(re.sub("«(.*?)¦(.*?)»", side, text, flags=re.DOTALL) for side in (r"\2", r"\1"))


def said(language, folder="out"):
    """Return a language's printed texts as they are, and then all its words, with the figures'."""
    sections = page_in(folder).select(f"section[lang={language}]")
    printed = [pre.get_text() for section in sections for pre in section.select("pre.output")]
    return printed, " ".join(" ".join(each.get_text(" ") for each in sections).split())


def figure_words(language):
    return [text_of(text) for text in page_in().select(f"section[lang={language}] .drawing text")]
