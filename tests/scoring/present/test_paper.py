"""The tables of `--format tex`, in papers that LaTeX compiles."""

import re
from pathlib import Path

import pytest

from report import Runs, evaluate, write_report
from tests.scoring.present.latex import ENGLISH, TURKISH, sound
from tests.support import AWKWARD_NAMES, conll, write

NAMES = (*AWKWARD_NAMES, r"\input{x}", "50% ~#^^41", "a--b", '(x) "y"', "Işık ğüşİ", "東 Ж", "?`")
LONG_NAMES = [f"xlm-roberta-large-finetuned-on-{'all' * 20}-the-data-lr=0.{n}" for n in (1, 2)]
BOOKTABS = r"\usepackage{booktabs}"
GOLD = [["B-X", "O", "B-Y"]] * 100

pytestmark = pytest.mark.usefixtures("olcut")


def finding(count, false=0):
    """Return a prediction with `count` right documents, and then `false` with a false span."""
    return GOLD[:count] + [["O", "B-X", "O"]] * false + [["O"] * 3] * (100 - count - false)


def scored(systems, out="out", *, languages="tr,en", percent=True, **options):
    evaluation = evaluate(GOLD, systems, tokens=[["a", "b", "c"]] * 100, **options)
    write_report(evaluation, out, formats=["tex"], languages=languages, percent=percent)


def source(name):
    return Path("out", f"{name}.tex").read_text("utf-8")


def rows_of(name):
    """Return the lines below a table's header."""
    return source(name).split("\\midrule\n")[1].split("\n\\bottomrule")[0].splitlines()


def every_table(folder="out"):
    paths = sorted(Path(folder, "tables").iterdir())
    return "".join(rf"\input{{{path.as_posix()}}}\clearpage" for path in paths)


def test_tables_tex_is_in_the_first_language_and_keeps_its_short_labels(olcut):
    files = write("gold", conll("B-X O | B-X")), write("a_b", conll("B-X O | O"))
    assert olcut("score", *files, "--format", "tex").status == 0
    assert r"a\_b & 1,0000 & 0,5000 & 0,6667 \\" in source("tables")
    assert "System" not in source("tables")
    olcut("score", *files, "--format", "tex,html", "--lang", "en,tr")
    assert "Sistem" not in source("tables")
    body = r"\section{Own}\label{tab:main}(\ref{tab:scores}) (\ref{tab:errors}) \input{out/tables}"
    paper = sound(body, BOOKTABS, passes=2)
    assert "(2)(5)" in paper.letters
    assert "multiply" not in paper.log


def test_tables_tex_holds_the_single_tables_and_no_metric_that_was_not_asked_for():
    scored({"ours": finding(90), "bert": finding(50)})
    together = source("tables")
    names = [path.stem for path in Path("out/tables").iterdir()]
    assert together.count(r"\begin{table}") == len(names)
    for name in names:
        assert "\n".join(rows_of(f"tables/{name}")) in together
    assert r"\dagger" in together
    assert not re.search("Token|Document|Overlap", together)


@pytest.mark.parametrize("is_acl", [False, True])
def test_the_caption_stands_above_its_table_but_below_it_in_the_style_of_the_acl(is_acl):
    scored({"ours": finding(90)})
    style = r"\makeatletter\newif\ifacl@finalcopy\makeatother" if is_acl else ""
    text = sound(r"\input{out/tables/main}", style).text
    assert text.count("ours") == 1
    assert (text.index("ours") < text.index("Table 1")) == is_acl


@pytest.mark.parametrize("kind", ["table", "table*"])
def test_inside_a_float_of_the_papers_own_a_table_takes_its_caption_and_label(kind):
    scored({"ours": finding(90), "bert": finding(50)})
    own = rf"\begin{{{kind}}}\input{{out/tables/main}}\caption{{Mine}}\label{{mine}}\end{{{kind}}}"
    body = rf"(\ref{{mine}})(\ref{{tab:out/tables/scores}}){own}\input{{out/tables/scores}}"
    paper = sound(body, TURKISH, options="twocolumn", passes=2)
    assert "(1)(2)" in paper.letters
    assert "Tablo1:Mine" in paper.letters
    assert "Kesinlik" in paper.text
    assert "koyu" not in paper.text


def test_a_table_that_is_gone_takes_its_file_with_it(olcut):
    gold, other = write("gold", conll("B-X O | B-X")), write("other", conll("B-X O | O"))
    olcut("score", gold, "a=gold", other, "--format", "tex")
    before = {path.stem for path in Path("out/tables").iterdir()}
    olcut("score", gold, other, "--format", "tex")
    after = {path.stem for path in Path("out/tables").iterdir()}
    assert after == {"main", "scores", "averages", "lengths", "errors", "types-1"}
    assert before - after == {"gaps", "p-values", "types-2"}
    olcut("score", gold, other, "--format", "json")
    assert [path for path in Path("out").iterdir() if path.stem in ("tables", "numbers")] == []


def test_main_has_the_best_in_bold_marks_and_deviations():
    runs = Runs(finding(88, 2), finding(90, 2), finding(92, 2))
    systems = {"ours": runs, "close": finding(89), "weak": finding(50), "mute": finding(0)}
    scored(systems, languages="en")
    room = r"\hphantom{~$\pm$~0.00}"
    rows = [re.sub(r"\\hphantom\{.*?\}", lambda _: room, row) for row in rows_of("tables/main")]
    assert rows == [
        r"ours & 98.90~$\pm$~0.02 & \textbf{90.00~$\pm$~2.00} & \textbf{94.23~$\pm$~1.11} \\",
        rf"close & \textbf{{100.00}}{room} & 89.00{room} & 94.18{room} \\",
        rf"weak & \textbf{{100.00}}{room} & 50.00{room} & 66.67\rlap{{$\dagger$}}{room} \\",
        rf"mute & –{room} & 0.00{room} & 0.00\rlap{{$\dagger$}}{room} \\",
    ]
    caption = source("tables/main").partition(r"\caption")[2]
    for words in (r"(\%)", "in bold", "standard deviation", r"$\dagger$ marks", "for 6 pairs"):
        assert words in caption


def test_with_compare_the_marks_are_against_that_system():
    systems = {"top": finding(100), "near": finding(71), "ours": finding(70), "low": finding(30)}
    scored(systems, languages="en", compare="ours")
    marks = ["".join(re.findall(r"d?dagger", row)) for row in rows_of("tables/main")]
    assert marks == ["ddagger", "", "", "dagger"]
    assert "below that of ours" in source("tables/main")
    assert "for 3 pairs" in source("tables/main")


def test_tables_have_only_the_leading_metric_and_ones_own(olcut):
    scored({"a": finding(9), "b": finding(5)}, metrics={"mine": lambda *_: (1, 2)})
    assert r"System & Entity F1 & mine \\" in source("tables/scores")
    assert r"Difference & Entity F1 & mine \\" in source("tables/gaps")
    files = write("gold", conll("B-X O | B-X")), write("a", conll("B-X O | O"))
    olcut("score", *files, "--format", "tex", "--metric", "token")
    assert r"accuracy} \\" in source("tables/scores")
    assert "Entity" not in source("tables/scores")
    assert r"Recall & F1 & \shortstack[r]{\strut Token\\[-3pt]\strut accuracy} \\" in source(
        "tables/main"
    )


@pytest.mark.parametrize(
    ("preamble", "engine"),
    [
        ("", "pdflatex"),
        (BOOKTABS + TURKISH + r"\usepackage{hyperref,graphicx,caption}", "pdflatex"),
        (TURKISH, "lualatex"),
        (TURKISH, "xelatex"),
    ],
)
def test_the_tables_compile_and_names_stay_text(preamble, engine):
    latin = "".join(map(chr, range(0xA1, 0x180)))
    types = [*NAMES[:5], *(latin[start : start + 25] for start in range(0, len(latin), 25))]
    gold = [[f"B-{name}"] for name in types]
    systems = {name: [["O"]] * (n % 3) + gold[n % 3 :] for n, name in enumerate(NAMES)}
    write_report(evaluate(gold, systems, compare="東 Ж"), "out", formats=["tex"])
    body = r"\listoftables" + every_table() + r"\input{out/tables}"
    paper = sound(body, preamble, engine=engine, passes=2)
    assert "multiply" not in paper.log
    for name in ("<script>", "$x$", "a|b", "&amp;", "[a](b)", r"\input{x}", "a--b"):
        assert name in paper.letters
    assert "[U+6771]" in paper.letters
    assert ("[U+00A3]" in paper.letters) == (engine == "pdflatex")


@pytest.mark.parametrize("options", ["twocolumn", "", "12pt"])
@pytest.mark.parametrize("babel", [ENGLISH, TURKISH])
def test_wide_and_long_tables_stay_on_the_page_in_legible_type(options, babel):
    systems = {f"system {n}": finding(n, 3) for n in range(40, 62)}
    systems |= {name: Runs(finding(80), finding(85)) for name in LONG_NAMES}
    metrics = {f"a_very_long_name_of_a_metric_number_{n}": lambda *_: (1, 2) for n in range(2)}
    scored(systems, percent=False, metrics=metrics)
    paper = sound(every_table() + r"\input{out/tables}", BOOKTABS + babel, options=options)
    assert re.findall("Overfull.*|Float too large.*", paper.log) == []
    assert paper.smallest_type == 7
    assert all(name in source("tables/main") for name in LONG_NAMES)


def test_a_table_spans_two_columns_only_if_one_is_too_narrow():
    scored({"ours": finding(90), "a system with a rather long name": finding(50)})
    report = r"\let\old\caption\def\caption{\typeout{as wide as \the\hsize}\old}"
    body = r"\input{out/tables/main}\input{out/tables/averages}\input{out/tables/scores}"
    paper = sound(report + body, BOOKTABS, options="twocolumn")
    assert re.findall(r"as wide as (\S+)", paper.log) == ["229.5pt", "469.0pt", "229.5pt"]


@pytest.mark.parametrize("babel", [ENGLISH, TURKISH])
def test_two_reports_in_one_paper_keep_their_own_labels(babel):
    scored({"ours": finding(90), "bert": finding(50)}, "dev")
    scored({"ours": finding(80), "bert": finding(40)}, "test_2")
    inputs = ("dev/tables/main", "test_2/tables/main", "dev/tables", "test_2/tables")
    labels = (*inputs[:2], "dev/tables/gaps", "test_2/tables/scores", "scores")
    body = "".join(rf"(\ref{{tab:{label}}})" for label in labels)
    paper = sound(body + "".join(rf"\input{{{path}}}" for path in inputs), babel, passes=2)
    assert "multiply" not in paper.log
    # tables.tex has nine tables here.
    assert "(1)(2)(5)(13)(4)" in paper.letters


def test_the_label_in_a_file_outlasts_new_predictions_and_differs_between_reports():
    def label(**systems):
        scored(systems)
        (found,) = re.findall(r"\\label\{(.*?)\}", source("tables/main"))
        return found

    first = label(a=finding(90), b=finding(50))
    assert label(a=finding(10), b=finding(50)) == first
    assert label(a=finding(90), c=finding(50)) != first
