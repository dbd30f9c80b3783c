"""Cells that are not Python, and Pandoc's raw text."""

import pytest

from tests.prose.reading import html, words

NOT_RUN = "The code was not run, so its output is not included."


def test_a_shell_cell_among_pythons_is_code_even_on_slides(notes):
    done = notes("```{sh}\ngit status\n```", front="jupyter: python3\nformat: revealjs")
    assert done.err == ""
    assert words() == "git status"


def test_one_that_knitr_would_run_gets_a_gap_and_a_warning(notes):
    done = notes("```{bash}\ntouch ran\n```\n\n```{sql}\nSELECT 1\n```", front="engine: knitr")
    assert words().count(NOT_RUN) == 2
    assert "h/en.md:5: only Python runs" in done.err
    assert "Also at h/en.md:9." in done.err


@pytest.mark.parametrize(
    ("cell", "front"),
    [
        ("{r}\n#| echo: false", ""),
        ("{r setup, include=FALSE}", ""),
        ("{r, echo=F}", ""),
        ("{r}", "execute: {echo: false}"),
        ("{bash}", "execute: {echo: false}"),
        ("{ojs}\n//| echo: false", ""),
        ("{mermaid}\n%%| include: false", ""),
    ],
)
def test_its_options_hide_its_code(notes, cell, front):
    done = notes(f"```{cell}\nzebra\n```", front=front, options=["--no-execute"])
    assert done.status == 0, done.err
    assert "zebra" not in words()


@pytest.mark.parametrize(
    "cell", ["{r, echo=shows}\nzebra", "{r}\nknitr::opts_chunk$set(fig.width = 5, echo = FALSE)"]
)
def test_hiding_that_only_r_could_judge_stops_the_build(notes, cell):
    assert notes(f"```{cell}\n```", options=["--no-execute"]).status == 2


def test_a_diagram_keeps_its_words_and_its_number_but_not_its_comments(notes):
    options = "%%| label: fig-flow\n%%| fig-cap: The flow"
    done = notes(f"```{{mermaid}}\n{options}\ngraph LR\n  A --> B %% zebra\n```\n\n@fig-flow")
    assert done.status == 0, done.err
    assert words().startswith("graph LR A --> B")
    assert words().count("Figure 1") == 2
    assert "zebra" not in words()


def test_a_cell_in_doubled_braces_is_shown_as_one_would_type_it(notes):
    notes("````markdown\n```{{python}}\n1\n```\n````")
    assert words() == "```{python} 1 ```"


def test_raw_html_is_read_as_html(notes):
    block = "```{=html}\n<p>One <b>two</b></p>\n<div hidden>zebra</div>\n```"
    done = notes(f"{block}\nA`<br>`{{=html}}b `<span hidden>`{{=html}}zebra`</span>`{{=html}}")
    assert done.status == 0, done.err
    assert html("main section strong") == "<strong>two</strong>"
    assert html().count("<br/>") == 1
    assert "zebra" not in html()
    assert "`" not in words()


def test_raw_latex_arranges_the_paper_or_leaves_a_gap(notes):
    texts = ["\\newpage", "\\newcommand{\\R}{x}", "\\begin{tikzpicture}\\end{tikzpicture}"]
    blocks = "".join(f"```{{=latex}}\n{text}\n```\n" for text in texts)
    done = notes(f"{blocks}\n```{{=openxml}}\n<w:p/>\n```\n\n$\\R$")
    assert done.err.count("\n") == 1
    assert "h/en.md:11: raw LaTeX is not typeset" in done.err
    assert "page-break" in html()
    assert words() == "A part in LaTeX: not included x"


@pytest.mark.parametrize("tex", ["\\begin{solution}", "\\iffalse"])
def test_raw_latex_that_may_hide_the_text_below_stops_the_build(notes, tex):
    assert "may hide the text" in notes(f"```{{=latex}}\n{tex}\n```\n\nzebra").err
