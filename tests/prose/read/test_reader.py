"""The reader: what opens first wins, and nothing else looks at the source."""

import random
import re

import pytest

from report.prose.read.markdown import read_markdown
from report.prose.read.segments import Cell, CodeBlock, Comment, Maths, Tag, Text
from report.support.places import Place
from tests.prose.reading import html, items, words
from tests.support import cell, page_in, results_in, spoken, text_of, write

HIDDEN_CELL = cell("secret = 41 + 1", include="false")
PIECES = (
    *("\n", "\n", "\n\n", " ", "    ", "word", "- ", "1. ", "(a) ", "> ", "# ", ": ", "[^a]: "),
    *("$", "$$", "`", "```", "```{python}\n", "\\", "\\(", "\\)", "\\begin{align}", "\\end{align}"),
    *("<!--", "-->", "{# ", "#}", "{{ ", " }}", "{% if a %}", "{% raw %}", "{% endraw %}"),
    *(":::", "::: {.hidden}", "|", "|---|", "\t", "~~~"),
)


def indented(text, indent):
    return "".join(indent + line for line in text.splitlines(keepends=True))


def test_each_segment_has_its_kind_and_its_place():
    source = "A $x$ <!-- b\nc --> {{ d }}\n\n```{python}\n1\n```\n\n    code\n"
    segments = read_markdown(source, Place("a.md", 5))
    found = [(type(s), str(s.place)) for s in segments if not isinstance(s, Text)]
    assert found == [
        (Maths, "a.md:5"),
        (Comment, "a.md:5"),
        (Tag, "a.md:6"),
        (Cell, "a.md:8"),
        (CodeBlock, "a.md:12"),
    ]


def test_the_segments_of_any_source_add_up_to_it():
    chance = random.Random(16)
    for _ in range(3000):
        source = "".join(chance.choices(PIECES, k=chance.randint(1, 30))) + "\n"
        segments = read_markdown(source, Place("a.md", 1))
        assert "".join(segment.text for segment in segments) == source


@pytest.mark.parametrize(
    "commented",
    [
        "<!-- ```{python}\nold = 1\n``` -->",
        "<!--```{python}\nold = 1\n```\n-->",
        "<!--\n```{python}\nold = 1\n```-->",
        "{# ```{python}\nold = {1: 2}\n``` #}",
        "{#```{python}\nold = 1\n```#}",
        "{#\n```{python}\n#| label: fig-old\nold = 1\n``` #}",
        "<!-- ```python\nold = 1 -->",
        "<!-- $$ -->",
        "<!-- ::: {.hidden} -->",
        "{#todo: show {{ old }} #}",
        "[//]: # (an old f(x) = `1)",
        "[comment]: <> (old\nwords)",
    ],
)
@pytest.mark.parametrize("lead", ["", "Before. ", "- Before. ", "> Before. "])
def test_a_comment_is_a_comment_and_the_next_cell_is_a_cell(notes, commented, lead):
    assert notes(f"{lead}{commented}\n\n{HIDDEN_CELL}\nIt is {{{{ secret }}}}.").err == ""
    assert words().removeprefix("Before. ") == "It is 42."


@pytest.mark.parametrize(
    "prose",
    [
        "Text.\n\n" + indented(HIDDEN_CELL, "    "),
        "Text.\n" + indented(HIDDEN_CELL, "    "),
        "Text.\n\n" + indented(HIDDEN_CELL, "\t"),
        "Text.\n\n" + indented(HIDDEN_CELL.replace("```", "~~~"), "    "),
        "Text.\n" + indented(HIDDEN_CELL.replace("```", "~~~"), "    "),
        "Text. " + HIDDEN_CELL,
        "{% if true %}" + HIDDEN_CELL + "{% endif %}",
        "```python\nnever closed\n\n" + HIDDEN_CELL,
        "Text.\n\n    <!-- secret -->\n    <p>A sample.</p>",
        "Text.\n\n    x = 1 {# secret #}",
        "```{python}\n#| include: false\nsecret = 1",
    ],
)
def test_what_is_hidden_and_would_be_printed_as_code_stops(notes, prose):
    done = notes(prose)
    assert done.status == 2
    assert re.match(r"h/en.md:[5-7]: (this (cell|comment|code) |.* is a cell's fence)", done.err)


@pytest.mark.parametrize(
    "lead", ["iii) Text.", "(viii) Text.", "1. Text.", "- Text.", "100. Text."]
)
@pytest.mark.parametrize("hidden", [HIDDEN_CELL, "<!-- secret\n\nmore -->\n"])
def test_four_spaces_keep_a_cell_or_a_comment_in_its_item(notes, lead, hidden):
    assert notes(f"{lead}\n\n{indented(hidden, '    ')}").err == ""
    assert words() == "Text."


@pytest.mark.parametrize(
    "comment", ["<!-- secret -->", "{# secret #}", "<!--\n    secret\n    -->"]
)
def test_an_indented_comment_by_itself_is_a_comment(notes, comment):
    assert notes(f"Text.\n\n    {comment}\n\nMore.").err == ""
    assert words() == "Text. More."


@pytest.mark.parametrize(
    ("opening", "closing", "shown"),
    [
        ("<!-- ::: {.content-hidden} -->", "<!-- ::: -->", "A 2 B"),
        ("<!--\n::: {.content-hidden}\n-->", "<!--\n:::\n-->", "A 2 B"),
        ("{#\n::: {.content-hidden}\n#}", "{#\n:::\n#}", "A 2 B"),
        ("{% if false %}\n::: {.hidden}\n{% endif %}", "{% if false %}\n:::\n{% endif %}", "A 2 B"),
        ("{% if true %}\n::: {.hidden}\n{% endif %}", "{% if true %}\n:::\n{% endif %}", "A B"),
        ("{% if true %}::: {.hidden}{% endif %}", "{% if true %}:::{% endif %}", "A B"),
        ("{% if true %}\n::: {.hidden}\n{% else %}\n::: {.column}\n{% endif %}", ":::", "A B"),
        ("{% if false %}\n::: {.hidden}\n{% else %}\n::: {.column}\n{% endif %}", ":::", "A 2 B"),
    ],
)
def test_a_block_is_hidden_only_if_its_fences_are_there(notes, opening, closing, shown):
    setup = cell("n = 2", include="false")
    assert notes(f"{setup}\nA\n\n{opening}\n{{{{ n }}}}\n{closing}\n\nB").err == ""
    assert words() == shown
    assert ("n" in results_in()["values"]) == ("2" in shown)


@pytest.mark.parametrize(
    "prose",
    [
        "::: {.hidden}\n{{ d.answer }}\n:::",
        "::: {.hidden}\n$\\val{d.answer}$\n:::",
        "::: {.hidden}\nA[^a]\n:::\n\n[^a]: {{ d.answer }}",
        "{% set a = d.answer %}\n::: {.hidden}\n`{python} a`\n:::",
    ],
)
def test_a_value_that_only_a_hidden_block_uses_is_not_in_the_results(notes, prose):
    setup = cell("d = {'n': 4, 'answer': 98765}", include="false")
    assert notes(f"{setup}{{{{ d.n }}}}\n\n{prose}").err == ""
    assert results_in()["values"] == {"d": {"n": 4}}


@pytest.mark.parametrize(("first", "second"), [("5`tir.", "6`dır."), ("``a''", "``b''")])
def test_backticks_for_apostrophes_open_no_code(notes, first, second):
    assert notes(f"{first} <!-- secret -->{{{{ 3 }}}} {second} `c`").err == ""
    assert html() == f"<p>{first} 3 {second} <code>c</code></p>"


def test_a_hidden_draft_cannot_stop_the_build_but_its_cells_and_macros_count(notes):
    draft = "{{ undefined }} {{ open <div> $\\nosuch$ [^lost] @fig-none\n$\\newcommand{\\R}{r}$\n"
    block = f'::: {{.hidden title="{{{{ undefined }}}}"}}\n{draft}\n{cell("n = 3")}:::'
    assert notes(f"{block}\n\n{{{{ n }}}} $\\R$").err == ""
    assert html() == "<p>3 <m>r</m></p>"


@pytest.mark.parametrize(
    "between",
    [
        "{% if true %}",
        "{% if true %}\n",
        "<!-- a\n\nnote -->\n{% if true %}",
        "{# a #} {% if true %}",
    ],
)
@pytest.mark.parametrize(("marker", "indent"), [("1.", "    "), ("-", "    "), ("(a)", "    ")])
def test_a_line_of_tags_does_not_end_a_list_item(notes, between, marker, indent):
    assert (
        notes(f"{marker} Item\n\n{between}\n{indent}$x$ and {{{{ 2 }}}}\n{{% endif %}}").err == ""
    )
    assert html("main li p") == "<p>Item</p><p><m>x</m> and 2</p>"


@pytest.mark.parametrize(
    "unseen",
    [
        "<!-- | 3 | 4 | -->",
        "{# | 3 | 4 | #}",
        "{% set a = 1 %}",
        "{% if false %}| 3 | 4 |{% endif %}",
    ],
)
def test_an_unseen_line_parts_no_table_paragraph_or_quote(notes, unseen):
    table = f"| a | b |\n|---|---|\n{unseen}\n| 1 | 2 |"
    assert notes(f"{table}\n\nOne\n{unseen}\ntwo.\n\n> Three\n> {unseen}\n> four.").err == ""
    assert [text_of(part) for part in page_in().select("main :is(td, p)")] == [
        "1",
        "2",
        "One two.",
        "Three four.",
    ]


@pytest.mark.parametrize(
    "prose",
    [
        "- set $HOME\n- read bin/$USER",
        "1. set $a\n2. read b$ now",
        "- set $a\n  - read b$ now",
        "## set $a\nread b$ now",
        "It costs $x\n- or bin/$y",
        "| a |\n|---|\n| $x |\n| y$ |",
        "**35$** idi, sonra **40$** oldu",
        "35$'dan 40$'a, 35$lık ve 40$lık, 5$-10$, 5$/kg ve 6$/kg",
        "{{ 35 }}$/kg ve {{ 40 }}$/kg, ${{ 5 }}-${{ 6 }}",
        "Price ($) and cost ($), $HOME/$USER",
        "Fiyat 35 $, sonra 40$ oldu.",
        "**{{ 35 }} $** idi, sonra *{{ 40 }}$* oldu",
        "Kur ($/TL) ile (TL/$)",
        "In US$, not CA$.",
        "Fee ${{5}}-${{6}}.",
        "cor(df$x,df$y)",
        "<https://example.org/?$top=1&$skip=2>",
    ],
)
def test_dollars_that_are_no_formula(notes, prose):
    assert notes(prose).err == ""
    assert spoken(page_in()) == []
    assert words().count("$") == prose.count("$")


def test_two_items_with_a_dollar_each_are_two_items(notes):
    notes("- set $HOME\n- read bin/$USER")
    assert items() == [(0, "-", "set $HOME"), (0, "-", "read bin/$USER")]


@pytest.mark.parametrize(
    "prose",
    [
        "So $a\n+ b$ holds.",
        "So $y = a\n- 1$ holds.",
        "$$ a\n- b $$",
        "$$\na\n\n- b\n$$",
        "1. So\n$$\na\n- b\n$$",
        "> $$\n> a\n> - b\n> $$",
        "2$\\pi$",
        "10$^3$",
        "{{ 2 }}$\\pm${{ 3 }}",
        "\\[ E[X] = \\mu \\]",
        "\\[\nP(A) + P(B)\n\\]",
        "\\(a +\nb\\)",
        "| a | b | c |\n|---|---|---|\n| $P(A|B)$ | 2 |",
        "5$x$",
        "| a |\n|---|\n| $P(a | b)$ |",
    ],
)
def test_dollars_that_are_one_formula(notes, prose):
    assert notes(prose).err == ""
    assert len(spoken(page_in())) == 1
    assert "$" not in words()


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("{$a$}", "{<m>a</m>}"),
        ("{`{python} 1`, `{python} 2`}", "{1, 2}"),
        ("{<!-- a -->{ 1 }}", "{{ 1 }}"),
        ("{%50, %60} {#1}", "{%50, %60} {#1}"),
        ('{{ "}}" }} {{ {"a": {"b": 1}}.a.b }}', "}} 1"),
        ("{% raw %}{{ a }} $b$ {# c #}{% endraw %}", "{{ a }} <m>b</m> {# c #}"),
        ("a {#- note -#} b {{- 1 -}} c", "ab1c"),
        ("$a <!-- secret$ --> {# why #}$b {# why #}c$", None),
    ],
)
def test_only_a_tag_is_a_tag(notes, prose, shown):
    assert notes(prose).err == ""
    assert "secret" not in html()
    assert html() == f"<p>{shown}</p>" if shown else "why" not in html()


@pytest.mark.parametrize(
    "formula",
    ["$x = {{ m }}$", "$x = {{m}}$", "$$\\frac{ {{ m | number(1) }} }{2}$$", "$x^{{ m }}$"],
)
def test_a_value_in_a_formulas_braces_stops(notes, formula):
    done = notes(f"{cell('m = 2')}{formula}")
    assert done.status == 2
    assert done.err.startswith("h/en.md:8: in a formula, {{ m }} is only braces")


def test_a_loops_value_in_a_formulas_braces_stops(notes):
    assert "write \\val{k}" in notes("{% for k in [1] %}$x = {{ k }}${% endfor %}").err


def test_double_braces_that_are_tex_are_drawn(notes):
    assert notes(cell("m = 2", include="false") + r"$\frac{{m}}{2} + x^{{m}} + {{ y }}$").err == ""


@pytest.mark.parametrize("code", ["```\nx = {{ n }}\n```", "    x = {{ n }}", "`x = {{ n }}`"])
def test_a_value_in_code_is_literal_and_warned_of(handout, code):
    done = handout(f"{code}\n\n```\n{{{{ other }}}}\n```", parts="values={'n': 5}")
    assert done.status == 0
    assert done.err.count("warning") == 1
    assert "code is literal, so '{{ n }}' is shown as it is" in done.err
    assert text_of(*page_in().select("main code")) == "x = {{ n }} {{ other }}"


def test_a_file_without_front_matter_has_the_same_syntax(handout):
    solution = "::: {.solution}\nsecret\n:::"
    assert handout(f"$x$ <!-- secret -->\n\n{HIDDEN_CELL}\n{solution}\n\n{{{{ 1 }}}}").err == ""
    assert html() == "<p><m>x</m></p><p>1</p>"


@pytest.mark.parametrize("text", ["List<String>", "Map<K, V>", "List<Object>", "Box<B>", "<name>"])
def test_a_name_in_angle_brackets_that_is_no_element_is_text(notes, text):
    assert notes(f"A {text} here.").err == ""
    assert words() == f"A {text} here."


@pytest.mark.parametrize("above", ["<!-- A licence. -->\n", "<!--\n---\n-->\n\n", "{# a #}\n"])
def test_a_comment_may_stand_above_the_front_matter(olcut, above):
    write("a.md", f"{above}---\ntitle: Title\n---\nText.\n\n{{{{ missing }}}}")
    line = above.count("\n") + 6
    assert olcut("build", "a.md", "--format", "html").err.startswith(f"a.md:{line}: there is no")


def test_a_no_break_space_may_follow_hashes_and_colons(notes):
    assert notes("##\xa0Part\n\n:::\xa0{.solution}\nsecret\n:::").err == ""
    assert words() == "1 Part"


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "".join(f"{'  ' * n}- item\n" for n in range(depth)),
        lambda depth: "".join(f"{'   ' * n}1. item\n" for n in range(depth)),
        lambda depth: "::: {.callout-note}\nitem\n" * depth + ":::\n" * depth,
    ],
    ids=["bullets", "numbers", "blocks"],
)
def test_nesting_is_whole_up_to_the_limit_and_refused_past_it(notes, nested):
    assert notes(nested(40) + "\nAfter.", formats="html,pdf").err == ""
    assert words().count("item") == 40
    assert words().endswith("After.")
    done = notes(nested(60) + "\nAfter.")
    assert done.status == 2
    assert "deeper than the limit of 40" in done.err


def test_quotes_past_the_limit_are_refused(notes):
    assert "deeper than the limit" in notes(">" * 3000 + " a\n\nAfter.").err


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        ("{% if true %}~~~\n{% endif %}\nLost.", "would be shown as code"),
        ("{% macro m() %}\n```\ncode\n```\n{% endmacro %}\nSee {{ m() }}", "make prose of it"),
        ("{% if true %}\n    - {{ 1 }}\n{% endif %}", "it would be code"),
    ],
)
def test_what_tags_turn_into_code_or_out_of_it_stops(notes, prose, said):
    done = notes(prose)
    assert done.status == 2
    assert said in done.err


def test_a_line_that_reaches_no_token_stops(notes, monkeypatch):
    monkeypatch.setattr("report.prose.syntax.grammar.MAX_DEPTH", 1000)
    deep = "".join(f"{'  ' * n}- item\n" for n in range(60))
    assert "this line would be lost" in notes(f"{deep}\nAfter.").err


@pytest.mark.parametrize(
    "mistake",
    [
        "::: {.callout-note}\nOpen.",
        ":::",
        "{{ a",
        "{% if a %}",
        "`{python} 1 +`",
        "$$ x",
        "$\\nosuch$",
    ],
)
def test_a_mistake_of_syntax_is_named_before_any_cell_runs(notes, tmp_path, mistake):
    assert notes(cell("open('ran', 'w').close()") + mistake).err.startswith("h/en.md:8: ")
    assert not (tmp_path / "h" / "ran").exists()
