"""Notebooks as files: old, odd and damaged ones, and those of a course or a translation."""

import json
import os
from pathlib import Path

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
    save,
    shown,
    stream,
)
from tests.support import write


def test_a_notebook_of_format_3_opens(olcut):
    outputs = [
        {"output_type": "pyout", "prompt_number": 1, "text": ["42"], "metadata": {}},
        {"output_type": "display_data", "png": png(), "metadata": {}},
    ]
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Old"], "metadata": {}},
        {"cell_type": "code", "input": ["6 * 7"], "language": "python", "outputs": outputs},
    ]
    data = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": cells}]}
    done = olcut("build", write("n.ipynb", json.dumps(data)), "--format", "html")
    assert (done.status, done.err) == (0, "")
    assert page().get_text().split() == ["Old", "6", "*", "7", "42"]
    assert page().img


def test_what_only_the_schema_forbids_opens(olcut):
    printed = {"output_type": "stream", "text": "out", "metadata": {"tags": []}}
    cells = (
        {"cell_type": "markdown", "source": "one\r\ntwo \ud83d", "outputs": [], "id": 5},
        {"cell_type": "code", "source": ["x"], "metadata": None, "outputs": [printed]},
        {"cell_type": "code", "source": []},
    )
    main = shown(olcut, *cells, widgets={"application/vnd.jupyter.widget-state+json": {}})
    assert main.get_text().split()[-5:] == ["one", "two", "\ufffd", "x", "out"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "n.ipynb:1: the file is empty"),
        ('{\n"cells": [\n{"cell_type": "mark', "n.ipynb:3: the notebook is damaged or cut short"),
        ('{\n<<<<<<< HEAD\n"cells": []}', "n.ipynb:2: the notebook has a conflict from a merge"),
        ("<!DOCTYPE html>", "n.ipynb:1: this is a web page"),
        ("[1]", "n.ipynb: this is JSON, but no notebook"),
        ("[" * 200_000, "n.ipynb: the notebook is damaged"),
        ('{"nbformat": 4}', "it has no list of cells"),
        ('{"nbformat": 3, "worksheets": 1}', "the old format 3 is damaged"),
        ('{"nbformat": 5, "cells": []}', "the notebook has format 5"),
    ],
    ids=range(9),
)
def test_a_damaged_file_is_refused_with_its_place(olcut, text, message):
    done = olcut("build", write("n.ipynb", text))
    assert done.status == 2
    assert message in done.err


def test_all_damaged_cells_are_named_at_once(olcut):
    cells = (
        5,
        {"cell_type": "code", "source": 1},
        markdown("sound"),
        code("x", {"output_type": "y"}),
    )
    places = [line.split(":")[0] for line in build(olcut, *cells).err.splitlines()[:-1]]
    assert places == ["n.ipynb, cell 2", "n.ipynb, cell 3", "n.ipynb, cell 5"]


@pytest.mark.parametrize("image", ["A", "AAAA", png()[:60]])
def test_a_damaged_image_is_refused_with_its_cell(olcut, image):
    done = build(olcut, code("x", display(png=image)))
    assert done.status == 2
    assert done.err.startswith("n.ipynb, cell 2, line 1: the cell's image is damaged")


def test_a_notebook_past_a_limit_is_refused(olcut):
    os.truncate(write("large.ipynb", "{"), 100_000_001)
    assert "larger than the limit of 100 MB" in olcut("build", "large.ipynb").err
    assert "limit of 10,000" in build(olcut, *[markdown("a")] * 10_000).err
    assert "limit of 2,000,000 characters" in build(olcut, markdown("a " * 1_000_001)).err


def test_a_course_takes_notebooks_and_searches_no_solution(olcut):
    write("c/course.yml", "title: Ders\nlang: tr\nhandouts: [w*.ipynb]\n")
    save("c/w1.ipynb", markdown("# Bir\n\n[Sonraki](w2.ipynb)"), markdown("gizli", "solution"))
    save("c/w2.ipynb", markdown("# İki"), code("x", stream("saklanan")))
    done = olcut("build", "c", "--format", "html")
    assert (done.status, done.err) == (0, "")
    assert page("out/w1").find("a", string="Sonraki")["href"].startswith("../w2/")
    assert "saklanan" in page("out/w2").get_text()
    assert "gizli" not in all_files()


def test_each_language_shows_its_own_stored_output(olcut):
    save("h/tr.ipynb", markdown("# Başlık"), code("print('toplam', n)", stream("toplam 4")))
    save("h/en.ipynb", markdown("# Title"), code("print('total', n)", stream("total 4")))
    assert olcut("build", "h", "--format", "html").err == ""
    assert "toplam 4" in all_files()
    assert "total 4" in all_files()
    save("h/en.ipynb", markdown("# Title"), code("print('total', n)", stream("total 5")))
    done = olcut("build", "h", "--format", "html")
    assert done.status == 2
    assert "store different numbers" in done.err


@pytest.mark.parametrize("languages", [(), ("--lang", "en")])
def test_a_translation_does_not_keep_the_numbers_of_an_earlier_run(olcut, languages):
    def notebook(name, title, word, number):
        same = code("print(m)", stream(f"m is {number}"))
        save(name, markdown(title), code(f"print('{word}', n)", stream(f"{word} {number}")), same)

    notebook("h/tr.ipynb", "# Başlık", "toplam", 4711)
    notebook("h/en.ipynb", "# Title", "total", 4711)
    assert olcut("translate", "h", "--from", "tr", "--done").status == 0
    assert olcut("build", "h", "--format", "html", *languages).err == ""
    assert "total 4711" in all_files()
    notebook("h/tr.ipynb", "# Başlık", "toplam", 8150)
    done = olcut("build", "h", "--format", "html", *languages)
    assert "h/en.ipynb, cell 2, line 1: this cell stores other numbers" in done.err
    english = page().select_one("[lang=en].edition").get_text()
    assert "m is 8150" in english
    assert "4711" not in english


def test_both_languages_must_withhold_the_same_cell(olcut):
    save("h/tr.ipynb", markdown("# Başlık"), code("secret()", tags=["solution"]))
    save("h/en.ipynb", markdown("# Title"), code("secret()"))
    assert "only one of the two is in a solution" in olcut("build", "h", "--format", "html").err


def test_translate_copies_a_notebook_whole_and_tracks_it(olcut):
    front = "---\ntitle: Ortalama\nlang: tr\n---"
    prose = "## Giriş\n\nBu derste bir veri kümesi için ortalama ile çalışacağız."
    cell = code("plot()", display(png=png()))
    source = Path(save("h/tr.ipynb", raw(front), markdown(prose), cell)).read_bytes()
    assert olcut("translate", "h").status == 0
    copy = json.loads(Path("h/en.ipynb").read_text("utf-8"))
    assert "".join(copy["cells"][0]["source"]) == front.replace("lang: tr", "lang: en")
    assert copy["cells"][1:] == [markdown(prose), cell]

    english = markdown(
        "## Introduction\n\nIn this lesson we will work with the mean of a data set."
    )
    save("h/en.ipynb", raw("---\ntitle: The mean\n---"), english, cell)
    assert olcut("translate", "h", "--done").status == 0
    assert olcut("build", "h", "--format", "html").err == ""
    assert Path("h/tr.ipynb").read_bytes() == source

    save("h/tr.ipynb", raw(front), markdown(prose + " Sonra ortanca gelir."), cell)
    assert "h/en.ipynb, cell 2, line 1" in olcut("translate", "h").out
    assert olcut("build", "h", "--format", "html").status == 0
    assert "Not yet translated" in all_files()
    assert all_files().count(png()) == 2


def test_diff_notices_a_changed_stored_output(olcut):
    for folder, number in (("old", "41"), ("new", "42")):
        shown_cells = markdown("## Sums"), code("total", stream(number))
        assert build(olcut, *shown_cells, options=["--out", folder]).status == 0
    assert "the page shows differs" in olcut("diff", "old/results.json", "new/results.json").out
