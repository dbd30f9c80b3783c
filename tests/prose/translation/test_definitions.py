"""Notes, links, macros and names that one section defines and another uses."""

import pytest

from tests.prose.translation.support import edit, language_of, marked, sections, shown
from tests.support import cell, page_in, spoken, text_of


def two(first, second, headings=("Bir", "İki")):
    return f"## {headings[0]}\n\n{first}\n\n## {headings[1]}\n\n{second}"


def english(first, second):
    return two(first, second, ("One", "Two"))


def notes():
    return [text_of(note).rstrip(" ↑") for note in sections()[-1].select(".footnote-item")]


def test_a_note_belongs_to_the_section_with_its_mark(in_step, build):
    in_step(
        two("Yazı.[^a]", "Son.\n\n[^a]: Eski not."), english("Text.[^a]", "End.\n\n[^a]: Old note.")
    )
    edit("h/tr.md", "Son.", "Sonu.")
    build()
    assert marked() == [2]
    assert notes() == ["Old note."]
    assert language_of("Old note") == "en"

    edit("h/tr.md", "Sonu.", "Son.")
    edit("h/tr.md", "Eski not.", "Yeni not.\n\n    İkinci paragraf.")
    build()
    assert marked() == [1]
    assert notes() == ["Yeni not. İkinci paragraf."]
    assert language_of("İkinci paragraf") == "tr"


def test_the_same_label_may_mean_another_note_or_link_in_each_file(in_step, build):
    in_step(
        two(
            "Yazı.[^1] [a][1]",
            "Son.[^2] [b][2]\n\n[^1]: Birinci.\n[^2]: İkinci.\n\n[1]: https://a.example\n[2]: https://b.example",
        ),
        english(
            "Text.[^2] [a][2]",
            "End.[^1] [b][1]\n\n[^2]: First.\n[^1]: Second.\n\n[2]: https://a.example\n[1]: https://b.example",
        ),
    )
    edit("h/tr.md", "Yazı.", "Yazı [1].")
    build()
    assert notes() == ["Birinci.", "Second."]
    links = [(text_of(a), a["href"]) for s in sections() for a in s.select("a[href^=https]")]
    assert links == [
        ("1", "https://a.example"),
        ("a", "https://a.example"),
        ("b", "https://b.example"),
    ]


def test_a_changed_address_puts_the_section_that_links_to_it_behind(in_step, build):
    link = "\n\n[form]: https://old.example"
    in_step(
        two("Bu [form] doldurulur.", "Son." + link), english("Fill in the [form].", "End." + link)
    )
    edit("h/tr.md", "old.", "new.")
    build()
    assert marked() == [1]
    assert "old.example" not in str(page_in())


def test_a_value_in_a_note_does_not_tie_it_to_where_it_is_defined(in_step, build):
    in_step(
        two("Yazı.[^a]", "Son.\n\n[^a]: {{ 0.5 }} kadar."),
        english("Text.[^a]", "End.\n\n[^a]: About {{ 0.5 }}."),
    )
    edit("h/tr.md", "[^a]:", "## Üç\n\nEk.\n\n[^a]:")
    build()
    assert marked() == [3]
    assert notes() == ["About 0.5."]


@pytest.mark.parametrize("options", [(), ("--lang", "en")])
@pytest.mark.parametrize(
    ("definition", "use", "expected"),
    [
        ("{% set n = 1500.5 %}", "{{ n }}", "2,500.5"),
        ("{% set n = 1500.5 | number(2) %}", "{{ n }}", "2,500.50"),
        ("{% macro n() %}{{ 1500.5 }}{% endmacro %}", "{{ n() }}", "2,500.5"),
        ("{% if true %}{% set n = 1500.5 %}{% endif %}", "{{ n }}", "2,500.5"),
    ],
)
def test_a_name_that_was_only_copied_follows_the_source(
    in_step, build, definition, use, expected, options
):
    in_step(
        two(f"{definition}\nYazı.", f"{use} lira."), english(f"{definition}\nText.", f"{use} lira!")
    )
    edit("h/tr.md", "1500", "2500")
    build(*options)
    assert marked() == [1]
    assert shown()[2] == f"2 Two {expected} lira!"


def test_a_translated_name_keeps_its_words_in_each_language(in_step, build):
    in_step(
        two('{% set fruit = "elma" %}\nYazı.', "Bir {{ fruit }}."),
        english('{% set fruit = "apple" %}\nText.', "One {{ fruit }}."),
    )
    edit("h/tr.md", "Yazı.", "Yazı {{ fruit }}.")
    build()
    assert shown()[1:] == ["1 Bir Not yet translated Yazı elma.", "2 Two One apple."]

    edit("h/tr.md", "Yazı {{ fruit }}.", "Yazı.")
    edit("h/tr.md", "Bir {{", "İki {{")
    build()
    assert shown()[1:] == ["1 One Text.", "2 İki Not yet translated İki elma."]


@pytest.mark.parametrize(("tr", "en"), [('n = "beş"', 'n = "five"'), ("n = 5", "count = 5")])
def test_a_definition_of_the_translator_s_own_is_not_shown_once_its_source_changes(
    in_step, build, tr, en
):
    name = en.split()[0]
    in_step(
        two(f"{{% set {tr} %}}\nYazı.", "{{ n }} kişi."),
        english(f"{{% set {en} %}}\nText.", f"{{{{ {name} }}}} people."),
    )
    edit("h/tr.md", tr, "n = 6")
    build("--lang", "en")
    assert shown()[2] == "2 İki Not yet translated 6 kişi."


def test_a_macro_of_the_front_matter_follows_the_source(in_step, build):
    in_step(two("$\\m$ olsun.", "Son."), english("Let $\\m$.", "End."), "macros: {m: 'x + 1'}")
    edit("h/tr.md", "'x + 1'", "'x + 2', k: 'y'")
    edit("h/tr.md", "Son.", "$\\k$ olur.")
    build()
    assert marked() == [2]
    assert spoken(page_in()) == ["x plus 2", "y"]


def test_a_section_that_is_moved_keeps_its_macro(in_step, build):
    define = "$\\newcommand{\\m}{x}$"
    in_step(two(f"{define} Yazı.", "$\\m$ olur."), english(f"{define} Text.", "It is $\\m$."))
    edit("h/tr.md", f"## Bir\n\n{define} Yazı.\n\n", f"{define}\n\n")
    build()
    assert shown()[1].startswith("1 Two It is")
    assert spoken(page_in()) == ["x"]


def three(language, *texts):
    headings = {"tr": ("Bir", "İki", "Üç"), "en": ("One", "Two", "Three")}[language]
    words = {"tr": "Yazı", "en": "Text"}[language]
    twins = zip(headings, texts, strict=True)
    return "\n\n".join(f"## {heading}\n\n{text}\n\n{words}: {heading}." for heading, text in twins)


@pytest.mark.parametrize(
    "texts",
    [
        (
            cell("m = 1.5", echo="false") + "\n{% set k = m | number(2) %}",
            cell("m = 9.5", echo="false"),
            "{{ k }}",
        ),
        ("{% set m = 1.5 %}{% set k = m | number(2) %}", "{% set m = 9.5 %}", "{{ k }}"),
        ("{% set k = 0.5 | number(2) %}", "{% set both = [k, k] %}", "{{ both[0] }}"),
        (
            '{% set f = variant.random.choice(["elma", "elma!", "elma?", "elma;"]) %}',
            "",
            "{{ f }} {{ variant.random.randint(1, 999) }}",
        ),
        (
            '{% set ns = namespace(t=0, w="elma") %}',
            "{% for i in [1, 2] %}{% set ns.t = ns.t + i %}{% endfor %}",
            "{{ ns.t }} {{ ns.w }}",
        ),
    ],
)
def test_a_section_that_is_behind_has_the_very_values_of_the_source(in_step, build, texts):
    in_step(three("tr", *texts), three("en", *texts).replace("elma", "apple"))
    edit("h/tr.md", "Yazı: Üç", "Başka")
    build()
    assert shown()[3].replace(" Not yet translated", "") == shown("tr")[3]


def test_a_name_that_only_the_translation_sets_does_not_reach_the_source_s_text(in_step, build):
    in_step(
        three("tr", "", "", "{{ city }}"),
        three("en", '{% set city = "Smyrna" %}', "", "{{ city }}"),
        values="values={'city': 'İzmir'}",
    )
    edit("h/tr.md", "Yazı: Üç", "Başka")
    build()
    assert "İzmir" in shown()[3]


def test_a_sum_is_not_added_twice_for_being_spaced_otherwise(in_step, build):
    texts = ("{% set t = 0 %}", "{% set t = t + 5 %}", "{{ t }}")
    in_step(three("tr", *texts), three("en", *texts).replace("t = t + 5", "t=t+5"))
    edit("h/tr.md", "Yazı: İki", "Başka")
    build("--lang", "en")
    assert shown()[3] == "3 Three 5 Text: Three."


def test_a_name_that_the_source_moves_into_a_cell_is_read_from_there(in_step, build):
    texts = ("{% set n = 5 %}", "", "{{ n }}")
    in_step(three("tr", *texts), three("en", *texts))
    edit("h/tr.md", "{% set n = 5 %}", cell("n = 7"))
    build()
    assert shown()[3] == "3 Three 7 Text: Three."


def test_a_link_that_the_source_takes_away_is_not_kept(in_step, build):
    link = "[form]: https://old.example"
    in_step(three("tr", "[form]", "", link), three("en", "[form]", "", link))
    edit("h/tr.md", link, "")
    build()
    assert "old.example" not in str(page_in())


def test_notes_that_are_only_numbered_anew_are_no_change(in_step, build):
    in_step(two("Yazı.", "Son.[^1]\n\n[^1]: Not."), english("Text.", "End.[^1]\n\n[^1]: Note."))
    edit("h/tr.md", "[^1]", "[^2]")
    edit("h/tr.md", "Yazı.", "Yazı.[^1]\n\n[^1]: Yeni.")
    build()
    assert marked() == [1]
    assert notes() == ["Yeni.", "Note."]


@pytest.mark.parametrize("changed", ["Yazı: Bir", "Yazı: Üç"])
@pytest.mark.parametrize(
    ("use", "definition"),
    [
        ("x[^LABEL]", "::: {.callout-note}\nx\n\n[^LABEL]: <https://a.example>\n:::"),
        ("[x][LABEL]", "::: {.callout-note}\n[LABEL]: https://a.example\n:::"),
        ("[x][LABEL]", '[LABEL]:\n  https://a.example\n  "x"'),
        ("[LABEL\nx]", "[LABEL x]: https://a.example"),
    ],
)
def test_a_note_or_link_is_found_in_a_box_and_across_lines(
    in_step, build, use, definition, changed
):
    tr, en = (three(code, use, "", definition).replace("LABEL", code) for code in ("tr", "en"))
    in_step(tr, en)
    edit("h/tr.md", changed, "Başka")
    build()
    assert len(marked()) == 1
    assert [a["href"] for s in sections() for a in s.select("a[href^=https]")] == [
        "https://a.example"
    ]


def test_a_title_that_is_behind_has_the_source_s_macros(in_step, build):
    in_step(two("Yazı.", "Son."), english("Text.", "End."))
    edit("h/tr.md", "hafta\n", "$\\m$\nmacros: {m: 'x + 1'}\n")
    build()
    assert spoken(page_in()) == ["x artı 1"]


NOTE = "x[^a]\n\n[^a]: {{ x }} NOTE.\n\n"
DRAW = "{{ variant.random.randint(1, 999) }}"


@pytest.mark.parametrize("changed", ["", "Yazı: İki", "Yazı: Üç"])
@pytest.mark.parametrize(
    "texts",
    [
        (cell("x = 1"), NOTE + cell("x = 2"), ""),
        (cell("x = 1"), "[^a]: {{ x }} NOTE.\n\n" + cell("x = 2"), "x[^a]"),
        ("", NOTE.replace("{{ x }}", DRAW) + DRAW, ""),
        ("", f"[^a]: {DRAW} NOTE.\n\n{DRAW}", "x[^a]"),
        ("", "x[^a]", "{% set x = 1500.5 | number %}\n\n[^a]: {{ x }} NOTE."),
    ],
)
def test_a_note_has_the_values_of_the_place_where_it_is_defined(in_step, build, texts, changed):
    in_step(three("tr", *texts).replace("NOTE", "not"), three("en", *texts).replace("NOTE", "note"))
    if changed:
        edit("h/tr.md", changed, "Başka")
    build()
    (note,), own = notes(), text_of(sections("tr")[-1].select_one(".footnote-item p"))
    number, word = note.split()
    assert number.translate(str.maketrans(",.", ".,") if word == "note." else {}) == own.split()[0]


@pytest.mark.parametrize(
    ("reference", "old", "new"),
    [
        ("@sec-a", "sec-a", "sec-b"),
        ('{{ ref("sec-a") }}', " {#sec-a}", ""),
        ("[it](#one)", "## Bir {#sec-a}\n\nYazı.", ""),
    ],
)
def test_a_translator_s_own_reference_to_what_is_gone_gives_way_to_the_source(
    in_step, build, reference, old, new
):
    in_step(
        two("Yazı.", "Yukarıda.", ("Bir {#sec-a}", "İki")),
        two("Text.", f"See {reference}.", ("One {#sec-a}", "Two")),
    )
    edit("h/tr.md", old, new)
    build()
    assert shown()[-1].endswith("Not yet translated Yukarıda.")
