"""Nothing is lost: not the previous output, and not a user's file."""

import errno
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from report.output import publish as publishing
from report.output.build import Output
from tests.support import files_in, results_in, write


def test_a_users_files_are_left_alone_and_our_stale_ones_go(handout, olcut):
    olcut("--draws", 0, "--notes", 50, "--held-out", 9, "--format", "json")
    assert "lesson.py" in files_in("out")
    write("out/notes.txt", "mine")
    handout("Text.", formats="html,pdf")
    handout("Text.", formats="html")
    assert sorted(files_in("out")) == ["index.html", "notes.txt", "results.json", "summary.md"]
    write("out/report.pdf", "mine too")
    handout("Text.", formats="json")
    assert sorted(files_in("out")) == ["notes.txt", "report.pdf", "results.json", "summary.md"]
    assert files_in("out")["report.pdf"] == b"mine too"


@pytest.mark.parametrize("name", ["index.html", "report.pdf", "results.json", "summary.md"])
def test_a_users_file_under_one_of_our_names_stops_the_build(handout, name):
    write(f"out/{name}", "mine")
    done = handout("Text.", formats="html,pdf")
    assert done.status == 2
    assert f"out/{name}: this was not written by olcut" in done.err
    assert files_in("out") == {name: b"mine"}


def test_the_output_folder_is_a_file(handout):
    write("out", "mine")
    assert "out: this is a file" in handout("Text.").err


@pytest.mark.parametrize("files_that_fit", range(3))
def test_a_full_disk_keeps_the_previous_output(handout, monkeypatch, files_that_fit):
    handout("Old.", formats="html,pdf")
    before, room = files_in("out"), iter(range(files_that_fit))

    def sync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", sync)
    done = handout("New.", parts="values={'a': 1}")
    assert done.status == 1
    assert "could not be written: no space left on device" in done.err
    assert files_in("out") == before


def test_ctrl_c_waits_until_the_new_files_are_all_in_place(handout, monkeypatch, ctrl_c_raises):
    handout("Old.")
    write_file = publishing._write

    def interrupted(path, data):
        signal.raise_signal(signal.SIGINT)
        write_file(path, data)

    monkeypatch.setattr(publishing, "_write", interrupted)
    with pytest.raises(KeyboardInterrupt):
        handout("New.", parts="values={'a': 1}")
    assert sorted(files_in("out")) == ["index.html", "results.json", "summary.md"]
    assert b"New." in files_in("out")["index.html"]
    assert results_in()["values"] == {"a": 1}


def test_what_a_killed_build_left_is_cleared_by_the_next(handout):
    leftover = write("out/.olcut-unfinished-1-index.html", "<html")
    assert handout("Text.").status == 0
    assert not leftover.exists()


@pytest.mark.parametrize("formats", ["html,pdf", "html"])
@pytest.mark.parametrize("held", ["report.pdf", "summary.md"])
def test_a_file_that_a_viewer_holds_keeps_all_of_the_old_output(
    handout, monkeypatch, held, formats
):
    handout("Old.", formats="html,pdf")
    before = files_in("out"), Path("out/.olcut-files").read_bytes()

    def as_on_windows(change):
        def refusing(*paths, **options):
            if Path(paths[-1]).name == held:
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[-1]))
            return change(*paths, **options)

        return refusing

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", as_on_windows(os.replace))
        patch.setattr(os, "unlink", as_on_windows(os.unlink))
        done = handout("New.", parts="values={'a': 1}", formats=formats)
    assert done.status == 1
    assert done.err.startswith(f"out/{held}: ")
    assert "If a viewer has the file open" in done.err
    assert (files_in("out"), Path("out/.olcut-files").read_bytes()) == before
    assert handout("New.", formats=formats).status == 0


def test_builds_into_one_folder_at_once_never_leave_a_mix(tmp_path):
    builds = [{name: bytes([n]) * 9999 for name in "abcde"[n:]} for n in range(3)]
    for attempt in range(40):
        manifest = Output(tmp_path / str(attempt // 2)).manifest
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(publishing.publish, [manifest] * 3, builds))
        assert files_in(manifest.folder) in builds


def test_the_files_of_a_build_that_was_killed_in_mid_swap_are_still_ours(tmp_path):
    manifest = Output(tmp_path).manifest
    publishing.publish(manifest, {"a": b"old", "b": b"old"})
    killed = f"""
import os, pathlib
from report.output.build import Output
from report.output.publish import publish
swap = os.replace
os.replace = lambda *paths: (swap(*paths), os._exit(9))
publish(Output(pathlib.Path({str(tmp_path)!r})).manifest, dict(a=b"new", b=b"new"))"""
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert [(tmp_path / name).read_bytes() for name in "ab"] == [b"new", b"old"]
    publishing.publish(manifest, {"c": b"next"})
    assert files_in(tmp_path) == {"c": b"next"}


def test_a_pdf_that_was_annotated_is_not_replaced(handout):
    handout("Text.", formats="pdf")
    annotated = write("out/report.pdf", files_in("out")["report.pdf"] + b"% my notes").read_bytes()
    assert "was changed since" in handout("Text.", formats="pdf").err
    assert files_in("out")["report.pdf"] == annotated


@pytest.mark.parametrize("name", ["index.html", "results.json", "summary.md"])
def test_a_text_file_that_was_edited_is_not_replaced(handout, name):
    handout("Old.")
    write(f"out/{name}", files_in("out")[name] + b"My note.")
    before = files_in("out")
    done = handout("New.")
    assert done.status == 2
    assert f"out/{name}: this was not written by olcut, or was changed since" in done.err
    assert files_in("out") == before


def test_an_edited_copy_of_the_lessons_script_is_not_removed_as_stale(handout, olcut):
    olcut("--draws", 0, "--notes", 50, "--held-out", 9, "--format", "json")
    edited = files_in("out")["lesson.py"] + b"print('mine')"
    write("out/lesson.py", edited)
    assert handout("Text.").status == 0
    assert files_in("out")["lesson.py"] == edited


def test_an_export_that_was_edited_is_not_replaced(olcut):
    command = "export", "data", "--notes", 9, "--held-out", 3
    olcut(*command)
    edited = files_in("data")["gold.jsonl"].replace(b'"O"', b'"X"', 1)
    write("data/gold.jsonl", edited)
    assert "was changed since" in olcut(*command).err
    assert files_in("data")["gold.jsonl"] == edited


def test_nothing_is_written_through_a_subfolder_that_is_a_link(handout):
    Path("elsewhere").mkdir()
    Path("out").mkdir()
    Path("out/1").symlink_to("../elsewhere")
    done = handout("Text.", options=["--variants", 1])
    assert done.status == 2
    assert "out/1: this is no plain folder" in done.err
    assert files_in("elsewhere") == {}


def test_an_edited_manifest_removes_nothing_outside_its_folder(handout, tmp_path):
    mine, digest = write(tmp_path / "mine", "mine"), hashlib.sha256(b"mine").hexdigest()
    write("out/.olcut-files", f"{digest}  ../mine\n{digest}  {mine}\n\0 damaged  \0\n")
    assert handout("Text.").status == 0
    assert mine.exists()


def test_a_build_leaves_an_export_in_the_same_folder(handout, olcut):
    olcut("export", "out", "--notes", 9, "--held-out", 3)
    handout("Text.")
    assert {"gold.jsonl", "index.html"} <= files_in("out").keys()


def test_the_list_of_files_is_whole_before_its_lock_is_given_up(tmp_path):
    manifest = Output(tmp_path).manifest
    with manifest.locked() as file:
        with manifest.recording(file, {"a": b"x"}):
            pass
        assert manifest.path.stat().st_size == 64 + len("  a\n")


@pytest.mark.parametrize(("options", "inner"), [([], "week1"), (["--variants", 1], "1/week1")])
def test_a_week_may_be_built_into_its_courses_folder_and_the_course_again(olcut, options, inner):
    olcut("new", "c", "--course")
    assert olcut("build", "c", "--format", "html", *options).status == 0
    whole = files_in(f"out/{inner}")
    alone = olcut("build", "c/week1", "--out", f"out/{inner}", "--format", "pdf")
    assert alone.status == 0
    assert sorted(files_in(f"out/{inner}")) == ["report.pdf", "results.json", "summary.md"]
    assert olcut("build", "c", "--format", "html", *options).status == 0
    assert files_in(f"out/{inner}") == whole


def test_a_week_alone_cannot_withhold_what_its_course_s_search_still_shows(olcut):
    write("c/course.yml", "title: T\nhandouts: [week]")
    prose = "---\ntitle: T\n{}\n---\n::: {{.solution}}\n{}\n:::\n"
    alone = ("build", "c/week", "--out", "out/week", "--format", "html")
    write("c/week/en.md", prose.format("solutions: shown", "So."))
    olcut("build", "c", "--format", "html")
    assert olcut(*alone).err == ""

    write("c/week/en.md", prose.format("solutions: shown", "Thus."))
    done = olcut(*alone)
    assert done.status == 0
    assert "whose PDFs and search keep its earlier text" in done.err

    write("c/week/en.md", prose.format("", "Thus."))
    done = olcut(*alone)
    assert done.status == 1
    assert "may show what is now withheld" in done.err


def test_a_build_leaves_another_build_in_a_subfolder_that_it_does_not_need(handout):
    handout("Other.", options=["--out", "out/other"])
    before = files_in("out/other")
    assert handout("Text.").status == 0
    assert files_in("out/other") == before


def test_a_users_copy_of_a_students_folder_is_left_alone(handout):
    handout("Text.", options=["--variants", 1])
    shutil.copytree("out/1", "out/1-as-sent")
    before = files_in("out/1-as-sent")
    assert handout("Text.").status == 0
    assert files_in("out/1-as-sent") == before
    assert not Path("out/1").exists()


def test_an_edited_file_of_one_student_is_not_replaced(handout):
    handout("Text.", options=["--variants", 1])
    write("out/1/summary.md", "Mine.")
    assert "out/1/summary.md: this was not" in handout(options=["--variants", 1]).err


def test_a_file_of_ours_that_answers_to_a_name_in_another_case_is_replaced(tmp_path):
    manifest = Output(tmp_path).manifest
    publishing.publish(manifest, {"AB1/page": b"old"})
    # A hard link makes two names one file, as Windows and macOS do.
    (tmp_path / "ab1").mkdir()
    (tmp_path / "ab1/page").hardlink_to(tmp_path / "AB1/page")
    publishing.publish(manifest, {"ab1/page": b"new"})
    assert [path.parent.name for path in tmp_path.glob("*/page")] == ["ab1"]
    assert files_in(tmp_path / "ab1") == {"page": b"new"}
