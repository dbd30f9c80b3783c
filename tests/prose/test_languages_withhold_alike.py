"""What one language withholds, the other may not publish."""

import pytest

from tests.prose.withholding import KEY, assert_stops, exercise, solution
from tests.support import cell, write

EN = ("Add up all the marks of the class.", "Then divide the sum by the number of students.")
TR = ("Sınıfın bütün notlarını toplayın.", "Sonra toplamı öğrenci sayısına bölün.")
EN_AFTER = ("The next section is about spread.", "It needs the mean that you have found.")
TR_AFTER = ("Sonraki bölüm yayılımı anlatır.", "Bulduğunuz ortalama orada gerekir.")


def paragraphs(*texts):
    return "".join(f"{text}\n\n" for text in texts)


def sheet(inside, after=(), before=(), given=".solution"):
    body = paragraphs("Ask.", *before) + solution(paragraphs(*inside), given)
    return exercise(body) + paragraphs(*after)


@pytest.mark.parametrize(
    ("english", "turkish"),
    [
        (sheet(EN), sheet(TR[:1], TR[1:])),
        (sheet(EN, EN_AFTER), sheet(TR[:1], [TR[1], *TR_AFTER])),
        (sheet(EN), sheet(TR[1:], before=TR[:1])),
        (sheet([*EN, "So."]), sheet(TR, ["Öyle."])),
        (sheet([" ".join(EN)]), sheet(TR[:1], TR[1:])),
        (sheet([*EN, "It is 64.9."], [*EN_AFTER]), sheet(TR, ["64,9 olur.", " ".join(TR_AFTER)])),
        (sheet([EN[0], solution(EN[1], ".proof")]), sheet(TR[:1], [solution(TR[1], ".proof")])),
        (sheet(EN, given=".hidden"), sheet(TR[:1], TR[1:], given=".hidden")),
    ],
)
def test_a_paragraph_that_one_language_leaves_outside_stops(notes, english, turkish):
    done = notes(english, turkish)
    assert_stops(done, "the languages withhold different things")
    assert done.err.startswith("h/tr.md:")
    assert "h/en.md:" in done.err


def test_an_item_that_one_language_leaves_outside_stops(notes):
    done = notes(sheet(["- a\n- b\n- c"]), sheet(["- a\n- b"], ["- c"]))
    assert_stops(done, "h/tr.md:9: this list has 2 items, but the one at h/en.md:9 has 3.")


@pytest.mark.parametrize(
    ("english", "turkish"),
    [
        (sheet(EN), sheet([" ".join(TR)])),
        (sheet(EN, EN_AFTER), sheet(TR, [" ".join(TR_AFTER)])),
        (sheet(EN, [" ".join(EN_AFTER)]), sheet([" ".join(TR)], TR_AFTER)),
        (sheet(EN), sheet(TR, ["Çevirenin notu: bu terim için başka karşılıklar da vardır."])),
        (sheet(EN), sheet(TR) + solution("Çeviriyi gözden geçir.", ".hidden")),
        (sheet([*EN, "A[^a]"]) + "[^a]: Note.", sheet([*TR, "A[^a]", "[^a]: Not."])),
    ],
)
def test_a_translation_may_part_its_paragraphs_otherwise(notes, english, turkish):
    assert notes(english, turkish).err == ""


def test_what_one_language_hides_and_the_other_publishes_stops(notes):
    done = notes(paragraphs(EN[0]) + solution(EN[1], ".hidden"), paragraphs(*TR))
    assert_stops(done, "h/en.md:7: the languages withhold different things")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_so_does_what_an_html_element_hides(notes, gap):
    done = notes(paragraphs(EN[0], f"<div hidden>{gap}{EN[1]}{gap}</div>"), paragraphs(*TR))
    assert_stops(done, "the languages withhold different things")


def test_answers_that_change_places_between_the_languages_stop(notes):
    parts = "(a) {% answer 1 %}\n(b) {% answer 2 %}", "(a) {% answer 2 %}\n(b) {% answer 1 %}"
    assert_stops(notes(sheet(parts[:1]), sheet(parts[1:])), "it lacks")


def test_a_value_that_one_language_withholds_stops(notes):
    setup = cell("m = 7", include="false")
    done = notes(setup + sheet(["So {{ m }}."], ["A."]), setup + sheet(["Öyle."], ["{{ m }}."]))
    assert_stops(done, "the number 7 is shown here, but withheld in the other language")


def test_solutions_that_one_language_shows_stop(olcut):
    write("h/en.md", f"---\ntitle: T\nsolutions: shown\n---\n{sheet(EN)}")
    write("h/tr.md", f"---\ntitle: T\n---\n{sheet(TR)}")
    assert_stops(olcut("build", "h", "--format", "html"), "h/en.md:1: this language has `solutions")


def test_another_tick_in_each_language_stops(notes):
    assert_stops(notes(exercise("- [x] A\n- [ ] B"), exercise("- [ ] A\n- [x] B")), "is ticked")


def test_an_answer_that_one_language_lacks_stops(notes):
    assert_stops(notes(sheet(["{% answer 7 %}"]), sheet(["{{ 7 }}"]), options=KEY), "it lacks")
