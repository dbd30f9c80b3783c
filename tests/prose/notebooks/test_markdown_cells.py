"""A notebook's prose, read a cell at a time."""

import pytest

from tests.prose.notebooks.support import build, code, markdown, page, png, raw, save, shown
from tests.support import write


@pytest.mark.parametrize(
    "source",
    [
        "```python\nx = 1",
        "- item\n  ```\n  code",
        "It costs $5",
        "Prices: $$",
        "a `tick",
        "text\n\n<!-- never closed",
        "<b>bold",
        "<font color='red'>red",
        "<center>\n\nmiddle",
        "<div style='display:none'>gone",
        "<details><summary>More</summary>\n\ninside",
        "<table><tr><td>cell",
        "<a href='https://example.org'>link",
    ],
)
def test_what_a_cell_leaves_open_ends_with_it(olcut, source):
    main = shown(olcut, markdown(source), markdown("Next *cell*, 6$ and a ` sign"))
    paragraph = main.select("p")[-1]
    assert str(paragraph) == "<p>Next <em>cell</em>, 6$ and a ` sign</p>"
    assert paragraph.parent.name == "section"
    assert "</" not in main.get_text()


def test_a_list_does_not_take_in_the_next_cells_code(olcut):
    main = shown(olcut, markdown("- item"), markdown("    x = 1"))
    assert main.li.get_text() == "item"
    assert main.pre.get_text() == "x = 1"


def test_a_quarto_block_may_span_cells(olcut):
    main = shown(olcut, markdown("::: {.callout-tip}\nFirst"), code("inside"), markdown(":::"))
    assert main.select_one(".tip pre").get_text() == "inside"


def test_code_in_a_markdown_cell_never_runs(olcut):
    main = shown(olcut, markdown("```{python}\n1 / 0\n```"), options=["--execute"])
    assert main.pre.get_text() == "1 / 0"
    done = build(olcut, markdown("```{python}\n#| echo: false\nsecret\n```"))
    assert "its options hide nothing" in done.err


def test_colabs_loose_spacing_is_read(olcut):
    source = (
        "##Tight\n\n** Note: ** a **k = 5 **value\n\n2 ** 3 ** 4, **kwargs and **kwargs\n\n#1 #tag"
    )
    main = shown(olcut, markdown(source))
    assert "Tight" in main.h2.get_text()
    assert [bold.get_text() for bold in main.select("p strong")] == ["Note:", "k = 5"]
    assert "2 ** 3 ** 4, **kwargs and **kwargs" in main.get_text()
    assert "#1 #tag" in main.get_text()


def test_each_cell_has_its_own_attachments(olcut):
    red, blue, pasted = png("red"), png("blue"), png("green", side=60)
    main = shown(
        olcut,
        markdown(
            "![a](attachment:my%20image.png)", attachments={"my image.png": {"image/png": red}}
        ),
        markdown(
            '<img src="attachment:my image.png">', attachments={"my image.png": {"image/png": blue}}
        ),
        markdown(f"![b](data:image/png;base64,{pasted})\n\n![c](data:image/png;base64,{red})"),
    )
    assert [image["src"].partition(",")[2] for image in main.select("img")] == [
        red,
        blue,
        pasted,
        red,
    ]
    done = build(olcut, markdown("text\n![a](attachment:lost.png)"))
    assert "cell 2, line 2: the cell has no attachment lost.png" in done.err


@pytest.mark.parametrize("kind", [raw, markdown])
def test_front_matter_stands_in_a_first_cell(olcut, kind):
    save(
        "n.ipynb",
        kind("---\ntitle: Ortalama\nlang: tr\nexecute:\n  echo: false\n---"),
        code("secret"),
    )
    assert olcut("build", "n.ipynb", "--format", "html").status == 0
    assert page().get_text().split() == ["Ortalama"]


def test_rules_around_text_are_no_front_matter(olcut):
    main = shown(olcut, markdown("---\nNote: read this\n\n---"), markdown("---\nlast: word"))
    assert "Note: read this" in main.get_text()
    assert "last: word" in main.get_text()


def test_a_raw_cell_is_prose_unless_it_is_for_another_format(olcut):
    cells = (
        raw("*plain*"),
        raw("<b>web</b>", raw_mimetype="text/html"),
        raw(".. note::", format="text/restructuredtext"),
    )
    assert shown(olcut, *cells).get_text().split()[-2:] == ["plain", "web"]


def test_a_cell_may_include_a_file_and_read_a_variable(olcut):
    write("_part.md", "Room {{< var room >}}\n")
    write("_variables.yml", "room: B12\n")
    cell = markdown("{{< include _part.md >}}\n\nBelow")
    assert "Room B12" in shown(olcut, cell).get_text()
    write("_part.md", "one\n\\nosuch\n")
    done = build(olcut, cell, markdown("\\other"))
    assert [line.split(": ")[0] for line in done.err.splitlines()] == [
        "_part.md:2",
        "n.ipynb, cell 3, line 1",
    ]


@pytest.mark.parametrize(
    ("headings", "title"),
    [
        (["# Week 3", "# Data", "# Models"], "Week 3"),
        (["## Only", "### Below"], "Only"),
        (["# 1. Data", "# 2. Models"], "n"),
        (["text"], "n"),
    ],
)
def test_the_first_heading_is_the_title_unless_it_is_one_of_a_series(olcut, headings, title):
    save("n.ipynb", *map(markdown, headings))
    assert olcut("build", "n.ipynb", "--format", "html").status == 0
    assert page().h1.get_text() == title
    assert all(heading.lstrip("# ") in page().get_text() for heading in headings)


def test_a_turkish_notebook_is_told_how_to_name_its_language(olcut):
    prose = markdown(
        "Bu derste bir veri kümesi için ortalama ve ortanca ile çok daha fazla çalışacağız."
    )
    assert "--lang tr" in build(olcut, prose).err
    assert build(olcut, prose, options=["--lang", "tr"]).err == ""


def test_headings_that_count_in_keycaps_get_no_second_number(olcut):
    one, two = (f"{digit}\ufe0f\N{COMBINING ENCLOSING KEYCAP}" for digit in "12")
    main = shown(olcut, markdown("## Why"), markdown(f"## {one} Data"), markdown(f"## {two} Fit"))
    headings = [heading.get_text().split() for heading in main.select("section h2")]
    assert headings == [["Why"], [one, "Data"], [two, "Fit"]]


def test_a_dead_link_keeps_its_words_and_warns(olcut):
    links = "[live](#Step-1:-Data) [old](#scrollTo=a1) [run](javascript:alert) item [0][1]"
    done = build(olcut, markdown(links), markdown("## Step 1: Data"))
    assert done.status == 0, done.err
    assert [link.get_text() for link in page().select("p a")] == ["live"]
    assert "live old run item [0][1]" in page().get_text()
    assert "javascript" not in str(page())
    assert "cell 2, line 1: '#scrollTo=a1' is not in this build" in done.err
    assert build(olcut, markdown("[a figure](#fig-nosuch)")).status == 2


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        ("See https://a.org/x_y_z?q=1&r=2#top.", ["https://a.org/x_y_z?q=1&r=2#top"]),
        ("(https://a.org/A_(b)), **http://b.org**", ["https://a.org/A_(b)", "http://b.org"]),
        ("https://a.org'dan alın,\nhttps://b.org\nolur", ["https://a.org", "https://b.org"]),
        ("[https://a.org](https://b.org) `https://c.org`", ["https://b.org"]),
        ("https://a.org/*b*/c", []),
    ],
)
def test_a_bare_address_is_a_link(olcut, typed, addresses):
    assert [a["href"] for a in shown(olcut, markdown(typed)).select("p a")] == addresses


@pytest.mark.parametrize(
    ("words", "is_caption"), [("png", False), ("Screenshot 2.png", False), ("Saved as png", True)]
)
def test_the_words_that_a_tool_gave_an_image_are_no_caption(olcut, words, is_caption):
    cell = markdown(f"![{words}](attachment:a)", attachments={"a": {"image/png": png()}})
    main = shown(olcut, cell)
    assert main.img["alt"] == words
    assert (words in main.get_text()) == is_caption


@pytest.mark.parametrize("first", [r"\newline", "a | b\n--|--\n1|2|3", "![y](gone.png)"])
def test_one_run_names_mistakes_of_different_kinds(olcut, first):
    cells = (first, "![x](absent.png)", "$x^2^3$", "See @fig-none.", "[@key]", "Sound $x$.")
    done = build(olcut, *map(markdown, cells))
    assert done.status == 2
    named = sorted(line.split(", ")[1] for line in done.err.splitlines())
    assert named == [f"cell {number}" for number in range(2, 7)]


def test_plain_brackets_may_hold_formulas(olcut):
    main = shown(olcut, markdown(r"Below \[$Q_1$ less $1.5\times$ IQR\], \[\text{if $x$} = 1\]"))
    assert "Below [" in main.get_text()
    assert "IQR]," in main.get_text()
    assert main.get_text().count("[") == 1
