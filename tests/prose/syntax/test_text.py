"""Lists, stars, scripts, footnotes, tables and suffixes say what their author typed."""

import pdfplumber
import pytest

from tests.prose.reading import html, items, words
from tests.support import cell, page_in, pdf_pages, pdf_text, spoken, table_rows, text_of, write


@pytest.mark.parametrize(
    ("prose", "markers"),
    [
        ("25. yüzdelik\n\n75. yüzdelik", "25. 75."),
        ("25. yüzdelik\n\n25. yüzdelik", "25. 25."),
        ("3. x\n2. x\n1. x", "3. 2. 1."),
        ("1. x\n2. x\n4. x\n5. x", "1. 2. 4. 5."),
        ("1. x\n1. x\n1. x", "1. 2. 3."),
        ("1. x\n\n1. x", "1. 2."),
        ("3. x\n3. x", "3. 4."),
        ("1. x\n2. x\n2. x\n3. x", "1. 2. 3. 4."),
        ("And see\ni. e. this", ""),
        ("#. x\n#. x", "1. 2."),
        ("007. x\n008. x", "007. 008."),
        ("1) x\n2) x", "1) 2)"),
        ("1) x\n1) x", "1) 2)"),
        ("a. red\na. green", "a. b."),
        ("(1) x\n(1) x", "(1) (2)"),
        ("Text\n(1) x\n(1) x", "(1) (2)"),
        ("i. x\ni. x\ni. x", "i. ii. iii."),
        ("(A) x\n(A) x", "(A) (B)"),
        ("a) x\nc) x", "a) c)"),
        ("c) x\nç) x\nd) x", "c) ç) d)"),
        ("A. x\nB. x", "A. B."),
        ("A. x\n\n::: {.solution}\nS\n:::\n\nB. x", "A. B."),
        ("1. x\n   a. x\n   b. x\n2. x", "1. a. b. 2."),
        ("1. x\n   3. x\n   4. x", "1. 3. 4."),
        ("A. Kaya wrote.\nA. Demir too.", ""),
        ("s. 12\n\ns. 13\n\nII. Mahmut", ""),
        ("As in\n(1) above, and in\n2020. Then\n(b) below.", ""),
    ],
)
def test_a_marker_stays_as_typed_unless_it_is_repeated(notes, prose, markers):
    assert notes(prose).err == ""
    assert " ".join(marker for _, marker, _ in items()) == markers


@pytest.mark.parametrize("start", ["1. sınıf", "19. Yüzyıl"])
def test_turkish_paragraphs_may_begin_with_one_ordinal(notes, start):
    notes(tr=f"{start} budur.\n\n{start} şudur.")
    assert [marker for _, marker, _ in items()] == [start.split()[0]] * 2


def test_a_long_marker_has_room_on_a_phone(notes, visit, tmp_path):
    notes("1923. yılında")
    room = "item => item.getBoundingClientRect().left / parseFloat(getComputedStyle(item).fontSize)"
    assert visit(tmp_path / "out", 320).locator("main li").evaluate(room) > 2.75


def test_rows_without_a_rule_stop(notes):
    done = notes("| a | b |\n|---|---|\n\n| 1 | 2 |\n| 3 | 4 |")
    assert done.err.startswith("h/en.md:8: this row is in no table.")


def test_a_loop_may_put_values_into_names(notes):
    part = (
        "## H {#sec-a{{ n }}}\n\n::: {#exr-a{{ n }}}\nQ[^a{{ n }}]\n:::\n\n[^a{{ n }}]: N{{ n }}\n"
    )
    assert notes(f"{{% for n in [1, 2] %}}\n{part}\n{{% endfor %}}\n@exr-a2 @sec-a2").err == ""
    assert words().endswith("Q[2] Exercise 2 Section 2 N1 ↑ N2 ↑")
    assert "this name has no formula" in notes("$$x$$ {#eq-a{{ 1 }}}").err


def test_the_paper_shows_the_same_markers(notes):
    notes("25. first\n\n75. second\n\n1) third\n1) fourth", formats="pdf")
    with pdfplumber.open("out/report.pdf") as pdf:
        lines = pdf.pages[0].extract_text().split("\n")
    assert lines[1:5] == ["25. first", "75. second", "1) third", "2) fourth"]


@pytest.mark.parametrize(
    "product",
    [
        "3*(a+1)*2",
        "(a+b)*(c+d)*(e+f)",
        "2*pi*r",
        "n*p*q",
        "pi*r*h",
        "rate*time*2",
        "2*-3*4",
        "0.5*x + 0.5*y",
        "rate*time and mass*speed",
        "x**2 + y**2",
        "x**n + y**n",
        "2**3**2",
        "%5*3*%2",
        "price*qty*tax",
        "en*boy*yükseklik",
        "the point (x*, y*)",
        "z*=1.96 and t*=2.1",
        "P*'de ve Q*'da",
        "r=.45**, r=.30**.",
    ],
)
def test_stars_between_factors_multiply(notes, product):
    assert notes(product).err == ""
    assert html() == f"<p>{product}</p>"


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("{{ 2 }}*{{ 3 }}*{{ 4 }}", "2*3*4"),
        ("{{ 2 }}*{{ -3 }}*x", "2*−3*x"),
        ("$a$*$b$*$c$", "<m>a</m>*<m>b</m>*<m>c</m>"),
        ("*so 2*3 and a*b hold*", "<em>so 2*3 and a*b hold</em>"),
        ("ev**ler**de", "ev<strong>ler</strong>de"),
        ("ev*ler*de", "ev<em>ler</em>de"),
        ("un*believ*able", "un<em>believ</em>able"),
        ("*y* = 2*x* + 1, Q**1**", "<em>y</em> = 2<em>x</em> + 1, Q<strong>1</strong>"),
        ("*Soru 1*(10 puan) *a*", "<em>Soru 1</em>(10 puan) <em>a</em>"),
        ("| x | = 3", "| x | = 3"),
        ("a  <!-- b --> <!-- c -->\nd", "a d"),
        ("n<a and m>3", "n&lt;a and m&gt;3"),
        ("(**5**)", "(<strong>5</strong>)"),
        ("**f(x)**in", "<strong>f(x)</strong>in"),
        ("**Not:**metin", "<strong>Not:</strong>metin"),
        ("Ankara**’da**", "Ankara<strong>’da</strong>"),
        ("*n*th 10**th**", "<em>n</em>th 10<strong>th</strong>"),
        ("**{{ 2 }}**x{{ ', ' }}*{{ 3 }}*", "<strong>2</strong>x, <em>3</em>"),
        ("x^(n)^ H~2~O ^14^C", "x<sup>(n)</sup> H<sub>2</sub>O <sup>14</sup>C"),
        ("x^{{ 2 }}^ 10^-3^", "x<sup>2</sup> 10<sup>-3</sup>"),
        ("a^2+b^2 (a+b)^2+(c+d)^2 x^n+y^n", "a^2+b^2 (a+b)^2+(c+d)^2 x^n+y^n"),
        ("~5-~6 ~/a/~b", "~5-~6 ~/a/~b"),
        ("Dr.\\ Ak", "Dr.\xa0Ak"),
        ("One\\ \ntwo", "One<br/> two"),
        ("| One\n|   *two*\n  more", "One<br/> \xa0\xa0<em>two</em> more"),
    ],
)
def test_inline_markup(notes, prose, shown):
    assert notes(prose).err == ""
    assert html() == f"<p>{shown}</p>"


def test_a_footnotes_mark_may_be_followed_by_a_colon(notes):
    assert notes("hold[^1]: sum\n\n::: {.solution}\nS\n:::\n\n[^1]: Note.").err == ""
    assert words() == "hold[1]: sum Note. ↑"


def test_a_footnote_that_is_used_twice_has_one_number(notes):
    assert notes("A[^a] B^[Two[^c].] C[^a]\n\n[^a]: One.\n[^c]: Three.").err == ""
    assert words() == "A[1] B[2] C[1] One. ↑ ↑ Two[3]. ↑ Three. ↑"
    page = page_in()
    assert all(page.find(id=link["href"][1:]) for link in page.select("main a[href^='#fn']"))


@pytest.mark.parametrize(
    "gone",
    ["<!-- A[^a] -->", "::: {.hidden}\nA[^a]\n:::", "{% if false %}A[^a]{% endif %}"],
)
def test_a_footnote_leaves_with_its_mark(notes, gone):
    assert notes(f"{gone}\n\nB[^b]\n\n[^a]: Secret.\n[^b]: Shown.").err == ""
    assert words() == "B[1] Shown. ↑"


@pytest.mark.parametrize(
    ("first", "second", "mark"),
    [("[^a]: One.", "[^a]: Two.", "[^a]"), ("[a]: https://a.org", "[A]: https://b.org", "[a]")],
)
def test_two_definitions_stop_unless_they_are_the_same(notes, first, second, mark):
    done = notes(f"See {mark}.\n\n{first}\n\n{second}")
    assert done.status == 2
    assert done.err.startswith("h/en.md:9: ")
    assert "differently at h/en.md:7" in done.err
    assert notes(f"See {mark}.\n\n{first}\n\n{first}").err == ""


@pytest.mark.parametrize(("mark", "text"), [("[^a]", "[^a]: N."), ("[a]", "[a]: https://a.org")])
def test_a_definition_in_a_solution_cannot_be_used_outside_it(notes, mark, text):
    done = notes(f"See {mark}.\n\n::: {{.solution}}\n{text}\n:::")
    assert done.err.startswith("h/en.md:5: ")
    assert "defined in a withheld block" in done.err


def test_a_line_that_only_looks_like_a_links_definition_stops(notes):
    assert "would not show it" in notes("[Answer]: 42").err
    assert notes("[//]: # (one)\n[//]: # (two)\n[unused]: https://a.org").err == ""


@pytest.mark.parametrize("code", ["`a|b`", "`a\\|b`"])
def test_a_bar_in_code_parts_no_cells(notes, code):
    assert notes(f"| {code} | c |\n|---|---|\n| {code} | d |\n\n: C {{#tbl-a}}").err == ""
    assert table_rows(page_in(), "en-tbl-a") == [["a|b", "c"], ["a|b", "d"]]


@pytest.mark.parametrize("above", ["", "Text.\n"])
@pytest.mark.parametrize("header", ["| P(a|b) | c |", "P(a|b) | c", "| a |"])
def test_a_header_that_does_not_fit_its_rule_stops(notes, above, header):
    done = notes(f"{above}{header}\n|---|---|\n| 1 | 2 |")
    assert done.status == 2
    assert done.err.startswith(f"h/en.md:{5 + bool(above)}: the table's header has")


def test_a_caption_above_its_table_is_no_definition_of_the_paragraph_above(notes):
    assert notes("Text.\n\n: Cap {#tbl-a}\n\n| a |\n|---|\n| 1 |").err == ""
    assert words() == "Text. Table 1. Cap a 1"


def test_the_paper_is_arranged_as_tex_asks(notes):
    prose = "One\n\n\\vspace{6cm}\n\nTwo\n\n\\newpage\n\nThree \\pagebreak Four"
    assert notes(prose, formats="html,pdf").err == ""
    assert words() == "One Two Three Four"
    assert ["Two" in page for page in pdf_pages()] == [True, False, False]
    assert ["Four" in page for page in pdf_pages()] == [False, False, True]
    with pdfplumber.open("out/report.pdf") as pdf:
        tops = {word["text"]: word["top"] for word in pdf.pages[0].extract_words()}
    assert 6 < (tops["Two"] - tops["One"]) / 72 * 2.54 < 7.5


def test_a_length_that_is_none_stops(notes):
    assert notes("\n\\vspace{big}").err.startswith("h/en.md:6: 'big' is no length")


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("{{ 3 }}’da", "3’te"),
        ("{{ 6 }}'de", "6'da"),
        ("{{ 40 }}’dekiler", "40’takiler"),
        ("{{ 0.4 | percent(0) }}’sinde", "%40’ında"),
        ("**{{ 3 }}**’dan", "3’ten"),
        ("{{ 3 }}’lık {{ 2 }}’üncüsü {{ 6 }}’er {{ 4 }}’ydı", "3’lük 2’ncisi 6’şar 4’tü"),
        ("{{ 3 }}’ı {{ 6 }}’sı {{ 3 }}’ken", "3’ü 6’sı 3’ken"),
        ("`{python} 1923`’da", "1923’te"),
        ("$x = \\val{3}$’da", "x = 3’te"),
        ("{{ 'BERT' }}’te 3’da", "BERT’te 3’da"),
    ],
)
def test_a_typed_suffix_agrees_with_its_value(notes, prose, shown):
    assert notes(tr=prose).err == ""
    assert words("tr") == shown


def test_a_typed_suffix_with_two_readings_stops(notes):
    done = notes(tr="{{ 6 }}’ü")
    assert done.status == 2
    assert "may mean 6’yı or 6’sı" in done.err


def test_a_hash_in_a_cells_option_stops_and_a_comment_does_not(notes):
    assert "h/en.md:6: YAML takes '#2'" in notes(cell("1", lst_cap="Trial #2")).err
    assert notes(cell("1", lst_cap="'Trial #2' # a note", echo="true #why")).err == ""
    assert "Trial #2" in words()


def test_formulas_in_the_title_block_are_drawn(olcut):
    write("a.md", "---\ntitle: The $t$ test <!-- draft -->\nsubtitle: For $n$, $5 and $6\n---\n")
    assert olcut("build", "a.md", "--format", "html,pdf").err == ""
    page = page_in()
    assert spoken(page) == ["t", "n"]
    assert text_of(page.title) == "The t test"
    assert "$5 and $6" in pdf_text()


def test_formulas_in_a_frames_headings_are_drawn(notes):
    frame = "pd.DataFrame({'$x$ <b>': ['$y$'], 'US$ or $': [1], '$a_b_c$': [2]}, index=['$z$'])"
    assert notes(cell(f"import pandas as pd\n{frame}", echo="false"), formats="html,pdf").err == ""
    assert spoken(page_in()) == ["x", "z"]
    assert text_of(*page_in().select("th, td")) == "x <b> US$ or $ $a_b_c$ z $y$ 1 2"


def test_markdown_from_a_cell_stays_in_the_cells_item_and_solution(notes):
    code = "from IPython.display import Markdown\nMarkdown('secret\\n\\n- $x$')"
    block = f"::: {{.solution}}\n{cell(code, echo='false')}:::"
    prose = "1. One\n\n" + "".join(f"   {line}\n" for line in block.split("\n")) + "2. Two"
    assert notes(prose, options=["--key", "key"]).err == ""
    assert words() == "One Two"
    assert [(depth, marker) for depth, marker, _ in items(page_in("key"))] == [
        (0, "1."),
        (1, "-"),
        (0, "2."),
    ]
