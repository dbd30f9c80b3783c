"""An included file cannot end what withholds it."""

import json

import pytest

from tests.prose.withholding import assert_stops, text_in
from tests.support import write

INCLUDE = "\n\n{{< include _a.md >}}\n\n"
DETAILS = "<details><summary>Solution</summary>"
TABS = "::: {.panel-tabset}\n## Task\nDo.\n\n## Solution"
SLIDE = '## A {visibility="hidden"}'
REOPENED = ":::\n\nzebra\n\n::: {.callout-note}\nNote."


@pytest.mark.parametrize(
    ("above", "included", "below"),
    [
        ("::: {.solution}", REOPENED, ":::"),
        ("::: {.hidden}", REOPENED, ":::"),
        ('::: {.callout-tip title="Answer"}', REOPENED, ":::"),
        (TABS, REOPENED, ":::"),
        (DETAILS, "</details>\n\nzebra", "</details>"),
        (DETAILS, "</DETAILS >", "zebra\n\n</details>"),
        ('<div class="solution">', "</div> zebra", "</div>"),
        ('<div class="solution"><div>', "</div>", "</div>\n\nzebra\n\n</div>"),
        ('<div class="content-hidden" when-format="html">', "</div>\n\nzebra", "</div>"),
        ("<div hidden>", "</div>\n\nzebra", "</div>"),
        ("<span hidden>", "</span> zebra", "</span>"),
        ('<aside class="notes">', "</aside>\n\nzebra", "</aside>"),
        ("{% if false %}", "{% else %}\n\nzebra", "{% endif %}"),
        ("{% if false %}", "{% endif %}\n\nzebra {% if true %}", "{% endif %}"),
        (TABS, "## Step 2\n\nzebra", ":::"),
        (SLIDE, "---\n\nzebra", ""),
        (SLIDE, "## Step 2\n\nzebra", ""),
    ],
)
def test_a_stray_end_stops_the_build(notes, above, included, below):
    write("h/_a.md", f"So.\n\n{included}\n")
    done = notes(above + INCLUDE + below)
    assert_stops(done, "so the text below it would be published")
    assert "h/_a.md:3: this" in done.err


@pytest.mark.parametrize(("above", "below"), [(TABS, ":::"), (SLIDE, "")])
def test_a_first_heading_begins_the_next_tab_or_slide_only_below_other_text(notes, above, below):
    write("h/_a.md", "## Next\n\nOpen.\n")
    assert_stops(notes(above + INCLUDE + below), "h/_a.md:1: this ends what the heading at")
    write("h/_b.md", "zebra\n\n### Step\n\nzebra\n")
    assert notes(above + "\n\n{{< include _b.md >}}" + INCLUDE + below).err == ""
    assert "Open." in text_in()
    assert "zebra" not in text_in()


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("::: {.hidden}", ":::"),
        ("<div hidden><div>", "</div>\n</div> <!-- both -->"),
        ("{% if false %}", "{% endif %}"),
    ],
)
def test_a_blocks_ends_may_each_be_a_file(notes, opening, closing):
    write("h/_begin.md", f"{opening}\n")
    write("h/_end.md", f"{closing}\n")
    write("h/_a.md", "End.\n")
    assert notes("{{< include _begin.md >}}\nzebra\n\n{{< include _end.md >}}" + INCLUDE).err == ""
    assert text_in() == "Title End."


def test_a_file_may_close_what_it_opens_and_what_withholds_nothing(notes):
    write("h/_a.md", "<details><summary>Why</summary>\n\nzebra\n\n</details>\n\nzebra\n")
    write("h/_b.md", "In.\n\n</div>\n\nOut.\n")
    assert notes(f"{DETAILS}{INCLUDE}</details>\n\n<div>\n\n{{{{< include _b.md >}}}}").err == ""
    assert text_in() == "Title In. Out."


def test_a_notebooks_include_cannot_close_its_solution(olcut):
    write("_a.md", "So.\n\n</details>\n\nzebra\n")
    cell = {
        "cell_type": "markdown",
        "metadata": {},
        "source": f"# N\n\n{DETAILS}{INCLUDE}</details>",
    }
    write("n.ipynb", json.dumps({"nbformat": 4, "metadata": {}, "cells": [cell]}))
    done = olcut("build", "n.ipynb", "--format", "html")
    assert_stops(done, "_a.md:3: this </details> closes the block at n.ipynb, cell 1, line 3")


def test_included_code_cannot_close_its_fence(notes):
    write("h/a.py", 'x = """\n```\nzebra\n"""\n')
    prose = "```{python}\n#| include: false\n{{< include a.py >}}\n```\n\nEnd."
    assert_stops(notes(prose), "the ``` at h/a.py:2 would end this code")
    assert notes(prose.replace("```", "````")).err == ""
    assert text_in() == "Title End."


def test_included_code_cannot_end_the_solution_lines_around_it(notes):
    write("h/a.py", "x = 1\n### END SOLUTION\nzebra\n### BEGIN SOLUTION\n")
    done = notes("```python\n### BEGIN SOLUTION\n{{< include a.py >}}\n### END SOLUTION\n```")
    assert_stops(done, "h/a.py:2: this END SOLUTION closes nothing")
