"""An exercise's choices: their letters, their order on each sheet, and what gives them away."""

import json
import re
from pathlib import Path

import pytest

from report.handout.variants import variant_of
from report.output.answers import sheet_code
from tests.prose.withholding import KEY, assert_stops, has_zebra, question, solution, text_in
from tests.support import cell, write

EN = "Which?\n\n- [x] Median\n- [ ] Mean\n- [ ] Mode\n- [ ] Range"
TR = "Hangisi?\n\n- [x] Ortanca\n- [ ] Ortalama\n- [ ] Tepe\n- [ ] Açıklık"
IDS = [str(number) for number in range(1, 13)]


def choices_in(edition):
    return dict(re.findall(r'class="letter">\((\w)\)</span> ([^<\n]+)', edition.sections[0].html))


def answers_of(edition):
    return {a.number: a.value for own in edition.exercises for a in own.answers}


def test_each_variant_has_its_own_order_alike_in_both_languages_and_in_its_key(editions):
    english = dict(zip(re.findall(r"\] (.+)", TR), re.findall(r"\] (.+)", EN), strict=True))
    letters = set()
    for variant in IDS:
        (tr, en), keys = editions(question(EN), question(TR), variant=variant)
        assert {letter: english[text] for letter, text in choices_in(tr).items()} == choices_in(en)
        assert choices_in(keys[1]) == choices_in(en)
        assert answers_of(keys[0]) == answers_of(keys[1])
        assert choices_in(en)[answers_of(keys[1])["1"]] == "Median"
        letters.add(answers_of(keys[1])["1"])
    assert letters == set("abcd")


@pytest.mark.parametrize(("settings", "variant"), [("shuffle=false", "1"), ("", "")])
def test_the_source_s_order_stays_if_asked_for_and_with_no_variants(editions, settings, variant):
    (students,), _ = editions(question(EN, settings), variant=variant)
    assert list(choices_in(students).values()) == ["Median", "Mean", "Mode", "Range"]


def test_shuffling_draws_nothing_from_the_variant(editions):
    (students,), _ = editions(question(EN) + "{{ variant.random.randrange(99) }}", variant="1")
    assert f"<p>{variant_of('1', 0).random.randrange(99)}</p>" in students.sections[0].html


def test_several_ticks_ask_for_all_that_apply(editions):
    (students,), (key,) = editions(question(EN.replace("[ ] Mode", "[x] Mode")))
    assert "Choose all that apply." in students.sections[0].html
    assert answers_of(key) == {"1": "a,c"}


@pytest.mark.parametrize("last", ["None of the above", "Hiçbiri", "Yukarıdakilerin hepsi."])
def test_a_choice_that_speaks_of_those_above_keeps_its_place(editions, last):
    for variant in IDS[:5]:
        (students,), _ = editions(question(f"{EN}\n- [ ] {last}"), variant=variant)
        assert choices_in(students)["e"] == last


@pytest.mark.parametrize(
    ("body", "answers"),
    [
        ("(a) One?\n    - [x] P\n    - [ ] Q\n(b) Two?\n    - [ ] P\n    - [x] Q", "1a=a 1b=b"),
        ("(a) One?\n\n- [x] P\n- [ ] Q\n\n(b) Two?\n\n- [ ] P\n- [x] Q", "1a=a 1b=b"),
        (
            f"(a) One?\n(b) Two?\n\n- [ ] P\n- [x] Q\n\n{solution('(a) {% answer 7 %}')}",
            "1a=7 1b=b",
        ),
        ("I.  One\nII.  Two\n\nWhich hold?\n\n- [ ] Only I\n- [x] I and II", "1=b"),
        ("(i) One\n(ii) Two\n\nWhich hold?\n\n- [ ] (i) only\n- [x] (i) and (ii)", "1=b"),
        (f"1. One?\n2. Two?\n\n- [ ] P\n- [x] Q\n\n{solution('1. {% answer 7 %}')}", "1.1=7 1.2=b"),
        ("**(a)** One?\n\n- [x] P\n- [ ] Q\n\n**(b)** Two?\n\n- [ ] P\n- [x] Q", "1a=a 1b=b"),
        ("1. [ ] P\n2. [x] Q", "1=b"),
        ("- [x] P\n- [ ] Q\n\nAnd now?\n\n- [ ] P\n- [x] Q", "1.1=a 1.2=b"),
    ],
)
def test_choices_are_filed_under_their_part(editions, body, answers):
    (key,) = editions(question(body, "points=4")).key
    assert " ".join(f"{number}={own}" for number, own in answers_of(key).items()) == answers
    assert key.warnings == []


@pytest.mark.parametrize(
    "choices",
    [
        ("{{ 2.01 | number(1) }}", "{{ 2.04 | number(1) }}"),
        ("{{ 1 + 1 }}", "2"),
        (r"$x = \val{1 + 1}$", r"$x=\val{4 / 2}$"),
        (r"$\val{1 + 1}$", "2"),
        ("the  mean", "the\n  mean"),
    ],
)
def test_two_choices_that_print_alike_stop(notes, choices):
    assert_stops(notes(question("- [x] {}\n- [ ] {}".format(*choices))), "prints just as", line=6)


@pytest.mark.parametrize(
    "choices", [("*a* b", "a *b*"), ("$x^2$", "$x_2$"), ("`a b`", "`ab`"), ("mean", "Mean")]
)
def test_choices_that_differ_a_little_are_kept(notes, choices):
    assert notes(question("- [x] {}\n- [ ] {}".format(*choices))).err == ""


def test_choices_that_print_alike_on_some_sheets_name_those(notes):
    prose = question("- [x] {{ 1 if variant.id in '13' else 2 }}\n- [ ] 1")
    done = notes(prose, options=["--variants", "4"])
    assert_stops(done, "prints just as")
    assert "variants 1, 3" in done.err


@pytest.mark.parametrize(
    "more",
    [
        "\n- [ ] Both (a) and (b)",
        "\n- [ ] Both A and B",
        f"\n\n{solution('The answer is (a).')}",
        "\n- [ ] A ve B",
        *(
            f"\n\n{solution(text)}"
            for text in (
                "Doğru seçenek A’dır.",
                "Doğru şık: A",
                "CEVAP A",
                "A",
                "**A.** It is robust.",
                "A is correct.",
                "İlk seçenek doğrudur.",
                "- True.\n- False.\n- False.\n- False.",
            )
        ),
        f"\n\n{solution('Option B is wrong.')}",
        f"\n\n{solution('Doğru cevap A şıkkıdır.')}",
        f"\n\n{solution('(a) is right.' + chr(10) + '(b) is not.')}",
        f"\n\n{solution('{% answer ' + repr('a') + ' %}')}",
    ],
)
def test_a_typed_letter_that_a_shuffle_would_make_false_stops(notes, more):
    options = ["--variants", "1"]
    assert_stops(notes(question(EN + more), options=options), "shuffle=false")
    assert notes(question(EN + more, "shuffle=false"), options=options).status == 0


def test_a_solution_may_name_its_parts_and_use_the_word_a(notes):
    text = "(a) The answer is a median, f(b). Unlike (b), it stays.\n(b) So."
    prose = question(f"(a) Which?\n    - [x] P\n    - [ ] Q\n(b) Why?\n\n{solution(text)}")
    assert notes(prose, options=["--variants", "1"]).err == ""


@pytest.mark.parametrize(
    "body",
    [
        "Which?\n\n- [x] a and b\n- [ ] a or b\n- [ ] not a",
        f"Which group?\n\n- [ ] A\n- [x] B\n- [ ] A and B\n\n{solution('The answer is B.')}",
        f"Let $A$ be an event. {EN}\n\n{solution('P (A) is large.')}",
        f"{EN}\n\n{solution('Answer: A median, as `print (a)` shows.')}",
        f"The first option is a loan. {EN}\n\n{solution('The first option costs more.')}",
        "I.  P\nII.  Q\n\n- [x] Only I\n- [ ] Only II\n\n" + solution("- True\n- False"),
    ],
)
def test_a_letter_that_names_something_else_is_kept(editions, body):
    assert editions(question(body), variant="1").key[0].warnings == []


@pytest.mark.parametrize("form", ["{}) ", "({}) ", "**{}.** "])
def test_letters_that_are_typed_after_the_boxes_are_dropped(editions, form):
    letters = iter("ABCD")
    typed = re.sub(r"(?<=\] )", lambda _: form.format(next(letters)), EN)
    (students,), _ = editions(question(typed), variant="2")
    (plain,), _ = editions(question(EN), variant="2")
    assert students.sections[0].html.replace("<strong></strong>", "") == plain.sections[0].html


def test_no_choice_passes_one_that_speaks_of_those_above(editions):
    body = "- [x] P\n- [ ] Q\n- [ ] All the above\n- [ ] R\n- [ ] S"
    for variant in IDS[:5]:
        shown = choices_in(editions(question(body), variant=variant).students[0])
        assert {shown["a"], shown["b"]} == {"P", "Q"}


@pytest.mark.parametrize("gap", [" ", "\n  "])
@pytest.mark.parametrize("box", ["[x]", "[{{ 'x' }}]"])
def test_a_choice_may_be_a_block_of_code(editions, box, gap):
    body = f"- [ ]{gap}```\n  if a:\n      b\n  ```\n- {box}{gap}```\n  {{{{ c }}}}\n  ```"
    (students,), (key,) = editions(question(body))
    codes = re.findall(r"<code>(.*?)</code>", students.sections[0].html, re.DOTALL)
    assert codes == ["if a:\n    b", "{{ c }}"]
    assert answers_of(key) == {"1": "b"}


@pytest.mark.parametrize(("other", "status"), [("print(2)", 0), ("print(0 + 1)", 2)])
def test_cells_as_choices_are_compared_by_what_they_show(notes, other, status):
    item = "- {} ```{{python}}\n  #| echo: false\n  {}\n  ```\n".format
    done = notes(question(item("[x]", "print(1)") + item("[ ]", other)))
    assert done.status == status
    assert ("prints just as" in done.err) == bool(status)


def test_a_plot_as_a_choice_does_not_tell_its_place_in_the_source(notes):
    def plots(*slopes):
        code = "#| echo: false\n  import matplotlib.pyplot as plt\n  plt.plot([0, {}]);".format
        items = (f"- [x] ```{{python}}\n  {code(slope)}\n  ```\n" for slope in slopes)
        return question("".join(items), "shuffle=false")

    def first_id():
        return re.findall(r'clip-path="url\(#(.*?)\)', Path("out/index.html").read_text())[0]

    assert notes(plots(1, -1)).err == ""
    assert first_id().startswith("en--plot-1-")
    assert f'id="{first_id()}"' in Path("out/index.html").read_text()
    assert_stops(notes(plots(1, 1)), "prints just as")


def test_the_names_of_a_choice_s_pictures_are_not_published(notes):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"/>'
    for size, name in enumerate(["zebra", "zebra2", "zebra3"], 10):
        write(f"h/{name}.svg", svg.format(size))
    choices = "- [x] ![](zebra.svg)\n- [ ] ![zebra2.svg](zebra2.svg)\n- [ ]\n\n  "
    done = notes(question(f"See @fig-zebra.\n\n{choices}![Round](zebra3.svg){{#fig-zebra}}"))
    assert done.err == ""
    assert not has_zebra("out")
    page = Path("out/index.html").read_text()
    assert 'href="#en--choice-1"' in page
    assert 'id="en--choice-1"' in page


def test_a_tick_in_round_brackets_stops(notes):
    assert_stops(notes(question("Which?\n\n- ( ) P\n- (x) Q")), "Write - [x]", line=9)


def test_an_answer_that_repeats_the_ticked_choice_gets_a_warning(editions):
    def warnings(answer):
        body = f"- [x] It is {{{{ 17 }}}}\n- [ ] No\n\n{solution(f'{{% answer {answer} %}}')}"
        return editions(question(body, "points=4")).key[0].warnings

    assert "repeats the ticked choice" in warnings("17")[0]
    assert warnings("17, points=1") == []
    assert warnings("18") == []


def test_a_question_s_named_solution_has_its_number(editions):
    prose = question("One?", "points=1") + question("Two?", "points=1", "b")
    (key,) = editions(prose + "Later.\n\n" + solution("So.", "#sol-b")).key
    assert "Solution\xa02" in key.sections[0].html


@pytest.mark.parametrize(
    "body",
    [
        "- [x] P\n- [ ] Q\n\n$$x$$\n\n- [ ] R\n- [ ] S",
        "- [{{ 'x' if 1 > 2 else ' ' }}] P\n- [ ] Q",
    ],
)
def test_choices_with_no_tick_stop(notes, body):
    assert_stops(notes(question(body)), "none of these choices is ticked")


def test_the_names_of_the_choices_values_are_not_published(notes):
    code = cell("#| include: false\nright, wrong, size = 41, 17, 5")
    prose = question("Of {{ size }}?\n\n- [x] {{ right }}\n- [ ] {{ wrong }}")
    assert notes(code + prose, options=KEY).err == ""
    assert json.loads(Path("out/results.json").read_text())["values"] == {"size": 5}
    assert json.loads(Path("key/results.json").read_text())["values"]["right"] == 41


def test_the_code_follows_the_choices_and_not_the_language_or_the_tick(editions):
    def code(en=EN, tr=TR, settings="", codes=None):
        prose = question(en, settings), question(tr, settings)
        return sheet_code(
            variant_of("1", 0), editions(*prose, variant="1", codes=codes).students[0]
        )

    def swapped(text):
        first, _, one, other, *rest = text.split("\n")
        return "\n".join([first, "", other, one, *rest])

    def mended(text):
        return text.replace("[x]", "[ ]").replace("[ ] R", "[x] R").replace("[ ] A", "[x] A")

    assert code(codes=["en"]) == code()
    assert code(mended(EN), mended(TR)) == code()
    assert code(swapped(EN), swapped(TR)) != code()
    assert code(settings="shuffle=false") != code()


LOOP = '{%% for word, right in %s %%}\n- [{{ "x" if right else " " }}] {{ word }}\n{%% endfor %%}'
WITH_REASON = "- [x] P\n\n  ::: {.solution}\n  So.\n  :::\n- [ ] Q <!-- too small -->"
ONE, TWO = question("Mean?", "points=1"), question("Range?", "points=1", "b")
IN_A_PART = question("a. So?\n   - [x] P\n   - [ ] Q")
UNNAMED = "::: {{.exercise points=1}}\nOf {}?\n:::\n\n".format


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        (ONE + TWO, TWO + ONE, False),
        (UNNAMED(17) + UNNAMED(23), UNNAMED(23) + UNNAMED(17), False),
        (UNNAMED("\n```\nf(2)\n```\n"), UNNAMED("\n```\nf(3)\n```\n"), False),
        (question("- [x] P\n- Q\n- R"), question("- [x] P\n- R\n- Q"), False),
        (question(LOOP % [("P", 1), ("Q", 0)]), question(LOOP % [("Q", 0), ("P", 1)]), False),
        (question(LOOP % [("P", 1), ("Q", 0)]), question(LOOP % [("P", 0), ("Q", 1)]), True),
        (question(WITH_REASON), question(WITH_REASON.replace("So", "Thus")), True),
        (question(WITH_REASON), question(WITH_REASON.replace("small", "large")), True),
        (IN_A_PART, IN_A_PART.replace("So", "Which"), True),
        (IN_A_PART, IN_A_PART.replace("P", "R"), False),
        (ONE + TWO, ONE.replace("Mean?", "Its mean?").replace("=1", "=2") + TWO, True),
    ],
)
def test_the_code_changes_if_a_response_would_mean_something_else(editions, before, after, is_kept):
    old, new = (editions(prose, variant="1").students[0] for prose in (before, after))
    variant = variant_of("1", 0)
    assert (sheet_code(variant, old) == sheet_code(variant, new)) == is_kept


def test_two_languages_that_order_questions_or_values_otherwise_stop(notes):
    assert_stops(notes(ONE + TWO, TWO + ONE), "the questions have another order")
    choices = "- [x] {{{{ {} }}}}\n- [ ] {{{{ {} }}}}".format
    assert_stops(notes(question(choices(1, 2)), question(choices(2, 1))), "has other values")


def test_a_part_s_solution_may_not_name_its_choice_by_a_letter(notes):
    part = "?\n    - [x] P\n    - [ ] Q\n"
    prose = question(f"(a) One{part}(b) Two{part}\n{solution('(a) Cevap: A')}")
    assert_stops(notes(prose, options=["--variants", "1"]), "shuffle=false")


def test_a_week_with_only_choices_is_still_each_student_s_own(olcut):
    write("c/course.yml", "title: Course\nhandouts: [quiz.md]\n")
    write("c/quiz.md", f"# Quiz\n\n{question(EN)}")
    assert olcut("build", "c", "--variants", "4", "--format", "html", "--quiet").err == ""
    orders = {text_in(f"out/{variant}/quiz").partition("Which?")[2] for variant in IDS[:4]}
    assert len(orders) > 1
