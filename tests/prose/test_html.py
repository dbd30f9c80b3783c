"""The HTML that lecturers write keeps its text, its structure and the Markdown inside it."""

import base64
import io
import random
import re
import shutil
import subprocess

import pytest
from PIL import Image

from tests.prose.reading import html, words
from tests.support import cell, page_in, pdf_text, results_in, text_of, unpacked, write


def png():
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<b>a *b* $x$</b>", "<p><strong>a <em>b</em> <m>x</m></strong></p>"),
        ("<B>a</B> <kbd>b</kbd>", "<p><strong>a</strong> <code>b</code></p>"),
        ("<b>Note<b> more", "<p><strong>Note</strong> more</p>"),
        ("<b>a\n\nb", "<p><strong>a</strong></p><p>b</p>"),
        ("<i>a\n\nb</i> c", "<p><em>a</em></p><p><em>b</em> c</p>"),
        ("<b>a<i>b</b>c</i>", "<p><strong>a<em>b</em></strong><em>c</em></p>"),
        ("a</b></div> b", "<p>a</p><p>b</p>"),
        ("<font color=red>a</font>", '<p><span class="inked" style="color:#ff0000">a</span></p>'),
        ('<span class="box" style="position:fixed">a</span>', "<p>a</p>"),
        ('<a href="https://a.org/?b&amp;c">a</a>', '<p><a href="https://a.org/?b&amp;c">a</a></p>'),
        ("<div>\n- a\n- b\n</div>\nc", "<ul> <li>a</li> <li>b</li> </ul><p>c</p>"),
        ("<div>\n    *a*\n\n    b\n</div>", "<p><em>a</em></p><p>b</p>"),
        ("<div>a</div>\n---", "<p>a</p><hr/>"),
        ('<p align="center">a<p>b', '<p class="centred">a</p><p>b</p>'),
        ("<ul><li>a<li>b</ul>", "<ul> <li>a</li> <li>b</li> </ul>"),
        ('**<div align="center">a</div>**', '<p class="centred"><strong>a</strong></p>'),
        ('<s>a </s><a href="https://a.org"></a>', "<p><s>a </s></p>"),
        ("<code>__init__ &lt;</code>", "<p><code>__init__ &lt;</code></p>"),
        ('1<span style="margin-left:2em">2</span>3', "<p>1 2 3</p>"),
        ("<!DOCTYPE html>\n<html><head><title>b</title></head><body>a</body></html>", "<p>a</p>"),
        ('<span style="text-decoration:red line-through">a</span>', "<p><s>a</s></p>"),
        (
            '<span style="text-decoration-line: overline">x</span>',
            '<p><span style="text-decoration:overline">x</span></p>',
        ),
        ("<li>a</li>", "<ul> <li>a</li> </ul>"),
        ("<dl><dt>a<dd>b</dl>", "<dl> <dt>a</dt> <dd>b</dd> </dl>"),
        ("`<div>` and \\<b>", "<p><code>&lt;div&gt;</code> and &lt;b&gt;</p>"),
        ("{\\em a $x$} \\textbf{b}", "<p><em>a <m>x</m></em> <strong>b</strong></p>"),
    ],
)
def test_html_becomes_what_markdown_has_for_the_same_thing(notes, typed, shown):
    assert notes(typed).err == ""
    assert html() == shown


@pytest.mark.parametrize(
    "text",
    [
        "List<String> and Map<A, B> and Box<Object>",
        "if n<a and m>3",
        "cp <source> <target>",
        "<s> I am Sam </s>",
        "the <script> tag and the <table> tag",
        "<answer>five</answer>",
        "P(I|<s>) and P(</s>|Sam)",
        "(<s>, I), (I, am), (am, </s>)",
        "<s><s> I am </s></s>",
        '"<s>" and "</s>"',
        "<s>I am <unk></s>",
        "NP: <DT>?<JJ><NN>",
        "n $ + m $ olur",
        "at <TIME>noon</TIME>",
        "press <left> or <right>",
        "<node><left>1</left><right>2</right></node>",
        "<book><title>Dune</title><label>novel</label></book>",
    ],
)
def test_angle_brackets_that_are_no_html_are_text(notes, text):
    assert notes(text).err == ""
    assert words() == text


@pytest.mark.parametrize("name", ["left", "right", "centre", "bold", "h7", "marquee"])
@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_a_tag_of_layout_that_browsers_pass_over_leaves_its_content(notes, name, gap):
    assert notes(f"<{name}>{gap}Some *words*{gap}</{name}>").err == ""
    assert words() == "Some words"


def test_an_empty_formula_may_hold_open_the_corner_of_a_table(notes):
    assert notes("$ $ | Price\n--|--\nSoup | $ $").err == ""
    assert words().split() == ["Price", "Soup", "$", "$"]


@pytest.mark.parametrize("value", ["-", "+", "*", "#", "---", "2024.", "> 5", "- 3,5"])
@pytest.mark.parametrize("indent", ["", "      "])
def test_a_sign_on_its_own_line_of_a_cell_is_kept(notes, value, indent):
    assert notes(f"<table><tr><td>\n{indent}{value}\n</td></tr></table>").err == ""
    assert words() == value


def test_a_cell_stops_short_of_one_that_reaches_down_beside_it(notes):
    notes("<table><tr><td>a<td>b<td rowspan=2>c<tr><td colspan=3>d</table>")
    assert [each.get("colspan") for each in page_in().select("td")] == [None, None, None, "2"]


def test_a_table_with_too_many_cells_is_refused_before_any_cell_runs(notes):
    done = notes(cell("1 / 0") + "<table>" + "<td>a" * 20_001 + "</table>")
    assert "more than 20,000 cells" in done.err


def test_a_product_of_prices_is_no_formula(notes):
    assert "is no formula" in notes("5 $ x 3 = 15 $").err


def test_sentence_marks_are_text_if_only_a_formula_shows_them_to_be(notes):
    assert notes("<s>I am</s> has $P(I|<s>)$").err == ""
    assert words().startswith("<s>I am</s> has")


@pytest.mark.parametrize(
    "typed",
    [
        "The <p> tag begins a paragraph.",
        "End it with </div> as usual.",
        "A <br> tag breaks the line.",
        "git commit -m <summary>",
        "S ::= <B> <C>",
        "a<b>c",
        "Momentum: <p> is zero.",
        "The <head>bank</head> was closed.",
        "if x<span and y>3 then <span>z</span>",
        "for i<p k=2>1",
        "Give <code snippet> to <code>f</code>.",
    ],
)
def test_a_tag_that_may_be_a_word_of_its_sentence_stops_the_build(notes, typed):
    done = notes(typed)
    assert done.status == 2
    assert re.search(r"en.md:5: <.+> may be HTML here, or a word", done.err)


@pytest.mark.parametrize(
    "typed",
    [
        "A <b> bold <b> word",
        "One. <p> Two",
        "<ul> <li> one <li> two </ul>",
        "one <br> two",
        "A <b>bold end",
        "<head><style>a {}</style></head>A <svg width=9 height=9><g></g></svg>",
    ],
)
def test_a_tag_that_is_only_typed_loosely_is_read(notes, typed):
    assert notes(typed).err == ""
    assert "<" not in words()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Put <label> before `</label>`", "Put <label> before </label>"),
        ("Put <script> before `</script>`", "Put <script> before </script>"),
        ("<pre>a<b>c and i<p>q</pre>", "a<b>c and i<p>q"),
        ("<code>__init__(List<T>)</code>", "__init__(List<T>)"),
        ("{\\it leaf\\/}", "leaf"),
    ],
)
def test_code_and_type_styles_keep_just_their_own_signs(notes, typed, shown):
    assert notes(typed).err == ""
    assert words() == shown


def test_a_table_holds_values_references_and_formulas_on_page_and_paper(notes):
    prose = cell("n = 41", echo="false") + (
        "## Data {#sec-data}\n\n<table>\n<caption>Costs</caption>\n"
        "  <tr>\n    <th>Price($)</th><th colspan=2>Tax($)</th>\n\n"
        "    <tr><td rowspan=2>{{ n }}<td>$x^2$<td>@sec-data\n"
        "{% for k in [1] %}\n        <tr><td>*</td><td>*</td></tr>\n{% endfor %}\n"
        "<tr><td>5$</td><td>6$\n</table>"
    )
    assert notes(prose, formats="html,pdf").err == ""
    rows = [[text_of(own) for own in row.select("th, td")] for row in page_in().select("main tr")]
    assert rows[0] == ["Price($)", "Tax($)"]
    assert rows[1][::2] == ["41", "Section 1"]
    assert rows[2:] == [["*", "*"], ["5$", "6$", ""]]
    assert page_in().select("td .formula")
    assert "Costs Price($) Tax($) 41" in pdf_text()


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_tables_with_spans_and_short_rows(notes):
    prose = (
        "<table><thead><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d</thead>"
        "<tr><th>e<td rowspan=2><ul><li>f</ul><td><table><td>g</table><tr><td>h<tr><td>i</table>"
    )
    assert notes(prose, formats="pdf").err == ""
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", "out/report.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")


def test_a_list_keeps_its_numbers_on_paper(notes):
    prose = '<ol start="4"><li>a<li value=9>b<li>c</ol><ol type="a"><li>d</ol>'
    assert notes(prose, formats="pdf").err == ""
    assert re.findall(r"(\w+)\.", pdf_text()) == ["4", "9", "10", "a"]


def test_a_pipe_tables_cell_may_hold_a_list(notes):
    assert notes("| a | b |\n|---|---|\n| <ul><li>c</li><li>d</li></ul> | e |").err == ""
    assert [text_of(item) for item in page_in().select("td li")] == ["c", "d"]


def test_a_figure_keeps_its_image_and_its_caption(notes):
    write("h/a.png", png())
    prose = '<figure class="fig">\n  <img src="a.png">\n  <figcaption>A $x$</figcaption>\n</figure>'
    assert notes(prose).err == ""
    assert page_in().select("p.centred img")
    assert html("p.caption") == '<p class="caption">A <m>x</m></p>'


@pytest.mark.parametrize(
    ("opening", "closing"), [('<div id="a" style="color:red">', "</div>"), ("<b>", "</b>")]
)
def test_captions_and_names_are_read_within_an_element(notes, opening, closing):
    write("h/a.png", png())
    inside = "![A caption](a.png)\n\n## One {#sec-one}\n\n@sec-one"
    assert notes(f"{opening}\n\n{inside}\n\n{closing}").err == ""
    assert text_of(*page_in().select(".exhibit .caption")) == "A caption"
    assert words().endswith("Section 1")


def test_an_image_may_be_embedded_or_drawn_in_place(notes):
    prose = (
        f"![](data:image/png;base64,{base64.b64encode(png()).decode()})\n\n"
        '<svg width="90" height="20" onload="zebra()">\n\n<script>zebra()</script>'
        '<text y="15">node</text><text style="display:none">zebra</text></svg>'
    )
    assert notes(prose, formats="html,pdf").err == ""
    assert len(page_in().select("main img")) == 2
    assert "node" in pdf_text()
    assert not any(b"zebra" in data for data in unpacked("out"))


def test_pre_is_literal_but_keeps_its_scripts(notes):
    prose = "<pre>\n#include <stdio.h>\n\n  *a* $b$ &lt;\n</pre>\n<pre>x<sup>2</sup></pre>"
    assert notes(prose).err == ""
    first, second = page_in().select("main pre")
    assert first.get_text().rstrip() == "#include <stdio.h>\n\n  *a* $b$ <"
    assert second.sup.get_text() == "2"


def test_details_fold_on_the_page_and_are_open_on_paper(notes):
    prose = "<details>\n<summary>Why $x$?</summary>\nBecause.\n</details><details open>b</details>"
    assert notes(prose, formats="html,pdf").err == ""
    shut, opened = page_in().select("main details")
    assert shut.summary.select(".formula")
    assert not shut.has_attr("open")
    assert opened.has_attr("open")
    assert "Because. Details b" in pdf_text()


def test_headings_make_sections_within_a_div_that_is_closed_or_not(notes):
    assert notes("<div>\n\n## One\n\n</div>\n<div><ul><li>a\n\n<h2>Two</h2>\nb").err == ""
    assert [text_of(h).split()[:2] for h in page_in().select("main h2")] == [
        ["1", "One"],
        ["2", "Two"],
    ]


def test_links_reach_an_authors_ids_which_collide_with_none_of_the_page(notes):
    prose = (
        "[a](#top) [b](#section-1) [c](#-x)\n\n<a name='top'></a>\n\n## One\n\n"
        '<div id="section-1">a</div><p id="top">b</p><span id="-x">c</span>'
    )
    assert notes(prose).err == ""
    names = [element["id"] for element in page_in().select("[id]")]
    assert len(names) == len(set(names))
    assert {link["href"][1:] for link in page_in().select("main p a")} <= set(names)


@pytest.mark.parametrize(
    "typed",
    [
        "<script>zebra()\n\n$a$ {{ b }}</script>",
        '<b onclick="zebra()">a</b>',
        '<a href="javascript:zebra()">a</a>',
        '<a href=" Java&#10;Script:zebra()">a</a>',
        '<iframe src="javascript:zebra()" srcdoc="zebra"></iframe>',
        '<pre><a href="javascript:zebra()" onclick="zebra()">a</a></pre>',
        '<div style="background:url(https://a.org/zebra)" class="zebra">a</div>',
        "<style>body { font-family: zebra }</style>",
        '<button onclick="zebra()">a</button>',
        cell("from IPython.display import HTML\nHTML('<b onclick=zebra()>a</b>')", echo="false"),
    ],
)
def test_no_script_handler_or_style_reaches_the_page(notes, typed):
    assert notes(typed).status == 0
    assert not any(b"zebra" in data for data in unpacked("out"))


def test_a_value_that_no_reader_sees_is_not_in_the_students_results(notes):
    prose = cell("n = 987654", echo="false") + '<b title="{{ n }}">a</b>\n\n::: {.solution}\nb\n:::'
    assert notes(prose).status == 0
    assert "987654" not in str(results_in())


def test_what_a_page_cannot_hold_is_a_link_with_one_warning_for_each_kind(notes):
    prose = (
        "[![Open In Colab](https://a.org/badge.svg)](https://a.org/colab)\n\n"
        '<img src="https://a.org/b.png">\n\n'
        '{{< video https://a.org/c title="Week 1" >}}\n\n'
        '<video controls>\n<source src="https://a.org/d.mp4">\n</video>\n\n'
        '<iframe src="https://a.org/e">\n\n<script src="https://a.org/f.js"></script> After.'
    )
    done = notes(prose, formats="html,pdf")
    assert done.status == 0
    images, videos, widgets, scripts = done.err.splitlines()
    assert re.findall(r"md:(\d+)", images) == ["5", "7"]
    assert re.findall(r"md:(\d+)", videos) == ["9", "11"]
    assert "widget" in widgets
    assert "script" in scripts
    links = [link["href"].removeprefix("https://a.org/") for link in page_in().select("main p a")]
    assert links == ["colab", "b.png", "c", "d.mp4", "e"]
    assert "Open In Colab" in pdf_text()
    assert "Video: Week 1" in pdf_text()
    assert words().endswith("Script: not included After.")


def test_the_pagebreak_shortcode_breaks_the_paper(notes):
    assert notes("a\n\n{{< pagebreak >}}\n\nb").err == ""
    assert page_in().select(".page-break")
    assert words() == "a b"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("<div>" * 41 + "a" + "</div>" * 41, "limit of 40 HTML"),
        ("<b>" * 20_000 + "a" + "</b>" * 20_000, "limit of 40 HTML"),
        ("<blockquote>" * 20_000, "limit of 40 HTML"),
        ("<pre>" + "<b>" * 20_000 + "</b>" * 20_000 + "</pre>", "limit of 40 HTML"),
        ("<table><td colspan=999999999>a</table>", "cells"),
        ('<div class="a>b</div>', "cannot be read"),
        ('<script src="a.js">\n\nb', "never closed"),
        ("<math><mstack></mstack></math>", "MathML"),
        ("<svg><text>{{ 1 }}</text></svg>", "a value is not read"),
        ("{\\em a\n\nb}", "never closed"),
    ],
    ids=range(10),
)
def test_html_that_cannot_be_read_stops_the_build_at_its_place(notes, typed, said):
    done = notes(typed)
    assert done.status == 2
    assert "en.md:5: " in done.err
    assert said in done.err


@pytest.mark.parametrize("seed", range(20))
def test_tags_in_any_order_lose_no_word(notes, seed):
    chance = random.Random(seed)
    names = "b i font span div p ul ol li dl dd table tr td th caption thead h3 details summary"
    pieces = []
    for number in range(40):
        tag = f"<{chance.choice(['', '', '/'])}{chance.choice(names.split())}>"
        pieces += [tag, chance.choice([" ", "\n", "\n\n", "\n\n- ", "\n\n> "]), f"w{number}w."]
    assert notes("".join(pieces), formats="html,pdf").status == 0
    expected = {f"w{number}w" for number in range(40)}
    assert set(re.findall(r"w\d+w", words())) == expected
    assert set(re.findall(r"w\d+w", pdf_text())) == expected


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("$ x $ and $ y $", 2),
        ("$ \\alpha + 1$, $a_i = 2 $ and $ f(x) $", 3),
        ("\\\\( x\\_i \\\\) and \\\\[ y = 2 \\\\]", 2),
        ("5 $ and 6 $", 0),
        ("$ 5 or $ 6", 0),
        ("$ 5 - $ 6", 0),
        ("from 5 $ - 6 $ each", 0),
        ("type $ ls and $ pwd", 0),
        ("It costs $5, so $x$", 1),
    ],
)
def test_dollars_with_spaces_are_a_formula_only_if_they_can_be_nothing_else(notes, typed, count):
    assert notes(typed).err == ""
    assert html().count("<m>") == count


def test_a_sum_of_prices_is_not_taken_for_a_formula(notes):
    assert "'$ = 15 $' is no formula" in notes("5 $ + 10 $ = 15 $ in all").err


@pytest.mark.parametrize("title", ["<sumary>Solution</sumary>", "Solution<br>"])
def test_a_fold_whose_title_of_a_solution_is_no_summary_stops_the_build(notes, title):
    done = notes(f"Find it.\n\n<details>{title}It is 42.</details>")
    assert "this <details> may hold a solution" in done.err
