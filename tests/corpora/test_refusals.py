"""Bad input is refused with its place and its cause, and nothing is written."""

import os

import pytest

from report.corpora import limits, source, text
from tests.support import conll, jsonl, write

GOLD = conll("B-PER I-PER O | B-LOC O")
RECORD = {"tokens": ["a", "b"], "tags": ["B-X", "O"]}


@pytest.mark.parametrize(
    ("prediction", "said"),
    [
        (conll("B-PER ORG O | B-LOC O"), ["pred.txt:2", "'ORG' has no prefix"]),
        (conll("B-PER _ O | B-LOC O"), ["pred.txt:2", "--outside '_'"]),
        (conll("O O O | B-corporation,B-product O"), ["pred.txt:5", "more than one tag"]),
        (conll("B_PER I_PER O | B_LOC O"), ["pred.txt:1", "misspelt prefix"]),
        (conll("PER PER O | LOC O"), ["pred.txt:1", "gold.txt:1", "do not mix"]),
        (conll("B-PER L-PER O | S-LOC O"), ["pred.txt:5", "mix BILOU"]),
        (conll("B-PER I-PER | B-LOC O"), ["pred.txt:1", "gold.txt:1", "length 2", "length 3"]),
        (conll("B-PER I-PER O | B-LOC"), ["pred.txt:5", "gold.txt:5", "document 2"]),
        (conll("B-PER I-PER O"), ["pred.txt:3", "gold.txt:5", "fewer documents"]),
        (conll("O O O | O O | O"), ["pred.txt:8", "gold.txt:6", "more documents"]),
        (GOLD.replace("w", "x", 3), ["pred.txt:1", "3 of 5 tokens", "probably the wrong file"]),
        (GOLD.replace("\tI-PER", ""), ["pred.txt:2", "'w1' has no tag"]),
        ("", ["pred.txt", "empty"]),
        ("\n \n# id = 1\n", ["pred.txt", "empty"]),
        (b"PK\x03\x04\x00\x00", ["pred.txt:1", "not UTF-8 text"]),
    ],
)
def test_a_bad_prediction(refusal, prediction, said):
    message = refusal(GOLD, prediction)
    assert [part for part in said if part not in message] == [], message


@pytest.mark.parametrize(
    ("gold", "said"),
    [
        (jsonl(RECORD, RECORD)[:-9], "gold.txt:2: the line is cut off"),
        (jsonl(RECORD, {"tokens": ["a"], "tags": []}), "gold.txt:2: there are 1 tokens but 0 tags"),
        (jsonl({"words": ["a"], "tags": ["O"]}), 'gold.txt:1: the object has no "tokens"'),
        (jsonl({"tokens": ["a"], "labels": ["O"]}), 'has no "tags" or "ner_tags"'),
        (jsonl({"tokens": "a b", "tags": ["O", "O"]}), "gold.txt:1: tokens must be a list"),
        (jsonl({"tokens": ["a"], "tags": [None]}), "gold.txt:1: 'None' in the tags"),
        (jsonl({"tokens": ["a"], "tags": [""]}), "gold.txt:1: a tag is empty"),
        (jsonl(RECORD | {"label": "X"}, RECORD), "gold.txt:2: only some documents have a label"),
        (jsonl([RECORD]), "gold.txt:1: the line is not a JSON object"),
        ('{\n  "tokens": ["a"]\n}\n', "one whole object on each line"),
        ("O\tbir\nB-X\tiki\nO\tüç\n", "gold.txt: the tags are in the first column"),
        ("O\nB-X\n", "gold.txt:1: the file has one column"),
        ("sentence\tword\ttag\n1\ta\tO\n", "the tokens are in column 2"),
        ("New York LOC\nve O\nbir O\n", "gold.txt:1: the line has 3 columns"),
    ],
)
def test_bad_gold(refusal, gold, said):
    assert said in refusal(gold, GOLD)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["gold.txt", "nowhere.txt"], "nowhere.txt: cannot be read: no such file"),
        (["gold.txt", "."], ".: this is a folder"),
        (["gold.txt"], "at least one prediction"),
        (["gold.txt", "a=gold.txt", "a=gold.txt"], "Two systems would be named 'a'"),
        (["gold.txt", "gold.txt", "--encoding", "klingon"], "'klingon' is unknown"),
        (["gold.txt", "gold.txt", "--tag-column", "0"], "columns count from 1"),
        (["gold.txt", "gold.txt", "--labels", "gold.txt"], "gold.txt:1: expected a tag name alone"),
        (["--merged", "gold.txt"], "--merged needs a token, its gold tag and its predicted tag"),
    ],
)
def test_bad_arguments(olcut, words, said):
    write("gold.txt", GOLD)
    done = olcut("score", *words)
    assert done.status == 2
    assert said in done.err


def test_a_file_past_the_size_limit_is_refused_unread(olcut):
    os.truncate(write("gold.txt", "a O\n" * 100_000), limits.MAX_FILE_BYTES + 1)
    assert "larger than the limit of 500 MB" in olcut("score", "gold.txt", "gold.txt").err


def test_a_line_past_the_limit(refusal, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_CHARACTERS", 1000)
    assert "gold.txt:2: the line is longer than the limit" in refusal("a O\n" + "x" * 1001, GOLD)


def test_documents_past_the_limit(refusal, monkeypatch):
    monkeypatch.setattr(source, "MAX_DOCUMENTS", 2)
    assert "more than 2 documents" in refusal(conll("O | O | O"), GOLD)


def test_tags_past_the_limit(refusal):
    tags = " ".join(f"T{n}" for n in range(limits.MAX_TAGS + 1))
    assert "more than 5,000 different tags" in refusal(conll(tags), GOLD)


def test_systems_past_the_limit_are_refused_before_any_is_read(olcut):
    names = [f"missing-{n}" for n in range(limits.MAX_SYSTEMS + 1)]
    assert "at most 100 systems" in olcut("score", "gold", *names).err
