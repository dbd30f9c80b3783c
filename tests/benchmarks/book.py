"""A seeded Quarto book, as dense in formulas and markup as a statistics course's chapters."""

import random

from tests.support import write

CHAPTERS = 14
SECTIONS = 7  # in a chapter

_WORDS = """the of a to and is in that we for this as with are it be on by can each an which from
    at or if all one two when then so only more than not model data sample mean variance matrix
    vector estimate error distribution value point cluster distance function gradient weight loss
    probability feature column row rank linear normal random independent expected observed small
    large first last same other choose compute follows gives depends minimises approximates
    converges measures parameter likelihood posterior regression residual dimension orthogonal
    eigenvalue decomposition training prediction assumption algorithm iteration""".split()  # noqa: SIM905
_SYMBOLS = (*"abcfghkmnpqrstuvwxyzABCDLMNPQSTUVWXY", r"\alpha", r"\beta", r"\theta", r"\lambda")
_SYMBOLS += (r"\mu", r"\sigma", r"\epsilon", r"\Sigma", r"\pi", r"\gamma")
_ACCENTS = ("mathbf", "mathbf", "hat", "bar", "tilde", "boldsymbol")
_INDICES = ("i", "j", "k", "n", "1", "2", "0", "ij", "t+1", "n-1")
_RELATIONS = ("=", "=", "=", "=", r"\le", r"\ge", r"\approx", r"\sim", "<")
# Each `#` is a symbol, and each `@` a term of its own.
_TERMS = ("#", "#", "# #", "#^2", "#^T #", "#(#)", r"P(# \mid #)", r"\|#\|_2", r"\log #", "2#")
_LARGE_TERMS = (
    r"\frac{@}{@ + @}",
    r"\frac{1}{n} \sum_{i=1}^{n} (@ - #)^2",
    r"\prod_{k=1}^{K} @^{#}",
    r"\int_{-\infty}^{\infty} @ \, d#",
    r"\frac{\partial #}{\partial #}",
    r"\sqrt{@ + @}",
    r"\exp\left(-\frac{@}{2 #^2}\right)",
    r"\mathbb{E}\left[@ - @\right]",
    r"\arg\min_{#} \|@ - #\|^2",
    r"\operatorname{Var}(@) \quad \text{for all } #",
    r"\begin{bmatrix} # & # & # \\ # & # & # \end{bmatrix}",
)


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def symbol(self):
        symbol = self.pick(_SYMBOLS)
        if self.random.random() < 0.3:
            symbol = f"\\{self.pick(_ACCENTS)}{{{symbol}}}"
        if self.random.random() < 0.4:
            symbol += f"_{{{self.pick(_INDICES)}}}"
        return symbol

    def term(self, shapes=_TERMS):
        parts = {"#": self.symbol, "@": lambda: f"{{{self.term()}}}"}
        return "".join(parts[sign]() if sign in parts else sign for sign in self.pick(shapes))

    def inline_formula(self):
        """Return a symbol, a term or a short statement. Half of a real chapter's are symbols."""
        draw = self.random.random()
        if draw < 0.45:
            return f"${self.symbol()}$"
        if draw < 0.7:
            return f"${self.term()}$"
        return f"${self.term()} {self.pick(_RELATIONS)} {self.term()} + {self.term()}$"

    def display_formula(self):
        def side():
            return f"{self.term(_LARGE_TERMS)} {self.pick('+-')} {self.term()}"

        if self.random.random() < 0.2:
            lines = f"{self.term()} &= {side()} \\\\\n&= {side()}"
            return f"$$\n\\begin{{aligned}}\n{lines}\n\\end{{aligned}}\n$$"
        return f"$$\n{self.term()} {self.pick(_RELATIONS)} {side()}\n$$"

    def words(self, count):
        return " ".join(self.random.choices(_WORDS, k=count))

    def sentence(self):
        parts = [self.words(self.random.randint(3, 7)).capitalize()]
        if self.random.random() < 0.7:
            parts.append(self.inline_formula())
        if self.random.random() < 0.3:
            parts.append(self.pick(("**{}**", "*{}*", "`{}`", "({})")).format(self.words(2)))
        return " ".join([*parts, self.words(self.random.randint(4, 9))]) + "."

    def paragraph(self):
        return "\n".join(self.sentence() for _ in range(self.random.randint(1, 3)))

    def items(self):
        marker = self.pick(("-", "*", "1."))
        return "\n".join(f"{marker} {self.sentence()}" for _ in range(self.random.randint(3, 5)))

    def table(self, name):
        rows = [
            f"| {self.words(2)} | {self.inline_formula()} | {self.random.random():.3f} |"
            for _ in range(4)
        ]
        lines = ["| Method | Estimate | Error |", "|---|---|--:|", *rows]
        return "\n".join([*lines, "", f": {self.words(6).capitalize()} {{#tbl-{name}}}"])

    def section(self, chapter, number):
        name = f"c{chapter}s{number}"
        earlier = f"c{self.random.randint(1, chapter)}s{self.random.randint(1, number)}"
        blocks = [
            f"## {self.words(3).capitalize()} {{#sec-{name}}}",
            self.paragraph(),
            self.paragraph(),
            f"{self.display_formula()} {{#eq-{name}}}",
            f"{self.paragraph()} See @eq-{name}, and @sec-{earlier}.",
            self.items(),
            self.paragraph(),
            f"### {self.words(4).capitalize()}",
            self.paragraph(),
            self.display_formula(),
            self.paragraph(),
            self.paragraph(),
        ]
        if number % 2:
            kind = self.pick(("note", "tip", "warning"))
            blocks.append(f"::: {{.callout-{kind}}}\n{self.paragraph()}\n:::")
        else:
            blocks.append(
                f"::: {{#thm-{name}}}\n{self.sentence()}\n\n{self.display_formula()}\n:::"
            )
        if number % 3 == 0:
            blocks += [f"{self.sentence()} @tbl-{name} has the figures.", self.table(name)]
        if number % 4 == 0:
            code = f"weights = np.zeros({number})\nfor row in data:\n    weights += step(row, 0.1)"
            blocks.append(f"```python\n{code}\n```")
        blocks.append(f"{self.paragraph()} It is [explained here](https://example.org/{name}).")
        return "\n\n".join([*blocks, self.paragraph()])

    def chapter(self, chapter):
        sections = [self.section(chapter, number) for number in range(1, SECTIONS + 1)]
        return "\n\n".join([f"# {self.words(3).capitalize()}", *sections]) + "\n"


def write_book(folder):
    writer = _Writer(seed=1)
    names = ["index.qmd", *(f"chapter{number}.qmd" for number in range(2, CHAPTERS + 1))]
    for number, name in enumerate(names, 1):
        write(folder / name, writer.chapter(number))
    settings = f"project:\n  type: book\nbook:\n  title: Notes\n  chapters: [{', '.join(names)}]\n"
    write(folder / "_quarto.yml", f"{settings}lang: en\nformat: html\n")
    return folder
