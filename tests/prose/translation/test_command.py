"""`olcut translate`, and the record that it keeps."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.prose.translation.support import append, edit, front, marked, shown
from tests.prose.translation.test_pages import EN, TR
from tests.support import cell, files_in, lacking, unpacked, write

SOURCE = front("Birinci hafta") + TR + "\n"


def test_the_missing_language_starts_as_a_copy_that_is_all_behind(olcut):
    write("h/tr.qmd", SOURCE)
    done = olcut("translate", "h")
    assert done.status == 0
    assert Path("h/en.qmd").read_text(encoding="utf-8") == SOURCE
    assert "h/en.qmd: 3 sections are behind h/tr.qmd." in done.out
    assert "h/tr.qmd:9 → h/en.qmd:9: 'Sınav' is not translated yet" in done.out


@pytest.mark.parametrize("line", ["lang: tr", "lang: 'tr-TR' # dil", "Lang:\n  TR"])
def test_the_copy_names_its_own_language(olcut, build, line):
    write("h/tr.md", front("Hafta", line) + "`lang: tr` yazılır.")
    olcut("translate", "h")
    build()
    assert shown()[0].endswith("lang: tr yazılır.")


def test_each_section_is_published_as_soon_as_it_is_first_translated(olcut, build):
    write("h/tr.md", SOURCE)
    olcut("translate", "h")
    edit("h/en.md", "## Sınav\n\nSınav pazartesi günü yapılır.", "## Exam\n\nOn Monday.")
    edit("h/en.md", "## Ortalama", "## Mean")
    build()
    assert marked() == [0, 1]
    assert shown()[2] == "2 Exam On Monday."


def test_done_does_not_take_a_copy_for_a_translation(olcut, build):
    write("h/tr.md", SOURCE + "\n## Python\n\n```\nx = 1\n```\n")
    olcut("translate", "h")
    olcut("translate", "h", "--done")
    build()
    assert marked() == [0, 1, 2, 3]

    edit("h/en.md", "Birinci hafta", "Week one")
    edit("h/en.md", "## Ortalama\n\nNotlar toplanır ve bölünür.", "## Mean\n\nAdd them.")
    edit("h/tr.md", "pazartesi", "salı")
    assert "2 sections are behind" in olcut("translate", "h", "--done").out
    build()
    assert marked() == [2, 3]

    edit("h/en.md", "## Sınav\n\nSınav pazartesi günü yapılır.", "## Exam\n\nOn Tuesday.")
    olcut("translate", "h", "--done")
    assert build() == ""  # the last has nothing to translate


@pytest.mark.parametrize(("lead", "behind"), [("", [2]), ("> ", [])])
def test_done_does_not_take_a_heading_for_the_translation_of_its_sentences(
    olcut, build, lead, behind
):
    write("h/tr.md", SOURCE.replace("Sınav pazartesi", f"{lead}Sınav pazartesi"))
    olcut("translate", "h")
    edit("h/en.md", "Birinci hafta", "Week one")
    edit("h/en.md", "## Ortalama\n\nNotlar toplanır ve bölünür.", "## Mean\n\nAdd them.")
    edit("h/en.md", "## Sınav", "## Exam")
    olcut("translate", "h", "--done")
    build()
    assert marked() == behind


def test_a_record_that_no_build_would_read_is_not_written(olcut, monkeypatch):
    monkeypatch.setattr("report.prose.translation.record.MAX_RECORD_BYTES", 100)
    write("h/tr.md", SOURCE)
    assert "would be larger than the limit" in olcut("translate", "h").err
    assert list(files_in("h")) == ["tr.md"]


def test_done_does_not_take_an_empty_section_for_a_translation(in_step, olcut, build):
    in_step(TR, EN)
    edit("h/tr.md", "## Ortalama", "Sınav ertelendi.\n\n## Ortalama")
    append("h/tr.md", "\n## Ödev\n\nİki soru var.\n")
    append("h/en.md", "\n## Homework\n")
    olcut("translate", "h", "--done")
    build()
    assert marked() == [0, 3]


def test_the_list_has_both_lines_and_the_changed_words_and_writes_nothing(in_step, olcut):
    in_step(TR, "\n" + EN)
    edit("h/tr.md", "pazartesi", "salı")
    edit("h/tr.md", "## Ortalama\n\nNotlar toplanır ve bölünür.\n\n", "")
    append("h/tr.md", "\n## Ödev\n\nİki soru.\n")
    before = files_in("h")
    assert olcut("translate", "h").out.split("\n") == [
        "h/en.md: 2 sections are behind h/tr.md.",
        "  h/tr.md:6 → h/en.md:11: 'Sınav' has changed.",
        "      h/tr.md:8: ## Sınav Sınav [-pazartesi-] {+salı+} günü yapılır.",
        "  h/tr.md:10 → h/en.md:13: 'Ödev' is new. Add it below that line.",
        "      h/tr.md:10: {+## Ödev İki soru.+}",
        "  h/en.md:7: 'Mean' is no longer in the source. Remove it.",
        "When the translation is up to date, run: olcut translate h --done",
        "",
    ]
    assert files_in("h") == before


def test_done_names_what_it_takes_on_trust(in_step, olcut, build):
    in_step(TR, EN)
    edit("h/tr.md", "yapılır", "yapılacak")
    done = olcut("translate", "h", "--done")
    assert "h/en.md:10: 'Exam' counts as up to date, though only its source was edited." in done.out
    assert build() == ""


def test_done_leaves_behind_what_the_translation_lacks_and_keeps_out_what_was_removed(
    in_step, olcut, build
):
    in_step(TR, EN)
    edit("h/tr.md", "## Ortalama\n\nNotlar toplanır ve bölünür.\n\n", "")
    append("h/tr.md", "\n## Ödev\n\nİki soru.\n")
    assert olcut("translate", "h", "--done").status == 0
    build()
    assert shown()[1:] == ["1 Exam The exam is on Monday.", "2 Ödev Not yet translated İki soru."]


def test_done_does_not_guess_which_of_two_new_sections_was_translated(in_step, olcut):
    in_step(TR, EN)
    append("h/tr.md", "\n## Ödev\n\nİki soru.\n\n## Okuma\n\nBir kitap.\n")
    append("h/en.md", "\n## Reading\n\nA book.\n")
    before = files_in("h")
    done = olcut("translate", "h", "--done")
    assert done.status == 2
    assert "h/en.md:14: the section `Reading`" in done.err
    assert files_in("h") == before


def test_a_first_translation_in_an_order_that_has_two_readings_waits_for_done(olcut, build):
    write("h/tr.md", SOURCE)
    olcut("translate", "h")
    write(
        "h/tr.md", front("Birinci hafta") + "\n\n## ".join(["", *reversed(TR[3:].split("\n\n## "))])
    )
    write("h/en.md", front("Week one") + "## Exam\n\nOn Monday.\n\n## Mean\n\nAdd them.")
    build()
    assert marked() == [1, 2]
    olcut("translate", "h", "--done")
    build()
    assert shown()[1:] == ["1 Exam On Monday.", "2 Mean Add them."]


def test_from_finds_the_section_that_the_translation_lacks(olcut, build):
    code = cell("1", label="one")
    write("h/tr.md", front("Hafta") + f"## Yeni\n\nYazı.\n\n## Kod\n\n{code}\n## Son\n\nBitti.")
    write("h/en.md", front("Week") + f"## Code\n\n{code}\n## End\n\nDone.")
    assert "'Yeni' is new" in olcut("translate", "h", "--from", "tr").out
    build()
    assert marked() == [1]


@pytest.mark.parametrize(
    ("files", "words", "said"),
    [
        (["h/tr.md", "h/en.md"], ["h"], "Name it with --from tr or --from en."),
        (["h/tr.md", "h/en.md"], ["h", "--done"], "Name it with --from tr or --from en."),
        (["h/tr.md"], ["h", "--from", "en"], "h/en.md: there is no such file to translate from."),
        (["h/tr.md"], ["h", "--done"], "Start it with: olcut translate h"),
        (["h/a.qmd", "h/a.en.qmd"], ["h/a.qmd"], "Name it with --from tr or --from en."),
        (["h/week.qmd"], ["h"], "neither tr.md nor en.md"),
    ],
)
def test_what_is_refused_writes_nothing(olcut, files, words, said):
    for name in files:
        write(name, SOURCE)
    before = files_in("h")
    done = olcut("translate", *words)
    assert done.status == 2
    assert said in done.err
    assert files_in("h") == before


def test_the_source_can_change_sides_only_when_both_are_in_step(in_step, olcut, build):
    in_step(TR, EN)
    edit("h/tr.md", "pazartesi", "salı")
    assert olcut("translate", "h", "--from", "en").status == 2
    edit("h/tr.md", "salı", "pazartesi")
    assert olcut("translate", "h", "--from", "en").status == 0
    edit("h/en.md", "Monday", "Tuesday")
    build()
    assert marked("tr") == [2]


def test_a_course_is_translated_week_by_week(in_step, olcut):
    write("c/course.yml", "title: Ders\nhandouts: [a, b, both, single.md]")
    in_step(TR, EN, folder="c/a")
    edit("c/a/tr.md", "pazartesi", "salı")
    for name in ("b/tr.md", "both/tr.md", "both/en.md", "single.md"):
        write(f"c/{name}", SOURCE)
    done = olcut("translate", "c")
    assert done.status == 0
    assert "c/a/en.md: 1 section is behind" in done.out
    assert "Copied c/b/tr.md to c/b/en.md" in done.out
    assert "c/both: there are both languages" in done.err
    assert "Copied c/single.md to c/single.en.md" in done.out


def test_one_week_s_mistake_leaves_the_whole_course_as_it_was(olcut):
    write("c/course.yml", "title: Ders\nhandouts: [a, b]")
    write("c/a/tr.md", SOURCE)
    write("c/b/tr.md", SOURCE + "\n::: {.solution}\n")
    assert "c/b/tr.md:13" in olcut("translate", "c").err
    assert list(files_in("c/a")) == ["tr.md"]


def test_a_build_neither_writes_nor_publishes_the_record(in_step, build):
    in_step(TR, EN)
    edit("h/tr.md", "pazartesi", "salı")
    before = files_in("h")
    build("--key", "key", formats="html,pdf")
    assert files_in("h") == before
    for data in (*unpacked("out"), *unpacked("key")):
        assert b"pazartesi" not in data
        assert b"Monday" not in data


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize("command", [("build", "h", "--lang", "tr"), ("translate", "h", "--done")])
@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[:200], "the file is damaged or is not JSON"),
        (lambda _: "", "the file is damaged or is not JSON"),
        (lambda _: "[" * 100_000, "the file is damaged or is not JSON"),
        (lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1), ":2: the file has a conflict"),
        (lambda _: '{"hello": "merhaba"}', "this is not olcut's record"),
        (lambda _: '{"format": 1, "values": {}}', "this is not olcut's record"),
        (lambda _: "[]", "this is not olcut's record"),
        (changed(format=2), "this is format 2, which is newer"),
        (changed(source="de"), "the file is damaged"),
        (changed(sections=[]), "the file is damaged"),
        (changed(sections="abc"), "the file is damaged"),
        (lambda text: text.replace('"## Sınav"', "5"), "the file is damaged"),
        (lambda text: text.replace("Sınav", "\\ud800"), "the file is damaged"),
    ],
)
def test_a_damaged_or_foreign_record_stops_and_is_kept(in_step, olcut, command, damage, said):
    in_step(TR, EN)
    write("h/translated.json", damage(Path("h/translated.json").read_text(encoding="utf-8")))
    before = files_in("h")
    done = olcut(*command)
    assert done.status == 2
    assert done.err.startswith("h/translated.json")
    assert said in done.err
    assert files_in("h") == before
    assert not Path("out").exists()


def test_the_record_of_another_handout_stops_the_build(in_step, olcut):
    in_step(TR, EN)
    write("h/tr.md", front("İkinci hafta") + "## Varyans\n\nFarkların karesi alınır.")
    write("h/en.md", front("Week two") + "## Variance\n\nSquare each difference.")
    assert "this is the record of other files" in olcut("build", "h").err
    assert olcut("translate", "h", "--done").out.endswith("is up to date.\n")


def test_a_record_without_its_source_stops_the_build(in_step, olcut):
    in_step(TR, EN)
    Path("h/tr.md").unlink()
    assert "the source is tr.md, and there is no such file" in olcut("build", "h").err


@pytest.mark.parametrize(
    "ours",
    [
        {"bölünür.": "bölünür.\nBu kadar.", "divided.": "divided.\nThat is all."},
        {
            "## Sınav": "## Ödev\n\nİki soru.\n\n## Sınav",
            "## Exam": "## Homework\n\nTwo.\n\n## Exam",
        },
        {"Birinci": "İlk", "Week one": "First week"},
    ],
)
def test_two_branches_that_translate_different_sections_merge(in_step, olcut, build, ours):
    if not shutil.which("git"):
        lacking("git")

    def git(*words):
        settings = ["-c", "user.name=olcut", "-c", "user.email=olcut@example.org"]
        subprocess.run(["git", *settings, *words], check=True, capture_output=True)

    def commit(changes):
        for name, (old, new) in zip(("h/tr.md", "h/en.md"), changes.items(), strict=True):
            edit(name, old, new)
        olcut("translate", "h", "--done")
        git("commit", "-am", "Translate")

    in_step(TR, EN)
    git("init", "-b", "main")
    git("add", "h")
    git("commit", "-m", "Begin")
    git("checkout", "-b", "other")
    commit({"yapılır.": "yapılır.\n\n## Son\n\nBitti.", "Monday.": "Monday.\n\n## End\n\nDone."})
    git("checkout", "main")
    commit(ours)
    git("merge", "other")
    assert build() == ""
    assert shown()[-1].endswith("End Done.")
