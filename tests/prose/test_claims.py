"""Claims, and the agreement of the two languages."""

import pytest

from tests.support import edition_text, files_in, page_in, results_in

PARTS = 'values={"a": 0.25, "b": {"x": 0.75}}, tables={"t": Table(["h"], [["r"]])}'


def test_a_claim_chooses_its_wording_and_its_verdict_is_recorded(handout):
    prose = """It is
{% claim "true" b.x > a %}
high,
{% else %}
low,
{% endclaim %}
and {% claim "false" b.x < a %}small{% else %}large{% endclaim %}."""
    assert handout(prose, parts=PARTS).status == 0
    assert [p.get_text().split() for p in page_in().select("main p")] == [
        ["It", "is", "high,", "and", "large."]
    ]
    assert results_in()["claims"] == {"false": False, "true": True}


@pytest.mark.parametrize("formats", ["html", "json"])
def test_every_false_claim_is_listed_and_the_old_output_stays(handout, formats):
    handout("Old.", "Eski.")
    before = files_in("out")
    prose = """{% claim "first" a > b.x %}A {{ a }} leads.{% endclaim %}
{% claim "fine" a < 1 %}Fine.{% endclaim %}
{% claim "second" a == 1 %}Perfect.{% endclaim %}"""
    done = handout(prose, prose, parts=PARTS, formats=formats)
    assert done.status == 1
    assert (
        'h/en.md:3: the claim "first" is false.\n'
        "    sentence:  A {{ a }} leads.\n"
        "    condition: a > b.x\n"
        "    values:    a = 0.25, b.x = 0.75\n"
        'h/en.md:5: the claim "second" is false.\n'
    ) in done.err
    assert done.err.count("is false") == 4
    assert files_in("out") == before


def test_a_claim_in_a_loop_must_hold_each_time(handout):
    prose = '{% for n in [1, 5, 2] %}{% claim "small" n < 3 %}Small.{% endclaim %}{% endfor %}'
    assert "n = 5" in handout(prose).err


SMALL = '{% claim "small" n < 3 %}Small.{% else %}Large.{% endclaim %}'


@pytest.mark.parametrize(
    "prose",
    [
        "{% for n in [1, 5] %}" + SMALL + "{% endfor %}",
        "{% for n in [5, 1] %}" + SMALL + "{% endfor %}",
        "{% set n = 1 %}" + SMALL + " {% set n = 5 %}" + SMALL,
        "{% set n = 5 %}" + SMALL + " {% set n = 1 %}" + SMALL,
    ],
)
def test_a_claim_that_is_made_twice_and_is_false_once_is_recorded_as_false(handout, prose):
    assert handout(prose).status == 0
    assert results_in()["claims"] == {"small": False}


def test_one_name_cannot_have_two_conditions(handout):
    done = handout('{% claim "c" 1 > 0 %}{% endclaim %}\n{% claim "c" 2 > 0 %}{% endclaim %}')
    assert done.err.startswith('h/en.md:4: the claim "c" has another condition at h/en.md:3')


def claim(condition):
    return f'{{% claim "c" {condition} %}}Text.{{% endclaim %}}'


@pytest.mark.parametrize(
    ("turkish", "english", "said"),
    [
        ("## Bir {#one}", "## One {#two}", "h/tr.md:3: here is the section `## Bir {#one}`"),
        ("## Bir\n## İki", "## One\n### Two", "but h/en.md:4 has the section `### Two"),
        ("## Bir\n## İki", "## One", "h/tr.md:4: here is the section"),
        ("Metin.", claim("a < 1"), 'h/en.md:3: the claim "c" is used here, but not'),
        (claim("a < 1"), claim("a <= 1"), "`a < 1`, but at h/en.md:3 it has `a <= 1`"),
        ("{{ a }}", "{{ b.x }}", "h/tr.md:3: the value a is used here, but not"),
        ("{{ a }}\n## Bir", "## One\n{{ a }}", "h/en.md:4: the value a is used here"),
        ("{{ a + 1 }}", "{{ a + 2 }}", "h/tr.md:3: the number 1.25 is used here"),
        ('{% table "t" %}Tablo.{% endtable %}', "Text.", 'h/tr.md:3: the table "t" is used here'),
    ],
)
def test_a_difference_between_the_languages_is_placed(handout, turkish, english, said):
    done = handout(english, turkish, parts=PARTS)
    assert done.status == 1
    assert said in done.err


def test_word_order_spacing_and_suffixes_may_differ(handout):
    turkish = "{{ b.x | score | ablative }} {{ a | score | dative }} " + claim("a<1")
    english = claim("a < 1") + " to {{ a | score }} from {{ b['x'] | score }}"
    assert handout(english, turkish, parts=PARTS).status == 0
    assert "0,7500’den 0,2500’e" in edition_text(page_in(), "tr")


def test_the_same_condition_must_come_to_the_same_verdict(handout):
    prose = '{%% set limit = %s %%}{%% claim "c" a < limit %%}Low.{%% else %%}High.{%% endclaim %%}'
    done = handout(prose % 0.1, prose % 0.5, parts=PARTS)
    assert done.status == 1
    assert 'h/tr.md:3: the claim "c" has another verdict here than at h/en.md:3' in done.err
