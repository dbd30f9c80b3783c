"""`numbers.tex`, in papers that LaTeX compiles."""

import re

import pytest
from pypdf import PdfReader

from report import Runs, evaluate, write_report
from report.render.tex import numbers
from tests.scoring.present.latex import ENGLISH, TURKISH, compiled, sound
from tests.support import files_in, results_in, write

GOLD = [["B-X", "O"]] * 100
NUMBERS = r"\input{out/numbers}"

pytestmark = pytest.mark.usefixtures("olcut")


def finding(count):
    """Return a prediction with recall `count` / 100 and no false span."""
    return GOLD[:count] + [["O", "O"]] * (100 - count)


def scored(systems, out="out", *, compare=None, **options):
    write_report(evaluate(GOLD, systems, compare=compare), out, formats=["tex"], **options)


@pytest.fixture
def three(olcut):
    """F1 is 180/190 for ours, 176/188 for close, and 100/150 for bert."""
    scored({"ours": finding(90), "close": finding(88), "bert": finding(50)}, percent=True)


def values_of(keys, preamble=NUMBERS, **options):
    body = "\n\n".join(rf"(\olcut{{{key}}})" for key in keys)
    return re.findall(r"\((.*?)\)", sound(body, preamble, **options).letters)


def test_each_kind_of_key_gives_its_number_in_results_json():
    runs = Runs(finding(90), finding(92), finding(95))
    scored({"ours": runs, "bert": finding(87), "crf": finding(30)})
    results = results_in()
    ours = results["systems"]["ours"]["entity"]
    gap = next(c for c in results["comparisons"] if c["metric"] == "entity")
    assert gap["systems"] == ["ours", "bert"]
    low, high = gap["interval"]
    expected = {
        "ours/entity": f"{ours['score']:.4f}",
        **{f"ours/entity/{k}": f"{ours[k]:.4f}" for k in ("precision", "recall", "f1", "sd")},
        "ours/entity/low": f"{ours['interval'][0]:.4f}",
        "ours/entity/high": f"{ours['interval'][1]:.4f}",
        "crf/token": "0.6500",
        "token/baseline": "0.5000",
        "ours/bert/entity/gap": f"{gap['difference']:+.4f}",
        "bert/ours/entity/gap": f"{-gap['difference']:+.4f}",
        "ours/bert/entity/gap/low": f"{low:+.4f}",
        "bert/ours/entity/gap/low": f"{-high:+.4f}",
        "bert/ours/entity/gap/high": f"{-low:+.4f}",
        "bert/ours/entity/p": f"{gap['p_holm']:.3f}",
        "ours/bert/entity/p=": f"={gap['p_holm']:.3f}",
        "bert/crf/entity/p": "<0.001",
        "bert/crf/entity/p=": "<0.001",
    }
    assert values_of(expected) == [value.replace("-", "−") for value in expected.values()]


@pytest.mark.parametrize(
    ("languages", "preamble", "shown"),
    [
        ("tr,en", "", "94.74"),
        ("tr,en", r"\usepackage[turkish,english]{babel}", "94.74"),
        ("en,tr", TURKISH, "94,74"),
        ("en", TURKISH, "94.74"),
        ("tr", ENGLISH, "94,74"),
    ],
)
def test_the_decimal_sign_is_the_papers_unless_one_language_is_chosen(languages, preamble, shown):
    scored({"ours": finding(90)}, languages=languages, percent=True)
    paper = sound(r"(\olcut{ours/entity}) \input{out/tables/main}", NUMBERS + preamble)
    assert re.findall("94.74", paper.letters) == [shown, shown]
    assert ("Kesinlik" in paper.text) == ("," in shown)


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex", "xelatex"])
@pytest.mark.parametrize(("babel", "point"), [(ENGLISH, "."), (TURKISH, ",")])
def test_numbers_work_in_headings_formulas_captions_and_cells(three, engine, babel, point):
    gap, p = r"\olcut{bert/ours/entity/gap}", r"\olcut{ours/bert/entity/p}"
    claim = r"\olcutclaim{ours/bert/entity}"
    body = rf"""\pagestyle{{headings}}\tableofcontents\listoftables
        \section{{Head {gap} and {p}{claim}}}\label{{head}}
        Text {gap}. Upper \MakeUppercase{{{gap}{claim}}}. Sum $x = {gap}, p {p}{claim}$.
        \begin{{table}}[h]\caption{{Cap {gap}{claim}}}
        \begin{{tabular}}{{lr}} Cell & {gap}{claim} \\ {claim} & {p} \end{{tabular}}\end{{table}}
        \newpage Named \nameref{{head}}"""
    paper = sound(body, babel + NUMBERS + r"\usepackage{hyperref}", engine=engine, passes=2)
    shown, tiny = f"−28{point}07", f"<0{point}001"
    for place, count in (
        ("Head", 3),
        ("Text", 1),
        ("Upper", 1),
        ("x=", 1),
        ("Cap", 2),
        ("Cell", 1),
    ):
        assert paper.letters.count(place + shown) == count, place
    assert f"p{tiny}" in paper.letters
    assert "not allowed in a PDF string" not in paper.log
    assert PdfReader(paper.pdf).outline[0].title == f"Head -28{point}07 and {tiny}"


def test_a_claim_takes_no_room_and_a_comma_has_none_after_it(three):
    claim = r"\olcutclaim{ours/bert/entity}"
    alike = [
        (f"is {claim} ahead", "is ahead"),
        (f"is{claim} ahead", "is ahead"),
        (f"is {claim}ahead", "is ahead"),
        (f"is {claim} {claim} ahead", "is ahead"),
        (f"ahead {claim}. So", "ahead. So"),
        (f"ahead. {claim} So", "ahead. So"),
        (r"$\olcut{ours/entity}$", "$94{,}74$"),
        (r"$x \olcut{bert/ours/entity/gap}$", "$x{-28{,}07}$"),
        (r"$p \olcut{ours/bert/entity/p}$", "$p < 0{,}001$"),
        (rf"a{NUMBERS}b", r"a\input{nothing}b"),
    ]
    body = "".join(rf"\sbox0{{{text}}}\typeout{{width \the\wd0}}" for two in alike for text in two)
    write("nothing.tex", "%")
    widths = re.findall(r"width (\S+)", sound(f"{body} x", TURKISH + NUMBERS).log)
    assert len(widths) == 2 * len(alike)
    assert widths[::2] == widths[1::2]


@pytest.mark.parametrize(
    ("use", "reason"),
    [
        (r"\olcutclaim{ours/close/entity}", "the gap is within chance (gap +1.12, p = 0.500"),
        (r"\olcutclaim{bert/ours/entity}", "the first system is not ahead (gap -28.07"),
        (r"\olcutclaim{ours/entity}", "ours/entity: no report has this key"),
        (r"\olcut{ours/bert/entity}", "no report has this key"),
        (r"\section{\MakeUppercase{\olcut{gone/entity}}}", "no report has this key"),
        (r"$\olcut{}$", "no report has this key"),
        (r"\olcut{ours/entity/sd}", "the system has one run"),
        (r"\olcut{ours/overlap}", "the metric is undefined"),
    ],
)
def test_a_false_claim_or_a_key_with_no_number_is_an_error(three, use, reason):
    paper = compiled(use, NUMBERS)
    assert paper.status == 1
    (error,) = paper.errors
    assert reason in error.lower()


def test_a_pair_that_compare_leaves_untested_has_a_gap_and_no_verdict():
    scored({"ours": finding(90), "bert": finding(50), "crf": finding(10)}, compare="ours")
    body = r"\olcutclaim{ours/crf/entity}\olcut{bert/crf/entity/gap}"
    paper = compiled(body + r"\olcutclaim{bert/crf/entity}\olcut{bert/crf/entity/p}", NUMBERS)
    assert paper.letters.startswith("+0.4848")
    assert ["was not tested" in error for error in paper.errors] == [True, True]


# Each name, and the ways to type it.
TYPED = {
    "bert_base": ["bert_base", r"bert\_base"],
    "lr=0.1": ["lr=0.1"],
    "Türkçe BERT": ["Türkçe BERT", "Türkçe\n  BERT"],
    "a/b": ["a/b", "{a/b}"],
    "50%": [r"50\%"],
    "#1": [r"\#1"],
    "##1": [r"\#U+00231"],
    "x&y": ["x&y", r"x\&y"],
    "v2: yes!": ["v2: yes!"],
    "$x^2~": [r"\$x^2~", "$x^2~"],
    "baseline": ["baseline"],
    "東 Ж": ["東 Ж"],
    r"\input{x}": ["U+005CinputU+007BxU+007D"],
    "U+005CinputU+007BxU+007D": ["U+0055+005CinputU+0055+007BxU+0055+007D"],
    "^^41": ["^U+005E41"],
    "Türkçe  BERT": ["Türkçe U+0020BERT"],
}


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex", "xelatex"])
@pytest.mark.parametrize("babel", ["", TURKISH])
def test_any_name_has_a_key_of_its_own_that_can_be_typed(engine, babel):
    scored({name: finding(n) for n, name in enumerate(TYPED, 1)}, languages="en", percent=True)
    keys = {key: f"{n}.00" for n, own in enumerate(TYPED.values(), 1) for key in own}
    rows = "".join(rf"x & (\olcut{{{key}/entity/recall}}) \\" for key in keys)
    # Read after \begin{document}, the file meets babel's active signs too.
    paper = sound(rf"{NUMBERS}\begin{{tabular}}{{ll}}{rows}\end{{tabular}}", babel, engine=engine)
    assert re.findall(r"\((.*?)\)", paper.letters) == list(keys.values())


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
@pytest.mark.parametrize("babel", ["", TURKISH])
def test_a_key_may_hold_macros_and_spaces_at_its_ends(engine, babel):
    scored({"ours": finding(10), "Türkçe_lr=1!": finding(90)}, languages="en", percent=True)
    # The macro's name is another system's.
    body = rf"""{NUMBERS}\newcommand{{\ours}}{{Türkçe\_lr=1!}}\newcommand{{\on}}[1]{{#1/recall}}
        \section{{(\olcut{{\ours/\on{{entity}}}})\olcutclaim{{\ours/ours/entity}}}}
        (\olcut{{ ours/entity/recall }}) \MakeUppercase{{(\olcut{{out:\ours/token}})}}"""
    paper = sound(body, babel + r"\usepackage{hyperref}", engine=engine)
    assert re.findall(r"\((.*?)\)", paper.letters) == ["90.00", "10.00", "95.00"]


def test_a_macro_that_gives_no_text_is_not_dropped_from_a_key(three):
    preamble = NUMBERS + r"\NewDocumentCommand{\size}{}{-large}"
    assert len(compiled(r"\olcut{ours\size/entity}", preamble).errors) == 1


def test_a_key_with_two_readings_is_an_error_and_braces_settle_it():
    scored({"a": finding(10), "a/b": finding(90), "b/c": finding(50), "c": finding(20)})
    assert values_of(["{a/b}/c/token/gap", "a/{b/c}/token/gap"]) == ["+0.3500", "−0.2000"]
    paper = compiled(r"\olcut{a/b/c/token/gap}\olcutclaim{a/b/c/token}", NUMBERS)
    assert ["two readings" in error for error in paper.errors] == [True, True]


def test_a_key_that_two_reports_have_needs_its_folder():
    scored({"ours": finding(90), "crf": finding(10)}, "dev", languages="en")
    scored({"ours": finding(80), "bert": finding(20)}, "runs/test_2", languages="tr")
    both = r"\input{dev/numbers}\input{runs/test_2/numbers.tex}\input{dev/numbers}"
    keys = ["dev:ours/token", "runs/test_2:ours/token", "crf/token", "bert/token"]
    assert values_of(keys, both + TURKISH) == ["0.9500", "0,9000", "0.5500", "0,6000"]
    paper = compiled(
        r"\olcut{ours/token}\olcut{dev:bert/token}\olcutclaim{dev:ours/crf/token}", both
    )
    assert len(paper.errors) == 2
    assert "more than one report has this key" in paper.errors[0]
    assert "no report has this key" in paper.errors[1]


def test_a_system_that_is_gone_takes_its_keys_with_it(three):
    scored({"ours": finding(90)})
    assert len(compiled(r"\olcut{bert/entity}\olcutclaim{ours/bert/entity}", NUMBERS).errors) == 2


def test_keys_beyond_the_room_of_tex_are_the_other_metrics_pairs(monkeypatch):
    monkeypatch.setattr(numbers, "_MOST_CHARACTERS", 1600)
    scored({"ours": finding(90), "bert": finding(50)})
    paper = compiled(r"\olcut{bert/token}\olcutclaim{ours/bert/entity}", NUMBERS)
    assert paper.status == 0
    assert compiled(r"\olcut{bert/ours/document/p}", NUMBERS).status == 1
    assert b"left out" in files_in("out")["numbers.tex"].splitlines()[0]
