"""YAML that would take all the memory or time is refused, in whichever file it stands."""

import pytest

from report.support.errors import InputError
from report.support.yaml_data import read_yaml
from tests.handout.support import build

LEVELS = ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(12))]
BOMBS = {
    "aliases repeat more than the limit": "\n".join([*LEVELS, "*a12 : 1"]),
    "nests deeper than the limit": "a: " + "[" * 500,
    "names nothing above it": "a: &a [*a]",
}


@pytest.mark.parametrize("said", BOMBS)
@pytest.mark.parametrize(
    "where", ["front", "cell", "course.yml", "_quarto.yml", "_metadata.yml", "more.yml", "k.yaml"]
)
def test_every_reader_refuses(olcut, where, said):
    bomb = BOMBS[said]
    files = {"more.yml": "", "k.yaml": "- {id: k, title: K}", where: bomb}
    front = bomb if where == "front" else "metadata-file: more.yml\nbibliography: k.yaml"
    options = "".join(f"#| {line}\n" for line in bomb.split("\n")) if where == "cell" else ""
    done = build(olcut, files, front=front, prose=f"[@k]\n\n```{{python}}\n{options}1\n```")
    assert done.status == 2
    assert said in done.err


def test_aliases_cannot_nest_past_the_limit():
    chain = ["a0: &a0 []", *(f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(200))]
    with pytest.raises(InputError, match=r"f:100: the YAML nests deeper"):
        read_yaml("\n".join(chain), "f")


def test_sound_aliases_are_followed():
    text = "ada: &ada {name: Ada, no: 1.10}\npeople: [*ada, {<<: *ada, name: Ece}]"
    people = [{"name": "Ada", "no": "1.10"}, {"name": "Ece", "no": "1.10"}]
    assert read_yaml(text, "f")["people"] == people


def test_a_control_character_is_refused_at_its_line():
    with pytest.raises(InputError, match=r"f:2: .* control character"):
        read_yaml("a: ş\nb: \x07", "f")


def test_a_no_break_space_inside_a_text_is_kept():
    assert read_yaml("title:\xa0Ödev\xa0#3 :\xa0a", "f") == {"title": "Ödev\xa0#3 :\xa0a"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("".join(f"k{n}: no\n" for n in range(1001)), "1001: more keys than the limit of 1,000"),
        (f"format: {[f'f{n}' for n in range(51)]}", "1: more formats than the limit of 50"),
        (f"metadata-files: {['a.yml'] * 101}", "1: more files than the limit of 100"),
        ("#" * 1_000_001, " the file is larger than the limit of 1 MB"),
    ],
    ids=["keys", "formats", "files", "bytes"],
)
def test_a_project_file_past_a_limit_is_refused(olcut, content, said):
    assert build(olcut, {"_quarto.yml": content}).err.startswith(f"p/_quarto.yml:{said}")


def test_a_windows_path_in_double_quotes_is_refused_with_its_place():
    with pytest.raises(InputError, match=r"f:2: .* Put this text in 'single quotes'"):
        read_yaml('title: T\nchapters: ["notes\\01.qmd"]', "f")
