"""What a reader gets where a translation is behind."""

import re

import pytest
from pypdf import PdfReader

from tests.prose.translation.support import (
    append,
    edit,
    front,
    language_of,
    marked,
    sections,
    shown,
)
from tests.support import cell, page_in, pdf_text, results_in, spoken, text_of, unpacked, write

TR = "## Ortalama\n\nNotlar toplanır ve bölünür.\n\n## Sınav\n\nSınav pazartesi günü yapılır."
EN = "## Mean\n\nThe marks are added and divided.\n\n## Exam\n\nThe exam is on Monday."
EXERCISE = "\n\n::: {{#exr-a}}\n{}\n\n::: {{.solution}}\n{} {{% answer 4321.5 %}}\n:::\n:::"


def test_a_changed_section_shows_the_source_with_a_mark_and_its_language(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "pazartesi günü yapılır", "ertelendi")
    warnings = build()
    assert shown()[1:] == [
        "1 Mean The marks are added and divided.",
        "2 Sınav Not yet translated Sınav ertelendi.",
    ]
    assert language_of("ertelendi") == language_of("Sınav") == "tr"
    assert language_of("Not yet translated") == language_of("divided") == "en"
    assert marked("tr") == []
    assert "h/en.md: 1 section is not yet translated" in warnings
    assert "'Sınav' (h/tr.md:10)" in warnings


def test_a_translation_in_step_has_the_page_that_it_has_without_a_record(in_step, build, tmp_path):
    note = "[^a] See [this][b].\n\n[^a]: A note.\n\n[b]: https://example.org\n\n## Third\n\nText."
    in_step(
        TR
        + note.replace("A note", "Bir not")
        .replace("Third\n\nText", "Üç\n\nYazı")
        .replace("See", "Bkz."),
        EN + note,
    )
    assert build() == ""
    recorded = (tmp_path / "out/index.html").read_bytes()
    (tmp_path / "h/translated.json").unlink()
    build()
    assert (tmp_path / "out/index.html").read_bytes() == recorded


def test_english_may_be_the_source(olcut, build):
    write("h/en.md", front("Week one") + EN + " It has {{ 1500.5 }} points.")
    olcut("translate", "h")
    build()
    assert marked("tr") == [0, 1, 2]
    assert "It has 1,500.5 points." in shown("tr")[2]
    assert language_of("Monday", "tr") == "en"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("toplanır ve", "toplanır\nve"),
        ("toplanır ve", "toplanır   ve"),
        ("bölünür.", "bölünür. <!-- sonra bak -->"),
        ("bölünür.", "bölünür.\n\n\n<!-- ## Taslak -->\n"),
        ("bölünür.", "bölünür.\n\n::: {.content-hidden}\n## Taslak\n\nBir $x$ notu.\n:::"),
        ("> Bir alıntı", "> Bir\n> alıntı"),
        ("- bir madde", "- bir\n  madde"),
        ("|a|b|\n|-|-|", "| a   | b |\n|-----|---|"),
        ("$x + y$", "$x +\ny$"),
        ("\n", "\r\n"),
        ("- bir madde", "*   bir madde"),
        ("*z*", "_z_"),
        ("```sh", "``` sh"),
        ("bölünür.", "bölünür.\n\n[//]: # (sonra bak)"),
        ("## Sınav", "Sınav\n-----"),
    ],
)
def test_what_no_reader_sees_is_no_change(in_step, build, old, new):
    more = "\n\n> {} $x + y$\n\n- {}\n\n|a|b|\n|-|-|\n|1|2|\n\n*z*\n\n```sh\nls\n```"
    in_step(TR + more.format("Bir alıntı", "bir madde"), EN + more.format("A quote", "an item"))
    edit("h/tr.md", old, new)
    assert build() == ""
    assert marked() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("günü yapılır", "günü\n\nyapılır"),
        ("günü yapılır", "günü  \nyapılır"),
        ("günü", "*günü*"),
        ("## Sınav", "### Sınav"),
        ("## Sınav", "## Sınav {#exam}"),
        ("- iki", "  - iki"),
        ("    y = 1", "y = 1"),
        ("$x > y$", "$x < y$"),
        ("- bir", "> - bir"),
        ("$x > y$", "$$x > y$$"),
        ("\n>= b", "\n= b"),
    ],
)
def test_any_change_that_a_reader_sees_counts(in_step, build, old, new):
    more = "\n\n- {}\n- {}\n\n$x > y$\n\n$$a\n>= b$$\n\n```\nif x:\n    y = 1\n```"
    in_step(TR + more.format("bir", "iki"), EN + more.format("one", "two"))
    edit("h/tr.md", old, new)
    build()
    assert marked() == [2]


def test_values_claims_and_references_are_in_the_language_of_their_sentence(in_step, build):
    table = '\n\n{{% table "t" %}}{}{{% endtable %}}'
    values = (
        "values={'n': 1500.5, 'word': {'tr': 'elma', 'en': 'apple'}}, "
        "tables={'t': lambda language: Table([language.pick(tr='Sayı', en='N')], [[0.5]])}"
    )
    in_step(
        '## Bir\n\n{{ ref("t") }} ve {{ n }}.\n\n## İki\n\nYazı.' + table.format("Çizelge"),
        '## One\n\n{{ ref("t") }} and {{ n }}.\n\n## Two\n\nText.' + table.format("A table"),
        values=values,
    )
    edit(
        "h/tr.md",
        "Yazı.",
        '{{ n }} {{ word }}, {{ 3 }}’da {{ 0.4 | percent(0) | dative }} {{ ref("t") | locative }} '
        '{% claim "big" n > 1 %}çoktur{% endclaim %} $x = \\val{n}$.',
    )
    build()
    assert shown()[1] == "1 One Table 1 and 1,500.5."
    assert "1.500,5 elma, 3’te %40’a Tablo 1’de çoktur" in shown()[2]
    assert "Tablo 1. Çizelge Sayı 0,5" in shown()[2]
    assert spoken(page_in()) == spoken(page_in(), "tr")
    assert results_in()["claims"] == {"big": True}


def test_a_new_section_takes_its_number_and_moves_the_others_on(in_step, build):
    box = "\n\n::: {{#def-{}}}\n{}\n:::"
    in_step(TR + box.format("b", "Bkz. @def-b."), EN + box.format("b", "See @def-b."))
    edit("h/tr.md", "## Sınav", "## Yeni" + box.format("a", "Bkz. @def-b’da.") + "\n\n## Sınav")
    build()
    assert shown()[2] == "2 Yeni Not yet translated Tanım 1 Bkz. Tanım 2’de."
    assert shown()[3] == "3 Exam The exam is on Monday. Definition 2 See Definition 2."


def test_a_removed_section_is_left_out_and_named(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "## Ortalama\n\nNotlar toplanır ve bölünür.\n\n", "")
    assert "is left out: 'Mean' (h/en.md:6)" in build()
    assert shown()[1:] == ["1 Exam The exam is on Monday."]


def test_a_section_that_only_the_translation_has_stops_the_build(in_step, olcut):
    in_step(TR, EN)
    append("h/en.md", "\n## More\n\nOnly here.\n")
    done = olcut("build", "h", "--format", "html")
    assert done.status == 1
    assert "h/en.md:14: the section `More` has no source in h/tr.md" in done.err


def test_a_translation_in_progress_is_not_published(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "## Sınav", "## Ödev\n\nİki soru.\n\n## Sınav")
    edit("h/en.md", "## Exam", "## Homework\n\nTwo {{ unfinished\n\n## Exam")
    build()
    assert marked() == [2]
    assert "Homework" not in text_of(page_in())


def test_the_front_matter_is_a_section_of_its_own(in_step, build):
    in_step("Giriş yazısı.\n\n" + TR, "Opening words.\n\n" + EN, "date: 2027-02-18")
    edit("h/tr.md", "2027-02-18", "2027-02-25")
    build()
    assert shown()[0] == "Birinci hafta Not yet translated 25 Şubat 2027 Opening words."
    assert language_of("Birinci hafta") == language_of("Şubat") == "tr"
    assert language_of("Opening") == "en"


def test_a_title_that_is_a_heading_goes_with_its_opening(olcut, build):
    write("h/tr.md", "# Birinci hafta\n\nGiriş.\n\n" + TR)
    write("h/en.md", front("Week one") + "Opening.\n\n" + EN)
    olcut("translate", "h", "--from", "tr")
    edit("h/tr.md", "Birinci", "İlk")
    build()
    assert shown()[0] == "İlk hafta Not yet translated Giriş."
    assert marked() == [0]


def test_a_lesser_heading_is_marked_apart_from_its_section(in_step, build):
    in_step(TR + "\n\n#### Yer\n\nAmfi.", EN + "\n\n#### Place\n\nThe hall.")
    edit("h/tr.md", "Amfi", "Derslik")
    build()
    assert shown()[2] == "2 Exam The exam is on Monday. Yer Not yet translated Derslik."
    assert language_of("Yer") == "tr"


def test_links_by_a_heading_s_words_lead_across_the_languages(in_step, build):
    in_step(
        TR.replace("bölünür.", "bölünür: [a](#sınav).") + " [b](#ortalama)",
        EN.replace("divided.", "divided: [a](#exam).") + " [b](#mean)",
    )
    edit("h/tr.md", "pazartesi", "salı")
    build()
    links = [link["href"] for section in sections()[1:] for link in section.select("p a")]
    assert links == ["#en-section-2", "#en-section-1"]


def test_a_citation_is_worded_as_its_sentence_is(in_step, build):
    in_step(TR, EN)
    write("h/a.bib", "@book{k, author={Kaya, A. and Demir, B.}, title={Kitap}, year=2020}")
    edit("h/tr.md", "hafta\n", "hafta\nbibliography: a.bib\n")
    edit("h/tr.md", "yapılır", "yapılır [@k, s. 12]")
    build()
    assert "(Kaya ve Demir" in shown()[2]
    assert shown()[3].startswith("References Kaya")
    assert marked() == [2]


def test_a_changed_cell_runs_once_and_both_languages_get_its_numbers(in_step, build):
    code = cell("n = 5\nopen('runs', 'a').write('x');", echo="false")
    in_step(
        f"## Veri\n\n{code}\n## Sonuç\n\n{{{{ n }}}} kişi.",
        f"## Data\n\n{code}\n## Result\n\n{{{{ n }}}} people.",
    )
    edit("h/tr.md", "n = 5", "n = 7")
    build("--lang", "en")
    assert shown()[2] == "2 Result 7 people."
    assert open("h/runs").read() == "x"  # noqa: PTH123, SIM115


def test_a_figure_that_stands_twice_on_the_page_has_its_own_ids(in_step, build):
    in_step(TR, EN)
    append(
        "h/tr.md",
        "\n"
        + cell("import matplotlib.pyplot as p\np.plot([0.5, 1]);", label="fig-a", fig_cap="Çizgi"),
    )
    build()
    ids = [element["id"] for element in page_in().select("[id]")]
    assert len(ids) == len(set(ids))
    assert "Şekil 1. Çizgi" in shown()[2]
    assert "0,5" in shown()[2]


def test_a_solution_that_is_behind_is_withheld_and_marked_in_the_key(in_step, build):
    in_step(TR + EXERCISE.format("Bulun.", "Gizli"), EN + EXERCISE.format("Find it.", "Secret"))
    edit("h/tr.md", "Gizli", "Saklı")
    build("--key", "key", formats="html,pdf")
    for data in unpacked("out"):
        assert not re.search("Saklı|Gizli|Secret|4.?321".encode(), data)
    assert shown(folder="key")[2].endswith("Alıştırma 1 Bulun. Çözüm Saklı 4.321,5")
    assert marked(folder="key") == [2]
    assert "2 Sınav Not yet translated Sınav pazartesi" in pdf_text("key")
    assert "Secret" not in pdf_text("key")


def test_what_the_source_comes_to_withhold_leaves_the_translation_too(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "## Sınav", "::: {.content-hidden}\n## Sınav")
    append("h/tr.md", ":::\n")
    build("--lang", "en")
    assert "Monday" not in text_of(page_in())


def test_solutions_that_the_source_stops_showing_are_withheld_in_both(in_step, build):
    tr, en = TR + EXERCISE.format("Bulun.", "Gizli"), EN + EXERCISE.format("Find it.", "Secret")
    in_step(tr, en, "solutions: shown")
    edit("h/tr.md", "solutions: shown", "")
    build("--lang", "en")
    assert "Secret" not in text_of(page_in())
    assert marked() == []


def test_a_flag_that_only_the_source_sets_hides_its_block_in_both(in_step, build):
    block = '\n\n::: {{.content-hidden when-meta="exam"}}\n{}\n:::'
    in_step(TR + block.format("Gizli yazı."), EN + block.format("Secret text."), "exam: false")
    edit("h/tr.md", "exam: false", "exam: true")
    build("--lang", "en")
    assert not re.search("Secret|Gizli", text_of(page_in()))


def test_the_paper_says_which_language_to_read_aloud(in_step, build):
    tr, en = TR + EXERCISE.format("Bulun.", "Açık"), EN + EXERCISE.format("Find it.", "Open")
    in_step(tr, en, "solutions: shown")
    edit("h/tr.md", "pazartesi", "salı")
    build("--lang", "en", formats="pdf")
    assert "Solutions Alıştırma 1 Not yet translated Açık" in pdf_text()
    reader = PdfReader("out/report.pdf")
    tags = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    languages = {
        (t["/S"], t["/Lang"]) for t in tags if isinstance(t, dict) and {"/S", "/Lang"} <= t.keys()
    }
    assert {("/Art", "en"), ("/H2", "tr"), ("/Div", "tr")} <= languages


def test_the_translation_s_file_alone_is_marked_too(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "pazartesi", "salı")
    build(source="h/en.md")
    assert marked() == [2]


def test_current_sections_must_still_agree(in_step, olcut):
    in_step(
        TR.replace("Notlar", "{{ n }} not"),
        EN.replace("The marks", "{{ n }} marks"),
        values="values={'n': 3}",
    )
    edit("h/tr.md", "pazartesi", "salı")
    edit("h/en.md", "{{ n }}", "Three")
    done = olcut("build", "h", "--format", "html")
    assert done.status == 1
    assert (
        "h/tr.md:8: the value n is used here, but not in the same section at h/en.md:6" in done.err
    )


def test_with_a_record_a_list_may_have_another_length(in_step, build):
    in_step(TR + "\n\n- kalem\n- silgi", EN + "\n\n- a pencil and a rubber")
    assert build() == ""


def test_a_copy_with_no_record_is_marked(olcut, build):
    text = front("Birinci hafta") + TR + " Bu bir duyurudur ve çok önemlidir."
    write("h/tr.md", text)
    write("h/en.md", text)
    assert "`olcut translate h --from tr`" in build()
    assert marked() == [0, 1, 2]
    assert language_of("Notlar") == "tr"


def test_a_copy_over_a_recorded_translation_is_marked(in_step, build, tmp_path):
    in_step(TR, EN)
    write("h/en.md", (tmp_path / "h/tr.md").read_bytes())
    build()
    assert marked() == [0, 1, 2]


def test_the_index_says_which_weeks_are_partly_translated(in_step, build):
    write("c/course.yml", "title: Ders\nhandouts: [a, b]")
    in_step(TR, EN, folder="c/a")
    in_step(TR, EN, folder="c/b")
    edit("c/b/tr.md", "Birinci", "İkinci")
    build(source="c")
    items = {code: [text_of(li) for li in sections(code)[0].select("li")] for code in ("tr", "en")}
    assert items["en"] == ["Week one", "İkinci hafta (partly translated)"]
    assert items["tr"] == ["Birinci hafta", "İkinci hafta"]
    assert language_of("İkinci") == "tr"
    assert text_of(page_in("out/a").select_one("[lang=en] .pages [lang=tr]")) == "İkinci hafta"


@pytest.mark.parametrize("options", [(), ("--lang", "en")])
def test_a_source_that_becomes_a_draft_holds_its_translation_back(
    in_step, build, options, tmp_path
):
    write("c/course.yml", "title: Ders\nhandouts: [a, b]")
    in_step(TR, EN, folder="c/a")
    in_step(TR, EN, folder="c/b")
    edit("c/b/tr.md", "hafta\n", "hafta\ndraft: true\n")
    build(*options, source="c")
    assert not (tmp_path / "out/b").exists()


def test_a_section_may_end_with_a_backslash(in_step, build):
    in_step(TR.replace("bölünür.", "bölünür.\\"), EN)
    edit("h/tr.md", "Notlar", "Sayılar")
    build()
    assert marked() == [1]


def test_a_cell_that_is_behind_may_have_its_code_in_the_translation(in_step, build):
    in_step(f"{TR}\n\n{cell('', label='a')}", f"{EN}\n\n{cell('print(6 * 7)', label='a')}")
    edit("h/tr.md", "pazartesi", "salı")
    build()
    assert shown()[2].endswith("42")
