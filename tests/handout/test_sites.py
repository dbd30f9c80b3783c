"""Pages that were written for Jekyll, MkDocs or Docusaurus."""

import pytest

from tests.prose.reading import html, words
from tests.support import page_in, spoken, text_of, unpacked, write

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def page_of(olcut):
    """Builds a page of a site that has this file of settings. Its prose begins on line 5."""

    def build(settings, prose, front="layout: post"):
        write("site/notes/one.md", f"---\ntitle: Title\n{front}\n---\n{prose}\n")
        if not settings.startswith("site/"):
            write(f"site/{settings}", "course: Statistics\nbaseurl: /stats\n")
        return olcut("build", "site/notes/one.md", "--format", "html", "--quiet")

    return build


def test_jekylls_values_and_paths_are_written_out(page_of):
    write("site/img/a.svg", SQUARE)
    prose = (
        "* Contents\n{:toc}\n\n{{ site.course }}: {{page.title | upcase}} `{{ site.x }} y`\n\n"
        "![a]({{ '/img/a.svg' | relative_url }}) ![b]({{site.url}}{{site.baseurl}}/img/a.svg) "
        "![c](/stats/img/a.svg) ![d]({% link img/a.svg %}) ![e](../img/a.svg?raw=true)"
    )
    assert page_of("_config.yml", prose).status == 0
    assert words() == "Statistics: TITLE {{ site.x }} y"
    assert len(page_in().select("main img")) == 5


def test_highlighted_and_raw_code_is_shown_as_jekyll_shows_it(page_of):
    prose = (
        "{% highlight c linenos %}\nint a[1][1] = {{0}};\n{% endhighlight %}\n\n"
        "```\n{% raw %}{{ site.course }}{% endraw %}\n```\n\n"
        "```\nx = {% comment %}42{% endcomment %}\n```"
    )
    assert page_of("_config.yml", prose).status == 0
    shown = [text_of(code) for code in page_in().select("main pre")]
    assert shown == ["int a[1][1] = {{0}};", "{{ site.course }}", "x ="]


def test_an_include_is_filled_in_and_later_lines_keep_their_numbers(page_of):
    write("site/_includes/box.html", "<b>\n{% if include.a %}{{ include.a }}{% endif %}\n</b>")
    prose = '{% include box.html\n  a="the $x$ \\"axis\\"" %} after\n'
    assert page_of("_config.yml", prose).status == 0
    assert html() == '<p><strong> the <m>x</m> "axis" </strong> after</p>'
    assert "one.md:8: unsupported command" in page_of("_config.yml", f"{prose}\n$\\nope$").err


def test_a_note_in_the_margin_is_a_footnote(page_of):
    switch = '<label for="a" class="margin-toggle"></label><input class="margin-toggle">'
    write("site/_includes/side.html", switch + '<span class="sidenote">{{ include.note }}</span>')
    assert page_of("_config.yml", "Word{% include side.html note='Aside.' %}.") == (0, "", "")
    assert "Aside." in text_of(page_in().select_one(".footnotes"))


@pytest.mark.parametrize(
    "name", ["absent.html", "../../outside.html", "list.html", "endless.html", "broken.html"]
)
def test_an_include_that_cannot_be_written_out_is_refused_at_each_place(page_of, name):
    write("outside.html", "Not the site's.")
    write("site/_includes/list.html", "{% for post in site.posts %}{{ post.title }}{% endfor %}")
    write("site/_includes/endless.html", "{% for n in (1..999999999) %}x{% endfor %}")
    write("site/_includes/broken.html", "{% if %}")
    done = page_of("_config.yml", f"{{% include {name} %}}\n\n{{% include {name} %}}")
    assert done.status == 2
    assert [line.split(":")[1] for line in done.err.splitlines()] == ["5", "7"]


def test_the_themes_macros_count_and_the_pages_own_layout_wins(page_of):
    write("site/_includes/head.html", r'<script>x = {macros: {R: "\\mathbb{R}"}}</script>')
    write("site/_includes/plot.html", "x" * 3_000_000)
    write("site/_layouts/post.html", r"<div hidden>$$\gdef \v #1 {#1 + 1}$$</div>")
    write("site/_layouts/slides.html", r"<div hidden>$$\gdef \v #1 {#1 + 2}$$</div>")
    assert page_of("_config.yml", r"$\v{x}$ $\R$").status == 0
    assert spoken(page_in())[0] == "x plus 1"


def test_a_page_that_jekyll_does_not_publish_is_a_draft(olcut):
    write("site/_config.yml", "")
    write("site/course.yml", "title: Course\nhandouts: [a.md, b.md]\n")
    write("site/a.md", "# One\n\nWords.\n")
    write("site/b.md", "---\ntitle: Two\npublished: false\n---\nThe secret.\n")
    assert olcut("build", "site", "--format", "html").status == 0
    assert not any(b"secret" in data for data in unpacked("out"))


def test_what_is_dead_on_the_site_too_is_a_marked_gap(page_of):
    done = page_of("_config.yml", "[More](#gone) ![Plot](gone.png)")
    assert done.status == 0
    assert "one.md:5: an image's file is not in the site" in done.err
    assert "'#gone' is not in this build" in done.err
    assert words() == "More Plot: not included"


def test_a_link_to_a_lecture_that_is_gone_is_a_marked_gap(olcut):
    write("site/_config.yml", "")
    write("site/course.yml", "title: Course\nhandouts: [one.md]")
    write("site/one.md", "# One\n\nSee [the next](two.md).")
    done = olcut("build", "site", "--format", "html", "--out", "out")
    assert done.status == 0
    assert "'two.md' is not in this build" in done.err
    assert text_of(page_in("out/one").select_one(".unlinked")) == "the next"


def test_a_handouts_own_file_in_a_site_is_still_held_to_its_images(notes):
    write("_config.yml", "")
    assert "there is no file gone.png" in notes("![Plot](gone.png)").err


def test_admonitions_nest_and_their_solutions_are_withheld(page_of):
    prose = (
        '!!! question "What is $x$?"\n    Find it.\n\n    ??? success "Solution"\n\t\tForty-two.\n'
        '??? answer\n    Forty-three.\n\n=== "C"\n\n    ```\n    !!! kept\n    ```\n\n'
        '=== "Solution"\n    Forty-four.\n\nThe end.'
    )
    assert page_of("mkdocs.yml", prose).status == 0
    assert text_of(page_in().select_one(".callout")) == "Note: What is x? Find it."
    assert words().startswith("Note: What is x? Find it. C !!! kept")
    assert words().endswith("The end.")
    assert not any(b"Forty-" in data for data in unpacked("out"))
    assert "one.md:23: unsupported command" in page_of("mkdocs.yml", f"{prose}\n$\\nope$").err


def test_the_macros_of_a_script_of_mkdocss_count(page_of):
    write("site/mkdocs.yml", "docs_dir: notes\nextra_javascript:\n  - js/tex.js\n")
    write("site/notes/js/tex.js", "window.MathJax = {tex: {macros: {two: '2'}}}")
    assert page_of("site/mkdocs.yml", r"$\two$").status == 0
    assert spoken(page_in()) == ["2"]


def test_docusaurus_boxes_keep_their_titles(page_of):
    prose = ":::tip[Try it]\nOne.\n:::\n\n:::danger Hot stove\nTwo.\n:::"
    assert page_of("docusaurus.config.js", prose).status == 0
    assert list(map(text_of, page_in().select(".box-title"))) == [
        "Tip: Try it",
        "Caution: Hot stove",
    ]


@pytest.fixture
def styled_site():
    write("site/_includes/head.html", """<link href="{{ '/css/own.css' | relative_url }}">""")
    write("site/css/own.scss", "---\n---\n.later { display: none }\n#first { opacity: 0 }")
    sass = ".post { .peek { p { display: none } } }\n.blot { color: #000; background: black }\n"
    write("site/_sass/_a.scss", sass + "@media print { .wide { display: none } }")


def test_what_the_sites_style_sheet_hides_is_withheld(page_of, styled_site):
    prose = '<div class="later">zebra</div>\n\n<p class="wide">One <b class="later">zebra</b></p>'
    assert page_of("_config.yml", prose).status == 0
    assert words() == "One"


@pytest.mark.parametrize(
    "prose",
    [
        '<div class="peek">zebra</div>',
        '<div id="first">zebra</div>',
        'A <span class="blot">zebra</span>',
        "A [zebra]{.blot}",
        "zebra\n{: .later}",
        "zebra\n{: #first}",
    ],
)
def test_what_the_sites_style_sheet_may_hide_stops_the_build(page_of, styled_site, prose):
    done = page_of("_config.yml", prose)
    assert done.status == 2
    assert done.err.startswith("site/notes/one.md:")


def test_a_margin_note_is_kept_though_a_wide_layout_hides_it(page_of):
    write("site/_sass/_a.scss", ".full-width { .marginnote { display: none } }")
    assert page_of("_config.yml", 'One <span class="marginnote">aside</span>').status == 0
    assert words() == "One aside"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"$\sum\_{i} x\_i\^2 + w^\*$", r"\sum_{i} x_i^2 + w^*"),
        (r"$y \in \\{0, 1\\}, \\|w\\|$", r"y \in \{0, 1\}, \|w\|"),
        (r"$\text{a\_b}\_j + max\_len + \theta\_t$", r"\text{a\_b}_j + max\_len + \theta_t"),
        (r"$ P(y\_t \| x) $", r"P(y_t | x)"),
        (r"$P(a \| b) \le 1$ $\|\|w\|\|$", r"P(a | b) \le 1$ $||w||"),
        (r"$KL(p \| q)$", r"KL(p \| q)"),
        (r"$\{x\} \|w\|$", r"\{x\} \|w\|"),
        (r"$\begin{matrix}a\\{b}\end{matrix}$", r"\begin{matrix}a\\{b}\end{matrix}"),
    ],
)
def test_a_formula_loses_only_markdowns_escapes(page_of, typed, meant):
    assert page_of("site/none", rf"`$a\_b$` ${meant}$").status == 0
    outside_a_site = html()
    assert page_of("_config.yml", rf"`$a\_b$` {typed}").status == 0
    assert html() == outside_a_site


def test_an_escaped_bar_in_a_tables_formula_parts_no_cells(page_of):
    assert page_of("_config.yml", "| a | b |\n|---|---|\n| $P(x \\| y)$ | 2 |").status == 0
    assert len(page_in().select("main td")) == 2
    assert text_of(page_in().select("main td")[1]) == "2"


def test_a_price_opens_no_formula_to_unescape(page_of):
    assert page_of("_config.yml", r"At $5 a \*day\*, $x\_1$ is due.").status == 0
    assert html() == "<p>At $5 a *day*, <m>x sub 1</m> is due.</p>"


def test_each_setting_that_the_site_lacks_is_named(page_of):
    done = page_of("_config.yml", "{{ site.course }} [a]({{ site.hw_1 }})\n\n{{site.a.b}}")
    assert [line.partition(". ")[0] for line in done.err.splitlines()] == [
        "site/notes/one.md:5: 'site.hw_1' has no value in _config.yml",
        "site/notes/one.md:7: 'site.a.b' has no value in _config.yml",
    ]


def test_a_loop_may_name_its_own_site(page_of):
    prose = "{% for site in [{'town': 'Van'}] %}{{ site.town }}{% endfor %}"
    assert page_of("_config.yml", prose).status == 0
    assert words() == "Van"
