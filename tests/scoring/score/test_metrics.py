from fractions import Fraction

import pytest

from report import evaluate
from report.scoring.score.definitions import (
    averaged,
    derived_class,
    entity_counts,
    find_spans,
    overlap_counts,
    pooled,
    ranking,
)
from tests.support import METRICS


def test_a_span_is_a_longest_run():
    assert find_spans(["a", "a", "b", "O", "b"]) == [(0, 2, "a"), (2, 3, "b"), (4, 5, "b")]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [("b a a", "a"), ("b O a", "b"), ("a O b", "a"), ("b a a O b", "b"), ("O O", "default")],
)
def test_the_class_is_the_commonest_label_and_on_a_tie_the_first(tags, expected):
    assert derived_class(find_spans(tags.split()), "default") == expected


def test_a_span_needs_its_start_its_end_and_its_label():
    gold = [(1, 3, "a")]
    outputs = [(1, 3, "a"), (0, 3, "a"), (1, 2, "a"), (1, 3, "b")]
    assert [entity_counts(gold, [span])[0] for span in outputs] == [2, 0, 0, 0]


def test_overlap_is_clipped_and_sees_neither_label_nor_position():
    words = ["su", "su", "yok", "su"]
    assert overlap_counts(words, [(1, 3, "a")], [(0, 2, "a"), (3, 4, "a")]) == (1, 2)
    assert overlap_counts(words, [(0, 2, "a")], [(3, 4, "b")]) == (1, 2)


def test_overlap_is_a_mean_of_documents_and_the_others_are_pooled():
    counts = [(1, 1), (1, 3), (0, 0)]
    assert averaged(counts) == Fraction(2, 3)
    assert pooled(counts) == Fraction(1, 2)


def test_equal_scores_share_a_tier_whatever_floats_would_say():
    scores = {"x": averaged([(1, 10), (2, 10)]), "y": Fraction(1), "z": averaged([(3, 10), (0, 1)])}
    assert ranking(scores) == [["y"], ["x", "z"]]


def test_a_perfect_system_scores_one_though_a_document_has_no_mark():
    gold = [["B-PER", "O"], ["O", "O"]]
    evaluation = evaluate(gold, gold, tokens=[["a", "b"], ["c", "d"]])
    assert evaluation.scores == {"system": dict.fromkeys(METRICS, 1)}
    assert evaluation.to_dict()["data"]["left_out_of_overlap"] == 1


def test_without_a_gold_mark_overlap_is_undefined():
    evaluation = evaluate([["O"], ["O"]], [["O"], ["O"]], tokens=[["a"], ["b"]])
    entity = evaluation.to_dict()["systems"]["system"]["entity"]
    assert evaluation.scores["system"] == {"token": 1, "entity": 0, "document": 1, "overlap": None}
    assert evaluation.baselines["overlap"] is None
    assert evaluation.rankings["overlap"] == []
    assert entity["precision"] is None
    assert entity["recall"] is None


@pytest.mark.filterwarnings("ignore:system. Types that gold never uses")
def test_the_document_class_counts_types_not_tags():
    gold = [["B-LOC", "O", "O", "O", "O"]]
    assert (
        evaluate(gold, [["B-PER", "B-PER", "B-LOC", "I-LOC", "E-LOC"]]).scores["system"]["document"]
        == 1
    )


def test_an_unmarked_output_takes_the_majority_class_only_where_gold_has_classes():
    gold, nothing = [["a"], ["a"], ["b"]], [["O"]] * 3
    assert evaluate(gold, nothing, classes=["a", "a", "b"]).scores["system"]["document"] == 2 / 3
    assert evaluate(gold, nothing).scores["system"]["document"] == 0


def test_baselines_are_learned_from_training_data_if_there_is_any():
    gold = [["a", "a", "O"], ["a"], ["b"]]
    own, trained = evaluate(gold, gold), evaluate(gold, gold, train=[["b", "b", "O"]])
    assert own.baselines["token"] == 3 / 5
    assert own.baselines["document"] == 2 / 3
    assert trained.baselines["token"] == 1 / 5
    assert trained.baselines["document"] == 1 / 3
    assert [e.to_dict()["settings"]["baselines_from"] for e in (own, trained)] == ["gold", "train"]


@pytest.mark.filterwarnings("ignore:system. Types that gold never uses")
def test_span_errors_and_the_confusion_matrix():
    gold = "a O a O a a a O a a O a O O"
    output = "a O b O a O a O a O O O O b"
    entity = evaluate([gold.split()], [output.split()]).to_dict()["systems"]["system"]["entity"]
    kinds = ("exact", "wrong_label", "split", "wrong_boundary", "missed", "spurious")
    assert entity["errors"] == dict.fromkeys(kinds, 1)
    assert {(cell["gold"], cell["predicted"]): cell["spans"] for cell in entity["confusion"]} == {
        ("a", "a"): 1,
        ("a", "b"): 1,
        ("a", None): 3,
        (None, "a"): 3,
        (None, "b"): 1,
    }
