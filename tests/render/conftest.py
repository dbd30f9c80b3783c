"""Pages that the tests of reading in a browser share."""

import pytest

from tests.support import run_process, write

SENTENCES = {
    "tr": "Bu bölümde bir örneklemin bize neler söyleyebileceğini birlikte inceliyoruz. ",
    "en": "Here is what a sample can tell us. ",
}
LINKS = """
See [@book], a note[^a], @eq-sum, @fig-square, @tbl-wide, [a later part](#sec-5),
[this part](#sec-2), [the answer](#eq-folded) and [another week](../week3/{code}.md#sec-4).

[^a]: The note.
"""
EXHIBITS = """
$$a + b = c$$ {#eq-sum}

![A square](square.svg){#fig-square width=80px}

|a_long_column_name|a_long_column_name|a_long_column_name|a_long_column_name|
|--|--|--|--|
|1|2|3|4|

: Wide. {#tbl-wide}

```python
print("a line of code that is a good deal too long for the screen of any telephone")
```

::: {#exr-a}
A question.

::: {.solution}
Forty-two.

$$d = e$$ {#eq-folded}
:::
:::
"""


def week(number, code):
    extras = {2: LINKS.format(code=code), 4: EXHIBITS} if number == 1 else {}
    title = {"tr": "Hafta", "en": "Week"}[code]
    front = "bibliography: books.bib\nsolutions: shown\n" if extras else ""
    prose = f"---\ntitle: {title} {number}\n{front}---\n"
    text = f"{SENTENCES[code] * 9}\n\n" * 4
    for part in range(1, 7):
        prose += f"\n## Part {part} {{#sec-{part}}}\n\n{text}{extras.get(part, '')}\n{text}"
    return prose


@pytest.fixture(scope="session")
def weeks(tmp_path_factory):
    """A course of long pages. Week 1 has every kind of link, and week 2 is only in Turkish."""
    source = tmp_path_factory.mktemp("weeks")
    write(source / "course.yml", "title: {tr: Ders, en: Course}\nhandouts: [week1, week2, week3]\n")
    write(source / "week1/books.bib", "@book{book, author={A Group}, title={A Book}, year=2001}")
    square = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write(source / "week1/square.svg", square)
    for number, codes in ((1, SENTENCES), (2, ["tr"]), (3, SENTENCES)):
        for code in codes:
            write(source / f"week{number}/{code}.md", week(number, code))
    done = run_process("build", source, "--out", source / "out", "--format", "html", "--quiet")
    assert done.status == 0, done.err
    return source / "out"
