"""`olcut preview` as a process, and its page in real Chromium."""

import re
import urllib.error
import urllib.request

import pytest

from tests.support import eventually, run_process, write

SECTIONS = "".join(f"# Part {{#sec-p{n}}}\n\n" + "Some words.\n\n" * 12 for n in range(6))


def save(folder, ending):
    for language in ("tr", "en"):
        write(folder / f"{language}.md", f"---\ntitle: T\n---\n{SECTIONS}{ending}\n")


def fetch(address, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(urllib.request.Request(address, headers=headers)) as response:
            return response.read().decode()
    except urllib.error.HTTPError as error:
        return str(error.code)


def test_a_save_refreshes_in_place_and_a_mistake_shows_until_it_is_mended(preview, visit, tmp_path):
    save(tmp_path / "h", "First.")
    page = visit(preview("h")[1])
    page.check("#show-en")
    heading = page.locator("[lang=en] > h2").nth(3)
    heading.evaluate("heading => scrollBy(0, heading.getBoundingClientRect().top - 200)")

    save(tmp_path / "h", "{{ missing }}")
    page.wait_for_selector(f"[role=alert]:has-text('.md:{SECTIONS.count(chr(10)) + 4}')")
    assert page.locator("section[lang=en] >> text=First.").is_visible()

    save(tmp_path / "h", "Second.")
    page.wait_for_selector("section[lang=en] >> text=Second.")
    page.evaluate("document.fonts.ready")
    assert page.locator("[role=alert]").count() == 0
    assert heading.bounding_box()["y"] == pytest.approx(200, abs=3)


def test_only_the_output_is_served_and_only_to_this_machine(preview, tmp_path):
    save(tmp_path / "h", "First.")
    process, address = preview("h")
    eventually(lambda: "First." in fetch(address))
    listening = [c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert [fetch(address + name) for name in ("en.md", "../h/en.md", "h/")] == ["404"] * 3
    assert fetch(address, Host="elsewhere.example") == "403"


def test_in_a_course_only_the_saved_handout_is_built_again(preview, tmp_path):
    assert run_process("new", tmp_path / "c", "--course").status == 0
    log = tmp_path / "builds"
    for week in ("week1", "week2"):
        code = f"open({str(log)!r}, 'a').write('{week} ')\nhandout = olcut.Handout()"
        write(tmp_path / "c" / week / "handout.py", f"import olcut\n{code}")
    address = preview("c")[1]
    eventually(lambda: "<h1" in fetch(f"{address}week2/"))
    with (tmp_path / "c/week2/en.md").open("a") as prose:
        prose.write("\nAn afterthought.\n")
    eventually(lambda: "An afterthought." in fetch(f"{address}week2/"))
    assert sorted(log.read_text().split()) == ["week1", "week2", "week2"]
    assert "<h1" in fetch(f"{address}week1/")


def test_the_search_follows_a_save_and_keeps_the_other_handouts(preview, tmp_path):
    write(tmp_path / "c/course.yml", "title: C\nhandouts: [a, b]")
    for name in "ab":
        write(tmp_path / f"c/{name}/en.md", f"# Week {name}\n\nCommon.")
    address = preview("c")[1]
    eventually(lambda: "Common." in fetch(address))
    write(tmp_path / "c/b/en.md", "# Week b\n\nCommon, and more.")
    eventually(lambda: "and more." in fetch(address))
    assert re.findall('"text":"(.*?)"', fetch(address)) == ["Common.", "Common, and more."]


def test_a_file_that_the_handout_writes_is_no_save(preview, tmp_path):
    save(tmp_path / "h", "First.")
    code = "open(__file__ + '.log', 'a').write('built ')\nhandout = olcut.Handout()"
    write(tmp_path / "h/handout.py", f"import olcut\n{code}")
    address = preview("h")[1]
    eventually(lambda: "First." in fetch(address))
    assert (tmp_path / "h/handout.py.log").read_text() == "built "


def test_a_temporary_folder_that_a_build_removes_is_no_save(preview, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    save(tmp_path / "h", "First.\n\n```{python}\nimport time; time.sleep(0.2)\n```")
    address = preview("h")[1]
    eventually(lambda: "First." in fetch(address))
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize(("source", "page"), [("c", "a/"), ("c/a.md", "")])
def test_a_draft_is_shown(preview, tmp_path, source, page):
    write(tmp_path / "c/course.yml", "title: C\nhandouts: [a.md]")
    write(tmp_path / "c/a.md", "---\ntitle: T\ndraft: true\n---\nUnfinished.\n")
    address = preview(source)[1]
    assert eventually(lambda: "Unfinished." in fetch(address + page))
