"""Front matter, headings, and what is not read."""

import re
import subprocess
import sys

import pytest
from PIL import Image

from tests.support import (
    AWKWARD_NAMES,
    COMMAND,
    ROOT,
    cell,
    edition_text,
    files_in,
    page_in,
    text_of,
    write,
)


@pytest.mark.parametrize(
    ("front", "options", "language"),
    [("lang: tr-TR", [], "tr"), ("", ["--lang", "tr"], "tr"), ("", [], "en")],
)
def test_one_file(olcut, front, options, language):
    write("week 1.qmd", f"---\ntitle: T\n{front}\n---\n{{{{ 0.5 }}}}")
    assert olcut("build", "week 1.qmd", "--format", "html", *options).err == ""
    assert edition_text(page_in(), language) == ("T 0,5" if language == "tr" else "T 0.5")


def test_the_manuals_example(olcut):
    manual = (ROOT / "docs" / "notes.md").read_text(encoding="utf-8")
    write("a.md", re.search("````markdown\n(.*?)````", manual, re.DOTALL)[1])
    assert olcut("build", "a.md", "--format", "html").err == ""
    assert "add up to 191, so by Equation 1" in edition_text(page_in(), "en")


def test_a_byte_order_mark_and_crlf_change_nothing(notes):
    notes(cell("x = 1\nx") + "$$\n\\val{x}\n$$\n\n::: {.proof}\nSo.\n:::")
    clean = files_in("out")
    write("h/en.md", b"\xef\xbb\xbf" + files_in("h")["en.md"].replace(b"\n", b" \r\n", 4))
    assert notes().err == ""
    assert files_in("out") == clean


@pytest.mark.parametrize(
    "text", [*sorted(set(AWKWARD_NAMES) - {"$x$"}), "1.10", "no", "A {#b}", "$5 and $6"]
)
def test_fields_stay_text(olcut, text):
    write("a.md", f"---\ntitle: '{text}'\nsubtitle: '{text}'\nauthor: '{text}'\n---\n")
    assert olcut("build", "a.md", "--format", "html").err == ""
    assert [text_of(part) for part in page_in().select("h1, .subtitle, .byline")] == [text] * 3


def test_other_tools_keys_are_passed_over(notes):
    front = "toc: true\nlayout: post\nupdate: x\ncss: a.css\nlanguage: {a: b}\nresolution: 2"
    assert notes("", front=front).err == ""


@pytest.mark.parametrize(
    ("front", "said"),
    [
        ("subtitle: a: b", "h/en.md:3: this is not valid YAML"),
        ("title: Again", "h/en.md:3: 'title' is given twice"),
        ("lnag: tr", "h/en.md:3: there is no key 'lnag'. Did you mean 'lang'?"),
        ("bibliograpy: a.bib", "Did you mean 'bibliography'?"),
        ("subtitle: Homework #3", "h/en.md:3: YAML takes '#3' for a comment"),
        ("subtitle: #1 of 2", "h/en.md:3: YAML takes '#1 of 2' for a comment"),
        ("author:\n  - Group #2", "h/en.md:4: YAML takes '#2' for a comment"),
        ("lang: de", "must be tr or en"),
        ("lang: tr", "goes against the file's name"),
        ("solutions: maybe", "must be shown or withheld"),
        ("x: " + "y" * 100_000, "longer than the limit"),
        ("x: " + "[" * 9000, "not valid YAML"),
    ],
    ids=range(12),
)
def test_bad_front_matter(notes, front, said):
    done = notes("", front=front)
    assert done.status == 2, done.err
    assert said in done.err


def test_the_highest_level_in_use_makes_the_sections(notes):
    assert notes("### A\n\n#### B\n\n### C {-}\n\n### D {#sec-d}\n\n@sec-d [b](#b)").err == ""
    assert [(h.name, text_of(h)) for h in page_in().select("h2, h3")] == [
        ("h2", "1 A"),
        ("h3", "1.1 B"),
        ("h2", "C"),
        ("h2", "2 D"),
    ]


UNREAD = [
    "```{r}\nx <- 1\n```",
    "```{note}\nA MyST directive.\n```",
    "{{< lipsum 1 >}}",
    "{% include note.html %}",
    "![a]({{ site.url }}/a.png)",
    "A <math><mstack></mstack></math>.",
    "::: {.soluton}\nSecret.\n:::",
    ":::{tip}\nMyST.\n:::",
    "See {ref}`there`.",
    "!!! note",
    "--8<-- 'a.md'",
    "+---+---+",
    "{: start=3 notice}",
    r"Some \footnote{TeX}.",
    "$ the mean = 3 $",
    "It is `r mean(x)`.",
    r"Figure \@ref(fig:a).",
    "$$ x",
]


def test_all_syntax_that_is_not_read_is_named_at_once(notes):
    done = notes("\n\n".join(UNREAD), UNREAD[0])
    starts = [5 + sum(text.count("\n") + 2 for text in UNREAD[:n]) for n in range(len(UNREAD))]
    assert done.status == 2
    assert sorted({int(n) for n in re.findall(r"h/en.md:(\d+)", done.err)}) == starts
    assert done.err.startswith("h/tr.md:5: a '{r}' cell cannot run. Only {python} runs")


@pytest.mark.parametrize(
    "prose",
    [
        "If a < b and c > d, mail <a@example.org> or see <https://example.org>.",
        r"Open C:\Users\me, or `<div>` and `{{< x >}}` and `r + 1`.",
        "```html\n<div>{% include a %} \\alpha</div>\n```",
        "A. Kaya wrote it.\np. 12 has it.\n\nAbout ~5 or ~6, and 2^10.",
        "<!-- ```{r}\n<div>\n``` -->",
    ],
)
def test_sound_prose_is_left_alone(notes, prose):
    assert notes(prose) == (0, "", "")
    assert page_in().select("main :is(ol, sub, sup)") == []


def test_images_from_a_shared_folder(notes, tmp_path):
    write("img/a.txt", "")
    Image.new("RGB", (8, 8)).save("img/a.png")
    assert notes('![](../img/a.png){width=50%}\n\n<img src="/img/a.png" height="20">').err == ""
    assert [(i["alt"], i["style"]) for i in page_in().select("main img")] == [
        ("a", "width:50%"),
        ("a", "height:20px"),
    ]
    assert notes(f"![a](../img/a.txt) ![b]({tmp_path}/img/a.png)").err.count("h/en.md:5") == 2


@pytest.mark.parametrize(
    ("turkish", "english", "said"),
    [
        ("$x^2$", "$x^3$", "h/tr.md:5: the formula `x^2` is used here"),
        (r"$\val{1 + 1}$", r"$\val{1 + 2}$", "the number 2 is used here"),
        (cell("x = 1"), cell("x = 2"), "h/tr.md:5: this cell is not the next one at h/en.md:5"),
        ("Metin.", cell("x = 1"), "h/en.md:5: this cell"),
        ("::: {#def-a}\nA.\n:::", "::: {#thm-a}\nA.\n:::", 'the definition "def-a" is used here'),
        ("> [!TIP]\n> A\n\n> [!TIP]\n> B", "> [!TIP]\n> A", "h/tr.md:8: a box of the kind tip"),
        ("[@a]", "[@b]", "the citation @a is used here"),
    ],
)
def test_the_languages_must_agree(notes, turkish, english, said):
    write("h/a.bib", "@book{a, title = {A}} @book{b, title = {B}}")
    done = notes(english, turkish, "bibliography: a.bib")
    assert done.status == 1, done.err
    assert said in done.err


def test_words_comments_and_decimal_signs_may_differ(notes):
    turkish = cell("x = 1  # bir") + r"$$\text{oran} = 0{,}5 \cdot \mathrm{Kesinlik}.$$"
    assert (
        notes(cell("x=1  # one") + r"$$ \text{rate}=0.5\cdot\mathrm{Precision} $$", turkish).err
        == ""
    )


@pytest.mark.parametrize(
    ("prose", "loaded"),
    [
        ("Text.", set()),
        ("$x$", {"mathra"}),
        (cell("1 + 1"), set()),
        ("[@a]", {"pybtex"}),
    ],
)
def test_a_handout_loads_no_library_that_it_does_not_use(tmp_path, prose, loaded):
    write(tmp_path / "a.bib", "@book{a, title = {A}}")
    write(tmp_path / "a.md", f"---\ntitle: T\nbibliography: a.bib\n---\n{prose}")
    command = [
        sys.executable,
        "-X",
        "importtime",
        *COMMAND[1:],
        "build",
        "a.md",
        "--format",
        "html",
    ]
    lines = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    modules = {line.split()[-1].partition(".")[0] for line in lines.splitlines()}
    heavy = {
        "mathra",
        "pybtex",
        "matplotlib",
        "numpy",
        "pandas",
        "PIL",
        "weasyprint",
        "watchfiles",
    }
    assert modules & heavy == loaded
