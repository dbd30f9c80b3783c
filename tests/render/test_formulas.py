"""Formulas are drawn as TeX would draw them."""

import re

import pytest

from report.render.maths import TexError, draw_formula
from report.render.maths.engine import typeset


def drawn(tex, language="en", display=True):
    return draw_formula(tex, language, display)


def glyphs(tex):
    return re.findall(r'href="#(\w+)"', drawn(tex).shapes)


def rectangles(tex):
    """Each as left, bottom, width and height."""
    pattern = r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"'
    return [tuple(map(float, found)) for found in re.findall(pattern, drawn(tex).shapes)]


@pytest.mark.parametrize(
    ("typed", "spelt_out"),
    [
        (r"\mathbf{0} \ne 0", r"𝟎 \ne 0"),
        (r"\mathbf 0 0 {\bf 1} 1 \boldsymbol{2} \bm3", "𝟎 0 𝟏 1 𝟐 𝟑"),
        (r"\mathbf{1,000.5}", "𝟏{,}𝟎𝟎𝟎.𝟓"),
        (r"\mathbb{1} \mathsf{2} \mathtt{3} \mathrm{4}", "𝟙 𝟤 𝟹 4"),
        (r"\mathbf{1\hspace{2pt}\mathrm{2}}", r"𝟏\hspace{2pt}2"),
        (r"\boldsymbol{\Sigma \nabla \phi \ell} \mathbf{Σ}", "𝚺 𝛁 𝝓 𝓵 𝚺"),
        (r"\boldsymbol{\mathcal{X}} \bm{\mathrm{x}} \bm\varGamma", "𝓧 𝐱 𝜞"),
        (r"\boldsymbol\hat{\beta}", r"\hat{\boldsymbol{\beta}}"),
        (r"\hat\phi_\epsilon \vartheta ϕ", r"\hat{𝜙}_𝜖 𝜗 𝜙"),
        (r"\mathrm{\phi}", "ϕ"),
        (r"\varGamma x^\varOmega", "𝛤 x^𝛺"),
        (r"\begin{matrix} \bf a & b \end{matrix}", r"\begin{matrix} 𝐚 & b \end{matrix}"),
        (r"x \bf a \over b", r"\frac{x \mathbf{a}}{𝐛}"),
        (r"x_\rm{max} + y", r"x_{\mathrm{max}} + y"),
        (r"a \not\,\mid b \not| c \not \! = d", r"a \nmid b \nmid c \ne d"),
        (r"a \not\implies b \not{\in} c", r"a \nRightarrow b \notin c"),
        ("\\text{one\n  two\tthree}", r"\text{one two three}"),
        ("\\mbox{one\ntwo} \\textbf{a\nb}", r"\text{one two} \text{𝐚 𝐛}"),
        (r"\textit{ah} \texttt{1} \text{\it a \textbf{b}}", r"\text{𝑎ℎ} \text{𝟷} \text{𝑎 𝒃}"),
        (r"\text{mill\^{\i} \c{s}\u g\i\~{}}", r"\text{millî şğı\textasciitilde}"),
        (r"\text{a \underline{b}}", r"\text{a }\underline{\text{b}}"),
        (r"\text{if $\mathbf{0} \text{ or $y$}$}", r"\text{if }𝟎\text{ or }y"),
        (r"a \buildrel \rm def \over = b", r"a \stackrel{\mathrm{def}}{=} b"),
        (r"\root 3 \of x", r"\sqrt[3]{x}"),
        (r"\varlimsup_n", r"\mathop{\overline{\text{lim}}}_n"),
        (r"\left\lparen x \right\rparen", r"\left( x \right)"),
        (r"\operatorname{\mathbb{E}}_x", r"{\mathbb{E}}_x"),
        (r"\operatorname{s.t.}", r"\text{s.t.}"),
        (r"\operatorname*{arg\,max}_x", r"\mathop{\mathrm{arg\,max}}_x"),
        (r"\abs*{x}", r"\left| x \right|"),
        (r"\unicode{8805}", "≥"),
        (r"x \tag{$\star$}", r"x \qquad \text{(⋆)}"),
        (r"\boxed{$x$}", r"\boxed{x}"),
        (r"\color[rgb]{1,0,0} x", r"\color{#ff0000} x"),
        (r"\textcolor{BrickRed}{x}", r"\textcolor{Red}{x}"),
        (r"a \kern 1 pc b", r"a \hspace{12pt} b"),
        ("a ⋅ b ∣ c ⊙ ∑_i", r"a \cdot b \mid c \odot \sum_i"),
        (r"\begin{aligned}[t] a \\* b \end{aligned}", r"\begin{aligned} a \\ b \end{aligned}"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", r"\begin{aligned} a &= b \end{aligned}"),
        (r"\begin{align}[b] \end{align}", r"\begin{aligned} {[b]} \end{aligned}"),
        (r"a \\ \hline b", r"\begin{aligned} a \\ \hline b \end{aligned}"),
        (
            r"\begin{tabular}{lr} \hline a b & $x$ \\ \multicolumn{2}{c}{c d} \end{tabular}",
            r"\begin{array}{lr} \hline \text{a b} & x \\ \multicolumn{2}{c}{\text{c d}}\end{array}",
        ),
        (r"\begin{equation} a \\ b \end{equation}", r"a \\ b"),
    ],
)
def test_a_formula_is_drawn_as_mathra_draws_it_spelt_out(typed, spelt_out):
    right = typeset(spelt_out, display=True)
    assert glyphs(typed) == [s.attributes["href"][1:] for s in right.shapes if s.name == "use"]
    assert drawn(typed).box.width == pytest.approx(right.box.width, abs=60)
    assert drawn(typed).box.height == pytest.approx(right.box.height, abs=1)
    fills = {shape.attributes.get("fill") for shape in right.shapes} - {None}
    assert set(re.findall('fill="(.*?)"', drawn(typed).shapes)) == fills


GRIDS = [
    r"a @ b",
    r"\begin{aligned} a @ b \end{aligned}",
    r"\begin{gather*} a @ b \end{gather*}",
    r"\begin{pmatrix} a @ b \end{pmatrix}",
    r"\begin{cases} a @ b \end{cases}",
    r"\begin{array}{c|c} a & \frac12 @ b & c \end{array}",
    r"\begin{matrix} a \over c @ b \end{matrix}",
    r"\substack{a @ b}",
    r"\mathbf{\begin{matrix} a @ b \end{matrix}}",
]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("row", ["\\\\\n[E(X)]", r"\\ [5pt]", r"\\[0,1]", r"\cr [x]"])
def test_a_bracket_at_the_start_of_a_row_is_kept(grid, row):
    kept = drawn(grid.replace("@", r"\\ {}" + row[row.index("[") :]))
    outline = drawn(grid.replace("@", row))
    assert "[" in outline.text
    assert outline.text == kept.text
    assert outline.speech == kept.speech


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("length", ["6pt", " .6 em ", r"2\jot"])
def test_a_length_after_a_row_adds_that_much_room(grid, length):
    plain, apart = (drawn(grid.replace("@", end)) for end in (r"\\", rf"\\[{length}]"))
    assert apart.text == plain.text
    assert apart.box.height - plain.box.height == pytest.approx(600, abs=220)


@pytest.mark.parametrize(
    "sign",
    [
        r"\not\!\perp\!\!\!\perp",
        r"\not\perp\!\!\!\perp",
        r"\perp\!\!\!\!\!\not\perp",
        r"\not\mathrel{\perp\mkern-10mu\perp}",
    ],
)
def test_not_independent_is_struck_through_its_middle(sign):
    outline = drawn(sign)
    assert glyphs(sign) == glyphs("⫫/")
    (stroke,) = re.findall(r'<use href="#\w+" x="(\d+)', outline.shapes)
    middle = int(stroke) + drawn("/").box.width / 2
    assert middle == pytest.approx(outline.box.width / 2, abs=3)
    assert drawn(f"X {sign} Y").speech == "X is not independent of Y"
    assert drawn(f"X {sign} Y", "tr").speech == "X bağımsız değildir Y"


def test_a_styled_letter_is_spoken_and_copied_as_the_plain_one():
    assert drawn(r"\mathbf{0} \phi").speech == "0 phi"
    assert drawn(r"\mathbf{0} \phi").text == "0ϕ"
    assert drawn(r"\textbf{word}").speech == "word"


def test_each_prime_is_drawn():
    assert drawn("f'''''").text == "f‴″"


def test_limits_stand_below_within_a_line_if_they_are_asked_for():
    beside, below = (drawn(rf"\lim{wish}_{{x \to 0}}", display=False) for wish in ("", r"\limits"))
    assert below.box.width < beside.box.width - 1000
    assert below.box.depth > beside.box.depth


@pytest.mark.parametrize("start", ["{pmatrix}", "{cases}", "{array}{c}"])
def test_fractions_in_neighbouring_rows_stand_apart(start):
    end = start.removesuffix("{c}")
    upper, lower = rectangles(rf"\begin{start} \frac12 \\ \frac34 \end{end}")
    assert upper[1] - lower[1] > drawn(r"\tfrac12").box.height + 200


@pytest.mark.parametrize("rows", [r"1 & 2 \\ 3 & 4 \\ 5 & 6", r"1 & 2 \\[9pt] \sum & \sqrt{}"])
def test_an_arrays_rule_runs_its_whole_height(rows):
    tex = rf"\begin{{array}}{{c|c}} {rows} \end{{array}}"
    pieces = sorted((y, y + height) for _, y, width, height in rectangles(tex) if width == 40)
    box = drawn(tex).box
    assert pieces[0][0] == pytest.approx(-box.depth, abs=2)
    assert pieces[-1][1] == pytest.approx(-box.top, abs=2)
    assert sum(top - bottom for bottom, top in pieces) == pytest.approx(box.height, abs=4)


def test_only_the_dashed_rules_are_cut_up():
    tex = r"\begin{array}{c:c|c} \frac12 & 2 & 3 \\ \hdashline 4 & 5 & 6 \\ \hline \end{array}"
    levels = [width for _, _, width, height in rectangles(tex) if width > height]
    uprights = [(x, height) for x, _, width, height in rectangles(tex) if width < height]
    dashed, solid = sorted({x for x, _ in uprights})
    assert sum(width > drawn(tex).box.width - 2 for width in levels) == 1
    assert sum(width < 250 for width in levels) > 10
    assert max(height for x, height in uprights if x == dashed) < 250
    assert min(height for x, height in uprights if x == solid) > 1000
    assert "fill" not in drawn(tex).shapes


@pytest.mark.parametrize(
    ("tex", "said"),
    [
        (r"a \not\,", r"\not lacks an argument"),
        (r"a \not\quad b", "no sign to strike through"),
        ("5$ + 3", "a $ stands inside the formula"),
        (r"\color{Mahogany} x", 'the colour "Mahogany" is not known'),
        (r"\va + \vb", r"unsupported command: \va"),
        (r"\buildrel a = b", r"lacks its \over"),
        (r"\frac{a}{b", "a { lacks its }"),
        (r"\left( a }", r"a \left lacks its \right"),
        (r"\begin{matrix} a \end{cases}", r"lacks its \end{matrix}"),
        ("{" * 2000 + "}" * 2000, "nested deeper than the limit"),
        (r"\bf\it" * 2000, "nested deeper than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_drawn_truly_is_refused(tex, said):
    with pytest.raises(TexError, match=re.escape(said)):
        drawn(tex)
