"""What HTML hides, or titles as a solution, reaches no file for students."""

import re

import pytest

from report.prose.read.source import read_source
from report.prose.translation.units import units_of
from report.support.places import Place
from tests.prose.withholding import KEY, assert_stops, assert_withheld, has_zebra, text_in
from tests.support import cell, page_in, text_of, unpacked, write


def displayed(kind, text):
    return cell(f"#| echo: false\nfrom IPython.display import {kind}\n{kind}({text!r})")


HIDDEN = [
    displayed("HTML", "a<p class='d-none'>zebra</p><p style='opacity:0'>zebra</p>"),
    "<svg width=9 height=9><!-- <title>zebra</title> --></svg>",
    "<div hidden>zebra</div>",
    "<DIV HIDDEN='hidden'>\n\n## zebra\n\n<div>a</div>\n\nzebra {{ draft }}\n\n</div>",
    '<div\n  style="DISPLAY : none !important">zebra</div>',
    '<div style="display:/**/n&#111;ne">zebra</div>',
    '<div class="a"hidden/>zebra</div>',
    "<div style=”display:none”>zebra</div>",
    'a <span style="visibility:hidden">zebra</span>',
    '<p style="opacity:0">zebra</p>',
    '<p class="d-none">zebra</p>',
    '<span class="hidden">zebra[^a]</span>\n\n[^a]: zebra',
    '<div class="content-hidden">zebra</div>',
    '<aside class="notes">zebra</aside>',
    "<template><p>zebra</p></template>",
    "<noscript>zebra</noscript>",
    "<dialog>zebra</dialog>",
    "<note hidden>zebra</note>",
    "<center hidden>zebra</center>",
    '<img hidden src="zebra.png" alt="zebra">',
    '<input type="hidden" value="zebra">',
    '<iframe hidden src="https://a.org/zebra"></iframe>',
    "<pre hidden>zebra</pre>",
    "<pre>a <span hidden>zebra</span><!-- zebra --></pre>",
    "<ul><li hidden>zebra</li><li>a</li></ul>",
    "<table><tr hidden><td>zebra</td></tr><tr><td>a</td></tr></table>",
    "## A <style>zebra {}</style>",
    "## A <span hidden>zebra</span>",
    "| a |\n|---|\n| <span hidden>zebra</span> |",
    "<b hidden>zebra <i hidden>zebra</b> zebra</i>",
    "<div hidden>`</div>` <!-- </div> --> zebra</div>",
    '<style>.later, #b { display: none }</style>\n<p class="later">zebra</p><b id=b>zebra</b>',
    "<div hidden>\n\n" + cell("print('zebra')") + "</div>",
    "<div class=\"{{ 'hidden' }}\">zebra</div>",
    "<div {% if true %}hidden{% endif %}>zebra</div>",
    '{{ "<span hidden>zebra</span>" | safe }}',
]
SOLUTIONS = [
    displayed("HTML", "<details><summary>Solution</summary>zebra</details>"),
    displayed("HTML", "\n    <div class='solution'>zebra</div>"),
    "<details><summary>Solution</summary>zebra</details>",
    "<details>\n<summary><strong>Çözüm</strong></summary>\n\n- zebra\n</details>",
    "<details open>\n  <summary>\n    <h3>Cevap</h3>\n  </summary>\n    zebra\n</details>",
    '<details><summary><font color="green">Click for the answer</font></summary>zebra</details>',
    "<details><summary>&Ccedil;&ouml;z&uuml;m&uuml; g&ouml;ster</summary>zebra</details>",
    "<details>\n\n**Answer:** zebra\n</details>",
    "<details><summary>More</summary><h4>Solution</h4>zebra</details>",
    "<details><summary>Solution<summary>zebra</details>",
    '<details id="a"><div id="b">**Solution**\n\nzebra</div></details>',
    "<details><summary>Solution\n\nzebra\n\n</details>",
    "1. Ask.\n   <details><summary>Answer</summary>\n\n   - zebra\n   </details>",
    "<details><summary>Answer</summary>\n\n- zebra</details>",
    "| a |\n|---|\n| <details><summary>Answer</summary>zebra</details> |",
    '<div class="solution">zebra</div>',
    '<p class="solution">zebra</p>',
    '<div class="callout-tip" title="Solution">zebra</div>',
    "::: {.callout-tip}\n<strong>Solution:</strong> zebra\n:::",
    "<details><summary>Solution</summary>\n\n" + cell("print('zebra')") + "</details>",
    "<pre>\n### BEGIN SOLUTION\nzebra\n### END SOLUTION\n</pre>",
]
DOUBTFUL = [
    "<style>.a { display: none }</style>\n\n" + displayed("Markdown", "<p class=a>zebra</p>"),
    '<style>.a { display: none }</style><pre><span class="a">zebra</span></pre>',
    "<pre><details><summary>Solution</summary>zebra</details></pre>",
    '<table><col style="visibility:collapse"><tr><td>zebra</td></tr></table>',
    "<div hidden>zebra",
    "<details><summary>Solution</summary>zebra",
    "- <details><summary>Solution</summary>\n\nzebra\n\n</details>",
    '<font color="white">zebra</font>',
    '<span style="color:rgb(255,255,254)">zebra</span>',
    '<span style="color:#000;background:black">zebra</span>',
    '<div style="background:white"><b style="color:#fff">zebra</b></div>',
    '<div style="height:0;overflow:hidden">zebra</div>',
    '<div style="position:absolute;left:-9999px">zebra</div>',
    "<div style=display: none>zebra</div>",
    '<span style="background:black">zebra</span>',
    '<div hidden @click="a">zebra</div>',
    "<detail><summary>Solution</summary>zebra</detail>",
    "<details\n><summary>Solution</summary>zebra</details>",
    '<style>.a { display: none } .a.b { display: block }</style><p class="a b">zebra</p>',
    "<style>\n.a { display: none }\n\n<p class=a>zebra</p>",
    '<svg><style>.a { display: none }</style><text class="a">zebra</text></svg>',
    "## A <pre><b hidden>zebra</b></pre>",
    '<span class="solution">zebra</span>',
    '<div class="answer">zebra</div>',
    '<div id="cevap1">zebra</div>',
    '<div class="collapse">zebra</div>',
    '<style>div > .a { display: none }</style><div><p class="a">zebra</p></div>',
    "<style>blockquote { display: none }</style>\n\n> zebra",
    "<span class=\"{{ 'hidden' }}\">zebra</span>",
    "{% if true %}<span hidden>{% endif %}zebra</span>",
    "## <details><summary>Solution</summary>zebra</details>",
    "<details><summary>Soluton</summary>zebra</details>",
    "<details><summary>Show me</summary>zebra</details>",
    "<details><summary>Spoiler</summary>zebra</details>",
]


@pytest.mark.parametrize("typed", HIDDEN)
def test_a_hidden_element_is_in_no_file(notes, typed):
    assert notes(f"Before.\n\n{typed}\n\nAfter.", options=KEY).err == ""
    assert not has_zebra("out")
    assert not has_zebra("key")
    assert text_in().endswith("After.")


def test_a_video_does_not_lead_to_a_source_in_a_comment(notes):
    notes('<video><!-- <source src="https://a.org/zebra"> --><source src="https://a.org"></video>')
    assert "https://a.org" in text_in()
    assert not has_zebra("out")


@pytest.mark.parametrize("typed", SOLUTIONS)
def test_an_element_that_is_a_solution_is_only_in_the_key(notes, typed):
    assert_withheld(notes(f"Ask.\n\n{typed}\n\nAfter.", options=KEY))
    assert text_in().endswith("After.")


@pytest.mark.parametrize("typed", DOUBTFUL)
def test_html_that_may_be_meant_to_withhold_stops_the_build(notes, typed):
    assert_stops(notes(f"**Solution**\n\n{typed}"), "", line=7)


@pytest.mark.parametrize(
    "typed",
    [
        '<div style="background:navy"><b style="color:white">zebra</b></div>',
        '<table><tr bgcolor="#333"><td><font color="white">zebra</font></table>',
        '<span aria-hidden="true" style="overflow:hidden" title="hidden">zebra</span>',
        "<details><summary>Solution methods</summary>zebra</details>",
        '<b style="background:linear-gradient(red,blue);background-clip:text;color:transparent">'
        "zebra</b>",
        '<p class="notes">zebra</p>',
        '<a name="solution"></a>zebra',
    ],
)
def test_html_that_only_resembles_hiding_is_published(notes, typed):
    assert notes(typed).err == ""
    assert "zebra" in text_in()


def test_a_hidden_cell_keeps_its_column(notes):
    assert notes("<table><tr><td hidden>zebra</td><td>2</td></tr></table>").err == ""
    assert [text_of(own) for own in page_in().select("main td")] == ["", "2"]


@pytest.mark.parametrize(
    "typed",
    [
        "<span hidden>{{ answer }}</span>",
        "<details><summary>Answer</summary>{{ answer }}</details>",
        "{% if false %}<details><summary>Answer</summary>{{ answer }}</details>{% endif %}",
    ],
)
def test_a_value_that_only_withheld_html_prints_is_in_no_file(handout, typed):
    assert handout(f"Ask.\n\n{typed}", parts="values={'answer': 987654}").status == 0
    assert not any(re.search(rb"987\D?654", data) for data in unpacked("out"))


@pytest.mark.parametrize("opening", ["<div hidden>", "<div>", "<details><summary>Answer</summary>"])
def test_an_element_that_spans_a_heading_is_one_unit(opening):
    element = f"{opening}\n\n## Two\n\nb\n\n</{opening[1:].split('>')[0].split()[0]}>\n"
    units = units_of(read_source(f"## One\n{element}## Three\n", Place("en.md", 1)))
    assert [unit.text for unit in units] == ["## One\n", element, "## Three\n"]


def test_a_section_that_is_behind_shows_nothing_of_a_solution_that_spans_a_heading(olcut):
    def prose(first, second):
        solution = "<details><summary>Answer</summary>\n\nzebra\n\n## Steps\n\nzebra\n\n</details>"
        return f"# T\n\n## One\n\n{first}\n\n{solution}\n\n## Two\n\n{second}\n"

    write("h/en.md", prose("The mean is asked for.", "The end is here."))
    assert olcut("translate", "h").status == 0
    write("h/tr.md", prose("Ortalama soruluyor.", "Burada bitiyor."))
    assert olcut("translate", "h", "--done").status == 0
    write("h/en.md", prose("The median is asked for.", "The end is here."))
    assert olcut("build", "h", "--format", "html").status == 0
    assert "The median" in text_in(language="tr")
    assert not has_zebra("out")
