"""The real PDF: it says what the page says, within its margins, and is tagged."""

import random
import re
import shutil
import subprocess
from collections import Counter

import pdfplumber
import pytest
from pypdf import PdfReader

from tests.support import cell, page_in, pdf_text, run_process, text_of, write

MILLIMETRE = 72 / 25.4
SIDE, TOP, BOTTOM = 25 * MILLIMETRE, 21 * MILLIMETRE, 19 * MILLIMETRE


def tags_in(folder):
    def below(node):
        yield node
        for kid in (kid.get_object() for kid in node["/K"]):
            yield from below(kid) if isinstance(kid, dict) and "/S" in kid else ()

    return list(below(PdfReader(folder / "report.pdf").root_object["/StructTreeRoot"]))[1:]


def test_each_word_and_number_of_the_page_is_on_the_paper(constructs):
    page = page_in(constructs)
    for drawn in page.select("main svg, .back"):
        drawn.decompose()
    words = Counter(re.findall(r"\d+(?:[.,]\d+)*|[^\W\d]+", page.main.get_text(" ")))
    paper = pdf_text(constructs)
    unbroken = paper.replace(" ", "")  # a word may break in a tight table, but no number
    assert len(words) > 150
    assert [
        w for w, n in words.items() if (paper if w[0].isdigit() else unbroken).count(w) < n
    ] == []


def test_lists_count_on_paper_as_on_the_page(constructs):
    with pdfplumber.open(constructs / "report.pdf") as pdf:
        text = "\n".join(page.extract_text() for page in pdf.pages)
    for item in ("(b) toplam", "a. birinci", "ii. bir daha", "7. yedinci", "8. sekizinci"):
        assert item in text


@pytest.mark.parametrize("document", ["constructs", "lesson", "evaluation"])
def test_all_text_is_inside_the_margins(request, document):
    with pdfplumber.open(request.getfixturevalue(document) / "report.pdf") as pdf:
        outside = [
            (page.page_number, letter["text"])
            for page in pdf.pages
            for letter in page.chars
            if letter["x0"] < SIDE - 4 or letter["x1"] > page.width - SIDE + 4
        ]
    assert outside == []


@pytest.fixture(scope="module")
def mixture(tmp_path_factory):
    """Blocks of many heights, in a seeded order, under contents that need two pages."""
    draw, folder = random.Random(1), tmp_path_factory.mktemp("mixture")

    def words(most):
        return "word " * draw.randint(1, most)

    def block(name):
        rows, lines = range(draw.randint(2, 16)), "x = 1\n" * draw.randint(3, 36)
        table = "| A | B |\n|---|---|\n" + "".join(f"| a | {words(25)} |\n" for _ in rows)
        return draw.choice(
            [
                f"{table}\n: Rows {words(30)} {{#tbl-{name}}}",
                f"```{{#lst-{name} .python lst-cap='Lines'}}\n{lines}```",
                f"> {words(500)}",
                f"::: {{#exr-{name}}}\n{words(300)}\n:::",
            ]
        )

    parts = (f"## Part {n}\n\n{block(f'p{n}')}\n\n{words(40)}" for n in range(48))
    write(folder / "en.md", "---\ntitle: Mixture\n---\n" + "\n\n".join(parts))
    done = run_process("build", folder, "--out", folder / "out", "--quiet")
    assert done.status == 0, done.err
    return folder / "out"


@pytest.mark.parametrize("document", ["lesson", "evaluation", "mixture"])
def test_no_page_is_a_third_blank_but_a_languages_last(request, document):
    path = request.getfixturevalue(document) / "report.pdf"
    reader = PdfReader(path)
    english = reader.get_destination_page_number(reader.named_destinations["en"])
    with pdfplumber.open(path) as pdf:
        foot = pdf.pages[0].height - BOTTOM
        gaps = {
            page.page_number: foot - max(c["bottom"] for c in page.chars if c["top"] < foot)
            for page in pdf.pages[:-1]
            if page.page_number != english
        }
        assert [number for number, gap in gaps.items() if gap > pdf.pages[0].height / 3] == []


@pytest.mark.parametrize("document", ["constructs", "lesson", "evaluation", "mixture"])
def test_no_page_ends_in_a_heading_or_a_title(request, document):
    folder = request.getfixturevalue(document)
    leading = page_in(folder).select("h2, h3, h4, .box-title, :is(.table, .listing) > .caption")
    titles = {text_of(title) for title in leading}
    with pdfplumber.open(folder / "report.pdf") as pdf:
        bodies = [page.crop((0, TOP, page.width, page.height - BOTTOM)) for page in pdf.pages]
        last_lines = {body.extract_text().rpartition("\n")[2] for body in bodies}
    assert len(titles) > 5
    assert titles & last_lines == set()


def test_the_contents_and_the_footers_give_the_true_pages(lesson):
    reader = PdfReader(lesson / "report.pdf")
    pages = {n: reader.get_destination_page_number(d) for n, d in reader.named_destinations.items()}
    with pdfplumber.open(lesson / "report.pdf") as pdf:
        for page, label in zip(pdf.pages, reader.page_labels, strict=True):
            foot = page.crop((0, page.height - BOTTOM, page.width, page.height))
            assert foot.extract_text() == label
        for code in ("tr", "en"):
            opening = pdf.pages[pages[code]]
            printed = [line["text"].split()[-1] for line in opening.extract_text_lines()]
            links = page_in(lesson).select(f"section[lang={code}] .contents a")
            wanted = [str(pages[link["href"][1:]] - pages[code] + 1) for link in links]
            assert printed[-len(wanted) - 1 : -1] == wanted
            assert printed[0] == reader.page_labels[pages["en" if code == "tr" else "tr"]]


def test_each_language_is_tagged_as_itself(lesson):
    languages = [tag["/Lang"] for tag in tags_in(lesson) if tag["/S"] == "/Art"]
    reader = PdfReader(lesson / "report.pdf")
    english = reader.get_destination_page_number(reader.named_destinations["en"])
    assert languages == ["tr"] * english + ["en"] * (len(reader.pages) - english)


def test_no_two_header_cells_have_one_name(lesson):
    names = [tag["/ID"] for tag in tags_in(lesson) if "/ID" in tag]
    named = {name for tag in tags_in(lesson) for name in tag.get("/A", {}).get("/Headers", ())}
    assert len(set(names)) == len(names) > 100
    assert set() < named <= set(names)


def test_list_items_and_headings_are_tagged_as_pdf_ua_asks(constructs):
    tags = tags_in(constructs)
    in_items = {kid.get_object()["/S"] for tag in tags if tag["/S"] == "/LI" for kid in tag["/K"]}
    assert in_items <= {"/Lbl", "/LBody"}
    assert {tag["/S"] for tag in tags if re.fullmatch(r"/H\d", tag["/S"])} == {"/H1", "/H2", "/H3"}


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_pdf_ua(lesson, constructs, evaluation, tmp_path):
    assert run_process("new", tmp_path).status == 0
    assert run_process("build", ".", cwd=tmp_path).status == 0
    files = [folder / "report.pdf" for folder in (lesson, constructs, evaluation, tmp_path / "out")]
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", *files]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdicts.count("PASS ") == len(files), verdicts


@pytest.mark.parametrize(
    ("shape", "said"),
    [
        ('<text>x<tspan baseline-shift="super">2</tspan></text>', None),
        ('<text style="text-decoration: overline">A</text>', "lines under, over or through text"),
        ('<rect style="fill:color-mix(in srgb,red,blue)"/>', "colours that CSS computes"),
        ('<text style="baseline-shift:baseline;text-decoration:none">A</text>', None),
    ],
)
def test_what_the_pdf_cannot_show_of_a_drawing_is_warned_of(notes, shape, said):
    write("h/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{shape}</svg>')
    done = notes("![A](a.svg)")
    assert f"en.md:5: a.svg holds {said}" in done.err if said else done.err == ""


@pytest.mark.parametrize(
    ("drawing", "wanted"),
    [
        ("axes.semilogy([2.1, 2.9])", "2,5"),
        ("axes.inset_axes([0, 0, .5, .5]).set(xticks=[.125])", "0,125"),
        ("axes.secondary_xaxis('top', (lambda x: x * 7, lambda x: x / 7)).set_ticks([3.5])", "3,5"),
        (
            "axes.plot([date(2027, 1, 1), date(2027, 6, 1)], [1, 2])\n"
            "axes.xaxis.set_major_formatter(dates.DateFormatter('%B'))",
            "Şubat",
        ),
        (
            "import pandas\npandas.Series(1, pandas.date_range('2027-01', periods=200)).plot()",
            "Şub",
        ),
    ],
)
def test_every_kind_of_axis_is_in_turkish(notes, drawing, wanted):
    start = "from datetime import date\nfrom matplotlib import dates, pyplot\naxes = pyplot.gca()"
    assert notes(tr=cell(f"{start}\n{drawing};", echo="false", fig_alt="A")).status == 0
    labels = [text_of(text) for text in page_in().select("main svg text")]
    assert wanted in labels
    assert [label for label in labels if "." in label] == []
