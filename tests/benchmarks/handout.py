"""A week's notes in two languages, as a lecturer might write them."""

from tests.support import cell, write

_SENTENCES = {
    "tr": "Örneklem {n} için ortalama $\\bar x_{{{n}}}$ olur; *tek başına* bir puan, "
    "{k} belgelik tabanı bilinmeden hiçbir şey söylemez.",
    "en": "Sample {n} has the mean $\\bar x_{{{n}}}$, and a score *by itself* says nothing "
    "until its baseline over {k} documents is known.",
}
_PLAIN = {
    "tr": "Bu yüzden {k}. adımda iki yordamı da aynı veride çalıştırır, farklarına bakarız.",
    "en": "So in step {k} we run both procedures on the same data, and look at their difference.",
}
_PLOT = "from matplotlib import pyplot\npyplot.figure(figsize=(5, 2))\npyplot.hist(sample);"


def _section(language, n):
    def paragraph(start):
        plain = (_PLAIN[language].format(k=start + k) for k in range(5))
        return " ".join([_SENTENCES[language].format(n=n, k=start), *plain])

    code = f"sample = random.normal({n}, 1, size=200)\nprint(sample.mean().round(3))"
    rows = "".join(f"| A{row} | {n * row} | {n + row} | {n + 2 * row} |\n" for row in range(1, 7))
    parts = [
        f"## {n}a",
        paragraph(10 * n),
        cell(code),
        rf"$$ s_{{{n}}}^2 = \frac{{1}}{{n - 1}} \sum_{{i=1}}^n (x_i - \bar x)^2 $$",
        paragraph(100 * n),
        f"| A | B | C | D |\n|---|--:|--:|--:|\n{rows}",
        f": {_PLAIN[language].format(k=n)} {{#tbl-{n}}}",
        f"::: {{#exr-{n}}}\n{paragraph(200 * n)}\n\n::: {{.solution}}\n{paragraph(n)}\n:::\n:::",
    ]
    if n % 5 == 0:
        parts.append(cell(_PLOT, label=f"fig-{n}", fig_cap=f"A{n}"))
    return "\n\n".join(parts)


def write_handout(folder, count=14):
    start = cell("import numpy\nrandom = numpy.random.default_rng(1)")
    for language in _SENTENCES:
        sections = "\n\n".join(_section(language, n) for n in range(1, count + 1))
        write(folder / f"{language}.md", f"---\ntitle: Notes\n---\n{start}\n{sections}\n")
    return folder


def write_course(folder, weeks, sections):
    names = [f"week{n}" for n in range(1, weeks + 1)]
    write(folder / "course.yml", f"title: Course\nhandouts: [{', '.join(names)}]")
    for name in names:
        write_handout(folder / name, sections)
    return folder
