"""What a file takes from its project, and what is set with a title."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader

from report.handout.settings.headers import tex_of
from tests.handout.projects import build, project, refusal
from tests.support import page_in, pdf_text, spoken, text_of, write

BOOK = "book: {title: T, chapters: [w/a.qmd]}\n"
BIB = "@book{{{0}, author = {{{0}, A.}}, title = {{Work}}, year = 1900}}"


def chapter(settings, prose="Text.", front=""):
    project(BOOK + settings, **{"w/a": f"---\ntitle: A\n{front}\n---\n{prose}\n"})


def language(folder="out"):
    return page_in(folder).html["lang"]


@pytest.mark.parametrize(("source", "folder"), [("p", "out/a"), ("p/w/a.qmd", "out")])
def test_each_level_adds_its_own_files(olcut, source, folder):
    chapter("bibliography: one.bib\nmetadata-files: [more.yml]", "[@One; @Two; @Three]")
    write("p/more.yml", "author: [{name: The staff, url: x}, Tutors]\nlang: tr-TR")
    write("p/w/_metadata.yml", "bibliography: [two.bib, /three.bib, ../one.bib]")
    for path, key in (("one", "One"), ("w/two", "Two"), ("three", "Three")):
        write(f"p/{path}.bib", BIB.format(key))
    assert build(olcut, source=source).err == ""
    assert language(folder) == "tr"
    assert text_of(*page_in(folder).select(".byline")) == "The staff ve Tutors"
    assert "One" in text_of(page_in(folder).main).partition("Kaynak")[2]


@pytest.mark.parametrize(
    ("typed", "front", "options", "code"),
    [
        ("en-US", "", ["--lang", "tr"], "tr"),
        ("de", "", ["--lang", "en"], "en"),
        ("en-US", "lang: tr", [], "tr"),
        ("tr", "", [], "tr"),
    ],
)
def test_a_project_s_language_gives_way(olcut, typed, front, options, code):
    chapter(f"lang: {typed}", front=front)
    build(olcut, *options)
    assert language("out/a") == code


def test_another_language_is_refused(olcut):
    chapter("lang: de")
    assert "p/_quarto.yml:2: `lang` must be tr or en, not 'de'." in refusal(olcut)


@pytest.mark.parametrize(
    "settings",
    [
        "include-in-header: m.tex",
        "format: {pdf: {include-in-header: [{file: m.tex}]}}",
        r"include-in-header: {text: '\newcommand{\f}[1]{#1 + 7}'}",
        r"header-includes: ['\def\f#1{#1 + 7}']",
        "format: {html: {include-in-header: m.html}}",
    ],
)
def test_macros_come_from_headers(olcut, settings):
    chapter(settings, r"$\f{x}$")
    write("p/m.tex", "\\usepackage{bm}\n\\newcommand{\\f}[1]{#1 + 7}\n% \\def\\f#1{8}")
    write(
        "p/m.html", '<script>MathJax = {tex: {macros: {g: "g", // one\nf: ["#1 + 7", 1]}}}</script>'
    )
    build(olcut)
    assert spoken(page_in("out/a")) == ["x plus 7"]


def test_mathjax_s_strings_lose_their_escapes():
    macros = r"""Macros: {RR: "{\\bf R}", 'n': [String.raw`\|#2\|_{#1}`, 2, "p"]}"""
    assert tex_of(f"<script>{macros}</script>").strip().splitlines() == [
        r"\newcommand{\RR}[0]{{\bf R}}",
        r"\newcommand{\n}[2][p]{\|#2\|_{#1}}",
    ]


def test_scripts_and_filters_get_one_warning_and_never_run(olcut, tmp_path):
    settings = "project: {pre-render: s.py, post-render: s.py}\nfilters: [f.lua]\n"
    project(settings + "book: {chapters: [a.qmd, b.qmd]}", "a.qmd", "b.qmd")
    write("p/s.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    (warning,) = build(olcut).err.splitlines()
    assert all(key in warning for key in ("pre-render", "post-render", "filters"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "key", ["bibliography", "csl", "logo", "include-in-header", "metadata-files"]
)
@pytest.mark.parametrize("path", ["../secret.yml", "link.yml"])
def test_settings_stay_inside_the_project(olcut, tmp_path, key, path):
    chapter(f"{key}: {path}")
    (tmp_path / "p/link.yml").symlink_to(write("secret.yml", "author: Zebra").resolve())
    assert f"p/_quarto.yml:2: '{path}' lies outside the project" in refusal(olcut)


def png():
    Image.new("RGB", (8, 8), "navy").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_a_course_has_its_cover_and_its_handouts_the_institute_and_logo(olcut):
    write("p/img/logo.png", png())
    write("p/w/tr.md", "# Hafta\n")
    write("p/w/en.md", "# Week\n")
    write(
        "p/course.yml",
        "title: T\nhandouts: [w]\nlogo: img/logo.png\ninstitute: {tr: Bölüm, en: Department}\n"
        "abstract: {tr: Bu *ders* $x^2$ üzerine., en: On $x^2$ and *more*.}",
    )
    assert build(olcut, formats="html,pdf").err == ""
    for folder in ("out", "out/w"):
        page = page_in(folder)
        assert list(map(text_of, page.select(".institute"))) == ["Bölüm", "Department"]
        assert len(page.select("img.logo[src^='data:image/png']")) == 2
    assert list(map(text_of, page_in().select(".abstract em"))) == ["ders", "more"]
    assert spoken(page_in()) == ["x squared"]
    assert not page_in("out/w").select(".abstract")
    assert "Department" in pdf_text("out/w")
    title_page = PdfReader("out/course-en.pdf").pages[0]
    assert all(word in title_page.extract_text() for word in ("Department", "Abstract", "more"))
    assert len(title_page.images) == 1


@pytest.mark.parametrize("logo", ["gone.png", "https://example.org/a.png", "{path: gone.png}"])
def test_a_logo_that_cannot_be_shown_gets_a_warning(notes, logo):
    done = notes("Text.", front=f"logo: {logo}\ninstitute: [One, {{name: Two}}]")
    assert "h/en.md:3: the logo is left out" in done.err
    assert list(map(text_of, page_in().select(".institute"))) == ["One", "Two"]
