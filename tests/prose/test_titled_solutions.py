"""A callout or a tab whose title says that it is a solution is one. So is a choice's tick."""

from pathlib import Path

import pytest

from tests.prose.withholding import (
    KEY,
    assert_stops,
    assert_withheld,
    exercise,
    has_zebra,
    solution,
    text_in,
)
from tests.support import cell, files_in, page_in, pdf_text, results_in, text_of, unpacked, write

TITLES = [
    *("Solution", "answer", "SOLUTIONS", "Çözüm", "ÇÖZÜM", "Cevap", "Yanıt", "YANIT", "Cozum"),
    *("Solution 2", "Answer:", "Solution: part (b)", "Solution (click to expand)", "Çözüm 1.2"),
    *("Show the solution", "Click to see the answer", "**Solution**", "→ Solution", "Answer key"),
    *("Solution to Exercise 3", "Exercise 3: Solution", "Çözümü göster", "CEVAP ANAHTARI"),
    *("ÇÖZÜM İÇİN TIKLAYIN", "Alıştırma 1’in çözümü", "Solution (b)", "Solution {{ 2 }}"),
]
SOUND_TITLES = [
    *("Solution methods for ODEs", "Question answering", "Answer the questions", "Resolution"),
    *("Çözüm yöntemleri", "Yanıt değişkeni", "Solutions are not unique", "Hint", "Çözünürlük"),
    *("Your answer", "Solvation", "Solution-focused therapy"),
]


def callout(title, body="zebra"):
    return f'::: {{.callout-tip title="{title}"}}\n{body}\n:::\n\n'


@pytest.mark.parametrize("title", TITLES)
def test_a_callout_with_such_a_title_is_withheld(notes, title):
    assert_withheld(notes(callout(title), options=KEY))


@pytest.mark.parametrize("title", SOUND_TITLES)
def test_a_title_about_solutions_is_published(notes, title):
    assert notes(exercise() + callout(title)).err == ""
    assert "zebra" in text_in()


@pytest.mark.parametrize(
    "prose",
    [
        "::: {.callout-note}\n## Solution\nzebra\n:::",
        '::: {.callout-caution collapse="true"}\n\n#### Cevap {.unnumbered}\n\nzebra\n:::',
        "::: callout-tip\n**Answer.** zebra\n:::",
        '::: {#tip-a .callout-tip title="Answer"}\nzebra\n:::',
        "> [!TIP] Solution\n> zebra",
        "> [!NOTE]- Çözüm\n>\n> zebra\n>\n> - zebra",
        "> [!TIP]\n> **Solution**\n>\n> zebra",
        "> [!TIP]\n>\n> **Yanıt:** zebra",
        "> [!TIP]\n> ### Answer\n> zebra",
        "1. Ask.\n\n   > [!TIP] Answer\n   > zebra[^a]\n\n[^a]: zebra",
        "::: {.panel-tabset}\n## Question\nAsk.\n\n## Solution\nzebra\n\n### How\nzebra\n:::",
        "::: panel-tabset\n### Answer 1\nzebra\n\n### Answer 2\nzebra\n\n### Hint\nThink.\n:::",
    ],
)
def test_each_way_of_giving_the_title_is_read(notes, prose):
    assert_withheld(notes(f"{prose}\n\nAfter.", options=KEY))
    assert text_in().endswith("After.")
    assert ("Think." in text_in()) == ("Think." in prose)


@pytest.mark.parametrize(
    "prose",
    [
        "::: {.callout-note}\nThe solution (see below) is zebra.\n:::",
        "::: {.callout-note}\n**Solution** is what chemists call a zebra.\n:::",
        '::: {#def-solution name="Solution"}\nzebra\n:::',
        "## Solution\n\nzebra",
        callout("Solution of the heat equation"),
        *map(callout, ("No solution", "Soru-cevap", "Solutions, suspensions and colloids")),
        exercise("zebra?\n\n**Answer:** ________ cm"),
        "::: {.panel-tabset}\n## Solution methods\nzebra\n:::",
    ],
)
def test_prose_about_solutions_is_published(notes, prose):
    assert notes(prose).err == ""
    assert "zebra" in text_in()


@pytest.mark.parametrize(
    "prose",
    [
        '::: {.proof name="Solution"}\nzebra\n:::',
        "::: {.remark}\n## Çözüm\nzebra\n:::",
        exercise("Ask.\n\n### Solution\n\nzebra"),
        exercise("Ask.\n\n**Solution.** zebra"),
        exercise() + "> **Cevap:** zebra",
        callout("Soluton"),
        callout("Instructors only"),
        callout("Hint", "Think.\n\n## Solution\nzebra"),
        "## Task {.tabset}\n\n### Solution\nzebra",
        exercise() + callout("Solution using NumPy"),
        exercise(callout("Ortalama sorusunun çözümü")),
        '::: {.callout-tip collapse="true" title="Ali’s solution"}\nzebra\n:::',
    ],
)
def test_a_title_with_two_readings_stops(notes, prose):
    assert_stops(notes(prose), "may be the title of a solution")


def test_the_key_keeps_the_title_and_files_the_answer(notes):
    prose = exercise() + "> [!TIP] Answer: {% answer 7 %}\n> Since {% answer 8 %}."
    assert notes(prose, options=KEY).err == ""
    assert text_of(*page_in("key").select(".solution .box-title")) == "Answer: 7"
    assert b"".join(unpacked("key")).count(b",exr-a,") == 2


def test_shown_solutions_fold_under_their_own_title(notes):
    assert notes(callout("Show the answer"), front="solutions: shown").err == ""
    assert text_of(page_in().select_one("details.solution summary")) == "Show the answer"


@pytest.mark.parametrize(
    "secret",
    [
        callout("Answer", "{{ d.b }}"),
        "::: {.callout-tip}\n## Answer\n{{ d.b }}\n:::",
        "> [!TIP]\n> **Answer:** {{ d.b }}",
        "::: {.panel-tabset}\n## Answer\n{{ d.b }}\n:::",
        exercise("- [x] {{ d.b }}"),
        "```python\nx = 1  # SOLUTION\n```",
    ],
)
def test_each_kind_counts_as_a_secret_also_where_it_is_not_reached(notes, secret):
    setup = cell("d = {'a': 1, 'b': 'zebra'}", include="false")
    assert notes(f"{setup}{{{{ d.a }}}}\n\n{{% if false %}}\n{secret}\n{{% endif %}}").err == ""
    assert results_in()["values"] == {"d": {"a": 1}}


def test_each_kind_is_counted(olcut):
    kinds = [
        callout("Answer"),
        "> [!TIP] Çözüm\n> So.\n\n",
        "::: {.panel-tabset}\n## Solution\nSo.\n:::\n\n",
        exercise("- [x] A\n- [x] B\n- [ ] C"),
        cell("x = 1  # SOLUTION"),
        solution(cell("x = 1  # SOLUTION")),
    ]
    write("a.md", "# Title\n\n" + "".join(kinds))
    assert "Withheld 6 solutions" in olcut("build", "a.md", "--format", "json").out


@pytest.mark.parametrize(
    "choices",
    [
        "- [x] Mean\n- [ ] Mode",
        "1. [X] Mean\n2. [ ] Mode",
        "(a) [x] Mean\n(b) [ ] Mode",
        "- [x]Mean\n- []Mode",
        "- [x] Mean\n- Mode",
        "- [✓] Mean\n\n- [ ] Mode",
        "> - ☒ Mean\n> - ☐ Mode",
        "{% for c in ['Mean', 'Mode'] %}\n- [{{ 'x '[loop.index0] }}] {{ c }}\n{% endfor %}",
    ],
)
def test_only_the_key_has_the_tick(notes, choices):
    assert notes(exercise(f"Which?\n\n{choices}"), options=KEY).err == ""
    assert text_in().endswith("Which? (a) Mean (b) Mode")
    assert text_in("key").endswith("Which? ☑ (a) Mean (b) Mode")


def test_the_students_files_are_the_same_whichever_choice_is_ticked(notes):
    files = []
    for choices in ("- [x] Mean\n- [ ] Mode", "- [ ] Mean\n- [x] Mode"):
        assert notes(exercise(choices), formats="html,pdf").err == ""
        files.append(files_in("out"))
    assert files[0] == files[1]
    assert "☑" not in pdf_text()


def test_a_task_list_outside_an_exercise_keeps_its_ticks(notes):
    assert notes(exercise() + "To do:\n\n- [x] Read\n- [ ] Write").err == ""
    assert text_in().endswith("☑ Read ☐ Write")


def test_a_box_that_is_read_as_a_link_stops(notes):
    assert_stops(notes(exercise("- [x] A\n- [ ] B") + "[x]: https://example.org"), "as a link", 6)


def test_brackets_in_a_question_are_no_ticks(notes):
    assert notes(exercise("Is a[x] or [x] zebra?\n\n- [x](https://example.org) too")).err == ""
    assert has_zebra("out")


@pytest.mark.parametrize(
    "prose",
    [
        exercise("[x] Mean [ ] Mode"),
        exercise("| a | b |\n|---|---|\n| [x] | Mean |\n| [ ] | Mode |"),
        exercise("- Mean [x]\n- Mode [ ]"),
        exercise() + "- [x] Mean\n- [ ] Mode",
        "## Quiz\n\nChoose.\n\n- [x] Mean\n- [ ] Mode",
        "1. Which is it?\n   - [x] Mean\n   - [ ] Mode",
        callout("Soru 1", "- [x] Mean\n- [ ] Mode"),
    ],
)
def test_a_tick_that_cannot_be_withheld_stops(notes, prose):
    assert_stops(notes(prose), "tick")


def titled(title):
    return f'::: {{.callout-tip title="{title}"}}\nZebra.\n:::\n'


@pytest.mark.parametrize(
    "title", ["Çözüm yolu", "Çözüm adımları", "Cevaplar ve açıklamalar", "Solution sketch"]
)
def test_a_title_that_names_a_form_of_the_solution_withholds(notes, title):
    assert notes(f"::: {{#exr-a}}\nAsk.\n\n{titled(title)}:::").status == 0
    assert "Zebra" not in Path("out/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "prose",
    [
        f"::: {{#exr-a}}\nAsk.\n\n{titled('Key')}:::",
        f"::: {{#exr-a}}\nAsk.\n\n{titled('Çözüm şeması')}:::",
        titled("Instructor notes"),
        titled("Short answer"),
        titled("Solution: regularisation"),
        '```{python}\n#| code-summary: "Show the solution"\nx = 1\n```',
        "```{python}\n# ÇÖZÜM BAŞLANGICI\nx = 1\n# ÇÖZÜM SONU\n```",
    ],
)
def test_what_may_be_a_solution_or_a_part_of_the_lecture_stops(notes, prose):
    done = notes(prose)
    assert done.status == 2
    assert "{.solution}" in done.err


@pytest.mark.parametrize(
    "prose",
    [
        "::: {#exm-ode-solution}\nZebra.\n:::",
        "```{python}\n#| label: load-answers\n#| code-summary: Show the code\nprint('Zebra')\n```",
        titled("Lecture notes"),
    ],
)
def test_what_is_only_about_answers_is_published(notes, prose):
    assert notes(prose).status == 0
    assert "Zebra" in Path("out/index.html").read_text(encoding="utf-8")
