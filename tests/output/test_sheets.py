"""The key fits the sheets: each comes from a clean state, and is the same in every build."""

import csv
import errno
import os
import re
import signal
from pathlib import Path

import pytest

from tests.support import cell, edition_text, page_in, pdf_pages, results_in, run_process, write

DRAW = cell("n = variant.random.randrange(10**6)", include="false")
EXERCISE = "::: {#exr-a}\nDouble {{ n }}.\n\n::: {.solution}\n{% answer 2 * n %}\n:::\n:::\n"


def tree(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def text_in(folder, language="en"):
    return edition_text(page_in(folder), language)


def write_page(path, prose):
    write(path, f"---\ntitle: T\n---\n{prose}\n")


LIBRARY_DRAWS = (
    cell("import random\na = random.randrange(10**9)", include="false")
    + cell("import numpy as np\nb = int(np.random.randint(10**9))", include="false")
    + "{{ a }} {{ b }} {{ range(10**9) | random }} {{ variant.random.randrange(10**9) }}"
)


def test_the_usual_generators_are_seeded_from_the_variant_alike_in_both_languages(olcut):
    for language in ("tr", "en"):
        write_page(f"h/{language}.md", LIBRARY_DRAWS)

    def numbers(*options, language="en"):
        done = run_process("build", "h", "--format", "html", "--variants", 2, *options)
        assert done.status == 0, done.err
        texts = (re.sub("[.,]", "", text_in(f"out/{n}", language)) for n in (1, 2))
        return [number for text in texts for number in text.split()[-4:]]

    first = numbers()
    assert len(set(first)) == 8
    assert numbers("--key", "key", language="tr") == first
    assert numbers("--lang", "en") == first
    assert not set(numbers("--seed", 1)) & set(first)


def test_a_handout_without_variants_repeats_its_draws_too(notes):
    texts = []
    for options in ([], [], ["--seed", 1]):
        assert notes(LIBRARY_DRAWS, options=options).status == 0
        texts.append(text_in("out"))
    assert texts[0] == texts[1]
    assert texts[0] != texts[2]


@pytest.mark.parametrize(
    "prose",
    [
        cell("import numpy as np\nn = np.random.default_rng().random()", echo="false") + "{{ n }}",
        cell("print(list(set('abcdefghijklmnop')))"),
        cell("import os\nn = int.from_bytes(os.urandom(6))", echo="false") + r"$x = \val{n}$",
        cell(
            "import numpy as np, matplotlib.pyplot as plt\n"
            "plt.plot(np.random.default_rng().random(9));"
        ),
    ],
    ids=["no seed", "a set's order", "in a formula", "in a figure"],
)
def test_a_sheet_that_cannot_be_repeated_stops_the_build(olcut, prose):
    write_page("h/en.md", f"## Fixed\n\nText.\n\n## Drawn\n\n{prose}")
    done = run_process("build", "h", "--variants", 2, "--format", "html")
    assert done.status == 1
    assert done.err.startswith("In variant 1:\nh/en.md:8: ")
    assert "must be the same in every build" in done.err
    assert not Path("out").exists()


def test_what_a_second_build_cannot_notice_is_the_same_in_every_build(olcut):
    code = (
        "import numpy as np\ndrawn = 'same'\nif variant.id == '2':\n"
        "    drawn = f'{list(set(\"abcdefghijklmnop\"))} {np.random.default_rng().random()}'"
    )
    write_page("h/en.md", cell(code, include="false") + "{{ drawn }}")
    drawn = []
    for hash_seed in ("random", "7"):
        options = "--variants", 2, "--format", "json"
        assert run_process("build", "h", *options, PYTHONHASHSEED=hash_seed).status == 0
        drawn.append(results_in("out/2")["values"]["drawn"])
    assert drawn[0] == drawn[1]
    assert drawn[0] != "same"


def test_an_address_or_a_time_of_day_in_an_output_does_not_stop_the_build(notes):
    code = "import time\nprint(time.strftime('%H:%M:%S'))\nprint(object())"
    assert notes(DRAW + cell(code) + "{{ n }}", options=["--variants", 1]) == (0, "", "")


STATE = cell(
    "import builtins, decimal, os, numpy as np, pandas as pd\n"
    "print(np.array([1 / 3]), pd.options.display.precision, decimal.getcontext().prec,\n"
    "      hasattr(builtins, 'left'), os.environ.get('LEFT'))\n"
    "np.set_printoptions(precision=2)\npd.options.display.precision = 2\n"
    "decimal.getcontext().prec = 2\nbuiltins.left = os.environ['LEFT'] = 'behind'",
    echo="false",
)


@pytest.mark.parametrize("cores", ["one", "all"])
def test_nothing_passes_from_one_sheet_to_another(olcut, cores):
    write("c/course.yml", "title: C\nhandouts: [a.md, b.md]")
    write_page("c/a.md", STATE)
    write_page("c/b.md", STATE)
    run = olcut if cores == "one" else run_process
    assert run("build", "c", "--variants", 3, "--format", "html").status == 0
    for sheet in (f"out/{variant}/{name}" for variant in "123" for name in "ab"):
        assert "[0.33333333] 6 28 False None" in text_in(sheet)


def test_each_student_gets_the_file_that_their_own_cell_wrote(olcut):
    code = (
        "import pathlib, time\nfile = pathlib.Path('data.txt')\n"
        "file.write_text(variant.id)\ntime.sleep(0.2)\nread = file.read_text()"
    )
    write_page("h/en.md", cell(code, include="false") + "{{ read }}")
    assert run_process("build", "h", "--variants", 4, "--format", "json").status == 0
    assert [results_in(f"out/{n}")["values"]["read"] for n in "1234"] == list("1234")


DRAWING_FUNCTIONS = """
from matplotlib.figure import Figure
from olcut import Handout, Table
def handout(variant):
    def table(language):
        return Table(["n"], [[variant.random.randrange(100, 1000)]])
    def figure(language):
        drawn = Figure()
        drawn.subplots().plot([variant.random.random() for _ in range(5)])
        return drawn
    return Handout(tables={"t": table}, figures={"f": figure})
"""


def test_a_function_that_draws_gives_sheet_and_key_and_both_languages_the_same(notes):
    write("h/handout.py", DRAWING_FUNCTIONS)
    prose = '{% table "t" %}T.{% endtable %}\n\n{% figure "f" %}F.{% endfigure %}\n\n'
    prose += "::: {.solution}\nSo.\n:::"

    def drawn(folder):
        page = page_in(folder)
        return [cell.get_text() for cell in page.select("tbody th")], str(page.select(".drawing"))

    assert notes(prose, prose, options=["--variants", 1, "--key", "key"]).err == ""
    with_key = drawn("out/1")
    assert len(set(with_key[0])) == 1
    assert drawn("key/1") == with_key
    notes(options=["--variants", 1])
    assert drawn("out/1") == with_key


def test_a_sheet_and_its_key_print_one_code(notes):
    options = ["--variants", 2, "--key", "key"]
    assert notes(DRAW + EXERCISE, DRAW + EXERCISE, formats="html,pdf", options=options).err == ""
    with Path("key/answers.csv").open(newline="") as file:
        codes = {row["variant"]: row["code"] for row in csv.DictReader(file)}
    assert len(set(codes.values())) == 2
    for variant, code in codes.items():
        assert code in text_in("key")
        for folder in (f"out/{variant}", f"key/{variant}"):
            assert results_in(folder)["code"] == code
            assert f"code {code}" in text_in(folder)
            assert f"kod {code}" in text_in(folder, "tr")
            assert all(code in page for page in pdf_pages(folder))


@pytest.mark.parametrize(
    ("old", "new", "options", "stays"),
    [
        ("", "", ["--key", "key", "--lang", "en"], True),
        ("Double", "Twice", [], True),
        ("2 * n", "n + n + 1", [], True),
        ("", "", ["--seed", 1], False),
        ("10**6", "10**5", [], False),
        ("print(1 / 8)", "print(1 / 4)", [], False),
        ("Due on day 12", "Due on day 13", [], True),
        ("times 3", "times 4", [], False),
        ("['elma', 'armut']", "['armut', 'elma']", [], False),
        ("'Vienna'", "'Oslo'", [], False),
        ("plot([1, 3])", "plot([3, 7])", [], False),
    ],
)
def test_the_code_follows_the_numbers_of_the_sheet_alone(notes, old, new, options, stays):
    def code(prose, *more):
        assert notes(prose, prose, formats="json", options=["--variants", 1, *more]).status == 0
        return results_in("out/1")["code"]

    prose = DRAW + cell("print(1 / 8)") + "{{ 1234.5 }} {{ [1.5, 2000] | listed }}\n\n" + EXERCISE
    prose += cell(
        "fruit, city = ['elma', 'armut'], {'tr': 'Viyana', 'en': 'Vienna'}\n"
        "import matplotlib.pyplot as plt\nplt.plot([1, 3]);",
        echo="false",
    )
    prose += "Due on day 12.\n\n::: {#exr-b}\nIn {{ city }}, times 3:\n\n"
    prose += "- {{ fruit[0] }}\n- {{ fruit[1] }}\n\n{{ fruit | listed }}\n:::\n"
    assert (code(prose) == code(prose.replace(old, new), *options)) is stays


def test_a_rebuild_says_what_became_of_the_earlier_sheets(olcut):
    def build(ids, factor):
        write("roster.csv", "\n".join(["id", *ids]))
        write_page("h/en.md", f"{{{{ variant.seed * ({factor}) }}}}")
        return olcut("build", "h", "--roster", "roster.csv", "--format", "html").out

    assert "earlier" not in build("abc", 1)
    assert "Of 3 earlier sheets, 0 changed and 0 were removed." in build("abcd", 1)
    assert "Of 4 earlier sheets, 1 changed and 2 were removed." in build(
        "ab", "2 if variant.id == 'a' else 1"
    )
    assert sorted(path.name for path in Path("out").glob("[!.]*")) == ["a", "b", "index.html"]


@pytest.mark.parametrize("source", ["c", "c/week"])
def test_a_crash_names_the_file_and_the_variant(olcut, source):
    write("c/course.yml", "title: C\nhandouts: [week]")
    write_page("c/week/en.md", cell("import os\nif variant.id == '3':\n    os.abort()"))
    done = run_process("build", source, "--variants", 4, "--format", "json")
    assert done.status == 1
    assert "c/week, variant 3: c/week/en.md:4: " in done.err


def test_a_pool_works_in_a_sheet_of_a_course(olcut):
    code = (
        "from multiprocessing import Pool\ndef double(x):\n    return 2 * x\n"
        "with Pool(2) as pool:\n    total = sum(pool.map(double, [int(variant.id), 5]))"
    )
    write("c/course.yml", "title: C\nhandouts: [a.md]")
    write_page("c/a.md", cell(code) + "{{ total }}")
    assert run_process("build", "c", "--variants", 2, "--format", "json").err == ""
    assert [results_in(f"out/{n}/a")["values"]["total"] for n in "12"] == [12, 14]


@pytest.mark.parametrize("full", ["out", "key"])
@pytest.mark.parametrize("step", ["staging", "swapping"])
def test_a_failure_in_either_folder_leaves_both_as_they_were(notes, monkeypatch, full, step):
    notes(DRAW + EXERCISE, options=["--key", "key"])
    before = tree("out"), tree("key")
    write_bytes, replace = Path.open, os.replace

    def no_room(path):
        if Path(path).parent.name == full and "-new-1" in Path(path).name:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    if step == "staging":
        monkeypatch.setattr(Path, "open", lambda p, *a, **k: no_room(p) or write_bytes(p, *a, **k))
    else:
        monkeypatch.setattr(os, "replace", lambda old, new: no_room(old) or replace(old, new))
    done = notes(options=["--key", "key", "--seed", 5])
    assert done.status == 1
    assert done.err.startswith(f"{full}: the output could not be written")
    assert (tree("out"), tree("key")) == before


def test_ctrl_c_after_the_first_folder_waits_for_the_second(notes, monkeypatch, ctrl_c_raises):
    options = ["--variants", 1, "--key", "key"]
    notes(DRAW + EXERCISE, formats="json", options=options)
    before, replace = results_in("out/1")["code"], os.replace
    monkeypatch.setattr(
        os, "replace", lambda *paths: (replace(*paths), signal.raise_signal(signal.SIGINT))
    )
    with pytest.raises(KeyboardInterrupt):
        notes(formats="json", options=[*options, "--seed", 5])
    assert results_in("out/1")["code"] == results_in("key/1")["code"]
    assert results_in("out/1")["code"] != before


def test_a_warning_fails_the_build_when_asked_and_nothing_is_written(olcut):
    write("notes.md", "No title.")
    done = olcut("build", "notes.md", "--format", "html", "--fail-on-warning")
    assert done.status == 1
    assert done.err.startswith("warning: ")
    assert not Path("out").exists()
    write_page("notes.md", "Text.")
    assert olcut("build", "notes.md", "--format", "html", "--fail-on-warning").status == 0


def test_weeks_without_python_that_share_a_process_pass_nothing_on(olcut):
    names = [f"week{n}" for n in range(1, 7)]
    write("c/course.yml", f"title: C\nhandouts: [{', '.join(names)}]")
    for name in names:
        write_page(f"c/{name}/en.md", "{{ range(10**9) | random }} $x$")
    write_page("c/week1/en.md", "$\\newcommand{\\own}{y}$ {% set n = 1 %}{{ [1, 2] | random }}")
    assert run_process("build", "c", "--format", "html").status == 0
    assert len({tree(f"out/{name}")["results.json"] for name in names[1:]}) == 1

    write_page("c/week2/en.md", "$\\own$")
    write_page("c/week3/en.md", "{{ n }}")
    failed = run_process("build", "c", "--format", "html")
    assert "week2/en.md:4: unsupported command" in failed.err
    assert 'week3/en.md:4: there is no value named "n"' in failed.err.replace("'", '"')
