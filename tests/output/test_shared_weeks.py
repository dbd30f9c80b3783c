"""A week that does not depend on the variant is built once, and no other week is."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pypdf
import pytest

from tests.support import cell, edition_text, page_in, results_in, run_process, write

EXERCISE = "::: {#exr-a}\nDouble {{ n }}.\n\n::: {.solution}\n{% answer 2 * n %}\n:::\n:::\n"
COUNTING = "with open('runs', 'a') as log:\n    log.write('x')\n"


def hidden(code):
    return cell(code, include="false")


def write_course(weeks, languages=("en",)):
    """Write weeks whose first cell counts its runs."""
    write("c/course.yml", f"title: Course\nhandouts: [{', '.join(weeks)}]")
    for name, prose in weeks.items():
        for language in languages:
            write(f"c/{name}/{language}.md", f"---\ntitle: T\n---\n{hidden(COUNTING)}{prose}\n")


def build(*options):
    done = run_process("build", "c", *options)
    assert done.status == 0, done.err


def runs(week):
    return len(Path(f"c/{week}/runs").read_text())


def text_in(folder, language="en"):
    return edition_text(page_in(folder), language)


def pdf_words(path):
    return [page.extract_text().split() for page in pypdf.PdfReader(path).pages]


def files_of(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


FIXED = {
    "constant": hidden("n = 21"),
    "own-generator": hidden("import numpy\nn = int(numpy.random.default_rng(1).integers(99))"),
    "own-seed": hidden("import numpy\nnumpy.random.seed(1)\nn = numpy.random.randint(99)"),
    "own-python-seed": hidden("import random\nrandom.seed(1)\nn = random.randrange(99)"),
    "plot": cell("from matplotlib import pyplot\nn = 2\npyplot.plot([1, n]);"),
}


def test_fixed_weeks_run_for_the_class_and_its_second_build_and_give_what_each_would_get(olcut):
    write_course({name: code + EXERCISE for name, code in FIXED.items()}, ("tr", "en"))
    build("--format", "html", "--variants", 5, "--key", "key")
    assert {week: runs(week) for week in FIXED} == dict.fromkeys(FIXED, 2)

    write("one.csv", "id\n4\n")  # a class of one shares nothing
    build("--format", "html", "--roster", "one.csv", "--out", "alone", "--key", "alone-key")
    assert files_of("out/4") == files_of("alone/4")
    assert files_of("key/4") == files_of("alone-key/4")
    rows = list(csv.DictReader(Path("key/answers.csv").read_text().splitlines()))
    own_rows = list(csv.DictReader(Path("alone-key/answers.csv").read_text().splitlines()))
    assert [row for row in rows if row["variant"] == "4"] == own_rows
    assert len({row["code"] for row in rows if row["exercise"].startswith("constant")}) == 5


DRAWN = {
    "id": "{{ variant.id }}",
    "whole": hidden("n = repr(variant)") + "{{ n }}",
    "by-name": hidden("n = vars(globals()['vari' + 'ant'])['seed']") + "{{ n }}",
    "copied": hidden("import copy\nn = copy.copy(variant).seed") + "{{ n }}",
    "jinja": "{{ range(10**9) | random }}",
    "python": hidden("from random import randrange\nn = randrange(10**9)") + "{{ n }}",
    "module": hidden("from helpers import n") + "{{ n }}",
    "function": "{{ n }}",
    "include": "{{< include ../_draw.md >}}",
    "library": hidden("import pandas\nn = int(pandas.Series(range(10**6)).sample().iloc[0])")
    + "{{ n }}",
    "then-seeded": hidden("import random\nn = random.randrange(10**9)\nrandom.seed(1)") + "{{ n }}",
    "restored": hidden(
        "from numpy import random\nstate = random.get_state()\n"
        "n = random.randint(10**9)\nrandom.set_state(state)"
    )
    + "{{ n }}",
    "in-a-fork": hidden(
        "import multiprocessing\ndef seed():\n    return variant.seed\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n    n = pool.apply(seed)"
    )
    + "{{ n }}",
}


def test_a_week_that_learns_of_its_variant_in_any_way_is_built_for_each_student(olcut):
    write_course(DRAWN)
    write("c/helpers.py", "import numpy\nn = numpy.random.randint(10**9)")
    write("c/_draw.md", "{{ variant.random.randrange(10**9) }}")
    function = "def handout(variant):\n    return Handout(values={'n': variant.seed})"
    write("c/function/handout.py", f"from olcut import Handout\n{function}")
    build("--format", "html", "--variants", 2)
    for week in DRAWN:
        first, second = (text_in(f"out/{n}/{week}").partition(" code ")[2][6:] for n in (1, 2))
        assert first != second, week
        assert runs(week) == 3, week


def test_a_draw_that_only_the_second_language_makes_counts(olcut):
    write_course({"week": "Bir."}, ("tr",))
    draw = "{% if [0, 1] | random %}{% endif %}"
    write("c/week/en.md", f"---\ntitle: T\n---\n{hidden(COUNTING)}One.{draw}\n")
    build("--format", "json", "--variants", 3)
    assert runs("week") == 4


def test_a_draw_from_an_unseen_copy_of_a_generator_stops_the_build(olcut):
    copying = "import copy, random\ngenerator = copy.copy(random.random.__self__)\n"
    write_course({"week": hidden(copying + "n = generator.randrange(10**9)") + "{{ n }}"})
    done = run_process("build", "c", "--format", "json", "--variants", 3)
    assert done.status == 1
    assert "Draw from `variant.random`" in done.err


def test_a_shared_weeks_reference_follows_each_students_own_numbering(olcut):
    extra = "{% if variant.id == '2' %}\n$$ a $$ {#eq-extra}\n{% endif %}\n\n"
    write_course({"drawn": extra + "$$ b $$ {#eq-last}", "fixed": "See @eq-last."})
    build("--format", "html", "--variants", 3)
    assert runs("fixed") == 2
    numbers = [re.search(r"See .*?([0-9])", text_in(f"out/{n}/fixed"))[1] for n in (1, 2, 3)]
    assert numbers == ["1", "2", "1"]


def test_a_shared_pdf_has_each_students_id_and_code_on_every_page(olcut):
    write_course({"week": hidden("n = 21") + EXERCISE + "\n\\newpage\n\nSon."}, ("tr", "en"))
    write("class.csv", "id\nfirst-99\n2021.007\nayşe\n")
    build("--roster", "class.csv", "--key", "key")
    assert runs("week") == 2
    for student in ("2021.007", "ayşe"):
        code = results_in(f"out/{student}/week")["code"]
        for folder in (f"out/{student}", f"key/{student}"):
            pages = pdf_words(f"{folder}/week/report.pdf")
            assert [words.count(code) for words in pages if "kod" in words][:2] == [2, 1]
            assert all(student in words and code in words for words in pages)
            assert not any("first-99" in words or "0" in words for words in pages)
            assert code in pdf_words(f"{folder}/course-en.pdf")[-1]
            with pikepdf.open(f"{folder}/week/report.pdf") as pdf:
                attached = json.loads(pdf.attachments["results.json"].get_file().read_bytes())
            assert attached == results_in(f"{folder}/week")


@pytest.mark.skipif(not shutil.which("verapdf"), reason="veraPDF is not installed")
def test_verapdf_passes_a_stamped_pdf(olcut):
    write_course({"week": "Text."}, ("tr", "en"))
    build("--variants", 2)
    files = ["out/2/week/report.pdf", "out/2/course-tr.pdf"]
    command = ["verapdf", "-f", "ua1", "--format", "text", "-v", *files]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdicts.count("PASS ") == 2, verdicts
