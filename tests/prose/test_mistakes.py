"""An author's mistake is reported with their file and line, and nothing is written."""

import pytest

from tests.support import write

PARTS = """values={"scores": {"model": 0.5}, "nothing": None, "nan": float("nan")},
tables={"marks": Table(["a"], [["b"]])}"""


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        ("{{ scorse }}", "no value named 'scorse'. Did you mean 'scores'?"),
        ("{{ scores.modle | score }}", "no value named 'modle'. Did you mean 'model'?"),
        ("{{ scores.model | precent }}", "Did you mean 'percent'?"),
        ("{{ nothing }}", "the value is missing"),
        ("{{ 'v=' ~ nothing }}", "the value is missing"),
        ("{{ nan | score }}", "expected a number"),
        ("{{ scores }}", "a dict cannot be written as text"),
        ("{{ 1 - scores.model | score }}", "Put the arithmetic first"),
        ("{{ 2 * scores.model | score }}", "Put the arithmetic first"),
        ("{{ 1 | score + 2 | score }}", "Put the arithmetic first"),
        ("{{ scores.model | count }}", "expected a whole number"),
        ("{{ 'BERT' | dative }}", "a suffix can follow only"),
        ("{{ 5 | ablative | dative }}", "cannot follow 5’ten"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{1: 2}}", "{% raw %}"),
        ('{% table "marks" %}Caption.\n\nMore.\n\n{{ 1 }}', "'endtable'"),
        ("{% if true %}\n\n{% if true %}{% endif %}\n\n{{ 1 }}", "'endif'"),
        ('{% include "other.md" %}', "write {{< include FILE >}}"),
        ('{% claim "c" scores.model %}x{% endclaim %}', "must be true or false"),
        ('{% claim "c" scores.none > 1 %}x{% else %}y{% endclaim %}', "no value named 'none'"),
        ("{% claim 1 > 0 %}x{% endclaim %}", "needs a name and a condition"),
        ('{{ ref("nowhere") }}', "no section, table, figure, equation or box named 'nowhere'"),
        ("[there](#nowhere)", "named 'nowhere'"),
        ("[there](javascript:void)", "would break"),
        ("A mark.[^lost]", "leads nowhere"),
        ("[^unused]: A note.", "nothing refers to the footnote [^unused]"),
        ("![A photo](missing.png)", "there is no file missing.png"),
        ("![A photo](handout.py)", "is no PNG"),
        ('{% table "mark" %}Caption.{% endtable %}', "Did you mean 'marks'?"),
        ('{% table "marks" %}{% endtable %}', "needs a caption"),
    ],
)
def test_in_the_prose(handout, tmp_path, prose, said):
    # Tags that leave no line, and a loop that leaves many, come first.
    opening = "{% for n in range(3) %}\nLine {{ n }}.\n\n{% endfor %}\nText.\n\n"
    done = handout(opening + prose, parts=PARTS)
    assert done.status == 2
    assert done.err.startswith("h/en.md:9: "), done.err
    assert said in done.err
    assert not (tmp_path / "out").exists()


def test_a_cell_that_markdown_would_drop(handout):
    table = "| a | b |\n|---|---|\n| x \\| y | z |\n"
    assert handout(table).status == 0
    assert handout(table + "| x | y | z |").err.startswith("h/en.md:6: the row has more cells")


@pytest.mark.parametrize(
    ("code", "parts", "said"),
    [
        ("x = (", "", "h/handout.py:2: SyntaxError"),
        ("def f():\n    return {}['k']\nf()", "", "h/handout.py:3: KeyError: 'k'"),
        ("import no_such_package", "", "h/handout.py:2: ModuleNotFoundError"),
        ("raise SystemExit(0)", "", "h/handout.py:2: SystemExit"),
        ("Table(['a'], [[1, 2]])", "", "h/handout.py:2: row 1 has 2 cells"),
        ("", "values=[1]", "h/handout.py:3: values must be a dict"),
        ("", "listings={'x': 0.5}", 'h/handout.py:3: the listing "x" must be a function'),
        ("", "values={'a': {'b': object()}}", "h/handout.py: values.a.b is a object"),
        ("def f(language):\n    1 / 0", "figures={'f': f}", "h/handout.py:3: ZeroDivisionError"),
        ("def f(language):\n    pass", "figures={'f': f}", "h/en.md:3: the function f must return"),
    ],
)
def test_in_the_code(handout, code, parts, said):
    done = handout('{% figure "f" %}Caption.{% endfigure %}', code=code, parts=parts)
    assert done.status == 2
    assert done.err.startswith(said), done.err


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("tr.md", "# Ş\n\n".encode() + "ışık".encode("cp1254"), "h/tr.md:3: this is not UTF-8"),
        ("en.md", "# T\n" + "x" * 2_000_000, "larger than the limit of 2 MB"),
        ("handout.py", "x = 1", "must end with `handout = Handout(...)`"),
    ],
    ids=range(3),
)
def test_in_a_whole_file(handout, olcut, name, content, said):
    handout("Text.")
    write(f"h/{name}", content)
    done = olcut("build", "h")
    assert done.status == 2
    assert said in done.err


def test_in_the_command(handout, olcut):
    assert "--seed applies only to the lesson" in handout("Text.", options=["--seed", 1]).err
    assert "h/tr.md: there is no such file" in olcut("build", "h", "--lang", "tr").err
    assert "no such folder" in olcut("build", "nowhere").err


def test_a_table_past_the_limit(handout):
    parts = "tables={'t': Table(['a'], [[1]] * 20_001)}"
    assert "20,000 cells" in handout('{% table "t" %}Caption.{% endtable %}', parts=parts).err


def test_further_mistakes_are_named_whatever_the_first_ones_words(notes):
    done = notes("{{< central limit >}}\n\n$\\nosuch$")
    assert "central limit" in done.err
    assert "nosuch" in done.err


@pytest.mark.parametrize(
    "past",
    [
        "$" + "x" * 100_000 + "$",
        "<div>" * 41 + "x" + "</div>" * 41,
        "<pre>" + "<b>" * 41 + "x" + "</b>" * 41 + "</pre>",
        "> " * 200 + "x",
        "|a|\n|-|\n" + "|1|\n" * 20_001,
    ],
    ids=["formula", "html", "pre", "quotes", "table"],
)
def test_nothing_further_is_looked_for_past_a_limit(notes, past):
    done = notes(f"See @fig-nosuch.\n\n{past}\n")
    assert "limit" in done.err
    assert "nosuch" not in done.err
