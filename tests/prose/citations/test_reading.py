"""What a bibliography's files are read as. All names here are placeholders."""

import json

import pytest

from tests.support import edition_text, page_in, pdf_text, spoken, text_of, write

WHO = "author = {{Group}}, year = 2000"


@pytest.mark.parametrize(
    ("author", "cited", "listed"),
    [
        ("{Vision 2030 Group}", "Vision 2030 Group", "Vision 2030 Group"),
        (r"{\c{C}evre ve Orman, Ankara}", "Çevre ve Orman, Ankara", "Çevre ve Orman, Ankara"),
        ("{Salt and Pepper}", "Salt and Pepper", "Salt and Pepper"),
        ("Lin, Mei-ling", "Lin", "Lin, M.-l."),
        ("Family, J.-P.R.", "Family", "Family, J.-P. R."),
        (r"\c{S}ule Demir", "Demir", "Demir, Ş."),
        (r"\c Sair {\"O}rnek", "Örnek", "Örnek, Ş."),
        (r"\.{I}lk \"{U}\c{c}\"{u}nc\"{u}", "Üçüncü", "Üçüncü, İ."),
        ("Given van der Family", "van der Family", "van der Family, G."),
        ("Family, Jr., Given", "Family", "Family, G., Jr."),
        ("Family, Given, Jr.", "Family", "Family, G., Jr."),
        ("Long Family, Given M.", "Long Family", "Long Family, G. M."),
        ("De Family, Given Middle", "De Family", "De Family, G. M."),
        ("{Long Family}, Given Middle", "Long Family", "Long Family, G. M."),
        ("Long One, Given Middle and Two, B.", "Long One and Two", "Long One, G. M. and Two, B."),
        ("A. One AND B. Two", "One and Two", "One, A. and Two, B."),
        ("One, A. and others", "One et al.", "One, A. et al."),
        ("A. One et al.", "One et al.", "One, A. et al."),
        ("family=One, given=Given", "One", "One, G."),
    ],
)
def test_a_name_is_cited_and_listed_by_its_surname(entry, author, cited, listed):
    assert entry(f"author = {{{author}}}, title = {{T}}, year = 2012") == f"{listed} (2012). T."
    assert edition_text(page_in(), "en").startswith(f"Title {cited} (2012) References")


@pytest.mark.parametrize(
    "author",
    [
        "Bir, Ad ve İki, Ad",
        "Ad Bir ve Ad İki",
        "Ad Bir, Ad İki",
        "A. Bir, B. İki",
        "Bir A., İki B.",
        "Ad Bir, Ad İki and Ad Üç",
        "Ad Bir, Ad İki, Ad Üç",
        "Bir, A., İki, B.",
        "Bir, A.; İki, B.",
        r"Ad Bir \& Ad İki",
    ],
)
def test_names_that_are_not_parted_with_and_stop_the_build(cite, author):
    done = cite(f"\n@book{{k, author = {{{author}}}}}")
    assert done.status == 2
    assert done.err.startswith("h/a.bib:2: the `author` of 'k' ")
    assert "with `and`" in done.err


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ("subtitle = {The Rest}", "T: The Rest."),
        ("series = {Lecture Notes}, number = 4", "T. Lecture Notes 4."),
        ("translator = {Given Family}", "T. Trans. G. Family."),
        (r"note = {a/\~{}b\textunderscore c \S 2}", "T. a/~b_c §2."),
        ("journal = {J}, volume = 5, number = 3", "T. J, 5(3)."),
        ("edition = 3", "T. 3rd ed."),
        ("eprint = {1412.6980}, archivePrefix = {arXiv}", "T. https://arxiv.org/abs/1412.6980"),
        ("eprint = {12}, eprinttype = {Archive}", "T. Archive:12"),
        (r"howpublished = {\url{https://example.org/~a_b--c}}", "T. https://example.org/~a_b--c."),
        (r"note = {\href{https://example.org}{Here}}", "T. Here (https://example.org)."),
        (r"note = {50% \& R&D, US$ 5}", "T. 50% & R&D, US$ 5."),
        (r"note = {{\em One} \unknown{two} \LaTeX}", "T. One two LaTeX."),
        ("month = Sept, % a comment\n note = {a\n %20 b}", "T. a %20 b."),
    ],
)
def test_a_field_reaches_the_list(entry, fields, shown):
    assert entry(f"{WHO}, title = {{T}}, {fields}") == f"Group (2000). {shown}"


@pytest.mark.parametrize(
    ("field", "year"),
    [
        ("year = {in press}", "in press"),
        ("year = {1999--2000}", "1999–2000"),
        (r"year = {{\noopsort{1973b}}1973}", "1973"),
        ("date = {2001-02-03}", "2001"),
        ("date = {2001/2003}", "2001–2003"),
        ("pubstate = {inpress}", "in press"),
        ("", "n.d."),
    ],
)
def test_the_year_is_what_the_entry_says(entry, field, year):
    assert entry(f"author = {{{{Group}}}}, title = {{T}}, {field}") == f"Group ({year}). T."


def test_a_command_of_the_preamble_is_expanded(entry):
    preamble = r'@preamble{"\newcommand{\swap}[2]{#2#1} \def\own{Own}"}'
    assert entry(rf"{WHO}, title = {{\swap{{b}}{{a}} \own}}", above=preamble).endswith("ab Own.")


def test_a_formula_in_a_title_is_drawn(notes):
    write("h/a.bib", rf"@book{{k, {WHO}, title = {{On $\frac{{a+b}}{{2}}$ Alone}}}}")
    assert notes(r"$\frac{a+b}{2}$ [@k]", front="bibliography: a.bib", formats="html,pdf").err == ""
    in_prose, in_title = spoken(page_in())
    assert in_title == in_prose
    assert "frac" not in pdf_text()


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("journal = jasa", "the `journal` of 'k' uses the string 'jasa', which is not defined"),
        ("title = {A} # missing", "uses the string 'missing'"),
        (r"journal = {\apj}", r"the `journal` of 'k' has the unknown command \apj"),
        (r"title = {$\nosuch$}", "in the entry's formula"),
        (r"note = {Seen \today}", r"has the unknown command \today"),
        (r"author = {$\alpha$ Family}", "has a formula in a name"),
        ("year = 2000, year = 2001", "the `year` of 'k' is given twice"),
        ("crossref = {gone}", "names 'gone', and there is no such entry"),
    ],
)
def test_a_faulty_entry_stops_only_a_build_that_cites_it(cite, fields, said):
    bibliography = f"@book{{sound, title = {{T}}, keywords = unused}}\n@article{{k, {fields}}}"
    assert cite(bibliography, "@sound").err == ""
    done = cite(bibliography)
    assert done.status == 2
    assert done.err.startswith("h/a.bib:2: ")
    assert said in done.err


def test_a_key_defined_twice_differently_stops_with_both_places(cite):
    done = cite("@book{k, title = {One}}\n\n@book{k, title = {Two}}")
    assert done.err.startswith("h/a.bib:3: the key 'k' is defined differently at h/a.bib:1.")


def test_a_key_may_be_in_two_files_only_if_they_agree(notes):
    write("h/a.bib", "@book{k, title = {One}, year = 2000}")
    write("h/b.bib", '\n@BOOK{k,\n Year = {2000},\n title = "One"}')
    assert notes("@k", front="bibliography: [a.bib, b.bib]").err == ""
    write("h/b.bib", "\n@book{k, title = {Two}}")
    assert notes().err.startswith("h/b.bib:2: the key 'k' is defined differently at h/a.bib:1.")


def test_a_later_file_uses_the_strings_of_an_earlier_one(notes):
    write("h/a.bib", '@string{Press = "Sample Press"}')
    write("h/b.bib", "@book{k, title = {T}, publisher = PRESS}")
    assert notes("@k", front="bibliography: [a.bib, b.bib]").err == ""
    assert text_of(*page_in().select(".reference")).endswith("Sample Press.")


@pytest.mark.parametrize(
    "comment",
    ["% @book{k, title = {Old}}", "@Comment{ @book{k, title = {Old}} }", "By me@example.org."],
)
def test_a_comment_defines_nothing(entry, comment):
    assert entry(f"{WHO}, title = {{New}}", above=f"{comment}\n") == "Group (2000). New."


CSL_ENTRY = {
    "id": "k",
    "type": "article-journal",
    "author": [{"family": "Family", "given": "Given"}, {"literal": "Group"}],
    "title": "On <i>Homo</i> <script>",
    "container-title": "Journal",
    "volume": 3,
    "issued": {"date-parts": [["2001", 2]]},
}


@pytest.mark.parametrize(
    ("name", "data"), [("a.json", [CSL_ENTRY]), ("a.yaml", {"references": [CSL_ENTRY]})]
)
def test_csl_data_is_read(notes, name, data):
    write(f"h/{name}", json.dumps(data))
    assert notes("@k", front=f"bibliography: {name}").err == ""
    listed = page_in().select_one(".reference")
    assert text_of(listed) == "Family, G. and Group (2001). On Homo <script>. Journal, 3."
    assert listed.i.text == "Homo"


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.bib", "\n@book{k,\n title = {open,\n", "h/a.bib:2: this is not valid BibTeX"),
        ("a.bib", "@book k, title = {T}}", "h/a.bib:1: this is not valid BibTeX"),
        ("a.bib", "x" * 10_000_001, "larger than the limit of 10 MB"),
        (
            "a.bib",
            '@string{s0 = "xx"}' + "".join(f"@string{{s{n + 1} = s{n} # s{n}}}" for n in range(40)),
            "longer than the limit",
        ),
        ("a.json", '[\n{"id": "k",}]', "h/a.json:2: this is not valid JSON"),
        ("a.json", "[1]", "each with an `id`"),
        ("a.json", '[\n{"id": "k", "author": [3]}]', "h/a.json:2: the 'author' of 'k'"),
        ("a.yml", "- id: [", "this is not valid YAML"),
        ("a.ris", "TY  - JOUR", "a bibliography in RIS is not read"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_why(notes, name, content, said):
    write(f"h/{name}", content)
    done = notes("[@k]", front=f"bibliography: {name}")
    assert done.status == 2
    assert said in done.err
