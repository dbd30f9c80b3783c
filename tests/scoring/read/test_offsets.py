"""Spans as character offsets."""

import json
import random

import pytest

from report.scoring.read import texts
from tests.support import conll, edition_text, jsonl, page_in, results_in, write

TEXTS = ["Ada Kars’ta", "😀 Ece Su geldi.", "yok"]
GOLD = [[(0, 3, "PER"), (4, 8, "LOC")], [(2, 8, "PER")], []]
PREDICTED = [[(4, 8, "PER"), (0, 3, "PER")], [(2, 5, "PER")], []]


def objects(spans, start="start", end="end", label="label", **more):
    return [{start: a, end: b, label: name, **more} for a, b, name in spans]


def prodigy(tagged, key="spans", **names):
    pairs = zip(TEXTS, tagged, strict=False)
    return jsonl(*({"text": text, key: objects(spans, **names)} for text, spans in pairs))


def pipeline(tagged):
    return [objects(spans, label="entity_group", score=0.9) for spans in tagged]


def as_array(lines):
    return json.dumps([json.loads(line) for line in lines.splitlines()], indent=1)


WRITTEN = {
    "Prodigy": prodigy,
    "no key where no span": lambda t: prodigy(t).replace(', "spans": []', ""),
    "spaCy": lambda t: prodigy(t, "ents").replace("]}", '], "spans": {}}'),
    "entities": lambda t: prodigy(t, "entities"),
    "doccano": lambda t: jsonl(*({"text": x, "label": s} for x, s in zip(TEXTS, t, strict=True))),
    "start_offset": lambda t: prodigy(t, "entities", start="start_offset", end="end_offset"),
    "pairs": lambda t: json.dumps([[x, {"entities": s}] for x, s in zip(TEXTS, t, strict=True)]),
    "through pandas": lambda t: prodigy([[(1.0 * a, 1.0 * b, n) for a, b, n in s] for s in t]),
    "one array": lambda t: as_array(prodigy(t)),
}


def entity(results):
    found = results["systems"]["pred"]["entity"]
    return found["hits"], found["gold"], found["predicted"]


def kinds(results):
    return [notice["kind"] for source in results["inputs"] for notice in source["notices"]]


@pytest.mark.parametrize("written", WRITTEN.values(), ids=WRITTEN)
def test_each_tools_form(score, written):
    results = score(written(GOLD), written(PREDICTED))
    assert entity(results) == (1, 3, 3)
    assert kinds(results) == []
    assert results["data"]["tokens"] == 10
    assert results["systems"]["pred"]["token"]["score"] == 0.8
    assert " scheme:offsets " in results["signature"]


@pytest.mark.parametrize(
    "dump", [lambda d: jsonl(*d), json.dumps, lambda d: json.dumps(d, indent=2)]
)
@pytest.mark.parametrize(
    ("predicted", "counts"),
    [(PREDICTED, (1, 3, 3)), ([[], *GOLD[1:]], (1, 3, 1)), ([[], [], []], (0, 3, 0))],
)
def test_the_pipelines_output(score, dump, predicted, counts):
    assert entity(score(prodigy(GOLD), dump(pipeline(predicted)))) == counts


@pytest.mark.parametrize("spans", [[(4, 6)], [(4, 11)], [(5, 8)], [(4, 6), (6, 8)]])
def test_nothing_is_snapped_to_tokens(score, spans):
    results = score(prodigy([[(4, 8, "LOC")]]), prodigy([[(*span, "LOC") for span in spans]]))
    found = results["systems"]["pred"]["entity"]
    assert entity(results) == (0, 1, len(spans))
    assert found["score"] == 0
    assert found["errors"]["exact"] == 0
    assert found["errors"]["missed"] == 0


def test_gold_alone_makes_the_tokens(score):
    gold = prodigy([[(4, 7, "LOC")]])  # Ada Kar s ’ ta
    results = score(gold, prodigy([[(1, 2, "LOC"), (4, 7, "LOC")]]))
    assert results["data"]["tokens"] == 5
    assert results["systems"]["pred"]["token"]["score"] == 0.8


def test_a_combining_mark_stays_in_its_word(score):
    both = jsonl({"text": "Is\u0327ık किताब", "label": [[0, 5, "PER"]]})
    assert score(both, both)["data"]["tokens"] == 2


def test_white_space_at_an_edge_is_trimmed_with_one_notice(score):
    results = score(prodigy(GOLD), prodigy([[(0, 4, "PER"), (3, 8, "LOC")], [(1, 9, "PER")], []]))
    assert entity(results) == (3, 3, 3)
    assert kinds(results) == ["trimmed"]


@pytest.mark.parametrize("word", ["Ece", "ece", "[UNK]", "##E ce"])
def test_a_tokenizers_spelling_of_the_word_is_accepted(score, word):
    found = objects([(2, 5, "PER")], label="entity_group", word=word)
    assert kinds(score(prodigy(GOLD), jsonl([], found, []))) == []


def second(*spans):
    return prodigy([[], spans, []])


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (second((2, 16, "X")), ":2: the span 2–16 lies past the text, which has 15"),
        (second((-1, 2, "X")), ":2: the span -1–2 lies past"),
        (second((2, 2, "X")), ":2: the span 2–2 is empty"),
        (second((1, 2, "X")), ":2: the span 1–2 is empty"),
        (second((5, 2, "X")), ":2: the span 5–2 is reversed"),
        (second((4, 8, "X"), (2, 5, "Y")), ":2: the spans 2–5 and 4–8 overlap"),
        (second((2, 5, "X"), (2, 5, "Y")), ":2: the spans 2–5 and 2–5 overlap"),
        (second((2, None, "X")), "needs a type, and whole numbers"),
        (second((2, 5, "B-X")), ":2: 'B-X' is the tag of a token"),
        (second((2, 5, "LABEL_1")), ":2: the type LABEL_1 is an integer"),
        (prodigy(GOLD, "annotations"), "keys are 'text, annotations'"),
        (jsonl({"text": "ab", "spans": [[0, 1, "X"]], "ents": [[0, 2, "X"]]}), "different spans"),
    ],
    ids=range(12),
)
def test_bad_spans_in_either_file(refusal, bad, message):
    for name, files in (("gold.txt", (bad, prodigy(GOLD))), ("pred.txt", (prodigy(GOLD), bad))):
        refused = refusal(*files)
        assert refused.startswith(name)
        assert message in refused


@pytest.mark.parametrize(
    ("gold", "prediction", "message"),
    [
        (prodigy(GOLD), prodigy(GOLD).replace("Su", "Şu"), "pred.txt:2: the text is not gold's"),
        (prodigy(GOLD), prodigy(GOLD[:2]), "pred.txt:2: there are fewer documents"),
        (conll("B-X O"), prodigy(GOLD), "pred.txt:1: these are character offsets, but gold"),
        (jsonl(*pipeline(GOLD)), prodigy(GOLD), 'gold.txt:1: offsets need the document\'s "text"'),
        (prodigy(GOLD), conll("O O O O | O O O O O | O"), "Give the prediction as offsets"),
        (
            prodigy(GOLD),
            prodigy(GOLD).replace("]}", '], "y": [[0, 1, "X"]]}'),
            "'y' beside 'spans'",
        ),
    ],
    ids=range(6),
)
def test_files_that_do_not_fit_each_other(refusal, gold, prediction, message):
    assert message in refusal(gold, prediction)


def test_offsets_give_what_tags_give(score, monkeypatch):
    monkeypatch.setattr(texts, "_BATCH_CHARACTERS", 40)
    rng = random.Random(1)
    words = [rng.choices(["a", "ğü", "bcd", "."], k=rng.randint(1, 9)) for _ in range(60)]

    def files():
        tokens, offsets = [], []
        for document in words:
            tags, spans, position = [], [], 0
            for word in document:
                tag = rng.choice(
                    ["O", "O", "B-X", "B-Y", *(f"I{t[1:]}" for t in tags[-1:] if t[1:])]
                )
                start = spans.pop()[0] if tag[0] == "I" else position
                spans += [[start, position + len(word), tag[2:]]] * (tag != "O")
                tags.append(tag)
                position += len(word) + 1
            tokens.append({"tokens": document, "tags": tags})
            offsets.append({"text": " ".join(document), "label": spans})
        return jsonl(*tokens), jsonl(*offsets)

    gold, prediction = files(), files()
    expected = score(gold[0], prediction[0])
    for results in (score(gold[1], prediction[1]), score(gold[1], prediction[0])):
        assert results["data"] == expected["data"]
        assert results["systems"] == expected["systems"]


def test_the_report_on_offsets(olcut):
    files = write("gold", prodigy(GOLD)), write("pred", prodigy([[(4, 7, "LOC")], *GOLD[1:]]))
    train = write("train", "Ece\tB-PER\nSu\tI-PER\n")
    assert olcut("score", *files, "--train", train, "--format", "html").err == ""
    assert "given as character offsets" in edition_text(page_in(), "en")
    said = "this span as LOC (4 characters), but the system marks it as LOC (3 characters)."
    assert said in edition_text(page_in(), "en")
    seen = results_in()["systems"]["pred"]["entity"]["by_seen"]["seen"]
    assert seen == {"gold": 1, "predicted": 1, "hits": 1}
