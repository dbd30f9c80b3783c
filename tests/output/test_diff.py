"""`olcut diff` and `--against`."""

import json

import pytest

from tests.support import edition_text, files_in, page_in, pdf_text, results_in, write

NO_CHANGE = "No change in prose, scores, rankings, claims, values or settings.\n"


@pytest.fixture
def diff(olcut, lesson):
    """The lesson's results against a copy that `change` has edited."""

    def run(change, *options):
        results = results_in(lesson)
        change(results)
        return olcut("diff", lesson / "results.json", write("new", json.dumps(results)), *options)

    return run


def set_score(value):
    return lambda results: results["systems"]["C"]["entity"].update(score=value)


def test_no_change_is_one_line(diff):
    assert diff(lambda _: None, "--fail-on-drop", 0) == (0, NO_CHANGE, "")


def test_keys_that_a_later_release_adds_are_passed_over(diff):
    def extend(results):
        results["more"] = results["systems"]["A"]["more"] = [1]

    assert diff(extend) == (0, NO_CHANGE, "")


def test_another_seed(olcut, lesson):
    olcut("--seed", 20270218, "--draws", 0, "--format", "json")
    done = olcut("diff", lesson / "results.json", "out/results.json")
    new = results_in()["systems"]["A"]["token"]["score"]
    assert done.status == 0
    for line in (
        "**Warning:** the gold data is not the same",
        f"| A | Token | 0.8136 | {new:.4f} | {new - 2689 / 3305:+.4f} |",
        r"| Token | B \> A \> C \> D | A \> B \> C \> D |",
        "| four-winners | true | false |",
        "| seed | 20260218 | 20270218 |",
    ):
        assert line in done.out


def test_systems_added_and_removed(diff):
    out = diff(lambda results: results["systems"].update({"*E*": results["systems"].pop("D")})).out
    assert out == "**Systems added:** \\*E\\*\n\n**Systems removed:** D\n"


def test_a_small_change_is_never_shown_as_zero(diff):
    assert "| C | Entity | 0.400000 | 0.400002 | +0.000002 |" in diff(set_score(0.400002)).out


@pytest.mark.parametrize(
    ("score", "allowed", "status"),
    [(0.39, 0.01, 0), (0.389, 0.01, 1), (0.9, 0, 0), (0.3999, 0, 1), (None, 1, 1)],
)
def test_the_gate_fails_on_a_drop_of_more_than_is_allowed(diff, score, allowed, status):
    done = diff(set_score(score), "--fail-on-drop", allowed)
    assert done.status == status
    assert ("C entity: 0.4 ->" in done.err) == bool(status)
    assert "Scores that moved" in done.out


def test_a_gate_with_nothing_to_compare_does_not_pass(diff):
    done = diff(lambda results: results["systems"].clear(), "--fail-on-drop", 0)
    assert done.status == 1
    assert "Guarded, but gone:\n    A token\n" in done.err


def test_a_handouts_values_and_claims(handout, olcut):
    prose = '{% claim "good" scores.model > 0.5 %}Good.{% else %}Poor.{% endclaim %}'
    for out, model, errors in (("old", 0.75, 9), ("out", 0.25, 2)):
        parts = f"values={{'scores': {{'model': {model}}}, 'errors': {errors}}}"
        handout(prose, parts=parts, options=["--out", out])
    done = olcut("diff", "old/results.json", "out/results.json", "--fail-on-drop", 0.1)
    assert "| scores.model | 0.75 | 0.25 | −0.50 |\n| errors | 9 | 2 | −7 |" in done.out
    assert "| good | true | false |" in done.out
    assert done.status == 1
    assert done.err == "Fell by more than 0.1:\n    scores.model: 0.75 -> 0.25\n"


@pytest.mark.parametrize(("old", "new"), [(10**400, 0.5), (1.7e308, -1.7e308)], ids=range(2))
def test_numbers_whose_difference_is_too_large_for_a_float(olcut, old, new):
    for name, score in (("old", old), ("new", new)):
        write(name, json.dumps({"format": 1, "values": {"scores": score}}))
    done = olcut("diff", "old", "new", "--fail-on-drop", 0)
    assert f"| {new} | – |" in done.out
    assert done.status == 1


def test_against_puts_the_changes_into_every_document(handout):
    handout("Text.", "Metin.", parts="values={'<b>|': 0.75}")
    options = ["--against", "out/results.json"]
    done = handout("Text.", "Metin.", "values={'<b>|': 0.5}", formats="html,pdf", options=options)
    assert done.status == 0
    assert "<b>| 0,75 0,50 −0,25" in edition_text(page_in(), "tr")
    assert "What changed" in pdf_text()
    assert "<b>| 0.75 0.50 −0.25" in pdf_text()
    assert "| 0,75 | 0,50 | −0,25 |" in files_in("out")["summary.md"].decode()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{"format": 1,\n "sys', "bad:2: the file is damaged or is not JSON"),
        ("", "damaged or is not JSON"),
        (b"%PDF-1.7\n\xff\xfe", "damaged or is not JSON"),
        ("[" * 100_000, "damaged or is not JSON"),
        ("[1]", "not a results.json of olcut's"),
        ('{"format": 1, "name": "another tool"}', "not a results.json of olcut's"),
        ('{"format": 2}', "format 2, which is newer"),
        ('{"format": 1, "systems": {"A": {"token": {"score": "high"}}}}', 'damaged at "systems"'),
        ('{"format": 1, "values": {"a": NaN}}', 'damaged at "values"'),
        ('{"format": 1, "values": {}, "rankings": {"token": ["A"]}}', 'damaged at "rankings"'),
        ('{"format": 1, "values": {"a": ' + "[" * 200 + "]" * 200 + "}}", "more than 100 deep"),
        ('{"format": 1, "values": {"a": [' + "[]," * 10**6, "limit of 2,000,000 values"),
    ],
    ids=range(12),
)
def test_results_that_cannot_be_read(olcut, content, said):
    write("bad", content)
    for done in (olcut("diff", "bad", "bad"), olcut("--against", "bad")):
        assert done.status == 2
        assert said in done.err


@pytest.mark.parametrize(
    ("options", "status"),
    [("--metric token", 0), ("--metric entity", 1), ("--guard A", 0), ("--guard A --guard C", 1)],
)
def test_the_gate_guards_only_what_is_named(diff, options, status):
    assert diff(set_score(0.1), "--fail-on-drop", 0, *options.split()).status == status


def test_a_guard_alone_allows_no_drop_and_needs_the_same_gold(diff):
    assert diff(set_score(0.399), "--guard", "C").status == 1
    assert diff(lambda results: results["systems"].pop("C"), "--guard", "C").status == 1
    done = diff(lambda results: results["data"].update(fingerprint="other"), "--guard", "C")
    assert done.status == 2
    assert "the gold data is not the same" in done.err


def test_a_ranking_changes_only_when_systems_change_places(diff):
    def ranked(*names):
        return diff(lambda r: r["rankings"].update(entity=[[name] for name in names])).out

    assert ranked("E", "A", "C", "D") == NO_CHANGE
    assert "Rankings that changed" in ranked("E", "C", "A")


def test_the_diff_follows_the_language_and_names_settings_plainly(olcut):
    write("g", "a B-X\nb _\n")
    olcut("score", "g", "g", "--outside", "_", "--format", "json", "--out", "old")
    olcut("score", "g", "g", "--outside", "_", "--format", "json", "--strict", "--train", "g")
    files = "diff", "old/results.json", "out/results.json"
    assert "| baselines learned from | gold | training data |" in olcut(*files).out
    assert "| katı eşleşme | hayır | evet |" in olcut(*files, "--lang", "tr").out
