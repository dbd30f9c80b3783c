"""Citations and their list."""

import pytest

from tests.support import edition_text, page_in, spoken, text_of, write

FRONT = "bibliography: a.bib"
SOLUTION = "::: {#exr-a}\nAsk.\n\n::: {.solution}\nSee [@d].\n:::\n:::"


@pytest.fixture(autouse=True)
def bibliography(olcut):
    authors = {
        "c": "Cam",
        "cc": r"\c{C}ay",
        "ce": "Cuma",
        "d": "Dal",
        "i": "Irmak",
        "ii": r"{\.I}nci",
        "im": "Ilgaz",
    }
    entries = (
        f"@book{{{key}, author = {{{{{name}}}}}, title = {{T{key}}}, year = 2000}}"
        for key, name in authors.items()
    )
    write(
        "h/a.bib",
        "\n".join(
            [
                *entries,
                "@book{two, author = {{Ova} and {Tepe}}, title = {<b>R&D</b>}, year = 2001}",
            ]
        ),
    )


def listed(language):
    return [
        text_of(entry).split()[0]
        for entry in page_in().select(f"section[lang={language}] .reference")
    ]


def test_each_language_words_and_sorts_its_own_list(notes):
    prose = "[@ii; @d; @cc; @i; @ce; @im; @c] @two [p. 3]"
    assert notes(prose, prose, FRONT).err == ""
    assert listed("tr") == ["Cam", "Cuma", "Çay", "Dal", "Ilgaz", "Irmak", "İnci", "Ova"]
    assert listed("en") == ["Cam", "Çay", "Cuma", "Dal", "Ilgaz", "İnci", "Irmak", "Ova"]
    assert "Ova ve Tepe (2001, p. 3) Kaynakça" in edition_text(page_in(), "tr")
    assert "Ova and Tepe (2001). <b>R&D</b>." in edition_text(page_in(), "en")


def test_every_unknown_key_is_named(notes):
    done = notes("[@c; @tow] and me@example.org\n\n@nobody", front=FRONT)
    assert [line[:10] for line in done.err.splitlines()] == ["h/en.md:5:", "h/en.md:7:"]
    assert "named 'tow'. Did you mean 'two'?" in done.err


def test_without_a_bibliography_a_bare_key_is_text(notes):
    assert notes("Follow @name and @Name2009.") == (0, "", "")
    assert edition_text(page_in(), "en") == "Title Follow @name and @Name2009."


@pytest.mark.parametrize("citation", ["[@key]", "[see @key, p. 3]", "[-@key]"])
def test_without_a_bibliography_a_bracketed_key_stops_the_build(notes, citation):
    done = notes(f"Text\n{citation}")
    assert done.status == 2
    assert done.err.startswith("h/en.md:6: [@key] is a citation, but there is no bibliography.")


def test_references_links_and_addresses_need_no_bibliography(notes):
    prose = "# A {#sec-a}\n\n[@sec-a] [@user](https://example.org) [me@example.org] [\\@a] [`a @b`]"
    assert notes(prose).err == ""
    assert edition_text(page_in(), "en").endswith("Section 1 @user [me@example.org] [@a] [a @b]")


def test_the_words_in_a_citation_are_prose(notes):
    assert notes("[*see* @c, p. {{ 1 + 2 }}; and @d on $x$, {{ '<b>' }}]", front=FRONT).err == ""
    paragraph = page_in().select_one("p:has(em)")
    assert text_of(paragraph) == "(see Cam, 2000, p. 3; and Dal, 2000 on x, <b>)"
    assert [link["href"] for link in paragraph.select("a")] == ["#en-ref-c", "#en-ref-d"]
    assert spoken(page_in()) == ["x"]


def test_a_citation_may_stand_in_a_heading_a_table_or_beside_another(notes):
    assert notes("# After @c\n\n| [@d][@i] |\n|---|\n\n: By [@ce]", front=FRONT).err == ""
    assert listed("en") == ["Cam", "Cuma", "Dal", "Irmak"]
    assert "(Dal, 2000)(Irmak, 2000)" in edition_text(page_in(), "en")


@pytest.mark.parametrize("nocite", ["'@d, @ce'", "['@d', '@ce']", "|\n  @d\n  @ce", "'[@d; @ce]'"])
def test_nocite_lists_works_that_are_not_cited(notes, nocite):
    assert notes("Text.", front=f"{FRONT}\nnocite: {nocite}").err == ""
    assert listed("en") == ["Cuma", "Dal"]


def test_nocite_with_a_star_lists_every_work_once(notes):
    assert notes("[@d]", front=f"{FRONT}\nnocite: '@*'").err == ""
    assert listed("en") == ["Cam", "Çay", "Cuma", "Dal", "Ilgaz", "İnci", "Irmak", "Ova"]


@pytest.mark.parametrize(
    ("front", "said"),
    [
        (f"{FRONT}\nnocite: '@tow'", "named 'tow'. Did you mean 'two'?"),
        (f"{FRONT}\nnocite: two", "'two' is not a citation"),
        ("nocite: '@*'", "there is a `nocite`, but no bibliography"),
    ],
)
def test_a_nocite_that_names_no_work_stops_the_build(notes, front, said):
    done = notes("Text.", front=front)
    assert done.status == 2
    assert said in done.err


@pytest.mark.parametrize(("nocite", "names"), [("@c", ["Cam"]), ("@c, @d", ["Cam", "Dal"])])
def test_what_only_a_solution_cites_is_listed_only_if_nocite_names_it(notes, nocite, names):
    assert notes(SOLUTION, front=f"{FRONT}\nnocite: '{nocite}'").err == ""
    assert listed("en") == names


@pytest.mark.parametrize(
    ("ending", "headings"),
    [
        ("# Answers\n\n::: {.solution}\nIt is 4.\n:::", "1 Answers References"),
        ("::: {.solution}\nIt is 4.\n:::\n\n# Reading", "1 Reading"),
        ("# Reading\n\n::: {#refs}\n:::\n\n# Last\n\nText.", "1 Reading"),
    ],
)
def test_the_list_stands_under_a_heading_that_is_meant_for_it(notes, ending, headings):
    assert notes(f"[@c]\n\n{ending}", front=FRONT).err == ""
    assert f"{headings} Cam (2000)." in edition_text(page_in(), "en")


@pytest.mark.parametrize("group", ["[@c, @d]", "[@c @d]", "[e.g., @c, p. 3,@d]", "[@c and @d]"])
def test_keys_without_a_semicolon_between_them(notes, group):
    assert notes(group, front=FRONT).err == ""
    assert listed("en") == ["Cam", "Dal"]
    assert "@" not in edition_text(page_in(), "en")
    assert "named 'yok'" in notes(group.replace("@d", "@yok"), front=FRONT).err


def test_an_entry_shows_what_is_needed_to_find_it(notes):
    write(
        "h/a.bib",
        "@book{a, editor = {{Group}}, title = {A}, year = 2000}"
        "@incollection{b, title = {B}, booktitle = {C}, chapter = 4, year = 2000}"
        "@software{c, title = {D}, version = {4.3}, year = 2000}",
    )
    assert notes("[@a, pp. 3--4; @b; @c]", front=FRONT).err == ""
    text = edition_text(page_in(), "en")
    for part in ("pp. 3–4", "Group (Ed.) (2000).", "C, chapter 4.", "v4.3."):
        assert part in text


def test_initials_after_a_surname_need_a_comma(notes):
    write("h/a.bib", "@book{a, author = {Surname A and Other BC}, title = {A}}")
    assert "whose last word would be the surname" in notes("@a", front=FRONT).err
