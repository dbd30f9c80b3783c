"""The tags, metadata and marks that hide a cell or withhold it for the key."""

import pytest

from tests.prose.notebooks.support import (
    all_files,
    build,
    code,
    display,
    markdown,
    page,
    png,
    raw,
    shown,
    stream,
)

KEY = ["--key", "key"]
MARKED = "def f():\n    ### BEGIN SOLUTION\n    return secret_code\n    ### END SOLUTION"
GRADED = {"nbgrader": {"solution": True, "grade": False}}


def answer(**more):
    return code("secret_code()", stream("secret_output"), **more)


@pytest.mark.parametrize("dash", "-_")
@pytest.mark.parametrize(
    ("tag", "left"),
    [
        ("remove-cell", []),
        ("remove-input", ["secret_output"]),
        ("hide-input", ["secret_output"]),
        ("remove-output", ["secret_code"]),
    ],
)
def test_a_tag_hides_its_part_from_students_and_key(olcut, tag, left, dash):
    shown(olcut, answer(tags=[tag.replace("-", dash)]), options=KEY)
    for folder in ("out", "key"):
        assert [w for w in ("secret_code", "secret_output") if w in all_files(folder)] == left


def test_a_tag_wins_over_the_cells_own_option(olcut):
    shown(olcut, code("#| echo: true\nsecret_code", tags=["remove-input"]))
    assert "secret" not in all_files()


def test_a_removed_cell_still_runs_and_its_macros_count(olcut):
    hidden = code("n = 7", tags=["remove-cell"])
    macros = markdown(r"secret $\newcommand{\R}{\mathbb{R}}$ ::: \broken", "remove_cell")
    main = shown(olcut, hidden, macros, markdown(r"{{ n }} in $\R$"), options=["--execute"])
    assert "7 in" in main.get_text()
    assert "secret" not in all_files()


@pytest.mark.parametrize(
    "cells",
    [
        [answer(tags=["solution"])],
        [answer(**GRADED)],
        [code(MARKED, stream("secret_output"), **GRADED)],
        [code("#@title Çözüm\nsecret_code()", stream("secret_output"), cellView="form")],
        [markdown("::: {.solution}\nsecret_prose"), answer(), markdown(":::")],
        [markdown("<details><summary>Solution</summary>"), answer(), markdown("</details>")],
        [
            raw("# BEGIN QUESTION\nname: q1"),
            raw("# BEGIN SOLUTION"),
            answer(),
            raw("# END SOLUTION"),
        ],
        [markdown("secret_code\n```\nsecret_output", "solution")],
        [markdown("secret_code secret_output", metadata=GRADED)],
        [
            markdown(
                "?\n=== BEGIN MARK SCHEME ===\nsecret_code secret_output\n=== END MARK SCHEME ==="
            )
        ],
    ],
)
def test_a_solution_and_its_output_are_only_in_the_key(olcut, cells):
    done = build(olcut, *cells, markdown("Public end"), options=KEY)
    assert done.status == 0, done.err
    assert "Withheld 1 solution" in done.out
    assert "secret" not in all_files()
    assert "Public end" in page().get_text()
    assert "secret_code" in page("key").get_text()
    assert "secret_output" in page("key").get_text()


def test_a_solutions_pictures_are_only_in_the_key(olcut):
    attached = markdown("![](attachment:a)", "solution", attachments={"a": {"image/png": png()}})
    shown(olcut, code("x", display(png=png("blue")), tags=["solution"]), attached, options=KEY)
    assert not page().select("img")
    assert len(page("key").select("img")) == 2


def test_the_stub_that_nbgrader_left_for_students_is_shown(olcut):
    grading = {"solution": True, "checksum": "0f"}
    assert (
        "def f" in shown(olcut, code("def f():\n    # YOUR CODE HERE", nbgrader=grading)).get_text()
    )


@pytest.mark.parametrize(
    "tag", ["soluton", "answer", "hide", "hide_code", "removeCell", "çözüm", "instructor-only"]
)
def test_a_tag_that_would_hide_nothing_stops_the_build(olcut, tag):
    done = build(olcut, answer(tags=[tag]))
    assert done.status == 2
    assert f"n.ipynb, cell 2, line 1: the tag '{tag}' hides nothing" in done.err


def test_other_tags_are_passed_over(olcut):
    tags = [
        "parameters",
        "exercise",
        "output_scroll",
        "full-width",
        "keep_output",
        "nbval-ignore-output",
    ]
    assert "secret_output" in shown(olcut, answer(tags=tags)).get_text()


@pytest.mark.parametrize(
    "cells",
    [[markdown("a\n:::\nsecret", "solution")], [raw("# BEGIN SOLUTION"), answer()]],
)
def test_a_solution_with_no_clear_end_stops_the_build(olcut, cells):
    done = build(olcut, *cells)
    assert done.status == 2
    assert done.err.startswith("n.ipynb, cell 2, line ")


def test_a_comment_that_a_later_cell_closes_hides_the_cells_between(olcut):
    main = shown(olcut, markdown("Above\n\n<!--\nsecret"), answer(), markdown("secret\n-->\nBelow"))
    assert main.get_text().split()[-2:] == ["Above", "Below"]
    assert "secret" not in all_files()


def test_colabs_form_is_folded_under_its_title(olcut):
    source = '#@title Set up { display-mode: "form" }\n#@markdown Choose a *rate*.\nrate = 1'
    main = shown(olcut, code(source, stream("ready")))
    assert main.select_one("details.code-fold summary").get_text() == "Set up"
    assert "ready" not in main.select_one("details.code-fold").get_text()
    assert main.em.get_text() == "rate"


def test_a_stored_warning_does_not_quote_a_solution(olcut):
    solution = code("def f(x):\n    return secret(x) / 0", tags=["solution"])
    warning = stream("cell:2: RuntimeWarning: divide\n  return secret(x) / 0\n", "stderr")
    assert "RuntimeWarning" in shown(olcut, solution, code("f(1)", warning)).get_text()
    assert "secret" not in all_files()


def slide_type(name):
    return {"slideshow": {"slide_type": name}}


def test_a_speakers_note_is_never_published(olcut):
    note = markdown("secret words", metadata=slide_type("notes"))
    done = build(olcut, note, answer(**slide_type("notes")), markdown("Shown"), options=KEY)
    assert "cell 2" in done.err
    assert "a speaker's note is left out" in done.err
    assert "Shown" in page().get_text()
    assert "secret" not in all_files() + all_files("key")


@pytest.mark.parametrize(
    ("formats", "is_shown"),
    [("html", True), ("{html: default, revealjs: default}", True), ("revealjs", False)],
)
def test_a_skipped_cell_is_left_out_only_of_slides(olcut, formats, is_shown):
    skipped = markdown("A review", metadata=slide_type("skip"))
    shown(olcut, raw(f"---\nformat: {formats}\n---"), skipped)
    assert ("A review" in all_files()) == is_shown
