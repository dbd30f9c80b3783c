"""The search on a course's index, in a browser, from disk."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support import AWKWARD_NAMES, eventually, page_in, run_process, unpacked, write

MARKUP = "</script><!--<script><img src=x onerror=alert(1)>"
SECRETS = ("solvedword", "hiddenword", "commentword", "draftword", "notedword")
SHARED = f"""
## Exercise {{#ex}}

::: {{#exr-a}}
Ask.

::: {{.solution}}
It is solvedword.[^s]
:::
:::

[^s]: And notedword.

::: {{.content-hidden}}
A hiddenword.
:::

::: {{.content-visible when-format="pdf"}}
A paperword.
:::

<!-- commentword -->

## Signs {{#signs}}

Markup `{MARKUP}` and {" ".join(f"`` {name} ``" for name in AWKWARD_NAMES if "{" not in name)}.
Here $\\alpha$ of UΣV is un**bro**ken[^n].

| left | right |
|---|---|
| cellone | celltwo |

[^n]: A footword.
"""
TURKISH = """# Birinci hafta

## Sinir ağları {#nerve}

Katmanlar.

## Eşikler {#limit}

Bir sınır değeri seçilir. {filler} IŞIK hızı İstanbul’da ölçüldü. {filler}
"""
ENGLISH = """# First week

## Neural nets {#nerve}

Layers.

## Thresholds {#limit}

An INDEX is chosen. {filler} The speed of light was measured. {filler}
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    write(folder / "course.yml", "title: {tr: Ders, en: Course}\nhandouts: [one, 'iki #2', later]")
    for code, prose, word in (("tr", TURKISH, "dolgu "), ("en", ENGLISH, "filler ")):
        write(folder / f"one/{code}.md", prose.replace("{filler}", word * 400) + SHARED)
    many = "".join(f"## Konu {number}\n\nTekrar.\n\n" for number in range(25))
    write(folder / "iki #2/tr.md", f"# İkinci hafta\n\nYalnızca burada.\n\n{many}")
    write(folder / "later/en.md", "---\ntitle: Later\ndraft: true\n---\nA draftword.")
    options = ["--out", "out", "--key", "key", "--format", "html", "--quiet"]
    done = run_process("build", ".", *options, cwd=folder)
    assert done.status == 0, done.err
    return folder


@pytest.fixture
def index(visit, source):
    return lambda language="tr", folder="out", **options: visit(
        source / folder, fragment=f"#{language}", **options
    )


def found(page, query):
    page.get_by_role("searchbox").fill(query)
    return page.locator(".search li a:visible").all_inner_texts()


@pytest.mark.parametrize(
    "query",
    [
        "ışık",
        "IŞIK",
        "isik",
        "ISIK",
        "İSTANBUL",
        "istanbul'da",
        "Istanbul",
        "i\u0307stanbul",
        "olcul",
    ],
)
def test_turkish_is_found_in_any_case_and_without_its_letters(index, query):
    assert found(index(), query) == ["2 Eşikler"]


@pytest.mark.parametrize("query", ["index", "İNDEX", "ındex", '"light, speed"'])
def test_english_is_found_from_a_turkish_keyboard(index, query):
    assert found(index("en"), query) == ["2 Thresholds"]


def test_the_very_letters_that_were_typed_come_first(index):
    page = index()
    assert found(page, "sınır") == ["2 Eşikler", "1 Sinir ağları"]
    assert found(page, "sinir") == ["1 Sinir ağları", "2 Eşikler"]


def test_every_word_must_be_in_the_section(index):
    page = index()
    assert found(page, "ışık katmanlar") == []
    assert page.get_by_role("status").inner_text() == "Bu sözcükleri içeren bir bölüm yok."


def test_a_result_marks_the_word_in_a_snippet_and_leads_to_its_section(index):
    page = index()
    found(page, "isik")
    assert page.locator(".search mark").all_inner_texts() == ["IŞIK"]
    snippet = page.locator(".search li p").inner_text()
    assert re.fullmatch(r"… (dolgu )+IŞIK hızı İstanbul’da ölçüldü\. (dolgu )+…", snippet)
    page.locator(".search li a").click()
    page.wait_for_url("**/one/index.html#tr-limit")
    eventually(lambda: 0 < page.locator("#tr-limit").bounding_box()["y"] < 200)


def test_the_results_are_there_again_after_back(index):
    page = index()
    found(page, "isik")
    page.locator(".search li a").click()
    page.wait_for_url("**/one/*")
    page.go_back()
    assert page.locator(".search li a").inner_text() == "2 Eşikler"


def test_each_language_searches_its_own_pages_and_those_with_no_other(index):
    page = index("en")
    assert found(page, "katmanlar") == []
    assert found(page, "yalnizca") == ["İkinci hafta"]
    page.locator(".search li a").click()
    assert page.locator("h1:visible", has_text="İkinci").inner_text() == "İkinci hafta"


@pytest.mark.parametrize("query", ["α", "UΣ", "unbroken", "cellone celltwo", "footword"])
def test_formulas_tables_and_notes_are_searched(index, query):
    assert len(found(index("en"), query)) == 1


def test_an_authors_markup_stays_text(index):
    page = index("en")
    assert found(page, MARKUP) == ["4 Signs"]
    assert MARKUP in page.locator(".search li p").inner_text()
    assert page.locator("img").count() == 0


def test_the_keyboard_reaches_every_result(index):
    page = index()
    found(page, "tekrar")
    assert page.get_by_role("status").inner_text() == "25 bölüm bulundu."
    for key in ["Enter", *["ArrowDown"] * 20, "Enter"]:
        page.keyboard.press(key)
    assert page.locator(":focus").inner_text().endswith("Konu 20")
    assert page.locator(".search li").count() == 25
    page.keyboard.press("Escape")
    assert page.locator(".search li").count() == 0
    assert page.locator(":focus").get_attribute("type") == "search"


def test_on_a_phone_it_fits_and_is_accessible(index):
    page = index(width=320, has_touch=True)
    found(page, "script")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator(".search li a").bounding_box()["height"] >= 44
    assert Axe().run(page).violations_count == 0


def test_without_scripts_there_is_no_search(index):
    page = index(java_script_enabled=False)
    assert page.locator(".course:visible").count() == 1
    assert page.locator(".search:visible").count() == 0


@pytest.mark.parametrize("secret", [*SECRETS, "paperword"])
def test_nothing_withheld_is_in_any_file(source, secret):
    assert not any(secret.encode() in data for data in unpacked(source / "out"))


def test_the_key_finds_its_solutions_and_drafts(index):
    page = index("en", "key")
    counts = {secret: len(found(page, secret)) for secret in SECRETS}
    assert [secret for secret in SECRETS if counts[secret]] == [
        "solvedword",
        "draftword",
        "notedword",
    ]


def test_each_student_searches_their_own_numbers_alone(olcut):
    write("c/course.yml", "title: C\nhandouts: [a]")
    write("c/a/en.md", "# A\n\nn{{ variant.seed }}n")
    olcut("build", "c", "--variants", 2, "--format", "html")
    texts = []
    for variant in "12":
        (handout,) = json.loads(page_in(f"out/{variant}").select_one("#search-data").string)
        texts.append(handout["sections"]["en"][0]["text"])
        assert texts[-1] in page_in(f"out/{variant}/a").get_text()
    assert texts[0] != texts[1]
    assert page_in("out").select("#search-data") == []
