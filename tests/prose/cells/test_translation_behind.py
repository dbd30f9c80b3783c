"""Cells' strings on a page whose translation is recorded, and may be behind in part."""

from pathlib import Path

import pytest

from tests.prose.cells.support import figure_words, in_both, said
from tests.support import cell, results_in, write

SETUP = cell(
    """import pandas as pd, matplotlib.pyplot as plt
df = pd.DataFrame({"«Puan¦Score»": [1.5, 2]})
word = "«elma¦apple»"
def tell(n): print(f"«{n} kişi¦{n} people»")""",
    include="false",
)
SHOWN = cell('tell(2); print(word)\ndf.plot(title="«Sınav¦Exam»");')
PROSE = f"""## «Hazırlık¦Setup» {{#a}}

«Birinci.¦First.»

{SETUP}
## «Sonuç¦Result» {{#b}}

«İkinci¦Second» {{{{ word }}}}.

{SHOWN}"""


@pytest.fixture
def recorded(olcut):
    def record(prose=PROSE, source="tr"):
        for code, text in zip(
            ("en", "tr"), in_both("---\ntitle: «Ders¦Class»\n---\n" + prose), strict=True
        ):
            write(f"h/{code}.md", text)
        assert olcut("translate", "h", "--from", source, "--done").status == 0

    return record


def change_turkish(old, new):
    text = Path("h/tr.md").read_text()
    assert old in text
    write("h/tr.md", text.replace(old, new))


@pytest.mark.parametrize("source", ["tr", "en"])
@pytest.mark.parametrize("options", [[], ["--lang", "en"]])
def test_the_sources_code_runs_whichever_language_is_built(notes, recorded, source, options):
    recorded(source=source)
    assert notes(options=options).err == ""
    assert said("en")[0][0] == "2 people\napple"
    assert {"Exam", "Score"} <= set(figure_words("en"))
    assert results_in()["values"]["word"] == {"tr": "elma", "en": "apple"}[source]


def test_a_setup_that_is_behind_goes_on_translating_later_cells(notes, recorded):
    recorded()
    change_turkish("[1.5, 2]", "[1.5, 3]")
    assert notes().status == 0
    assert said("en")[0] == ["2 people\napple"]
    assert "Second apple." in said("en")[1]
    assert {"Exam", "Score"} <= set(figure_words("en"))


def test_a_section_that_is_behind_shows_the_sources_words(notes, recorded):
    recorded()
    change_turkish("İkinci", "Yeni")
    assert notes().status == 0
    assert said("en")[0] == ["2 kişi\nelma"]
    assert "Yeni elma." in said("en")[1]
    assert "apple" not in said("en")[1]


def test_a_section_that_is_behind_may_compute_with_a_translated_string(notes, recorded):
    recorded()
    change_turkish("print(word)", "print(word, len(word))")
    assert notes().status == 0
    assert said("en")[0] == ["2 kişi\nelma 4"]


def test_a_section_that_is_behind_may_no_longer_show_a_translated_string(notes, recorded):
    recorded()
    change_turkish('df.plot(title="Sınav");', "print(df.size)")
    assert notes().status == 0
    assert said("en")[0] == ["2 kişi\nelma\n2"]


def test_a_sheet_has_one_code_in_each_language(notes, recorded):
    recorded(PROSE + "\n- {{ word }}\n- {{ [word, word] | listed }}\n")
    codes = set()
    for language in ("tr", "en"):
        assert notes(formats="json", options=["--variants", 1, "--lang", language]).status == 0
        codes.add(results_in("out/1")["code"])
    assert len(codes) == 1
