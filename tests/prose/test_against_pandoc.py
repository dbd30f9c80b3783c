"""Generated Markdown is read as Pandoc reads it, but for the differences that are listed here."""

import random
import shutil
import subprocess

import pytest
from bs4 import BeautifulSoup, NavigableString

from tests.support import lacking, page_in

# Where we differ on purpose: the prose, and what we show for it.
DIFFERENCES = {
    "a number stays as typed": ("25. x\n\n75. y", "<li 25>x</li><li 75>y</li>"),
    "a letter stays as typed": ("a) x\nc) y", "<li a>x</li><li c>y</li>"),
    "an abbreviation begins no list": ("s. x", "s. x"),
    "a list needs no blank line above it": ("x\n- y", "x<li ->y</li>"),
    "stars between factors multiply": ("2*3*4", "2*3*4"),
    "a space before closing stars leaves them text": ("**x **", "**x **"),
    "two powers are no superscript": ("a^2+b^2", "a^2+b^2"),
    "a dollar after a number is money": ("5$/x 6$", "5$/x 6$"),
    "a command between dollars is a formula before a digit too": ("$\\pm$3", "<math></math>3"),
    "a product of words keeps its stars": ("price*qty*tax", "price*qty*tax"),
    "a shell's variables are no formula": ("$HOME/$USER", "$HOME/$USER"),
    "a formula holds no code span": ("$5 `x$`", "$5 <code>x$</code>"),
    "a formula ends with its cell if the row needs the bar": (
        "x | y\n--|--\n$5 | US$",
        "<tr><th>x</th><th>y</th></tr><tr><td>$5</td><td>US$</td></tr>",
    ),
    "an escaped bar in a table's code is a bar": (
        "| `x\\|y` |\n|---|",
        "<tr><th><code>x|y</code></th></tr>",
    ),
    "a footnote that is used twice is one note": (
        "x[^a] y[^a]\n\n[^a]: z",
        "x[1] y[1]<note>z</note>",
    ),
}

WORDS = ("ağaç", "mean", "ışık", "İzmir", "value", "ölçüt", "of", "the", "42", "3.5", "x1")
SUFFIXES = ("ler", "de", "in", "nin")
MONEY = ("$5", "$5 and $6", "$20,000 or $30,000", "5 $", "\\$x\\$", "$ alone", "US$ 3")
FORMULAS = ("$x$", "$a + b$", "$x_1^2$", "$a*b*c$", "$\\alpha_i$", "$|x|$", "$[a](b)$", "$\\$$")
ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii")
KEPT_TAGS = ("em", "strong", "s", "sub", "sup", "code", "tr", "th", "td", "blockquote", "br")


class Writer:
    def __init__(self, seed):
        self.chance, self.notes = random.Random(seed), []

    def word(self):
        return self.chance.choice(WORDS)

    def emphasis(self):
        word, other, suffix = self.word(), self.word(), self.chance.choice(SUFFIXES)
        forms = (
            *(f"*{word}*", f"**{word} {other}**", f"_{word}_", f"__{word}__", f"~~{word}~~"),
            *(f"**{word} *{other}* {word}**", f"*{word} **{other}** {word}*", f"(**{word}**)"),
            *(f"ev**ler**{suffix}", f"**f({word})**{suffix}", f"**{word}:**{suffix}"),
            *(f"{word}_{other}_{word}", f"{word} * {other} * {word}", f"\\*{word}\\*"),
            *(f"H~{word}~O", f"x^({word})^", f"`{word}|*`", f"Dr.\\ {word}", f"**$x$**{suffix}"),
        )
        return self.chance.choice(forms)

    def footnote(self):
        if self.chance.random() < 0.3:
            return f"{self.word()}^[{self.emphasis()} {self.chance.choice(FORMULAS)}]"
        label = f"[^n{len(self.notes)}]"
        more = self.chance.choice(["", f"\n{self.word()}", f"\n\n    {self.emphasis()}"])
        self.notes.append(f"{label}: {self.word()} {self.emphasis()}{more}")
        return self.word() + label + self.chance.choice(["", ":", "."])

    def prices(self):
        return f"so {self.chance.choice(MONEY)} {self.word()} and {self.chance.choice(FORMULAS)}"

    def line(self):
        makers = [self.word, self.emphasis, self.footnote, lambda: self.chance.choice(FORMULAS)]
        parts = [make() for make in self.chance.choices(makers, [3, 4, 1, 2], k=3)]
        return " ".join(["so", *parts])

    def markers(self, count, depth):
        # Pandoc's versions disagree on an inner list that begins with another number.
        start = 1 if depth else self.chance.randint(1, 3)
        counts = self.chance.choice(
            [
                [str(start + n) for n in range(count)],
                ["1"] * count,
                ["a"] * count,
                ["#"] * count,
                "abcd"[:count],
                ROMAN[:count],
            ]
        )
        form = self.chance.choice(["{}.", "{})", "({})", "-"])
        return [form.format(count) for count in counts]

    def items(self, depth=0):
        gap, items = self.chance.choice(["\n", "\n\n"]), []
        for marker in self.markers(self.chance.randint(2, 4), depth):
            blocks = [self.line()]
            if self.chance.random() < 0.3:
                blocks.append(self.items(depth + 1) if depth < 2 else self.line())
            elif gap == "\n\n" and self.chance.random() < 0.3:
                blocks.append(self.line())
            body = gap.join(blocks).replace("\n", "\n" + " " * (len(marker) + 1))
            items.append(f"{marker} {body}")
        return gap.join(items)

    def table(self):
        columns, edge = self.chance.randint(2, 3), self.chance.choice(["|", ""])
        rows = [[self.line() for _ in range(columns)] for _ in range(3)]
        rows.insert(1, self.chance.choices(["---", ":--", "--:", ":-:"], k=columns))
        return "\n".join(f"{edge} {' | '.join(row)} {edge}".strip() for row in rows)

    def document(self):
        makers = [self.prices, self.items, self.table, lambda: f"> {self.line()}"]
        makers.append(lambda: f"| {self.line()}\n| {self.line()}")
        # A paragraph between them keeps one list from running on into the next.
        blocks = [f"{make()}\n\nand" for make in self.chance.choices(makers, [2, 4, 2, 1, 1], k=25)]
        return "\n\n".join([*blocks, *self.notes])


def outline(node):
    """The text with the tags that carry meaning, in a form that is the same for both tools."""
    if isinstance(node, NavigableString):
        return str(node)
    classes, name = node.get("class", []), "s" if node.name == "del" else node.name
    if {"math", "formula"} & set(classes):
        return "<math></math>"
    if {"back", "footnote-back", "tools"} & set(classes) or name == "h1":
        return ""
    if "footnote-ref" in classes:
        return f"[{node.get_text().strip('[]')}]"
    inner = "".join(map(outline, node.children))
    if name == "li":
        if node.parent.parent.has_attr("class") and "footnotes" in node.parent.parent["class"]:
            return f"<note>{inner}</note>"
        return f"<li {count_of(node)}>{inner}</li>"
    if name in KEPT_TAGS:
        return f"<{name}>{inner}</{name}>"
    return f" {inner} " if name in ("p", "div") else inner


def count_of(item):
    if item.parent.name == "ul":
        return "-"
    if "list-style-type" in item.get("style", ""):
        return item["style"].split("'")[1].strip("(). ")
    number = int(item.parent.get("start", 1)) + len(item.find_previous_siblings("li"))
    kind = item.parent.get("type", "1")
    return {"1": str(number), "a": chr(ord("a") + number - 1)}.get(kind) or ROMAN[number - 1]


def tidied(text):
    text = " ".join(part for part in text.replace("\n", " ").split(" ") if part)
    for tag in ("li", "note", "tr", "th", "td", "blockquote", "br"):
        text = text.replace(f" <{tag}", f"<{tag}").replace(f"</{tag}> ", f"</{tag}>")
    for tag in ("li", "note", "tr", "th", "td", "blockquote", "strong"):
        text = text.replace(f" </{tag}>", f"</{tag}>")
    return text.replace("> ", ">")


def by_pandoc(prose):
    if not shutil.which("pandoc"):
        lacking("Pandoc")
    command = ["pandoc", "--from=markdown-smart", "--to=html", "--mathjax", "--wrap=none"]
    done = subprocess.run(command, input=prose.encode(), capture_output=True, check=True)
    return tidied(outline(BeautifulSoup(done.stdout, "html.parser", from_encoding="utf-8")))


def by_olcut(notes, prose):
    done = notes(prose)
    assert done.status == 0, done.err
    return tidied(outline(page_in().select_one("section[lang=en]")))


@pytest.mark.parametrize("seed", range(12))
def test_generated_prose_is_read_as_pandoc_reads_it(notes, seed):
    prose = Writer(seed).document()
    assert by_olcut(notes, prose).split("so ") == by_pandoc(prose).split("so ")


@pytest.mark.parametrize("difference", DIFFERENCES)
def test_each_listed_difference_is_one(notes, difference):
    prose, shown = DIFFERENCES[difference]
    assert by_olcut(notes, prose) == shown
    assert by_pandoc(prose) != shown
