"""What Quarto would hide stays hidden, wherever the setting stands."""

import pytest

from tests.handout.support import ALL, CELL, RESULTS, build, shown
from tests.support import cell, edition_text, page_in, write

OFF, ON = "execute: {echo: false}", "execute: {echo: true}"
SLIDES = "format: revealjs"


@pytest.mark.parametrize(
    ("front", "expected"),
    [
        ("format: {html: {echo: false}}", RESULTS),
        ("format: {html: {execute: {output: false}}}", {"code"}),
        ("format: {html: default, pdf: {echo: false}}", RESULTS),
        ("format: {html: {echo: false}, typst: {output: false}}", set()),
        ("format: {html: {echo: true}}\n" + OFF, ALL),
        ("format: {html: {echo: true}, pdf: default}\n" + OFF, RESULTS),
        ("format: {html: default, revealjs: default}", ALL),
        *((f"format: {name}", RESULTS) for name in ("revealjs", "beamer", "pptx", "dashboard")),
        ("format: clean-revealjs", RESULTS),
        ("format: {revealjs: {echo: true}}", ALL),
        (f"{SLIDES}\necho: true", ALL),
        ("server: shiny", RESULTS),
        ("execute: {enabled: false}", {"code"}),
        ("execute: false", {"code"}),
        ("engine: markdown", {"code"}),
        ("include: false", set()),
        ("ipynb-shell-interactivity: none", {"code", "print"}),
        ("keep-hidden: true\n" + OFF, RESULTS),
        ("knitr: {opts_chunk: {echo: FALSE, comment: '#>'}}", RESULTS),
        ("knitr: {opts_chunk: {results: hide}}", {"code"}),
        ("hidden: &hidden {echo: false}\nexecute: {<<: *hidden}", RESULTS),
        ("a: &a {echo: false}\nb: &b {echo: true, eval: no}\nexecute: {<<: [*a, *b]}", set()),
        ("a: &a {echo: false}\nexecute: {echo: true, <<: *a}", ALL),
        ("execute:\n\xa0\xa0echo: false", RESULTS),
        ("execute:\xa0\n\u202f\xa0echo:\xa0false\xa0\n  eval: true", RESULTS),
        ("Execute: {echo: Off}", RESULTS),
        ("output: html_document\ninclude: a.html\nwarning: Not final.", ALL),
        ("execute: {freeze: true, cache: false, message: false, daemon: false}", ALL),
    ],
)
def test_front_matter(olcut, front, expected):
    assert shown(build(olcut, {}, front=front)) == expected


@pytest.mark.parametrize(
    ("front", "said"),
    [
        ("execute: {echo:\xa0false}", "3: 'echo:\xa0false' hides nothing"),
        ("execute:\n  echo:false", "3: `execute` takes lines"),
        ("execute:\n  echo: false\n  echo: true", "5: 'echo' is given twice"),
        ("format:\n  html:\n    ehco: false", "5: the key 'ehco' hides nothing"),
        ("execute:\n  echo: flase", "4: `echo` is true or false"),
        ("ipynb-shell-interactivity: nothing", "3: `ipynb-shell-interactivity` is one of none,"),
        ("metadata-files: [gone.yml]", "3: there is no file 'gone.yml'"),
    ],
)
def test_a_setting_that_would_hide_nothing_stops_at_its_line(olcut, front, said):
    done = build(olcut, {}, front=front)
    assert done.status == 2
    assert done.err.startswith(f"p/w.qmd:{said}")


@pytest.mark.parametrize(
    ("files", "front", "expected"),
    [
        ({"_quarto.yml": OFF}, "", RESULTS),
        ({"_quarto.yaml": "format: {pdf: {include: false}}"}, "", set()),
        ({"_quarto.yml": OFF}, "echo: true", ALL),
        ({"_quarto.yml": "format: {html: {echo: false}}"}, ON, ALL),
        ({"_quarto.yml": "format: {html: {echo: false}}"}, "format: html", RESULTS),
        ({"_quarto.yml": SLIDES}, "format: html", ALL),
        ({"_quarto.yml": "format: html"}, SLIDES, RESULTS),
        ({"_quarto.yml": "project: {type: book}\nformat: html"}, SLIDES, ALL),
        ({"_quarto.yml": ON, "a/_metadata.yml": OFF}, "", RESULTS),
        ({"_quarto.yml": "", "a/_metadata.yml": OFF, "a/b/_metadata.yaml": ON}, "", ALL),
        ({"_quarto.yml": OFF, "a/_quarto.yml": "project: {type: default}"}, "", ALL),
        ({"_quarto.yml": OFF, "other/_metadata.yml": ON}, "", RESULTS),
        ({"a/b/_metadata.yml": OFF}, "", RESULTS),
        (
            {
                "_quarto.yml": "",
                "a/_metadata.yml": "format: {html: {echo: false}}",
                "a/b/_metadata.yml": "format: {html: default}",
            },
            "",
            RESULTS,
        ),
        ({"_quarto.yml": "metadata-files: [later.yml, s/x.yml]", "s/x.yml": OFF}, "", RESULTS),
        ({"a/x.yml": f"---\n{OFF}\n---\n"}, "metadata-file: ..\\x.yml", RESULTS),
        ({"a/b/x.yml": OFF}, f"{ON}\nmetadata-files: [x.yml]", RESULTS),
        ({"a/b/x.yml": SLIDES}, "metadata-files: [x.yml]", RESULTS),
        ({"_quarto.yml": "profile: {default: s}", "_quarto-s.yml": OFF}, "", RESULTS),
        ({"_quarto.yml": "profile: {group: [[s, t]]}", "_quarto-s.yaml": OFF}, "", RESULTS),
        (
            {
                "_quarto.yml": "profile: {default: [s, t]}",
                "_quarto-s.yml": OFF,
                "_quarto-t.yml": ON,
            },
            "",
            RESULTS,
        ),
        ({"_quarto.yml": OFF, "_quarto-teacher.yml": ON}, "", RESULTS),
        (
            {"_quarto.yml": "", "_environment": "QUARTO_PROFILE=s", "_quarto-s.yml": OFF},
            "",
            RESULTS,
        ),
        ({"_quarto.yml": "", "_quarto.yml.local": OFF}, "", RESULTS),
        (
            {
                "_quarto.yml": "",
                "_extensions/me/exam/_extension.yml": "contributes: {formats: {pdf: {echo: no}}}",
            },
            "format: exam-pdf",
            RESULTS,
        ),
        ({"_quarto.yml": f"title: Işık\n{OFF}".encode("cp1254")}, "", RESULTS),
        ({"_quarto.yml": OFF.encode("utf-16")}, "", RESULTS),
    ],
)
def test_a_projects_files(olcut, files, front, expected):
    assert shown(build(olcut, files, "p/a/b/w.qmd", front)) == expected


@pytest.mark.parametrize(("default", "chosen"), [(ON, OFF), (OFF, ON)])
def test_the_shells_profile_can_only_hide_more(olcut, monkeypatch, default, chosen):
    monkeypatch.setenv("QUARTO_PROFILE", "s")
    assert shown(build(olcut, {"_quarto.yml": default, "_quarto-s.yml": chosen})) == RESULTS


def test_a_projects_other_keys_are_not_judged(olcut):
    site = """
project: {type: website, pre-render: missing.py}
language: {crossref-fig-title: Abb.}
date: today
titel: Homework #3
bibliography: missing.bib
website: {title: {{< var name >}}, sidebar: {contents: auto}}
format: {html: {code-fold: false, fontcolor: #333
  , toc: false, embed-resources: false}}
"""
    done = build(olcut, {"_quarto.yml": site})
    of_date, of_script = done.err.splitlines()
    assert "_quarto.yml:4: the date would change" in of_date
    assert "_quarto.yml:2: olcut runs none of Quarto's scripts" in of_script
    assert shown(done._replace(err="")) == ALL


def test_a_value_for_r_stops_only_a_cell_that_depends_on_it(olcut):
    files = {"_quarto.yml": "execute:\n  echo: !expr params$show"}
    assert build(olcut, files).err.startswith("p/_quarto.yml:2: `echo` is true or false")
    assert build(olcut, files, prose=cell("1", echo="true")).status == 0


def test_a_project_file_that_cannot_be_read_stops_the_build(olcut):
    done = build(olcut, {"_quarto.yml": "execute:\n\techo: false"})
    assert done.err.startswith("p/_quarto.yml:2: this is not valid YAML")


def test_the_bundled_lesson_belongs_to_no_project(tmp_path, monkeypatch):
    from report.handout import paths

    monkeypatch.setattr(paths, "TEMPLATES", tmp_path / ".venv" / "templates")
    assert paths.folders_above(paths.TEMPLATES / "lesson" / "en.md") == []


def test_a_cell_may_show_its_code_but_not_turn_running_on(olcut):
    prose = CELL.replace("}\n", "}\n#| echo: true\n#| eval: true\n")
    files = {"_quarto.yml": "execute: {echo: false, enabled: false}"}
    assert shown(build(olcut, files, prose=prose)) == {"code"}


def test_a_cells_options_may_have_no_break_spaces(olcut):
    prose = CELL.replace("}\n", "}\n#|\xa0echo:\xa0false\n#\xa0| output: true\n")
    assert shown(build(olcut, {}, prose=prose)) == RESULTS


@pytest.mark.parametrize("options", [[], ["--lang", "en"]])
def test_a_borrowed_cell_keeps_its_own_switch(notes, options):
    write("h/_quarto.yml", ON)
    turkish = cell("print('secret'[:1])", label="a", echo="false")
    assert notes(cell("", label="a"), turkish, options=options).err == ""
    assert edition_text(page_in(), "en") == "Title s"


@pytest.mark.parametrize(
    "prose",
    [
        f"Text.\n\n---\necho: false\n---\n\n{CELL}",
        f"{CELL}\n---\n# for students\nexecute:\n\n  echo: false\n...\n",
        f"## Part\n---\n{SLIDES}\n---\n{CELL}",
        f"Text.\n\n---\n\xa0\xa0{OFF}\n---\n{CELL}",
        f"Text.\n\n---\n  {OFF}\n---\n{CELL}",
        f"Text.\n---\n{OFF}\n---\n{CELL}",
        f"A `<!--` and a\n\n---\n\nrule.\n\n<!--\n```\n-->\n\n---\n{OFF}\n---\n\n{CELL}",
        f"---\nanswer: secret\n---\n\n---\n{OFF}\n---\n\n{CELL}",
    ],
)
def test_a_later_block_holds_for_the_whole_file_and_is_not_printed(olcut, prose):
    assert shown(build(olcut, {}, prose=prose)) == RESULTS
    assert not {"false", "revealjs", "secret"} & set(edition_text(page_in(), "en").split())


@pytest.mark.parametrize(
    ("prose", "kept"),
    [
        ("```yaml\n---\necho: false\n---\n```", "echo: false"),
        ("````\n```\n\n---\necho: false\n---\n````", "echo: false"),
        ("~~~\n\n---\necho: false\n---\n~~~", "echo: false"),
        ("    ---\n    echo: false\n    ---", "echo: false"),
        ("<!--\n\n---\necho: false\n---\n-->\nKept.", "Kept."),
        ("{#\n\n---\necho: false\n---\n#}\nKept.", "Kept."),
        ("---\n\necho: false\n\n---", "echo: false"),
        ("---\nA slide\n\nIts text: here\n\n---", "Its text: here"),
        ("---\nName    Mark\nAda     5\n---", "Ada 5"),
        ("---\n| a | b |\n|---|---|\n| x: 1 | 2 |\n\n---", "x: 1"),
        ("Heading\n---\ntitle: of a book\n\nNext\n---", "title: of a book"),
    ],
)
def test_what_only_looks_like_a_block_is_left_alone(olcut, prose, kept):
    assert shown(build(olcut, {}, prose=f"Text.\n\n{prose}\n\n{CELL}")) == ALL
    assert kept in edition_text(page_in(), "en")


def test_a_sentence_between_rules_is_text_in_markdown_and_stops_in_quarto(olcut):
    prose = "Text.\n\n---\nNote: read this\n---\n"
    assert "p/w.qmd:8: Quarto takes this block for settings" in build(olcut, {}, prose=prose).err
    assert build(olcut, {}, "p/w.md", prose=prose).status == 0
    assert "Note: read this" in edition_text(page_in(), "en")


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("execute:\n\techo: false", "10: this is not valid YAML"),
        ("title: Another", "9: `title` is on line 2 too"),
        ("solutions: shown", "9: `solutions` holds for the whole file"),
    ],
)
def test_a_doubtful_later_block_stops(olcut, block, said):
    assert build(olcut, {}, prose=f"Text.\n\n---\n{block}\n---\n").err.startswith(f"p/w.qmd:{said}")


def test_lines_below_a_later_block_keep_their_numbers(olcut):
    done = build(olcut, {}, prose=f"Text.\n\n---\n{OFF}\n---\n\n{{{{ nobody }}}}")
    assert done.err.startswith("p/w.qmd:12:")


def test_one_language_alone_may_not_turn_a_cells_last_value_off(olcut):
    for name, front in (("tr", ""), ("en", "ipynb-shell-interactivity: none")):
        write(f"h/{name}.md", f"---\ntitle: T\n{front}\n---\n```{{python}}\n6 * 7\n```\n")
    done = olcut("build", "h", "--format", "html")
    assert done.status != 0
    assert "h/en.md:5" in done.err
