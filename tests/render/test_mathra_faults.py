"""The faults of mathra that `workarounds` mends. If a test here fails, delete its workaround."""

from typing import NamedTuple

import pytest

from report.render.maths import TexError, draw_formula, workarounds
from report.render.maths.engine import typeset

REFUSED = None


class Fault(NamedTuple):
    workaround: str
    typed: str
    drawn_as: str | None  # other TeX, which mathra wrongly draws just the same


def matrix(rows):
    return rf"\begin{{matrix}} {rows} \end{{matrix}}"


FAULTS = [
    Fault("_stand_in", r"\tg", r"\tan"),
    Fault("_stand_in", r"\cotg", r"\cot"),
    Fault("_stand_in", r"\cosec", r"\csc"),
    Fault("_stand_in", r"\circledcirc b", r"\circled{b}"),
    Fault("_stand_in", "a ⋅ b", "a {⋅} b"),
    Fault("_stand_in", "∑_i", "{∑}_i"),
    Fault("_vertical_space", r"a \vspace{1em}", REFUSED),
    Fault("_vertical_space", r"a \\ \noalign{\medskip} b", REFUSED),
    Fault("_background_box", r"\bbox[5px]{x}", REFUSED),
    Fault("_plain_tex", r"\buildrel a \over =", REFUSED),
    Fault("_plain_tex", r"\root 3 \of x", REFUSED),
    Fault("_starred_bars", r"\abs*{x}", r"\abs{*}{x}"),
    Fault("_undefined_vector", r"\va + b", r"\vec{+} b"),
    Fault("_code_point", r"\unicode{2200}", r"\forall"),
    Fault("_bracket_after_number", r"\num{3} [m]", "3"),
    Fault("_many_primes", "f''''", "f'''"),
    Fault("_dollar", "5$ + 3", "5 + 3"),
    Fault("_with_spaces_at_line_ends", "a \\\nb", REFUSED),
    Fault("_typed_sign", "a ∣ b", "a {∣} b"),
    Fault("_independence", "X ⫫ Y", "X {⫫} Y"),
    Fault("_negation", r"\not\,\mid", r"\cancel{\,}\mid"),
    Fault("_negation", r"\not|", r"\cancel{|}"),
    Fault("_operator_name", r"\operatorname{\mathbb{E}}", r"\operatorname{mathbbE}"),
    Fault("_operator_name", r"\operatorname{arg\,max}", r"\operatorname{argmax}"),
    Fault("_limits", r"\textstyle \lim\limits_x", r"\textstyle \lim_x"),
    Fault("_limits", r"\mathop{E}\nolimits_x", r"\mathop{E}_x"),
    Fault("_font", r"\boldsymbol{\mathcal{X}}", r"\mathcal{X}"),
    Fault("_font_switch", matrix(r"\bf a & b"), matrix(r"\bf a & \bf b")),
    Fault("_letter", r"\mathbf{0}", "0"),
    Fault("_letter", r"\mathbb{1}", "1"),
    Fault("_letter", r"\phi", r"\mathrm{\phi}"),
    Fault("_letter", r"\boldsymbol{\nabla}", r"\nabla"),
    Fault("_words", "\\text{a\nb}", REFUSED),
    Fault("_tag", r"\tag{\star}", r"\qquad\text{(\textbackslash star)}"),
    Fault("_font_in_text", r"\text{\it a}", r"\text{a}"),
    Fault("_letter_in_text", r"\textbf{a}", r"\text{a}"),
    Fault("_formula_in_text", r"\text{$\text{$y$}$}", REFUSED),
    Fault("_markup_in_text", r"\text{\underline{a}}", REFUSED),
    Fault("_accent", r"\text{\~{}}", "\\text{\\}\N{COMBINING TILDE}}"),
    Fault("_stand_in_for_text", r"\text{\Large\i}", REFUSED),
    Fault("_horizontal_space", r"a \kern 3 pt b", REFUSED),
    Fault(
        "_environment", r"\begin{aligned}[t] a \end{aligned}", r"\begin{aligned}{}[t]a\end{aligned}"
    ),
    Fault("_environment", r"\begin{equation} a \\ b \end{equation}", REFUSED),
    Fault("_grid", matrix(r"a \\ [x] b"), matrix(r"a \\ b")),
    Fault("_grid", matrix(r"a \\[5pt] b"), matrix(r"a \\ b")),
    Fault("_grid_in_braces", r"\substack{a \\ [x] b}", r"\substack{a \\ b}"),
    Fault("_cells_of", r"\begin{eqnarray}a&=&b\end{eqnarray}", r"\begin{align}a&=&b\end{align}"),
    Fault("_cells_of", r"\begin{dcases}\frac12\end{dcases}", r"\begin{cases}\frac12\end{cases}"),
    Fault("_as_words", r"\begin{tabular}{c} a b \end{tabular}", r"\begin{array}{c}ab\end{array}"),
    Fault("_whole", r"a \\ \hline b", r"\begin{gathered} a \\ & b \end{gathered}"),
    Fault("_dashed_rule", matrix(r"a \\ \hdashline b"), REFUSED),
    Fault("_ruled", r"\begin{array}{c:c} a & b \end{array}", REFUSED),
]


def raw(tex, language="en"):
    """The shapes that mathra draws with no help."""
    try:
        return typeset(tex, language, display=True).shapes
    except TexError:
        return REFUSED


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.typed)
def test_mathra_still_has_the_fault(fault):
    assert hasattr(workarounds, fault.workaround)
    if fault.drawn_as is REFUSED:
        assert raw(fault.typed) is REFUSED
        assert draw_formula(fault.typed, "en", True).shapes
    else:
        assert raw(fault.typed) == typeset(fault.drawn_as, display=True).shapes


@pytest.mark.parametrize("command", workarounds.LACKING)
def test_mathra_still_lacks_the_command(command):
    assert raw(command + "{a}{b}{c}{d}") is REFUSED
    assert draw_formula(command + "{a}{b}{c}{d}", "en", True).shapes


@pytest.mark.parametrize("name", workarounds.LACKING_GRIDS)
def test_mathra_still_lacks_the_environment(name):
    tex = rf"\begin{{{name}}}{{c}} a \\ b \end{{{name}}}"
    assert raw(tex) is REFUSED
    assert draw_formula(tex, "en", True).shapes


def test_mathra_still_changes_a_decimal_sign_or_sets_a_space_after_it():
    assert raw("0.5", "tr") == raw("0,5", "tr")
    assert raw("0,5") == raw("0, 5")


def test_mathra_still_speaks_a_braced_decimal_comma_as_a_lists():
    assert typeset("0{,}5", "tr").speech == typeset("0, 5", "tr").speech


def test_mathra_still_passes_on_a_colour_that_svg_reads_as_black():
    (shape,) = raw(r"\color[rgb]{1,0,0} x")
    assert shape.attributes["fill"] == "rgb(1,0,0)"


def test_mathra_still_gives_a_smashed_formula_no_height():
    assert typeset(r"\smash{x}").box.height == 0
    assert draw_formula(r"\smash{x}", "en", True).box == draw_formula("x", "en", True).box


def test_mathra_still_lets_the_rows_of_a_matrix_touch():
    fraction = r"\dfrac{1}{y}"
    two_rows = typeset(matrix(rf"{fraction} \\ {fraction}")).box.height
    assert two_rows == pytest.approx(2 * typeset(fraction).box.height)


def test_mathra_still_hangs_a_vertical_rule_below_its_array():
    array = typeset(r"\begin{array}{c|c} a & b \\ c & d \end{array}")
    assert array.shapes[-1].measure("y") < -array.box.depth - 100


def test_each_workaround_has_its_fault_shown_here():
    registered = {*workarounds.IN_MATHS.values(), *workarounds.IN_TEXT.values()}
    in_own_tests = {"_comma", "_braced_comma", "_coloured", "_smash", "_cancelled_to"}
    only_a_guard = {"_left_alone"}
    shown = {fault.workaround for fault in FAULTS} | in_own_tests | only_a_guard
    assert {workaround.__name__ for workaround in registered} - shown == set()
