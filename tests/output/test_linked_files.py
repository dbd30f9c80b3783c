"""A link to a file of the project publishes that file, unless it is a source or a secret."""

import unicodedata
from pathlib import Path
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from report.handout.links import files
from report.prose import withheld_files
from report.prose.translation.files import read_prose
from tests.output.courses import course, links, solution
from tests.support import cell, page_in, unpacked, write


def linked_contents(folder):
    return [
        (Path(folder) / unquote(href.partition("#")[0])).read_text() for _, href in links(folder)
    ]


def test_each_file_is_published_under_a_name_of_its_own(build_course):
    names = ["w/data.csv", "w/DATA.csv", "data.csv", "w/ödev ğ 1.txt", "w/report.pdf", "w/a/b.pdf"]
    for name in names:
        write(f"c/{unicodedata.normalize('NFD', name)}", name)
    targets = [
        "data.csv",
        "DATA.csv",
        "../data.csv",
        "ödev ğ 1.txt",
        "report.pdf",
        "/w/a/b.pdf#page=2",
    ]
    course(w={"en": "# W\n\n" + " ".join(f"[it]({target})" for target in targets)})
    assert build_course().err == ""
    assert linked_contents("out/w") == names
    assert links("out/w")[-1] == ("it", "a/b.pdf#page=2")
    assert not Path("out/w/report.pdf").exists()


def test_a_file_goes_when_its_link_does(build_course):
    write("c/d/data.csv", "1")
    course(w="# W\n\n[it](d/data.csv)")
    build_course()
    assert Path("out/w/d/data.csv").read_text() == "1"
    course(w="# W")
    build_course()
    assert not Path("out/w/d").exists()


def test_both_pdfs_link_to_the_file_and_do_not_hold_it(build_course):
    write("c/my data.csv", "1")
    course(w="# W\n\n[it](my%20data.csv)")
    assert build_course(formats="pdf").err == ""
    for pdf, address in (("w/report.pdf", "my%20data.csv"), ("course-en.pdf", "w/my%20data.csv")):
        reader = PdfReader(f"out/{pdf}")
        assert reader.pages[-1]["/Annots"][0].get_object()["/A"]["/URI"] == address
        assert "my data.csv" not in reader.attachments
    assert Path("out/w/my data.csv").exists()


def test_sources_secrets_and_scripts_are_never_published(build_course):
    secret = "# zqzq\n"
    refused = dict.fromkeys(
        [
            *("other.md", "other.QMD", "other.qmd~", "book.ipynb", "other.html", "_quarto-a.yml"),
            *("x/translated.json", "deep.py", "by_cell.py", "answers.csv", "key/index.html"),
            *("old/report.pdf", "roster.csv", "Sınıf Listesi.xlsx", ".env", ".git/config"),
            "../outside.csv",
        ],
        secret,
    )
    refused |= {
        "handout.py": f"{secret}import helpers\nfrom olcut import Handout\nhandout = Handout()",
        "helpers.py": f"{secret}import deep",
        "students.csv": "id,name\n1,zqzq\n",
        "given.csv": "id,name\n1,zqzq\n",
        "r.json": '{"audience": "key", "a": "zqzq"}',
        "a.html": "<script>zqzq</script>",
        "b.htm": "<a href='java&#9;script:zqzq'>",
        "c.svg": "<svg/onload=zqzq>",
        "d.xml": "<x:script>zqzq</x:script>".encode("utf-16"),
    }
    for name, content in refused.items():
        write(f"c/{name}", content)
    write("c/old/.olcut-files", "")
    for name, target in (("out.csv", "../outside.csv"), ("in.txt", "other.md")):
        Path("c", name).symlink_to(target)
    targets = [*refused, "out.csv", "in.txt", "course.yml", str(Path("outside.csv").resolve())]
    listed = " ".join(f"[it](<{target}>)" for target in targets)
    course(w=f"# W\n\n{cell('import by_cell', include='false')}\n{listed}")
    done = build_course("--roster", "c/given.csv")
    assert done.status == 0
    assert "'other.md' is not in this build (it is a source)" in done.err
    assert len(page_in("out/1/w").select(".unlinked")) == len(targets)
    assert not any(b"zqzq" in data for data in unpacked("out"))


def test_a_script_for_students_a_data_set_and_a_still_picture_are_published(build_course):
    contents = {"starter.py": "x = 1", "students.csv": "height\n1.7\n", "a.svg": "<svg></svg>"}
    for name, content in contents.items():
        write(f"c/{name}", content)
    listed = ", ".join(f"from [it]({name})" for name in contents)
    course(w=f"# W\n\nimport them {listed}\n\n```python\nimport starter\n```")
    assert build_course().err == ""
    assert linked_contents("out/w") == list(contents.values())


def test_a_file_that_only_withheld_text_links_to_is_only_in_the_key(build_course):
    for name in "sdh":
        write(f"c/{name}.txt", "zqzq")
    course(
        w=f"# W\n\n{solution('[it](s.txt)')}\n::: {{.content-hidden}}\n[it](h.txt)\n:::",
        d="---\ndraft: true\n---\n# D\n\n[it](d.txt)",
    )
    assert build_course("--key", "key").err == ""
    assert not list(Path("out").rglob("*.txt"))
    assert sorted(map(str, Path("key").rglob("*.txt"))) == ["key/d/d.txt", "key/w/s.txt"]


def test_each_student_gets_the_file_that_their_own_cell_wrote(build_course):
    writing = cell("with open('own.csv', 'w') as f: f.write(variant.id)", include="false")
    course(w=f"# W\n\n{writing}\n[it](own.csv) {{{{ variant.seed }}}}")
    assert build_course("--variants", 2).status == 0
    assert [linked_contents(f"out/{id}/w") for id in "12"] == [["1"], ["2"]]


def test_an_output_in_the_handouts_own_folder_never_owns_the_authors_file(notes):
    write("h/data.csv", "1")
    assert notes("[it](data.csv)", options=("--out", "h")).err == ""
    assert links("h") == [("it", "data.csv")]
    assert notes("No link.", options=("--out", "h")).err == ""
    assert Path("h/data.csv").read_text() == "1"


@pytest.mark.parametrize(("size", "status"), [(10, 0), (11, 2)])
def test_a_file_past_the_limit_is_refused(notes, monkeypatch, size, status):
    monkeypatch.setattr(files, "MAX_LINKED_BYTES", 10)
    write("h/data.csv", "x" * size)
    assert notes("[it](data.csv)").status == status


def test_what_other_tools_made_of_a_page_that_withholds_is_not_published(build_course):
    made = ["w.tex", "d.docx", "w.quarto_ipynb", "_site/w.html", "_freeze/w/html.json"]
    made += ["docs/search.json", "_environment"]
    for name in [*made, "docs/site_libs/a.css"]:
        write(f"c/{name}", "zqzq")
    write("c/open.tex", "slides")
    listed = " ".join(f"[it]({name})" for name in [*made, "open.tex"])
    course(open=f"# O\n\n{listed}", w=f"# W\n\n{solution('A.')}", d="---\ndraft: true\n---\n# D")
    assert "it may be made from w.md" in build_course().err
    assert linked_contents("out/open") == ["slides"]
    assert not any(b"zqzq" in data for data in unpacked("out"))


def test_a_file_that_is_included_only_where_it_is_withheld_is_only_in_the_key(build_course):
    def listing(name):
        return f"```text\n{{{{< include {name} >}}}}\n```"

    for name, text in {"a.txt": "zqzq", "n.txt": "zqzq", "m.py": "zqzq  # SOLUTION"}.items():
        write(f"c/{name}", text)
    write("c/both.txt", "open")
    hidden = f"::: {{.notes}}\n{listing('n.txt')}\n\n{listing('both.txt')}\n:::"
    course(
        v=f"# V\n\n[it](a.txt) [it](n.txt) [it](m.py) [it](both.txt)\n\n{listing('both.txt')}",
        w=f"# W\n\n{solution(listing('a.txt'))}\n{solution('[it](a.txt)')}\n{hidden}",
    )
    assert "it is included where it is withheld, at c/w.md:" in build_course("--key", "key").err
    assert linked_contents("out/v") == ["open"]
    assert linked_contents("key/w") == ["zqzq"]
    assert not any(b"zqzq" in data for data in unpacked("out"))


def test_a_pattern_does_not_publish_a_solutions_included_file(olcut):
    write("c/_quarto.yml", "project: {render: ['*.qmd']}")
    write("c/w.qmd", f"# W\n\n{solution('{{< include answer.qmd >}}')}")
    write("c/answer.qmd", "zqzq")
    done = olcut("build", "c", "--format", "html")
    assert done.status == 2
    assert "c/answer.qmd is withheld here, and would be published" in done.err
    assert done.err.startswith("c/w.qmd:")


def test_a_symbolic_link_to_itself_is_a_missing_file(build_course):
    course(w="# W\n\n[it](a.png)")
    Path("c/a.png").symlink_to("a.png")
    assert "'a.png' is not in this build" in build_course().err
    course(w="# W\n\n![it](a.png)")
    assert "there is no file a.png" in build_course().err


def teachers_book(linked):
    """Write a book whose first page links to these files, each of which holds its own name."""
    write("c/_quarto.yml", "book: {chapters: [index.qmd, a/notes.qmd, late.qmd]}")
    write(
        "c/_quarto-teacher.yml",
        "project: {output-dir: staff}\nbook: {chapters: [Keys.qmd, b/notes.qmd, old.qmd]}",
    )
    for name in ("a/notes.qmd", "b/notes.qmd", "Keys.qmd", "old.qmd", "talks/old.qmd"):
        write(f"c/{name}", f"# {name}")
    write("c/late.qmd", "---\ndraft: true\nformat: {pdf: {output-file: exam.pdf}}\n---\n# Late")
    write("c/index.qmd", "# Home\n\n" + " ".join(f"[it]({name})" for name in linked))
    for name in linked:
        write(f"c/{name}", name)


DRAFTS = ["late.pdf", "pdf/late.pdf", "exam.pdf"]
TEACHERS = ["Keys.pdf", "Keys.en.docx", "pdf/keys.PDF", "web/Keys.html", "b/notes.pdf"]
OPEN = ["a/notes.pdf", "talks/old.pdf", "paper.pdf", "keys.csv"]


@pytest.mark.parametrize(("source", "page"), [("c", "out/index"), ("c/index.qmd", "out")])
def test_a_document_of_a_page_that_is_held_back_is_not_published(olcut, source, page):
    teachers_book([*DRAFTS, *TEACHERS, "staff/Book.pdf", *OPEN])
    done = olcut("build", source, "--format", "html", "--out", "out")
    assert "it may be made from Keys.qmd, which only another profile lists" in done.err
    assert "it may be made from late.qmd, which is a draft" in done.err
    assert linked_contents(page) == OPEN
    endings = (".pdf", ".docx")
    assert sum(path.suffix.lower() in endings for path in Path("out").rglob("*")) == 3


def test_the_teachers_profile_publishes_the_teachers_documents(olcut):
    teachers_book([*DRAFTS, *TEACHERS, "staff/Book.pdf"])
    olcut("build", "c", "--format", "html", "--out", "out", "--profile", "teacher")
    assert linked_contents("out/index") == [*TEACHERS, "staff/Book.pdf"]


def test_a_draft_that_is_a_folder_holds_back_the_document_of_its_name(build_course):
    for name in ("d.pdf", "d/d.pdf", "w.pdf"):
        write(f"c/{name}", name)
    draft = "---\ndraft: true\n---\n# D\n\n[it](d.pdf)"
    course(w="# W\n\n[it](d.pdf) [it](d/d.pdf) [it](w.pdf)", d={"en": draft})
    build_course("--key", "key")
    assert linked_contents("out/w") == ["w.pdf"]
    assert linked_contents("key/d") == ["d/d.pdf"]


def test_a_page_is_read_once_for_all_the_links_that_ask_about_it(build_course, monkeypatch):
    def noting(folder, language, name):
        with Path(log).open("a") as file:
            file.write(f"{name}\n")
        return read_prose(folder, language, name)

    log = Path("read.log").absolute()
    monkeypatch.setattr(withheld_files, "read_prose", noting)
    for name in ("v.pdf", "v.docx"):
        write(f"c/{name}", name)
    course(v="# V", w="# W\n\n[it](v.pdf) [it](v.docx) [it](v.pdf#page=2)")
    assert build_course().err == ""
    assert log.read_text() == "v.md\n"
