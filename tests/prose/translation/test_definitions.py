"""Notes, links, macros and names that one section defines and another uses."""

import pytest

from tests.prose.translation.support import edit, language_of, marked, sections, shown
from tests.support import page_in, spoken, text_of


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
