"""PDFs that are joined keep their page numbers, links, bookmarks, attachments and tags."""

import io
import shutil
import subprocess

import pikepdf
import pytest
from pypdf import PdfReader

from report.render.pdf.joining import Part, joined
from tests.render.test_pdf import pictures
from tests.support import run_process, write

LABELS = ["1-", "2-", "3-"]


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    """Three PDFs with the same names in them. The last has one language."""
    made = []
    for number, languages in enumerate([("tr", "en"), ("tr", "en"), ("en",)], 1):
        folder = tmp_path_factory.mktemp("week")
        table = "| A | B |\n|---|---|\n| $x^2$ | [see](#end) |"
        prose = f"## One\n\n{table}\n\n{'word ' * 900}\n\n## Two {{#end}}\n\nDone."
        for code in languages:
            write(folder / f"{code}.md", f"---\ntitle: Week {number} {code}\n---\n{prose}")
        assert run_process("build", folder, "--out", folder / "out", "--quiet") == (0, "", "")
        made.append((folder / "out/report.pdf").read_bytes())
    return made


@pytest.fixture(scope="module")
def book(weeks):
    return joined([Part(data, label) for data, label in zip(weeks, LABELS, strict=True)])


def read(data):
    return PdfReader(io.BytesIO(data))


def link_targets(reader, start=0):
    places = reader.named_destinations
    return [
        start + reader.get_destination_page_number(places[link.get_object()["/Dest"]])
        for page in reader.pages
        for link in page.get("/Annots", ())
    ]


def test_each_language_counts_its_own_pages(weeks):
    assert read(weeks[0]).page_labels == ["TR-1", "TR-2", "EN-1", "EN-2"]
    assert read(weeks[2]).page_labels == ["1", "2"]


def test_a_part_that_was_itself_joined_keeps_its_labels(book):
    both = [f"{week}-{code}-{page}" for week in "12" for code in ("TR", "EN") for page in "12"]
    assert read(book).page_labels == [*both, "3-1", "3-2"]


def test_the_pages_look_as_they_did(weeks, book):
    apart = [picture for data in weeks for picture in pictures(data)]
    assert all((one == other).all() for one, other in zip(apart, pictures(book), strict=True))


def test_each_link_leads_into_its_own_part(weeks, book):
    assert link_targets(read(weeks[0])) == [2, 0, 1, 1, 0, 2, 3, 3]
    wanted = [page for n, data in enumerate(weeks) for page in link_targets(read(data), 4 * n)]
    assert link_targets(read(book)) == wanted


def test_a_name_stays_with_the_first_part_that_has_it(book):
    reader = read(book)
    pages = {n: reader.get_destination_page_number(d) for n, d in reader.named_destinations.items()}
    assert [pages[name] for name in ("tr", "en", "2-tr", "2-en", "3-en")] == [0, 2, 4, 6, 8]


def test_the_bookmarks_lead_to_each_title(book):
    reader = read(book)
    titles = [mark for mark in reader.outline if not isinstance(mark, list)]
    assert [mark.title[5:] for mark in titles] == ["1 tr", "1 en", "2 tr", "2 en", "3 en"]
    assert list(map(reader.get_destination_page_number, titles)) == [0, 2, 4, 6, 8]


def test_each_parts_attachment_is_kept(weeks, book):
    attached = read(book).attachments
    for data, name in zip(weeks, ["results.json", "2-results.json", "3-results.json"], strict=True):
        assert attached[name] == read(data).attachments["results.json"]


def test_each_page_and_link_finds_its_own_tags(book):
    reader = read(book)
    numbers = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    assert numbers[::2] == list(range(len(numbers) // 2))
    tags = [entry.get_object() for entry in numbers[1::2]]
    for page in reader.pages:
        links = [tags[link.get_object()["/StructParent"]] for link in page.get("/Annots", ())]
        own = [*(tag.get_object() for tag in tags[page["/StructParents"]]), *links]
        assert {tag.raw_get("/Pg").idnum for tag in own} == {page.indirect_reference.idnum}


def test_no_two_fonts_and_no_two_header_cells_have_one_name(book):
    with pikepdf.open(io.BytesIO(book)) as pdf:
        assert pdf.check_pdf_syntax() == []
        objects = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
        fonts = [str(each.BaseFont) for each in objects if "/DescendantFonts" in each]
        headers = [str(each.ID) for each in objects if "/ID" in each]
    assert len(set(fonts)) == len(fonts) > 10
    assert len(set(headers)) == len(headers) >= 10


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_the_joined_pdf(book, tmp_path):
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", write(tmp_path / "a.pdf", book)]
    verdict = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdict.startswith("PASS "), verdict
