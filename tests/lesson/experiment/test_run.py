import json
import subprocess
import sys
from itertools import islice

import pytest

from report.lesson.experiment.generator import Note, gold_tags, make_note, random_stream
from report.lesson.experiment.printout import printed_blocks
from report.lesson.experiment.run import measure_baselines, run_experiment
from report.lesson.experiment.systems import guess_class, learn, phrase_selector, token_selector
from report.lesson.script import student_script
from report.lesson.settings import Lesson, experiment_settings
from tests.support import GOLDEN

VARIATIONS = json.loads((GOLDEN / "variations.json").read_text())
ROUTINE, NO_ACCESS, FAULT = "olagan", "erisilemedi", "sayac arizasi"


def run(**settings):
    return run_experiment(experiment_settings(Lesson(**settings)))


@pytest.mark.parametrize("case", VARIATIONS, ids=lambda case: str(case["settings"]))
def test_reference_scores(case):
    experiment = run(**case["settings"])
    tags = [tag for note in experiment.gold.tags for tag in note]
    assert len(tags) == case["tokens"]
    assert len(tags) - tags.count("O") == case["marked_tokens"]
    baselines = measure_baselines(experiment.gold, experiment.model)
    assert baselines == pytest.approx(case["baselines"], abs=1e-10)
    for system, expected in case["scores"].items():
        scores = {metric: experiment.scores[metric][system] for metric in expected}
        assert scores == pytest.approx(expected, abs=1e-10)


def test_first_draws_and_notes():
    assert list(islice(random_stream(20260218, 0), 3)) == [
        0.4656545340549201,
        0.8493657386861742,
        0.7422545768786222,
    ]
    assert make_note(20260218, 0) == Note(NO_ACCESS, ("adres bulunamadi", "dogu hatti"))
    assert make_note(20260218, 1100) == Note(
        FAULT, ("rakam okunmuyor", "mekanizmada takilma", "okuma normal")
    )


def test_gold_marks_only_the_phrases_of_the_notes_own_class():
    note = Note(NO_ACCESS, ("erisim yok", "kapak temiz", "adres eksik", "dogu hatti"))
    assert gold_tags(note) == [NO_ACCESS] * 2 + ["O"] * 2 + [NO_ACCESS] * 2 + ["O"] * 2


def test_majority_label_tie_goes_to_the_label_seen_first():
    fault, routine = Note(FAULT, ("sayac durmus",)), Note(ROUTINE, ("kapak temiz",))
    assert learn([fault, routine]).majority_label == FAULT
    assert learn([routine, fault]).majority_label == ROUTINE


def test_majority_class_tie_goes_to_the_earliest_in_the_vocabulary():
    notes = [Note(FAULT, ("sayac durmus",)), Note(NO_ACCESS, ("erisim yok",))]
    assert learn(notes).majority_class == learn(notes[::-1]).majority_class == NO_ACCESS


def test_guess_tie_goes_to_the_class_that_entered_the_tally_first():
    model = learn([Note(FAULT, ("sayac durmus",)), Note(ROUTINE, ("kapak temiz",))])
    assert guess_class(Note(ROUTINE, ("sayac durmus", "kapak temiz")), model) == FAULT
    assert guess_class(Note(FAULT, ("kapak temiz", "sayac durmus")), model) == ROUTINE


def test_a_phrase_keeps_its_classes_in_the_order_first_seen():
    notes = [Note(FAULT, ("sayac durmus", "kapak temiz")), Note(ROUTINE, ("kapak temiz",))]
    assert guess_class(notes[1], learn(notes)) == FAULT
    assert guess_class(notes[1], learn(notes[::-1])) == ROUTINE


def test_fillers_have_no_votes_so_the_majority_class_is_guessed():
    routine = Note(ROUTINE, ("kapak temiz",))
    model = learn([Note(FAULT, ("sayac durmus", "hava yagisli")), routine, routine])
    assert guess_class(Note(FAULT, ("hava yagisli",)), model) == ROUTINE


def test_two_occurrences_in_one_note_both_count():
    twice = Note(ROUTINE, ("kapak temiz", "kapak temiz"))
    model = learn([twice, Note(FAULT, ("sayac durmus", "kapak temiz"))])
    assert model.phrase_rates["kapak temiz"] == model.word_rates["temiz"] == 2 / 3


@pytest.mark.parametrize("system", [phrase_selector, token_selector])
@pytest.mark.parametrize(("marked", "borrowed", "rate"), [(3, 1, 0.75), (2, 3, 0.40)])
def test_a_rate_equal_to_the_threshold_is_not_above_it(system, marked, borrowed, rate):
    own = Note(ROUTINE, ("kapak temiz",))
    model = learn([own] * marked + [Note(FAULT, ("sayac durmus", "kapak temiz"))] * borrowed)
    assert system(own, model, rate) == ["O", "O"]
    assert "O" not in system(own, model, rate - 0.001)


def test_a_tie_is_printed_as_one():
    assert "ortusme   siralamasi: B = D > A > C\n" in printed_blocks(run(seed=30010000))[1]


def test_the_smallest_corpus_still_prints_every_line():
    assert "".join(printed_blocks(run(notes=2, held_out=1))).count("\n") == 18


def test_the_student_script_needs_only_the_standard_library(tmp_path):
    script = tmp_path / "lesson.py"
    script.write_text(student_script(experiment_settings(Lesson())), encoding="utf-8")
    done = subprocess.run([sys.executable, "-I", "-S", script], capture_output=True, check=True)
    assert done.stdout == (GOLDEN / "printed-output.txt").read_bytes()
