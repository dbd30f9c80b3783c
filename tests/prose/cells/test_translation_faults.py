"""A string that is more than shown words may not differ between the languages."""

import pytest

from report.prose.cells.translation.literals import same_but_for_literals
from report.prose.cells.translation.templates import same_numbers
from tests.prose.cells.support import in_both, said
from tests.support import cell, write

START = "import pandas as pd, matplotlib.pyplot as plt; df = pd.read_csv('a.csv'); x = 0.25\n"
STEERS, UNSHOWN, PICKS = "but it steers", "no figure, table or text shows it", "pick other data"
FIELDS, NUMBERS = "fields or formats", "whose numbers differ"

FAULTS = {
    "an unused name": ('a = "«bir¦one»"', UNSHOWN),
    "a label without a legend": ('plt.plot([1], label="«bir¦one»");', UNSHOWN),
    "one of two": ('a = ["«bir¦one»", "«iki¦two»"]; print(a[0])', UNSHOWN),
    "a file's text": ('print("«bir¦one»", file=open("out.txt", "w"))', UNSHOWN),
    "a file": ('f = "«a¦b».csv"; print(f, len(pd.read_csv(f)))', STEERS),
    "a method": ('m = "«pearson¦spearman»"; print(m, df[["u", "v"]].corr(method=m))', STEERS),
    "options": ('o = {"method": "«pearson¦kendall»"}; print(o, df[["u"]].corr(**o))', STEERS),
    "a statistic": ('df.groupby("g").u.agg(["«mean¦median»"])', STEERS),
    "a colour": ('plt.plot([1], color="«red¦blue»"); plt.title("«red¦blue»");', STEERS),
    "through a function": (
        'def f(how): print(how, df.u.rank(method=how))\nf("«min¦max»")',
        STEERS,
    ),
    "an unknown function": (
        'import unicodedata; s = "«ş¦s»"; print(s, unicodedata.name(s))',
        STEERS,
    ),
    "a length": ('s = "«merhaba¦hello»"; print(s, len(s))', STEERS),
    "each length": ('w = ["«bir¦one»", "«üç¦three»"]; print(w, list(map(len, w)))', STEERS),
    "a length in data": (
        's = pd.Series(["«üç¦three»"]); print(s, len(s[0]))',
        "counts its letters",
    ),
    "a column's letters": ('s = pd.Series(["«üç¦three»"]); print(s, s.str.len())', "its letters"),
    "a search in data": ('s = pd.Series(["«ana¦mum»"]); print(s, s[0].count("a"))', "searches"),
    "letters": ('for c in "«ab¦cd»": print(c)', STEERS),
    "a count of letters": ('s = "«ana¦mum»"; print(s, s.count("a"))', STEERS),
    "a number as text": ('s = "«1.500¦1,500»"; print(s, float(s))', STEERS),
    "a command": ("!echo «bir¦one»", STEERS),
    "a query": ("print(df.query(\"«g == 'A'¦g == 'B'»\"))", STEERS),
    "a group": ('print("«A¦B»", df[df.g == "«A¦B»"].u.mean())', PICKS),
    "a group by name": ('g = "«A¦B»"; plt.title(g); print(df[df.g == g].u.mean())', PICKS),
    "a column": ('df["«u¦v»"].describe()', PICKS),
    "a column to plot": ('df.plot(y="«u¦v»");', PICKS),
    "a key of two": ('d = {"a": 1, "b": 2}; k = "«a¦b»"; print(k, d[k])', PICKS),
    "swapped groups": (
        'pd.Series({g: df[df.g == g].u.sum() for g in ["«A¦B»", "«B¦A»"]})',
        PICKS,
    ),
    "a stored group": ('pd.Series({g: df[df.g == g].u.sum() for g in ["«A¦B»"]})', "holds both"),
    "an overwritten column": ('df["«u¦v»"] = 0\ndf', "holds both"),
    "a chosen column": ('pd.DataFrame(df, columns=["«u¦v»"])', "holds both"),
    "values that part": ('pd.Series(["«e¦yes»", "«e¦no»"]).value_counts()', "other groups"),
    "values that merge": ('pd.Series(["«e¦yes»", "«h¦yes»"]).value_counts()', "other groups"),
    "a sentence's words": ('print(len(s := "«eve gitti¦she went home»".split()), s)', "splits"),
    "an f-string's format": ('print(f"{x:.«2¦1»f}")', FIELDS),
    "an f-string's field": ('print(f"a {«x¦df»}")', FIELDS),
    "a template's format": ('print("{:.1«f¦%»}".format(x))', FIELDS),
    "a percent template's order": ('print("«%s: %.1f¦%.1f: %s»" % (1, x))', FIELDS),
    "a library's format": ('plt.pie([1, 2], autopct="%.«1¦2»f");', FIELDS),
    "a number": ('print("«Eşik 0,5¦Threshold 0.6»")', NUMBERS),
    "a power": ('plt.title("$x^«2¦3»$");', NUMBERS),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_string_that_is_no_translation_stops_the_build_with_both_places(notes, fault):
    write("h/a.csv", "g,u,v\nA,1,5\nB,2,3\nA,4,9\n")
    code, cause = FAULTS[fault]
    english, turkish = in_both(cell(START + code))
    done = notes("\n" + english, turkish)
    assert done.status == 1
    assert cause in done.err
    assert f"h/tr.md:{7 + code.count(chr(10), 0, code.index('«'))}" in done.err
    assert f"h/en.md:{8 + code.count(chr(10), 0, code.index('«'))}" in done.err


def test_a_steering_string_is_found_before_any_cell_runs(notes, tmp_path):
    done = notes(*in_both(cell("open('ran', 'w')") + cell("open('«a¦b».csv')")))
    assert done.status == 1
    assert not (tmp_path / "h" / "ran").exists()


def test_other_code_is_named_by_its_first_difference(notes):
    done = notes(*in_both(cell('a = "«bir¦one»"\nb = «1¦2»\nc = «3¦4»')))
    assert "`b = 1` at h/tr.md:7 against `b = 2` at h/en.md:7" in done.err


@pytest.mark.parametrize(
    "prose",
    [
        cell('name = input("«Adınız¦Your name»?")', eval="false"),
        cell('def f():\n    """«Toplar.¦Adds.»"""'),
        cell('print("«bir¦one»")', output="false"),
        cell('def f(x):\n    if x < 0: raise ValueError("«eksi¦negative»")\nf(1)', echo="false"),
    ],
)
def test_a_string_may_differ_in_code_that_is_only_read_or_not_reached(notes, prose):
    assert notes(*in_both(prose)).err == ""


@pytest.mark.parametrize(
    "prose",
    [
        cell('print("«bir¦one»")', eval="false", echo="false"),
        cell('def f():\n    """«Toplar.¦Adds.»"""', echo="false"),
        cell('print("«bir¦one»")', include="false"),
    ],
)
def test_it_may_not_where_that_code_is_hidden(notes, prose):
    assert UNSHOWN in notes(*in_both(prose)).err


def test_a_name_that_is_used_again_does_not_make_its_first_string_steer(notes):
    code = 's = "«bir¦one»"\nprint(s)\ns = "abc"\nprint(len(s))'
    assert notes(*in_both(cell(code))).err == ""
    assert said("en")[0] == ["one\n3"]


@pytest.mark.parametrize(
    ("one", "other", "are_same"),
    [
        ("%5 ve 0,5", "0.5 and 5%", True),
        ("1.250,5 TL", "1,250.5 TL", True),
        ("1000 kez", "1,000 times", True),
        ("$0{,}5$", "$0.5$", True),
        ("1. yıl, 2020-2021", "1st year, 2020–2021", True),
        ("1,5", "15", False),
        ("-5", "5", False),
        ("3 zar", "three dice", False),
        ("2 ve 2", "2", False),
    ],
)
def test_numbers_are_compared_by_their_values(one, other, are_same):
    assert same_numbers(one, other) == are_same


@pytest.mark.parametrize(
    ("one", "other", "are_same"),
    [
        ('print("a")  # bir', "print( 'b' )", True),
        ('f"{a} {b:.1f}"', 'f"{b:.1f}, {a}!"', True),
        ('%%time\nprint("a")', '%%time\nprint("b")', True),
        ("a = (", "a = (\n", True),
        ('f"{a}"', 'f"{a!r}"', False),
        ('b"a"', 'b"b"', False),
        ("a = 1", "a = 1.0", False),
        ("a = (", "b = (", False),
    ],
)
def test_code_is_the_same_but_for_its_literals(one, other, are_same):
    assert same_but_for_literals(one, other) == are_same
