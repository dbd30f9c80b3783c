"""The preview keeps up with whatever changes, and says so in the browser when it cannot."""

import base64
import py_compile
import re
import sqlite3
import threading
from urllib.parse import urlsplit

import pytest

from tests.cli.test_preview import fetch
from tests.support import cell, eventually, write


def picture(colour):
    shape = f'<rect width="9" height="9" fill="{colour}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shape}</svg>'


def embedded(colour):
    return base64.b64encode(picture(colour).encode()).decode()


def paragraphs(word, count):
    return "".join(f"{word} {n}.\n\n" for n in range(count))


@pytest.fixture
def serve(request):
    return lambda source: request.getfixturevalue("preview")(source)[1]


@pytest.fixture
def weeks(tmp_path):
    write(tmp_path / "c/course.yml", "title: C\nhandouts: [week1, week2]")
    write(tmp_path / "c/week1/en.md", "# One")
    write(tmp_path / "c/week2/en.md", "# Two")
    return tmp_path / "c"


def test_a_week_follows_all_that_it_takes_from_another(serve, weeks):
    def store(word):
        with sqlite3.connect(weeks / "week1/data.db") as database:
            database.execute("create table if not exists words (word)")
            database.execute("insert into words values (?)", [word])
        database.close()

    book = "@book{k, author={Doe, J.}, title={%s}, year=2001}"
    write(weeks / "week1/a.svg", picture("red"))
    write(weeks / "week1/data.txt", "old")
    write(weeks / "week1/a.bib", book % "Old")
    py_compile.compile(write(weeks / "week1/tools.py", "WORD = 'old'"))
    store("old")
    code = (
        "import sqlite3\nfrom week1.tools import WORD\n"
        "print(WORD, open('../week1/data.txt').read())\n"
        "print(list(sqlite3.connect('../week1/data.db').execute('select * from words')))"
    )
    front = "---\ntitle: Two\nbibliography: ../week1/a.bib\n---\n"
    write(weeks / "week2/en.md", f"{front}![](../week1/a.svg) [@k]\n\n{cell(code, echo='false')}")
    address = serve("c") + "week2/"
    eventually(lambda: embedded("red") in fetch(address))

    for file, content, expected in (
        ("a.svg", picture("blue"), embedded("blue")),
        ("data.txt", "newdata", "old newdata"),
        ("tools.py", "WORD = 'newcode'", "newcode newdata"),
        ("a.bib", book % "Newbook", "Newbook"),
        ("en.md", "# Newtitle", "Newtitle"),
    ):
        write(weeks / "week1" / file, content)
        eventually(lambda: expected in fetch(address))  # noqa: B023 (it is called at once)
    store("newrow")
    eventually(lambda: "newrow" in fetch(address))


def test_a_week_follows_what_it_includes_and_its_variables(serve, weeks):
    write(weeks / "_variables.yml", "room: oldroom")
    write(weeks / "week1/_part.md", "oldpart")
    write(weeks / "week2/en.md", "# Two\n\n{{< include ../week1/_part.md >}}\n\n{{< var room >}}")
    address = serve("c") + "week2/"
    eventually(lambda: "oldpart" in fetch(address))
    write(weeks / "week1/_part.md", "newpart")
    eventually(lambda: "newpart" in fetch(address))
    write(weeks / "_variables.yml", "room: newroom")
    eventually(lambda: "newroom" in fetch(address))


def test_a_week_follows_a_file_that_another_weeks_code_writes(serve, weeks):
    def save(colour):
        code = f"open('a.svg', 'w').write({picture(colour)!r});"
        write(weeks / "week1/en.md", f"# One\n\n{cell(code)}")

    save("red")
    write(weeks / "week2/en.md", "# Two\n\n![](../week1/a.svg)")
    address = serve("c") + "week2/"
    eventually(lambda: embedded("red") in fetch(address))
    save("blue")
    eventually(lambda: embedded("blue") in fetch(address))


def test_a_file_that_a_build_once_wrote_can_still_be_saved(serve, tmp_path):
    code = "from pathlib import Path\nfile = Path('a.txt')\n"
    code += "file.exists() or file.write_text('made')\nprint(file.read_text().upper())"
    write(tmp_path / "a.md", f"# T\n\n{cell(code)}")
    address = serve("a.md")
    eventually(lambda: "MADE" in fetch(address))
    write(tmp_path / "a.txt", "edited")
    eventually(lambda: "EDITED" in fetch(address))


def test_a_link_follows_a_week_that_gains_a_language(serve, weeks):
    (weeks / "week2/en.md").unlink()
    write(weeks / "week2/tr.md", "# İki\n\n[Bir](../week1/)")
    address = serve("c") + "week2/"
    eventually(lambda: '#en">Bir' in fetch(address))
    write(weeks / "week1/tr.md", "# Bir")
    eventually(lambda: '#tr">Bir</a></p>' in fetch(address))


@pytest.mark.parametrize(
    ("source", "image", "moved"),
    [
        ("c", "a.svg", "c/week1/a.svg"),
        ("c", "img/a.svg", "c/week1/img"),
        ("c", "a.svg", "c/week2"),
        ("c/week1/en.md", "img/a.svg", "c/week1/img"),
        ("c/week1", "../../far/a.svg", "far/a.svg"),
    ],
)
def test_an_error_clears_each_time_that_a_file_is_moved_in(
    serve, visit, weeks, tmp_path, source, image, moved
):
    write((weeks / "week1" / image).resolve(), picture("red"))
    write(weeks / "week1/en.md", f"# One\n\n![]({image})")
    (tmp_path / moved).rename(tmp_path / "away")
    page = visit(serve(source))
    for _ in range(2):
        page.wait_for_selector("[role=alert]:has-text('there is no')")
        (tmp_path / "away").rename(tmp_path / moved)
        page.wait_for_selector("body:has(h1):not(:has([role=alert]))")
        (tmp_path / moved).rename(tmp_path / "away")


def test_the_same_text_stays_in_view_whatever_is_added_or_taken_above(serve, visit, tmp_path):
    def save(above, inside, mark):
        solution = "::: {.callout-tip collapse='true'}\nFolded %s.\n:::\n\n"
        read = f"## Read\n\n{inside}{solution % 'here'}{paragraphs('Line', 80)}"
        early = solution % "above" if above else ""
        write(tmp_path / "a.md", f"# T\n\n## Start\n\n{early}{above}{read}## End\n\n{mark}")

    save("", "", "Mark 0")
    page = visit(serve("a.md"))
    page.click("summary")
    line = page.get_by_text("Line 40.", exact=True)
    line.evaluate("line => scrollBy(0, line.getBoundingClientRect().top - 300)")
    changes = [
        ("## New\n\n" + paragraphs("New", 30), ""),
        ("## New\n\n" + paragraphs("New", 30), paragraphs("More", 50)),
        ("", ""),
    ]
    for turn, (above, inside) in enumerate(changes, 1):
        save(above, inside, f"Mark {turn}")
        page.wait_for_selector(f"text=Mark {turn}")
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        assert line.bounding_box()["y"] == pytest.approx(300, abs=3)
        assert page.locator(".edition details[open] p").all_inner_texts() == ["Folded here."]


def test_many_tabs_leave_connections_free_and_all_refresh(serve, visit, tmp_path):
    names = [f"w{n}.md" for n in range(8)]
    for name in names:
        write(tmp_path / "c" / name, "# Week")
    write(tmp_path / "c/course.yml", f"title: First\nhandouts: {names}")
    address = serve("c")
    eventually(lambda: "First" in fetch(address))
    context = visit(address).context
    tabs = [context.new_page() for _ in names]
    for number, tab in enumerate(tabs):
        # With all six connections held, a load could not begin before the server's patience ends.
        tab.goto(f"{address}w{number}/", wait_until="commit", timeout=10_000)
        tab.wait_for_load_state()
    write(tmp_path / "c/course.yml", f"title: Second\nhandouts: {names}")
    for tab in tabs:
        tab.wait_for_selector(".course-name:has-text('Second')")


def test_a_warning_shows_until_it_is_mended_also_while_another_week_is_saved(serve, visit, weeks):
    write(weeks / "week1/en.md", "No title.")
    page = visit(serve("c") + "week2/")
    warning = "[role=status]:has-text('en.md:1: there is no title')"
    page.wait_for_selector(warning)
    write(weeks / "week2/en.md", "# Later")
    page.wait_for_selector("h1:has-text('Later')")
    page.wait_for_selector(warning)
    write(weeks / "week1/en.md", "# One")
    page.wait_for_selector("body:has-text('One'):not(:has-text('there is no title'))")


def test_a_stopped_server_is_shown_and_a_new_one_takes_over(request, start, visit, tmp_path):
    write(tmp_path / "a.md", f"# T\n\n{paragraphs('Line', 80)}")
    process, address = request.getfixturevalue("preview")("a.md")
    page = visit(address)
    line = page.get_by_text("Line 40.", exact=True)
    line.evaluate("line => scrollBy(0, line.getBoundingClientRect().top - 300)")
    process.terminate()
    page.wait_for_selector("[role=alert]:has-text('has stopped')")

    process.wait()
    write(tmp_path / "a.md", f"# T\n\nMeanwhile.\n\n{paragraphs('Line', 80)}")
    start("preview", "a.md", "--port", str(urlsplit(address).port))
    page.wait_for_selector("text=Meanwhile.")
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert page.locator("[role=alert]").count() == 0
    assert line.bounding_box()["y"] == pytest.approx(300, abs=3)


def test_a_week_needs_no_slash_and_comes_back_after_it_was_taken_out(serve, visit, weeks):
    address = serve("c")
    page = visit(f"{address}week2")
    page.wait_for_selector("h1:has-text('Two')")
    assert urlsplit(page.url).path == "/week2/"

    write(weeks / "course.yml", "title: C\nhandouts: [week1]")
    page.wait_for_selector("text=no such page")
    assert fetch(f"{address}week2/") == "404"
    write(weeks / "course.yml", "title: C\nhandouts: [week1, week2]")
    page.wait_for_selector("h1:has-text('Two')")


def test_a_reload_during_a_build_gets_the_new_page(serve, weeks, tmp_path):
    address = serve("c") + "week2/"
    eventually(lambda: "Two" in fetch(address))
    begun, go_on = tmp_path / "begun", tmp_path / "go-on"
    code = (
        f"import os, time\nos.makedirs({str(begun)!r}, exist_ok=True)\n"
        f"while not os.path.exists({str(go_on)!r}):\n    time.sleep(0.01)"
    )
    write(weeks / "week2/en.md", f"# Two\n\nNewer text.\n\n{cell(code, include='false')}")
    eventually(begun.exists)
    threading.Timer(0.3, go_on.touch).start()
    assert "Newer text." in fetch(address)


def test_a_reference_follows_a_save_in_another_chapter_and_runs_no_cell_again(serve, weeks):
    figure = "::: {#fig-%s}\nA picture.\n\nIts caption.\n:::\n\n"
    counting = cell("import uuid\nprint('run', uuid.uuid4())", echo="false")
    write(weeks / "course.yml", "title: C\nbook: true\nhandouts: [week1, week2]")
    write(weeks / "week1/en.md", f"# One\n\n{counting}\n@fig-b [it](a.csv)")
    write(weeks / "week1/a.csv", "old")
    write(weeks / "week2/en.md", "# Two\n\n" + figure % "b")
    address = serve("c") + "week1/"
    eventually(lambda: "Figure\xa02.1" in fetch(address))
    run = re.search("run [0-9a-f-]{36}", fetch(address))[0]

    write(weeks / "week2/en.md", "# Two\n\n" + figure % "a" + figure % "b")
    eventually(lambda: "Figure\xa02.2" in fetch(address))
    assert run in fetch(address)
    write(weeks / "week1/a.csv", "new")
    eventually(lambda: fetch(address + "a.csv") == "new")
    write(weeks / "course.yml", "title: C\nbook: true\nhandouts: [week2, week1]")
    eventually(lambda: "Figure\xa01.2" in fetch(address))


def test_a_project_s_files_are_followed(serve, tmp_path):
    write(tmp_path / "p/_quarto.yml", "project: {render: ['*.qmd']}\nprofile: {default: web}")
    write(tmp_path / "p/w/a.qmd", "# One")
    address = serve("p")
    eventually(lambda: "One" in fetch(f"{address}a/"))
    write(tmp_path / "p/w/_metadata.yml", "author: Tutors")
    eventually(lambda: "Tutors" in fetch(f"{address}a/"))
    write(tmp_path / "p/_quarto-web.yml", "website: {title: Statistics}")
    eventually(lambda: "Statistics" in fetch(f"{address}a/"))
    write(tmp_path / "p/b.qmd", "# Second")
    eventually(lambda: "Second" in fetch(address))
