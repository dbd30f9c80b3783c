"""No false sentence is published, and no text is lost."""

import pytest

from tests.support import (
    cell,
    edition_text,
    page_in,
    results_in,
    spoken,
    table_rows,
    text_of,
    write,
)

VALUES = """values={"a": 0.5, "b": 0.25, "nan": float("nan"), "no": None, "xs": [1, float("nan")],
"d": {"k": None, "j": 1}, "rows": [{"s": "9.5"}, {"s": "10.2"}], "t": "9.5", "u": "10.2"}"""
MACROS = "{% macro s(x) %}{{ x | score }}{% endmacro %}{% macro w(x) %}x{{ x }}{% endmacro %}"


def claim(condition):
    return f'{{% claim "c" {condition} %}}Yes.{{% else %}}No.{{% endclaim %}}'


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("nan > b", "nan is nan"),
        ("not (nan < b)", "nan is nan"),
        ("no != b", "no is None"),
        ("nan != b", "nan is nan"),
        ("not no", "no is None"),
        ("b < a < nan", "nan is nan"),
        ("(nan - b) | abs < 1", "nan is nan"),
        ("no + 1 > b", "no is None"),
        ("xs | min > 0", "an entry of xs is nan"),
        ("d.values() | max > 0", "is None"),
        ("xs | select('gt', 0) | list | length == 1", "is nan"),
        ("t > u", "t is the text '9.5', and text is being ordered"),
        ("t == 9.5", "t is the text"),
        ("[t, u] | max == t", "text is being ordered"),
        ("(rows | max(attribute='s')).s == t", "text is being ordered"),
    ],
)
def test_a_claim_on_what_is_no_number_stops(handout, condition, said):
    done = handout(claim(condition), parts=VALUES)
    assert done.status == 2, done.err
    assert done.err[:10] == "h/en.md:3:"
    assert said in done.err


@pytest.mark.parametrize(
    "prose", ["{% if nan > b %}A{% endif %}", "{{ [t, u] | max }}", "{% set m = xs | min %}"]
)
def test_a_plain_condition_on_what_is_no_number_stops(handout, prose):
    assert handout(prose, parts=VALUES).status == 2


@pytest.mark.parametrize(
    "condition",
    [
        "no is none",
        "no == none",
        "no is none or no > b",
        "xs | length == 2",
        "'k' in d",
        "t | float < u | float",
        "'2027-01-02' > '2026-12-31' and 'b' > 'a'",
        "(a | score) == 0.5 and (a | score) != 0.25",
        "s(b) < s(a) and s(10) > s(9) and s(a) == 0.5",
        "w('ab') | length == 3 and w('ab') | upper == 'XAB' and w('ab').startswith('xa')",
    ],
)
def test_a_sound_claim_holds(handout, condition):
    assert handout(MACROS + claim(condition), parts=VALUES).err == ""
    assert results_in()["claims"] == {"c": True}


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("{{ w('ab') | upper }} {{ s(a) | string }}", "XAB 0.5000"),
        (
            "{{ w('*') ~ '*b*' }} {{ '*b*' | e }} {{ [w(1), '*b*'] | join(' ') }}",
            "x**b* *b* x1 *b*",
        ),
        ("{% filter upper %}a{{ 'b' }}{% endfilter %}", "AB"),
        ("{{ ['2021', '2020'] | sort | listed }}", "2020 and 2021"),
        ("A{#\ncomment\n#}B{#word#}C", "ABC"),
    ],
)
def test_macros_and_comments(handout, prose, shown):
    assert handout(MACROS + prose, parts=VALUES).err == ""
    assert edition_text(page_in(), "en") == f"Title {shown}"


@pytest.mark.parametrize(
    "prose", ["## A {# one}\n\nLost. {# note #}", "{# open\n\nLost. {# note #}"]
)
def test_a_comment_that_would_swallow_text_stops(handout, prose):
    assert handout(prose).err.startswith("h/en.md:3: this opens a comment")


@pytest.mark.parametrize(
    ("turkish", "english", "said"),
    [
        ("1.500 kişi", "1.500 people", "1.500 is typed here, but the same section at"),
        (
            "Skor 0,9100 oldu.",
            "It was 0.7000.",
            "h/tr.md:3: 0,9100 is typed here, but the same section at h/en.md:3 has 0.7000",
        ),
        (
            "1.500 kişi, %12,5, Python 3.11, 19. yüzyıl, dört",
            "1,500 people, 12.5%, Python 3.11, the 1800s, 4",
            "",
        ),
        (None, "It was 0.833.", "0.833 is typed, so it will not follow the value x"),
        ("%83,3 oldu.", None, "Write {{ x | percent(1) }}"),
        (None, "All 1,312 of them.", "the value n"),
        (None, "About 0.83, in 1000 steps, on 2027-02-18.", ""),
        ('{{ [1, 2] | join(", ") }} {{ [1.5, 2.5] | join("; ") }}', None, ""),
    ],
)
def test_warnings(handout, turkish, english, said):
    done = handout(english, turkish, "values={'x': 0.83334, 'y': 0.83331, 'n': 1312, 'k': 1000}")
    assert done.status == 0, done.err
    assert done.err.count("\n") == bool(said)
    assert said in done.err


def two_tables(handout, cell_code):
    code = f"""
import random
draw = random.Random(1).random
def table(language): return Table(["a", "b"], [["c", {cell_code}]])"""
    prose = '{% table "x" %}Caption.{% endtable %}'
    return handout(prose, prose, "tables={'x': table}", code)


@pytest.mark.parametrize(
    "cell_code",
    [
        "draw()",
        "f'{draw():.2f} ± 0.1'",
        "Cell(1, note=language.score(draw()))",
        "language.pick(tr=1, en=-1)",
    ],
)
def test_a_table_with_other_numbers_in_each_language_stops(handout, cell_code):
    done = two_tables(handout, cell_code)
    assert done.status == 1
    assert 'h/tr.md:3: the table "x" has other numbers in each language' in done.err


@pytest.mark.parametrize(
    "cell_code",
    [
        "language.percent(0.125)",
        "language.number(0.5, language.pick(tr=1, en=2))",
        "language.pick(tr='18.02.2027', en='2027-02-18')",
        "language.pick(tr='19. yüzyıl', en='the 1800s')",
        "language.pick(tr='dört', en=4)",
    ],
)
def test_each_language_may_write_a_tables_numbers_in_its_own_way(handout, cell_code):
    assert two_tables(handout, cell_code).err == ""


@pytest.mark.parametrize(
    ("prose", "holder"),
    [
        ('1. One.\n\n   {% table "t" %}Caption.{% endtable %}\n2. Two.', "li"),
        ('- One {% table "t" %}Caption.{% endtable %} more.\n- Two.', "li"),
        ('- One.\n  {% table "t" %}\n  Caption.\n  {% endtable %}\n- Two.', "li"),
        ('> {% table "t" %}\n> Caption.\n> {% endtable %}\n> More.', "blockquote"),
        ('Text.\n    {% table "t" %}Caption.{% endtable %}', "section"),
    ],
)
def test_an_exhibit_stays_where_it_stands(handout, prose, holder):
    assert handout(prose, parts="tables={'t': Table(['a'], [['b']])}").err == ""
    page = page_in()
    assert page.select_one("#en-t").parent.name == holder
    assert text_of(*page.select(".caption")) == "Table 1. Caption."
    assert len(page.select("main :is(ul, ol, blockquote)")) == (holder != "section")


def test_each_handout_gets_its_own_helpers(olcut):
    for name in ("one", "two"):
        write(f"{name}/helpers.py", f"NAME = {name!r}")
        write(
            f"{name}/handout.py",
            "import helpers, olcut\nhandout = olcut.Handout(values={'n': helpers.NAME})",
        )
        write(f"{name}/en.md", "# T")
        olcut("build", name, "--format", "json")
        assert results_in()["values"] == {"n": name}


def test_values_that_lecturers_have(handout):
    code = """
import datetime, decimal, pandas as pd
from scipy import stats
frame = pd.DataFrame({"year": [2025, None], "n": [1312, 7], "p": [0.5, 0.125]},
    pd.Index(["a", "b"], name="group"))
values = {"s": frame.n.describe(), "t": stats.ttest_ind([1, 2, 3], [7, 8, 9.5]),
    "b": stats.binomtest(3, 10),
    "day": datetime.date(2027, 2, 18), "d": decimal.Decimal("2.675")}"""
    prose = """{{ s.max }} {{ t.pvalue | pvalue }} {{ day | date | locative }}
{{ d | number(2) }} x̄ H₀ ∑ ∈
{% table "f" %}Çerçeve.{% endtable %}"""
    assert (
        handout(
            tr=prose, code=code, parts="values=values, tables={'f': frame}", formats="html,pdf"
        ).err
        == ""
    )
    assert "1.312 0,003 18 Şubat 2027’de 2,68" in edition_text(page_in(), "tr")
    assert table_rows(page_in(), "tr-f") == [
        ["group", "year", "n", "p"],
        ["a", "2025,0", "1312", "0,500"],
        ["b", "–", "7", "0,125"],
    ]
    values = results_in()["values"]
    assert values["s"]["count"] == 2
    assert values["t"]["df"] == 4
    assert values["b"]["k"] == 3
    assert (
        "not the string 'year'"
        in handout(code=code, parts="tables={'f': Table(frame.columns, frame)}").err
    )


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("{{ -z**2 }} {{ (-z)**2 }} {{ 2**3**2 }} {{ z**-1 }} {{ 1 - z**2 }}", "−4 4 512 0.5 −3"),
        ("`{python} -z**2` `{python} len('abc')` `{python} round(z / 3, 1)`", "−4 3 0.7"),
        ('`{python} f"{z:.2f} <b>"` `{python} sum(z * n for n in (1, 2))`', "2.00 <b> 6"),
    ],
)
def test_an_expression_means_what_it_does_in_python(notes, prose, shown):
    assert notes(f"{cell('z = 2', echo='false')}\n{prose}").status == 0
    assert edition_text(page_in(), "en") == f"Title {shown}"


@pytest.mark.parametrize("dollars", ["$", "$$"])
@pytest.mark.parametrize("code", ["z", "round(z + 0.001, 1)", 'f"{z:.1f}"'])
def test_inline_python_in_a_formula_is_a_value(notes, dollars, code):
    prose = f"{dollars}a = `{{python}} {code}`{dollars} and $a = 2.5$"
    assert notes(f"{cell('z = 2.5')}\n{prose}") == (0, "", "")
    computed, typed = spoken(page_in())
    assert computed == typed


@pytest.mark.parametrize(
    ("frame", "first_row"),
    [
        ("pd.Series([0, 0, 0, 1, 1, 2]).value_counts().to_frame()", ["0", "3"]),
        ("pd.DataFrame({'P': [0.25, 0.75]}, index=[0, 1])", ["0", "0.25"]),
        ("pd.DataFrame({'P': [0.25, 0.75]})", ["0.25"]),
        ("pd.DataFrame({'p': [0.049996, 0.3]})", ["0.049996"]),
    ],
)
def test_a_frame_keeps_an_index_that_is_data_and_a_p_value_below_its_level(notes, frame, first_row):
    assert notes(cell(f"import pandas as pd\n{frame}", label="tbl-a", tbl_cap="A")).status == 0
    assert table_rows(page_in(), "en-tbl-a")[1] == first_row


def test_a_typed_suffix_agrees_whatever_follows_ki(notes):
    assert notes(tr="::: {#def-a}\nA\n:::\n\n@def-a'dakilerden").status == 0
    assert edition_text(page_in(), "tr").endswith("Tanım 1’dekilerden")


def test_turkish_notes_without_a_language_are_warned_of(olcut):
    write("a.md", "---\ntitle: A\n---\n" + "Bu dağılımın ortalaması şudur. " * 10)
    assert "Add `lang: tr`" in olcut("build", "a.md", "--format", "html").err
    assert olcut("build", "a.md", "--format", "html", "--lang", "tr").err == ""


def test_stars_between_digits_multiply(notes):
    assert notes("2*3*4 = 24, 2**3 and 4**2, *5* or **6**.").status == 0
    assert edition_text(page_in(), "en") == "Title 2*3*4 = 24, 2**3 and 4**2, 5 or 6."


@pytest.mark.parametrize(
    ("prose", "status"),
    [
        ("$ x^2 + y $", 0),
        ("So $the mean = 5 $.", 2),
        ("From $5 to x = $ 10, $ 3 = 3$ and $MY_HOME or $PATH.", 0),
    ],
)
def test_spaced_dollars_that_may_hold_prose_or_a_formula_are_named(notes, prose, status):
    done = notes(prose)
    assert done.status == status
    assert ("is no formula" in done.err) == bool(status)


@pytest.mark.parametrize("language", ["tr", "en"])
def test_a_printed_number_converts_back_to_itself(notes, language):
    macro = "{% macro m(x) %}{{ x }}{% endmacro %}"
    prose = "{{ (m(1500) | int == 1500) | int }} {{ (m(-2.5) | float * 4) | count }}"
    assert notes(**{language: macro + prose}).err == ""
    assert edition_text(page_in(), language) == "Title 1 −10"


def test_text_that_is_no_number_does_not_become_zero(notes):
    assert "'3,5' is no number" in notes("{{ '3,5' | float }}").err
    assert notes("{{ '3,5' | float(0) }} {{ 0.999994 | round(5) }}").err == ""
    assert edition_text(page_in(), "en") == "Title 0 0.99999"


def test_a_percent_sign_after_a_bracket_does_not_cut_a_formula_short(notes):
    assert "may be a percent sign" in notes("$$\n100(1-a)% \\text{ sure}\n$$").err


def test_a_bound_takes_the_place_of_an_equals_sign_in_prose(notes):
    assert notes("p = {{ 0.0001 | pvalue }}, p = {{ 0.5 | pvalue }}, n = {{ '<3' }}").status == 0
    assert "p < 0.001, p = 0.500, n = <3" in edition_text(page_in(), "en")


def test_values_with_only_a_space_between_them_stay_two_numbers(notes):
    assert notes(r"$\val{2} \val{3}$ and $2(3)$").status == 0
    live, typed = spoken(page_in())
    assert live == typed
