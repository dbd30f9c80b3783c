import random
import subprocess
import sys
from pathlib import Path

import pytest

from report.lesson.experiment.run import Settings, run_experiment
from report.lesson.thresholds import sweep_thresholds
from tests.support import edition_text, page_in, results_in, write


@pytest.mark.parametrize(("notes", "held_out"), [(300, 100), (12, 9), (2, 1)])
def test_a_sweep_gives_what_the_experiment_gives_with_that_threshold(notes, held_out):
    settings = Settings(7, notes, held_out, 0.75, 0.4)
    sweeps = sweep_thresholds(run_experiment(settings), settings)
    draws = random.Random(1)
    # At a learned rate itself, "above" and "at least" differ.
    rates = [draws.choice(sweep.starts) for sweep in sweeps.values() for _ in range(8)]
    for threshold in [0, 1, *rates, *(draws.random() for _ in range(8))]:
        other = settings._replace(phrase_threshold=threshold, token_threshold=threshold)
        scores = run_experiment(other).scores
        for system, sweep in sweeps.items():
            assert sweep.at(threshold) == {metric: scores[metric][system] for metric in scores}


def test_the_exercise_gives_what_the_option_and_the_script_give(olcut, lesson):
    assert olcut("--phrase-threshold", 0, "--draws", 0, "--format", "json").status == 0
    assert f"{results_in()['systems']['A']['entity']['score']:.4f}" == "0.7440"
    assert results_in()["rankings"]["token"][0] == ["A"]

    english, turkish = (edition_text(page_in(lesson), code) for code in ("en", "tr"))
    assert "would rise from 0.6779 to 0.7440, and it would win on tokens." in english
    assert "a threshold must not be chosen on the held-out notes" in english
    assert "0,6779’dan 0,7440’a yükselirdi; belirteçte birincilik A’nın olurdu." in turkish
    assert results_in(lesson)["claims"]["tried-threshold-raises-entity"]
    assert results_in(lesson)["claims"]["tried-threshold-wins-tokens"]

    script = (lesson / "lesson.py").read_text(encoding="utf-8")
    edited = write("edited.py", script.replace("phrase_threshold=0.75", "phrase_threshold=0"))
    printed = subprocess.check_output([sys.executable, edited], text=True).splitlines()
    a_token, b_token = (float(line.split()[-4]) for line in printed[5:7])
    assert olcut("--draws", 0, "--format", "json", "--key", "key").err == ""
    last_answer = Path("key/answers.csv").read_text().splitlines()[-1].split(",")[2]
    assert float(last_answer) == pytest.approx(a_token - b_token)


def test_from_a_threshold_of_zero_the_exercise_goes_the_other_way(olcut):
    assert (
        olcut("--phrase-threshold", 0, "--draws", 0, "--format", "html", "--lang", "en").err == ""
    )
    english = edition_text(page_in(), "en")
    assert "threshold were 0.75. Its entity F1 would fall from 0.7440 to 0.6779, and it" in english
    assert "would not win outright on tokens" in english
    assert "no other threshold gives A a higher entity score" in english
    assert not results_in()["claims"]["tried-threshold-wins-tokens"]
