"""A formula's plain text reads well, and says what the formula says."""

import random
import re
from fractions import Fraction

import pytest

from report.render.maths import draw_formula, with_ascii_scripts
from report.render.maths.engine import typeset

TEXTS = {
    r"F_1 = \frac{2PR}{P+R}": "F₁ = 2PR / (P + R)",
    r"\frac{a}{b+c} - \frac{a}{b}+c": "a / (b + c) − a/b + c",
    r"\frac{a}{bc}, \frac{a}{b}c, \frac{\frac ab}{c}": "a/(bc), (a/b)c, (a/b)/c",
    r"\frac{(a+b)}{(c+d)^2}": "(a + b) / (c + d)²",
    r"\frac{(a)+(b)}{n(n+1)}": "((a) + (b)) / (n(n + 1))",
    r"\frac{P(B \mid A)P(A)}{P(B)}": "P(B ∣ A)P(A) / P(B)",
    r"\frac{|A \cap B|}{|A|+|B|}": "|A ∩ B| / (|A| + |B|)",
    r"\frac{n!}{k!(n-k)!}": "n! / (k!(n − k)!)",
    r"\frac{\mathrm{TP}}{\mathrm{TP}+\mathrm{FP}}": "TP / (TP + FP)",
    r"\frac{\sin x}{x} + \log\frac{p}{q}": "(sin x) / x + log(p/q)",
    r"\frac{\partial f}{\partial x_1} = \frac{dy}{dx}": "∂f/∂x₁ = dy/dx",
    r"y = \frac{1}{1+e^{-x}}.": "y = 1 / (1 + e⁻ˣ).",
    r"\frac1n \text{ Var }X = \frac12 \text{ if } y": "(1/n) Var X = 1/2 if y",
    r"\left. \frac{a}{\text{Var}(X)} \right|_0^1": "(a/Var(X))|₀¹",
    r"2\frac12": "2 1/2",
    r"\frac{1}{n}\sum_{i=1}^{n} x_i^2": "(1/n) ∑ᵢ₌₁ⁿ xᵢ²",
    r"\frac{\sum_c w_c F_c}{2}": "(∑_c w_c F_c) / 2",
    r"\lim\limits_{h \to 0} \frac{a}{h}": "lim_(h→0) a/h",
    r"\int_0^\infty f'(x)\,dx": "∫_0^∞ f′(x) dx",
    r"{x^2}^3 + e^{iqx} + 2^{128} + w_c^2": "(x²)³ + e^(iqx) + 2^128 + w_c^2",
    r"\sqrt{2}x + \sqrt{2x} + \sqrt[3]{x} + \sqrt[n]{x}": "(√2)x + √(2x) + ∛x + root(n; x)",
    r"\hat\beta + \bar{x}_1 + \overline{x^2} + \vec{v}": "β̂ + x̄₁ + overline(x²) + v⃗",
    r"\mathbf{W}\boldsymbol{\phi} \in \mathbb{R}^d, \mathcal{N}": "Wϕ ∈ ℝᵈ, 𝒩",
    r"\frac{\mathbf{v}}{v}": "𝐯/v",
    r"\binom{n}{k} \cdot 30^\circ": "C(n, k) · 30°",
    r"X \overset{\text{iid}}{\sim} F": "X ∼[iid] F",
    r"\cancelto{0}{x} + \cancel{5}6": "cancel(x → 0) + cancel(5)6",
    r"\underbrace{a+b}_{\text{bias}} + c": "a + b [bias] + c",
    r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}^{-1}": "(1, −2; 3, 4)⁻¹",
    r"\begin{cases} 1, & \text{if } x>0 \\ 0 & \text{else} \end{cases}": "{1, if x > 0; 0, else}",
    r"\begin{aligned} a &= b \\ &\quad - c \\ &= d \end{aligned}": "a = b − c = d",
    r"\begin{aligned} x+y &= 3 \\ -x &= 4 \end{aligned}": "x + y = 3; −x = 4",
    r"\begin{aligned} a &= b && \text{by 1} \\ &= c \end{aligned}": "a = b\u2003by 1; = c",
    r"\textcolor{red}{1,000.5} \le \mathbf{12.5}": "1,000.5 ≤ 12.5",
    r"2 \cdot \phantom{41} + 3 = \underline{\phantom{85}}": "2 · □ + 3 = ___",
    r"\frac{\textcolor{white}{41}}{2^{\phantom{85}}} = \phantom{-}1": "□/2^□ = 1",
    r"2\phantom{+}3": "2 3",
    r"(1 \quad -2 \quad 3) + [4\ -5]": "(1\u2003−2\u20033) + [4 −5]",
    r"\frac{a \, -b}{c} \quad + \quad d": "(a −b) / c\u2003+ d",
    r"\begin{aligned} x+y &= 3 \\ +2x-y &= 4 \end{aligned}": "x + y = 3; +2x − y = 4",
    r"\begin{aligned} a &= b \\ &\quad - c = d \end{aligned}": "a = b − c = d",
    r"2\mathbf{1} + \mathbf{10} + 0.\mathbf{15}": "2𝟏 + 10 + 0.15",
    r"\frac{1}{\text{2 m}} + \sqrt{n!} + s_{x^2}": "1 / (2 m) + √(n!) + s_(x²)",
    r"2.5\mathrm{e}{-5} + 2e-5": "2.5e−5 + 2e − 5",
    r"\left\{ \begin{array}{cl} 1 & x>0, \\ 0 & x<0 \end{array} \right.": "{1, x > 0; 0, x < 0}",
    r"\chemfig{H_3C-OH}": "CH₄O",
}
TURKISH_TEXTS = {
    r"\frac{1}{0,75} = 1{,}33": "1/0,75 = 1,33",
    r"\frac{\text{doğru öğe}}{\text{İşaretli öğe}}": "doğru öğe / İşaretli öğe",
    r"\begin{bmatrix} 0,5 & 1 \\ 2 & 3,25 \end{bmatrix}": "[[0,5; 1]; [2; 3,25]]",
}


@pytest.mark.parametrize(
    ("language", "tex", "text"),
    [("en", *pair) for pair in TEXTS.items()] + [("tr", *pair) for pair in TURKISH_TEXTS.items()],
)
def test_a_formula_reads_well_as_text(language, tex, text):
    assert draw_formula(tex, language, True).text == text


def test_mathras_own_text_would_say_something_else():
    assert typeset(r"\frac{1}{n}x").text == "1/nx"


def test_mathra_takes_what_a_term_is_cancelled_to_for_a_power():
    assert typeset(r"\cancelto{0}{x}").tree == typeset(r"\cancel{x}^{0}").tree


def test_a_title_has_no_letters_that_its_font_lacks():
    assert with_ascii_scripts("xᵢ²yᵢ₊₁ + F₁") == "x_i^2 y_(i+1) + F_1"


VALUES = {"a": Fraction(3), "b": Fraction(5, 7), "c": Fraction(-11, 2), "2": Fraction(2)}


def random_sum(draw, depth):
    """Its TeX and its value, as with the two below."""
    tex, value = random_product(draw, depth)
    while draw.random() < 0.35:
        sign, (more, its_value) = draw.choice("+-"), random_product(draw, depth)
        tex, value = tex + sign + more, value + (its_value if sign == "+" else -its_value)
    return tex, value


def random_product(draw, depth):
    tex, value = random_factor(draw, depth)
    while draw.random() < 0.35:
        more, its_value = random_factor(draw, depth)
        # Digits side by side are one number, or a mixed one.
        sign = r"\cdot " if tex.endswith("2") or more[0] == "2" else draw.choice(["", r"\times "])
        tex, value = tex + sign + more, value * its_value
    return tex, value


def random_factor(draw, depth):
    kind = draw.choice(["letter", "fraction", "fraction", "(@)", r"\left(@\right)", "|@|"])
    if not depth or kind == "letter":
        tex, value = draw.choice(list(VALUES.items()))
    elif kind == "fraction":
        (above, numerator), (below, denominator) = (random_sum(draw, depth - 1) for _ in "12")
        tex, value = rf"\frac{{{above}}}{{{below}}}", numerator / denominator
    elif kind == "|@|":
        tex, value = "|a-b+c|", abs(VALUES["a"] - VALUES["b"] + VALUES["c"])
    else:
        inner, value = random_sum(draw, depth - 1)
        tex = kind.replace("@", inner)
    return (f"{tex}^{{2}}", value**2) if draw.random() < 0.15 else (tex, value)


def value_of(text, unwritten_times):
    python = text.replace("|a − b + c|", "(b − a − c)").replace(" ", "")
    python = re.sub(r"(?<=[abc2)²])(?=[abc2(])", unwritten_times, python)
    python = python.replace("2", "two").replace("²", "**2").translate(str.maketrans("−·×", "-**"))
    return eval(python, VALUES | {"two": VALUES["2"]})


def test_the_text_of_a_random_formula_has_its_value_however_a_product_is_read():
    draw, compared = random.Random(1), 0
    for _ in range(300):
        try:
            tex, value = random_sum(draw, 2)
        except ZeroDivisionError:
            continue
        text = draw_formula(tex, "en", True).text
        assert value_of(text, "*") == value, (tex, text)
        # Some read a/bc as (a/b)c, and some as a/(bc). So it must never stand.
        assert not re.search(r"/ ?[abc2]²?[abc2(]", text), (tex, text)
        compared += 1
    assert compared > 250
