"""Emoji and rare signs are drawn with olcut's own faces, on the page and on paper."""

import io
import shutil
import subprocess

import pdfplumber
import pytest
from PIL import Image

from report.render.emoji import EMOJI_FILE, colour_table, emoji_in
from report.render.glyphs import font_at
from report.render.maths import draw_formula
from tests.support import pdf_text, run_process, write

TECHNOLOGIST, RAINBOW_FLAG = "👩\u200d💻", "🏳\ufe0f\u200d🌈"
SEQUENCES = ["✅", "⚠\ufe0f", TECHNOLOGIST, RAINBOW_FLAG, "👍🏽", "👍", "🇹🇷", "1\ufe0f\u20e3", "🖥"]
SIGNS = "✓ ✗ ⇒ ▶ ★ ➜ ά Ж 𝑥 ⠋"
GREEN = (0x77, 0xB2, 0x55)  # of ✅
PROSE = f"""---
title: Rockets 🚀
---

## Start 📌

{" ".join(f"[{each}]{{.mark}}" for each in SEQUENCES)}

{SIGNS} and $\\text{{apples 🍎}}$

| Mood 😀 |
|--|
| **🎉** |

```
│██▌ │ 🐍
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("emoji")
    write(folder / "en.md", PROSE)
    assert run_process("build", ".", "--quiet", cwd=folder) == (0, "", "")
    return folder / "out"


def colours_in(image):
    return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


def test_the_pdf_holds_each_as_text(built):
    text = pdf_text(built)
    for wanted in [*SEQUENCES, *SIGNS.split(), "🚀", "📌", "🍎", "😀", "🎉", "██▌", "🐍"]:
        assert wanted in text


def test_an_emoji_that_numbers_a_heading_is_drawn_with_our_face(olcut):
    write("a.md", "# T\n\n## 1\ufe0f\u20e3 One\n\n## 2\ufe0f\u20e3 Two\n")
    assert olcut("build", "a.md", "--format", "pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        fonts = {sign["fontname"] for sign in pdf.pages[0].chars if "\u20e3" in sign["text"]}
    assert fonts
    assert all("Emoji" in name for name in fonts)


def test_the_pdf_paints_them_in_colour(built):
    with pdfplumber.open(built / "report.pdf") as pdf:
        assert GREEN in colours_in(pdf.pages[0].to_image(resolution=150).original)


def test_the_pdf_is_the_same_whatever_fonts_the_machine_has(built, tmp_path):
    shutil.copy(EMOJI_FILE, tmp_path)  # as the machine's only font, and a coloured one
    settings = f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    settings_file = str(write(tmp_path / "fonts.conf", settings))
    options = ("--out", tmp_path / "out", "--quiet")
    done = run_process("build", ".", *options, cwd=built.parent, FONTCONFIG_FILE=settings_file)
    assert done.status == 0, done.err
    assert (tmp_path / "out/report.pdf").read_bytes() == (built / "report.pdf").read_bytes()


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_it(built):
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", built / "report.pdf"]
    verdict = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdict.startswith("PASS "), verdict


def test_a_browser_draws_each_sequence_as_one_picture(built, visit):
    page = visit(built)
    page.evaluate("document.fonts.ready")
    marks = page.locator("main .mark").all()
    widths = {round(mark.bounding_box()["width"]) for mark in marks}
    assert len(marks) == len(SEQUENCES)
    assert len(widths) == 1
    assert GREEN in colours_in(Image.open(io.BytesIO(marks[0].screenshot())))


def test_only_a_page_with_emoji_has_their_face_and_their_credit(built, notes, tmp_path):
    assert "Twemoji" in (built / "index.html").read_text(encoding="utf-8")
    assert notes("© 2027, x → y ✓").status == 0
    plain = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "Twemoji" not in plain
    assert "unicode-range" not in plain


def test_a_withheld_emoji_is_not_in_the_students_face(notes, tmp_path):
    assert notes("::: {#exr-a}\nWhich 🍎?\n\n::: {.solution}\n🍌\n:::\n:::").status == 0
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert f"U+{ord('🍎'):X}" in page
    assert f"U+{ord('🍌'):X}" not in page


def test_a_page_has_the_emoji_of_its_neighbours_titles(olcut, tmp_path):
    write("c/course.yml", "title: Course 🎓\nhandouts: [a, b]\n")
    write("c/a/en.md", "# Plain\n\nWords.\n")
    write("c/b/en.md", "# Rockets 🚀\n\nWords.\n")
    assert olcut("build", "c", "--format", "html").status == 0
    for name in ("a/index.html", "index.html"):
        page = (tmp_path / "out" / name).read_text(encoding="utf-8")
        assert f"U+{ord('🚀'):X}" in page
        assert f"U+{ord('🎓'):X}" in page


def test_a_formula_draws_emoji_and_signs_that_its_font_lacks():
    outline = draw_formula(rf"\text{{ok ✅ {TECHNOLOGIST} ⠋}} + x_{{✅}}", "en", False)
    assert outline.text.startswith(f"ok ✅ {TECHNOLOGIST} ⠋")
    assert "✅" in outline.speech
    assert outline.shapes.count('fill="#77B255"') == 2


def test_signs_and_digits_are_emoji_only_where_they_are_marked_so():
    found = [each[0] for each in emoji_in("1 # © ▶ ▶\ufe0f ⭐ ⭐\ufe0e 🇹🇷🇬🇧")]
    assert found == ["▶\ufe0f", "⭐", "🇹🇷", "🇬🇧"]


def test_the_table_of_colours_is_read_as_fonttools_reads_it():
    def plain(table):
        layers = table.ColorLayers.items()
        return {name: [(each.name, each.colorID) for each in own] for name, own in layers}

    assert plain(colour_table()) == plain(font_at(EMOJI_FILE)["COLR"])
